/* Finds the solids around a short move, in no order: there is too little for a hit to cut off. Like
 * the walk in walk.h it only proposes solids, and is inlined into its callers. */

/* The box around all of a cast. It has no skin: only what is really touched can block, so the floor
 * under a level move is never tried. */
typedef struct kernel_region {
    vd low, high;
} kernel_region;

HULL_INLINE kernel_region kernel_region_of(const hull_cast *cast, const kernel_motion *motion)
{
    vd margin = kernel_walk_margin(cast, motion);
    vd low = vd_add(vd_min(motion->start, motion->end), vd_load(cast->mins.at));
    vd high = vd_add(vd_max(motion->start, motion->end), vd_load(cast->maxs.at));
    return (kernel_region){vd_sub(low, margin), vd_add(high, margin)};
}

/* Where the solids around a region are to come from: a cell's lists, or else the tree. */
typedef struct kernel_nearby {
    vb_limits limits;
    const hull_file_grid_list *next_list, *end_list;
    float low[4], high[4];
    uint32_t waiting, tested;
    uint32_t stack[HULL_WALK_STACK];
} kernel_nearby;

/* Returns false if no listed cell holds the region. */
HULL_INLINE bool kernel_find_cell(const hull_world *world, kernel_region region,
                                  kernel_nearby *nearby)
{
    const hull_file_grid *grid = HULL_RECORDS(world, hull_file_grid, GRID);
    vd origin = vd_load_xyz(grid->origin), scale = vd_splat(grid->steps_per_unit);
    vd low = vd_mul(vd_sub(region.low, origin), scale),
       high = vd_mul(vd_sub(region.high, origin), scale);
    vd in_range = vd_min(vd_max(low, vd_splat(0)), vd_splat(INT32_MAX));
    vd cell = vd_whole(vd_mul(in_range, vd_splat(1.0 / HULL_CELL_STEPS)));
    vd base = vd_mul(cell, vd_splat(HULL_CELL_STEPS));
    vd last_step = vd_sub(high, base);
    vd_mask fits = vd_both(vd_at_most(vd_splat(0), low),
                           vd_less(last_step, vd_splat(HULL_CELL_STEPS + grid->overhang)));
    int32_t at[4];
    vd_store_whole(at, cell);
    uint32_t x = (uint32_t)at[0], y = (uint32_t)at[1], z = (uint32_t)at[2];
    if (((vd_bits(fits) & 7) != 7) | (x >= grid->size[0]) | (y >= grid->size[1]) |
        (z >= grid->size[2]))
        return false;
    const uint32_t *entry = HULL_RECORDS(world, uint32_t, GRID_CELLS) +
                            ((size_t)z * grid->size[1] + y) * grid->size[0] + x;
    if (entry[0] & HULL_CELL_UNLISTED)
        return false;
    const hull_file_grid_list *lists = HULL_RECORDS(world, hull_file_grid_list, GRID_LISTS);
    nearby->next_list = lists + entry[0];
    nearby->end_list = lists + (entry[1] & ~HULL_CELL_UNLISTED);
    nearby->limits = vb_limits_of(vd_min(vd_max(last_step, vd_splat(0)), vd_splat(UINT8_MAX)),
                                  vd_sub(vd_add(base, vd_splat(UINT8_MAX)), vd_whole(in_range)));
    return true;
}

HULL_INLINE uint32_t kernel_region_meets_node(const kernel_nearby *nearby,
                                              const hull_file_node *node, uint32_t contents)
{
    vf gaps[3];
    HULL_UNROLL
    for (int axis = 0; axis < 3; axis++)
        gaps[axis] = vf_max(vf_sub(vf_load(node->bounds[axis][0]), vf_splat(nearby->high[axis])),
                            vf_sub(vf_splat(nearby->low[axis]), vf_load(node->bounds[axis][1])));
    return vf_wanted_bits(vf_max(vf_max(gaps[0], gaps[1]), gaps[2]), vf_splat(0), node->contents,
                          contents);
}

