/* The mover among things that move. */
#include "support/asserts.h"
#include "support/stage.h"
#include "support/suite.h"
#include "tools/common/random.h"

#define NEAR (STAGE_SKIN + STAGE_TOLERANCE)

/* A platform 256 wide with its top at z = 0, and whatever `map` already holds. */
static stage *open_platform(map_text *map, int variant)
{
    map_entity(map, "func_plat");
    map_box(map, dvec(-128, -128, -8), dvec(128, 128, 0), "metal");
    stage *set = stage_open(map, variant);
    stage_place(set, dvec(64, 0, 28));
    return set;
}

/* Turns the object about the map's offset, and shifts it. Returns where it was. */
static hull_pose pose_object(stage *set, hull_object object, dvec3 shift, double pitch, double yaw)
{
    hull_pose from;
    hull_scene_get_pose(set->scene, object, &from);
    hull_pose pose = {.rotation = hull_quat_from_angles((float)pitch, (float)yaw, 0)};
    dvec3 swung = dvec_from(hull_pose_to_world(pose, dvec_round(set->offset)));
    pose.position = dvec_round(dvec_add(dvec_sub(set->offset, swung), shift));
    require(hull_scene_move(set->scene, object, pose), "the object would not move");
    return from;
}

static bool push(stage *set, hull_object object, hull_pose from)
{
    return hull_mover_push(set->scene, &set->def, &set->mover, object, from, &set->report);
}

static void ride(int variant, dvec3 velocity, double distance, double rate, bool pushes)
{
    map_text map = stage_map(variant);
    stage *set = open_platform(&map, variant);
    hull_object lift = stage_object(set, "func_plat");
    int ticks = (int)(distance / dvec_length(velocity) * rate);
    for (int tick = 1; tick <= ticks; tick++) {
        dvec3 shift = dvec_scale(velocity, tick / rate);
        hull_pose from = pose_object(set, lift, shift, 0, 0);
        require(!pushes || push(set, lift, from), "crushed at tick %d", tick);
        stage_run(set, 0, 0, 1 / rate);
        require(set->mover.ground.object == lift && !set->report.landed,
                "lost the ground at tick %d", tick);
        dvec3 on_lift = dvec_sub(stage_position(set), shift);
        /* The skin doubles when the ride goes past 32768. */
        hull_scene_info info = hull_scene_get_info(set->scene);
        assert_near(on_lift.z, 28 + info.skin, info.tolerance);
        assert_vec3_near(vec3(on_lift.x, on_lift.y, 0), vec3(64, 0, 0), 0.002 * tick);
        assert_vec3_near(set->mover.ground.velocity, dvec_round(velocity), 0.006 * rate);
    }
    stage_close(set);
}

START_TEST(a_lift_never_crushes_or_drops_its_rider)
{
    static const double rates[] = {72, 144, 250};
    for (int i = 0; i < 3; i++)
        ride(_i, dvec(0, 0, 300), 8192, rates[i], false);
}
END_TEST

START_TEST(nor_does_a_platform_going_any_way_at_any_speed)
{
    random_state random = {(uint64_t)_i};
    for (int i = 0; i < 24; i++) {
        dvec3 direction = random_direction(&random);
        dvec3 velocity = dvec_scale(direction, random_between(&random, 300, 5000));
        ride(_i, velocity, 1000, random_between(&random, 10, 250), i % 2);
    }
}
END_TEST

START_TEST(a_turntable_takes_its_rider_round)
{
    map_text map = stage_map(_i);
    stage *set = open_platform(&map, _i);
    hull_object table = stage_object(set, "func_plat");
    for (int degrees = 2; degrees <= 90; degrees += 2) {
        pose_object(set, table, dvec(0, 0, 0), 0, degrees);
        stage_run(set, 0, 0, 1.0 / 60);
        require(set->mover.grounded, "lost the ground at %d degrees", degrees);
        hull_quat expected = hull_quat_from_angles(0, 2, 0);
        assert_near(set->report.turned.z, expected.z, 1e-6);
        assert_near(set->report.turned.w, expected.w, 1e-6);
    }
    assert_vec3_near(dvec_round(stage_position(set)), vec3(0, 64, 28), 0.1);
    stage_close(set);
}
END_TEST

