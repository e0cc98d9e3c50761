/* Where a stopped shape meets the convex that stopped it. The tests of round shapes find this on
 * the way. For a box it is worked out afterwards, and only for the contact that is reported. */
#include "gjk.h"
#include "triangle.h"

typedef struct stopped_box {
    dvec3 mins, maxs;
    double margin; /* Grown by this, it reaches the convex. */
} stopped_box;

/* The part of the box that faces a plane. Where that is an edge or a side, it is the middle of as
 * much of it as is within the convex's bounds. */
HULL_INLINE dvec3 facing_point(const stopped_box *box, const hull_convex *convex, dvec3 normal)
{
    dvec3 point;
    HULL_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        double low = box->mins.at[axis], high = box->maxs.at[axis];
        double middle = (dmax(low, convex->mins.at[axis]) + dmin(high, convex->maxs.at[axis])) / 2;
        /* Pushed to one end, with no branch, unless the normal has no part along this axis. */
        point.at[axis] = dclamp(middle - normal.at[axis] * HULL_NEVER, low, high);
    }
    return point;
}

HULL_INLINE dvec3 clamp_to_bounds(dvec3 point, const hull_convex *convex)
{
    return dvec_clamp(point, convex->mins, convex->maxs);
}

HULL_INLINE bool is_within_brush(const hull_convex *brush, dvec3 point)
{
    double widest = dvec_reach(dvec_sub(point, clamp_to_bounds(point, brush)));
    for (uint32_t i = HULL_SIDE_COUNT; i < brush->plane_end; i++) {
        hull_plane plane = convex_plane(brush, i);
        widest = dmax(plane_gap(&plane, point), widest);
    }
    return widest <= brush->touch;
}

/* Finds the part of a segment that is within some bounds, as two shares of its length. Returns
 * false if no part is. */
HULL_INLINE bool part_within(dvec3 from, dvec3 to, dvec3 low, dvec3 high, double part[2])
{
    dvec3 apart = dvec_max(dvec_sub(low, dvec_max(from, to)), dvec_sub(dvec_min(from, to), high));
    if (dmax(dmax(apart.x, apart.y), apart.z) > 0)
        return false;
    dvec3 along = dvec_sub(to, from);
    double enter = 0, exit = 1;
    HULL_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        double per_unit = 1 / (along.at[axis] != 0 ? along.at[axis] : HULL_NO_SPEED);
        double at_low = (low.at[axis] - from.at[axis]) * per_unit;
        double at_high = (high.at[axis] - from.at[axis]) * per_unit;
        enter = dmax(dmin(at_low, at_high), enter);
        exit = dmin(dmax(at_low, at_high), exit);
    }
    part[0] = enter;
    part[1] = exit;
    return enter <= exit;
}

/* The middle of the part of an edge that is within the box's margin. Returns false if no edge is
 * that near. */
static bool point_on_edge(const stopped_box *box, const hull_convex *convex, dvec3 *point)
{
    dvec3 low = dvec_along(dvec_sub(box->mins, convex->origin), dvec(1, 1, 1), -box->margin);
    dvec3 high = dvec_along(dvec_sub(box->maxs, convex->origin), dvec(1, 1, 1), box->margin);
    for (uint32_t i = 0; i < convex->edge_count; i++) {
        dvec3 from = convex_corner(convex, convex->edges[i].corners[0]);
        dvec3 to = convex_corner(convex, convex->edges[i].corners[1]);
        double part[2];
        if (part_within(from, to, low, high, part)) {
            double middle = (part[0] + part[1]) / 2;
            *point = dvec_add(convex->origin, dvec_along(from, dvec_sub(to, from), middle));
            return true;
        }
    }
    return false;
}

/* With no edge near, a corner of the box is over one of the faces. */
HULL_COLD static dvec3 point_on_any_face(const stopped_box *box, const hull_convex *convex,
                                         dvec3 normal)
{
    dvec3 point = clamp_to_bounds(facing_point(box, convex, normal), convex);
    double widest = -HULL_NEVER;
    for (uint32_t i = 0; i < convex->face_end; i++) {
        if (!convex_is_face(convex, i))
            continue;
        hull_plane face = convex_plane(convex, i);
        dvec3 facing = facing_point(box, convex, face.normal);
        double gap = plane_gap(&face, facing);
        if (gap > widest) {
            widest = gap;
            point = dvec_along(facing, face.normal, -gap);
        }
    }
    return point;
}

HULL_INLINE dvec3 aligned_box_point(const hull_sweep *sweep, const hull_convex *convex,
                                    const hull_contact *contact)
{
    dvec3 position = sweep_position(sweep, contact->stop), normal = dvec_from(contact->normal);
    stopped_box box = {dvec_add(position, sweep->shape->mins),
                       dvec_add(position, sweep->shape->maxs), sweep->skin + convex->touch};
    dvec3 point;
    if (convex->kind == HULL_CONVEX_BRUSH && contact->kind == HULL_CONTACT_FACE &&
        !sweep->thin_shape) {
        point = facing_point(&box, convex, normal);
        if (convex->plane_end == HULL_SIDE_COUNT)
            return clamp_to_bounds(point, convex);
        double gap = (contact->stop - contact->enter) * dvec_dot(normal, sweep_move(sweep));
        point = dvec_along(point, normal, -gap);
        if (is_within_brush(convex, point))
            return clamp_to_bounds(point, convex);
    }
    return point_on_edge(&box, convex, &point) ? point : point_on_any_face(&box, convex, normal);
}

#ifndef HULL_MINIMAL

