/* The mover among things that stand still. Most tests run as a box and a capsule, near the origin
 * and far from it: see support/stage.h. */
#include "support/asserts.h"
#include "support/checked_survey.h"
#include "support/stage.h"
#include "support/suite.h"
#include "tools/common/random.h"

#define TICK (1.0 / 72)
#define NEAR (STAGE_SKIN + STAGE_TOLERANCE)

/* A slab behind the plane through the origin, in two halves that meet where `along` is zero. */
static void add_cut_slab(map_text *map, dvec3 normal, dvec3 along, bool reversed)
{
    dvec3 across = dvec_cross(normal, along);
    for (int half = 0; half < 2; half++) {
        dvec3 outward = dvec_scale(along, (half == 0) == reversed ? 1 : -1);
        const plane planes[] = {{normal, 0},     {dvec_scale(normal, -1), 64},
                                {outward, 1500}, {dvec_scale(outward, -1), 0},
                                {across, 1000},  {dvec_scale(across, -1), 1000}};
        map_brush_from_planes(map, planes, 6, "slab");
    }
}

/* How far the mover's centre is from a plane that it touches. */
static double standoff(const stage *set, dvec3 normal)
{
    if (set->def.shape.kind == HULL_SHAPE_CAPSULE)
        return 16 + 12 * fabs(normal.z);
    return 16 * fabs(normal.x) + 16 * fabs(normal.y) + 28 * fabs(normal.z);
}

static void surf(int variant, dvec3 normal, dvec3 along, double rate, bool reversed)
{
    map_text map = stage_map(variant);
    add_cut_slab(&map, normal, along, reversed);
    stage *set = stage_open(&map, variant);
    stage_place(set, dvec_along(dvec_scale(along, -1000), normal, standoff(set, normal) + 0.01));
    dvec3 velocity = dvec_scale(along, 3500);
    int ticks = (int)(rate * 0.6);
    for (int tick = 0; tick < ticks; tick++) {
        velocity.z -= STAGE_GRAVITY / rate;
        stage_move(set, velocity, 1 / rate);
        velocity = dvec_from(set->mover.velocity);
        assert_near(dvec_dot(velocity, along), 3500, along.y == 0 ? 0.001 : 0.05);
        require(!set->mover.grounded, "stood on a slope with normal.z %g", normal.z);
    }
    /* Each tick's end is rounded to a float. */
    assert_near(dvec_dot(stage_position(set), along), 3500 * ticks / rate - 1000, 0.003 * ticks);
    assert_near(dvec_dot(stage_position(set), normal), standoff(set, normal), 0.25);
    stage_close(set);
}

START_TEST(a_ramp_cut_in_two_never_stops_a_surfer)
{
    static const double rates[] = {66, 100, 1000};
    for (int i = 0; i < 6; i++)
        surf(_i, dvec(0, 0.8, 0.6), dvec(1, 0, 0), rates[i / 2], i % 2);
}
END_TEST

START_TEST(nor_does_any_other_steep_ramp)
{
    random_state random = {(uint64_t)_i};
    for (int i = 0; i < 24; i++) {
        dvec3 along = dvec(0, 0, 0);
        hull_sin_cos(random_between(&random, 0, 360), &along.y, &along.x);
        double up = random_between(&random, 0.1, 0.69);
        dvec3 normal = dvec_along(dvec(0, 0, up), dvec(-along.y, along.x, 0), sqrt(1 - up * up));
        surf(_i, normal, along, random_between(&random, 30, 500), i % 2);
    }
}
END_TEST

