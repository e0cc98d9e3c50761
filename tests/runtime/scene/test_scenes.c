/* Scenes: their memory, handles and tree, and what placing a thing does to queries. */
#include "src/scene/scene.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/random_maps.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

#define SKIN (1.0 / 32)
#define NEAR 1e-4

static hull_scene *new_scene(uint32_t capacity)
{
    size_t size = hull_scene_size(capacity);
    hull_scene *scene = hull_scene_init(malloc(size), size);
    ck_assert_ptr_nonnull(scene);
    return scene;
}

static hull_object add_shape(hull_scene *scene, hull_shape shape, hull_vec3 position)
{
    return hull_scene_add(scene, &(hull_object_def){.shape = shape, .pose.position = position});
}

static hull_hit trace_scene(const hull_scene *scene, hull_query query)
{
    hull_hit hit;
    bool blocked = hull_scene_trace(scene, &query, &hit);
    require(blocked == hit.blocked && blocked == hull_scene_trace_any(scene, &query),
            "the calls disagree on " QUERY_FORMAT, QUERY_PARTS(query));
    return hit;
}

static hull_hit shoot_along_x(const hull_scene *scene)
{
    return trace_scene(scene, (hull_query){.start = vec3(-500, 0, 32), .end = vec3(500, 0, 32)});
}

/* A floor, a door across x = 0 (entity 1), a light, and a trigger from x = 100 to 108 (entity
 * 3). */
static test_hull bake_level(void)
{
    map_text map = map_begin();
    map_box(&map, dvec(-512, -512, -16), dvec(512, 512, 0), "floor");
    map_entity(&map, "func_door");
    map_box(&map, dvec(-4, -64, 0), dvec(4, 64, 128), "door");
    map_point_entity(&map, "light", dvec(0, 0, 200));
    map_entity(&map, "trigger_once");
    map_box(&map, dvec(100, -64, 0), dvec(108, 64, 128), "trigger");
    return bake_map(&map);
}

START_TEST(scene_takes_only_memory_that_will_do)
{
    uint64_t memory[HULL_SCENE_SIZE(2) / 8 + 1];
    ck_assert_ptr_null(hull_scene_init(NULL, sizeof memory));
    ck_assert_ptr_null(hull_scene_init((char *)memory + 4, HULL_SCENE_SIZE(2)));
    ck_assert_ptr_null(hull_scene_init(memory, HULL_SCENE_SIZE(0) - 1));
    ck_assert_uint_eq(hull_scene_size(HULL_SCENE_MAX_OBJECTS + 1), 0);

    hull_scene *scene = hull_scene_init(memory, HULL_SCENE_SIZE(0));
    ck_assert(!add_shape(scene, hull_sphere(1), vec3(0, 0, 0)) && !shoot_along_x(scene).blocked);
    scene = hull_scene_init(memory, sizeof memory);
    for (int i = 0; i < 3; i++)
        ck_assert((add_shape(scene, hull_sphere(1), vec3(0, 0, 0)) != 0) == (i < 2));
}
END_TEST

START_TEST(stale_handle_is_detected_after_its_slot_is_reused)
{
    hull_scene *scene = new_scene(1);
    hull_object old = add_shape(scene, hull_sphere(8), vec3(0, 0, 32));
    ck_assert(hull_scene_remove(scene, old) && !shoot_along_x(scene).blocked);
    hull_object_def def = {.shape = hull_sphere(8), .pose.position = vec3(50, 0, 32), .user = 7};
    hull_object fresh = hull_scene_add(scene, &def);
    uint64_t revision = hull_scene_get_info(scene).revision;

    const hull_object bad[] = {old, 0, fresh + 1, fresh + (1ull << 32), UINT64_MAX};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        hull_query query = {.end = vec3(1, 0, 0)};
        hull_hit hit;
        ck_assert(!hull_scene_has(scene, bad[i]) && !hull_scene_get(scene, bad[i], &def));
        ck_assert(!hull_scene_move(scene, bad[i], def.pose) &&
                  !hull_scene_set(scene, bad[i], &def));
        ck_assert(!hull_scene_remove(scene, bad[i]));
        ck_assert(hull_object_trace(scene, bad[i], &query, &hit) && hit.refused);
        ck_assert(hull_object_list_overlaps(scene, bad[i], &query, NULL, 0).refused);
    }
    ck_assert_uint_eq(hull_scene_get_info(scene).revision, revision);
    hull_hit hit = shoot_along_x(scene);
    ck_assert(hit.object == fresh && hit.solid == HULL_NONE && hit.contents == HULL_CONTENTS_BODY);
    ck_assert(hull_scene_get(scene, hit.object, &def) && def.user == 7);
    free(scene);
}
END_TEST

