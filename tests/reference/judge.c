#include "trial.h"

/* The step from one float to the next is at most this much of its size. */
#define FLOAT_STEP 0x1p-23

/* The least fraction that a float may have been rounded from. A miss went all the way. */
static double fraction_reached(const hull_hit *hit, bool stopped)
{
    return stopped ? hit->fraction * (1 - 2 * FLOAT_STEP) : 1;
}

void check_on_path(trial *court, float fraction, hull_vec3 position)
{
    dvec3 expected = segment_at(court->path, fraction);
    double slack =
        court->tolerance + 2 * FLOAT_STEP * dvec_length(dvec_sub(expected, court->path.from));
    double error = dvec_length(dvec_sub(dvec_from(position), expected));
    if (!(fraction >= 0 && fraction <= 1 && error <= slack))
        convict(court, BREACH_RECORD, "the position is %.9g from fraction %.9g of the path", error,
                (double)fraction);
}

static void check_miss(trial *court, const hull_hit *hit)
{
    if (hit->fraction != 1 || hit->started_inside ||
        dvec_reach(dvec_sub(dvec_from(hit->position), court->path.to)) != 0 ||
        dvec_reach(dvec_from(hit->normal)) != 0 || hit->solid != HULL_NONE || hit->texture[0])
        convict(court, BREACH_RECORD, "a miss does not end at the end, or names a solid");
}

static bool is_deep_at(const trial *court, dvec3 position)
{
    return court->solid->kind != REFERENCE_NO_AREA &&
           gap_reaches(&court->pair, (segment){position, position}, -court->deep);
}

/* A line's end is where the next one starts, so it must be on the near side of every triangle. */
static void check_side_of_triangle(trial *court, const hull_hit *hit)
{
    const plane *face = &court->solid->body.planes[0];
    double before = height_above(face, court->path.from);
    double after = height_above(face, dvec_from(hit->position));
    if (fabs(before) > NOISE && before * after <= 0)
        convict(court, BREACH_BAD_END, "the line stops on or behind it, by %.9g", fabs(after));
}

verdict judge_trace(const reference *truth, const hull_query *query, const hull_hit *hit)
{
    trial court = trial_open(truth, query);
    if (hit->refused || !hit->texture)
        convict(&court, BREACH_UNSAFE, "a valid query is refused, or the texture is NULL");
    else if (!hit->blocked)
        check_miss(&court, hit);
    check_on_path(&court, hit->fraction, hit->position);
    if (court.verdict.breach != BREACH_NONE)
        return trial_close(&court);

    const reference_solid *named = NULL;
    if (hit->blocked && trial_take_named(&court, hit->object, hit->solid))
        named = court.solid;

    dvec3 position = dvec_from(hit->position);
    for (size_t i = 0; trial_take_next(&court, (segment){court.path.from, position}, &i);) {
        if (reference_response(court.solid, query) != HULL_BLOCK)
            continue;
        if (hit->started_inside) {
            if (named && court.solid < named && is_deep_at(&court, court.path.from))
                convict(&court, BREACH_TWO_ANSWERS, "it holds the start too, and comes first");
            continue;
        }
        if (is_deep_at(&court, court.path.from))
            convict(&court, BREACH_START_INSIDE, "the start is %.9g inside it",
                    -gap_at(&court.pair, court.path.from));
        check_passage(&court, fraction_reached(hit, hit->blocked));
        if (is_deep_at(&court, position))
            convict(&court, BREACH_BAD_END, "the end is %.9g inside it",
                    -gap_at(&court.pair, position));
    }

    if (named) {
        trial_take(&court, named);
        if (reference_response(named, query) != HULL_BLOCK)
            convict(&court, BREACH_INVISIBLE, "it does not block this query");
        check_stop(&court, hit);
        if (court.is_line && named->kind == REFERENCE_TRIANGLE)
            check_side_of_triangle(&court, hit);
    }
    return trial_close(&court);
}