/* The middle of the part of a turned box that faces the contact's plane, laid on that plane.
 * Returns false if that is not on the convex. */
static bool point_under_turned_box(const hull_sweep *sweep, const hull_convex *convex,
                                   const hull_contact *contact, dvec3 *point)
{
    const hull_proxy *box = sweep->shape;
    dvec3 normal = dvec_from(contact->normal);
    *point = dvec_add(sweep_position(sweep, contact->stop), box->centre);
    for (int arm = 0; arm < 3; arm++) {
        double rise = dvec_dot(normal, box->arms[arm]) * box->half[arm];
        if (fabs(rise) > HULL_LEVEL_ARM)
            *point = dvec_along(*point, box->arms[arm], -copysign(box->half[arm], rise));
    }
    if (convex->kind == HULL_CONVEX_TRIANGLE) {
        double height = dvec_dot(convex->normal, dvec_sub(*point, convex_corner(convex, 0)));
        *point = dvec_along(*point, convex->normal, -height);
        return fabs(height) <= sweep->skin + convex->touch &&
               triangle_edges_facing(convex, *point) == 0;
    }
    double gap = (contact->stop - contact->enter) * dvec_dot(normal, sweep_move(sweep));
    *point = dvec_along(*point, normal, -gap);
    if (!is_within_brush(convex, *point))
        return false;
    *point = clamp_to_bounds(*point, convex);
    return true;
}

/* Where a part of an edge is nearest to the side, edge or corner of the box that faces `normal`; if
 * they are parallel, its middle. All is in the box's frame. */
HULL_INLINE double share_nearest_to_box(const hull_proxy *box, dvec3 normal, double touch,
                                        dvec3 from, dvec3 along, const double part[2])
{
    double towards = 0, square = 0;
    HULL_UNROLL
    for (int arm = 0; arm < 3; arm++) {
        double rise = normal.at[arm] * box->half[arm];
        double step = fabs(rise) > touch ? along.at[arm] : 0;
        towards -= step * (from.at[arm] + copysign(box->half[arm], rise));
        square += step * step;
    }
    return square > touch * touch ? dclamp(towards / square, part[0], part[1])
                                  : (part[0] + part[1]) / 2;
}

/* The point of an edge that is nearest to a turned box. Returns false if no edge is within a
 * skin. */
static bool point_beside_turned_box(const hull_sweep *sweep, const hull_convex *convex,
                                    const hull_contact *contact, dvec3 *point)
{
    const hull_proxy *box = sweep->shape;
    dvec3 normal = dvec_from(contact->normal);
    dvec3 centre =
        dvec_sub(dvec_add(sweep_position(sweep, contact->stop), box->centre), convex->origin);
    double margin = sweep->skin + convex->touch;
    dvec3 high = dvec(box->half[0] + margin, box->half[1] + margin, box->half[2] + margin);

    /* A bit for each corner that is by the contact's plane. Past 64 corners they share bits, which
     * only lets more edges through to the test below. */
    double level = dvec_dot(normal, centre) - proxy_extent(box, normal) - 2 * margin;
    uint64_t near = 0;
    for (uint32_t i = 0; i < convex->corner_count; i++)
        near |= (uint64_t)(dvec_dot(normal, convex_corner(convex, i)) >= level) << i % 64;

    /* An edge that lies in that plane is likelier than one that only ends there. */
    for (uint64_t near_ends = 2; near_ends > 0; near_ends--) {
        for (uint32_t i = 0; i < convex->edge_count; i++) {
            const uint16_t *ends = convex->edges[i].corners;
            if ((near >> ends[0] % 64 & 1) + (near >> ends[1] % 64 & 1) != near_ends)
                continue;
            dvec3 from = convex_corner(convex, ends[0]), to = convex_corner(convex, ends[1]);
            dvec3 first = proxy_along_arms(box, dvec_sub(from, centre));
            dvec3 last = proxy_along_arms(box, dvec_sub(to, centre));
            double part[2];
            if (!part_within(first, last, dvec_scale(high, -1), high, part))
                continue;
            double share = share_nearest_to_box(box, proxy_along_arms(box, normal), convex->touch,
                                                first, dvec_sub(last, first), part);
            *point = dvec_add(convex->origin, dvec_along(from, dvec_sub(to, from), share));
            return true;
        }
    }
    return false;
}

#endif

HULL_COLD_IF_MINIMAL
dvec3 hull_contact_point(const hull_sweep *sweep, const hull_convex *convex,
                         const hull_contact *contact)
{
    HULL_ASSERT(contact_has_normal(contact) && !sweep_is_line(sweep));
#ifndef HULL_MINIMAL
    if (!sweep_is_aligned_box(sweep) || convex->kind == HULL_CONVEX_ROUND) {
        dvec3 point;
        if (convex->kind != HULL_CONVEX_ROUND && sweep->shape->arm_count == 3 &&
            !sweep->thin_shape &&
            ((contact->kind == HULL_CONTACT_FACE &&
              point_under_turned_box(sweep, convex, contact, &point)) ||
             point_beside_turned_box(sweep, convex, contact, &point)))
            return point;
        /* Held off a little, so that the cores are apart. */
        dvec3 centre = dvec_add(sweep_position(sweep, contact->stop), sweep->shape->centre);
        centre = dvec_along(dvec_sub(centre, convex->origin), dvec_from(contact->normal),
                            HULL_SKIN * sweep->tolerance);
        hull_simplex simplex = {.count = 0};
        return dvec_add(hull_gjk_nearest_point(sweep->shape, convex, centre, &simplex),
                        convex->origin);
    }
#endif
    return aligned_box_point(sweep, convex, contact);
}
