/* Any query is safe: zero and huge values work, and nonsense is refused. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/probes.h"
#include "support/suite.h"

#include <float.h>

#define TOLERANCE (1.0 / 64)
#define SKIN (1.0 / 32)
#define TOUCH (1.0 / 4096)

typedef enum wall_kind {
    WALL_BOX,
    WALL_WEDGE,
    WALL_TRIANGLE,
    WALL_KIND_COUNT
} wall_kind;

/* Tests run for each shape against each wall. */
#define CASE_COUNT (WALL_KIND_COUNT * SHAPE_KIND_COUNT)

/* Its near face is at x = 0, around the x axis. */
static test_hull bake_wall(int test_case)
{
    const dvec3 corners[] = {dvec(0, -64, -64), dvec(0, 64, -64), dvec(0, 0, 64), dvec(16, 0, 0)};
    map_text map = map_begin();
    if (test_case / SHAPE_KIND_COUNT == WALL_BOX)
        map_box(&map, dvec(0, -64, -64), dvec(16, 64, 64), "wall");
    else if (test_case / SHAPE_KIND_COUNT == WALL_WEDGE)
        map_brush_from_points(&map, corners, 4, "wall");
    else
        map_mesh(&map, corners, 3, NULL, 1);
    return bake_map(&map);
}

/* It reaches `reach` along x, each way. */
static hull_shape shape_reaching(int test_case, float reach)
{
    hull_vec3 low = {-reach, -reach, -reach};
    hull_vec3 high = {reach, reach, reach};
    const hull_shape shapes[SHAPE_KIND_COUNT] = {
        {0},
        hull_box(low, high),
        hull_sphere(reach),
        hull_capsule_between(vec3(0, 0, -reach), vec3(0, 0, reach), reach),
        hull_oriented_box(low, high, (hull_quat){1, 0, 0, 2})};
    return shapes[test_case % SHAPE_KIND_COUNT];
}

static void assert_stops_at_wall(const test_hull *hull, const hull_query *query, double reach)
{
    bool is_line = query->shape.kind == HULL_SHAPE_POINT;
    hull_hit hit = trace_on_every_path(&hull->world, query);
    double gap = -hit.position.x - (is_line ? 0 : reach);
    require(hit.blocked && !hit.started_inside && !hit.refused &&
                hull_trace_any(&hull->world, query) && hit.fraction >= 0 && hit.fraction <= 1 &&
                gap >= (is_line ? -TOUCH : TOLERANCE) && gap <= (is_line ? TOLERANCE : 4 * SKIN),
            QUERY_FORMAT " stops %.9g from the wall", QUERY_PARTS(*query), gap);
    assert_vec3_near(hit.normal, vec3(-1, 0, 0), 1e-6);
}

