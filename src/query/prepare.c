/* Shapes, channels and filters, and making a query ready for a model. */
#include "../narrowphase/cast.h"

#include <string.h>

hull_shape hull_box(hull_vec3 mins, hull_vec3 maxs)
{
    return (hull_shape){.kind = HULL_SHAPE_BOX, .mins = mins, .maxs = maxs};
}

hull_shape hull_oriented_box(hull_vec3 mins, hull_vec3 maxs, hull_quat rotation)
{
    return (hull_shape){
        .kind = HULL_SHAPE_ORIENTED_BOX, .mins = mins, .maxs = maxs, .rotation = rotation};
}

hull_shape hull_sphere(float radius)
{
    return (hull_shape){.kind = HULL_SHAPE_SPHERE, .radius = radius};
}

hull_shape hull_capsule_between(hull_vec3 from, hull_vec3 to, float radius)
{
    return (hull_shape){.kind = HULL_SHAPE_CAPSULE, .radius = radius, .from = from, .to = to};
}

hull_shape hull_capsule(float radius, float height)
{
    /* Written so that a NaN height reaches the shape, and gets the query refused. */
    float half = height / 2 < radius ? 0 : height / 2 - radius;
    return hull_capsule_between((hull_vec3){0, 0, -half}, (hull_vec3){0, 0, half}, radius);
}

hull_channel hull_default_channel(uint32_t shape_kind)
{
    return hull_channel_or_default((hull_channel){0, 0}, shape_kind == HULL_SHAPE_POINT);
}

hull_channel hull_channel_with(hull_channel channel, uint32_t contents, hull_response response)
{
    channel.blocks =
        response == HULL_BLOCK ? channel.blocks | contents : channel.blocks & ~contents;
    channel.overlaps =
        response == HULL_OVERLAP ? channel.overlaps | contents : channel.overlaps & ~contents;
    /* A channel that ignores everything must not turn into the default. No solid has this bit. */
    if ((channel.blocks | channel.overlaps) == 0)
        channel.overlaps = HULL_CONTENTS_NOTHING;
    return channel;
}

bool hull_find_profile(const hull_world *world, const char *name, hull_channel *channel)
{
    const hull_file_profile *baked = HULL_RECORDS(world, hull_file_profile, PROFILES);
    for (uint32_t i = 0; i < HULL_COUNT(world, PROFILES); i++) {
        if (strcmp(HULL_RECORDS(world, char, STRINGS) + baked[i].name, name) == 0) {
            *channel = hull_channel_with((hull_channel){baked[i].blocks, baked[i].overlaps}, 0,
                                         HULL_IGNORE);
            return true;
        }
    }
    static const struct {
        char name[8];
        hull_channel channel;
    } built_in[] = {
        {"player", {HULL_MASK_PLAYER, HULL_CONTENTS_TRIGGER | HULL_MASK_LIQUID}},
        {"monster", {HULL_MASK_MONSTER, HULL_CONTENTS_TRIGGER | HULL_MASK_LIQUID}},
        {"shot", {HULL_MASK_SHOT, HULL_CONTENTS_SKY | HULL_MASK_LIQUID}},
        {"sight", {HULL_MASK_SIGHT, 0}},
        {"camera", {HULL_MASK_CAMERA, 0}},
    };
    for (size_t i = 0; i < sizeof built_in / sizeof *built_in; i++) {
        if (strcmp(built_in[i].name, name) == 0) {
            *channel = built_in[i].channel;
            return true;
        }
    }
    return false;
}

static bool filter_ignores(const hull_filter *filter, const hull_candidate *candidate)
{
    for (size_t i = 0; i < filter->ignored_entity_count; i++) {
        if (filter->ignored_entities[i] == candidate->entity && candidate->entity != HULL_NONE)
            return true;
    }
    for (size_t i = 0; i < filter->ignored_object_count; i++) {
        if (filter->ignored_objects[i] == candidate->object && candidate->object != 0)
            return true;
    }
    return false;
}

hull_response hull_respond(const hull_filter *filter, hull_channel channel,
                           hull_candidate *candidate)
{
    hull_response response = (candidate->contents & channel.blocks)     ? HULL_BLOCK
                             : (candidate->contents & channel.overlaps) ? HULL_OVERLAP
                                                                        : HULL_IGNORE;
    candidate->response = response;
    if (!filter || response == HULL_IGNORE)
        return response;
    if (filter_ignores(filter, candidate))
        return HULL_IGNORE;
    return filter->callback ? filter->callback(filter->user, candidate) : response;
}

hull_response hull_solid_response(const hull_world *world, const hull_cast *cast, uint32_t solid)
{
    const hull_file_solid *record = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[solid];
    hull_candidate candidate = {.object = cast->object,
                                .solid = solid,
                                .model = record->model,
                                .entity = record->entity,
                                .contents = record->contents};
    return hull_respond(cast->filter, cast->channel, &candidate);
}

