/* An aligned sphere or capsule against a brush: round.c, four planes at a time. */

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
        if (kernel_name_plane(brush, plane, contact)) {
            /* It must be over the face both where it stops and where it would touch. */
            vd normal = kernel_load_floats(&contact->normal);
            vd stop = kernel_foot(sweep, motion, brush, plane, normal, contact->stop);
            vd enter = kernel_foot(sweep, motion, brush, plane, normal, contact->enter);
            kernel_store(&contact->point, stop);
            contact->has_point = true;
            if (kernel_face_holds(brush, plane, stop) && kernel_face_holds(brush, plane, enter))
                return true;
        }
    }
    hull_convex convex;
    hull_convex_of_solid(&convex, brush->world, brush->solid, sweep->least_touch);
    return hull_round_meets_edges(sweep, &convex, contact->stop, starts_outside, contact);
}
