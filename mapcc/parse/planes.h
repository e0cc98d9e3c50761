/* Planes from what a map writes, and moving them about. */
#ifndef MAPCC_READ_PLANES_H
#define MAPCC_READ_PLANES_H

#include "level/level.h"

/* The points run clockwise, seen from outside. Returns false if they are in a line. */
bool plane_from_points(const dvec3 points[3], plane *result);

/* Scales normal . x <= distance to a unit normal. Returns false if the normal is zero. */
bool plane_from_equation(dvec3 normal, double distance, plane *result);

/* An affine map. Normals need axes of their own, since the scale may be uneven. */
typedef struct placement {
    dvec3 axes[3], normal_axes[3];
    dvec3 offset;
    bool moves; /* False for the identity. */
} placement;

/* Scales, then turns by pitch, yaw and roll in degrees, then shifts. No scale may be zero. */
placement placement_make(dvec3 scale, dvec3 angles, dvec3 offset);
placement placement_shift(dvec3 offset);
/* `inner` first, then `outer`. */
placement placement_combine(const placement *outer, const placement *inner);
dvec3 place_point(const placement *where, dvec3 point);
bool place_plane(const placement *where, plane source, plane *result);

#endif
