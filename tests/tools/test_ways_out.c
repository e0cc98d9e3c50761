/* Each way in which hulldump --playable knows that a player can leave a deep pit. Beside each is
 * the same thing made useless, which must leave the pit a trap. */
#include "support/playtests.h"
#include "support/suite.h"

#include "hulldump/playable/reach.h"
#include "mapcc/base/heap.h"

#define DEPTH 192

typedef void way_out(map_text *map, bool works);

static void add_trigger(map_text *map, const char *classname, double bottom)
{
    map_entity(map, classname);
    map_box(map, dvec(96, -32, bottom), dvec(160, 32, bottom + 16), "trigger");
}

/* On the pit's floor, or else buried under it. */
static double trigger_height(bool works)
{
    return works ? -DEPTH : -DEPTH - 32;
}

static void add_marker(map_text *map, const char *classname, dvec3 origin)
{
    map_key(map, "target", "there");
    map_point_entity(map, classname, origin);
    map_key(map, "targetname", "there");
}

static void stairs(map_text *map, bool works)
{
    for (int i = 0; i < 4; i++)
        map_box(map, dvec(0, 16, -DEPTH), dvec(160 - 40 * i, 64, (works ? -152 : -140) + 40 * i),
                "step");
}

static void water(map_text *map, bool works)
{
    map_box(map, dvec(0, -64, -DEPTH), dvec(192, 64, works ? -16 : -48), "*water1");
}

static void lava(map_text *map, bool works)
{
    map_box(map, dvec(96, -64, -DEPTH), dvec(192, 64, 8 - DEPTH), works ? "*lava1" : "*water1");
}

static void hurt(map_text *map, bool works)
{
    add_trigger(map, "trigger_hurt", trigger_height(works));
}

static void level_exit(map_text *map, bool works)
{
    add_trigger(map, works ? "trigger_changelevel" : "trigger_once", -DEPTH);
}

static void relayed_exit(map_text *map, bool works)
{
    add_trigger(map, "trigger_multiple", -DEPTH);
    add_marker(map, works ? "target_changelevel" : "target_speaker", dvec(0, 0, 100));
}

static void teleporter(map_text *map, bool works)
{
    add_trigger(map, "trigger_teleport", -DEPTH);
    add_marker(map, "info_teleport_destination", works ? dvec(-64, 0, 0) : dvec(32, 0, -DEPTH));
}

static void pusher(map_text *map, bool works)
{
    add_trigger(map, "trigger_push", -DEPTH);
    map_key(map, "angle", "-1");
    map_key(map, "speed", works ? "65" : "40");
}

static void jump_pad(map_text *map, bool works)
{
    add_trigger(map, "trigger_push", -DEPTH);
    add_marker(map, "target_position", dvec(32, 0, works ? 64 : -96));
}

static void lift(map_text *map, bool works)
{
    map_entity(map, "func_plat");
    map_key(map, "height", works ? "184" : "96");
    map_box(map, dvec(0, -32, -8), dvec(64, 32, 0), "lift");
}

static void rising_door(map_text *map, bool works)
{
    map_entity(map, "func_door");
    map_key(map, "angle", "-1");
    map_key(map, "lip", works ? "-168" : "-64");
    map_box(map, dvec(0, -32, -DEPTH), dvec(64, 32, 8 - DEPTH), "lift");
}

static void train(map_text *map, bool works)
{
    map_entity(map, "func_train");
    map_box(map, dvec(0, 0, 100), dvec(64, 64, 108), "lift");
    add_marker(map, "path_corner", dvec(128, 0, -DEPTH));
    map_key(map, "target", "top");
    map_point_entity(map, "path_corner", dvec(0, 0, works ? -16 : -96));
    map_key(map, "targetname", "top");
    map_key(map, "target", "there");
}

static void stairs_behind(map_text *map, const char *classname)
{
    stairs(map, true);
    map_entity(map, classname);
    map_box(map, dvec(0, 8, -DEPTH), dvec(192, 16, 192), "door");
    map_box(map, dvec(0, 16, -DEPTH), dvec(8, 64, 0), "door");
}

static void door(map_text *map, bool works)
{
    stairs_behind(map, works ? "func_door" : "func_wall");
}

static void removed_wall(map_text *map, bool works)
{
    stairs_behind(map, "func_wall");
    map_key(map, "targetname", "wall");
    map_point_entity(map, "trigger_relay", dvec(0, 0, 100));
    map_key(map, "killtarget", works ? "wall" : "another");
}

static void wall_of_one_mode(map_text *map, bool works)
{
    stairs_behind(map, "func_wall");
    map_key(map, "spawnflags", works ? "2048" : "0");
}