static void slide_on_wall(int variant, dvec3 normal, bool walks, int count)
{
    dvec3 along = dvec(-normal.y, normal.x, 0);
    map_text map = stage_floor_map(variant);
    add_cut_slab(&map, normal, along, false);
    stage *set = stage_open(&map, variant);
    set->def.flying = !walks;
    random_state random = {7};
    for (int i = 0; i < count; i++) {
        if (i % 50 == 0)
            stage_place(set,
                        dvec_along(dvec(0, 0, walks ? 28 : 400), normal, standoff(set, normal)));
        dvec3 velocity = dvec_scale(random_direction(&random), random_between(&random, 0, 320));
        velocity.z = walks ? 0 : velocity.z;
        double into = dvec_dot(velocity, normal);
        velocity = dvec_along(velocity, normal, into > 0 ? -2 * into : 0);
        dvec3 before = stage_position(set);
        stage_move(set, velocity, TICK);
        dvec3 moved = dvec_sub(stage_position(set), before);
        assert_near(dvec_dot(moved, along), dvec_dot(velocity, along) * TICK, STAGE_TOLERANCE);
        assert_near(dvec_dot(dvec_from(set->mover.velocity), along), dvec_dot(velocity, along),
                    0.01);
        assert_near(moved.z, velocity.z * TICK, STAGE_TOLERANCE);
        require(set->mover.grounded == walks, "the wall changed its footing");
    }
    stage_close(set);
}

START_TEST(no_slide_along_a_diagonal_wall_stalls)
{
    slide_on_wall(_i, dvec(0.6, 0.8, 0), false, 10000);
    slide_on_wall(_i, dvec(0.6, 0.8, 0), true, 10000);
    random_state random = {(uint64_t)_i};
    for (int i = 0; i < 20; i++) {
        dvec3 normal = dvec(0, 0, 0);
        hull_sin_cos(random_between(&random, 0, 360), &normal.y, &normal.x);
        slide_on_wall(_i, normal, i % 2, 250);
    }
}
END_TEST

/* Eight steps that start at the origin and rise toward `ahead`, and a long landing. */
static stage *open_stairs(int variant, dvec3 ahead, double rise, double depth)
{
    map_text map = stage_floor_map(variant);
    dvec3 side = dvec(-ahead.y, ahead.x, 0);
    for (int step = 0; step < 8; step++) {
        const plane planes[] = {{dvec_scale(ahead, -1), -depth * step},
                                {ahead, step < 7 ? depth * (step + 1) : 900},
                                {side, 600},
                                {dvec_scale(side, -1), 600},
                                {dvec(0, 0, 1), rise * (step + 1)},
                                {dvec(0, 0, -1), 0}};
        map_brush_from_planes(&map, planes, 6, "step");
    }
    stage *set = stage_open(&map, variant);
    stage_place(set, dvec_along(dvec(0, 0, 28), ahead, -40));
    return set;
}

/* Fails unless it stays on the ground and keeps its speed. */
static void walk_freely(stage *set, dvec3 velocity, double rate, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        dvec3 before = stage_position(set);
        stage_run(set, velocity.x, velocity.y, 1 / rate);
        dvec3 after = stage_position(set);
        require(set->mover.grounded && !set->report.landed, "left the ground at " VEC3_FORMAT,
                VEC3_PARTS(after));
        require(vec3_near(vec3(after.x - before.x, after.y - before.y, 0),
                          dvec_round(dvec_scale(velocity, 1 / rate)), NEAR),
                "held up between " VEC3_FORMAT " and " VEC3_FORMAT, VEC3_PARTS(before),
                VEC3_PARTS(after));
    }
}

static void climb_and_descend(stage *set, dvec3 velocity, double rate, double distance, double top)
{
    int ticks = 1 + (int)(distance / dvec_length(velocity) * rate);
    walk_freely(set, velocity, rate, ticks);
    assert_near(stage_position(set).z, top + 28, NEAR);
    walk_freely(set, dvec_scale(velocity, -1), rate, ticks);
    assert_near(stage_position(set).z, 28, NEAR);
    stage_close(set);
}

START_TEST(stairs_are_walked_up_and_down_without_leaving_the_ground)
{
    static const double rates[] = {10, 30, 72, 250, 1000};
    for (int i = 0; i < 5; i++)
        climb_and_descend(open_stairs(_i, dvec(1, 0, 0), 16, 32), dvec(320, 0, 0), rates[i], 320,
                          128);
}
END_TEST

