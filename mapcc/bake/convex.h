/* Convex solids that are quick to cut: the BSP's cells, and the parts of brushes within those
 * or within a row of voxels. Also convex polygons, for portals and the mesh.
 *
 * Each vertex has exactly three edges, so where more faces meet a vertex is repeated. Cutting then
 * needs only to know which vertices stay, and gives a sound graph however rounding decides that
 * (Sugihara 1994; Powell and Abel 2015). */
#ifndef MAPCC_BAKE_CONVEX_H
#define MAPCC_BAKE_CONVEX_H

#include "base/arena.h"
#include "level/level.h"

/* A point this near a plane is on it: a hundred times the rounding of doubles in the largest map,
 * and far less than any gap that counts. */
#define CONVEX_ON_PLANE (1.0 / (1 << 25))

typedef struct convex_vertex {
    dvec3 at;
    /* In turn around the vertex: four times the neighbour's index, plus the edge's slot there. */
    uint32_t links[3];
} convex_vertex;

typedef struct convex {
    dvec3 mins, maxs;
    const convex_vertex *vertices;
    uint32_t vertex_count; /* Zero for a box, which is just its bounds. */
} convex;

/* The least and greatest distances in front of a plane. */
typedef struct span {
    double low, high;
} span;

typedef struct polygon {
    const dvec3 *corners;
    uint32_t count;
} polygon;

/* The plane of a box's side, facing out. Sides are numbered -X -Y -Z +X +Y +Z. */
static inline plane side_plane(dvec3 mins, dvec3 maxs, int side)
{
    plane result = {.distance = side < 3 ? -mins.at[side] : maxs.at[side - 3]};
    result.normal.at[side % 3] = side < 3 ? -1 : 1;
    return result;
}

/* The span of a shape's bounds, which holds its own. */
static inline span convex_rough_span(const convex *shape, const plane *cut)
{
    span result = {-cut->distance, -cut->distance};
    for (int axis = 0; axis < 3; axis++) {
        double from = cut->normal.at[axis] * shape->mins.at[axis];
        double to = cut->normal.at[axis] * shape->maxs.at[axis];
        result.low += dmin(from, to);
        result.high += dmax(from, to);
    }
    return result;
}

static inline span polygon_span(polygon shape, const plane *cut)
{
    span result = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < shape.count; i++) {
        double distance = plane_distance(cut, shape.corners[i]);
        result = (span){dmin(result.low, distance), dmax(result.high, distance)};
    }
    return result;
}

span convex_span(const convex *shape, const plane *cut);

/* A point inside: the mean of the vertices. */
dvec3 convex_middle(const convex *shape);

/* The longest of the edges from a vertex, as a vector. */
dvec3 convex_longest_edge(const convex *shape, uint32_t vertex);

/* The part behind a plane. The shape must reach behind it by more than CONVEX_ON_PLANE. */
convex convex_clip(const convex *shape, const plane *cut, arena *memory);

/* Where a plane passes through a shape that it divides. */
polygon convex_section(const convex *shape, const plane *cut, arena *memory);

/* Gives the parts behind a plane and in front. A side that it does not reach gets no corners. */
void polygon_split(polygon whole, const plane *cut, arena *memory, polygon halves[2]);

#endif
