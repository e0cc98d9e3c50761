/* What a save keeps, and what a game must give to make and restore one. */
#include "src/save/header.h"
#include "src/scene/scene.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/probes.h"
#include "support/saved_game.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

#define assert_status(call, expected)                                                              \
    ck_assert_str_eq(hull_save_status_text(call), hull_save_status_text(expected))
#define assert_same(a, b, field)                                                                   \
    require(memcmp(&(a)->field, &(b)->field, sizeof(a)->field) == 0, #field " differs")

/* The sample game, and an empty one of its size on hulls that lie elsewhere in memory. */
typedef struct two_games {
    game_hulls *hulls, *other_hulls;
    saved_game *from, *to;
} two_games;

static two_games open_both(void)
{
    two_games games = {game_hulls_load(), game_hulls_load(), NULL, NULL};
    games.from = game_open_sample(games.hulls);
    games.to = game_open(games.other_hulls, games.from->parts);
    return games;
}

static void close_both(two_games games)
{
    game_close(games.from);
    game_close(games.to);
    game_hulls_free(games.hulls);
    game_hulls_free(games.other_hulls);
}

static hull_save_status carry(const hull_state *from, const hull_state *to)
{
    file_bytes save = save_to_heap(from);
    require(save.bytes, "%s", hull_save_status_text(hull_save(from, NULL, 0, NULL)));
    hull_save_status status = hull_restore(to, save.bytes, save.size);
    free(save.bytes);
    return status;
}

static void assert_same_saves(const hull_state *a, const hull_state *b)
{
    file_bytes first = save_to_heap(a), second = save_to_heap(b);
    require(bytes_are_equal(first, second), "the saves differ");
    free(first.bytes);
    free(second.bytes);
}

static void assert_restore_fails(two_games games, hull_save_status expected)
{
    file_bytes before = game_memory(games.to);
    assert_status(carry(&games.from->state, &games.to->state), expected);
    file_bytes after = game_memory(games.to);
    require(bytes_are_equal(before, after), "a restore that failed has changed the game");
    free(before.bytes);
    free(after.bytes);
}

static void assert_save_fails(const hull_state *state, hull_save_status expected)
{
    char bytes[4096] = {0};
    size_t size = 1;
    assert_status(hull_save(state, bytes, sizeof bytes, &size), expected);
    ck_assert_uint_eq(size, 0);
    ck_assert_uint_eq(hull_save_size(state), 0);
    ck_assert_mem_eq(bytes, (char[sizeof bytes]){0}, sizeof bytes);
}

/* ---- Scenes ---- */

static void assert_same_slot(two_games games, const hull_slot *a, const hull_slot *b)
{
    assert_same(a, b, instance.object);
    if (!(a->instance.object & HULL_GENERATION)) {
        assert_same(a, b, next_free);
        return;
    }
    const hull_world *world = a->instance.world;
    ck_assert_ptr_eq(b->instance.world,
                     world ? &games.other_hulls->worlds[world - games.hulls->worlds] : NULL);
    assert_same(a, b, instance.model);
    assert_same(a, b, instance.contents);
    assert_same(a, b, instance.tolerance);
    assert_same(a, b, instance.least_touch);
    assert_same(a, b, instance.is_placed);
    assert_same(a, b, instance.is_turned);
    assert_same(a, b, instance.pose);
    assert_same(a, b, instance.shape);
    assert_same(a, b, bounds);
    assert_same(a, b, contents);
    assert_same(a, b, user);
    assert_same(a, b, birth);
    assert_same(a, b, changes);
    assert_same(a, b, disabled);
}

static void assert_same_scenes(two_games games)
{
    const hull_scene *a = games.from->state.scene, *b = games.to->state.scene;
    assert_same(a, b, revision);
    assert_same(a, b, count);
    assert_same(a, b, first_free_slot);
    assert_same(a, b, tolerance);
    assert_same(a, b, extent);
    for (uint32_t i = 0; i < a->capacity; i++)
        assert_same_slot(games, &scene_slots(a)[i], &scene_slots(b)[i]);
}

/* Adds, removes, moves or sets an object. Returns its handle, or zero if that is refused. */
static hull_object change_at_random(saved_game *game, random_state random)
{
    hull_scene *scene = game->state.scene;
    hull_object_def def = {.user = random_bits(&random), .disabled = !random_below(&random, 8)};
    def.shape = random_shape(&random, (hull_shape_kind)random_below(&random, SHAPE_KIND_COUNT));
    def.pose.position = dvec_round(random_point(&random, dvec(-99, -99, -99), dvec(99, 99, 99)));
    def.pose.rotation = random_rotation(&random);
    if (random_below(&random, 3) == 0) {
        def.world = game->worlds[random_below(&random, GAME_HULL_COUNT)];
        def.model = random_below(&random, 4);
    }
    hull_object object = hull_scene_next(scene, random_below(&random, SAMPLE_CAPACITY));
    switch (random_below(&random, 6)) {
    case 0:
        return hull_scene_move(scene, object, def.pose) ? object : 0;
    case 1:
        return hull_scene_set(scene, object, &def) ? object : 0;
    case 2:
    case 3:
        return hull_scene_remove(scene, object) ? object : 0;
    default:
        return hull_scene_add(scene, &def);
    }
}

START_TEST(restored_scene_changes_and_answers_as_the_original_does)
{
    two_games games = open_both();
    random_state random = {(uint64_t)_i};
    int hits = 0;
    for (int step = 0; step < 600; step++) {
        if (step % 40 == 0) {
            assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
            assert_same_scenes(games);
            assert_same_saves(&games.from->state, &games.to->state);
        }
        random_state change = {random_bits(&random)};
        require(change_at_random(games.from, change) == change_at_random(games.to, change),
                "the handles differ at step %d", step);

        hull_query query = {.start = dvec_round(dvec_scale(random_direction(&random), 200))};
        query.end = dvec_round(dvec_scale(dvec_from(query.start), step % 4 ? -1 : -1e4));
        query.shape = random_shape(&random, (hull_shape_kind)(step % SHAPE_KIND_COUNT));
        hull_hit expected, actual;
        hits += hull_scene_trace(games.from->state.scene, &query, &expected);
        hull_scene_trace(games.to->state.scene, &query, &actual);
        require(hits_identical(&expected, &actual), QUERY_FORMAT, QUERY_PARTS(query));
    }
    ck_assert_int_gt(hits, 100);
    close_both(games);
}
END_TEST

START_TEST(larger_scene_gives_the_same_handles_and_then_more)
{
    two_games games = open_both();
    hull_save_info larger = games.from->parts;
    larger.scene_size = HULL_SCENE_SIZE(SAMPLE_CAPACITY + 3);
    saved_game *grown = game_open(games.other_hulls, larger);
    assert_status(carry(&games.from->state, &grown->state), HULL_SAVE_OK);

    hull_object_def ball = {.shape = hull_sphere(8)};
    for (hull_object next; (next = hull_scene_add(games.from->state.scene, &ball)) != 0;)
        ck_assert_uint_eq(hull_scene_add(grown->state.scene, &ball), next);
    for (uint32_t i = 0; i < 3; i++)
        ck_assert_uint_eq(hull_scene_add(grown->state.scene, &ball),
                          HULL_GENERATION + SAMPLE_CAPACITY + i);
    ck_assert_uint_eq(hull_scene_add(grown->state.scene, &ball), 0);

    /* One that was full grows too. */
    assert_status(carry(&games.from->state, &grown->state), HULL_SAVE_OK);
    ck_assert_uint_eq(hull_scene_add(grown->state.scene, &ball), HULL_GENERATION + SAMPLE_CAPACITY);
    game_close(grown);
    close_both(games);
}
END_TEST

START_TEST(stale_handle_stays_stale_when_its_slot_is_used_again)
{
    two_games games = open_both();
    hull_object_def ball = {.shape = hull_sphere(8)};
    hull_object stale = hull_scene_add(games.from->state.scene, &ball);
    hull_scene_remove(games.from->state.scene, stale);
    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
    ck_assert(!hull_scene_has(games.to->state.scene, stale));
    ck_assert_uint_eq(hull_scene_add(games.to->state.scene, &ball), stale + 2 * HULL_GENERATION);
    ck_assert(!hull_scene_has(games.to->state.scene, stale));
    close_both(games);
}
END_TEST

START_TEST(size_follows_the_objects_and_not_the_capacity)
{
    static const uint32_t capacities[] = {0, 1, 50000};
    size_t size = hull_scene_size(capacities[_i]);
    hull_state state = {.scene = hull_scene_init(malloc(size), size)};
    ck_assert_uint_eq(hull_save_size(&state), 84);
    bool added = hull_scene_add(state.scene, &(hull_object_def){.shape = hull_sphere(8)});
    ck_assert_uint_eq(hull_save_size(&state), added ? 84 + 106 : 84);
    assert_status(carry(&state, &state), HULL_SAVE_OK);
    ck_assert_uint_eq(hull_scene_get_info(state.scene).count, added);
    free(state.scene);
}
END_TEST

START_TEST(object_at_the_end_of_the_range_is_saved)
{
    two_games games = open_both();
    hull_object_def far = {.shape = hull_sphere(0.95f), .pose.position.x = 1048575};
    ck_assert(hull_scene_add(games.from->state.scene, &far));
    ck_assert(games.from->state.scene->extent.maxs.x > HULL_MAX_RANGE);
    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
    assert_same_scenes(games);
    close_both(games);
}
END_TEST

/* ---- Movers and trackers ---- */

static const char *texture_of(const hull_world *world, const hull_mover *mover)
{
    hull_surface surface;
    ck_assert(hull_get_surface(world, mover->ground.surface, &surface));
    return surface.texture;
}

START_TEST(movers_come_back_whole_with_textures_in_the_new_hulls)
{
    two_games games = open_both();
    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
    hull_mover **movers = games.to->movers;
    const hull_world *world = games.to->worlds[HULL_OF_LEVEL];
    const hull_mover *orphan = movers[MOVER_ON_REMOVED_TWIN];
    for (int i = MOVER_ON_LEVEL; i <= MOVER_ON_LIFT; i++)
        ck_assert_ptr_eq(movers[i]->ground.texture, texture_of(world, movers[i]));
    ck_assert(!hull_scene_has(games.to->state.scene, orphan->ground.object));
    ck_assert_ptr_eq(orphan->ground.texture, texture_of(games.to->worlds[HULL_OF_TWIN], orphan));
    ck_assert_str_eq(movers[MOVER_ON_SHAPE]->ground.texture, "");
    ck_assert_ptr_null(movers[MOVER_IN_AIR]->ground.texture);

    for (int i = 0; i < SAMPLE_MOVERS; i++) {
        const hull_mover *original = games.from->movers[i];
        movers[i]->ground.texture = original->ground.texture;
        assert_same(original, movers[i], position);
        assert_same(original, movers[i], velocity);
        assert_same(original, movers[i], grounded);
        ck_assert_mem_eq(&original->ground, &movers[i]->ground, offsetof(hull_ground, reserved));
    }
    close_both(games);
}
END_TEST

START_TEST(mover_is_sent_alone_and_rides_on)
{
    two_games games = open_both();
    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
    hull_mover rider = {0};
    hull_state server = {.worlds = games.from->worlds,
                         .world_count = 1,
                         .movers = &games.from->movers[MOVER_ON_LIFT],
                         .mover_count = 1};
    hull_state client = {.worlds = games.to->worlds,
                         .world_count = 1,
                         .movers = (hull_mover *[]){&rider},
                         .mover_count = 1};
    assert_status(carry(&server, &client), HULL_SAVE_OK);

    /* Only a mover that knows its lift follows it further than its own width. */
    hull_mover_def def = game_mover_def(MOVER_ON_LIFT);
    hull_mover_report report;
    hull_scene_move(games.to->state.scene, rider.ground.object, (hull_pose){.position.z = -95});
    ck_assert(hull_mover_move(games.to->state.scene, &def, &rider, 0.01f, &report));
    assert_near(report.carried.z, -100, 1.0 / 64);

    client.world_count = 0;
    assert_status(carry(&server, &client), HULL_SAVE_MISSING_HULL);
    server.world_count = 0;
    assert_save_fails(&server, HULL_SAVE_MISSING_HULL);
    close_both(games);
}
END_TEST

START_TEST(ground_in_a_hull_that_was_unloaded_loses_only_its_texture)
{
    two_games games = open_both();
    hull_scene *scene = games.from->state.scene;
    hull_scene_remove(scene, hull_scene_find_entity(scene, games.from->worlds[HULL_OF_TWIN], 2));
    games.from->worlds[HULL_OF_TWIN] = games.to->worlds[HULL_OF_TWIN] = NULL;
    free(games.hulls->files[HULL_OF_TWIN].bytes);
    games.hulls->files[HULL_OF_TWIN].bytes = NULL;

    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
    const hull_mover *orphan = games.to->movers[MOVER_ON_REMOVED_TWIN];
    ck_assert_str_eq(orphan->ground.texture, "");
    assert_same(games.from->movers[MOVER_ON_REMOVED_TWIN], orphan, ground.surface);
    close_both(games);
}
END_TEST

START_TEST(trackers_come_back_whole_and_keep_the_games_pointers)
{
    two_games games = open_both();
    static const hull_tracker_probe saved_probes[5], own_probes[2];
    static const hull_filter own_filter;
    hull_tracker *originals = games.from->tracking.trackers;
    for (int i = 0; i < SAMPLE_TRACKERS; i++) {
        originals[i].probes = saved_probes;
        originals[i].probe_count = 5;
        hull_tracker *tracker = memset(&games.to->tracking.trackers[i], 1, sizeof *tracker);
        tracker->probes = own_probes;
        tracker->probe_count = 2;
        tracker->filter = &own_filter;
    }
    hull_tracking manager = games.to->tracking;
    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);

    manager.turn = games.from->tracking.turn;
    ck_assert_uint_ne(manager.turn, 0);
    ck_assert_mem_eq(&games.to->tracking, &manager, sizeof manager);
    for (int i = 0; i < SAMPLE_TRACKERS; i++) {
        originals[i].probes = own_probes;
        originals[i].probe_count = 2;
        originals[i].filter = &own_filter;
        ck_assert_mem_eq(&manager.trackers[i], &originals[i], sizeof(hull_tracker));
    }
    close_both(games);
}
END_TEST

