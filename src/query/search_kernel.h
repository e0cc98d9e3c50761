/* Finds the solid that first blocks a line or a box. */

typedef struct kernel_search {
    kernel_motion motion;
    const hull_world *world;
    const hull_cast *cast;
    hull_nearest *nearest;
} kernel_search;

HULL_INLINE void kernel_begin_search(const hull_world *world, const hull_cast *cast,
                                     hull_nearest *nearest, kernel_search *search)
{
    search->motion = kernel_motion_of(cast);
    search->world = world;
    search->cast = cast;
    search->nearest = nearest;
}

HULL_INLINE bool kernel_meets_solid(const hull_world *world, const hull_cast *cast,
                                    const kernel_motion *motion, bool is_line, uint32_t index,
                                    hull_contact *contact, bool *may_round_inside)
{
    const hull_file_solid *solid = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[index];
    bool is_brush = solid->kind == HULL_SOLID_BRUSH;
    if (is_line)
        return is_brush ? kernel_line_meets_brush(world, cast, motion, solid, contact)
                        : hull_line_meets_triangle(cast, solid, contact);
    bool blocks =
        is_brush ? kernel_box_meets_brush(world, cast, motion, solid, contact, may_round_inside)
                 : hull_box_meets_triangle(cast, solid, contact, may_round_inside);
    if (HULL_UNLIKELY(cast->is_thickened) && blocks && contact->rank == HULL_RANK_INSIDE)
        return hull_thin_box_meets_solid(world, cast, index, contact, may_round_inside);
    return blocks;
}

static bool kernel_meet(const hull_world *world, const hull_cast *cast, uint32_t solid,
                        hull_contact *contact, bool *may_round_inside)
{
    kernel_motion motion = kernel_motion_of(cast);
    return kernel_meets_solid(world, cast, &motion, cast->is_line, solid, contact,
                              may_round_inside);
}

HULL_INLINE float kernel_try_solid(kernel_search *search, bool is_line, uint32_t solid)
{
    const hull_cast *cast = search->cast;
    hull_nearest *nearest = search->nearest;
    hull_contact contact;
    if ((!HULL_UNLIKELY(cast->filter) ||
         hull_solid_response(search->world, cast, solid) == HULL_BLOCK) &&
        kernel_meets_solid(search->world, cast, &search->motion, is_line, solid, &contact,
                           &nearest->may_round_inside)) {
        hull_nearest_offer(nearest, &contact, solid);
        if (cast->wants_any)
            return -1;
    }
    return nearest->fraction;
}

HULL_INLINE float kernel_visit_with_line(void *search, uint32_t solid)
{
    return kernel_try_solid(search, true, solid);
}

HULL_INLINE float kernel_visit_with_box(void *search, uint32_t solid)
{
    return kernel_try_solid(search, false, solid);
}

/* One copy for the walks that gain little from having their own. */
HULL_NOINLINE float kernel_visit_with_box_apart(void *search, uint32_t solid)
{
    return kernel_visit_with_box(search, solid);
}

/* These are apart so that no query carries the stack and registers of a walk that it does not take.
 */
HULL_NOINLINE void kernel_search_tree_with_line(const hull_world *world, const hull_cast *cast,
                                                hull_nearest *nearest)
{
    kernel_search search;
    kernel_begin_search(world, cast, nearest, &search);
    kernel_walk_along(world, cast, &search.motion, nearest->fraction, kernel_visit_with_line,
                      &search);
}

HULL_NOINLINE bool kernel_search_cells_with_line(const hull_world *world, const hull_cast *cast,
                                                 hull_nearest *nearest)
{
    kernel_search search;
    kernel_begin_search(world, cast, nearest, &search);
    return kernel_walk_cells(world, cast, &search.motion, nearest->fraction, kernel_visit_with_line,
                             &search);
}

HULL_INLINE void kernel_search_with_line(const hull_world *world, const hull_cast *cast,
                                         hull_nearest *nearest)
{
    if (!kernel_has_grid(world, cast) || !kernel_search_cells_with_line(world, cast, nearest))
        kernel_search_tree_with_line(world, cast, nearest);
}

HULL_NOINLINE bool kernel_search_cells_with_box(const hull_world *world, const hull_cast *cast,
                                                hull_nearest *nearest)
{
    kernel_search search;
    kernel_begin_search(world, cast, nearest, &search);
    return kernel_walk_cells(world, cast, &search.motion, nearest->fraction,
                             kernel_visit_with_box_apart, &search);
}

HULL_INLINE void kernel_search_with_box(const hull_world *world, const hull_cast *cast,
                                        hull_visitor *visit, hull_nearest *nearest)
{
    kernel_search search;
    kernel_begin_search(world, cast, nearest, &search);
    if (!kernel_has_grid(world, cast) ||
        !(kernel_walk_cell(world, cast, &search.motion, visit, &search) ||
          kernel_search_cells_with_box(world, cast, nearest)))
        kernel_walk_tree(world, cast, nearest->fraction, kernel_visit_with_box_apart, &search);
}

static void kernel_search_model(const hull_world *world, const hull_cast *cast,
                                hull_nearest *nearest)
{
    if (cast->is_line)
        kernel_search_with_line(world, cast, nearest);
    else
        kernel_search_with_box(world, cast, kernel_visit_with_box_apart, nearest);
}

HULL_NOINLINE bool kernel_walk_grid(const hull_world *world, const hull_cast *cast, float limit,
                                    hull_visitor *visit, void *context)
{
    kernel_motion motion = kernel_motion_of(cast);
    return kernel_walk_cell(world, cast, &motion, visit, context) ||
           (cast->allows_repeats && kernel_walk_cells(world, cast, &motion, limit, visit, context));
}

static void kernel_walk(const hull_world *world, const hull_cast *cast, float limit,
                        hull_visitor *visit, void *context)
{
    if (!kernel_has_grid(world, cast) || !kernel_walk_grid(world, cast, limit, visit, context))
        kernel_walk_tree(world, cast, limit, visit, context);
}
