/* The baked grid and the ray walker, against brute force. */
#include "hull_scene.h"
#include "hull_voxel.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/random_brushes.h"
#include "support/suite.h"

#include <string.h>

#define assert_cell_eq(cell, X, Y, Z)                                                              \
    require((cell).x == (X) && (cell).y == (Y) && (cell).z == (Z), "%s is (%d %d %d)", #cell,      \
            (int)(cell).x, (int)(cell).y, (int)(cell).z)

static test_hull bake_voxels(map_text *map, float cell_size)
{
    test_hull hull = bake_text(
        map_end(map), &(mapcc_options){.no_bsp = true, .voxel_size = cell_size, .threads = 2});
    map_free(map);
    return hull;
}

static dvec3 cell_corner(hull_cell cell, double size)
{
    return dvec(cell.x * size, cell.y * size, cell.z * size);
}

static test_hull bake_assortment(random_state *random, float cell_size)
{
    map_text map = map_begin();
    for (int i = 0; i < 12; i++) {
        dvec3 centre = random_point(random, dvec(-128, -128, -128), dvec(128, 128, 128));
        map_assorted_brush(&map, random, centre, 48, "rock");
    }
    dvec3 corners[9];
    for (int i = 0; i < 9; i++)
        corners[i] = random_point(random, dvec(-128, -128, -128), dvec(128, 128, 128));
    map_mesh(&map, corners, 9, NULL, 3);
    return bake_voxels(&map, cell_size);
}

START_TEST(a_brush_on_the_grid_fills_just_its_own_cells)
{
    map_text map = map_begin();
    map_box(&map, dvec(-32, -16, 0), dvec(32, 16, 16), "rock");
    map_box(&map, dvec(0, 0, 64), dvec(16, 16, 80), "*water");
    dvec3 floor[3] = {dvec(0, 0, -32), dvec(16, 0, -32), dvec(0, 16, -32)};
    map_mesh(&map, floor, 3, NULL, 1);
    map_entity(&map, "func_door");
    map_box(&map, dvec(0, 0, 128), dvec(16, 16, 144), "wood");
    test_hull hull = bake_voxels(&map, 16);
    hull_voxel_grid grid;
    ck_assert(hull_get_voxel_grid(&hull.world, &grid));
    ck_assert_uint_eq(grid.filled_count, 4 * 2 + 1);
    assert_cell_eq(grid.mins, -2, -1, -3);
    assert_cell_eq(grid.maxs, 1, 0, 0);
    ck_assert(hull_voxel_filled(&hull.world, (hull_cell){0, 0, -3}));
    ck_assert(!hull_voxel_filled(&hull.world, (hull_cell){INT32_MIN, INT32_MAX, 0}));

    hull_voxel_hit hit;
    hull_voxel_ray down = {vec3(-20, 4, 100), hull_direction_from_angles(90, 0), .range = 84};
    ck_assert(hull_voxel_cast(&hull.world, &down, &hit));
    assert_cell_eq(hit.cell, -2, 0, 0);
    assert_cell_eq(hit.before, -2, 0, 1);
    ck_assert_uint_eq(hit.face, HULL_FACE_MAX_Z);
    assert_near(hit.distance, 84, 0);
    assert_vec3_eq(hit.normal, vec3(0, 0, 1));
    assert_vec3_eq(hit.position, vec3(-20, 4, 16));
    down.range = 83.99f;
    ck_assert(!hull_voxel_cast(&hull.world, &down, &hit));

    hull_voxel_ray from_afar = {vec3(-4e9, 4, 4), vec3(1, 0, 0), .range = INFINITY};
    ck_assert(hull_voxel_cast(&hull.world, &from_afar, &hit));
    assert_cell_eq(hit.cell, -2, 0, 0);
    from_afar.start.y = 400;
    ck_assert(!hull_voxel_cast(&hull.world, &from_afar, &hit) && !hit.refused);
    test_hull_free(&hull);
}
END_TEST

