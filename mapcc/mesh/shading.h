/* The normal and the texture's coordinates at each corner of a region. */
#ifndef MAPCC_MESH_SHADING_H
#define MAPCC_MESH_SHADING_H

#include "outlines.h"

typedef struct shading {
    const outlines *shapes;
    dvec3 origin; /* The model's. */
    /* The smooth faces at each point, as linked lists. Both are NULL if there are none. */
    uint32_t *latest;
    struct smooth_corner *corners;
} shading;

shading shading_start(const outlines *shapes, uint32_t model);
void shading_free(shading *shades);

hull_mesh_vertex shade_point(const shading *shades, face_ref source, uint32_t point);

#endif