static void keep_event(void *user, const hull_event *event)
{
    *(hull_event *)user = *event;
}

START_TEST(tracker_hears_of_a_removal_from_before_the_save)
{
    two_games games = open_both();
    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
    hull_event event = {0};
    hull_tracking *tracking = &games.to->tracking;
    tracking->callback = keep_event;
    tracking->user = &event;
    tracking->trackers[TRACKER_IN_REMOVED_SHAPE].skips_ends = false;
    ck_assert(hull_tracker_update(tracking, TRACKER_IN_REMOVED_SHAPE, 2));
    ck_assert_uint_eq(event.cause, HULL_CAUSE_REMOVAL);
    ck_assert_uint_eq(event.thing.user, 77);
    close_both(games);
}
END_TEST

START_TEST(trackers_are_not_saved_in_mid_update)
{
    two_games games = open_both();
    hull_tracking_begin(&games.from->tracking, 2);
    assert_save_fails(&games.from->state, HULL_SAVE_MID_UPDATE);
    hull_tracking_finish(&games.from->tracking);
    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
    close_both(games);
}
END_TEST

START_TEST(bad_number_from_the_game_does_not_stop_a_save)
{
    two_games games = open_both();
    games.from->movers[0]->velocity.x = NAN;
    games.from->tracking.trackers[0].pose.position.x = INFINITY;
    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
    hull_mover_def def = game_mover_def(0);
    hull_mover_report report;
    hull_mover_move(games.to->state.scene, &def, games.to->movers[0], 0.1f, &report);
    ck_assert(report.refused);
    ck_assert(!hull_tracker_update(&games.to->tracking, 0, 2));
    close_both(games);
}
END_TEST

