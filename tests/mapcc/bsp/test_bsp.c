/* Solid and open space, connected spaces, leaks and their trails. */
#include "hull.h"
#include "hull_space.h"
#include "src/file/format.h"
#include "src/file/validate.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/random_brushes.h"
#include "support/space_checks.h"
#include "support/suite.h"

#include <string.h>

#define assert_no_fault(check)                                                                     \
    do {                                                                                           \
        const char *fault_ = (check);                                                              \
        require(!fault_, "%s", fault_);                                                            \
    } while (0)

static test_hull bake_with_bsp(map_text *map)
{
    test_hull hull = bake_text(map_end(map), NULL);
    map_free(map);
    return hull;
}

/* A room from -128 to 128 whose walls meet only along their edges, with none on the +X side. */
static void add_open_room(map_text *map, const brush_pose *pose)
{
    for (int side = 0; side < 6; side++) {
        dvec3 mins = dvec(-128, -128, -128), maxs = dvec(128, 128, 128);
        mins.at[side % 3] = side < 3 ? -144 : 128;
        maxs.at[side % 3] = side < 3 ? -128 : 144;
        if (side != 3)
            map_posed_box(map, pose, mins, maxs, "wall");
    }
}

static map_text begin_open_room(void)
{
    map_text map = map_begin();
    brush_pose pose = upright_pose(dvec(0, 0, 0));
    add_open_room(&map, &pose);
    return map;
}

static void add_last_wall(map_text *map, const char *texture)
{
    map_box(map, dvec(128, -128, -128), dvec(144, 128, 128), texture);
}

/* Closes the +X side but for a hole, whose corners are given as y and z. */
static void add_wall_with_hole(map_text *map, const brush_pose *pose, dvec3 low, dvec3 high)
{
    map_posed_box(map, pose, dvec(128, -128, -128), dvec(144, low.y, 128), "wall");
    map_posed_box(map, pose, dvec(128, high.y, -128), dvec(144, 128, 128), "wall");
    map_posed_box(map, pose, dvec(128, -128, -128), dvec(144, 128, low.z), "wall");
    map_posed_box(map, pose, dvec(128, -128, high.z), dvec(144, 128, 128), "wall");
}

START_TEST(points_are_in_solid_the_level_a_pocket_or_the_void)
{
    map_text map = map_begin();
    map_room(&map, dvec(0, 0, 0), dvec(256, 128, 128), 16, "wall");
    map_room(&map, dvec(272, 0, 0), dvec(400, 128, 128), 16, "wall");
    map_room(&map, dvec(416, 0, 0), dvec(500, 128, 128), 16, "wall");
    map_point_entity(&map, "light", dvec(450, 64, 64));
    map_point_entity(&map, "light", dvec(32, 64, 64));
    map_point_entity(&map, "light", dvec(200, 64, 64));
    map_entity(&map, "func_door");
    map_box(&map, dvec(100, 0, 0), dvec(116, 128, 128), "wood");
    test_hull hull = bake_with_bsp(&map);
    const hull_world *world = &hull.world;

    ck_assert(hull_is_sealed(world));
    ck_assert_uint_eq(hull_space_count(world), 4);
    ck_assert_int_eq(hull_place_at(world, vec3(-8, 64, 64)), HULL_PLACE_SOLID);
    ck_assert_int_eq(hull_place_at(world, vec3(108, 64, 64)), HULL_PLACE_LEVEL);
    ck_assert_int_eq(hull_place_at(world, vec3(300, 64, 64)), HULL_PLACE_POCKET);
    ck_assert_int_eq(hull_place_at(world, vec3(-17, 64, 64)), HULL_PLACE_OUTSIDE);
    ck_assert_int_eq(hull_place_at(world, vec3(3e38, -3e38, 64)), HULL_PLACE_OUTSIDE);
    ck_assert_int_eq(hull_place_at(world, vec3(NAN, 64, 64)), HULL_PLACE_UNKNOWN);
    ck_assert_uint_eq(hull_space_at(world, vec3(-8, 64, 64)), HULL_NONE);
    ck_assert_uint_eq(hull_space_at(world, vec3(420, 1, 1)), 1);
    ck_assert_uint_eq(hull_space_at(world, vec3(1, 1, 1)), 2);
    ck_assert_uint_eq(hull_space_at(world, vec3(255, 1, 1)), 2);

    hull_space space;
    ck_assert(hull_get_space(world, 2, &space));
    ck_assert_uint_eq(space.first_entity, 2);
    ck_assert_uint_eq(space.entity_count, 2);
    assert_vec3_eq(space.bounds.mins, vec3(0, 0, 0));
    assert_vec3_eq(space.bounds.maxs, vec3(256, 128, 128));
    ck_assert(!hull_get_space(world, 4, &space));
    ck_assert(!hull_get_leak(world, &(hull_leak){0}));
    test_hull_free(&hull);
}
END_TEST

