/* hull_geometry.h: a solid's planes, corners and faces, and the solids in a box. */
#include "hull_geometry.h"
#include "src/file/records.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/exercise.h"
#include "support/random_brushes.h"
#include "support/solid_checks.h"
#include "support/suite.h"

#include <stdlib.h>

START_TEST(a_wedge_has_its_five_faces_with_their_own_surfaces)
{
    /* It rises along X from 0 to 64, and is 32 wide. */
    map_text map = map_begin();
    map_entity(&map, "func_wall");
    map_box(&map, dvec(96, -4, -4), dvec(104, 4, 4), "origin");
    map_print(&map, "{\n");
    map_face(&map, dvec(100, 0, 0), dvec(164, 32, 64), dvec(164, 0, 64), "slope");
    map_face(&map, dvec(0, 0, 0), dvec(1, 0, 0), dvec(0, 1, 0), "base");
    map_face(&map, dvec(164, 0, 0), dvec(164, 0, 1), dvec(164, 1, 0), "back");
    map_face(&map, dvec(0, 0, 0), dvec(0, 0, 1), dvec(1, 0, 0), "side");
    map_face(&map, dvec(0, 32, 0), dvec(1, 32, 0), dvec(0, 32, 1), "side");
    map_print(&map, "}\n");
    test_hull hull = bake_map(&map);

    hull_solid_plane planes[8];
    hull_vec3 corners[6];
    hull_face faces[5];
    uint32_t indices[18], slopes = 0;
    ck_assert_uint_eq(hull_get_planes(&hull.world, 0, planes, 8), 7);
    ck_assert(!planes[4].is_bevel && planes[5].is_bevel);
    ck_assert_uint_eq(hull_get_corners(&hull.world, 0, corners, 6), 6);
    hull_face_counts counts = hull_get_faces(&hull.world, 0, faces, 5, indices, 18);
    ck_assert(counts.faces == 5 && counts.indices == 18);
    for (const hull_face *face = faces; face < faces + 5; face++) {
        hull_surface surface;
        ck_assert(hull_get_surface(&hull.world, face->surface, &surface));
        if (surface.texture[1] != 'l')
            continue;
        slopes++;
        ck_assert_uint_eq(face->index_count, 4);
        assert_vec3_near(planes[face->plane].normal, vec3(-sqrt(0.5), 0, sqrt(0.5)), 1e-6);
        /* About the origin brush, the slope is where x and z are equal. */
        for (uint32_t i = 0; i < 4; i++)
            assert_near(corners[indices[face->first_index + i]].x,
                        corners[indices[face->first_index + i]].z, 1e-4);
    }
    ck_assert_uint_eq(slopes, 1);
    test_hull_free(&hull);
}
END_TEST

START_TEST(a_buffer_that_is_too_small_is_filled_and_not_passed)
{
    map_text map = map_begin();
    map_box(&map, dvec(0, 0, 0), dvec(8, 8, 8), "a");
    test_hull hull = bake_map(&map);
    hull_solid_plane planes[2] = {[1].surface = 77};
    hull_vec3 corners[2] = {[1].x = 77};
    hull_face faces[2] = {[1].surface = 77};
    uint32_t indices[6] = {[5] = 77};
    ck_assert_uint_eq(hull_get_planes(&hull.world, 0, planes, 1), 6);
    ck_assert_uint_eq(hull_get_corners(&hull.world, 0, corners, 1), 8);
    ck_assert_uint_eq(hull_get_faces(&hull.world, 0, faces, 1, indices, 5).indices, 24);
    ck_assert(planes[1].surface == 77 && corners[1].x == 77 && faces[1].surface == 77 &&
              indices[5] == 77);
    ck_assert_uint_eq(faces[0].index_count, 4);

    ck_assert_uint_eq(hull_get_faces(&hull.world, 0, NULL, 0, NULL, 0).faces, 6);
    ck_assert_uint_eq(hull_get_planes(&hull.world, 1, NULL, 0) +
                          hull_get_corners(&hull.world, 1, NULL, 0) +
                          hull_get_faces(&hull.world, HULL_NONE, NULL, 0, NULL, 0).faces,
                      0);
    hull_aabb all = {{-9, -9, -9}, {9, 9, 9}};
    ck_assert_uint_eq(hull_list_solids(&hull.world, 0, all, 0, NULL, 0), 1);
    hull_aabb column = {{1, 1, -INFINITY}, {2, 2, INFINITY}};
    ck_assert_uint_eq(hull_list_solids(&hull.world, 0, column, 0, NULL, 0), 1);
    column.mins.x = NAN;
    ck_assert_uint_eq(hull_list_solids(&hull.world, 0, column, 0, NULL, 0), 0);
    ck_assert_uint_eq(hull_list_solids(&hull.world, 1, all, 0, NULL, 0), 0);
    ck_assert_uint_eq(hull_list_solids(&hull.world, 0, (hull_aabb){all.maxs, all.mins}, 0, NULL, 0),
                      0);
    test_hull_free(&hull);
}
END_TEST

