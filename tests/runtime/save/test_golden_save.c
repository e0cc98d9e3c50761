/* A save made by a release restores in every later one. tests/golden/save1.save is never written
 * again: if this fails, the change is what must give way. */
#include "src/save/header.h"
#include "src/scene/scene.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/saved_game.h"
#include "support/suite.h"

#include <stdlib.h>

static game_hulls *hulls;
static saved_game *game;
static file_bytes golden;

static void restore_golden(void)
{
    hulls = game_hulls_load();
    golden.bytes = read_test_file("tests/golden/save1.save", &golden.size);
    hull_save_info info;
    ck_assert_int_eq(hull_get_save_info(golden.bytes, golden.size, &info), HULL_SAVE_OK);
    ck_assert(info.scene_size == HULL_SCENE_SIZE(24) && info.mover_count == 5 &&
              info.tracker_count == 3);
    game = game_open(hulls, info);
    ck_assert_int_eq(hull_restore(&game->state, golden.bytes, golden.size), HULL_SAVE_OK);
}

static void close_golden(void)
{
    game_close(game);
    game_hulls_free(hulls);
    free(golden.bytes);
}

static hull_object_def object_at(hull_object object)
{
    hull_object_def def;
    ck_assert(hull_scene_get(game->state.scene, object, &def));
    return def;
}

START_TEST(golden_scene_has_its_objects_and_its_next_handles)
{
    restore_golden();
    hull_scene *scene = game->state.scene;
    hull_scene_info info = hull_scene_get_info(scene);
    ck_assert(info.count == 11 && info.revision == 21 && info.tolerance == 0.0625f);
    assert_vec3_eq(scene->extent.maxs, vec3(4160, 100040, 2088));
    ck_assert(scene_slots(scene)[3].birth == 0x7C0D1199 && scene_slots(scene)[3].changes == 3);

    hull_object_def door = object_at(0x100000009), box = object_at(0x30000000B);
    ck_assert(door.world == game->worlds[HULL_OF_TWIN] && door.model == 1 &&
              door.contents == HULL_CONTENTS_WINDOW && door.pose.rotation.w == 2);
    assert_vec3_eq(door.pose.position, vec3(-40000, 0, 0));
    hull_shape turned =
        hull_oriented_box(vec3(-32, -24, -8), vec3(32, 24, 0), (hull_quat){1, 2, 3, 4});
    ck_assert_mem_eq(&box.shape, &turned, sizeof turned);
    ck_assert(box.user == UINT64_MAX && !box.disabled);
    ck_assert(object_at(0x10000000C).disabled && object_at(0x10000000C).shape.radius == 16);
    ck_assert_ptr_eq(object_at(0x10000000D).world, game->worlds[HULL_OF_NOTHING]);

    static const hull_object next[] = {0x300000008, 0x300000006, 0x30000000A, 0x10000000E};
    for (size_t i = 0; i < sizeof next / sizeof *next; i++)
        ck_assert_uint_eq(hull_scene_add(scene, &box), next[i]);
    close_golden();
}
END_TEST

START_TEST(golden_movers_stand_where_they_stood)
{
    restore_golden();
    const hull_mover *rider = game->movers[1];
    ck_assert(rider->last_way[1] == -127 && rider->unrest == 1.25f);
    const hull_ground *ground = &rider->ground;
    assert_vec3_eq(rider->position, vec3(336, 112, 193.03125));
    assert_vec3_eq(rider->velocity, vec3(30, -20, 0));
    assert_vec3_eq(ground->normal, vec3(0, 0, 1));
    assert_vec3_eq(ground->point, vec3(336, 112, 162));
    assert_vec3_eq(ground->velocity, vec3(0, 0, 8));
    assert_vec3_eq(ground->pushed, vec3(0, 0, 3));
    assert_vec3_eq(ground->pose.position, vec3(0, 0, 5));
    ck_assert(rider->grounded && ground->perched && ground->footing == 1.5f);
    ck_assert(ground->climb == 2.5f);
    ck_assert(ground->contents == HULL_CONTENTS_SOLID &&
              ground->surface_flags == HULL_SURFACE_METAL);
    ck_assert(ground->surface == 14 && ground->solid == 1523 && ground->entity == 4);
    ck_assert(ground->object == 0x100000003 && ground->birth == 0x7C0D1199 && ground->changes == 3);

    static const char *const textures[] = {"flagstone", "metal", "", "door", NULL};
    for (size_t i = 0; i < sizeof textures / sizeof *textures; i++)
        ck_assert_pstr_eq(game->movers[i]->ground.texture, textures[i]);
    ck_assert(game->movers[0]->grounded && !game->movers[0]->ground.perched);
    close_golden();
}
END_TEST

START_TEST(golden_trackers_are_inside_what_they_were)
{
    restore_golden();
    const hull_tracker *first = &game->tracking.trackers[0], *second = first + 1;
    assert_vec3_eq(first->pose.position, vec3(0, -500, 32));
    assert_vec3_eq(first->swept_pose.position, vec3(0, -400, 32));
    ck_assert(first->user == 0xA1A2A3A4A5A6A7A8 && first->swept_time == 1.5);
    ck_assert(first->active && first->by_solid && first->crowded);
    ck_assert(second->active && second->skips_ends && second->refused);
    ck_assert(!first->skips_ends && !first->refused && !second->by_solid && !second->crowded);
    ck_assert(second->contents == HULL_CONTENTS_FOG && second->self == 0x100000000 &&
              second->rate == 10);

    const hull_thing *trigger = &first->things[0];
    ck_assert(trigger->object == 0x100000002 && trigger->contents == HULL_CONTENTS_TRIGGER);
    ck_assert(trigger->entity == 3 && trigger->model == 2 && trigger->solid == 1522);
    ck_assert(first->thing_count == 1 && second->things[0].user == 77);
    ck_assert(!game->tracking.trackers[2].active && game->tracking.turn == 1);
    close_golden();
}
END_TEST

_Static_assert(HULL_SAVE_VERSION == 1, "the next test is for the newest version's golden save");

START_TEST(golden_game_saves_to_the_same_bytes)
{
    restore_golden();
    file_bytes again = save_to_heap(&game->state);
    ck_assert(bytes_are_equal(again, golden));
    free(again.bytes);
    close_golden();
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("golden save",
                    (const TTest *[]){golden_scene_has_its_objects_and_its_next_handles,
                                      golden_movers_stand_where_they_stood,
                                      golden_trackers_are_inside_what_they_were,
                                      golden_game_saves_to_the_same_bytes, NULL});
}
