/* This file is built with a game's flags too, so it makes its numbers in ways that no flag changes:
 * every product is exact, and no call has two random arguments. */
#include "workload.h"

#include "digest.h"
#include "hull_space.h"
#include "hull_voxel.h"

enum {
    SCENE_CAPACITY = 128,
    PROP_COUNT = 24,
    LIST_CAPACITY = 6,
    MOVER_LIFE = 150, /* Ticks. */
    TICK_RATE = 64
};

typedef struct workload {
    const hull_world *world;
    hull_scene *scene;
    hull_aabb bounds;
    hull_object props[PROP_COUNT];
    hull_query last; /* Its `end` is where it stopped. */
    hull_mover_def mover_def;
    hull_mover mover;
    uint32_t ticks;
    uint64_t seed;
    digest sum;
    workload_totals totals;
} workload;

/* The high bits of Knuth's 64-bit linear congruential generator. */
static uint32_t pick(workload *work, uint32_t count)
{
    work->seed = work->seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((work->seed >> 32) * count >> 32);
}

/* A quarter are multiples of eight, which land exactly on faces, edges and corners. */
static float pick_between(workload *work, float low, float high)
{
    int32_t whole = (int32_t)low + (int32_t)pick(work, (uint32_t)(high - low) + 1);
    if (pick(work, 4) == 0)
        return (float)(whole - whole % 8);
    return (float)whole + (float)pick(work, 1u << 20) * 0x1p-20f;
}

static hull_vec3 pick_within(workload *work, hull_aabb box)
{
    hull_vec3 point;
    point.x = pick_between(work, box.mins.x, box.maxs.x);
    point.y = pick_between(work, box.mins.y, box.maxs.y);
    point.z = pick_between(work, box.mins.z, box.maxs.z);
    return point;
}

static hull_vec3 pick_near(workload *work, hull_vec3 centre, float reach)
{
    hull_vec3 offset =
        pick_within(work, (hull_aabb){{-reach, -reach, -reach}, {reach, reach, reach}});
    return (hull_vec3){centre.x + offset.x, centre.y + offset.y, centre.z + offset.z};
}

static hull_quat pick_rotation(workload *work)
{
    hull_vec3 angles = pick_near(work, (hull_vec3){0, 0, 0}, 180);
    return hull_quat_from_angles(angles.x, angles.y, angles.z);
}

static hull_shape pick_solid_shape(workload *work)
{
    hull_vec3 mins = pick_near(work, (hull_vec3){-17, -17, -17}, 8);
    hull_vec3 maxs = pick_near(work, (hull_vec3){17, 17, 17}, 8);
    switch (pick(work, 7)) {
    case 0:
        return hull_sphere(maxs.x);
    case 1:
        return hull_capsule(maxs.x, 56);
    case 2:
        return hull_capsule_between(mins, maxs, 6);
    case 3:
        return hull_oriented_box(mins, maxs, pick_rotation(work));
    case 4:
        return hull_box((hull_vec3){-16, -16, -24}, (hull_vec3){16, 16, 32});
    default:
        return hull_box(mins, maxs);
    }
}

/* Half start where the last trace stopped, which is where rounding matters most. */
static hull_query pick_query(workload *work)
{
    hull_query query = {.start = work->last.end, .shape = work->last.shape};
    if (pick(work, 2) == 0) {
        query.start = pick_within(work, work->bounds);
        query.shape = pick(work, 3) == 0 ? (hull_shape){0} : pick_solid_shape(work);
    }
    query.end =
        pick(work, 3) == 0 ? pick_within(work, work->bounds) : pick_near(work, query.start, 96);
    if (pick(work, 8) == 0)
        query.end.z = query.start.z;
    query.channel.blocks = HULL_MASK_PLAYER;
    query.channel.overlaps = HULL_MASK_LIQUID | HULL_CONTENTS_TRIGGER;
    return query;
}

static void ask_trace(workload *work, const hull_query *query, bool in_scene)
{
    hull_hit hit;
    if (in_scene)
        hull_scene_trace(work->scene, query, &hit);
    else
        hull_trace(work->world, query, &hit);
    digest_hit(&work->sum, &hit);
    work->totals.hits += hit.blocked && !hit.started_inside;
    work->totals.misses += !hit.blocked;
    work->totals.starts_inside += hit.started_inside;
    if (!hit.started_inside) {
        work->last = *query;
        work->last.end = hit.position;
    }
}

static void ask_yes_or_no(workload *work, const hull_query *query, bool in_scene)
{
    digest_number(&work->sum, in_scene ? hull_scene_trace_any(work->scene, query)
                                       : hull_trace_any(work->world, query));
    digest_number(&work->sum, in_scene ? hull_scene_overlaps(work->scene, query)
                                       : hull_overlaps(work->world, query));
}

static void ask_multi(workload *work, const hull_query *query, bool in_scene)
{
    hull_crossing found[LIST_CAPACITY];
    hull_multi_mode mode = pick(work, 2) ? HULL_MULTI_WHOLE_PATH : HULL_MULTI_UNTIL_BLOCKED;
    hull_list list = in_scene
                         ? hull_scene_trace_multi(work->scene, query, mode, found, LIST_CAPACITY)
                         : hull_trace_multi(work->world, query, mode, found, LIST_CAPACITY);
    digest_crossings(&work->sum, list, found);
}