START_TEST(a_tilting_platform_holds_its_rider_until_it_is_too_steep)
{
    map_text map = stage_map(_i);
    stage *set = open_platform(&map, _i);
    hull_object seesaw = stage_object(set, "func_plat");
    for (int degrees = 1; degrees <= 48; degrees++) {
        pose_object(set, seesaw, dvec(0, 0, 0), -degrees, 0);
        stage_run(set, 0, 0, 1.0 / 60);
        require(set->mover.grounded == (degrees <= 45), "wrong footing at %d degrees", degrees);
    }
    stage_close(set);
}
END_TEST

START_TEST(a_wall_scrapes_a_rider_off_and_a_removed_platform_drops_it)
{
    map_text map = stage_map(_i);
    map_box(&map, dvec(100, -64, 8), dvec(101, 64, 128), "wall");
    stage *set = open_platform(&map, _i);
    hull_object train = stage_object(set, "func_plat");
    pose_object(set, train, dvec(100, 0, 0), 0, 0);
    stage_run(set, 0, 0, 0.01);
    assert_vec3_near(dvec_round(stage_position(set)), vec3(84, 0, 28), NEAR);
    assert_vec3_near(set->report.carried, vec3(20, 0, 0), NEAR);
    ck_assert(set->mover.grounded);
    hull_scene_remove(set->scene, train);
    stage_run(set, 0, 0, 0.01);
    ck_assert(!set->mover.grounded);
    stage_close(set);
}
END_TEST

START_TEST(a_lift_crushes_its_rider_against_a_ceiling_and_can_back_off)
{
    /* A little too far, and so far that the lift passes right through the rider. */
    static const double heights[] = {9, 30, 200};
    for (int i = 0; i < 6; i++) {
        map_text map = stage_map(_i);
        map_box(&map, dvec(-512, -512, 64), dvec(512, 512, 65), "ceiling");
        stage *set = open_platform(&map, _i);
        hull_object lift = stage_object(set, "func_plat");
        hull_mover before = set->mover;
        hull_pose from = pose_object(set, lift, dvec(0, 0, heights[i / 2]), 0, 0);
        ck_assert(i % 2 ? !push(set, lift, from)
                        : !hull_mover_move(set->scene, &set->def, &set->mover, 0, &set->report));
        ck_assert(set->report.crushed);
        ck_assert_uint_eq(set->report.crusher, lift);
        ck_assert_mem_eq(&set->mover, &before, sizeof before);
        hull_scene_move(set->scene, lift, from);
        stage_run(set, 0, 0, 0.01);
        assert_vec3_eq(set->mover.position, before.position);
        stage_close(set);
    }
}
END_TEST

START_TEST(a_rider_with_no_room_where_its_ground_has_gone_is_left_behind)
{
    map_text map = stage_map(_i);
    /* A ceiling that slopes down, and would steer the rider into the platform. */
    map_prism(&map, (const double[][2]){{81, 57}, {600, 20}, {600, 200}, {81, 200}}, 4, 512);
    stage *set = open_platform(&map, _i);
    pose_object(set, stage_object(set, "func_plat"), dvec(300, 0, 0), 0, 0);
    stage_move(set, dvec(0, 0, 0), 0.01);
    ck_assert(!set->report.crushed && stage_position(set).x < 100);
    stage_close(set);
}
END_TEST

/* A door one unit thick at x = 0, and a wall at x = 300. */
static stage *open_door(int variant)
{
    map_text map = stage_map(variant);
    map_box(&map, dvec(-512, -512, -16), dvec(512, 512, 0), "floor");
    map_box(&map, dvec(300, -512, 0), dvec(301, 512, 128), "wall");
    map_entity(&map, "func_door");
    map_box(&map, dvec(-1, -200, 0), dvec(0, 200, 128), "door");
    stage *set = stage_open(&map, variant);
    stage_place(set, dvec(20, 0, 28));
    return set;
}

START_TEST(a_slow_door_moves_a_mover_aside_unasked)
{
    stage *set = open_door(_i);
    hull_object door = stage_object(set, "func_door");
    for (int x = 2; x <= 100; x += 2) {
        pose_object(set, door, dvec(x, 0, 0), 0, 0);
        stage_run(set, -320, 0, 1.0 / 60);
    }
    assert_vec3_near(dvec_round(stage_position(set)), vec3(116, 0, 28), 2 * NEAR);
    stage_close(set);
}
END_TEST

