/* How a level's faces and triangles are drawn. The reader works this out only for a mesh. */
#ifndef MAPCC_LEVEL_LOOKS_H
#define MAPCC_LEVEL_LOOKS_H

#include "hull_mesh.h"

typedef struct look {
    uint8_t flags; /* HULL_MESH_* bits, but for HULL_MESH_SIZE_ASSUMED. */
    bool is_drawn;
    bool is_in_texels; /* Its coordinates are yet to be divided by the texture's size. */
    bool is_opaque;    /* Its brush hides what it covers. The same for all of a brush's faces. */
} look;

typedef struct face_look {
    look look;
    float axes[2][3], offsets[2]; /* As in a texture_alignment, in world space. */
    /* Faces of one group are smoothed where the cosine between their normals is above the greater
     * of their thresholds. A flat face has 1. */
    float smoothing_threshold;
    uint32_t smoothing_group;
} face_look;

typedef struct corner_look {
    hull_vec3 normal;
    float coordinates[2];
} corner_look;

typedef struct triangle_look {
    look look;
    bool is_reversed; /* Its corners run clockwise, seen from the front. */
    corner_look corners[3];
} triangle_look;

/* What is known of a surface's image. */
typedef struct surface_look {
    const char *image; /* Empty if it has the texture's name. */
    uint16_t width, height;
    bool is_found; /* If not, the size is assumed. */
} surface_look;

#endif
