/* Grid traversal: follows a long move through the first few cells of the grid, where most end. A
 * cell's leaves are tested all at once, so this waits on far fewer loads and branches than a walk
 * of the tree. It may offer a leaf again in the next cell. */

/* A move on its way through the grid, in the grid's steps. */
typedef struct kernel_traversal {
    vd lead, trail; /* Its front and back sides at the start. */
    vd move, per_step;
    vd start_spot; /* Picks, of the cells that hold the shape, the one with the most room ahead. */

    /* The present cell. Axes along which it moves down are mirrored within it, as a list's
     * second rows are, so that a side at `step` is reached at step * scale - front. */
    hull_cell_list list;
    float scale[4], front[4], back[4];
    double exit; /* When the shape starts to stick out of it. */

    /* The entry key of each of its leaves, and the least not yet visited. */
    float next_key;
    _Alignas(32) float keys[HULL_MOST_IN_CELL];
} kernel_traversal;

/* Returns false if the shape is too big for a cell. */
HULL_INLINE bool kernel_begin_traversal(const kernel_walk *walk, kernel_traversal *traversal)
{
    const kernel_motion *motion = &walk->motion;
    const hull_file_grid *grid = HULL_RECORDS(walk->world, hull_file_grid, GRID);
    const vd scale = vd_splat(grid->steps_per_unit), overhang = vd_splat(grid->overhang);
    /* Times are worked out from a nearby cell, so a small part of a step covers their rounding. */
    vd margin = vd_splat(walk->skin * grid->steps_per_unit + 0x1p-10),
       origin = vd_load_xyz(grid->origin);
    vd low = vd_sub(vd_mul(vd_sub(motion->mins, origin), scale), margin);
    vd high = vd_add(vd_mul(vd_sub(motion->maxs, origin), scale), margin);
    vd start = vd_mul(motion->start, scale);
    traversal->lead = vd_add(start, vd_select(motion->backwards, low, high));
    traversal->trail = vd_add(start, vd_select(motion->backwards, high, low));
    traversal->move = vd_mul(motion->move, scale);
    /* The cap keeps times within a float, along an axis that it hardly moves on. */
    traversal->per_step =
        vd_min(vd_mul(motion->per_unit, vd_splat(1 / grid->steps_per_unit)), vd_splat(0x1p40));
    traversal->start_spot = vd_sub(traversal->trail, vd_or_zero(motion->backwards, overhang));
    return vd_bits(vd_at_most(overhang, vd_sub(high, low))) == 0;
}

HULL_INLINE vd kernel_next_spot(const kernel_traversal *traversal)
{
    return vd_add(traversal->start_spot, vd_mul(traversal->move, vd_splat(traversal->exit)));
}

/* Returns false if the cell at that spot has no list. */
HULL_INLINE bool kernel_enter_cell(const hull_world *world, const kernel_motion *motion, vd spot,
                                   kernel_traversal *traversal)
{
    vd base;
    if (!kernel_find_cell(world, spot, &base, &traversal->list))
        return false;
    const vd width = vd_splat(UINT8_MAX + 1);
    vd lead = vd_sub(traversal->lead, base), trail = vd_sub(traversal->trail, base);
    vd_store_floats(traversal->scale, traversal->per_step);
    vd_store_floats(
        traversal->front,
        vd_mul(vd_select(motion->backwards, vd_sub(width, lead), lead), traversal->per_step));
    vd_store_floats(
        traversal->back,
        vd_mul(vd_select(motion->backwards, trail, vd_sub(width, trail)), traversal->per_step));
    vd far_side = vd_splat(HULL_CELL_STEPS + HULL_RECORDS(world, hull_file_grid, GRID)->overhang);
    vd room = vd_abs(vd_select(motion->backwards, lead, vd_sub(far_side, lead)));
    /* With no room at all, an axis that it does not move on must still give a time past the end. */
    traversal->exit = vd_least(vd_mul(vd_add(room, vd_splat(0x1p-20)), traversal->per_step));
    return true;
}

/* The present cell's list, as the move sees it. */
typedef struct kernel_rows {
    const uint8_t *fronts[3], *backs[3];
    vf scale[3], front[3], back[3], until;
} kernel_rows;

HULL_INLINE void kernel_set_rows(kernel_rows *rows, const kernel_motion *motion, float limit,
                                 const kernel_traversal *traversal)
{
    HULL_UNROLL
    for (size_t axis = 0; axis < 3; axis++) {
        size_t row = 2 * axis + (motion->backward_bits >> axis & 1);
        rows->fronts[axis] = traversal->list.rows + row * traversal->list.count;
        rows->backs[axis] = traversal->list.rows + (row ^ 1) * traversal->list.count;
        rows->scale[axis] = vf_splat(traversal->scale[axis]);
        rows->front[axis] = vf_splat(traversal->front[axis]);
        rows->back[axis] = vf_splat(traversal->back[axis]);
    }
    rows->until = vf_splat(hull_last_key((float)dmin(traversal->exit, limit)));
}

HULL_INLINE kernel_times kernel_times_in_rows(const kernel_rows *rows, size_t at)
{
    vf enter[3], exit[3];
    HULL_UNROLL
    for (size_t axis = 0; axis < 3; axis++) {
        vf scale = rows->scale[axis];
        enter[axis] = vf_mul_sub(vf_load_bytes(rows->fronts[axis] + at), scale, rows->front[axis]);
        exit[axis] = vf_sub_mul(rows->back[axis], vf_load_bytes(rows->backs[axis] + at), scale);
    }
    return kernel_times_of_boxes(enter, exit, rows->until);
}