START_TEST(so_are_stairs_of_any_size_at_any_angle_and_speed)
{
    random_state random = {(uint64_t)_i};
    for (int i = 0; i < 40; i++) {
        double degrees = i % 2 ? random_between(&random, 0, 360) : 45.0 * i;
        dvec3 ahead = dvec(0, 0, 0);
        dvec3 heading = dvec(0, 0, 0);
        hull_sin_cos(degrees, &ahead.y, &ahead.x);
        hull_sin_cos(degrees + random_between(&random, -45, 45), &heading.y, &heading.x);
        double rise = i % 4 == 3 ? 18 : random_between(&random, 1, 18);
        double depth = random_between(&random, 18, 40);
        double speed = random_between(&random, 40, 600);
        climb_and_descend(open_stairs(_i, ahead, rise, depth), dvec_scale(heading, speed),
                          random_between(&random, 20, 200), 1.5 * (7 * depth + 64), 8 * rise);
    }
}
END_TEST

START_TEST(a_step_of_19_blocks)
{
    stage *set = open_stairs(_i, dvec(1, 0, 0), 19, 32);
    static const double speeds[] = {30, 320, 1000, 5000};
    for (int i = 0; i < 4; i++) {
        stage_place(set, dvec(-40, 0, 28));
        for (int tick = 0; tick < 72; tick++)
            stage_run(set, speeds[i], 0, TICK);
        assert_vec3_near(dvec_round(stage_position(set)), vec3(-16, 0, 28), NEAR);
        assert_vec3_eq(set->mover.velocity, vec3(0, 0, 0));
        ck_assert_uint_eq(set->report.contact_count, 1);
        assert_vec3_near(set->report.contacts[0].normal, vec3(-1, 0, 0), 1e-6);
    }
    set->def.step_height = 20;
    stage_run(set, 1152, 0, TICK);
    assert_near(stage_position(set).z, 47, NEAR);
    assert_near(set->report.stepped, 19, NEAR);
    stage_close(set);
}
END_TEST

START_TEST(a_step_under_a_low_ceiling_is_climbed_if_the_mover_fits)
{
    for (int headroom = 55; headroom <= 57; headroom += 2) {
        map_text map = stage_floor_map(_i);
        map_box(&map, dvec(0, -64, 0), dvec(256, 64, 8), "step");
        map_box(&map, dvec(-256, -64, 8 + headroom), dvec(256, 64, 128), "ceiling");
        stage *set = stage_open(&map, _i);
        stage_place(set, dvec(-40, 0, 28));
        for (int tick = 0; tick < 36; tick++)
            stage_run(set, 320, 0, TICK);
        require((stage_position(set).x > 0) == (headroom > 56), "got to x = %g with %d of room",
                stage_position(set).x, headroom);
        stage_close(set);
    }
}
END_TEST

static stage *open_hill(int variant, double run, double rise)
{
    map_text map = stage_floor_map(variant);
    map_prism(&map, (const double[][2]){{0, 0}, {run, rise}, {900, rise}, {900, 0}}, 4, 512);
    stage *set = stage_open(&map, variant);
    stage_place(set, dvec(-40, 0, 28));
    return set;
}

START_TEST(a_slope_of_45_degrees_is_walked_at_full_speed)
{
    climb_and_descend(open_hill(_i, 200, 200), dvec(320, 0, 0), 72, 320, 200);
    climb_and_descend(open_hill(_i, 200, 200), dvec(600, 300, 0), 20, 400, 200);
}
END_TEST

START_TEST(a_steeper_slope_is_a_wall_to_a_walker_and_a_slide_to_a_faller)
{
    stage *set = open_hill(_i, 200, 210);
    for (int tick = 0; tick < 144; tick++)
        stage_run(set, 320, 100, TICK);
    assert_near(stage_position(set).y, 200, 0.5);
    assert_near(stage_position(set).z, 28, 0.25);
    ck_assert(set->mover.grounded);

    stage_place(set, dvec(150, 0, 220));
    for (int tick = 0; tick < 144 && !set->mover.grounded; tick++)
        stage_run(set, set->mover.velocity.x, 0, TICK);
    assert_near(stage_position(set).z, 28, 0.25);

    set->def.min_ground_z = 0.6f;
    stage_place(set, dvec(-40, 0, 28));
    climb_and_descend(set, dvec(320, 0, 0), 72, 320, 210);
}
END_TEST

