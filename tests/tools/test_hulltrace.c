#include "support/suite.h"
#include "support/tool_runs.h"
#include "tools/common/float_text.h"
#include "tools/common/random.h"

#include <stdio.h>
#include <stdlib.h>

#define PLAYER " -16 -16 -24 16 16 32"

/* Along +X: a clip at 50, water from 70, walls 10 thick at 100 and 200, a door (entity 1) at 300
 * and a trigger at 400, all over a floor whose top is z = 0. */
static void bake_range(const mapcc_options *options)
{
    tools_use_folder("hulltrace");
    map_text map = map_begin();
    map_box(&map, dvec(-512, -512, -16), dvec(512, 512, 0), "floor");
    map_box(&map, dvec(50, -64, 0), dvec(60, 64, 128), "clip");
    map_box(&map, dvec(70, -64, 0), dvec(90, 64, 128), "*water");
    map_box(&map, dvec(100, -64, 0), dvec(110, 64, 128), "near");
    map_box(&map, dvec(200, -64, 0), dvec(210, 64, 128), "far");
    map_entity(&map, "func_door");
    map_box(&map, dvec(300, -64, 0), dvec(310, 64, 128), "door");
    map_entity(&map, "trigger_once");
    map_box(&map, dvec(400, -64, 0), dvec(410, 64, 128), "trigger");
    tools_bake("range.hull", &map, options);
}

static const char *ask(const char *flags, const char *queries)
{
    char command[256];
    tools_write("queries", queries);
    (void)snprintf(command, sizeof command, "hulltrace range.hull %s < queries", flags);
    return tools_output(command);
}

static void assert_stops_at(const char *answers, int line, double x)
{
    double end = json_number_at(line_at(answers, line), "end.0");
    require(fabs(end - x) < 1e-3, "answer %d ends at %.9g, not %.9g", line, end, x);
}

START_TEST(a_line_is_a_shot_and_names_what_it_hit)
{
    bake_range(NULL);
    const char *out = ask("", "line 0 0 64 400 0 64\nline 0 0 64 -400 0 64\nline 105 0 64 0 0 64");
    assert_json(out, "hit", "true");
    assert_json(out, "fraction", "0.25");
    assert_json(out, "end", "[100,0,64]");
    assert_json(out, "normal", "[-1,0,0]");
    assert_json(out, "start_solid", "false");
    assert_json(out, "texture", "\"near\"");
    assert_json(out, "contents", "[\"solid\"]");
    assert_json(out, "solid", "3");
    assert_json(out, "source_line", "29");
    assert_json(line_at(out, 1), "hit", "false");
    assert_json(line_at(out, 1), "fraction", "1");
    assert_json(line_at(out, 1), "solid", "null");
    assert_json(line_at(out, 2), "start_solid", "true");
    ck_assert_int_eq(count_of(out, "\n"), 3);
}
END_TEST

START_TEST(other_shapes_are_players_and_stop_a_skin_short)
{
    bake_range(NULL);
    const char *out = ask("", "box 0 0 64 400 0 64" PLAYER "\n"
                              "sphere 0 0 64 400 0 64 10\n"
                              "capsule 0 0 100 0 0 0 10 56\n"
                              "oriented-box 0 0 64 400 0 64 -1 -20 -1 1 20 1 0 90 0\n"
                              "oriented-capsule 0 0 64 400 0 64 5 0 0 0 25 0 0\n"
                              "pair sphere 0 0 0 100 0 0 5 sphere 100 0 0 0 0 0 5\n");
    const double skin = 1.0 / 32;
    assert_stops_at(out, 0, 34 - skin);
    assert_stops_at(out, 1, 40 - skin);
    assert_near(json_number_at(line_at(out, 2), "end.2"), 28 + skin, 1e-3);
    assert_stops_at(out, 3, 30 - skin);
    assert_stops_at(out, 4, 20 - skin);
    assert_stops_at(out, 5, 45 - skin / 2);
}
END_TEST

