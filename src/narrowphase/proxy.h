/* A query's shape as a convex proxy: a core, grown by a radius. */
#ifndef HULL_PROXY_H
#define HULL_PROXY_H

#include "../base/rotation.h"
#include "../base/tolerances.h"

/* What a shape is in some frame. The first three have vector tests against brushes. */
typedef enum hull_proxy_kind {
    HULL_PROXY_POINT,
    HULL_PROXY_ALIGNED_BOX,   /* Its sides lie along the axes. */
    HULL_PROXY_ALIGNED_ROUND, /* A sphere, or a capsule that lies along an axis. */
    HULL_PROXY_OTHER
} hull_proxy_kind;

/* The core is the centre plus or minus each *arm*, or half-axis: none for a point or sphere, one
 * for a capsule and three for a box. Places are from the query's position. */
typedef struct hull_proxy {
    dvec3 mins, maxs; /* Of the whole shape. */
    dvec3 centre;
    double radius;
    double thinnest; /* Half its least width; HULL_NEVER for a point, which is never thickened. */
    hull_proxy_kind kind;
    int arm_count;
    double half[3]; /* The arms' lengths. */
    /* Unit length, and at right angles. It points to the world's axes or to `own_arms`, so a copy
     * of a proxy must not outlive the original. */
    const dvec3 *arms;
    hull_basis own_arms;
} hull_proxy;

/* Returns false, and leaves `proxy` unfit for use, if the shape is not valid. */
bool hull_proxy_of_shape(hull_proxy *proxy, const hull_shape *shape);
/* The same shape as seen from a frame that is turned by `basis`. */
void hull_proxy_to_local(hull_proxy *local, const hull_proxy *proxy, const hull_basis *basis);
/* The same shape, grown until half its least width is `thinnest`. */
void hull_proxy_thicken(hull_proxy *thick, const hull_proxy *proxy, double thinnest);
/* The box around a sphere or capsule, along its arm. */
void hull_proxy_box_around(hull_proxy *box, const hull_proxy *round);

/* ---- hull_proxy_of_shape, inline ---- */

static const dvec3 proxy_axes[3] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};

/* Turns an aligned box about the query's position. Returns false if the rotation is not valid. */
bool hull_proxy_turn_box(hull_proxy *box, hull_quat rotation);
/* Sets the arm of a capsule that does not stand upright. */
void hull_proxy_tilt_capsule(hull_proxy *capsule, const hull_shape *shape);

HULL_INLINE bool proxy_of_point(hull_proxy *proxy)
{
    proxy->mins = proxy->maxs = proxy->centre = dvec(0, 0, 0);
    proxy->radius = 0;
    proxy->thinnest = HULL_NEVER;
    proxy->kind = HULL_PROXY_POINT;
    proxy->arm_count = 0;
    proxy->arms = proxy_axes;
    return true;
}

HULL_INLINE bool proxy_of_box(hull_proxy *proxy, const hull_shape *shape)
{
    dvec3 mins = dvec_from_fresh(&shape->mins), maxs = dvec_from_fresh(&shape->maxs);
    dvec3 half = dvec_scale(dvec_sub(maxs, mins), 0.5);
    double thinnest = dmin(dmin(half.x, half.y), half.z);
    proxy->mins = mins;
    proxy->maxs = maxs;
    proxy->centre = dvec_add(mins, half);
    proxy->radius = 0;
    proxy->thinnest = thinnest;
    proxy->kind = HULL_PROXY_ALIGNED_BOX;
    proxy->arm_count = 3;
    proxy->half[0] = half.x;
    proxy->half[1] = half.y;
    proxy->half[2] = half.z;
    proxy->arms = proxy_axes;
    /* No sum of floats comes near HULL_NEVER, unless one of them is not finite. */
    return half.x + half.y + half.z < HULL_NEVER && thinnest >= 0;
}

