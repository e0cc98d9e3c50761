/* What is at, and nearest to, a point. Every model stands where it was drawn. */
#include "common/segment.h"
#include "geometry.h"
#include "hull_space.h"
#include "listings.h"

#define NEAREST_COUNT 5u

typedef struct neighbour {
    uint32_t solid, surface;
    double distance; /* To its surface: negative inside. */
    dvec3 point;     /* The nearest on that surface. */
} neighbour;

/* The lists are stb_ds arrays. */
typedef struct surroundings {
    neighbour *holding; /* Or touching. */
    neighbour *nearest; /* Of the rest, in order. */
    uint32_t entity;    /* The nearest point entity, or HULL_NONE. */
    double entity_distance;
} surroundings;

static double distance_between(dvec3 a, dvec3 b)
{
    return dvec_length(dvec_sub(a, b));
}

static double height_above(const plane *side, dvec3 point)
{
    return dvec_dot(side->normal, point) - side->distance;
}

static dvec3 nearest_on_face(const solid_shape *shape, const solid_face *face, dvec3 point)
{
    const plane *side = &shape->sides[face->side].plane;
    dvec3 nearest = face_corner(shape, face, 0);
    bool is_over_face = dvec_reach(side->normal) > 0;
    for (uint32_t i = 0; i < face->index_count; i++) {
        dvec3 from = face_corner(shape, face, i);
        dvec3 edge = dvec_sub(face_corner(shape, face, i + 1), from);
        dvec3 offset = dvec_sub(point, from);
        is_over_face &= dvec_dot(dvec_cross(edge, offset), side->normal) >= 0;
        dvec3 on_edge = dvec_along(from, edge, segment_fraction(offset, edge));
        if (distance_between(on_edge, point) < distance_between(nearest, point))
            nearest = on_edge;
    }
    return is_over_face ? dvec_along(point, side->normal, -height_above(side, point)) : nearest;
}

static neighbour measure_solid(solid_shape *shape, const records *hull, uint32_t solid, dvec3 point)
{
    shape_build(shape, hull, solid);
    /* At an edge, the face to name is the one that looks most towards the point. */
    const solid_side *facing = &shape->sides[0];
    for (size_t i = 1; i < arrlenu(shape->sides) && !shape->sides[i].is_bevel; i++) {
        if (height_above(&shape->sides[i].plane, point) > height_above(&facing->plane, point))
            facing = &shape->sides[i];
    }
    double height = height_above(&facing->plane, point);
    neighbour found = {solid, facing->surface, height,
                       dvec_along(point, facing->plane.normal, -height)};
    if (height < 0)
        return found;
    for (size_t i = 0; i < arrlenu(shape->faces); i++) {
        dvec3 nearest = nearest_on_face(shape, &shape->faces[i], point);
        if (i == 0 || distance_between(nearest, point) < found.distance) {
            found.distance = distance_between(nearest, point);
            found.point = nearest;
        }
    }
    return found;
}

static void keep_if_near(surroundings *found, neighbour candidate)
{
    arrput(found->nearest, candidate);
    size_t at = arrlenu(found->nearest) - 1;
    for (; at > 0 && found->nearest[at - 1].distance > candidate.distance; at--)
        found->nearest[at] = found->nearest[at - 1];
    found->nearest[at] = candidate;
    if (arrlenu(found->nearest) > NEAREST_COUNT)
        (void)arrpop(found->nearest);
}

static surroundings look_around(const records *hull, dvec3 point)
{
    surroundings found = {.entity = HULL_NONE};
    solid_shape shape = {0};
    for (uint32_t i = 0; i < hull->solid_count; i++) {
        hull_aabb bounds = solid_bounds(hull, i);
        dvec3 clamped = dvec_min(dvec_max(point, dvec_from(bounds.mins)), dvec_from(bounds.maxs));
        if (arrlenu(found.nearest) == NEAREST_COUNT &&
            distance_between(clamped, point) > arrlast(found.nearest).distance)
            continue;
        neighbour candidate = measure_solid(&shape, hull, i, point);
        if (candidate.distance <= hull->solids[i].touch)
            arrput(found.holding, candidate);
        else
            keep_if_near(&found, candidate);
    }
    shape_free(&shape);

    hull_vec3 origin;
    for (uint32_t i = 0; i < hull->entity_count; i++) {
        if (!point_entity_origin(hull, i, &origin))
            continue;
        double distance = distance_between(dvec_from(origin), point);
        if (found.entity == HULL_NONE || distance < found.entity_distance) {
            found.entity = i;
            found.entity_distance = distance;
        }
    }
    return found;
}

