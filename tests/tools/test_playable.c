/* The traps and unreached things that hulldump --playable finds, and how it reports a finding. */
#include "support/playtests.h"
#include "support/suite.h"

#include "common/random.h"

#include <stdio.h>

static void bake_plain_pit(double depth)
{
    tools_use_folder("playable");
    map_text map = begin_pit(depth);
    bake_pit(&map);
}

START_TEST(a_pit_is_a_trap_just_if_it_is_deeper_than_a_jump)
{
    static const struct {
        double depth;
        const char *options;
        int traps;
    } cases[] = {
        {96, "", 1},
        {32, "", 0},
        {44, "", 0},
        {46, "", 1},
        {96, "--jump 97", 0},
        {96, "--jump 97 --gravity 100 --speed 100", 0},
        {32, "--jump 0", 1},
        {32, "--jump 0 --step 32", 0},
        {16, "--jump 0 --step 0", 1},
        {96, "--capsule 16 56", 1},
        {32, "--capsule 16 56", 0},
    };
    bake_plain_pit(cases[_i].depth);
    const char *out = find_faults(cases[_i].options);
    assert_faults(out, 0, cases[_i].traps, 0);
}
END_TEST

START_TEST(a_jump_goes_higher_in_a_level_with_less_gravity)
{
    tools_use_folder("playable");
    map_text map = begin_pit(96);
    map_key(&map, "gravity", "200");
    bake_pit(&map);
    ck_assert_int_eq(count_faults(find_faults(""), "traps"), 0);
    ck_assert_int_eq(count_faults(find_faults("--gravity 400"), "traps"), 1);
    ck_assert_int_eq(count_faults(find_faults("--jump 45"), "traps"), 1);
}
END_TEST

START_TEST(a_trap_has_its_place_its_line_and_a_way_there)
{
    bake_plain_pit(96);
    const char *out = find_faults("--pts way");
    assert_json(out, "playable.traps.0.solid", "6");
    assert_json(out, "playable.traps.0.source_line", "53");
    assert_json(out, "playable.traps.0.point_file", "\"way-trap-1.pts\"");
    assert_vec3_near(json_vec3_at(out, "playable.traps.0.bounds.mins"), vec3(16, -48, -72), 8);
    assert_vec3_near(json_vec3_at(out, "playable.traps.0.bounds.maxs"), vec3(176, 48, -72), 8);
    hull_vec3 position = json_vec3_at(out, "playable.traps.0.position");
    assert_near(position.z, -72, 0.125);
    assert_vec3_near(json_vec3_at(out, "playable.traps.0.way.0"), dvec_round(PIT_SPAWN), 0.125);

    char last_line[64];
    snprintf(last_line, sizeof last_line, "%.0f %.0f -72\n", (double)position.x,
             (double)position.y);
    ck_assert_str_eq(tools_output("head -n 1 way-trap-1.pts"), "-96 0 24\n");
    ck_assert_str_eq(tools_output("tail -n 1 way-trap-1.pts"), last_line);
    /* No leg of the way goes through a wall. */
    out = tools_output("awk 'NR > 1 { print \"line\", last, $0 } { last = $0 }' way-trap-1.pts | "
                       "hulltrace level.hull");
    ck_assert_int_ge(count_of(out, "\n"), 2);
    ck_assert_int_eq(count_of(out, "\"hit\":false"), count_of(out, "\n"));
    assert_holds(tools_output("hulldump level.hull --playable"), "by brush 6, line 53");
}
END_TEST

