#include "../query/shapes.h"

#include "../hull_batch.h"

#include <string.h>

/* Traces are handed to hull_trace_many this many at a time, from the stack. */
#define BATCH_GATHER 64

static float batch_unstick_distance(const hull_request *request)
{
    return request->max_distance == 0 ? HULL_DEFAULT_UNSTICK : request->max_distance;
}

static void batch_ask_world(const hull_world *world, const hull_request *request,
                            hull_result *result)
{
    const hull_query *query = &request->query;
    switch (request->kind) {
    case HULL_REQUEST_TRACE_ANY:
        result->answer = hull_trace_any(world, query);
        break;
    case HULL_REQUEST_TRACE_MULTI:
        result->list = hull_trace_multi(world, query, (hull_multi_mode)request->mode,
                                        request->crossings, request->capacity);
        result->answer = result->list.blocked;
        break;
    case HULL_REQUEST_CONTENTS:
        result->contents = hull_contents_at(world, query->model, query->start);
        result->answer = result->contents != 0;
        break;
    case HULL_REQUEST_OVERLAPS:
        result->answer = hull_overlaps(world, query);
        break;
    case HULL_REQUEST_LIST_OVERLAPS:
        result->list = hull_list_overlaps(world, query, request->overlaps, request->capacity);
        result->answer = result->list.blocked;
        break;
    case HULL_REQUEST_UNSTICK:
        result->answer =
            hull_unstick(world, query, batch_unstick_distance(request), &result->position);
        break;
    default:
        result->unknown_kind = true;
    }
}

static void batch_ask_scene(const hull_scene *scene, const hull_request *request,
                            hull_result *result)
{
    const hull_query *query = &request->query;
    switch (request->kind) {
    case HULL_REQUEST_TRACE:
        result->answer = hull_scene_trace(scene, query, &result->hit);
        break;
    case HULL_REQUEST_TRACE_ANY:
        result->answer = hull_scene_trace_any(scene, query);
        break;
    case HULL_REQUEST_TRACE_MULTI:
        result->list = hull_scene_trace_multi(scene, query, (hull_multi_mode)request->mode,
                                              request->crossings, request->capacity);
        result->answer = result->list.blocked;
        break;
    case HULL_REQUEST_CONTENTS:
        result->contents = hull_scene_contents_at(scene, query->start);
        result->answer = result->contents != 0;
        break;
    case HULL_REQUEST_OVERLAPS:
        result->answer = hull_scene_overlaps(scene, query);
        break;
    case HULL_REQUEST_LIST_OVERLAPS:
        result->list = hull_scene_list_overlaps(scene, query, request->overlaps, request->capacity);
        result->answer = result->list.blocked;
        break;
    case HULL_REQUEST_UNSTICK:
        result->answer =
            hull_scene_unstick(scene, query, batch_unstick_distance(request), &result->position);
        break;
    default:
        result->unknown_kind = true;
    }
}

/* Answers requests from `next` on until it has met a gatherful of traces, and returns where it
 * stopped. */
static size_t batch_run_world(const hull_batch *batch, size_t next, size_t end)
{
    hull_query queries[BATCH_GATHER];
    hull_hit hits[BATCH_GATHER];
    hull_result *results[BATCH_GATHER];
    size_t count = 0;
    for (; next < end && count < BATCH_GATHER; next++) {
        const hull_request *request = &batch->requests[next];
        hull_result *result = &batch->results[next];
        memset(result, 0, sizeof *result);
        if (request->kind == HULL_REQUEST_TRACE) {
            queries[count] = request->query;
            results[count++] = result;
        } else {
            batch_ask_world(batch->world, request, result);
        }
    }
    if (count)
        hull_trace_many(batch->world, queries, hits, count);
    for (size_t i = 0; i < count; i++) {
        results[i]->hit = hits[i];
        results[i]->answer = hits[i].blocked;
    }
    return next;
}

static void batch_run_range(void *context, size_t first, size_t count)
{
    const hull_batch *batch = context;
    size_t end = first + count;
    if (batch->scene) {
        for (size_t i = first; i < end; i++) {
            memset(&batch->results[i], 0, sizeof batch->results[i]);
            batch_ask_scene(batch->scene, &batch->requests[i], &batch->results[i]);
        }
    } else {
        while (first < end)
            first = batch_run_world(batch, first, end);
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
