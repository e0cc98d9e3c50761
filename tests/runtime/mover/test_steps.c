/* Steps: beside walls of any kind, on spirals, under lintels, and what the report says of them. */
#include "support/asserts.h"
#include "support/checked_survey.h"
#include "support/stage.h"
#include "support/suite.h"

#define NEAR (STAGE_SKIN + STAGE_TOLERANCE)

enum {
    RUNS_ON_A_MAP = 10,
    FLIGHT_STEPS = 3,
    SPIRAL_STEPS = 6
};

static dvec3 heading(double degrees)
{
    dvec3 way = dvec(0, 0, 0);
    hull_sin_cos(degrees, &way.y, &way.x);
    return way;
}

/* From 20 to 1000, with as many low as high. */
static double random_rate(random_state *random)
{
    static const double rates[] = {20, 35, 60, 100, 175, 300, 550, 1000};
    uint32_t band = random_below(random, 7);
    return random_between(random, rates[band], rates[band + 1]);
}

/* In the usual range, upright, or now and then far more. Positive leans back. */
static double random_lean(random_state *random)
{
    static const double most[] = {0, 16, 16, 16, 16, 64};
    double limit = most[random_below(random, 6)];
    return random_between(random, -limit, limit) / 256;
}

/* A wall `thickness` thick whose face, at z = 0, is `distance` along `out`. */
static void add_wall(map_text *map, dvec3 out, double distance, double lean, double thickness)
{
    dvec3 along = dvec(-out.y, out.x, 0);
    const plane planes[] = {{dvec(out.x, out.y, lean), distance},
                            {dvec(-out.x, -out.y, -lean), thickness - distance},
                            {along, 700},
                            {dvec_scale(along, -1), 700},
                            {dvec(0, 0, 1), 256},
                            {dvec(0, 0, -1), 0}};
    map_brush_from_planes(map, planes, 6, "wall");
}

/* A step whose riser faces away from `ahead`, `distance` along it. */
static void add_step(map_text *map, dvec3 ahead, double distance, double top)
{
    dvec3 side = dvec(-ahead.y, ahead.x, 0);
    const plane planes[] = {
        {dvec_scale(ahead, -1), -distance}, {ahead, 700},         {side, 700},
        {dvec_scale(side, -1), 700},        {dvec(0, 0, 1), top}, {dvec(0, 0, -1), 0}};
    map_brush_from_planes(map, planes, 6, "step");
}

static bool stands_at(const stage *set, double height)
{
    return set->mover.grounded && fabs(stage_position(set).z - 28 - height) < 0.25;
}

/* ---- Beside a wall ---- */

static void run_beside_a_wall(int variant, random_state *random)
{
    double degrees = random_below(random, 8) ? random_between(random, 0, 360) : 0;
    double askew = random_below(random, 4) ? random_between(random, -45, 45) : 0;
    double lean = random_lean(random), depth = random_between(random, 12, 40);
    double rise = random_below(random, 4) ? random_between(random, 1, 18) : 18;
    double side = random_below(random, 2) ? 1 : -1;
    dvec3 along = heading(degrees), out = heading(degrees + 90 * side);
    map_text map = stage_floor_map(variant);
    add_wall(&map, out, 0, lean, 64);
    for (int step = 0; step < FLIGHT_STEPS; step++)
        add_step(&map, heading(degrees + askew), depth * step, rise * (step + 1));
    stage *set = stage_open(&map, variant);

    for (int run = 0; run < RUNS_ON_A_MAP; run++) {
        double rate = random_rate(random), speed = random_between(random, 100, 600);
        /* Climbing under a deep overhang leads away from the wall, and so against a hard press. */
        double pressing = random_between(random, 0, lean < -16.0 / 256 ? 60 : 80);
        dvec3 wish = dvec_scale(heading(degrees - pressing * side), speed);
        dvec3 start =
            dvec_along(dvec_along(dvec(0, 0, 28), along, random_between(random, -90, -80)), out,
                       random_between(random, 24, 40) + 56 * dmax(-lean, 0));
        stage_place(set, start);
        /* Its speed along the wall must never be lost for long. */
        double pace = dvec_dot(wish, along) / rate;
        for (int tick = 0; !stands_at(set, FLIGHT_STEPS * rise); tick++) {
            stage_run(set, wish.x, wish.y, 1 / rate);
            double behind = pace * tick - dvec_dot(dvec_sub(stage_position(set), start), along);
            require(
                behind < 8 + 60 * fabs(lean) && set->mover.grounded,
                "%s at " VEC3_FORMAT
                ": wall at %g leaning %g, riser %g askew, %g by %g; %g at %g into the wall, %g Hz",
                set->mover.grounded ? "stuck" : "fell", VEC3_PARTS(stage_position(set)), degrees,
                lean, askew * side, rise, depth, speed, pressing, rate);
        }
    }
    stage_close(set);
}

