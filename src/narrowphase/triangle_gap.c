/* The distance from a triangle to a segment, which is the core of a sphere or capsule.
 *
 * Either the segment's lower end is over the face, or the nearest point is on an edge. Two points
 * are the nearest just if the slab between them is empty, so each edge's answer can be checked, and
 * the first that passes ends the search. */
#include "triangle.h"

#ifndef HULL_MINIMAL

typedef struct core_segment {
    dvec3 centre, arm;
    double half;
} core_segment;

/* Returns false if the nearest point is not on this edge. */
static bool gap_to_edge(const core_segment *core, const hull_convex *triangle, uint32_t edge,
                        hull_gap *gap, hull_nearest *nearest)
{
    const float(*corners)[3] = triangle->triangle->corners;
    dvec3 from = dvec_load(corners[edge]), along = triangle_edge(triangle, edge);
    dvec3 offset = dvec_sub(core->centre, from);
    double square = dvec_dot(along, along), lean = dvec_dot(along, core->arm);
    double on_edge = dvec_dot(offset, along), on_arm = dvec_dot(offset, core->arm);
    /* The nearest points of the two lines, each in turn brought within its segment. */
    double share = (on_edge - lean * on_arm) / dmax(square - lean * lean, HULL_NO_SPEED);
    double rise = dclamp(dclamp(share, 0, 1) * lean - on_arm, -core->half, core->half);
    share = dclamp((on_edge + rise * lean) / dmax(square, HULL_NO_SPEED), 0, 1);

    dvec3 across = dvec_along(dvec_along(offset, core->arm, rise), along, -share);
    double distance = dvec_length(across);
    dvec3 third = dvec_sub(dvec_load(corners[edge == 0 ? 2 : edge - 1]), from);
    double clear = dvec_dot(across, offset) - fabs(dvec_dot(across, core->arm)) * core->half -
                   dmax(dmax(dvec_dot(across, along), dvec_dot(across, third)), 0);
    if (!(distance > HULL_GAP_PRECISION && clear >= distance * (distance - HULL_GAP_PRECISION)))
        return false;

    double scale = 1 / distance;
    *gap = (hull_gap){dvec_scale(across, scale), distance, clear * scale};
    bool slides_on_edge = (share > 0) & (share < 1), slides_on_arm = fabs(rise) < core->half;
    *nearest = (hull_nearest){dvec_along(from, along, share), slides_on_edge + slides_on_arm,
                              slides_on_edge ? along : core->arm, 1u << edge};
    return true;
}

static bool gap_to_edges(const core_segment *core, const hull_convex *triangle, unsigned edges,
                         hull_gap *gap, hull_nearest *nearest)
{
    for (; edges; edges &= edges - 1)
        if (gap_to_edge(core, triangle, hull_lowest_bit(edges), gap, nearest))
            return true;
    return false;
}

bool hull_triangle_gap(const hull_proxy *shape, const hull_convex *triangle, dvec3 centre,
                       hull_gap *gap, hull_nearest *nearest)
{
    HULL_ASSERT(shape->arm_count < 3 && triangle->kind == HULL_CONVEX_TRIANGLE);
    const core_segment core = {centre, shape->arm_count ? shape->arms[0] : dvec(0, 0, 0),
                               shape->arm_count ? shape->half[0] : 0};
    unsigned tried = nearest->edge;
    if (gap_to_edges(&core, triangle, tried, gap, nearest))
        return true;

    double height =
        dvec_dot(triangle->normal, dvec_sub(centre, dvec_load(triangle->triangle->corners[0])));
    dvec3 up = dvec_scale(triangle->normal, copysign(1, height));
    double lean = dvec_dot(up, core.arm), distance = fabs(height) - fabs(lean) * core.half;
    dvec3 lowest = dvec_along(centre, core.arm, -copysign(core.half, lean));
    unsigned facing = triangle_edges_facing(triangle, lowest);
    if (facing == 0 && distance > HULL_GAP_PRECISION) {
        *gap = (hull_gap){up, distance, distance};
        *nearest = (hull_nearest){dvec_along(lowest, up, -distance), 2, up, 0};
        return true;
    }
    return gap_to_edges(&core, triangle, facing & ~tried, gap, nearest) ||
           gap_to_edges(&core, triangle, 7 & ~(facing | tried), gap, nearest);
}

#endif
