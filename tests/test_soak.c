/* A short soak of the project's maps, proof that its checks can fail, and the example game. */
#include "hull_space.h"
#include "memory.h"
#include "soak/soak.h"
#include "support/asserts.h"
#include "support/stage.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

static void soak_map(void *path)
{
    test_hull hull = bake_file(path, NULL);
    soak_counts counts;
    ck_assert(soak_run(&hull.world, &(soak_options){.ticks = 30000, .seed = 1}, &counts));
    for (int kind = 0; kind < SOAK_FAULT_KINDS; kind++)
        ck_assert_msg(counts.faults[kind] == 0, "%s has a fault of kind %d", (char *)path, kind);
    ck_assert(counts.jumps > 0 && counts.contacts > 0);
    test_hull_free(&hull);
}

START_TEST(bots_come_to_no_harm_on_the_projects_maps)
{
    static char paths[][20] = {"maps/sample.map", "maps/awkward.map", "maps/curves.map",
                               "maps/terrain.map"};
    heap *memory = heap_open(0);
    ck_assert(heap_run(memory, soak_map, paths[_i]));
    heap_close(memory);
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
    test_hull_free(&hull);
}
END_TEST

START_TEST(the_example_game_plays_to_its_end)
{
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command. */
    ck_assert_int_eq(
        system(BUILD_DIR "/example " BUILD_DIR "/example.hull >" BUILD_DIR "/tests/example.txt"),
        0);
    static const char *const story[] = {
        "spawns",          "opens the door",  "func_door is at the top", "func_plat is at the top",
        "a trigger fires", "(-384, 240, 206)"};
    char *text = read_test_file(BUILD_DIR "/tests/example.txt", NULL);
    const char *rest = text;
    for (size_t i = 0; i < sizeof story / sizeof *story; i++) {
        rest = strstr(rest, story[i]);
        require(rest, "no \"%s\" in its place in:\n%s", story[i], text);
    }
    free(text);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {each_check_sees_its_fault, the_example_game_plays_to_its_end,
                                  NULL};
    Suite *suite = suite_of("soak", tests);
    suite_add_loop(suite, bots_come_to_no_harm_on_the_projects_maps, 4);
    return suite;
}
