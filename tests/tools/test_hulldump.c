#include "support/playtests.h"
#include "support/suite.h"
#include "support/tool_runs.h"

#include <stdlib.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_SIMD
#include <stb/stb_image.h>

typedef struct decoded_png {
    uint8_t *pixels;
    int width, height;
} decoded_png;

static void add_ramp(map_text *map, double x, double height)
{
    const dvec3 corners[] = {dvec(x, 0, 0),           dvec(x, 64, 0),
                             dvec(x + 64, 0, 0),      dvec(x + 64, 64, 0),
                             dvec(x + 64, 0, height), dvec(x + 64, 64, height)};
    map_brush_from_points(map, corners, 6, "ramp");
}

/* A sealed room of six brushes. Then a pool at -X (solid 6, line 53), a ramp at +X (7), a beam over
 * the pool (8), and a door at +Y (9). */
static map_text room_map(void)
{
    map_text map = map_begin();
    map_room(&map, dvec(-256, -256, 0), dvec(256, 256, 256), 16, "wall");
    map_box(&map, dvec(-256, -64, 0), dvec(-128, 64, 16), "*water");
    add_ramp(&map, 128, 32);
    map_box(&map, dvec(-256, -32, 160), dvec(-128, 32, 176), "beam");
    map_entity(&map, "func_door");
    map_key(&map, "targetname", "gate");
    map_box(&map, dvec(-64, 160, 0), dvec(64, 224, 128), "door");
    map_point_entity(&map, "info_player_start", dvec(0, -128, 24));
    map_key(&map, "angle", "90");
    return map;
}

static void bake_room(const mapcc_options *options)
{
    tools_use_folder("hulldump");
    map_text map = room_map();
    tools_bake("room.hull", &map, options);
}

START_TEST(json_has_the_fields_that_scripts_rely_on)
{
    bake_room(NULL);
    const char *out = tools_output("hulldump room.hull --json");
    ck_assert_int_eq(count_of(out, "\n"), 1);
    assert_json(out, "brushes", "10");
    assert_json(out, "patches", "0");
    assert_json(out, "brush_bounds", "{\"mins\":[-272,-272,-16],\"maxs\":[272,272,272]}");
    assert_json(out, "sealed", "true");
    assert_json(out, "models", "2");
    assert_json(out, "entities", "3");
    assert_json(out, "contents", "{\"solid\":9,\"water\":1}");
    out = tools_output("hulldump room.hull");
    assert_holds(out, "brushes    10\n");
    assert_holds(out, "sealed     yes\n");
    ck_assert_ptr_null(strstr(out, "unknown"));

    bake_room(&(mapcc_options){.no_bsp = true});
    assert_json(tools_output("hulldump --json room.hull"), "sealed", "null");
}
END_TEST

START_TEST(a_leak_is_reported_with_its_trail)
{
    tools_use_folder("hulldump");
    map_text map = map_begin();
    map_box(&map, dvec(0, 0, 0), dvec(64, 64, 8), "floor");
    map_point_entity(&map, "light", dvec(32, 32, 40));
    tools_bake("open.hull", &map, NULL);
    const char *out = tools_output("hulldump open.hull --json");
    assert_json(out, "sealed", "false");
    assert_json(out, "leak.trail.0", "[32,32,40]");
    assert_holds(tools_output("hulldump open.hull"), "no: entity 1 light gets out at");
}
END_TEST

START_TEST(an_empty_map_works_with_every_option)
{
    tools_use_folder("hulldump");
    map_text map = map_begin();
    tools_bake("empty.hull", &map, NULL);
    const char *out =
        tools_output("hulldump empty.hull --json --entities --models --tree --bsp --at "
                     "0 0 0 --diff empty.hull --obj o --html h --png p --size 64 64");
    assert_json(out, "brush_bounds", "null");
    assert_json(out, "at.nearest", "[]");
    tools_output(
        "hulldump empty.hull --summary --models --tree --bsp --at 0 0 0 --png p --overview "
        "--size 64 64");
}
END_TEST

