/* What hullwalk's entities do, and with that, how tools/common/mechanisms.c reads their keys.
 * Entities are numbered from 1 in the order that a test adds them. */
#include "playing.h"

#include <stdio.h>

#define AT_REST vec3(0, 0, 0)
/* A door that is 128 high rises by this much, since a lip of 8 stays. */
#define RAISED vec3(0, 0, 120)

/* Across the player's way, at x = 256. */
static void add_door_ahead(map_text *map, const char *classname, const char *keys)
{
    add_brush_entity(map, classname, keys, dvec(256, -64, 0), dvec(272, 64, 128));
}

/* Out of the way. It opens within a tick and stays open, to show that "lamp" was targeted. */
static void add_lamp(map_text *map)
{
    add_brush_entity(map, "func_door", "targetname lamp angle -1 speed 9999 wait -1",
                     dvec(0, 512, 0), dvec(16, 640, 128));
}

static bool is_lit(const game *played)
{
    return offset_of(played, 1).z > 0;
}

static void add_trigger_at(map_text *map, const char *classname, const char *keys, double x)
{
    add_brush_entity(map, classname, keys, dvec(x, -32, 0), dvec(x + 1, 32, 64));
}

/* ---- Doors ---- */

START_TEST(a_door_opens_on_approach_stays_while_near_and_shuts)
{
    map_text map = begin_floor();
    add_door_ahead(&map, "func_door", "angle -1 speed 120 wait 2");
    game *played = play(&map);
    run(played, IDLE, 1);
    assert_vec3_eq(offset_of(played, 1), AT_REST);
    put_player(played, 200, 0, STANDING);
    run(played, IDLE, 0.5);
    assert_near(offset_of(played, 1).z, 58, 0.1);
    assert_near(entity_pose(&played->entities.all[1], 0.5f).position.z, 57, 0.1);
    run(played, IDLE, 5);
    assert_vec3_near(offset_of(played, 1), RAISED, 0.01);
    put_player(played, 0, 0, STANDING);
    run(played, IDLE, 1.9);
    assert_vec3_near(offset_of(played, 1), RAISED, 0.01);
    run(played, IDLE, 1.2);
    assert_vec3_eq(offset_of(played, 1), AT_REST);
}
END_TEST

START_TEST(doors_that_touch_or_share_a_team_move_as_one)
{
    static const struct {
        const char *game, *keys;
        bool is_linked;
    } cases[] = {{"quake", "angle 90", true},
                 {"quake", "angle 90 spawnflags 4", false},
                 {"quake3", "angle 90", false},
                 {"quake3", "angle 90 team a", true}};
    map_text map = begin_floor();
    add_brush_entity(&map, "func_door", "angle 270 team a", dvec(256, -128, 0), dvec(272, 128, 64));
    add_brush_entity(&map, "func_door", cases[_i].keys, dvec(256, 128, 0), dvec(272, 384, 64));
    game *played = play_as(&map, cases[_i].game);
    put_player(played, 200, 0, STANDING);
    run(played, IDLE, 3);
    assert_near(offset_of(played, 1).y, -248, 0.01);
    assert_near(offset_of(played, 2).y, cases[_i].is_linked ? 248 : 0, 0.01);
}
END_TEST

START_TEST(a_locked_door_gives_its_message_and_opens_by_the_use_key)
{
    static const char *const keys[] = {"angle -1 message No,entry targetname a",
                                       "angle -1 message No,entry health 5",
                                       "angle -1 message No,entry spawnflags 16"};
    map_text map = begin_floor();
    add_door_ahead(&map, "func_door", keys[_i]);
    game *played = play(&map);
    run(played, FORWARD, 3);
    assert_near(position_of(played).x, 240, 0.1);
    assert_notice(played, "No entry");
    game_use(played);
    run(played, FORWARD, 1.5);
    ck_assert(position_of(played).x > 300);
    game_use(played);
    assert_notice(played, "nothing to use");
}
END_TEST