static void ask_overlaps(workload *work, const hull_query *query, bool in_scene)
{
    hull_query sunk = *query;
    sunk.start = pick_near(work, query->start, 8);
    hull_overlap found[LIST_CAPACITY];
    hull_list list = in_scene ? hull_scene_list_overlaps(work->scene, &sunk, found, LIST_CAPACITY)
                              : hull_list_overlaps(work->world, &sunk, found, LIST_CAPACITY);
    digest_overlaps(&work->sum, list, found);
    if (pick(work, 4) == 0) {
        hull_vec3 way_out;
        digest_number(&work->sum, in_scene ? hull_scene_unstick(work->scene, &sunk, 16, &way_out)
                                           : hull_unstick(work->world, &sunk, 16, &way_out));
        digest_vec3(&work->sum, way_out);
    }
}

static void ask_points(workload *work, const hull_query *query, bool in_scene)
{
    digest_number(&work->sum, in_scene ? hull_scene_contents_at(work->scene, query->end)
                                       : hull_contents_at(work->world, 0, query->end));
    digest_number(&work->sum, hull_place_at(work->world, query->end));
    digest_number(&work->sum, hull_space_at(work->world, query->end));

    hull_voxel_ray ray = {.start = query->start, .range = 512};
    ray.direction = pick_near(work, (hull_vec3){0, 0, 0}, 64);
    hull_voxel_hit hit;
    digest_number(&work->sum, hull_voxel_cast(work->world, &ray, &hit));
    digest_bytes(&work->sum, &hit.cell, sizeof hit.cell);
    digest_vec3(&work->sum, hit.position);
}

/* Puts a prop near the end of the move, and sweeps the two against each other. */
static void ask_pair(workload *work, const hull_query *query, bool in_scene)
{
    hull_pose pose = {.position = pick_near(work, query->end, 48)};
    pose.rotation = pick_rotation(work);
    hull_object prop = work->props[pick(work, PROP_COUNT)];
    digest_number(&work->sum, hull_scene_move(work->scene, prop, pose));

    hull_query other = {.start = pose.position, .end = query->start};
    other.shape = pick_solid_shape(work);
    hull_hit hit;
    if (in_scene)
        hull_object_trace(work->scene, prop, query, &hit);
    else
        hull_trace_pair(query, &other, &hit);
    digest_hit(&work->sum, &hit);
}

static void tick_mover(workload *work, const hull_query *query, bool in_scene)
{
    hull_mover_report report;
    hull_mover *mover = &work->mover;
    if (work->ticks++ % MOVER_LIFE == 0) {
        work->mover_def.shape = in_scene
                                    ? hull_capsule(16, 56)
                                    : hull_box((hull_vec3){-16, -16, -24}, (hull_vec3){16, 16, 32});
        work->mover_def.steps_in_air = pick(work, 2);
        work->mover_def.lands_while_rising = pick(work, 2);
        work->mover_def.keeps_slope_velocity = pick(work, 2);
        work->mover_def.steep_is_wall = pick(work, 2);
        mover->velocity = (hull_vec3){0, 0, 0};
        if (!hull_mover_place(work->scene, &work->mover_def, mover, query->start, &report))
            work->ticks = 0;
    } else {
        if (pick(work, 12) == 0)
            mover->velocity = pick_near(work, (hull_vec3){0, 0, -300}, 400);
        mover->velocity.z -= 800.0f / TICK_RATE;
        hull_mover_move(work->scene, &work->mover_def, mover, 1.0f / TICK_RATE, &report);
    }
    digest_mover(&work->sum, mover, &report);
}

/* Props are the game's shapes and turned copies of the level's last model. */
static bool add_props(workload *work)
{
    uint32_t last_model = hull_get_info(work->world).model_count - 1;
    for (size_t i = 0; i < PROP_COUNT; i++) {
        hull_object_def def = {.pose.position = pick_within(work, work->bounds)};
        def.pose.rotation = pick_rotation(work);
        if (i % 8 == 0 && last_model != 0) {
            def.world = work->world;
            def.model = last_model;
        } else {
            def.shape = pick_solid_shape(work);
        }
        work->props[i] = hull_scene_add(work->scene, &def);
        if (!work->props[i])
            return false;
    }
    return true;
}

bool workload_run(const hull_world *world, workload_totals *totals)
{
    static void (*const kinds[])(workload *, const hull_query *, bool) = {
        ask_trace,     ask_trace, ask_trace,    ask_trace,  ask_trace, ask_trace, ask_trace,
        ask_yes_or_no, ask_multi, ask_overlaps, ask_points, ask_pair,  tick_mover};
    static uint64_t memory[HULL_SCENE_SIZE(SCENE_CAPACITY) / sizeof(uint64_t)];

    workload work = {.world = world, .sum = digest_begin()};
    work.scene = hull_scene_init(memory, sizeof memory);
    hull_model level;
    if (!hull_get_model(world, 0, &level) || !hull_scene_add_map(work.scene, world))
        return false;
    work.bounds = level.bounds;
    if (!add_props(&work))
        return false;

    for (uint32_t i = 0; i < WORKLOAD_QUERIES; i++) {
        hull_query query = pick_query(&work);
        bool in_scene = pick(&work, 3) == 0;
        kinds[pick(&work, sizeof kinds / sizeof *kinds)](&work, &query, in_scene);
    }
    *totals = work.totals;
    totals->hash = work.sum.value;
    return true;
}
