/* The options that change how a mover feels. Each test also shows what happens without. */
#include "support/asserts.h"
#include "support/stage.h"
#include "support/suite.h"

#define NEAR (STAGE_SKIN + STAGE_TOLERANCE)
#define JUMP 270.0

static const double rates[] = {20, 60, 250, 1000};
enum {
    RATE_COUNT = sizeof rates / sizeof *rates
};

/* A tick with no steering: gravity alone changes the velocity. */
static void coast(stage *set, double rate)
{
    stage_run(set, set->mover.velocity.x, set->mover.velocity.y, 1 / rate);
}

static stage *open_stairs(int variant, double rise, double depth)
{
    map_text map = stage_floor_map(variant);
    for (int step = 0; step < 12; step++)
        map_box(&map, dvec(depth * step, -64, 0), dvec(1000, 64, rise * (step + 1)), "step");
    return stage_open(&map, variant);
}

/* A ramp from x = 0 up to a plateau. */
static stage *open_ramp(int variant, double run, double rise)
{
    map_text map = stage_floor_map(variant);
    map_prism(&map, (const double[][2]){{0, 0}, {run, rise}, {2000, rise}, {2000, 0}}, 4, 512);
    return stage_open(&map, variant);
}

/* ---- steps_in_air ---- */

static int count_dead_stops(stage *set, double rate)
{
    int stops = 0;
    for (int x = -230; x < -20; x += 7) {
        stage_place(set, dvec(x, 0, 28));
        stage_move(set, dvec(320, 0, JUMP), 1 / rate);
        while (!set->mover.grounded)
            coast(set, rate);
        stops += set->mover.velocity.x < 319;
    }
    return stops;
}

START_TEST(a_running_jump_into_stairs_keeps_its_speed)
{
    stage *set = open_stairs(_i, 16, 32);
    if (!(_i & 2))
        ck_assert_int_gt(count_dead_stops(set, 60), 10);
    set->def.steps_in_air = set->def.lands_while_rising = true;
    for (int i = 0; i < RATE_COUNT; i++)
        ck_assert_int_eq(count_dead_stops(set, rates[i]), 0);
    stage_close(set);
}
END_TEST

START_TEST(a_jump_that_climbs_a_step_goes_on_rising)
{
    stage *set = open_stairs(_i, 16, 400);
    set->def.steps_in_air = true;
    stage_place(set, dvec(-17, 0, 28));
    stage_move(set, dvec(960, 0, JUMP), 1.0 / 60);
    ck_assert(!set->mover.grounded && set->report.contact_count == 0);
    assert_vec3_near(set->mover.velocity, vec3(960, 0, JUMP), 0);
    assert_near(stage_position(set).x, -1, NEAR);
    assert_near(stage_position(set).z, 44, 0.125);
    /* The rest of the height would have come from the jump. */
    assert_near(set->report.stepped, 16 - JUMP / 60, 0.25);
    stage_close(set);
}
END_TEST

START_TEST(a_swimmer_wades_up_steps_but_not_up_a_wall)
{
    for (int i = 0; i < 3 * RATE_COUNT; i++) {
        double rise = i % 3 == 2 ? 19 : 17, rate = rates[i / 3];
        stage *set = open_stairs(_i, rise, 32);
        set->def.flying = true;
        set->def.steps_in_air = i % 3 > 0;
        stage_place(set, dvec(-40, 0, 28.1));
        for (int tick = 0; tick < rate; tick++)
            stage_move(set, dvec(224, 0, 0), 1 / rate);
        require(!set->mover.grounded && (stage_position(set).x > 100) == (i % 3 == 1),
                "got to x = %g in case %d", stage_position(set).x, i);
        stage_close(set);
    }
}
END_TEST

START_TEST(a_mover_that_slips_back_off_a_cliff_climbs_no_step_behind_it)
{
    map_text map = stage_floor_map(_i);
    map_prism(&map, (const double[][2]){{0, 0}, {200, 230}, {200, 0}}, 3, 64);
    map_box(&map, dvec(-200, -64, 0), dvec(-4, 64, 40), "ledge");
    stage *set = stage_open(&map, _i);
    set->def.steps_in_air = set->def.steep_is_wall = true;
    stage_place(set, dvec(80, 0, 150));
    for (int tick = 0; tick < 20; tick++) {
        double height = stage_position(set).z;
        stage_run(set, 300, 0, 0.1);
        ck_assert_double_le(stage_position(set).z, height + NEAR);
    }
    ck_assert(set->mover.grounded);
    stage_close(set);
}
END_TEST

