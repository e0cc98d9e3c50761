#include "checker.h"

/* The step from one float to the next is at most this much of its size. */
#define FLOAT_STEP 0x1p-23

/* The least fraction that a float may have been rounded from. A miss went all the way. */
static double fraction_reached(const hull_hit *hit, bool stopped)
{
    return stopped ? hit->fraction * (1 - 2 * FLOAT_STEP) : 1;
}

void check_on_path(checker *check, float fraction, hull_vec3 position)
{
    dvec3 expected = segment_at(check->path, fraction);
    double slack =
        check->tolerance + 2 * FLOAT_STEP * dvec_length(dvec_sub(expected, check->path.from));
    double error = dvec_length(dvec_sub(dvec_from(position), expected));
    if (!(fraction >= 0 && fraction <= 1 && error <= slack))
        checker_fail(check, BREACH_RECORD, "the position is %.9g from fraction %.9g of the path",
                     error, (double)fraction);
}

static void check_miss(checker *check, const hull_hit *hit)
{
    if (hit->fraction != 1 || hit->started_inside ||
        dvec_reach(dvec_sub(dvec_from(hit->position), check->path.to)) != 0 ||
        dvec_reach(dvec_from(hit->normal)) != 0 || hit->solid != HULL_NONE || hit->texture[0])
        checker_fail(check, BREACH_RECORD, "a miss does not end at the end, or names a solid");
}

static bool is_deep_at(const checker *check, dvec3 position)
{
    return check->solid->kind != REFERENCE_NO_AREA &&
           gap_reaches(&check->pair, (segment){position, position}, -check->deep);
}

verdict verify_trace(const reference *truth, const hull_query *query, const hull_hit *hit)
{
    checker check = checker_open(truth, query);
    if (hit->refused || !hit->texture)
        checker_fail(&check, BREACH_UNSAFE, "a valid query is refused, or the texture is NULL");
    else if (!hit->blocked)
        check_miss(&check, hit);
    check_on_path(&check, hit->fraction, hit->position);
    if (check.verdict.breach != BREACH_NONE)
        return checker_close(&check);

    const reference_solid *named = NULL;
    if (hit->blocked && checker_take_named(&check, hit->object, hit->solid))
        named = check.solid;

    dvec3 position = dvec_from(hit->position);
    for (size_t i = 0;
         checker_take_next_blocker(&check, (segment){check.path.from, position}, &i);) {
        if (hit->started_inside) {
            if (named && check.solid < named && is_deep_at(&check, check.path.from))
                checker_fail(&check, BREACH_TWO_ANSWERS, "it holds the start too, and comes first");
            continue;
        }
        if (is_deep_at(&check, check.path.from))
            checker_fail(&check, BREACH_START_INSIDE, "the start is %.9g inside it",
                         -gap_at(&check.pair, check.path.from));
        check_passage(&check, fraction_reached(hit, hit->blocked));
        if (is_deep_at(&check, position))
            checker_fail(&check, BREACH_BAD_END, "the end is %.9g inside it",
                         -gap_at(&check.pair, position));
    }

    if (named) {
        checker_take(&check, named);
        if (reference_response(named, query) != HULL_BLOCK)
            checker_fail(&check, BREACH_INVISIBLE, "it does not block this query");
        check_stop(&check, hit);
        if (check.is_line && !hit->started_inside)
            check_line_end(&check, hit, fraction_reached(hit, true));
    }
    return checker_close(&check);
}