START_TEST(a_bevelled_kerb_is_climbed_at_a_crawl)
{
    stage *set = open_hill(_i, 8, 16);
    walk_freely(set, dvec(30, 0, 0), 250, 600);
    assert_near(stage_position(set).z, 44, NEAR);
    stage_close(set);
}
END_TEST

START_TEST(a_groove_between_steep_slopes_can_be_stood_in_and_jumped_from)
{
    map_text map = stage_map(_i);
    map_prism(&map, (const double[][2]){{0, 0}, {100, 300}, {100, 0}}, 3, 512);
    map_prism(&map, (const double[][2]){{0, 0}, {-150, 300}, {-150, 0}}, 3, 512);
    stage *set = stage_open(&map, _i);
    stage_place(set, dvec(20, 0, 280));
    for (int tick = 0; tick < 144; tick++)
        stage_run(set, 0, 0, TICK);
    ck_assert(set->mover.grounded);
    assert_vec3_near(set->mover.ground.normal, vec3(0, 0, 1), 1e-5);
    walk_freely(set, dvec(0, 320, 0), 72, 36);
    double height = stage_position(set).z;
    stage_move(set, dvec(0, 0, 288), TICK);
    assert_near(stage_position(set).z, height + 4, STAGE_TOLERANCE);
    stage_close(set);
}
END_TEST

START_TEST(so_can_a_crack_that_is_nearly_upright)
{
    map_text map = stage_map(_i);
    map_box(&map, dvec(-64, -512, -100), dvec(0, 512, 900), "wall");
    map_prism(&map, (const double[][2]){{24, 0}, {40, 800}, {64, 800}, {64, 0}}, 4, 512);
    stage *set = stage_open(&map, _i);
    stage_place(set, dvec(18, 0, 750));
    for (int tick = 0; tick < 20; tick++)
        stage_run(set, 0, 0, 0.1);
    ck_assert(set->mover.grounded && set->mover.ground.perched);
    walk_freely(set, dvec(0, 320, 0), 72, 36);
    stage_close(set);
}
END_TEST

START_TEST(a_capsule_on_a_lip_under_an_overhang_can_get_down)
{
    map_text map = stage_floor_map(_i + 2);
    map_box(&map, dvec(-64, -64, 0), dvec(0, 64, 100), "ledge");
    /* Its underside has the normal (-0.8, 0, -0.6), and all but touches the capsule's head. */
    map_prism(&map, (const double[][2]){{40, 123.1}, {10, 163.1}, {40, 163.1}}, 3, 64);
    stage *set = stage_open(&map, _i + 2);
    stage_place(set, dvec(15, 0, 117.6));
    ck_assert(set->mover.grounded && set->mover.ground.perched);
    stage_run(set, 320, 0, TICK);
    ck_assert_double_gt(stage_position(set).x, 16);
    for (int tick = 0; tick < 72; tick++)
        stage_run(set, 100, 0, TICK);
    assert_near(stage_position(set).z, 28, NEAR);
    stage_close(set);
}
END_TEST

START_TEST(a_mover_pressed_into_any_corner_comes_to_rest_and_can_leave)
{
    random_state random = {(uint64_t)_i};
    for (int i = 0; i < 16; i++) {
        dvec3 normal = dvec(0, 0, 0);
        hull_sin_cos(random_between(&random, 100, 175), &normal.y, &normal.x);
        map_text map = stage_floor_map(_i);
        add_cut_slab(&map, dvec(normal.x, normal.y, 0), dvec(-normal.y, normal.x, 0), false);
        add_cut_slab(&map, dvec(normal.x, -normal.y, 0), dvec(normal.y, normal.x, 0), false);
        stage *set = stage_open(&map, _i);
        stage_place(set, dvec(-200, 3, 28));
        for (int tick = 0; tick < 400; tick++)
            stage_run(set, 320, 5, 1.0 / 20);
        hull_vec3 rest = set->mover.position;
        for (int tick = 0; tick < 20; tick++) {
            stage_run(set, 320, 5, TICK);
            assert_vec3_near(set->mover.position, rest, STAGE_TOLERANCE);
            assert_vec3_eq(set->mover.velocity, vec3(0, 0, 0));
        }
        ck_assert_uint_eq(set->report.contact_count, 2);
        walk_freely(set, dvec(-320, 0, 0), 72, 10);
        stage_close(set);
    }
}
END_TEST

