/* Rotations and placements in double. */
#ifndef HULL_ROTATION_H
#define HULL_ROTATION_H

#include "vector.h"

/* Where a local X, Y and Z point. */
typedef struct hull_basis {
    dvec3 axes[3];
} hull_basis;

typedef struct hull_frame {
    hull_basis basis;
    dvec3 origin;
} hull_frame;

static inline bool quat_turns(hull_quat q)
{
    return q.x != 0 || q.y != 0 || q.z != 0;
}

HULL_MAY_INLINE bool quat_is_finite(hull_quat q)
{
    return hull_is_finite((hull_vec3){q.x, q.y, q.z}) && isfinite(q.w);
}

/* Dividing last makes right angles exact, whatever the quaternion's length. */
HULL_MAY_INLINE hull_basis basis_from_quat(hull_quat q)
{
    if (!quat_turns(q))
        return (hull_basis){{dvec(1, 0, 0), dvec(0, 1, 0), dvec(0, 0, 1)}};
    double x = q.x, y = q.y, z = q.z, w = q.w;
    double xx = x * x, yy = y * y, zz = z * z, ww = w * w;
    double square = (xx + yy) + (zz + ww);
    return (hull_basis){{
        dvec(((ww + xx) - (yy + zz)) / square, 2 * (x * y + z * w) / square,
             2 * (x * z - y * w) / square),
        dvec(2 * (x * y - z * w) / square, ((ww + yy) - (xx + zz)) / square,
             2 * (y * z + x * w) / square),
        dvec(2 * (x * z + y * w) / square, 2 * (y * z - x * w) / square,
             ((ww + zz) - (xx + yy)) / square),
    }};
}

static inline dvec3 basis_to_world(const hull_basis *basis, dvec3 v)
{
    const dvec3 *axes = basis->axes;
    return dvec_along(dvec_along(dvec_scale(axes[0], v.x), axes[1], v.y), axes[2], v.z);
}

static inline dvec3 basis_to_local(const hull_basis *basis, dvec3 v)
{
    const dvec3 *axes = basis->axes;
    return dvec(dvec_dot(axes[0], v), dvec_dot(axes[1], v), dvec_dot(axes[2], v));
}

HULL_MAY_INLINE dvec3 frame_to_world(const hull_frame *frame, dvec3 point)
{
    return dvec_add(basis_to_world(&frame->basis, point), frame->origin);
}

HULL_MAY_INLINE dvec3 frame_to_local(const hull_frame *frame, dvec3 point)
{
    return basis_to_local(&frame->basis, dvec_sub(point, frame->origin));
}

HULL_MAY_INLINE hull_quat quat_conjugate(hull_quat q)
{
    return (hull_quat){-q.x, -q.y, -q.z, q.w};
}

/* The rotation by `first` and then by `second`, of unit length. */
HULL_MAY_INLINE hull_quat quat_multiply(hull_quat second, hull_quat first)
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