START_TEST(an_infinite_box_lists_triangles_as_it_does_brushes)
{
    /* A square from 0 to 64, split along x = y, and a small triangle far from it. */
    const dvec3 corners[] = {dvec(0, 0, 0),   dvec(64, 0, 0),  dvec(64, 64, 0), dvec(0, 64, 0),
                             dvec(200, 0, 0), dvec(208, 0, 0), dvec(200, 8, 0)};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6};
    map_text map = map_begin();
    map_box(&map, dvec(0, 0, -16), dvec(8, 8, -8), "a");
    map_mesh(&map, corners, 7, indices, 3);
    test_hull hull = bake_map(&map);

    hull_aabb all = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    ck_assert_uint_eq(hull_list_solids(&hull.world, 0, all, 0, NULL, 0), 4);
    hull_aabb column = {{1, 1, -INFINITY}, {2, 2, INFINITY}};
    ck_assert_uint_eq(hull_list_solids(&hull.world, 0, column, 0, NULL, 0), 3);
    test_hull_free(&hull);
}
END_TEST

START_TEST(forged_edges_give_no_face_of_fewer_than_three_corners)
{
    map_text map = map_begin();
    map_brush_from_points(
        &map, (dvec3[]){dvec(0, 0, 0), dvec(8, 0, 0), dvec(0, 8, 0), dvec(0, 0, 8)}, 4, "a");
    test_hull hull = bake_map(&map);
    hull_file_edge *edges = (hull_file_edge *)HULL_RECORDS(&hull.world, hull_file_edge, EDGES);
    for (uint32_t i = 0; i < HULL_COUNT(&hull.world, EDGES); i++)
        edges[i] = (hull_file_edge){{0, 1}};
    mend_checksum((void *)hull.baked.bytes, hull.baked.size);
    ck_assert_int_eq(hull_load(&hull.world, hull.baked.bytes, hull.baked.size), HULL_OK);
    hull_face_counts counts = hull_get_faces(&hull.world, 0, NULL, 0, NULL, 0);
    ck_assert(counts.faces == 0 && counts.indices == 0);
    test_hull_free(&hull);
}
END_TEST

static void check_list(const hull_world *world, uint32_t index, hull_aabb box, uint32_t contents)
{
    uint32_t solid_count = hull_get_info(world).solid_count,
             *listed = calloc(2 * (size_t)solid_count, sizeof *listed);
    ck_assert_ptr_nonnull(listed);
    uint32_t *times = listed + solid_count,
             count = hull_list_solids(world, index, box, contents, listed, solid_count);
    for (uint32_t i = 0; i < count; i++)
        times[listed[i]]++;
    hull_solid solid;
    for (uint32_t i = 0; hull_get_solid(world, i, &solid); i++)
        require(times[i] == (solid.model == index && (!contents || (solid.contents & contents)) &&
                             hull_aabbs_touch(box, solid.bounds)),
                "solid %u is listed %u times", i, times[i]);
    free(listed);
}

static void check_world(const hull_world *world)
{
    const char *fault = check_solid_faces(world);
    require(!fault, "%s", fault);
    random_state random = {1};
    for (int i = 0; i < 100; i++) {
        hull_solid near;
        hull_get_solid(world, random_below(&random, hull_get_info(world).solid_count), &near);
        dvec3 size = random_point(&random, dvec(0, 0, 0), dvec(200, 200, 200));
        hull_aabb box = {near.bounds.maxs, dvec_round(dvec_add(dvec_from(near.bounds.maxs), size))};
        check_list(world, near.model, box, i % 2 ? near.contents : 0);
    }
}

START_TEST(every_brush_is_closed_and_every_list_is_whole_in_each_released_format)
{
    size_t size;
    char *bytes =
        read_test_file(_i ? "tests/golden/format2.hull" : "tests/golden/format1.hull", &size);
    hull_world world;
    ck_assert_int_eq(hull_load(&world, bytes, size), HULL_OK);
    check_world(&world);
    free(bytes);
}
END_TEST

START_TEST(brushes_with_faces_that_are_all_but_coplanar_are_closed_too)
{
    random_state random = {(uint64_t)_i + 1};
    map_text map = map_begin();
    for (int i = 0; i < 100; i++) {
        dvec3 centre = random_point(&random, dvec(-2000, -2000, 0), dvec(2000, 2000, 0)), points[8];
        map_assorted_brush(&map, &random, centre, 100, i % 2 ? "a" : "clip");
        /* A box whose corners have each strayed a little, so that its sides are folded. */
        for (int k = 0; k < 8; k++)
            points[k] =
                dvec_along(dvec_add(centre, dvec(k & 1 ? 64 : 0, k & 2 ? 64 : 0, k & 4 ? 64 : 0)),
                           random_direction(&random),
                           _i % 3 == 0   ? 1e-5
                           : _i % 3 == 1 ? 1e-3
                                         : 0.1);
        map_brush_from_points(&map, points, 8, "a");
    }
    test_hull hull = bake_map(&map);
    check_world(&hull.world);
    test_hull_free(&hull);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "geometry", (const TTest *[]){a_wedge_has_its_five_faces_with_their_own_surfaces,
                                      a_buffer_that_is_too_small_is_filled_and_not_passed,
                                      an_infinite_box_lists_triangles_as_it_does_brushes,
                                      forged_edges_give_no_face_of_fewer_than_three_corners, NULL});
    suite_add_loop(suite, every_brush_is_closed_and_every_list_is_whole_in_each_released_format, 2);
    suite_add_loop(suite, brushes_with_faces_that_are_all_but_coplanar_are_closed_too, 8);
    return suite;
}