verdict verify_contents(const reference *truth, hull_vec3 point, uint32_t contents)
{
    hull_query query = {.start = point, .end = point, .channel.blocks = HULL_MASK_ALL};
    checker check = checker_open(truth, &query);
    uint32_t nearby = 0;
    for (size_t i = 0; checker_take_next(&check, check.path, &i);) {
        double gap = gap_at(&check.pair, check.path.from);
        if (gap <= check.tolerance)
            nearby |= check.solid->contents;
        bool has_inside = check.solid->kind == REFERENCE_BRUSH || gap < -NOISE;
        if (has_inside && checker_line_touches(&check, check.path) &&
            (check.solid->contents & ~contents))
            checker_fail(&check, BREACH_LEAK, "it holds the point, but its contents are not given");
    }
    if (contents & ~nearby)
        checker_fail(&check, BREACH_INVISIBLE, "nothing at the point has contents %#x",
                     (unsigned)(contents & ~nearby));
    return checker_close(&check);
}

static void check_overlap(checker *check, const hull_overlap *overlap)
{
    dvec3 start = check->path.from;
    double depth = -gap_at(&check->pair, start);
    if (depth < NOISE)
        checker_fail(check, BREACH_STUCK, "it is listed, but the gap is %.9g", -depth);
    if (!(fabs(overlap->depth - depth) <= check->tolerance))
        checker_fail(check, BREACH_START_INSIDE, "the penetration depth is %.9g, not %.9g", depth,
                     (double)overlap->depth);
    dvec3 out = dvec_along(start, dvec_from(overlap->direction), overlap->depth);
    if (!(fabs(dvec_length(dvec_from(overlap->direction)) - 1) < SAME_NORMAL &&
          fabs(gap_at(&check->pair, out)) <= check->tolerance))
        checker_fail(check, BREACH_START_INSIDE, "moving out by the depth leaves a gap of %.9g",
                     gap_at(&check->pair, out));
    if (overlap->contents != check->solid->contents || overlap->model != check->solid->model ||
        overlap->entity != check->solid->entity ||
        overlap->blocks != (reference_response(check->solid, check->query) == HULL_BLOCK))
        checker_fail(check, BREACH_RECORD,
                     "the contents, model, entity or response are not its own");
}

static bool is_in_hand(const checker *check, hull_object object, uint32_t solid)
{
    return check->solid->object == object && check->solid->solid == solid;
}

verdict verify_overlaps(const reference *truth, const hull_query *query,
                        const hull_overlap *overlaps, uint32_t count)
{
    checker check = checker_open(truth, query);
    for (uint32_t i = 0; i < count; i++) {
        if (checker_take_named(&check, overlaps[i].object, overlaps[i].solid))
            check_overlap(&check, &overlaps[i]);
        if (i > 0 && overlaps[i].depth > overlaps[i - 1].depth)
            checker_fail(&check, BREACH_TWO_ANSWERS, "it is listed after a shallower one");
    }
    for (size_t i = 0;
         checker_take_next(&check, (segment){check.path.from, check.path.from}, &i);) {
        uint32_t times = 0;
        for (uint32_t j = 0; j < count; j++)
            times += is_in_hand(&check, overlaps[j].object, overlaps[j].solid);
        if (times > 1 || (times == 0 && is_deep_at(&check, check.path.from)))
            checker_fail(&check, BREACH_START_INSIDE, "it is listed %u times", (unsigned)times);
    }
    return checker_close(&check);
}

static void check_exit(checker *check, const hull_crossing *crossing)
{
    check_on_path(check, crossing->exit_fraction, crossing->exit_position);
    if (crossing->exit_fraction < crossing->entry.fraction ||
        crossing->clear_fraction < crossing->exit_fraction || crossing->clear_fraction > 1)
        checker_fail(check, BREACH_RECORD, "its entry, exit and clear fractions are out of order");

    dvec3 exit = dvec_from(crossing->exit_position);
    double gap = gap_at(&check->pair, exit);
    if (gap > (check->is_line ? check->tolerance : check->farthest))
        checker_fail(check, BREACH_INVISIBLE, "the exit is %.9g from it", gap);
    if (crossing->ended_inside) {
        if (crossing->exit_fraction != 1)
            checker_fail(check, BREACH_RECORD,
                         "the path ends inside it, but leaves before the end");
        return;
    }
    if (gap_reaches(&check->pair, (segment){exit, check->path.to}, -check->tolerance))
        checker_fail(check, BREACH_TUNNEL, "the path is still inside it after the exit");
    double apart = gap_along(&check->pair, dvec_from(crossing->exit_normal), exit);
    if (!(fabs(dvec_length(dvec_from(crossing->exit_normal)) - 1) < SAME_NORMAL &&
          fabs(apart) <= check->farthest))
        checker_fail(check, BREACH_RECORD, "the gap along the exit's normal is %.9g", apart);
}