/* A floor, and facets round the origin that get steeper outward, as a patch's do. */
static stage *open_bowl(int variant, random_state *random)
{
    map_text map = stage_floor_map(variant);
    for (int facet = 0; facet < 24; facet++) {
        dvec3 normal = dvec(0, 0, random_between(random, 0.2, 1.2));
        hull_sin_cos(random_between(random, 0, 360), &normal.y, &normal.x);
        dvec3 along = dvec(-normal.y, normal.x, 0);
        const plane planes[] = {{normal, -80 + 40 * normal.z},
                                {dvec(-normal.x, -normal.y, 0), 400},
                                {along, 400},
                                {dvec_scale(along, -1), 400},
                                {dvec(0, 0, -1), 0},
                                {dvec(0, 0, 1), 200}};
        map_brush_from_planes(&map, planes, 6, "facet");
    }
    return stage_open(&map, variant);
}

START_TEST(so_does_one_on_the_side_of_a_bowl)
{
    random_state random = test_random(_i);
    for (size_t i = 0; i < test_effort(4); i++) {
        stage *set = open_bowl(_i, &random);
        for (int run = 0; run < 16; run++) {
            dvec3 wish = dvec(0, 0, 0);
            hull_sin_cos(random_between(&random, 0, 360), &wish.y, &wish.x);
            double rate = random_between(&random, 20, 250), path = 0;
            stage_place(set, dvec(0, 0, 60));
            for (int tick = 0; tick < 200; tick++)
                stage_run(set, 320 * wish.x, 320 * wish.y, tick < 100 ? 0.05 : 1 / rate);
            dvec3 start = stage_position(set);
            for (int tick = 0; tick < 40; tick++) {
                dvec3 before = stage_position(set);
                stage_run(set, 320 * wish.x, 320 * wish.y, 1 / rate);
                path += dvec_length(dvec_sub(stage_position(set), before));
            }
            /* It may still be on its way along a facet that it all but faces. */
            double net = dvec_length(dvec_sub(stage_position(set), start));
            require(path <= 2 * net + STAGE_SKIN, "went %g to get %g, at " VEC3_FORMAT, path, net,
                    VEC3_PARTS(start));
        }
        stage_close(set);
    }
}
END_TEST

START_TEST(and_a_capsule_in_the_mouth_of_a_shaft_of_its_own_width)
{
    map_text map = stage_map(_i + 2);
    for (int side = -16; side <= 16; side += 32) {
        map_box(&map, dvec(dmin(side, 2 * side), -32, -64), dvec(dmax(side, 2 * side), 32, 0),
                "rim");
        map_box(&map, dvec(-32, dmin(side, 2 * side), -64), dvec(32, dmax(side, 2 * side), 0),
                "rim");
    }
    stage *set = stage_open(&map, _i + 2);
    set->def.step_height = 6;
    stage_place(set, dvec(0.014, -0.012, 12.8));
    ck_assert(set->mover.grounded);
    hull_vec3 rest = set->mover.position;
    for (int tick = 0; tick < 100; tick++) {
        stage_run(set, -226, 226, 1.0 / 60);
        assert_vec3_near(set->mover.position, rest, 2 * STAGE_SKIN);
    }
    stage_close(set);
}
END_TEST

START_TEST(a_fall_reports_its_landing_and_then_lies_still)
{
    map_text map = stage_floor_map(_i);
    stage *set = stage_open(&map, _i);
    stage_place(set, dvec(0, 0, 128));
    ck_assert(!set->mover.grounded);
    stage_move(set, dvec(100, 0, -400), 0.5);
    ck_assert(set->report.landed && set->mover.grounded);
    assert_near(set->report.landing_speed, 400, 0);
    assert_vec3_near(dvec_round(stage_position(set)), vec3(50, 0, 28 + STAGE_SKIN),
                     STAGE_TOLERANCE);
    assert_vec3_eq(set->mover.velocity, vec3(100, 0, 0));
    ck_assert_str_eq(set->mover.ground.texture, "floor");

    hull_vec3 rest = set->mover.position;
    for (int tick = 0; tick < 100; tick++)
        stage_run(set, 0, 0, TICK);
    assert_vec3_eq(set->mover.position, rest);
    ck_assert(!set->report.landed);
    stage_close(set);
}
END_TEST

