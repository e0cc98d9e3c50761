/* Closed forms for a convex that is a triangle. */
#ifndef HULL_TRIANGLE_H
#define HULL_TRIANGLE_H

#include "gjk.h"

/* From a corner to the next. */
HULL_INLINE dvec3 triangle_edge(const hull_convex *triangle, uint32_t edge)
{
    const float(*corners)[3] = triangle->triangle->corners;
    return dvec_sub(dvec_load(corners[edge == 2 ? 0 : edge + 1]), dvec_load(corners[edge]));
}

/* A bit for each edge that a point is not inside, seen along the normal. With no area, all
 * three. */
HULL_INLINE unsigned triangle_edges_facing(const hull_convex *triangle, dvec3 point)
{
    unsigned edges = 0;
    HULL_UNROLL
    for (uint32_t i = 0; i < 3; i++) {
        dvec3 wall = dvec_cross(triangle_edge(triangle, i), triangle->normal);
        dvec3 offset = dvec_sub(point, dvec_load(triangle->triangle->corners[i]));
        edges |= (unsigned)(dvec_dot(wall, offset) >= 0) << i;
    }
    return edges;
}

/* Where a triangle and the core of a sphere or capsule are nearest. */
typedef struct hull_nearest {
    dvec3 point; /* On the triangle. */
    /* The degrees of freedom that keep the distance: none, one (along `line`) or two. */
    int freedoms;
    dvec3 line;
    /* A bit for the edge that holds the point, which the next search, from nearby, tries first.
     * Start it at zero. */
    unsigned edge;
} hull_nearest;

/* hull_gjk_gap, for a sphere or capsule. Returns false if the cores meet, or if rounding leaves the
 * answer in doubt. */
bool hull_triangle_gap(const hull_proxy *shape, const hull_convex *triangle, dvec3 centre,
                       hull_gap *gap, hull_nearest *nearest);

#endif
