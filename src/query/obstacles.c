#include "obstacles.h"

#include "prepare.h"

/* A search is made with a quarter of the shape, then a half, and so on up to the whole. */
#define OBSTACLE_PROBE_SIZES 4

_Static_assert(HULL_MAX_OBSTACLES <= 64, "each has a bit of a word");

void hull_obstacles_begin(hull_obstacles *obstacles, const hull_colliders *colliders,
                          const hull_query *query, double max_distance)
{
    obstacles->colliders = colliders;
    obstacles->query = query;
    obstacles->max_distance = max_distance;
    obstacles->work = obstacles->count = obstacles->plane_count = 0;
    obstacles->is_incomplete = false;
}

bool hull_obstacles_have_room(const hull_obstacles *obstacles)
{
    return obstacles->count < HULL_MAX_OBSTACLES &&
           obstacles->plane_count + HULL_MAX_OBSTACLE_PLANES <= HULL_MAX_ESCAPE_PLANES;
}

/* Keeps the plane that a penetration at the pair's start leads to, if it is within reach. */
static void keep_escape_plane(hull_obstacles *obstacles, const hull_pair *pair,
                              hull_penetration penetration)
{
    dvec3 position = pair->cast->sweep.start,
          normal = pair_direction_to_world(pair, penetration.axis);
    dvec3 moved = dvec_sub(position, dvec_from(obstacles->query->start));
    /* A plane that is within rounding of the position would round to the same place again. */
    double spacing = FLT_EPSILON * dvec_reach(position);
    double distance =
        dvec_dot(normal, moved) + penetration.depth + (penetration.depth < spacing ? spacing : 0);
    if (distance <= obstacles->max_distance)
        obstacles->planes[obstacles->plane_count++] = (hull_escape_plane){normal, distance};
}

static void list_escape_planes(const hull_obstacle *obstacle, hull_escape_set *escapes)
{
    for (escapes->count = 0; escapes->count < obstacle->plane_count; escapes->count++)
        escapes->planes[escapes->count] = (uint16_t)(obstacle->first_plane + escapes->count);
}

/* ---- Learning a new obstacle ---- */

typedef struct deepest_solid {
    hull_collector collector;
    const hull_instance *instance; /* NULL until there is one. */
    uint32_t solid;
    uint32_t inside_count;
    uint64_t order;
    double depth;
} deepest_solid;

static void add_if_deeper(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                          const hull_contact *contact)
{
    deepest_solid *deepest = (deepest_solid *)collector;
    if (contact->kind != HULL_CONTACT_INSIDE)
        return;
    deepest->inside_count++;
    hull_convex convex;
    hull_pair_convex(pair, solid, &convex);
    double depth = hull_penetration_bound(pair->sweep, &convex);
    if (deepest->instance && depth < deepest->depth)
        return;
    /* Any solid would do to branch on, but a deep one ends the search sooner. The bound ranks them
     * well enough only for a shape that fills its own bounds. */
    if (pair->sweep->shape->kind != HULL_PROXY_ALIGNED_BOX) {
        hull_penetration least;
        hull_list_penetrations(pair->sweep, &convex, &least, 1);
        depth = least.depth;
    }
    uint64_t order = instance_solid_order(pair->instance, solid);
    if (deepest->instance &&
        (depth < deepest->depth || (depth == deepest->depth && order > deepest->order)))
        return;
    deepest->order = order;
    deepest->instance = pair->instance;
    deepest->solid = solid;
    deepest->depth = depth;
}

/* The same shape about the same centre, `scale` times the size. */
static hull_shape shrink_shape(hull_shape shape, double scale)
{
    if (scale == 1)
        return shape;
    if (shape.kind != HULL_SHAPE_SPHERE) {
        dvec3 from = dvec_from(shape.from), span = dvec_sub(dvec_from(shape.to), from);
        shape.from = dvec_round(dvec_along(from, span, (1 - scale) / 2));
        shape.to = dvec_round(dvec_along(from, span, (1 + scale) / 2));
    }
    shape.radius *= (float)scale;
    return shape;
}

/* A shape in a mesh may be inside hundreds of triangles. Those that it is deepest in reach its
 * middle, so a smaller copy of it finds one among far fewer. */
static deepest_solid find_deepest_solid(hull_obstacles *obstacles, const hull_query *there)
{
    deepest_solid deepest = {.collector = collector_of(add_if_deeper, false)};
    hull_query middle = *there;
    int size = there->shape.kind == HULL_SHAPE_POINT ? OBSTACLE_PROBE_SIZES : 1;
    for (; size <= OBSTACLE_PROBE_SIZES && !deepest.instance; size++) {
        middle.shape = shrink_shape(there->shape, (double)size / OBSTACLE_PROBE_SIZES);
        hull_cast cast;
        if (hull_prepare(&cast, obstacles->colliders, &middle, &middle.start) == HULL_READY)
            hull_search(obstacles->colliders, &cast, &deepest.collector);
        obstacles->work += HULL_WORK_OF_SEARCH;
    }
    obstacles->work += (uint32_t)dmin(deepest.inside_count, HULL_MOST_WORK_OF_SOLIDS);
    return deepest;
}

