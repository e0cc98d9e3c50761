/* A slab of flush tiles, at any slope, must act as one piece: nothing slips down a seam, and
 * nothing catches on one. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/suite.h"

#define TILES 4
#define TILE 64.0
#define THICKNESS 16.0
#define TOLERANCE (1.0 / 64)

typedef enum slab_kind {
    SLAB_LEVEL_BRUSHES,
    SLAB_SLOPING_BRUSHES,
    SLAB_TURNED_BRUSHES, /* Off the grid, so its tiles are flush only to within rounding. */
    SLAB_TILTED_BRUSHES, /* The same, and so nearly level that a bevel is much like the top. */
    SLAB_LEVEL_MESH,
    SLAB_SLOPING_MESH,
    SLAB_KIND_COUNT
} slab_kind;

/* Each kind of slab is tried near the origin and far from it, facing along each axis. */
#define SLAB_COUNT (SLAB_KIND_COUNT * 2 * 3)

/* In its own coordinates the top is at z = 0, from the origin to TILES * TILE. */
typedef struct slab {
    placement place;
    dvec3 normal;
    bool is_mesh;
    test_hull hull;
} slab;

static dvec3 slab_point(const slab *floor, double x, double y, double z)
{
    const dvec3 *axes = floor->place.axes;
    return dvec_along(dvec_along(dvec_along(floor->place.origin, axes[0], x), axes[1], y), axes[2],
                      z);
}

static placement random_placement(random_state *random, slab_kind kind, int up, dvec3 origin)
{
    if (kind == SLAB_TURNED_BRUSHES)
        return placement_of(random_rotation(random), origin);
    if (kind == SLAB_TILTED_BRUSHES) {
        dvec3 axis = random_point(random, dvec(-0.005, -0.005, -1), dvec(0.005, 0.005, 1));
        return placement_of((hull_quat){(float)axis.x, (float)axis.y, (float)axis.z, 1}, origin);
    }
    placement place = {.origin = origin};
    for (int i = 0; i < 3; i++)
        place.axes[i].at[(up + 1 + i) % 3] = 1;
    /* Slopes in sixteenths keep every corner exact as a float. */
    if (kind == SLAB_SLOPING_BRUSHES || kind == SLAB_SLOPING_MESH) {
        place.axes[0].at[up] = (1 + random_below(random, 24)) / 16.0;
        place.axes[1].at[up] = random_below(random, 3) * -0.3125;
    }
    return place;
}

/* Some tiles are whole and some cut along a diagonal. They are written in a scrambled order. */
static void add_tiles(map_text *map, const slab *floor, random_state *random)
{
    dvec3 triangles[TILES * TILES * 6];
    uint32_t shift = random_below(random, TILES * TILES);
    for (uint32_t i = 0; i < TILES * TILES; i++) {
        uint32_t tile = (i * 7 + shift) % (TILES * TILES);
        uint32_t column = tile % TILES;
        uint32_t row = tile / TILES;
        dvec3 corners[8];
        for (uint32_t j = 0; j < 8; j++)
            corners[j] = slab_point(floor, TILE * (column + (j >> 1 & 1)), TILE * (row + (j >> 2)),
                                    j & 1 ? -THICKNESS : 0);
        if (floor->is_mesh) {
            for (uint32_t j = 0; j < 6; j++)
                triangles[6 * i + j] = corners[2 * (size_t)(j % 3 + j / 3)];
        } else if (random_below(random, 2)) {
            map_brush_from_points(map, corners, 8, "tile");
        } else {
            map_brush_from_points(map, corners, 6, "tile");
            map_brush_from_points(map, corners + 2, 6, "tile");
        }
    }
    if (floor->is_mesh)
        map_mesh(map, triangles, (size_t)TILES * TILES * 6, NULL, (size_t)TILES * TILES * 2);
}