START_TEST(listings_show_entities_models_and_trees)
{
    bake_room(NULL);
    const char *out = tools_output("hulldump room.hull --json --entities --models --bsp --tree");
    assert_json(out, "entity_list.1.keys.targetname", "\"gate\"");
    assert_json(out, "entity_list.2.model", "null");
    assert_json(out, "model_list.1.bounds", "{\"mins\":[-64,160,0],\"maxs\":[64,224,128]}");
    assert_json(out, "space_list.1.place", "\"level\"");
    ck_assert_int_eq(count_of(strstr(out, "tree_nodes"), ",\"bounds\""),
                     9 + 2 + (int)json_number_at(out, "tree.nodes") - 1);
    int bsp_nodes = (int)json_number_at(out, "bsp.nodes");

    ck_assert_int_eq(count_of(tools_output("hulldump room.hull --bsp"), "node "), bsp_nodes);
    ck_assert_int_eq(count_of(tools_output("hulldump room.hull --tree"), ", line "), 9);
    assert_holds(tools_output("hulldump room.hull --tree --model 1"), "solid 9 ");
    assert_holds(tools_output("hulldump room.hull --entities"), "  \"targetname\" \"gate\"\n");
    assert_holds(tools_output("hulldump room.hull --models"), "of entity 1 func_door \"gate\"");
}
END_TEST

START_TEST(a_brush_is_found_by_number_or_by_any_of_its_lines)
{
    bake_room(NULL);
    const char *out = tools_output("hulldump room.hull --json --brush 7");
    assert_json(out, "brush.source_line", "61");
    assert_vec3_near(json_vec3_at(out, "brush.planes.4.normal"), vec3(-1 / sqrt(5), 0, 2 / sqrt(5)),
                     1e-6);
    assert_near(json_number_at(out, "brush.planes.4.distance"), -128 / sqrt(5), 1e-3);
    assert_json(out, "brush.planes.5", "");
    assert_json(out, "brush.bevels.0.normal", "[-1,0,0]");
    assert_holds(json_text_at(out, "brush.corners"), "[192,64,32]");
    assert_holds(tools_output("hulldump room.hull --line 56"), "brush 6, line 53: water");
    ck_assert_int_eq(run_tools("hulldump room.hull --line 2").status, 1);
    assert_holds(run_tools("hulldump room.hull --brush 10").errors, "they run from 0 to 9");
}
END_TEST

START_TEST(at_says_what_holds_a_point_and_what_is_nearest)
{
    bake_room(NULL);
    const char *out = tools_output("hulldump room.hull --json --at -200 0 12");
    assert_json(out, "at.place", "\"level\"");
    assert_json(out, "at.inside.0.source_line", "53");
    assert_json(out, "at.inside.0.distance", "-4");
    assert_json(out, "at.nearest.0.distance", "12");
    assert_json(out, "at.nearest.0.texture", "\"wall\"");

    /* Off a corner of the door, by 2, 3 and 6: farther than from any of its planes. */
    out = tools_output("hulldump room.hull --json --at 66 157 134");
    assert_json(out, "at.inside", "[]");
    assert_json(out, "at.nearest.0.distance", "7");
    assert_json(out, "at.nearest.0.point", "[64,160,128]");
    assert_holds(tools_output("hulldump room.hull --at 0 160 64"),
                 "touching brush 9, line 80: solid, in entity 1 func_door");
}
END_TEST

START_TEST(diff_pairs_things_by_what_they_are_and_not_by_their_numbers)
{
    bake_room(NULL);
    map_text map = map_begin();
    map_box(&map, dvec(1, 2, 3), dvec(9, 9, 9), "new");
    add_ramp(&map, 100, 32);
    map_box(&map, dvec(-256, -64, 0), dvec(-128, 64, 16), "*lava");
    map_room(&map, dvec(-256, -256, 0), dvec(256, 256, 256), 16, "wall");
    map_point_entity(&map, "light", dvec(0, 0, 200));
    map_point_entity(&map, "info_player_start", dvec(0, -100, 24));
    map_entity(&map, "func_door");
    map_key(&map, "targetname", "gate");
    map_box(&map, dvec(-64, 160, 0), dvec(64, 224, 96), "door");
    tools_bake("edited.hull", &map, NULL);

    const char *out = tools_output("hulldump room.hull --diff edited.hull --json");
    assert_json(out, "diff.solids.added.0.bounds.mins", "[1,2,3]");
    assert_json(out, "diff.solids.removed.0.solid", "8");
    assert_json(out, "diff.solids.changed.0.changes", "[\"contents\",\"textures\"]");
    assert_json(out, "diff.solids.changed.1.changes", "[\"position\"]");
    assert_json(out, "diff.solids.changed.2.changes", "[\"shape\"]");
    assert_json(out, "diff.entities.added.0.classname", "\"light\"");
    out = tools_output("hulldump room.hull --diff edited.hull");
    assert_holds(out, "Solids: 1 added, 1 removed, 3 changed\n");
    assert_holds(out, "Entities: 1 added, 0 removed, 1 changed\n");
    assert_holds(out, "origin: \"0 -128 24\" -> \"0 -100 24\"\n    angle: \"90\" -> (none)\n");
    out = tools_output("hulldump room.hull --diff room.hull");
    ck_assert_int_eq(count_of(out, "0 added, 0 removed, 0 changed\n"), 2);
}
END_TEST

