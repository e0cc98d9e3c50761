/* Several movers that are pushed together. */
#include "support/asserts.h"
#include "support/checked_survey.h"
#include "support/stage.h"
#include "support/suite.h"

#include <string.h>

#define NEAR (4 * STAGE_SKIN)

enum {
    MOST_PLAYERS = 12
};

typedef struct crowd {
    stage *set;
    hull_object machine;
    size_t count;
    hull_mover_def defs[MOST_PLAYERS];
    hull_mover movers[MOST_PLAYERS];
    hull_mover_report reports[MOST_PLAYERS];
    bool is_reversed; /* They are listed last first. */
} crowd;

static crowd open_crowd(map_text *map, int variant, dvec3 mins, dvec3 maxs)
{
    map_entity(map, "func_door");
    map_box(map, mins, maxs, "metal");
    stage *set = stage_open(map, variant);
    return (crowd){
        .set = set, .machine = stage_object(set, "func_door"), .is_reversed = variant & 4};
}

/* Too narrow for one player to be squeezed past another. */
static void add_corridor(map_text *map)
{
    map_box(map, dvec(-512, -64, 1), dvec(512, -17, 400), "wall");
    map_box(map, dvec(-512, 17, 1), dvec(512, 64, 400), "wall");
}

static void add_player(crowd *all, dvec3 position)
{
    stage *set = all->set;
    stage_place(set, position);
    hull_object_def body = {.shape = set->def.shape, .pose.position = set->mover.position};
    all->defs[all->count] =
        (hull_mover_def){.shape = body.shape, .self = hull_scene_add(set->scene, &body)};
    all->movers[all->count++] = set->mover;
}

static dvec3 place_of(const crowd *all, size_t player)
{
    return stage_from_world(all->set, all->movers[player].position);
}

static void require_room(const crowd *all, size_t player)
{
    const hull_mover_def *def = &all->defs[player];
    hull_filter filter = {.ignored_objects = &def->self, .ignored_object_count = 1};
    hull_query query = {
        .start = all->movers[player].position, .shape = def->shape, .filter = &filter};
    require(!hull_scene_overlaps(all->set->scene, &query), "player %zu is inside something",
            player);
    hull_pose body;
    if (hull_scene_get_pose(all->set->scene, def->self, &body))
        assert_vec3_eq(body.position, query.start);
}

/* Moves the machine, and puts it back if it may not go. Either way all must have room. */
static bool shift(crowd *all, dvec3 move)
{
    hull_scene *scene = all->set->scene;
    hull_mover before[MOST_PLAYERS];
    memcpy(before, all->movers, sizeof before);
    hull_mover_member members[MOST_PLAYERS];
    for (size_t i = 0; i < all->count; i++)
        members[all->is_reversed ? all->count - 1 - i : i] = (hull_mover_member){
            .def = &all->defs[i], .mover = &all->movers[i], .report = &all->reports[i]};
    hull_pose from;
    hull_scene_get_pose(scene, all->machine, &from);
    hull_scene_move(scene, all->machine,
                    (hull_pose){.position = dvec_round(dvec_add(dvec_from(from.position), move))});
    bool has_gone = hull_mover_push_group(scene, members, all->count, all->machine, from);
    if (!has_gone) {
        hull_scene_move(scene, all->machine, from);
        ck_assert_mem_eq(all->movers, before, sizeof before);
    }
    for (size_t i = 0; i < all->count; i++) {
        require_room(all, i);
        /* Squeezed out by the machine, and then again by another player. */
        ck_assert_double_le(dvec_length(dvec_from(all->reports[i].carried)),
                            16 * (dvec_length(move) + NEAR));
    }
    return has_gone;
}

/* Each player's own tick, after the push. */
static void tick_all(crowd *all, double seconds)
{
    for (size_t i = 0; i < all->count; i++) {
        hull_mover *mover = &all->movers[i];
        mover->velocity.z -= (float)(STAGE_GRAVITY * seconds);
        ck_assert(hull_mover_move(all->set->scene, &all->defs[i], mover, (float)seconds, NULL));
        hull_scene_move(all->set->scene, all->defs[i].self,
                        (hull_pose){.position = mover->position});
    }
}

