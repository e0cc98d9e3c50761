/* Splits a range of boxes in two by the binned surface area heuristic (Wald, 2007). */
#ifndef MAPCC_BAKE_SPLIT_H
#define MAPCC_BAKE_SPLIT_H

#include <float.h>
#include <stdint.h>

enum {
    /* Splits are sought along X, Y and Z, and by size, which lifts a huge floor out from among the
     * small things on it. */
    SPLIT_KEYS = 4,
    /* Deeper than this, ranges are halved, which bounds both the time and the recursion. */
    DEEPEST_SEARCH = 48
};

/* Areas are those of bounds grown by this, since a sweep meets bounds grown by its box. It also
 * keeps flat and tiny things from looking free. */
#define AREA_PADDING 16.0f

typedef struct tree_box {
    float mins[4], maxs[4]; /* Four wide, to vectorise, and to bound the four keys too. */
} tree_box;

typedef struct tree_item {
    tree_box box;
    float keys[SPLIT_KEYS]; /* Twice the centre, then the size. */
    uint32_t id, contents;
} tree_item;

static const tree_box empty_box = {{FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX},
                                   {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX}};

static inline void grow_box(tree_box *restrict box, const float *restrict mins,
                            const float *restrict maxs)
{
    for (int i = 0; i < 4; i++) {
        box->mins[i] = box->mins[i] < mins[i] ? box->mins[i] : mins[i];
        box->maxs[i] = box->maxs[i] > maxs[i] ? box->maxs[i] : maxs[i];
    }
}

static inline float padded_area(const tree_box *box)
{
    float x = box->maxs[0] - box->mins[0] + 2 * AREA_PADDING;
    float y = box->maxs[1] - box->mins[1] + 2 * AREA_PADDING;
    float z = box->maxs[2] - box->mins[2] + 2 * AREA_PADDING;
    return x * y + (x + y) * z;
}

tree_item item_of(tree_box box, uint32_t id, uint32_t contents);

/* Reorders two or more items into two parts, and returns the size of the first. `depth` is the
 * number of splits that led to them. */
uint32_t split_items(tree_item *items, uint32_t count, uint32_t depth);

#endif
