/* Solid and open space, connected spaces, leaks and their trails. */
#include "hull.h"
#include "hull_space.h"
#include "src/file/format.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/open_room.h"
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

Suite *test_suite(void)
{
    Suite *suite =
        suite_of("bsp", (const TTest *[]){points_are_in_solid_the_level_a_pocket_or_the_void,
                                          a_hull_without_a_bsp_knows_no_place,
                                          a_world_with_no_brush_is_all_outside,
                                          a_leak_names_the_nearest_entity_and_the_hole,
                                          a_trail_goes_round_triangles_where_it_can,
                                          a_gap_under_a_256th_never_leaks,
                                          a_pinhole_of_a_16th_always_leaks_with_a_clear_trail,
                                          a_gap_in_between_is_sealed_or_has_a_clear_trail,
                                          a_blade_is_not_solid_beyond_its_edge, NULL});
    suite_add_loop(suite, what_stops_a_shot_seals_and_so_does_sky,
                   sizeof last_walls / sizeof *last_walls);
    suite_add_loop(suite, only_entities_in_the_open_are_flooded_from,
                   sizeof lone_entities / sizeof *lone_entities);
    suite_add_loop(suite, an_entity_left_at_zero_is_no_leak_unless_it_is_the_player, 2);
    suite_add_loop(suite, random_brushes_agree_with_traces_on_any_number_of_threads, 3);
    suite_add_loop(suite, awkward_maps_get_a_tree_of_linear_size, 5);
    return suite;
}