START_TEST(options_last_for_a_line_and_set_for_all)
{
    bake_range(NULL);
    const char *out = ask("--profile player", "line 0 0 64 400 0 64\n"
                                              "line 0 0 64 400 0 64 profile=shot\n"
                                              "line 0 0 64 400 0 64 mask=liquid\n"
                                              "line 0 0 64 400 0 64 mask=all,-player_clip,-0x10\n"
                                              "line 0 0 64 400 0 64 mask=none\n"
                                              "line 0 0 64 400 0 64 model=1\n"
                                              "line 0 0 64 400 0 64 ignore=0 path=portable\n"
                                              "line 0 0 64 400 0 64\n"
                                              "set pass=player_clip\n"
                                              "line 0 0 64 400 0 64 block=water\n"
                                              "line 0 0 64 400 0 64\n");
    const double ends[] = {50, 100, 70, 70, 400, 300, 400, 50};
    for (int i = 0; i < 8; i++)
        assert_stops_at(out, i, ends[i]);
    assert_json(line_at(out, 8), "ok", "true");
    assert_stops_at(out, 9, 70);
    assert_stops_at(out, 10, 100);
}
END_TEST

START_TEST(multi_stops_at_a_block_and_through_lists_exits)
{
    bake_range(NULL);
    const char *out = ask("--scene --overlap water,trigger", "multi line 0 0 64 500 0 64\n"
                                                             "through line 0 0 64 500 0 64\n"
                                                             "through line 0 0 64 500 0 64 max=1\n"
                                                             "any line 0 0 64 500 0 64\n"
                                                             "any line 0 0 64 95 0 64\n");
    assert_json(out, "hits.0.contents", "[\"water\"]");
    assert_json(out, "hits.0.hit", "false");
    assert_json(out, "hits.1.texture", "\"near\"");
    assert_json(out, "hits.2", "");
    assert_json(line_at(out, 1), "hits.2.end", "[200,0,64]");
    assert_json(line_at(out, 1), "hits.2.exit", "[210,0,64]");
    assert_json(line_at(out, 1), "hits.4.object", "\"*2\"");
    assert_json(line_at(out, 1), "truncated", "false");
    assert_json(line_at(out, 2), "truncated", "true");
    assert_json(line_at(out, 3), "hit", "true");
    assert_json(line_at(out, 4), "hit", "false");
}
END_TEST

START_TEST(standing_shapes_overlap_and_come_unstuck)
{
    bake_range(NULL);
    const char *out = ask("", "inside box 0 0 20" PLAYER "\n"
                              "inside box 0 0 24" PLAYER "\n"
                              "overlaps sphere 0 0 4 10\n"
                              "unstick box 0 0 20" PLAYER "\n"
                              "unstick box 0 0 20" PLAYER " distance=1\n"
                              "contents 80 0 64\n");
    assert_json(out, "inside", "true");
    assert_json(line_at(out, 1), "inside", "false");
    assert_json(line_at(out, 2), "overlaps.0.depth", "6");
    assert_json(line_at(out, 2), "overlaps.0.direction", "[0,0,1]");
    assert_vec3_near(json_vec3_at(line_at(out, 3), "position"), vec3(0, 0, 24), 0.125);
    assert_json(line_at(out, 4), "free", "false");
    assert_json(line_at(out, 5), "contents", "[\"water\"]");
}
END_TEST

START_TEST(a_scene_holds_placed_models_and_the_games_shapes)
{
    bake_range(NULL);
    map_text other = map_begin();
    map_box(&other, dvec(0, -8, -8), dvec(8, 8, 8), "crate");
    tools_bake("crate.hull", &other, NULL);
    const char *out = ask("", "place gate 1 0 0 0 angles=0,90,0\n"
                              "line 0 0 64 0 500 64\n"
                              "add bob capsule 0 100 64 16 56\n"
                              "line 0 0 64 0 500 64\n"
                              "line 0 0 64 0 500 64 ignore=bob\n"
                              "line 0 0 64 0 500 64 object=gate\n"
                              "move bob 0 200 64\n"
                              "line 0 0 64 0 500 64\n"
                              "disable bob\n"
                              "remove gate\n"
                              "line 0 0 64 0 500 64\n"
                              "enable bob\n"
                              "line 0 0 64 0 500 64\n"
                              "place gate 0 20 0 64 hull=crate.hull\n"
                              "line 0 0 64 500 0 64\n");
    assert_json(line_at(out, 1), "object", "\"gate\"");
    assert_near(json_number_at(line_at(out, 1), "end.1"), 300, 1.0 / 64);
    assert_json(line_at(out, 3), "object", "\"bob\"");
    assert_near(json_number_at(line_at(out, 3), "end.1"), 84, 1.0 / 64);
    assert_json(line_at(out, 4), "object", "\"gate\"");
    assert_json(line_at(out, 5), "object", "\"gate\"");
    assert_near(json_number_at(line_at(out, 7), "end.1"), 184, 1.0 / 64);
    assert_json(line_at(out, 10), "hit", "false");
    assert_json(line_at(out, 12), "contents", "[\"body\"]");
    assert_json(line_at(out, 14), "texture", "\"crate\"");
}
END_TEST

