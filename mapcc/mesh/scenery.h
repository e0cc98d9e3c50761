/* What the parts of the mesh stage read. */
#ifndef MAPCC_MESH_SCENERY_H
#define MAPCC_MESH_SCENERY_H

#include "bake/convex.h"
#include "bake/solid_set.h"

/* In weld distances: the widest gap that the BSP may take as closed. */
#define WIDEST_CRACK 32

typedef struct scenery {
    const level *source;
    const solid_set *solids;
    hull_world world; /* For its trees and its BSP. */
    bool *is_seen;    /* For each of the BSP's spaces, or NULL if the level is not sealed. */
    /* Points this near are one, and faces this near lie in one plane. It is a float's step at the
     * edge of the map, and far less than a query can tell. */
    double weld_distance;
    uint32_t threads;
} scenery;

/* A brush's face, or a triangle. */
typedef struct facet {
    uint32_t solid;
    uint32_t face; /* Among the exact faces, or HULL_NONE for a triangle. */
} facet;

static inline const face_look *look_of_face(const scenery *scene, uint32_t face)
{
    return &scene->source->face_looks[scene->solids->exact_faces[face].source];
}

/* Among the level's triangles. */
static inline uint32_t triangle_of_solid(const scenery *scene, uint32_t solid)
{
    return scene->solids->exact_brushes[solid].first_face;
}

static inline look look_of_facet(const scenery *scene, facet own)
{
    return own.face != HULL_NONE
               ? look_of_face(scene, own.face)->look
               : scene->source->triangle_looks[triangle_of_solid(scene, own.solid)].look;
}

static inline uint32_t surface_of_facet(const scenery *scene, facet own)
{
    return own.face != HULL_NONE
               ? scene->source->faces[scene->solids->exact_faces[own.face].source].surface
               : scene->solids->solids[own.solid].triangle.surface;
}

/* Out of its front. In fragments.c. */
dvec3 normal_of_facet(const scenery *scene, facet own);

#endif
