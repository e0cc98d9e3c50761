/* hull_trace_in_steps, with the same four steps inlined for each of the commonest shapes. A short
 * move is so little work that calls and copies would otherwise take as long again. */

HULL_INLINE bool kernel_trace_shape(const hull_colliders *colliders, const hull_query *query,
                                    hull_shape_kind shape, hull_proxy_kind kind, hull_hit *hit)
{
    hull_cast cast;
    const hull_instance *model = colliders->main_model;
    if (HULL_UNLIKELY(cast_prepare(&cast, colliders, query, &query->end, shape) != HULL_READY ||
                      cast.shape.kind != kind || cast_is_thin(&cast, cast.sweep.tolerance) ||
                      (cast.filter && hull_filter_ignores(cast.filter, model))))
        return hull_trace_in_steps(colliders, query, hit);

    hull_closest closest;
    closest_begin(&closest);
    hull_pair pair;
    pair_in_place(&pair, &cast, model);
    kernel_search search;
    kernel_begin_search(&search, &pair, kind, &closest.collector);
    kernel_run_search(&search, kernel_visitors[kind]);
    if (colliders->search_rest)
        colliders->search_rest(colliders->rest, &cast, &closest.collector);

    if (!closest.instance) {
        hit_miss(hit, query->end);
        return false;
    }
    if (closest.instance == model)
        finish_hit(colliders, &pair, &closest, kind == HULL_PROXY_POINT, hit);
    else
        hull_finish(colliders, &cast, &closest, hit);
    hit->fraction = cast_whole_fraction(&cast, hit->fraction);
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

#ifndef HULL_MINIMAL
HULL_NOINLINE bool kernel_trace_round(const hull_colliders *colliders, const hull_query *query,
                                      hull_hit *hit)
{
    return kernel_trace_shape(colliders, query, HULL_SHAPE_CAPSULE, HULL_PROXY_ALIGNED_ROUND, hit);
}
#endif

static bool kernel_trace(const hull_colliders *colliders, const hull_query *query, hull_hit *hit)
{
    uint32_t shape = query->shape.kind;
    if (shape == HULL_SHAPE_POINT)
        return kernel_trace_line(colliders, query, hit);
    if (shape == HULL_SHAPE_BOX)
        return kernel_trace_box(colliders, query, hit);
#ifndef HULL_MINIMAL
    if (shape == HULL_SHAPE_SPHERE || shape == HULL_SHAPE_CAPSULE)
        return kernel_trace_round(colliders, query, hit);
#endif
    return hull_trace_in_steps(colliders, query, hit);
}
