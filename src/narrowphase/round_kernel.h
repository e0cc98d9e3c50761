/* An upright sphere or capsule against a brush: the planes of shapes/round.c, four at a time. All
 * but a miss, or a landing within one face, is handed over to that file. */

typedef struct kernel_round {
    kernel_motion motion;
    vd core_mins, core_maxs;
    const hull_world *world;
    const hull_cast *cast;
    double radius;
    hull_finding *finding;
} kernel_round;

typedef struct kernel_round_clip {
    vd enter, exit, stop;
    vd deep, deep_block; /* The latest in each lane; negative where there is none. */
} kernel_round_clip;

HULL_INLINE kernel_round kernel_round_of(const hull_world *world, const hull_cast *cast,
                                         double radius, hull_finding *finding)
{
    kernel_motion motion = kernel_motion_of(cast);
    vd all_round = vd_or_zero(vd_less(motion.mins, motion.maxs), vd_splat(radius));
    return (kernel_round){
        motion, vd_add(motion.mins, all_round), vd_sub(motion.maxs, all_round), world, cast, radius,
        finding};
}

/* Starts from the sides of the brush's bounds. Returns false if they keep the shape out. */
HULL_INLINE bool kernel_round_sides(const kernel_round *round, const hull_file_brush *brush,
                                    double touch, kernel_round_clip *clip)
{
    /* The fourth lane is no side: the shape is always well inside it. */
    static const double fourth_lane[4] = {0, 0, 0, 1};
    const kernel_motion *motion = &round->motion;
    const vd sunk = vd_splat(-touch), depth = vd_load(fourth_lane);
    vd below = vd_sub(vd_load_xyz(brush->mins), vd_add(vd_add(motion->start, motion->maxs), depth));
    vd above = vd_sub(vd_sub(vd_add(motion->start, motion->mins), depth), vd_load_xyz(brush->maxs));
    vd front = vd_select(motion->backwards, above, below);
    vd back = vd_select(motion->backwards, below, above);
    vd clearance = vd_max(front, vd_splat(0));
    vd_mask falls_short =
        vd_both(vd_at_most(sunk, front), vd_at_most(vd_abs(motion->move), clearance));
    if (vd_bits(vd_either(falls_short, vd_at_most(sunk, back))))
        return false;
    *clip = (kernel_round_clip){
        vd_mul(clearance, motion->per_unit), vd_mul(vd_abs(back), motion->per_unit),
        vd_mul(vd_sub(front, vd_splat(round->cast->skin)), motion->per_unit),
        vd_mul(vd_sub(front, sunk), motion->per_unit), vd_splat(0)};
    return true;
}

HULL_INLINE bool kernel_round_slanted(const kernel_round *round, const hull_file_brush *brush,
                                      double touch, kernel_round_clip *clip, bool *may_round_inside)
{
    const hull_file_planes *blocks =
        HULL_RECORDS(round->world, hull_file_planes, PLANES) + brush->first_block;
    const vd zero = vd_splat(0), sunk = vd_splat(-touch), half = vd_splat(0.5);
    vd shift =
        vd_sub(vd_mul(vd_add(round->core_mins, round->core_maxs), half), vd_load_xyz(brush->mins));
    kernel_xyz arm = kernel_spread(vd_mul(vd_sub(round->core_maxs, round->core_mins), half));
    kernel_xyz start = kernel_spread(vd_add(round->motion.start, shift));
    kernel_xyz end = kernel_spread(vd_add(round->motion.end, shift));
    vd number = zero;
    for (uint32_t i = 0; i < brush->line_blocks; i++) {
        kernel_xyz normal = kernel_normals(&blocks[i]);
        vd distance = vd_add(vd_add(vd_load_floats(blocks[i].distance), vd_splat(round->radius)),
                             vd_abs(kernel_dot(normal, arm)));
        vd start_gap = vd_sub(kernel_dot(normal, start), distance);
        vd end_gap = vd_sub(kernel_dot(normal, end), distance);
        vd_mask outside = vd_at_most(sunk, start_gap);
        vd level = vd_or_zero(outside, vd_min(vd_max(vd_add(start_gap, sunk), sunk), zero));
        vd_mask ends_outside = vd_at_most(level, end_gap);
        *may_round_inside |= vd_bits(vd_at_most(vd_abs(start_gap), vd_splat(touch))) != 0;
        if (vd_bits(vd_both(outside, ends_outside)))
            return false;

        vd speed = vd_max(vd_abs(vd_sub(start_gap, end_gap)), vd_splat(HULL_NO_SPEED));
        vd per_unit = vd_div(vd_splat(1), speed);
        vd deep = vd_mul(vd_sub(start_gap, sunk), per_unit);
        vd exit = vd_select(ends_outside, vd_mul(vd_abs(start_gap), per_unit), clip->exit);
        number = vd_add(number, vd_splat(1));
        *clip = (kernel_round_clip){
            vd_max(vd_mul(vd_sub(start_gap, level), per_unit), clip->enter),
            vd_min(exit, clip->exit),
            vd_max(vd_mul(vd_sub(start_gap, vd_splat(round->cast->skin)), per_unit), clip->stop),
            vd_max(deep, clip->deep),
            vd_select(vd_less(clip->deep, deep), number, clip->deep_block)};
    }
    return true;
}