START_TEST(one_locked_door_locks_those_that_it_touches)
{
    map_text map = begin_floor();
    add_door_ahead(&map, "func_door", "angle -1");
    add_brush_entity(&map, "func_door", "targetname a", dvec(256, 64, 0), dvec(272, 128, 128));
    game *played = play(&map);
    run(played, FORWARD, 3);
    assert_vec3_eq(offset_of(played, 1), AT_REST);
}
END_TEST

START_TEST(a_door_that_would_crush_turns_back)
{
    map_text map = begin_floor();
    add_door_ahead(&map, "func_door", "angle -1 targetname a wait 1");
    game *played = play(&map);
    game_use(played);
    run(played, IDLE, 1.5);
    put_player(played, 264, 0, STANDING);
    run(played, IDLE, 2.2);
    assert_vec3_near(offset_of(played, 1), RAISED, 0.01);
    assert_vec3_near(position_of(played), vec3(264, 0, STANDING), 0.1);
}
END_TEST

START_TEST(a_door_shoves_the_player)
{
    map_text map = begin_floor();
    add_brush_entity(&map, "func_door", "angle 180 wait -1", dvec(32, -64, 0), dvec(160, 64, 128));
    game *played = play(&map);
    run(played, IDLE, 2);
    assert_near(position_of(played).x, 32 - 120 - 16, 0.1);
}
END_TEST

START_TEST(a_door_may_start_open)
{
    map_text map = begin_floor();
    add_door_ahead(&map, "func_door", "angle -2 targetname a spawnflags 1 lip 28 wait -1");
    add_trigger_at(&map, "trigger_once", "target a", 64);
    game *played = play(&map);
    assert_vec3_near(offset_of(played, 1), vec3(0, 0, -100), 0.01);
    put_player(played, 64, 0, STANDING);
    run(played, IDLE, 5);
    assert_vec3_near(offset_of(played, 1), AT_REST, 0.01);
}
END_TEST

START_TEST(a_pair_of_doors_with_one_name_toggles)
{
    map_text map = begin_floor();
    const char *keys = "angle -1 targetname a spawnflags 32";
    add_door_ahead(&map, "func_door", keys);
    add_brush_entity(&map, "func_door", keys, dvec(256, 64, 0), dvec(272, 128, 128));
    add_trigger_at(&map, "trigger_multiple", "target a wait 10", 0);
    game *played = play(&map);
    run(played, IDLE, 9);
    assert_vec3_near(offset_of(played, 2), RAISED, 0.01);
    run(played, IDLE, 3);
    assert_vec3_eq(offset_of(played, 2), AT_REST);
}
END_TEST

START_TEST(a_secret_door_draws_back_and_then_slides)
{
    map_text map = begin_floor();
    add_door_ahead(&map, "func_door_secret", "angle 90 spawnflags 1");
    game *played = play(&map);
    run(played, FORWARD, 2);
    assert_vec3_eq(offset_of(played, 1), AT_REST);
    game_use(played);
    run(played, IDLE, 0.2);
    assert_vec3_near(offset_of(played, 1), vec3(10, 0, 0), 0.01);
    run(played, IDLE, 10);
    assert_vec3_near(offset_of(played, 1), vec3(16, 128, 0), 0.01);
}
END_TEST

START_TEST(a_hinged_door_swings_away_from_the_player)
{
    float side = _i ? 1 : -1;
    map_text map = begin_floor();
    add_door_ahead(&map, "func_door_rotating", "");
    map_box(&map, dvec(256, -72, 0), dvec(272, -56, 16), "origin");
    game *played = play_as(&map, "halflife");
    put_player(played, 264 + 60 * side, 0, STANDING);
    run(played, IDLE, 1);
    hull_pose pose = entity_pose(&played->entities.all[1], 1);
    assert_vec3_near(hull_pose_to_world(pose, vec3(0, 128, 0)), vec3(264 - 128 * side, -64, 8),
                     0.01);
}
END_TEST

/* ---- Buttons and chains of targets ---- */