START_TEST(a_hull_without_a_bsp_knows_no_place)
{
    map_text map = begin_open_room();
    add_last_wall(&map, "wall");
    map_point_entity(&map, "light", dvec(0, 0, 0));
    test_hull hull = bake_map(&map);
    ck_assert_int_eq(hull_place_at(&hull.world, vec3(0, 0, 0)), HULL_PLACE_UNKNOWN);
    ck_assert_uint_eq(hull_space_count(&hull.world), 0);
    ck_assert(!hull_is_sealed(&hull.world));
    test_hull_free(&hull);
}
END_TEST

static const struct {
    const char *classname, *texture;
    bool seals;
} last_walls[] = {
    {NULL, "wall", true},
    {NULL, "sky1", true},
    {NULL, "skip", true},
    {"func_detail", "wall", true},
    {"func_group", "wall", true},
    {NULL, "clip", false},
    {NULL, "*water", false},
    {"func_wall", "wall", false},
    {"func_detail_illusionary", "wall", false},
};

START_TEST(what_stops_a_shot_seals_and_so_does_sky)
{
    map_text map = begin_open_room();
    if (last_walls[_i].classname)
        map_entity(&map, last_walls[_i].classname);
    add_last_wall(&map, last_walls[_i].texture);
    map_point_entity(&map, "light", dvec(0, 0, 0));
    test_hull hull = bake_with_bsp(&map);
    ck_assert_int_eq(hull_is_sealed(&hull.world), last_walls[_i].seals);
    if (!last_walls[_i].seals)
        assert_no_fault(check_trail(&hull.world, true));
    test_hull_free(&hull);
}
END_TEST

static const struct {
    double origin[3];
    const char *no_fill;
    bool with_light_inside;
    hull_seal seal;
} lone_entities[] = {
    {{0, 0, 136}, "0", false, HULL_SEAL_UNKNOWN}, /* In the ceiling. */
    {{0, 0, -128}, "0", false, HULL_SEAL_SEALED}, /* On the floor. */
    {{0, 0, 144}, "0", false, HULL_SEAL_LEAKS},   /* On the roof. */
    {{0, 0, 144}, "0", true, HULL_SEAL_SEALED},     {{0, 0, 145}, "0", true, HULL_SEAL_LEAKS},
    {{0, 0, 145}, "1", true, HULL_SEAL_SEALED},     {{9000, 0, 0}, "0", true, HULL_SEAL_LEAKS},
    {{-9000, 9000, 0}, "0", true, HULL_SEAL_LEAKS},
};

START_TEST(only_entities_in_the_open_are_flooded_from)
{
    map_text map = begin_open_room();
    add_last_wall(&map, "wall");
    const double *origin = lone_entities[_i].origin;
    map_point_entity(&map, "info_null", dvec(origin[0], origin[1], origin[2]));
    map_key(&map, "_nofill", lone_entities[_i].no_fill);
    if (lone_entities[_i].with_light_inside)
        map_point_entity(&map, "light", dvec(0, 0, 0));
    test_hull hull = bake_with_bsp(&map);
    const hull_file_info *info = hull.world.sections[HULL_SECTION_INFO];
    ck_assert_uint_eq(info->seal, lone_entities[_i].seal);
    if (info->seal == HULL_SEAL_LEAKS)
        assert_no_fault(check_trail(&hull.world, true));
    test_hull_free(&hull);
}
END_TEST