START_TEST(a_mover_that_presses_on_any_wall_climbs_the_steps_beside_it)
{
    random_state random = test_random(_i);
    for (size_t i = 0; i < test_effort(20); i++)
        run_beside_a_wall(_i, &random);
}
END_TEST

/* ---- On a spiral ---- */

static void add_wedge(map_text *map, double from, double to, double top)
{
    const plane planes[] = {{heading(from - 90), 0},
                            {heading(to + 90), 0},
                            {heading((from + to) / 2), 600},
                            {dvec(0, 0, 1), top},
                            {dvec(0, 0, -1), 0}};
    map_brush_from_planes(map, planes, 5, "step");
}

static void run_up_a_spiral(int variant, random_state *random)
{
    enum {
        MOST_SIDES = 24
    };
    double first = random_between(random, 0, 360), turn = random_between(random, 15, 30);
    double rise = random_between(random, 4, 18),
           lean = dmin(dmax(random_lean(random), -0.0625), 0.0625);
    double inner = random_between(random, 32, 64), outer = inner + random_between(random, 96, 160);
    uint32_t sides = 8 + random_below(random, MOST_SIDES - 7);
    map_text map = stage_floor_map(variant);
    plane newel[MOST_SIDES + 2] = {{dvec(0, 0, 1), 256}, {dvec(0, 0, -1), 0}};
    for (uint32_t i = 0; i < sides; i++) {
        dvec3 out = heading(360.0 * i / sides);
        newel[i + 2] = (plane){dvec(out.x, out.y, lean), inner};
        add_wall(&map, dvec_scale(out, -1), -outer, lean, 16);
    }
    map_brush_from_planes(&map, newel, sides + 2, "newel");
    for (int step = 0; step < SPIRAL_STEPS; step++)
        add_wedge(&map, first + turn * step,
                  first + turn * step + (step < SPIRAL_STEPS - 1 ? turn : 90), rise * (step + 1));
    stage *set = stage_open(&map, variant);

    for (int run = 0; run < RUNS_ON_A_MAP; run++) {
        double rate = random_rate(random), speed = random_between(random, 200, 600);
        /* Outward, or inward if it is negative. */
        dvec3 pressing = heading(random_between(random, -45, 45));
        stage_place(set, dvec_along(dvec(0, 0, 28), heading(first - 30), (inner + outer) / 2));
        dvec3 anchor = stage_position(set);
        for (int waited = 0; !stands_at(set, SPIRAL_STEPS * rise); waited++) {
            dvec3 at = stage_position(set), out = dvec_unit(dvec(at.x, at.y, 0));
            dvec3 wish =
                dvec_along(dvec_scale(out, pressing.y), dvec(-out.y, out.x, 0), pressing.x);
            stage_run(set, wish.x * speed, wish.y * speed, 1 / rate);
            if (dvec_cross(dvec_unit(dvec(anchor.x, anchor.y, 0)), stage_position(set)).z > 4) {
                anchor = stage_position(set);
                waited = 0;
            }
            require(waited * speed / rate < 64,
                    "stuck at " VEC3_FORMAT ": %u sides leaning %g, steps of %g every %g degrees "
                    "from %g; %g, %g of it outward, %g Hz",
                    VEC3_PARTS(at), sides, lean, rise, turn, first, speed, pressing.y, rate);
        }
    }
    stage_close(set);
}

