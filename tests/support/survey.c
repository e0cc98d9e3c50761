#include "survey.h"

#include "asserts.h"

#include <stdio.h>
#include <string.h>

/* Long enough to work a shape into a corner. */
#define LONGEST_CHAIN 6

verdict verdict_unless(bool holds, breach kind, const char *text)
{
    verdict result = {.breach = holds ? BREACH_NONE : kind};
    if (!holds)
        snprintf(result.text, sizeof result.text, "%s", text);
    return result;
}

static verdict examine_on_path(const hull_world *world, const hull_query *query,
                               const hull_hit *expected)
{
    hull_hit hit;
    if (hull_trace(world, query, &hit) != expected->blocked || !hits_identical(&hit, expected))
        return verdict_unless(false, BREACH_TWO_ANSWERS, "the instruction sets differ");
    hull_trace_many(world, query, &hit, 1);
    if (!hits_identical(&hit, expected))
        return verdict_unless(false, BREACH_TWO_ANSWERS, "hull_trace_many differs");
    if (hull_trace_any(world, query) != expected->blocked)
        return verdict_unless(false, BREACH_TWO_ANSWERS, "hull_trace_any differs");
    if (hull_overlaps(world, query) != expected->started_inside)
        return verdict_unless(false, BREACH_START_INSIDE, "hull_overlaps differs");

    hull_query next = *query;
    next.start = expected->position;
    return verdict_unless(expected->started_inside || !hull_overlaps(world, &next), BREACH_BAD_END,
                          "hull_overlaps says that the end is inside");
}

verdict examine_trace(const void *subject, const hull_query *query, hull_hit *hit)
{
    const fixture *map = subject;
    hull_trace(&map->world, query, hit);
    verdict result = verify_trace(&map->truth, query, hit);

    hull_world world = map->world;
    for (int path = 0; path <= HULL_PATH_WASM && !result.breach; path++)
        if (hull_set_path(&world, (hull_path)path))
            result = examine_on_path(&world, query, hit);

    if (!result.breach && query->shape.kind == HULL_SHAPE_POINT)
        result = verify_contents(&map->truth, query->start,
                                 hull_contents_at(&world, query->model, query->start));
    return result;
}

survey survey_of(const fixture *map, examiner *examine)
{
    return (survey){.examine = examine, .subject = map, .truth = &map->truth};
}

static void write_report(char *report, size_t size, const verdict *result, const hull_query *query,
                         const hull_hit *hit)
{
    static const char *const kinds[SHAPE_KIND_COUNT] = {"line", "box", "sphere", "capsule",
                                                        "oriented box"};
    const hull_shape *shape = &query->shape;
    snprintf(report, size,
             "%s: %s\n  %s from " VEC3_FORMAT " to " VEC3_FORMAT ", blocked by %#x\n"
             "  shape " VEC3_FORMAT " " VEC3_FORMAT ", radius %.9g, turn " VEC3_FORMAT " %.9g\n"
             "  gave solid %d%s at %.9g, position " VEC3_FORMAT ", normal " VEC3_FORMAT,
             breach_name(result->breach), result->text, kinds[shape->kind],
             VEC3_PARTS(query->start), VEC3_PARTS(query->end), (unsigned)query->channel.blocks,
             VEC3_PARTS(shape->from), VEC3_PARTS(shape->to), (double)shape->radius,
             VEC3_PARTS(shape->rotation), (double)shape->rotation.w, (int)hit->solid,
             hit->started_inside ? " (inside)" : "", (double)hit->fraction,
             VEC3_PARTS(hit->position), VEC3_PARTS(hit->normal));
}

hull_hit survey_query(survey *tally, const hull_query *query)
{
    hull_hit hit;
    verdict result = tally->examine(tally->subject, query, &hit);
    tally->queries++;
    tally->blocked += hit.blocked && !hit.started_inside;
    tally->started_inside += hit.started_inside;
    if (result.breach != BREACH_NONE) {
        const breach rows[2] = {result.breach, BREACH_NONE};
        for (int i = 0; i < 2; i++)
            if (tally->breaches[rows[i]]++ == 0)
                write_report(tally->reports[rows[i]], sizeof tally->reports[0], &result, query,
                             &hit);
    }
    return hit;
}

void survey_probes(survey *tally, random_state *random, hull_shape_kind kind, size_t count)
{
    size_t last = tally->queries + count;
    while (tally->queries < last) {
        hull_query query = random_probe(random, tally->truth, kind);
        query.model = tally->model;
        for (int link = 0; link < LONGEST_CHAIN && tally->queries < last; link++) {
            hull_hit hit = survey_query(tally, &query);
            if (hit.started_inside || (!hit.blocked && random_below(random, 2)))
                break;
            query = follow_probe(random, &query, &hit);
        }
    }
}
