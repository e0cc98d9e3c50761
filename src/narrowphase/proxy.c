/* Shapes as a game makes them, and as the narrow phase takes them. */
#include "proxy.h"

hull_shape hull_box(hull_vec3 mins, hull_vec3 maxs)
{
    return (hull_shape){.kind = HULL_SHAPE_BOX, .mins = mins, .maxs = maxs};
}

hull_shape hull_oriented_box(hull_vec3 mins, hull_vec3 maxs, hull_quat rotation)
{
    return (hull_shape){
        .kind = HULL_SHAPE_ORIENTED_BOX, .mins = mins, .maxs = maxs, .rotation = rotation};
}

hull_shape hull_sphere(float radius)
{
    return (hull_shape){.kind = HULL_SHAPE_SPHERE, .radius = radius};
}

hull_shape hull_capsule_between(hull_vec3 from, hull_vec3 to, float radius)
{
    return (hull_shape){.kind = HULL_SHAPE_CAPSULE, .radius = radius, .from = from, .to = to};
}

hull_shape hull_capsule(float radius, float height)
{
    /* Written so that a NaN height reaches the shape, and gets the query refused. */
    float half = height / 2 < radius ? 0 : height / 2 - radius;
    return hull_capsule_between((hull_vec3){0, 0, -half}, (hull_vec3){0, 0, half}, radius);
}

/* Works out the bounds and the kind from the rest. */
static void measure_proxy(hull_proxy *proxy)
{
    dvec3 half = dvec(proxy->radius, proxy->radius, proxy->radius);
    bool is_aligned = true;
    for (int arm = 0; arm < proxy->arm_count; arm++) {
        dvec3 along = proxy->arms[arm];
        half =
            dvec_along(half, dvec(fabs(along.x), fabs(along.y), fabs(along.z)), proxy->half[arm]);
        is_aligned &= dvec_is_axial(along);
    }
    proxy->mins = dvec_sub(proxy->centre, half);
    proxy->maxs = dvec_add(proxy->centre, half);
    proxy->kind = !is_aligned             ? HULL_PROXY_OTHER
                  : proxy->arm_count == 3 ? HULL_PROXY_ALIGNED_BOX
                                          : HULL_PROXY_ALIGNED_ROUND;
}

HULL_INLINE bool proxy_of_point(hull_proxy *proxy)
{
    proxy->mins = proxy->maxs = proxy->centre = dvec(0, 0, 0);
    proxy->radius = proxy->thinnest = 0;
    proxy->kind = HULL_PROXY_POINT;
    proxy->arm_count = 0;
    return true;
}

HULL_INLINE bool proxy_of_box(hull_proxy *proxy, const hull_shape *shape)
{
    dvec3 mins = dvec_from(shape->mins), maxs = dvec_from(shape->maxs);
    dvec3 half = dvec_scale(dvec_sub(maxs, mins), 0.5);
    proxy->mins = mins;
    proxy->maxs = maxs;
    proxy->centre = dvec_scale(dvec_add(mins, maxs), 0.5);
    proxy->radius = 0;
    proxy->thinnest = dmin(dmin(half.x, half.y), half.z);
    proxy->kind = HULL_PROXY_ALIGNED_BOX;
    proxy->arm_count = 3;
    HULL_UNROLL
    for (int arm = 0; arm < 3; arm++) {
        proxy->half[arm] = half.at[arm];
        proxy->arms[arm] = dvec_axis(arm, 1);
    }
    /* No sum of floats overflows a double, so this one is finite just if they all are. */
    return isfinite(half.x + half.y + half.z) && proxy->thinnest >= 0;
}

#ifndef HULL_MINIMAL

