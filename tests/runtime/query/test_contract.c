/* Seeded queries of every shape, held by the reference to the whole contract. */
#include "reference/gap.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/random_maps.h"
#include "support/suite.h"

static const char *const own_maps[] = {"maps/sample.map", "maps/awkward.map", "maps/curves.map",
                                       "maps/terrain.map"};
#define OWN_MAP_COUNT 4

/* At the origin, at the edge of the usual range, past it, and near the limit. */
static const dvec3 places[] = {
    {{0, 0, 0}}, {{30000, -30000, 30000}}, {{-50000, 200, 40000}}, {{1000000, 900000, -1000000}}};
#define PLACE_COUNT 4

static void survey_shape(const fixture *map, examiner *examine, int test_case, size_t count)
{
    random_state random = test_random(test_case);
    survey tally = survey_of(map, examine);
    survey_probes(&tally, &random, (hull_shape_kind)(test_case % SHAPE_KIND_COUNT),
                  test_effort(count));
    assert_no_breach(&tally);
}

static void open_clutter(fixture *opened, int number)
{
    random_state random = test_random(number);
    map_text map = map_begin();
    map.offset = places[number / CLUTTER_KIND_COUNT];
    map_clutter(&map, &random, (clutter_kind)(number % CLUTTER_KIND_COUNT), 24);
    fixture_from_map(opened, &map);
}

START_TEST(traces_keep_the_contract_on_our_maps)
{
    fixture map;
    fixture_from_file(&map, own_maps[_i / SHAPE_KIND_COUNT]);
    survey_shape(&map, examine_trace, _i, 300);
    fixture_close(&map);
}
END_TEST

START_TEST(traces_keep_the_contract_on_random_solids)
{
    fixture map;
    open_clutter(&map, _i / SHAPE_KIND_COUNT);
    survey_shape(&map, examine_trace, _i, 150);
    fixture_close(&map);
}
END_TEST

START_TEST(lists_keep_the_contract_on_random_solids)
{
    fixture map;
    open_clutter(&map, _i / SHAPE_KIND_COUNT);
    survey_shape(&map, examine_lists, _i, 60);
    fixture_close(&map);
}
END_TEST

/* Whether the hit has a face's normal, and its point is well away from the other faces. */
static bool is_on_a_face(const convex *body, const hull_hit *hit)
{
    size_t facing = 0, near = 0;
    for (size_t i = 0; i < body->plane_count; i++) {
        facing += vec3_near(dvec_round(body->planes[i].normal), hit->normal, 1e-6);
        near += height_above(&body->planes[i], dvec_from(hit->point)) > -1.0 / 16;
    }
    return facing > 0 && near == 1;
}

/* No solid, asked alone, stops the shape sooner, and the winner alone stops it at the same
 * place. */
static verdict examine_one_at_a_time(const void *subject, const hull_query *query, hull_hit *hit)
{
    const fixture *map = subject;
    hull_trace(&map->world, query, hit);
    hull_hit winner = trace_one_solid(&map->world, query, hit->solid);
    /* Another solid may leave a line no room to stop in, but does not change what it meets. */
    bool is_line = query->shape.kind == HULL_SHAPE_POINT;
    hull_vec3 alone_at = is_line ? winner.point : winner.position;
    if (winner.blocked != hit->blocked || winner.started_inside != hit->started_inside ||
        !vec3_near(alone_at, is_line ? hit->point : hit->position, map->truth.tolerance))
        return verdict_unless(false, BREACH_TWO_ANSWERS, "the winner alone gives another hit");

    for (uint32_t solid = 0; solid < map->truth.count; solid++) {
        hull_hit alone = trace_one_solid(&map->world, query, solid);
        if (!alone.blocked)
            continue;
        if (!hit->blocked || alone.fraction < hit->fraction)
            return verdict_unless(false, BREACH_TWO_ANSWERS, "another solid stops it sooner");
        /* A hit on an edge yields to one on a face. */
        bool is_tied = alone.fraction == winner.fraction && !hit->started_inside &&
                       (is_line || (vec3_near(alone.normal, winner.normal, 0) &&
                                    is_on_a_face(&map->truth.solids[solid].body, &alone)));
        if (is_tied && solid < hit->solid)
            return verdict_unless(false, BREACH_TWO_ANSWERS, "a lower solid ties with it");
    }
    return (verdict){0};
}

START_TEST(answer_is_the_best_of_each_solid_alone)
{
    fixture map;
    open_clutter(&map, _i / SHAPE_KIND_COUNT);
    survey_shape(&map, examine_one_at_a_time, _i, 100);
    fixture_close(&map);
}
END_TEST

START_TEST(many_traces_at_once_equal_each_alone)
{
    enum {
        COUNT = 1001
    };
    static hull_query queries[COUNT];
    static hull_hit hits[COUNT];
    fixture map;
    fixture_from_file(&map, own_maps[_i]);
    random_state random = test_random(_i);
    for (int i = 0; i < COUNT; i++) {
        /* Runs of lines, broken by other shapes, by refused queries and by other models. */
        uint32_t kind = i % 256 < 200 ? 0 : random_below(&random, SHAPE_KIND_COUNT);
        queries[i] = random_probe(&random, &map.truth, (hull_shape_kind)kind);
        if (i % 97 == 0)
            queries[i].end.y = NAN;
        if (i % 89 == 0)
            queries[i].model = random_below(&random, 3);
    }
    FOR_EACH_PATH(&map.world, path)
    {
        hull_trace_many(&map.world, queries, hits, COUNT);
        for (int i = 0; i < COUNT; i++) {
            hull_hit alone;
            hull_trace(&map.world, &queries[i], &alone);
            require(hits_identical(&alone, &hits[i]), "query %d differs on path %d", i, path);
        }
    }
    fixture_close(&map);
}
END_TEST

Suite *test_suite(void)
{
    int clutter_cases = CLUTTER_KIND_COUNT * SHAPE_KIND_COUNT;
    Suite *suite = suite_of("contract", NULL);
    suite_add_loop(suite, traces_keep_the_contract_on_our_maps, OWN_MAP_COUNT * SHAPE_KIND_COUNT);
    suite_add_loop(suite, traces_keep_the_contract_on_random_solids, PLACE_COUNT * clutter_cases);
    suite_add_loop(suite, lists_keep_the_contract_on_random_solids, 2 * clutter_cases);
    suite_add_loop(suite, answer_is_the_best_of_each_solid_alone, clutter_cases);
    suite_add_loop(suite, many_traces_at_once_equal_each_alone, OWN_MAP_COUNT);
    return suite;
}
