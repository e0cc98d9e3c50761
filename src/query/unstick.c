/* Finds a free position for a shape that is inside something.
 *
 * A free position is beyond one plane of each solid. The search tries choices of planes, best
 * first: a choice gives the nearest position beyond all of its planes, and if that is inside
 * another solid, it branches on that solid's planes. The first free position is the nearest. */
#include "queries.h"

enum {
    UNSTICK_WAYS = 8,      /* Planes tried for each solid. */
    UNSTICK_DEPTH = 8,     /* Planes in one choice. */
    UNSTICK_CHOICES = 192, /* Bounds the time and the stack. */
    UNSTICK_SAMPLES = 12   /* Distances tried along each line, when the choices run out. */
};

/* A move m from the start is beyond it where normal . m >= distance. */
typedef struct escape_plane {
    dvec3 normal;
    double distance;
} escape_plane;

typedef struct escape_choice {
    escape_plane plane; /* The one that it adds to its parent's. */
    hull_vec3 position;
    float length; /* Of the move. */
    uint16_t parent, depth;
    bool is_tried;
} escape_choice;

/* The solid that a position is deepest in, and its shallowest penetrations in world space. */
typedef struct deepest_solid {
    hull_collector collector;
    hull_penetration ways[UNSTICK_WAYS];
    uint32_t count;
    uint64_t order;
} deepest_solid;

static void add_if_deeper(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                          const hull_contact *contact)
{
    deepest_solid *deepest = (deepest_solid *)collector;
    if (contact->kind != HULL_CONTACT_INSIDE)
        return;
    hull_convex convex;
    hull_pair_convex(pair, solid, &convex);
    hull_penetration ways[UNSTICK_WAYS];
    uint32_t count = hull_list_penetrations(pair->sweep, &convex, ways, UNSTICK_WAYS);
    uint64_t order = hull_solid_order(pair->instance->object, solid);
    if (deepest->count > 0 && (ways[0].depth < deepest->ways[0].depth ||
                               (ways[0].depth == deepest->ways[0].depth && order > deepest->order)))
        return;
    for (uint32_t i = 0; i < count; i++)
        deepest->ways[i] =
            (hull_penetration){pair_direction_to_world(pair, ways[i].axis), ways[i].depth};
    deepest->count = count;
    deepest->order = order;
}

typedef struct escape_search {
    const hull_colliders *colliders;
    const hull_query *query;
    dvec3 start;
    double max_distance;
    escape_choice choices[UNSTICK_CHOICES];
    uint32_t count;
    bool is_incomplete; /* Some choice was left out. */
} escape_search;

/* The shortest move that ends on three planes, the same one being given twice for two planes and
 * three times for one. Returns false if they are too near to parallel. */
static bool move_onto_planes(const escape_plane *a, const escape_plane *b, const escape_plane *c,
                             dvec3 *move)
{
    if (b == a) {
        *move = dvec_scale(a->normal, a->distance / dvec_dot(a->normal, a->normal));
        return true;
    }
    dvec3 ab = dvec_cross(a->normal, b->normal);
    escape_plane third = c == b ? (escape_plane){ab, 0} : *c;
    double volume = dvec_dot(ab, third.normal);
    if (fabs(volume) < 1e-9)
        return false;
    dvec3 sum = dvec_scale(dvec_cross(b->normal, third.normal), a->distance);
    sum = dvec_along(sum, dvec_cross(third.normal, a->normal), b->distance);
    *move = dvec_scale(dvec_along(sum, ab, third.distance), 1 / volume);
    return true;
}

/* The shortest move that is beyond every plane. It ends on the first, which was added last. */
static bool move_beyond_planes(const escape_plane *planes, uint32_t count, dvec3 *best)
{
    const double rounding = 1e-6;
    double least = HULL_NEVER;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i; j < (i == 0 ? 1 : count); j++) {
            dvec3 move;
            bool fits = move_onto_planes(&planes[0], &planes[i], &planes[j], &move) &&
                        dvec_dot(move, move) < least;
            for (uint32_t k = 0; k < count && fits; k++)
                fits = dvec_dot(planes[k].normal, move) >= planes[k].distance - rounding;
            if (fits) {
                least = dvec_dot(move, move);
                *best = move;
            }
        }
    }
    return least < HULL_NEVER;
}

static bool place_within_reach(const escape_search *search, dvec3 move, hull_vec3 *position)
{
    dvec3 end = dvec_add(search->start, move);
    if (!(dvec_length(move) <= search->max_distance && dvec_reach(end) <= FLT_MAX))
        return false;
    *position = dvec_round(end);
    return true;
}

/* Works out a choice's position, `clearance` beyond its planes. */
static bool place_choice(const escape_search *search, escape_choice *choice, double clearance)
{
    escape_plane planes[UNSTICK_DEPTH];
    uint32_t count = 0;
    for (const escape_choice *at = choice; at->depth > 0; at = &search->choices[at->parent])
        planes[count++] = (escape_plane){at->plane.normal, at->plane.distance + clearance};
    dvec3 move = dvec(0, 0, 0);
    if (!move_beyond_planes(planes, count, &move) ||
        !place_within_reach(search, move, &choice->position))
        return false;
    choice->length = (float)dvec_length(move);
    return true;
}