verdict judge_contents(const reference *truth, hull_vec3 point, uint32_t contents)
{
    hull_query query = {.start = point, .end = point, .channel.blocks = HULL_MASK_ALL};
    trial court = trial_open(truth, &query);
    uint32_t nearby = 0;
    for (size_t i = 0; trial_take_next(&court, court.path, &i);) {
        double gap = gap_at(&court.pair, court.path.from);
        if (gap <= court.tolerance)
            nearby |= court.solid->contents;
        bool has_inside = court.solid->kind == REFERENCE_BRUSH || gap < -NOISE;
        if (has_inside && trial_line_touches(&court, court.path) &&
            (court.solid->contents & ~contents))
            convict(&court, BREACH_LEAK, "it holds the point, but its contents are not given");
    }
    if (contents & ~nearby)
        convict(&court, BREACH_INVISIBLE, "nothing at the point has contents %#x",
                (unsigned)(contents & ~nearby));
    return trial_close(&court);
}

static void check_overlap(trial *court, const hull_overlap *overlap)
{
    dvec3 start = court->path.from;
    double depth = -gap_at(&court->pair, start);
    if (depth < NOISE)
        convict(court, BREACH_STUCK, "it is listed, but the gap is %.9g", -depth);
    if (!(fabs(overlap->depth - depth) <= court->tolerance))
        convict(court, BREACH_START_INSIDE, "the way out is %.9g long, not %.9g", depth,
                (double)overlap->depth);
    dvec3 out = dvec_along(start, dvec_from(overlap->direction), overlap->depth);
    if (!(fabs(dvec_length(dvec_from(overlap->direction)) - 1) < 1e-5 &&
          fabs(gap_at(&court->pair, out)) <= court->tolerance))
        convict(court, BREACH_START_INSIDE, "the way out ends with a gap of %.9g",
                gap_at(&court->pair, out));
    if (overlap->contents != court->solid->contents || overlap->model != court->solid->model ||
        overlap->entity != court->solid->entity ||
        overlap->blocks != (reference_response(court->solid, court->query) == HULL_BLOCK))
        convict(court, BREACH_RECORD, "the contents, model, entity or response are not its own");
}

static bool is_in_hand(const trial *court, hull_object object, uint32_t solid)
{
    return court->solid->object == object && court->solid->solid == solid;
}

verdict judge_overlaps(const reference *truth, const hull_query *query,
                       const hull_overlap *overlaps, uint32_t count)
{
    trial court = trial_open(truth, query);
    for (uint32_t i = 0; i < count; i++) {
        if (trial_take_named(&court, overlaps[i].object, overlaps[i].solid))
            check_overlap(&court, &overlaps[i]);
        if (i > 0 && overlaps[i].depth > overlaps[i - 1].depth)
            convict(&court, BREACH_TWO_ANSWERS, "it is listed after a shallower one");
    }
    for (size_t i = 0; trial_take_next(&court, (segment){court.path.from, court.path.from}, &i);) {
        uint32_t times = 0;
        for (uint32_t j = 0; j < count; j++)
            times += is_in_hand(&court, overlaps[j].object, overlaps[j].solid);
        if (times > 1 || (times == 0 && is_deep_at(&court, court.path.from)))
            convict(&court, BREACH_START_INSIDE, "it is listed %u times", (unsigned)times);
    }
    return trial_close(&court);
}

static void check_exit(trial *court, const hull_crossing *crossing)
{
    check_on_path(court, crossing->exit_fraction, crossing->exit_position);
    if (crossing->exit_fraction < crossing->entry.fraction ||
        crossing->clear_fraction < crossing->exit_fraction || crossing->clear_fraction > 1)
        convict(court, BREACH_RECORD, "its entry, exit and clear fractions are out of order");

    dvec3 exit = dvec_from(crossing->exit_position);
    double gap = gap_at(&court->pair, exit);
    if (gap > (court->is_line ? court->tolerance : court->farthest))
        convict(court, BREACH_INVISIBLE, "the exit is %.9g from it", gap);
    if (crossing->ended_inside) {
        if (crossing->exit_fraction != 1)
            convict(court, BREACH_RECORD, "the path ends inside it, but leaves before the end");
        return;
    }
    if (gap_reaches(&court->pair, (segment){exit, court->path.to}, -court->tolerance))
        convict(court, BREACH_TUNNEL, "the path is still inside it after the exit");
    double apart = gap_along(&court->pair, dvec_from(crossing->exit_normal), exit);
    if (!(fabs(dvec_length(dvec_from(crossing->exit_normal)) - 1) < 1e-5 &&
          fabs(apart) <= court->farthest))
        convict(court, BREACH_RECORD, "the gap along the exit's normal is %.9g", apart);
}

