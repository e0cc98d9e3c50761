/* An aligned box, sphere or capsule against a brush: clip.h, four planes at a time. Each lane keeps
 * the result of the planes that have passed through it.
 *
 * For a box, this settles only a miss or a hit well within one face. A plane counts as still ahead
 * until the box is HULL_FACE_GRACE touch depths past it, which is later than in clip.h. If two are
 * ahead where the box stops, the hit might be on an edge, and is left to the scalar test. */

typedef struct kernel_clip {
    vd enter, exit, stop;
    /* When the shape is `depth` past the last plane, and the one before; negative where none. */
    vd deep, other_deep;
    vd deep_block; /* The last plane's: zero for a side, and the brush's own from one on. */
    double depth;
    bool may_sink;
} kernel_clip;

/* Starts from the sides of the brush's bounds. Returns false if they keep the shape out. */
HULL_INLINE bool kernel_clip_sides(kernel_clip *clip, const hull_sweep *sweep,
                                   const kernel_motion *motion, const kernel_brush *brush)
{
    /* The fourth lane is no side: the shape is always well inside it. */
    static const double fourth_lane[4] = {0, 0, 0, 1};
    const hull_file_brush *record = &brush->record->brush;
    const vd sunk = vd_splat(-brush->touch), inset = vd_load(fourth_lane);
    vd low = vd_sub(vd_add(motion->start, motion->mins), inset);
    vd high = vd_add(vd_add(motion->start, motion->maxs), inset);
    vd below = vd_sub(vd_load_xyz(record->mins), high),
       above = vd_sub(low, vd_load_xyz(record->maxs));
    vd front = vd_select(motion->backwards, above, below);
    vd back = vd_select(motion->backwards, below, above);
    vd clearance = vd_max(front, vd_splat(0));
    vd_mask outside = vd_at_most(sunk, front);
    vd_mask falls_short = vd_both(outside, vd_at_most(vd_abs(motion->move), clearance));
    if (vd_bits(vd_either(falls_short, vd_at_most(sunk, back))))
        return false;

    clip->enter = vd_mul(clearance, motion->per_unit);
    clip->exit = vd_mul(vd_abs(back), motion->per_unit);
    clip->stop = vd_mul(vd_sub(front, vd_splat(sweep->skin)), motion->per_unit);
    clip->other_deep = vd_splat(-1);
    clip->deep = vd_select(outside, vd_mul(vd_add(front, vd_splat(clip->depth)), motion->per_unit),
                           clip->other_deep);
    clip->deep_block = vd_splat(0);
    return true;
}

/* The least of normal . p over the points p of a box. */
HULL_INLINE vd kernel_box_support(kernel_xyz normal, kernel_xyz mins, kernel_xyz maxs)
{
    vd x = vd_min(vd_mul(normal.x, mins.x), vd_mul(normal.x, maxs.x));
    vd y = vd_min(vd_mul(normal.y, mins.y), vd_mul(normal.y, maxs.y));
    vd z = vd_min(vd_mul(normal.z, mins.z), vd_mul(normal.z, maxs.z));
    return vd_add(vd_add(x, y), z);
}

