/* The reference's only kind of thing: a convex polytope, grown by a radius.
 *
 * A triangle is a prism with no height, and a point or a segment is a box with no width, so every
 * one has planes and edge directions that span space, and no test needs a special case. */
#ifndef REFERENCE_CONVEX_H
#define REFERENCE_CONVEX_H

#include "mapcc/level/level.h"

typedef struct segment {
    dvec3 from, to;
} segment;

typedef struct convex {
    plane *planes;
    dvec3 *corners;
    segment *edges;    /* A point has one, of no length. */
    dvec3 *directions; /* Of its edges, without repeats; unit length. */
    size_t plane_count, corner_count, edge_count, direction_count;
    double radius;
} convex;

/* Takes a point p to axes[0] * p.x + axes[1] * p.y + axes[2] * p.z + origin. */
typedef struct placement {
    dvec3 axes[3];
    dvec3 origin;
} placement;

placement placement_of(hull_quat rotation, dvec3 origin);

static inline bool placement_is_none(const placement *place)
{
    return place->axes[0].x == 1 && place->axes[1].y == 1 && dvec_reach(place->origin) == 0;
}

/* Keeps the planes in order. Has no corners if they enclose nothing, or do not close. */
convex convex_from_planes(const plane *planes, size_t count);
/* Its first plane holds the triangle. One with no area becomes a segment, with six planes. */
convex convex_from_triangle(const dvec3 corners[3]);
/* No side is made thinner than `least_width`. */
convex convex_from_shape(const hull_shape *shape, double least_width);
void convex_place(convex *body, const placement *place);
void convex_free(convex *body);

/* The most that `direction . p` can be for a point p of the polytope, without the radius. */
double convex_support(const convex *body, dvec3 direction);
/* With the radius. */
segment convex_bounds(const convex *body);

/* realloc for `count` records, which stops the program if memory runs out. */
void *reference_resize(void *records, size_t count, size_t size);

#endif