static bool proxy_of_oriented_box(hull_proxy *proxy, const hull_shape *shape)
{
    if (!proxy_of_box(proxy, shape) || !quat_is_finite(shape->rotation))
        return false;
    hull_basis basis = basis_from_quat(shape->rotation);
    proxy->centre = basis_to_world(&basis, proxy->centre);
    for (int arm = 0; arm < 3; arm++)
        proxy->arms[arm] = basis.axes[arm];
    measure_proxy(proxy);
    return true;
}

HULL_INLINE bool proxy_of_capsule(hull_proxy *proxy, dvec3 from, dvec3 to, double radius)
{
    dvec3 half = dvec_scale(dvec_sub(to, from), 0.5);
    proxy->mins = dvec_along(dvec_min(from, to), dvec(1, 1, 1), -radius);
    proxy->maxs = dvec_along(dvec_max(from, to), dvec(1, 1, 1), radius);
    proxy->centre = dvec_scale(dvec_add(from, to), 0.5);
    proxy->radius = proxy->thinnest = radius;
    proxy->kind = HULL_PROXY_ALIGNED_ROUND;
    proxy->half[0] = fabs(half.z);
    proxy->arms[0] = dvec(0, 0, 1);
    if (HULL_UNLIKELY(half.x != 0 || half.y != 0)) {
        proxy->kind = dvec_is_axial(half) ? HULL_PROXY_ALIGNED_ROUND : HULL_PROXY_OTHER;
        proxy->half[0] = dvec_length(half);
        proxy->arms[0] = dvec_unit(half);
    }
    proxy->arm_count = proxy->half[0] > 0;
    return isfinite(half.x + half.y + half.z + radius) && radius >= 0;
}

void hull_proxy_to_local(hull_proxy *local, const hull_proxy *proxy, const hull_basis *basis)
{
    HULL_ASSERT(proxy->kind != HULL_PROXY_POINT);
    *local = *proxy;
    local->centre = basis_to_local(basis, proxy->centre);
    for (int arm = 0; arm < proxy->arm_count; arm++)
        local->arms[arm] = basis_to_local(basis, proxy->arms[arm]);
    measure_proxy(local);
}

void hull_proxy_box_around(hull_proxy *box, const hull_proxy *round)
{
    dvec3 first = round->arm_count ? round->arms[0] : dvec(0, 0, 1);
    dvec3 second = dvec_unit(dvec_perpendicular(first));
    *box = (hull_proxy){.centre = round->centre,
                        .thinnest = round->radius,
                        .arm_count = 3,
                        .half = {round->half[0] + round->radius, round->radius, round->radius},
                        .arms = {first, second, dvec_cross(first, second)}};
    measure_proxy(box);
}

#endif

bool hull_proxy_of_shape(hull_proxy *proxy, const hull_shape *shape)
{
    if (shape->kind == HULL_SHAPE_POINT)
        return proxy_of_point(proxy);
    if (shape->kind == HULL_SHAPE_BOX)
        return proxy_of_box(proxy, shape);
#ifndef HULL_MINIMAL
    if (shape->kind == HULL_SHAPE_CAPSULE || shape->kind == HULL_SHAPE_SPHERE) {
        const hull_vec3 *to = shape->kind == HULL_SHAPE_SPHERE ? &shape->from : &shape->to;
        return proxy_of_capsule(proxy, dvec_from(shape->from), dvec_from(*to), shape->radius);
    }
    if (shape->kind == HULL_SHAPE_ORIENTED_BOX)
        return proxy_of_oriented_box(proxy, shape);
#endif
    return false;
}

void hull_proxy_thicken(hull_proxy *thick, const hull_proxy *proxy, double thinnest)
{
    HULL_ASSERT(proxy->kind != HULL_PROXY_POINT && proxy->thinnest < thinnest);
    *thick = *proxy;
    thick->thinnest = thinnest;
    if (proxy->arm_count < 3)
        thick->radius = thinnest;
    for (int arm = 0; arm < 3 && proxy->arm_count == 3; arm++)
        thick->half[arm] = dmax(proxy->half[arm], thinnest);
    measure_proxy(thick);
}