/* Adds `count` blocks of slanted planes. The shape's core is its bounds less the radius. */
HULL_INLINE bool kernel_clip_slanted(kernel_clip *clip, const hull_sweep *sweep,
                                     const kernel_motion *motion, const kernel_brush *brush,
                                     uint32_t count)
{
    const hull_file_planes *blocks = kernel_blocks(brush);
    const vd zero = vd_splat(0), sunk = vd_splat(-brush->touch);
    const vd radius = vd_splat(sweep->shape->radius);
    vd base = vd_load_xyz(brush->record->brush.mins);
    kernel_xyz start = kernel_spread(vd_sub(motion->start, base));
    kernel_xyz end = kernel_spread(vd_sub(motion->end, base));
    kernel_xyz mins = kernel_spread(vd_add(motion->mins, radius));
    kernel_xyz maxs = kernel_spread(vd_sub(motion->maxs, radius));
    vd number = zero;
    for (uint32_t i = 0; i < count; i++) {
        kernel_xyz normal = kernel_normals(&blocks[i]);
        vd distance = vd_sub(vd_add(vd_load_floats(blocks[i].distance), radius),
                             kernel_box_support(normal, mins, maxs));
        vd start_gap = vd_sub(kernel_dot(normal, start), distance);
        vd end_gap = vd_sub(kernel_dot(normal, end), distance);
        vd_mask outside = vd_at_most(sunk, start_gap);
        vd level = vd_or_zero(outside, vd_min(vd_max(vd_add(start_gap, sunk), sunk), zero));
        vd_mask ends_outside = vd_at_most(level, end_gap);
        clip->may_sink |= vd_bits(vd_less(level, zero)) != 0;
        if (vd_bits(vd_both(outside, ends_outside)))
            return false;

        vd speed = vd_max(vd_abs(vd_sub(start_gap, end_gap)), vd_splat(HULL_NO_SPEED));
        vd per_unit = vd_div(vd_splat(1), speed);
        vd exit = vd_select(ends_outside, vd_mul(vd_abs(start_gap), per_unit), clip->exit);
        vd deep = vd_select(outside, vd_mul(vd_add(start_gap, vd_splat(clip->depth)), per_unit),
                            vd_splat(-1));
        number = vd_add(number, vd_splat(1));
        clip->enter = vd_max(vd_mul(vd_sub(start_gap, level), per_unit), clip->enter);
        clip->exit = vd_min(exit, clip->exit);
        clip->stop = vd_max(vd_mul(vd_sub(start_gap, vd_splat(sweep->skin)), per_unit), clip->stop);
        clip->deep_block = vd_select(vd_less(clip->deep, deep), number, clip->deep_block);
        clip->other_deep = vd_max(vd_min(deep, clip->deep), clip->other_deep);
        clip->deep = vd_max(deep, clip->deep);
    }
    return true;
}

/* Clips against the sides and `count` blocks. If they let the shape in, and stop it by `limit`, it
 * returns true with the contact's times set. */
HULL_INLINE bool kernel_clip_brush(kernel_clip *clip, const hull_sweep *sweep,
                                   const kernel_motion *motion, const kernel_brush *brush,
                                   uint32_t count, double limit, hull_contact *contact)
{
    clip->may_sink = false;
    if (!kernel_clip_sides(clip, sweep, motion, brush) ||
        (count > 0 && !kernel_clip_slanted(clip, sweep, motion, brush, count)))
        return false;
    double enter = vd_greatest(clip->enter);
    double stop = dmin(vd_greatest(vd_max(clip->stop, vd_splat(0))), 1);
    return !((enter >= vd_least(clip->exit)) | (stop > limit)) &&
           contact_on_face(contact, stop, dmin(enter, 1));
}

/* The number of the last plane in the lowest of the lanes `bits`. */
HULL_INLINE uint32_t kernel_last_plane(const kernel_clip *clip, const kernel_motion *motion,
                                       uint32_t bits)
{
    int32_t block_of_lane[4];
    vd_store_whole(block_of_lane, clip->deep_block);
    uint32_t lane = hull_lowest_bit(bits), block = (uint32_t)block_of_lane[lane];
    /* A side that is crossed is the one that faces the move. */
    block += (block != 0) | (motion->backward_bits >> lane & 1);
    return block * HULL_BLOCK_WIDTH + lane;
}

/* The part of the core that faces a plane at a fraction, laid on that plane. Where the part is an
 * edge or a side, it is the middle of as much of it as is within the brush's bounds. */
