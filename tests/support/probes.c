#include "probes.h"

#include "reference/gap.h"

/* From `low` to `low` doubled `doublings` times, with each doubling as likely as the next. */
static double random_scale(random_state *random, double low, uint32_t doublings)
{
    double scale = low * (double)((uint64_t)1 << random_below(random, doublings));
    return scale * random_between(random, 1, 2);
}

static bool one_in(random_state *random, uint32_t count)
{
    return random_below(random, count) == 0;
}

hull_quat random_rotation(random_state *random)
{
    dvec3 axis = one_in(random, 3) ? dvec(0, 0, 1) : random_direction(random);
    double w = one_in(random, 8) ? 1 : random_between(random, -2, 2);
    return (hull_quat){(float)axis.x, (float)axis.y, (float)axis.z, (float)w};
}

static double random_half_width(random_state *random)
{
    if (one_in(random, 12))
        return one_in(random, 2) ? 0 : random_scale(random, 0x1p-12, 10);
    return one_in(random, 2) ? 1 + random_below(random, 32) : random_scale(random, 0.25, 9);
}

hull_shape random_shape(random_state *random, hull_shape_kind kind)
{
    hull_shape shape = {.kind = kind};
    if (kind == HULL_SHAPE_POINT)
        return shape;

    dvec3 centre = dvec(0, 0, 0);
    if (one_in(random, 4))
        centre = random_point(random, dvec(-24, -24, -24), dvec(24, 24, 24));
    dvec3 half = dvec(0, 0, 0);
    if (kind == HULL_SHAPE_SPHERE || kind == HULL_SHAPE_CAPSULE) {
        shape.radius = (float)random_half_width(random);
        if (kind == HULL_SHAPE_CAPSULE) {
            half = one_in(random, 2) ? dvec(0, 0, 1) : random_direction(random);
            half = dvec_scale(half, random_half_width(random));
        }
    } else if (one_in(random, 3)) {
        centre = dvec(0, 0, 4);
        half = dvec(16, 16, 28);
    } else {
        for (int axis = 0; axis < 3; axis++)
            half.at[axis] = random_half_width(random);
    }
    shape.from = dvec_round(dvec_sub(centre, half));
    shape.to = dvec_round(dvec_add(centre, half));
    if (kind == HULL_SHAPE_ORIENTED_BOX)
        shape.rotation = random_rotation(random);
    return shape;
}

/* Often along an axis or a diagonal, as in a game; not always of unit length. */
static dvec3 random_heading(random_state *random)
{
    dvec3 heading = random_direction(random);
    if (one_in(random, 3)) {
        for (int axis = 0; axis < 3; axis++)
            heading.at[axis] = (double)random_below(random, 3) - 1;
    } else if (one_in(random, 4)) {
        heading.at[random_below(random, 3)] = 0;
    }
    return heading;
}

/* A corner, or a point on an edge. */
static dvec3 random_feature(random_state *random, const convex *body)
{
    segment edge = body->edges[random_below(random, (uint32_t)body->edge_count)];
    if (one_in(random, 2))
        return segment_at(edge, random_between(random, 0, 1));
    return segment_at(edge, 0.5 * random_below(random, 3));
}

/* A position at which a corner or an edge of the shape all but meets one of the solid. */
static dvec3 random_near_contact(random_state *random, const convex *solid, const convex *shape)
{
    dvec3 position = random_feature(random, solid);
    position = dvec_sub(position, random_feature(random, shape));
    position = dvec_along(position, random_heading(random), solid->radius + shape->radius);
    if (one_in(random, 2)) {
        dvec3 error = random_direction(random);
        position = dvec_along(position, error, random_scale(random, 0x1p-14, 18));
    }
    return position;
}

static segment path_through(random_state *random, dvec3 point, dvec3 heading)
{
    bool on_grid = one_in(random, 2);
    double before = one_in(random, 8) ? 0 : random_scale(random, 2, 8);
    double after = one_in(random, 8) ? 0 : random_scale(random, 0.125, one_in(random, 8) ? 22 : 11);
    return (segment){dvec_along(point, heading, on_grid ? -floor(before) : -before),
                     dvec_along(point, heading, on_grid ? floor(after) : after)};
}

/* Along a face, or nearly so, and in contact with its plane or within a few skins of it. */
static segment path_along_face(random_state *random, const convex *solid, const convex *shape)
{
    const plane *face = &solid->planes[random_below(random, (uint32_t)solid->plane_count)];
    dvec3 point = random_near_contact(random, solid, shape);
    double resting =
        convex_support(shape, dvec_scale(face->normal, -1)) + shape->radius + solid->radius;
    if (one_in(random, 2))
        resting += random_scale(random, 0x1p-14, 11);
    point = dvec_along(point, face->normal, resting - height_above(face, point));

    dvec3 heading = dvec_cross(face->normal, random_heading(random));
    if (one_in(random, 3)) {
        double slope = random_scale(random, 0x1p-22, 20);
        heading = dvec_along(heading, face->normal, one_in(random, 3) ? slope : -slope);
    }
    return path_through(random, point, heading);
}

hull_query random_probe(random_state *random, const reference *truth, hull_shape_kind kind)
{
    hull_query query = {.shape = random_shape(random, kind)};
    if (one_in(random, 8))
        query.channel.blocks = one_in(random, 2) ? HULL_MASK_ALL : (uint32_t)random_bits(random);

    const convex *solid = &truth->solids[random_below(random, (uint32_t)truth->count)].body;
    convex shape = convex_from_shape(&query.shape, 0);
    segment path;
    if (one_in(random, 3)) {
        path = path_along_face(random, solid, &shape);
    } else {
        dvec3 point = random_near_contact(random, solid, &shape);
        path = path_through(random, point, random_heading(random));
    }
    convex_free(&shape);
    query.start = dvec_round(path.from);
    query.end = dvec_round(path.to);
    return query;
}

hull_query follow_probe(random_state *random, const hull_query *query, const hull_hit *hit)
{
    dvec3 heading = dvec_unit(dvec_sub(dvec_from(query->end), dvec_from(query->start)));
    if (one_in(random, 3))
        heading = random_heading(random);
    if (!one_in(random, 3)) {
        dvec3 normal = dvec_from(hit->normal);
        double bounce = one_in(random, 3) ? 2 : 1;
        heading = dvec_along(heading, normal, -bounce * dvec_dot(heading, normal));
    }
    hull_query next = *query;
    next.start = hit->position;
    next.end =
        dvec_round(dvec_along(dvec_from(next.start), heading, random_scale(random, 0x1p-8, 17)));
    return next;
}
