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

#ifndef HULL_MINIMAL

bool hull_proxy_turn_box(hull_proxy *box, hull_quat rotation)
{
    if (!quat_is_finite(rotation))
        return false;
    box->own_arms = basis_from_quat(rotation);
    box->arms = box->own_arms.axes;
    box->centre = basis_to_world(&box->own_arms, box->centre);
    measure_proxy(box);
    return true;
}

void hull_proxy_tilt_capsule(hull_proxy *capsule, const hull_shape *shape)
{
    dvec3 half = dvec_scale(dvec_sub(dvec_from(shape->to), dvec_from(shape->from)), 0.5);
    capsule->kind = dvec_is_axial(half) ? HULL_PROXY_ALIGNED_ROUND : HULL_PROXY_OTHER;
    capsule->arm_count = 1;
    capsule->half[0] = dvec_length(half);
    capsule->own_arms.axes[0] = dvec_unit(half);
    capsule->arms = capsule->own_arms.axes;
}

void hull_proxy_to_local(hull_proxy *local, const hull_proxy *proxy, const hull_basis *basis)
{
    HULL_ASSERT(proxy->kind != HULL_PROXY_POINT);
    *local = *proxy;
    local->centre = basis_to_local(basis, proxy->centre);
    for (int arm = 0; arm < proxy->arm_count; arm++)
        local->own_arms.axes[arm] = basis_to_local(basis, proxy->arms[arm]);
    local->arms = local->own_arms.axes;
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
                        .arms = box->own_arms.axes,
                        .own_arms = {{first, second, dvec_cross(first, second)}}};
    measure_proxy(box);
}

#endif

bool hull_proxy_of_shape(hull_proxy *proxy, const hull_shape *shape)
{
    return proxy_of_shape(proxy, shape, shape->kind);
}

HULL_COLD void hull_proxy_thicken(hull_proxy *thick, const hull_proxy *proxy, double thinnest)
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