START_TEST(players_stacked_on_a_lift_all_rise_until_the_top_one_is_crushed)
{
    map_text map = stage_map(_i);
    map_box(&map, dvec(-512, -512, 400), dvec(512, 512, 416), "ceiling");
    add_corridor(&map);
    crowd all = open_crowd(&map, _i, dvec(-128, -128, -8), dvec(128, 128, 0));
    for (int i = 0; i < 3; i++)
        add_player(&all, dvec(0, 0, 28.05 + 56.05 * i));
    add_player(&all, dvec(64, 0, 28));
    int height = 0;
    for (; shift(&all, dvec(0, 0, 10)); height += 10) {
        tick_all(&all, 0.05);
        for (size_t i = 0; i < 3; i++) {
            assert_near(place_of(&all, i).z, height + 38 + 56.0 * (double)i, NEAR);
            assert_vec3_near(all.reports[i].carried, vec3(0, 0, 10), NEAR);
            assert_vec3_near(all.movers[i].ground.velocity, vec3(0, 0, 200), 1);
        }
    }
    ck_assert_int_eq(height, 230);
    for (size_t i = 0; i < 4; i++) {
        ck_assert_int_eq(all.reports[i].crushed, i < 3);
        ck_assert_uint_eq(all.reports[i].crusher, i < 3 ? all.machine : 0);
    }
    ck_assert(shift(&all, dvec(30, 0, -200)));
    assert_vec3_near(dvec_round(place_of(&all, 2)), vec3(30, 0, 170), NEAR);
    stage_close(all.set);
}
END_TEST

START_TEST(a_door_shoves_one_into_the_next_until_the_last_is_crushed)
{
    for (int speed = 1; speed <= 100; speed *= 10) {
        map_text map = stage_floor_map(_i);
        map_box(&map, dvec(400.5, -512, 0), dvec(401, 512, 128), "wall");
        map_box(&map, dvec(-512, -512, 57), dvec(512, 512, 64), "ceiling");
        add_corridor(&map);
        crowd all = open_crowd(&map, _i, dvec(-1, -200, 0), dvec(0, 200, 128));
        for (int i = 0; i < 3; i++)
            add_player(&all, dvec(20 + 50 * i, 0, 28));
        int x = 0;
        while (shift(&all, dvec(speed, 0, 0)))
            x += speed;
        /* Three players take up 96. */
        ck_assert_int_eq(x, 304 - 304 % speed);
        for (size_t i = 0; i < 3; i++) {
            assert_vec3_near(dvec_round(place_of(&all, i)), vec3(x + 16 + 32.0 * (double)i, 0, 28),
                             NEAR);
            /* The fastest door gets to the last player itself. */
            ck_assert(all.reports[i].crushed || speed == 100);
        }
        stage_close(all.set);
    }
}
END_TEST

START_TEST(so_is_one_with_no_body)
{
    map_text map = stage_floor_map(_i);
    map_box(&map, dvec(100.5, -512, 0), dvec(101, 512, 128), "wall");
    crowd all = open_crowd(&map, _i, dvec(-1, -200, 0), dvec(0, 200, 128));
    add_player(&all, dvec(20, 0, 28));
    add_player(&all, dvec(60, 0, 28));
    hull_scene_remove(all.set->scene, all.defs[1].self);
    int x = 0;
    while (shift(&all, dvec(1, 0, 0)))
        x++;
    ck_assert(x == 36 && all.reports[1].crushed);
    stage_close(all.set);
}
END_TEST

START_TEST(riders_in_a_row_keep_their_places_on_a_fast_train)
{
    map_text map = stage_map(_i);
    crowd all = open_crowd(&map, _i, dvec(-128, -128, -8), dvec(128, 128, 0));
    for (int i = 0; i < 4; i++)
        add_player(&all, dvec(33 * i, 0, 28));
    for (int speed = 1; speed <= 256; speed *= 4) {
        ck_assert(shift(&all, dvec(speed, 0, 0)));
        for (size_t i = 0; i < 4; i++)
            assert_vec3_near(all.reports[i].carried, vec3(speed, 0, 0), 0);
    }
    stage_close(all.set);
}
END_TEST

