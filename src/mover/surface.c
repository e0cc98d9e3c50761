/* Feeling the surface round a hit with short upright lines.
 *
 * A hit's normal does not say what was met. A round shape meets the edge of a kerb at any angle,
 * just as it would a slope, and the face of a step says nothing of its top. */
#include "body.h"

/* In skins: how far to the side of a hit the surface is felt, which is well past rounding, and how
 * far above and below it. */
#define SURFACE_ASIDE 2.0
#define SURFACE_MARGIN 4.0

static bool surface_trace(const mover_body *body, dvec3 start, dvec3 end, hull_hit *hit)
{
    hull_filter filter;
    hull_query line = hull_mover_query(body, dvec_round(start), dvec_round(end), &filter);
    line.shape = (hull_shape){.kind = HULL_SHAPE_POINT};
    return hull_scene_trace(body->scene, &line, hit);
}

/* The point at a height that is `run` uphill of a hit. */
static dvec3 surface_uphill(const hull_hit *hit, double run, double height)
{
    dvec3 downhill = dvec_unit(mover_level(dvec_from(hit->normal)));
    return dvec_along(dvec(hit->point.x, hit->point.y, height), downhill, -run);
}

/* Whether there is ground between two heights, `run` uphill of a hit. */
static bool surface_has_ground(const mover_body *body, const hull_hit *hit, double run, double top,
                               double bottom, hull_hit *ground)
{
    return surface_trace(body, surface_uphill(hit, run, top), surface_uphill(hit, run, bottom),
                         ground) &&
           mover_can_stand_on(body, dvec_from(ground->normal));
}

bool hull_mover_find_tread(const mover_body *body, const hull_hit *hit, double run, double highest,
                           hull_hit *tread)
{
    double margin = SURFACE_MARGIN * body->skin;
    return surface_has_ground(body, hit, run + SURFACE_ASIDE * body->skin, highest + margin,
                              hit->point.z - margin, tread);
}

bool hull_mover_find_top(const mover_body *body, const hull_hit *hit, double highest,
                         bool may_be_crest, hull_hit *top)
{
    /* Where the slope that was hit would get to that height. */
    dvec3 downhill = mover_level(dvec_from(hit->normal));
    double run = (highest - hit->point.z) * hit->normal.z / dvec_length(downhill);
    if (hull_mover_find_tread(body, hit, run, highest, top))
        return top->point.z <= highest;
    if (!may_be_crest || (top->blocked && dvec_dot(dvec_from(top->normal), downhill) >= 0))
        return false;
    /* A mesh has no inside, so a line that meets nothing may have been under it. */
    double height = highest + SURFACE_MARGIN * body->skin;
    bool is_taller =
        surface_trace(body, surface_uphill(hit, 0, height),
                      surface_uphill(hit, run + SURFACE_ASIDE * body->skin, height), top);
    *top = *hit;
    return !is_taller;
}

/* Whether the ground drops by more than `drop`, just downhill of where a round shape meets it. */
static bool surface_drops(const mover_body *body, const hull_hit *hit, double drop)
{
    if (body->def->shape.kind == HULL_SHAPE_BOX || hit->normal.z == 1)
        return false;
    double aside = SURFACE_ASIDE * body->skin, margin = SURFACE_MARGIN * body->skin;
    hull_hit below;
    return !surface_has_ground(body, hit, -aside, hit->point.z + margin,
                               hit->point.z - drop - margin / body->min_ground_z, &below);
}

bool hull_mover_is_on_brink(const mover_body *body, const hull_hit *hit, hull_hit *tread)
{
    return surface_drops(body, hit, 0) && hull_mover_find_tread(body, hit, 0, hit->point.z, tread);
}

bool hull_mover_is_floor(const mover_body *body, const hull_hit *hit, double highest)
{
    return mover_can_stand_on(body, dvec_from(hit->normal)) &&
           (hit->point.z <= highest || !surface_drops(body, hit, body->step_height));
}
