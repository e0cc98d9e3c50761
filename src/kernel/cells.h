/* Follows a long move through the first few cells of the grid, where most end. A cell's solids are
 * tested all at once, so this waits on far fewer loads and branches than a walk of the tree. It
 * only proposes solids, and may propose one again in the next cell. */

/* A cast in the grid's steps. Axes along which it moves down are mirrored within each cell, which
 * is how a list's second rows are stored, so that it always moves up. */
typedef struct kernel_course {
    vd lead, trail; /* Its sides at the start. */
    vd move, per_step;
} kernel_course;

/* The times at which the course reaches the solids of a cell, each with its place in the lists in
 * its low bits. Whole vectors; HULL_NOT_REACHED for those that it misses. */
typedef struct kernel_arrivals {
    float times[HULL_MOST_IN_CELL];
    size_t count;
} kernel_arrivals;

/* Returns the earliest arrival. */
HULL_INLINE float kernel_find_arrivals(const kernel_motion *motion, const kernel_course *course,
                                       vd base, hull_cell_list list, float until,
                                       kernel_arrivals *arrivals)
{
    const vd width = vd_splat(UINT8_MAX + 1);
    vd lead = vd_sub(course->lead, base), trail = vd_sub(course->trail, base);
    float per_step[4], front[4], back[4];
    vd_store_floats(per_step, course->per_step);
    vd_store_floats(
        front, vd_mul(vd_select(motion->backwards, vd_sub(width, lead), lead), course->per_step));
    vd_store_floats(
        back, vd_mul(vd_select(motion->backwards, trail, vd_sub(width, trail)), course->per_step));

    vf earliest = vf_splat(HULL_NOT_REACHED);
    HULL_UNROLL
    for (size_t i = 0; i < HULL_FEW_IN_CELL; i += 8)
        vf_store(arrivals->times + i, earliest);
    arrivals->count = list.count;
    for (size_t at = 0; at < list.count; at += 8) {
        vf enter[3], minus_exit[3];
        HULL_UNROLL
        for (size_t axis = 0; axis < 3; axis++) {
            size_t row = 2 * axis + (motion->backward_bits >> axis & 1);
            vf scale = vf_splat(per_step[axis]);
            enter[axis] = vf_mul_sub(vf_load_bytes(list.rows + row * list.count + at), scale,
                                     vf_splat(front[axis]));
            minus_exit[axis] = vf_mul_sub(vf_load_bytes(list.rows + (row ^ 1) * list.count + at),
                                          scale, vf_splat(back[axis]));
        }
        vf time = vf_max(vf_max(enter[0], enter[1]), vf_max(enter[2], vf_splat(HULL_FIRST_TIME)));
        vf minus_last =
            vf_max(vf_max(minus_exit[0], minus_exit[1]), vf_max(minus_exit[2], vf_splat(-until)));
        vf arrival = vf_arrivals(time, minus_last, (uint32_t)at);
        vf_store(arrivals->times + at, arrival);
        earliest = vf_min(arrival, earliest);
    }
    return vf_least(earliest);
}

HULL_INLINE float kernel_next_arrival(const kernel_arrivals *arrivals, float after)
{
    vf few[HULL_FEW_IN_CELL / 8];
    HULL_UNROLL
    for (size_t i = 0; i < HULL_FEW_IN_CELL / 8; i++)
        few[i] = vf_arrivals_after(vf_load(arrivals->times + 8 * i), after);
    vf earliest = vf_min(vf_min(vf_min(few[0], few[1]), vf_min(few[2], few[3])),
                         vf_min(vf_min(few[4], few[5]), vf_min(few[6], few[7])));
    for (size_t i = HULL_FEW_IN_CELL; i < arrivals->count; i += 8)
        earliest = vf_min(vf_arrivals_after(vf_load(arrivals->times + i), after), earliest);
    return vf_least(earliest);
}

/* Returns true if that settled the cast. If not, the tree must be walked, from the start. */
HULL_INLINE bool kernel_walk_cells(const hull_world *world, const hull_cast *cast,
                                   const kernel_motion *motion, float limit, hull_visitor *visit,
                                   void *context)
{
    const hull_file_grid *grid = HULL_RECORDS(world, hull_file_grid, GRID);
    const vd zero = vd_splat(0), scale = vd_splat(grid->steps_per_unit),
             overhang = vd_splat(grid->overhang);
    /* Times are worked out within a cell, so a small part of a step covers their rounding. */
    vd margin = vd_splat(cast->skin * grid->steps_per_unit + 0x1p-10),
       origin = vd_load_xyz(grid->origin);
    vd low = vd_sub(vd_mul(vd_sub(motion->mins, origin), scale), margin);
    vd high = vd_add(vd_mul(vd_sub(motion->maxs, origin), scale), margin);
    if (vd_bits(vd_at_most(overhang, vd_sub(high, low))))
        return false;
    vd start = vd_mul(motion->start, scale);
    kernel_course course = {
        vd_add(start, vd_select(motion->backwards, low, high)),
        vd_add(start, vd_select(motion->backwards, high, low)), vd_mul(motion->move, scale),
        vd_min(vd_mul(motion->per_unit, vd_splat(1 / grid->steps_per_unit)), vd_splat(0x1p40))};
    /* Of the cells that hold the shape, the one with the most room ahead. */
    vd first_spot = vd_sub(course.trail, vd_or_zero(motion->backwards, overhang)),
       spot = first_spot;
    vd far_side = vd_select(motion->backwards, zero, vd_add(overhang, vd_splat(HULL_CELL_STEPS)));

    for (int tried = 0; tried < HULL_CELLS_TRIED; tried++) {
        vd base;
        hull_cell_list list;
        if (!kernel_find_cell(world, spot, &base, &list))
            return false;
        vd room = vd_abs(vd_sub(vd_add(base, far_side), course.lead));
        double leaves = vd_least(vd_mul(vd_add(room, vd_splat(0x1p-20)), course.per_step));

        kernel_arrivals arrivals;
        float until = (float)dmin(leaves, limit) * HULL_TIME_SLACK + 2 * HULL_FIRST_TIME;
        float arrival = kernel_find_arrivals(motion, &course, base, list, until, &arrivals);
        while (arrival <= limit * HULL_TIME_SLACK + 2 * HULL_FIRST_TIME) {
            uint32_t solid = list.solids[hull_place_of_arrival(arrival)];
            arrival = kernel_next_arrival(&arrivals, arrival);
            if (HULL_RECORDS(world, hull_file_solid, SOLIDS)[solid].contents & cast->contents)
                limit = visit(context, solid);
        }
        if (limit * HULL_TIME_SLACK < leaves)
            return true;
        spot = vd_add(first_spot, vd_mul(course.move, vd_splat(leaves)));
    }
    return false;
}
