/* Follows a long move through the first few cells of the grid, where most end. A cell's solids are
 * tested all at once, so this waits on far fewer loads and branches than a walk of the tree. It
 * only proposes solids, and may propose one again in the next cell. */

/* A cast on its way through the grid, in the grid's steps. */
typedef struct kernel_course {
    vd lead, trail; /* Its front and back sides at the start. */
    vd move, per_step;
    vd start_spot; /* Picks, of the cells that hold the shape, the one with the most room ahead. */

    /* The present cell. Axes along which the cast moves down are mirrored within it, as a list's
     * second rows are, so that a side at `step` is reached at step * scale - front. */
    hull_cell_list list;
    float scale[4], front[4], back[4];
    double leaves; /* When the shape starts to stick out of it. */

    /* When the cast reaches each of its solids (common.h), and the earliest not yet visited. */
    float next_arrival;
    float arrivals[HULL_MOST_IN_CELL];
} kernel_course;

/* Returns false if the shape is too big for a cell. */
HULL_INLINE bool kernel_set_course(const hull_world *world, const hull_cast *cast,
                                   const kernel_motion *motion, kernel_course *course)
{
    const hull_file_grid *grid = HULL_RECORDS(world, hull_file_grid, GRID);
    const vd scale = vd_splat(grid->steps_per_unit), overhang = vd_splat(grid->overhang);
    /* Times are worked out from a nearby cell, so a small part of a step covers their rounding. */
    vd margin = vd_splat(cast->skin * grid->steps_per_unit + 0x1p-10),
       origin = vd_load_xyz(grid->origin);
    vd low = vd_sub(vd_mul(vd_sub(motion->mins, origin), scale), margin);
    vd high = vd_add(vd_mul(vd_sub(motion->maxs, origin), scale), margin);
    vd start = vd_mul(motion->start, scale);
    course->lead = vd_add(start, vd_select(motion->backwards, low, high));
    course->trail = vd_add(start, vd_select(motion->backwards, high, low));
    course->move = vd_mul(motion->move, scale);
    course->per_step =
        vd_min(vd_mul(motion->per_unit, vd_splat(1 / grid->steps_per_unit)), vd_splat(0x1p40));
    course->start_spot = vd_sub(course->trail, vd_or_zero(motion->backwards, overhang));
    return vd_bits(vd_at_most(overhang, vd_sub(high, low))) == 0;
}

HULL_INLINE vd kernel_next_spot(const kernel_course *course)
{
    return vd_add(course->start_spot, vd_mul(course->move, vd_splat(course->leaves)));
}

/* Returns false if the cell at that spot has no list. */
HULL_INLINE bool kernel_enter_cell(const hull_world *world, const kernel_motion *motion, vd spot,
                                   kernel_course *course)
{
    vd base;
    if (!kernel_find_cell(world, spot, &base, &course->list))
        return false;
    const vd width = vd_splat(UINT8_MAX + 1);
    vd lead = vd_sub(course->lead, base), trail = vd_sub(course->trail, base);
    vd_store_floats(course->scale, course->per_step);
    vd_store_floats(course->front, vd_mul(vd_select(motion->backwards, vd_sub(width, lead), lead),
                                          course->per_step));
    vd_store_floats(course->back, vd_mul(vd_select(motion->backwards, trail, vd_sub(width, trail)),
                                         course->per_step));
    vd far_side = vd_splat(HULL_CELL_STEPS + HULL_RECORDS(world, hull_file_grid, GRID)->overhang);
    vd room = vd_abs(vd_select(motion->backwards, lead, vd_sub(far_side, lead)));
    course->leaves = vd_least(vd_mul(vd_add(room, vd_splat(0x1p-20)), course->per_step));
    return true;
}

