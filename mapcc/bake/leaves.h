/* The solids as the file stores them: each brush alone, and triangles in packs. Those are the
 * leaves of the trees and the grid. Pointers are stb_ds arrays. */
#ifndef MAPCC_BAKE_LEAVES_H
#define MAPCC_BAKE_LEAVES_H

#include "solid_set.h"
#include "split.h"

typedef struct leaf_run {
    uint32_t first, count;
} leaf_run;

typedef struct leaf_set {
    hull_file_solid *brushes;
    hull_file_detail *details;
    hull_file_pack *packs;
    hull_file_packed *packed;

    tree_item *items; /* One for each leaf, with its bounds and its id in the file. */
    leaf_run *runs;   /* Each model's items. */
} leaf_set;

/* Also sets each model's `first_packed`. The set's source files must be strings already. */
leaf_set leaves_build(solid_set *set, uint32_t threads);
void leaves_free(leaf_set *leaves);

#endif