/* A teleporter that may be off does not bar the way to the stairs behind it. */
static void past_a_teleporter(map_text *map, bool works)
{
    stairs_behind(map, "trigger_teleport");
    if (works)
        map_key(map, "targetname", "switched");
    add_marker(map, "info_teleport_destination", dvec(64, -40, -DEPTH));
}

static way_out *const ways[] = {
    stairs,           water,      lava,   hurt,         level_exit,
    relayed_exit,     teleporter, pusher, jump_pad,     lift,
    rising_door,      train,      door,   removed_wall, wall_of_one_mode,
    past_a_teleporter};

START_TEST(a_pit_is_a_trap_unless_its_way_out_works)
{
    tools_use_folder("ways_out");
    for (int works = 0; works < 2; works++) {
        map_text map = begin_pit(DEPTH);
        ways[_i](&map, works);
        bake_pit(&map);
        const char *out = find_faults("");
        assert_faults(out, 0, !works, 0);
    }
}
END_TEST

START_TEST(a_ladder_is_a_volume_or_a_face)
{
    static const char *const rules[] = {"tool rungs contents=ladder\n",
                                        "tool rungs flags=ladder\n"};
    tools_use_folder("ways_out");
    tools_write("ladder.rules", rules[_i]);
    for (int works = 0; works < 2; works++) {
        map_text map = begin_pit(DEPTH);
        map_box(&map, dvec(0, -16, -DEPTH), dvec(4, 16, works ? 0 : -128), "rungs");
        map_point_entity(&map, "info_player_start", PIT_SPAWN);
        tools_bake("level.hull", &map, &(mapcc_options){.rules_path = tools_path("ladder.rules")});
        const char *out = find_faults("");
        assert_faults(out, 0, !works, 0);
    }
}
END_TEST

START_TEST(a_player_falls_through_a_trapdoor_but_not_through_a_lift)
{
    tools_use_folder("ways_out");
    map_text map = begin_pit(DEPTH);
    map_entity(&map, "func_door");
    map_key(&map, "angle", _i == 0 ? "-2" : "0");
    map_box(&map, dvec(0, -64, -64), dvec(192, 64, 0), "lid");
    bake_pit(&map);
    const char *out = find_faults("");
    assert_faults(out, 0, _i, 0);
}
END_TEST

START_TEST(a_swimmer_finds_a_tight_tunnel)
{
    tools_use_folder("ways_out");
    map_text map = begin_pit(DEPTH);
    double height = _i == 0 ? 64 : 52;
    map_box(&map, dvec(0, -64, -DEPTH), dvec(192, 64, -8), "*water1");
    map_box(&map, dvec(96, -64, -DEPTH), dvec(112, 64, -150), "wall");
    map_box(&map, dvec(96, -64, -150 + height), dvec(112, 64, 192), "wall");
    map_box(&map, dvec(96, -64, -DEPTH), dvec(112, -3, 192), "wall");
    map_box(&map, dvec(96, 37, -DEPTH), dvec(112, 64, 192), "wall");
    map_point_entity(&map, "item_health", dvec(176, -48, 8 - DEPTH));
    bake_pit(&map);
    const char *out = find_faults("");
    assert_faults(out, 0, 0, _i);
}
END_TEST

static void explore_with_little_effort(void *context)
{
    const hull_world *world = context;
    hull_aabb bounds = {{-1024, -1024, -16}, {1024, 1024, 0}};
    uint32_t *spawns = NULL;
    arrput(spawns, 1);
    reach_graph graph = explore_playfield(lay_out_playfield(world, "quake", bounds, quake_player()),
                                          spawns, 16, 5000);
    assert_near(graph.spacing, 64, 0);
    ck_assert_uint_ge(arrlenu(graph.nodes), 1024); /* The floor is 32 cells each way. */
    ck_assert_ptr_nonnull(graph.escapes);
}

START_TEST(a_level_that_is_too_large_is_explored_whole_in_larger_cells)
{
    map_text map = map_begin();
    map_box(&map, dvec(-1024, -1024, -16), dvec(1024, 1024, 0), "plain");
    map_point_entity(&map, "info_player_start", PIT_SPAWN);
    test_hull hull = bake_map(&map);
    heap *memory = heap_open(0);
    ck_assert(heap_run(memory, explore_with_little_effort, &hull.world));
    heap_close(memory);
    test_hull_free(&hull);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {a_level_that_is_too_large_is_explored_whole_in_larger_cells,
                                  NULL};
    Suite *suite = suite_of("ways out", tests);
    suite_add_loop(suite, a_pit_is_a_trap_unless_its_way_out_works, sizeof ways / sizeof *ways);
    suite_add_loop(suite, a_ladder_is_a_volume_or_a_face, 2);
    suite_add_loop(suite, a_player_falls_through_a_trapdoor_but_not_through_a_lift, 2);
    suite_add_loop(suite, a_swimmer_finds_a_tight_tunnel, 2);
    return suite;
}
