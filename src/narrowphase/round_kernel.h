/* An aligned sphere or capsule against a brush: round.c, four planes at a time. */

/* The part of the core that faces the brush at a fraction: an end, or the middle of its length
 * within the bounds. */
HULL_INLINE vd kernel_round_facing(const hull_sweep *sweep, const kernel_motion *motion,
                                   const hull_file_brush *record, vd normal, double fraction)
{
    const vd zero = vd_splat(0), radius = vd_splat(sweep->shape->radius);
    vd position = kernel_position(motion, fraction);
    vd low = vd_add(position, vd_add(motion->mins, radius));
    vd high = vd_add(position, vd_sub(motion->maxs, radius));
    vd twice_middle =
        vd_add(vd_max(low, vd_load_xyz(record->mins)), vd_min(high, vd_load_xyz(record->maxs)));
    vd middle = vd_min(vd_max(vd_mul(twice_middle, vd_splat(0.5)), low), high);
    return vd_select(vd_less(zero, normal), low, vd_select(vd_less(normal, zero), high, middle));
}

/* Whether the shape is over the face of the contact's normal, and not its edge, both where it stops
 * and where it touches. Gives the contact the point under the former. */
HULL_INLINE bool kernel_round_lands(const hull_sweep *sweep, const kernel_motion *motion,
                                    const kernel_brush *brush, uint32_t plane,
                                    hull_contact *contact)
{
    const hull_file_brush *record = &brush->record->brush;
    const hull_file_planes *blocks = kernel_blocks(brush);
    uint32_t own_block = plane / HULL_BLOCK_WIDTH - kernel_side_blocks;
    uint32_t own_lane = plane % HULL_BLOCK_WIDTH;
    vd mins = vd_load_xyz(record->mins), maxs = vd_load_xyz(record->maxs);
    vd normal = kernel_load_floats(&contact->normal);
    vd feet[2] = {kernel_round_facing(sweep, motion, record, normal, contact->stop),
                  kernel_round_facing(sweep, motion, record, normal, contact->enter)};
    uint32_t beyond = 0;
    for (int i = 0; i < 2; i++) {
        if (plane < kernel_first_slanted) {
            feet[i] = vd_select(vd_less(normal, vd_splat(0)), mins,
                                vd_select(vd_less(vd_splat(0), normal), maxs, feet[i]));
        } else {
            dvec3 offset;
            kernel_store(&offset, vd_sub(feet[i], mins));
            double height =
                dvec_dot(dvec_from(contact->normal), offset) - blocks[own_block].distance[own_lane];
            feet[i] = vd_sub(feet[i], vd_mul(normal, vd_splat(height)));
        }
        /* Planes are rounded outwards, which makes a sliver's faces much longer than they are. */
        vd margin = vd_splat(plane < kernel_first_slanted ? 0 : brush->touch);
        beyond |= HULL_ALL_AXES & vd_bits(vd_either(vd_less(feet[i], vd_add(mins, margin)),
                                                    vd_less(vd_sub(maxs, margin), feet[i])));
    }
    kernel_xyz stop = kernel_spread(vd_sub(feet[0], mins));
    kernel_xyz enter = kernel_spread(vd_sub(feet[1], mins));
    for (uint32_t i = 0; i < record->line_blocks; i++) {
        vd gap = vd_max(kernel_gaps(&blocks[i], stop), kernel_gaps(&blocks[i], enter));
        uint32_t own = i == own_block ? 1u << own_lane : 0;
        beyond |= ~own & vd_bits(vd_less(vd_splat(-brush->touch), gap));
    }
    kernel_store(&contact->point, feet[0]);
    contact->has_point = true;
    return beyond == 0;
}

/* advancement.c takes all but a miss, or a landing within one face. */
HULL_INLINE bool kernel_round_meets_brush(const hull_sweep *sweep, const kernel_motion *motion,
                                          const kernel_brush *brush, double limit,
                                          hull_contact *contact)
{
    kernel_clip clip;
    clip.depth = brush->touch;
    if (!kernel_clip_brush(&clip, sweep, motion, brush, brush->record->brush.line_blocks, limit,
                           contact))
        return clip.may_sink && contact_near_miss(contact, 1);

    double deep = vd_greatest(clip.deep);
    bool starts_outside = deep >= 0;
    if (starts_outside) {
        uint32_t plane =
            kernel_last_plane(&clip, motion, vd_bits(vd_at_most(vd_splat(deep), clip.deep)));
        if (kernel_name_plane(brush, plane, contact) &&
            kernel_round_lands(sweep, motion, brush, plane, contact))
            return true;
    }
    hull_convex convex;
    hull_convex_of_solid(&convex, brush->world, brush->solid, sweep->least_touch);
    return hull_round_meets_edges(sweep, &convex, contact->stop, starts_outside, contact);
}
