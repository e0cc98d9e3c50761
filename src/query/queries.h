/* The public queries, over any colliders. NULL colliders refuse the query. */
#ifndef HULL_QUERIES_H
#define HULL_QUERIES_H

#include "kernels.h"

/* trace.c. A kernel set may have inlined copies of these two (trace_kernel.h). */
HULL_INLINE bool hull_query_trace(const hull_colliders *colliders, const hull_query *query,
                                  hull_hit *hit)
{
    return colliders && colliders->main_model
               ? colliders->main_model->world->kernels->trace(colliders, query, hit)
               : hull_trace_in_steps(colliders, query, hit);
}

HULL_INLINE bool hull_query_trace_any(const hull_colliders *colliders, const hull_query *query)
{
    return colliders && colliders->main_model
               ? colliders->main_model->world->kernels->trace_any(colliders, query)
               : hull_trace_any_in_steps(colliders, query);
}

/* Steps 2 to 4, for a cast that is ready. It leaves `hit` alone after a miss. */
bool hull_trace_cast(const hull_colliders *colliders, const hull_cast *cast, hull_hit *hit);
bool hull_query_overlaps(const hull_colliders *colliders, const hull_query *query);
uint32_t hull_query_contents(const hull_colliders *colliders, hull_vec3 point);

/* multi.c */
hull_list hull_query_trace_multi(const hull_colliders *colliders, const hull_query *query,
                                 hull_multi_mode mode, hull_crossing *crossings, uint32_t capacity);

/* overlap.c */
hull_list hull_query_list_overlaps(const hull_colliders *colliders, const hull_query *query,
                                   hull_overlap *overlaps, uint32_t capacity);

/* unstick.c */
bool hull_query_unstick(const hull_colliders *colliders, const hull_query *query,
                        float max_distance, hull_vec3 *position);

/* A player's width: more than a door or a lift covers in a tick. */
#define HULL_DEFAULT_UNSTICK 32.0f

#endif
