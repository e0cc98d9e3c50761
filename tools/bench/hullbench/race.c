#include "race.h"

#include "bench/common/timing.h"
#include "mapcc/base/heap.h"
#include "src/base/vector.h"

static uint32_t call_count(const lane *timed)
{
    uint32_t count = timed->runner ? timed->work->count : 0;
    return timed->most_calls > 0 && timed->most_calls < count ? timed->most_calls : count;
}

static double time_round(const lane *timed)
{
    uint32_t count = call_count(timed);
    if (count == 0)
        return NAN;
    contender *runner = timed->runner;
    contender_call *call = runner->start_round(runner, timed->work);
    double started = thread_seconds();
    for (uint32_t i = 0; i < count; i++)
        call(runner, i);
    return (thread_seconds() - started) * 1e9 / count;
}

void race(lane *const *lanes, size_t count, uint32_t rounds)
{
    for (uint32_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++)
            lanes[i]->nanoseconds[round] = time_round(lanes[i]);
    }
}

double median_nanoseconds(const lane *timed, uint32_t rounds)
{
    lane copy = *timed;
    return median(copy.nanoseconds, rounds);
}

double median_ratio(const lane *over, const lane *under, uint32_t rounds)
{
    double ratios[MOST_ROUNDS];
    for (uint32_t round = 0; round < rounds; round++)
        ratios[round] = over->nanoseconds[round] / under->nanoseconds[round];
    return median(ratios, rounds);
}

/* An interrupt can make any call the slowest of one round, but seldom the same call in every round,
 * so each call's least time is taken. The clock's own cost is found in the same way, from two
 * readings with nothing between them. */
double slowest_thousandth(const lane *timed, uint32_t rounds)
{
    uint32_t count = call_count(timed);
    if (count == 0)
        return NAN;
    double *calls = heap_array(count, sizeof *calls), *clocks = heap_array(count, sizeof *clocks);
    for (uint32_t i = 0; i < count; i++)
        calls[i] = clocks[i] = INFINITY;
    for (uint32_t round = 0; round < rounds; round++) {
        contender_call *call = timed->runner->start_round(timed->runner, timed->work);
        for (uint32_t i = 0; i < count; i++) {
            uint64_t idle = wall_nanoseconds();
            uint64_t started = wall_nanoseconds();
            call(timed->runner, i);
            uint64_t ended = wall_nanoseconds();
            calls[i] = dmin(calls[i], (double)(ended - started));
            clocks[i] = dmin(clocks[i], (double)(started - idle));
        }
    }
    double slowest = quantile(calls, count, 0.999) - median(clocks, count);
    heap_free(calls);
    heap_free(clocks);
    return slowest;
}

/* How many map units it is from an answer of 0 to one of 1. Two stops are compared along the normal
 * of our hit: on a glancing path, a skin's width moves a stop a long way along the surface. */
static double answer_scale(const workload *work, uint32_t index)
{
    if (work->call == CALL_ANY || work->call == CALL_DEPTH || work->call == CALL_TICK)
        return 1;
    const segment *path = &work->segments[index];
    hull_query query = {
        .start = path->start, .end = path->end, .channel = work->channel, .shape = work->shape};
    hull_hit hit;
    if (work->call == CALL_TRACE || work->call == CALL_MULTI)
        hull_scene_trace(work->scene, &query, &hit);
    else
        hull_trace(work->world, &query, &hit);
    dvec3 move = dvec_sub(dvec_from(path->end), dvec_from(path->start));
    return hit.blocked && !hit.started_inside ? fabs(dvec_dot(move, dvec_from(hit.normal)))
                                              : dvec_length(move);
}

double share_agreed(contender *ours, const lane *peer, double limit)
{
    uint32_t count = call_count(peer), agreed = 0;
    if (count == 0)
        return NAN;
    contender_call *our_call = ours->start_round(ours, peer->work);
    contender_call *their_call = peer->runner->start_round(peer->runner, peer->work);
    for (uint32_t i = 0; i < count; i++) {
        double difference = (double)our_call(ours, i) - their_call(peer->runner, i);
        agreed += fabs(difference) * answer_scale(peer->work, i) <= limit;
    }
    return (double)agreed / count;
}
