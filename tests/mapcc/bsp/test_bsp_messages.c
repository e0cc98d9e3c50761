/* What the compiler says of leaks, open air, spawn points and maps too complex for a BSP. */
#include "support/baking.h"
#include "support/open_room.h"
#include "support/random_brushes.h"
#include "support/suite.h"

#include <string.h>

static mapcc_result compile_map_text(map_text *map, const mapcc_options *options)
{
    mapcc_result result;
    const char *text = map_end(map);
    mapcc_compile(text, strlen(text), options, &result);
    map_free(map);
    return result;
}

static void assert_only_message(const mapcc_result *result, mapcc_severity severity,
                                const char *words)
{
    ck_assert_uint_eq(result->message_count, 1);
    ck_assert_uint_eq(result->messages[0].severity, severity);
    ck_assert_msg(strstr(result->messages[0].text, words), "said: %s", result->messages[0].text);
}

START_TEST(a_leak_is_a_warning_unless_asked_to_be_an_error)
{
    map_text map = begin_open_room();
    map_point_entity(&map, "light", dvec(1, 2, 3));
    mapcc_result result = compile_map_text(&map, &(mapcc_options){.leak_is_error = _i});
    assert_only_message(&result, _i ? MAPCC_ERROR : MAPCC_WARNING,
                        "leak: light at (1 2 3) gets outside near (128 2 3)");
    ck_assert_int_eq(result.bytes == NULL, _i);
    ck_assert_uint_eq(result.leak_trail_count, 2);
    mapcc_free(&result);
}
END_TEST

/* A yard with no roof, a shed on it, and a sealed room beside it. */
static const struct {
    const char *ground, *in_yard, *in_shed, *in_room;
    bool is_open_air;
} yards[] = {
    {"grass", "info_player_start", NULL, NULL, true},
    {"grass", "hero", NULL, NULL, true},
    {"grass", "info_player_start", "light", "light", true},
    {"grass", "light", "info_player_start", NULL, true},
    {"grass", "light", "light", "info_player_start", false},
    {"grass", "info_player_start", NULL, "light", false},
    {"sky1", "info_player_start", NULL, NULL, false},
};

START_TEST(only_a_level_that_is_plainly_outdoors_is_spared_the_warning)
{
    map_text map = begin_open_room();
    map_box(&map, dvec(-4096, -4096, -160), dvec(4096, 4096, -144), yards[_i].ground);
    map_room(&map, dvec(-2000, 0, 0), dvec(-1800, 200, 200), 16, "wall");
    map_point_entity(&map, yards[_i].in_yard, dvec(1000, 0, -100));
    if (yards[_i].in_shed)
        map_point_entity(&map, yards[_i].in_shed, dvec(0, 0, -100));
    if (yards[_i].in_room)
        map_point_entity(&map, yards[_i].in_room, dvec(-1900, 100, 100));
    mapcc_result result = compile_map_text(&map, NULL);
    ck_assert_int_eq(result.is_open_air, yards[_i].is_open_air);
    ck_assert_uint_eq(result.seal, MAPCC_LEAKS);
    assert_only_message(&result, result.is_open_air ? MAPCC_NOTE : MAPCC_WARNING,
                        result.is_open_air ? "open air" : "leak");
    mapcc_free(&result);
}
END_TEST

START_TEST(a_roofed_level_is_not_open_air_whoever_sees_the_sky)
{
    /* A hall whose roof lacks a strip, with the player under that and two lights above. */
    map_text map = map_begin();
    map_box(&map, dvec(-2048, -2048, -16), dvec(2048, 2048, 0), "floor");
    map_box(&map, dvec(-2048, -2048, 128), dvec(-192, 2048, 144), "roof");
    map_box(&map, dvec(192, -2048, 128), dvec(2048, 2048, 144), "roof");
    map_point_entity(&map, "info_player_start", dvec(0, 0, 32));
    map_point_entity(&map, "light", dvec(500, 0, 200));
    map_point_entity(&map, "light", dvec(-500, 0, 200));
    mapcc_result result = compile_map_text(&map, NULL);
    assert_only_message(&result, MAPCC_WARNING, "leak");
    mapcc_free(&result);
}
END_TEST