START_TEST(and_a_spiral_stair_whichever_wall_it_presses_on)
{
    random_state random = test_random(_i);
    for (size_t i = 0; i < test_effort(5); i++)
        run_up_a_spiral(_i, &random);
}
END_TEST

/* ---- Single steps ---- */

static stage *open_kerb(map_text *map, int variant, double height)
{
    add_step(map, dvec(1, 0, 0), 0, height);
    stage *set = stage_open(map, variant);
    stage_place(set, dvec(-40, 0, 28));
    return set;
}

/* Walks 100 units along x, and adds up the steps that are reported. */
static hull_mover_report walk_100(stage *set, double speed, double rate)
{
    hull_mover_report sum = {.stepped = 0};
    for (int tick = 0; tick < 100 * rate / fabs(speed); tick++) {
        stage_run(set, speed, 0, 1 / rate);
        sum.stepped += set->report.stepped;
        sum.stepped_down += set->report.stepped_down;
    }
    return sum;
}

START_TEST(a_kerb_is_climbed_just_if_it_is_no_higher_than_a_step)
{
    static const float step_heights[] = {-1, 0.5f, 2, 3.5f, 4, 6};
    for (int height = 1; height <= 5; height++) {
        map_text map = stage_floor_map(_i);
        stage *set = open_kerb(&map, _i, height);
        for (int i = 0; i < 6 * 3; i++) {
            set->def.step_height = step_heights[i % 6];
            stage_place(set, dvec(-40, 0, 28));
            walk_100(set, 200, i < 6 ? 20 : (i < 12 ? 60 : 1000));
            require(stands_at(set, height <= (double)set->def.step_height ? height : 0),
                    "at " VEC3_FORMAT " by a kerb of %d, in case %d",
                    VEC3_PARTS(stage_position(set)), height, i);
        }
        stage_close(set);
    }
}
END_TEST

START_TEST(but_a_ramp_however_low_needs_no_steps)
{
    for (int height = 2; height <= 32; height *= 4) {
        map_text map = stage_floor_map(_i);
        map_prism(&map, (const double[][2]){{0, 0}, {height, height}, {200, height}, {200, 0}}, 4,
                  64);
        stage *set = stage_open(&map, _i);
        set->def.step_height = -1;
        stage_place(set, dvec(-40, 0, 28));
        walk_100(set, 200, 60);
        for (int tick = 0; tick < 30; tick++)
            stage_run(set, 0, 0, 1.0 / 60);
        require(stands_at(set, height), "not on top of a ramp of %d", height);
        stage_close(set);
    }
}
END_TEST

START_TEST(a_step_whose_tread_slopes_up_is_as_high_as_its_edge)
{
    for (int height = 17; height <= 19; height += 2) {
        map_text map = stage_floor_map(_i);
        map_prism(&map, (const double[][2]){{0, 0}, {0, height}, {200, height + 120}, {200, 0}}, 4,
                  64);
        stage *set = stage_open(&map, _i);
        for (int rate = 20; rate <= 500; rate *= 5) {
            stage_place(set, dvec(-40, 0, 28));
            walk_100(set, 320, rate);
            require((stage_position(set).x > 50) == (height < 18), "got to x = %g by a step of %d",
                    stage_position(set).x, height);
        }
        stage_close(set);
    }
}
END_TEST

