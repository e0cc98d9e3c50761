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

/* The core is the centre plus or minus each arm: none for a point or sphere, one for a capsule and
 * three for a box. Places are from the query's position. */
typedef struct hull_proxy {
    dvec3 mins, maxs; /* Of the whole shape. */
    dvec3 centre;
    double radius;
    double thinnest; /* Half its least width. */
    hull_proxy_kind kind;
    int arm_count;
    double half[3]; /* The arms' lengths. */
    dvec3 arms[3];  /* Unit length, and at right angles. */
} hull_proxy;

/* Returns false, and leaves `proxy` unfit for use, if the shape is not valid. */
bool hull_proxy_of_shape(hull_proxy *proxy, const hull_shape *shape);
/* The same shape as seen from a frame that is turned by `basis`. */
void hull_proxy_to_local(hull_proxy *local, const hull_proxy *proxy, const hull_basis *basis);
/* The same shape, grown until half its least width is `thinnest`. */
void hull_proxy_thicken(hull_proxy *thick, const hull_proxy *proxy, double thinnest);
/* The box around a sphere or capsule, along its arm. */
void hull_proxy_box_around(hull_proxy *box, const hull_proxy *round);

/* How far the core reaches from its centre along `direction`. */
static inline double proxy_extent(const hull_proxy *proxy, dvec3 direction)
{
    double extent = 0;
    for (int arm = 0; arm < proxy->arm_count; arm++)
        extent += fabs(dvec_dot(proxy->arms[arm], direction)) * proxy->half[arm];
    return extent;
}

/* From the centre to a point of the core that reaches that far. */
static inline dvec3 proxy_support(const hull_proxy *proxy, dvec3 direction)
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
    return dmax(dvec_reach(proxy->mins), dvec_reach(proxy->maxs));
}

#endif