/* ---- lands_while_rising ---- */

/* The time that a jump up the ramp spends touching it, unable to jump again. */
static double time_skating(stage *set, double rate)
{
    stage_place(set, dvec(-24, 0, 28));
    stage_move(set, dvec(320, 0, JUMP), 1 / rate);
    int ticks = 0;
    for (; !set->mover.grounded; coast(set, rate))
        ticks += set->report.contact_count > 0;
    return ticks / rate;
}

START_TEST(a_jump_up_a_ramp_lands_when_it_meets_it)
{
    stage *set = open_ramp(_i, 600, 450);
    ck_assert_double_gt(time_skating(set, 60), 0.1);
    set->def.lands_while_rising = true;
    for (int i = 0; i < RATE_COUNT; i++) {
        ck_assert_double_eq(time_skating(set, rates[i]), 0);
        ck_assert(set->report.landed);
        assert_vec3_near(set->mover.velocity, vec3(320, 0, 0), 0);
    }
    stage_close(set);
}
END_TEST

START_TEST(but_a_kerb_does_not_swallow_one)
{
    stage *set = open_stairs(_i + 2, 4, 400);
    set->def.lands_while_rising = true;
    stage_place(set, dvec(-11, 0, 28));
    stage_move(set, dvec(800, 0, JUMP), 1.0 / 60);
    ck_assert(!set->mover.grounded && set->mover.velocity.z >= JUMP);
    stage_close(set);
}
END_TEST

/* ---- keeps_slope_velocity ---- */

/* How far above the plateau a mover gets that coasts up the ramp. */
static double height_of_launch(stage *set, double speed, double rate)
{
    stage_place(set, dvec(-40, 0, 28));
    set->mover.velocity.x = (float)speed;
    double top = 0;
    while (stage_position(set).x < 150 || !set->mover.grounded) {
        coast(set, rate);
        top = dmax(top, stage_position(set).z - 28 - 64);
    }
    return top;
}

START_TEST(a_fast_mover_flies_off_the_top_of_a_ramp)
{
    stage *set = open_ramp(_i, 128, 64);
    assert_near(height_of_launch(set, 900, 60), 0, NEAR);
    set->def.keeps_slope_velocity = true;
    for (int i = 0; i < RATE_COUNT; i++) {
        /* Meeting the ramp leaves 720 and 360 of 900, and 360 rises 81, give or take a tick. */
        assert_near(height_of_launch(set, 900, rates[i]), 81, 3 + 360 / rates[i]);
        assert_vec3_near(set->mover.velocity, vec3(720, 0, 0), 0.01);
        assert_near(height_of_launch(set, 400, rates[i]), 0, NEAR);
    }
    set->def.launch_speed = -1;
    assert_near(height_of_launch(set, 400, 250), 16, 3);
    stage_close(set);
}
END_TEST

START_TEST(but_not_off_a_kerb)
{
    for (int rise = 2; rise <= 16; rise *= 2) {
        stage *set = open_stairs(_i, rise, 48);
        set->def.keeps_slope_velocity = true;
        set->def.launch_speed = -1;
        stage_place(set, dvec(-40, 0, 28));
        set->mover.velocity.x = 900;
        for (int tick = 0; tick < 125; tick++) {
            coast(set, 250);
            require(set->mover.grounded, "flew off a kerb of %d", rise);
        }
        assert_vec3_near(set->mover.velocity, vec3(900, 0, 0), 0.01);
        stage_close(set);
    }
}
END_TEST

START_TEST(a_landing_downhill_gains_speed)
{
    stage *set = open_ramp(_i, 800, 400);
    for (int keeps = 0; keeps < 2; keeps++) {
        set->def.keeps_slope_velocity = keeps;
        stage_place(set, dvec(600, 0, 350));
        stage_move(set, dvec(-100, 0, -500), 0.1);
        ck_assert(set->report.landed);
        /* The part of (-100, -500) that lies along (-2, -1). */
        assert_vec3_near(set->mover.velocity, keeps ? vec3(-280, 0, -140) : vec3(-100, 0, 0), 0.01);
    }
    stage_close(set);
}
END_TEST

