#include "saved_game.h"

#include <stdlib.h>
#include <string.h>

#define GOLDEN_HULL "tests/golden/format1.hull"
#define LIFT_ENTITY 4

static void insist(bool holds, const char *problem)
{
    if (holds)
        return;
    fprintf(stderr, "saved_game: %s\n", problem);
    abort();
}

static void *zeroed(size_t size)
{
    void *memory = calloc(size ? size : 1, 1);
    insist(memory, "out of memory");
    return memory;
}

game_hulls *game_hulls_load(void)
{
    game_hulls *hulls = zeroed(sizeof *hulls);
    for (int i = 0; i < GAME_HULL_COUNT; i++) {
        file_bytes *file = &hulls->files[i];
        if (i != HULL_OF_NOTHING)
            insist(!file_read(GOLDEN_HULL, INT32_MAX, file), "cannot read " GOLDEN_HULL);
        hull_load(&hulls->worlds[i], file->bytes, file->size);
    }
    return hulls;
}

void game_hulls_free(game_hulls *hulls)
{
    for (int i = 0; i < GAME_HULL_COUNT; i++)
        free(hulls->files[i].bytes);
    free(hulls);
}

saved_game *game_open(const game_hulls *hulls, hull_save_info parts)
{
    saved_game *game = zeroed(sizeof *game);
    game->parts = parts;
    for (int i = 0; i < GAME_HULL_COUNT; i++)
        game->worlds[i] = &hulls->worlds[i];
    game->movers = zeroed(parts.mover_count * sizeof(hull_mover *));
    for (size_t i = 0; i < parts.mover_count; i++)
        game->movers[i] = zeroed(sizeof(hull_mover));
    hull_scene *scene =
        parts.scene_size ? hull_scene_init(zeroed(parts.scene_size), parts.scene_size) : NULL;
    game->tracking = (hull_tracking){.scene = scene,
                                     .trackers = zeroed(parts.tracker_count * sizeof(hull_tracker)),
                                     .count = parts.tracker_count};
    game->state = (hull_state){.worlds = game->worlds,
                               .world_count = GAME_HULL_COUNT,
                               .scene = scene,
                               .movers = game->movers,
                               .mover_count = parts.mover_count,
                               .tracking = &game->tracking};
    return game;
}

void game_close(saved_game *game)
{
    for (size_t i = 0; i < game->parts.mover_count; i++)
        free(game->movers[i]);
    free(game->movers);
    free(game->tracking.trackers);
    free(game->state.scene);
    free(game);
}

hull_mover_def game_mover_def(size_t index)
{
    hull_shape box = hull_box((hull_vec3){-16, -16, -28}, (hull_vec3){16, 16, 28});
    return (hull_mover_def){.shape = index % 2 ? hull_capsule(16, 56) : box};
}

static hull_object add_to_sample(saved_game *game, hull_object_def def)
{
    hull_object object = hull_scene_add(game->state.scene, &def);
    insist(object, "an object is refused");
    return object;
}

static void stand_mover(saved_game *game, size_t index, hull_vec3 feet)
{
    hull_mover_def def = game_mover_def(index);
    feet.z += 28.0625f;
    hull_mover_place(game->state.scene, &def, game->movers[index], feet, NULL);
    insist(game->movers[index]->grounded, "a mover finds no ground");
}

/* The rider is left between a push and its next move, with every field of its ground in use. */
static void raise_lift(saved_game *game)
{
    hull_scene *scene = game->state.scene;
    hull_object lift = hull_scene_find_entity(scene, game->worlds[HULL_OF_LEVEL], LIFT_ENTITY);
    hull_mover_def def = game_mover_def(MOVER_ON_LIFT);
    hull_mover *rider = game->movers[MOVER_ON_LIFT];
    hull_pose halfway = {.position.z = 2};
    stand_mover(game, MOVER_ON_LIFT, (hull_vec3){336, 112, 160});
    hull_scene_move(scene, lift, halfway);
    hull_mover_move(scene, &def, rider, 0.25f, NULL);
    hull_scene_move(scene, lift, (hull_pose){.position.z = 5});
    hull_mover_push(scene, &def, rider, lift, halfway, NULL);
    rider->velocity = (hull_vec3){30, -20, 0};
    /* Other ground would have set these. */
    rider->ground.perched = true;
    rider->ground.footing = 1.5f;
    rider->ground.climb = 2.5f;
    rider->last_way[1] = -127;
    rider->unrest = 1.25f;
    rider->ground.surface_flags = HULL_SURFACE_METAL;
}

