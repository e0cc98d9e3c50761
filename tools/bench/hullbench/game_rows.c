/* The rows of what a game calls: each workload beside its peer, and again in a busy scene. */
#include "bench.h"
#include "game_workloads.h"
#include "peers.h"

#include "mapcc/base/heap.h"

enum {
    DEFAULT_QUERIES = 60000,
    /* Jolt is several times slower, so it gets only the first of the calls. */
    JOLT_DIVISOR = 10
};

typedef enum peer_choice {
    EMBREE_ON_THE_WORLD,
    EMBREE,
    JOLT,
    PEER_CHOICES
} peer_choice;

typedef struct row_plan {
    const char *name;
    game_recipe recipe;
    peer_choice peer;
    uint32_t divisor; /* Slower calls get a part of the queries. */
} row_plan;

static const row_plan plans[] = {
    {"world_ray", {CALL_WORLD_TRACE, GAME_LINE, MOTION_RAY}, EMBREE_ON_THE_WORLD, 1},
    {"ray", {CALL_TRACE, GAME_LINE, MOTION_RAY}, EMBREE, 1},
    {"sight", {CALL_ANY, GAME_LINE, MOTION_SWEEP}, EMBREE, 1},
    {"multi_ray", {CALL_MULTI, GAME_LINE, MOTION_SWEEP}, JOLT, 4},
    {"box_move", {CALL_TRACE, GAME_BOX, MOTION_MOVE}, JOLT, 2},
    {"box_sweep", {CALL_TRACE, GAME_BOX, MOTION_SWEEP}, JOLT, 2},
    {"box_depth", {CALL_DEPTH, GAME_BOX, MOTION_SUNK}, JOLT, 10},
    {"capsule_move", {CALL_TRACE, GAME_CAPSULE, MOTION_MOVE}, JOLT, 2},
    {"capsule_sweep", {CALL_TRACE, GAME_CAPSULE, MOTION_SWEEP}, JOLT, 2},
    {"capsule_depth", {CALL_DEPTH, GAME_CAPSULE, MOTION_SUNK}, JOLT, 10},
    {"turned_move", {CALL_TRACE, GAME_TURNED_BOX, MOTION_MOVE}, JOLT, 2},
    {"turned_sweep", {CALL_TRACE, GAME_TURNED_BOX, MOTION_SWEEP}, JOLT, 2},
    {"turned_depth", {CALL_DEPTH, GAME_TURNED_BOX, MOTION_SUNK}, JOLT, 10},
    {"box_tick", {CALL_TICK, GAME_BOX, MOTION_RUN}, JOLT, 1},
    {"capsule_tick", {CALL_TICK, GAME_CAPSULE, MOTION_RUN}, JOLT, 1},
};

/* The peer that is open. A large map takes each of them seconds and gigabytes, so one is opened
 * only when a row needs it. */
typedef struct peer_slot {
    peer_choice choice; /* PEER_CHOICES if none has been asked for. */
    contender *peer;
} peer_slot;

static void close_peer(peer_slot *slot)
{
    if (slot->peer)
        slot->peer->close(slot->peer);
}

static contender *peer_for(peer_slot *slot, const hull_world *world, peer_choice choice)
{
    if (slot->choice != choice) {
        close_peer(slot);
        peer_geometry geometry = peer_geometry_of(
            world, choice == EMBREE_ON_THE_WORLD ? WORLD_MODEL_ONLY : ALL_MODELS, GAME_CONTENTS);
        *slot = (peer_slot){choice, choice == JOLT ? jolt_open(&geometry) : embree_open(&geometry)};
        peer_geometry_free(&geometry);
    }
    return slot->peer;
}

static uint32_t part_of(uint32_t queries, uint32_t divisor)
{
    return (queries + divisor - 1) / divisor;
}

static game_row measure_row(const bench_options *options, const hull_world *world,
                            const row_plan *plan, peer_slot *slot)
{
    uint32_t queries = options->queries ? options->queries : DEFAULT_QUERIES;
    uint32_t count = part_of(queries, plan->divisor), rounds = options->rounds;
    workload plain_work = game_workload(world, plan->recipe, count, false), busy_work = {0};
    if (options->busy && plan->recipe.call != CALL_WORLD_TRACE)
        busy_work = game_workload(world, plan->recipe, count, true);

    contender *ours = ours_open();
    lane plain = {.runner = ours, .work = &plain_work}, busy = {.runner = ours, .work = &busy_work};
    lane peer = {.runner = plain_work.count > 0 ? peer_for(slot, world, plan->peer) : NULL,
                 .work = &plain_work};
    bool is_jolt = plan->peer == JOLT, is_tick = plan->recipe.call == CALL_TICK;
    if (is_jolt && !is_tick)
        peer.most_calls = part_of(queries, JOLT_DIVISOR);
    race((lane *[]){&plain, &peer, &busy}, 3, rounds);

    game_row row = {.name = plan->name,
                    .nanoseconds = median_nanoseconds(&plain, rounds),
                    .peer = peer.runner ? peer.runner->name : NULL,
                    .peer_nanoseconds = median_nanoseconds(&peer, rounds),
                    .ratio = median_ratio(&plain, &peer, rounds),
                    .least_agreement = is_tick   ? LEAST_TICK_AGREEMENT
                                       : is_jolt ? LEAST_ENGINE_AGREEMENT
                                                 : LEAST_EMBREE_AGREEMENT,
                    .busy_nanoseconds = median_nanoseconds(&busy, rounds),
                    .busy_over_plain = median_ratio(&busy, &plain, rounds)};
    row.slowest = slowest_thousandth(&plain, rounds);
    row.busy_slowest = slowest_thousandth(&busy, rounds);
    row.agrees = share_agreed(ours, &peer, is_jolt ? ENGINE_LIMIT : EMBREE_LIMIT);
    ours->close(ours);
    game_workload_free(&plain_work);
    game_workload_free(&busy_work);
    return row;
}

game_row *measure_game_rows(const bench_options *options, const hull_world *world)
{
    game_row *rows = NULL;
    peer_slot slot = {PEER_CHOICES, NULL};
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++) {
        if (is_wanted(options, "game") || is_wanted(options, plans[i].name))
            arrput(rows, measure_row(options, world, &plans[i], &slot));
    }
    close_peer(&slot);
    return rows;
}
