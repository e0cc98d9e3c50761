/* mapcc_compile: its results, its messages, and running out of memory. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/reading.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

static const memory_file files[] = {
    {"game.rules", "content dusty\ntexture a tag=b\nprofile c blocks=dusty\n", 0},
    {"base/a.shader", "textures/a { surfaceparm slick }", 0},
    {"maps/part.map", WORLD(CUBE("a")), 0},
    {"base/models/a.obj", "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 1 9\nf 1 2 3 4\n", 0},
    {0}};

/* It takes every stage: rules, scripts, includes, patches, a pivot, the BSP, a leak and voxels. */
static const char busy_map[] =
    WORLD(CUBE("a") "{ patchDef2 { a ( 3 3 0 0 0 ) ( ( (0 0 9 0 0) (0 9 9 0 0) (0 18 9 0 0) )"
                    "( (9 0 30 0 0) (9 9 30 0 0) (9 18 30 0 0) )"
                    "( (18 0 9 0 0) (18 9 9 0 0) (18 18 9 0 0) ) ) } }\n")
        ENTITY("misc_external_map", KEY("_external_map", "part.map"))
            ENTITY("misc_model", KEY("_collision_mesh", "models/a.obj"))
                ENTITY("func_door", CUBE("a") CUBE("common/origin"))
                    ENTITY("info_player_start", KEY("origin", "4 4 99"));

static mapcc_options busy_options(void)
{
    static const char *const script = "base/a.shader", *const base = "base";
    return (mapcc_options){.path = "maps/busy.map",
                           .rules_path = "game.rules",
                           .shaders = {&script, 1},
                           .search_folders = {&base, 1},
                           .read_file = read_memory_file,
                           .user = (void *)files,
                           .threads = 1,
                           .voxel_size = 8};
}