START_TEST(a_scene_grows_as_objects_are_added)
{
    bake_range(NULL);
    const char *out = tools_output("{ awk 'BEGIN { for (i = 1; i <= 300; i++) print \"add b\" i, "
                                   "\"sphere 0 0\", 200 + 10 * i, 1 }'; echo line 0 0 4000 0 0 0; }"
                                   " | hulltrace range.hull | tail -n 1");
    assert_json(out, "object", "\"b300\"");
}
END_TEST

START_TEST(a_mover_shows_each_tick_and_what_it_met)
{
    bake_range(NULL);
    const char *out = ask("--scene", "mover box 0 0 24" PLAYER " rate=10\n"
                                     "walk 200 0 2\n"
                                     "walk 200 0 1 pass=clip\n"
                                     "walk 0 0 2 vz=270 steer=once\n"
                                     "mover capsule 290 0 28 16 56 flying=true\n"
                                     "move *1 -20 0 0\n"
                                     "walk 0 0 1\n");
    assert_json(out, "ground.texture", "\"floor\"");
    assert_json(line_at(out, 1), "ticks.0.contacts", "[]");
    assert_json(line_at(out, 1), "ticks.1.position", "[33.96875,0,24.03125]");
    assert_json(line_at(out, 1), "ticks.1.velocity", "[0,0,0]");
    assert_json(line_at(out, 1), "ticks.1.contacts.0.texture", "\"clip\"");
    assert_json(line_at(out, 2), "ticks.0.position", "[53.96875,0,24.03125]");
    assert_json(line_at(out, 3), "ticks.0.ground", "null");
    assert_json(line_at(out, 3), "ticks.1.velocity", "[0,0,190]");
    /* It was put clear of the door, which then moves into it. */
    assert_near(json_number_at(line_at(out, 4), "position.0"), 284, 0.1);
    assert_near(json_number_at(line_at(out, 6), "ticks.0.carried.0"), -20, 0.1);
}
END_TEST

START_TEST(a_bad_line_leaves_the_mover_as_it_was)
{
    bake_range(NULL);
    tools_write("queries", "walk 1 0 1\n"
                           "mover point 0 0 0\n"
                           "mover box 0 0 24" PLAYER " rate=10\n"
                           "walk 100 0 1 gravity=0 rate=0\n"
                           "walk 100 0 1 rate=20 flying=yes\n"
                           "walk 100 0 1 model=1\n"
                           "walk 100 0 1\n"
                           "walk nan 0 9\n"
                           "walk 100 0 1\n");
    const char *out = tools_output("hulltrace range.hull < queries 2>/dev/null || :");
    assert_json(out, "error", "\"there is no mover yet; place one with 'mover SHAPE'\"");
    assert_json(line_at(out, 1), "error", "\"a mover cannot be a point\"");
    assert_json(line_at(out, 3), "error", "\"expected a rate above 0, not '0'\"");
    assert_json(line_at(out, 4), "error", "\"expected true or false, not 'yes'\"");
    assert_json(line_at(out, 5), "error", "\"a mover cannot be limited to one object or model\"");
    assert_json(line_at(out, 6), "ticks.0.position", "[10,0,24.03125]");
    assert_json(line_at(out, 7), "refused", "true");
    assert_json(line_at(out, 8), "ticks.0.position", "[20,0,24.03125]");
}
END_TEST

