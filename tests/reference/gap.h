/* The true gap between a solid and a shape: their distance when they are apart, and minus their
 * penetration depth when they overlap. Nothing here iterates or converges: it tries every axis of
 * the separating axis test, and every pair of corners, edges and faces. */
#ifndef REFERENCE_GAP_H
#define REFERENCE_GAP_H

#include "convex.h"

/* Start from {0}. Setting it again reuses the memory. */
typedef struct pairing {
    const convex *solid, *shape;
    /* They bound the Minkowski difference: the positions at which the two polytopes meet. The
     * solid's faces come first. */
    plane *planes;
    size_t plane_count, capacity;
    double radius; /* Of both together. */
} pairing;

void pairing_set(pairing *pair, const convex *solid, const convex *shape);
void pairing_free(pairing *pair);

double gap_at(const pairing *pair, dvec3 position);
/* The gap as seen along one unit direction, from the solid to the shape: never above gap_at. */
double gap_along(const pairing *pair, dvec3 direction, dvec3 position);
/* Whether the gap is `gap` or less anywhere on the path. */
bool gap_reaches(const pairing *pair, segment path, double gap);

static inline double height_above(const plane *side, dvec3 point)
{
    return dvec_dot(side->normal, point) - side->distance;
}

static inline dvec3 segment_at(segment path, double fraction)
{
    return fraction == 1 ? path.to : dvec_along(path.from, dvec_sub(path.to, path.from), fraction);
}

/* Whether a path that crosses a triangle's plane does so at least `margin` within its edges. */
static inline bool crosses_within_triangle(const convex *triangle, segment path, double margin)
{
    double before = height_above(&triangle->planes[0], path.from);
    double after = height_above(&triangle->planes[0], path.to);
    dvec3 crossing = segment_at(path, before / (before - after));
    for (size_t i = 2; i < triangle->plane_count; i++)
        if (height_above(&triangle->planes[i], crossing) > -margin)
            return false;
    return true;
}

/* Narrows `span`, two fractions, to where a height that changes steadily is zero or less.
 * Returns false if nothing is left. */
bool narrow_span(double span[2], double at_start, double at_end);

#endif
