/* A box against a brush: the rule of clip.h, four planes at a time. The names are the same as
 * there. A hit near an edge is handed over to it. */

typedef struct kernel_clip {
    vd enter, exit, stop;
    vd deep, other_deep; /* The two latest ends of grace in each lane; negative where none. */
    vd deep_block;
} kernel_clip;

/* Starts from the sides of the brush's bounds. Returns false if they keep the box out. */
HULL_INLINE bool kernel_clip_sides(kernel_clip *clip, const hull_cast *cast,
                                   const kernel_motion *motion, const hull_file_brush *brush,
                                   double touch)
{
    /* The fourth lane is no side: the box is always well inside it. */
    static const double fourth_lane[4] = {0, 0, 0, 1};
    const vd sunk = vd_splat(-touch), depth = vd_load(fourth_lane);
    vd below = vd_sub(vd_load_xyz(brush->mins), vd_add(vd_add(motion->start, motion->maxs), depth));
    vd above = vd_sub(vd_sub(vd_add(motion->start, motion->mins), depth), vd_load_xyz(brush->maxs));
    vd front = vd_select(motion->backwards, above, below);
    vd back = vd_select(motion->backwards, below, above);
    vd clearance = vd_max(front, vd_splat(0));
    vd_mask outside = vd_at_most(sunk, front);
    vd_mask falls_short = vd_both(outside, vd_at_most(vd_abs(motion->move), clearance));
    if (vd_bits(vd_either(falls_short, vd_at_most(sunk, back))))
        return false;

    clip->enter = vd_mul(clearance, motion->per_unit);
    clip->exit = vd_mul(vd_abs(back), motion->per_unit);
    clip->stop = vd_mul(vd_sub(front, vd_splat(cast->skin)), motion->per_unit);
    clip->other_deep = vd_splat(-1);
    clip->deep = vd_select(
        outside, vd_mul(vd_add(front, vd_splat(HULL_FACE_GRACE * touch)), motion->per_unit),
        clip->other_deep);
    clip->deep_block = vd_splat(0);
    return true;
}

/* The least of normal . p over the box's points p. */
HULL_INLINE vd kernel_box_support(kernel_xyz normal, const hull_cast *cast)
{
    vd x = vd_min(vd_mul(normal.x, vd_splat(cast->mins.at[0])),
                  vd_mul(normal.x, vd_splat(cast->maxs.at[0])));
    vd y = vd_min(vd_mul(normal.y, vd_splat(cast->mins.at[1])),
                  vd_mul(normal.y, vd_splat(cast->maxs.at[1])));
    vd z = vd_min(vd_mul(normal.z, vd_splat(cast->mins.at[2])),
                  vd_mul(normal.z, vd_splat(cast->maxs.at[2])));
    return vd_add(vd_add(x, y), z);
}

HULL_INLINE bool kernel_clip_slanted(kernel_clip *clip, const hull_world *world,
                                     const hull_cast *cast, const kernel_motion *motion,
                                     const hull_file_brush *brush, double touch,
                                     bool *may_round_inside)
{
    const hull_file_planes *blocks =
        HULL_RECORDS(world, hull_file_planes, PLANES) + brush->first_block;
    const vd zero = vd_splat(0), sunk = vd_splat(-touch);
    vd base = vd_load_xyz(brush->mins);
    kernel_xyz start = kernel_spread(vd_sub(motion->start, base));
    kernel_xyz end = kernel_spread(vd_sub(motion->end, base));
    vd number = zero;
    for (uint32_t i = 0; i < brush->sweep_blocks; i++) {
        kernel_xyz normal = kernel_normals(&blocks[i]);
        vd distance = vd_sub(vd_load_floats(blocks[i].distance), kernel_box_support(normal, cast));
        vd start_gap = vd_sub(kernel_dot(normal, start), distance);
        vd end_gap = vd_sub(kernel_dot(normal, end), distance);
        vd_mask outside = vd_at_most(sunk, start_gap);
        vd level = vd_or_zero(outside, vd_min(vd_max(vd_add(start_gap, sunk), sunk), zero));
        vd_mask ends_outside = vd_at_most(level, end_gap);
        *may_round_inside |= vd_bits(vd_at_most(vd_abs(start_gap), vd_splat(touch))) != 0;
        if (vd_bits(vd_both(outside, ends_outside)))
            return false;

        vd per_unit = vd_div(vd_splat(1),
                             vd_max(vd_abs(vd_sub(start_gap, end_gap)), vd_splat(HULL_NO_SPEED)));
        vd clearance = vd_sub(start_gap, level);
        clip->enter = vd_max(vd_mul(clearance, per_unit), clip->enter);
        clip->exit = vd_min(
            vd_select(ends_outside, vd_mul(vd_abs(start_gap), per_unit), clip->exit), clip->exit);
        clip->stop = vd_max(vd_mul(vd_sub(start_gap, vd_splat(cast->skin)), per_unit), clip->stop);
        vd deep = vd_select(outside,
                            vd_mul(vd_add(start_gap, vd_splat(HULL_FACE_GRACE * touch)), per_unit),
                            vd_splat(-1));
        number = vd_add(number, vd_splat(1));
        clip->deep_block = vd_select(vd_less(clip->deep, deep), number, clip->deep_block);
        clip->other_deep = vd_max(vd_min(deep, clip->deep), clip->other_deep);
        clip->deep = vd_max(deep, clip->deep);
    }
    return true;
}

HULL_INLINE bool kernel_box_meets_brush(const hull_world *world, const hull_cast *cast,
                                        const kernel_motion *motion, const hull_file_solid *solid,
                                        hull_contact *contact, bool *may_round_inside)
{
    double touch = hull_touch_depth(cast, solid);
    kernel_clip clip;
    if (!kernel_clip_sides(&clip, cast, motion, &solid->brush, touch))
        return false;
    if (solid->brush.sweep_blocks > 0 &&
        !kernel_clip_slanted(&clip, world, cast, motion, &solid->brush, touch, may_round_inside))
        return false;
    double enter = vd_greatest(clip.enter);
    if (enter >= vd_least(clip.exit))
        return false;

    double stop = vd_greatest(vd_max(clip.stop, vd_splat(0)));
    uint32_t ahead = vd_bits(vd_at_most(vd_splat(stop), clip.deep));
    uint32_t also_ahead = vd_bits(vd_at_most(vd_splat(stop), clip.other_deep));
    /* No plane ahead is a start inside; more than one is an edge. */
    if (HULL_UNLIKELY((ahead == 0) | (((ahead & (ahead - 1)) | also_ahead) != 0)))
        return hull_box_meets_brush(world, cast, solid, contact);

    contact->stop = dmin(stop, 1);
    contact->enter = dmin(enter, 1);
    contact->rank = HULL_RANK_FACE;
    hull_name_plane(world, solid, kernel_plane_number(clip.deep_block, ahead),
                    motion->backward_bits, contact);
    return true;
}
