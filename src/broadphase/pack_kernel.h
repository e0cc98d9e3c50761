/* The sieve, a conservative cull before the exact tests: which of a pack's eight triangles might a
 * move meet, and no sooner than when?
 *
 * It works in floats, a triangle to a lane. For a shape it is a separating axis test: seen along
 * any axis, the two overlap for a span of time, and they can meet only within all such spans. The
 * corners are projected afresh on each axis, so an axis that rounding has bent only sifts less. */

#ifdef KERNEL_IS_COMPACT
#define KERNEL_SIFTS_BY_SHAPE false
#else
#define KERNEL_SIFTS_BY_SHAPE true
#endif

typedef enum kernel_sieve_kind {
    kernel_sieve_unset,
    kernel_sieve_open, /* The query is too big for floats, and everything passes. */
    kernel_sieve_line,
    kernel_sieve_box,
    kernel_sieve_turned_box,
    kernel_sieve_round
} kernel_sieve_kind;

/* A sweep in floats. Sizes are whole widths, so speeds and middles are doubled to match. */
typedef struct kernel_sieve {
    kernel_sieve_kind kind;
    float centre[4]; /* At the start. */
    /* These two are along a turned box's arms, and for other shapes along the axes. */
    float twice_move[4], size[4];
    float arms[3][4];
    float half_length, diameter; /* Of a round shape; a line's diameter is all margin. */
    /* A line is sheared to run along its main axis, which is the last of these. */
    uint32_t axes[3];
    float slopes[4], per_unit;
} kernel_sieve;

HULL_INLINE void kernel_set_line_sieve(kernel_sieve *sieve, const hull_sweep *sweep)
{
    const dvec3 move = sweep_move(sweep);
    uint32_t main_axis = (uint32_t)dvec_main_axis(move);
    double ahead = move.at[main_axis], per_unit = copysign(1 / dmax(fabs(ahead), 0x1p-40), ahead);
    sieve->axes[0] = main_axis == 0 ? 1 : 0;
    sieve->axes[1] = main_axis == 2 ? 1 : 2;
    sieve->axes[2] = main_axis;
    vd_store_floats(sieve->slopes, vd_mul(kernel_vector(move), vd_splat(per_unit)));
    sieve->per_unit = (float)per_unit;
    sieve->kind = kernel_sieve_line;
}

HULL_INLINE void kernel_set_sieve(kernel_sieve *sieve, const kernel_motion *motion,
                                  const hull_sweep *sweep)
{
    const hull_proxy *shape = sweep->shape;
    double reach = vd_greatest(kernel_reach(motion));
    sieve->kind = kernel_sieve_open;
    if (HULL_UNLIKELY(reach > 0x1p30))
        return;
    /* On each side: root 3 skins, which is as far off as a corner can stop, and two skins for the
     * rounding of floats anywhere in a hull's range. The rest is for the rounding of the query. */
    double margins = 2 * (4 * sweep->skin + 0x1p-19 * reach);
    vd middle = vd_mul(vd_add(motion->mins, motion->maxs), vd_splat(0.5));
    vd_store_floats(sieve->centre, vd_add(motion->start, middle));
    sieve->diameter = (float)(2 * shape->radius + margins);
    if (KERNEL_SIFTS_BY_SHAPE && shape->kind == HULL_PROXY_POINT) {
        kernel_set_line_sieve(sieve, sweep);
        return;
    }
    vd move = motion->move, size = vd_sub(motion->maxs, motion->mins);
    sieve->kind = kernel_sieve_box;
    if (KERNEL_SIFTS_BY_SHAPE && shape->arm_count < 3) {
        sieve->kind = kernel_sieve_round;
        vd_store_floats(sieve->arms[0], kernel_vector(shape->arms[0]));
        sieve->half_length = shape->arm_count > 0 ? (float)shape->half[0] : 0;
    } else if (KERNEL_SIFTS_BY_SHAPE && shape->kind == HULL_PROXY_OTHER) {
        sieve->kind = kernel_sieve_turned_box;
        for (int arm = 0; arm < 3; arm++)
            vd_store_floats(sieve->arms[arm], kernel_vector(shape->arms[arm]));
        const dvec3 whole = sweep_move(sweep), *arms = shape->arms;
        move = vd_of(dvec_dot(arms[0], whole), dvec_dot(arms[1], whole), dvec_dot(arms[2], whole));
        size = vd_of(2 * shape->half[0], 2 * shape->half[1], 2 * shape->half[2]);
    }
    vd_store_floats(sieve->twice_move, vd_add(move, move));
    vd_store_floats(sieve->size, vd_add(size, vd_splat(margins)));
}