START_TEST(a_rail_with_no_top_to_stand_on_is_stepped_over_if_it_is_low)
{
    for (int height = 12; height <= 20; height += 8) {
        map_text map = stage_floor_map(_i);
        map_prism(&map, (const double[][2]){{0, 0}, {0, height}, {1, 0}}, 3, 64);
        stage *set = stage_open(&map, _i);
        for (int rate = 20; rate <= 500; rate *= 5) {
            stage_place(set, dvec(-40, 0, 28));
            walk_100(set, 200, rate);
            require((stage_position(set).x > 50) == (height < 18), "got to x = %g by a rail of %d",
                    stage_position(set).x, height);
        }
        stage_close(set);
    }
}
END_TEST

START_TEST(so_is_a_post_that_one_stride_takes_it_right_past)
{
    map_text map = stage_floor_map(_i + 2);
    map_box(&map, dvec(0, -8, 0), dvec(1, -3, 8), "post");
    map_box(&map, dvec(-512, 16, 0), dvec(512, 32, 128), "wall");
    stage *set = stage_open(&map, _i + 2);
    set->def.shape = hull_capsule(10, 56);
    for (int x = -60; x < -50; x++) {
        stage_place(set, dvec(x, 5.9, 28));
        for (int tick = 0; tick < 5; tick++)
            stage_run(set, 300, 10, 0.1);
        assert_near(stage_position(set).x, x + 150, 0.5);
    }
    stage_close(set);
}
END_TEST

START_TEST(but_a_steep_slope_is_no_step_though_it_is_a_mesh_with_no_inside)
{
    for (int run = 10; run <= 90; run += 40) {
        const dvec3 corners[] = {dvec(0, -500, 0), dvec(0, 500, 0), dvec(run, 0, 100)};
        map_text map = stage_floor_map(_i);
        map_mesh(&map, corners, 3, NULL, 1);
        stage *set = stage_open(&map, _i);
        stage_place(set, dvec(-40, 0, 28));
        walk_100(set, 200, 60);
        require(stands_at(set, 0), "got to z = %g on a run of %d", stage_position(set).z, run);
        stage_close(set);
    }
}
END_TEST

START_TEST(a_threshold_under_a_lintel_is_climbed_if_the_mover_fits)
{
    for (int room = 55; room <= 65; room += 2) {
        map_text map = stage_floor_map(_i);
        map_box(&map, dvec(0, -64, 8 + room), dvec(64, 64, 128), "lintel");
        stage *set = open_kerb(&map, _i, 8);
        for (int rate = 20; rate <= 500; rate *= 5) {
            stage_place(set, dvec(-40, 0, 28));
            walk_100(set, 320, rate);
            require((stage_position(set).x > 50) == (room > 56), "got to x = %g with %d of room",
                    stage_position(set).x, room);
        }
        stage_close(set);
    }
}
END_TEST

START_TEST(the_report_has_the_whole_height_of_a_step_both_ways)
{
    random_state random = test_random(_i);
    for (size_t i = 0; i < test_effort(20); i++) {
        double height = random_between(&random, 1, i % 2 ? 3 : 18), rate = random_rate(&random);
        double speed = random_between(&random, 100, 600);
        map_text map = stage_floor_map(_i);
        stage *set = open_kerb(&map, _i, height);
        hull_mover_report up = walk_100(set, speed, rate), down = walk_100(set, -speed, rate);
        assert_near(up.stepped - up.stepped_down, height, 0.125);
        assert_near(up.stepped_down, 0, 0.125);
        assert_near(down.stepped_down - down.stepped, height, 0.125);
        assert_near(down.stepped, 0, 0.125);
        stage_close(set);
    }
}
END_TEST

START_TEST(and_nothing_of_a_ramp)
{
    map_text map = stage_floor_map(_i);
    map_prism(&map, (const double[][2]){{0, 0}, {32, 24}, {200, 24}, {200, 0}}, 4, 64);
    stage *set = stage_open(&map, _i);
    for (int rate = 20; rate <= 500; rate *= 5) {
        stage_place(set, dvec(-40, 0, 28));
        hull_mover_report up = walk_100(set, 320, rate);
        ck_assert(stands_at(set, 24));
        hull_mover_report down = walk_100(set, -320, rate);
        assert_near(up.stepped + up.stepped_down + down.stepped + down.stepped_down, 0, 0);
    }
    stage_close(set);
}
END_TEST

