/* What a game reads from a hull besides collisions, and how contents pick what blocks. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/suite.h"

enum {
    WORLD,
    SPAWN,
    DOOR,
    FIRST_LIGHT,
    SECOND_LIGHT,
    ENTITY_COUNT
};

/* Along x: water, clip, sky and rock, each 16 deep, from 0, 32, 64 and 96. */
static test_hull bake_example(void)
{
    static const char *const textures[] = {"*water", "clip", "sky1", "rock"};
    map_text map = map_begin();
    for (int i = 0; i < 4; i++)
        map_box(&map, dvec(32 * i, -64, -64), dvec(32 * i + 16, 64, 64), textures[i]);
    map_point_entity(&map, "info_player_start", dvec(-64, 0.5, 24));
    map_key(&map, "message", "caf\xE9");
    map_key(&map, "numbers", " -1.5e1 +.25\t7. x");
    map_key(&map, "vast", "1 1e39 3");
    map_key(&map, "nonsense", "nan 2 3");
    map_entity(&map, "func_door");
    map_box(&map, dvec(200, -8, 0), dvec(232, 8, 96), "wood");
    map_box(&map, dvec(200, -8, 0), dvec(216, 8, 16), "origin");
    map_point_entity(&map, "light", dvec(-64, 0, 0));
    map_point_entity(&map, "light", dvec(-96, 0, 0));
    return bake_map(&map);
}

START_TEST(keys_are_kept_in_order_and_as_bytes)
{
    test_hull hull = bake_example();
    hull_entity entity;
    ck_assert(hull_get_entity(&hull.world, SPAWN, &entity));
    ck_assert_str_eq(entity.classname, "info_player_start");
    ck_assert_uint_eq(entity.key_count, 6);
    ck_assert_uint_eq(entity.model, HULL_NONE);
    ck_assert_uint_eq(entity.source_line, 38);

    const char *key, *value;
    ck_assert(hull_get_key(&hull.world, SPAWN, 2, &key, &value));
    ck_assert_str_eq(key, "message");
    ck_assert_str_eq(value, "caf\xE9");
    ck_assert_ptr_eq(hull_entity_value(&hull.world, SPAWN, "message"), value);
    ck_assert_ptr_null(hull_entity_value(&hull.world, DOOR, "message"));
    ck_assert(!hull_get_key(&hull.world, SPAWN, 6, &key, &value));
    test_hull_free(&hull);
}
END_TEST

START_TEST(values_are_read_as_numbers_or_left_alone)
{
    test_hull hull = bake_example();
    hull_vec3 vector;
    ck_assert(hull_entity_vec3(&hull.world, SPAWN, "origin", &vector));
    assert_vec3_eq(vector, vec3(-64, 0.5, 24));
    ck_assert(hull_entity_vec3(&hull.world, SPAWN, "numbers", &vector));
    static const char *const unreadable[] = {"message", "vast", "nonsense", "absent"};
    for (int i = 0; i < 4; i++)
        ck_assert(!hull_entity_vec3(&hull.world, SPAWN, unreadable[i], &vector));
    assert_vec3_eq(vector, vec3(-15, 0.25, 7));

    float numbers[4] = {0};
    ck_assert(!hull_entity_numbers(&hull.world, SPAWN, "numbers", numbers, 4));
    assert_near(numbers[0], 0, 0);
    ck_assert(hull_entity_numbers(&hull.world, SPAWN, "numbers", numbers, 1));
    assert_near(numbers[0], -15, 0);
    assert_near(numbers[1], 0, 0);
    test_hull_free(&hull);
}
END_TEST

START_TEST(entities_are_found_one_after_another)
{
    test_hull hull = bake_example();
    const hull_world *world = &hull.world;
    ck_assert_uint_eq(hull_find_entity(world, 0, "classname", "light"), FIRST_LIGHT);
    ck_assert_uint_eq(hull_find_entity(world, SECOND_LIGHT, "classname", "light"), SECOND_LIGHT);
    ck_assert_uint_eq(hull_find_entity(world, ENTITY_COUNT, "classname", "light"), HULL_NONE);
    ck_assert_uint_eq(hull_find_entity(world, HULL_NONE, "classname", "light"), HULL_NONE);
    ck_assert_uint_eq(hull_find_entity(world, 0, "classname", "ligh"), HULL_NONE);
    test_hull_free(&hull);
}
END_TEST