START_TEST(an_empty_grid_and_no_grid_are_never_hit)
{
    map_text map = map_begin();
    test_hull hull = bake_voxels(&map, _i ? 16 : 0);
    hull_voxel_grid grid = {0};
    hull_voxel_hit hit;
    hull_voxel_ray ray = {.direction = vec3(1, 1, 1), .range = INFINITY};
    ck_assert_int_eq(hull_get_voxel_grid(&hull.world, &grid), _i);
    ck_assert_uint_eq(grid.filled_count, 0);
    ck_assert(!hull_voxel_cast(&hull.world, &ray, &hit));
    test_hull_free(&hull);
}
END_TEST

static bool cell_overlaps(const hull_world *world, hull_cell cell, double size, double margin)
{
    hull_query query = {.start = dvec_round(cell_corner(cell, size)),
                        .shape = hull_box(vec3(-margin, -margin, -margin),
                                          vec3(size + margin, size + margin, size + margin))};
    return hull_overlaps(world, &query);
}

START_TEST(cells_are_filled_just_where_a_box_overlaps_a_solid)
{
    random_state random = {(uint64_t)_i};
    float size = _i % 2 ? 16 : 11.3f;
    test_hull hull = bake_assortment(&random, size);
    uint64_t filled = 0;
    for (int32_t i = 0; i < 40 * 40 * 40; i++) {
        hull_cell cell = {i % 40 - 20, i / 40 % 40 - 20, i / 1600 - 20};
        bool is_filled = hull_voxel_filled(&hull.world, cell);
        require(cell_overlaps(&hull.world, cell, size, is_filled ? 0.01 : -0.01) == is_filled,
                "cell (%d %d %d) is %s", (int)cell.x, (int)cell.y, (int)cell.z,
                is_filled ? "filled" : "empty");
        filled += is_filled;
    }
    hull_voxel_grid grid;
    ck_assert(hull_get_voxel_grid(&hull.world, &grid));
    ck_assert_uint_eq(grid.filled_count, filled);
    test_hull_free(&hull);
}
END_TEST

/* Half of these start on the lattice and run along axes and diagonals, through edges and
 * corners. */
static hull_voxel_ray random_ray(random_state *random, double reach, float cell_size)
{
    dvec3 start = random_point(random, dvec(-reach, -reach, -reach), dvec(reach, reach, reach));
    dvec3 direction = dvec_scale(random_direction(random), random_between(random, 0.01, 100));
    bool on_lattice = random_below(random, 2);
    for (int axis = 0; axis < 3 && on_lattice; axis++) {
        start.at[axis] = floor(2 * start.at[axis] / cell_size) * cell_size / 2;
        direction.at[axis] = (double)random_below(random, 5) - 2;
    }
    return (hull_voxel_ray){dvec_round(start), dvec_round(direction),
                            .range = (float)random_between(random, 0, 3 * reach), cell_size};
}

/* The distance at which a ray enters a cell grown by `margin`, or infinity. */
static double entry_distance(const hull_voxel_ray *ray, hull_cell cell, double margin)
{
    dvec3 direction = dvec_unit(dvec_from(ray->direction));
    dvec3 low = dvec_sub(cell_corner(cell, ray->cell_size), dvec_from(ray->start));
    double enter = 0, leave = ray->range;
    for (int axis = 0; axis < 3; axis++) {
        double from = low.at[axis] - margin, to = low.at[axis] + ray->cell_size + margin;
        if (direction.at[axis] == 0 && (from > 0 || to < 0))
            return INFINITY;
        if (direction.at[axis] != 0) {
            enter = dmax(enter, dmin(from / direction.at[axis], to / direction.at[axis]));
            leave = dmin(leave, dmax(from / direction.at[axis], to / direction.at[axis]));
        }
    }
    return enter <= leave ? enter : INFINITY;
}

enum {
    BLOCK_REACH = 5,
    BLOCK_SIDE = 2 * BLOCK_REACH,
    BLOCK_COUNT = BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE
};

static hull_cell block_cell(int32_t index)
{
    return (hull_cell){index % BLOCK_SIDE - BLOCK_REACH,
                       index / BLOCK_SIDE % BLOCK_SIDE - BLOCK_REACH,
                       index / BLOCK_SIDE / BLOCK_SIDE - BLOCK_REACH};
}