static void start_trackers(saved_game *game, hull_vec3 in_shape)
{
    hull_tracking *tracking = &game->tracking;
    hull_tracker *trackers = tracking->trackers;
    trackers[TRACKER_IN_TRIGGER] = (hull_tracker){.user = 0xA1A2A3A4A5A6A7A8, .by_solid = true};
    trackers[TRACKER_IN_REMOVED_SHAPE] = (hull_tracker){.contents = HULL_CONTENTS_FOG,
                                                        .self = game->movers[0]->ground.object,
                                                        .rate = 10,
                                                        .skips_ends = true};
    hull_tracker_place(tracking, TRACKER_IN_TRIGGER, (hull_pose){.position = {0, -400, 32}}, 1);
    hull_tracker_place(tracking, TRACKER_IN_REMOVED_SHAPE, (hull_pose){in_shape, {0, 0, 1, 1}}, 1);
    tracking->budget = 1;
    hull_tracking_update(tracking, 1.5);
    trackers[TRACKER_IN_TRIGGER].pose.position.y = -500;
    trackers[TRACKER_IN_TRIGGER].crowded = trackers[TRACKER_IN_REMOVED_SHAPE].refused = true;
}

saved_game *game_open_sample(const game_hulls *hulls)
{
    saved_game *game = game_open(hulls, (hull_save_info){
                                            .scene_size = HULL_SCENE_SIZE(SAMPLE_CAPACITY),
                                            .mover_count = SAMPLE_MOVERS,
                                            .tracker_count = SAMPLE_TRACKERS,
                                        });
    hull_scene *scene = game->state.scene;
    insist(hull_scene_add_map(scene, game->worlds[HULL_OF_LEVEL]), "the level is refused");
    hull_vec3 low = {-32, -24, -8}, high = {32, 24, 0};
    hull_object_def door = {
        .world = game->worlds[HULL_OF_TWIN], .model = 1, .pose.position.x = 4096};
    hull_object_def fog = {.shape = hull_sphere(40),
                           .contents = HULL_CONTENTS_FOG,
                           .pose.position = {0, 0, 2048},
                           .user = 77};
    hull_object doomed[3];
    doomed[1] = add_to_sample(game, door);
    add_to_sample(game, (hull_object_def){.shape = hull_box(low, high), .pose.position.z = 1024});
    doomed[2] = add_to_sample(game, fog);
    door.pose = (hull_pose){{-40000, 0, 0}, {0, 0, 1, 2}};
    door.contents = HULL_CONTENTS_WINDOW;
    add_to_sample(game, door);
    /* This one leaves the scene with a larger tolerance and extent than its objects need. */
    doomed[0] = add_to_sample(game, (hull_object_def){.shape = fog.shape, .pose.position.y = 1e5f});
    hull_scene_remove(scene, add_to_sample(game, fog));
    add_to_sample(game,
                  (hull_object_def){.shape = hull_oriented_box(low, high, (hull_quat){1, 2, 3, 4}),
                                    .pose.position.z = 512,
                                    .user = UINT64_MAX});
    add_to_sample(game, (hull_object_def){.shape = hull_capsule(16, 56), .disabled = true});
    add_to_sample(game, (hull_object_def){.world = game->worlds[HULL_OF_NOTHING]});

    stand_mover(game, MOVER_ON_LEVEL, (hull_vec3){0, -576, 0});
    raise_lift(game);
    stand_mover(game, MOVER_ON_SHAPE, (hull_vec3){0, 0, 1024});
    stand_mover(game, MOVER_ON_REMOVED_TWIN, (hull_vec3){4096, -352, 136});
    *game->movers[MOVER_IN_AIR] = (hull_mover){.position = {1, -500, 60}, .velocity = {4, 5, 6}};
    start_trackers(game, fog.pose.position);
    for (int i = 0; i < 3; i++)
        hull_scene_remove(scene, doomed[i]);
    return game;
}

file_bytes save_to_heap(const hull_state *state)
{
    size_t needed = hull_save_size(state);
    file_bytes save = {needed ? zeroed(needed) : NULL, 0};
    hull_save_status status = hull_save(state, save.bytes, needed, &save.size);
    insist(save.size == needed && (status == HULL_SAVE_OK) == (needed > 0),
           "hull_save does not agree with hull_save_size");
    return save;
}

bool bytes_are_equal(file_bytes a, file_bytes b)
{
    return a.bytes && b.bytes && a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

static void append(file_bytes *all, const void *part, size_t size)
{
    if (size > 0)
        memcpy(all->bytes + all->size, part, size);
    all->size += size;
}

file_bytes game_memory(const saved_game *game)
{
    const hull_save_info *parts = &game->parts;
    size_t trackers_size = parts->tracker_count * sizeof(hull_tracker);
    file_bytes all = {zeroed(parts->scene_size + parts->mover_count * sizeof(hull_mover) +
                             trackers_size + sizeof game->tracking),
                      0};
    append(&all, game->state.scene, parts->scene_size);
    for (size_t i = 0; i < parts->mover_count; i++)
        append(&all, game->movers[i], sizeof(hull_mover));
    append(&all, game->tracking.trackers, trackers_size);
    append(&all, &game->tracking, sizeof game->tracking);
    return all;
}
