/* For a game in metres with Y up. A hull is always in map units with Z up, so such a game converts
 * what it gives the runtime with the hull_*_from_y_up calls, and what it gets back with the
 * hull_*_to_y_up ones. Optional, and all inline; see docs/game.md.
 *
 * The map's (x, y, z) is the game's (x, z, -y), as in glTF, Godot and three.js. For a left-handed
 * engine such as Unity, define HULL_LEFT_HANDED, and it is (x, z, y). Define that, and the scale,
 * before including any hull header. */
#ifndef HULL_Y_UP_H
#define HULL_Y_UP_H

#include "hull_scene.h"

/* With a power of two no conversion rounds, so the end of a trace is still a valid start. */
#ifndef HULL_UNITS_PER_METRE
#define HULL_UNITS_PER_METRE 32
#endif

/* ---- Lengths and speeds: a radius, a step's height, a depth ---- */

static inline float hull_from_metres(float metres)
{
    return metres * (float)(HULL_UNITS_PER_METRE);
}

static inline float hull_to_metres(float units)
{
    return units / (float)(HULL_UNITS_PER_METRE);
}

/* ---- Normals and other directions, which keep their length ---- */

static inline hull_vec3 hull_direction_from_y_up(hull_vec3 v)
{
#ifdef HULL_LEFT_HANDED
    return hull_vec(v.x, v.z, v.y);
#else
    return hull_vec(v.x, 0 - v.z, v.y); /* Unlike a minus sign, this leaves zero positive. */
#endif
}

static inline hull_vec3 hull_direction_to_y_up(hull_vec3 v)
{
#ifdef HULL_LEFT_HANDED
    return hull_vec(v.x, v.z, v.y);
#else
    return hull_vec(v.x, v.z, 0 - v.y);
#endif
}

/* ---- Positions, offsets, velocities and accelerations ---- */

static inline hull_vec3 hull_vec3_from_y_up(hull_vec3 v)
{
    return hull_direction_from_y_up(
        hull_vec(hull_from_metres(v.x), hull_from_metres(v.y), hull_from_metres(v.z)));
}

static inline hull_vec3 hull_vec3_to_y_up(hull_vec3 v)
{
    return hull_direction_to_y_up(
        hull_vec(hull_to_metres(v.x), hull_to_metres(v.y), hull_to_metres(v.z)));
}

/* ---- Rotations and poses ---- */

static inline hull_quat hull_quat_from_y_up(hull_quat q)
{
#ifdef HULL_LEFT_HANDED
    hull_quat turned = {0 - q.x, 0 - q.z, 0 - q.y, q.w}; /* A mirror reverses every turn. */
#else
    hull_quat turned = {q.x, 0 - q.z, q.y, q.w};
#endif
    return turned;
}

/* All zeros, which means no rotation to the runtime alone, becomes (0, 0, 0, 1). */
static inline hull_quat hull_quat_to_y_up(hull_quat q)
{
#ifdef HULL_LEFT_HANDED
    hull_quat turned = {0 - q.x, 0 - q.z, 0 - q.y, q.w};
#else
    hull_quat turned = {q.x, q.z, 0 - q.y, q.w};
#endif
    if (q.x == 0 && q.y == 0 && q.z == 0)
        turned.w = 1;
    return turned;
}

static inline hull_pose hull_pose_from_y_up(hull_pose pose)
{
    pose.position = hull_vec3_from_y_up(pose.position);
    pose.rotation = hull_quat_from_y_up(pose.rotation);
    return pose;
}

static inline hull_pose hull_pose_to_y_up(hull_pose pose)
{
    pose.position = hull_vec3_to_y_up(pose.position);
    pose.rotation = hull_quat_to_y_up(pose.rotation);
    return pose;
}

/* ---- Boxes and shapes. Where an axis is reversed, a box's two ends change places. ---- */

static inline hull_aabb hull_aabb_from_y_up(hull_aabb box)
{
    hull_aabb turned = {hull_vec3_from_y_up(box.mins), hull_vec3_from_y_up(box.maxs)};
#ifndef HULL_LEFT_HANDED
    float high = turned.mins.y;
    turned.mins.y = turned.maxs.y;
    turned.maxs.y = high;
#endif
    return turned;
}

static inline hull_aabb hull_aabb_to_y_up(hull_aabb box)
{
    hull_aabb turned = {hull_vec3_to_y_up(box.mins), hull_vec3_to_y_up(box.maxs)};
#ifndef HULL_LEFT_HANDED
    float high = turned.mins.z;
    turned.mins.z = turned.maxs.z;
    turned.maxs.z = high;
#endif
    return turned;
}

/* Takes what hull_box and the rest make of the game's numbers. The exception is hull_capsule, which
 * stands along Z: use the next call in its place. */
static inline hull_shape hull_shape_from_y_up(hull_shape shape)
{
    hull_aabb ends = {shape.mins, shape.maxs};
    if (shape.kind == HULL_SHAPE_BOX || shape.kind == HULL_SHAPE_ORIENTED_BOX) {
        ends = hull_aabb_from_y_up(ends);
        shape.mins = ends.mins;
        shape.maxs = ends.maxs;
    } else {
        shape.from = hull_vec3_from_y_up(shape.from);
        shape.to = hull_vec3_from_y_up(shape.to);
    }
    shape.radius = hull_from_metres(shape.radius);
    shape.rotation = hull_quat_from_y_up(shape.rotation);
    return shape;
}

/* An upright capsule for the runtime, from its radius and whole height in metres. */
static inline hull_shape hull_capsule_from_y_up(float radius, float height)
{
    return hull_capsule(hull_from_metres(radius), hull_from_metres(height));
}

/* ---- Results ---- */

static inline hull_hit hull_hit_to_y_up(hull_hit hit)
{
    hit.position = hull_vec3_to_y_up(hit.position);
    hit.point = hull_vec3_to_y_up(hit.point);
    hit.normal = hull_direction_to_y_up(hit.normal);
    return hit;
}

#endif
