/* Lines against triangles are watertight and exact. break_triangles.sh shows that these
 * tests fail when the method is broken. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/frames.h"
#include "support/suite.h"

#define TOLERANCE (1.0 / 64)

#define CELLS 64
#define CELL 32.0
#define HIGHEST 96
#define AIMED_LINES 300000

typedef struct heightfield {
    dvec3 corners[(CELLS + 1) * (CELLS + 1)];
    uint32_t indices[CELLS * CELLS * 6];
} heightfield;

/* Heights are in sixty-fourths, so that a line can be aimed at an edge with no rounding. */
static void make_heightfield(heightfield *field, random_state *random)
{
    for (uint32_t y = 0; y <= CELLS; y++)
        for (uint32_t x = 0; x <= CELLS; x++)
            field->corners[y * (CELLS + 1) + x] =
                dvec(CELL * x - 1000, CELL * y - 1000, random_below(random, 64 * HIGHEST) / 64.0);

    uint32_t *index = field->indices;
    for (uint32_t cell = 0; cell < CELLS * CELLS; cell++) {
        uint32_t first = cell + cell / CELLS;
        const uint32_t around[4] = {first, first + 1, first + CELLS + 2, first + CELLS + 1};
        uint32_t diagonal = random_below(random, 2);
        for (uint32_t i = 0; i < 6; i++)
            *index++ = around[(diagonal + i - i / 3) % 4];
    }
}

static test_hull bake_heightfield(const heightfield *field, bool as_brushes)
{
    map_text map = map_begin();
    if (!as_brushes)
        map_mesh(&map, field->corners, (size_t)(CELLS + 1) * (CELLS + 1), field->indices,
                 (size_t)CELLS * CELLS * 2);
    for (size_t i = 0; as_brushes && i < (size_t)CELLS * CELLS * 2; i++) {
        dvec3 prism[6];
        for (size_t j = 0; j < 6; j++) {
            prism[j] = field->corners[field->indices[3 * i + j % 3]];
            if (j >= 3)
                prism[j].z = -8;
        }
        map_brush_from_points(&map, prism, 6, "grass");
    }
    return bake_map(&map);
}

/* A corner, or a point on a grid line or a diagonal, far enough in for any line to cross. */
static dvec3 random_target(const heightfield *field, random_state *random)
{
    size_t column = 8 + random_below(random, CELLS - 16);
    size_t row = 8 + random_below(random, CELLS - 16);
    size_t half = random_below(random, 2);
    const uint32_t *triangle = &field->indices[6 * (row * CELLS + column) + 3 * half];
    uint32_t edge = random_below(random, 3);
    dvec3 from = field->corners[triangle[edge]];
    dvec3 along = dvec_sub(field->corners[triangle[(edge + 1) % 3]], from);
    uint32_t style = random_below(random, 3);
    if (style == 0)
        return from;
    return dvec_along(from, along,
                      style == 1 ? random_below(random, 16) / 16.0 : random_between(random, 0, 1));
}

START_TEST(every_line_aimed_at_a_heightfields_edges_hits)
{
    static heightfield field;
    random_state random = test_random(0);
    make_heightfield(&field, &random);
    bool as_brushes = _i == 1;
    test_hull hull = bake_heightfield(&field, as_brushes);

    for (int i = 0; i < AIMED_LINES; i++) {
        dvec3 target = random_target(&field, &random);
        dvec3 up = dvec(0, 0, 128);
        if (i % 3 != 0)
            up = random_point(&random, dvec(-200, -200, 128), dvec(200, 200, 200));
        if (i % 3 == 1)
            up = dvec(floor(up.x), floor(up.y), floor(up.z));
        if (i % 2 && !as_brushes)
            up = dvec_scale(up, -1);
        hull_query line = {.start = dvec_round(dvec_add(target, up)),
                           .end = dvec_round(dvec_sub(target, up))};

        hull_hit hit;
        hull_trace(&hull.world, &line, &hit);
        if (i % 16 == 0)
            trace_on_every_path(&hull.world, &line);
        require(hit.blocked, QUERY_FORMAT " slips through", QUERY_PARTS(line));
        /* The stop is still on the start's side, so a vertical line from it cannot get through. */
        hull_query onwards = {.start = hit.position, .end = hit.position};
        onwards.end.z -= up.z > 0 ? 128.0f : -128.0f;
        require(hull_trace_any(&hull.world, &onwards), QUERY_FORMAT " stops on the far side",
                QUERY_PARTS(line));
        /* A slanted line may meet a hill first, but a vertical one meets only its target. */
        if (i % 3 == 0)
            assert_vec3_near(hit.point, dvec_round(target), TOLERANCE);
    }
    test_hull_free(&hull);
}
END_TEST

