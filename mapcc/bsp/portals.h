/* The openings between the BSP's open cells. */
#ifndef MAPCC_BSP_PORTALS_H
#define MAPCC_BSP_PORTALS_H

#include "partition.h"

/* A cell is numbered by its parent node and its side. What lies beyond the tree's box is one
 * more. */
#define CELL_BEYOND 0u

static inline uint32_t cell_number(uint32_t node, uint32_t side)
{
    return 1 + 2 * node + side;
}

static inline size_t cell_number_limit(const bsp_tree *tree)
{
    return tree->root & HULL_BSP_LEAF ? 1 : cell_number(tree->root + 1, 0);
}

/* In tolerances. Nothing gets through a narrower portal. Two cells that share only an edge may have
 * one by rounding, and a line through it could touch a brush. */
#define LEAST_PORTAL_WIDTH (1.0 / 4)

typedef struct portal {
    uint32_t cells[2]; /* Behind the plane, and in front. */
    uint32_t node;     /* Whose plane it is in, or HULL_NONE on a side of the box. */
    hull_vec3 centre;
    float width; /* Twice the area over the perimeter: a long slit's width, or a circle's radius. */
} portal;

/* The cell on the other side of a portal from `cell`. */
static inline uint32_t cell_across(const portal *opening, uint32_t cell)
{
    return opening->cells[opening->cells[0] == cell];
}

typedef struct open_cell {
    uint32_t number;
    hull_aabb bounds;
} open_cell;

/* What one task found. Pointers are stb_ds arrays. */
typedef struct portal_batch {
    portal *portals;
    open_cell *cells;
} portal_batch;

/* Gives a stb_ds array, in an order that does not depend on `threads`. Returns false if there are
 * too many portals for the size of the tree. Free them either way. */
bool find_portals(const bsp_tree *tree, uint32_t threads, portal_batch **batches);
void free_portals(portal_batch *batches);

#endif