/* ---- Eight vectors ---- */

typedef struct kernel_points {
    vf at[3];
} kernel_points;

HULL_INLINE kernel_points kernel_points_splat(const float vector[3])
{
    return (kernel_points){{vf_splat(vector[0]), vf_splat(vector[1]), vf_splat(vector[2])}};
}

HULL_INLINE kernel_points kernel_points_sub(kernel_points a, kernel_points b)
{
    return (kernel_points){
        {vf_sub(a.at[0], b.at[0]), vf_sub(a.at[1], b.at[1]), vf_sub(a.at[2], b.at[2])}};
}

/* a * scale - b */
HULL_INLINE kernel_points kernel_points_mul_sub(kernel_points a, vf scale, kernel_points b)
{
    return (kernel_points){{vf_mul_sub(a.at[0], scale, b.at[0]),
                            vf_mul_sub(a.at[1], scale, b.at[1]),
                            vf_mul_sub(a.at[2], scale, b.at[2])}};
}

HULL_INLINE vf kernel_points_dot(kernel_points a, kernel_points b)
{
    return vf_mul_add(a.at[0], b.at[0], vf_mul_add(a.at[1], b.at[1], vf_mul(a.at[2], b.at[2])));
}

/* One part of the cross product. */
HULL_INLINE vf kernel_points_cross(kernel_points a, kernel_points b, int axis)
{
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    return vf_mul_sub(a.at[u], b.at[v], vf_mul(a.at[v], b.at[u]));
}

HULL_INLINE vf kernel_least_of(vf a, vf b, vf c)
{
    return vf_min(vf_min(a, b), c);
}

HULL_INLINE vf kernel_greatest_of(vf a, vf b, vf c)
{
    return vf_max(vf_max(a, b), c);
}

/* ---- Spans of time ---- */

typedef struct kernel_span {
    vf enter, minus_exit;
} kernel_span;

/* Added to a width, so that an axis of no length rules nothing out. */
#define KERNEL_LEAST_WIDTH 0x1p-30f

/* Narrows the span by an axis on which the triangles reach between `from` and `to`, in either
 * order, and the shape has a width and starts about zero. */
HULL_INLINE void kernel_narrow_span(kernel_span *span, vf from, vf to, vf width, vf twice_speed)
{
    vf per_unit = vf_div(vf_splat(-1), vf_max(vf_abs(twice_speed), vf_splat(0x1p-50f)));
    vf ahead = vf_times_sign(vf_add(from, to), twice_speed);
    vf both = vf_add(vf_abs(vf_sub(to, from)), width);
    span->enter = vf_max(vf_mul(vf_sub(both, ahead), per_unit), span->enter);
    span->minus_exit = vf_max(vf_mul(vf_add(both, ahead), per_unit), span->minus_exit);
}

HULL_INLINE void kernel_narrow_span_along(kernel_span *span, const kernel_sieve *sieve,
                                          const kernel_points corners[3], kernel_points axis,
                                          vf width)
{
    vf a = kernel_points_dot(axis, corners[0]), b = kernel_points_dot(axis, corners[1]),
       c = kernel_points_dot(axis, corners[2]);
    kernel_narrow_span(span, kernel_least_of(a, b, c), kernel_greatest_of(a, b, c),
                       vf_add(width, vf_splat(KERNEL_LEAST_WIDTH)),
                       kernel_points_dot(axis, kernel_points_splat(sieve->twice_move)));
}

HULL_INLINE bool kernel_span_is_empty(const kernel_span *span)
{
    return vf_least(vf_add(span->enter, span->minus_exit)) >= 0;
}

/* ---- Lines ---- */

/* The edge weights of line_triangle.c. With one well above zero and one well below, the line passes
 * clear. The time is that of reaching the triangle's bounds along the main axis. */
