/* Disjoint sets of numbers, each named by its lowest member. */
#ifndef MAPCC_BASE_DISJOINT_SETS_H
#define MAPCC_BASE_DISJOINT_SETS_H

#include "heap.h"

#include <stdint.h>

/* Each number is alone. Free the array with heap_free. */
static inline uint32_t *sets_new(size_t count)
{
    uint32_t *leaders = heap_array(count, sizeof *leaders);
    for (uint32_t i = 0; i < count; i++)
        leaders[i] = i;
    return leaders;
}

static inline uint32_t sets_leader(uint32_t *leaders, uint32_t member)
{
    while (leaders[member] != member) {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    return member;
}

/* Returns the leader of both. */
static inline uint32_t sets_join(uint32_t *leaders, uint32_t a, uint32_t b)
{
    a = sets_leader(leaders, a);
    b = sets_leader(leaders, b);
    return leaders[a] = leaders[b] = a < b ? a : b;
}

#endif
