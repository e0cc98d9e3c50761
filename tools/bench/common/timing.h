/* Clocks and medians, for the benchmarks. */
#ifndef TOOLS_TIMING_H
#define TOOLS_TIMING_H

#include <stddef.h>

double wall_seconds(void);
/* The CPU time of the calling thread, which other programs disturb less. */
double thread_seconds(void);
/* Sorts the values. There is at least one. */
double median(double *values, size_t count);

#endif
