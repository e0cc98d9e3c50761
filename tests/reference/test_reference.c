/* The reference is checked on paper, and the checker is shown wrong answers to see that it
 * objects. */
#include "gap.h"
#include "support/asserts.h"
#include "support/checked_survey.h"
#include "support/suite.h"

#define EXACT 1e-9

static double gap_between(const convex *solid, hull_shape shape, dvec3 position)
{
    convex body = convex_from_shape(&shape, 0);
    pairing pair = {0};
    pairing_set(&pair, solid, &body);
    double gap = gap_at(&pair, position);
    pairing_free(&pair);
    convex_free(&body);
    return gap;
}

static const hull_shape point = {0};
static const hull_shape unit_box = {
    .kind = HULL_SHAPE_BOX, .mins = {-1, -1, -1}, .maxs = {1, 1, 1}};

START_TEST(gaps_to_a_cube_are_true_distances_and_depths)
{
    convex cube = convex_from_shape(&(hull_shape){.kind = HULL_SHAPE_BOX, .maxs = {8, 8, 8}}, 0);
    assert_near(gap_between(&cube, point, dvec(4, 4, 10)), 2, EXACT);
    assert_near(gap_between(&cube, point, dvec(11, 12, 4)), 5, EXACT);
    assert_near(gap_between(&cube, point, dvec(-2, -3, -6)), 7, EXACT);
    assert_near(gap_between(&cube, point, dvec(4, 5, 7)), -1, EXACT);
    assert_near(gap_between(&cube, unit_box, dvec(12, 13, 4)), 5, EXACT);
    assert_near(gap_between(&cube, unit_box, dvec(4, 4, 8.5)), -0.5, EXACT);
    assert_near(gap_between(&cube, hull_sphere(6), dvec(11, 12, 4)), -1, EXACT);
    assert_near(gap_between(&cube, hull_sphere(6), dvec(4, 5, 7)), -7, EXACT);

    hull_shape rod = hull_capsule_between(vec3(-9, 9, 0), vec3(9, -9, 0), 1);
    assert_near(gap_between(&cube, rod, dvec(10, 10, 4)), 2 * sqrt(2) - 1, EXACT);
    assert_near(gap_between(&cube, rod, dvec(7, 7, 4)), -sqrt(2) - 1, EXACT);
    hull_shape diamond =
        hull_oriented_box(unit_box.mins, unit_box.maxs, (hull_quat){0, 0, (float)(sqrt(2) - 1), 1});
    assert_near(gap_between(&cube, diamond, dvec(12, 4, 4)), 4 - sqrt(2), 1e-6);
    assert_near(gap_between(&cube, diamond, dvec(10, 10, 4)), 2 * sqrt(2) - 1, 1e-6);
    convex_free(&cube);
}
END_TEST

START_TEST(gaps_to_a_triangle_are_true_distances_and_depths)
{
    convex flat = convex_from_triangle((dvec3[]){dvec(0, 0, 0), dvec(8, 0, 0), dvec(0, 8, 0)});
    assert_near(gap_between(&flat, point, dvec(2, 2, -3)), 3, EXACT);
    assert_near(gap_between(&flat, point, dvec(6, 6, 0)), 2 * sqrt(2), EXACT);
    assert_near(gap_between(&flat, point, dvec(11, -4, 0)), 5, EXACT);
    assert_near(gap_between(&flat, unit_box, dvec(2, 2, 0.25)), -0.75, EXACT);
    assert_near(gap_between(&flat, hull_capsule(1, 40), dvec(3, 0.5, 0)), -1.5, EXACT);
    convex_free(&flat);
}
END_TEST

START_TEST(capsule_parallel_to_a_triangle_reaches_it)
{
    random_state random = test_random(0);
    hull_shape upright = hull_capsule(1, 8);
    convex shape = convex_from_shape(&upright, 0);
    pairing pair = {0};
    for (int i = 0; i < 200; i++) {
        dvec3 centre = random_point(&random, dvec(-999, -999, 0), dvec(999, 999, 0));
        dvec3 side = random_point(&random, dvec(32, 32, 0), dvec(64, 64, 0));
        convex wall = convex_from_triangle((dvec3[]){dvec_sub(centre, side), dvec_add(centre, side),
                                                     dvec(centre.x, centre.y, 64)});
        pairing_set(&pair, &wall, &shape);
        segment path = {dvec(centre.x - 9, centre.y + 7, 24), dvec(centre.x + 9, centre.y - 7, 24)};
        require(gap_reaches(&pair, path, -0.99), "case %d passes through unseen", i);
        convex_free(&wall);
    }
    pairing_free(&pair);
    convex_free(&shape);
}
END_TEST

