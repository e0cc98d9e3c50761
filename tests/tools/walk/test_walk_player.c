/* How hullwalk's player moves. Loop tests run as a box, and then as a capsule. */
#include "hullwalk/game/inspect.h"
#include "playing.h"

static game *play_shaped(map_text *map, const char *game_name, int is_capsule)
{
    game *played = play_as(map, game_name);
    if (is_capsule)
        game_toggle_shape(played);
    ck_assert_uint_eq(player_def(&played->player).shape.kind,
                      is_capsule ? HULL_SHAPE_CAPSULE : HULL_SHAPE_BOX);
    return played;
}

static game *play_with_block(dvec3 mins, dvec3 maxs, int is_capsule)
{
    map_text map = begin_floor();
    map_box(&map, mins, maxs, "block");
    return play_shaped(&map, "quake", is_capsule);
}

START_TEST(runs_at_320_in_any_direction_and_stops)
{
    map_text map = begin_floor();
    game *played = play_shaped(&map, "quake", _i);
    const hull_vec3 *velocity = &played->player.mover.velocity;
    run(played, FORWARD, 0.5);
    assert_vec3_near(*velocity, vec3(320, 0, 0), 0.1);
    run(played, (controls){.forward = -1, .right = 1}, 2);
    assert_vec3_near(*velocity, vec3(-226.3, -226.3, 0), 0.2);
    run(played, IDLE, 0.5);
    assert_vec3_eq(*velocity, vec3(0, 0, 0));
    run(played, (controls){.forward = 1, .slow = true}, 0.5);
    assert_near(velocity->x, 128, 0.1);
}
END_TEST

START_TEST(jumps_by_the_maps_gravity)
{
    /* v * v / 2g, less half a tick's rise. */
    static const double heights[] = {45, 186.8};
    map_text map = begin_floor();
    map_key(&map, "gravity", _i ? "200" : "0");
    game *played = play(&map);
    float top = 0;
    run(played, (controls){.jump = true}, TICK);
    for (int tick = 0; tick < 200; tick++) {
        run(played, IDLE, TICK);
        top = fmaxf(top, position_of(played).z - STANDING);
    }
    assert_near(top, heights[_i], 0.5);
    ck_assert(played->player.mover.grounded);
}
END_TEST

START_TEST(jumps_onto_the_ledges_that_the_playable_check_does)
{
    double height = _i ? 46 : 44;
    game *played = play_with_block(dvec(64, -64, 0), dvec(2000, 64, height), false);
    run(played, FORWARD, 1);
    run(played, (controls){.forward = 1, .jump = true}, TICK);
    run(played, FORWARD, 1);
    assert_near(position_of(played).z, STANDING + (_i ? 0 : height), 0.1);
}
END_TEST

START_TEST(climbs_a_step_with_the_view_smoothed)
{
    game *played = play_with_block(dvec(64, -64, 0), dvec(1000, 64, 16), _i);
    for (int tick = 0; tick < 60; tick++) {
        run(played, FORWARD, TICK);
        float rise = player_eye(&played->player, 1).z - player_eye(&played->player, 0).z;
        require(rise < 4, "the eye jumped by %g", (double)rise);
    }
    assert_near(player_eye(&played->player, 1).z, 16 + STANDING + 22, 0.1);
    ck_assert(!played->player.blocker.blocked);
}
END_TEST

START_TEST(a_wall_stops_it_and_is_named_with_its_line)
{
    game *played = play_with_block(dvec(64, -64, 0), dvec(80, 64, 128), _i);
    run(played, FORWARD, 1);
    run(played, (controls){.jump = true}, 1); /* A landing does not take the wall's place. */
    assert_near(position_of(played).x, 48, 0.1);
    description told = describe_hit(played, "maps/a.map", &played->player.blocker);
    ck_assert_str_eq(told.solid.text, "a.map:13: brush, solid, texture block");
    ck_assert_str_eq(told.entity.text, "a.map:3: worldspawn");
}
END_TEST

START_TEST(crouches_through_a_tunnel_and_cannot_stand_in_it)
{
    game *played = play_with_block(dvec(64, -64, 36), dvec(256, 64, 128), _i);
    run(played, FORWARD, 1);
    ck_assert(position_of(played).x < 64);
    run(played, (controls){.forward = 1, .crouch = true}, 0.8);
    run(played, IDLE, 0.5);
    ck_assert(played->player.is_crouched && position_of(played).x > 128);
    ck_assert(player_eye(&played->player, 1).z < 32);
    run(played, FORWARD, 2);
    ck_assert(!played->player.is_crouched && position_of(played).x > 272);
}
END_TEST