START_TEST(a_world_with_no_brush_is_all_outside)
{
    map_text map = map_begin();
    map_point_entity(&map, "light", dvec(1, 2, 3));
    test_hull hull = bake_with_bsp(&map);
    ck_assert_int_eq(hull_place_at(&hull.world, vec3(0, 0, 0)), HULL_PLACE_OUTSIDE);
    assert_no_fault(check_trail(&hull.world, true));
    test_hull_free(&hull);
}
END_TEST

START_TEST(a_leak_names_the_nearest_entity_and_the_hole)
{
    map_text map = begin_open_room();
    brush_pose pose = upright_pose(dvec(0, 0, 0));
    add_wall_with_hole(&map, &pose, dvec(0, 100, -60), dvec(0, 104, -56));
    map_box(&map, dvec(0, -64, -128), dvec(16, 128, 128), "wall");
    map_point_entity(&map, "light", dvec(-100, 100, 0));
    map_point_entity(&map, "light", dvec(64, -100, 0));
    test_hull hull = bake_with_bsp(&map);
    hull_leak leak;
    ck_assert(hull_get_leak(&hull.world, &leak));
    ck_assert_uint_eq(leak.entity, 2);
    assert_vec3_near(leak.exit, vec3(136, 102, -58), 12);
    ck_assert_uint_le(leak.trail_count, 4);
    assert_no_fault(check_trail(&hull.world, true));
    ck_assert_int_eq(hull_place_at(&hull.world, vec3(-100, 0, 0)), HULL_PLACE_OUTSIDE);
    test_hull_free(&hull);
}
END_TEST

START_TEST(a_trail_goes_round_triangles_where_it_can)
{
    map_text map = map_begin();
    map_box(&map, dvec(-512, -512, -16), dvec(512, 512, 0), "floor");
    map_point_entity(&map, "light", dvec(0, 0, 32));
    dvec3 awning[3] = {dvec(-100, -100, 64), dvec(100, -100, 64), dvec(0, 100, 64)};
    map_mesh(&map, awning, 3, NULL, 1);
    test_hull hull = bake_with_bsp(&map);
    assert_no_fault(check_trail(&hull.world, true));
    test_hull_free(&hull);
}
END_TEST

/* Any angle and offset, with clutter whose planes cross the gap. */
static test_hull bake_room_with_gap(random_state *random, double width, double length)
{
    double reach = random_below(random, 3) == 0 ? 30000 : 500;
    dvec3 origin = random_point(random, dvec(-reach, -reach, -reach), dvec(reach, reach, reach));
    brush_pose pose = random_below(random, 4) ? turned_pose(random, origin) : upright_pose(origin);
    map_text map = map_begin();
    add_open_room(&map, &pose);
    dvec3 low = random_point(random, dvec(0, -100, -100), dvec(0, 100, 0));
    add_wall_with_hole(&map, &pose, low, dvec_add(low, dvec(0, width, length)));
    for (int i = 0; i < 6; i++) {
        dvec3 centre = random_point(random, dvec(-150, -150, -150), dvec(30, 150, 150));
        map_assorted_brush(&map, random, pose_point(&pose, centre), 32, "clutter");
    }
    /* Its face is in the plane of the gap's side, or within a hair of it. */
    double hair = random_below(random, 2) * random_between(random, -0.02, 0.08);
    map_posed_box(&map, &pose, dvec(200, low.y - 50, -50), dvec(250, low.y + hair, 50), "fin");
    map_point_entity(&map, "light", pose_point(&pose, dvec(110, 0, 0)));
    return bake_with_bsp(&map);
}

START_TEST(a_gap_under_a_256th_never_leaks)
{
    random_state random = {1};
    for (int i = 0; i < 150; i++) {
        test_hull hull = bake_room_with_gap(&random, random_between(&random, 0, 0.99 / 256), 100);
        require(hull_is_sealed(&hull.world), "room %d leaks", i);
        test_hull_free(&hull);
    }
}
END_TEST

START_TEST(a_pinhole_of_a_16th_always_leaks_with_a_clear_trail)
{
    random_state random = {2};
    for (int i = 0; i < 150; i++) {
        test_hull hull = bake_room_with_gap(&random, 1.0 / 16, i % 2 ? 100 : 1.0 / 16);
        const char *fault = check_trail(&hull.world, true);
        require(!fault, "room %d: %s", i, fault);
        test_hull_free(&hull);
    }
}
END_TEST

