/* hull_trace for an ordinary line or box, from the query to the hit. */

/* hull_cast_from_query for such a query. Returns false for any other. */
HULL_INLINE bool kernel_prepare(const hull_world *world, const hull_query *query, bool is_line,
                                hull_cast *cast)
{
    const vd reach = vd_splat(HULL_PLAIN_REACH);
    vd start = kernel_load_fresh(&query->start), end = kernel_load_fresh(&query->end);
    vd_mask is_plain = vd_both(vd_at_most(vd_abs(start), reach), vd_at_most(vd_abs(end), reach));
    vd mins = vd_splat(0), maxs = mins;
    cast->is_line = is_line;
    cast->skin = 0;
    if (!is_line) {
        mins = kernel_load_fresh(&query->shape.mins);
        maxs = kernel_load_fresh(&query->shape.maxs);
        vd_mask is_small = vd_both(vd_at_most(vd_splat(-HULL_PLAIN_BOX), mins),
                                   vd_at_most(maxs, vd_splat(HULL_PLAIN_BOX)));
        vd_mask is_thick =
            vd_at_most(vd_splat(HULL_THINNEST_BOX * world->tolerance), vd_sub(maxs, mins));
        is_plain = vd_both(is_plain, vd_both(is_small, is_thick));
        cast->skin = 2 * world->tolerance;
    }
    if (HULL_UNLIKELY((vd_bits(is_plain) & 7) != 7 || query->model >= HULL_COUNT(world, MODELS)))
        return false;
    vd_store(cast->start.at, start);
    vd_store(cast->end.at, end);
    vd_store(cast->mins.at, mins);
    vd_store(cast->maxs.at, maxs);
    cast->least_touch = 0;
    cast->filter = query->filter;
    cast->object = 0;
    cast->channel = hull_channel_or_default(query->channel, is_line);
    cast->contents = hull_blocking_contents(cast->channel, query->filter);
    cast->model = query->model;
    cast->wants_any = cast->allows_repeats = cast->is_thickened = false;
    return true;
}

HULL_INLINE void kernel_store_vec3(hull_vec3 *to, vd vector)
{
    float rounded[4];
    vd_store_floats(rounded, vector);
    memcpy(to, rounded, sizeof *to);
}

HULL_INLINE bool kernel_report(const hull_world *world, const hull_query *query,
                               const hull_cast *cast, bool is_line, hull_nearest *nearest,
                               hull_hit *hit)
{
    if (nearest->solid == HULL_NONE) {
        hull_hit_miss(hit, query->end);
        return false;
    }
    if (HULL_UNLIKELY(nearest->may_round_inside))
        hull_settle_stop(world, cast, nearest);
    const hull_file_solid *solid = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[nearest->solid];
    vd position = kernel_position_at(cast, nearest->stop);
    dvec4 point;
    if (is_line || HULL_UNLIKELY(nearest->contact.rank == HULL_RANK_INSIDE))
        kernel_store_vec3(&hit->point, position);
    else if (kernel_box_point(world, cast, solid, &nearest->contact, &point))
        kernel_store_vec3(&hit->point, vd_load(point.at));
    else
        hit->point = dvec_round(hull_box_point_on_face(world, cast, solid, &nearest->contact));
    if (!is_line) {
        kernel_store_vec3(&hit->position, position);
    } else if (solid->kind == HULL_SOLID_BRUSH) {
        vd lift = vd_splat(hull_line_lift(cast, solid, nearest));
        kernel_store_vec3(
            &hit->position,
            vd_add(position, vd_mul(kernel_load_fresh(&nearest->contact.normal), lift)));
    } else {
        hit->position = dvec_round(hull_position_before_triangle(world, cast, nearest));
    }
    hit->fraction = nearest->fraction;
    hull_hit_describe(world, &nearest->contact, nearest->solid, hit);
    return true;
}

HULL_INLINE bool kernel_trace_plain(const hull_world *world, const hull_query *query, bool is_line,
                                    hull_hit *hit)
{
    hull_cast cast;
    if (!kernel_prepare(world, query, is_line, &cast))
        return hull_trace_unusual(world, query, hit);
    hull_nearest nearest;
    hull_nearest_reset(&nearest);
    if (is_line)
        kernel_search_with_line(world, &cast, &nearest);
    else
        kernel_search_with_box(world, &cast, kernel_visit_with_box, &nearest);
    return kernel_report(world, query, &cast, is_line, &nearest, hit);
}

HULL_NOINLINE bool kernel_trace_line(const hull_world *world, const hull_query *query,
                                     hull_hit *hit)
{
    return kernel_trace_plain(world, query, true, hit);
}

HULL_NOINLINE bool kernel_trace_box(const hull_world *world, const hull_query *query, hull_hit *hit)
{
    return kernel_trace_plain(world, query, false, hit);
}

static bool kernel_trace(const hull_world *world, const hull_query *query, hull_hit *hit)
{
    if (query->shape.kind == HULL_SHAPE_POINT)
        return kernel_trace_line(world, query, hit);
    if (query->shape.kind == HULL_SHAPE_BOX)
        return kernel_trace_box(world, query, hit);
    if (query->shape.kind == HULL_SHAPE_SPHERE || query->shape.kind == HULL_SHAPE_CAPSULE)
        return kernel_trace_round(world, query, hit);
    return hull_trace_unusual(world, query, hit);
}
