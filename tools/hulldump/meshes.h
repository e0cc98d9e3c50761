/* The geometry that the page draws, as stb_ds arrays of 32-bit numbers. page/level.js and
 * page/layers.js read them. */
#ifndef HULLDUMP_MESHES_H
#define HULLDUMP_MESHES_H

#include "interior.h"

typedef struct solid_mesh {
    float *corners;    /* x, y, z */
    uint32_t *faces;   /* solid, surface, count of corners, whether it faces the level */
    uint32_t *indices; /* The corners of each face in turn. */
} solid_mesh;

solid_mesh mesh_solids(const interior *inside);
/* x, y, z */
float *mesh_landmarks(const interior *inside);
/* mins, maxs, level from 1, model */
float *mesh_tree_boxes(const records *hull);
/* The edges of the BSP's open cells: from, to, space */
float *mesh_bsp_cells(const records *hull);
/* Sides of voxels that face the level's open cells: the voxel's low corner, and a side from 0 to
 * 5 */
float *mesh_voxels(const interior *inside);

#endif