uint32_t find_nearest_solid(const records *hull, hull_vec3 point)
{
    surroundings found = look_around(hull, dvec_from(point));
    const neighbour *nearest = found.holding ? found.holding : found.nearest;
    uint32_t solid = nearest ? nearest->solid : HULL_NONE;
    arrfree(found.holding);
    arrfree(found.nearest);
    return solid;
}

static void print_neighbours(output *out, const records *hull, const neighbour *list)
{
    for (size_t i = 0; i < arrlenu(list); i++) {
        const neighbour *each = &list[i];
        if (fabs(each->distance) <= hull->solids[each->solid].touch)
            output_text(out, "  touching ");
        else if (each->distance < 0)
            output_format(out, "  %.6g inside ", -each->distance);
        else
            output_format(out, "  %.6g from ", each->distance);
        print_solid_title(out, hull, each->solid);
        output_text(out, "\n      nearest at ");
        output_vec3(out, tidy_point(each->point));
        output_text(out, ", on ");
        output_escaped(out, texture_of(hull, each->surface));
        output_char(out, '\n');
    }
}

void print_surroundings(output *out, const records *hull, hull_vec3 point)
{
    static const char *const places[] = {
        [HULL_PLACE_UNKNOWN] = "",
        [HULL_PLACE_SOLID] = ", in solid",
        [HULL_PLACE_LEVEL] = ", in the level",
        [HULL_PLACE_OUTSIDE] = ", outside or open to the outside",
        [HULL_PLACE_POCKET] = ", in a closed space with no entity",
    };
    surroundings found = look_around(hull, dvec_from(point));
    output_text(out, "At ");
    output_vec3(out, point);
    output_format(out, "%s:\n", places[hull_place_at(hull->world, point)]);
    if (arrlenu(found.holding) == 0)
        output_text(out, "  nothing\n");
    print_neighbours(out, hull, found.holding);
    if (arrlenu(found.nearest) > 0 || found.entity != HULL_NONE)
        output_text(out, "Nearest:\n");
    print_neighbours(out, hull, found.nearest);
    hull_entity entity;
    if (hull_get_entity(hull->world, found.entity, &entity)) {
        output_format(out, "  %.6g from ", found.entity_distance);
        print_entity_title(out, hull, found.entity);
        output_format(out, ", line %u\n", entity.source_line);
    }
}

static void json_neighbours(json *writer, const char *key, const records *hull,
                            const neighbour *list)
{
    json_begin_array(writer, key);
    for (size_t i = 0; i < arrlenu(list); i++) {
        json_begin_object(writer, NULL);
        json_double(writer, "distance", list[i].distance);
        json_vec3(writer, "point", tidy_point(list[i].point));
        json_string(writer, "texture", texture_of(hull, list[i].surface));
        json_solid_members(writer, hull, list[i].solid);
        json_end_object(writer);
    }
    json_end_array(writer);
}

void json_surroundings(json *writer, const records *hull, hull_vec3 point,
                       const hull_shape *player_shape)
{
    surroundings found = look_around(hull, dvec_from(point));
    json_begin_object(writer, "at");
    json_vec3(writer, "point", point);
    json_string(writer, "place", place_names[hull_place_at(hull->world, point)]);
    json_index(writer, "space", hull_space_at(hull->world, point));
    json_neighbours(writer, "inside", hull, found.holding);
    json_neighbours(writer, "nearest", hull, found.nearest);
    json_index(writer, "nearest_entity", found.entity);
    if (player_shape)
        json_fit(writer, hull, point, *player_shape);
    json_end_object(writer);
}