static bool block_is_filled(void *blocks, hull_cell cell)
{
    dvec3 from_middle = dvec_add(cell_corner(cell, 1), dvec(0.5, 0.5, 0.5));
    int32_t index = ((cell.z + BLOCK_REACH) * BLOCK_SIDE + cell.y + BLOCK_REACH) * BLOCK_SIDE +
                    cell.x + BLOCK_REACH;
    return dvec_reach(from_middle) < BLOCK_REACH && ((const bool *)blocks)[index];
}

START_TEST(a_cast_finds_the_nearest_block_that_brute_force_does)
{
    random_state random = {7};
    bool blocks[BLOCK_COUNT];
    for (int i = 0; i < BLOCK_COUNT; i++)
        blocks[i] = random_below(&random, 8) == 0;
    int hits = 0;
    for (int i = 0; i < 4000; i++) {
        float size = i % 2 ? 1 : 0.375f;
        hull_voxel_ray ray = random_ray(&random, 6 * size, size);
        double nearest = INFINITY;
        for (int32_t block = 0; block < BLOCK_COUNT; block++)
            if (blocks[block])
                nearest = dmin(nearest, entry_distance(&ray, block_cell(block), -1e-9));
        hull_voxel_hit hit;
        if (!hull_voxel_cast_custom(&ray, block_is_filled, blocks, &hit)) {
            require(nearest == INFINITY, "ray %d missed a block at %g", i, nearest);
            continue;
        }
        /* It may stop sooner, at a block that it only touches. */
        require(hit.distance <= nearest + 1e-5, "ray %d passed a block at %g", i, nearest);
        require(entry_distance(&ray, hit.cell, 1e-9) <= hit.distance + 1e-5, "ray %d hit air", i);
        require(block_is_filled(blocks, hit.cell), "ray %d hit an empty cell", i);
        require(hit.face == HULL_FACE_NONE || !block_is_filled(blocks, hit.before),
                "ray %d came from a block", i);
        hits++;
    }
    ck_assert_int_gt(hits, 1000);
}
END_TEST

START_TEST(each_step_crosses_one_face_and_stays_on_the_ray)
{
    random_state random = {8};
    for (int i = 0; i < 2000; i++) {
        hull_voxel_ray ray = random_ray(&random, 40, 4);
        hull_voxel_walk walk;
        hull_voxel_hit step, last;
        require(hull_voxel_walk_begin(&walk, &ray) && hull_voxel_walk_next(&walk, &last),
                "refused");
        for (; hull_voxel_walk_next(&walk, &step); last = step) {
            assert_cell_eq(step.before, last.cell.x, last.cell.y, last.cell.z);
            assert_vec3_eq(step.normal, dvec_round(dvec_sub(cell_corner(step.before, 1),
                                                            cell_corner(step.cell, 1))));
            assert_near(dvec_length(dvec_from(step.normal)), 1, 0);
            uint32_t side = step.face - HULL_FACE_MIN_X;
            assert_near(dvec_from(step.normal).at[side % 3], side < 3 ? -1 : 1, 0);
            require(step.distance >= last.distance && step.distance <= ray.range, "out of order");
            assert_near(step.distance, entry_distance(&ray, step.cell, 1e-11), 1e-4);
        }
    }
}
END_TEST

static bool baked_is_filled(void *world, hull_cell cell)
{
    return hull_voxel_filled(world, cell);
}

START_TEST(skipping_empty_space_gives_the_same_hit_as_stepping)
{
    random_state random = {9};
    test_hull hull = bake_assortment(&random, 4);
    int hits = 0;
    for (int i = 0; i < 10000; i++) {
        hull_voxel_ray ray = random_ray(&random, 256, 4);
        hull_voxel_hit skipped, stepped;
        hits += hull_voxel_cast(&hull.world, &ray, &skipped);
        hull_voxel_cast_custom(&ray, baked_is_filled, &hull.world, &stepped);
        assert_cell_eq(skipped.cell, stepped.cell.x, stepped.cell.y, stepped.cell.z);
        require(skipped.face == stepped.face && skipped.distance == stepped.distance,
                "ray %d differs", i);
    }
    ck_assert_int_gt(hits, 500);
    test_hull_free(&hull);
}
END_TEST

