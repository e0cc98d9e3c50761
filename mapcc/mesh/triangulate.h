/* Fills an outline, which may have holes and pinches, with triangles. */
#ifndef MAPCC_MESH_TRIANGULATE_H
#define MAPCC_MESH_TRIANGULATE_H

#include "outlines.h"

/* Start from {0}; using it again reuses the memory. Pointers are stb_ds arrays. */
typedef struct triangulation {
    uint32_t *corners; /* Three for each triangle: an edge of the outline that starts there. */
    struct front_edge *front;
} triangulation;

/* Each edge of the outline is an edge of just one triangle, and their other edges match in pairs,
 * even if rounding has made the outline cross itself. */
void triangulate(const dvec3 *points, const outline_edge *edges, size_t count, dvec3 normal,
                 triangulation *result);

#endif