START_TEST(what_could_not_be_restored_is_not_saved)
{
    two_games games = open_both();
    if (_i == 0)
        games.from->movers[0]->ground.normal.z = 2;
    else
        games.from->tracking.trackers[0].thing_count = HULL_TRACKER_MAX_THINGS + 1;
    assert_save_fails(&games.from->state, HULL_SAVE_BAD_VALUE);
    close_both(games);
}
END_TEST

/* ---- Hulls ---- */

START_TEST(hulls_may_come_in_any_order_and_with_others)
{
    two_games games = open_both();
    test_hull stranger = bake_file("tests/cases/quake_standard_box.map", NULL);
    const hull_world **own = games.to->worlds;
    const hull_world *shuffled[] = {own[HULL_OF_NOTHING], NULL, own[HULL_OF_LEVEL], &stranger.world,
                                    own[HULL_OF_TWIN]};
    games.to->state.worlds = shuffled;
    games.to->state.world_count = 5;
    assert_status(carry(&games.from->state, &games.to->state), HULL_SAVE_OK);
    assert_same_scenes(games);
    assert_same_saves(&games.from->state, &games.to->state);

    /* Nor is one needed just because it was given to hull_save. */
    assert_status(carry(&games.to->state, &games.from->state), HULL_SAVE_OK);
    test_hull_free(&stranger);
    close_both(games);
}
END_TEST