START_TEST(slides_on_ice)
{
    map_text map = begin_floor();
    map_box(&map, dvec(-64, -64, 0), dvec(1000, 64, 1), "common/slick");
    game *played = play_as(&map, "quake3");
    run(played, FORWARD, 0.5);
    run(played, IDLE, 1);
    assert_near(played->player.mover.velocity.x, 320, 0.1);
}
END_TEST

/* The water is 256 deep, and has a bank at x = 128. */
static game *play_in_pool(double bank_height, int is_capsule)
{
    map_text map = begin_floor();
    map_box(&map, dvec(-512, -512, 0), dvec(128, 512, 256), "*water");
    map_box(&map, dvec(128, -512, 0), dvec(1024, 512, 256 + bank_height), "bank");
    return play_shaped(&map, "quake", is_capsule);
}

START_TEST(swims_up_floats_sinks_and_dives)
{
    game *played = play_in_pool(16, _i);
    run(played, (controls){.jump = true}, 3);
    assert_near(position_of(played).z, 256, 24);
    put_player(played, 0, 0, 200);
    run(played, IDLE, 1);
    assert_near(position_of(played).z, 166, 2);
    ck_assert_ptr_nonnull(strstr(describe_player(&played->player).text, "swimming, in water"));
    player_turn(&played->player, 90, 0);
    run(played, FORWARD, 1);
    assert_vec3_near(position_of(played), vec3(0, 0, STANDING), 0.1);
}
END_TEST

START_TEST(leaps_out_of_water_onto_a_low_bank_only)
{
    game *played = play_in_pool(28, _i);
    run(played, (controls){.forward = 1, .jump = true}, 2);
    run(played, FORWARD, 1);
    assert_near(position_of(played).z, 256 + 28 + STANDING, 0.1);

    played = play_in_pool(64, _i);
    run(played, (controls){.forward = 1, .jump = true}, 4);
    ck_assert(position_of(played).x < 128 && position_of(played).z < 280);
}
END_TEST

/* Up a wall at x = 64 that is 256 high: Half-Life's volume, or Quake 3's face. */
static game *play_at_ladder(int variant)
{
    bool is_volume = variant / 2;
    map_text map = begin_floor();
    map_box(&map, dvec(64, -256, 0), dvec(1024, 256, 256), "wall");
    if (is_volume)
        add_brush_entity(&map, "func_ladder", "", dvec(60, -16, 0), dvec(64, 16, 256));
    else
        map_box(&map, dvec(60, -16, 0), dvec(64, 16, 256), "common/ladder");
    return play_shaped(&map, is_volume ? "halflife" : "quake3", variant % 2);
}

START_TEST(climbs_a_ladder_hangs_on_and_steps_off_the_top)
{
    game *played = play_at_ladder(_i);
    run(played, FORWARD, 0.8);
    float height = position_of(played).z;
    player_turn(&played->player, 0, 180);
    run(played, IDLE, 1);
    ck_assert(height > 100 && played->player.gait == GAIT_CLIMBING);
    assert_near(position_of(played).z, height, 0.01);
    player_turn(&played->player, 0, 180);
    run(played, FORWARD, 2);
    assert_near(position_of(played).z, 256 + STANDING, 0.1);
    ck_assert(position_of(played).x > 128);
}
END_TEST

START_TEST(climbs_down_a_ladder_or_jumps_off)
{
    game *played = play_at_ladder(_i);
    run(played, FORWARD, 1);
    hull_vec3 high = position_of(played);
    run(played, (controls){.forward = -1}, 0.25);
    player_turn(&played->player, 60, 0);
    run(played, FORWARD, 0.25);
    assert_vec3_near(position_of(played), vec3(high.x, 0, high.z - 100), 0.1);
    run(played, (controls){.forward = -1}, 1);
    ck_assert(played->player.mover.grounded && position_of(played).x < 0);

    put_player(played, high.x, 0, high.z);
    run(played, (controls){.jump = true}, TICK);
    run(played, IDLE, 1.5);
    ck_assert(played->player.mover.grounded && position_of(played).x < -64);
}
END_TEST

