/* Finds the solids around a short move in one cell of the grid. */

HULL_INLINE bool kernel_has_grid(const kernel_walk *walk)
{
    return walk->model == 0 && HULL_COUNT(walk->world, GRID) != 0;
}

HULL_INLINE bool kernel_is_in_grid(const hull_world *world, vd spot)
{
    vd size = vd_mul(vd_load_counts(HULL_RECORDS(world, hull_file_grid, GRID)->size),
                     vd_splat(HULL_CELL_STEPS));
    return (vd_bits(vd_both(vd_at_most(vd_splat(0), spot), vd_less(spot, size))) & 7) == 7;
}

/* Finds the cell at a spot, given in the grid's steps. Returns false if it has no lists. */
HULL_INLINE bool kernel_find_cell(const hull_world *world, vd spot, vd *base, hull_cell_list *list)
{
    const hull_file_grid *grid = HULL_RECORDS(world, hull_file_grid, GRID);
    vd cell = vd_mul(spot, vd_splat(1.0 / HULL_CELL_STEPS));
    if (!kernel_is_in_grid(world, spot))
        return false;
    int32_t at[4];
    vd_store_whole(at, cell);
    *base = vd_mul(vd_whole(cell), vd_splat(HULL_CELL_STEPS));
    const uint32_t *entry = HULL_RECORDS(world, uint32_t, GRID_CELLS) +
                            ((uint32_t)at[2] * (grid->size[1] * grid->size[0]) +
                             (uint32_t)at[1] * grid->size[0] + (uint32_t)at[0]);
    if (entry[0] & HULL_CELL_UNLISTED)
        return false;
    *list = hull_cell_list_at(world, entry[0], entry[1] & ~HULL_CELL_UNLISTED);
    return true;
}

/* Visits the leaves whose bits are set, and returns the last visit's limit. */
HULL_INLINE float kernel_visit_marked(const kernel_walk *walk, const uint32_t *leaves,
                                      uint64_t bits, float limit, hull_visitor *visit,
                                      void *context)
{
    for (; bits && limit >= 0; bits &= bits - 1) {
        uint64_t rest = bits & (bits - 1);
        kernel_prefetch_leaf(walk, leaves[hull_lowest_bit(rest ? rest : bits)]);
        limit = visit(context, leaves[hull_lowest_bit(bits)]);
    }
    return limit;
}

/* Returns false, having visited nothing, if no listed cell holds the whole move. */
HULL_INLINE bool kernel_walk_cell(const kernel_walk *walk, hull_visitor *visit, void *context)
{
    const hull_world *world = walk->world;
    const kernel_motion *motion = &walk->motion;
    const hull_file_grid *grid = HULL_RECORDS(world, hull_file_grid, GRID);
    /* In units: far more than these doubles round by, anywhere in the grid. */
    const double rounding = 0x1p-12;
    vd origin = vd_load_xyz(grid->origin), scale = vd_splat(grid->steps_per_unit),
       margin = vd_splat(walk->near + rounding);
    vd low = vd_mul(
        vd_add(vd_min(motion->start, motion->end), vd_sub(vd_sub(motion->mins, origin), margin)),
        scale);
    vd high = vd_mul(
        vd_add(vd_max(motion->start, motion->end), vd_add(vd_sub(motion->maxs, origin), margin)),
        scale);
    vd base;
    hull_cell_list list;
    if (vd_bits(vd_at_most(vd_splat(grid->overhang), vd_sub(high, low))) ||
        !kernel_find_cell(world, low, &base, &list))
        return false;
    HULL_PREFETCH(list.leaves);
    HULL_PREFETCH(list.leaves + 16); /* The next cache line. */
    vb_limits limits =
        vb_limits_of(vd_sub(high, base), vd_sub(vd_add(base, vd_splat(UINT8_MAX)), vd_whole(low)));

    /* Testing 64 entries whatever the count costs less than a loop whose length the CPU cannot
     * foresee. */
    for (size_t first = 0; first < list.count; first += 64) {
        size_t spare = list.count - first < 64 ? 64 - (list.count - first) : 0;
        uint64_t bits =
            vb_within_bits(list.rows + first, list.count, &limits) & UINT64_MAX >> spare;
        if (kernel_visit_marked(walk, list.leaves + first, bits, 1, visit, context) < 0)
            break;
    }
    return true;
}