START_TEST(on_a_slope_only_a_jump_leaves_the_ground)
{
    stage *set = open_ramp(_i, 800, 400);
    set->def.keeps_slope_velocity = true;
    stage_place(set, dvec(-40, 0, 28));
    stage_move(set, dvec(400, 0, 0), 0.5);
    assert_vec3_near(set->mover.velocity, vec3(320, 0, 160), 0.01);
    /* Stopped short, with z left out, sped up, turned downhill, and slowed. */
    const dvec3 velocities[] = {dvec(0, 0, 159), dvec(400, 0, 0), dvec(500, 0, 200),
                                dvec(-500, 0, 249), dvec(-100, 0, 0)};
    for (int i = 0; i < 5; i++) {
        stage_move(set, velocities[i], 0.02);
        require(set->mover.grounded && !set->report.landed, "left the ground in case %d", i);
        assert_near(set->mover.velocity.z, velocities[i].x / 2, 0.01);
        assert_near(set->mover.ground.climb, set->mover.velocity.z, 0);
    }
    for (int speed = -600; speed <= 600; speed += 600) {
        hull_mover standing = set->mover;
        stage_move(set, dvec(speed, 0, JUMP), 0.02);
        require(!set->mover.grounded, "no jump at %d", speed);
        set->mover = standing;
    }
    stage_close(set);
}
END_TEST

/* ---- steep_is_wall ---- */

/* The greatest height of one jump, with forward held. It must end on the ground within a second. */
static double height_of_steered_jump(stage *set, double rate)
{
    stage_place(set, dvec(-40, 0, 28));
    stage_move(set, dvec(300, 0, JUMP), 1 / rate);
    double top = 0;
    for (int tick = 0; tick < rate && !set->mover.grounded; tick++) {
        stage_run(set, 300, 100, 1 / rate);
        top = dmax(top, stage_position(set).z - 28);
    }
    return set->mover.grounded ? top : INFINITY;
}

START_TEST(steering_in_the_air_climbs_no_cliff_and_does_not_hang_on_it)
{
    for (int run = 1000; run > 100; run /= 2) {
        stage *set = open_ramp(_i, run, 1200);
        if (run == 1000)
            ck_assert_double_gt(height_of_steered_jump(set, 60), 150);
        set->def.steep_is_wall = true;
        for (int i = 0; i < RATE_COUNT; i++) {
            assert_near(height_of_steered_jump(set, rates[i]), 45.6, 0.1 + JUMP / rates[i]);
            assert_near(set->mover.velocity.y, 100, 0.01);
        }
        stage_close(set);
    }
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {NULL};
    Suite *suite = suite_of("mover options", tests);
    suite_add_loop(suite, a_running_jump_into_stairs_keeps_its_speed, STAGE_VARIANTS);
    suite_add_loop(suite, a_jump_that_climbs_a_step_goes_on_rising, STAGE_VARIANTS);
    suite_add_loop(suite, a_swimmer_wades_up_steps_but_not_up_a_wall, STAGE_VARIANTS);
    suite_add_loop(suite, a_mover_that_slips_back_off_a_cliff_climbs_no_step_behind_it,
                   STAGE_VARIANTS);
    suite_add_loop(suite, a_jump_up_a_ramp_lands_when_it_meets_it, STAGE_VARIANTS);
    suite_add_loop(suite, but_a_kerb_does_not_swallow_one, STAGE_PLACES);
    suite_add_loop(suite, a_fast_mover_flies_off_the_top_of_a_ramp, STAGE_VARIANTS);
    suite_add_loop(suite, but_not_off_a_kerb, STAGE_VARIANTS);
    suite_add_loop(suite, a_landing_downhill_gains_speed, STAGE_VARIANTS);
    suite_add_loop(suite, on_a_slope_only_a_jump_leaves_the_ground, STAGE_VARIANTS);
    suite_add_loop(suite, steering_in_the_air_climbs_no_cliff_and_does_not_hang_on_it,
                   STAGE_VARIANTS);
    return suite;
}