static slab slab_numbered(random_state *random, int number)
{
    slab_kind kind = (slab_kind)(number % SLAB_KIND_COUNT);
    double far = number / SLAB_KIND_COUNT % 2 ? 30000 : -TILE;
    slab floor = {
        .place =
            random_placement(random, kind, number / (2 * SLAB_KIND_COUNT), dvec(far, far, far)),
        .is_mesh = kind >= SLAB_LEVEL_MESH,
    };
    floor.normal = dvec_unit(dvec_cross(floor.place.axes[0], floor.place.axes[1]));
    map_text map = map_begin();
    add_tiles(&map, &floor, random);
    floor.hull = bake_map(&map);
    return floor;
}

static double height_of(const slab *floor, hull_vec3 point)
{
    return dvec_dot(floor->normal, dvec_sub(dvec_from(point), floor->place.origin));
}

/* Down through a seam or a corner, within the plane of the seam. */
static hull_query random_plunge(const slab *floor, random_state *random)
{
    double x = TILE * (1 + random_below(random, TILES - 1));
    double y = TILE * (1 + random_below(random, TILES - 1));
    static const double seams[3][2] = {{1, 0}, {0, 1}, {1, -1}};
    const double *along = seams[random_below(random, 3)];
    double offset = random_below(random, 2) ? random_between(random, -32, 32) : 0;
    double lean = random_below(random, 2) ? random_below(random, 24) : 0;
    double top = offset - lean;
    double bottom = offset + lean;
    return (hull_query){
        .start = dvec_round(slab_point(floor, x + top * along[0], y + top * along[1], 40)),
        .end = dvec_round(slab_point(floor, x + bottom * along[0], y + bottom * along[1], -40))};
}

START_TEST(nothing_slips_down_a_seam)
{
    random_state random = test_random(_i);
    slab floor = slab_numbered(&random, _i);
    for (size_t i = 0; i < test_effort(400); i++) {
        /* Lines, and shapes with no thickness in one direction or in any. */
        hull_query query = random_plunge(&floor, &random);
        query.shape.kind = i % 2 ? HULL_SHAPE_POINT : random_below(&random, SHAPE_KIND_COUNT);
        if (query.shape.kind != HULL_SHAPE_POINT && query.shape.kind != HULL_SHAPE_SPHERE) {
            dvec3 extent = dvec(0, 0, 0);
            extent.at[random_below(&random, 3)] = random_below(&random, 4);
            query.shape.to = dvec_round(extent);
        }
        hull_hit hit = trace_on_every_path(&floor.hull.world, &query);
        double lowest = height_of(&floor, hit.position) +
                        dmin(dvec_dot(floor.normal, dvec_from(query.shape.to)), 0);
        require(hit.blocked && lowest >= -TOLERANCE && lowest <= 8 * TOLERANCE,
                QUERY_FORMAT " ends at height %g", QUERY_PARTS(query), lowest);
    }
    test_hull_free(&floor.hull);
}
END_TEST

START_TEST(shot_across_a_seam_gets_the_normal_of_the_top)
{
    random_state random = test_random(_i);
    slab floor = slab_numbered(&random, _i);
    for (size_t i = 0; i < test_effort(400); i++) {
        /* Half of them are aimed at a corner, and most lean along the seam too. */
        double y = i % 2 ? 2 * TILE : random_between(&random, 64, 200);
        double lean = random_between(&random, -60, 60) / (1 << random_below(&random, 8));
        double slant = i % 3 ? random_between(&random, -60, 60) : 0;
        hull_query shot = {.start = dvec_round(slab_point(&floor, 2 * TILE - lean, y - slant, 8)),
                           .end = dvec_round(slab_point(&floor, 2 * TILE + lean, y + slant, -8))};
        hull_hit hit = trace_on_every_path(&floor.hull.world, &shot);
        require(dvec_dot(dvec_from(hit.normal), floor.normal) > 1 - 1e-6,
                QUERY_FORMAT " meets normal " VEC3_FORMAT, QUERY_PARTS(shot),
                VEC3_PARTS(hit.normal));
    }
    test_hull_free(&floor.hull);
}
END_TEST