START_TEST(a_drop_deeper_than_the_snap_distance_is_a_fall)
{
    for (int i = 0; i < 3; i++) {
        map_text map = stage_floor_map(_i);
        map_box(&map, dvec(-64, -64, 0), dvec(0, 64, i == 0 ? 64 : 16), "ledge");
        stage *set = stage_open(&map, _i);
        set->def.snap_distance = i == 1 ? -1 : 0;
        stage_place(set, dvec(-20, 0, i == 0 ? 92 : 44));
        bool fell = false;
        for (int tick = 0; tick < 72; tick++) {
            stage_run(set, 320, 0, TICK);
            fell = fell || !set->mover.grounded;
        }
        ck_assert_int_eq(fell, i < 2);
        assert_near(stage_position(set).z, 28, NEAR);
        stage_close(set);
    }
}
END_TEST

START_TEST(standing_up_needs_room)
{
    map_text map = stage_floor_map(_i);
    map_box(&map, dvec(0, -64, 40), dvec(256, 64, 64), "vent");
    stage *set = stage_open(&map, _i);
    hull_shape standing = set->def.shape;
    set->def.shape = hull_box(vec3(-16, -16, -18), vec3(16, 16, 18));
    hull_vec3 position;
    stage_place(set, dvec(64, 0, 18));
    ck_assert(!hull_mover_fits(set->scene, &set->def, &set->mover, standing, &position));
    stage_place(set, dvec(-64, 0, 18));
    ck_assert(hull_mover_fits(set->scene, &set->def, &set->mover, standing, &position));
    assert_vec3_near(position, stage_to_world(set, dvec(-64, 0, 28)), NEAR);
    /* In the air under the floor, the legs stretch down. */
    stage_place(set, dvec(0, 0, -35));
    ck_assert(hull_mover_fits(set->scene, &set->def, &set->mover, standing, &position));
    assert_vec3_eq(position, stage_to_world(set, dvec(0, 0, -45)));
    stage_close(set);
}
END_TEST

START_TEST(the_water_level_counts_feet_waist_and_eyes)
{
    map_text map = stage_map(_i);
    map_box(&map, dvec(-64, -64, -200), dvec(64, 64, 0), "*slime");
    stage *set = stage_open(&map, _i);
    static const double heights[] = {28, 26, -1, -19};
    for (uint32_t wet = 0; wet < 4; wet++) {
        stage_place(set, dvec(0, 0, heights[wet]));
        hull_water water = hull_mover_water(set->scene, &set->def, &set->mover);
        ck_assert_uint_eq(water.level, wet);
        ck_assert_uint_eq(water.contents, wet ? HULL_CONTENTS_SLIME : 0);
    }
    stage_close(set);
}
END_TEST

START_TEST(a_mover_placed_in_a_solid_is_freed_if_the_way_is_short)
{
    map_text map = stage_floor_map(_i);
    map_box(&map, dvec(200, -200, 0), dvec(600, 200, 400), "block");
    stage *set = stage_open(&map, _i);
    stage_place(set, dvec(0, 0, 20));
    ck_assert(set->mover.grounded);
    assert_vec3_near(dvec_round(stage_position(set)), vec3(0, 0, 28), NEAR);
    hull_vec3 buried = stage_to_world(set, dvec(400, 0, 200));
    ck_assert(!hull_mover_place(set->scene, &set->def, &set->mover, buried, &set->report));
    ck_assert(set->report.crushed && !set->report.refused);
    assert_near(stage_position(set).x, 0, 0);
    stage_close(set);
}
END_TEST

START_TEST(however_many_solids_it_is_in)
{
    map_text map = stage_map(_i);
    for (int x = -20; x < 20; x++)
        map_box(&map, dvec(x, -64, -16), dvec(x + 1, 64, 0), "slat");
    stage *set = stage_open(&map, _i);
    stage_place(set, dvec(0, 0, 14));
    assert_vec3_near(dvec_round(stage_position(set)), vec3(0, 0, 28), NEAR);
    stage_close(set);
}
END_TEST

