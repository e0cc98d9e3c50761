/* Arrays of requests, answered in order or as a job for threads. */
#include "../query/queries.h"
#include "../scene/scene.h"

#include "../hull_batch.h"

#include <string.h>

static void answer_request(const hull_colliders *colliders, const hull_request *request,
                           hull_result *result)
{
    const hull_query *query = &request->query;
    memset(result, 0, sizeof *result);
    switch (request->kind) {
    case HULL_REQUEST_TRACE:
        result->answer = hull_query_trace(colliders, query, &result->hit);
        break;
    case HULL_REQUEST_TRACE_ANY:
        result->answer = hull_query_trace_any(colliders, query);
        break;
    case HULL_REQUEST_TRACE_MULTI:
        result->list = hull_query_trace_multi(colliders, query, (hull_multi_mode)request->mode,
                                              request->crossings, request->capacity);
        result->answer = result->list.blocked;
        break;
    case HULL_REQUEST_CONTENTS:
        result->contents = hull_query_contents(colliders, query->start);
        result->answer = result->contents != 0;
        break;
    case HULL_REQUEST_OVERLAPS:
        result->answer = hull_query_overlaps(colliders, query);
        break;
    case HULL_REQUEST_LIST_OVERLAPS:
        result->list =
            hull_query_list_overlaps(colliders, query, request->overlaps, request->capacity);
        result->answer = result->list.blocked;
        break;
    case HULL_REQUEST_UNSTICK:
        result->answer = hull_query_unstick(colliders, query,
                                            request->max_distance == 0 ? HULL_DEFAULT_UNSTICK
                                                                       : request->max_distance,
                                            &result->position);
        break;
    default:
        result->unknown_kind = true;
    }
}

static void batch_run_range(void *context, size_t first, size_t count)
{
    const hull_batch *batch = context;
    for (size_t i = first; i < first + count; i++) {
        const hull_request *request = &batch->requests[i];
        if (batch->scene) {
            hull_colliders all = scene_colliders(batch->scene);
            answer_request(&all, request, &batch->results[i]);
        } else {
            hull_lone_model model;
            answer_request(model_colliders(&model, batch->world, request->query.model), request,
                           &batch->results[i]);
        }
    }
}

void hull_batch_run(const hull_batch *batch)
{
    batch_run_range((void *)batch, 0, batch->count);
}

hull_job hull_batch_job(const hull_batch *batch)
{
    return (hull_job){.run = batch_run_range,
                      .context = (void *)batch,
                      .count = batch->count,
                      .scene = batch->scene};
}
