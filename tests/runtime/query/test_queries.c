/* Round shapes, lists of hits and overlaps, freeing a shape, and filters, on one model. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/random_maps.h"
#include "support/suite.h"

#define SKIN (1.0 / 32)
#define NEAR 1e-4

static const hull_channel wet_channel = {HULL_MASK_PLAYER, HULL_MASK_LIQUID};

static hull_shape player_box(void)
{
    return hull_box(vec3(-16, -16, -28), vec3(16, 16, 28));
}

static void add_wall(map_text *map, double from, double to, const char *texture)
{
    map_box(map, dvec(from, -64, -64), dvec(to, 64, 64), texture);
}

static test_hull bake_cube(void)
{
    static const char *const textures[6] = {"west", "south", "under", "east", "north", "top"};
    map_text map = map_begin();
    map_textured_box(&map, dvec(0, 0, 0), dvec(64, 64, 64), textures);
    return bake_map(&map);
}

/* Walls 8 thick at x = 100, 200, 300 and 400, written out of order. */
static test_hull bake_four_walls(void)
{
    map_text map = map_begin();
    for (int i = 0; i < 4; i++)
        add_wall(&map, 100 * (1 + (i * 3 + 2) % 4), 100 * (1 + (i * 3 + 2) % 4) + 8, "wall");
    return bake_map(&map);
}

/* Water from x = 20 to 60, a wall of three brushes from 100 to 130, and more water behind. */
static test_hull bake_pool_and_thick_wall(void)
{
    map_text map = map_begin();
    add_wall(&map, 20, 60, "*water");
    add_wall(&map, 100, 110, "wall");
    add_wall(&map, 110, 120, "wall");
    add_wall(&map, 115, 130, "wall");
    add_wall(&map, 130, 160, "*water");
    return bake_map(&map);
}

static hull_query along_x(double length, hull_shape shape)
{
    return (hull_query){.end = vec3(length, 0, 0), .channel = wet_channel, .shape = shape};
}

/* ---- Shapes ---- */

START_TEST(sphere_meets_an_edge_and_a_corner_where_geometry_says)
{
    test_hull cube = bake_cube();
    /* 3-4-5 from the top west edge, and 1-2-2-3 from a top corner. */
    hull_query query = {vec3(-100, 32, 76), vec3(100, 32, 76), .shape = hull_sphere(20)};
    hull_hit hit = trace_on_every_path(&cube.world, &query);
    assert_near(hit.position.x, -sqrt((20 + SKIN) * (20 + SKIN) - 144), NEAR);
    assert_vec3_near(hit.normal, vec3(-0.8, 0, 0.6), NEAR);
    assert_vec3_near(hit.point, vec3(0, 32, 64), NEAR);
    ck_assert_str_eq(hit.texture, "west");

    query = (hull_query){vec3(-100, -20, 84), vec3(100, -20, 84), .shape = hull_sphere(30)};
    hit = trace_on_every_path(&cube.world, &query);
    assert_vec3_near(hit.normal, vec3(-1.0 / 3, -2.0 / 3, 2.0 / 3), NEAR);
    assert_vec3_near(hit.point, vec3(0, 0, 64), NEAR);
    test_hull_free(&cube);
}
END_TEST

START_TEST(leaning_capsule_meets_an_edge_with_its_side)
{
    test_hull cube = bake_cube();
    hull_shape leaning = hull_capsule_between(vec3(-30, 0, -40), vec3(30, 0, 40), 4);
    hull_query query = {vec3(-100, 32, 64), vec3(0, 32, 64), .shape = leaning};
    hull_hit hit = trace_on_every_path(&cube.world, &query);
    assert_near(hit.position.x, -(4 + SKIN) / 0.8, NEAR);
    assert_vec3_near(hit.normal, vec3(-0.8, 0, 0.6), NEAR);
    assert_vec3_near(hit.point, vec3(0, 32, 64), NEAR);
    test_hull_free(&cube);
}
END_TEST