START_TEST(a_thin_fast_door_shoves_a_mover_and_then_crushes_it)
{
    stage *set = open_door(_i);
    hull_object door = stage_object(set, "func_door");
    ck_assert(push(set, door, pose_object(set, door, dvec(200, 0, 0), 0, 0)));
    assert_vec3_near(dvec_round(stage_position(set)), vec3(216, 0, 28), NEAR);
    for (int x = 270; x <= 470; x += 10) {
        hull_pose from = pose_object(set, door, dvec(x, 0, 0), 0, 0);
        require(!push(set, door, from), "not crushed with the door at %d", x);
        ck_assert_uint_eq(set->report.crusher, door);
        hull_scene_move(set->scene, door, from);
    }
    ck_assert(push(set, door, pose_object(set, door, dvec(0, 0, 0), 0, 0)));
    assert_near(stage_position(set).x, 216, NEAR);
    ck_assert(!push(set, 0, (hull_pose){0}) && set->report.refused);
    stage_close(set);
}
END_TEST

START_TEST(a_swinging_door_sweeps_a_mover_before_it)
{
    stage *set = open_door(_i);
    hull_object door = stage_object(set, "func_door");
    stage_place(set, dvec(17, -80, 28));
    for (int degrees = 3; degrees <= 90; degrees += 3) {
        ck_assert(push(set, door, pose_object(set, door, dvec(0, 0, 0), 0, degrees)));
        stage_run(set, 0, 0, 1.0 / 60);
    }
    assert_near(stage_position(set).y, 16, 0.25);
    ck_assert(set->mover.grounded);
    stage_close(set);
}
END_TEST

START_TEST(a_mover_ignores_its_own_body_and_is_stopped_by_another)
{
    stage *set = open_door(_i);
    hull_object_def body = {.shape = set->def.shape, .pose.position = set->mover.position};
    set->def.self = hull_scene_add(set->scene, &body);
    body.pose.position.x += 100;
    hull_object other = hull_scene_add(set->scene, &body);
    stage_run(set, 320, 0, 0.5);
    assert_near(stage_position(set).x, 88, NEAR);
    ck_assert_uint_eq(set->report.contacts[0].object, other);
    stage_close(set);
}
END_TEST

START_TEST(a_copy_of_the_state_replays_to_the_bit)
{
    map_text map = stage_map(_i);
    stage *set = open_platform(&map, _i);
    hull_object table = stage_object(set, "func_plat");
    hull_mover saved = set->mover;
    hull_vec3 ends[2];
    for (int replay = 0; replay < 2; replay++) {
        set->mover = saved;
        for (int tick = 0; tick < 60; tick++) {
            pose_object(set, table, dvec(tick, 0, tick), 0, tick);
            stage_run(set, -50, 20, 1.0 / 60);
        }
        ends[replay] = set->mover.position;
    }
    ck_assert(set->mover.grounded);
    assert_vec3_eq(ends[0], ends[1]);
    stage_close(set);
}
END_TEST

static void reload(stage *set)
{
    hull_scene_init(set->scene, hull_scene_get_info(set->scene).size);
    hull_scene_add(set->scene, &(hull_object_def){.world = &set->hull.world});
}

static void require_not_carried(stage *set)
{
    hull_vec3 before = set->mover.position;
    stage_move(set, dvec(0, 0, 0), 1.0 / 60);
    assert_vec3_eq(set->mover.position, before);
    ck_assert(!set->mover.grounded);
}

START_TEST(a_reloaded_level_does_not_carry_a_mover_off)
{
    map_text map = stage_map(_i);
    stage *set = open_platform(&map, _i);
    hull_object lift = stage_object(set, "func_plat");
    for (int x = 100; x <= 1000; x += 100) {
        pose_object(set, lift, dvec(x, 0, 0), 0, 0);
        stage_run(set, 0, 0, 1.0 / 60);
    }
    const hull_mover rider = set->mover;

    /* The same lift, back at its start and on its way again. */
    reload(set);
    ck_assert_uint_eq(
        hull_scene_add(set->scene, &(hull_object_def){.world = &set->hull.world, .model = 1}),
        lift);
    pose_object(set, lift, dvec(1, 0, 0), 0, 0);
    require_not_carried(set);

    /* Something else, however near to the lift's last pose. */
    set->mover = rider;
    reload(set);
    hull_object_def ball = {.shape = hull_sphere(8), .pose.position = {1004, 0, 0}};
    ck_assert_uint_eq(hull_scene_add(set->scene, &ball), lift);
    require_not_carried(set);
    stage_close(set);
}
END_TEST

