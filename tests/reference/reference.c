#include "reference.h"

#include "contract.h"
#include "mapcc/base/heap.h"

#include <stdlib.h>

/* The state of a walk through a model's solids in the level and in the hull, side by side. */
typedef struct model_walk {
    reference *truth;
    const hull_world *world;
    reference_solid common;
    placement place;
    uint32_t next_solid, end_solid;
} model_walk;

static double reach_of(const convex *body)
{
    segment bounds = convex_bounds(body);
    return dmax(dvec_reach(bounds.from), dvec_reach(bounds.to));
}

/* Zero for an upright box. */
static double slanted_size(const convex *body)
{
    segment bounds = convex_bounds(body);
    for (size_t i = 0; i < body->plane_count; i++) {
        dvec3 normal = body->planes[i].normal;
        if (fabs(normal.x) + fabs(normal.y) + fabs(normal.z) != 1)
            return dvec_reach(dvec_sub(bounds.to, bounds.from));
    }
    return 0;
}

static void append_placed(reference *truth, reference_solid solid, const placement *place)
{
    double reach = reach_of(&solid.body);
    double touch_reach = reach + (solid.kind == REFERENCE_BRUSH ? slanted_size(&solid.body) : 0);
    convex_place(&solid.body, place);
    solid.place = *place;
    reach = dmax(reach, reach_of(&solid.body));
    while (reach > truth->tolerance / CONTRACT_TOLERANCE * CONTRACT_RANGE && solid.object)
        truth->tolerance *= 2;
    solid.touch = dmin(dmax(dmax(reach, touch_reach) * CONTRACT_TOUCH_SHARE, CONTRACT_LEAST_TOUCH),
                       truth->tolerance / 2);

    if (truth->count == truth->capacity) {
        truth->capacity = 2 * truth->capacity + 16;
        truth->solids = reference_resize(truth->solids, truth->capacity, sizeof *truth->solids);
        truth->bounds = reference_resize(truth->bounds, truth->capacity, sizeof *truth->bounds);
    }
    truth->bounds[truth->count] = convex_bounds(&solid.body);
    truth->solids[truth->count++] = solid;
}

static bool is_exact_box(const convex *body, const placement *place)
{
    for (size_t i = 0; i < body->plane_count; i++)
        if ((float)body->planes[i].distance != body->planes[i].distance)
            return false;
    return slanted_size(body) == 0 && placement_is_none(place);
}

static bool has_thickness(const convex *body)
{
    for (size_t i = 0; i < body->plane_count; i++) {
        const plane *side = &body->planes[i];
        if (side->distance + convex_support(body, dvec_scale(side->normal, -1)) <
            CONTRACT_THINNEST_BRUSH)
            return false;
    }
    return true;
}

/* Gives the solid the hull's next number, if that is the same solid. */
static bool take_number(model_walk *walk, reference_solid *solid)
{
    hull_solid baked;
    if (walk->next_solid == walk->end_solid ||
        !hull_get_solid(walk->world, walk->next_solid, &baked) ||
        baked.source_line != solid->source_line ||
        baked.is_triangle != (solid->kind != REFERENCE_BRUSH))
        return false;
    segment bounds = convex_bounds(&solid->body);
    double error = dmax(dvec_reach(dvec_sub(bounds.from, dvec_from(baked.bounds.mins))),
                        dvec_reach(dvec_sub(bounds.to, dvec_from(baked.bounds.maxs))));
    if (!(error <= (baked.is_triangle ? 0 : walk->truth->tolerance)))
        return false;
    solid->solid = walk->next_solid++;
    return true;
}

/* Returns false if the hull lacks a solid that it must have. */
static bool add_solid(model_walk *walk, reference_solid solid, bool required)
{
    if (take_number(walk, &solid)) {
        append_placed(walk->truth, solid, &walk->place);
        return true;
    }
    convex_free(&solid.body);
    return !required;
}

static bool add_brush(model_walk *walk, const level *source, const level_brush *brush)
{
    reference_solid solid = walk->common;
    solid.kind = REFERENCE_BRUSH;
    solid.contents = brush->contents;
    solid.source_line = brush->place.line;
    solid.faces = &source->faces[brush->first_face];

    plane *planes = reference_resize(NULL, brush->face_count, sizeof *planes);
    for (uint32_t i = 0; i < brush->face_count; i++) {
        planes[i] = solid.faces[i].plane;
        planes[i].distance -= dvec_dot(planes[i].normal, source->models[brush->model].origin);
    }
    solid.body = convex_from_planes(planes, brush->face_count);
    free(planes);
    solid.is_exact = is_exact_box(&solid.body, &walk->place);
    return add_solid(walk, solid, solid.body.corner_count >= 4 && has_thickness(&solid.body));
}