START_TEST(turned_box_meets_a_wall_with_its_edge)
{
    test_hull cube = bake_cube();
    hull_shape turned =
        hull_oriented_box(vec3(-10, -10, -10), vec3(10, 10, 10), hull_quat_from_angles(0, 45, 0));
    hull_query query = {vec3(-100, 32, 32), vec3(0, 32, 32), .shape = turned};
    hull_hit hit = trace_on_every_path(&cube.world, &query);
    assert_near(hit.position.x, -10 * sqrt(2) - SKIN, NEAR);
    assert_vec3_eq(hit.normal, vec3(-1, 0, 0));
    ck_assert_str_eq(hit.texture, "west");
    test_hull_free(&cube);
}
END_TEST

/* The sphere is within a skin of the first brush from the start, and lands just past the seam. */
START_TEST(turned_box_that_grazes_a_ridge_stops_there_whatever_lies_behind)
{
    /* The box's lowest edge is 11.314 down. It sinks slowly onto the ridge, and is within a skin of
     * its slopes well before it is within a skin of its bounds, or of the wall at y = 0. */
    const dvec3 ridge[] = {{{0, -256, 0}}, {{-64, -256, -64}}, {{64, -256, -64}},
                           {{0, 256, 0}},  {{-64, 256, -64}},  {{64, 256, -64}}};
    map_text map = map_begin();
    map_brush_from_points(&map, ridge, 6, "ridge");
    map_box(&map, dvec(-64, 0, 0), dvec(64, 16, 64), "wall");
    test_hull hull = bake_map(&map);
    hull_query glide = {.start = {0, -200, 11.394f}, .end = {0, 200, 11.302f}};
    glide.shape =
        hull_oriented_box(vec3(-8, -8, -8), vec3(8, 8, 8), hull_quat_from_angles(45, 0, 0));

    hull_hit hit = trace_on_every_path(&hull.world, &glide);
    ck_assert_str_eq(hit.texture, "ridge");
    ck_assert_float_eq(hit.fraction, trace_one_solid(&hull.world, &glide, 0).fraction);
    test_hull_free(&hull);
}
END_TEST

START_TEST(sphere_is_not_told_of_the_edge_behind_a_seam)
{
    map_text map = map_begin();
    for (int i = 0; i < 2; i++) {
        double x = _i % 2 == i ? -64 : 0;
        /* Flat floors, then a ridge that runs along x. */
        const dvec3 ridge[6] = {{{x, 0, 0}},      {{x, -32, -32}},      {{x, 32, -32}},
                                {{x + 64, 0, 0}}, {{x + 64, -32, -32}}, {{x + 64, 32, -32}}};
        if (_i < 2)
            map_box(&map, dvec(x, -64, -16), dvec(x + 64, 64, 0), "floor");
        else
            map_brush_from_points(&map, ridge, 6, "ridge");
    }
    test_hull hull = bake_map(&map);
    hull_query query = {vec3(-0.5, 0, 16.03), vec3(5.5, 0, 15.73), .shape = hull_sphere(16)};
    hull_hit hit = trace_on_every_path(&hull.world, &query);
    ck_assert(hit.blocked);
    assert_near(hit.normal.x, 0, 1e-9);
    assert_near(hit.normal.z, 1, 1e-6);
    test_hull_free(&hull);
}
END_TEST

/* ---- Multi-hit ---- */

START_TEST(line_through_four_walls_gives_one_hit_or_four_crossings)
{
    test_hull walls = bake_four_walls();
    hull_query query = along_x(512, (hull_shape){0});
    hull_hit hit = trace_on_every_path(&walls.world, &query);
    assert_vec3_eq(hit.position, vec3(100, 0, 0));

    hull_crossing crossings[8];
    hull_list list = hull_trace_multi(&walls.world, &query, HULL_MULTI_UNTIL_BLOCKED, crossings, 8);
    ck_assert(list.count == 1 && list.blocked && !list.truncated);
    ck_assert(hits_identical(&crossings[0].entry, &hit));

    list = hull_trace_multi(&walls.world, &query, HULL_MULTI_WHOLE_PATH, crossings, 8);
    ck_assert(list.count == 4 && list.blocked && !list.truncated);
    for (int i = 0; i < 4; i++) {
        assert_vec3_eq(crossings[i].entry.position, vec3(100 * (i + 1), 0, 0));
        assert_vec3_eq(crossings[i].entry.normal, vec3(-1, 0, 0));
        assert_vec3_eq(crossings[i].exit_position, vec3(100 * (i + 1) + 8, 0, 0));
        assert_vec3_eq(crossings[i].exit_normal, vec3(1, 0, 0));
        assert_near(crossings[i].clear_fraction * 512, 100 * (i + 1) + 8, 0);
        ck_assert(!crossings[i].ended_inside);
        static const hull_crossing zeros;
        ck_assert_mem_eq(crossings[i].scratch, zeros.scratch, sizeof zeros.scratch);
        ck_assert_mem_eq(crossings[i].entry.reserved, zeros.entry.reserved, sizeof hit.reserved);
    }
    test_hull_free(&walls);
}
END_TEST

