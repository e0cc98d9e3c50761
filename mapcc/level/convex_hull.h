/* A convex brush around a prop's points. */
#ifndef MAPCC_LEVEL_CONVEX_HULL_H
#define MAPCC_LEVEL_CONVEX_HULL_H

#include "parse/planes.h"

#define CONVEX_HULL_CORNERS 64u

/* Returns a stb_ds array of planes that enclose every point, or NULL if the points lie in a plane.
 * They are the points' convex hull if that has at most CONVEX_HULL_CORNERS corners, and otherwise
 * a little larger. */
plane *enclose_points(const dvec3 *points, size_t count);

#endif