START_TEST(check_refuses_a_damaged_file_with_the_reason)
{
    bake_room(NULL);
    ck_assert_str_eq(tools_output("hulldump room.hull --check"), "room.hull: valid\n");
    tool_run run = run_tools("head -c 1000 room.hull > cut.hull; hulldump cut.hull --check --json");
    ck_assert_int_eq(run.status, 1);
    assert_json(run.out, "valid", "false");
    assert_holds(run.errors, hull_status_text(HULL_ERROR_TRUNCATED));
    tools_write("room.map", "{\n\"classname\" \"worldspawn\"\n}\n");
    assert_holds(run_tools("hulldump room.map").errors, "room.map: error: this is a map");
    assert_holds(run_tools("hulldump room.hull --brush 99").errors,
                 "room.hull: error: there is no");
}
END_TEST

START_TEST(no_output_replaces_a_map_or_the_hull)
{
    static const char *const options[] = {"--png", "--obj", "--html"};
    static const char *const targets[] = {"room.map", "link", "./room.hull"};
    bake_room(NULL);
    tools_write("room.map", "mine");
    tools_output("ln -s room.map link");
    for (int i = 0; i < 9; i++) {
        tool_run run = run_tools("hulldump room.hull %s %s", options[i / 3], targets[i % 3]);
        ck_assert_int_eq(run.status, 2);
        assert_holds(run.errors, i % 3 == 2 ? "this is an input" : "this is a map");
    }
    ck_assert_str_eq(tools_output("cat room.map; hulldump room.hull --check"),
                     "mineroom.hull: valid\n");
}
END_TEST

/* Signed, so that a face that is missing or wound the wrong way shows. */
static double obj_volume(const char *text)
{
    dvec3 corners[256];
    long count = 0;
    double volume = 0;
    for (const char *line = text; *line; line = line_at(line, 1)) {
        char *at = (char *)line + 1;
        for (int axis = 0; axis < 3 && *line == 'v'; axis++)
            corners[count].at[axis] = strtod(at, &at);
        count += *line == 'v';
        require(count < 256, "too many corners");
        for (long first = 0, last = 0; *line == 'f' && *at != '\n';) {
            long next = strtol(at, &at, 10);
            require(next >= 1 && next <= count, "corner %ld does not exist", next);
            if (last)
                volume +=
                    dvec_dot(corners[first - 1], dvec_cross(corners[last - 1], corners[next - 1]));
            first = first ? first : next;
            last = next;
        }
    }
    return volume / 6;
}

START_TEST(obj_groups_closed_solids_and_grows_them_exactly)
{
    bake_room(NULL);
    const char *out = tools_output("hulldump room.hull --obj -");
    assert_holds(out, "o model0.worldspawn.solid\n");
    assert_holds(out, "o model0.worldspawn.water\n");
    assert_holds(out, "o model1.func_door.solid\n");
    assert_holds(out, "v 64 128 -224\n");
    out = tools_output("hulldump room.hull --obj - --contents water --up z --grow -1 -2 -3 4 5 6");
    assert_holds(out, "v -260 -69 -6\n");
    assert_holds(out, "v -127 66 19\n");

    map_text map = map_begin();
    add_ramp(&map, 0, 32);
    const dvec3 triangle[] = {dvec(0, 0, 100), dvec(30, 0, 100), dvec(0, 20, 100)};
    map_mesh(&map, triangle, 3, NULL, 1);
    tools_bake("shapes.hull", &map, &(mapcc_options){.path = MAP_TEXT_PATH});
    /* A triangle with legs a and b, grown by a square of side s, has area ab/2 + s(a + b) + s^2. */
    double grown = (1024 + 10 * 96 + 100) * 74 + (300 + 10 * 50 + 100) * 10;
    assert_near(obj_volume(tools_output("hulldump shapes.hull --obj - --grow -5 -5 -5 5 5 5")),
                grown, 1);
}
END_TEST

