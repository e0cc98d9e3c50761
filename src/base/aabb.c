/* Tests between plain boxes, which need no hull. */
#include "tolerances.h"
#include "vector.h"

bool hull_aabbs_touch(hull_aabb a, hull_aabb b)
{
    return hull_aabb_is_valid(a) && hull_aabb_is_valid(b) && aabbs_touch_unchecked(a, b);
}

bool hull_point_in_aabb(hull_vec3 point, hull_aabb box)
{
    return hull_aabbs_touch((hull_aabb){point, point}, box);
}

static bool sweep_plain_box(hull_aabb moving, dvec3 move, hull_aabb box, float *fraction,
                            hull_vec3 *normal)
{
    if (!hull_aabb_is_valid(moving) || !hull_aabb_is_valid(box))
        return false;
    dvec3 low = dvec_sub(dvec_from(box.mins), dvec_from(moving.maxs));
    dvec3 high = dvec_sub(dvec_from(box.maxs), dvec_from(moving.mins));
    double enter = -HULL_NEVER, exit = 1;
    dvec3 facing = dvec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        double speed = move.at[axis];
        if (speed == 0) {
            if (low.at[axis] > 0 || high.at[axis] < 0)
                return false;
            continue;
        }
        double front = (speed > 0 ? low : high).at[axis] / speed;
        exit = dmin((speed > 0 ? high : low).at[axis] / speed, exit);
        if (front >= 0 && front > enter) {
            enter = front;
            facing = dvec_axis(axis, speed > 0 ? -1 : 1);
        }
    }
    enter = dmax(enter, 0);
    if (enter > exit)
        return false;
    if (fraction)
        *fraction = (float)enter;
    if (normal)
        *normal = dvec_round(facing);
    return true;
}

bool hull_line_hits_aabb(hull_vec3 start, hull_vec3 end, hull_aabb box, float *fraction,
                         hull_vec3 *normal)
{
    return hull_is_finite(end) &&
           sweep_plain_box((hull_aabb){start, start}, dvec_sub(dvec_from(end), dvec_from(start)),
                           box, fraction, normal);
}

bool hull_moving_aabb_hits_aabb(hull_aabb moving, hull_vec3 move, hull_aabb box, float *fraction,
                                hull_vec3 *normal)
{
    return hull_is_finite(move) && sweep_plain_box(moving, dvec_from(move), box, fraction, normal);
}
