/* The bytes of a hull file, for both the writer and the loader. docs/file-format.md explains them.
 *
 * Everything is little-endian and made of 4-byte and 2-byte fields, so no record has hidden padding
 * or needs more than 4-byte alignment. A "string" is an offset into HULL_SECTION_STRINGS. */
#ifndef HULL_FORMAT_H
#define HULL_FORMAT_H

#include "../base/tolerances.h"

#include <stddef.h>
#include <stdint.h>

/* The line ends and the high byte show up a transfer that treated the file as text. */
#define HULL_MAGIC "\x89HULL\r\n\x1A"
#define HULL_FORMAT_VERSION 2u
#define HULL_SECTION_ALIGNMENT 64u

/* Levels of nodes in an AABB tree. It sizes the stack of a query; 8-wide, it is far from tight. */
#define HULL_MAX_TREE_DEPTH 24u

typedef struct hull_file_header {
    char magic[8];
    uint32_t version;
    uint32_t size;        /* Of the whole file. */
    uint32_t checksum[2]; /* XXH64, seed 0, of all that follows this field; low half first. */
    uint32_t section_count;
    uint32_t reserved;
} hull_file_header;

#define HULL_CHECKSUM_START offsetof(hull_file_header, section_count)

typedef enum hull_section_id {
    HULL_SECTION_INFO = 0,           /* One hull_file_info. */
    HULL_SECTION_STRINGS = 1,        /* char: starts and ends with NUL. */
    HULL_SECTION_ENTITIES = 2,       /* hull_file_entity */
    HULL_SECTION_KEYS = 3,           /* hull_file_key */
    HULL_SECTION_MODELS = 4,         /* hull_file_model */
    HULL_SECTION_NODES = 5,          /* hull_file_node */
    HULL_SECTION_SOLIDS = 6,         /* hull_file_solid */
    HULL_SECTION_DETAILS = 7,        /* hull_file_detail, one for each hull_file_solid */
    HULL_SECTION_PLANES = 8,         /* hull_file_planes */
    HULL_SECTION_CORNERS = 9,        /* hull_file_corner */
    HULL_SECTION_EDGES = 10,         /* hull_file_edge */
    HULL_SECTION_SURFACES = 11,      /* hull_file_surface */
    HULL_SECTION_PROFILES = 12,      /* hull_file_profile */
    HULL_SECTION_CONTENT_NAMES = 13, /* hull_file_content_name */
    HULL_SECTION_FIRST_OPTIONAL = 14,
    HULL_SECTION_GRID = 14,         /* At most one hull_file_grid. */
    HULL_SECTION_GRID_CELLS = 15,   /* uint32_t: each cell's first group, and then the spare one. */
    HULL_SECTION_GRID_GROUPS = 16,  /* hull_file_grid_group */
    HULL_SECTION_BSP_NODES = 17,    /* hull_file_bsp_node */
    HULL_SECTION_BSP_PLANES = 18,   /* hull_file_bsp_plane */
    HULL_SECTION_SPACES = 19,       /* hull_file_space; a hull has a BSP if it has any. */
    HULL_SECTION_LEAK = 20,         /* At most one hull_file_leak. */
    HULL_SECTION_LEAK_TRAIL = 21,   /* hull_file_trail_point */
    HULL_SECTION_VOXEL_GRID = 22,   /* At most one hull_file_voxel_grid. */
    HULL_SECTION_VOXEL_BRICKS = 23, /* hull_file_voxel_brick */
    HULL_SECTION_VOXEL_MASKS = 24,  /* hull_file_voxel_mask */
    /* From format 2 on. They are required, if there are any. */
    HULL_SECTION_PACKS = 25,         /* hull_file_pack */
    HULL_SECTION_PACKED = 26,        /* hull_file_packed */
    HULL_SECTION_LIMIT = 27,         /* Of those that hull_load reads. */
    HULL_SECTION_MESH_GROUPS = 27,   /* hull_file_mesh_group */
    HULL_SECTION_MESH_VERTICES = 28, /* hull_mesh_vertex */
    HULL_SECTION_MESH_INDICES = 29,  /* uint32_t */
    HULL_SECTION_MESH_IMAGES = 30    /* char: as the strings. A hull has a mesh if it has any. */
} hull_section_id;