START_TEST(a_rider_is_held_back_by_a_player_who_cannot_give_way)
{
    map_text map = stage_map(_i);
    map_box(&map, dvec(100, -512, 1), dvec(101, 512, 128), "wall");
    crowd all = open_crowd(&map, _i, dvec(-512, -128, -8), dvec(512, 128, 0));
    add_player(&all, dvec(0, 0, 28));
    add_player(&all, dvec(50, 0, 28));
    for (int i = 0; i < 20; i++)
        ck_assert(shift(&all, dvec(10, 0, 0)) && !all.reports[0].crushed &&
                  !all.reports[1].crushed);
    assert_near(place_of(&all, 1).x, 84, NEAR);
    assert_near(place_of(&all, 0).x, 52, NEAR);
    stage_close(all.set);
}
END_TEST

START_TEST(a_crowd_that_is_pushed_about_never_overlaps)
{
    random_state random = test_random(_i);
    int gone = 0, stopped = 0;
    for (size_t round = 0; round < test_effort(4); round++) {
        map_text map = stage_map(_i);
        map_room(&map, dvec(-100, -100, 0), dvec(100, 100, 300), 16, "wall");
        crowd all = open_crowd(&map, _i, dvec(-160, -60, 0), dvec(-90, 60, 40));
        for (int i = 0; i < MOST_PLAYERS; i++) {
            all.set->def.shape = random_below(&random, 2)
                                     ? hull_capsule(16, 56)
                                     : hull_box(vec3(-16, -16, -28), vec3(16, 16, 28));
            int column = i % 3, row = i / 3 % 2, storey = i / 6;
            add_player(&all, dvec_add(dvec(-60 + 50 * column, -25 + 50 * row, 36 + 80 * storey),
                                      dvec_scale(random_direction(&random), 8)));
        }
        dvec3 move = dvec(5, 0, 0);
        for (int tick = 0; tick < 100; tick++) {
            bool has_gone = shift(&all, move);
            gone += has_gone;
            stopped += !has_gone;
            if (!has_gone || tick % 30 == 29)
                move = dvec_scale(random_direction(&random), random_between(&random, 1, 12));
            tick_all(&all, 0.05);
        }
        stage_close(all.set);
    }
    require(gone > stopped && stopped > 0, "%d pushes went, and %d were stopped", gone, stopped);
}
END_TEST

START_TEST(one_bad_member_refuses_the_whole_push)
{
    map_text map = stage_map(0);
    crowd all = open_crowd(&map, 0, dvec(-128, -128, -8), dvec(128, 128, 0));
    add_player(&all, dvec(0, 0, 28));
    add_player(&all, dvec(50, 0, 28));
    all.defs[1].step_height = NAN;
    ck_assert(!shift(&all, dvec(0, 0, 10)));
    ck_assert(!all.reports[0].refused && all.reports[1].refused);

    hull_mover_member member = {.def = &all.defs[0], .mover = &all.movers[0]};
    ck_assert(!hull_mover_push_group(all.set->scene, &member, 1, 0, (hull_pose){0}));
    ck_assert(!hull_mover_push_group(all.set->scene, &member, 1, all.machine,
                                     (hull_pose){.position.x = NAN}));
    ck_assert(hull_mover_push_group(all.set->scene, &member, 1, all.machine, (hull_pose){0}));
    ck_assert(hull_mover_push_group(all.set->scene, NULL, 0, all.machine, (hull_pose){0}));
    stage_close(all.set);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {one_bad_member_refuses_the_whole_push, NULL};
    Suite *suite = suite_of("mover groups", tests);
    suite_add_loop(suite, players_stacked_on_a_lift_all_rise_until_the_top_one_is_crushed,
                   2 * STAGE_VARIANTS);
    suite_add_loop(suite, a_door_shoves_one_into_the_next_until_the_last_is_crushed,
                   2 * STAGE_VARIANTS);
    suite_add_loop(suite, so_is_one_with_no_body, 2 * STAGE_VARIANTS);
    suite_add_loop(suite, riders_in_a_row_keep_their_places_on_a_fast_train, 2 * STAGE_VARIANTS);
    suite_add_loop(suite, a_rider_is_held_back_by_a_player_who_cannot_give_way, 2 * STAGE_VARIANTS);
    suite_add_loop(suite, a_crowd_that_is_pushed_about_never_overlaps, 2 * STAGE_VARIANTS);
    return suite;
}
