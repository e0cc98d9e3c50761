/* Patches become triangles that keep to the stated error and leave no cracks. */
#include "mapcc/base/heap.h"
#include "support/asserts.h"
#include "support/map_text.h"
#include "support/reading.h"
#include "support/suite.h"
#include "tools/common/random.h"

typedef struct control_grid {
    dvec3 at[3][3];
} control_grid;

static void write_patch(map_text *map, const control_grid *grid)
{
    map_print(map, "{\npatchDef2\n{\na/b\n( 3 3 0 0 0 )\n(\n");
    for (int a = 0; a < 3; a++) {
        map_print(map, "(");
        for (int b = 0; b < 3; b++)
            map_print(map, " ( %.17g %.17g %.17g 0 0 )", grid->at[a][b].x, grid->at[a][b].y,
                      grid->at[a][b].z);
        map_print(map, " )\n");
    }
    map_print(map, ")\n}\n}\n");
}

static reading read_patches(const control_grid *grids, size_t count, float error)
{
    map_text map = map_begin();
    for (size_t i = 0; i < count; i++)
        write_patch(&map, &grids[i]);
    reading read =
        read_map_with(map_end(&map), NULL, (mapcc_options){.game = "quake3", .patch_error = error});
    map_free(&map);
    return read;
}

static dvec3 surface_point(const control_grid *grid, double u, double v)
{
    double along[] = {(1 - u) * (1 - u), 2 * u * (1 - u), u * u};
    double across[] = {(1 - v) * (1 - v), 2 * v * (1 - v), v * v};
    dvec3 sum = dvec(0, 0, 0);
    for (int i = 0; i < 9; i++)
        sum = dvec_along(sum, grid->at[i / 3][i % 3], along[i / 3] * across[i % 3]);
    return sum;
}

static double distance_to_triangle(dvec3 point, const dvec3 corners[3])
{
    dvec3 normal =
        dvec_unit(dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[0])));
    double nearest = INFINITY;
    bool is_over = dvec_reach(normal) > 0;
    for (int i = 0; i < 3; i++) {
        dvec3 edge = dvec_sub(corners[(i + 1) % 3], corners[i]), to = dvec_sub(point, corners[i]);
        double share = dmax(0, dmin(1, dvec_dot(to, edge) / dvec_dot(edge, edge)));
        nearest = dmin(nearest, dvec_length(dvec_along(to, edge, -share)));
        is_over &= dvec_dot(dvec_cross(edge, to), normal) >= 0;
    }
    return is_over ? fabs(dvec_dot(dvec_sub(point, corners[0]), normal)) : nearest;
}

static bool is_within(const level_triangle *triangles, dvec3 point, double distance)
{
    for (size_t i = 0; i < arrlenu(triangles); i++)
        if (distance_to_triangle(point, triangles[i].corners) <= distance)
            return true;
    return false;
}

/* A sheet 128 across, with each control point pushed up to `wildness` away on each axis. */
static control_grid random_sheet(random_state *random, double wildness)
{
    dvec3 reach = dvec(wildness, wildness, wildness);
    control_grid grid;
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++)
            grid.at[a][b] = dvec_add(dvec(64 * a, 64 * b, 0),
                                     random_point(random, dvec_scale(reach, -1), reach));
    return grid;
}

START_TEST(no_point_of_a_patch_is_further_than_the_error_from_its_triangles)
{
    random_state random = {4};
    for (int round = 0; round < 60; round++) {
        control_grid grid = random_sheet(&random, 4 << round % 6);
        if (round % 5 == 0)
            grid.at[0][0] = grid.at[0][1] = grid.at[0][2];
        float error = round % 4 ? 4 : 0;
        reading read = read_patches(&grid, 1, error);
        assert_clean(&read);
        for (int i = 0; i < 200; i++) {
            double u = random_between(&random, 0, 1), v = random_between(&random, 0, 1);
            require(
                is_within(read.level.triangles, surface_point(&grid, u, v), error > 0 ? error : 1),
                "patch %d strays at (%g, %g)", round, u, v);
        }
        reading_free(&read);
    }
}
END_TEST

START_TEST(simple_patches_get_few_triangles)
{
    /* A flat trapezoid, a quarter pipe of radius 128, and a cone on the same curve. The curve sags
     * 45.3 from its chord, so 7 steps bring that under 1. */
    const dvec3 arc[] = {dvec(128, 0, 0), dvec(128, 128, 0), dvec(0, 128, 0)};
    control_grid grids[3];
    for (int a = 0; a < 3; a++) {
        for (int b = 0; b < 3; b++) {
            grids[0].at[a][b] = dvec(64 * a * (1 + b), 64 * b, 0);
            grids[1].at[a][b] = dvec_add(arc[a], dvec(0, 0, 512 * b));
            grids[2].at[a][b] = dvec_add(dvec_scale(arc[a], 1 - b / 2.0), dvec(0, 0, 64 * b));
        }
    }
    static const size_t expected[] = {2, 14, 7};
    reading read = read_patches(&grids[_i], 1, 0);
    ck_assert_uint_eq(arrlenu(read.level.triangles), expected[_i]);
    reading_free(&read);
}
END_TEST