/* A loader that does not know a section with this flag must refuse the file. */
#define HULL_SECTION_REQUIRED 1u

/* The table follows the header. Sections lie in the table's order and do not overlap. */
typedef struct hull_file_section {
    uint32_t id;
    uint32_t flags;
    uint32_t offset;
    uint32_t count;
    uint32_t record_size;
} hull_file_section;

typedef enum hull_seal {
    HULL_SEAL_UNKNOWN = 0,
    HULL_SEAL_SEALED = 1,
    HULL_SEAL_LEAKS = 2
} hull_seal;

typedef struct hull_file_info {
    float tolerance;
    uint32_t game; /* String. */
    uint32_t brush_count;
    uint32_t patch_count;
    uint32_t mesh_count;
    uint32_t seal;                      /* A hull_seal. */
    float brush_mins[3], brush_maxs[3]; /* In world space; zeros when there is no brush. */
    uint32_t reserved[4];
} hull_file_info;

typedef struct hull_file_entity {
    uint32_t first_key, key_count;
    uint32_t model; /* Or HULL_NONE. */
    uint32_t source_line;
} hull_file_entity;

typedef struct hull_file_key {
    uint32_t key, value; /* Strings. */
} hull_file_key;

/* Models take consecutive runs of the solids' numbers and of the nodes. Each has at least a root
 * node. */
typedef struct hull_file_model {
    float mins[3], maxs[3];
    float origin[3];
    uint32_t entity;
    uint32_t contents;
    uint32_t first_solid, solid_count;
    uint32_t first_node, node_count;
    uint32_t first_packed; /* In HULL_SECTION_PACKED: how many earlier solids are in packs. */
} hull_file_model;

#define HULL_NODE_WIDTH 8u
/* A child with this bit is a leaf; without it, a node's index. */
#define HULL_CHILD_SOLID 0x80000000u
/* A leaf with this bit is a pack, by the place of its first lane. Without it, it is an index into
 * HULL_SECTION_SOLIDS. Lanes are counted through all the packs. */
#define HULL_PACKED 0x40000000u

/* Nodes are stored breadth first. An unused lane has no contents. */
typedef struct hull_file_node {
    float bounds[3][2][HULL_NODE_WIDTH]; /* By axis, then low and high, then lane. */
    uint32_t contents[HULL_NODE_WIDTH];  /* Of everything under the child. */
    uint32_t children[HULL_NODE_WIDTH];
} hull_file_node;

typedef enum hull_solid_kind {
    HULL_SOLID_BRUSH = 0,
    HULL_SOLID_TRIANGLE = 1
} hull_solid_kind;

/* A brush is its bounds, cut by its slanted planes: faces first, then bevels. One with no slanted
 * plane is a box, and stores no corners or edges. */
typedef struct hull_file_brush {
    float mins[3], maxs[3];
    uint32_t first_block;      /* In HULL_SECTION_PLANES. */
    uint16_t line_blocks;      /* The blocks that a line needs. */
    uint16_t sweep_blocks;     /* All its blocks. */
    uint16_t side_surfaces[6]; /* -X -Y -Z +X +Y +Z. A bevel has the nearest face's. */
} hull_file_brush;

typedef struct hull_file_triangle {
    float corners[3][3];
    uint32_t surface;
    uint32_t reserved;
} hull_file_triangle;

/* All that a trace reads of a solid, in one cache line. Format 1 has its triangles here too. */
typedef struct hull_file_solid {
    union {
        hull_file_brush brush;
        hull_file_triangle triangle;
    };
    float touch; /* Overlap no deeper than this is rounding, and counts as contact. */
    uint32_t contents;
    uint32_t model;
    uint8_t kind;        /* A hull_solid_kind. */
    uint8_t face_sides;  /* A bit for each side of a brush's bounds that is a face, not a bevel. */
    uint16_t face_count; /* A brush's slanted faces. */
    uint32_t entity;
} hull_file_solid;

#define HULL_PACK_WIDTH 8u
/* Every coordinate of an unused lane: far from any move. */
#define HULL_UNUSED_CORNER (4 * HULL_MAX_RANGE)