START_TEST(missing_or_wrong_hull_is_refused)
{
    two_games games = open_both();
    test_hull stranger = bake_file("maps/sample.map", NULL);
    games.to->worlds[_i] = NULL;
    assert_restore_fails(games, HULL_SAVE_MISSING_HULL);
    games.to->worlds[_i] = &stranger.world;
    assert_restore_fails(games, HULL_SAVE_MISSING_HULL);
    games.from->worlds[_i] = &games.other_hulls->worlds[_i];
    assert_save_fails(&games.from->state, HULL_SAVE_MISSING_HULL);
    test_hull_free(&stranger);
    close_both(games);
}
END_TEST

/* ---- Sizes and buffers ---- */

START_TEST(state_with_other_parts_or_less_room_is_refused)
{
    two_games games = open_both();
    hull_state whole = games.to->state;
    games.to->state.mover_count--;
    assert_restore_fails(games, HULL_SAVE_OTHER_PARTS);
    games.to->state = whole;
    games.to->state.tracking = NULL;
    assert_restore_fails(games, HULL_SAVE_OTHER_PARTS);
    games.to->state = whole;
    hull_scene_init(whole.scene, games.to->parts.scene_size - 1);
    assert_restore_fails(games, HULL_SAVE_SMALL_SCENE);

    assert_status(carry(&(hull_state){.scene = whole.scene}, &(hull_state){0}),
                  HULL_SAVE_OTHER_PARTS);
    assert_status(carry(&(hull_state){0}, &(hull_state){.scene = whole.scene}),
                  HULL_SAVE_OTHER_PARTS);
    assert_status(carry(&(hull_state){0}, &(hull_state){0}), HULL_SAVE_OK);
    close_both(games);
}
END_TEST

