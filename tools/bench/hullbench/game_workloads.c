#include "game_workloads.h"

#include "common/random.h"
#include "common/workloads.h"
#include "mapcc/base/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    ATTEMPTS = 2000,
    TICKS = 90,
    TICKS_BETWEEN_TURNS = 30
};

#define LONGEST_FLIGHT 600.0
#define DEEPEST_FLOOR 1024.0
#define RUNNING_SPEED 320.0

/* Call n draws its numbers from the seed n, so that a retry changes no other call. These two lie
 * past every call's. */
#define MODELS_SEED 0x100000000u
#define FIRST_BODY_SEED 0x200000000u

typedef struct maker {
    workload *work;
    dvec3 *anchors; /* stb_ds array. */
    random_state random;
} maker;

static hull_shape shape_of(game_shape shape)
{
    const hull_vec3 mins = {-16, -16, -28}, maxs = {16, 16, 28};
    switch (shape) {
    case GAME_BOX:
        return hull_box(mins, maxs);
    case GAME_CAPSULE:
        return hull_capsule(16, 56);
    case GAME_TURNED_BOX:
        return hull_oriented_box(mins, maxs, hull_quat_from_angles(0, 30, 0));
    default:
        return (hull_shape){0};
    }
}

/* It holds each of the player's shapes, so they all fit wherever it does. */
static hull_shape clearance(void)
{
    return hull_box((hull_vec3){-24, -24, -36}, (hull_vec3){24, 24, 36});
}

static hull_hit sweep(const maker *making, hull_shape shape, uint32_t blocks, dvec3 from,
                      dvec3 move)
{
    hull_query query = {.start = dvec_round(from),
                        .end = dvec_round(dvec_add(from, move)),
                        .channel = {.blocks = blocks},
                        .shape = shape};
    hull_hit hit;
    hull_scene_trace(making->work->scene, &query, &hit);
    return hit;
}