static decoded_png draw(const char *options)
{
    tool_run run = run_tools("hulldump room.hull --png it.png %s", options);
    require(run.status == 0, "%s", run.errors);
    decoded_png png;
    png.pixels = stbi_load(tools_path("it.png"), &png.width, &png.height, NULL, 3);
    ck_assert_ptr_nonnull(png.pixels);
    return png;
}

static const uint8_t *pixel_at(decoded_png png, int x, int y)
{
    return png.pixels + 3 * (size_t)(y * png.width + x);
}

static const char *hue_at(decoded_png png, int x, int y)
{
    const uint8_t *pixel = pixel_at(png, x, y);
    if (pixel[2] > pixel[0] + 80)
        return "blue";
    if (pixel[0] > pixel[2] + 70)
        return "orange";
    return pixel[1] > 70 ? "grey" : "dark";
}

START_TEST(the_plan_sees_through_the_ceiling_and_the_beam_with_or_without_a_bsp)
{
    bake_room(&(mapcc_options){.no_bsp = _i == 1});
    /* Four units a pixel, with the origin at (100, 100) and +Y up. */
    decoded_png png = draw("--size 200 200 --region -400 -400 400 400");
    ck_assert_int_eq(png.width, 200);
    ck_assert_str_eq(hue_at(png, 55, 103), "blue");
    ck_assert_str_eq(hue_at(png, 105, 50), "orange");
    ck_assert_str_eq(hue_at(png, 120, 150), "grey");
    ck_assert_str_eq(hue_at(png, 180, 150), "dark");
    stbi_image_free(png.pixels);

    png = draw("--size 200 200 --region -400 -400 400 400 --contents all,-water");
    ck_assert_str_eq(hue_at(png, 55, 103), "grey");
    stbi_image_free(png.pixels);
}
END_TEST

START_TEST(the_plan_of_an_open_map_shows_a_bridge_over_nothing)
{
    tools_use_folder("hulldump");
    map_text map = map_begin();
    map_box(&map, dvec(-300, -100, -8), dvec(-100, 100, 0), "island");
    map_entity(&map, "func_wall");
    map_box(&map, dvec(-100, -40, -8), dvec(300, 40, 0), "bridge");
    tools_bake("room.hull", &map, NULL);
    decoded_png png = draw("--size 200 200 --region -400 -400 400 400");
    ck_assert_str_eq(hue_at(png, 55, 103), "grey");
    ck_assert_str_eq(hue_at(png, 140, 103), "orange");
    ck_assert_str_eq(hue_at(png, 140, 140), "dark");
    stbi_image_free(png.pixels);
}
END_TEST

START_TEST(the_plan_of_a_leaking_map_keeps_the_floor_under_the_hole)
{
    tools_use_folder("hulldump");
    map_text map = map_begin();
    map_box(&map, dvec(-300, -100, -8), dvec(300, 100, 0), "floor");
    map_box(&map, dvec(-300, -100, 64), dvec(100, 100, 72), "roof");
    for (int sign = -1; sign <= 1; sign += 2) {
        map_box(&map, dvec(-300, 100 * sign - 8, 0), dvec(300, 100 * sign + 8, 64), "wall");
        map_box(&map, dvec(300 * sign - 8, -100, 0), dvec(300 * sign + 8, 100, 64), "wall");
    }
    map_point_entity(&map, "info_player_start", dvec(-200, 0, 24));
    tools_bake("room.hull", &map, NULL);
    decoded_png png = draw("--size 200 200 --region -400 -400 400 400");
    ck_assert_str_eq(hue_at(png, 165, 117), "grey");
    stbi_image_free(png.pixels);
}
END_TEST

