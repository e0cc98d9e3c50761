/* Gaps in invisible walls, on the ways that a player takes. */
#ifndef PLAYABLE_GAPS_H
#define PLAYABLE_GAPS_H

#include "reach.h"

/* The middle of the space between the end of an invisible wall and another wall. */
typedef struct gap {
    hull_vec3 position;
    uint32_t clip; /* That wall, or HULL_NONE if there is no gap. */
    double room;   /* To move from side to side. */
} gap;

/* For each of the graph's escapes, the narrowest part of the first gap on the way out. A gap that
 * leads to an item or a trigger is meant to be there, and does not count. Returns a heap block. */
gap *find_escape_gaps(const reach_graph *graph);

#endif
