/* An aligned sphere or capsule against a brush: round.c, four planes at a time. */

/* The plane that the core starts highest above, and in `depth` how far the shape is behind it. */
HULL_NOINLINE uint32_t kernel_shallowest_plane(const hull_sweep *sweep, const kernel_motion *motion,
                                               const kernel_brush *brush, double *depth)
{
    static const double no_side[4] = {0, 0, 0, HULL_NEVER};
    const hull_file_brush *record = &brush->record->brush;
    const vd radius = vd_splat(sweep->shape->radius), base = vd_load_xyz(record->mins);
    vd low = vd_add(motion->start, vd_add(motion->mins, radius));
    vd high = vd_add(motion->start, vd_sub(motion->maxs, radius));

    /* The core's height above each lane's highest plane, and that plane's block. */
    vd below = vd_sub(base, high), above = vd_sub(low, vd_load_xyz(record->maxs));
    vd heights = vd_sub(vd_max(below, above), vd_load(no_side));
    vd blocks = vd_or_zero(vd_less(below, above), vd_splat(1));
    kernel_xyz mins = kernel_spread(vd_sub(low, base)), maxs = kernel_spread(vd_sub(high, base));
    for (uint32_t i = 0; i < record->line_blocks; i++) {
        const hull_file_planes *block = &kernel_blocks(brush)[i];
        vd height = vd_sub(kernel_box_support(kernel_normals(block), mins, maxs),
                           vd_load_floats(block->distance));
        blocks = vd_select(vd_less(heights, height), vd_splat(kernel_side_blocks + i), blocks);
        heights = vd_max(height, heights);
    }
    double height = vd_greatest(heights);
    *depth = sweep->shape->radius - height;
    int32_t block_of_lane[4];
    vd_store_whole(block_of_lane, blocks);
    uint32_t lane = hull_lowest_bit(vd_bits(vd_at_most(vd_splat(height), heights)));
    return (uint32_t)block_of_lane[lane] * HULL_BLOCK_WIDTH + lane;
}

/* advancement.c takes all but a miss, or a landing or a start within one face. */
HULL_INLINE bool kernel_round_meets_brush(const hull_sweep *sweep, const kernel_motion *motion,
                                          const kernel_brush *brush, double limit,
                                          hull_contact *contact)
{
    kernel_clip clip;
    clip.depth = brush->touch;
    if (!kernel_clip_brush(&clip, sweep, motion, brush, brush->record->brush.line_blocks, limit,
                           contact))
        return clip.may_sink && contact_near_miss(contact, 1);

    double deep = vd_greatest(clip.deep), depth = 0;
    bool starts_outside = deep >= 0;
    uint32_t plane =
        starts_outside
            ? kernel_last_plane(&clip, motion, vd_bits(vd_at_most(vd_splat(deep), clip.deep)))
            : kernel_shallowest_plane(sweep, motion, brush, &depth);
    /* Over a face, a core that is above it is nearest to it. But whether a shallow start is inside
     * must go by the brush's corners, as it does for the end of a move. */
    bool is_plain =
        starts_outside || (depth > HULL_SKIN * sweep->tolerance && depth < sweep->shape->radius);
    if (is_plain && kernel_name_plane(brush, plane, contact)) {
        /* It must be over the face both where it stops and where it would touch. */
        vd normal = kernel_load_floats(&contact->normal);
        vd stop = kernel_foot(sweep, motion, brush, plane, normal, contact->stop);
        vd enter = kernel_foot(sweep, motion, brush, plane, normal, contact->enter);
        kernel_store(&contact->point, stop);
        contact->has_point = true;
        if (kernel_face_holds(brush, plane, stop) && kernel_face_holds(brush, plane, enter))
            return starts_outside ||
                   contact_penetrating(contact, dvec_from(contact->normal), depth);
    }
    hull_convex convex;
    hull_convex_of_solid(&convex, brush->world, brush->solid, sweep->least_touch);
    return hull_round_meets_edges(sweep, &convex, contact->stop, starts_outside, limit, contact);
}
