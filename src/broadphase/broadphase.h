/* The broad phase of one model: which of its solids might a moving box meet?
 *
 * It works in low precision with a margin, so it may offer too much and never too little. That is
 * why neither the tree, the grid nor the instruction set can change a result. The walks are:
 *
 *             short move            long move
 *     grid    kernel_walk_cell      kernel_walk_cells           only the world has one
 *     tree    kernel_walk_around    kernel_walk_along,          where the grid declines
 *                                   or kernel_walk_through
 */
#ifndef HULL_BROADPHASE_H
#define HULL_BROADPHASE_H

#include "../file/solids.h"
#include "../simd/entry_keys.h"

/* Takes a leaf that the move may come near: a solid, or a pack of them. Returns the greatest
 * fraction that is still of interest, or a negative number to end the walk. */
typedef float hull_visitor(void *context, uint32_t leaf);

/* How a long move's leaves are visited. A search that ends at any contact does not repay a sort. */
typedef enum hull_order {
    HULL_NEAREST_FIRST,
    HULL_ANY_ORDER
} hull_order;

/* Cells that a long move is followed through before the tree takes over. */
#define HULL_CELLS_TRIED 4
/* Most cells have no more leaves than this, and are searched with no loop. */
#define HULL_FEW_IN_CELL 64u
_Static_assert(HULL_FEW_IN_CELL == 64, "the walks take that many as one word, or as eight vectors");

/* In a walk in no order, a node adds at most seven waiting children to those of the levels
 * above. */
#define HULL_WALK_STACK (HULL_MAX_TREE_DEPTH * (HULL_NODE_WIDTH - 1) + 2)

_Static_assert(HULL_MOST_IN_CELL <= UINT8_MAX + 1, "an entry key has a byte for the place");

/* ---- A short list of boxes that may change: list_kernel.h ---- */

#define HULL_LIST_WORDS 16u
#define HULL_LONGEST_LIST (64 * HULL_LIST_WORDS)
/* A side of a box is a whole number of steps from 0 to this. */
#define HULL_LAST_STEP 255.0

/* The boxes are six rows of bytes, as in a cell of the grid (format.h). Whatever lies beyond the
 * steps counts as on the first or the last. A seventh row has each box's hull_contents_byte, which
 * is zero where there is no box. */
typedef struct hull_box_list {
    float origin[4], steps_per_unit[4];
    uint32_t count;       /* To the last place that has ever held a box. */
    uint32_t stride;      /* Of the rows. 63 more bytes must be readable after them. */
    uint32_t rows_offset; /* In bytes, from this struct. */
} hull_box_list;

HULL_INLINE const uint8_t *hull_list_rows(const hull_box_list *list)
{
    return (const uint8_t *)list + list->rows_offset;
}

/* A bit for each of the contents that commonly block, and one for all the others. */
HULL_INLINE uint8_t hull_contents_byte(uint32_t contents)
{
    const uint32_t low_six = 2 * HULL_CONTENTS_SHOT_CLIP - 1;
    bool is_body = contents & HULL_CONTENTS_BODY,
         is_other = contents & ~(low_six | HULL_CONTENTS_BODY);
    return (uint8_t)((contents & low_six) | (uint32_t)is_body << 6 | (uint32_t)is_other << 7);
}

/* A bit for each place of a list. */
typedef struct hull_list_bits {
    uint32_t word_count;
    uint64_t words[HULL_LIST_WORDS];
} hull_list_bits;

#endif