START_TEST(a_hole_that_the_player_only_just_fits_is_found_wherever_it_lies)
{
    static const double widths[] = {48, 40, 33, 31};
    random_state random = {(uint64_t)_i};
    tools_use_folder("playable");
    for (int i = 0; i < 4; i++) {
        dvec3 low = dvec(32 + random_below(&random, 16), -32.0 + random_below(&random, 16), -96);
        dvec3 high = dvec(low.x + widths[_i], low.y + widths[_i], 0);
        map_text map = begin_pit(96);
        map_box(&map, dvec(0, -64, -96), dvec(low.x, 64, 0), "floor");
        map_box(&map, dvec(high.x, -64, -96), dvec(192, 64, 0), "floor");
        map_box(&map, dvec(0, -64, -96), dvec(192, low.y, 0), "floor");
        map_box(&map, dvec(0, high.y, -96), dvec(192, 64, 0), "floor");
        bake_pit(&map);
        const char *out = find_faults("");
        assert_faults(out, 0, widths[_i] > 32, 0);
    }
}
END_TEST

START_TEST(a_pit_with_a_wind_in_it_is_one_trap)
{
    tools_use_folder("playable");
    map_text map = begin_pit(192);
    map_entity(&map, "trigger_push");
    map_key(&map, "angle", _i == 0 ? "0" : "-1");
    map_key(&map, "speed", "20");
    map_box(&map, dvec(0, -64, -192), dvec(192, 64, -160), "trigger");
    bake_pit(&map);
    const char *out = find_faults("");
    assert_faults(out, 0, 1, 0);
}
END_TEST

START_TEST(each_pit_is_one_trap_even_if_it_has_terraces)
{
    tools_use_folder("playable");
    map_text map = begin_pit(192);
    map_box(&map, dvec(0, -8, -192), dvec(192, 8, 0), "ridge");
    map_box(&map, dvec(0, 8, -192), dvec(64, 64, -96), "terrace");
    bake_pit(&map);
    const char *out = find_faults("");
    assert_faults(out, 0, 2, 0);
}
END_TEST

START_TEST(an_item_on_a_high_shelf_is_out_of_reach_whoever_owns_the_shelf)
{
    tools_use_folder("playable");
    map_text map = begin_pit(0);
    if (_i == 1)
        map_entity(&map, "func_wall");
    map_box(&map, dvec(64, -64, 128), dvec(192, 64, 136), "shelf");
    map_point_entity(&map, "item_health", dvec(128, 0, 152));
    bake_pit(&map);
    const char *out = find_faults("");
    assert_faults(out, 0, 0, 1);
}
END_TEST

START_TEST(an_item_across_a_chasm_is_reached_just_if_a_running_jump_clears_it)
{
    /* A jump lasts 0.67 s and covers 215 units. The box adds 32 to that, and the item is well
     * back. */
    double chasm = _i == 0 ? 240 : 256;
    tools_use_folder("playable");
    map_text map = map_begin();
    map_room(&map, dvec(-128, -32, -128), dvec(chasm + 128, 32, 192), 16, "wall");
    map_box(&map, dvec(-128, -32, -128), dvec(0, 32, 0), "floor");
    map_box(&map, dvec(chasm, -32, -128), dvec(chasm + 128, 32, 0), "floor");
    map_box(&map, dvec(0, -32, -128), dvec(chasm, 32, -112), "*lava1");
    map_point_entity(&map, "item_health", dvec(chasm + 96, 0, 16));
    bake_pit(&map);
    const char *out = find_faults("");
    assert_faults(out, 0, 0, _i);
    assert_json(out, "playable.unreached.0.classname", _i ? "\"item_health\"" : "");
}
END_TEST