/* The part of the core that faces the brush at a fraction: an end, or the middle of its length
 * within the bounds. */
HULL_INLINE vd kernel_round_facing(const kernel_round *round, const hull_file_brush *brush,
                                   vd normal, double fraction)
{
    const vd zero = vd_splat(0);
    vd position = vd_add(round->motion.start, vd_mul(round->motion.move, vd_splat(fraction)));
    vd low = vd_add(position, round->core_mins), high = vd_add(position, round->core_maxs);
    vd middle = vd_mul(
        vd_add(vd_max(low, vd_load_xyz(brush->mins)), vd_min(high, vd_load_xyz(brush->maxs))),
        vd_splat(0.5));
    middle = vd_min(vd_max(middle, low), high);
    return vd_select(vd_less(zero, normal), low, vd_select(vd_less(normal, zero), high, middle));
}

/* Whether the shape is over a face, and not its edge, both where it stops and where it touches.
 * Gives the point under the former. */
HULL_INLINE bool kernel_round_lands(const kernel_round *round, const hull_file_solid *solid,
                                    uint32_t plane, double touch, hull_meeting *meeting)
{
    const hull_file_brush *brush = &solid->brush;
    const hull_contact *contact = &meeting->contact;
    const hull_file_planes *blocks =
        HULL_RECORDS(round->world, hull_file_planes, PLANES) + brush->first_block;
    vd mins = vd_load_xyz(brush->mins), maxs = vd_load_xyz(brush->maxs);
    vd normal = kernel_load_fresh(&contact->normal);
    vd feet[2] = {kernel_round_facing(round, brush, normal, contact->stop),
                  kernel_round_facing(round, brush, normal, contact->enter)};
    uint32_t beyond = 0;
    for (int i = 0; i < 2; i++) {
        if (plane < HULL_FIRST_SLANTED) {
            feet[i] = vd_select(vd_less(normal, vd_splat(0)), mins,
                                vd_select(vd_less(vd_splat(0), normal), maxs, feet[i]));
        } else {
            dvec4 offset;
            vd_store(offset.at, vd_sub(feet[i], mins));
            double height = dvec_dot(dvec_from(contact->normal), offset.xyz) -
                            blocks[plane / HULL_BLOCK_WIDTH - 1].distance[plane % HULL_BLOCK_WIDTH];
            feet[i] = vd_sub(feet[i], vd_mul(normal, vd_splat(height)));
        }
        /* Planes are rounded outwards, which makes a sliver's faces much longer than they are. */
        vd margin = vd_splat(plane < HULL_FIRST_SLANTED ? 0 : touch);
        beyond |= 7 & vd_bits(vd_either(vd_less(feet[i], vd_add(mins, margin)),
                                        vd_less(vd_sub(maxs, margin), feet[i])));
    }
    kernel_xyz stop = kernel_spread(vd_sub(feet[0], mins)),
               enter = kernel_spread(vd_sub(feet[1], mins));
    for (uint32_t i = 0; i < brush->line_blocks; i++) {
        kernel_xyz others = kernel_normals(&blocks[i]);
        vd height = vd_max(kernel_dot(others, stop), kernel_dot(others, enter));
        uint32_t own = plane / HULL_BLOCK_WIDTH == i + 1 ? 1u << plane % HULL_BLOCK_WIDTH : 0;
        beyond |=
            ~own &
            vd_bits(vd_less(vd_sub(vd_load_floats(blocks[i].distance), vd_splat(touch)), height));
    }
    dvec4 point;
    vd_store(point.at, feet[0]);
    meeting->point = point.xyz;
    return beyond == 0;
}

