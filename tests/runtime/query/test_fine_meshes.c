/* Freeing a shape, and listing its overlaps, where it is inside hundreds of solids. */
#include "hull_scene.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/random_maps.h"
#include "support/suite.h"

#include <stdlib.h>

enum {
    PLAYER_SHAPES = 3
};

static hull_shape player_shape(int which)
{
    hull_vec3 mins = {-16, -16, -28}, maxs = {16, 16, 28};
    if (which == 2)
        return hull_oriented_box(mins, maxs, hull_quat_from_angles(0, 30, 0));
    return which == 1 ? hull_capsule(16, 56) : hull_box(mins, maxs);
}

/* Five level sheets, 40 apart about z = 0: no player fits between them. */
static test_hull bake_layers(random_state *random)
{
    map_text map = map_begin();
    for (int z = -80; z <= 80; z += 40)
        map_rough_sheet(&map, random, dvec(-160, -160, z), dvec(8, 0, 0), dvec(0, 8, 0), 40, 3);
    return bake_map(&map);
}

static hull_vec3 among_the_layers(random_state *random)
{
    return dvec_round(random_point(random, dvec(-40, -40, -30), dvec(40, 40, 30)));
}

static hull_response count_solids(void *count, const hull_candidate *candidate)
{
    ++*(size_t *)count;
    return candidate->response;
}

/* The filter is asked once about each solid that is tested. The nearest room is 80 or more away. */
START_TEST(unstick_tests_few_solids_whether_it_fails_or_not)
{
    random_state random = test_random(_i);
    test_hull layers = bake_layers(&random);
    size_t tested;
    hull_filter filter = {.callback = count_solids, .user = &tested};
    hull_query query = {.shape = player_shape(_i), .filter = &filter}, there = query;
    for (size_t i = 0; i < test_effort(60); i++) {
        bool can_reach = i % 2;
        query.start = among_the_layers(&random);
        tested = 0;
        bool is_freed = hull_unstick(&layers.world, &query, can_reach ? 200 : 64, &there.start);
        require(tested < 3000, "tested %zu solids: " QUERY_FORMAT, tested, QUERY_PARTS(query));
        require(is_freed == can_reach && is_freed != hull_overlaps(&layers.world, &there),
                QUERY_FORMAT, QUERY_PARTS(query));
    }
    test_hull_free(&layers);
}
END_TEST

/* A player that stands free in a corner is pushed a few units into it, and so into over a thousand
 * triangles. Twice the push is reach enough, even if the work runs out. */
START_TEST(unstick_leaves_a_corner_of_fine_meshes_within_a_short_reach)
{
    random_state random = test_random(_i);
    map_text map = map_begin();
    for (int axis = 0; axis < 3; axis++)
        map_rough_sheet(&map, &random, dvec(0, 0, 0), dvec_axis(axis, 1),
                        dvec_axis((axis + 1) % 3, 1), 64, 0.125);
    test_hull corner = bake_map(&map);
    hull_query query = {.shape = player_shape(_i)}, there = query;
    hull_vec3 stands = _i == 2 ? vec3(22, 22, 28.25) : vec3(16.25, 16.25, 28.25);
    there.start = stands;
    ck_assert(!hull_overlaps(&corner.world, &there));
    for (size_t i = 0; i < test_effort(20); i++) {
        dvec3 push = random_point(&random, dvec(1, 1, 1), dvec(6, 6, 6));
        query.start = dvec_round(dvec_sub(dvec_from(stands), push));
        require(hull_unstick(&corner.world, &query, (float)(2 * dvec_length(push)), &there.start) &&
                    !hull_overlaps(&corner.world, &there),
                QUERY_FORMAT, QUERY_PARTS(query));
    }
    test_hull_free(&corner);
}
END_TEST

/* The same objects in two scenes. One adds them where they stand and the other moves them there,
 * so that the trees offer them in different orders. */
START_TEST(unstick_gives_one_answer_when_its_work_runs_out)
{
    enum {
        ROCKS = 600
    };
    random_state random = test_random(_i);
    test_hull layers = bake_layers(&random);
    hull_scene *scenes[2];
    for (int i = 0; i < 2; i++) {
        scenes[i] = hull_scene_init(malloc(HULL_SCENE_SIZE(ROCKS + 1)), HULL_SCENE_SIZE(ROCKS + 1));
        ck_assert(scenes[i] && hull_scene_add_map(scenes[i], &layers.world));
    }
    hull_object rocks[ROCKS];
    hull_pose poses[ROCKS];
    for (int i = 0; i < ROCKS; i++) {
        hull_object_def rock = {.shape = hull_box(vec3(-4, -4, -4), vec3(4, 4, 4))};
        rocks[i] = hull_scene_add(scenes[0], &rock);
        rock.pose.position = vec3(8 * (i % 10) - 40, 8 * (int)random_below(&random, 10) - 40,
                                  8 * (int)random_below(&random, 10) - 40);
        poses[i] = rock.pose;
        require(hull_scene_add(scenes[1], &rock) == rocks[i], "the handles differ");
    }
    for (int i = ROCKS; i-- > 0;)
        hull_scene_move(scenes[0], rocks[i], poses[i]);

    for (size_t i = 0; i < test_effort(20); i++) {
        hull_query query = {.start = among_the_layers(&random), .shape = player_shape(_i)};
        hull_vec3 first, again;
        require(hull_scene_unstick(scenes[0], &query, 200, &first), "not freed");
        FOR_EACH_PATH(&layers.world, path)
        {
            hull_scene_unstick(scenes[1], &query, 200, &again);
            assert_vec3_eq(again, first);
        }
    }
    free(scenes[0]);
    free(scenes[1]);
    test_hull_free(&layers);
}
END_TEST

START_TEST(a_short_list_of_overlaps_is_the_start_of_the_whole_one)
{
    static hull_overlap whole[1024];
    random_state random = test_random(_i);
    test_hull layers = bake_layers(&random);
    for (size_t i = 0; i < test_effort(100); i++) {
        hull_query query = {.start = among_the_layers(&random), .shape = player_shape(_i)};
        hull_list all = hull_list_overlaps(&layers.world, &query, whole, 1024);
        hull_overlap part[16];
        uint32_t capacity = random_below(&random, 17);
        hull_list some = hull_list_overlaps(&layers.world, &query, part, capacity);
        bool agrees = !all.truncated && some.blocked && some.truncated == (all.count > capacity) &&
                      some.count == (some.truncated ? capacity : all.count);
        for (uint32_t j = 0; j < some.count; j++)
            agrees = agrees && part[j].solid == whole[j].solid && part[j].depth == whole[j].depth;
        require(agrees, "capacity %u: " QUERY_FORMAT, (unsigned)capacity, QUERY_PARTS(query));
    }
    test_hull_free(&layers);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of("fine meshes", (const TTest *const[]){NULL});
    suite_add_loop(suite, unstick_tests_few_solids_whether_it_fails_or_not, PLAYER_SHAPES);
    suite_add_loop(suite, unstick_leaves_a_corner_of_fine_meshes_within_a_short_reach,
                   PLAYER_SHAPES);
    suite_add_loop(suite, unstick_gives_one_answer_when_its_work_runs_out, PLAYER_SHAPES);
    suite_add_loop(suite, a_short_list_of_overlaps_is_the_start_of_the_whole_one, PLAYER_SHAPES);
    return suite;
}
