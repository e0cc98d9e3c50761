/* The escapes that hulldump --playable finds, and where it shows them. */
#include "support/playtests.h"
#include "support/suite.h"

#include "common/random.h"
#include "hull_scene.h"

/* A floor in the open from -`size` to `size`, and clip walls round the middle of it, but on +X. */
static map_text begin_yard(double size, dvec3 offset)
{
    map_text map = map_begin();
    map.offset = offset;
    map_box(&map, dvec(-size, -size, -16), dvec(size, size, 0), "grass");
    map_box(&map, dvec(-144, -144, 0), dvec(-128, 144, 256), "clip");
    map_box(&map, dvec(-144, -144, 0), dvec(144, -128, 256), "clip");
    map_box(&map, dvec(-144, 128, 0), dvec(144, 144, 256), "clip");
    return map;
}

/* Brushes 4 and 5, with a gap between them from y = 40 up. */
static void add_gapped_wall(map_text *map, double gap)
{
    map_box(map, dvec(128, -128, 0), dvec(144, 40, 256), "clip");
    map_box(map, dvec(128, 40 + gap, 0), dvec(144, 128, 256), "clip");
}

static void bake_yard(map_text *map)
{
    tools_use_folder("escapes");
    map_point_entity(map, "info_player_start", dvec(-64, -64, 24));
    tools_bake("level.hull", map, NULL);
}

START_TEST(a_gap_in_a_clip_wall_is_an_escape_just_if_the_player_fits_through)
{
    static const struct {
        double gap;
        const char *options;
        int escapes;
    } cases[] = {
        {48, "", 1},
        {24, "", 0},
        {32, "", 0},
        {35, "", 1},
        {48, "--capsule 16 56", 1},
        {24, "--capsule 16 56", 0},
        {24, "--box -10 -10 -24 10 10 32", 1},
        {48, "--box -32 -32 -24 32 32 64", 0},
    };
    /* Wherever the gap lies on the grid of cells. */
    random_state random = {(uint64_t)_i};
    for (uint32_t i = 0; i < 3; i++) {
        dvec3 offset = dvec(i * random_below(&random, 1000), i * random_below(&random, 1000), 0);
        map_text map = begin_yard(144, offset);
        add_gapped_wall(&map, cases[_i].gap);
        bake_yard(&map);
        const char *out = find_faults(cases[_i].options);
        assert_faults(out, cases[_i].escapes, 0, 0);
        if (cases[_i].escapes > 0)
            assert_vec3_near(json_vec3_at(out, "playable.escapes.0.position"),
                             dvec_round(dvec_add(offset, dvec(136, 40 + cases[_i].gap / 2, 24))),
                             32);
    }
}
END_TEST

START_TEST(an_escape_is_shown_at_the_gap_and_not_where_the_floor_ends)
{
    map_text map = begin_yard(320, dvec(0, 0, 0));
    add_gapped_wall(&map, 48);
    bake_yard(&map);
    const char *out = find_faults("");
    assert_faults(out, 1, 0, 0);
    assert_json(out, "playable.escapes.0.cause", "\"clip_gap\"");
    assert_vec3_near(json_vec3_at(out, "playable.escapes.0.position"), vec3(136, 64, 24), 25);
    assert_near(json_number_at(out, "playable.escapes.0.solid"), 4.5, 0.5);
}
END_TEST

/* A clip wall along X, turned about the origin. */
static void add_turned_wall(map_text *map, dvec3 mins, dvec3 maxs, double degrees)
{
    hull_pose turn = {.rotation = hull_quat_from_angles(0, (float)degrees, 0)};
    dvec3 corners[8];
    for (int i = 0; i < 8; i++) {
        hull_vec3 corner =
            vec3((i & 1 ? maxs : mins).x, (i & 2 ? maxs : mins).y, (i & 4 ? maxs : mins).z);
        corners[i] = dvec_from(hull_pose_to_world(turn, corner));
    }
    map_brush_from_points(map, corners, 8, "clip");
}

START_TEST(a_gap_is_one_escape_at_any_angle_and_width)
{
    double degrees = 13.0 * _i, half_gap = _i % 2 ? 64 : 24;
    map_text map = map_begin();
    map_box(&map, dvec(-320, -320, -16), dvec(320, 320, 0), "grass");
    add_turned_wall(&map, dvec(144, -160, 0), dvec(152, -half_gap, 256), degrees);
    add_turned_wall(&map, dvec(144, half_gap, 0), dvec(152, 160, 256), degrees);
    for (int side = 1; side < 4; side++)
        add_turned_wall(&map, dvec(144, -160, 0), dvec(152, 160, 256), degrees + 90 * side);
    bake_yard(&map);
    const char *out = find_faults("");
    assert_faults(out, 1, 0, 0);
    hull_pose turn = {.rotation = hull_quat_from_angles(0, (float)degrees, 0)};
    hull_vec3 found = hull_pose_to_local(turn, json_vec3_at(out, "playable.escapes.0.position"));
    assert_near(found.x, 148, 32);
    assert_near(found.y, 0, half_gap);
}
END_TEST

