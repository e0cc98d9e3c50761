/* Planes, from the points or the equations that a map writes. */
#ifndef MAPCC_PARSE_PLANES_H
#define MAPCC_PARSE_PLANES_H

#include "src/base/vector.h"

/* Inside is where normal . x <= distance. The normal has unit length. */
typedef struct plane {
    dvec3 normal;
    double distance;
} plane;

/* The points run clockwise, seen from outside. Returns false if they are in a line. */
bool plane_from_points(const dvec3 points[3], plane *result);

/* Scales normal . x <= distance to a unit normal. Returns false if the normal is zero. */
bool plane_from_equation(dvec3 normal, double distance, plane *result);

#endif