HULL_INLINE void kernel_nearby_begin(const hull_world *world, const hull_cast *cast,
                                     const kernel_motion *motion, kernel_nearby *nearby)
{
    kernel_region region = kernel_region_of(cast, motion);
    nearby->waiting = nearby->tested = 0;
    if (cast->model == 0 && HULL_COUNT(world, GRID) != 0 && kernel_find_cell(world, region, nearby))
        return;
    nearby->next_list = nearby->end_list = NULL;
    nearby->limits = vb_limits_of(vd_splat(0), vd_splat(0));
    /* A huge box must stay within what a float holds. */
    vd far = vd_splat(0x1p100), near = vd_splat(-0x1p100);
    vd_store_floats(nearby->low, vd_min(vd_max(region.low, near), far));
    vd_store_floats(nearby->high, vd_min(vd_max(region.high, near), far));
    nearby->stack[nearby->waiting++] =
        HULL_RECORDS(world, hull_file_model, MODELS)[cast->model].first_node;
}

HULL_INLINE uint32_t kernel_walk_around(const hull_world *world, const hull_cast *cast,
                                        const kernel_motion *motion, hull_visitor *visit,
                                        void *context)
{
    kernel_nearby nearby;
    kernel_nearby_begin(world, cast, motion, &nearby);
    const hull_file_grid_list *lists = NULL;
    uint64_t bits = 0;
    for (;;) {
        uint32_t solid;
        if (bits) {
            uint32_t lane = hull_lowest_bit(bits);
            bits &= bits - 1;
            solid = lists[lane / HULL_LIST_WIDTH].solids[lane % HULL_LIST_WIDTH];
            if (!(HULL_RECORDS(world, hull_file_solid, SOLIDS)[solid].contents & cast->contents))
                continue;
        } else if (nearby.next_list != nearby.end_list) {
            /* Four lists at a time, testing the last again if there are fewer, costs less than a
             * loop whose length the CPU cannot foresee. */
            lists = nearby.next_list;
            size_t left = (size_t)(nearby.end_list - lists), count = left < 4 ? left : 4;
            HULL_UNROLL
            for (size_t i = 0; i < 4; i++) {
                size_t list = i < count ? i : count - 1;
                bits |= (uint64_t)vb_within_bits(lists[list].steps, &nearby.limits)
                        << list * HULL_LIST_WIDTH;
            }
            nearby.next_list += count;
            nearby.tested += (uint32_t)count;
            continue;
        } else if (nearby.waiting == 0) {
            return nearby.tested;
        } else if (nearby.stack[--nearby.waiting] & HULL_CHILD_SOLID) {
            solid = nearby.stack[nearby.waiting] ^ HULL_CHILD_SOLID;
        } else {
            const hull_file_node *node =
                &HULL_RECORDS(world, hull_file_node, NODES)[nearby.stack[nearby.waiting]];
            for (uint32_t met = kernel_region_meets_node(&nearby, node, cast->contents); met;
                 met &= met - 1)
                nearby.stack[nearby.waiting++] = node->children[hull_lowest_bit(met)];
            nearby.tested++;
            continue;
        }
        if (visit(context, solid) < 0)
            return nearby.tested;
    }
}

/* Whether the box around the whole move is not much bigger than the shape's own. A huge shape
 * counts as well: a ray's floats could overflow on it. */
HULL_INLINE bool kernel_move_is_short(const hull_cast *cast, const kernel_motion *motion)
{
    vd mins = vd_load(cast->mins.at), maxs = vd_load(cast->maxs.at);
    vd allowed = vd_add(vd_sub(maxs, mins), vd_splat(16));
    vd reach = vd_max(vd_max(vd_abs(mins), vd_abs(maxs)), vd_abs(motion->start));
    return vd_bits(vd_less(allowed, vd_abs(motion->move))) == 0 ||
           vd_bits(vd_less(vd_splat(0x1p40), reach)) != 0;
}