START_TEST(the_plan_dims_what_the_player_cannot_get_to_and_marks_the_findings)
{
    tools_use_folder("hulldump");
    map_text map = begin_pit(96);
    map_box(&map, dvec(96, -64, -96), dvec(112, -12, 192), "partition");
    map_box(&map, dvec(96, 12, -96), dvec(112, 64, 192), "partition");
    map_point_entity(&map, "info_player_start", PIT_SPAWN);
    tools_bake("room.hull", &map, NULL);
    hull_vec3 trap = json_vec3_at(tools_output("hulldump room.hull --playable --json"),
                                  "playable.traps.0.position");

    /* Two units a pixel, with the origin at (100, 100). The slit lets only a thin player by. */
    decoded_png wide = draw("--size 200 200 --region -200 -200 200 200 --playable");
    decoded_png thin = draw("--size 200 200 --region -200 -200 200 200 --capsule 8 48");
    const uint8_t *mark = pixel_at(wide, 100 + (int)trap.x / 2, 100 - (int)trap.y / 2);
    ck_assert_mem_eq(mark, ((const uint8_t[]){200, 90, 255}), 3);
    ck_assert_int_lt(pixel_at(wide, 180, 120)[1], pixel_at(wide, 130, 120)[1] * 2 / 3);
    ck_assert_int_eq(pixel_at(thin, 180, 120)[1], pixel_at(thin, 130, 120)[1]);
    stbi_image_free(wide.pixels);
    stbi_image_free(thin.pixels);
}
END_TEST

START_TEST(views_look_where_they_are_told)
{
    bake_room(NULL);
    static const struct {
        const char *options, *middle;
    } views[] = {{"--size 64 64 --spawn 1", "orange"},
                 {"--size 64 64 --spawn 1 --angles 0 270", "grey"},
                 {"--size 64 64 --from -200 10 100 --angles 90 0", "blue"},
                 {"--size 64 64 --from 10 190 900 --angles 90 0", "orange"},
                 {"--size 64 64 --overview", "grey"}};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        decoded_png png = draw(views[i].options);
        const char *middle = hue_at(png, 32, 32);
        require(strcmp(middle, views[i].middle) == 0, "%s shows %s", views[i].options, middle);
        stbi_image_free(png.pixels);
    }
    ck_assert_int_eq(run_tools("hulldump room.hull --png it.png --spawn 2").status, 1);
    ck_assert_int_eq(
        run_tools("hulldump room.hull --png a --size 500 99 && hulldump room.hull --png b "
                  "--size 500 99 --colour cost && ! cmp a b")
            .status,
        0);
}
END_TEST

static void assert_harmless(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        require((*at >= ' ' || *at == '\n') && *at != 0x9B && *at != 0xFF, "raw byte %02X", *at);
}

START_TEST(names_and_values_stay_text)
{
    tools_use_folder("hulldump");
    map_text map = map_begin();
    map_entity(&map, "func_\033[2J</script>");
    map_key(&map, "<!--\\k", "caf\xC3\xA9 \xFF\xC2\x9B\x07 @SCRIPT@");
    map_box(&map, dvec(0, 0, 0), dvec(8, 8, 8), "</script>\xFF");
    tools_bake("odd.hull", &map, NULL);
    map = map_begin();
    tools_bake("empty.hull", &map, NULL);

    const char *out =
        tools_output("hulldump odd.hull --summary --entities --models --brush 0 --at 1 1 "
                     "1 --diff empty.hull && hulldump odd.hull --obj -");
    assert_harmless(out);
    assert_holds(out, "caf\xC3\xA9 \\xFF\\xC2\\x9B\\x07");
    assert_holds(out, "o model1.func___2J__script_.solid\n");
    out = tools_output("hulldump odd.hull --json --entities --brush 0");
    assert_harmless(out);
    assert_holds(json_text_at(out, "entity_list.1.keys"), "caf\xC3\xA9 \\u00ff\\u009b\\u0007");
    out = tools_output("echo line -1 1 1 9 1 1 model=1 | hulltrace odd.hull | tee traces");
    assert_json(out, "texture", "\"\\u003c/script>\\u00ff\"");

    out = tools_output("echo '</script>' >> traces; hulldump odd.hull --html - --traces traces");
    assert_harmless(out);
    ck_assert_int_eq(count_of(out, "</script>"), 2);
    ck_assert_int_eq(count_of(out, "<!--") + count_of(out, "http:") + count_of(out, "https:"), 0);
}
END_TEST