/* How far a shape's position is above the slab when the shape rests on it. A thin one is
 * swept as if it were thick enough not to fit in a seam. */
static double resting_height(const slab *floor, const hull_shape *shape)
{
    convex body = convex_from_shape(shape, 1.5 * TOLERANCE);
    double height = convex_support(&body, dvec_scale(floor->normal, -1)) + body.radius;
    convex_free(&body);
    return height;
}

static hull_shape random_slider(random_state *random)
{
    for (;;) {
        hull_shape shape = random_shape(random, 1 + random_below(random, SHAPE_KIND_COUNT - 1));
        convex body = convex_from_shape(&shape, 0);
        segment bounds = convex_bounds(&body);
        convex_free(&body);
        if (dmax(dvec_reach(bounds.from), dvec_reach(bounds.to)) <= 32)
            return shape;
    }
}

static hull_vec3 random_spot(const slab *floor, random_state *random, double height)
{
    dvec3 spot = random_point(random, dvec(96, 96, 0), dvec(160, 160, 0));
    return dvec_round(dvec_along(slab_point(floor, spot.x, spot.y, 0), floor->normal, height));
}

START_TEST(nothing_catches_on_a_seam)
{
    random_state random = test_random(_i);
    slab floor = slab_numbered(&random, _i);
    size_t free_moves = 0, landings = 0;
    for (size_t i = 0; i < test_effort(400); i++) {
        hull_query query = {.shape = random_slider(&random)};
        double resting = resting_height(&floor, &query.shape);
        double gap = random_below(&random, 2) ? 0.2 / (1 << random_below(&random, 8)) : 0;
        double drop = random_below(&random, 2) ? 0.4 / (1 << random_below(&random, 10)) : 0;
        query.start = random_spot(&floor, &random, resting + gap);
        query.end = random_spot(&floor, &random, resting + gap - drop);
        if (height_of(&floor, query.start) < resting)
            continue;

        hull_hit hit = trace_on_every_path(&floor.hull.world, &query);
        require(!hit.blocked || dvec_dot(dvec_from(hit.normal), floor.normal) > 1 - 1e-6,
                QUERY_FORMAT " meets normal " VEC3_FORMAT, QUERY_PARTS(query),
                VEC3_PARTS(hit.normal));
        double end_gap = height_of(&floor, query.end) - resting;
        bool is_clear = end_gap >= dmin(height_of(&floor, query.start) - resting, TOLERANCE / 2);
        require(!hit.blocked || !is_clear, QUERY_FORMAT " cannot slide", QUERY_PARTS(query));
        require(hit.blocked || end_gap > -TOLERANCE, QUERY_FORMAT " sinks", QUERY_PARTS(query));
        landings += hit.blocked;
        free_moves += !hit.blocked;
    }
    ck_assert_uint_gt(landings, 20);
    ck_assert_uint_gt(free_moves, 20);
    test_hull_free(&floor.hull);
}
END_TEST

