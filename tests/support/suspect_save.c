#include "suspect_save.h"

#include "exercise.h"
#include "src/file/format.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_OBJECTS = 64,
    QUERY_ROUNDS = 4,
    /* Queries of every kind cost far more than all the rest, so only one save in so many gets them.
     */
    EXERCISE_ODDS = 16
};

static const char *check_saves_are_stable(const game_hulls *hulls, const saved_game *game)
{
    file_bytes first = save_to_heap(&game->state);
    saved_game *again = game_open(hulls, game->parts);
    hull_save_status status = hull_restore(&again->state, first.bytes, first.size);
    file_bytes second = save_to_heap(&again->state);
    bool is_stable = status == HULL_SAVE_OK && bytes_are_equal(first, second);
    free(first.bytes);
    free(second.bytes);
    game_close(again);
    return is_stable ? NULL : "what was restored does not save to stable bytes";
}

static const char *trace_each_object(const hull_scene *scene)
{
    hull_aabb bounds;
    for (hull_object object = 0; (object = hull_scene_next(scene, object)) != 0;) {
        if (!hull_scene_get_bounds(scene, object, &bounds))
            return "an object that is listed has no bounds";
        hull_query across = {
            .start = bounds.maxs, .end = bounds.mins, .channel.blocks = HULL_MASK_ALL};
        hull_hit hit;
        bool hits_alone = hull_object_trace(scene, object, &across, &hit);
        hull_object_def def;
        hull_scene_get(scene, object, &def);
        if (hit.refused || (hits_alone && !def.disabled && !hull_scene_trace_any(scene, &across)))
            return "an object is refused, or the scene's trees have lost it";
    }
    return NULL;
}

static const char *play_movers(saved_game *game)
{
    const hull_scene *scene = game->state.scene;
    for (size_t i = 0; i < game->parts.mover_count; i++) {
        hull_mover *mover = game->movers[i];
        hull_mover_def def = game_mover_def(i);
        if (mover->ground.texture && strlen(mover->ground.texture) > 1024)
            return "a texture is longer than any in a hull";
        hull_mover_water(scene, &def, mover);
        hull_mover_fits(scene, &def, mover, hull_sphere(20), NULL);
        hull_mover pushed = *mover;
        hull_mover_push(scene, &def, &pushed, mover->ground.object, mover->ground.pose, NULL);
        hull_mover_move(scene, &def, mover, 0.125f, NULL);
    }
    return NULL;
}

static void count_event(void *user, const hull_event *event)
{
    *(size_t *)user += event->kind == HULL_EVENT_END;
}

static const char *play_trackers(saved_game *game)
{
    size_t ends = 0;
    hull_tracking tracking = game->tracking;
    tracking.callback = count_event;
    tracking.user = &ends;
    tracking.budget = 2;
    hull_tracking_update(&tracking, 2);
    for (size_t i = 0; i < tracking.count; i++) {
        hull_tracker *tracker = &tracking.trackers[i];
        hull_tracker_update(&tracking, i, tracker->swept_time + 1);
        size_t expected_ends = ends + (tracker->skips_ends ? 0 : tracker->thing_count);
        hull_tracker_stop(&tracking, i, tracker->swept_time);
        if (tracker->thing_count > 0 || ends < expected_ends)
            return "a tracker that stops does not end all that it was inside";
    }
    return NULL;
}

/* This goes through the whole free list, and takes every leaf out of the trees. */
static const char *fill_and_empty(hull_scene *scene)
{
    hull_scene_info info = hull_scene_get_info(scene);
    for (uint32_t i = info.count; i < info.capacity; i++) {
        if (!hull_scene_add(scene, &(hull_object_def){.shape = hull_sphere(8)}))
            return "a scene with room refuses an object";
    }
    uint32_t removed = 0;
    for (hull_object object = 0; (object = hull_scene_next(scene, object)) != 0;) {
        hull_scene_move(scene, object, (hull_pose){.position.x = (float)removed * 64});
        removed += hull_scene_remove(scene, object);
    }
    bool is_empty = removed == info.capacity && hull_scene_get_info(scene).count == 0;
    return is_empty ? NULL : "a full scene does not hold as many objects as its capacity";
}

static const char *use_restored_game(const game_hulls *hulls, saved_game *game, uint64_t seed)
{
    const char *failure = check_saves_are_stable(hulls, game);
    if (!game->state.scene) {
        size_t size = HULL_SCENE_SIZE(SAMPLE_CAPACITY);
        game->tracking.scene = game->state.scene = hull_scene_init(malloc(size), size);
        hull_scene_add_map(game->state.scene, game->worlds[HULL_OF_LEVEL]);
    }
    if (!failure && seed % EXERCISE_ODDS == 0)
        failure = exercise_scene(game->state.scene, game->worlds[HULL_OF_LEVEL],
                                 &(random_state){seed}, QUERY_ROUNDS);
    failure = failure ? failure : trace_each_object(game->state.scene);
    failure = failure ? failure : play_movers(game);
    failure = failure ? failure : play_trackers(game);
    return failure ? failure : fill_and_empty(game->state.scene);
}

save_trial try_suspect_save(const game_hulls *hulls, file_bytes save)
{
    mend_checksum(save.bytes, save.size);
    hull_save_info info;
    hull_save_status header_status = hull_get_save_info(save.bytes, save.size, &info);
    if (info.scene_size > HULL_SCENE_SIZE(MOST_OBJECTS))
        info.scene_size = HULL_SCENE_SIZE(MOST_OBJECTS);
    saved_game *game = game_open(hulls, info);
    file_bytes before = game_memory(game);
    save_trial trial = {hull_restore(&game->state, save.bytes, save.size), NULL};
    file_bytes after = game_memory(game);

    if (header_status != HULL_SAVE_OK && trial.status != header_status)
        trial.failure = "hull_restore does not agree with hull_get_save_info";
    else if (trial.status == HULL_SAVE_OK)
        trial.failure = use_restored_game(hulls, game, hull_checksum(save.bytes, save.size));
    else if (!bytes_are_equal(before, after))
        trial.failure = "a restore that failed has changed the game";
    free(before.bytes);
    free(after.bytes);
    game_close(game);
    return trial;
}
