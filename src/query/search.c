/* Steps 2 and 3 for one instance: takes the cast into its frame, and searches it there. */
#include "kernels.h"

#ifndef HULL_MINIMAL

static void enter_frame(hull_pair *pair)
{
    const hull_instance *instance = pair->instance;
    hull_sweep *sweep = &pair->local;
    hull_basis *basis = &pair->frame.basis;
    pair->frame.origin = dvec_from(instance->pose.position);
    sweep->start = dvec_sub(sweep->start, pair->frame.origin);
    sweep->end = dvec_sub(sweep->end, pair->frame.origin);
    sweep->growth = dmax(sweep->growth, HULL_PLACED_GROWTH);
    if (!instance->is_turned)
        return;

    *basis = basis_from_quat(instance->pose.rotation);
    if (!instance->world && instance->shape.kind == HULL_SHAPE_ORIENTED_BOX) {
        hull_basis own = basis_from_quat(instance->shape.rotation), posed = *basis;
        for (int axis = 0; axis < 3; axis++)
            basis->axes[axis] = basis_to_world(&posed, own.axes[axis]);
    }
    sweep->start = basis_to_local(basis, sweep->start);
    sweep->end = basis_to_local(basis, sweep->end);
    for (int axis = 0; axis < 3; axis++)
        sweep->exact_axes &= ~((uint32_t)!dvec_is_axial(basis->axes[axis]) << axis);
    if (!sweep_is_line(sweep)) {
        hull_proxy_to_local(&pair->turned, sweep->shape, basis);
        sweep->shape = &pair->turned;
    }
}

#endif

HULL_NOINLINE void make_local_sweep(hull_pair *pair)
{
    const hull_instance *instance = pair->instance;
    hull_sweep *sweep = &pair->local;
    *sweep = pair->cast->sweep;
    sweep->tolerance = instance->tolerance;
    sweep->skin = HULL_SKIN * sweep->tolerance;
    sweep->least_touch = instance->least_touch;
    pair->sweep = sweep;
#ifndef HULL_MINIMAL
    if (instance->is_placed)
        enter_frame(pair);
#endif
    if (cast_is_thin(pair->cast, sweep->tolerance)) {
        hull_proxy_thicken(&pair->thick, sweep->shape, HULL_THINNEST_HALF * sweep->tolerance);
        sweep->thin_shape = sweep->shape;
        sweep->shape = &pair->thick;
    }
}

void hull_pair_up(hull_pair *pair, const hull_cast *cast, const hull_instance *instance)
{
    pair_in_place(pair, cast, instance);
    /* Only a model that stands where it was baked has no least touch depth. */
    if (instance->least_touch > 0 || instance->tolerance != cast->sweep.tolerance ||
        cast_is_thin(cast, instance->tolerance))
        make_local_sweep(pair);
}

void hull_pair_convex(const hull_pair *pair, uint32_t solid, hull_convex *convex)
{
    const hull_instance *instance = pair->instance;
    if (instance->world)
        hull_convex_of_solid(convex, instance->world, solid, instance->least_touch);
    else
        hull_convex_of_shape(convex, &instance->shape, instance->least_touch);
}

/* A game's shape is one convex, and needs no broad phase. */
HULL_NOINLINE void test_shape(const hull_pair *pair, hull_collector *collector)
{
    hull_convex convex;
    hull_pair_convex(pair, 0, &convex);
    hull_contact own, *contact = collector->next_contact ? collector->next_contact : &own;
    if (hull_collide(pair->sweep, &convex, contact) && collector_accepts(collector, contact))
        collector->add(collector, pair, 0, contact);
}

/* hull_collide_solid for a triangle, by a quicker way where there is one. One that cannot stop the
 * shape by `limit` may be passed over. */
HULL_INLINE bool collide_triangle(const hull_pair *pair, uint32_t solid, float limit,
                                  hull_contact *contact)
{
    const hull_sweep *sweep = pair->sweep;
    const hull_world *world = pair->instance->world;
    if (sweep_is_line(sweep) || (sweep_is_aligned_box(sweep) && !sweep->thin_shape)) {
        hull_file_triangle triangle;
        solid_read_triangle(world, solid, &triangle);
        return (sweep_is_line(sweep) ? hull_line_meets_triangle : hull_box_meets_triangle)(
            sweep, &triangle, pair_touch(pair, solid), contact);
    }
#ifndef HULL_MINIMAL
    if (!sweep->thin_shape) {
        hull_convex convex;
        hull_convex_of_solid(&convex, world, solid, sweep->least_touch);
        return (sweep->shape->arm_count == 3
                    ? world->kernels->turned_box_meets
                    : hull_round_meets_triangle)(sweep, &convex, hull_last_key(limit), contact);
    }
#endif
    (void)limit;
    return hull_collide_solid(sweep, world, solid, contact);
}

void hull_test_triangle(const hull_pair *pair, uint32_t solid, hull_collector *collector)
{
    hull_contact own, *contact = collector->next_contact ? collector->next_contact : &own;
    if (collide_triangle(pair, solid, collector->limit, contact) &&
        collector_accepts(collector, contact))
        collector->add(collector, pair, solid, contact);
}

void hull_stop_at_any(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                      const hull_contact *contact)
{
    (void)pair, (void)solid, (void)contact;
    collector->limit = -1;
}

bool hull_pair_collide(const hull_pair *pair, uint32_t solid, hull_contact *contact)
{
    hull_collector any = collector_of(hull_stop_at_any, true);
    any.next_contact = contact;
    if (pair_is_triangle(pair, solid))
        hull_test_triangle(pair, solid, &any);
    else if (pair->instance->world)
        pair->instance->world->kernels->test_brush(pair, solid, &any);
    else
        test_shape(pair, &any);
    return any.limit < 0;
}

void hull_search_instance(const void *rest, const hull_cast *cast, hull_collector *collector)
{
    const hull_instance *instance = rest;
    if ((instance->contents && !(instance->contents & cast->contents)) ||
        (cast->filter && hull_filter_ignores(cast->filter, instance)))
        return;
    hull_pair pair;
    hull_pair_up(&pair, cast, instance);
    if (instance->world)
        instance->world->kernels->search(&pair, collector);
    else if (HULL_WANT(hull_pair_response(&pair, 0)) & cast->wanted)
        test_shape(&pair, collector);
}

void hull_search(const hull_colliders *colliders, const hull_cast *cast, hull_collector *collector)
{
    if (colliders->main_model)
        hull_search_instance(colliders->main_model, cast, collector);
    if (collector->limit < 0)
        return;
    if (colliders->main_model && colliders->list)
        colliders->main_model->world->kernels->search_list(colliders, cast, collector);
    else if (colliders->search_rest)
        colliders->search_rest(colliders->rest, cast, collector);
}

bool hull_search_any(const hull_colliders *colliders, const hull_cast *cast)
{
    hull_collector any = collector_of(hull_stop_at_any, true);
    hull_search(colliders, cast, &any);
    return any.limit < 0;
}