START_TEST(save_needs_just_its_size_at_any_alignment)
{
    two_games games = open_both();
    file_bytes expected = save_to_heap(&games.from->state), before = game_memory(games.from);
    size_t room = expected.size + 16, size = 1;
    char *memory = memset(malloc(room), 0x5A, room), *bytes = memory + _i;
    assert_status(hull_save(&games.from->state, NULL, room, NULL), HULL_SAVE_SMALL_BUFFER);
    assert_status(hull_save(&games.from->state, bytes, expected.size - 1, &size),
                  HULL_SAVE_SMALL_BUFFER);
    ck_assert(size == 0 && memory[0] == 0x5A && memcmp(memory, memory + 1, room - 1) == 0);

    assert_status(hull_save(&games.from->state, bytes, expected.size + 8, &size), HULL_SAVE_OK);
    ck_assert(bytes_are_equal((file_bytes){bytes, size}, expected) && bytes[size] == 0x5A);
    file_bytes after = game_memory(games.from);
    ck_assert(bytes_are_equal(before, after));

    hull_save_info info, parts = games.from->parts;
    parts.size = size;
    assert_status(hull_get_save_info(bytes, size + 8, &info), HULL_SAVE_OK);
    ck_assert_mem_eq(&info, &parts, sizeof info);
    assert_status(hull_restore(&games.to->state, bytes, size + 8), HULL_SAVE_OK);
    assert_same_scenes(games);
    free(memory);
    free(expected.bytes);
    free(before.bytes);
    free(after.bytes);
    close_both(games);
}
END_TEST

