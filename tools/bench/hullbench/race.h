/* Times contenders against each other, and compares their answers. */
#ifndef HULLBENCH_RACE_H
#define HULLBENCH_RACE_H

#include "bench/common/timing.h"
#include "contender.h"

/* A contender and its work. If either is missing, its figures are NaN. */
typedef struct lane {
    contender *runner;
    const workload *work;
    uint32_t most_calls;             /* Zero is the whole workload. */
    double nanoseconds[MOST_ROUNDS]; /* Of the mean call, in each round. */
} lane;

/* In each round, the lanes take their turns. */
void race(lane *const *lanes, size_t count, uint32_t rounds);
double median_nanoseconds(const lane *timed, uint32_t rounds);
/* The median of ratios taken within a round, since a machine's speed drifts far more between rounds
 * than within one. */
double median_ratio(const lane *over, const lane *under, uint32_t rounds);

/* The 99.9th percentile of single calls, in nanoseconds. It runs rounds of its own. */
double slowest_thousandth(const lane *timed, uint32_t rounds);

/* The share of the peer's calls whose answers are within `limit` map units of ours. */
double share_agreed(contender *ours, const lane *peer, double limit);

#endif
