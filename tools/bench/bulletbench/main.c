#include "range.h"

#include "bench/common/bench_request.h"
#include "bench/common/timing.h"
#include "common/workloads.h"
#include "hull_batch.h"
#include "mapcc/base/heap.h"

#include <inttypes.h>

static const char help[] =
    "Usage: bulletbench [FILE.hull] [--rounds COUNT]\n"
    "\n"
    "Tracks 500 bullets through 220 thin walls. Checks every crossing at many speeds and tick\n"
    "rates, times a frame beside the Bullet library, and compares two threads with one on a large\n"
    "batch of rays: among those walls, or in FILE.hull.\n"
    "\n"
    "  --rounds COUNT  times are medians of this many interleaved rounds (9)\n";

enum {
    TIMED_FRAMES = 300,
    BATCH_SIZE = 200000
};

#define TIMED_SPEED 3000.0
#define TIMED_RATE 60.0

static range_score play(range *site, double speed, double rate, hull_pool *pool)
{
    /* Long enough for the slowest to meet walls, short enough for the fastest. */
    int frames = (int)dmin(dmax(2000 / speed * rate, 8), 2000);
    range_open_fire(site, speed);
    for (int frame = 0; frame < frames; frame++) {
        range_advance(site, 1 / rate);
        range_track(site, pool);
    }
    range_cease_fire(site);
    return site->score;
}

static bool check_crossings(range *site, hull_pool *pool)
{
    static const double speeds[] = {100, 3000, 30000, 1000000};
    static const double rates[] = {10, 60, 144, 1000};
    const size_t rate_count = sizeof rates / sizeof *rates;
    bool sound = true;
    printf("units/s    Hz  flights  crossings  missed  spurious  unpaired  async\n");
    for (size_t i = 0; i < rate_count * (sizeof speeds / sizeof *speeds); i++) {
        double speed = speeds[i / rate_count], rate = rates[i % rate_count];
        range_score score = play(site, speed, rate, NULL);
        bool same = play(site, speed, rate, pool).hash == score.hash;
        printf("%7.0f %5.0f %8" PRIu64 " %10" PRIu64 " %7" PRIu64 " %9" PRIu64 " %9" PRIu64
               "  %s\n",
               speed, rate, score.flights, score.crossings, score.missed, score.spurious,
               score.unpaired, same ? "same" : "DIFFERS");
        sound = sound && same && !score.missed && !score.spurious && !score.unpaired;
    }
    return sound;
}

/* Microseconds a frame. */
static double time_trackers(range *site, hull_pool *pool)
{
    double spent = 0;
    range_open_fire(site, TIMED_SPEED);
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        range_advance(site, 1 / TIMED_RATE);
        double start = wall_seconds();
        range_track(site, pool);
        spent += wall_seconds() - start;
    }
    range_cease_fire(site);
    return spent / TIMED_FRAMES * 1e6;
}

static double time_peer(range *site, const peer_walls *peer, uint64_t *entries)
{
    double spent = 0;
    *entries = 0;
    range_open_fire(site, TIMED_SPEED);
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        range_advance(site, 1 / TIMED_RATE);
        double start = wall_seconds();
        for (const hull_tracker *shot = site->trackers; shot < site->trackers + RANGE_BULLETS;
             shot++)
            *entries +=
                (uint64_t)peer_walls_trace(peer, shot->swept_pose.position, shot->pose.position);
        spent += wall_seconds() - start;
        range_track(site, NULL);
    }
    range_cease_fire(site);
    return spent / TIMED_FRAMES * 1e6;
}

static void report_frames(range *site, hull_pool *pool, uint32_t rounds)
{
    double alone[MOST_ROUNDS];
    double pooled[MOST_ROUNDS];
    double theirs[MOST_ROUNDS];
    uint64_t entries = 0;
    peer_walls *peer = peer_walls_build(site->walls);
    for (uint32_t round = 0; round < rounds; round++) {
        alone[round] = time_trackers(site, NULL);
        pooled[round] = time_trackers(site, pool);
        theirs[round] = time_peer(site, peer, &entries);
    }
    peer_walls_free(peer);
    printf("\nA frame at %.0f units/s and %.0f Hz\n", TIMED_SPEED, TIMED_RATE);
    printf("  trackers, synchronous   %7.1f us  (%" PRIu64 " begins, with their ends)\n",
           median(alone, rounds), site->score.crossings);
    printf("  trackers, two threads   %7.1f us\n", median(pooled, rounds));
    printf("  Bullet, the same lines  %7.1f us  (%" PRIu64 " entries)\n", median(theirs, rounds),
           entries);
}

static bool report_throughput(const hull_world *world, hull_pool *pool, uint32_t rounds)
{
    hull_query *queries = heap_array(BATCH_SIZE, sizeof *queries);
    hull_request *requests = heap_zeros(BATCH_SIZE, sizeof *requests);
    if (!workload_fill(world, WORKLOAD_RAYS, (hull_shape){0}, 1, queries, BATCH_SIZE)) {
        report_error("bulletbench", "the map has no open space for rays");
        return false;
    }
    for (size_t i = 0; i < BATCH_SIZE; i++)
        requests[i].query = queries[i];
    hull_batch alone = {.world = world, .requests = requests, .count = BATCH_SIZE};
    hull_batch pooled = alone;
    alone.results = heap_zeros(BATCH_SIZE, sizeof(hull_result));
    pooled.results = heap_zeros(BATCH_SIZE, sizeof(hull_result));

    double gains[MOST_ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        double start = wall_seconds();
        hull_batch_run(&alone);
        double middle = wall_seconds();
        hull_pool_wait(pool, hull_pool_submit(pool, hull_batch_job(&pooled), NULL, NULL));
        gains[round] = (middle - start) / (wall_seconds() - middle);
    }
    bool same = memcmp(alone.results, pooled.results, BATCH_SIZE * sizeof(hull_result)) == 0;
    printf("\nA batch of %d rays: two threads give %.2f times the throughput of one, and %s\n",
           BATCH_SIZE, median(gains, rounds), same ? "the same bits" : "DIFFERENT RESULTS");
    return same;
}

static int run(command_line *line)
{
    bench_request asked;
    if (!bench_request_read(line, &asked))
        return STATUS_BAD_INPUT;
    range *site = range_build();
    hull_pool *pool = hull_pool_start(heap_array(HULL_POOL_SIZE(1), 1), HULL_POOL_SIZE(1), 1);
    if (!site || !pool) {
        report_error("bulletbench", "%s", site ? "cannot start a thread" : "cannot bake the walls");
        return STATUS_BAD_INPUT;
    }
    bool sound = check_crossings(site, pool);
    report_frames(site, pool, asked.rounds);
    sound = report_throughput(asked.path ? &asked.file.world : &site->world, pool, asked.rounds) &&
            sound;
    hull_pool_stop(pool);
    range_free(site);
    return sound ? STATUS_DONE : STATUS_BAD_INPUT;
}

int main(int argc, char **argv)
{
    return tool_main("bulletbench", help, argc, argv, run);
}
