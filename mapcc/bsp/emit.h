/* Turns the flooded tree into the file's nodes, breadth first, and its planes, each once. */
#ifndef MAPCC_BSP_EMIT_H
#define MAPCC_BSP_EMIT_H

#include "portals.h"

typedef struct emitted_tree {
    hull_file_bsp_node *nodes;   /* stb_ds array. */
    hull_file_bsp_plane *planes; /* On the heap. */
    uint32_t plane_count;
} emitted_tree;

emitted_tree emit_tree(const bsp_tree *tree, const uint32_t *space_of_cell);

#endif
