/* The queries with one answer: the closest hit, any hit, and what holds a shape or a point. */
#include "finish.h"
#include "queries.h"

/* ---- The closest hit ---- */

bool hull_trace_cast(const hull_colliders *colliders, const hull_cast *cast, hull_hit *hit)
{
    hull_closest closest;
    closest_begin(&closest);
    hull_search(colliders, cast, &closest.collector); /* Steps 2 and 3. */
    if (!closest.instance)
        return false;
    hull_finish(colliders, cast, &closest, hit); /* Step 4. */
    hit->fraction = cast_whole_fraction(cast, hit->fraction);
    return true;
}

bool hull_trace_in_steps(const hull_colliders *colliders, const hull_query *query, hull_hit *hit)
{
    hull_cast cast;
    hull_readiness readiness = hull_prepare(&cast, colliders, query, &query->end); /* Step 1. */
    if (HULL_UNLIKELY(readiness == HULL_REFUSED))
        hit_refuse(hit, query->start);
    else if (readiness != HULL_READY || !hull_trace_cast(colliders, &cast, hit))
        hit_miss(hit, query->end);
    return hit->blocked;
}

/* ---- Any hit ---- */

bool hull_trace_any_in_steps(const hull_colliders *colliders, const hull_query *query)
{
    hull_cast cast;
    hull_readiness readiness = hull_prepare(&cast, colliders, query, &query->end);
    return readiness == HULL_READY ? hull_search_any(colliders, &cast) : readiness == HULL_REFUSED;
}

/* ---- A start inside ---- */

/* A point that only touches is blocked, yet not inside. */
static void stop_if_inside(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                           const hull_contact *contact)
{
    (void)pair, (void)solid;
    if (contact->kind == HULL_CONTACT_INSIDE)
        collector->limit = -1;
}

bool hull_query_overlaps(const hull_colliders *colliders, const hull_query *query)
{
    hull_cast cast;
    hull_readiness readiness = hull_prepare(&cast, colliders, query, &query->start);
    hull_collector inside = collector_of(stop_if_inside, true);
    if (readiness == HULL_READY)
        hull_search(colliders, &cast, &inside);
    return readiness == HULL_REFUSED || inside.limit < 0;
}

/* ---- The contents at a point ---- */

typedef struct contents_collector {
    hull_collector collector;
    uint32_t contents;
} contents_collector;

static void add_contents(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                         const hull_contact *contact)
{
    (void)contact;
    ((contents_collector *)collector)->contents |= instance_contents(pair->instance, solid);
}

uint32_t hull_query_contents(const hull_colliders *colliders, hull_vec3 point)
{
    hull_query query = {.start = point, .channel.blocks = HULL_MASK_ALL};
    contents_collector found = {collector_of(add_contents, true), 0};
    hull_cast cast;
    if (hull_prepare(&cast, colliders, &query, &point) == HULL_READY)
        hull_search(colliders, &cast, &found.collector);
    return found.contents;
}

/* ---- The same, of one model ---- */

bool hull_trace(const hull_world *world, const hull_query *query, hull_hit *hit)
{
    hull_lone_model model;
    return hull_query_trace(model_colliders(&model, world, query->model), query, hit);
}

void hull_trace_many(const hull_world *world, const hull_query *queries, hull_hit *hits,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        hull_trace(world, &queries[i], &hits[i]);
}

bool hull_trace_any(const hull_world *world, const hull_query *query)
{
    hull_lone_model model;
    return hull_query_trace_any(model_colliders(&model, world, query->model), query);
}

bool hull_overlaps(const hull_world *world, const hull_query *query)
{
    hull_lone_model model;
    return hull_query_overlaps(model_colliders(&model, world, query->model), query);
}

uint32_t hull_contents_at(const hull_world *world, uint32_t model, hull_vec3 point)
{
    hull_lone_model lone;
    return hull_query_contents(model_colliders(&lone, world, model), point);
}

#ifndef HULL_MINIMAL
hull_cost hull_trace_cost(const hull_world *world, const hull_query *query)
{
    hull_lone_model model;
    hull_cast cast;
    if (hull_prepare(&cast, model_colliders(&model, world, query->model), query, &query->end) !=
        HULL_READY)
        return (hull_cost){0, 0};
    hull_pair pair;
    hull_pair_up(&pair, &cast, &model.instance);
    hull_closest closest;
    closest_begin(&closest);
    return world->kernels->measure(&pair, &closest.collector);
}
#endif