/* The path is inside solids of this response all the way from the exit to `clear_fraction`, and no
 * longer. Sampling the middle and the far end is enough to catch a run that is too long or short.
 */
static void check_clear(trial *court, const hull_crossing *crossing)
{
    hull_response response = reference_response(court->solid, court->query);
    dvec3 clear = segment_at(court->path, crossing->clear_fraction);
    dvec3 middle =
        segment_at(court->path, (crossing->exit_fraction + crossing->clear_fraction) / 2);
    double slack =
        court->tolerance + FLOAT_STEP * dvec_length(dvec_sub(court->path.to, court->path.from));
    bool is_covered = false;
    for (size_t i = 0; trial_take_next(court, (segment){middle, clear}, &i);) {
        if (reference_response(court->solid, court->query) != response)
            continue;
        is_covered |= gap_reaches(&court->pair, (segment){middle, middle}, court->farthest + slack);
        if (crossing->clear_fraction < 1 &&
            gap_reaches(&court->pair, (segment){clear, clear}, -slack))
            convict(court, BREACH_RECORD, "the path is inside it where it is said to be clear");
    }
    if (!is_covered)
        convict(court, BREACH_RECORD, "the path is clear of solid %u sooner than is said",
                (unsigned)crossing->entry.solid);
}

static void check_crossing(trial *court, const hull_crossing *crossing)
{
    const hull_hit *entry = &crossing->entry;
    if (entry->blocked != (reference_response(court->solid, court->query) == HULL_BLOCK))
        convict(court, BREACH_RECORD, "its response is not the channel's");
    if (!entry->started_inside && is_deep_at(court, court->path.from))
        convict(court, BREACH_START_INSIDE, "the start is inside it");
    check_on_path(court, entry->fraction, entry->position);
    if (entry->blocked) {
        check_passage(court, fraction_reached(entry, true));
        check_stop(court, entry);
    } else if (!entry->started_inside) {
        /* What only overlaps is entered at contact, with no skin. */
        double gap = gap_at(&court->pair, dvec_from(entry->position));
        if (gap < -court->tolerance || gap > court->farthest)
            convict(court, BREACH_INVISIBLE, "the entry is %.9g from it", gap);
    }
    check_exit(court, crossing);
    check_clear(court, crossing);
}

verdict judge_whole_path(const reference *truth, const hull_query *query,
                         const hull_crossing *crossings, uint32_t count)
{
    trial court = trial_open(truth, query);
    for (uint32_t i = 0; i < count; i++) {
        const hull_hit *entry = &crossings[i].entry;
        if (trial_take_named(&court, entry->object, entry->solid))
            check_crossing(&court, &crossings[i]);
        if (i > 0 && entry->fraction < crossings[i - 1].entry.fraction)
            convict(&court, BREACH_TWO_ANSWERS, "crossing %u is out of order", (unsigned)i);
    }
    for (size_t i = 0; trial_take_next(&court, court.path, &i);) {
        uint32_t times = 0;
        for (uint32_t j = 0; j < count; j++)
            times += is_in_hand(&court, crossings[j].entry.object, crossings[j].entry.solid);
        if (times == 0)
            check_passage(&court, 1);
        else if (times > 1)
            convict(&court, BREACH_TWO_ANSWERS, "it is listed %u times", (unsigned)times);
    }
    return trial_close(&court);
}
