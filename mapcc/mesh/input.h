/* What every step of the mesh stage reads, with one way to ask about a brush's face or a triangle.
 */
#ifndef MAPCC_MESH_INPUT_H
#define MAPCC_MESH_INPUT_H

#include "bake/convex.h"
#include "bake/solid_set.h"

/* In weld distances: the widest gap that the BSP may take as closed. */
#define WIDEST_CRACK 32

typedef struct mesh_input {
    const level *source;
    const solid_set *solids;
    hull_world world;       /* For its trees and its BSP. */
    bool *is_space_visible; /* For each of the BSP's spaces, or NULL if the level is not sealed. */
    /* Points this near are one, and faces this near lie in one plane. It is a float's step at the
     * edge of the map, and far less than a query can tell. */
    double weld_distance;
    uint32_t threads;
} mesh_input;

/* A brush's face, or a triangle. */
typedef struct face_ref {
    uint32_t solid;
    uint32_t face; /* Among the exact faces, or HULL_NONE for a triangle. */
} face_ref;

static inline const face_attributes *attributes_of_face(const mesh_input *input, uint32_t face)
{
    return &input->source->face_attributes[input->solids->exact_faces[face].source];
}

/* Among the level's triangles. */
static inline uint32_t triangle_of_solid(const mesh_input *input, uint32_t solid)
{
    return input->solids->exact_brushes[solid].first_face;
}

static inline render_state render_state_of(const mesh_input *input, face_ref own)
{
    return own.face != HULL_NONE
               ? attributes_of_face(input, own.face)->render
               : input->source->triangle_attributes[triangle_of_solid(input, own.solid)].render;
}

static inline uint32_t surface_of(const mesh_input *input, face_ref own)
{
    return own.face != HULL_NONE
               ? input->source->faces[input->solids->exact_faces[own.face].source].surface
               : input->solids->solids[own.solid].triangle.surface;
}

/* Anticlockwise from its front, in `memory`. */
polygon polygon_of(const mesh_input *input, face_ref own, arena *memory);
/* Facing out of its front. */
plane plane_of(const mesh_input *input, face_ref own);

#endif