START_TEST(a_button_is_pressed_by_touch_fires_when_in_and_comes_out)
{
    map_text map = begin_floor();
    add_lamp(&map);
    add_door_ahead(&map, "func_button", "target lamp");
    game *played = play(&map);
    put_player(played, 239.5, 0, STANDING);
    run(played, IDLE, 0.2);
    ck_assert(offset_of(played, 2).x > 0 && !is_lit(played));
    run(played, IDLE, 0.2);
    assert_vec3_near(offset_of(played, 2), vec3(12, 0, 0), 0.01);
    ck_assert(is_lit(played));
    put_player(played, 0, 0, STANDING);
    run(played, IDLE, 1.5);
    assert_vec3_eq(offset_of(played, 2), AT_REST);
}
END_TEST

START_TEST(what_has_health_must_be_shot)
{
    static const char *const classes[] = {"func_button", "trigger_multiple", "func_breakable"};
    map_text map = begin_floor();
    add_lamp(&map);
    add_door_ahead(&map, classes[_i], "target lamp health 1");
    add_trigger_at(&map, "trigger_once", "", 64); /* A shot passes through this one. */
    game *played = play_as(&map, _i == 2 ? "halflife" : "quake");
    run(played, FORWARD, 2);
    ck_assert(!is_lit(played));
    put_player(played, 0, 0, STANDING);
    game_use(played);
    run(played, FORWARD, 2);
    ck_assert(is_lit(played));
    ck_assert((position_of(played).x > 300) == (_i != 0));
}
END_TEST

START_TEST(a_thin_trigger_is_noticed_at_speed_but_not_in_flight)
{
    map_text map = begin_floor();
    add_lamp(&map);
    add_trigger_at(&map, "trigger_once", "target lamp message Hello", 64);
    game *played = play(&map);
    game_toggle_flying(played);
    run(played, FORWARD, 0.2);
    game_toggle_flying(played);
    ck_assert(!is_lit(played) && position_of(played).x > 100);
    played->player.mover.velocity.x = -10000;
    run(played, IDLE, 3 * TICK);
    ck_assert(is_lit(played));
    assert_notice(played, "Hello");
}
END_TEST

START_TEST(a_counter_counts_a_repeating_trigger_but_not_a_single_one)
{
    map_text map = begin_floor();
    add_lamp(&map);
    add_point_entity(&map, "trigger_counter", "targetname a target lamp count 3", dvec(0, 0, 0));
    add_trigger_at(&map, _i ? "trigger_multiple" : "trigger_once", "target a wait 1", 0);
    game *played = play(&map);
    run(played, IDLE, 1.9);
    assert_notice(played, _i ? "1 more" : "2 more");
    ck_assert(!is_lit(played));
    run(played, IDLE, 0.3);
    ck_assert(is_lit(played) == _i);
}
END_TEST

START_TEST(each_kind_of_relay_keeps_its_delay)
{
    static const char *const cases[][3] = {
        {"quake", "trigger_relay", "targetname a target lamp delay 2"},
        {"quake3", "target_delay", "targetname a target lamp wait 2"},
        {"halflife", "multi_manager", "targetname a other 0.5 lamp#1 2"},
        {"halflife", "trigger_auto", "target lamp delay 2"}};
    map_text map = begin_floor();
    add_lamp(&map);
    add_point_entity(&map, cases[_i][1], cases[_i][2], dvec(0, 0, 0));
    add_trigger_at(&map, "trigger_once", "target a", 0);
    game *played = play_as(&map, cases[_i][0]);
    run(played, IDLE, 1.9);
    ck_assert(!is_lit(played));
    run(played, IDLE, 0.2);
    ck_assert(is_lit(played));
}
END_TEST

START_TEST(relays_that_fire_each_other_do_not_hang)
{
    map_text map = begin_floor();
    for (int i = 0; i < 3; i++)
        add_point_entity(&map, "trigger_relay", "targetname a target a message Again",
                         dvec(0, 0, 0));
    add_trigger_at(&map, "trigger_once", "target a", 0);
    game *played = play(&map);
    run(played, IDLE, 10);
    assert_notice(played, "Again");
}
END_TEST