static test_hull bake_triangles(const frame *view, const dvec3 *corners, size_t count)
{
    dvec3 placed[3 * 8];
    for (size_t i = 0; i < 3 * count; i++)
        placed[i] = frame_point(view, corners[view->reversed ? 3 * count - 1 - i : i]);
    map_text map = map_begin();
    map_mesh(&map, placed, 3 * count, NULL, count);
    return bake_map(&map);
}

static hull_hit trace_line(const test_hull *hull, const frame *view, dvec3 start, dvec3 end)
{
    hull_query query = frame_query(view, (hull_shape){0}, start, end);
    return frame_hit(view, trace_on_every_path(&hull->world, &query));
}

/* A fifth of the frames, which still has every order of axes, both windings and both places. */
#define SOME_FRAMES (FRAME_COUNT / 5)

static const dvec3 level_triangle_corners[3] = {{{0, 0, 0}}, {{64, 0, 0}}, {{0, 64, 0}}};

START_TEST(triangle_blocks_from_both_sides_up_to_its_edges)
{
    static const dvec3 targets[] = {{{16, 16, 0}}, {{32, 0, 0}}, {{0, 32, 0}}, {{32, 32, 0}},
                                    {{0, 0, 0}},   {{64, 0, 0}}, {{0, 64, 0}}};
    static const dvec3 offsets[] = {{{0, 0, 8}}, {{0, 0, -8}}, {{4, -2, 8}}, {{-32, 16, -8}}};
    for (int number = 0; number < SOME_FRAMES; number++) {
        frame view = frame_numbered(5 * number);
        test_hull hull = bake_triangles(&view, level_triangle_corners, 1);
        for (int i = 0; i < 7 * 4; i++) {
            dvec3 target = targets[i % 7];
            dvec3 offset = offsets[i / 7];
            hull_hit hit =
                trace_line(&hull, &view, dvec_add(target, offset), dvec_along(target, offset, -3));
            require(hit.blocked, "line %d misses in frame %d", i, view.number);
            assert_near(hit.fraction, 0.25, 0);
            assert_vec3_near(hit.point, dvec_round(target), TOLERANCE);
            assert_vec3_eq(hit.normal, vec3(0, 0, offset.z / 8));
        }
        test_hull_free(&hull);
    }
}
END_TEST

START_TEST(line_misses_what_it_only_lies_in_or_starts_on)
{
    for (int number = 0; number < SOME_FRAMES; number++) {
        frame view = frame_numbered(5 * number);
        test_hull hull = bake_triangles(&view, level_triangle_corners, 1);
        dvec3 on = dvec(16, 16, 0);
        require(!trace_line(&hull, &view, dvec(-8, 16, 0), dvec(99, 20, 0)).blocked, "across");
        require(!trace_line(&hull, &view, dvec(-8, 0, 0), dvec(99, 0, 0)).blocked, "along an edge");
        require(!trace_line(&hull, &view, on, dvec(20, 9, 8)).blocked, "leaving upwards");
        require(!trace_line(&hull, &view, on, dvec(20, 9, -8)).blocked, "leaving downwards");
        hull_hit hit = trace_line(&hull, &view, dvec(20, 9, 8), on);
        require(hit.blocked && hit.fraction == 1, "a line that ends on it is not blocked there");
        test_hull_free(&hull);
    }
}
END_TEST

START_TEST(triangles_with_no_area_do_no_harm)
{
    const dvec3 corners[] = {
        dvec(8, 8, 4), dvec(8, 8, 4),   dvec(8, 8, 4),   /* A point. */
        dvec(0, 0, 4), dvec(32, 32, 4), dvec(16, 16, 4), /* A line. */
        dvec(8, 8, 6), dvec(8, 8, 2),   dvec(8, 8, 6),   /* A line along the ray. */
        dvec(0, 0, 0), dvec(64, 0, 0),  dvec(0, 64, 0),
    };
    frame view = frame_numbered(_i);
    test_hull hull = bake_triangles(&view, corners, 4);
    hull_hit hit = trace_line(&hull, &view, dvec(8, 8, 16), dvec(8, 8, -16));
    assert_near(hit.fraction, 0.5, 0);
    assert_vec3_eq(hit.normal, vec3(0, 0, 1));

    for (uint32_t kind = HULL_SHAPE_BOX; kind < SHAPE_KIND_COUNT; kind++) {
        hull_shape shape = {.kind = kind, .radius = 2, .from = {-2, -2, 0}, .to = {2, 2, 4}};
        hull_query query = frame_query(&view, shape, dvec(8, 8, 16), dvec(8, 8, -16));
        hit = frame_hit(&view, trace_on_every_path(&hull.world, &query));
        require(hit.blocked && hit.position.z > 0, "shape %u falls through", (unsigned)kind);
        assert_vec3_near(hit.normal, vec3(0, 0, 1), 1e-6);
    }
    test_hull_free(&hull);
}
END_TEST