START_TEST(nor_does_a_crate_that_has_the_handle_of_another)
{
    map_text map = stage_map(_i);
    stage *set = open_platform(&map, _i);
    hull_object_def crate = {.shape = hull_box(vec3(-32, -32, -32), vec3(32, 32, 0))};
    for (int load = 0; load < 2; load++) {
        reload(set);
        crate.pose.position = stage_to_world(set, dvec(1000 * load, 0, 0));
        hull_object object = hull_scene_add(set->scene, &crate);
        if (load == 0)
            stage_place(set, dvec(0, 0, 28));
        hull_scene_move(set->scene, object, crate.pose);
    }
    require_not_carried(set);
    stage_close(set);
}
END_TEST

START_TEST(a_scene_made_anew_at_every_tick_still_carries_its_riders)
{
    map_text map = stage_map(_i);
    stage *set = open_platform(&map, _i);
    for (int x = 5; x <= 500; x += 5) {
        reload(set);
        hull_scene_add(
            set->scene,
            &(hull_object_def){.world = &set->hull.world, .model = 1, .pose.position.x = (float)x});
        stage_run(set, 0, 0, 1.0 / 60);
    }
    assert_vec3_near(dvec_round(stage_position(set)), vec3(564, 0, 28), NEAR);
    /* A push says where the lift was, and so is believed at any speed. */
    reload(set);
    hull_object lift = hull_scene_add(
        set->scene,
        &(hull_object_def){.world = &set->hull.world, .model = 1, .pose.position = {500, 0, 300}});
    ck_assert(push(set, lift, (hull_pose){.position.x = 500}));
    assert_vec3_near(dvec_round(stage_position(set)), vec3(564, 0, 328), NEAR);
    stage_close(set);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {NULL};
    Suite *suite = suite_of("platforms", tests);
    suite_add_loop(suite, a_lift_never_crushes_or_drops_its_rider, STAGE_VARIANTS);
    suite_add_loop(suite, nor_does_a_platform_going_any_way_at_any_speed, STAGE_VARIANTS);
    suite_add_loop(suite, a_turntable_takes_its_rider_round, STAGE_VARIANTS);
    suite_add_loop(suite, a_tilting_platform_holds_its_rider_until_it_is_too_steep, STAGE_VARIANTS);
    suite_add_loop(suite, a_wall_scrapes_a_rider_off_and_a_removed_platform_drops_it,
                   STAGE_VARIANTS);
    suite_add_loop(suite, a_lift_crushes_its_rider_against_a_ceiling_and_can_back_off,
                   STAGE_VARIANTS);
    suite_add_loop(suite, a_rider_with_no_room_where_its_ground_has_gone_is_left_behind,
                   STAGE_VARIANTS);
    suite_add_loop(suite, a_slow_door_moves_a_mover_aside_unasked, STAGE_VARIANTS);
    suite_add_loop(suite, a_thin_fast_door_shoves_a_mover_and_then_crushes_it, STAGE_VARIANTS);
    suite_add_loop(suite, a_swinging_door_sweeps_a_mover_before_it, STAGE_VARIANTS);
    suite_add_loop(suite, a_mover_ignores_its_own_body_and_is_stopped_by_another, STAGE_VARIANTS);
    suite_add_loop(suite, a_copy_of_the_state_replays_to_the_bit, STAGE_VARIANTS);
    suite_add_loop(suite, a_reloaded_level_does_not_carry_a_mover_off, STAGE_VARIANTS);
    suite_add_loop(suite, nor_does_a_crate_that_has_the_handle_of_another, STAGE_VARIANTS);
    suite_add_loop(suite, a_scene_made_anew_at_every_tick_still_carries_its_riders, STAGE_VARIANTS);
    return suite;
}
