/* Chooses the test for a shape and a convex. HULL_MINIMAL has only lines and aligned boxes. */
#include "narrowphase.h"

static bool collide_line(const hull_sweep *sweep, const hull_convex *convex, hull_contact *contact)
{
#ifndef HULL_MINIMAL
    if (convex->kind == HULL_CONVEX_ROUND)
        return hull_line_meets_round(sweep, convex, contact);
#endif
    HULL_ASSERT(convex->kind == HULL_CONVEX_BRUSH);
    return hull_line_meets_brush(sweep, convex, contact);
}

static bool collide_shape(const hull_sweep *sweep, const hull_convex *convex, hull_contact *contact)
{
#ifndef HULL_MINIMAL
    if (sweep->shape->radius + convex->radius >= HULL_LEAST_ROUND_RADIUS * convex->touch)
        return hull_round_meets(sweep, convex, contact);
    if (sweep->shape->arm_count < 3) {
        hull_proxy box;
        hull_proxy_box_around(&box, sweep->shape);
        hull_sweep boxed = *sweep;
        boxed.shape = &box;
        return hull_turned_box_meets(&boxed, convex, contact);
    }
    if (!sweep_is_aligned_box(sweep) || convex->kind == HULL_CONVEX_ROUND)
        return hull_turned_box_meets(sweep, convex, contact);
#endif
    return convex->kind == HULL_CONVEX_BRUSH
               ? hull_box_meets_brush(sweep, convex, contact)
               : hull_box_meets_triangle(sweep, convex->triangle, convex->touch, contact);
}

/* For a thin shape that starts so near to a convex that it cannot be swept as a thicker one.
 *
 * It may rest there, slide and leave, so it is tested as it is. But a triangle has no inside, and a
 * shape that lies flatter on it than the touch depth only ever touches it, from either side. So the
 * centre of such a shape, as a line, must not cross the triangle either. */
HULL_COLD static bool collide_thin_shape(const hull_sweep *thick, const hull_convex *convex,
                                         hull_contact *contact)
{
    hull_sweep thin = *thick;
    const hull_proxy *shape = thin.shape = thick->thin_shape;
    bool has_contact = collide_shape(&thin, convex, contact);
    if (convex->kind != HULL_CONVEX_TRIANGLE ||
        (has_contact && contact->kind != HULL_CONTACT_NEAR_MISS) ||
        proxy_extent(shape, convex->normal) + shape->radius > convex->touch)
        return has_contact;

    thin.start = dvec_add(thick->start, shape->centre);
    thin.end = dvec_add(thick->end, shape->centre);
    thin.growth = 0;
    /* It is within a skin from the start, so it stops there. */
    return hull_line_meets_triangle(&thin, convex->triangle, convex->touch, contact) &&
           contact->kind != HULL_CONTACT_NEAR_MISS && contact_on_face(contact, 0, contact->enter);
}

bool hull_collide(const hull_sweep *sweep, const hull_convex *convex, hull_contact *contact)
{
    if (sweep_is_line(sweep))
        return collide_line(sweep, convex, contact);
    if (!collide_shape(sweep, convex, contact))
        return false;
    if (sweep->thin_shape && contact->kind == HULL_CONTACT_INSIDE)
        return collide_thin_shape(sweep, convex, contact);
    return true;
}

bool hull_collide_solid(const hull_sweep *sweep, const hull_world *world, uint32_t solid,
                        hull_contact *contact)
{
    hull_convex convex;
    hull_convex_of_solid(&convex, world, solid, sweep->least_touch);
    return hull_collide(sweep, &convex, contact);
}
