/* The broad phase of one model: which of its solids might a moving box meet?
 *
 * It works in low precision with a margin, so it may offer too much and never too little. That is
 * why neither the tree, the grid nor the instruction set can change a result. There are four walks:
 *
 *             short move            long move, nearest first
 *     grid    kernel_walk_cell      kernel_walk_cells           only the world has one
 *     tree    kernel_walk_around    kernel_walk_along           where the grid declines
 */
#ifndef HULL_BROADPHASE_H
#define HULL_BROADPHASE_H

#include "../file/solids.h"
#include "../simd/entry_keys.h"

/* Takes a leaf that the move may come near: a solid, or a pack of them. Returns the greatest
 * fraction that is still of interest, or a negative number to end the walk. */
typedef float hull_visitor(void *context, uint32_t leaf);

/* Cells that a long move is followed through before the tree takes over. */
#define HULL_CELLS_TRIED 4
/* Most cells have no more solids than this, and are searched with no loop. */
#define HULL_FEW_IN_CELL 64u
_Static_assert(HULL_FEW_IN_CELL == 64, "the walks take that many as one word, or as eight vectors");

/* In a walk in no order, a node adds at most seven waiting children to those of the levels
 * above. */
#define HULL_WALK_STACK (HULL_MAX_TREE_DEPTH * (HULL_NODE_WIDTH - 1) + 2)

_Static_assert(HULL_MOST_IN_CELL <= UINT8_MAX + 1, "an entry key has a byte for the place");

/* ---- A short list of boxes that may change: list_kernel.h ---- */

#define HULL_LIST_WORDS 4u
#define HULL_LONGEST_LIST (64 * HULL_LIST_WORDS)
/* A side of a box is a whole number of steps from 0 to this, and 255 marks a place with no box. */
#define HULL_LAST_STEP 254.0

/* The boxes are six rows of bytes, as in a cell of the grid (format.h). Whatever lies beyond the
 * steps counts as on the first or the last. */
typedef struct hull_box_list {
    float origin[4], steps_per_unit[4];
    uint32_t count;  /* To the last place that has ever held a box. */
    uint32_t stride; /* Of the rows. 63 more bytes must be readable after them. */
} hull_box_list;

#endif
