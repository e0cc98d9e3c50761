/* Builds the grid: a shortcut past the world's tree, for whatever happens near a query's start. */
#ifndef MAPCC_BAKE_GRID_H
#define MAPCC_BAKE_GRID_H

#include "leaves.h"
#include "writer.h"

/* Adds nothing for a world so small that its tree is as quick. */
void add_grid_sections(const solid_set *set, const leaf_set *leaves, section_data **sections);

#endif