START_TEST(bad_definitions_change_nothing)
{
    test_hull hull = bake_level();
    hull_scene *scene = new_scene(4);
    hull_object ball = add_shape(scene, hull_sphere(8), vec3(0, 0, 32));
    const hull_object_def bad[] = {
        {.shape.kind = HULL_SHAPE_POINT},
        {.shape = hull_sphere(-1)},
        {.shape = hull_sphere(2e6f)},
        {.shape = hull_box(vec3(1, 0, 0), vec3(0, 1, 1))},
        {.shape = hull_sphere(1), .pose.position.y = NAN},
        {.shape = hull_sphere(1), .pose.rotation.w = INFINITY},
        {.world = &hull.world, .model = 3},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        ck_assert(!hull_scene_add(scene, &bad[i]) && !hull_scene_set(scene, ball, &bad[i]));
    ck_assert(!hull_scene_move(scene, ball, (hull_pose){.position.x = 2e6f}));
    assert_vec3_near(shoot_along_x(scene).position, vec3(-8, 0, 32), NEAR);
    ck_assert(hull_scene_add_map(scene, &hull.world) && hull_scene_remove(scene, ball));
    ck_assert(!hull_scene_add_map(scene, &hull.world));
    ck_assert_uint_eq(hull_scene_get_info(scene).count, 3);
    free(scene);
    test_hull_free(&hull);
}
END_TEST

START_TEST(copy_of_the_bytes_is_a_snapshot_and_a_larger_copy_has_room)
{
    hull_scene *scene = new_scene(2), *snapshot = malloc(hull_scene_size(2));
    hull_object near = add_shape(scene, hull_sphere(8), vec3(0, 0, 32));
    hull_object far = add_shape(scene, hull_sphere(8), vec3(100, 0, 32));
    memcpy(snapshot, scene, hull_scene_get_info(scene).size);
    hull_scene_remove(scene, near);
    ck_assert(shoot_along_x(scene).object == far && shoot_along_x(snapshot).object == near);

    ck_assert_ptr_null(hull_scene_copy(scene, hull_scene_size(1), snapshot));
    hull_scene *larger = hull_scene_copy(malloc(hull_scene_size(5)), hull_scene_size(5), scene);
    ck_assert(shoot_along_x(larger).object == far && !hull_scene_has(larger, near));
    for (int i = 1; i <= 4; i++) {
        hull_object added = add_shape(larger, hull_sphere(8), vec3(-20 * i, 0, 32));
        ck_assert(added != 0 && shoot_along_x(larger).object == added);
    }
    ck_assert(!add_shape(larger, hull_sphere(8), vec3(0, 0, 0)));
    free(scene);
    free(snapshot);
    free(larger);
}
END_TEST

START_TEST(map_is_set_up_where_it_was_drawn_and_its_door_opens)
{
    test_hull hull = bake_level();
    hull_scene *scene = new_scene(8);
    ck_assert(hull_scene_add_map(scene, &hull.world));
    hull_object door = hull_scene_find_entity(scene, &hull.world, 1);
    ck_assert(hull_scene_find_entity(scene, &hull.world, 0) == hull_scene_next(scene, 0));
    ck_assert(!hull_scene_find_entity(scene, &hull.world, 2));
    ck_assert(!hull_scene_find_entity(scene, &hull.world, 99));

    hull_hit hit = shoot_along_x(scene);
    ck_assert(hit.object == door && hit.entity == 1 && hit.position.x == -4);
    ck_assert_str_eq(hit.texture, "door");
    ck_assert_uint_eq(hull_scene_contents_at(scene, vec3(104, 0, 1)), HULL_CONTENTS_TRIGGER);
    hull_scene_move(scene, door, (hull_pose){.position = vec3(0, 0, 100)});
    ck_assert(!shoot_along_x(scene).blocked);
    ck_assert_uint_eq(hull_scene_contents_at(scene, vec3(0, 0, 200)), HULL_CONTENTS_SOLID);

    hull_object found[4];
    hull_aabb region = {vec3(-4, 0, 1), vec3(100, 0, 100)};
    hull_list list = hull_scene_list_objects(scene, region, HULL_MASK_ALL, found, 4);
    ck_assert(list.count == 2 && found[0] == door && found[1] == hull_scene_next(scene, door));
    ck_assert_uint_eq(hull_scene_list_objects(scene, region, 0, found, 4).count, 2);
    list = hull_scene_list_objects(scene, region, HULL_MASK_ALL, found, 1);
    ck_assert(list.count == 1 && list.truncated && found[0] == door);
    ck_assert_uint_eq(hull_scene_list_objects(scene, region, HULL_MASK_SHOT, found, 4).count, 1);
    free(scene);
    test_hull_free(&hull);
}
END_TEST

START_TEST(world_aligned_box_is_exact_against_a_turned_door)
{
    test_hull hull = bake_level();
    hull_scene *scene = new_scene(1);
    hull_pose turned = {.rotation = hull_quat_from_angles(0, 45, 0)};
    hull_scene_add(scene, &(hull_object_def){.world = &hull.world, .model = 1, .pose = turned});
    hull_query query = {vec3(-100, -100, 64), vec3(0, 0, 64),
                        .shape = hull_box(vec3(-16, -16, -28), vec3(16, 16, 28))};
    hull_hit hit = trace_scene(scene, query);
    assert_near(-hit.position.x * sqrt(2) - 4, 16 * sqrt(2) + SKIN, NEAR);
    assert_vec3_near(hit.normal, vec3(-sqrt(0.5), -sqrt(0.5), 0), 1e-6);

    query.start = vec3(-16, -16, 64);
    hull_vec3 freed;
    ck_assert(hull_scene_overlaps(scene, &query) && hull_scene_unstick(scene, &query, 5, &freed));
    assert_vec3_near(freed, hit.position, NEAR);
    free(scene);
    test_hull_free(&hull);
}
END_TEST

START_TEST(fast_box_begins_and_ends_a_trigger_at_its_true_times)
{
    test_hull hull = bake_level();
    hull_scene *scene = new_scene(3);
    hull_scene_add_map(scene, &hull.world);
    hull_query query = {vec3(79, 0, 64), vec3(137, 0, 64),
                        .shape = hull_box(vec3(-16, -16, -28), vec3(16, 16, 28))};
    ck_assert(hull_find_profile(&hull.world, "player", &query.channel));
    hull_crossing crossings[2];
    hull_list list = hull_scene_trace_multi(scene, &query, HULL_MULTI_UNTIL_BLOCKED, crossings, 2);
    ck_assert(list.count == 1 && !list.blocked && crossings[0].entry.entity == 3);
    assert_near(crossings[0].entry.fraction, 5.0 / 58, 1e-7);
    assert_near(crossings[0].exit_fraction, 45.0 / 58, 1e-7);
    free(scene);
    test_hull_free(&hull);
}
END_TEST

static hull_response ignore_object(void *user, const hull_candidate *candidate)
{
    return candidate->object == *(hull_object *)user ? HULL_IGNORE : candidate->response;
}

START_TEST(objects_can_be_ignored_disabled_or_given_other_contents)
{
    test_hull hull = bake_level();
    hull_scene *scene = new_scene(4);
    hull_scene_add_map(scene, &hull.world);
    hull_object door = hull_scene_find_entity(scene, &hull.world, 1);
    hull_object shooter = add_shape(scene, hull_capsule(16, 56), vec3(-100, 0, 32));
    hull_query shot = {.start = vec3(-100, 0, 32), .end = vec3(500, 0, 32)};
    ck_assert(trace_scene(scene, shot).started_inside);
    hull_filter filter = {.ignored_objects = &shooter, .ignored_object_count = 1};
    shot.filter = &filter;
    ck_assert(trace_scene(scene, shot).object == door);
    filter.callback = ignore_object;
    filter.user = &door;
    ck_assert(!trace_scene(scene, shot).blocked);
    filter.callback = NULL;

    hull_object_def def;
    hull_hit hit;
    hull_scene_get(scene, door, &def);
    def.disabled = true;
    ck_assert(hull_scene_set(scene, door, &def) && !trace_scene(scene, shot).blocked);
    ck_assert(hull_object_trace(scene, door, &shot, &hit) && hit.object == door);
    def.disabled = false;
    def.contents = HULL_CONTENTS_USER(0);
    ck_assert(hull_scene_set(scene, door, &def) && !trace_scene(scene, shot).blocked);
    shot.channel.blocks = HULL_CONTENTS_USER(0);
    ck_assert_uint_eq(trace_scene(scene, shot).contents, HULL_CONTENTS_USER(0));
    free(scene);
    test_hull_free(&hull);
}
END_TEST

/* The list of objects keeps only a byte of each one's contents. */
START_TEST(each_bit_of_contents_finds_its_object_and_no_other)
{
    test_hull hull = bake_level();
    hull_scene *scene = new_scene(8);
    hull_scene_add_map(scene, &hull.world);
    hull_object_def def = {.shape = hull_sphere(8), .pose.position = {-100, 0, 200}};
    hull_object ball = hull_scene_add(scene, &def);
    hull_query shot = {.start = vec3(-200, 0, 200), .end = vec3(0, 0, 200)};
    for (def.contents = 1; def.contents != 0; def.contents <<= 1) {
        ck_assert(hull_scene_set(scene, ball, &def));
        for (shot.channel.blocks = 1; shot.channel.blocks != 0; shot.channel.blocks <<= 1)
            require(trace_scene(scene, shot).blocked == (shot.channel.blocks == def.contents),
                    "contents %#x, channel %#x", def.contents, shot.channel.blocks);
    }
    free(scene);
    test_hull_free(&hull);
}
END_TEST

START_TEST(two_moving_shapes_meet_where_both_have_got_to)
{
    hull_query first = {vec3(0, 0, 0), vec3(100, 0, 0), .shape = hull_sphere(10)};
    hull_query second = {vec3(220, 0, 0), vec3(-80, 0, 0), .shape = hull_capsule(10, 60)};
    hull_hit hit;
    ck_assert(hull_trace_pair(&first, &second, &hit));
    assert_near(hit.fraction, (200 - SKIN) / 400, 1e-7);
    assert_vec3_near(hit.position, vec3(50, 0, 0), SKIN);
    assert_vec3_near(hit.point, vec3(60, 0, 0), SKIN);
    assert_vec3_eq(hit.normal, vec3(-1, 0, 0));

    second.shape = (hull_shape){0};
    ck_assert(hull_trace_pair(&first, &second, &hit));
    assert_near(hit.fraction, 210.0 / 400, 1e-7);
    assert_vec3_eq(hit.normal, vec3(-1, 0, 0));
    second.end = vec3(120, 0, 0);
    ck_assert(!hull_trace_pair(&first, &second, &hit) && hit.position.x == 100);
    first.shape = second.shape;
    ck_assert(hull_trace_pair(&first, &second, &hit) && hit.refused);
}
END_TEST

START_TEST(pose_carries_a_rider)
{
    hull_pose from = {vec3(100, 0, 0), hull_quat_from_angles(0, 30, 0)};
    hull_pose to = {vec3(100, 0, 8), hull_quat_from_angles(0, 120, 0)};
    hull_vec3 rider = vec3(110.1, 0, 5);
    assert_vec3_near(hull_pose_carry(from, to, rider), vec3(100, 10.1, 13), NEAR);
    assert_vec3_eq(hull_pose_carry(from, from, rider), rider);
    assert_vec3_near(hull_pose_to_world(to, hull_pose_to_local(to, rider)), rider, NEAR);
}
END_TEST

START_TEST(scene_of_the_world_gives_the_worlds_own_bits)
{
    random_state random = test_random(_i);
    map_text text = map_begin();
    map_clutter(&text, &random, (clutter_kind)_i, 24);
    fixture map;
    fixture_from_map(&map, &text);
    hull_scene *scene = new_scene(1);
    hull_scene_add_map(scene, &map.world);
    hull_object world = hull_scene_next(scene, 0);
    for (size_t i = 0; i < test_effort(2000); i++) {
        hull_query query = random_probe(&random, &map.truth, (hull_shape_kind)(i % 5));
        hull_hit expected, alone, in_scene = trace_scene(scene, query);
        hull_trace(&map.world, &query, &expected);
        hull_object_trace(scene, world, &query, &alone);
        expected.object = expected.blocked ? world : 0;
        require(hits_identical(&expected, &in_scene) && hits_identical(&expected, &alone),
                QUERY_FORMAT, QUERY_PARTS(query));
    }
    free(scene);
    fixture_close(&map);
}
END_TEST

/* Returns the height, after checking that each node is balanced and holds what is under it. */
static uint32_t check_branch(const hull_scene *scene, const hull_branch *branch, uint32_t *leaves)
{
    hull_aabb inside;
    uint32_t height = 0;
    if (branch->child & HULL_TREE_LEAF) {
        inside = scene_slots(scene)[branch->child & ~HULL_TREE_LEAF].bounds;
        ++*leaves;
    } else {
        const hull_branch *below = scene_nodes(scene)[branch->child].branches;
        uint32_t a = check_branch(scene, &below[0], leaves);
        uint32_t b = check_branch(scene, &below[1], leaves);
        require(a <= b + HULL_TREE_SLACK && b <= a + HULL_TREE_SLACK, "a node leans");
        inside = joined_bounds(&below[0].bounds, &below[1].bounds);
        height = 1 + (a > b ? a : b);
    }
    require(hull_point_in_aabb(inside.mins, branch->bounds) &&
                hull_point_in_aabb(inside.maxs, branch->bounds),
            "a branch does not hold its contents");
    return height;
}

static void check_against_each_object(const hull_scene *scene, const hull_query *query)
{
    hull_hit hit = trace_scene(scene, *query), alone;
    float least = 1;
    uint32_t crossed = 0;
    for (hull_object object = 0; (object = hull_scene_next(scene, object)) != 0;) {
        crossed += hull_object_trace(scene, object, query, &alone);
        least = (float)dmin(alone.fraction, least);
        require(object != hit.object || hits_identical(&alone, &hit), "the winner alone differs");
    }
    static hull_crossing crossings[2 * HULL_LONGEST_LIST];
    hull_list list = hull_scene_trace_multi(scene, query, HULL_MULTI_WHOLE_PATH, crossings,
                                            2 * HULL_LONGEST_LIST);
    require(hit.fraction == least && list.count == crossed &&
                (crossed == 0 || hits_identical(&crossings[0].entry, &hit)),
            QUERY_FORMAT, QUERY_PARTS(*query));
}

/* Beside a floor: objects scattered, all in one spot, and added in order along a line. Of each
 * there are a few, as many as are listed, and so many that only the tree has them. */
START_TEST(tree_stays_sound_and_misses_nothing_as_objects_come_and_go)
{
    enum {
        CAPACITY = HULL_LONGEST_LIST + 100
    };
    static const uint32_t counts[] = {40, HULL_LONGEST_LIST - 1, CAPACITY};
    const uint32_t count = counts[_i / 3], layout = (uint32_t)_i % 3;
    random_state random = test_random(_i);
    test_hull hull = bake_level();
    hull_scene *scene = new_scene(count + 1);
    hull_scene_add(scene, &(hull_object_def){.world = &hull.world});
    hull_object objects[CAPACITY] = {0};
    const dvec3 corner = dvec(400, 400, 400), opposite = dvec(-400, -400, -400);
    for (uint32_t step = 0; step < test_effort(4000); step++) {
        hull_object *object = &objects[random_below(&random, count)];
        hull_pose pose = {vec3(layout == 2 ? step % 4000 : 0, 0, 0), random_rotation(&random)};
        if (layout == 0)
            pose.position = dvec_round(random_point(&random, opposite, corner));
        hull_object_def def = {.shape = random_shape(&random, 1 + step % 4), .pose = pose};
        if (!hull_scene_has(scene, *object))
            *object = hull_scene_add(scene, &def);
        else if (random_below(&random, 4))
            hull_scene_move(scene, *object, pose);
        else
            hull_scene_remove(scene, *object);

        uint32_t leaves = 1;
        if (scene->count > 1)
            check_branch(scene, &scene->roots[HULL_TREE_OF_THINGS], &leaves);
        require(leaves == scene->count, "the tree has lost an object");
        if (step % 80 == 0) {
            hull_query query = {dvec_round(random_point(&random, opposite, corner)), pose.position,
                                .shape = random_shape(&random, step / 80 % 5)};
            check_against_each_object(scene, &query);
            query.end =
                dvec_round(dvec_along(dvec_from(query.start), random_direction(&random), 40));
            check_against_each_object(scene, &query);
        }
    }
    /* The list is laid out afresh in a larger copy, and for another world. */
    size_t size = hull_scene_size(2 * count);
    hull_scene *copy = hull_scene_copy(malloc(size), size, scene);
    for (int round = 0; round < 40; round++) {
        if (round == 20)
            hull_scene_move(copy, hull_scene_next(copy, 0), (hull_pose){.position.x = 3000});
        if (round == 30)
            hull_scene_move(copy, hull_scene_next(copy, 0), (hull_pose){.position.x = 0});
        hull_query query = {dvec_round(random_point(&random, opposite, corner)),
                            .shape = random_shape(&random, (uint32_t)round % 5)};
        check_against_each_object(copy, &query);
    }
    free(copy);
    free(scene);
    test_hull_free(&hull);
}
END_TEST

static float extreme_number(random_state *random)
{
    static const float sizes[] = {0,  1e-42f, 1e-20f, 1e-3f, 1,     64,
                                  64, 200,    1e6f,   1e12f, 1e25f, FLT_MAX};
    float size = sizes[random_below(random, sizeof sizes / sizeof *sizes)];
    return random_below(random, 2) ? size : -size;
}

static hull_vec3 extreme_point(random_state *random)
{
    hull_vec3 point;
    point.x = extreme_number(random);
    point.y = extreme_number(random);
    point.z = extreme_number(random);
    return point;
}

static hull_query extreme_query(random_state *random)
{
    hull_query query = {.channel = {HULL_MASK_PLAYER, HULL_MASK_ALL}};
    query.start = extreme_point(random);
    query.end = extreme_point(random);
    dvec3 a = dvec_from(extreme_point(random)), b = dvec_from(extreme_point(random));
    hull_vec3 turn = extreme_point(random);
    query.shape = hull_oriented_box(dvec_round(dvec_min(a, b)), dvec_round(dvec_max(a, b)),
                                    (hull_quat){turn.x, turn.y, turn.z, extreme_number(random)});
    query.shape.radius = fabsf(extreme_number(random));
    query.shape.kind = random_below(random, SHAPE_KIND_COUNT);
    return query;
}

static bool hit_is_sane(const hull_hit *hit)
{
    return hit->fraction >= 0 && hit->fraction <= 1 && hull_is_finite(hit->position) &&
           hull_is_finite(hit->point) && hull_is_finite(hit->normal);
}

START_TEST(extreme_numbers_get_finite_answers)
{
    random_state random = test_random(0);
    map_text map = map_begin();
    map_clutter(&map, &random, CLUTTER_GRID, 3);
    map_clutter(&map, &random, CLUTTER_TRIANGLES, 2);
    test_hull hull = bake_map(&map);
    hull_scene *scene = new_scene(5);
    hull_scene_add_map(scene, &hull.world);
    hull_scene_add(scene, &(hull_object_def){&hull.world, .pose.rotation = {1, 2, 3, 4}});
    add_shape(scene, hull_capsule(16, 56), vec3(64, 0, 0));
    add_shape(scene, hull_sphere(0), vec3(0, 0, 0));
    add_shape(scene, hull_box(vec3(0, 0, 0), vec3(0, 64, 64)), vec3(1, 0, 0));
    for (size_t i = 0; i < test_effort(1500); i++) {
        hull_query query = extreme_query(&random), other = extreme_query(&random);
        hull_hit hit = trace_scene(scene, query), of_pair;
        hull_crossing crossing = {.entry = hit};
        hull_overlap overlap = {0};
        hull_vec3 freed = query.start;
        hull_scene_trace_multi(scene, &query, HULL_MULTI_WHOLE_PATH, &crossing, 1);
        hull_scene_list_overlaps(scene, &query, &overlap, 1);
        hull_trace_pair(&query, &other, &of_pair);
        if (i % 16 == 0)
            hull_scene_unstick(scene, &query, fabsf(extreme_number(&random)), &freed);
        require(!hit.refused && hit_is_sane(&hit) && hit_is_sane(&crossing.entry) &&
                    (of_pair.refused || hit_is_sane(&of_pair)) && crossing.clear_fraction <= 1 &&
                    hull_is_finite(crossing.exit_position) &&
                    hull_is_finite(crossing.exit_normal) && isfinite(overlap.depth) &&
                    hull_is_finite(overlap.direction) && hull_is_finite(freed),
                QUERY_FORMAT, QUERY_PARTS(query));
    }
    free(scene);
    test_hull_free(&hull);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {scene_takes_only_memory_that_will_do,
                                  stale_handle_is_detected_after_its_slot_is_reused,
                                  bad_definitions_change_nothing,
                                  copy_of_the_bytes_is_a_snapshot_and_a_larger_copy_has_room,
                                  map_is_set_up_where_it_was_drawn_and_its_door_opens,
                                  world_aligned_box_is_exact_against_a_turned_door,
                                  fast_box_begins_and_ends_a_trigger_at_its_true_times,
                                  objects_can_be_ignored_disabled_or_given_other_contents,
                                  each_bit_of_contents_finds_its_object_and_no_other,
                                  two_moving_shapes_meet_where_both_have_got_to,
                                  pose_carries_a_rider,
                                  extreme_numbers_get_finite_answers,
                                  NULL};
    Suite *suite = suite_of("scenes", tests);
    suite_add_loop(suite, scene_of_the_world_gives_the_worlds_own_bits, CLUTTER_KIND_COUNT);
    suite_add_loop(suite, tree_stays_sound_and_misses_nothing_as_objects_come_and_go, 9);
    return suite;
}