START_TEST(the_result_counts_what_was_baked_and_lists_what_was_read)
{
    mapcc_options options = busy_options();
    test_hull hull = bake_text(busy_map, &options);
    const mapcc_result *result = &hull.baked;
    ck_assert_uint_eq((uintptr_t)result->bytes % 64, 0);
    ck_assert_str_eq(result->game, "quake3");
    ck_assert(result->entity_count == 5 && result->model_count == 2 && result->brush_count == 3);
    ck_assert(result->patch_count == 1 && result->mesh_count == 1 && result->triangle_count > 2);
    ck_assert(result->seal == MAPCC_LEAKS && result->leak_trail_count >= 2);
    assert_vec3_eq(result->leak_trail[0], vec3(4, 4, 99));

    static const char *const sought[] = {"game.rules", "base/a.shader", "maps/part.map",
                                         "maps/models/a.obj", "base/models/a.obj"};
    ck_assert_uint_eq(result->dependency_count, 5);
    for (size_t i = 0; i < 5; i++) {
        ck_assert_str_eq(result->dependencies[i].path, sought[i]);
        ck_assert(result->dependencies[i].found == (i != 3));
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(running_out_of_memory_at_any_point_is_an_error)
{
    mapcc_options options = busy_options();
    test_hull whole = bake_text(busy_map, &options);
    size_t peak = whole.baked.peak_memory, failures = 0;
    /* The steps are small just after the compile has got further, where allocations are dense. */
    for (options.memory_limit = 1;; failures++) {
        mapcc_result result;
        if (mapcc_compile(busy_map, strlen(busy_map), &options, &result)) {
            ck_assert_uint_eq(result.size, whole.baked.size);
            ck_assert_mem_eq(result.bytes, whole.baked.bytes, result.size);
            mapcc_free(&result);
            break;
        }
        require(result.status == MAPCC_OUT_OF_MEMORY && !result.bytes &&
                    result.message_count == 1 && strstr(result.messages[0].text, "out of memory") &&
                    result.peak_memory <= options.memory_limit && options.memory_limit < peak,
                "with %zu bytes: %s", options.memory_limit, result.messages[0].text);
        options.memory_limit += 16 + (options.memory_limit - result.peak_memory) / 4;
        mapcc_free(&result);
    }
    ck_assert_uint_gt(failures, 100);
    test_hull_free(&whole);
}
END_TEST

START_TEST(running_out_of_memory_on_another_thread_is_an_error_too)
{
    map_text map = map_begin();
    for (int i = 0; map.size < 400000; i++)
        map_box(&map, dvec(16 * i, 0, 0), dvec(16 * i + 8, 8, 8), "a");
    mapcc_options options = {.threads = 3};
    test_hull whole = bake_text(map_end(&map), &options);
    /* The peak depends on how the threads interleave, so this stays well below it. */
    for (size_t step = 1; step <= 20; step++) {
        options.memory_limit = whole.baked.peak_memory * step / 40;
        mapcc_result result;
        ck_assert(!mapcc_compile(map.text, map.size, &options, &result));
        ck_assert_uint_eq(result.status, MAPCC_OUT_OF_MEMORY);
        mapcc_free(&result);
    }
    test_hull_free(&whole);
    map_free(&map);
}
END_TEST

START_TEST(strict_mode_fails_on_a_warning)
{
    const char *text = WORLD("{\n}\n");
    mapcc_result result;
    ck_assert(mapcc_compile(text, strlen(text), NULL, &result));
    mapcc_free(&result);
    ck_assert(!mapcc_compile(text, strlen(text), &(mapcc_options){.strict = true}, &result));
    ck_assert(!result.bytes && result.status == MAPCC_BAD_INPUT);
    ck_assert(result.warning_count == 1 && result.error_count == 1);
    mapcc_free(&result);
    mapcc_free(&result);
}
END_TEST

START_TEST(bad_options_are_told_from_bad_input)
{
    const mapcc_options bad[] = {
        {.game = "pong"}, {.patch_error = -1}, {.patch_error = NAN}, {.voxel_size = INFINITY}};
    mapcc_result result;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        ck_assert(!mapcc_compile(WORLD(""), strlen(WORLD("")), &bad[i], &result));
        ck_assert(result.status == MAPCC_BAD_OPTIONS && result.message_count == 1);
        mapcc_free(&result);
    }
    ck_assert(!mapcc_compile(NULL, 0, NULL, &result));
    ck_assert_uint_eq(result.status, MAPCC_BAD_INPUT);
    mapcc_free(&result);
}
END_TEST

START_TEST(a_message_shows_its_line_with_control_bytes_escaped)
{
    const char *text = "{\r\n\r\"\xC3\xA9\a\xFF\"\t\"b\" x\x9B\n}";
    mapcc_result result;
    ck_assert(!mapcc_compile(text, strlen(text), &(mapcc_options){.path = "a.map"}, &result));
    const char *expected = "a.map:3:12: error: expected a quoted key, '{' or '}', found 'x\\x9B'\n"
                           "    \"\xC3\xA9\\x07\\xFF\" \"b\" x\\x9B\n"
                           "                    ^\n";
    char shown[256];
    ck_assert_uint_eq(mapcc_format_message(result.messages, shown, sizeof shown), strlen(expected));
    ck_assert_str_eq(shown, expected);
    ck_assert_uint_eq(mapcc_format_message(result.messages, shown, 6), strlen(expected));
    ck_assert_str_eq(shown, "a.map");
    mapcc_free(&result);
}
END_TEST

START_TEST(the_excerpt_of_a_long_line_holds_the_column)
{
    map_text map = map_begin();
    map_print(&map, "%5000s%s%5000s\n", "", "oops", "");
    mapcc_result result;
    map_end(&map);
    ck_assert(!mapcc_compile(map.text, map.size, NULL, &result));
    ck_assert_uint_eq(result.messages[0].column, 5001);
    ck_assert_mem_eq(result.messages[0].excerpt + result.messages[0].excerpt_column - 1, "oops", 4);
    mapcc_free(&result);
    map_free(&map);
}
END_TEST

START_TEST(a_flood_of_messages_is_counted_but_not_kept)
{
    map_text map = map_begin();
    for (int i = 0; i < 3000; i++)
        map_print(&map, _i ? "oops\n" : "{ }\n");
    map_end(&map);
    mapcc_result result;
    mapcc_compile(map.text, map.size, &(mapcc_options){.no_bsp = true}, &result);
    ck_assert_uint_eq(result.message_count, _i ? 50 : 1000);
    ck_assert_uint_eq(result.warning_count, _i ? 0 : 3000);
    mapcc_free(&result);
    map_free(&map);
}
END_TEST

static void record_stage(void *user, const char *stage)
{
    map_print(user, "%s;", stage);
}

START_TEST(progress_names_each_stage)
{
    map_text stages = {0};
    test_hull hull =
        bake_text(WORLD(CUBE("a")), &(mapcc_options){.progress = record_stage, .user = &stages});
    ck_assert_mem_eq(stages.text, "reading;", 8);
    ck_assert_ptr_nonnull(strstr(stages.text, "BSP"));
    test_hull_free(&hull);
    map_free(&stages);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("mapcc library");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, the_result_counts_what_was_baked_and_lists_what_was_read);
    tcase_add_test(tests, running_out_of_memory_at_any_point_is_an_error);
    tcase_add_test(tests, running_out_of_memory_on_another_thread_is_an_error_too);
    tcase_add_test(tests, strict_mode_fails_on_a_warning);
    tcase_add_test(tests, bad_options_are_told_from_bad_input);
    tcase_add_test(tests, a_message_shows_its_line_with_control_bytes_escaped);
    tcase_add_test(tests, the_excerpt_of_a_long_line_holds_the_column);
    tcase_add_loop_test(tests, a_flood_of_messages_is_counted_but_not_kept, 0, 2);
    tcase_add_test(tests, progress_names_each_stage);
    suite_add_tcase(suite, tests);
    return suite;
}
