/* Arithmetic on hull_vec3, which the runtime leaves to the game. Like mechanisms.h, it uses only
 * the public API. */
#ifndef TOOLS_VECTORS_H
#define TOOLS_VECTORS_H

#include "hull.h"
#include "hull_voxel.h" /* For hull_direction_from_angles. */

#include <math.h>

#define DEGREE 0.017453292f /* In radians. */
#define UP ((hull_vec3){0, 0, 1})

static inline hull_vec3 plus(hull_vec3 a, hull_vec3 b)
{
    return (hull_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline hull_vec3 times(hull_vec3 v, float factor)
{
    return (hull_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline hull_vec3 minus(hull_vec3 a, hull_vec3 b)
{
    return plus(a, times(b, -1));
}

static inline float dot(hull_vec3 a, hull_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float length(hull_vec3 v)
{
    return sqrtf(dot(v, v));
}

/* Gives `a` at 0 and `b` at 1. */
static inline hull_vec3 lerp(hull_vec3 a, hull_vec3 b, float fraction)
{
    return plus(times(a, 1 - fraction), times(b, fraction));
}

static inline hull_vec3 at_most(hull_vec3 v, float longest)
{
    return length(v) > longest ? times(v, longest / length(v)) : v;
}

static inline hull_aabb grown(hull_aabb box, hull_vec3 margin)
{
    return (hull_aabb){minus(box.mins, margin), plus(box.maxs, margin)};
}

#endif
