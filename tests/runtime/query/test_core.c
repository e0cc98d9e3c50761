/* Parts of the core that the contract's surveys do not reach. */
#include "src/file/validate.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/suite.h"
#include "tools/common/workloads.h"

#include <stdio.h>
#include <string.h>

START_TEST(checksum_is_xxh64)
{
    /* From the xxHash library. */
    static const struct {
        size_t size;
        uint64_t hash;
    } known[] = {
        {0, 0xEF46DB3751D8E999u},  {3, 0xB6E6C910C2FD373Au},  {31, 0x6AB1C40E29F50073u},
        {32, 0x5A0756FBE9ECD3D1u}, {77, 0xEA80AD5CC76DF827u}, {200, 0xB2D27DD52E816618u},
    };
    uint8_t bytes[200];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(i * 7 + 1);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        ck_assert_uint_eq(hull_checksum(bytes, known[i].size), known[i].hash);
}
END_TEST

START_TEST(version_number_matches_its_text)
{
    char text[32];
    uint32_t number = hull_version();
    snprintf(text, sizeof text, "%u.%u.%u", number / 10000, number / 100 % 100, number % 100);
    ck_assert_str_eq(text, HULL_VERSION);
}
END_TEST

/* Two slabs meet at x = 0, with their tops at z = 0. */
static test_hull bake_flush_floors(bool east_first)
{
    map_text map = map_begin();
    for (int i = 0; i < 2; i++) {
        double west = (i == 0) == east_first ? 0 : -64;
        map_box(&map, dvec(west, -64, -16), dvec(west + 64, 64, 0), "floor");
    }
    return bake_map(&map);
}

START_TEST(shot_exactly_at_a_seam_gets_the_floors_normal)
{
    for (int order = 0; order < 2; order++) {
        test_hull hull = bake_flush_floors(order);
        for (int from = -48; from <= 48; from += 16) {
            hull_query shot = {.start = {(float)from, 0, 32}, .end = {(float)-from, 0, -32}};
            hull_hit hit = trace_on_every_path(&hull.world, &shot);
            ck_assert_float_eq(hit.fraction, 0.5f);
            ck_assert_float_eq(hit.normal.z, 1);
            ck_assert_uint_eq(hit.solid, 0);
        }
        test_hull_free(&hull);
    }
}
END_TEST

START_TEST(line_from_an_edge_may_leave_a_slanted_face_however_slowly)
{
    /* A wedge whose slope is y + z = 64. The line starts where that meets its end, at x = 64. */
    map_text map = map_begin();
    const dvec3 points[] = {dvec(0, 0, 0),  dvec(0, 64, 0),  dvec(0, 0, 64),
                            dvec(64, 0, 0), dvec(64, 64, 0), dvec(64, 0, 64)};
    map_brush_from_points(&map, points, 6, "rock");
    test_hull hull = bake_map(&map);
    hull_query line = {.start = {64, 32, 32}, .end = {0, 32, 32.001f}};
    ck_assert(!trace_on_every_path(&hull.world, &line).blocked);
    line.end.z = 32;
    ck_assert(trace_on_every_path(&hull.world, &line).blocked);
    test_hull_free(&hull);
}
END_TEST

START_TEST(changing_the_default_channel_keeps_its_walls)
{
    test_hull hull = bake_flush_floors(false);
    hull_query shot = {.start = {8, 0, 32}, .end = {8, 0, -32}};
    shot.channel =
        hull_channel_with(hull_default_channel(shot.shape.kind), HULL_MASK_LIQUID, HULL_OVERLAP);
    ck_assert(hull_trace_any(&hull.world, &shot));
    ck_assert_uint_eq(hull_default_channel(HULL_SHAPE_CAPSULE).blocks, HULL_MASK_PLAYER);
    test_hull_free(&hull);
}
END_TEST

START_TEST(more_corners_than_any_brush_has_are_refused)
{
    map_text map = map_begin();
    const dvec3 points[] = {dvec(0, 0, 0), dvec(64, 0, 0), dvec(0, 64, 0), dvec(0, 0, 64)};
    map_brush_from_points(&map, points, 4, "rock");
    test_hull hull = bake_map(&map);
    static const hull_file_corner corners[HULL_MOST_CORNERS + 1];
    hull_file_detail detail = *HULL_RECORDS(&hull.world, hull_file_detail, DETAILS);
    hull_world forged = hull.world;
    forged.sections[HULL_SECTION_DETAILS] = &detail;
    forged.sections[HULL_SECTION_CORNERS] = corners;
    HULL_COUNT(&forged, CORNERS) = HULL_MOST_CORNERS + 1;
    detail.corner_count = HULL_MOST_CORNERS;
    ck_assert_int_eq(hull_validate(&forged), HULL_OK);
    detail.corner_count++;
    ck_assert_int_eq(hull_validate(&forged), HULL_ERROR_BAD_INDEX);
    test_hull_free(&hull);
}
END_TEST

START_TEST(grid_gives_the_trees_bits)
{
    enum {
        COUNT = 3000
    };
    static hull_query queries[COUNT];
    static hull_hit hits[COUNT];
    test_hull hull = bake_file("maps/sample.map", NULL);
    hull_world tree_only = hull.world;
    ck_assert_uint_eq(HULL_COUNT(&tree_only, GRID), 1);
    HULL_COUNT(&tree_only, GRID) = 0;
    for (workload_kind kind = WORKLOAD_RAYS; kind <= WORKLOAD_SWEEPS; kind++) {
        hull_shape shape = kind == WORKLOAD_RAYS ? (hull_shape){0} : workload_player_box();
        ck_assert(workload_fill(&hull.world, kind, shape, 1, queries, COUNT));
        hull_trace_many(&hull.world, queries, hits, COUNT);
        size_t differing = 0;
        for (size_t i = 0; i < COUNT; i++) {
            hull_hit expected;
            hull_trace(&tree_only, &queries[i], &expected);
            differing += !hits_identical(&expected, &hits[i]);
        }
        ck_assert_uint_eq(differing, 0);
    }
    test_hull_free(&hull);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {checksum_is_xxh64,
                                  version_number_matches_its_text,
                                  shot_exactly_at_a_seam_gets_the_floors_normal,
                                  line_from_an_edge_may_leave_a_slanted_face_however_slowly,
                                  changing_the_default_channel_keeps_its_walls,
                                  more_corners_than_any_brush_has_are_refused,
                                  grid_gives_the_trees_bits,
                                  NULL};
    return suite_of("core", tests);
}
