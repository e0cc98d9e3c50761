/* Arithmetic on hull_vec3, which the runtime leaves to the game. */
#ifndef HULLWALK_VECTORS_H
#define HULLWALK_VECTORS_H

#include "hull_scene.h"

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

/* Angles are in degrees. Yaw 0 is +X and 90 is +Y; a positive pitch looks down. */
static inline hull_vec3 direction_of(float pitch, float yaw)
{
    hull_pose turned = {.rotation = hull_quat_from_angles(pitch, yaw, 0)};
    return hull_pose_to_world(turned, (hull_vec3){1, 0, 0});
}

#endif