START_TEST(killtarget_removes_a_wall_until_a_reset)
{
    map_text map = begin_floor();
    add_door_ahead(&map, "func_wall", "targetname a");
    add_point_entity(&map, "item_key1", "killtarget a", dvec(0, 200, 0));
    game *played = play(&map);
    run(played, FORWARD, 1.5);
    assert_near(position_of(played).x, 240, 0.1);
    put_player(played, 0, 200, STANDING);
    run(played, IDLE, 0.1);
    game_respawn(played);
    run(played, FORWARD, 1.5);
    ck_assert(position_of(played).x > 300);

    game_reset_entities(played);
    game_respawn(played);
    run(played, FORWARD, 1.5);
    assert_near(position_of(played).x, 240, 0.1);
}
END_TEST

START_TEST(a_toggled_wall_goes_and_comes_back)
{
    map_text map = begin_floor();
    add_door_ahead(&map, "func_wall_toggle", "targetname a");
    add_trigger_at(&map, "trigger_multiple", "target a wait 1", 0);
    game *played = play_as(&map, "halflife");
    run(played, IDLE, 0.5);
    ck_assert(!hull_scene_contents_at(played->map->scene, vec3(264, 0, 64)));
    run(played, IDLE, 1);
    ck_assert(hull_scene_contents_at(played->map->scene, vec3(264, 0, 64)));
}
END_TEST

START_TEST(the_skill_decides_which_entities_appear)
{
    map_text map = begin_floor();
    add_door_ahead(&map, "func_wall", "spawnflags 1792");
    game *played = play_level(compile_with_start(&map, "quake"), (skill)_i);
    run(played, FORWARD, 1.5);
    ck_assert((position_of(played).x < 256) == (_i == SKILL_DEATHMATCH));
}
END_TEST

/* ---- Lifts and trains ---- */

START_TEST(a_lift_carries_the_player_up_waits_and_goes_back)
{
    map_text map = begin_floor();
    add_brush_entity(&map, "func_plat", "", dvec(64, -64, 0), dvec(192, 64, 158));
    game *played = play(&map);
    assert_vec3_eq(offset_of(played, 1), vec3(0, 0, -150));
    run(played, FORWARD, 0.35);
    for (int second = 0; second < 6; second++) {
        run(played, IDLE, 1);
        assert_near(position_of(played).z, 158 + STANDING, 0.1);
    }
    game_respawn(played);
    run(played, IDLE, 2.9);
    assert_vec3_near(offset_of(played, 1), AT_REST, 0.01);
    run(played, IDLE, 1.2);
    assert_vec3_eq(offset_of(played, 1), vec3(0, 0, -150));
}
END_TEST

START_TEST(a_named_lift_waits_at_the_top_until_it_is_called)
{
    map_text map = begin_floor();
    add_brush_entity(&map, "func_plat", "targetname a height 100", dvec(64, -64, 92),
                     dvec(192, 64, 108));
    add_trigger_at(&map, "trigger_once", "target a", -128);
    game *played = play(&map);
    put_player(played, 128, 0, 108 + STANDING);
    run(played, IDLE, 1);
    assert_vec3_eq(offset_of(played, 1), AT_REST);
    put_player(played, -128, 0, STANDING);
    run(played, IDLE, 6);
    assert_vec3_near(offset_of(played, 1), vec3(0, 0, -100), 0.01);
    put_player(played, 128, 0, 8 + STANDING);
    run(played, IDLE, 6);
    assert_near(position_of(played).z, 108 + STANDING, 0.1);
}
END_TEST

START_TEST(a_train_carries_the_player_round_its_stops)
{
    /* Quake puts a train's low corner at a stop, and Half-Life its centre. */
    map_text map = begin_floor();
    add_brush_entity(&map, "func_train", "target a speed 200", dvec(500, 500, 0),
                     dvec(628, 628, 8));
    map.offset = _i ? dvec(64, 64, 4) : dvec(0, 0, 0);
    add_point_entity(&map, "path_corner", "targetname a target b", dvec(-64, -64, 0));
    add_point_entity(&map, "path_corner", "targetname b target c wait 1", dvec(136, -64, 0));
    add_point_entity(&map, "path_corner", "targetname c target a wait -1", dvec(136, -64, 200));
    map.offset = dvec(0, 0, 0);
    game *played = play_as(&map, _i ? "halflife" : "quake");
    run(played, IDLE, 1.9);
    assert_vec3_near(position_of(played), vec3(200, 0, 8 + STANDING), 0.1);
    run(played, IDLE, 5);
    assert_vec3_near(position_of(played), vec3(200, 0, 208 + STANDING), 0.1);
    player_turn(&played->player, 90, 0);
    game_use(played);
    run(played, IDLE, 0.5);
    assert_vec3_near(position_of(played), vec3(129.3, 0, 137.3 + STANDING), 0.1);
}
END_TEST

