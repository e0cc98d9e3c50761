#include "space_checks.h"

#include "hull_space.h"
#include "tools/common/random.h"

#include <stdio.h>

static const char *fault_at(const char *what, hull_vec3 point)
{
    static char text[200];
    snprintf(text, sizeof text, "%s at (%.9g %.9g %.9g)", what, (double)point.x, (double)point.y,
             (double)point.z);
    return text;
}

static hull_response block_brushes(void *world, const hull_candidate *candidate)
{
    hull_solid solid;
    return hull_get_solid(world, candidate->solid, &solid) && !solid.is_triangle ? HULL_BLOCK
                                                                                 : HULL_IGNORE;
}

/* Traces a cube, or with no size a line, against what seals. */
static bool trace_sealing(const hull_world *world, hull_vec3 start, hull_vec3 end, float half,
                          hull_hit *hit)
{
    hull_filter brushes = {.callback = block_brushes, .user = (void *)world};
    hull_query query = {
        .start = start, .end = end, .channel = {.blocks = HULL_MASK_SEAL}, .filter = &brushes};
    if (half > 0)
        query.shape = hull_box((hull_vec3){-half, -half, -half}, (hull_vec3){half, half, half});
    return hull_trace(world, &query, hit);
}

static const char *check_point(const hull_world *world, hull_vec3 point)
{
    float tolerance = hull_get_info(world).tolerance;
    hull_hit hit;
    if (hull_place_at(world, point) == HULL_PLACE_SOLID) {
        /* Planes move by under a tolerance, and so a sharp edge by up to three. */
        return trace_sealing(world, point, point, 3 * tolerance, &hit)
                   ? NULL
                   : fault_at("the BSP is solid in the open", point);
    }
    if (!(hull_contents_at(world, 0, point) & HULL_MASK_SEAL))
        return NULL;
    for (int side = 0; side < 6; side++) {
        dvec3 near = dvec_from(point);
        near.at[side % 3] += side < 3 ? -tolerance : tolerance;
        if (!(hull_contents_at(world, 0, dvec_round(near)) & HULL_MASK_SEAL))
            return NULL;
    }
    return fault_at("the BSP is open in a brush", point);
}

static hull_vec3 point_in(random_state *random, hull_aabb box, double margin)
{
    dvec3 grown = dvec(margin, margin, margin);
    return dvec_round(random_point(random, dvec_sub(dvec_from(box.mins), grown),
                                   dvec_add(dvec_from(box.maxs), grown)));
}

static hull_vec3 point_by_a_solid(const hull_world *world, random_state *random)
{
    hull_model model;
    hull_solid solid = {0};
    hull_get_model(world, 0, &model);
    hull_get_solid(world, random_below(random, model.solid_count), &solid);
    return point_in(random, solid.bounds, 2);
}

static hull_vec3 step_from(random_state *random, hull_vec3 point, double length)
{
    return dvec_round(dvec_along(dvec_from(point), random_direction(random), length));
}

const char *check_solid_agrees(const hull_world *world, uint32_t count, uint64_t seed)
{
    random_state random = {seed};
    hull_model model;
    hull_get_model(world, 0, &model);
    double tolerance = hull_get_info(world).tolerance;
    const char *fault = NULL;
    for (uint32_t i = 0; i < count && !fault; i++) {
        hull_vec3 near = point_by_a_solid(world, &random);
        hull_hit hit;
        if (trace_sealing(world, near, step_from(&random, near, 64), 0, &hit))
            near = step_from(&random, hit.position, random_between(&random, 0, 8 * tolerance));
        fault = check_point(world, near);
        if (!fault)
            fault = check_point(world, point_in(&random, model.bounds, 64));
    }
    return fault;
}

const char *check_spaces_connect(const hull_world *world, uint32_t count, uint64_t seed)
{
    random_state random = {seed};
    float half = 2 * hull_get_info(world).tolerance;
    for (uint32_t i = 0; i < count; i++) {
        hull_vec3 start = point_by_a_solid(world, &random);
        hull_hit hit;
        trace_sealing(world, start, step_from(&random, start, 512), half, &hit);
        if (!hit.started_inside &&
            hull_space_at(world, start) != hull_space_at(world, hit.position))
            return fault_at("a box got to another space from the one", start);
    }
    return NULL;
}

static bool is_beyond_models(const hull_world *world, hull_vec3 point)
{
    dvec3 mins = dvec(INFINITY, INFINITY, INFINITY), maxs = dvec_scale(mins, -1);
    hull_model model;
    for (uint32_t i = 0; hull_get_model(world, i, &model); i++) {
        if (model.solid_count == 0)
            continue;
        mins = dvec_min(mins, dvec_add(dvec_from(model.origin), dvec_from(model.bounds.mins)));
        maxs = dvec_max(maxs, dvec_add(dvec_from(model.origin), dvec_from(model.bounds.maxs)));
    }
    return !hull_point_in_aabb(point, (hull_aabb){dvec_round(mins), dvec_round(maxs)});
}

const char *check_trail(const hull_world *world, bool past_triangles)
{
    hull_leak leak;
    hull_vec3 origin;
    if (!hull_get_leak(world, &leak))
        return "there is no leak";
    if (!hull_entity_vec3(world, leak.entity, "origin", &origin) ||
        dvec_reach(dvec_sub(dvec_from(origin), dvec_from(leak.trail[0]))) >
            9 * hull_get_info(world).tolerance)
        return fault_at("the trail starts away from its entity", leak.trail[0]);
    for (uint32_t i = 1; i < leak.trail_count; i++) {
        hull_query shot = {.start = leak.trail[i - 1], .end = leak.trail[i]};
        hull_hit hit;
        if (trace_sealing(world, shot.start, shot.end, 0, &hit) ||
            trace_sealing(world, shot.end, shot.start, 0, &hit))
            return fault_at("the trail meets a brush", hit.position);
        if (past_triangles && hull_trace(world, &shot, &hit))
            return fault_at("the trail meets a triangle", hit.position);
    }
    hull_vec3 end = leak.trail[leak.trail_count - 1];
    return is_beyond_models(world, end) ? NULL : fault_at("the trail ends within the bounds", end);
}