START_TEST(flies_through_walls_and_cannot_land_inside_one)
{
    game *played = play_with_block(dvec(64, -256, 0), dvec(576, 256, 256), _i);
    game_toggle_flying(played);
    run(played, FORWARD, 0.5);
    run(played, (controls){.jump = true}, 0.15);
    game_toggle_flying(played);
    assert_notice(played, "no room");
    assert_vec3_near(position_of(played), vec3(320, 0, STANDING + 96), 0.1);
    run(played, FORWARD, 0.5);
    game_toggle_flying(played);
    run(played, IDLE, 1);
    assert_vec3_near(position_of(played), vec3(640, 0, STANDING), 0.1);
}
END_TEST

START_TEST(respawns_after_falling_out)
{
    map_text map = begin_floor();
    game *played = play(&map);
    put_player(played, 2000, 0, 0);
    run(played, IDLE, 2);
    assert_notice(played, "fell out");
    assert_vec3_near(position_of(played), vec3(0, 0, STANDING), 0.1);
}
END_TEST

START_TEST(visits_each_spawn_point_the_best_first)
{
    map_text map = begin_floor();
    add_point_entity(&map, "spawn_point", "angles 0,45,0", dvec(300, 0, 0));
    add_point_entity(&map, "info_player_intermission", "", dvec(200, 0, STANDING));
    add_point_entity(&map, "info_player_deathmatch", "angle 90", dvec(100, 0, STANDING));
    game *played = play(&map);
    static const double expected[][2] = {{0, 0}, {100, 90}, {300, 45}, {0, 0}};
    for (int i = 0; i < 4; i++) {
        assert_vec3_near(position_of(played), vec3(expected[i][0], 0, STANDING), 0.1);
        assert_near(played->player.yaw, expected[i][1], 0);
        game_next_spawn(played);
    }
}
END_TEST

START_TEST(flies_in_a_map_with_no_spawn_point)
{
    const char *text = "{\n\"classname\" \"worldspawn\"\n}\n";
    game *played = play_level(level_compile(text, strlen(text), (mapcc_options){0}), SKILL_NORMAL);
    game_next_spawn(played);
    run(played, IDLE, 1);
    assert_notice(played, "no spawn point");
    ck_assert(played->player.gait == GAIT_FLYING);
}
END_TEST

START_TEST(the_crosshair_finds_clip_only_while_it_is_shown)
{
    map_text map = begin_floor();
    map_box(&map, dvec(-32, -64, 0), dvec(32, 64, 128), "*water");
    map_box(&map, dvec(64, -64, 0), dvec(80, 64, 128), "clip");
    add_brush_entity(&map, "func_wall", "targetname \x1b[2J", dvec(128, -64, 0),
                     dvec(144, 64, 128));
    game *played = play(&map);
    hull_hit clip = find_aimed(played, CLIP_CONTENTS), wall = find_aimed(played, 0);
    ck_assert_str_eq(describe_hit(played, "a.map", &clip).solid.text,
                     "a.map:21: brush, player_clip+monster_clip, texture clip");
    ck_assert_str_eq(describe_hit(played, "a.map", &wall).entity.text,
                     "a.map:30: func_wall, targetname \\x1b[2J");
    player_turn(&played->player, -90, 0);
    ck_assert(!find_aimed(played, CLIP_CONTENTS).object);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {slides_on_ice,
                                  respawns_after_falling_out,
                                  visits_each_spawn_point_the_best_first,
                                  flies_in_a_map_with_no_spawn_point,
                                  the_crosshair_finds_clip_only_while_it_is_shown,
                                  NULL};
    Suite *suite = suite_of("walk_player", tests);
    suite_add_loop(suite, runs_at_320_in_any_direction_and_stops, 2);
    suite_add_loop(suite, jumps_by_the_maps_gravity, 2);
    suite_add_loop(suite, jumps_onto_the_ledges_that_the_playable_check_does, 2);
    suite_add_loop(suite, climbs_a_step_with_the_view_smoothed, 2);
    suite_add_loop(suite, a_wall_stops_it_and_is_named_with_its_line, 2);
    suite_add_loop(suite, crouches_through_a_tunnel_and_cannot_stand_in_it, 2);
    suite_add_loop(suite, swims_up_floats_sinks_and_dives, 2);
    suite_add_loop(suite, leaps_out_of_water_onto_a_low_bank_only, 2);
    suite_add_loop(suite, climbs_a_ladder_hangs_on_and_steps_off_the_top, 4);
    suite_add_loop(suite, climbs_down_a_ladder_or_jumps_off, 4);
    suite_add_loop(suite, flies_through_walls_and_cannot_land_inside_one, 2);
    return suite;
}
