/* Builds each model's 8-wide AABB tree. */
#ifndef MAPCC_BAKE_TREE_H
#define MAPCC_BAKE_TREE_H

#include "leaves.h"

/* Returns the nodes of all models, as a stb_ds array, and gives each model its run of them. */
hull_file_node *trees_build(solid_set *set, const leaf_set *leaves, uint32_t threads);

#endif
