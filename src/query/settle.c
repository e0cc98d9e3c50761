/* Where a move ends.
 *
 * The path up to a hit is known to be free, but a position is floats, and no float need lie on the
 * path. Rounding, or the lift off the face that was hit, can put it into a second solid, under a
 * mesh, or exactly on an edge that two brushes share. Such an edge belongs to both sides:
 *
 *           wall |  room
 *         -------*-------     from *, a line into the void only leaves the wall and the floor,
 *           void |  floor     and neither stops it
 *
 * So the position returned must be one that the start can reach, whatever else is there. That is
 * checked by a search of all the colliders. Failing it, spots further and further back along the
 * path are tried: that is the one direction that is always safe, since it ends at the start.
 *
 * A hit with nothing else within a skin needs none of this, and finish.h does not call it. */
#include "finish.h"

typedef struct obstacle_search {
    hull_collector collector;
    /* Set while trying a line's usual position, in the middle of a face: the hit itself. */
    const hull_closest *own;
    hull_vec3 own_normal; /* In world space. */
    /* Set while a thin shape is swept to the spot. It can slip through a triangle, but not a
     * brush. */
    bool only_triangles;
} obstacle_search;

/* A line may end on the face that it hit, and on any other that lies over the same spot. */
static bool is_own_face(const obstacle_search *search, const hull_pair *pair, uint32_t solid,
                        const hull_contact *contact)
{
    if (pair->instance == search->own->instance && solid == search->own->solid)
        return true;
    return contact->kind == HULL_CONTACT_FACE && !pair_is_triangle(pair, solid) &&
           hull_vec3_equal(pair_normal_to_world(pair, contact->normal), search->own_normal);
}

static void add_obstacle(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                         const hull_contact *contact)
{
    const obstacle_search *search = (const obstacle_search *)collector;
    if (search->only_triangles && !pair_is_triangle(pair, solid))
        return;
    if (!search->own || !is_own_face(search, pair, solid, contact))
        collector->limit = -1;
}

typedef struct settling {
    const hull_colliders *colliders;
    const hull_cast *cast;
    double per_unit;    /* The fraction that one unit of the path is. */
    hull_plane surface; /* The one that a line hit. It must not slip round an edge of that. */
    hull_cast trial;
    obstacle_search obstacles;
} settling;

static bool is_free(settling *run, dvec3 from, dvec3 to)
{
    run->trial.sweep.start = from;
    run->trial.sweep.end = to;
    run->obstacles.only_triangles = !cast_is_line(run->cast) && dvec_reach(dvec_sub(to, from)) > 0;
    run->obstacles.collector = collector_of(add_obstacle, true);
    hull_search(run->colliders, &run->trial, &run->obstacles.collector);
    return run->obstacles.collector.limit >= 0;
}

/* Whether a position can be reached from the path, which is free up to `fraction`. */
static bool is_reachable(settling *run, double fraction, hull_vec3 position)
{
    dvec3 spot = dvec_from(position);
    if (!is_free(run, spot, spot))
        return false;
    /* Only a line, or a shape nearly as thin, can get past a surface without being in it. */
    double tolerance = run->colliders->tolerance;
    if (!cast_is_line(run->cast) && !cast_is_thin(run->cast, tolerance))
        return true;
    double before = dmax(fraction - HULL_SETTLE_RUN_UP * tolerance * run->per_unit, 0);
    return is_free(run, sweep_position(&run->cast->sweep, before), spot);
}

static bool try_spot(settling *run, double fraction, dvec3 offset, hull_vec3 *position)
{
    *position = dvec_round(dvec_add(sweep_position(&run->cast->sweep, fraction), offset));
    return hull_is_finite(*position) &&
           (!cast_is_line(run->cast) || plane_gap(&run->surface, dvec_from(*position)) > 0) &&
           is_reachable(run, fraction, *position);
}

/* Tries the path at a fraction, lifted and as it is. Where it runs along another surface, both may
 * round to the wrong side of that: then a corner of a small box around it is on the right one. */
static bool find_spot(settling *run, double fraction, dvec3 lift, double aside, hull_vec3 *position)
{
    if ((cast_is_line(run->cast) && try_spot(run, fraction, lift, position)) ||
        try_spot(run, fraction, dvec(0, 0, 0), position))
        return true;
    for (int corner = 0; corner < 8; corner++) {
        dvec3 offset = dvec(corner & 1 ? -aside : aside, corner & 2 ? -aside : aside,
                            corner & 4 ? -aside : aside);
        if (try_spot(run, fraction, offset, position))
            return true;
    }
    return false;
}

HULL_COLD void hull_settle(const hull_colliders *colliders, const hull_pair *pair,
                           const hull_closest *closest, hull_hit *hit)
{
    const hull_cast *cast = pair->cast;
    HULL_ASSERT(closest->stop > 0);
    const hull_contact *contact = closest->contact;
    settling run = {.colliders = colliders,
                    .cast = cast,
                    .per_unit = 1 / dvec_length(sweep_move(&cast->sweep)),
                    .trial = *cast,
                    .obstacles.own_normal = hit->normal};
    cast_want(&run.trial, HULL_WANT(HULL_BLOCK));
    if (cast_is_line(cast) && contact->kind == HULL_CONTACT_FACE)
        run.obstacles.own = closest;
    if (is_reachable(&run, closest->stop, hit->position))
        return;

    run.obstacles.own = NULL;
    run.surface.normal = dvec_from(hit->normal);
    if (cast_is_line(cast))
        run.surface.origin = pair_point_to_world(pair, contact->point);
    dvec3 lift = dvec_scale(run.surface.normal, line_lift(pair, closest->solid));
    double longest_step = 2 * HULL_LARGEST_STEP * pair->sweep->tolerance;
    double back = sweep_step(pair->sweep, pair_touch(pair, closest->solid));
    double fraction = closest->stop - back * run.per_unit;
    while (fraction > 0 &&
           !find_spot(&run, fraction, lift, dmin(2 * back, longest_step), &hit->position)) {
        back *= 2;
        fraction = closest->stop - back * run.per_unit;
    }
    if (fraction <= 0)
        hit->position = dvec_round(cast->sweep.start);
    /* A short step back is within the tolerance, and leaves the fraction exact. */
    if (back > longest_step)
        hit->fraction = (float)dmax(fraction, 0);
}