START_TEST(planes_give_corners_only_if_they_close)
{
    double third = sqrt(1.0 / 3);
    const plane planes[] = {{dvec(-1, 0, 0), 0}, {dvec(0, -1, 0), 0},
                            {dvec(0, 0, -1), 0}, {dvec(third, third, third), 9 * third},
                            {dvec(1, 0, 0), 99}, {dvec(0, 0, 1), -1}};
    static const size_t corner_counts[] = {0, 4, 4, 0};
    for (size_t i = 0; i < 4; i++) {
        convex body = convex_from_planes(planes, 3 + i);
        ck_assert_uint_eq(body.corner_count, corner_counts[i]);
        if (body.corner_count > 0)
            assert_near(convex_support(&body, dvec(0, 1, 0)), 9, EXACT);
        convex_free(&body);
    }
}
END_TEST

/* The gap is convex along a path, so a search by thirds finds its least value another way. */
static double least_gap(const pairing *pair, segment path)
{
    double low = 0, high = 1;
    for (int step = 0; step < 50; step++) {
        double third = (high - low) / 3;
        if (gap_at(pair, segment_at(path, low + third)) <
            gap_at(pair, segment_at(path, high - third)))
            high -= third;
        else
            low += third;
    }
    return gap_at(pair, segment_at(path, low));
}

START_TEST(gap_along_a_path_agrees_with_a_search)
{
    random_state random = test_random(0);
    for (uint32_t i = 0; i < 200; i++) {
        hull_shape first = random_shape(&random, i % SHAPE_KIND_COUNT);
        hull_shape second = random_shape(&random, i / SHAPE_KIND_COUNT % SHAPE_KIND_COUNT);
        convex solid = convex_from_shape(&first, 0);
        convex shape = convex_from_shape(&second, 0);
        pairing pair = {0};
        pairing_set(&pair, &solid, &shape);
        segment path;
        path.from = dvec_scale(random_direction(&random), 80);
        path.to = dvec_scale(random_direction(&random), 80);
        double least = least_gap(&pair, path);
        require(gap_reaches(&pair, path, least + 1e-5) && !gap_reaches(&pair, path, least - 1e-5),
                "case %u does not reach just %.9g", (unsigned)i, least);
        pairing_free(&pair);
        convex_free(&solid);
        convex_free(&shape);
    }
}
END_TEST

/* Two flush floors, solids 0 and 1, and a wall on them from x = 64 to 65, solid 2. */
static void open_floor_and_wall(fixture *opened)
{
    map_text map = map_begin();
    map_box(&map, dvec(-256, -64, -16), dvec(0, 64, 0), "floor");
    map_box(&map, dvec(0, -64, -16), dvec(256, 64, 0), "floor");
    map_box(&map, dvec(64, -64, 0), dvec(65, 64, 64), "wall");
    fixture_from_map(opened, &map);
}

typedef struct answer {
    breach expected;
    hull_shape_kind kind; /* A line, or a box or sphere that reaches 1 each way. */
    hull_vec3 start, end;
    double stop; /* How far along x, or else z, the answer says that it got. */
    uint32_t solid;
    hull_vec3 normal; /* Zero for a start inside. */
} answer;

#define LINE HULL_SHAPE_POINT
#define BOX HULL_SHAPE_BOX
#define SPHERE HULL_SHAPE_SPHERE

