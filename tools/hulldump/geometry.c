#include "geometry.h"

hull_vec3 tidy_point(dvec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = floor(point.at[axis] * 1000 + 0.5) / 1000;
    return dvec_round(point);
}

plane box_side(hull_aabb box, uint32_t side)
{
    uint32_t axis = side % 3;
    if (side >= 3)
        return (plane){dvec_axis((int)axis, 1), dvec_from(box.maxs).at[axis]};
    return (plane){dvec_axis((int)axis, -1), -dvec_from(box.mins).at[axis]};
}

static dvec3 origin_of_solid(const records *hull, uint32_t solid)
{
    return dvec_load(hull->models[hull->solids[solid].model].origin);
}

void shape_read_sides(solid_shape *shape, const records *hull, uint32_t solid)
{
    geometry_read_planes(&shape->stored, hull->world, solid);
    arrclear(shape->sides);
    for (size_t i = 0; i < arrlenu(shape->stored.planes); i++) {
        const hull_solid_plane *stored = &shape->stored.planes[i];
        dvec3 normal = dvec_from(stored->normal);
        solid_side side = {
            {normal, stored->distance + dvec_dot(normal, origin_of_solid(hull, solid))},
            stored->surface,
            stored->is_bevel};
        arrput(shape->sides, side);
    }
}

static void clear_polygons(solid_shape *shape)
{
    arrclear(shape->faces);
    arrclear(shape->corners);
    arrclear(shape->indices);
}

static void add_back_of_triangle(solid_shape *shape)
{
    static const uint32_t indices[] = {0, 2, 1};
    memcpy(arraddnptr(shape->indices, 3), indices, sizeof indices);
    arrput(shape->faces, ((solid_face){1, 3, 3}));
}

void shape_build(solid_shape *shape, const records *hull, uint32_t solid)
{
    shape_read_sides(shape, hull, solid);
    const solid_geometry *stored = &shape->stored;
    geometry_read_polygons(&shape->stored, hull->world, solid);
    clear_polygons(shape);
    for (size_t i = 0; i < arrlenu(stored->corners); i++)
        arrput(shape->corners,
               dvec_add(dvec_from(stored->corners[i]), origin_of_solid(hull, solid)));
    arrappend(shape->indices, stored->indices);
    for (size_t i = 0; i < arrlenu(stored->faces); i++) {
        const hull_face *face = &stored->faces[i];
        /* Only a forged file has others. */
        if (face->index_count >= 3 && face->plane < arrlenu(shape->sides))
            arrput(shape->faces, ((solid_face){face->plane, face->first_index, face->index_count}));
    }
    if (hull->solids[solid].kind == HULL_SOLID_TRIANGLE)
        add_back_of_triangle(shape);
}

/* Makes the polygons those of the sides as they now are. Returns false if they enclose nothing. */
static bool rebuild_polygons(solid_shape *shape)
{
    arrclear(shape->scratch_planes);
    for (size_t i = 0; i < arrlenu(shape->sides); i++)
        arrput(shape->scratch_planes, shape->sides[i].plane);
    const polytope *built = &shape->scratch;
    if (polytope_build(&shape->scratch, shape->scratch_planes, (uint32_t)arrlenu(shape->sides)) !=
        POLYTOPE_OK)
        return false;
    clear_polygons(shape);
    arrappend(shape->corners, built->corners);
    arrappend(shape->indices, built->indices);
    for (size_t i = 0; i < arrlenu(built->faces); i++) {
        const polytope_face *from = &built->faces[i];
        arrput(shape->faces, ((solid_face){from->plane, from->first_index, from->index_count}));
    }
    return true;
}

static void add_triangle_bevels(solid_shape *shape, dvec3 direction)
{
    for (int sign = -1; sign <= 1 && dvec_reach(direction) > 0; sign += 2) {
        dvec3 normal = dvec_scale(dvec_unit(direction), sign);
        double reach = dvec_dot(normal, shape->corners[0]);
        for (int i = 1; i < 3; i++)
            reach = dmax(reach, dvec_dot(normal, shape->corners[i]));
        solid_side bevel = {{normal, reach}, shape->sides[0].surface, true};
        arrput(shape->sides, bevel);
    }
}

void shape_build_grown(solid_shape *shape, const records *hull, uint32_t solid, hull_aabb box)
{
    shape_build(shape, hull, solid);
    bool is_triangle = hull->solids[solid].kind == HULL_SOLID_TRIANGLE;
    for (int axis = 0; axis < 3 && is_triangle; axis++) {
        add_triangle_bevels(shape, dvec_axis(axis, 1));
        for (int i = 0; i < 3; i++) {
            dvec3 edge = dvec_sub(shape->corners[(i + 1) % 3], shape->corners[i]);
            add_triangle_bevels(shape, dvec_cross(edge, dvec_axis(axis, 1)));
        }
    }

    dvec3 mins = dvec_from(box.mins), maxs = dvec_from(box.maxs);
    for (size_t i = 0; i < arrlenu(shape->sides); i++) {
        plane *side = &shape->sides[i].plane;
        for (int axis = 0; axis < 3; axis++) {
            double part = side->normal.at[axis];
            side->distance -= part * (part > 0 ? mins.at[axis] : maxs.at[axis]);
        }
    }
    if (!rebuild_polygons(shape))
        shape_build(shape, hull, solid);
}

void shape_free(solid_shape *shape)
{
    arrfree(shape->sides);
    arrfree(shape->faces);
    arrfree(shape->corners);
    arrfree(shape->indices);
    arrfree(shape->scratch_planes);
    polytope_free(&shape->scratch);
    geometry_free(&shape->stored);
}
