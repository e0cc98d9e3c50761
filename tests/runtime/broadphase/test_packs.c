/* Triangles in packs: none is lost by the compiler, nor by the sieve that a query passes first. */
#include "src/query/prepare.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/random_maps.h"
#include "support/suite.h"

/* A sheet and loose triangles, at the origin, at the edge of the usual range, and near the limit.
 */
static const dvec3 places[] = {
    {{0, 0, 0}}, {{30000, -30000, 30000}}, {{1000000, 900000, -1000000}}};
enum {
    PLACE_COUNT = 3,
    MOST_TRIANGLES = 512
};

static uint32_t format_of(const test_hull *hull)
{
    return ((const hull_file_header *)hull->baked.bytes)->version;
}

START_TEST(only_a_hull_with_triangles_needs_format_2)
{
    const dvec3 corners[] = {dvec(0, 0, 64), dvec(64, 0, 64), dvec(0, 64, 64)};
    for (uint32_t triangles = 0; triangles < 2; triangles++) {
        map_text map = map_begin();
        map_box(&map, dvec(0, 0, 0), dvec(8, 8, 8), "rock");
        if (triangles)
            map_mesh(&map, corners, 3, NULL, 1);
        test_hull hull = bake_map(&map);
        ck_assert_uint_eq(format_of(&hull), 1 + triangles);
        test_hull_free(&hull);
    }
}
END_TEST

/* One brush, then flat triangles at shuffled places, then a door. */
START_TEST(triangles_are_numbered_as_the_map_has_them)
{
    enum {
        COUNT = 101
    };
    dvec3 corners[3 * COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        corners[3 * i] = dvec(16.0 * (double)(i * 37 % COUNT), 0, 64);
        corners[3 * i + 1] = dvec_add(corners[3 * i], dvec(8, 0, 0));
        corners[3 * i + 2] = dvec_add(corners[3 * i], dvec(0, 8, 0));
    }
    map_text map = map_begin();
    map_box(&map, dvec(0, 0, 0), dvec(8, 8, 8), "rock");
    map_mesh(&map, corners, 3 * (size_t)COUNT, NULL, COUNT);
    map_entity(&map, "func_door");
    map_box(&map, dvec(0, 0, 0), dvec(8, 8, 8), "wood");
    test_hull hull = bake_map(&map);

    hull_solid solid;
    hull_hit hit;
    for (size_t i = 0; i < COUNT; i++) {
        double x = corners[3 * i].x + 1;
        hull_trace(&hull.world, &(hull_query){.start = vec3(x, 1, 99), .end = vec3(x, 1, 9)}, &hit);
        ck_assert_uint_eq(hit.solid, 1 + i);
        ck_assert(hull_get_solid(&hull.world, hit.solid, &solid) && solid.is_triangle);
        assert_vec3_eq(solid.bounds.mins, dvec_round(corners[3 * i]));
    }
    hull_trace(&hull.world, &(hull_query){.start = {4, 4, 99}, .end = {4, 4, 0}, .model = 1}, &hit);
    ck_assert_uint_eq(hit.solid, 1 + COUNT);
    ck_assert(hull_get_solid(&hull.world, hit.solid, &solid) && solid.model == 1);
    ck_assert(!hull_get_solid(&hull.world, 2 + COUNT, &solid));
    test_hull_free(&hull);
}
END_TEST

START_TEST(a_terrain_fills_its_packs)
{
    random_state random = test_random(0);
    map_text map = map_begin();
    map_rough_sheet(&map, &random, dvec(0, 0, 0), dvec(48, 0, 0), dvec(0, 48, 0), 50, 8);
    test_hull hull = bake_map(&map);
    ck_assert_uint_eq(HULL_COUNT(&hull.world, PACKED), 5000);
    ck_assert_uint_le(HULL_COUNT(&hull.world, PACKS), 5000 / 7);
    test_hull_free(&hull);
}
END_TEST

typedef struct met_solids {
    hull_collector collector;
    bool is_met[MOST_TRIANGLES];
} met_solids;

static void note_solid(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                       const hull_contact *contact)
{
    (void)contact;
    ((met_solids *)collector)->is_met[instance_solid_number(pair->instance, solid)] = true;
}

/* A search meets just the triangles that the exact test does, when it is given them all. */
static verdict examine_every_triangle(const void *subject, const hull_query *query, hull_hit *hit)
{
    hull_world world = ((const fixture *)subject)->world;
    hull_trace(&world, query, hit);
    hull_lone_model model;
    const hull_colliders *colliders = model_colliders(&model, &world, 0);
    hull_cast cast;
    if (hull_prepare(&cast, colliders, query, &query->end) != HULL_READY)
        return (verdict){0};
    cast.contents = HULL_MASK_ALL;
    hull_pair pair;
    hull_pair_up(&pair, &cast, &model.instance);

    bool agrees = true;
    FOR_EACH_PATH(&world, path)
    {
        met_solids found = {collector_of(note_solid, true), {false}};
        hull_search(colliders, &cast, &found.collector);
        for (uint32_t number = 0; number < hull_solid_count(&world); number++) {
            uint32_t place = HULL_RECORDS(&world, hull_file_packed, PACKED)[number].place;
            hull_contact contact;
            agrees &=
                found.is_met[number] == hull_pair_collide(&pair, HULL_PACKED + place, &contact);
        }
    }
    return verdict_unless(agrees, BREACH_TWO_ANSWERS, "the search and the exact test differ");
}

START_TEST(sieve_passes_every_triangle_that_is_met)
{
    random_state random = test_random(_i);
    map_text map = map_begin();
    map.offset = places[_i / SHAPE_KIND_COUNT];
    map_rough_sheet(&map, &random, dvec(-128, -128, 0), dvec(32, 0, 0), dvec(0, 32, 0), 8, 12);
    map_clutter(&map, &random, CLUTTER_TRIANGLES, 48);
    fixture mesh;
    fixture_from_map(&mesh, &map);
    ck_assert_uint_le(hull_solid_count(&mesh.world), MOST_TRIANGLES);

    survey tally = survey_of(&mesh, examine_every_triangle);
    survey_probes(&tally, &random, (hull_shape_kind)(_i % SHAPE_KIND_COUNT), test_effort(300));
    assert_no_breach(&tally);
    fixture_close(&mesh);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {only_a_hull_with_triangles_needs_format_2,
                                  triangles_are_numbered_as_the_map_has_them,
                                  a_terrain_fills_its_packs, NULL};
    Suite *suite = suite_of("packs", tests);
    suite_add_loop(suite, sieve_passes_every_triangle_that_is_met, PLACE_COUNT * SHAPE_KIND_COUNT);
    return suite;
}
