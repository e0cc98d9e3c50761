/* The nearest point of a line segment. */
#ifndef TOOLS_SEGMENT_H
#define TOOLS_SEGMENT_H

#include "src/base/vector.h"

/* The share of `edge` at which it comes nearest to `offset`. Both are from the segment's start. */
static inline double segment_fraction(dvec3 offset, dvec3 edge)
{
    double square = dvec_dot(edge, edge);
    return square > 0 ? dclamp(dvec_dot(offset, edge) / square, 0, 1) : 0;
}

static inline double segment_distance(dvec3 offset, dvec3 edge)
{
    return dvec_length(dvec_along(offset, edge, -segment_fraction(offset, edge)));
}

#endif
