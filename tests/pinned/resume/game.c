/* No call here has two random arguments, since compilers differ in which they work out first. */
#include "game.h"

#include <string.h>

#define TICK (1.0f / 64)
#define PLAYER_LIFE 512 /* Ticks. */

enum {
    DOOR,
    LIFT,
    TURNTABLE,
    PATROL /* A trigger that sweeps the hall. */
};

/* Above the lift, the turntable, the start and the hall. */
static const hull_vec3 spawn_points[] = {
    {336, 112, 200}, {256, -192, 60}, {0, -576, 40}, {0, -260, 40}};

static uint32_t pick(game *play, uint32_t count)
{
    return random_below(&play->notes.random, count);
}

static hull_vec3 pick_near_spawn(game *play, uint32_t reach)
{
    hull_vec3 point = spawn_points[pick(play, sizeof spawn_points / sizeof *spawn_points)];
    point.x += (float)pick(play, 2 * reach) - (float)reach;
    point.y += (float)pick(play, 2 * reach) - (float)reach;
    return point;
}

static double game_time(const game *play)
{
    return (double)play->notes.tick * TICK;
}

static hull_mover_def player_def(const game *play, size_t index)
{
    return (hull_mover_def){.shape = play->players[index].probe.shape,
                            .self = play->notes.bodies[index],
                            .steps_in_air = index % 4 < 2,
                            .keeps_slope_velocity = index % 3 == 0};
}

static void note_event(void *user, const hull_event *event)
{
    game *play = user;
    const hull_thing *thing = &event->thing;
    const uint64_t numbers[] = {thing->object,  thing->user,     thing->entity, thing->model,
                                thing->solid,   thing->contents, event->kind,   event->cause,
                                event->tracker, event->probe,    event->surface};
    digest_bytes(&play->sum, numbers, sizeof numbers);
    digest_bytes(&play->sum, &event->time, sizeof event->time);
    digest_vec3(&play->sum, event->position);
    digest_vec3(&play->sum, event->normal);
    play->tally.events++;
}

void game_connect(game *play, const hull_world *world)
{
    play->world = world;
    hull_scene *scene = hull_scene_init(play->scene_memory, sizeof play->scene_memory);
    hull_shape box = hull_box((hull_vec3){-16, -16, -28}, (hull_vec3){16, 16, 28});
    for (size_t i = 0; i < PLAYER_COUNT; i++) {
        play->players[i].probe.shape = i % 2 ? hull_capsule(16, 56) : box;
        play->movers[i] = &play->players[i].mover;
        play->trackers[i] = (hull_tracker){.probes = &play->players[i].probe, .probe_count = 1};
    }
    play->tracking = (hull_tracking){.scene = scene,
                                     .trackers = play->trackers,
                                     .count = PLAYER_COUNT,
                                     .callback = note_event,
                                     .user = play,
                                     .motions = play->motions,
                                     .motion_count = PLATFORM_COUNT,
                                     .budget = 3};
    play->state = (hull_state){.worlds = &play->world,
                               .world_count = 1,
                               .scene = scene,
                               .movers = play->movers,
                               .mover_count = PLAYER_COUNT,
                               .tracking = &play->tracking};
}

static void respawn(game *play, size_t index)
{
    hull_mover_def def = player_def(play, index);
    hull_mover *mover = play->movers[index];
    mover->velocity = (hull_vec3){0, 0, 0};
    hull_mover_place(play->state.scene, &def, mover, pick_near_spawn(play, 24), NULL);
    hull_tracker_place(&play->tracking, index, (hull_pose){.position = mover->position},
                       game_time(play));
}

static hull_object find_model(const game *play, const char *classname)
{
    uint32_t entity = hull_find_entity(play->world, 0, "classname", classname);
    return hull_scene_find_entity(play->state.scene, play->world, entity);
}

bool game_start(game *play)
{
    hull_scene *scene = play->state.scene;
    hull_scene_add_map(scene, play->world);
    hull_object *platforms = play->notes.platforms;
    hull_object_def table = {.shape = hull_box((hull_vec3){-72, -72, 0}, (hull_vec3){72, 72, 12})};
    hull_object_def patrol = {.shape = hull_sphere(48), .contents = HULL_CONTENTS_TRIGGER};
    platforms[DOOR] = find_model(play, "func_door");
    platforms[LIFT] = find_model(play, "func_plat");
    platforms[TURNTABLE] = hull_scene_add(scene, &table);
    platforms[PATROL] = hull_scene_add(scene, &patrol);
    /* It leaves only a larger tolerance behind. */
    patrol.pose.position.x = 40000;
    hull_scene_remove(scene, hull_scene_add(scene, &patrol));

    for (size_t i = 0; i < PLAYER_COUNT; i++) {
        hull_object_def body = {.shape = play->players[i].probe.shape, .user = i};
        hull_tracker *tracker = &play->trackers[i];
        tracker->self = play->notes.bodies[i] = hull_scene_add(scene, &body);
        tracker->contents = HULL_CONTENTS_TRIGGER | HULL_MASK_LIQUID;
        tracker->rate = (float)(i % 3 * 12);
        tracker->by_solid = i % 4 == 1;
        tracker->skips_ends = i == 6;
        respawn(play, i);
    }
    return platforms[DOOR] && platforms[LIFT];
}

/* From 0 up to 1 and back in each `period` of ticks. */
static float swing(const game *play, uint32_t period)
{
    return fabsf((float)((play->notes.tick + period / 2) % period) * 2 / (float)period - 1);
}

