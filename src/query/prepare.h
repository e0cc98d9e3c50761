/* Step 1: checks a query, and makes a cast of it. */
#ifndef HULL_PREPARE_H
#define HULL_PREPARE_H

#include "pipeline.h"

typedef enum hull_readiness {
    HULL_READY,
    HULL_OUT_OF_REACH, /* It never comes near the colliders. */
    HULL_REFUSED
} hull_readiness;

/* Prepares the query as a move to `end`, that wants to hear of what blocks. NULL colliders refuse
 * it. */
hull_readiness hull_prepare(hull_cast *cast, const hull_colliders *colliders,
                            const hull_query *query, const hull_vec3 *end);
/* Returns false if the cast never comes near the colliders. If it is longer than
 * HULL_ORDINARY_REACH, it is cut to the part that does. */
bool hull_shorten(hull_cast *cast, const hull_colliders *colliders);

/* The usual part of hull_prepare, inline. `kind` is the shape's, as for proxy_of_shape. Returns
 * false if the shape is not valid. The move may yet be far out, or not finite. */
HULL_INLINE bool cast_prepare(hull_cast *cast, const hull_colliders *colliders,
                              const hull_query *query, const hull_vec3 *end, uint32_t kind)
{
    if (!proxy_of_shape(&cast->shape, &query->shape, kind))
        return false;
    dvec3 from = dvec_from_fresh(&query->start), to = dvec_from_fresh(end);
    hull_sweep *sweep = &cast->sweep;
    sweep->start = from;
    sweep->end = to;
    sweep->shape = &cast->shape;
    sweep->thin_shape = NULL;
    sweep->tolerance = colliders->tolerance;
    sweep->skin = HULL_SKIN * sweep->tolerance;
    sweep->least_touch = sweep->growth = 0;
    sweep->exact_axes = HULL_ALL_AXES;
    cast->filter = query->filter;
    cast->channel = hull_channel_or_default(query->channel, kind == HULL_SHAPE_POINT);
    cast_want(cast, HULL_WANT(HULL_BLOCK));
    cast->first = 0;
    cast->length = 1;
    return true;
}

/* Whether the move is both finite and near, as most are. One sum shows that. */
HULL_INLINE bool cast_is_ordinary(const hull_cast *cast)
{
    const hull_sweep *sweep = &cast->sweep;
    return dvec_dot(sweep->start, sweep->start) + dvec_dot(sweep->end, sweep->end) <=
           HULL_ORDINARY_REACH * HULL_ORDINARY_REACH;
}

#endif