HULL_INLINE void kernel_sift_for_line(kernel_span *span, const kernel_sieve *sieve,
                                      const hull_file_pack *pack)
{
    kernel_points sheared[3];
    vf spread = vf_splat(KERNEL_LEAST_WIDTH);
    HULL_UNROLL
    for (int i = 0; i < 3; i++) {
        uint32_t ahead = sieve->axes[2];
        vf depth = vf_sub(vf_load(pack->corners[i][ahead]), vf_splat(sieve->centre[ahead]));
        HULL_UNROLL
        for (int k = 0; k < 2; k++) {
            uint32_t axis = sieve->axes[k];
            vf offset = vf_sub(vf_load(pack->corners[i][axis]), vf_splat(sieve->centre[axis]));
            sheared[i].at[k] = vf_mul_sub(depth, vf_splat(sieve->slopes[axis]), offset);
            spread = vf_add(vf_abs(sheared[i].at[k]), spread);
        }
        sheared[i].at[2] = vf_mul(depth, vf_splat(sieve->per_unit));
    }
    vf u = kernel_points_cross(sheared[1], sheared[2], 2),
       v = kernel_points_cross(sheared[2], sheared[0], 2),
       w = kernel_points_cross(sheared[0], sheared[1], 2);
    vf outside = vf_min(vf_sub(vf_splat(0), kernel_least_of(u, v, w)), kernel_greatest_of(u, v, w));
    vf margin = vf_splat(sieve->diameter * fabsf(sieve->per_unit) / 2);
    vf first = kernel_least_of(sheared[0].at[2], sheared[1].at[2], sheared[2].at[2]);
    vf last = kernel_greatest_of(sheared[0].at[2], sheared[1].at[2], sheared[2].at[2]);
    span->enter = vf_where_less(outside, vf_mul(spread, vf_splat(sieve->diameter)),
                                vf_max(vf_sub(first, margin), span->enter), vf_splat(2));
    span->minus_exit = vf_max(vf_mul_sub(last, vf_splat(-1), margin), span->minus_exit);
}

/* ---- Shapes ---- */

HULL_INLINE kernel_points kernel_pack_normals(const kernel_points corners[3])
{
    kernel_points a = kernel_points_sub(corners[1], corners[0]),
                  b = kernel_points_sub(corners[2], corners[0]);
    return (kernel_points){
        {kernel_points_cross(a, b, 0), kernel_points_cross(a, b, 1), kernel_points_cross(a, b, 2)}};
}

/* The face, and each edge crossed with each side of the box. With the bounds, those are all. */
HULL_INLINE void kernel_sift_for_box(kernel_span *span, const kernel_sieve *sieve,
                                     const kernel_points corners[3])
{
    const kernel_points size = kernel_points_splat(sieve->size);
    kernel_points normal = kernel_pack_normals(corners);
    kernel_points lengths = {{vf_abs(normal.at[0]), vf_abs(normal.at[1]), vf_abs(normal.at[2])}};
    kernel_narrow_span_along(span, sieve, corners, normal, kernel_points_dot(lengths, size));
    if (kernel_span_is_empty(span))
        return;
    for (int i = 0, before = 2; i < 3; before = i++) {
        kernel_points edge = kernel_points_sub(corners[i], corners[before]);
        HULL_UNROLL
        for (int axis = 0; axis < 3; axis++)
            lengths.at[axis] = vf_add(vf_abs(edge.at[axis]), vf_splat(KERNEL_LEAST_WIDTH));
        HULL_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3, v = (axis + 2) % 3;
            kernel_narrow_span(
                span, kernel_points_cross(edge, corners[i], axis),
                kernel_points_cross(edge, corners[3 - i - before], axis),
                vf_mul_add(lengths.at[u], size.at[v], vf_mul(lengths.at[v], size.at[u])),
                kernel_points_cross(edge, kernel_points_splat(sieve->twice_move), axis));
        }
    }
}

HULL_INLINE void kernel_narrow_round_span(kernel_span *span, const kernel_sieve *sieve,
                                          const kernel_points corners[3], kernel_points axis)
{
    vf along_arm = vf_abs(kernel_points_dot(axis, kernel_points_splat(sieve->arms[0])));
    vf width = vf_mul_add(vf_sqrt(kernel_points_dot(axis, axis)), vf_splat(sieve->diameter),
                          vf_mul(along_arm, vf_splat(2 * sieve->half_length)));
    kernel_narrow_span_along(span, sieve, corners, axis, width);
}

HULL_INLINE vf kernel_clamp(vf value, float low, float high)
{
    return vf_min(vf_max(value, vf_splat(low)), vf_splat(high));
}

/* The face, and then one step of conservative advancement: the axis is from the core to about the
 * nearest point of an edge, at the soonest time that is left. */
