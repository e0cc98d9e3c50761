/* Cases at the very limit of the touch depth, where the contract's surveys seldom land. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/suite.h"

#include <stdalign.h>

#define TOLERANCE (1.0 / 64)
#define FAR 30000.0
/* The touch depth there. */
#define TOUCH (FAR * 0x1p-22)

/* The largest sphere that is not inside anything at the query's start. */
static void swell_until_sunk(const hull_world *world, hull_query *query)
{
    float free = 1, stuck = 100;
    for (int step = 0; step < 32; step++) {
        query->shape = hull_sphere((free + stuck) / 2);
        *(hull_overlaps(world, query) ? &stuck : &free) = query->shape.radius;
    }
    query->shape = hull_sphere(free - (float)(TOUCH / 16));
}

START_TEST(sphere_that_scrapes_past_a_corner_into_a_wall_ends_outside_both)
{
    random_state random = test_random(0);
    size_t stops = 0;
    for (size_t i = 0; i < test_effort(100); i++) {
        /* The corner is at the offset, and the wall's face at x = 40. */
        map_text map = map_begin();
        map.offset = dvec(FAR, FAR, FAR);
        map_box(&map, dvec(-64, -64, -64), dvec(0, 0, 0), "block");
        map_box(&map, dvec(40, -64, -64), dvec(64, 64, 64), "wall");
        test_hull hull = bake_map(&map);
        for (int j = 0; j < 20; j++) {
            dvec3 out = dvec_unit(random_point(&random, dvec(1, 1, 1), dvec(2, 2, 2)));
            dvec3 start = dvec_scale(out, (40 - random_between(&random, 0.04, 0.1)) / (1 + out.x));
            dvec3 along = dvec_unit(dvec_along(dvec(1, 0, 0), out, -out.x));
            along = dvec_along(along, out, -random_between(&random, 0, 0.01));
            hull_query roll = {.start = dvec_round(dvec_add(start, dvec(FAR, FAR, FAR)))};
            roll.end = dvec_round(dvec_along(dvec_from(roll.start), along, 16));
            swell_until_sunk(&hull.world, &roll);

            hull_hit hit = trace_on_every_path(&hull.world, &roll);
            stops += hit.solid == 1 && hit.fraction > 0;
            hull_query next = {.start = hit.position, .shape = roll.shape};
            require(!hull_overlaps(&hull.world, &next), QUERY_FORMAT " ends inside",
                    QUERY_PARTS(roll));
        }
        test_hull_free(&hull);
    }
    ck_assert_uint_gt(stops, 100);
}
END_TEST

/* ---- Skimming down a slope, z = -3/8 x, until a wall at y = 32 stops the move ---- */

static test_hull bake_slope_and_wall(dvec3 offset, bool is_mesh)
{
    const dvec3 corners[] = {{{-64, -256, 24}},
                             {{-64, 256, 24}},
                             {{128, 0, -48}},
                             {{-64, 256, -48}},
                             {{-64, -256, -48}}};
    map_text map = map_begin();
    map.offset = offset;
    map_box(&map, dvec(-64, 32, -64), dvec(256, 64, 64), "wall");
    if (is_mesh)
        map_mesh(&map, corners, 3, NULL, 1);
    else
        map_brush_from_points(&map, corners, 5, "slope");
    return bake_map(&map);
}

static double height_over_slope(hull_vec3 point, dvec3 offset)
{
    return (point.z - offset.z) + 0.375 * (point.x - offset.x);
}

/* Parallel to the slope, and an eighth to seven eighths of a float step above it. */
static hull_query random_skim(random_state *random, dvec3 offset)
{
    const double step = 1.0 / 512;
    dvec3 start = dvec(step * (1 + 2 * random_below(random, 8000)), 0, 0);
    start.z = step * floor(-0.375 * start.x / step) + step;
    dvec3 move = dvec(20 + random_below(random, 20), random_between(random, 40, 80), 0);
    move.z = -0.375 * move.x;
    start = dvec_add(start, offset);
    return (hull_query){.start = dvec_round(start), .end = dvec_round(dvec_add(start, move))};
}

