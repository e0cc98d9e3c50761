/* hull_trace_in_steps, with the same four steps inlined for each of the commonest shapes. A short
 * move is so little work that calls and copies would be much of its time. */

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

/* kernel_search_model, with the likeliest walk inlined: most lines are long, and most moves of a
 * shape are short. */
HULL_INLINE void kernel_search_main_model(const hull_pair *pair, hull_proxy_kind kind,
                                          hull_closest *closest)
{
    const hull_sweep *sweep = pair->sweep;
    kernel_search search;
    kernel_walk *walk = &search.walk;
    kernel_set_motion(&walk->motion, kernel_vector(sweep->start), kernel_vector(sweep->end),
                      kernel_vector(sweep->shape->mins), kernel_vector(sweep->shape->maxs));
    kernel_begin_search(&search, pair, kind, &closest->collector);
    if (kind == HULL_PROXY_POINT) {
        if (!kernel_has_grid(walk) ||
            !kernel_walk_cells(walk, 1, kernel_visit_closest_line, &search))
            kernel_walk_tree(walk, closest->collector.limit, kernel_visit_with_line, &search);
        return;
    }
    hull_visitor *visit =
        kind == HULL_PROXY_ALIGNED_BOX ? kernel_visit_closest_box : kernel_visit_closest_round;
    if (!kernel_has_grid(walk) || !kernel_walk_cell(walk, visit, &search))
        kernel_search_far(&search, kernel_visitors[kind]);
}

HULL_INLINE bool kernel_trace_shape(const hull_colliders *colliders, const hull_query *query,
                                    hull_shape_kind shape, hull_proxy_kind kind, hull_hit *hit)
{
    hull_cast cast;
    const hull_instance *model = colliders->main_model;
    if (HULL_UNLIKELY(query->filter && hull_filter_ignores(query->filter, model)) ||
        HULL_UNLIKELY(!cast_prepare(&cast, colliders, query, &query->end, shape) ||
                      !cast_is_ordinary(&cast) || cast.shape.kind != kind ||
                      (kind != HULL_PROXY_POINT && cast_is_thin(&cast, cast.sweep.tolerance))))
        return hull_trace_in_steps(colliders, query, hit);

    hull_closest closest;
    closest_begin(&closest);
    hull_pair pair;
    pair_in_place(&pair, &cast, model);
    kernel_search_main_model(&pair, kind, &closest);
    if (colliders->search_rest)
        colliders->search_rest(colliders->rest, &cast, &closest.collector);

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
    return kernel_trace_shape(colliders, query, HULL_SHAPE_POINT, HULL_PROXY_POINT, hit);
}

HULL_NOINLINE bool kernel_trace_box(const hull_colliders *colliders, const hull_query *query,
                                    hull_hit *hit)
{
    return kernel_trace_shape(colliders, query, HULL_SHAPE_BOX, HULL_PROXY_ALIGNED_BOX, hit);
}

HULL_NOINLINE bool kernel_trace_round(const hull_colliders *colliders, const hull_query *query,
                                      hull_hit *hit)
{
    return kernel_trace_shape(colliders, query, HULL_SHAPE_CAPSULE, HULL_PROXY_ALIGNED_ROUND, hit);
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
