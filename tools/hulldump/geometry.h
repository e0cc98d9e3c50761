/* A solid's planes and polygons in world space. */
#ifndef HULLDUMP_GEOMETRY_H
#define HULLDUMP_GEOMETRY_H

#include "common/solid_geometry.h"
#include "mapcc/level/polytope.h"
#include "records.h"

typedef struct solid_side {
    plane plane;
    uint32_t surface;
    bool is_bevel;
} solid_side;

typedef struct solid_face {
    uint32_t side;
    uint32_t first_index, index_count; /* Its corners, anticlockwise from outside. */
} solid_face;

/* Start from {0}; building again reuses the memory. Pointers are stb_ds arrays. */
typedef struct solid_shape {
    solid_side *sides; /* Faces first, then bevels. A triangle has its front and its back. */
    solid_face *faces;
    dvec3 *corners;
    uint32_t *indices;
    solid_geometry stored;
    plane *scratch_planes;
    polytope scratch;
} solid_shape;

/* Fills in only the sides. */
void shape_read_sides(solid_shape *shape, const records *hull, uint32_t solid);
void shape_build(solid_shape *shape, const records *hull, uint32_t solid);
/* The places where the origin of `box` cannot go. */
void shape_build_grown(solid_shape *shape, const records *hull, uint32_t solid, hull_aabb box);
void shape_free(solid_shape *shape);

static inline dvec3 face_corner(const solid_shape *shape, const solid_face *face, uint32_t corner)
{
    return shape->corners[shape->indices[face->first_index + corner % face->index_count]];
}

/* Rounds to thousandths, which hides the noise of planes stored as floats. */
hull_vec3 tidy_point(dvec3 point);

/* Side 0 to 5 of a box, in the order -X -Y -Z +X +Y +Z. */
plane box_side(hull_aabb box, uint32_t side);

#endif