static const answer answers[] = {
    {BREACH_NONE, BOX, {0, 0, 8}, {128, 0, 8}, 62.96875, 2, {-1, 0, 0}},
    {BREACH_NONE, LINE, {0, 0, 8}, {128, 0, 8}, 64, 2, {-1, 0, 0}},
    {BREACH_NONE, BOX, {-32, 0, 1}, {32, 0, 1}, 32, HULL_NONE, {0, 0, 0}},
    {BREACH_NONE, BOX, {64, 0, 8}, {128, 0, 8}, 64, 2, {0, 0, 0}},
    {BREACH_TUNNEL, BOX, {0, 0, 8}, {128, 0, 8}, 128, HULL_NONE, {0, 0, 0}},
    {BREACH_TUNNEL, LINE, {0, 0, 8}, {128, 0, 8}, 64.01, 2, {-1, 0, 0}},
    {BREACH_INVISIBLE, BOX, {0, 0, 8}, {128, 0, 8}, 62.86, 2, {-1, 0, 0}},
    {BREACH_INVISIBLE, BOX, {0, 0, 8}, {128, 0, 8}, 62.995, 2, {-1, 0, 0}},
    {BREACH_INVISIBLE, LINE, {0, 0, 8}, {128, 0, 8}, 63.98, 2, {-1, 0, 0}},
    {BREACH_INVISIBLE, SPHERE, {0, 64.9f, 64.9f}, {128, 64.9f, 64.9f}, 62.97, 2, {-1, 0, 0}},
    {BREACH_LEAK, LINE, {0, 0, -32}, {0, 0, 32}, 32, HULL_NONE, {0, 0, 0}},
    {BREACH_LEAK, LINE, {8, 0, 0}, {8, 0, 32}, 0, 1, {0, 0, 1}},
    {BREACH_BAD_END, LINE, {0, 0, 64}, {128, 0, 64}, 64, 2, {-1, 0, 0}},
    {BREACH_STUCK, BOX, {-32, 0, 1}, {32, 0, 1}, -32, 0, {0, 0, 1}},
    {BREACH_STUCK, BOX, {-32, 0, 1}, {32, 0, 1}, -32, 0, {0, 0, 0}},
    {BREACH_STUCK, BOX, {-32, 0, 1}, {32, 0, 1}, -1.03125, 1, {-1, 0, 0}},
    {BREACH_SNAG, BOX, {-32, 0, 1.02f}, {32, 0, 1}, -1.03125, 1, {-1, 0, 0}},
    {BREACH_START_INSIDE, BOX, {64, 0, 8}, {0, 0, 8}, 0, HULL_NONE, {0, 0, 0}},
    {BREACH_TWO_ANSWERS, BOX, {0, 0, -8}, {8, 0, -8}, 0, 1, {0, 0, 0}},
    {BREACH_RECORD, BOX, {0, 0, 8}, {128, 0, 8}, 62.96875, 2, {0, 0, 1}},
    {BREACH_RECORD, SPHERE, {0, 0, 8}, {128, 0, 8}, 62.96875, 2, {-0.96f, 0.28f, 0}},
};

static hull_hit hit_of(const answer *given)
{
    dvec3 start = dvec_from(given->start);
    dvec3 move = dvec_sub(dvec_from(given->end), start);
    int axis = dvec_main_axis(move);
    double fraction = (given->stop - start.at[axis]) / move.at[axis];
    dvec3 position = dvec_along(start, move, fraction);
    bool blocked = given->solid != HULL_NONE;
    return (hull_hit){
        .fraction = (float)fraction,
        .position = dvec_round(position),
        .point = given->kind == LINE ? dvec_round(position) : vec3(64, position.y, position.z),
        .normal = given->normal,
        .contents = HULL_CONTENTS_SOLID,
        .solid = given->solid,
        .texture = blocked ? "wall" : "",
        .blocked = blocked,
        .started_inside = blocked && dvec_reach(dvec_from(given->normal)) == 0,
    };
}

static breach verify_answer(const fixture *map, const answer *given, const hull_hit *hit)
{
    hull_query query = {.start = given->start, .end = given->end};
    if (given->kind != LINE)
        query.shape = given->kind == BOX ? unit_box : hull_sphere(1);
    return verify_trace(&map->truth, &query, hit).breach;
}

START_TEST(verify_names_the_point_that_a_wrong_answer_breaks)
{
    fixture map;
    open_floor_and_wall(&map);
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        hull_hit hit = hit_of(&answers[i]);
        breach found = verify_answer(&map, &answers[i], &hit);
        require(found == answers[i].expected, "answer %u gets %s", (unsigned)i, breach_name(found));
    }
    fixture_close(&map);
}
END_TEST