/* Up to eight triangles that lie close together, to be tested at once. */
typedef struct hull_file_pack {
    uint32_t contents;
    uint32_t count;
    uint32_t source_file; /* String; empty for the map itself. */
    uint32_t source_entity;
    uint16_t surfaces[HULL_PACK_WIDTH];
    float corners[3][3][HULL_PACK_WIDTH]; /* By corner, then axis, then lane. */
    float touch[HULL_PACK_WIDTH];
    uint32_t numbers[HULL_PACK_WIDTH];
} hull_file_pack;

/* One for each triangle in a pack, in the order of their numbers. */
typedef struct hull_file_packed {
    uint32_t place; /* Its pack's index times HULL_PACK_WIDTH, plus its lane. */
    uint32_t source_line;
} hull_file_packed;

/* What a convex solid of 4096 faces can have. */
#define HULL_MOST_CORNERS 8188u
#define HULL_MOST_EDGES 12282u

typedef struct hull_file_detail {
    uint32_t source_file; /* String; empty for the map itself. */
    uint32_t source_line;
    uint32_t source_entity;
    uint32_t first_corner, first_edge;
    uint16_t corner_count, edge_count;
} hull_file_detail;

#define HULL_BLOCK_WIDTH 4u

/* Four planes. A point p is inside one where normal . (p - brush.mins) <= distance; measuring from
 * the brush keeps floats exact far from the origin. Unused lanes have a zero normal and
 * HULL_UNUSED_DISTANCE, so that everything is inside them. */
typedef struct hull_file_planes {
    float normal[3][HULL_BLOCK_WIDTH];
    float distance[HULL_BLOCK_WIDTH];
    uint16_t surfaces[HULL_BLOCK_WIDTH];
} hull_file_planes;

#define HULL_UNUSED_DISTANCE 16777216.0f

typedef struct hull_file_corner {
    float offset[3]; /* From brush.mins. */
} hull_file_corner;

typedef struct hull_file_edge {
    uint16_t corners[2]; /* Counted from the brush's first corner. */
} hull_file_edge;

/* A cell of the grid is this many steps wide. */
#define HULL_CELL_STEPS 128
#define HULL_GROUP_WIDTH 8u
/* A cell with more leaves is quicker to search by the tree. */
#define HULL_MOST_IN_CELL 256u
/* In a cell's entry: it has no list, and its leaves must be sought in the tree. */
#define HULL_CELL_UNLISTED 0x80000000u

/* A loose grid, as a shortcut past the world's tree. Each cell lists the leaves that meet it, or
 * the `overhang` past its three high sides. So a box narrower than the overhang needs only the cell
 * of its low corner. Cells are stored by z, then y, then x. */
typedef struct hull_file_grid {
    float origin[3];
    float steps_per_unit; /* A power of two. */
    uint32_t size[3];     /* In cells. */
    uint32_t overhang;    /* In steps; less than HULL_CELL_STEPS. */
} hull_file_grid;

/* Room for eight entries of a cell's list. The groups of a cell are read as one block: for a list
 * of n entries, six rows of n bytes and then n leaves.
 *
 * Each axis has two rows: the first step of the cell that a leaf's bounds enter, and 255 less the
 * last, both clamped to a byte. An unused entry is all 255, and repeats a leaf. The section ends
 * with a spare group, so that a row can be read 64 bytes at a time. */
typedef struct hull_file_grid_group {
    uint32_t words[20];
} hull_file_grid_group;

#define HULL_LIST_ROWS 6u

typedef struct hull_file_surface {
    uint32_t texture, tag; /* Strings. */
    uint32_t flags;
} hull_file_surface;

typedef struct hull_file_profile {
    uint32_t name; /* String. */
    uint32_t blocks, overlaps;
} hull_file_profile;

typedef struct hull_file_content_name {
    uint32_t name; /* String. */
    uint32_t contents;
} hull_file_content_name;

/* Groups take consecutive runs of the vertices and of the indices, in the order of their models. */
typedef struct hull_file_mesh_group {
    float mins[3], maxs[3];
    uint32_t model, surface, contents;
    uint32_t flags; /* HULL_MESH_* bits. */
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
    uint16_t width, height;
    uint32_t image; /* An offset into the image names. Empty stands for the texture's own. */
} hull_file_mesh_group;

/* ---- The BSP, the leak and the voxels ---- */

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

uint64_t hull_checksum(const void *bytes, size_t size);

#endif
