/* Seeded random numbers (SplitMix64), the same on every platform. For tests and benchmarks. */
#ifndef TOOLS_RANDOM_H
#define TOOLS_RANDOM_H

#include "src/base/vector.h"

/* Any value is a good seed. */
typedef struct random_state {
    uint64_t seed;
} random_state;

static inline uint64_t random_bits(random_state *state)
{
    state->seed += 0x9E3779B97F4A7C15u;
    uint64_t bits = state->seed;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return bits ^ (bits >> 31);
}

/* From 0 to count - 1. */
static inline uint32_t random_below(random_state *state, uint32_t count)
{
    return (uint32_t)(((random_bits(state) >> 32) * count) >> 32);
}

static inline double random_between(random_state *state, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(state) >> 11) * 0x1p-53);
}

static inline dvec3 random_point(random_state *state, dvec3 mins, dvec3 maxs)
{
    dvec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = random_between(state, mins.at[axis], maxs.at[axis]);
    return point;
}

/* Unit length, with no direction more likely than another. */
static inline dvec3 random_direction(random_state *state)
{
    for (;;) {
        dvec3 point = random_point(state, dvec(-1, -1, -1), dvec(1, 1, 1));
        double square = dvec_dot(point, point);
        if (square > 1e-4 && square <= 1)
            return dvec_unit(point);
    }
}

#endif