/* A solid that cannot stop the shape by `limit` may be passed over. */
HULL_INLINE bool kernel_round_meets_solid(const kernel_round *round, uint32_t index, double limit,
                                          hull_meeting *meeting, bool *may_round_inside)
{
    const hull_world *world = round->world;
    const hull_file_solid *solid = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[index];
    if (HULL_UNLIKELY(solid->kind != HULL_SOLID_BRUSH))
        return hull_upright_meets_triangle(world, round->cast, round->radius, index, meeting,
                                           may_round_inside);
    double touch = hull_touch_depth(round->cast, solid);
    kernel_round_clip clip;
    if (!kernel_round_sides(round, &solid->brush, touch, &clip) ||
        (solid->brush.line_blocks > 0 &&
         !kernel_round_slanted(round, &solid->brush, touch, &clip, may_round_inside)))
        return false;
    double enter = vd_greatest(clip.enter), deep = vd_greatest(clip.deep);
    double stop = dmin(vd_greatest(vd_max(clip.stop, vd_splat(0))), 1);
    if ((enter >= vd_least(clip.exit)) | (stop > limit))
        return false;

    if (deep >= 0) {
        uint32_t plane =
            kernel_plane_number(clip.deep_block, vd_bits(vd_at_most(vd_splat(deep), clip.deep)));
        meeting->contact.stop = stop;
        meeting->contact.enter = meeting->touched = dmin(enter, 1);
        meeting->contact.rank = HULL_RANK_FACE;
        meeting->has_point = true;
        if (hull_name_plane(world, solid, plane, round->motion.backward_bits, &meeting->contact) &&
            kernel_round_lands(round, solid, plane, touch, meeting))
            return true;
    }
    return hull_upright_meets_edges(world, round->cast, round->radius, index, stop, deep >= 0,
                                    meeting, may_round_inside);
}

static bool kernel_meet_round(const hull_world *world, const hull_cast *cast, double radius,
                              uint32_t solid, hull_meeting *meeting, bool *may_round_inside)
{
    kernel_round round = kernel_round_of(world, cast, radius, NULL);
    return kernel_round_meets_solid(&round, solid, 1, meeting, may_round_inside);
}

HULL_INLINE float kernel_visit_with_round(void *context, uint32_t solid)
{
    const kernel_round *round = context;
    hull_finding *finding = round->finding;
    hull_meeting meeting;
    /* A stop a little later than the first touch may still round to the winning fraction. */
    double limit = finding->touch.fraction * (1 + 2 * FLT_EPSILON);
    if ((!HULL_UNLIKELY(round->cast->filter) ||
         hull_solid_response(round->world, round->cast, solid) == HULL_BLOCK) &&
        kernel_round_meets_solid(round, solid, limit, &meeting,
                                 &finding->nearest.may_round_inside)) {
        hull_finding_offer(finding, &meeting, solid);
        if (round->cast->wants_any)
            return -1;
    }
    return hull_touch_limit(&finding->touch);
}

static float kernel_visit_with_round_apart(void *context, uint32_t solid)
{
    return kernel_visit_with_round(context, solid);
}