START_TEST(ground_of_too_many_layers_is_not_probed_for_roofs)
{
    map_text map = map_begin();
    for (int layer = 0; layer < (_i ? 260 : 250); layer++)
        map_box(&map, dvec(-512, -512, -16 - layer), dvec(512, 512, 0), "ground");
    map_point_entity(&map, "info_player_start", dvec(0, 0, 32));
    mapcc_result result = compile_map_text(&map, NULL);
    assert_only_message(&result, _i ? MAPCC_WARNING : MAPCC_NOTE, _i ? "leak" : "open air");
    mapcc_free(&result);
}
END_TEST

START_TEST(a_game_of_ones_own_has_no_player_box_to_warn_of)
{
    map_text map = begin_open_room();
    add_last_wall(&map, "wall");
    map_point_entity(&map, "info_player_start", dvec(120, 0, 0));
    mapcc_result result =
        compile_map_text(&map, &(mapcc_options){.game = _i ? "quake" : "generic"});
    ck_assert_int_eq(result.warning_count, _i);
    mapcc_free(&result);
}
END_TEST

START_TEST(only_a_spawn_point_whose_box_is_in_solid_is_warned_of)
{
    map_text map = begin_open_room();
    add_last_wall(&map, "wall");
    map_point_entity(&map, "info_player_start", dvec(112, 0, -104));
    map_point_entity(&map, "info_player_deathmatch", dvec(113, 0, 0));
    map_point_entity(&map, "info_player_intermission", dvec(113, 0, 0));
    map_point_entity(&map, "light", dvec(113, 0, 0));
    mapcc_result result = compile_map_text(&map, &(mapcc_options){.no_bsp = _i});
    assert_only_message(&result, MAPCC_WARNING, "info_player_deathmatch at (113 0 0) puts");
    mapcc_free(&result);
}
END_TEST

START_TEST(a_tangle_too_complex_for_a_bsp_is_baked_without_one)
{
    random_state random = {6};
    map_text map = map_begin();
    for (int i = 0; i < 2400 && _i == 1; i++) {
        map_box(&map, dvec(4 * i, 0, 0), dvec(4 * i + 2, 9600, 4096), "fin");
        map_box(&map, dvec(0, 4 * i, 4096), dvec(9600, 4 * i + 2, 8192), "fin");
    }
    for (int i = 0; i < 600 && _i == 0; i++) {
        brush_pose pose = turned_pose(&random, dvec_scale(random_direction(&random), 500));
        map_posed_box(&map, &pose, dvec(-1, -4000, -4000), dvec(1, 4000, 4000), "sheet");
    }
    mapcc_result result = compile_map_text(&map, &(mapcc_options){.threads = 1});
    assert_only_message(&result, MAPCC_WARNING, "too many ways for a BSP");
    ck_assert_ptr_nonnull(result.bytes);
    mapcc_free(&result);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite =
        suite_of("bsp messages",
                 (const TTest *[]){a_roofed_level_is_not_open_air_whoever_sees_the_sky, NULL});
    suite_add_loop(suite, a_leak_is_a_warning_unless_asked_to_be_an_error, 2);
    suite_add_loop(suite, only_a_level_that_is_plainly_outdoors_is_spared_the_warning,
                   sizeof yards / sizeof *yards);
    suite_add_loop(suite, ground_of_too_many_layers_is_not_probed_for_roofs, 2);
    suite_add_loop(suite, a_game_of_ones_own_has_no_player_box_to_warn_of, 2);
    suite_add_loop(suite, only_a_spawn_point_whose_box_is_in_solid_is_warned_of, 2);
    suite_add_loop(suite, a_tangle_too_complex_for_a_bsp_is_baked_without_one, 2);
    return suite;
}