static const hull_obstacle *learn_obstacle(hull_obstacles *obstacles, const hull_cast *cast,
                                           const hull_instance *instance, uint32_t solid)
{
    hull_pair pair;
    hull_pair_up(&pair, cast, instance);
    hull_convex convex;
    hull_pair_convex(&pair, solid, &convex);
    hull_penetration penetrations[HULL_MAX_OBSTACLE_PLANES];
    uint32_t count =
        hull_list_penetrations(pair.sweep, &convex, penetrations, HULL_MAX_OBSTACLE_PLANES);
    uint32_t first = obstacles->plane_count;
    for (uint32_t i = 0; i < count; i++)
        keep_escape_plane(obstacles, &pair, penetrations[i]);
    hull_obstacle *obstacle = &obstacles->known[obstacles->count++];
    *obstacle = (hull_obstacle){.instance = instance,
                                .solid = solid,
                                .margin = (float)(2 * convex.touch),
                                .first_plane = (uint16_t)first,
                                .plane_count = (uint16_t)(obstacles->plane_count - first),
                                .is_overstated = count == HULL_MAX_OBSTACLE_PLANES ||
                                                 cast->shape.radius + convex.radius > 0};
    obstacles->is_incomplete |= obstacle->is_overstated;
    obstacles->work += HULL_WORK_OF_LISTING;
    return obstacle;
}

/* ---- Those that are known ---- */

/* The one whose planes a move is deepest behind, or HULL_NONE. `passed` has a bit for each that is
 * to be left out. */
static uint32_t deepest_obstacle(const hull_obstacles *obstacles, dvec3 move, uint64_t passed)
{
    uint32_t deepest = HULL_NONE;
    double greatest = 0;
    for (uint32_t i = 0; i < obstacles->count; i++) {
        const hull_obstacle *obstacle = &obstacles->known[i];
        const hull_escape_plane *planes = &obstacles->planes[obstacle->first_plane];
        double to_beat = dmax(greatest, obstacle->margin), depth = passed >> i & 1 ? 0 : HULL_NEVER;
        for (uint32_t j = 0; j < obstacle->plane_count && depth > to_beat; j++)
            depth = dmin(planes[j].distance - dvec_dot(planes[j].normal, move), depth);
        if (depth > to_beat) {
            greatest = depth;
            deepest = i;
        }
    }
    return deepest;
}

/* Whether the cast is really inside an obstacle that its planes overstate. If so, the plane of
 * least penetration there, which they may lack, is added to `escapes`. */
static bool measure_obstacle(hull_obstacles *obstacles, const hull_cast *cast,
                             const hull_obstacle *obstacle, hull_escape_set *escapes)
{
    hull_pair pair;
    hull_pair_up(&pair, cast, obstacle->instance);
    hull_convex convex;
    hull_pair_convex(&pair, obstacle->solid, &convex);
    hull_penetration least;
    hull_list_penetrations(pair.sweep, &convex, &least, 1);
    obstacles->work += HULL_WORK_OF_MEASURING;
    if (least.depth <= obstacle->margin)
        return false;
    uint32_t place = obstacles->plane_count;
    keep_escape_plane(obstacles, &pair, least);
    if (obstacles->plane_count > place)
        escapes->planes[escapes->count++] = (uint16_t)place;
    return true;
}

bool hull_obstacles_at(hull_obstacles *obstacles, hull_vec3 position, hull_escape_set *escapes)
{
    HULL_ASSERT(hull_obstacles_have_room(obstacles));
    hull_query there = *obstacles->query;
    there.start = position;
    hull_cast cast;
    if (hull_prepare(&cast, obstacles->colliders, &there, &position) != HULL_READY)
        return false;
    dvec3 move = dvec_sub(dvec_from(position), dvec_from(obstacles->query->start));
    uint64_t passed = 0;
    for (uint32_t i; (i = deepest_obstacle(obstacles, move, passed)) != HULL_NONE;) {
        const hull_obstacle *obstacle = &obstacles->known[i];
        list_escape_planes(obstacle, escapes);
        if (!obstacle->is_overstated || measure_obstacle(obstacles, &cast, obstacle, escapes))
            return true;
        passed |= (uint64_t)1 << i;
    }
    deepest_solid deepest = find_deepest_solid(obstacles, &there);
    if (!deepest.instance)
        return false;
    list_escape_planes(learn_obstacle(obstacles, &cast, deepest.instance, deepest.solid), escapes);
    return true;
}