START_TEST(verify_objects_to_any_wrong_field)
{
    fixture map;
    open_floor_and_wall(&map);
    hull_hit wrong[8];
    for (int i = 0; i < 8; i++)
        wrong[i] = hit_of(&answers[0]);
    wrong[0].fraction += 0.001f;
    wrong[1].point.x = 64.5f;
    wrong[2].point.z = 10;
    wrong[3].texture = "floor";
    wrong[4].contents = HULL_CONTENTS_SKY;
    wrong[5].entity = 1;
    wrong[6].solid = 3;
    wrong[7].refused = true;
    for (int i = 0; i < 8; i++)
        require(verify_answer(&map, &answers[0], &wrong[i]), "wrong field %d is let by", i);

    ck_assert(!verify_contents(&map.truth, vec3(8, 0, 0), HULL_CONTENTS_SOLID).breach);
    ck_assert(verify_contents(&map.truth, vec3(8, 0, 0), 0).breach);
    ck_assert(verify_contents(&map.truth, vec3(8, 0, 1), HULL_CONTENTS_SOLID).breach);
    fixture_close(&map);
}
END_TEST

START_TEST(verify_objects_to_a_line_that_ends_just_past_a_surface)
{
    /* A wall, x = 64, with a level triangle at z = 8 before it. Lines pass just over that. */
    const dvec3 sheet[] = {{{0, 0, 8}}, {{65, -64, 8}}, {{65, 64, 8}}};
    map_text text = map_begin();
    map_box(&text, dvec(64, -64, 0), dvec(65, 64, 64), "wall");
    map_mesh(&text, sheet, 3, NULL, 1);
    fixture map;
    fixture_from_map(&map, &text);
    const answer shot = {BREACH_NONE, LINE, {0, 0, 8.001f}, {128, 0, 8.001f}, 64, 0, {-1, 0, 0}};
    const hull_vec3 ends[] = {{64, 0, 8.001f}, {64.00002f, 0, 8.001f}, {64, 0, 7.999f}, {64, 0, 8}};
    for (int i = 0; i < 4; i++) {
        hull_hit hit = hit_of(&shot);
        hit.position = ends[i];
        ck_assert_int_eq(verify_answer(&map, &shot, &hit), i ? BREACH_BAD_END : BREACH_NONE);
    }
    fixture_close(&map);
}
END_TEST

START_TEST(verify_objects_to_wrong_lists)
{
    fixture map;
    open_floor_and_wall(&map);
    hull_query stuck = {.start = {63.5f, 0, 8}, .shape = unit_box};
    hull_overlap overlap = {.direction = {-1, 0, 0},
                            .depth = 0.5f,
                            .solid = 2,
                            .contents = HULL_CONTENTS_SOLID,
                            .blocks = true};
    ck_assert(!verify_overlaps(&map.truth, &stuck, &overlap, 1).breach);
    ck_assert(verify_overlaps(&map.truth, &stuck, &overlap, 0).breach);
    overlap.direction.x = 1;
    ck_assert(verify_overlaps(&map.truth, &stuck, &overlap, 1).breach);
    overlap.depth = 2.5f;
    ck_assert(verify_overlaps(&map.truth, &stuck, &overlap, 1).breach);

    hull_query shot = {.start = answers[1].start, .end = answers[1].end};
    hull_crossing crossing = {.entry = hit_of(&answers[1]),
                              .exit_fraction = 65.0f / 128,
                              .exit_position = {65, 0, 8},
                              .exit_normal = {1, 0, 0},
                              .clear_fraction = 65.0f / 128};
    ck_assert(!verify_whole_path(&map.truth, &shot, &crossing, 1).breach);
    ck_assert(verify_whole_path(&map.truth, &shot, &crossing, 0).breach);
    crossing.clear_fraction = 0.75f;
    ck_assert(verify_whole_path(&map.truth, &shot, &crossing, 1).breach);
    crossing.exit_fraction = crossing.clear_fraction = 64.5f / 128;
    crossing.exit_position.x = 64.5f;
    ck_assert(verify_whole_path(&map.truth, &shot, &crossing, 1).breach);
    fixture_close(&map);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {gaps_to_a_cube_are_true_distances_and_depths,
                                  gaps_to_a_triangle_are_true_distances_and_depths,
                                  capsule_parallel_to_a_triangle_reaches_it,
                                  planes_give_corners_only_if_they_close,
                                  gap_along_a_path_agrees_with_a_search,
                                  verify_names_the_point_that_a_wrong_answer_breaks,
                                  verify_objects_to_any_wrong_field,
                                  verify_objects_to_a_line_that_ends_just_past_a_surface,
                                  verify_objects_to_wrong_lists,
                                  NULL};
    return suite_of("reference", tests);
}