HULL_INLINE void kernel_find_arrivals(const kernel_motion *motion, float limit,
                                      kernel_course *course)
{
    const hull_cell_list list = course->list;
    const uint8_t *fronts[3], *backs[3];
    vf scale[3], front[3], back[3];
    HULL_UNROLL
    for (size_t axis = 0; axis < 3; axis++) {
        size_t row = 2 * axis + (motion->backward_bits >> axis & 1);
        fronts[axis] = list.rows + row * list.count;
        backs[axis] = list.rows + (row ^ 1) * list.count;
        scale[axis] = vf_splat(course->scale[axis]);
        front[axis] = vf_splat(course->front[axis]);
        back[axis] = vf_splat(course->back[axis]);
    }
    vf earliest = vf_splat(HULL_NOT_REACHED);
    HULL_UNROLL
    for (size_t i = 0; i < HULL_FEW_IN_CELL; i += 8)
        vf_store(course->arrivals + i, earliest);

    const vf minus_until = vf_splat(-hull_latest_arrival((float)dmin(course->leaves, limit)));
    for (size_t at = 0; at < list.count; at += 8) {
        vf enter[3], minus_exit[3];
        HULL_UNROLL
        for (size_t axis = 0; axis < 3; axis++) {
            enter[axis] = vf_mul_sub(vf_load_bytes(fronts[axis] + at), scale[axis], front[axis]);
            minus_exit[axis] = vf_mul_sub(vf_load_bytes(backs[axis] + at), scale[axis], back[axis]);
        }
        vf arrivals = kernel_arrivals(enter, minus_exit, minus_until, (uint32_t)at);
        vf_store(course->arrivals + at, arrivals);
        earliest = vf_min(arrivals, earliest);
    }
    course->next_arrival = vf_least(earliest);
}

/* The solid of the next arrival, which there must be. Moves on to the one after. */
HULL_INLINE uint32_t kernel_take_arrival(kernel_course *course)
{
    float taken = course->next_arrival;
    vf few[HULL_FEW_IN_CELL / 8];
    HULL_UNROLL
    for (size_t i = 0; i < HULL_FEW_IN_CELL / 8; i++)
        few[i] = vf_arrivals_after(vf_load(course->arrivals + 8 * i), taken);
    vf earliest = vf_min(vf_min(vf_min(few[0], few[1]), vf_min(few[2], few[3])),
                         vf_min(vf_min(few[4], few[5]), vf_min(few[6], few[7])));
    for (size_t i = HULL_FEW_IN_CELL; i < course->list.count; i += 8)
        earliest = vf_min(vf_arrivals_after(vf_load(course->arrivals + i), taken), earliest);
    course->next_arrival = vf_least(earliest);
    return course->list.solids[hull_place_of_arrival(taken)];
}

HULL_INLINE bool kernel_has_arrival(const kernel_course *course, float limit)
{
    return course->next_arrival <= hull_latest_arrival(limit);
}

/* Whether the cast ends within the present cell, or leaves the grid from it, and so every solid. */
HULL_INLINE bool kernel_ends_in_cell(const hull_world *world, const kernel_course *course,
                                     float limit)
{
    return limit * HULL_TIME_SLACK < course->leaves ||
           !kernel_is_in_grid(world, kernel_next_spot(course));
}

/* Returns true if that settled the cast. If not, the tree must be walked, from the start. */
HULL_INLINE bool kernel_walk_cells(const hull_world *world, const hull_cast *cast,
                                   const kernel_motion *motion, float limit, hull_visitor *visit,
                                   void *context)
{
    kernel_course course;
    if (!kernel_set_course(world, cast, motion, &course))
        return false;
    vd spot = course.start_spot;
    for (int tried = 0; tried < HULL_CELLS_TRIED && kernel_enter_cell(world, motion, spot, &course);
         tried++) {
        kernel_find_arrivals(motion, limit, &course);
        while (kernel_has_arrival(&course, limit)) {
            uint32_t solid = kernel_take_arrival(&course);
            if (HULL_RECORDS(world, hull_file_solid, SOLIDS)[solid].contents & cast->contents)
                limit = visit(context, solid);
        }
        if (kernel_ends_in_cell(world, &course, limit))
            return true;
        spot = kernel_next_spot(&course);
    }
    return false;
}
