/* Planes, from the points or the equations that a map writes, and what every later stage asks of
 * them. */
#ifndef MAPCC_PARSE_PLANES_H
#define MAPCC_PARSE_PLANES_H

#include "src/base/vector.h"

/* Inside is where normal . x <= distance. The normal has unit length. */
typedef struct plane {
    dvec3 normal;
    double distance;
} plane;

#define NOT_AXIAL (-1)

/* Positive in front. */
static inline double plane_distance(const plane *cut, dvec3 point)
{
    return dvec_dot(cut->normal, point) - cut->distance;
}

/* The axis that a plane's normal lies along, or NOT_AXIAL. */
static inline int plane_axis(const plane *cut)
{
    if (cut->normal.x == 0)
        return cut->normal.y == 0 ? 2 : cut->normal.z == 0 ? 1 : NOT_AXIAL;
    return cut->normal.y == 0 && cut->normal.z == 0 ? 0 : NOT_AXIAL;
}

static inline plane plane_flipped(const plane *cut)
{
    return (plane){dvec_scale(cut->normal, -1), -cut->distance};
}

/* The bounds of one or more points. */
static inline void find_point_bounds(const dvec3 *points, size_t count, dvec3 *mins, dvec3 *maxs)
{
    dvec3 low = points[0], high = low;
    for (size_t i = 1; i < count; i++) {
        low = dvec_min(low, points[i]);
        high = dvec_max(high, points[i]);
    }
    *mins = low;
    *maxs = high;
}

/* The points run clockwise, seen from outside. Returns false if they are in a line. */
bool plane_from_points(const dvec3 points[3], plane *result);

/* Scales normal . x <= distance to a unit normal. Returns false if the normal is zero. */
bool plane_from_equation(dvec3 normal, double distance, plane *result);

#endif