/* When there is no room, the new choice takes the place of a longer one that is not yet tried. */
static void keep_choice(escape_search *search, const escape_choice *choice)
{
    if (search->count < UNSTICK_CHOICES) {
        search->choices[search->count++] = *choice;
        return;
    }
    search->is_incomplete = true;
    escape_choice *longest = NULL;
    for (uint32_t i = 0; i < UNSTICK_CHOICES; i++) {
        escape_choice *other = &search->choices[i];
        if (!other->is_tried && other->length > (longest ? longest : choice)->length)
            longest = other;
    }
    if (longest)
        *longest = *choice;
}

/* Returns true if the choice's position is free. */
static bool try_choice(escape_search *search, uint32_t index)
{
    escape_choice *tried = &search->choices[index];
    deepest_solid deepest = {.collector = collector_of(add_if_deeper, false)};
    hull_query there = *search->query;
    there.start = tried->position;
    hull_cast cast;
    tried->is_tried = true;
    if (hull_prepare(&cast, search->colliders, &there, &there.start) == HULL_READY)
        hull_search(search->colliders, &cast, &deepest.collector);
    search->is_incomplete |= deepest.count == UNSTICK_WAYS || tried->depth == UNSTICK_DEPTH;
    dvec3 moved = dvec_sub(dvec_from(tried->position), search->start);
    for (uint32_t i = 0; i < deepest.count && tried->depth < UNSTICK_DEPTH; i++) {
        hull_penetration way = deepest.ways[i];
        escape_choice next = {.plane = {way.axis, dvec_dot(way.axis, moved) + way.depth},
                              .parent = (uint16_t)index,
                              .depth = (uint16_t)(tried->depth + 1)};
        /* A way that is within rounding of the last would round to the same place again. */
        double spacing = FLT_EPSILON * dvec_reach(dvec_from(tried->position));
        next.plane.distance += way.depth < spacing ? spacing : 0;
        if (place_choice(search, &next, 0))
            keep_choice(search, &next);
    }
    return deepest.count == 0;
}

static bool is_free_at(const escape_search *search, hull_vec3 position)
{
    hull_query there = *search->query;
    there.start = position;
    return !hull_query_overlaps(search->colliders, &there);
}

static bool escape_by_planes(escape_search *search, hull_vec3 *position)
{
    for (;;) {
        uint32_t best = HULL_NONE;
        for (uint32_t i = 0; i < search->count; i++)
            if (!search->choices[i].is_tried &&
                (best == HULL_NONE || search->choices[i].length < search->choices[best].length))
                best = i;
        if (best == HULL_NONE)
            return false;
        if (!try_choice(search, best))
            continue;
        /* Leave a skin, as a sweep would, if there is room for one. */
        escape_choice roomy = search->choices[best];
        *position = roomy.position;
        if (best > 0 && place_choice(search, &roomy, HULL_SKIN * search->colliders->tolerance) &&
            roomy.length <= search->choices[best].length + 8 * search->colliders->tolerance &&
            is_free_at(search, roomy.position))
            *position = roomy.position;
        return true;
    }
}

/* For a shape that is deep among many solids: tries the 26 directions of a grid, further and
 * further, and sweeps back from the first free place. */
static bool escape_by_lines(const escape_search *search, hull_vec3 *position)
{
    double farthest = dmin(search->max_distance, 4 * HULL_MAX_RANGE);
    for (int sample = UNSTICK_SAMPLES - 1; sample >= 0; sample--) {
        double least = HULL_NEVER, distance = farthest * (1 - FLT_EPSILON) / (1 << sample);
        for (int cell = 0; cell < 27; cell++) {
            int x = cell % 3 - 1, y = cell / 3 % 3 - 1, z = 1 - cell / 9;
            hull_query back = *search->query;
            hull_hit hit;
            back.end = back.start;
            if (!place_within_reach(search, dvec_scale(dvec_unit(dvec(x, y, z)), distance),
                                    &back.start) ||
                !is_free_at(search, back.start))
                continue;
            hull_query_trace(search->colliders, &back, &hit);
            double length = dvec_length(dvec_sub(dvec_from(hit.position), search->start));
            if (length < least && is_free_at(search, hit.position)) {
                least = length;
                *position = hit.position;
            }
        }
        if (least < HULL_NEVER)
            return true;
    }
    return false;
}

bool hull_query_unstick(const hull_colliders *colliders, const hull_query *query,
                        float max_distance, hull_vec3 *position)
{
    /* `position` may be the query's own start. */
    hull_vec3 found = query->start;
    bool is_free = false;
    hull_cast cast;
    if (hull_prepare(&cast, colliders, query, &query->start) != HULL_REFUSED && max_distance >= 0) {
        escape_search search;
        search.colliders = colliders;
        search.query = query;
        search.start = dvec_from(found);
        search.max_distance = max_distance;
        search.choices[0] = (escape_choice){.position = found};
        search.count = 1;
        search.is_incomplete = false;
        is_free = escape_by_planes(&search, &found) ||
                  (search.is_incomplete && escape_by_lines(&search, &found));
    }
    *position = found;
    return is_free;
}

bool hull_unstick(const hull_world *world, const hull_query *query, float max_distance,
                  hull_vec3 *position)
{
    hull_lone_model model;
    return hull_query_unstick(model_colliders(&model, world, query->model), query, max_distance,
                              position);
}