START_TEST(bad_input_is_refused_and_changes_nothing)
{
    map_text map = stage_floor_map(0);
    stage *set = stage_open(&map, 0);
    stage_place(set, dvec(0, 0, 28));
    for (int i = 0; i < 11; i++) {
        hull_mover_def def = set->def;
        hull_mover mover = set->mover;
        float seconds = i == 0 ? NAN : (i == 1 ? -1.0f : 1.0f);
        mover.velocity.x = i == 2 ? INFINITY : (i == 3 ? 1e30f : 10);
        mover.position.y = i == 4 ? NAN : 0;
        def.shape.kind = i == 5 ? HULL_SHAPE_POINT : def.shape.kind;
        def.shape.maxs.z = i == 6 ? -99 : 28;
        def.shape = i == 7 ? hull_sphere(-1) : def.shape;
        def.step_height = i == 8 ? NAN : 0;
        def.min_ground_z = i == 9 ? 2 : 0;
        def.launch_speed = i == 10 ? NAN : 0;
        hull_mover before = mover;
        ck_assert_msg(!hull_mover_move(set->scene, &def, &mover, seconds, &set->report), "%d", i);
        ck_assert(set->report.refused);
        ck_assert_mem_eq(&mover, &before, sizeof mover);
    }
    stage_close(set);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {bad_input_is_refused_and_changes_nothing, NULL};
    Suite *suite = suite_of("mover", tests);
    suite_add_loop(suite, a_ramp_cut_in_two_never_stops_a_surfer, STAGE_VARIANTS);
    suite_add_loop(suite, nor_does_any_other_steep_ramp, STAGE_VARIANTS);
    suite_add_loop(suite, no_slide_along_a_diagonal_wall_stalls, STAGE_VARIANTS);
    suite_add_loop(suite, stairs_are_walked_up_and_down_without_leaving_the_ground, STAGE_VARIANTS);
    suite_add_loop(suite, so_are_stairs_of_any_size_at_any_angle_and_speed, STAGE_VARIANTS);
    suite_add_loop(suite, a_step_of_19_blocks, STAGE_VARIANTS);
    suite_add_loop(suite, a_step_under_a_low_ceiling_is_climbed_if_the_mover_fits, STAGE_VARIANTS);
    suite_add_loop(suite, a_slope_of_45_degrees_is_walked_at_full_speed, STAGE_VARIANTS);
    suite_add_loop(suite, a_steeper_slope_is_a_wall_to_a_walker_and_a_slide_to_a_faller,
                   STAGE_VARIANTS);
    suite_add_loop(suite, a_bevelled_kerb_is_climbed_at_a_crawl, STAGE_VARIANTS);
    suite_add_loop(suite, a_groove_between_steep_slopes_can_be_stood_in_and_jumped_from,
                   STAGE_VARIANTS);
    suite_add_loop(suite, so_can_a_crack_that_is_nearly_upright, STAGE_VARIANTS);
    suite_add_loop(suite, a_capsule_on_a_lip_under_an_overhang_can_get_down, STAGE_PLACES);
    suite_add_loop(suite, a_mover_pressed_into_any_corner_comes_to_rest_and_can_leave,
                   STAGE_VARIANTS);
    suite_add_loop(suite, so_does_one_on_the_side_of_a_bowl, STAGE_VARIANTS);
    suite_add_loop(suite, and_a_capsule_in_the_mouth_of_a_shaft_of_its_own_width, STAGE_PLACES);
    suite_add_loop(suite, a_fall_reports_its_landing_and_then_lies_still, STAGE_VARIANTS);
    suite_add_loop(suite, a_drop_deeper_than_the_snap_distance_is_a_fall, STAGE_VARIANTS);
    suite_add_loop(suite, standing_up_needs_room, STAGE_VARIANTS);
    suite_add_loop(suite, the_water_level_counts_feet_waist_and_eyes, STAGE_VARIANTS);
    suite_add_loop(suite, a_mover_placed_in_a_solid_is_freed_if_the_way_is_short, STAGE_VARIANTS);
    suite_add_loop(suite, however_many_solids_it_is_in, STAGE_VARIANTS);
    return suite;
}