START_TEST(line_that_skims_a_slope_reaches_the_wall)
{
    /* Where it was baked, and then placed there. */
    const dvec3 offset = dvec(FAR, FAR, FAR);
    test_hull hull = bake_slope_and_wall(_i / 2 ? dvec(0, 0, 0) : offset, _i % 2);
    alignas(64) char memory[HULL_SCENE_SIZE(1)];
    hull_scene *scene = hull_scene_init(memory, sizeof memory);
    hull_pose pose = {.position = dvec_round(dvec_scale(offset, _i < 2 ? 0 : 1))};
    hull_scene_add(scene, &(hull_object_def){&hull.world, .pose = pose});

    random_state random = test_random(_i);
    for (int i = 0; i < 500; i++) {
        hull_query skim = random_skim(&random, offset);
        /* Clear of what a placed solid grows by. */
        skim.start.z += _i < 2 ? 0 : 1.0f / 512;
        skim.end.z += _i < 2 ? 0 : 1.0f / 512;
        hull_hit hit;
        hull_scene_trace(scene, &skim, &hit);
        require(hit.solid == 0 && height_over_slope(hit.position, offset) > 0 &&
                    vec3_near(hit.position, hit.point, TOLERANCE),
                QUERY_FORMAT " ends at " VEC3_FORMAT, QUERY_PARTS(skim), VEC3_PARTS(hit.position));
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(speck_that_skims_a_mesh_ends_above_it)
{
    const dvec3 offset = dvec(FAR, FAR, FAR);
    test_hull hull = bake_slope_and_wall(offset, true);
    random_state random = test_random(0);
    for (int i = 0; i < 500; i++) {
        hull_query skim = random_skim(&random, offset);
        skim.shape = hull_sphere(1e-4f);
        hull_hit hit = trace_on_every_path(&hull.world, &skim);
        require(hit.solid == 0 && height_over_slope(hit.position, offset) > 0,
                QUERY_FORMAT " ends at " VEC3_FORMAT, QUERY_PARTS(skim), VEC3_PARTS(hit.position));
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(vast_box_whose_corner_skims_a_slope_ends_outside_it)
{
    /* Floats at its position are eight of the slope's touch depths apart. */
    test_hull hull = bake_slope_and_wall(dvec(0, 0, 0), false);
    random_state random = test_random(0);
    for (int i = 0; i < 500; i++) {
        hull_query skim = random_skim(&random, dvec(FAR, FAR, FAR));
        skim.shape = hull_box(vec3(-FAR, -FAR, -FAR), vec3(0, -FAR + 1, 0));
        hull_hit hit = trace_on_every_path(&hull.world, &skim);
        hull_query next = {.start = hit.position, .shape = skim.shape};
        require(hit.solid == 0 && !hull_overlaps(&hull.world, &next), QUERY_FORMAT " ends inside",
                QUERY_PARTS(skim));
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(flat_box_that_is_rising_out_of_a_floor_reaches_the_wall)
{
    /* It is a hair inside the floor and under a roof that lies on that, so no float is clear of
     * both. */
    map_text map = map_begin();
    map_box(&map, dvec(-64, -64, 240), dvec(128, 0, 256), "floor");
    map_box(&map, dvec(-64, 0, 256), dvec(128, 64, 272), "roof");
    map_box(&map, dvec(64, -64, 240), dvec(128, 64, 272), "wall");
    test_hull hull = bake_map(&map);
    for (int i = 0; i < 100; i++) {
        hull_query slide = {.start = vec3(0, 0, 256 - 1e-4),
                            .end = vec3(100 + i, 0, 256 - 3e-5),
                            .shape = hull_box(vec3(0, -8, 0), vec3(0, 8, 0))};
        assert_near(trace_on_every_path(&hull.world, &slide).position.x, 64, 1.0 / 8);
    }
    test_hull_free(&hull);
}
END_TEST

/* ---- Lines ---- */

START_TEST(line_that_starts_on_one_side_of_a_blade_cannot_leave_by_the_other)
{
    /* The blade's edge is x = 0. It is 1 thick at x = 1024, so at x = 1 it is thinner than the
     * touch depth. Its underside is z = 0. */
    const dvec3 blade[] = {{{0, -64, 0}}, {{1024, -64, 0}}, {{1024, -64, 1}},
                           {{0, 64, 0}},  {{1024, 64, 0}},  {{1024, 64, 1}}};
    map_text map = map_begin();
    map.offset = dvec(FAR, 0, 0);
    map_brush_from_points(&map, blade, 6, "blade");
    test_hull hull = bake_map(&map);

    hull_query up = {.start = vec3(FAR + 1, 0, 0), .end = vec3(FAR + 1, 0, 8)};
    ck_assert(trace_on_every_path(&hull.world, &up).blocked);
    hull_query down = {.start = up.start, .end = vec3(FAR + 1, 0, -8)};
    ck_assert(!trace_on_every_path(&hull.world, &down).blocked);
    test_hull_free(&hull);
}
END_TEST

START_TEST(long_line_stops_at_the_nearer_of_two_faces_that_tie)
{
    /* Both fractions round to one float, so the lower solid is named. Its face is the farther. */
    map_text map = map_begin();
    map_box(&map, dvec(0x1p-13, -64, -64), dvec(16, 64, 64), "far");
    map_box(&map, dvec(0, -64, -64), dvec(16, 64, 64), "near");
    test_hull hull = bake_map(&map);
    hull_query shot = {.start = {-50000, 0, 0}, .end = {50000, 0, 0}};
    hull_hit hit = trace_on_every_path(&hull.world, &shot);
    ck_assert_uint_eq(hit.solid, 0);
    ck_assert_float_le(hit.position.x, 0);
    test_hull_free(&hull);
}
END_TEST

START_TEST(line_that_finds_no_room_to_stop_is_listed_before_what_it_passed)
{
    /* It starts a hair inside a ceiling that lies on a floor, and is still leaving it at the
     * wall. */
    map_text map = map_begin();
    map_box(&map, dvec(-64, -64, 0), dvec(128, 64, 16), "ceiling");
    map_box(&map, dvec(-64, -64, -16), dvec(128, 64, 0), "floor");
    map_box(&map, dvec(64, -64, -64), dvec(128, 64, 16), "wall");
    map_box(&map, dvec(16, -64, -64), dvec(32, 64, 16), "*water");
    test_hull hull = bake_map(&map);
    hull_query line = {.start = {0, 0, 1e-4f},
                       .end = {100, 0, 5e-5f},
                       .channel = {HULL_CONTENTS_SOLID, HULL_CONTENTS_WATER}};
    hull_crossing crossings[4];
    ck_assert_uint_eq(
        hull_trace_multi(&hull.world, &line, HULL_MULTI_WHOLE_PATH, crossings, 4).count, 2);
    ck_assert_str_eq(crossings[0].entry.texture, "wall");
    assert_vec3_eq(crossings[0].entry.position, line.start);
    ck_assert_float_eq(crossings[0].entry.fraction, 0);
    test_hull_free(&hull);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {sphere_that_scrapes_past_a_corner_into_a_wall_ends_outside_both,
                                  line_that_starts_on_one_side_of_a_blade_cannot_leave_by_the_other,
                                  speck_that_skims_a_mesh_ends_above_it,
                                  vast_box_whose_corner_skims_a_slope_ends_outside_it,
                                  flat_box_that_is_rising_out_of_a_floor_reaches_the_wall,
                                  long_line_stops_at_the_nearer_of_two_faces_that_tie,
                                  line_that_finds_no_room_to_stop_is_listed_before_what_it_passed,
                                  NULL};
    Suite *suite = suite_of("touch depth", tests);
    suite_add_loop(suite, line_that_skims_a_slope_reaches_the_wall, 4);
    return suite;
}
