/* The optional sections of a hull file that hold the BSP, the leak and the voxels.
 * docs/bsp.md and docs/voxels.md explain them. */
#ifndef HULL_FORMAT_SPACES_H
#define HULL_FORMAT_SPACES_H

#include "format.h"
#include "hull.h"

enum {
    HULL_SECTION_BSP_NODES = 17,    /* hull_file_bsp_node */
    HULL_SECTION_BSP_PLANES = 18,   /* hull_file_bsp_plane */
    HULL_SECTION_SPACES = 19,       /* hull_file_space; a hull has a BSP if it has any. */
    HULL_SECTION_LEAK = 20,         /* At most one hull_file_leak. */
    HULL_SECTION_LEAK_TRAIL = 21,   /* hull_file_trail_point */
    HULL_SECTION_VOXEL_GRID = 22,   /* At most one hull_file_voxel_grid. */
    HULL_SECTION_VOXEL_BRICKS = 23, /* hull_file_voxel_brick */
    HULL_SECTION_VOXEL_MASKS = 24   /* hull_file_voxel_mask */
};

/* Levels of nodes in the BSP. Queries need no stack; this lets tools recurse. */
#define HULL_MAX_BSP_DEPTH 512u

/* A child with this bit is a leaf: solid, or else the rest of it is a space's index. */
#define HULL_BSP_LEAF 0x80000000u
#define HULL_BSP_SOLID 0xFFFFFFFFu

/* Nodes are stored breadth first, from the root. With no nodes, everything is space 0. */
typedef struct hull_file_bsp_node {
    uint32_t plane;
    uint32_t children[2]; /* Where normal . p <= distance, and then the rest. */
} hull_file_bsp_node;

typedef struct hull_file_bsp_plane {
    float normal[3];
    float distance;
} hull_file_bsp_plane;

/* Space 0 is the outside. It has no end, and its bounds are a box around the whole map. */
typedef struct hull_file_space {
    float mins[3], maxs[3];
    uint32_t first_entity; /* Or HULL_NONE. */
    uint32_t entity_count;
} hull_file_space;

typedef struct hull_file_leak {
    uint32_t entity;
    float exit[3];
} hull_file_leak;

typedef struct hull_file_trail_point {
    float position[3];
} hull_file_trail_point;

/* Cells along each side of a brick. */
#define HULL_BRICK_SIDE 8
/* No baked cell's coordinate is larger than this. */
#define HULL_MAX_BAKED_CELL 0x1000000

typedef struct hull_file_voxel_grid {
    float cell_size;
    uint32_t contents;        /* The solids that fill cells. */
    int32_t mins[3], maxs[3]; /* The lowest and highest filled cells; zeros if there are none. */
    uint32_t filled_count[2]; /* Low half first. */
} hull_file_voxel_grid;

/* Bricks are sorted by z, then y, then x. One with no filled cell is left out. */
typedef struct hull_file_voxel_brick {
    int32_t position[3]; /* Its lowest cell, divided by HULL_BRICK_SIDE. */
    uint32_t mask;
} hull_file_voxel_brick;

/* Cell (x, y, z) of a brick is bit x of rows[z][y]. Bricks that are alike share a mask. */
typedef struct hull_file_voxel_mask {
    uint8_t rows[HULL_BRICK_SIDE][HULL_BRICK_SIDE];
} hull_file_voxel_mask;

/* The brick that holds a cell, along one axis. */
static inline int32_t hull_brick_of(int32_t cell)
{
    return (cell - (cell < 0 ? HULL_BRICK_SIDE - 1 : 0)) / HULL_BRICK_SIDE;
}

/* Negative, zero or positive as `a` comes before, with or after `b`. */
static inline int hull_compare_bricks(const int32_t a[3], const int32_t b[3])
{
    int axis = a[2] != b[2] ? 2 : a[1] != b[1] ? 1 : 0;
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

/* The loader's checks of these sections, once it has found them and counted the entities. */
hull_status hull_validate_spaces(const hull_world *world);

#endif