bool hull_shape_is_valid(const hull_shape *shape)
{
    hull_quat turn = shape->rotation;
    bool has_radius = isfinite(shape->radius) && shape->radius >= 0;
    switch (shape->kind) {
    case HULL_SHAPE_POINT:
        return true;
    case HULL_SHAPE_BOX:
        return hull_aabb_is_valid((hull_aabb){shape->mins, shape->maxs});
    case HULL_SHAPE_SPHERE:
        return has_radius && hull_is_finite(shape->from);
    case HULL_SHAPE_CAPSULE:
        return has_radius && hull_is_finite(shape->from) && hull_is_finite(shape->to);
    case HULL_SHAPE_ORIENTED_BOX:
        return hull_aabb_is_valid((hull_aabb){shape->mins, shape->maxs}) &&
               hull_is_finite((hull_vec3){turn.x, turn.y, turn.z}) && isfinite(turn.w);
    default:
        return false;
    }
}

bool hull_query_is_valid(const hull_query *query)
{
    return hull_is_finite(query->start) && hull_is_finite(query->end) &&
           hull_shape_is_valid(&query->shape);
}

static void thicken_box(hull_cast *cast, double thinnest)
{
    cast->thin_mins = cast->mins.xyz;
    cast->thin_maxs = cast->maxs.xyz;
    for (int axis = 0; axis < 3; axis++) {
        double lacking = thinnest - (cast->maxs.at[axis] - cast->mins.at[axis]);
        if (lacking > 0) {
            cast->mins.at[axis] -= lacking / 2;
            cast->maxs.at[axis] += lacking / 2;
            cast->is_thickened = true;
        }
    }
}

void hull_cast_from_query(const hull_world *world, const hull_query *query, hull_cast *cast)
{
    memset(cast, 0, sizeof *cast);
    cast->start.xyz = dvec_from(query->start);
    cast->end.xyz = dvec_from(query->end);
    cast->is_line = query->shape.kind == HULL_SHAPE_POINT;
    cast->skin = cast->is_line ? 0 : 2 * world->tolerance;
    cast->filter = query->filter;
    cast->channel = hull_query_channel(query);
    cast->contents = hull_blocking_contents(cast->channel, query->filter);
    cast->model = query->model;
    if (query->shape.kind == HULL_SHAPE_BOX) {
        cast->mins.xyz = dvec_from(query->shape.mins);
        cast->maxs.xyz = dvec_from(query->shape.maxs);
        thicken_box(cast, HULL_THINNEST_BOX * world->tolerance);
    }
}

/* The point of the line through two points where one coordinate has a given value. Products of
 * floats are exact in double, so this keeps its precision however far away the two points are. */
static dvec3 point_at_coordinate(dvec3 start, dvec3 end, int main_axis, double value)
{
    double from = start.at[main_axis], to = end.at[main_axis];
    dvec3 point;
    for (int axis = 0; axis < 3; axis++) {
        double move = end.at[axis] - start.at[axis];
        point.at[axis] =
            move == 0 ? start.at[axis]
                      : ((start.at[axis] * to - end.at[axis] * from) + value * move) / (to - from);
    }
    point.at[main_axis] = value;
    return point;
}

bool hull_cast_shorten(hull_cast *cast, const float *mins, const float *maxs, hull_span *span)
{
    *span = (hull_span){0, 1};
    dvec3 start = cast->start.xyz, end = cast->end.xyz;
    if (dmax(dvec_reach(start), dvec_reach(end)) <= HULL_PLAIN_REACH)
        return true;

    /* More than any skin, and than the rounding of a huge box's sides. */
    double margin = 16 + 0x1p-40 * dmax(dvec_reach(cast->mins.xyz), dvec_reach(cast->maxs.xyz));
    dvec3 low = dvec_along(dvec_sub(dvec_load(mins), cast->maxs.xyz), dvec(1, 1, 1), -margin);
    dvec3 high = dvec_along(dvec_sub(dvec_load(maxs), cast->mins.xyz), dvec(1, 1, 1), margin);
    int main_axis = dvec_main_axis(dvec_sub(end, start));
    double from = start.at[main_axis], to = end.at[main_axis];
    if (from != to) {
        double first = dmin(dmax(from, low.at[main_axis]), high.at[main_axis]);
        double last = dmin(dmax(to, low.at[main_axis]), high.at[main_axis]);
        if (first == last)
            return false;
        if (first != from)
            cast->start.xyz = point_at_coordinate(start, end, main_axis, first);
        if (last != to)
            cast->end.xyz = point_at_coordinate(start, end, main_axis, last);
        *span = (hull_span){dmax((first - from) / (to - from), 0), (last - first) / (to - from)};
    }
    for (int axis = 0; axis < 3; axis++) {
        if (dmin(cast->start.at[axis], cast->end.at[axis]) > high.at[axis] ||
            dmax(cast->start.at[axis], cast->end.at[axis]) < low.at[axis])
            return false;
    }
    return true;
}
