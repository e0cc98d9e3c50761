/* Noticing a save, and what is kept when the level changes under the player. */
#include "hullwalk/game/watch.h"
#include "playing.h"
#include "support/tool_runs.h"

static void assert_one_save(watch *watched)
{
    ck_assert(!watch_poll(watched));
    ck_assert(watch_poll(watched));
    ck_assert(!watch_poll(watched));
}

START_TEST(a_save_is_noticed_once_however_it_is_made)
{
    tools_use_folder("walk_reload");
    watch watched = {0};
    watch_add(&watched, tools_path("a.map"));
    ck_assert(!watch_poll(&watched) && !watch_poll(&watched));
    tools_write("a.map", "new");
    assert_one_save(&watched);

    /* By a rename, with the same size and time. */
    tools_output("echo xx >b && touch -r a.map b && mv b a.map");
    assert_one_save(&watched);
    /* In place, with the same size. */
    tools_output("echo yy >a.map && touch -t 200001010000 a.map");
    assert_one_save(&watched);

    for (int piece = 0; piece < 3; piece++) {
        tools_output("echo piece >>a.map");
        ck_assert(!watch_poll(&watched));
    }
    ck_assert(watch_poll(&watched));

    /* During a compile, which then adds the file again. */
    tools_write("a.map", "late");
    watch_add(&watched, tools_path("a.map"));
    assert_one_save(&watched);
    watch_free(&watched);
}
END_TEST

START_TEST(a_failed_compile_has_its_message)
{
    baked_level *map = level_compile("\n(", 2, (mapcc_options){0});
    ck_assert(map->failure && map->compiled.error_count > 0);
    ck_assert_uint_eq(map->compiled.messages[0].line, 2);
    level_free(map);
}
END_TEST

static void reload_with_block(game *played, dvec3 mins, dvec3 maxs)
{
    map_text map = begin_floor();
    map_box(&map, mins, maxs, "block");
    game_set_level(played, compile_with_start(&map, "quake"));
}

START_TEST(the_player_stays_in_place_and_meets_the_new_level)
{
    map_text map = begin_floor();
    game *played = play(&map);
    player_turn(&played->player, 10, 90);
    run(played, (controls){.forward = 1, .crouch = true}, 1);
    player before = played->player;
    reload_with_block(played, dvec(-64, 256, 0), dvec(64, 272, 128));
    assert_vec3_near(position_of(played), before.mover.position, 0.001);
    assert_vec3_eq(played->player.mover.velocity, before.mover.velocity);
    ck_assert(played->player.is_crouched && played->player.yaw == 90 && played->player.pitch == 10);
    run(played, FORWARD, 1);
    assert_near(position_of(played).y, 240, 0.1);

    /* A raised floor lifts the player, and one who is buried flies. */
    reload_with_block(played, dvec(-512, -512, 0), dvec(512, 512, 16));
    assert_vec3_near(position_of(played), vec3(0, 240, 16 + STANDING), 0.2);
    ck_assert(!played->player.blocker.object);
    reload_with_block(played, dvec(-512, -512, 0), dvec(512, 512, 512));
    run(played, IDLE, 1);
    assert_notice(played, "flying");
    assert_vec3_near(position_of(played), vec3(0, 240, 16 + STANDING), 0.2);
}
END_TEST

/* An edit puts an entity before the others, so that all their numbers change. */
static baked_level *compile_machines(bool is_edited)
{
    map_text map = begin_floor();
    if (is_edited)
        add_brush_entity(&map, "func_wall", "", dvec(900, 0, 0), dvec(916, 16, 16));
    add_brush_entity(&map, "func_train", "target a", dvec(-64, -64, 0), dvec(64, 64, 8));
    add_brush_entity(&map, "func_door", "angle -1 wait -1", dvec(-64, 70, 0), dvec(64, 78, 128));
    add_brush_entity(&map, "func_door", is_edited ? "angle -1 wait -1 lip 4" : "angle -1 wait -1",
                     dvec(-64, -78, 0), dvec(64, -70, 128));
    add_point_entity(&map, "path_corner", "targetname a target b", dvec(-64, -64, 0));
    add_point_entity(&map, "path_corner", "targetname b", dvec(-64, -64, 500));
    return compile_with_start(&map, "quake");
}

START_TEST(entities_that_were_not_edited_carry_on)
{
    game *played = play_level(compile_machines(false), SKILL_NORMAL);
    run(played, IDLE, 3);
    game_set_level(played, compile_machines(true));
    run(played, IDLE, 1);
    assert_near(position_of(played).z, 408 + STANDING, 0.1);
    assert_near(offset_of(played, 3).z, 120, 0.01);
    assert_near(offset_of(played, 4).z, 0, 0);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {a_save_is_noticed_once_however_it_is_made,
                                  a_failed_compile_has_its_message,
                                  the_player_stays_in_place_and_meets_the_new_level,
                                  entities_that_were_not_edited_carry_on, NULL};
    return suite_of("walk_reload", tests);
}