START_TEST(model_is_described_and_traced_about_its_origin)
{
    test_hull hull = bake_example();
    hull_model model;
    ck_assert(hull_get_model(&hull.world, 1, &model));
    assert_vec3_eq(model.origin, vec3(208, 0, 8));
    assert_vec3_eq(model.bounds.mins, vec3(-8, -8, -8));
    assert_vec3_eq(model.bounds.maxs, vec3(24, 8, 88));
    ck_assert(model.entity == DOOR && model.first_solid == 4 && model.solid_count == 1);

    hull_query shot = {.start = {0, -16, 0}, .end = {0, 16, 0}, .model = 1};
    hull_hit hit = trace_on_every_path(&hull.world, &shot);
    ck_assert(hit.fraction == 0.25f && hit.model == 1 && hit.entity == DOOR && hit.solid == 4);
    hull_solid solid;
    ck_assert(hull_get_solid(&hull.world, hit.solid, &solid));
    ck_assert(solid.model == 1 && solid.source_entity == DOOR && !solid.is_triangle);
    ck_assert_str_eq(solid.source_file, "");
    hull_surface surface;
    ck_assert(hull_get_surface(&hull.world, hit.surface, &surface));
    ck_assert_str_eq(surface.texture, "wood");
    ck_assert_str_eq(surface.tag, "");
    test_hull_free(&hull);
}
END_TEST

START_TEST(getters_fail_past_the_count)
{
    test_hull hull = bake_example();
    const hull_world *world = &hull.world;
    hull_info info = hull_get_info(world);
    ck_assert(info.entity_count == ENTITY_COUNT && info.model_count == 2 && info.solid_count == 5);
    ck_assert(!hull_get_entity(world, info.entity_count, &(hull_entity){0}));
    ck_assert(!hull_get_model(world, info.model_count, &(hull_model){0}));
    ck_assert(!hull_get_solid(world, info.solid_count, &(hull_solid){0}));
    ck_assert(!hull_get_surface(world, info.surface_count, &(hull_surface){0}));
    ck_assert(!hull_get_surface(world, HULL_NONE, &(hull_surface){0}));
    ck_assert_ptr_null(hull_entity_value(world, HULL_NONE, "classname"));
    test_hull_free(&hull);
}
END_TEST

START_TEST(contents_pick_what_blocks)
{
    static const struct {
        hull_shape_kind kind;
        uint32_t blocks;
        const char *texture;
    } cases[] = {
        {HULL_SHAPE_POINT, 0, "rock"},
        {HULL_SHAPE_BOX, 0, "clip"},
        {HULL_SHAPE_POINT, HULL_MASK_LIQUID, "*water"},
        {HULL_SHAPE_POINT, HULL_MASK_MONSTER, "clip"},
        {HULL_SHAPE_BOX, HULL_MASK_CAMERA, "sky1"},
        {HULL_SHAPE_BOX, HULL_MASK_SIGHT, "rock"},
        {HULL_SHAPE_BOX, HULL_CONTENTS_LAVA, ""},
    };
    test_hull hull = bake_example();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hull_query query = {.start = {-32, 0, 0},
                            .end = {300, 0, 0},
                            .channel.blocks = cases[i].blocks,
                            .shape = {.kind = cases[i].kind, .maxs = {1, 1, 1}}};
        const char *texture = trace_on_every_path(&hull.world, &query).texture;
        ck_assert_str_eq(texture, cases[i].texture);
    }
    ck_assert_uint_eq(hull_contents_at(&hull.world, 0, vec3(8, 0, 0)), HULL_CONTENTS_WATER);
    ck_assert_uint_eq(hull_contents_at(&hull.world, 0, vec3(24, 0, 0)), 0);
    ck_assert_uint_eq(hull_contents_at(&hull.world, 0, vec3(96, 64, 64)), HULL_CONTENTS_SOLID);
    test_hull_free(&hull);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {keys_are_kept_in_order_and_as_bytes,
                                  values_are_read_as_numbers_or_left_alone,
                                  entities_are_found_one_after_another,
                                  model_is_described_and_traced_about_its_origin,
                                  getters_fail_past_the_count,
                                  contents_pick_what_blocks,
                                  NULL};
    return suite_of("entities", tests);
}
