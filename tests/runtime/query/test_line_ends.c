/* A line ends where the next one can start: never on an edge, in a solid or behind a triangle. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/frames.h"
#include "support/particles.h"
#include "support/suite.h"

#include <stdalign.h>

#define TOLERANCE (1.0 / 64)

/* Each test that has no frames runs at all of these. */
static const dvec3 places[] = {{{0, 0, 0}}, {{8000, 8000, -300}}, {{30000, -30000, 30000}}};
#define PLACE_COUNT 3

static hull_hit trace_line(const hull_world *world, hull_vec3 start, dvec3 end)
{
    return trace_on_every_path(world, &(hull_query){.start = start, .end = dvec_round(end)});
}

/* A line from anywhere in a box, through a point and some way on. */
static hull_query line_through(random_state *random, dvec3 target, dvec3 low, dvec3 high)
{
    dvec3 back = random_point(random, low, high);
    double beyond = random_between(random, 0.5, 2);
    return (hull_query){.start = dvec_round(dvec_add(target, back)),
                        .end = dvec_round(dvec_along(target, back, -beyond))};
}

START_TEST(line_ends_on_the_rooms_side_of_an_edge_that_two_brushes_share)
{
    /* A floor and a wall meet only along x = z = 0, as in a hollowed room. */
    static const box_corners boxes[] = {{{{0, 0, -16}}, {{64, 64, 0}}},
                                        {{{-16, 0, 0}}, {{0, 64, 64}}}};
    frame view = frame_numbered(_i);
    map_text map = frame_map(&view, boxes, 2);
    test_hull hull = bake_map(&map);
    hull_query shot = frame_query(&view, (hull_shape){0}, dvec(8, 32, 8), dvec(-8, 32, -8));
    hull_hit hit = trace_on_every_path(&hull.world, &shot);
    ck_assert_float_eq(hit.fraction, 0.5f);

    hull_hit onwards = trace_line(&hull.world, hit.position, dvec_from(shot.end));
    ck_assert(onwards.blocked && !onwards.started_inside);
    ck_assert(!trace_line(&hull.world, hit.position, dvec_from(shot.start)).blocked);
    test_hull_free(&hull);
}
END_TEST

START_TEST(line_ends_outside_a_small_brush_beside_a_large_ramp)
{
    /* The ramp, z = x, is so large that a line is lifted off it by more than the wall's touch
     * depth. That lift leads into the wall, whose face is x = 0. */
    const dvec3 ramp[] = {{{-2000, -64, -2000}}, {{2000, -64, -2000}}, {{2000, -64, 2000}},
                          {{-2000, 128, -2000}}, {{2000, 128, -2000}}, {{2000, 128, 2000}}};
    map_text map = map_begin();
    map.offset = places[_i];
    map_box(&map, dvec(-16, 0, -64), dvec(0, 64, 64), "wall");
    map_brush_from_points(&map, ramp, 6, "ramp");
    test_hull hull = bake_map(&map);
    random_state random = test_random(_i);
    for (size_t i = 0; i < test_effort(2000); i++) {
        dvec3 crease = dvec_add(places[_i], dvec(0, random_between(&random, 16, 48), 0));
        hull_query shot = line_through(&random, crease, dvec(1, -8, 12), dvec(8, 8, 24));
        hull_hit hit = trace_on_every_path(&hull.world, &shot);
        require(
            hit.blocked && vec3_near(hit.position, dvec_round(crease), 2 * TOLERANCE) &&
                !trace_line(&hull.world, hit.position, dvec_add(crease, dvec(8, 0, 40))).blocked,
            QUERY_FORMAT " cannot leave " VEC3_FORMAT, QUERY_PARTS(shot), VEC3_PARTS(hit.position));
    }
    test_hull_free(&hull);
}
END_TEST

static bool is_over_something(const hull_world *world, hull_vec3 point)
{
    return trace_line(world, point, dvec_add(dvec_from(point), dvec(0, -1, -500))).blocked;
}

