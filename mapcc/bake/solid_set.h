/* A level's brushes and triangles, checked and measured: the input of the trees, the BSP and the
 * voxels. Coordinates are relative to each model's origin. Pointers are stb_ds arrays. */
#ifndef MAPCC_BAKE_SOLID_SET_H
#define MAPCC_BAKE_SOLID_SET_H

#include "level/level.h"
#include "src/file/format.h"

/* A brush's face before rounding to floats. */
typedef struct exact_face {
    plane plane;
    uint32_t first_index, index_count; /* In exact_indices; anticlockwise from outside. */
    uint32_t source;                   /* Among the level's faces. */
} exact_face;

/* The unrounded shape of a brush. A triangle has no faces here, and `first_face` is its number in
 * the level. */
typedef struct exact_brush {
    uint32_t first_face, face_count;
    uint32_t first_corner, corner_count; /* Its exact_indices count from first_corner. */
} exact_brush;

typedef struct solid_set {
    /* As they go in the file. A model's solids are its brushes in file order, then its triangles.
     * Nodes are not yet counted, and source_file is still an index into level.files. */
    hull_file_model *models;
    hull_file_solid *solids;
    hull_file_detail *details;
    hull_file_planes *blocks;
    hull_file_corner *corners;
    hull_file_edge *edges;

    /* One for each solid, if asked for. */
    exact_brush *exact_brushes;
    exact_face *exact_faces;
    dvec3 *exact_corners;
    uint16_t *exact_indices;
    bool outlives_bsp; /* The mesh needs those, so the BSP must not free them to make room. */

    uint32_t brush_count;
    dvec3 brush_mins, brush_maxs; /* In world space. */
    float tolerance;
} solid_set;

#endif