/* The edge from -(n, n + 1) to (n + 1, n + 2) misses the origin by a cross product of 1, between
 * two products near n * n. Floats cannot tell which side that is. */
START_TEST(side_of_an_edge_is_exact)
{
    for (int n = 5000; n < 16000; n += 1237) {
        frame view = frame_numbered(4 * (n % 48));
        dvec3 a = dvec(-n, -n - 1, 0);
        dvec3 b = dvec(n + 1, n + 2, 0);
        const dvec3 corners[] = {a, b, dvec(n, -n, 0), b, a, dvec(-n, n, 0)};
        test_hull hull = bake_triangles(&view, corners, 2);
        hull_query line = frame_query(&view, (hull_shape){0}, dvec(0, 0, 8), dvec(0, 0, -8));
        require(!trace_one_solid(&hull.world, &line, 0).blocked, "hits from outside, n = %d", n);
        require(trace_one_solid(&hull.world, &line, 1).blocked, "misses from inside, n = %d", n);
        test_hull_free(&hull);
    }
}
END_TEST

/* A fan of four triangles about a shared corner, each with its corners in a random order. The
 * first and the last share the edge from that corner to (8, 8, 3000). */
static test_hull bake_fan(random_state *random, dvec3 hub)
{
    static const double signs[4][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    dvec3 rim[4], corners[12];
    for (int i = 0; i < 4; i++) {
        dvec3 reach = random_point(random, dvec(1, 1, -4000), dvec(4000, 4000, 4000));
        rim[i] = dvec_from(dvec_round(dvec(signs[i][0] * reach.x, signs[i][1] * reach.y, reach.z)));
    }
    rim[0] = dvec(8, 8, 3000);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t first = random_below(random, 3);
        uint32_t step = 1 + random_below(random, 2);
        corners[3 * i + first] = hub;
        corners[3 * i + (first + step) % 3] = rim[i];
        corners[3 * i + (first + 2 * step) % 3] = rim[(i + 1) % 4];
    }
    frame view = frame_numbered(0);
    return bake_triangles(&view, corners, 4);
}

START_TEST(shared_edges_and_corners_give_one_distance)
{
    random_state random = test_random(_i);
    dvec3 hub = dvec(0, 0, -1000);
    test_hull hull = bake_fan(&random, hub);
    for (int i = 0; i < 100; i++) {
        /* The edge passes z = 0, where a start can be so near that rounding shows in the
         * distance. */
        bool at_corner = i % 4 == 0;
        dvec3 target = at_corner ? hub : dvec(2, 2, 0);
        double above = at_corner ? 1 : random_between(&random, 0x1p-22, 0x1p-20);
        double below = random_between(&random, 1, 64);
        hull_query line = {.start = vec3(target.x, target.y, target.z + above),
                           .end = vec3(target.x, target.y, target.z - below)};

        hull_hit winner = trace_on_every_path(&hull.world, &line);
        require(winner.solid == 0, QUERY_FORMAT " hits %d", QUERY_PARTS(line), (int)winner.solid);
        for (uint32_t solid = at_corner ? 1 : 3; solid < 4; solid++) {
            hull_hit alone = trace_one_solid(&hull.world, &line, solid);
            require(alone.blocked && alone.fraction == winner.fraction,
                    QUERY_FORMAT " meets triangle %u at %a, not %a", QUERY_PARTS(line),
                    (unsigned)solid, (double)alone.fraction, (double)winner.fraction);
        }
    }
    test_hull_free(&hull);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {triangle_blocks_from_both_sides_up_to_its_edges,
                                  line_misses_what_it_only_lies_in_or_starts_on,
                                  side_of_an_edge_is_exact, NULL};
    Suite *suite = suite_of("triangles", tests);
    suite_add_loop(suite, triangles_with_no_area_do_no_harm, 4);
    suite_add_loop(suite, shared_edges_and_corners_give_one_distance, 8);
    suite_add_loop(suite, every_line_aimed_at_a_heightfields_edges_hits, 2);
    return suite;
}