static bool same_point(dvec3 a, dvec3 b)
{
    return dvec_reach(dvec_sub(a, b)) == 0;
}

/* Every edge in the plane x = 0 must be an edge of a triangle on each side of it, to the bit. */
static void assert_seam_is_closed(const level_triangle *triangles)
{
    dvec3 edges[2][512][2];
    size_t counts[2] = {0, 0};
    for (size_t i = 0; i < arrlenu(triangles) * 3; i++) {
        const dvec3 *at = triangles[i / 3].corners;
        dvec3 from = at[i % 3], to = at[(i + 1) % 3];
        int side = at[(i + 2) % 3].x > 0;
        if (from.x != 0 || to.x != 0)
            continue;
        require(counts[side] < 512, "too many edges");
        edges[side][counts[side]][from.y < to.y] = from;
        edges[side][counts[side]++][from.y >= to.y] = to;
    }
    require(counts[0] > 0 && counts[0] == counts[1], "%zu edges meet %zu", counts[0], counts[1]);
    for (size_t i = 0; i < counts[0]; i++) {
        bool matched = false;
        for (size_t j = 0; j < counts[1]; j++)
            matched |= same_point(edges[0][i][0], edges[1][j][0]) &&
                       same_point(edges[0][i][1], edges[1][j][1]);
        require(matched, "a crack at y = %g", edges[0][i][0].y);
    }
}

/* A patch that leaves `seam` towards `side`, in one of the eight orders that a grid can have. */
static control_grid patch_on_seam(random_state *random, const dvec3 seam[3], double side)
{
    uint32_t order = random_below(random, 8);
    double wildness = random_between(random, 0, 200);
    control_grid grid;
    for (int a = 0; a < 3; a++) {
        for (int b = 0; b < 3; b++) {
            int row = order & 1 ? 2 - a : a, column = order & 2 ? 2 - b : b;
            dvec3 offset = dvec(side * 64 * a, 0, a ? random_between(random, 0, wildness) : 0);
            *(order & 4 ? &grid.at[column][row] : &grid.at[row][column]) =
                dvec_add(seam[b], offset);
        }
    }
    return grid;
}

START_TEST(neighbours_share_their_edge_to_the_bit)
{
    random_state random = {5};
    for (int round = 0; round < 100; round++) {
        dvec3 seam[3];
        for (int i = 0; i < 3; i++)
            seam[i] = random_point(&random, dvec(0, 100 * i, 0), dvec(0, 100 * i + 30, 50));
        control_grid grids[2];
        grids[0] = patch_on_seam(&random, seam, -1);
        /* Real maps have neighbours that differ by a few steps of a float. */
        for (int i = 0; i < 3 && round % 2; i++)
            seam[i] = dvec_along(seam[i], random_direction(&random), 0.0015);
        grids[1] = patch_on_seam(&random, seam, 1);
        reading read = read_patches(grids, 2, 0);
        assert_seam_is_closed(read.level.triangles);
        reading_free(&read);
    }
}
END_TEST

static void halve_curve(const dvec3 whole[3], dvec3 halves[5])
{
    halves[0] = whole[0];
    halves[1] = dvec_scale(dvec_add(whole[0], whole[1]), 0.5);
    halves[3] = dvec_scale(dvec_add(whole[1], whole[2]), 0.5);
    halves[2] = dvec_scale(dvec_add(halves[1], halves[3]), 0.5);
    halves[4] = whole[2];
}

START_TEST(an_edge_meets_its_half_and_two_quarters_without_a_crack)
{
    random_state random = {6};
    for (int round = 0; round < 100; round++) {
        dvec3 seam[3], halves[5], quarters[5];
        for (int i = 0; i < 3; i++)
            seam[i] = dvec(0, 100 * i, random_below(&random, 99));
        halve_curve(seam, halves);
        halve_curve(halves + 2, quarters);
        const dvec3 *edges[] = {halves, seam, quarters, quarters + 2};
        control_grid grids[4];
        for (int i = 0; i < 4; i++)
            grids[(i + round) % 4] = patch_on_seam(&random, edges[i], i == 1 ? -1 : 1);
        reading read = read_patches(grids, 4, 0);
        assert_seam_is_closed(read.level.triangles);
        reading_free(&read);
    }
}
END_TEST

START_TEST(a_patch_that_needs_too_many_triangles_is_refused)
{
    random_state random = {7};
    control_grid grid = random_sheet(&random, 500000);
    reading read = read_patches(&grid, 1, 0.01f);
    ck_assert(!read.succeeded);
    assert_message(&read, SEVERITY_ERROR, read.messages.items[0].place.line, "--patch-error");
    reading_free(&read);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("map patches");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, no_point_of_a_patch_is_further_than_the_error_from_its_triangles);
    tcase_add_loop_test(tests, simple_patches_get_few_triangles, 0, 3);
    tcase_add_test(tests, neighbours_share_their_edge_to_the_bit);
    tcase_add_test(tests, an_edge_meets_its_half_and_two_quarters_without_a_crack);
    tcase_add_test(tests, a_patch_that_needs_too_many_triangles_is_refused);
    suite_add_tcase(suite, tests);
    return suite;
}