/* The path is inside solids of this response all the way from the exit to `clear_fraction`, and no
 * longer. Sampling the middle and the far end is enough to catch a run that is too long or
 * short. */
static void check_clear(checker *check, const hull_crossing *crossing)
{
    hull_response response = reference_response(check->solid, check->query);
    dvec3 clear = segment_at(check->path, crossing->clear_fraction);
    dvec3 middle =
        segment_at(check->path, (crossing->exit_fraction + crossing->clear_fraction) / 2);
    double slack =
        check->tolerance + FLOAT_STEP * dvec_length(dvec_sub(check->path.to, check->path.from));
    bool is_covered = false;
    for (size_t i = 0; checker_take_next(check, (segment){middle, clear}, &i);) {
        if (reference_response(check->solid, check->query) != response)
            continue;
        is_covered |= gap_reaches(&check->pair, (segment){middle, middle}, check->farthest + slack);
        if (crossing->clear_fraction < 1 &&
            gap_reaches(&check->pair, (segment){clear, clear}, -slack))
            checker_fail(check, BREACH_RECORD,
                         "the path is inside it where it is said to be clear");
    }
    if (!is_covered)
        checker_fail(check, BREACH_RECORD, "the path is clear of solid %u sooner than is said",
                     (unsigned)crossing->entry.solid);
}

static void check_crossing(checker *check, const hull_crossing *crossing)
{
    const hull_hit *entry = &crossing->entry;
    if (entry->blocked != (reference_response(check->solid, check->query) == HULL_BLOCK))
        checker_fail(check, BREACH_RECORD, "its response is not the channel's");
    if (!entry->started_inside && is_deep_at(check, check->path.from))
        checker_fail(check, BREACH_START_INSIDE, "the start is inside it");
    check_on_path(check, entry->fraction, entry->position);
    if (entry->blocked) {
        check_passage(check, fraction_reached(entry, true));
        check_stop(check, entry);
    } else if (!entry->started_inside) {
        /* What only overlaps is entered at contact, with no skin. */
        double gap = gap_at(&check->pair, dvec_from(entry->position));
        if (gap < -check->tolerance || gap > check->farthest)
            checker_fail(check, BREACH_INVISIBLE, "the entry is %.9g from it", gap);
    }
    check_exit(check, crossing);
    check_clear(check, crossing);
}

verdict verify_whole_path(const reference *truth, const hull_query *query,
                          const hull_crossing *crossings, uint32_t count)
{
    checker check = checker_open(truth, query);
    for (uint32_t i = 0; i < count; i++) {
        const hull_hit *entry = &crossings[i].entry;
        if (checker_take_named(&check, entry->object, entry->solid))
            check_crossing(&check, &crossings[i]);
        if (i > 0 && entry->fraction < crossings[i - 1].entry.fraction)
            checker_fail(&check, BREACH_TWO_ANSWERS, "crossing %u is out of order", (unsigned)i);
    }
    for (size_t i = 0; checker_take_next(&check, check.path, &i);) {
        uint32_t times = 0;
        for (uint32_t j = 0; j < count; j++)
            times += is_in_hand(&check, crossings[j].entry.object, crossings[j].entry.solid);
        if (times == 0)
            check_passage(&check, 1);
        else if (times > 1)
            checker_fail(&check, BREACH_TWO_ANSWERS, "it is listed %u times", (unsigned)times);
    }
    return checker_close(&check);
}
