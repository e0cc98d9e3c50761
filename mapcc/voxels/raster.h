/* Finds the cells that one solid reaches into, by slicing it into layers and those into rows. */
#ifndef MAPCC_VOXELS_RASTER_H
#define MAPCC_VOXELS_RASTER_H

#include "bake/solids.h"
#include "base/arena.h"
#include "base/intern.h"
#include "hull.h"
#include "src/file/format.h"

/* Some layers of bricks, and the cells filled in them so far. */
typedef struct voxel_band {
    double cell_size;
    int32_t first_layer, last_layer;
    intern_table positions;      /* Of bricks: three int32_t. */
    hull_file_voxel_mask *masks; /* stb_ds array, one for each position. */
    arena memory;
} voxel_band;

void fill_solid(voxel_band *band, const solid_set *solids, uint32_t index);

#endif
