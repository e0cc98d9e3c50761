/* Entry keys: how the broad phase takes boxes nearest first without sorting them.
 *
 * A key is the time at which a move enters a box, as a float whose low byte is replaced by the
 * box's place in its list or node. So no two are equal, the least of a vector of them says both
 * when and which, and the next box is the least key above the last. */
#ifndef HULL_ENTRY_KEYS_H
#define HULL_ENTRY_KEYS_H

#include "../base/compiler.h"

#include <string.h>

/* The time of a box that the move starts in. Zero would make its key a slow subnormal. */
#define HULL_FIRST_TIME 0x1p-60f
/* Covers what a place adds to a time. */
#define HULL_TIME_SLACK (1 + 0x1p-14f)
/* The key of a box that the move misses. */
#define HULL_NOT_REACHED 0x1p60f

/* No box that is entered by this time has a greater key. */
HULL_INLINE float hull_last_key(float time)
{
    return time * HULL_TIME_SLACK + 2 * HULL_FIRST_TIME;
}

HULL_INLINE uint32_t hull_place_of_key(float key)
{
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits & UINT8_MAX;
}

#endif
