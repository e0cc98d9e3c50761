/* The seeded queries of the benchmark's world rows. docs/performance.md describes them. */
#ifndef TOOLS_WORKLOADS_H
#define TOOLS_WORKLOADS_H

#include "hull.h"
#include "random.h"

typedef enum workload_kind {
    WORKLOAD_RAYS,   /* 4096 units in any direction. */
    WORKLOAD_MOVES,  /* From rest on a floor, 2 to 32 units: half level, a quarter down. */
    WORKLOAD_SWEEPS, /* 512 units in any direction. */
    WORKLOAD_CAMERA, /* Rays through the pixels of 64 x 64 views, in order. */
    WORKLOAD_WALK    /* One mover's level moves and ground probes, tick after tick. */
} workload_kind;

/* The player's box: (-16 -16 -24) to (16 16 32). */
hull_shape workload_player_box(void);

/* Unit length. */
dvec3 workload_level_direction(random_state *random);
/* 2 to 32 units: level in quarters 0 and 1, down in quarter 2, and in any direction in quarter 3.
 */
dvec3 workload_short_move(random_state *random, uint32_t quarter);

/* Fills `queries` with work for `shape`, which is a zeroed one for lines. They start in playable
 * space: short random flights from the map's spawn points and items or, lacking those, from
 * anywhere open. Returns false if the shape fits nowhere, or a move finds no floor. */
bool workload_fill(const hull_world *world, workload_kind kind, hull_shape shape, uint64_t seed,
                   hull_query *queries, size_t count);

#endif
