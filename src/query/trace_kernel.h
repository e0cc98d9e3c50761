/* hull_trace_in_steps and hull_trace_any_in_steps, with the same steps inlined for the commonest
 * shapes. A short move is so little work that calls and copies would be much of its time. */

HULL_INLINE float kernel_visit_closest(kernel_search *search, hull_proxy_kind kind, uint32_t solid)
{
    return kernel_visit(search, kind, (hull_closest *)search->collector, solid);
}

HULL_INLINE float kernel_visit_closest_line(void *search, uint32_t solid)
{
    return kernel_visit_closest(search, HULL_PROXY_POINT, solid);
}

HULL_INLINE float kernel_visit_closest_box(void *search, uint32_t solid)
{
    return kernel_visit_closest(search, HULL_PROXY_ALIGNED_BOX, solid);
}

HULL_INLINE float kernel_visit_closest_round(void *search, uint32_t solid)
{
    return kernel_visit_closest(search, HULL_PROXY_ALIGNED_ROUND, solid);
}

/* Most brushes that a line is offered it plainly goes through or plainly misses. */
HULL_INLINE float kernel_visit_any_line(void *context, uint32_t leaf)
{
    kernel_search *search = context;
    if (!(leaf & HULL_PACKED) && !HULL_UNLIKELY(search->must_ask)) {
        const kernel_brush brush = {search->walk.world, solid_record(search->walk.world, leaf),
                                    leaf, 0};
        if (!(brush.record->contents & search->walk.contents))
            return 1;
        kernel_passage passage =
            brush.record->kind == HULL_SOLID_BRUSH
                ? kernel_line_passes_brush(&search->walk.motion, &brush, search->walk.skin)
                : kernel_passes_near;
        if (passage != kernel_passes_near)
            return search->collector->limit = passage == kernel_passes_through ? -1 : 1;
    }
    return kernel_visit_with_line(search, leaf);
}

HULL_NOINLINE void kernel_search_tree_for_any(kernel_search *search)
{
    kernel_walk_through(&search->walk, kernel_visit_with_line, search);
}

HULL_INLINE void kernel_search_tree_with_line(kernel_search *search, hull_order order)
{
    if (order == HULL_ANY_ORDER && !kernel_move_is_short(&search->walk.motion))
        kernel_search_tree_for_any(search);
    else
        kernel_walk_tree(&search->walk, search->collector->limit, kernel_visit_with_line, search);
}

/* hull_search, with the likeliest walk inlined: most lines are long, and most moves of a shape are
 * short. `pair` is the main model's. */
HULL_INLINE void kernel_search_all(const hull_colliders *colliders, const hull_pair *pair,
                                   hull_proxy_kind kind, hull_order order, hull_visitor *visit,
                                   hull_collector *collector)
{
    const hull_sweep *sweep = pair->sweep;
    kernel_search search;
    kernel_walk *walk = &search.walk;
    kernel_set_motion(&walk->motion, kernel_vector(sweep->start), kernel_vector(sweep->end),
                      kernel_vector(sweep->shape->mins), kernel_vector(sweep->shape->maxs));
    kernel_begin_search(&search, pair, kind, collector);
    /* How much of the move to scan the scene's list for. A short move scans for all of it, so that
     * the CPU need not wait for the narrow phase before it starts. */
    double last = 1;
    if (kind == HULL_PROXY_POINT) {
        if (!kernel_is_worth_traversing(walk) || !kernel_walk_cells(walk, order, 1, visit, &search))
            kernel_search_tree_with_line(&search, order);
        last = collector_last(collector);
    } else if (!kernel_has_grid(walk) || !kernel_walk_cell(walk, visit, &search)) {
        kernel_search_far(&search, kernel_visitors[kind]);
        last = collector_last(collector);
    }
    if (last < 0)
        return;
    if (colliders->list)
        kernel_search_listed(colliders, pair->cast, &walk->motion, last, collector);
    else if (colliders->search_rest)
        colliders->search_rest(colliders->rest, pair->cast, collector);
}

