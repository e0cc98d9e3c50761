/* A short soak of the project's maps, proof that its checks can fail, and the example game. */
#include "hull_space.h"
#include "mapcc/base/heap.h"
#include "support/asserts.h"
#include "support/checked_survey.h"
#include "support/random_maps.h"
#include "support/stage.h"
#include "support/suite.h"
#include "support/tool_runs.h"
#include "tools/soak/soak.h"

static void fail_on_fault(soak_fault fault, const soak_bot *before, const soak_bot *after,
                          float seconds)
{
    ck_abort_msg("a fault of kind %d between " VEC3_FORMAT " and " VEC3_FORMAT ", in %g s", fault,
                 VEC3_PARTS(before->mover.position), VEC3_PARTS(after->mover.position), seconds);
}

static void soak_world(void *world)
{
    soak_options options = {
        .ticks = test_effort(8000), .seed = test_random(1).seed, .on_fault = fail_on_fault};
    soak_counts counts;
    ck_assert(soak_run(world, &options, &counts));
    ck_assert(counts.jumps > 0 && counts.contacts > 0);
}

static void soak_and_free(test_hull hull)
{
    heap *memory = heap_open(0);
    ck_assert(heap_run(memory, soak_world, &hull.world));
    heap_close(memory);
    test_hull_free(&hull);
}

START_TEST(bots_come_to_no_harm_on_the_projects_maps)
{
    static const char *const paths[] = {"maps/sample.map", "maps/awkward.map", "maps/curves.map",
                                        "maps/terrain.map"};
    soak_and_free(bake_file(paths[_i], NULL));
}
END_TEST

START_TEST(nor_in_a_room_full_of_clutter)
{
    random_state random = test_random(_i);
    map_text map = stage_map(_i);
    map_room(&map, dvec(-320, -320, -128), dvec(320, 320, 640), 16, "wall");
    map_clutter(&map, &random, (clutter_kind)(_i / STAGE_PLACES), 120);
    map_point_entity(&map, "info_player_start", dvec(0, 0, 580));
    soak_and_free(bake_text(map_end(&map), &(mapcc_options){.path = MAP_TEXT_PATH}));
    map_free(&map);
}
END_TEST

START_TEST(each_check_sees_its_fault)
{
    map_text map = map_begin();
    map_room(&map, dvec(-128, -128, 0), dvec(128, 128, 128), 16, "wall");
    map_room(&map, dvec(484, -16, 0), dvec(516, 16, 56), 16, "cell");
    map_point_entity(&map, "info_player_start", dvec(0, 0, 28));
    test_hull hull = bake_text(map_end(&map), NULL);
    map_free(&map);
    uint64_t memory[HULL_SCENE_SIZE(1) / sizeof(uint64_t)];
    hull_scene *scene = hull_scene_init(memory, sizeof memory);

    soak_bot sound = {.def.shape = hull_box(vec3(-16, -16, -28), vec3(16, 16, 28)),
                      .mover = {.position = {0, 0, 28}, .velocity = {320, 0, 0}},
                      .space = hull_space_at(&hull.world, vec3(0, 0, 28))};
    soak_bot bot = sound;
    bot.mover.position.z = 27;
    ck_assert_msg(soak_is_inside(scene, &hull.world, &bot), "the BSP alone should see it");
    ck_assert(hull_scene_add_map(scene, &hull.world));
    bot.mover.position.z = 27.99f;
    ck_assert(soak_is_inside(scene, &hull.world, &bot));
    ck_assert(!soak_is_inside(scene, &hull.world, &sound));

    bot.mover.position = vec3(300, 0, 28);
    ck_assert(soak_is_outside(&hull.world, &bot) && !soak_is_outside(&hull.world, &sound));

    bot.mover.position = vec3(500, 0, 28);
    ck_assert(soak_is_wedged(scene, &bot) && !soak_is_wedged(scene, &sound));
    bot = sound;
    bot.hung_time = 2;
    ck_assert(soak_is_wedged(scene, &bot));

    ck_assert(soak_is_stalled(scene, &sound, &sound, 0.01f));
    bot.mover.position.x = 112;
    ck_assert(!soak_is_stalled(scene, &bot, &bot, 0.01f));

    ck_assert(soak_is_thrown(&sound, &bot, &(hull_mover_report){.carried.x = 100}, 0.01f));
    ck_assert(!soak_is_thrown(&sound, &bot, &(hull_mover_report){.carried.x = 110}, 0.01f));
    test_hull_free(&hull);
}
END_TEST

START_TEST(a_step_that_is_not_climbed_is_seen)
{
    for (int height = 17; height <= 19; height += 2) {
        map_text map = stage_floor_map(_i);
        map_box(&map, dvec(0, -64, 0), dvec(64, 64, height), "step");
        stage *set = stage_open(&map, _i);
        stage_place(set, dvec(-16.1, 0, 28));
        soak_bot bot = {.def = {.shape = set->def.shape, .step_height = 18}, .mover = set->mover};
        bot.mover.velocity = vec3(300, 100, 0);
        ck_assert(!soak_is_balked(set->scene, &bot, &bot, 0.01f));
        /* This one's moves are refused, so it stands at the step. */
        bot.def.min_ground_z = 2;
        ck_assert_int_eq(soak_is_balked(set->scene, &bot, &bot, 0.01f), height < 18);
        stage_close(set);
    }
}
END_TEST

/* A wall that comes and goes, so that a bot walks into it and is put out again. */
static hull_response flicker(void *user, const hull_candidate *candidate)
{
    int *calls = user;
    return candidate->solid == 1 && (*calls)++ % 40 < 20 ? HULL_IGNORE : HULL_BLOCK;
}

START_TEST(so_is_a_bot_that_shakes)
{
    map_text map = stage_floor_map(0);
    map_box(&map, dvec(0, -64, 0), dvec(64, 64, 128), "wall");
    stage *set = stage_open(&map, 0);
    stage_place(set, dvec(-17, 0, 28));
    soak_bot bot = {.def = set->def, .mover = set->mover, .heading = dvec(100, 0, 0)};
    ck_assert(!soak_is_restless(set->scene, &bot, 0.01f));
    int calls = 0;
    bot.def.filter = &(hull_filter){.callback = flicker, .user = &calls};
    ck_assert(soak_is_restless(set->scene, &bot, 0.01f));
    stage_close(set);
}
END_TEST

START_TEST(the_example_game_plays_to_its_end)
{
    tools_use_folder("example");
    const char *text = tools_output("example ../../example.hull");
    static const char *const story[] = {
        "spawns",          "opens the door",  "func_door is at the top", "func_plat is at the top",
        "a trigger fires", "(-384, 240, 206)"};
    const char *rest = text;
    for (size_t i = 0; i < sizeof story / sizeof *story; i++) {
        rest = strstr(rest, story[i]);
        require(rest, "no \"%s\" in its place in:\n%s", story[i], text);
    }
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {each_check_sees_its_fault, so_is_a_bot_that_shakes,
                                  the_example_game_plays_to_its_end, NULL};
    Suite *suite = suite_of("soak", tests);
    suite_add_loop(suite, bots_come_to_no_harm_on_the_projects_maps, 4);
    suite_add_loop(suite, nor_in_a_room_full_of_clutter, CLUTTER_KIND_COUNT * STAGE_PLACES);
    suite_add_loop(suite, a_step_that_is_not_climbed_is_seen, STAGE_VARIANTS);
    return suite;
}
