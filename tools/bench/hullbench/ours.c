/* The runtime as a contender: one public call, with its full result, for each of a workload's. */
#include "contender.h"

#include "hull_mover.h"
#include "mapcc/base/heap.h"

enum {
    BATCH_SIZE = 1024,
    LIST_CAPACITY = 16
};

typedef struct runtime {
    contender base;
    const workload *work;
    hull_query query;
    hull_mover_def defs[PLAYERS];
    hull_mover movers[PLAYERS];
    hull_query batch[BATCH_SIZE];
    hull_hit batch_hits[BATCH_SIZE];
} runtime;

static const hull_query *aim(runtime *ours, uint32_t index)
{
    ours->query.start = ours->work->segments[index].start;
    ours->query.end = ours->work->segments[index].end;
    return &ours->query;
}

static float trace_world(contender *self, uint32_t index)
{
    runtime *ours = (runtime *)self;
    hull_hit hit;
    hull_trace(ours->work->world, aim(ours, index), &hit);
    return hit.fraction;
}

/* The first call of each batch does the work of them all. */
static float trace_world_batch(contender *self, uint32_t index)
{
    runtime *ours = (runtime *)self;
    if (index % BATCH_SIZE == 0) {
        uint32_t count = 0;
        for (; count < BATCH_SIZE && index + count < ours->work->count; count++) {
            const segment *path = &ours->work->segments[index + count];
            ours->batch[count] =
                (hull_query){.start = path->start, .end = path->end, .shape = ours->work->shape};
        }
        hull_trace_many(ours->work->world, ours->batch, ours->batch_hits, count);
    }
    return ours->batch_hits[index % BATCH_SIZE].fraction;
}

static float trace(contender *self, uint32_t index)
{
    runtime *ours = (runtime *)self;
    hull_hit hit;
    hull_scene_trace(ours->work->scene, aim(ours, index), &hit);
    return hit.fraction;
}

static float trace_multi(contender *self, uint32_t index)
{
    runtime *ours = (runtime *)self;
    hull_crossing crossings[LIST_CAPACITY];
    hull_list list = hull_scene_trace_multi(ours->work->scene, aim(ours, index),
                                            HULL_MULTI_WHOLE_PATH, crossings, LIST_CAPACITY);
    return list.count > 0 ? crossings[0].entry.fraction : 1;
}

static float trace_any(contender *self, uint32_t index)
{
    runtime *ours = (runtime *)self;
    return hull_scene_trace_any(ours->work->scene, aim(ours, index));
}

static float list_overlaps(contender *self, uint32_t index)
{
    runtime *ours = (runtime *)self;
    hull_overlap overlaps[LIST_CAPACITY];
    hull_list list =
        hull_scene_list_overlaps(ours->work->scene, aim(ours, index), overlaps, LIST_CAPACITY);
    return list.count > 0 ? overlaps[0].depth : 0;
}

static float tick(contender *self, uint32_t index)
{
    runtime *ours = (runtime *)self;
    const hull_mover_def *def = &ours->defs[index % PLAYERS];
    hull_mover *mover = &ours->movers[index % PLAYERS];
    if (mover->grounded)
        mover->velocity = ours->work->velocities[index];
    else
        mover->velocity.z -= GRAVITY * TICK_SECONDS;
    hull_mover_move(ours->work->scene, def, mover, TICK_SECONDS, NULL);
    if (def->self)
        hull_scene_move(ours->work->scene, def->self, (hull_pose){.position = mover->position});
    return mover->grounded;
}

/* Every body goes back first, or a player could find another standing on its start. */
static void place_players(runtime *ours)
{
    const workload *work = ours->work;
    for (uint32_t i = 0; i < PLAYERS && work->bodies[i]; i++)
        hull_scene_move(work->scene, work->bodies[i],
                        (hull_pose){.position = work->segments[i].start});
    for (uint32_t i = 0; i < PLAYERS; i++) {
        ours->defs[i] = (hull_mover_def){
            .shape = work->shape, .channel = work->channel, .self = work->bodies[i]};
        ours->movers[i] = (hull_mover){.position = work->segments[i].start};
        hull_mover_place(work->scene, &ours->defs[i], &ours->movers[i], work->segments[i].start,
                         NULL);
    }
}

static contender_call *start_round(contender *self, const workload *work)
{
    static contender_call *const calls[] = {[CALL_WORLD_TRACE] = trace_world,
                                            [CALL_WORLD_BATCH] = trace_world_batch,
                                            [CALL_TRACE] = trace,
                                            [CALL_MULTI] = trace_multi,
                                            [CALL_ANY] = trace_any,
                                            [CALL_DEPTH] = list_overlaps,
                                            [CALL_TICK] = tick};
    runtime *ours = (runtime *)self;
    ours->work = work;
    ours->query = (hull_query){.channel = work->channel, .shape = work->shape};
    if (work->call == CALL_TICK)
        place_players(ours);
    return calls[work->call];
}

static void close_runtime(contender *self)
{
    heap_free(self);
}

contender *ours_open(void)
{
    runtime *ours = heap_zeros(1, sizeof *ours);
    ours->base = (contender){"hull", start_round, close_runtime};
    return &ours->base;
}