START_TEST(spaces_and_voxels_are_asked_by_point_and_ray)
{
    bake_range(&(mapcc_options){.voxel_size = 32});
    const char *out =
        ask("", "space 105 0 64\nspace 0 0 64\nvoxel -5 -5 -5\nvoxel -5 -5 70\n"
                "voxel-ray -40 -40 100 0 0 -1 500\nvoxel-ray -40 -40 100 0 0 1 500\n");
    assert_json(out, "place", "\"solid\"");
    assert_json(line_at(out, 1), "place", "\"outside\"");
    assert_json(line_at(out, 2), "cell", "[-1,-1,-1]");
    assert_json(line_at(out, 2), "filled", "true");
    assert_json(line_at(out, 3), "filled", "false");
    assert_json(line_at(out, 4), "normal", "[0,0,1]");
    assert_near(json_number_at(line_at(out, 4), "before.2"),
                json_number_at(line_at(out, 4), "cell.2") + 1, 0);
    assert_json(line_at(out, 5), "hit", "false");
}
END_TEST

static const struct {
    const char *line, *message;
} bad_lines[] = {
    {"lime 0 0 0 1 1 1", "queries:3:1: error: there is no query 'lime'"},
    {"line 0 0 0 1 1x 1", "queries:3:14: error: expected a number for the end point, not '1x'"},
    {"box 0 0 0 1 1 1", "queries:3:16: error: expected the box's mins, but the line ends"},
    {"line 0 0 0 1 1 1 1", "queries:3:18: error: expected KEY=VALUE"},
    {"line 0 0 0 1 1 1 mask=solid,wet", "queries:3:29: error: no contents are named 'wet'"},
    {"line 0 0 0 1 1 1 model=3", "queries:3:24: error: expected a model from 0 to 2"},
    {"set model=1 profile=ghost", "queries:3:21: error: the hull has no profile named 'ghost'"},
    {"any cone 0 0 0", "queries:3:5: error: expected line, point, box"},
    {"move *1 0 0 0", "queries:3:6: error: there is no object named '*1'; --scene"},
    {"add world sphere 0 0 0 1", "queries:3:5: error: there is already an object"},
    {"add dot point 0 0 0", "queries:3:5: error: an object needs a volume"},
    {"place it 1 0 0 0 angles=1,2", "queries:3:25: error: expected angles=PITCH,YAW,ROLL"},
    {"place it 0 0 0 0 hull=gone", "queries:3:23: error: gone: "},
    {"voxel 0 0 0", "queries:3:1: error: the hull has no voxels"},
    {"\033[2J", "queries:3:1: error: there is no query '\\x1B[2J'"},
};

START_TEST(a_bad_line_is_named_and_answered_and_changes_nothing)
{
    bake_range(NULL);
    char text[256];
    (void)snprintf(text, sizeof text, "\xEF\xBB\xBF# comment\r\n\r\n%s\nline 0 0 64 400 0 64\r\n",
                   bad_lines[_i].line);
    tools_write("queries", text);
    tool_run run = run_tools("hulltrace range.hull queries");
    ck_assert_int_eq(run.status, 1);
    assert_holds(run.errors, bad_lines[_i].message);
    ck_assert_int_eq(count_of(run.errors, "\n"), 1);
    assert_json(run.out, "line", "3");
    assert_stops_at(run.out, 1, 100);
}
END_TEST

START_TEST(binary_and_endless_lines_are_refused_one_by_one)
{
    bake_range(NULL);
    tool_run run = run_tools("{ printf 'li\\0ne\\n'; head -c 3000000 /dev/zero | tr '\\0' x; "
                             "printf '\\nline 0 0 64 400 0 64'; } | hulltrace range.hull");
    ck_assert_int_eq(run.status, 1);
    assert_holds(run.errors, "<stdin>:1:3: error: the line holds a NUL");
    assert_holds(run.errors, "<stdin>:2:1: error: the line is longer");
    assert_stops_at(run.out, 2, 100);
}
END_TEST