static bool is_in_play(const char *classname)
{
    static const char *const prefixes[] = {"info_player", "item_", "monster_", "weapon_", "team_"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (strncmp(classname, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    }
    return false;
}

static void find_anchors(maker *making)
{
    const hull_world *world = making->work->world;
    hull_entity entity;
    for (uint32_t i = 0; hull_get_entity(world, i, &entity); i++) {
        hull_vec3 origin;
        if (!is_in_play(entity.classname) || !hull_entity_vec3(world, i, "origin", &origin))
            continue;
        /* An item's origin is often on the floor. */
        dvec3 above = dvec_add(dvec_from(origin), dvec(0, 0, 40));
        if (!sweep(making, clearance(), GAME_CONTENTS, above, dvec(0, 0, 0)).blocked)
            arrput(making->anchors, above);
    }
}

/* A place in the air over a floor, two random flights from an anchor. The flights pass through
 * bodies, or one that stood on an anchor would close it. */
static bool pick_place(maker *making, dvec3 *place)
{
    random_state *random = &making->random;
    for (int attempt = 0; attempt < ATTEMPTS && making->anchors; attempt++) {
        *place = making->anchors[random_below(random, (uint32_t)arrlenu(making->anchors))];
        for (int flight = 0; flight < 2; flight++) {
            dvec3 move = dvec_scale(random_direction(random), LONGEST_FLIGHT);
            float open = sweep(making, clearance(), GAME_CONTENTS, *place, move).fraction;
            *place = dvec_along(*place, move, open * random_between(random, 0.2, 0.9));
        }
        hull_hit drop = sweep(making, clearance(), making->work->channel.blocks, *place,
                              dvec(0, 0, -DEEPEST_FLOOR));
        if (drop.blocked && !drop.started_inside)
            return true;
    }
    return false;
}

/* A shape may slip past the ledge that stopped the clearance, so it is given further to fall. */
static dvec3 rest_below(const maker *making, hull_shape shape, dvec3 place)
{
    dvec3 fall = dvec(0, 0, -DEEPEST_FLOOR - 76);
    return dvec_from(sweep(making, shape, making->work->channel.blocks, place, fall).position);
}

static segment pick_segment(maker *making, game_motion motion, uint32_t index, dvec3 place)
{
    random_state *random = &making->random;
    dvec3 move = dvec(0, 0, 0);
    if (motion == MOTION_RAY || motion == MOTION_SWEEP)
        move = dvec_scale(random_direction(random), motion == MOTION_RAY ? 4096 : 512);
    else
        place = rest_below(making, making->work->shape, place);
    if (motion == MOTION_MOVE)
        move = workload_short_move(random, index % 4);
    if (motion == MOTION_SUNK)
        place.z -= 2;
    return (segment){dvec_round(place), dvec_round(dvec_add(place, move))};
}

static void plan_runs(maker *making, uint32_t player)
{
    hull_vec3 velocity = {0};
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        if (tick % TICKS_BETWEEN_TURNS == 0)
            velocity =
                dvec_round(dvec_scale(workload_level_direction(&making->random), RUNNING_SPEED));
        making->work->velocities[tick * PLAYERS + player] = velocity;
    }
}

/* Each turns about its own middle: a door's origin is usually the map's, far away. */
static void disturb_models(hull_scene *scene)
{
    random_state random = {MODELS_SEED};
    for (hull_object object = hull_scene_next(scene, 0); object;
         object = hull_scene_next(scene, object)) {
        hull_object_def def;
        hull_model model;
        hull_scene_get(scene, object, &def);
        hull_get_model(def.world, def.model, &model);
        if (def.model == 0 || !(model.contents & GAME_CONTENTS))
            continue;
        hull_vec3 middle = dvec_round(
            dvec_scale(dvec_add(dvec_from(model.bounds.mins), dvec_from(model.bounds.maxs)), 0.5));
        dvec3 target = dvec_along(dvec_from(hull_pose_to_world(def.pose, middle)),
                                  random_direction(&random), 8);
        float yaw = (float)random_between(&random, 5, 15);
        hull_pose pose = {.rotation = hull_quat_from_angles(0, yaw, 0)};
        pose.position = dvec_round(dvec_sub(target, dvec_from(hull_pose_to_world(pose, middle))));
        hull_scene_move(scene, object, pose);
    }
}

static void add_body(workload *work, uint32_t player, hull_shape shape, hull_vec3 position)
{
    work->bodies[player] = hull_scene_add(
        work->scene, &(hull_object_def){.shape = shape, .pose = {.position = position}});
}

static bool add_bystanders(maker *making)
{
    for (uint32_t i = 0; i < PLAYERS; i++) {
        making->random = (random_state){FIRST_BODY_SEED + i};
        dvec3 place;
        if (!pick_place(making, &place))
            return false;
        hull_shape shape = shape_of(i % 2 == 0 ? GAME_BOX : GAME_CAPSULE);
        add_body(making->work, i, shape, dvec_round(rest_below(making, shape, place)));
    }
    return true;
}

static bool fill(maker *making, game_motion motion, uint32_t segment_count, bool busy)
{
    workload *work = making->work;
    if (!hull_scene_add_map(work->scene, work->world))
        return false;
    find_anchors(making);
    if (busy)
        disturb_models(work->scene);
    if (busy && motion != MOTION_RUN && !add_bystanders(making))
        return false;
    for (uint32_t i = 0; i < segment_count; i++) {
        making->random = (random_state){i};
        dvec3 place;
        if (!pick_place(making, &place))
            return false;
        work->segments[i] = pick_segment(making, motion, i, place);
        if (motion == MOTION_RUN)
            plan_runs(making, i);
        if (motion == MOTION_RUN && busy)
            add_body(work, i, work->shape, work->segments[i].start);
    }
    return true;
}

workload game_workload(const hull_world *world, game_recipe recipe, uint32_t count, bool busy)
{
    bool runs = recipe.motion == MOTION_RUN;
    uint32_t segment_count = runs ? PLAYERS : count;
    size_t size = hull_scene_size(hull_get_info(world).model_count + (busy ? PLAYERS : 0));
    workload work = {.call = recipe.call,
                     .count = runs ? PLAYERS * TICKS : count,
                     .shape = shape_of(recipe.shape),
                     .segments = heap_array(segment_count, sizeof(segment)),
                     .velocities =
                         runs ? heap_array((size_t)PLAYERS * TICKS, sizeof(hull_vec3)) : NULL,
                     .channel = {.blocks = GAME_CONTENTS | (busy ? HULL_CONTENTS_BODY : 0)},
                     .world = world,
                     .scene = hull_scene_init(aligned_alloc(64, size), size)};
    if (!work.scene)
        heap_exhausted();
    maker making = {.work = &work};
    if (!fill(&making, recipe.motion, segment_count, busy))
        work.count = 0;
    arrfree(making.anchors);
    return work;
}

void game_workload_free(workload *work)
{
    heap_free(work->segments);
    heap_free(work->velocities);
    free(work->scene);
}
