/* A line against a brush, when it stays a skin clear or hits the middle of a face. line_brush.c
 * takes the rest. */

/* The planes that a point is no more than a touch depth inside, as bits. A point that is on a side
 * is put exactly on it. */
HULL_INLINE uint64_t kernel_planes_at(const kernel_brush *brush, vd *point)
{
    const hull_file_brush *record = &brush->record->brush;
    const vd sunk = vd_splat(-brush->touch);
    vd low = vd_load_xyz(record->mins), high = vd_load_xyz(record->maxs);
    vd_mask on_low = vd_at_most(sunk, vd_sub(low, *point));
    vd_mask on_high = vd_at_most(sunk, vd_sub(*point, high));
    const uint32_t six_sides = HULL_ALL_AXES | HULL_ALL_AXES << HULL_BLOCK_WIDTH;
    uint64_t planes = (vd_bits(on_low) | vd_bits(on_high) << HULL_BLOCK_WIDTH) & six_sides;
    if (record->line_blocks > 0) {
        kernel_xyz offset = kernel_spread(vd_sub(*point, low));
        for (uint32_t i = 0; i < record->line_blocks; i++) {
            uint64_t bits =
                vd_bits(vd_at_most(sunk, kernel_gaps(&kernel_blocks(brush)[i], offset)));
            planes |= bits << (kernel_first_slanted + i * HULL_BLOCK_WIDTH);
        }
    }
    *point = vd_select(on_low, low, vd_select(on_high, high, *point));
    return planes;
}

/* A brush that the line is not within a skin of by `limit` may be passed over. */
HULL_INLINE bool kernel_line_meets_brush(const hull_sweep *sweep, const kernel_motion *motion,
                                         const kernel_brush *brush, double limit,
                                         hull_contact *contact)
{
    const hull_file_brush *record = &brush->record->brush;
    const vd zero = vd_splat(0), skin = vd_splat(sweep->skin);
    vd mins = vd_load_xyz(record->mins);
    vd below = vd_sub(mins, motion->start),
       above = vd_sub(motion->start, vd_load_xyz(record->maxs));
    vd front = vd_select(motion->backwards, above, below);
    vd back = vd_select(motion->backwards, below, above);
    vd enter = vd_mul(front, motion->per_unit);
    vd near_enter = vd_max(vd_mul(vd_sub(front, skin), motion->per_unit), zero);
    vd near_exit = vd_min(vd_mul(vd_sub(skin, back), motion->per_unit), vd_splat(limit));

    if (record->line_blocks > 0) {
        const hull_file_planes *blocks = kernel_blocks(brush);
        kernel_xyz start = kernel_spread(vd_sub(motion->start, mins));
        kernel_xyz move = kernel_spread(motion->move);
        for (uint32_t i = 0; i < record->line_blocks; i++) {
            vd gap = kernel_gaps(&blocks[i], start);
            vd speed = kernel_dot(kernel_normals(&blocks[i]), move);
            vd per_unit = vd_div(vd_splat(1), vd_max(vd_abs(speed), vd_splat(HULL_NO_SPEED)));
            vd near = vd_mul(vd_sub(gap, skin), per_unit);
            vd_mask enters = vd_at_most(speed, zero);
            enter = vd_max(vd_or_zero(enters, vd_mul(gap, per_unit)), enter);
            near_enter = vd_max(vd_or_zero(enters, near), near_enter);
            near_exit = vd_min(vd_select(enters, near_exit, vd_sub(zero, near)), near_exit);
        }
    }
    double near_from = vd_greatest(near_enter);
    if (vd_bits(vd_less(near_exit, vd_splat(near_from))))
        return false;

    double first = vd_greatest(enter);
    /* kernel_planes_at gives each plane a bit of one 64-bit word. */
    const uint32_t most_blocks = 64 / HULL_BLOCK_WIDTH - kernel_side_blocks;
    if (first > 0 && first <= 1 && record->line_blocks <= most_blocks) {
        vd point = kernel_position(motion, first);
        uint64_t planes = kernel_planes_at(brush, &point);
        if (planes != 0 && (planes & (planes - 1)) == 0 &&
            kernel_name_plane(brush, hull_lowest_bit(planes), contact)) {
            contact_on_face(contact, first, first);
            contact->near_from = near_from;
            kernel_store(&contact->point, point);
            contact->has_point = true;
            contact->point_is_exact = planes < 1u << kernel_first_slanted;
            return true;
        }
    }
    return hull_collide_solid(sweep, brush->world, brush->solid, contact);
}

typedef enum kernel_passage {
    kernel_passes_clear,  /* It stays a skin outside. */
    kernel_passes_near,   /* Only a full test can tell. */
    kernel_passes_through /* It is a skin deep somewhere, so it is blocked. */
} kernel_passage;

/* For a query that asks only whether a line is blocked: clips it against the brush grown by a skin,
 * and against the brush shrunk by one. */
HULL_INLINE kernel_passage kernel_line_passes_brush(const kernel_motion *motion,
                                                    const kernel_brush *brush, double skin)
{
    /* The fourth lane is no side: the line is always well inside it. */
    static const double fourth_lane[4] = {0, 0, 0, 1};
    const hull_file_brush *record = &brush->record->brush;
    const vd zero = vd_splat(0), one = vd_splat(1),
             inset = vd_mul(vd_load(fourth_lane), vd_splat(2 * skin));
    const vd growths[2] = {vd_splat(skin), vd_splat(-skin)};
    vd mins = vd_load_xyz(record->mins);
    vd below = vd_sub(vd_sub(mins, inset), motion->start);
    vd above = vd_sub(vd_sub(motion->start, inset), vd_load_xyz(record->maxs));
    vd front = vd_select(motion->backwards, above, below);
    vd back = vd_select(motion->backwards, below, above);
    vd enter[2], exit[2];
    HULL_UNROLL
    for (int k = 0; k < 2; k++) {
        enter[k] = vd_max(vd_mul(vd_sub(front, growths[k]), motion->per_unit), zero);
        exit[k] = vd_min(vd_mul(vd_sub(growths[k], back), motion->per_unit), one);
    }
    if (record->line_blocks > 0) {
        const hull_file_planes *blocks = kernel_blocks(brush);
        kernel_xyz start = kernel_spread(vd_sub(motion->start, mins));
        kernel_xyz move = kernel_spread(motion->move);
        for (uint32_t i = 0; i < record->line_blocks; i++) {
            vd gap = kernel_gaps(&blocks[i], start);
            vd speed = kernel_dot(kernel_normals(&blocks[i]), move);
            vd per_unit = vd_div(one, vd_max(vd_abs(speed), vd_splat(HULL_NO_SPEED)));
            vd_mask enters = vd_at_most(speed, zero);
            HULL_UNROLL
            for (int k = 0; k < 2; k++) {
                vd time = vd_mul(vd_sub(gap, growths[k]), per_unit);
                enter[k] = vd_max(vd_or_zero(enters, time), enter[k]);
                exit[k] = vd_min(vd_select(enters, one, vd_sub(zero, time)), exit[k]);
            }
        }
    }
    if (vd_greatest(enter[1]) < vd_least(exit[1]))
        return kernel_passes_through;
    return vd_greatest(enter[0]) > vd_least(exit[0]) ? kernel_passes_clear : kernel_passes_near;
}
