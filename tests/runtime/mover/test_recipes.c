/* The two recipes of docs/gameplay.md, which the build takes from that page as they stand. */
#include "support/asserts.h"
#include "support/stage.h"
#include "support/suite.h"

typedef void recipe(const hull_scene *scene, hull_mover *player, hull_vec3 wish, bool jump,
                    float seconds);
recipe tick_quake, tick_platformer;

static const float rates[] = {20, 60, 250};

/* A slope up from x = 0, and the player's place well before it. */
static stage *open_slope(double run, double rise)
{
    map_text map = stage_floor_map(0);
    map_prism(&map, (const double[][2]){{0, 0}, {run, rise}, {4000, rise}, {4000, 0}}, 4, 512);
    stage *set = stage_open(&map, 0);
    stage_place(set, dvec(-600, 0, 28));
    return set;
}

static void play(stage *set, recipe *tick, hull_vec3 wish, bool jump, double seconds, float rate)
{
    for (int i = 0; i < seconds * rate; i++)
        tick(set->scene, &set->mover, wish, jump, 1 / rate);
}

START_TEST(quakes_player_runs_at_320_jumps_45_high_and_stops_by_friction)
{
    stage *set = open_slope(100, 50);
    float rate = rates[_i];
    play(set, tick_quake, vec3(0, 1, 0), false, 1, rate);
    assert_vec3_near(set->mover.velocity, vec3(0, 320, 0), 0.01);
    double top = 0;
    for (int tick = 0; tick == 0 || !set->mover.grounded; tick++) {
        tick_quake(set->scene, &set->mover, vec3(0, 0, 0), tick == 0, 1 / rate);
        top = dmax(top, stage_position(set).z - 24);
    }
    assert_near(top, 45.6, 0.5 + 135 / rate);
    assert_near(set->mover.velocity.y, 320, 0.01);
    play(set, tick_quake, vec3(0, 0, 0), false, 1, rate);
    assert_vec3_eq(set->mover.velocity, vec3(0, 0, 0));
    stage_close(set);
}
END_TEST

START_TEST(and_gains_speed_by_strafing_in_the_air)
{
    stage *set = open_slope(100, 50);
    play(set, tick_quake, vec3(0, 1, 0), false, 0.5, rates[_i]);
    for (int tick = 0; tick < (int)rates[_i] / 2; tick++) {
        dvec3 way = dvec_unit(dvec(set->mover.velocity.x, set->mover.velocity.y, 0));
        tick_quake(set->scene, &set->mover, vec3(-way.y, way.x, 0), true, 1 / rates[_i]);
    }
    ck_assert_double_gt(dvec_length(dvec(set->mover.velocity.x, set->mover.velocity.y, 0)), 330);
    stage_close(set);
}
END_TEST

START_TEST(the_platformers_player_lands_on_a_ramp_and_scales_no_cliff)
{
    for (int rise = 1000; rise <= 3000; rise += 500) {
        stage *set = open_slope(2000, rise);
        hull_vec3 run = vec3(480, 0, 0);
        play(set, tick_platformer, run, false, 1.25, rates[_i]);
        play(set, tick_platformer, run, true, 0.1, rates[_i]);
        play(set, tick_platformer, run, false, 1.5, rates[_i]);
        require(set->mover.grounded && (stage_position(set).z > 100) == (rise <= 2000),
                "at " VEC3_FORMAT " on a rise of %d", VEC3_PARTS(stage_position(set)), rise);
        stage_close(set);
    }
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {NULL};
    Suite *suite = suite_of("recipes", tests);
    suite_add_loop(suite, quakes_player_runs_at_320_jumps_45_high_and_stops_by_friction, 3);
    suite_add_loop(suite, and_gains_speed_by_strafing_in_the_air, 3);
    suite_add_loop(suite, the_platformers_player_lands_on_a_ramp_and_scales_no_cliff, 3);
    return suite;
}
