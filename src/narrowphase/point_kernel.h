/* Where a stopped box meets a solid, in the common cases. contact_point.c has the rest. */

HULL_INLINE vd kernel_position_at(const hull_cast *cast, double fraction)
{
    vd start = vd_load(cast->start.at);
    return vd_add(start, vd_mul(vd_sub(vd_load(cast->end.at), start), vd_splat(fraction)));
}

/* The middle of the part of a stopped box that faces a brush. Returns false if that is not on the
 * brush. */
HULL_INLINE bool kernel_facing_point(const hull_world *world, const hull_cast *cast,
                                     const hull_file_solid *solid, const hull_contact *contact,
                                     vd *point)
{
    if (solid->kind != HULL_SOLID_BRUSH || contact->rank != HULL_RANK_FACE || cast->is_thickened)
        return false;
    vd position = kernel_position_at(cast, contact->stop);
    const vd zero = vd_splat(0), normal = kernel_load_fresh(&contact->normal);
    vd mins = vd_load_xyz(solid->brush.mins), maxs = vd_load_xyz(solid->brush.maxs);
    vd low = vd_max(vd_add(position, vd_load(cast->mins.at)), mins);
    vd high = vd_min(vd_add(position, vd_load(cast->maxs.at)), maxs);
    vd facing =
        vd_select(vd_less(zero, normal), low,
                  vd_select(vd_less(normal, zero), high, vd_mul(vd_add(low, high), vd_splat(0.5))));
    *point = vd_min(vd_max(facing, mins), maxs);
    if (solid->brush.line_blocks == 0)
        return true;

    const hull_file_planes *blocks =
        HULL_RECORDS(world, hull_file_planes, PLANES) + solid->brush.first_block;
    double closing = dvec_dot(dvec_from(contact->normal), dvec_sub(cast->start.xyz, cast->end.xyz));
    vd gap = vd_splat((contact->enter - contact->stop) * closing);
    vd on_plane = vd_sub(facing, vd_mul(normal, gap));
    *point = vd_min(vd_max(on_plane, mins), maxs);
    kernel_xyz offset = kernel_spread(vd_sub(*point, mins));
    vd widest = vd_abs(vd_sub(on_plane, *point));
    for (uint32_t i = 0; i < solid->brush.sweep_blocks; i++)
        widest = vd_max(vd_sub(kernel_dot(kernel_normals(&blocks[i]), offset),
                               vd_load_floats(blocks[i].distance)),
                        widest);
    return vd_bits(vd_less(vd_splat(solid->touch), widest)) == 0;
}

/* The middle of the part of a solid's edge that is within a skin of the box. Returns false if no
 * edge is that near. */
HULL_NOINLINE bool kernel_edge_point(const hull_world *world, const hull_cast *cast,
                                     const hull_file_solid *solid, const hull_contact *contact,
                                     dvec4 *point)
{
    static const hull_file_edge triangle_edges[3] = {{{0, 1}}, {{1, 2}}, {{2, 0}}};
    const vd zero = vd_splat(0);
    const hull_file_edge *edges = triangle_edges;
    const char *corners = (const char *)solid->triangle.corners;
    uint32_t count = 3;
    vd base = zero;
    if (solid->kind == HULL_SOLID_BRUSH) {
        const hull_file_detail *detail = &HULL_RECORDS(
            world, hull_file_detail, DETAILS)[solid - HULL_RECORDS(world, hull_file_solid, SOLIDS)];
        edges = HULL_RECORDS(world, hull_file_edge, EDGES) + detail->first_edge;
        corners =
            (const char *)(HULL_RECORDS(world, hull_file_corner, CORNERS) + detail->first_corner);
        count = detail->edge_count;
        base = vd_load_xyz(solid->brush.mins);
    }
    vd position = vd_sub(kernel_position_at(cast, contact->stop), base);
    vd margin = vd_splat(cast->skin + hull_touch_depth(cast, solid));
    vd low = vd_sub(vd_add(position, vd_load(cast->mins.at)), margin);
    vd high = vd_add(vd_add(position, vd_load(cast->maxs.at)), margin);
    for (uint32_t i = 0; i < count; i++) {
        vd from = vd_load_xyz(corners + edges[i].corners[0] * sizeof(hull_file_corner));
        vd to = vd_load_xyz(corners + edges[i].corners[1] * sizeof(hull_file_corner));
        if (vd_bits(vd_either(vd_less(vd_max(from, to), low), vd_less(high, vd_min(from, to)))))
            continue;
        vd along = vd_sub(to, from), below = vd_sub(low, from), above = vd_sub(from, high);
        vd_mask backwards = vd_less(to, from);
        vd per_unit = vd_div(vd_splat(1), vd_max(vd_abs(along), vd_splat(HULL_NO_SPEED)));
        double enter =
            vd_greatest(vd_max(vd_mul(vd_select(backwards, above, below), per_unit), zero));
        double exit = vd_least(
            vd_min(vd_mul(vd_abs(vd_select(backwards, below, above)), per_unit), vd_splat(1)));
        if (enter <= exit) {
            vd_store(point->at,
                     vd_add(base, vd_add(from, vd_mul(along, vd_splat((enter + exit) / 2)))));
            return true;
        }
    }
    return false;
}

HULL_INLINE bool kernel_box_point(const hull_world *world, const hull_cast *cast,
                                  const hull_file_solid *solid, const hull_contact *contact,
                                  dvec4 *point)
{
    vd facing;
    if (!kernel_facing_point(world, cast, solid, contact, &facing))
        return kernel_edge_point(world, cast, solid, contact, point);
    vd_store(point->at, facing);
    return true;
}
