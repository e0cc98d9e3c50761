/* What the mesh stage needs to know of a level's faces and triangles, beyond their shape: whether
 * and how each is drawn, and its normals and texture mapping. Only made for `--mesh`. */
#ifndef MAPCC_LEVEL_ATTRIBUTES_H
#define MAPCC_LEVEL_ATTRIBUTES_H

#include "hull_mesh.h"

typedef struct render_state {
    uint8_t flags; /* HULL_MESH_* bits, but for HULL_MESH_SIZE_ASSUMED. */
    bool is_drawn;
    bool is_in_texels; /* Its coordinates are yet to be divided by the texture's size. */
    bool is_opaque;    /* Its brush hides what it covers. The same for all of a brush's faces. */
} render_state;

typedef struct face_attributes {
    render_state render;
    float axes[2][3], offsets[2]; /* As in a texture_alignment, in world space. */
    /* Faces of one group share vertex normals where the cosine between their own is above the
     * greater of their thresholds. A flat-shaded face has 1. */
    float smoothing_threshold;
    uint32_t smoothing_group;
} face_attributes;

typedef struct vertex_attributes {
    hull_vec3 normal;
    float coordinates[2];
} vertex_attributes;

typedef struct triangle_attributes {
    render_state render;
    bool is_reversed; /* Its corners run clockwise, seen from the front. */
    vertex_attributes corners[3];
} triangle_attributes;

/* What is known of a surface's image. */
typedef struct surface_image {
    const char *image; /* Empty if it has the texture's name. */
    uint16_t width, height;
    bool is_found; /* If not, the size is assumed. */
} surface_image;

#endif
