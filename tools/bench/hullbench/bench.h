/* What hullbench measures. Every ratio is the median of ratios taken within a round, since a
 * machine's speed drifts far more between rounds than within one. */
#ifndef HULLBENCH_BENCH_H
#define HULLBENCH_BENCH_H

#include "common/workloads.h"
#include "peers.h"

enum {
    MOST_ROUNDS = 99
};

typedef struct bench_options {
    const char *path;
    const char *only; /* Names of rows, joined by commas; NULL is all. */
    uint32_t queries, rounds;
    bool json, no_bullet;
} bench_options;

typedef enum call_style {
    CALL_SINGLE,
    CALL_BATCHED,
    CALL_PORTABLE
} call_style;

typedef struct query_row {
    const char *name;
    workload_kind workload;
    hull_shape_kind shape;
    call_style style;
    bool with_bullet;

    bool measured;
    double nanoseconds, in_e;
    double bullet_nanoseconds;           /* Zero if not run. */
    double embree_agrees, bullet_agrees; /* Shares of the queries; negative if not compared. */
} query_row;

typedef struct query_report {
    query_row *rows; /* stb_ds array. */
    double embree_nanoseconds;
    bool embree_is_robust;
} query_report;

typedef struct build_report {
    bool measured;
    double embree_seconds;
    double compile_seconds, compile_share; /* Shares are of Embree's build. */
    double no_bsp_seconds, no_bsp_share;
    double load_seconds, load_share;
} build_report;

bool row_is_wanted(const bench_options *options, const char *name);
query_report measure_queries(const bench_options *options, const hull_world *world);
build_report measure_builds(const bench_options *options, const hull_world *world, const void *hull,
                            size_t hull_size);

#endif
