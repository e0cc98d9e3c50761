/* Bakes the sparse grid of cells that the world's solids reach into. */
#ifndef MAPCC_VOXELS_VOXELS_H
#define MAPCC_VOXELS_VOXELS_H

#include "bake/solids.h"
#include "bake/writer.h"

/* Needs the exact brushes. Returns false, after an error, if the cells are too small. */
bool add_voxel_sections(const solid_set *solids, double cell_size, uint32_t threads,
                        diagnostics *messages, section_data **sections);

#endif