START_TEST(a_gap_in_between_is_sealed_or_has_a_clear_trail)
{
    random_state random = {3};
    int leaks = 0;
    for (int i = 0; i < 150; i++) {
        test_hull hull = bake_room_with_gap(&random, random_between(&random, 0.004, 0.03), 100);
        const char *fault = hull_is_sealed(&hull.world) ? NULL : check_trail(&hull.world, true);
        require(!fault, "room %d: %s", i, fault);
        leaks += !hull_is_sealed(&hull.world);
        test_hull_free(&hull);
    }
    ck_assert(leaks > 0 && leaks < 150);
}
END_TEST

static void assert_matches_traces(const hull_world *world, uint32_t count)
{
    ck_assert_uint_gt(hull_space_count(world), 0);
    assert_no_fault(check_solid_agrees(world, count, 1));
    assert_no_fault(check_spaces_connect(world, count, 2));
}

START_TEST(random_brushes_agree_with_traces_on_any_number_of_threads)
{
    static const double offsets[] = {0, 30000, -900000};
    random_state random = {(uint64_t)_i};
    map_text map = map_begin();
    map.offset = dvec(offsets[_i], offsets[_i], offsets[_i]);
    for (int i = 0; i < 400; i++) {
        dvec3 centre = random_point(&random, dvec(-400, -400, -200), dvec(400, 400, 200));
        map_assorted_brush(&map, &random, centre, 64, "rock");
    }
    test_hull threaded = bake_text(map_end(&map), &(mapcc_options){.threads = 5});
    test_hull alone = bake_text(map.text, NULL);
    map_free(&map);
    ck_assert_uint_eq(alone.baked.size, threaded.baked.size);
    ck_assert(memcmp(alone.baked.bytes, threaded.baked.bytes, alone.baked.size) == 0);
    assert_matches_traces(&alone.world, 10000);
    test_hull_free(&alone);
    test_hull_free(&threaded);
}
END_TEST

START_TEST(a_blade_is_not_solid_beyond_its_edge)
{
    random_state random = {4};
    brush_pose pose = turned_pose(&random, dvec(0, 0, 0));
    dvec3 corners[6];
    for (int i = 0; i < 6; i++)
        corners[i] = pose_point(&pose, dvec(i < 2 ? 0 : -512, i & 1 ? 64 : -64,
                                            i < 2   ? 0
                                            : i < 4 ? -0.5
                                                    : 0.5));
    map_text map = map_begin();
    map_brush_from_points(&map, corners, 6, "steel");
    test_hull hull = bake_with_bsp(&map);
    ck_assert_int_eq(hull_place_at(&hull.world, dvec_round(pose_point(&pose, dvec(-1, 0, 0)))),
                     HULL_PLACE_SOLID);
    ck_assert_int_eq(hull_place_at(&hull.world, dvec_round(pose_point(&pose, dvec(0.02, 0, 0)))),
                     HULL_PLACE_OUTSIDE);
    test_hull_free(&hull);
}
END_TEST

static void add_round_brush(map_text *map, double slope)
{
    enum {
        SIDES = 600 /* More than the tree may be deep. */
    };
    plane planes[SIDES + 2] = {{dvec(0, 0, -1), 0}, {dvec(0, 0, 1), 4096}};
    for (int i = 0; i < SIDES; i++) {
        double sine, cosine;
        hull_sin_cos(360.0 * i / SIDES, &sine, &cosine);
        planes[i + 2] = (plane){dvec(cosine, sine, slope), 1024};
    }
    map_brush_from_planes(map, planes, SIDES + 2, "rock");
}

static void add_awkward_brushes(map_text *map, int kind)
{
    random_state random = {5};
    if (kind < 2)
        add_round_brush(map, kind); /* A cylinder or a cone. */
    if (kind == 2)
        map_box(map, dvec(-9000, -9000, -16), dvec(9000, 9000, 0), "floor");
    brush_pose diagonal = turned_pose(&random, dvec(0, 0, 0));
    for (int i = 0; i < 1000 && kind >= 2; i++) {
        dvec3 at = random_point(&random, dvec(-8000, -8000, 0), dvec(8000, 8000, 0));
        dvec3 jitter = random_point(&random, dvec(0, 0, 0), dvec(16, 16, 16));
        dvec3 beam = dvec(-4000, 32 * (i % 32), 32 * (i >> 5));
        if (kind == 2)
            map_box(map, at, dvec_add(at, dvec(32, 32, 32)), "crate");
        else if (kind == 3)
            map_box(map, jitter, dvec_add(jitter, dvec(64, 64, 64)), "heap");
        else
            map_posed_box(map, &diagonal, beam, dvec_add(beam, dvec(8000, 8, 8)), "beam");
    }
}