static hull_pose platform_pose(const game *play, int platform)
{
    switch (platform) {
    case DOOR:
        return (hull_pose){{0, 0, 128 * swing(play, 700)},
                           hull_quat_from_angles(0, 8 * swing(play, 300), 0)};
    case LIFT:
        return (hull_pose){{0, 0, -152 * swing(play, 450)},
                           hull_quat_from_angles(0, -2 * swing(play, 190), 0)};
    case TURNTABLE:
        return (hull_pose){{256, -192, 16 * swing(play, 260)},
                           hull_quat_from_angles(0, (float)(play->notes.tick % 360), 0)};
    default:
        return (hull_pose){.position = {600 * swing(play, 50) - 300, -240, 30}};
    }
}

static void note_mover(game *play, const hull_mover *mover, const hull_mover_report *report)
{
    const hull_ground *ground = &mover->ground;
    const uint64_t numbers[] = {ground->contents, ground->surface_flags, ground->surface,
                                ground->solid,    ground->entity,        ground->perched,
                                ground->birth,    ground->changes};
    digest_mover(&play->sum, mover, report);
    digest_bytes(&play->sum, numbers, sizeof numbers);
    digest_vec3(&play->sum, ground->velocity);
    if (ground->texture)
        digest_bytes(&play->sum, ground->texture, strlen(ground->texture) + 1);
}

/* Half the players are pushed, and the others left to follow their ground by themselves. */
static void move_platform(game *play, int platform)
{
    hull_scene *scene = play->state.scene;
    hull_motion *motion = &play->motions[platform];
    hull_scene_move_tracked(scene, play->notes.platforms[platform], platform_pose(play, platform),
                            game_time(play), motion);
    for (size_t i = 0; i < PLAYER_COUNT / 2; i++) {
        hull_mover_def def = player_def(play, i);
        hull_mover_report report;
        hull_mover_push(scene, &def, play->movers[i], motion->object, motion->from, &report);
        note_mover(play, play->movers[i], &report);
    }
}

static void add_prop(game *play, hull_object *prop)
{
    hull_object_def def = {.pose.position = pick_near_spawn(play, 160), .user = play->notes.tick};
    def.pose.position.z -= 36;
    def.pose.rotation = hull_quat_from_angles(0, (float)pick(play, 360), 0);
    def.shape = hull_box((hull_vec3){-20, -12, -4}, (hull_vec3){20, 12, 8});
    if (pick(play, 2)) {
        def.shape = hull_capsule(40, 120);
        def.contents = HULL_CONTENTS_TRIGGER;
    }
    *prop = hull_scene_add(play->state.scene, &def);
    play->tally.additions += *prop != 0;
}

/* The odds swing, so that the scene fills up and then has a long free list. */
static void change_a_prop(game *play)
{
    hull_scene *scene = play->state.scene;
    hull_object *prop = &play->notes.props[pick(play, PROP_COUNT)];
    bool is_growing = (float)pick(play, 100) < 100 * swing(play, 2200);
    hull_object_def def;
    if (!hull_scene_get(scene, *prop, &def)) {
        if (is_growing)
            add_prop(play, prop);
    } else if (is_growing) {
        def.disabled = pick(play, 4) == 0;
        hull_scene_set(scene, *prop, &def);
    } else {
        play->tally.removals += hull_scene_remove(scene, *prop);
    }
    digest_number(&play->sum, *prop);
    digest_number(&play->sum, hull_scene_get_info(scene).revision);
}

static void move_player(game *play, size_t index)
{
    hull_scene *scene = play->state.scene;
    hull_mover *mover = play->movers[index];
    if (pick(play, 48) == 0) {
        float speed = (float)pick(play, 3);
        mover->velocity.x = ((float)pick(play, 201) - 100) * speed;
        mover->velocity.y = ((float)pick(play, 201) - 100) * speed;
    }
    bool jumps = mover->grounded && pick(play, 200) == 0;
    mover->velocity.z = jumps ? 270 : mover->velocity.z - 800 * TICK;
    hull_mover_def def = player_def(play, index);
    hull_mover_report report;
    bool moved = hull_mover_move(scene, &def, mover, TICK, &report);
    note_mover(play, mover, &report);
    play->tally.rides += dvec_reach(dvec_from(mover->ground.velocity)) > 0;
    play->tally.ticks_on_shapes += mover->grounded && mover->ground.solid == HULL_NONE;
    if (!moved || pick(play, PLAYER_LIFE) == 0)
        respawn(play, index);
    play->trackers[index].pose.position = mover->position;
    hull_scene_move(scene, def.self, play->trackers[index].pose);
}

/* Some shots are long enough to be cut to the scene's extent. */
static void shoot(game *play)
{
    hull_query shot = {.start = pick_near_spawn(play, 64)};
    shot.end = pick_near_spawn(play, 256);
    if (pick(play, 4) == 0)
        shot.end.x = 1e6f;
    hull_hit hit;
    hull_scene_trace(play->state.scene, &shot, &hit);
    digest_hit(&play->sum, &hit);
}

void game_tick(game *play)
{
    play->notes.tick++;
    for (int platform = 0; platform < PLATFORM_COUNT; platform++)
        move_platform(play, platform);
    if (play->notes.tick % 4 == 0)
        change_a_prop(play);
    for (size_t i = 0; i < PLAYER_COUNT; i++)
        move_player(play, i);
    shoot(play);
    digest_number(&play->sum, hull_tracking_update(&play->tracking, game_time(play)));
}
