/* What a shape is inside, with the penetration axis and depth of each. */
#include "queries.h"

#include <string.h>

typedef struct overlap_collector {
    hull_collector collector;
    hull_overlap *overlaps;
    uint32_t capacity;
    hull_list list;
} overlap_collector;

static bool is_deeper(const hull_overlap *a, const hull_overlap *b)
{
    if (a->depth != b->depth)
        return a->depth > b->depth;
    return hull_solid_order(a->object, a->solid) < hull_solid_order(b->object, b->solid);
}

static void insert_overlap(overlap_collector *found, const hull_overlap *overlap)
{
    hull_overlap *overlaps = found->overlaps;
    uint32_t at = found->list.count;
    while (at > 0 && is_deeper(overlap, &overlaps[at - 1]))
        at--;
    found->list.count += !found->list.truncated;
    if (at < found->capacity) {
        memmove(&overlaps[at + 1], &overlaps[at], (found->list.count - 1 - at) * sizeof *overlaps);
        overlaps[at] = *overlap;
    }
}

/* Returns false if the solid is seen to be too shallow for a full list, as most of a mesh are. */
static bool find_penetration(const overlap_collector *found, const hull_pair *pair, uint32_t solid,
                             const hull_contact *contact, hull_penetration *least)
{
    if (found->capacity == 0)
        return false;
    /* The narrow phase's penetration is that of the shape which it tested, not of a thinner one. */
    if (contact->has_penetration && !pair->sweep->thin_shape) {
        *least = (hull_penetration){contact->axis, contact->depth};
        return true;
    }
    hull_convex convex;
    hull_pair_convex(pair, solid, &convex);
    if (found->list.truncated &&
        hull_penetration_bound(pair->sweep, &convex) < found->overlaps[found->capacity - 1].depth)
        return false;
    hull_list_penetrations(pair->sweep, &convex, least, 1);
    return true;
}

static void add_overlap(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                        const hull_contact *contact)
{
    if (contact->kind != HULL_CONTACT_INSIDE)
        return;
    overlap_collector *found = (overlap_collector *)collector;
    bool blocks = hull_pair_response(pair, solid) == HULL_BLOCK;
    found->list.blocked |= blocks;
    found->list.truncated |= found->list.count == found->capacity;
    hull_penetration least;
    if (!find_penetration(found, pair, solid, contact, &least))
        return;
    hull_candidate what = hull_identify(pair->instance, solid);
    hull_overlap overlap = {.object = what.object,
                            .direction =
                                dvec_round_normal(pair_direction_to_world(pair, least.axis)),
                            .depth = (float)dclamp(least.depth, 0, FLT_MAX),
                            .solid = what.solid,
                            .model = what.model,
                            .entity = what.entity,
                            .contents = what.contents,
                            .blocks = blocks};
    insert_overlap(found, &overlap);
}

hull_list hull_query_list_overlaps(const hull_colliders *colliders, const hull_query *query,
                                   hull_overlap *overlaps, uint32_t capacity)
{
    hull_cast cast;
    hull_readiness readiness = hull_prepare(&cast, colliders, query, &query->start);
    if (readiness == HULL_REFUSED)
        return (hull_list){.blocked = true, .refused = true};
    overlap_collector found = {
        collector_of(add_overlap, false), overlaps, overlaps ? capacity : 0, {0}};
    if (readiness == HULL_READY) {
        cast_want(&cast, HULL_WANT(HULL_BLOCK) | HULL_WANT(HULL_OVERLAP));
        hull_search(colliders, &cast, &found.collector);
    }
    return found.list;
}

hull_list hull_list_overlaps(const hull_world *world, const hull_query *query,
                             hull_overlap *overlaps, uint32_t capacity)
{
    hull_lone_model model;
    return hull_query_list_overlaps(model_colliders(&model, world, query->model), query, overlaps,
                                    capacity);
}