START_TEST(bad_rays_are_refused_and_a_walk_ends_at_the_last_cell)
{
    const hull_voxel_ray bad[] = {
        {.start.x = NAN},     {.start.y = INFINITY},      {.start.z = 1e9f},
        {.direction.x = NAN}, {.direction.z = -INFINITY}, {.range = -1},
        {.range = NAN},       {.cell_size = -1},          {.cell_size = INFINITY},
    };
    hull_voxel_walk walk;
    hull_voxel_hit hit;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        ck_assert(!hull_voxel_walk_begin(&walk, &bad[i]) && !hull_voxel_walk_next(&walk, &hit));
        ck_assert(!hull_voxel_cast_custom(&bad[i], block_is_filled, NULL, &hit) && hit.refused);
    }
    hull_voxel_ray outwards = {vec3(HULL_MAX_CELL - 64, 0, 0), vec3(1, 0, 0), .range = INFINITY};
    int steps = 0;
    for (hull_voxel_walk_begin(&walk, &outwards); hull_voxel_walk_next(&walk, &hit);)
        steps++;
    ck_assert_int_eq(steps, 65);
}
END_TEST

START_TEST(cells_and_angles_follow_their_conventions)
{
    hull_cell cell;
    ck_assert(hull_cell_at(vec3(-0.001, -16, 16), 16, &cell));
    assert_cell_eq(cell, -1, -1, 1);
    ck_assert(!hull_cell_at(vec3(0, 0, 0), 0, &cell));
    assert_vec3_eq(hull_direction_from_angles(0, 90), vec3(0, 1, 0));
    assert_vec3_near(hull_direction_from_angles(-30, 180), vec3(-sqrt(0.75), 0, 0.5), 1e-7);
    hull_pose turned = {.rotation = hull_quat_from_angles(25, 70, 0)};
    assert_vec3_near(hull_direction_from_angles(25, 70), hull_pose_to_world(turned, vec3(1, 0, 0)),
                     1e-6);

    hull_voxel_walk walk;
    hull_voxel_hit step;
    hull_voxel_ray no_range = {.start = {0.5f, 0.5f, 0.5f}, .direction = {1, 0, 0}};
    ck_assert(hull_voxel_walk_begin(&walk, &no_range) && hull_voxel_walk_next(&walk, &step));
    ck_assert(!hull_voxel_walk_next(&walk, &step));
}
END_TEST

START_TEST(too_fine_a_grid_is_refused_with_the_memory_and_a_size_that_fits)
{
    map_text map = map_begin();
    map_box(&map, dvec(0, 0, 0), dvec(4096, 4096, 4096), "rock");
    const char *text = map_end(&map);
    mapcc_result result;
    ck_assert(!mapcc_compile(text, strlen(text), &(mapcc_options){.voxel_size = 1}, &result));
    ck_assert_str_eq(result.messages[0].text,
                     "voxels of size 1 would need about 24721 MB of memory, "
                     "and the limit is 512 MB; a size of 4 fits");
    mapcc_free(&result);
    map_free(&map);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("voxels");
    TCase *cases = tcase_create("voxels");
    tcase_add_test(cases, a_brush_on_the_grid_fills_just_its_own_cells);
    tcase_add_loop_test(cases, an_empty_grid_and_no_grid_are_never_hit, 0, 2);
    tcase_add_loop_test(cases, cells_are_filled_just_where_a_box_overlaps_a_solid, 0, 6);
    tcase_add_test(cases, a_cast_finds_the_nearest_block_that_brute_force_does);
    tcase_add_test(cases, each_step_crosses_one_face_and_stays_on_the_ray);
    tcase_add_test(cases, skipping_empty_space_gives_the_same_hit_as_stepping);
    tcase_add_test(cases, bad_rays_are_refused_and_a_walk_ends_at_the_last_cell);
    tcase_add_test(cases, cells_and_angles_follow_their_conventions);
    tcase_add_test(cases, too_fine_a_grid_is_refused_with_the_memory_and_a_size_that_fits);
    suite_add_tcase(suite, cases);
    return suite;
}
