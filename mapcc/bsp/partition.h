/* Builds the BSP tree: divides a box into convex cells, its leaves, each wholly solid or wholly
 * open. */
#ifndef MAPCC_BSP_PARTITION_H
#define MAPCC_BSP_PARTITION_H

#include "bake/convex.h"
#include "bake/solids.h"
#include "hull.h"
#include "src/file/format.h"

/* Until the flood finds otherwise, every open cell is in the space outside. */
#define BSP_OPEN HULL_BSP_LEAF

typedef struct bsp_node {
    hull_file_bsp_plane split;
    uint32_t children[2]; /* As in the file. */
} bsp_node;

typedef struct bsp_tree {
    bsp_node *nodes; /* stb_ds array. Children come before their parent. */
    uint32_t root;   /* The last node, or BSP_OPEN if there is none. */
    convex box;      /* Holds every brush with room to spare. */
    double tolerance;
} bsp_tree;

static inline plane node_plane(const bsp_node *node)
{
    return (plane){dvec_load(node->split.normal), node->split.distance};
}

/* The plane that has a node's child behind it. */
static inline plane child_plane(const bsp_node *node, uint32_t side)
{
    plane cut = node_plane(node);
    return side == 0 ? cut : plane_flipped(&cut);
}

/* Fills in the nodes and the root, and frees the exact brushes to make room, unless
 * solids->outlives_bsp. Returns false, with no nodes, if the brushes cross in so many ways that
 * time or memory would be out of all proportion to their number. */
bool partition_world(solid_set *solids, uint32_t threads, bsp_tree *tree);

#endif
