/* A brush's planes, one at a time, in double. */
#ifndef HULL_BRUSH_PLANES_H
#define HULL_BRUSH_PLANES_H

#include "clip.h"

#define HULL_BRUSH_SIDES 6u

typedef struct hull_brush_plane {
    dvec3 normal;
    double distance; /* From the brush's mins. */
    uint32_t surface;
    bool is_face;
} hull_brush_plane;

static inline uint32_t hull_brush_plane_count(uint32_t blocks)
{
    return HULL_BRUSH_SIDES + blocks * HULL_BLOCK_WIDTH;
}

/* The sides of the bounds, then the slanted planes. */
static inline hull_brush_plane hull_get_brush_plane(const hull_world *world,
                                                    const hull_file_solid *solid, uint32_t index)
{
    const hull_file_brush *brush = &solid->brush;
    if (index < HULL_BRUSH_SIDES) {
        int axis = (int)(index % 3);
        double size = (double)brush->maxs[axis] - brush->mins[axis];
        return (hull_brush_plane){hull_axis_normal(axis, index < 3 ? -1 : 1), index < 3 ? 0 : size,
                                  brush->side_surfaces[index], (solid->face_sides >> index) & 1};
    }
    index -= HULL_BRUSH_SIDES;
    const hull_file_planes *block = &HULL_RECORDS(
        world, hull_file_planes, PLANES)[brush->first_block + index / HULL_BLOCK_WIDTH];
    uint32_t lane = index % HULL_BLOCK_WIDTH;
    return (hull_brush_plane){
        dvec(block->normal[0][lane], block->normal[1][lane], block->normal[2][lane]),
        block->distance[lane], block->surfaces[lane], index < solid->face_count};
}

static inline double hull_gap_to_plane(const hull_brush_plane *plane, const hull_file_solid *solid,
                                       dvec3 point)
{
    return dvec_dot(plane->normal, dvec_sub(point, dvec_load(solid->brush.mins))) - plane->distance;
}

#endif
