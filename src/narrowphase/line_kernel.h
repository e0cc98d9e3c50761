/* A line against a brush. Touching blocks. */

HULL_INLINE bool kernel_line_meets_brush(const hull_world *world, const hull_cast *cast,
                                         const kernel_motion *motion, const hull_file_solid *solid,
                                         hull_contact *contact)
{
    const hull_file_brush *brush = &solid->brush;
    const vd zero = vd_splat(0);
    vd base = vd_load_xyz(brush->mins);
    vd below = vd_sub(base, motion->start), above = vd_sub(motion->start, vd_load_xyz(brush->maxs));
    vd enter = vd_mul(vd_select(motion->backwards, above, below), motion->per_unit);
    /* The hair added keeps a line that lies on a side, and never moves off it, from leaving at 0.
     */
    vd exit =
        vd_mul(vd_sub(vd_splat(2 * HULL_NO_SPEED), vd_select(motion->backwards, below, above)),
               motion->per_unit);
    vd entered_block = zero, other_enter = zero;

    if (brush->line_blocks > 0) {
        const hull_file_planes *blocks =
            HULL_RECORDS(world, hull_file_planes, PLANES) + brush->first_block;
        kernel_xyz start = kernel_spread(vd_sub(motion->start, base));
        kernel_xyz move = kernel_spread(motion->move);
        vd number = zero;
        for (uint32_t i = 0; i < brush->line_blocks; i++) {
            kernel_xyz normal = kernel_normals(&blocks[i]);
            vd gap = vd_sub(kernel_dot(normal, start), vd_load_floats(blocks[i].distance));
            vd speed = kernel_dot(normal, move);
            vd time = vd_div(gap, vd_max(vd_abs(speed), vd_splat(HULL_NO_SPEED)));
            vd_mask leaving = vd_less(zero, speed);
            vd entering = vd_select(leaving, zero, time);
            number = vd_add(number, vd_splat(1));
            entered_block = vd_select(vd_less(enter, entering), number, entered_block);
            other_enter = vd_max(vd_min(entering, enter), other_enter);
            enter = vd_max(entering, enter);
            exit = vd_min(vd_select(leaving, vd_sub(zero, time), exit), exit);
        }
    }

    /* The slack is a few roundings, so that a line exactly through an edge still touches it. */
    double first = vd_greatest(enter);
    if (first * (1 - 0x1p-48) > dmin(vd_least(exit), 1))
        return false;
    if (HULL_UNLIKELY(first <= 0))
        return hull_line_starts_at_brush(world, cast, solid, contact);

    contact->stop = contact->enter = dmin(first, 1);
    contact->rank = HULL_RANK_FACE;
    vd nearly_first = vd_splat(first * (1 - 0x1p-18));
    uint32_t crossed = vd_bits(vd_at_most(nearly_first, enter));
    uint32_t others = (crossed & (crossed - 1)) | vd_bits(vd_at_most(nearly_first, other_enter));
    bool is_face = hull_name_plane(world, solid, kernel_plane_number(entered_block, crossed),
                                   motion->backward_bits, contact);
    if (HULL_UNLIKELY(!is_face || others != 0))
        hull_name_entered_face(world, cast, solid, contact);
    return true;
}
