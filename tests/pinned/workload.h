/* A fixed mix of every kind of query, through the public headers alone. */
#ifndef PINNED_WORKLOAD_H
#define PINNED_WORKLOAD_H

#include "hull.h"

#define WORKLOAD_QUERIES 25000

typedef struct workload_totals {
    uint64_t hash;
    /* Of the plain traces. They show that the hash is of real work. */
    uint32_t hits, misses, starts_inside;
} workload_totals;

/* Returns false if the level has more models than the workload has room for. */
bool workload_run(const hull_world *world, workload_totals *totals);

#endif