HULL_INLINE void kernel_find_keys(const kernel_rows *rows, kernel_traversal *traversal)
{
    vf earliest = vf_splat(HULL_NOT_REACHED), places = kernel_first_places();
    HULL_UNROLL
    for (size_t i = 0; i < HULL_FEW_IN_CELL; i += 8)
        vf_store(traversal->keys + i, earliest);
    for (size_t at = 0, count = traversal->list.count; at < count; at += 8) {
        vf keys = kernel_entry_keys(kernel_times_in_rows(rows, at), places);
        places = vf_sub(places, vf_splat(-8));
        vf_store(traversal->keys + at, keys);
        earliest = vf_sooner(keys, earliest);
    }
    traversal->next_key = vf_soonest(earliest);
}

/* The nearest solid not yet visited, which there must be. Moves on to the one after. */
HULL_INLINE uint32_t kernel_take_nearest(kernel_traversal *traversal)
{
    float taken = traversal->next_key;
    /* The keys would not fit in registers, and would only be copied to the stack. */
    HULL_RELOAD();
    vf few[HULL_FEW_IN_CELL / 8];
    HULL_UNROLL
    for (size_t i = 0; i < HULL_FEW_IN_CELL / 8; i++)
        few[i] = kernel_keys_after(vf_load(traversal->keys + 8 * i), taken);
    vf earliest = vf_sooner(vf_sooner(vf_sooner(few[0], few[1]), vf_sooner(few[2], few[3])),
                            vf_sooner(vf_sooner(few[4], few[5]), vf_sooner(few[6], few[7])));
    for (size_t i = HULL_FEW_IN_CELL; i < traversal->list.count; i += 8)
        earliest = vf_sooner(kernel_keys_after(vf_load(traversal->keys + i), taken), earliest);
    traversal->next_key = vf_soonest(earliest);
    return traversal->list.leaves[hull_place_of_key(taken)];
}

/* Both visit what the move meets in the present cell, and return the last visit's limit. */

HULL_INLINE float kernel_visit_nearest_first(const kernel_walk *walk, const kernel_rows *rows,
                                             kernel_traversal *traversal, float limit,
                                             hull_visitor *visit, void *context)
{
    kernel_find_keys(rows, traversal);
    while (traversal->next_key <= hull_last_key(limit)) {
        uint32_t leaf = kernel_take_nearest(traversal);
        kernel_prefetch_leaf(walk, traversal->list.leaves[hull_place_of_key(traversal->next_key)]);
        limit = visit(context, leaf);
    }
    return limit;
}

HULL_INLINE float kernel_visit_as_listed(const kernel_walk *walk, const kernel_rows *rows,
                                         hull_cell_list list, float limit, hull_visitor *visit,
                                         void *context)
{
    for (size_t first = 0; first < list.count && limit >= 0; first += 64) {
        uint64_t bits = 0;
        for (size_t at = list.count < first + 64 ? list.count : first + 64; at > first; at -= 8) {
            kernel_times times = kernel_times_in_rows(rows, at - 8);
            bits = bits << 8 | vf_sooner_bits(times.enter, times.exit);
        }
        limit = kernel_visit_marked(walk, list.leaves + first, bits, limit, visit, context);
    }
    return limit;
}

/* Whether the move ends within the present cell, or leaves the grid from it, and so every solid. */
HULL_INLINE bool kernel_ends_in_cell(const hull_world *world, const kernel_traversal *traversal,
                                     float limit)
{
    return limit * HULL_TIME_SLACK < traversal->exit ||
           !kernel_is_in_grid(world, kernel_next_spot(traversal));
}

/* A world with hardly a brush among its triangles is a terrain, where few long moves end nearby. */
HULL_INLINE bool kernel_is_worth_traversing(const kernel_walk *walk)
{
    const uint32_t most_packs_for_a_brush = 16;
    return kernel_has_grid(walk) && HULL_COUNT(walk->world, PACKS) / most_packs_for_a_brush <=
                                        HULL_COUNT(walk->world, SOLIDS);
}

/* Returns true if that settled the move. If not, the tree must be walked, from the start. */
HULL_INLINE bool kernel_walk_cells(const kernel_walk *walk, hull_order order, float limit,
                                   hull_visitor *visit, void *context)
{
    const hull_world *world = walk->world;
    const kernel_motion *motion = &walk->motion;
    kernel_traversal traversal;
    if (!kernel_begin_traversal(walk, &traversal))
        return false;
    vd spot = traversal.start_spot;
    for (int tried = 0;
         tried < HULL_CELLS_TRIED && kernel_enter_cell(world, motion, spot, &traversal); tried++) {
        kernel_rows rows;
        kernel_set_rows(&rows, motion, limit, &traversal);
        limit = order == HULL_NEAREST_FIRST
                    ? kernel_visit_nearest_first(walk, &rows, &traversal, limit, visit, context)
                    : kernel_visit_as_listed(walk, &rows, traversal.list, limit, visit, context);
        if (kernel_ends_in_cell(world, &traversal, limit))
            return true;
        spot = kernel_next_spot(&traversal);
    }
    return false;
}