START_TEST(spawn_points_are_checked_from_the_first)
{
    tools_use_folder("playable");
    map_text map = begin_pit(0);
    map_box(&map, dvec(0, -64, 0), dvec(64, 64, 96), "ledge");
    map_box(&map, dvec(64, -64, 0), dvec(80, 64, 192), "partition");
    map_point_entity(&map, "info_player_deathmatch", dvec(-48, 0, 24));
    map_point_entity(&map, "info_player_deathmatch", dvec(32, 0, 120));
    map_point_entity(&map, "info_player_deathmatch", dvec(0, 0, -200));
    map_point_entity(&map, "info_player_deathmatch", dvec(160, 0, 24));
    bake_pit(&map);
    const char *out = find_faults("");
    assert_faults(out, 0, 1, 3);
    assert_vec3_near(json_vec3_at(out, "playable.traps.0.position"), vec3(160, 0, 24), 0.125);
    assert_json(out, "playable.unreached.0.position", "[32,0,120]");
    assert_json(out, "playable.unreached.0.cause", "\"no_way_in\"");
    assert_json(out, "playable.unreached.1.cause", "\"no_room\"");
    assert_json(out, "playable.unreached.2.entity", "4");
}
END_TEST

START_TEST(findings_fail_a_build_only_when_asked_to)
{
    bake_plain_pit(96);
    ck_assert_int_eq(run_tools("hulldump level.hull --playable --fail-on escapes").status, 0);
    ck_assert_int_eq(run_tools("hulldump level.hull --playable --fail-on any").status, 3);
    tool_run run = run_tools("hulldump level.hull --playable --fail-on traps --fail-on escapes");
    ck_assert_int_eq(run.status, 3);
    assert_holds(run.out, "trap 1 at ");
    ck_assert_str_eq(run.errors, "level.hull: error: --playable found 1 trap\n");
    ck_assert_str_eq(tools_output("ls"), "level.hull\n");
    ck_assert_int_eq(run_tools("hulldump level.hull --playable --pts missing/way").status, 1);

    map_text map = begin_pit(96);
    tools_bake("level.hull", &map, NULL);
    run = run_tools("hulldump level.hull --playable");
    ck_assert_int_eq(run.status, 1);
    assert_holds(run.errors, "needs a spawn point");
}
END_TEST

START_TEST(at_tries_the_players_shape)
{
    bake_plain_pit(96);
    const char *out = tools_output("hulldump level.hull --json --at 10 48 -72 --player");
    assert_json(out, "at.player.fits", "false");
    assert_json(out, "at.player.inside.0.solid", "7");
    assert_json(out, "at.player.inside.0.depth", "6");
    assert_json(out, "at.player.inside.0.direction", "[1,0,0]");
    ck_assert_int_eq(count_of(json_text_at(out, "at.player.touching"), "\"source_line\""), 2);
    assert_vec3_near(json_vec3_at(out, "at.player.free_position"), vec3(16, 48, -72), 0.125);

    out = tools_output("hulldump level.hull --json --at 10 0 -40 --capsule 8 32");
    assert_json(out, "at.player.fits", "true");
    assert_json(out, "at.player.touching", "[]");
    assert_holds(tools_output("hulldump level.hull --at 10 0 -72 --player"),
                 "A player is stuck there, and would be free at 16.0");
    assert_json(tools_output("hulldump level.hull --json --at 10 0 -72"), "at.player", "");
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {a_jump_goes_higher_in_a_level_with_less_gravity,
                                  a_trap_has_its_place_its_line_and_a_way_there,
                                  each_pit_is_one_trap_even_if_it_has_terraces,
                                  spawn_points_are_checked_from_the_first,
                                  findings_fail_a_build_only_when_asked_to,
                                  at_tries_the_players_shape,
                                  NULL};
    Suite *suite = suite_of("playable", tests);
    suite_add_loop(suite, a_pit_is_a_trap_just_if_it_is_deeper_than_a_jump, 11);
    suite_add_loop(suite, an_item_across_a_chasm_is_reached_just_if_a_running_jump_clears_it, 2);
    suite_add_loop(suite, a_hole_that_the_player_only_just_fits_is_found_wherever_it_lies, 4);
    suite_add_loop(suite, a_pit_with_a_wind_in_it_is_one_trap, 2);
    suite_add_loop(suite, an_item_on_a_high_shelf_is_out_of_reach_whoever_owns_the_shelf, 2);
    return suite;
}
