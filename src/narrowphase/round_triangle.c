/* A sphere or capsule against a slanted triangle: round.c, for the one plane that faces the shape.
 * That keeps most shapes out, or they land within it. advancement.c takes the rest. */
#include "clip.h"
#include "triangle.h"

#ifndef HULL_MINIMAL

bool hull_round_meets_triangle(const hull_sweep *sweep, const hull_convex *triangle, double limit,
                               hull_contact *contact)
{
    const hull_proxy *shape = sweep->shape;
    HULL_ASSERT(shape->arm_count < 3 && shape->radius >= HULL_LEAST_ROUND_RADIUS * triangle->touch);
    if (triangle->face_end == HULL_SIDE_COUNT)
        return hull_round_meets(sweep, triangle, contact);

    const double touch = triangle->touch;
    dvec3 corner = dvec_load(triangle->triangle->corners[0]);
    dvec3 start = dvec_add(sweep->start, shape->centre), end = dvec_add(sweep->end, shape->centre);
    double height = dvec_dot(triangle->normal, dvec_sub(start, corner));
    dvec3 normal = dvec_scale(triangle->normal, copysign(1, height));
    dvec3 arm = shape->arm_count ? dvec_scale(shape->arms[0], shape->half[0]) : dvec(0, 0, 0);
    double rise = dvec_dot(normal, arm), reach = fabs(rise) + shape->radius;
    double start_gap = fabs(height) - reach;
    if (start_gap < -touch)
        return hull_round_meets_edges(sweep, triangle, 0, false, limit, contact);

    double end_gap = dvec_dot(normal, dvec_sub(end, corner)) - reach;
    double level = dclamp(start_gap - touch, -touch, 0);
    if (end_gap >= level)
        return start_gap < touch && contact_near_miss(contact, 1);
    double per_unit = 1 / (start_gap - end_gap);
    double stop = dclamp((start_gap - sweep->skin) * per_unit, 0, 1);
    double enter = dmin((start_gap - level) * per_unit, 1);
    if (stop > limit)
        return false;
    /* A capsule that lies level may land on the face with neither end over it. */
    if (shape->arm_count && fabs(rise) <= HULL_LEVEL_ARM)
        return hull_round_meets(sweep, triangle, contact);

    /* The lower end must be over the face both where it stops and where it would touch. */
    dvec3 lowest = dvec_along(start, arm, -copysign(1, rise)), move = sweep_move(sweep);
    dvec3 at_stop = dvec_along(lowest, move, stop);
    if (triangle_edges_facing(triangle, at_stop) ||
        triangle_edges_facing(triangle, dvec_along(lowest, move, enter)))
        return hull_round_meets_edges(sweep, triangle, stop, true, limit, contact);
    contact_on_face(contact, stop, enter);
    contact->normal = dvec_round_normal(normal);
    contact->surface = triangle->surface;
    contact->point = dvec_along(at_stop, normal, -dvec_dot(normal, dvec_sub(at_stop, corner)));
    contact->has_point = true;
    return true;
}

#endif
