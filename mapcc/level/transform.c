#include "transform.h"

static dvec3 apply_axes(const dvec3 axes[3], dvec3 v)
{
    return dvec_along(dvec_along(dvec_scale(axes[0], v.x), axes[1], v.y), axes[2], v.z);
}

transform transform_translation(dvec3 offset)
{
    transform result = {.offset = offset, .moves = dvec_reach(offset) > 0};
    for (int axis = 0; axis < 3; axis++)
        result.axes[axis].at[axis] = result.normal_axes[axis].at[axis] = 1;
    return result;
}

/* Turns `v` about an axis, anticlockwise seen from its tip. */
static dvec3 rotate_about(dvec3 v, int axis, double degrees)
{
    double sine, cosine;
    hull_sin_cos(degrees, &sine, &cosine);
    int from = (axis + 1) % 3, to = (axis + 2) % 3;
    dvec3 turned = v;
    turned.at[from] = v.at[from] * cosine - v.at[to] * sine;
    turned.at[to] = v.at[from] * sine + v.at[to] * cosine;
    return turned;
}

transform transform_make(dvec3 scale, dvec3 angles, dvec3 offset)
{
    transform result = transform_translation(offset);
    for (int axis = 0; axis < 3; axis++) {
        dvec3 rolled = rotate_about(result.axes[axis], 0, angles.z);
        dvec3 turned = rotate_about(rotate_about(rolled, 1, angles.x), 2, angles.y);
        result.axes[axis] = dvec_scale(turned, scale.at[axis]);
        result.normal_axes[axis] = dvec_scale(turned, 1 / scale.at[axis]);
    }
    result.moves = true;
    return result;
}

bool transform_from_axes(const dvec3 axes[3], dvec3 offset, transform *result)
{
    const double least_volume = 1e-18; /* As from the least scale, along every axis. */
    double volume = dvec_dot(axes[0], dvec_cross(axes[1], axes[2]));
    if (!(fabs(volume) >= least_volume))
        return false;
    *result = (transform){.offset = offset, .moves = true};
    for (int axis = 0; axis < 3; axis++) {
        result->axes[axis] = axes[axis];
        result->normal_axes[axis] =
            dvec_scale(dvec_cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]), 1 / volume);
    }
    return true;
}

transform transform_combine(const transform *outer, const transform *inner)
{
    transform result = {.offset = transform_point(outer, inner->offset),
                        .moves = outer->moves || inner->moves};
    for (int axis = 0; axis < 3; axis++) {
        result.axes[axis] = apply_axes(outer->axes, inner->axes[axis]);
        result.normal_axes[axis] = apply_axes(outer->normal_axes, inner->normal_axes[axis]);
    }
    return result;
}

dvec3 transform_point(const transform *where, dvec3 point)
{
    return dvec_add(apply_axes(where->axes, point), where->offset);
}

dvec3 transform_gradient(const transform *where, dvec3 gradient)
{
    return apply_axes(where->normal_axes, gradient);
}

bool transform_mirrors(const transform *where)
{
    return dvec_dot(where->axes[0], dvec_cross(where->axes[1], where->axes[2])) < 0;
}

bool transform_plane(const transform *where, plane source, plane *result)
{
    if (!where->moves) {
        *result = source;
        return true;
    }
    dvec3 normal = transform_gradient(where, source.normal);
    return plane_from_equation(normal, source.distance + dvec_dot(normal, where->offset), result);
}