START_TEST(ground_out_to_the_sky_box_is_outside_if_it_is_fenced_off_and_holds_nothing)
{
    enum {
        LEVEL_GROUND,
        LOWER_GROUND,
        WITH_AN_ITEM,
        WITH_NO_FENCE
    };
    map_text map = _i == WITH_NO_FENCE ? map_begin() : begin_yard(144, dvec(0, 0, 0));
    if (_i != WITH_NO_FENCE)
        add_gapped_wall(&map, 48);
    map_room(&map, dvec(-256, -256, -128), dvec(256, 256, 256), 16, "sky1");
    map_box(&map, dvec(-256, -256, -128), dvec(256, 256, _i == LOWER_GROUND ? -96 : 0), "grass");
    if (_i == WITH_AN_ITEM)
        map_point_entity(&map, "item_health", dvec(-224, 0, 16));
    bake_yard(&map);
    const char *out = find_faults("");
    assert_faults(out, _i < WITH_AN_ITEM, 0, 0);
    assert_json(out, "playable.escapes.0.cause", _i < WITH_AN_ITEM ? "\"clip_gap\"" : "");
}
END_TEST

START_TEST(an_open_edge_is_one_escape_however_long_the_fall_takes)
{
    static const char *const options[] = {"", "--speed 65536", "--gravity 20 --jump 45"};
    map_text map = map_begin();
    map_box(&map, dvec(-128, -128, -16), dvec(128, 128, 0), "grass");
    map_box(&map, dvec(0, 0, -30016), dvec(8, 8, -30000), "far_below");
    bake_yard(&map);
    const char *out = find_faults(options[_i]);
    assert_faults(out, 1, 0, 0);
}
END_TEST

START_TEST(two_gaps_are_two_escapes)
{
    map_text map = map_begin();
    map_box(&map, dvec(-320, -320, -16), dvec(320, 320, 0), "grass");
    for (int side = -1; side <= 1; side += 2) {
        double wall = 168.0 * side;
        map_box(&map, dvec(-176, wall - 8, 0), dvec(176, wall + 8, 256), "clip");
        map_box(&map, dvec(wall - 8, -160, 0), dvec(wall + 8, -24, 256), "clip");
        map_box(&map, dvec(wall - 8, 24, 0), dvec(wall + 8, 160, 256), "clip");
    }
    bake_yard(&map);
    const char *out = find_faults("");
    assert_faults(out, 2, 0, 0);
    assert_vec3_near(json_vec3_at(out, "playable.escapes.0.position"), vec3(-168, 0, 24), 25);
    assert_vec3_near(json_vec3_at(out, "playable.escapes.1.position"), vec3(168, 0, 24), 25);
}
END_TEST

START_TEST(a_clip_wall_is_no_fence_if_it_can_be_jumped)
{
    map_text map = begin_yard(144, dvec(0, 0, 0));
    map_box(&map, dvec(128, -128, 0), dvec(144, 128, 64), "clip");
    if (_i == 1)
        map_box(&map, dvec(0, -32, 0), dvec(64, 32, 32), "crate");
    bake_yard(&map);
    const char *out = find_faults("");
    assert_faults(out, _i, 0, 0);
}
END_TEST

START_TEST(the_floor_of_a_sky_box_is_out_of_the_level_unless_the_fall_kills)
{
    map_text map = begin_yard(144, dvec(0, 0, 0));
    map_room(&map, dvec(-512, -512, -256), dvec(512, 512, 256), 16, "sky1");
    if (_i > 0) {
        map_entity(&map, "trigger_hurt");
        map_key(&map, "dmg", _i == 1 ? "5" : "1000");
        map_box(&map, dvec(-512, -512, -128), dvec(512, 512, -120), "trigger");
    }
    bake_yard(&map);
    const char *out = find_faults("");
    assert_faults(out, _i < 2, 0, 0);
    assert_json(out, "playable.escapes.0.cause", _i < 2 ? "\"sky\"" : "");
}
END_TEST

START_TEST(a_spawn_point_over_nothing_is_an_escape)
{
    tools_use_folder("escapes");
    map_text map = map_begin();
    map_box(&map, dvec(1000, 0, 0), dvec(1064, 64, 8), "floor");
    bake_pit(&map);
    const char *out = find_faults("");
    assert_faults(out, 1, 0, 0);
    assert_json(out, "playable.escapes.0.position", "[-96,0,24]");
    assert_json(out, "playable.escapes.0.solid", "0");
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {an_escape_is_shown_at_the_gap_and_not_where_the_floor_ends,
                                  two_gaps_are_two_escapes, a_spawn_point_over_nothing_is_an_escape,
                                  NULL};
    Suite *suite = suite_of("escapes", tests);
    suite_add_loop(suite, a_gap_in_a_clip_wall_is_an_escape_just_if_the_player_fits_through, 8);
    suite_add_loop(suite, a_gap_is_one_escape_at_any_angle_and_width, 7);
    suite_add_loop(suite,
                   ground_out_to_the_sky_box_is_outside_if_it_is_fenced_off_and_holds_nothing, 4);
    suite_add_loop(suite, an_open_edge_is_one_escape_however_long_the_fall_takes, 3);
    suite_add_loop(suite, a_clip_wall_is_no_fence_if_it_can_be_jumped, 2);
    suite_add_loop(suite, the_floor_of_a_sky_box_is_out_of_the_level_unless_the_fall_kills, 3);
    return suite;
}