START_TEST(a_named_train_waits_and_stops_at_the_end_of_its_path)
{
    map_text map = begin_floor();
    add_door_ahead(&map, "func_train", "targetname t target a");
    add_point_entity(&map, "path_corner", "targetname a target b", dvec(256, -64, 0));
    add_point_entity(&map, "path_corner", "targetname b", dvec(256, 36, 0));
    add_trigger_at(&map, "trigger_once", "target t delay 2", 0);
    game *played = play(&map);
    run(played, IDLE, 1.9);
    assert_vec3_eq(offset_of(played, 1), AT_REST);
    run(played, IDLE, 5);
    assert_vec3_eq(offset_of(played, 1), vec3(0, 100, 0));
}
END_TEST

/* ---- Volumes ---- */

START_TEST(each_kind_of_teleporter_moves_and_turns_the_player)
{
    map_text map = begin_floor();
    add_lamp(&map);
    if (_i == 0)
        add_trigger_at(&map, "trigger_teleport", "target exit", 64);
    else if (_i == 1)
        add_point_entity(&map, "misc_teleporter", "target exit", dvec(72, 0, 0));
    else
        add_trigger_at(&map, "trigger_multiple", "target relay", 64);
    add_point_entity(&map, "target_teleporter", "targetname relay target exit", dvec(0, 0, 0));
    add_point_entity(&map, "info_teleport_destination", "targetname exit angle 90",
                     dvec(-500, 0, 100));
    add_trigger_at(&map, "trigger_once", "target lamp", 100); /* It is never reached. */
    game *played = play(&map);
    played->player.mover.velocity.x = 10000;
    run(played, IDLE, TICK);
    assert_vec3_near(position_of(played), vec3(-500, 0, 127), 0.01);
    assert_vec3_near(player_eye(&played->player, 0), vec3(-500, 0, 149), 0.01);
    assert_near(played->player.yaw, 90, 0);
    run(played, IDLE, 1);
    ck_assert(position_of(played).y > 100 && !is_lit(played));
}
END_TEST

START_TEST(a_pusher_throws_the_player_along_its_angle)
{
    map_text map = begin_floor();
    add_trigger_at(&map, "trigger_push", _i ? "angle -1 speed 600" : "angle -1 speed 60", 0);
    game *played = play_as(&map, _i ? "halflife" : "quake");
    run(played, IDLE, 3 * TICK);
    assert_vec3_near(played->player.mover.velocity, vec3(0, 0, 600), 0.01);
    run(played, IDLE, 0.8);
    assert_near(position_of(played).z, 64 + STANDING + 225, 12);
}
END_TEST

START_TEST(a_jump_pad_throws_the_player_to_its_target)
{
    map_text map = begin_floor();
    add_brush_entity(&map, "trigger_push", "target top", dvec(-32, -32, 0), dvec(32, 32, 8));
    add_point_entity(&map, "target_position", "targetname top", dvec(300, 100, 404));
    game *played = play_as(&map, "quake3");
    run(played, IDLE, 1);
    assert_vec3_near(position_of(played), vec3(300, 100, 400 + STANDING), 8);
}
END_TEST