/* Step 1. Returns false if the query is not an ordinary one of this kind. */
HULL_INLINE bool kernel_prepare(hull_cast *cast, const hull_colliders *colliders,
                                const hull_query *query, hull_shape_kind shape,
                                hull_proxy_kind kind)
{
    return !HULL_UNLIKELY(query->filter &&
                          hull_filter_ignores(query->filter, colliders->main_model)) &&
           !HULL_UNLIKELY(!cast_prepare(cast, colliders, query, &query->end, (uint32_t)shape) ||
                          !cast_is_ordinary(cast) || cast->shape.kind != kind ||
                          (kind != HULL_PROXY_POINT && cast_is_thin(cast, cast->sweep.tolerance)));
}

HULL_INLINE bool kernel_trace_shape(const hull_colliders *colliders, const hull_query *query,
                                    hull_shape_kind shape, hull_proxy_kind kind,
                                    hull_visitor *visit, hull_hit *hit)
{
    hull_cast cast;
    if (!kernel_prepare(&cast, colliders, query, shape, kind))
        return hull_trace_in_steps(colliders, query, hit);

    const hull_instance *model = colliders->main_model;
    hull_closest closest;
    closest_begin(&closest);
    hull_pair pair;
    pair_in_place(&pair, &cast, model);
    kernel_search_all(colliders, &pair, kind, HULL_NEAREST_FIRST, visit, &closest.collector);

    if (!closest.instance) {
        hit_miss(hit, query->end);
        return false;
    }
    if (closest.instance != model) {
        hull_finish(colliders, &cast, &closest, hit);
        return true;
    }
    /* Said again, since the optimiser cannot know that the search left them alone. */
    pair_in_place(&pair, &cast, model);
    HULL_ASSUME(model->world && !model->is_placed && !model->is_turned && model->least_touch == 0);
    finish_hit(colliders, &pair, &closest, kind == HULL_PROXY_POINT, hit);
    return true;
}

HULL_NOINLINE bool kernel_trace_line(const hull_colliders *colliders, const hull_query *query,
                                     hull_hit *hit)
{
    return kernel_trace_shape(colliders, query, HULL_SHAPE_POINT, HULL_PROXY_POINT,
                              kernel_visit_closest_line, hit);
}

HULL_NOINLINE bool kernel_trace_box(const hull_colliders *colliders, const hull_query *query,
                                    hull_hit *hit)
{
    return kernel_trace_shape(colliders, query, HULL_SHAPE_BOX, HULL_PROXY_ALIGNED_BOX,
                              kernel_visit_closest_box, hit);
}

HULL_NOINLINE bool kernel_trace_round(const hull_colliders *colliders, const hull_query *query,
                                      hull_hit *hit)
{
    return kernel_trace_shape(colliders, query, HULL_SHAPE_CAPSULE, HULL_PROXY_ALIGNED_ROUND,
                              kernel_visit_closest_round, hit);
}

static bool kernel_trace(const hull_colliders *colliders, const hull_query *query, hull_hit *hit)
{
    uint32_t shape = query->shape.kind;
    if (shape == HULL_SHAPE_POINT)
        return kernel_trace_line(colliders, query, hit);
    if (shape == HULL_SHAPE_BOX)
        return kernel_trace_box(colliders, query, hit);
    if (shape == HULL_SHAPE_SPHERE || shape == HULL_SHAPE_CAPSULE)
        return kernel_trace_round(colliders, query, hit);
    return hull_trace_in_steps(colliders, query, hit);
}

static bool kernel_trace_any(const hull_colliders *colliders, const hull_query *query)
{
    hull_cast cast;
    if (query->shape.kind != HULL_SHAPE_POINT ||
        !kernel_prepare(&cast, colliders, query, HULL_SHAPE_POINT, HULL_PROXY_POINT))
        return hull_trace_any_in_steps(colliders, query);
    hull_collector any = collector_of(hull_stop_at_any, true);
    hull_pair pair;
    pair_in_place(&pair, &cast, colliders->main_model);
    kernel_search_all(colliders, &pair, HULL_PROXY_POINT, HULL_ANY_ORDER, kernel_visit_any_line,
                      &any);
    return any.limit < 0;
}