START_TEST(a_refused_query_is_still_json)
{
    bake_range(NULL);
    tools_write("queries", "line nan 0 0 1 1 inf\nany sphere 0 0 64 1 1 64 -1\n"
                           "inside box 0 0 64 1 1 1 0 0 0\nany line 0 0 64 400 0 64\n");
    tool_run run = run_tools("hulltrace range.hull queries");
    ck_assert_int_eq(run.status, 0);
    for (int i = 0; i < 4; i++)
        assert_json(line_at(run.out, i), "refused", i < 3 ? "true" : "");
    ck_assert_int_eq(count_of(run.errors, "warning: the query was refused"), 3);
}
END_TEST

START_TEST(each_answer_comes_before_the_next_line_is_read)
{
    /* The second query is only written once the first answer is back; held back, it would hang. */
    bake_range(NULL);
    const char *out = tools_output(
        "mkfifo back && exec 3>&1 && { echo line 0 0 64 400 0 64; read -r answer; echo contents 80 "
        "0 "
        "64; read -r answer; echo \"$answer\" >&3; } < back | hulltrace range.hull > back");
    assert_json(out, "contents", "[\"water\"]");
}
END_TEST

START_TEST(exit_statuses_tell_usage_from_input_and_a_closed_pipe_is_quiet)
{
    bake_range(NULL);
    ck_assert_int_eq(run_tools("hulltrace").status, 2);
    ck_assert_int_eq(run_tools("hulltrace range.hull --fast").status, 2);
    ck_assert_int_eq(run_tools("hulltrace range.hull --mask wet").status, 2);
    ck_assert_int_eq(run_tools("hulltrace range.hull --path=vax").status, 2);
    ck_assert_int_eq(run_tools("hulltrace gone.hull").status, 1);
    ck_assert_int_eq(run_tools("hulltrace range.hull gone.txt").status, 1);
    ck_assert_int_eq(run_tools("hulltrace range.hull .").status, 1);
    ck_assert_str_eq(tools_output("hulltrace --version"), "hulltrace " HULL_VERSION "\n");
    assert_holds(tools_output("hulltrace --help"), "Usage: hulltrace");
    assert_json(
        tools_output("yes line 0 0 64 400 0 64 2>/dev/null | { hulltrace range.hull || echo "
                     "failed >&2; } | head -n 1"),
        "hit", "true");
}
END_TEST

static float random_float(random_state *random, int round)
{
    if (round % 2)
        return (float)random_between(random, -4096, 4096);
    uint32_t bits = (uint32_t)random_bits(random) & ~0x00800000u; /* Never NaN or infinite. */
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

START_TEST(floats_read_back_exactly_as_float_and_as_double)
{
    random_state random = {1};
    for (int i = 0; i < 100000; i++) {
        float value = i < 254 ? ldexpf(1, i - 126) : random_float(&random, i), back = 0;
        char text[NUMBER_TEXT_BYTES] = {0};
        float_to_text(value, text);
        require(float_from_text(text, &back) && back == value && strtof(text, NULL) == value &&
                    (float)strtod(text, NULL) == value,
                "%a was written as %s", (double)value, text);
    }
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {a_line_is_a_shot_and_names_what_it_hit,
                                  other_shapes_are_players_and_stop_a_skin_short,
                                  options_last_for_a_line_and_set_for_all,
                                  multi_stops_at_a_block_and_through_lists_exits,
                                  standing_shapes_overlap_and_come_unstuck,
                                  a_scene_holds_placed_models_and_the_games_shapes,
                                  a_scene_grows_as_objects_are_added,
                                  a_mover_shows_each_tick_and_what_it_met,
                                  a_bad_line_leaves_the_mover_as_it_was,
                                  spaces_and_voxels_are_asked_by_point_and_ray,
                                  binary_and_endless_lines_are_refused_one_by_one,
                                  a_refused_query_is_still_json,
                                  each_answer_comes_before_the_next_line_is_read,
                                  exit_statuses_tell_usage_from_input_and_a_closed_pipe_is_quiet,
                                  floats_read_back_exactly_as_float_and_as_double,
                                  NULL};
    Suite *suite = suite_of("hulltrace", tests);
    suite_add_loop(suite, a_bad_line_is_named_and_answered_and_changes_nothing,
                   sizeof bad_lines / sizeof *bad_lines);
    return suite;
}