START_TEST(full_buffer_keeps_the_nearest_and_says_so)
{
    test_hull walls = bake_four_walls();
    hull_query query = along_x(512, hull_sphere(4));
    for (uint32_t capacity = 0; capacity <= 4; capacity++) {
        hull_crossing crossings[4];
        hull_list list = hull_trace_multi(&walls.world, &query, HULL_MULTI_WHOLE_PATH,
                                          capacity ? crossings : NULL, capacity);
        ck_assert(list.count == capacity && list.blocked && list.truncated == (capacity < 4));
        for (uint32_t i = 0; i < capacity; i++)
            assert_near(crossings[i].entry.position.x, 100 * (i + 1) - 4 - SKIN, NEAR);
    }
    test_hull_free(&walls);
}
END_TEST

START_TEST(wall_of_several_brushes_has_one_far_side_however_few_are_listed)
{
    test_hull hull = bake_pool_and_thick_wall();
    hull_query query = along_x(256, (hull_shape){0});
    hull_crossing crossings[8];
    for (uint32_t capacity = 2; capacity <= 8; capacity++) {
        for (hull_multi_mode mode = 0; mode <= HULL_MULTI_WHOLE_PATH; mode++) {
            hull_trace_multi(&hull.world, &query, mode, crossings, capacity);
            assert_near(crossings[0].clear_fraction * 256, 60, 0);
            assert_near(crossings[1].exit_fraction * 256, 110, 0);
            assert_near(crossings[1].clear_fraction * 256, 130, 0);
        }
    }
    test_hull_free(&hull);
}
END_TEST

START_TEST(overlaps_keep_no_skin_and_blocks_do)
{
    test_hull hull = bake_pool_and_thick_wall();
    const hull_shape shapes[] = {player_box(), hull_sphere(16), hull_capsule(16, 56)};
    hull_query query = along_x(256, shapes[_i]);
    hull_crossing crossings[8];
    hull_list list = hull_trace_multi(&hull.world, &query, HULL_MULTI_UNTIL_BLOCKED, crossings, 8);
    ck_assert(list.count == 2 && !crossings[0].entry.blocked && crossings[1].entry.blocked);
    assert_near(crossings[0].entry.fraction * 256, 4, 0);
    assert_near(crossings[0].exit_fraction * 256, 76, 0);
    assert_near(crossings[1].entry.fraction * 256, 84 - SKIN, 0);
    test_hull_free(&hull);
}
END_TEST