HULL_INLINE vd kernel_foot(const hull_sweep *sweep, const kernel_motion *motion,
                           const kernel_brush *brush, uint32_t plane, vd normal, double fraction)
{
    const hull_file_brush *record = &brush->record->brush;
    const vd zero = vd_splat(0), radius = vd_splat(sweep->shape->radius);
    vd mins = vd_load_xyz(record->mins), maxs = vd_load_xyz(record->maxs);
    vd position = kernel_position(motion, fraction);
    vd low = vd_add(position, vd_add(motion->mins, radius));
    vd high = vd_add(position, vd_sub(motion->maxs, radius));
    vd middle = vd_mul(vd_add(vd_max(low, mins), vd_min(high, maxs)), vd_splat(0.5));
    middle = vd_min(vd_max(middle, low), high);
    vd_mask up = vd_less(zero, normal), down = vd_less(normal, zero);
    if (plane < kernel_first_slanted)
        return vd_select(up, maxs, vd_select(down, mins, middle));

    vd facing = vd_select(up, low, vd_select(down, high, middle));
    dvec3 rise;
    kernel_store(&rise, vd_mul(normal, vd_sub(facing, mins)));
    const hull_file_planes *block =
        &kernel_blocks(brush)[plane / HULL_BLOCK_WIDTH - kernel_side_blocks];
    double gap = rise.x + rise.y + rise.z - block->distance[plane % HULL_BLOCK_WIDTH];
    return vd_sub(facing, vd_mul(normal, vd_splat(gap)));
}

/* Whether a point of a face's plane is within that face. */
HULL_INLINE bool kernel_face_holds(const kernel_brush *brush, uint32_t plane, vd point)
{
    const hull_file_brush *record = &brush->record->brush;
    vd mins = vd_load_xyz(record->mins), maxs = vd_load_xyz(record->maxs);
    /* Planes are rounded outwards, which makes a sliver's faces much longer than they are. */
    vd margin = vd_splat(plane < kernel_first_slanted ? 0 : brush->touch);
    uint32_t beyond = HULL_ALL_AXES & vd_bits(vd_either(vd_less(point, vd_add(mins, margin)),
                                                        vd_less(vd_sub(maxs, margin), point)));
    for (uint32_t i = 0; i < record->line_blocks; i++) {
        vd gaps = kernel_gaps(&kernel_blocks(brush)[i], kernel_spread(vd_sub(point, mins)));
        uint32_t own =
            i + kernel_side_blocks == plane / HULL_BLOCK_WIDTH ? 1u << plane % HULL_BLOCK_WIDTH : 0;
        beyond |= ~own & vd_bits(vd_less(vd_splat(-brush->touch), gaps));
    }
    return beyond == 0;
}

/* box.c takes a hit near an edge. */
HULL_INLINE bool kernel_box_meets_brush(const hull_sweep *sweep, const kernel_motion *motion,
                                        const kernel_brush *brush, double limit,
                                        hull_contact *contact)
{
    kernel_clip clip;
    clip.depth = HULL_FACE_GRACE * brush->touch;
    if (!kernel_clip_brush(&clip, sweep, motion, brush, brush->record->brush.sweep_blocks, limit,
                           contact))
        return clip.may_sink && contact_near_miss(contact, 1);

    /* The planes that the box is not well past where it stops: more than one make an edge. */
    uint32_t ahead = vd_bits(vd_at_most(vd_splat(contact->stop), clip.deep));
    uint32_t also_ahead = vd_bits(vd_at_most(vd_splat(contact->stop), clip.other_deep));
    if (HULL_UNLIKELY(ahead == 0))
        return contact_inside(contact);
    if (HULL_UNLIKELY((ahead & (ahead - 1)) | also_ahead))
        return hull_collide_solid(sweep, brush->world, brush->solid, contact);
    uint32_t plane = kernel_last_plane(&clip, motion, ahead);
    bool is_face = kernel_name_plane(brush, plane, contact);
    vd foot = kernel_foot(sweep, motion, brush, plane, kernel_load_floats(&contact->normal),
                          contact->stop);
    kernel_store(&contact->point, foot);
    contact->has_point =
        brush->record->brush.line_blocks == 0 || (is_face && kernel_face_holds(brush, plane, foot));
    return true;
}
