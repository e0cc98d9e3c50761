/* A solid's planes, corners and faces from hull_geometry.h, in arrays that grow to fit. */
#ifndef TOOLS_SOLID_GEOMETRY_H
#define TOOLS_SOLID_GEOMETRY_H

#include "hull_geometry.h"

/* Start from {0}; reading again reuses the memory. Pointers are stb_ds arrays. */
typedef struct solid_geometry {
    hull_solid_plane *planes;
    hull_vec3 *corners;
    hull_face *faces;
    uint32_t *indices;
} solid_geometry;

void geometry_read_planes(solid_geometry *shape, const hull_world *world, uint32_t solid);
/* The corners and the faces. */
void geometry_read_polygons(solid_geometry *shape, const hull_world *world, uint32_t solid);
/* Appends three indices for each triangle of the faces, with `base` added, to a stb_ds array. */
void geometry_add_triangles(const solid_geometry *shape, uint32_t base, uint32_t **indices);
void geometry_free(solid_geometry *shape);

#endif
