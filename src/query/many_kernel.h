/* hull_trace_many. One line spends most of its time waiting for its own last result. Here several
 * take each step in turn, so that the CPU has other work to do meanwhile. */

typedef struct kernel_flyer {
    kernel_search search;
    hull_cast cast;
    hull_nearest nearest;
    kernel_course course;
} kernel_flyer;

/* Some of the lines in flight. They are sorted into these with no branch. */
typedef struct kernel_roster {
    kernel_flyer *flyers[HULL_FLIGHT + 1];
    size_t count;
} kernel_roster;

HULL_INLINE void kernel_enrol(kernel_roster *roster, kernel_flyer *flyer, bool belongs)
{
    roster->flyers[roster->count] = flyer;
    roster->count += belongs;
}

/* Tries the solids in the cell that each line has entered. */
HULL_INLINE void kernel_cross_cells(const hull_world *world, const kernel_roster *flying)
{
    kernel_roster arriving;
    arriving.count = 0;
    for (size_t i = 0; i < flying->count; i++) {
        kernel_flyer *flyer = flying->flyers[i];
        kernel_find_arrivals(&flyer->search.motion, flyer->nearest.fraction, &flyer->course);
    }
    for (size_t i = 0; i < flying->count; i++) {
        kernel_flyer *flyer = flying->flyers[i];
        kernel_enrol(&arriving, flyer, kernel_has_arrival(&flyer->course, flyer->nearest.fraction));
    }
    const hull_file_solid *solids = HULL_RECORDS(world, hull_file_solid, SOLIDS);
    while (arriving.count > 0) {
        size_t count = arriving.count;
        uint32_t taken[HULL_FLIGHT];
        for (size_t i = 0; i < count; i++) {
            taken[i] = kernel_take_arrival(&arriving.flyers[i]->course);
            HULL_PREFETCH(&solids[taken[i]]);
        }
        for (size_t i = 0; i < count; i++) {
            kernel_flyer *flyer = arriving.flyers[i];
            if (solids[taken[i]].contents & flyer->cast.contents)
                kernel_visit_with_line(&flyer->search, taken[i]);
        }
        arriving.count = 0;
        for (size_t i = 0; i < count; i++) {
            kernel_flyer *flyer = arriving.flyers[i];
            kernel_enrol(&arriving, flyer,
                         kernel_has_arrival(&flyer->course, flyer->nearest.fraction));
        }
    }
}

/* Sends a line on to the cell at a spot or, if that has no list, finishes it in the tree. */
HULL_INLINE void kernel_fly_to(const hull_world *world, kernel_flyer *flyer, vd spot,
                               bool may_enter, kernel_roster *flying)
{
    if (may_enter && kernel_enter_cell(world, &flyer->search.motion, spot, &flyer->course))
        kernel_enrol(flying, flyer, true);
    else
        kernel_search_tree_with_line(world, &flyer->cast, &flyer->nearest);
}

/* Traces queries for as long as they are lines that can use the grid, and returns how many. */
HULL_NOINLINE size_t kernel_trace_flight(const hull_world *world, const hull_query *queries,
                                         hull_hit *hits, size_t most)
{
    kernel_flyer flyers[HULL_FLIGHT];
    kernel_roster flying, going_on;
    size_t count = flying.count = 0;
    for (; count < most && count < HULL_FLIGHT; count++) {
        kernel_flyer *flyer = &flyers[count];
        if (queries[count].shape.kind != HULL_SHAPE_POINT ||
            !kernel_prepare(world, &queries[count], true, &flyer->cast) ||
            !kernel_has_grid(world, &flyer->cast))
            break;
        hull_nearest_reset(&flyer->nearest);
        kernel_begin_search(world, &flyer->cast, &flyer->nearest, &flyer->search);
        bool fits = kernel_set_course(world, &flyer->cast, &flyer->search.motion, &flyer->course);
        kernel_fly_to(world, flyer, flyer->course.start_spot, fits, &flying);
    }
    for (int tried = 1; flying.count > 0; tried++) {
        kernel_cross_cells(world, &flying);
        going_on.count = 0;
        for (size_t i = 0; i < flying.count; i++) {
            kernel_flyer *flyer = flying.flyers[i];
            kernel_enrol(&going_on, flyer,
                         !kernel_ends_in_cell(world, &flyer->course, flyer->nearest.fraction));
        }
        flying.count = 0;
        for (size_t i = 0; i < going_on.count; i++) {
            kernel_flyer *flyer = going_on.flyers[i];
            kernel_fly_to(world, flyer, kernel_next_spot(&flyer->course), tried < HULL_CELLS_TRIED,
                          &flying);
        }
    }
    for (size_t i = 0; i < count; i++)
        kernel_report(world, &queries[i], &flyers[i].cast, true, &flyers[i].nearest, &hits[i]);
    return count;
}

static void kernel_trace_many(const hull_world *world, const hull_query *queries, hull_hit *hits,
                              size_t count)
{
    for (size_t done = 0; done < count;) {
        bool is_line = queries[done].shape.kind == HULL_SHAPE_POINT;
        size_t flown =
            is_line ? kernel_trace_flight(world, queries + done, hits + done, count - done) : 0;
        if (flown == 0)
            kernel_trace(world, &queries[done], &hits[done]);
        done += flown == 0 ? 1 : flown;
    }
}