static bool add_triangle(model_walk *walk, const level *source, const level_triangle *triangle)
{
    /* A mesh is defined by its corners as floats: that is what makes neighbours share them. */
    dvec3 corners[3];
    for (int i = 0; i < 3; i++) {
        dvec3 corner = dvec_sub(triangle->corners[i], source->models[triangle->model].origin);
        for (int axis = 0; axis < 3; axis++) {
            volatile float rounded = (float)corner.at[axis];
            corners[i].at[axis] = rounded;
        }
    }
    reference_solid solid = walk->common;
    solid.body = convex_from_triangle(corners);
    solid.kind = solid.body.edge_count == 3 ? REFERENCE_TRIANGLE : REFERENCE_NO_AREA;
    solid.contents = triangle->contents;
    solid.source_line = triangle->place.line;
    solid.surface = triangle->surface;
    return add_solid(walk, solid, solid.kind == REFERENCE_TRIANGLE);
}

const char *reference_add_model(reference *truth, const level *source, const hull_world *world,
                                uint32_t model, hull_pose pose, hull_object object)
{
    hull_model baked;
    if (!hull_get_model(world, model, &baked))
        return "the hull lacks the model";
    truth->tolerance = dmax(truth->tolerance, hull_get_info(world).tolerance);
    model_walk walk = {
        .truth = truth,
        .world = world,
        .common = {.object = object,
                   .model = model,
                   .entity = source->models[model].entity,
                   .surfaces = source->surfaces},
        .place = placement_of(pose.rotation, dvec_from(pose.position)),
        .next_solid = baked.first_solid,
        .end_solid = baked.first_solid + baked.solid_count,
    };
    for (size_t i = 0; i < arrlenu(source->brushes); i++)
        if (source->brushes[i].model == model && !add_brush(&walk, source, &source->brushes[i]))
            return "the hull lacks a brush, or has it with other bounds";
    for (size_t i = 0; i < arrlenu(source->triangles); i++) {
        const level_triangle *triangle = &source->triangles[i];
        if (triangle->model == model && !add_triangle(&walk, source, triangle))
            return "the hull lacks a triangle, or has it with other bounds";
    }
    return walk.next_solid == walk.end_solid ? NULL : "the hull has a solid that the map lacks";
}

void reference_add_shape(reference *truth, const hull_shape *shape, hull_pose pose,
                         hull_object object)
{
    truth->tolerance = dmax(truth->tolerance, CONTRACT_TOLERANCE);
    reference_solid solid = {
        .body = convex_from_shape(shape, 0),
        .kind = REFERENCE_SHAPE,
        .object = object,
        .solid = HULL_NONE,
        .model = HULL_NONE,
        .entity = HULL_NONE,
        .contents = HULL_CONTENTS_BODY,
    };
    placement place = placement_of(pose.rotation, dvec_from(pose.position));
    solid.is_exact = shape->kind == HULL_SHAPE_BOX && is_exact_box(&solid.body, &place);
    append_placed(truth, solid, &place);
}

void reference_replace_contents(reference *truth, hull_object object, uint32_t contents)
{
    for (size_t i = 0; i < truth->count; i++)
        if (truth->solids[i].object == object)
            truth->solids[i].contents = contents;
}

void reference_free(reference *truth)
{
    for (size_t i = 0; i < truth->count; i++)
        convex_free(&truth->solids[i].body);
    free(truth->solids);
    free(truth->bounds);
    *truth = (reference){0};
}

static bool is_ignored(const reference_solid *solid, const hull_filter *filter)
{
    for (size_t i = 0; i < filter->ignored_entity_count; i++)
        if (filter->ignored_entities[i] == solid->entity)
            return true;
    for (size_t i = 0; i < filter->ignored_object_count; i++)
        if (filter->ignored_objects[i] == solid->object)
            return true;
    return false;
}

hull_response reference_response(const reference_solid *solid, const hull_query *query)
{
    hull_channel channel = query->channel;
    if (channel.blocks == 0 && channel.overlaps == 0)
        channel.blocks = query->shape.kind == HULL_SHAPE_POINT ? HULL_MASK_SHOT : HULL_MASK_PLAYER;
    if (!(solid->contents & (channel.blocks | channel.overlaps)))
        return HULL_IGNORE;
    hull_response response = solid->contents & channel.blocks ? HULL_BLOCK : HULL_OVERLAP;

    const hull_filter *filter = query->filter;
    if (filter && is_ignored(solid, filter))
        return HULL_IGNORE;
    if (!filter || !filter->callback)
        return response;
    hull_candidate candidate = {.object = solid->object,
                                .solid = solid->solid,
                                .model = solid->model,
                                .entity = solid->entity,
                                .contents = solid->contents,
                                .response = response};
    return filter->callback(filter->user, &candidate);
}
