/* The distance between the cores of a shape and a convex. */
#ifndef HULL_GJK_H
#define HULL_GJK_H

#include "narrowphase.h"

/* A corner of the convex, grown by the shape's core. */
typedef struct hull_vertex {
    dvec3 at;
    size_t corner;
} hull_vertex;

/* Where the last search ended, so that the next, from nearby, takes a step or two. Start it with a
 * count of zero. */
typedef struct hull_simplex {
    hull_vertex vertices[4];
    int count;
} hull_simplex;

/* How the cores lie. The true distance is between the two figures, which HULL_GAP_PRECISION brings
 * together. */
typedef struct hull_gap {
    dvec3 normal;    /* From the convex to the shape. Zero, with both figures, if the cores meet. */
    double distance; /* Between two points of the cores. */
    double clear;    /* The width of the empty slab across `normal`. */
} hull_gap;

/* In both, `centre` is the shape's, from the convex's origin. */
hull_gap hull_gjk_gap(const hull_proxy *shape, const hull_convex *convex, dvec3 centre,
                      hull_simplex *simplex);
/* The point of the convex's core, from its origin, that is nearest to the shape's. */
dvec3 hull_gjk_nearest_point(const hull_proxy *shape, const hull_convex *convex, dvec3 centre,
                             hull_simplex *simplex);

#endif