HULL_INLINE void kernel_sift_for_round(kernel_span *span, const kernel_sieve *sieve,
                                       const kernel_points corners[3])
{
    kernel_narrow_round_span(span, sieve, corners, kernel_pack_normals(corners));
    if (kernel_span_is_empty(span))
        return;
    const kernel_points arm = kernel_points_splat(sieve->arms[0]);
    vf half_time = vf_mul(vf_min(span->enter, vf_splat(1)), vf_splat(0.5f));
    kernel_points to_centre[3];
    HULL_UNROLL
    for (int i = 0; i < 3; i++)
        to_centre[i] =
            kernel_points_mul_sub(kernel_points_splat(sieve->twice_move), half_time, corners[i]);
    kernel_points nearest = arm;
    vf least = vf_splat(FLT_MAX);
    HULL_UNROLL
    for (int i = 0; i < 3; i++) {
        kernel_points from = to_centre[i], edge = kernel_points_sub(from, to_centre[(i + 1) % 3]);
        /* From the corner to the point of the core that is level with the middle of the edge. */
        vf height = kernel_points_dot(arm, kernel_points_mul_sub(edge, vf_splat(0.5f), from));
        vf level = kernel_clamp(height, -sieve->half_length, sieve->half_length);
        kernel_points to_core = {{vf_mul_add(arm.at[0], level, from.at[0]),
                                  vf_mul_add(arm.at[1], level, from.at[1]),
                                  vf_mul_add(arm.at[2], level, from.at[2])}};
        vf share = vf_div(kernel_points_dot(to_core, edge),
                          vf_add(kernel_points_dot(edge, edge), vf_splat(KERNEL_LEAST_WIDTH)));
        kernel_points offset = kernel_points_mul_sub(edge, kernel_clamp(share, 0, 1), to_core);
        vf square = kernel_points_dot(offset, offset);
        HULL_UNROLL
        for (int axis = 0; axis < 3; axis++)
            nearest.at[axis] = vf_where_less(square, least, offset.at[axis], nearest.at[axis]);
        least = vf_min(square, least);
    }
    kernel_narrow_round_span(span, sieve, corners, nearest);
}

HULL_INLINE void kernel_sift_for_shape(kernel_span *span, const kernel_sieve *sieve,
                                       const hull_file_pack *pack)
{
    kernel_points corners[3];
    HULL_UNROLL
    for (int i = 0; i < 3; i++) {
        const float(*rows)[HULL_PACK_WIDTH] = pack->corners[i];
        const kernel_points stored = {{vf_load(rows[0]), vf_load(rows[1]), vf_load(rows[2])}};
        corners[i] = kernel_points_sub(stored, kernel_points_splat(sieve->centre));
        if (KERNEL_SIFTS_BY_SHAPE && sieve->kind == kernel_sieve_turned_box)
            corners[i] = (kernel_points){
                {kernel_points_dot(corners[i], kernel_points_splat(sieve->arms[0])),
                 kernel_points_dot(corners[i], kernel_points_splat(sieve->arms[1])),
                 kernel_points_dot(corners[i], kernel_points_splat(sieve->arms[2]))}};
    }
    HULL_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        vf a = corners[0].at[axis], b = corners[1].at[axis], c = corners[2].at[axis];
        kernel_narrow_span(span, kernel_least_of(a, b, c), kernel_greatest_of(a, b, c),
                           vf_splat(sieve->size[axis]), vf_splat(sieve->twice_move[axis]));
    }
    if (!KERNEL_SIFTS_BY_SHAPE || kernel_span_is_empty(span))
        return;
    if (sieve->kind == kernel_sieve_round)
        kernel_sift_for_round(span, sieve, corners);
    else
        kernel_sift_for_box(span, sieve, corners);
}

/* The entry key of each lane whose triangle may stop the sweep by `limit`. */
HULL_INLINE vf kernel_sift_pack(const kernel_sieve *sieve, const hull_file_pack *pack, float limit)
{
    kernel_span span = {vf_splat(HULL_FIRST_TIME), vf_splat(-hull_last_key(limit))};
    if (KERNEL_SIFTS_BY_SHAPE && sieve->kind == kernel_sieve_line)
        kernel_sift_for_line(&span, sieve, pack);
    else if (sieve->kind != kernel_sieve_open)
        kernel_sift_for_shape(&span, sieve, pack);
    const kernel_times times = {span.enter, vf_sub(vf_splat(0), span.minus_exit)};
    return kernel_entry_keys(times, kernel_first_places());
}

#undef KERNEL_SIFTS_BY_SHAPE
#undef KERNEL_LEAST_WIDTH
