/* Combining rotations. */
#ifndef HULL_TURNS_H
#define HULL_TURNS_H

#include "shapes/frame.h"

static inline hull_quat quat_undo(hull_quat q)
{
    return (hull_quat){-q.x, -q.y, -q.z, q.w};
}

/* One rotation and then another, of unit length. */
static inline hull_quat quat_then(hull_quat first, hull_quat second)
{
    dvec3 a = dvec(second.x, second.y, second.z);
    dvec3 b = dvec(first.x, first.y, first.z);
    double aw = quat_turns(second) ? second.w : 1;
    double bw = quat_turns(first) ? first.w : 1;
    dvec3 axis = dvec_along(dvec_along(dvec_cross(a, b), a, bw), b, aw);
    double w = aw * bw - dvec_dot(a, b);
    double length = sqrt(dvec_dot(axis, axis) + w * w);
    hull_vec3 unit = dvec_round(dvec_scale(axis, 1 / length));
    return (hull_quat){unit.x, unit.y, unit.z, (float)(w / length)};
}

#endif