static void kernel_search_round(const hull_world *world, const hull_cast *cast, double radius,
                                hull_finding *finding)
{
    kernel_round round = kernel_round_of(world, cast, radius, finding);
    bool is_settled =
        kernel_has_grid(world, cast) &&
        (kernel_walk_cell(world, cast, &round.motion, kernel_visit_with_round, &round) ||
         kernel_walk_cells(world, cast, &round.motion, hull_touch_limit(&finding->touch),
                           kernel_visit_with_round, &round));
    if (!is_settled)
        kernel_walk_tree(world, cast, hull_touch_limit(&finding->touch),
                         kernel_visit_with_round_apart, &round);
}

/* hull_cast_from_query for an upright shape of ordinary size. Returns false for any other. */
HULL_INLINE bool kernel_prepare_round(const hull_world *world, const hull_query *query,
                                      hull_cast *cast)
{
    static const double three_lanes[4] = {1, 1, 1, 0};
    const hull_shape *shape = &query->shape;
    const vd reach = vd_splat(HULL_PLAIN_REACH), size = vd_splat(HULL_PLAIN_BOX - shape->radius);
    vd start = kernel_load_fresh(&query->start), end = kernel_load_fresh(&query->end);
    vd from = kernel_load_fresh(&shape->from);
    vd to = vd_load_xyz(shape->kind == HULL_SHAPE_CAPSULE ? &shape->to : &shape->from);
    vd_mask is_plain =
        vd_both(vd_both(vd_at_most(vd_abs(start), reach), vd_at_most(vd_abs(end), reach)),
                vd_both(vd_at_most(vd_abs(from), size), vd_at_most(vd_abs(to), size)));
    if ((vd_bits(is_plain) & 7) != 7 || shape->radius < HULL_THINNEST_BOX / 2 * world->tolerance ||
        query->model >= HULL_COUNT(world, MODELS))
        return false;
    vd low = vd_min(from, to), high = vd_max(from, to);
    uint32_t long_axes = vd_bits(vd_less(low, high));
    vd radius = vd_mul(vd_load(three_lanes), vd_splat(shape->radius));
    vd_store(cast->start.at, start);
    vd_store(cast->end.at, end);
    vd_store(cast->mins.at, vd_sub(low, radius));
    vd_store(cast->maxs.at, vd_add(high, radius));
    cast->skin = 2 * world->tolerance;
    cast->least_touch = 0;
    cast->filter = query->filter;
    cast->object = 0;
    cast->channel = hull_query_channel(query);
    cast->contents = hull_blocking_contents(cast->channel, query->filter);
    cast->model = query->model;
    cast->is_line = cast->wants_any = cast->allows_repeats = cast->is_thickened = false;
    return (long_axes & (long_axes - 1)) == 0;
}

/* hull_trace for a sphere or capsule. */
HULL_NOINLINE bool kernel_trace_round(const hull_world *world, const hull_query *query,
                                      hull_hit *hit)
{
    hull_cast cast;
    if (!kernel_prepare_round(world, query, &cast))
        return hull_trace_unusual(world, query, hit);
    hull_finding finding;
    hull_finding_reset(&finding);
    kernel_search_round(world, &cast, query->shape.radius, &finding);
    const hull_nearest *nearest = &finding.nearest;
    if (nearest->solid == HULL_NONE) {
        hull_hit_miss(hit, query->end);
        return false;
    }
    if (HULL_UNLIKELY(!finding.has_point || (nearest->may_round_inside && nearest->stop > 0) ||
                      (nearest->contact.rank > HULL_RANK_FACE &&
                       hull_normal_may_be_buried(nearest->contact.normal, finding.touch.normal,
                                                 query->shape.radius, cast.skin))))
        return hull_trace_convex(world, query, hit);
    hit->fraction = nearest->fraction;
    hit->position = dvec_round(
        dvec_along(cast.start.xyz, dvec_sub(cast.end.xyz, cast.start.xyz), nearest->stop));
    hit->point = dvec_round(finding.point);
    hull_hit_describe(world, &nearest->contact, nearest->solid, hit);
    return true;
}