START_TEST(awkward_maps_get_a_tree_of_linear_size)
{
    map_text map = map_begin();
    add_awkward_brushes(&map, _i);
    test_hull hull = bake_with_bsp(&map);
    ck_assert_uint_lt(hull.world.counts[HULL_SECTION_BSP_NODES], 10000);
    assert_matches_traces(&hull.world, 300);
    test_hull_free(&hull);
}
END_TEST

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

START_TEST(an_entity_left_at_zero_is_no_leak_unless_it_is_the_player)
{
    map_text map = map_begin();
    map_room(&map, dvec(100, 100, 100), dvec(300, 300, 300), 16, "wall");
    map_point_entity(&map, "light", dvec(200, 200, 100));
    map_point_entity(&map, _i ? "info_player_start" : "info_null", dvec(0, 0, 0));
    test_hull hull = bake_with_bsp(&map);
    ck_assert_int_eq(hull_is_sealed(&hull.world), !_i);
    test_hull_free(&hull);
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

#define DAMAGE(section, record, field, value, status)                                              \
    {                                                                                              \
        HULL_SECTION_##section, offsetof(hull_file_##record, field), value,                        \
            HULL_ERROR_BAD_##status                                                                \
    }
#define NAN_BITS 0x7FC00000u

/* Each changes one word of the first record of a section. */
static const struct {
    uint32_t section, offset, value;
    hull_status status;
} damages[] = {
    DAMAGE(BSP_NODES, bsp_node, plane, 1000, INDEX),
    DAMAGE(BSP_NODES, bsp_node, children[0], 0, TREE),
    DAMAGE(BSP_NODES, bsp_node, children[1], 1000, TREE),
    DAMAGE(BSP_PLANES, bsp_plane, normal[1], NAN_BITS, NUMBER),
    DAMAGE(BSP_PLANES, bsp_plane, distance, NAN_BITS, NUMBER),
    DAMAGE(SPACES, space, maxs[2], NAN_BITS, NUMBER),
    DAMAGE(SPACES, space, first_entity, 2, INDEX),
    DAMAGE(LEAK, leak, entity, 2, INDEX),
    DAMAGE(LEAK, leak, exit[0], NAN_BITS, NUMBER),
    DAMAGE(LEAK_TRAIL, trail_point, position[2], NAN_BITS, NUMBER),
    DAMAGE(VOXEL_GRID, voxel_grid, cell_size, 0, NUMBER),
    DAMAGE(VOXEL_GRID, voxel_grid, maxs[0], HULL_MAX_BAKED_CELL + 1, NUMBER),
    DAMAGE(VOXEL_BRICKS, voxel_brick, mask, 1000, INDEX),
    DAMAGE(VOXEL_BRICKS, voxel_brick, position[2], 1, INDEX),
};

START_TEST(damaged_sections_are_refused_even_with_a_right_checksum)
{
    map_text map = begin_open_room();
    map_point_entity(&map, "light", dvec(0, 0, 0));
    test_hull hull = bake_text(map_end(&map), &(mapcc_options){.voxel_size = 16});
    map_free(&map);
    char *bytes = (char *)hull.baked.bytes;
    char *record = (char *)hull.world.sections[damages[_i].section];
    memcpy(record + damages[_i].offset, &damages[_i].value, sizeof(uint32_t));
    uint64_t sum =
        hull_checksum(bytes + HULL_CHECKSUM_START, hull.baked.size - HULL_CHECKSUM_START);
    memcpy(bytes + offsetof(hull_file_header, checksum), &sum, sizeof sum);
    ck_assert_int_eq(hull_load(&hull.world, bytes, hull.baked.size), damages[_i].status);
    test_hull_free(&hull);
}
END_TEST

START_TEST(a_tree_too_deep_or_with_an_unknown_space_is_refused)
{
    static hull_file_bsp_node chain[HULL_MAX_BSP_DEPTH + 1];
    hull_world world = {0};
    world.sections[HULL_SECTION_BSP_NODES] = chain;
    world.sections[HULL_SECTION_BSP_PLANES] = &(hull_file_bsp_plane){{0, 0, 1}, 0};
    world.sections[HULL_SECTION_SPACES] = &(hull_file_space){.first_entity = HULL_NONE};
    world.counts[HULL_SECTION_BSP_PLANES] = world.counts[HULL_SECTION_SPACES] = 1;
    for (uint32_t count = 1; count <= HULL_MAX_BSP_DEPTH + 1; count++) {
        world.counts[HULL_SECTION_BSP_NODES] = count;
        chain[count - 1] = (hull_file_bsp_node){0, {HULL_BSP_SOLID, HULL_BSP_LEAF}};
        bool fits = count <= HULL_MAX_BSP_DEPTH;
        ck_assert_int_eq(hull_validate_spaces(&world), fits ? HULL_OK : HULL_ERROR_BAD_TREE);
        chain[count - 1].children[1] = HULL_BSP_LEAF | 1;
        ck_assert_int_eq(hull_validate_spaces(&world),
                         fits ? HULL_ERROR_BAD_INDEX : HULL_ERROR_BAD_TREE);
        chain[count - 1].children[1] = count;
    }
}
END_TEST

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

Suite *test_suite(void)
{
    Suite *suite = suite_create("bsp");
    TCase *cases = tcase_create("bsp");
    tcase_add_test(cases, points_are_in_solid_the_level_a_pocket_or_the_void);
    tcase_add_test(cases, a_hull_without_a_bsp_knows_no_place);
    tcase_add_loop_test(cases, what_stops_a_shot_seals_and_so_does_sky, 0, COUNT_OF(last_walls));
    tcase_add_loop_test(cases, only_entities_in_the_open_are_flooded_from, 0,
                        COUNT_OF(lone_entities));
    tcase_add_test(cases, a_world_with_no_brush_is_all_outside);
    tcase_add_test(cases, a_leak_names_the_nearest_entity_and_the_hole);
    tcase_add_test(cases, a_trail_goes_round_triangles_where_it_can);
    tcase_add_test(cases, a_gap_under_a_256th_never_leaks);
    tcase_add_test(cases, a_pinhole_of_a_16th_always_leaks_with_a_clear_trail);
    tcase_add_test(cases, a_gap_in_between_is_sealed_or_has_a_clear_trail);
    tcase_add_loop_test(cases, random_brushes_agree_with_traces_on_any_number_of_threads, 0, 3);
    tcase_add_test(cases, a_blade_is_not_solid_beyond_its_edge);
    tcase_add_loop_test(cases, awkward_maps_get_a_tree_of_linear_size, 0, 5);
    tcase_add_loop_test(cases, a_leak_is_a_warning_unless_asked_to_be_an_error, 0, 2);
    tcase_add_loop_test(cases, only_a_level_that_is_plainly_outdoors_is_spared_the_warning, 0,
                        COUNT_OF(yards));
    tcase_add_test(cases, a_roofed_level_is_not_open_air_whoever_sees_the_sky);
    tcase_add_loop_test(cases, ground_of_too_many_layers_is_not_probed_for_roofs, 0, 2);
    tcase_add_loop_test(cases, an_entity_left_at_zero_is_no_leak_unless_it_is_the_player, 0, 2);
    tcase_add_loop_test(cases, a_game_of_ones_own_has_no_player_box_to_warn_of, 0, 2);
    tcase_add_loop_test(cases, only_a_spawn_point_whose_box_is_in_solid_is_warned_of, 0, 2);
    tcase_add_loop_test(cases, a_tangle_too_complex_for_a_bsp_is_baked_without_one, 0, 2);
    tcase_add_loop_test(cases, damaged_sections_are_refused_even_with_a_right_checksum, 0,
                        COUNT_OF(damages));
    tcase_add_test(cases, a_tree_too_deep_or_with_an_unknown_space_is_refused);
    suite_add_tcase(suite, cases);
    return suite;
}