HULL_INLINE bool proxy_of_round(hull_proxy *proxy, const hull_shape *shape)
{
    dvec3 from = dvec_from_fresh(&shape->from);
    dvec3 to = dvec_from_fresh(shape->kind == HULL_SHAPE_SPHERE ? &shape->from : &shape->to);
    double radius = shape->radius, half_height = fabs(to.z - from.z) / 2;
    proxy->mins = dvec_along(dvec_min(from, to), dvec(1, 1, 1), -radius);
    proxy->maxs = dvec_along(dvec_max(from, to), dvec(1, 1, 1), radius);
    proxy->centre = dvec_scale(dvec_add(from, to), 0.5);
    proxy->radius = proxy->thinnest = radius;
    proxy->kind = HULL_PROXY_ALIGNED_ROUND;
    proxy->arm_count = half_height > 0;
    proxy->half[0] = half_height;
    proxy->arms = &proxy_axes[2];
    double lean = fabs(to.x - from.x) + fabs(to.y - from.y);
    if (!(lean + half_height + radius < HULL_NEVER && radius >= 0))
        return false;
    if (HULL_UNLIKELY(lean > 0))
        hull_proxy_tilt_capsule(proxy, shape);
    return true;
}

/* `kind` is the shape's, given apart so that a caller who knows it gets only that code. */
HULL_INLINE bool proxy_of_shape(hull_proxy *proxy, const hull_shape *shape, uint32_t kind)
{
    switch (kind) {
    case HULL_SHAPE_POINT:
        return proxy_of_point(proxy);
    case HULL_SHAPE_BOX:
        return proxy_of_box(proxy, shape);
#ifndef HULL_MINIMAL
    case HULL_SHAPE_SPHERE:
    case HULL_SHAPE_CAPSULE:
        return proxy_of_round(proxy, shape);
    case HULL_SHAPE_ORIENTED_BOX:
        return proxy_of_box(proxy, shape) && hull_proxy_turn_box(proxy, shape->rotation);
#endif
    default:
        return false;
    }
}

/* ---- Measuring one ---- */

/* How far the core reaches from its centre along `direction`. */
static inline double proxy_extent(const hull_proxy *proxy, dvec3 direction)
{
    const dvec3 *arms = proxy->arms;
    double extent = proxy->arm_count > 0 ? fabs(dvec_dot(arms[0], direction)) * proxy->half[0] : 0;
    if (proxy->arm_count < 3)
        return extent;
    return extent + fabs(dvec_dot(arms[1], direction)) * proxy->half[1] +
           fabs(dvec_dot(arms[2], direction)) * proxy->half[2];
}

/* A vector in the frame of a box. */
HULL_MAY_INLINE dvec3 proxy_along_arms(const hull_proxy *box, dvec3 v)
{
    return dvec(dvec_dot(box->arms[0], v), dvec_dot(box->arms[1], v), dvec_dot(box->arms[2], v));
}

/* From the centre to a point of the core that reaches that far. */
HULL_MAY_INLINE dvec3 proxy_support(const hull_proxy *proxy, dvec3 direction)
{
    dvec3 support = dvec(0, 0, 0);
    for (int arm = 0; arm < proxy->arm_count; arm++) {
        double along = dvec_dot(proxy->arms[arm], direction);
        support = dvec_along(support, proxy->arms[arm], copysign(proxy->half[arm], along));
    }
    return support;
}

/* The least of normal . p over the points p of the bounds. For an aligned box this is exact where
 * proxy_extent would lose one side of a huge box to the rounding of its centre. */
static inline double proxy_bounds_support(const hull_proxy *proxy, dvec3 normal)
{
    return dmin(normal.x * proxy->mins.x, normal.x * proxy->maxs.x) +
           dmin(normal.y * proxy->mins.y, normal.y * proxy->maxs.y) +
           dmin(normal.z * proxy->mins.z, normal.z * proxy->maxs.z);
}

/* The largest coordinate of any of its points. */
static inline double proxy_reach(const hull_proxy *proxy)
{
    /* The low corner is below the high one, so no magnitudes need be taken. */
    dvec3 reach = dvec_max(proxy->maxs, dvec_scale(proxy->mins, -1));
    return dmax(dmax(reach.x, reach.y), reach.z);
}

#endif