START_TEST(hurt_kills_only_if_it_is_strong_and_an_exit_says_where_to)
{
    static const char *const cases[][3] = {
        {"trigger_hurt", "dmg 5", "This hurts"},
        {"trigger_hurt", "dmg 1000", "Killed by the trigger_hurt on line 14"},
        {"trigger_multiple", "target end", "Killed by the trigger_multiple"},
        {"trigger_changelevel", "map e9m9", "e9m9"}};
    map_text map = begin_floor();
    add_trigger_at(&map, cases[_i][0], cases[_i][1], 200);
    add_point_entity(&map, "target_kill", "targetname end", dvec(0, 0, 0));
    game *played = play(&map);
    put_player(played, 200, 0, STANDING);
    run(played, IDLE, 0.1);
    assert_notice(played, cases[_i][2]);
    assert_near(position_of(played).x, *cases[_i][2] == 'K' ? 0 : 200, 0.01);
}
END_TEST

START_TEST(an_exit_needs_no_brush)
{
    map_text map = begin_floor();
    add_point_entity(&map, "trigger_changelevel", "map e9m9", dvec(100, 0, 0));
    game *played = play(&map);
    run(played, FORWARD, 1);
    assert_notice(played, "e9m9");
}
END_TEST

START_TEST(absurd_keys_leave_the_player_alone)
{
    static const char *const classes[] = {"func_door",   "func_door_rotating", "func_plat",
                                          "func_button", "func_door_secret",   "func_train"};
    static const char *const numbers[] = {"3e38", "-3e38", "1e-38", "nan"};
    const char *n = numbers[_i % 4];
    char keys[200];
    snprintf(keys, sizeof keys,
             "target a speed %s lip %s wait %s height %s distance %s spawnflags %s t_width %s", n,
             n, n, n, n, n, n);
    map_text map = begin_floor();
    add_door_ahead(&map, classes[_i / 4], keys);
    add_point_entity(&map, "path_corner", "targetname a target a", dvec(256, -64, 0));
    game *played = play(&map);
    game_use(played);
    run(played, IDLE, 1);
    assert_vec3_near(position_of(played), vec3(0, 0, STANDING), 0.1);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {a_door_opens_on_approach_stays_while_near_and_shuts,
                                  a_door_that_would_crush_turns_back,
                                  one_locked_door_locks_those_that_it_touches,
                                  a_door_shoves_the_player,
                                  a_door_may_start_open,
                                  a_pair_of_doors_with_one_name_toggles,
                                  a_secret_door_draws_back_and_then_slides,
                                  a_button_is_pressed_by_touch_fires_when_in_and_comes_out,
                                  a_thin_trigger_is_noticed_at_speed_but_not_in_flight,
                                  relays_that_fire_each_other_do_not_hang,
                                  killtarget_removes_a_wall_until_a_reset,
                                  a_toggled_wall_goes_and_comes_back,
                                  a_lift_carries_the_player_up_waits_and_goes_back,
                                  a_named_lift_waits_at_the_top_until_it_is_called,
                                  a_named_train_waits_and_stops_at_the_end_of_its_path,
                                  a_jump_pad_throws_the_player_to_its_target,
                                  an_exit_needs_no_brush,
                                  NULL};
    Suite *suite = suite_of("walk_entities", tests);
    suite_add_loop(suite, doors_that_touch_or_share_a_team_move_as_one, 4);
    suite_add_loop(suite, a_locked_door_gives_its_message_and_opens_by_the_use_key, 3);
    suite_add_loop(suite, a_hinged_door_swings_away_from_the_player, 2);
    suite_add_loop(suite, what_has_health_must_be_shot, 3);
    suite_add_loop(suite, a_counter_counts_a_repeating_trigger_but_not_a_single_one, 2);
    suite_add_loop(suite, each_kind_of_relay_keeps_its_delay, 4);
    suite_add_loop(suite, the_skill_decides_which_entities_appear, 4);
    suite_add_loop(suite, a_train_carries_the_player_round_its_stops, 2);
    suite_add_loop(suite, each_kind_of_teleporter_moves_and_turns_the_player, 3);
    suite_add_loop(suite, a_pusher_throws_the_player_along_its_angle, 2);
    suite_add_loop(suite, hurt_kills_only_if_it_is_strong_and_an_exit_says_where_to, 4);
    suite_add_loop(suite, absurd_keys_leave_the_player_alone, 24);
    return suite;
}
