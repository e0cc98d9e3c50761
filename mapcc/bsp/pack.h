/* Turns the flooded tree into the file's nodes and planes. */
#ifndef MAPCC_BSP_PACK_H
#define MAPCC_BSP_PACK_H

#include "portals.h"

typedef struct packed_tree {
    hull_file_bsp_node *nodes;   /* stb_ds array. */
    hull_file_bsp_plane *planes; /* On the heap. */
    uint32_t plane_count;
} packed_tree;

packed_tree pack_tree(const bsp_tree *tree, const uint32_t *space_of_cell);

#endif
