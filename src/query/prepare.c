#include "prepare.h"

#include <string.h>

/* The point of the line through two points where one coordinate has a given value. Products of
 * floats are exact in double, so this keeps its precision however far away the two points are. */
static dvec3 point_at_coordinate(dvec3 start, dvec3 end, int main_axis, double value)
{
    double from = start.at[main_axis], to = end.at[main_axis];
    dvec3 point;
    for (int axis = 0; axis < 3; axis++) {
        double move = end.at[axis] - start.at[axis];
        point.at[axis] =
            move == 0 ? start.at[axis]
                      : ((start.at[axis] * to - end.at[axis] * from) + value * move) / (to - from);
    }
    point.at[main_axis] = value;
    return point;
}

HULL_COLD bool hull_shorten(hull_cast *cast, const hull_colliders *colliders)
{
    dvec3 start = cast->sweep.start, end = cast->sweep.end;
    hull_aabb bounds;
    memcpy(&bounds, colliders->bounds, sizeof bounds);
    /* More than any skin, and than the rounding of a huge box's sides. */
    double margin = 16 + 0x1p-40 * proxy_reach(&cast->shape);
    dvec3 low =
        dvec_along(dvec_sub(dvec_from(bounds.mins), cast->shape.maxs), dvec(1, 1, 1), -margin);
    dvec3 high =
        dvec_along(dvec_sub(dvec_from(bounds.maxs), cast->shape.mins), dvec(1, 1, 1), margin);
    int main_axis = dvec_main_axis(dvec_sub(end, start));
    double from = start.at[main_axis], to = end.at[main_axis];
    if (fabs(to - from) > HULL_ORDINARY_REACH) {
        double first = dclamp(from, low.at[main_axis], high.at[main_axis]);
        double last = dclamp(to, low.at[main_axis], high.at[main_axis]);
        if (first == last)
            return false;
        if (first != from)
            cast->sweep.start = point_at_coordinate(start, end, main_axis, first);
        if (last != to)
            cast->sweep.end = point_at_coordinate(start, end, main_axis, last);
        cast->first = dmax((first - from) / (to - from), 0);
        cast->length = (last - first) / (to - from);
        cast->sweep.growth = HULL_SHORTENED_GROWTH;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (dmin(cast->sweep.start.at[axis], cast->sweep.end.at[axis]) > high.at[axis] ||
            dmax(cast->sweep.start.at[axis], cast->sweep.end.at[axis]) < low.at[axis])
            return false;
    }
    return true;
}

hull_readiness hull_prepare(hull_cast *cast, const hull_colliders *colliders,
                            const hull_query *query, const hull_vec3 *end)
{
    if (!colliders || !cast_prepare(cast, colliders, query, end, query->shape.kind))
        return HULL_REFUSED;
    if (cast_is_ordinary(cast))
        return HULL_READY;
    if (!hull_is_finite(query->start) || !hull_is_finite(*end))
        return HULL_REFUSED;
    return hull_shorten(cast, colliders) ? HULL_READY : HULL_OUT_OF_REACH;
}