START_TEST(a_closed_pipe_is_quiet_and_a_failed_write_is_not)
{
    tools_use_folder("hulldump");
    map_text map = map_begin();
    for (int i = 0; i < 5000; i++)
        map_point_entity(&map, "an_entity_with_a_long_name_to_fill_a_pipe", dvec(i, 0, 0));
    tools_bake("many.hull", &map, &(mapcc_options){.no_bsp = true});
    ck_assert_str_eq(
        tools_output("{ hulldump many.hull --entities || echo failed >&2; } | head -n 1"),
        "entity 0 worldspawn, line 3, model 0\n");

    tool_run run = run_tools("hulldump many.hull >&-");
    ck_assert_int_eq(run.status, 1);
    assert_holds(run.errors, "cannot write");
    run = run_tools(
        "echo old > page; (ulimit -f 8; hulldump many.hull --html page); echo $?; cat page");
    ck_assert_str_eq(run.out, "1\nold\n");
}
END_TEST

START_TEST(wrong_usage_exits_2_and_writes_nothing)
{
    static const char *const mistakes[] = {"",
                                           "room.hull room.hull",
                                           "room.hull --jsn",
                                           "room.hull --json=1",
                                           "room.hull --at 1 2",
                                           "room.hull --at 1 2 nan",
                                           "room.hull --brush -1",
                                           "room.hull --png --json",
                                           "room.hull --png room.hull",
                                           "room.hull --png a --obj a",
                                           "room.hull --png - --json",
                                           "room.hull --png a --size 1 1",
                                           "room.hull --png a --colour red",
                                           "room.hull --spawn 1",
                                           "room.hull --png a --contents wet",
                                           "room.hull --png a --spawn 1 --overview",
                                           "room.hull --obj a --grow 1 1 1 0 0 0",
                                           "room.hull --pts a",
                                           "room.hull --playable --fail-on all",
                                           "room.hull --player",
                                           "room.hull --at 0 0 0 --jump 1",
                                           "room.hull --playable --gravity 0",
                                           "room.hull --playable --box 0 0 0 1 1 0",
                                           "room.hull --playable --capsule 16 31",
                                           "room.hull --check --obj a"};
    bake_room(NULL);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        tool_run run = run_tools("hulldump %s", mistakes[i]);
        require(run.status == 2 && !*run.out && strstr(run.errors, "hulldump: error: "),
                "hulldump %s: status %d", mistakes[i], run.status);
    }
    ck_assert_str_eq(tools_output("ls"), "room.hull\n");
    ck_assert_str_eq(tools_output("hulldump --version"), "hulldump " HULL_VERSION "\n");
    assert_holds(tools_output("hulldump --help"), "Usage: hulldump");
}
END_TEST

START_TEST(an_option_takes_several_values_that_may_be_negative)
{
    bake_room(NULL);
    const char *out = tools_output("POSIXLY_CORRECT=1 hulldump --at=-1 -2 -3.5 room.hull --json");
    assert_json(out, "at.point", "[-1,-2,-3.5]");
    assert_holds(run_tools("hulldump room.hull --at 1 2 --json").errors, "--at needs a value");
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {
        json_has_the_fields_that_scripts_rely_on,
        a_leak_is_reported_with_its_trail,
        an_option_takes_several_values_that_may_be_negative,
        an_empty_map_works_with_every_option,
        listings_show_entities_models_and_trees,
        a_brush_is_found_by_number_or_by_any_of_its_lines,
        at_says_what_holds_a_point_and_what_is_nearest,
        diff_pairs_things_by_what_they_are_and_not_by_their_numbers,
        check_refuses_a_damaged_file_with_the_reason,
        no_output_replaces_a_map_or_the_hull,
        obj_groups_closed_solids_and_grows_them_exactly,
        the_plan_of_an_open_map_shows_a_bridge_over_nothing,
        the_plan_of_a_leaking_map_keeps_the_floor_under_the_hole,
        the_plan_dims_what_the_player_cannot_get_to_and_marks_the_findings,
        views_look_where_they_are_told,
        names_and_values_stay_text,
        a_closed_pipe_is_quiet_and_a_failed_write_is_not,
        wrong_usage_exits_2_and_writes_nothing,
        NULL};
    Suite *suite = suite_of("hulldump", tests);
    suite_add_loop(suite, the_plan_sees_through_the_ceiling_and_the_beam_with_or_without_a_bsp, 2);
    return suite;
}