START_TEST(moves_of_any_length_stop_at_the_wall)
{
    static const float far[] = {100, 1e5f, 2e5f, 1e7f, 1e12f, 1e20f, 1e30f, FLT_MAX};
    test_hull hull = bake_wall(_i);
    for (int i = 0; i < 8 * 8; i++) {
        hull_query query = {.start = {-far[i / 8], 1, 2},
                            .end = {far[i % 8], 1, 2},
                            .shape = shape_reaching(_i, 8)};
        assert_stops_at_wall(&hull, &query, 8);

        /* Slanted, through the origin; and then well past the wall. */
        query.start = vec3(query.start.x, query.start.x / 4, 0);
        query.end = vec3(query.end.x, query.end.x / 4, 0);
        assert_stops_at_wall(&hull, &query, 8);
        query.start.z = query.end.z = 100;
        require(!trace_on_every_path(&hull.world, &query).blocked, QUERY_FORMAT " is blocked",
                QUERY_PARTS(query));
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(very_long_line_exactly_through_an_edge_touches_it)
{
    const dvec3 edge = dvec(1e6, 0, 1e6);
    map_text map = map_begin();
    map.offset = edge;
    map_box(&map, dvec(0, -64, -64), dvec(16, 64, 0), "wall");
    test_hull hull = bake_map(&map);
    for (int i = 0; i < 400; i++) {
        int across = 1 + i % 20, up = 1 + i / 20;
        dvec3 heading = dvec(2 * across + 1, 0, 2 * up + 3);
        hull_query graze = {.start = dvec_round(dvec_along(edge, heading, -99991)),
                            .end = dvec_round(dvec_along(edge, heading, 77003))};
        require(trace_on_every_path(&hull.world, &graze).blocked, QUERY_FORMAT " is free",
                QUERY_PARTS(graze));
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(shapes_of_any_size_stop_at_the_wall)
{
    static const float reaches[] = {0, FLT_TRUE_MIN, 1e-20f, 1e-4f, 0.01f, 1, 1000, 30000};
    test_hull hull = bake_wall(_i);
    for (int i = 0; i < 8; i++) {
        hull_query query = {.start = {-100 - 2 * reaches[i], 1, 2},
                            .end = {100, 1, 2},
                            .shape = shape_reaching(_i, reaches[i])};
        assert_stops_at_wall(&hull, &query, reaches[i]);
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(vast_shapes_are_blocked_and_end_outside)
{
    static const float reaches[] = {1e6f, 1e9f, 1e18f, 1e30f, FLT_MAX / 4};
    test_hull hull = bake_wall(_i);
    for (int i = 0; i < 5 && _i % SHAPE_KIND_COUNT != HULL_SHAPE_POINT; i++) {
        hull_query query = {.start = {-3 * reaches[i], 0, 0},
                            .shape = shape_reaching(_i, reaches[i])};
        hull_hit hit = trace_on_every_path(&hull.world, &query);
        require(hit.blocked && !hit.started_inside && !hit.refused, QUERY_FORMAT,
                QUERY_PARTS(query));
        assert_near(hit.position.x / reaches[i], -1, 1e-5);
        query.start = hit.position;
        require(!hull_overlaps(&hull.world, &query), QUERY_FORMAT " is inside", QUERY_PARTS(query));
        query.start = query.end;
        require(trace_on_every_path(&hull.world, &query).started_inside,
                QUERY_FORMAT " is not inside", QUERY_PARTS(query));
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(moves_of_no_length_are_free_unless_inside)
{
    static const float lengths[] = {0, FLT_TRUE_MIN, 1e-30f, 1e-6f};
    test_hull hull = bake_wall(_i);
    for (int i = 0; i < 4; i++) {
        bool is_line = _i % SHAPE_KIND_COUNT == HULL_SHAPE_POINT;
        hull_query query = {.start = {-8, 0, 0}, .shape = shape_reaching(_i, 8)};
        query.end = vec3(-8, lengths[i], 0);
        hull_hit hit = trace_on_every_path(&hull.world, &query);
        require(!hit.blocked && hit.fraction == 1, QUERY_FORMAT, QUERY_PARTS(query));
        assert_vec3_eq(hit.position, query.end);

        query.start.x = query.end.x = 2;
        hit = trace_on_every_path(&hull.world, &query);
        bool is_inside = !is_line || _i / SHAPE_KIND_COUNT != WALL_TRIANGLE;
        require(hit.started_inside == is_inside && hit.blocked == is_inside &&
                    hull_overlaps(&hull.world, &query) == is_inside,
                QUERY_FORMAT, QUERY_PARTS(query));
    }
    test_hull_free(&hull);
}
END_TEST

static void assert_refused(const test_hull *hull, const hull_query *query)
{
    hull_hit hit = trace_on_every_path(&hull->world, query);
    hull_hit many;
    hull_trace_many(&hull->world, query, &many, 1);
    hull_crossing crossing;
    hull_overlap overlap;
    require(hit.refused && hit.blocked && hit.fraction == 0 && hit.solid == HULL_NONE &&
                hit.texture[0] == '\0' && hits_identical(&hit, &many) &&
                hull_trace_any(&hull->world, query) &&
                hull_trace_multi(&hull->world, query, 0, &crossing, 1).refused,
            QUERY_FORMAT " is not refused", QUERY_PARTS(*query));
    /* These two do not use the end. */
    if (isfinite(dvec_length(dvec_from(query->end))))
        require(hull_overlaps(&hull->world, query) &&
                    hull_list_overlaps(&hull->world, query, &overlap, 1).refused,
                QUERY_FORMAT " is not refused as an overlap", QUERY_PARTS(*query));
}

/* The numbers that a query of its kind uses. Returns how many. */
static int list_numbers(hull_query *query, float *numbers[17])
{
    hull_shape *shape = &query->shape;
    hull_vec3 *const vectors[] = {&query->start, &query->end, &shape->from, &shape->to};
    static const int vector_counts[SHAPE_KIND_COUNT] = {2, 4, 3, 4, 4};
    int count = 0;
    for (int i = 0; i < vector_counts[shape->kind]; i++) {
        numbers[count++] = &vectors[i]->x;
        numbers[count++] = &vectors[i]->y;
        numbers[count++] = &vectors[i]->z;
    }
    if (shape->kind == HULL_SHAPE_SPHERE || shape->kind == HULL_SHAPE_CAPSULE)
        numbers[count++] = &shape->radius;
    if (shape->kind == HULL_SHAPE_ORIENTED_BOX) {
        numbers[count++] = &shape->rotation.x;
        numbers[count++] = &shape->rotation.y;
        numbers[count++] = &shape->rotation.z;
        numbers[count++] = &shape->rotation.w;
    }
    return count;
}

START_TEST(any_number_that_is_not_finite_is_refused)
{
    const float nonsense[] = {NAN, -NAN, INFINITY, -INFINITY};
    test_hull hull = bake_wall(_i);
    hull_query query = {.start = {-99, 0, 0}, .end = {-50, 0, 0}, .shape = shape_reaching(_i, 8)};
    float *numbers[17];
    int count = list_numbers(&query, numbers);
    for (int i = 0; i < 4 * count; i++) {
        float kept = *numbers[i / 4];
        *numbers[i / 4] = nonsense[i % 4];
        assert_refused(&hull, &query);
        *numbers[i / 4] = kept;
    }
    ck_assert(!trace_on_every_path(&hull.world, &query).blocked);
    ck_assert_uint_eq(hull_contents_at(&hull.world, 0, (hull_vec3){2, nonsense[_i % 4], 0}), 0);
    test_hull_free(&hull);
}
END_TEST

START_TEST(impossible_shapes_and_models_are_refused)
{
    const hull_shape shapes[] = {
        hull_box(vec3(1, 0, 0), vec3(0, 1, 1)),
        hull_box(vec3(0, 1, 0), vec3(1, 0, 1)),
        hull_box(vec3(0, 0, FLT_MIN), vec3(1, 1, 0)),
        hull_oriented_box(vec3(0, 1, 0), vec3(1, 0, 1), (hull_quat){0}),
        hull_sphere(-1),
        hull_capsule(-1, 8),
        hull_capsule(1, NAN),
        {.kind = SHAPE_KIND_COUNT},
        {.kind = UINT32_MAX},
    };
    test_hull hull = bake_wall(0);
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        assert_refused(&hull, &(hull_query){.start = {-99, 0, 0}, .shape = shapes[i]});
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        assert_refused(&hull, &(hull_query){.model = 1, .shape = shape_reaching(kind, 1)});
        assert_refused(&hull, &(hull_query){.model = HULL_NONE, .shape = shape_reaching(kind, 1)});
    }
    ck_assert_uint_eq(hull_contents_at(&hull.world, 1, vec3(2, 0, 0)), 0);
    test_hull_free(&hull);
}
END_TEST

START_TEST(tolerance_doubles_with_the_range)
{
    static const double reaches[] = {32768, 32769, 65536, 65537, 1048576};
    static const double tolerances[] = {1.0 / 64, 1.0 / 32, 1.0 / 32, 1.0 / 16, 1.0 / 2};
    for (int i = 0; i < 5; i++) {
        map_text map = map_begin();
        map_box(&map, dvec(0, -reaches[i], 0), dvec(64, 64, 64), "wall");
        test_hull hull = bake_map(&map);
        assert_near(hull_get_info(&hull.world).tolerance, tolerances[i], 0);
        assert_near(hull_get_info(&hull.world).skin, 2 * tolerances[i], 0);
        test_hull_free(&hull);
    }

    map_text map = map_begin();
    map_box(&map, dvec(0, 0, 0), dvec(64, 64, 1048577), "wall");
    map_end(&map);
    mapcc_result result;
    ck_assert(!mapcc_compile(map.text, map.size, &(mapcc_options){0}, &result));
    mapcc_free(&result);
    map_free(&map);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {very_long_line_exactly_through_an_edge_touches_it,
                                  impossible_shapes_and_models_are_refused,
                                  tolerance_doubles_with_the_range, NULL};
    Suite *suite = suite_of("extremes", tests);
    suite_add_loop(suite, moves_of_any_length_stop_at_the_wall, CASE_COUNT);
    suite_add_loop(suite, shapes_of_any_size_stop_at_the_wall, CASE_COUNT);
    suite_add_loop(suite, vast_shapes_are_blocked_and_end_outside, CASE_COUNT);
    suite_add_loop(suite, moves_of_no_length_are_free_unless_inside, CASE_COUNT);
    suite_add_loop(suite, any_number_that_is_not_finite_is_refused, SHAPE_KIND_COUNT);
    return suite;
}