START_TEST(line_ends_above_a_mesh_where_it_runs_into_a_wall)
{
    /* The slope is z = 37 + 0.013 x - 0.53 y, and the wall's face is y = 0. */
    const dvec3 slope[] = {{{0, -100, 90}}, {{-100, 10, 30.4}}, {{100, 10, 33}}};
    map_text map = map_begin();
    map.offset = places[_i];
    map_box(&map, dvec(-512, 0, -256), dvec(512, 16, 256), "wall");
    map_mesh(&map, slope, 3, NULL, 1);
    test_hull hull = bake_map(&map);
    random_state random = test_random(_i);
    for (size_t i = 0; i < test_effort(4000); i++) {
        double x = random_between(&random, -30, 30);
        dvec3 crease = dvec_add(places[_i], dvec(x, 0, 37 + 0.013 * x));
        hull_query shot = line_through(&random, crease, dvec(-8, -8, 4.4), dvec(8, -4, 6));
        hull_hit hit = trace_on_every_path(&hull.world, &shot);
        require(hit.blocked && is_over_something(&hull.world, hit.position),
                QUERY_FORMAT " ends under the slope", QUERY_PARTS(shot));
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(line_ends_above_a_triangle_that_lies_on_a_brush)
{
    const dvec3 decal[] = {{{-32, -32, 0}}, {{32, -32, 0}}, {{0, 32, 0}}};
    map_text map = map_begin();
    map.offset = places[_i];
    map_box(&map, dvec(-64, -64, -16), dvec(64, 64, 0), "floor");
    map_mesh(&map, decal, 3, NULL, 1);
    test_hull hull = bake_map(&map);
    hull_hit hit = trace_line(&hull.world, dvec_round(dvec_add(places[_i], dvec(5, 9, 64))),
                              dvec_add(places[_i], dvec(5, 9, -64)));
    ck_assert_float_eq(hit.fraction, 0.5f);
    ck_assert_double_gt(hit.position.z, places[_i].z);
    test_hull_free(&hull);
}
END_TEST

START_TEST(line_stays_within_a_closed_mesh_with_sharp_creases)
{
    const dvec3 corners[] = {
        {{-210, -54, 12}}, {{166, 83, -9}}, {{-32, 136, 610}}, {{16, 14, 588}}};
    static const uint32_t faces[] = {0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3};
    map_text map = map_begin();
    map.offset = places[_i];
    map_mesh(&map, corners, 4, faces, 4);
    test_hull hull = bake_map(&map);
    random_state random = test_random(_i);
    dvec3 middle = dvec_add(places[_i], dvec(-15, 44.75, 300.25));
    for (size_t i = 0; i < test_effort(4000); i++) {
        dvec3 edge =
            dvec_along(corners[0], dvec_sub(corners[1], corners[0]), random_between(&random, 0, 1));
        edge = dvec_add(edge, places[_i]);
        dvec3 back = dvec_scale(dvec_sub(middle, edge), random_between(&random, 0.01, 1));
        hull_query shot = line_through(&random, edge, back, back);
        hull_hit hit = trace_on_every_path(&hull.world, &shot);
        require(hit.blocked && !trace_line(&hull.world, hit.position, middle).blocked,
                QUERY_FORMAT " ends outside", QUERY_PARTS(shot));
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(line_ends_above_a_mesh_whose_contents_are_replaced)
{
    /* A valley along x = z = 0, between slopes of 1 and 0.37. */
    const dvec3 corners[] = {{{-64, -128, 64}}, {{-64, 128, 64}},  {{0, -128, 0}},
                             {{0, 128, 0}},     {{100, -128, 37}}, {{100, 128, 37}}};
    static const uint32_t faces[] = {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4};
    map_text map = map_begin();
    map.offset = places[_i];
    map_mesh(&map, corners, 6, faces, 4);
    test_hull hull = bake_map(&map);
    alignas(64) char memory[HULL_SCENE_SIZE(1)];
    hull_scene *scene = hull_scene_init(memory, sizeof memory);
    hull_scene_add(scene, &(hull_object_def){&hull.world, .contents = HULL_CONTENTS_USER(0)});

    random_state random = test_random(_i);
    for (size_t i = 0; i < test_effort(4000); i++) {
        dvec3 valley = dvec_add(places[_i], dvec(0, random_between(&random, -50, 50), 0));
        hull_query shot = line_through(&random, valley, dvec(30, -10, 15), dvec(40, 10, 20));
        shot.channel.blocks = HULL_CONTENTS_USER(0);
        hull_hit hit;
        require(hull_scene_trace(scene, &shot, &hit), QUERY_FORMAT " misses", QUERY_PARTS(shot));
        hull_query down = {.start = hit.position, .end = hit.position, .channel = shot.channel};
        down.end.z -= 50;
        require(hull_scene_trace_any(scene, &down), QUERY_FORMAT " ends under the mesh",
                QUERY_PARTS(shot));
    }
    test_hull_free(&hull);
}
END_TEST

/* Rough ground that runs into four walls, under a ceiling. There is no floor below it. */
static void open_walled_terrain(fixture *opened, random_state *random, dvec3 place)
{
    enum {
        SIDE = 12
    };
    dvec3 corners[(SIDE + 1) * (SIDE + 1)];
    uint32_t faces[SIDE * SIDE * 6], count = 0;
    for (uint32_t row = 0; row <= SIDE; row++) {
        for (uint32_t column = 0; column <= SIDE; column++) {
            uint32_t at = row * (SIDE + 1) + column;
            corners[at] =
                dvec(44.0 * column - 264, 44.0 * row - 264, random_between(random, -64, 0));
            const uint32_t cell[6] = {0, 1, SIDE + 2, 0, SIDE + 2, SIDE + 1};
            for (int i = 0; i < 6 && row < SIDE && column < SIDE; i++)
                faces[count++] = at + cell[i];
        }
    }
    map_text map = map_begin();
    map.offset = place;
    map_box(&map, dvec(-256, -256, 256), dvec(256, 256, 272), "ceiling");
    for (int side = 0; side < 2; side++) {
        double low = side ? 256 : -272;
        map_box(&map, dvec(low, -256, -80), dvec(low + 16, 256, 256), "wall");
        map_box(&map, dvec(-256, low, -80), dvec(256, low + 16, 256), "wall");
    }
    map_mesh(&map, corners, sizeof corners / sizeof *corners, faces, count / 3);
    fixture_from_map(opened, &map);
}

/* A box, sphere or capsule of half-size 0.02 at most. */
static hull_shape random_speck(random_state *random)
{
    float half = (float)(random_between(random, 0, 0.02) / (1 << random_below(random, 6)));
    const hull_shape specks[] = {hull_box(vec3(-half, -half, -half), vec3(half, half, half)),
                                 hull_sphere(half), hull_capsule(half / 2, 2 * half)};
    return specks[random_below(random, 3)];
}

START_TEST(speck_that_starts_close_to_a_triangle_does_not_cross_it)
{
    const dvec3 corners[] = {{{-128, -128, -40}}, {{128, -128, 24}}, {{0, 128, 8}}};
    const dvec3 up = dvec_unit(dvec(-0.25, -0.0625, 1));
    map_text map = map_begin();
    map.offset = places[_i];
    map_mesh(&map, corners, 3, NULL, 1);
    test_hull hull = bake_map(&map);
    random_state random = test_random(_i);
    for (size_t i = 0; i < test_effort(4000); i++) {
        dvec3 spot = random_point(&random, dvec(-32, -32, 0), dvec(32, 32, 0));
        spot.z = 0.25 * spot.x + 0.0625 * spot.y;
        spot = dvec_add(spot, places[_i]);
        hull_query fall = {.shape = random_speck(&random)};
        fall.start = dvec_round(dvec_along(spot, up, random_between(&random, 0.003, 0.04)));
        fall.end = dvec_round(dvec_along(spot, up, -random_between(&random, 0.01, 1)));
        hull_hit hit = trace_on_every_path(&hull.world, &fall);
        require(hit.blocked && dvec_dot(up, dvec_sub(dvec_from(hit.position), spot)) > 0,
                QUERY_FORMAT " crosses", QUERY_PARTS(fall));
    }
    test_hull_free(&hull);
}
END_TEST

static void fly_over_walled_terrain(int place, size_t count, bool are_points)
{
    random_state random = test_random(place);
    fixture map;
    open_walled_terrain(&map, &random, places[place]);
    survey tally = survey_of(&map, examine_trace);
    size_t lost = 0;
    for (size_t i = 0; i < count; i++) {
        hull_shape shape = are_points ? (hull_shape){0} : random_speck(&random);
        dvec3 start = random_point(&random, dvec(-250, -250, 8), dvec(250, 250, 250));
        lost += !survey_particle(&tally, &map.world, &random, shape,
                                 dvec_round(dvec_add(start, places[place])));
    }
    assert_no_breach(&tally);
    ck_assert_uint_eq(lost, 0);
    fixture_close(&map);
}

START_TEST(particles_stay_over_walled_terrain)
{
    fly_over_walled_terrain(_i, test_effort(200), true);
}
END_TEST

START_TEST(specks_stay_over_walled_terrain)
{
    fly_over_walled_terrain(_i, test_effort(100), false);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of("line ends", NULL);
    suite_add_loop(suite, line_ends_on_the_rooms_side_of_an_edge_that_two_brushes_share,
                   FRAME_COUNT);
    suite_add_loop(suite, line_ends_outside_a_small_brush_beside_a_large_ramp, PLACE_COUNT);
    suite_add_loop(suite, line_ends_above_a_mesh_where_it_runs_into_a_wall, PLACE_COUNT);
    suite_add_loop(suite, line_ends_above_a_triangle_that_lies_on_a_brush, PLACE_COUNT);
    suite_add_loop(suite, line_stays_within_a_closed_mesh_with_sharp_creases, PLACE_COUNT);
    suite_add_loop(suite, line_ends_above_a_mesh_whose_contents_are_replaced, PLACE_COUNT);
    suite_add_loop(suite, particles_stay_over_walled_terrain, PLACE_COUNT);
    suite_add_loop(suite, specks_stay_over_walled_terrain, PLACE_COUNT);
    suite_add_loop(suite, speck_that_starts_close_to_a_triangle_does_not_cross_it, PLACE_COUNT);
    return suite;
}