START_TEST(even_to_a_capsule_on_its_side_edge)
{
    map_text map = stage_floor_map(_i + 2);
    map_prism(&map, (const double[][2]){{-40, 0}, {200, 120}, {200, 0}}, 3, 64);
    stage *set = stage_open(&map, _i + 2);
    for (int outside = 4; outside <= 12; outside += 4) {
        stage_place(set, dvec(0, 64 + outside, 56));
        while (!set->mover.grounded)
            stage_run(set, 0, 0, 1.0 / 60);
        hull_mover_report up = walk_100(set, 320, 60);
        ck_assert(set->mover.ground.perched && stage_position(set).z > 80);
        assert_vec3_near(set->mover.ground.normal, dvec_round(dvec_unit(dvec(-1, 0, 2))), 0.01);
        assert_near(up.stepped + up.stepped_down, 0, 0.5);
    }
    stage_close(set);
}
END_TEST

START_TEST(the_foot_of_a_steep_slope_throws_no_mover_aside)
{
    random_state random = test_random(_i);
    map_text map = stage_floor_map(_i);
    map_prism(&map, (const double[][2]){{-40, 0}, {0, 80}, {0, 0}}, 3, 64);
    stage *set = stage_open(&map, _i);
    for (int run = 0; run < 40; run++) {
        double rate = random_rate(&random);
        dvec3 wish = dvec_scale(heading(random_between(&random, 100, 170)), 320);
        stage_place(set, dvec(random_between(&random, -10, 0), -80.1, 28));
        for (int tick = 0; tick < rate; tick++) {
            dvec3 before = stage_position(set);
            stage_run(set, wish.x, wish.y, 1 / rate);
            double far = dvec_length(dvec_sub(stage_position(set), before));
            require(far < 320 / rate + 0.75, "went %g at %g Hz, from " VEC3_FORMAT, far, rate,
                    VEC3_PARTS(before));
        }
    }
    stage_close(set);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {NULL};
    Suite *suite = suite_of("steps", tests);
    suite_add_loop(suite, a_mover_that_presses_on_any_wall_climbs_the_steps_beside_it,
                   STAGE_VARIANTS);
    suite_add_loop(suite, and_a_spiral_stair_whichever_wall_it_presses_on, STAGE_VARIANTS);
    suite_add_loop(suite, a_kerb_is_climbed_just_if_it_is_no_higher_than_a_step, STAGE_VARIANTS);
    suite_add_loop(suite, but_a_ramp_however_low_needs_no_steps, STAGE_VARIANTS);
    suite_add_loop(suite, a_step_whose_tread_slopes_up_is_as_high_as_its_edge, STAGE_VARIANTS);
    suite_add_loop(suite, a_rail_with_no_top_to_stand_on_is_stepped_over_if_it_is_low,
                   STAGE_VARIANTS);
    suite_add_loop(suite, so_is_a_post_that_one_stride_takes_it_right_past, STAGE_PLACES);
    suite_add_loop(suite, but_a_steep_slope_is_no_step_though_it_is_a_mesh_with_no_inside,
                   STAGE_VARIANTS);
    suite_add_loop(suite, a_threshold_under_a_lintel_is_climbed_if_the_mover_fits, STAGE_VARIANTS);
    suite_add_loop(suite, the_report_has_the_whole_height_of_a_step_both_ways, STAGE_VARIANTS);
    suite_add_loop(suite, and_nothing_of_a_ramp, STAGE_VARIANTS);
    suite_add_loop(suite, even_to_a_capsule_on_its_side_edge, STAGE_PLACES);
    suite_add_loop(suite, the_foot_of_a_steep_slope_throws_no_mover_aside, STAGE_VARIANTS);
    return suite;
}
