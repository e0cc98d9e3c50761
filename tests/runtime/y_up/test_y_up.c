/* hull_y_up.h as it comes. test_y_up_left_handed.c runs these tests again with other settings. */
#include "hull_mover.h"
#include "hull_y_up.h"

#include "common/random.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/suite.h"

#include <string.h>

/* The game's z, where the map's y is one. */
#ifdef HULL_LEFT_HANDED
#define NORTH 1.0
#else
#define NORTH (-1.0)
#endif
#define METRE ((double)HULL_UNITS_PER_METRE)
#define CASES 200

static hull_vec3 any_point(random_state *random)
{
    return dvec_round(random_point(random, dvec(-4, -4, -4), dvec(4, 4, 4)));
}

static hull_quat any_rotation(random_state *random)
{
    hull_vec3 angles = dvec_round(random_point(random, dvec(0, 0, 0), dvec(360, 360, 360)));
    return hull_quat_from_angles(angles.x, angles.y, angles.z);
}

START_TEST(up_is_y_and_lengths_are_metres)
{
    assert_vec3_eq(hull_vec3_to_y_up(vec3(METRE, 2 * METRE, 3 * METRE)), vec3(1, 3, 2 * NORTH));
    assert_vec3_eq(hull_direction_to_y_up(vec3(0, 0.6, 0.8)), vec3(0, 0.8, 0.6 * NORTH));
    assert_vec3_eq(hull_direction_from_y_up(vec3(0, 0.8, 0.6 * NORTH)), vec3(0, 0.6, 0.8));
    assert_near(hull_from_metres(0.5f), METRE / 2, 0);
    assert_near(hull_to_metres((float)METRE * 3), 3, 0);
    ck_assert(!signbit(hull_vec3_to_y_up(vec3(0, 0, 0)).z));
    assert_near(hull_quat_to_y_up((hull_quat){0}).w, 1, 0);

    hull_aabb box = hull_aabb_to_y_up((hull_aabb){{0, 0, 0}, vec3(METRE, 2 * METRE, 3 * METRE)});
    assert_vec3_eq(box.mins, vec3(0, 0, NORTH - 1));
    assert_vec3_eq(box.maxs, vec3(1, 3, NORTH + 1));
}
END_TEST

START_TEST(a_pose_carries_a_point_to_the_same_place_in_either_space)
{
    random_state random = {1};
    for (int i = 0; i < CASES; i++) {
        hull_pose in_game = {any_point(&random), any_rotation(&random)};
        hull_vec3 local = any_point(&random);
        hull_pose in_map = hull_pose_from_y_up(in_game);
        assert_vec3_near(hull_vec3_to_y_up(hull_pose_to_world(in_map, hull_vec3_from_y_up(local))),
                         hull_pose_to_world(in_game, local), 1e-5);
        hull_pose back = hull_pose_to_y_up(in_map);
        require(memcmp(&back, &in_game, sizeof back) == 0, "case %d does not come back whole", i);
    }
}
END_TEST

/* The runtime takes shapes in any axes and at any scale, so it can say where the game's own are. */
static bool holds(hull_shape shape, hull_vec3 point)
{
    hull_hit hit;
    hull_query still = {.shape = shape}, probe = hull_query_between(point, point);
    return hull_trace_pair(&probe, &still, &hit);
}

START_TEST(a_shape_holds_the_same_points_in_either_space)
{
    random_state random = {2};
    hull_vec3 mins = {-1, -2, -3.5f}, maxs = {3, 1.5f, 0.5f};
    hull_shape ball = hull_sphere(2.5f);
    ball.from = vec3(0.5, 1, -1);
    const hull_shape shapes[] = {hull_box(mins, maxs),
                                 hull_oriented_box(mins, maxs, any_rotation(&random)), ball,
                                 hull_capsule_between(mins, maxs, 1.5f)};
    int inside = 0;
    for (int i = 0; i < CASES; i++) {
        hull_vec3 point = any_point(&random);
        bool is_inside = holds(shapes[_i], point);
        require(holds(hull_shape_from_y_up(shapes[_i]), hull_vec3_from_y_up(point)) == is_inside,
                "they differ at " VEC3_FORMAT, VEC3_PARTS(point));
        inside += is_inside;
    }
    ck_assert_int_gt(inside, CASES / 40);
    ck_assert_int_lt(inside, CASES / 2);
}
END_TEST

START_TEST(a_player_in_metres_falls_to_the_floor_and_walks_to_a_wall)
{
    map_text map = map_begin();
    map_room(&map, dvec(-METRE, -METRE, 0), dvec(METRE, 4 * METRE, 4 * METRE), 16, "wall");
    test_hull hull = bake_map(&map);
    static uint64_t memory[HULL_SCENE_SIZE(1) / sizeof(uint64_t)];
    hull_scene *scene = hull_scene_init(memory, sizeof memory);
    hull_scene_add_map(scene, &hull.world);

    hull_mover_def def = {.shape = hull_capsule_from_y_up(0.5f, 2)};
    hull_mover player = {.position = hull_vec3_from_y_up(vec3(0, 2.5, 0))};
    for (int tick = 0; tick < 120; tick++) {
        hull_vec3 velocity = hull_vec3_to_y_up(player.velocity);
        player.velocity = hull_vec3_from_y_up(vec3(0, velocity.y - 9.8 / 60, 3 * NORTH));
        hull_mover_move(scene, &def, &player, 1 / 60.0f, NULL);
    }
    assert_vec3_near(hull_vec3_to_y_up(player.position), vec3(0, 1, 3.5 * NORTH), 0.002);

    hull_query ahead =
        hull_query_between(player.position, hull_vec3_from_y_up(vec3(0, 1, 9 * NORTH)));
    hull_hit hit;
    hull_trace(&hull.world, &ahead, &hit);
    hit = hull_hit_to_y_up(hit);
    assert_vec3_near(hit.point, vec3(0, 1, 4 * NORTH), 0.002);
    assert_vec3_near(hit.position, hit.point, 0.002);
    assert_vec3_eq(hit.normal, vec3(0, 0, -NORTH));
    test_hull_free(&hull);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {up_is_y_and_lengths_are_metres,
                                  a_pose_carries_a_point_to_the_same_place_in_either_space,
                                  a_player_in_metres_falls_to_the_floor_and_walks_to_a_wall, NULL};
    Suite *suite = suite_of("Y up", tests);
    suite_add_loop(suite, a_shape_holds_the_same_points_in_either_space, 4);
    return suite;
}
