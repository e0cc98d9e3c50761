/* The planes that bound a brush or a triangle, one at a time. */
#ifndef HULL_FACES_H
#define HULL_FACES_H

#include "clip.h"

enum {
    HULL_SIDE_COUNT = 6
};

typedef struct hull_face {
    dvec3 normal;
    double distance; /* From solid_base. */
    uint32_t surface;
    bool is_real; /* Not a side of the bounds that only touches the solid, nor a flat triangle. */
} hull_face;

/* What a solid's planes and corners are measured from. */
HULL_INLINE dvec3 solid_base(const hull_file_solid *solid)
{
    return solid->kind == HULL_SOLID_BRUSH ? dvec_load(solid->brush.mins) : dvec(0, 0, 0);
}

HULL_INLINE uint32_t solid_face_count(const hull_file_solid *solid)
{
    return solid->kind == HULL_SOLID_BRUSH ? HULL_SIDE_COUNT + (uint32_t)solid->face_count : 2;
}

HULL_INLINE hull_face slanted_face(const hull_world *world, const hull_file_brush *brush,
                                   uint32_t index)
{
    const hull_file_planes *block = HULL_RECORDS(world, hull_file_planes, PLANES) +
                                    brush->first_block + index / HULL_BLOCK_WIDTH;
    uint32_t lane = index % HULL_BLOCK_WIDTH;
    return (hull_face){dvec(block->normal[0][lane], block->normal[1][lane], block->normal[2][lane]),
                       block->distance[lane], block->surfaces[lane], true};
}

/* A brush's sides, -X -Y -Z +X +Y +Z, then its slanted faces; or a triangle's front and back. */
HULL_INLINE hull_face solid_face(const hull_world *world, const hull_file_solid *solid,
                                 uint32_t index)
{
    if (solid->kind != HULL_SOLID_BRUSH) {
        const float(*corners)[3] = solid->triangle.corners;
        dvec3 first = dvec_load(corners[0]);
        dvec3 normal = dvec_unit(dvec_cross(dvec_sub(dvec_load(corners[1 + index]), first),
                                            dvec_sub(dvec_load(corners[2 - index]), first)));
        return (hull_face){normal, dvec_dot(normal, first), solid->triangle.surface,
                           dvec_reach(normal) > 0};
    }
    if (index >= HULL_SIDE_COUNT)
        return slanted_face(world, &solid->brush, index - HULL_SIDE_COUNT);
    int axis = (int)(index % 3);
    double size = (double)solid->brush.maxs[axis] - solid->brush.mins[axis];
    return (hull_face){hull_axis_normal(axis, index < 3 ? -1 : 1), index < 3 ? 0 : size,
                       solid->brush.side_surfaces[index], (solid->face_sides >> index) & 1};
}

#endif
