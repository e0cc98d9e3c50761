/* What hullbench measures. A figure that was not measured, as for want of a peer, is NaN. */
#ifndef HULLBENCH_BENCH_H
#define HULLBENCH_BENCH_H

#include "race.h"

/* How far apart, in map units, two answers may be and agree. Embree is as exact as floats; Jolt and
 * Bullet keep no skin and end their iterations early. */
#define EMBREE_LIMIT (1.0 / 32)
#define ENGINE_LIMIT 0.5

/* The shares of calls on which a peer must agree. The rest graze an edge, which Embree's floats and
 * an engine's iterations may take either way. Two movers part ways at the first ledge that they
 * take differently, so ticks are held to less. */
#define LEAST_EMBREE_AGREEMENT 0.999
#define LEAST_ENGINE_AGREEMENT 0.97
#define LEAST_TICK_AGREEMENT 0.8

typedef struct bench_options {
    const char *path;
    const char *only; /* Names of rows and groups, joined by commas; NULL is all. */
    uint32_t queries; /* Zero leaves it to each group. */
    uint32_t rounds, copies;
    bool json, busy, no_bullet;
} bench_options;

/* What a game calls, beside the peer that does the same best. */
typedef struct game_row {
    const char *name;
    double nanoseconds, slowest;
    const char *peer; /* Or NULL. */
    double peer_nanoseconds, ratio;
    double agrees, least_agreement;
    double busy_nanoseconds, busy_slowest, busy_over_plain;
} game_row;

/* hull_trace on the world alone, in units of E: one Embree ray. */
typedef struct world_row {
    const char *name;
    double nanoseconds, in_e;
    double bullet_nanoseconds;
    double embree_agrees, bullet_agrees;
} world_row;

typedef struct world_report {
    world_row *rows; /* stb_ds array. */
    double embree_nanoseconds;
    bool embree_is_robust;
} world_report;

typedef struct build_report {
    bool measured;
    double embree_seconds;
    double compile_seconds, compile_share; /* Shares are of Embree's build. */
    double no_bsp_seconds, no_bsp_share;
    double load_seconds, load_share;
} build_report;

typedef struct bench_report {
    game_row *game_rows; /* stb_ds array. */
    world_report world;
    build_report builds;
    uint32_t brushes, triangles;
    size_t hull_size;
    hull_path path;
} bench_report;

bool is_wanted(const bench_options *options, const char *name);

game_row *measure_game_rows(const bench_options *options, const hull_world *world);
bool wants_world_rows(const bench_options *options);
/* Returns false if the map has no open space. */
bool measure_world_rows(const bench_options *options, const hull_world *world,
                        world_report *report);
build_report measure_builds(const bench_options *options, const hull_world *world, const void *hull,
                            size_t hull_size);

void print_report(const bench_options *options, const bench_report *report);

#endif
