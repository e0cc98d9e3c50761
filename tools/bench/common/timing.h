/* Clocks and medians, for the benchmarks. */
#ifndef TOOLS_TIMING_H
#define TOOLS_TIMING_H

#include <stddef.h>
#include <stdint.h>

enum {
    MOST_ROUNDS = 99 /* That --rounds may ask for, so that their times fit on the stack. */
};

double wall_seconds(void);
/* For spans so short that a double of seconds would round them. */
uint64_t wall_nanoseconds(void);
/* The CPU time of the calling thread, which other programs disturb less. */
double thread_seconds(void);
/* Sorts the values. There is at least one. */
double median(double *values, size_t count);
/* The least value that `share` of them do not exceed. Sorts them. There is at least one. */
double quantile(double *values, size_t count, double share);

#endif