START_TEST(crossing_says_if_the_path_starts_or_ends_inside)
{
    test_hull hull = bake_pool_and_thick_wall();
    const struct {
        double from, to;
        bool started_inside, ended_inside;
    } cases[] = {{30, 40, true, true},  {30, 80, true, false}, {0, 40, false, true},
                 {0, 20, false, true},  {0, 60, false, false}, {30, 30, true, true},
                 {20, 40, false, true}, {30, 60, true, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hull_query query = {vec3(cases[i].from, 0, 0), vec3(cases[i].to, 0, 0), wet_channel,
                            .model = 0};
        hull_crossing crossing;
        hull_list list = hull_trace_multi(&hull.world, &query, HULL_MULTI_WHOLE_PATH, &crossing, 1);
        require(list.count == 1 && !list.blocked &&
                    crossing.entry.started_inside == cases[i].started_inside &&
                    crossing.ended_inside == cases[i].ended_inside,
                "from %g to %g", cases[i].from, cases[i].to);
    }
    test_hull_free(&hull);
}
END_TEST

static bool crossings_identical(const hull_crossing *a, const hull_crossing *b)
{
    return hits_identical(&a->entry, &b->entry) && a->exit_fraction == b->exit_fraction &&
           a->clear_fraction == b->clear_fraction && a->ended_inside == b->ended_inside &&
           vec3_near(a->exit_normal, b->exit_normal, 0);
}

static hull_response every_other_solid_overlaps(void *user, const hull_candidate *candidate)
{
    (void)user;
    return candidate->solid % 2 ? HULL_OVERLAP : HULL_BLOCK;
}

START_TEST(every_shorter_list_is_the_start_of_the_whole_one)
{
    random_state random = test_random(_i);
    map_text text = map_begin();
    map_clutter(&text, &random, (clutter_kind)_i, 40);
    fixture map;
    fixture_from_map(&map, &text);
    hull_filter filter = {.callback = every_other_solid_overlaps};
    size_t truncated = 0;
    for (size_t i = 0; i < test_effort(600); i++) {
        hull_query query = random_probe(&random, &map.truth, (hull_shape_kind)(i % 5));
        query.filter = &filter;
        hull_crossing whole[128], part[128];
        hull_list all = hull_trace_multi(&map.world, &query, HULL_MULTI_WHOLE_PATH, whole, 128);
        hull_multi_mode mode = (hull_multi_mode)random_below(&random, 2);
        uint32_t capacity = random_below(&random, 4), wanted = 0;
        while (wanted < all.count &&
               (mode == HULL_MULTI_WHOLE_PATH || wanted == 0 || !whole[wanted - 1].entry.blocked))
            wanted++;
        hull_list some = hull_trace_multi(&map.world, &query, mode, part, capacity);
        bool agrees = some.blocked == all.blocked && some.truncated == (wanted > capacity) &&
                      some.count == (some.truncated ? capacity : wanted);
        for (uint32_t j = 0; j < some.count; j++)
            agrees = agrees && crossings_identical(&part[j], &whole[j]);
        require(agrees, "mode %d, capacity %u: " QUERY_FORMAT, mode, (unsigned)capacity,
                QUERY_PARTS(query));
        truncated += some.truncated;
    }
    ck_assert_uint_gt(truncated, 20);
    fixture_close(&map);
}
END_TEST

/* ---- Overlaps ---- */

START_TEST(overlaps_are_listed_deepest_first_with_the_way_out)
{
    test_hull hull = bake_pool_and_thick_wall();
    hull_query query = {.start = vec3(78, 0, 0), .channel = wet_channel, .shape = hull_sphere(25)};
    hull_overlap overlaps[4];
    hull_list list = hull_list_overlaps(&hull.world, &query, overlaps, 4);
    ck_assert(list.count == 2 && list.blocked && !list.truncated);
    ck_assert(overlaps[0].contents == HULL_CONTENTS_WATER && !overlaps[0].blocks);
    assert_near(overlaps[0].depth, 7, 0);
    assert_vec3_eq(overlaps[0].direction, vec3(1, 0, 0));
    assert_near(overlaps[1].depth, 3, 0);
    assert_vec3_eq(overlaps[1].direction, vec3(-1, 0, 0));

    list = hull_list_overlaps(&hull.world, &query, overlaps, 1);
    ck_assert(list.count == 1 && list.blocked && list.truncated && overlaps[0].depth == 7);
    query.shape.radius = 18;
    ck_assert_uint_eq(hull_list_overlaps(&hull.world, &query, overlaps, 4).count, 0);
    test_hull_free(&hull);
}
END_TEST

START_TEST(way_out_of_an_edge_is_round)
{
    test_hull cube = bake_cube();
    hull_query query = {.start = vec3(-4, 32, 67), .shape = hull_sphere(8)};
    hull_overlap overlap;
    ck_assert_uint_eq(hull_list_overlaps(&cube.world, &query, &overlap, 1).count, 1);
    assert_near(overlap.depth, 3, NEAR);
    assert_vec3_near(overlap.direction, vec3(-0.8, 0, 0.6), NEAR);
    test_hull_free(&cube);
}
END_TEST

START_TEST(unstick_leaves_a_corner_by_the_nearest_way)
{
    map_text map = map_begin();
    map_room(&map, dvec(0, 0, 0), dvec(256, 256, 256), 64, "wall");
    test_hull room = bake_map(&map);
    hull_query query = {.start = vec3(15, 14, 25),
                        .shape = _i ? hull_capsule(16, 56) : player_box()};
    hull_vec3 freed;
    ck_assert(hull_unstick(&room.world, &query, 8, &freed));
    assert_vec3_near(freed, vec3(16 + SKIN, 16 + SKIN, 28 + SKIN), NEAR);
    ck_assert(!hull_unstick(&room.world, &query, 3.7f, &freed));
    assert_vec3_eq(freed, query.start);

    query.start = vec3(16, 16, 28);
    ck_assert(hull_unstick(&room.world, &query, 0, &freed));
    assert_vec3_eq(freed, query.start);
    test_hull_free(&room);
}
END_TEST

START_TEST(unstick_fits_a_slot_of_exactly_the_shapes_width)
{
    map_text map = map_begin();
    add_wall(&map, -64, 0, "wall");
    add_wall(&map, 32, 96, "wall");
    test_hull slot = bake_map(&map);
    hull_query query = {.start = vec3(13, 0, 0), .shape = player_box()};
    hull_vec3 freed;
    ck_assert(hull_unstick(&slot.world, &query, 500, &freed));
    assert_vec3_eq(freed, vec3(16, 0, 0));
    test_hull_free(&slot);
}
END_TEST

/* The shortest way out of each tile is into the next. */
START_TEST(unstick_rises_out_of_a_floor_of_many_tiles)
{
    map_text map = map_begin();
    for (int x = -64; x < 64; x += 4)
        for (int y = -64; y < 64; y += 4)
            map_box(&map, dvec(x, y, -200), dvec(x + 4, y + 4, 0), "tile");
    test_hull floor = bake_map(&map);
    hull_query query = {.start = vec3(1, 1, -40), .shape = hull_sphere(2)};
    hull_vec3 freed;
    ck_assert(hull_unstick(&floor.world, &query, 50, &freed));
    assert_vec3_near(freed, vec3(1, 1, 2), 2 * SKIN);
    test_hull_free(&floor);
}
END_TEST

START_TEST(unstick_is_free_and_no_further_than_any_free_place)
{
    random_state random = test_random(_i);
    map_text text = map_begin();
    map_clutter(&text, &random, (clutter_kind)_i, 24);
    fixture map;
    fixture_from_map(&map, &text);
    size_t stuck = 0;
    for (size_t i = 0; i < test_effort(400); i++) {
        hull_query query = random_probe(&random, &map.truth, (hull_shape_kind)(i % 5));
        hull_query there = query;
        query.start = query.end;
        if (!hull_overlaps(&map.world, &query))
            continue;
        stuck++;
        bool is_freed = hull_unstick(&map.world, &query, 4096, &there.start);
        require(is_freed && !hull_overlaps(&map.world, &there), QUERY_FORMAT, QUERY_PARTS(query));
        /* Flat-sided shapes find the very nearest place, and round ones one nearly as near. */
        double moved = dvec_length(dvec_sub(dvec_from(there.start), dvec_from(query.start)));
        double nearer = moved * (i % 5 == 2 || i % 5 == 3 ? 0.6 : 0.9) - 0.25;
        for (int tries = 0; tries < 8 && nearer > 0; tries++) {
            there.start =
                dvec_round(dvec_along(dvec_from(query.start), random_direction(&random), nearer));
            require(hull_overlaps(&map.world, &there), "moved %g: " QUERY_FORMAT, moved,
                    QUERY_PARTS(query));
        }
    }
    ck_assert_uint_gt(stuck, 10);
    fixture_close(&map);
}
END_TEST

/* ---- Filters and refusals ---- */

static hull_response water_blocks_and_walls_vanish(void *user, const hull_candidate *candidate)
{
    ++*(int *)user;
    return candidate->response == HULL_OVERLAP ? HULL_BLOCK : HULL_IGNORE;
}

START_TEST(filters_apply_to_every_shape)
{
    test_hull hull = bake_pool_and_thick_wall();
    const hull_shape shapes[] = {
        hull_box(vec3(-4, -4, -4), vec3(4, 4, 4)), hull_sphere(4), hull_capsule(4, 20),
        hull_oriented_box(vec3(-4, -4, -4), vec3(4, 4, 4), hull_quat_from_angles(0, 0, 30))};
    hull_query query = along_x(256, shapes[_i]);
    assert_near(trace_on_every_path(&hull.world, &query).position.x, 96 - SKIN, NEAR);
    query.channel = hull_channel_with(wet_channel, HULL_CONTENTS_WATER, HULL_BLOCK);
    assert_near(trace_on_every_path(&hull.world, &query).position.x, 16 - SKIN, NEAR);

    const uint32_t world_entity = 0;
    hull_filter filter = {.ignored_entities = &world_entity, .ignored_entity_count = 1};
    query.filter = &filter;
    ck_assert(!hull_trace_any(&hull.world, &query));

    int asked = 0;
    filter = (hull_filter){.callback = water_blocks_and_walls_vanish, .user = &asked};
    query.channel = wet_channel;
    query.start.x = 80;
    assert_near(trace_on_every_path(&hull.world, &query).position.x, 126 - SKIN, NEAR);
    hull_crossing crossings[8];
    hull_list list = hull_trace_multi(&hull.world, &query, HULL_MULTI_WHOLE_PATH, crossings, 8);
    ck_assert(list.count == 1 && crossings[0].entry.blocked && asked > 0);
    test_hull_free(&hull);
}
END_TEST

START_TEST(bad_queries_are_refused_by_every_list)
{
    test_hull cube = bake_cube();
    const hull_query bad[] = {
        {.start = {NAN, 0, 0}}, {.shape = hull_sphere(-1)}, {.shape.kind = 99}, {.model = 7}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        hull_crossing crossing;
        hull_overlap overlap;
        hull_vec3 freed;
        hull_list list =
            hull_trace_multi(&cube.world, &bad[i], HULL_MULTI_WHOLE_PATH, &crossing, 1);
        ck_assert(list.refused && list.blocked && list.count == 0);
        list = hull_list_overlaps(&cube.world, &bad[i], &overlap, 1);
        ck_assert(list.refused && list.blocked && list.count == 0);
        ck_assert(!hull_unstick(&cube.world, &bad[i], 100, &freed));
    }
    hull_query good = {.start = vec3(1, 32, 32)};
    ck_assert(hull_trace_multi(&cube.world, &good, (hull_multi_mode)2, NULL, 0).refused);
    ck_assert(!hull_unstick(&cube.world, &good, NAN, &good.start));
    ck_assert(hull_unstick(&cube.world, &good, INFINITY, &good.start));
    assert_near(good.start.x, -SKIN, NEAR);
    test_hull_free(&cube);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {sphere_meets_an_edge_and_a_corner_where_geometry_says,
                                  leaning_capsule_meets_an_edge_with_its_side,
                                  turned_box_meets_a_wall_with_its_edge,
                                  turned_box_that_grazes_a_ridge_stops_there_whatever_lies_behind,
                                  line_through_four_walls_gives_one_hit_or_four_crossings,
                                  full_buffer_keeps_the_nearest_and_says_so,
                                  wall_of_several_brushes_has_one_far_side_however_few_are_listed,
                                  crossing_says_if_the_path_starts_or_ends_inside,
                                  overlaps_are_listed_deepest_first_with_the_way_out,
                                  way_out_of_an_edge_is_round,
                                  unstick_fits_a_slot_of_exactly_the_shapes_width,
                                  unstick_rises_out_of_a_floor_of_many_tiles,
                                  bad_queries_are_refused_by_every_list,
                                  NULL};
    Suite *suite = suite_of("queries", tests);
    suite_add_loop(suite, sphere_is_not_told_of_the_edge_behind_a_seam, 4);
    suite_add_loop(suite, overlaps_keep_no_skin_and_blocks_do, 3);
    suite_add_loop(suite, every_shorter_list_is_the_start_of_the_whole_one, CLUTTER_KIND_COUNT);
    suite_add_loop(suite, unstick_leaves_a_corner_by_the_nearest_way, 2);
    suite_add_loop(suite, unstick_is_free_and_no_further_than_any_free_place, CLUTTER_KIND_COUNT);
    suite_add_loop(suite, filters_apply_to_every_shape, 4);
    return suite;
}