/* Rounding turns some velocities that were clipped to a slope back into it. */
START_TEST(clipped_slides_never_stall)
{
    random_state random = test_random(_i);
    slab floor = slab_numbered(&random, _i);
    for (size_t i = 0; i < test_effort(150); i++) {
        hull_query query = {.shape = random_slider(&random)};
        query.start = random_spot(&floor, &random, resting_height(&floor, &query.shape) + 1);
        query.end = dvec_round(dvec_along(dvec_from(query.start), floor.normal, -8));
        hull_hit hit = trace_on_every_path(&floor.hull.world, &query);
        dvec3 normal = dvec_from(hit.normal);
        require(hit.blocked, QUERY_FORMAT " does not land", QUERY_PARTS(query));
        require(dvec_dot(normal, floor.normal) > 1 - 1e-6, QUERY_FORMAT " lands on " VEC3_FORMAT,
                QUERY_PARTS(query), VEC3_PARTS(normal));

        for (int tick = 0; tick < 4; tick++) {
            dvec3 move = random_direction(&random);
            move = dvec_scale(move, random_between(&random, 0, 320.0 / 60));
            move = dvec_along(move, normal, -dvec_dot(move, normal));
            query.start = hit.position;
            query.end = dvec_round(dvec_add(dvec_from(query.start), move));
            hit = trace_on_every_path(&floor.hull.world, &query);
            require(!hit.blocked, QUERY_FORMAT " stalls at height %g, on " VEC3_FORMAT,
                    QUERY_PARTS(query),
                    height_of(&floor, query.start) - resting_height(&floor, &query.shape),
                    VEC3_PARTS(hit.normal));
        }
    }
    test_hull_free(&floor.hull);
}
END_TEST

START_TEST(line_that_starts_on_the_surface_may_leave)
{
    random_state random = test_random(_i);
    slab floor = slab_numbered(&random, _i);
    for (size_t i = 0; i < test_effort(200); i++) {
        /* A ricochet, from wherever a shot at a seam ended. */
        hull_query shot = random_plunge(&floor, &random);
        hull_query ricochet = {.start = trace_on_every_path(&floor.hull.world, &shot).position,
                               .end = random_spot(&floor, &random, 8)};
        require(!trace_on_every_path(&floor.hull.world, &ricochet).blocked,
                QUERY_FORMAT " is blocked", QUERY_PARTS(ricochet));

        hull_query onwards = {.start = ricochet.start, .end = shot.end};
        hull_hit hit = trace_on_every_path(&floor.hull.world, &onwards);
        require(hit.blocked && !hit.started_inside && height_of(&floor, hit.position) > -TOLERANCE,
                QUERY_FORMAT " goes on", QUERY_PARTS(onwards));
    }
    test_hull_free(&floor.hull);
}
END_TEST

START_TEST(line_that_starts_a_hair_inside_a_seam_cannot_go_down_it)
{
    random_state random = test_random(_i);
    /* Only the slabs of brushes: a line that starts under a triangle is rightly free. */
    int round = _i / SLAB_LEVEL_MESH;
    slab floor = slab_numbered(&random, round * SLAB_KIND_COUNT + _i % SLAB_LEVEL_MESH);
    for (size_t i = 0; i < test_effort(400); i++) {
        double hair = (round % 2 ? 30000 : 1024) * 0x1p-22;
        double x = 2 * TILE - random_between(&random, 0, hair), y = random_between(&random, 8, 56);
        double drift = random_between(&random, 0, 4 * hair);
        hull_query dive = {.start = dvec_round(slab_point(&floor, x, y, 0)),
                           .end = dvec_round(slab_point(&floor, x + drift, y, -THICKNESS / 2))};
        hull_hit hit = trace_on_every_path(&floor.hull.world, &dive);
        require(hit.blocked && height_of(&floor, hit.position) > -TOLERANCE,
                QUERY_FORMAT " goes down", QUERY_PARTS(dive));
    }
    test_hull_free(&floor.hull);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of("seams", NULL);
    suite_add_loop(suite, nothing_slips_down_a_seam, SLAB_COUNT);
    suite_add_loop(suite, shot_across_a_seam_gets_the_normal_of_the_top, SLAB_COUNT);
    suite_add_loop(suite, nothing_catches_on_a_seam, SLAB_COUNT);
    suite_add_loop(suite, clipped_slides_never_stall, SLAB_COUNT);
    suite_add_loop(suite, line_that_starts_on_the_surface_may_leave, SLAB_COUNT);
    suite_add_loop(suite, line_that_starts_a_hair_inside_a_seam_cannot_go_down_it,
                   SLAB_COUNT / SLAB_KIND_COUNT * SLAB_LEVEL_MESH);
    return suite;
}