START_TEST(bytes_hold_nothing_that_is_not_state)
{
    hull_mover movers[2] = {0};
    hull_tracker trackers[2] = {0};
    memset(movers[1].reserved, 0xAA, sizeof movers[1].reserved);
    memset(movers[1].ground.padding, 0xAA, sizeof movers[1].ground.padding);
    memset(trackers[1].things, 0xAA, sizeof trackers[1].things);
    hull_mover *pointers[] = {&movers[0], &movers[1]};
    hull_tracking managers[] = {{.trackers = &trackers[0], .count = 1},
                                {.trackers = &trackers[1], .count = 1, .time = 3}};
    hull_state clean = {.movers = &pointers[0], .mover_count = 1, .tracking = &managers[0]};
    hull_state dirty = {.movers = &pointers[1], .mover_count = 1, .tracking = &managers[1]};
    assert_same_saves(&clean, &dirty);
    ck_assert_uint_eq(hull_save_size(&clean),
                      sizeof(hull_save_header) + HULL_SAVE_LEAST_MOVER + HULL_SAVE_LEAST_TRACKER);
}
END_TEST

START_TEST(each_status_has_a_text_of_its_own)
{
    for (int a = HULL_SAVE_OK; a <= HULL_SAVE_TOO_LARGE; a++) {
        for (int b = a + 1; b <= HULL_SAVE_TOO_LARGE + 1; b++)
            ck_assert_str_ne(hull_save_status_text((hull_save_status)a),
                             hull_save_status_text((hull_save_status)b));
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "saves",
        (const TTest *[]){
            larger_scene_gives_the_same_handles_and_then_more,
            stale_handle_stays_stale_when_its_slot_is_used_again,
            object_at_the_end_of_the_range_is_saved,
            movers_come_back_whole_with_textures_in_the_new_hulls, mover_is_sent_alone_and_rides_on,
            ground_in_a_hull_that_was_unloaded_loses_only_its_texture,
            trackers_come_back_whole_and_keep_the_games_pointers,
            tracker_hears_of_a_removal_from_before_the_save, trackers_are_not_saved_in_mid_update,
            bad_number_from_the_game_does_not_stop_a_save,
            hulls_may_come_in_any_order_and_with_others,
            state_with_other_parts_or_less_room_is_refused, bytes_hold_nothing_that_is_not_state,
            each_status_has_a_text_of_its_own, NULL});
    suite_add_loop(suite, restored_scene_changes_and_answers_as_the_original_does, 4);
    suite_add_loop(suite, size_follows_the_objects_and_not_the_capacity, 3);
    suite_add_loop(suite, what_could_not_be_restored_is_not_saved, 2);
    suite_add_loop(suite, missing_or_wrong_hull_is_refused, GAME_HULL_COUNT);
    suite_add_loop(suite, save_needs_just_its_size_at_any_alignment, 4);
    return suite;
}
