/* The bots, and the doors and lifts that push them about. */
#include "soak.h"

#include "common/scenes.h"
#include "common/workloads.h"
#include "hull_space.h"
#include "mapcc/base/heap.h"

#include <string.h>

#define MACHINE_SPEED 150.0
/* In seconds. A passing door may rightly box a bot in, but not for this long. */
#define PATIENCE 0.5
/* A bot that has gone nowhere for this long is taken to be in a corner. */
#define SETTLING_TIME 0.1

enum {
    BOT_COUNT = 32,
    START_COUNT = 2048,
    SPAWN_TRIES = 256,
    FRAMES_AT_ONE_RATE = 256
};

/* A brush model that goes to and fro for ever, and turns back if it would crush a bot. */
typedef struct machine {
    hull_object object;
    hull_vec3 home, pivot;
    dvec3 travel;
    double swing; /* Degrees of yaw at the far end. */
    double progress, rate;
} machine;

typedef struct soak {
    const hull_world *world;
    const soak_options *options;
    soak_counts *counts;
    hull_scene *scene;
    random_state random;
    hull_query *starts;
    machine *machines;
    soak_bot bots[BOT_COUNT];
    float seconds;
} soak;

static void add_machine(soak *run, uint32_t index)
{
    hull_model model;
    hull_entity entity;
    hull_get_model(run->world, index, &model);
    hull_get_entity(run->world, model.entity, &entity);
    bool is_lift = strstr(entity.classname, "plat") || strstr(entity.classname, "train");
    if (!is_lift && !strstr(entity.classname, "door"))
        return;

    dvec3 size = dvec_sub(dvec_from(model.bounds.maxs), dvec_from(model.bounds.mins));
    machine made = {.object = hull_scene_find_entity(run->scene, run->world, model.entity),
                    .home = model.origin,
                    .pivot = dvec_round(dvec_along(dvec_from(model.bounds.mins), size, 0.5))};
    uint32_t axis = is_lift ? 2 : random_below(&run->random, 3);
    made.travel.at[axis] = dmax(size.at[axis], 96) * (is_lift ? -1 : 1);
    made.swing = random_below(&run->random, 3) == 0 ? 90 : 0;
    made.rate = MACHINE_SPEED / dvec_length(made.travel);
    arrput(run->machines, made);
}

static hull_pose machine_pose(const machine *thing, double progress)
{
    hull_pose pose = {.rotation = hull_quat_from_angles(0, (float)(thing->swing * progress), 0)};
    dvec3 drift =
        dvec_sub(dvec_from(thing->pivot), dvec_from(hull_pose_to_world(pose, thing->pivot)));
    pose.position =
        dvec_round(dvec_along(dvec_add(dvec_from(thing->home), drift), thing->travel, progress));
    return pose;
}

static bool is_near(hull_aabb bounds, hull_vec3 position)
{
    const dvec3 reach = dvec(128, 128, 128);
    return hull_aabbs_touch(bounds, (hull_aabb){dvec_round(dvec_sub(dvec_from(position), reach)),
                                                dvec_round(dvec_add(dvec_from(position), reach))});
}

static bool push_bots(soak *run, hull_object object, hull_pose from)
{
    hull_aabb bounds;
    hull_scene_get_bounds(run->scene, object, &bounds);
    hull_mover_member group[BOT_COUNT];
    hull_mover_report reports[BOT_COUNT];
    size_t count = 0;
    for (soak_bot *bot = run->bots; bot < run->bots + BOT_COUNT; bot++) {
        if (is_near(bounds, bot->mover.position)) {
            group[count] = (hull_mover_member){
                .def = &bot->def, .mover = &bot->mover, .report = &reports[count]};
            count++;
        }
    }
    if (!hull_mover_push_group(run->scene, group, count, object, from))
        return false;
    for (size_t i = 0; i < count; i++)
        run->counts->pushes += dvec_reach(dvec_from(reports[i].carried)) > 0;
    return true;
}

static void move_machine(soak *run, machine *thing)
{
    double progress = dclamp(thing->progress + thing->rate * run->seconds, 0, 1);
    hull_pose from;
    hull_scene_get_pose(run->scene, thing->object, &from);
    hull_scene_move(run->scene, thing->object, machine_pose(thing, progress));
    bool crushes = !push_bots(run, thing->object, from);
    if (crushes) {
        hull_scene_move(run->scene, thing->object, from);
        run->counts->crushes++;
    } else {
        thing->progress = progress;
    }
    if (crushes || progress == 0 || progress == 1)
        thing->rate = -thing->rate;
}

static hull_shape random_shape(random_state *random)
{
    switch (random_below(random, 8)) {
    case 0:
        return hull_box((hull_vec3){-32, -32, -24}, (hull_vec3){32, 32, 64});
    case 1:
        return hull_box((hull_vec3){-7.3f, -7.3f, -9.1f}, (hull_vec3){7.3f, 7.3f, 9.1f});
    case 2:
        return hull_capsule(9.7f, 31);
    case 3:
    case 4:
        return workload_player_box();
    default:
        return hull_capsule(16, 56);
    }
}

static hull_mover_def random_def(random_state *random)
{
    static const float step_heights[] = {18, 18, 18, 18, 18, 6, 24, -1};
    /* All that seals the level must block, or a bot could leave it by right. */
    hull_mover_def def = {.shape = random_shape(random),
                          .channel.blocks = HULL_MASK_SEAL | HULL_CONTENTS_PLAYER_CLIP};
    def.step_height =
        step_heights[random_below(random, sizeof step_heights / sizeof *step_heights)];
    def.steps_in_air = random_below(random, 2);
    def.lands_while_rising = random_below(random, 2);
    def.keeps_slope_velocity = random_below(random, 2);
    def.steep_is_wall = random_below(random, 2);
    return def;
}

static bool spawn(soak *run, soak_bot *bot)
{
    for (int i = 0; i < SPAWN_TRIES; i++) {
        soak_bot born = {.def = random_def(&run->random)};
        hull_vec3 start = run->starts[random_below(&run->random, START_COUNT)].start;
        /* A place with no room to move in would not be the mover's fault. */
        if (!hull_mover_place(run->scene, &born.def, &born.mover, start, NULL) ||
            soak_is_wedged(run->scene, &born))
            continue;
        born.space = hull_space_at(run->world, soak_centre(&born));
        born.life_time = random_between(&run->random, 5, 30);
        *bot = born;
        run->counts->spawns++;
        return true;
    }
    return false;
}

/* Runs at any speed, often straight along the grid as walls do, and now and then is blown away. */
static void choose_heading(soak *run, soak_bot *bot)
{
    random_state *random = &run->random;
    double degrees = random_between(random, 0, 360);
    if (random_below(random, 4) == 0)
        degrees = 45 * floor(degrees / 45);
    hull_sin_cos(degrees, &bot->heading.y, &bot->heading.x);
    bot->heading = dvec_scale(
        bot->heading, random_below(random, 4) ? SOAK_RUN_SPEED : random_between(random, 5, 900));
    bot->has_rested = false;
    bot->turn_time = random_between(random, 0.1, 2.5);
    if (random_below(random, 16) == 0) {
        dvec3 blast = random_direction(random);
        bot->mover.velocity = dvec_round(dvec_scale(blast, random_between(random, 300, 3000)));
    }
}

static void steer(soak *run, soak_bot *bot)
{
    bot->turn_time -= run->seconds;
    if (bot->turn_time <= 0)
        choose_heading(run, bot);
    hull_mover *mover = &bot->mover;
    bot->def.flying = hull_mover_water(run->scene, &bot->def, mover).level >= HULL_WATER_WAIST;

    dvec3 velocity = dvec_from(mover->velocity);
    dvec3 change = dvec_sub(bot->heading, velocity);
    change.z = bot->def.flying ? 100 - velocity.z : 0;
    velocity = dvec_along(velocity, change, dmin((mover->grounded ? 20.0 : 1.0) * run->seconds, 1));
    if (!bot->def.flying)
        velocity.z -= SOAK_GRAVITY * run->seconds;
    mover->velocity = dvec_round(velocity);
    if (mover->grounded && random_between(&run->random, 0, 2) < run->seconds) {
        mover->velocity.z = SOAK_JUMP_SPEED;
        run->counts->jumps++;
    }
}

static void time_stillness(const soak *run, soak_bot *bot)
{
    float seconds = run->seconds;
    if (dvec_length(dvec_sub(dvec_from(bot->mover.position), dvec_from(bot->anchor))) > 1) {
        bot->anchor = bot->mover.position;
        bot->still_time = bot->hung_time = 0;
        bot->has_rested = false;
    }
    bot->still_time += seconds;
    bot->hung_time = bot->mover.grounded || bot->def.flying ? 0 : bot->hung_time + seconds;
    bool wedged = bot->still_time > PATIENCE && soak_is_wedged(run->scene, bot);
    bot->wedged_time = wedged ? bot->wedged_time + seconds : 0;
}

/* Returns SOAK_FAULT_KINDS if there is none. */
static soak_fault find_fault(const soak *run, const soak_bot *before, soak_bot *bot,
                             const hull_mover_report *report)
{
    if (soak_is_inside(run->scene, run->world, bot))
        return SOAK_INSIDE;
    if (soak_is_outside(run->world, bot))
        return SOAK_OUTSIDE;
    if (bot->wedged_time > PATIENCE)
        return SOAK_WEDGED;
    if (soak_is_stalled(run->scene, before, bot, run->seconds))
        return SOAK_STALLED;
    if (soak_is_balked(run->scene, before, bot, run->seconds))
        return SOAK_BALKED;
    if (soak_is_thrown(before, bot, report, run->seconds))
        return SOAK_THROWN;
    if (bot->has_rested || bot->still_time < SETTLING_TIME)
        return SOAK_FAULT_KINDS;
    bot->has_rested = true;
    return soak_is_restless(run->scene, bot, run->seconds) ? SOAK_RESTLESS : SOAK_FAULT_KINDS;
}

static void tick_bot(soak *run, soak_bot *bot, double lowest)
{
    steer(run, bot);
    soak_bot before = *bot;
    hull_mover_report report;
    bool moved = hull_mover_move(run->scene, &bot->def, &bot->mover, run->seconds, &report);
    time_stillness(run, bot);
    run->counts->ticks++;
    run->counts->steps += report.stepped > 0;
    run->counts->contacts += report.contact_count;

    /* Machines turn back rather than crush, so a move that fails started inside something. */
    soak_fault fault = moved ? find_fault(run, &before, bot, &report) : SOAK_INSIDE;
    if (fault != SOAK_FAULT_KINDS) {
        run->counts->faults[fault]++;
        if (run->options->on_fault)
            run->options->on_fault(fault, &before, bot, run->seconds);
    }
    if (bot->wedged_time == 0)
        bot->life_time -= run->seconds;
    if (fault != SOAK_FAULT_KINDS || bot->life_time <= 0 || bot->mover.position.z < lowest)
        spawn(run, bot);
}

static bool set_up(soak *run)
{
    uint32_t models = hull_get_info(run->world).model_count;
    run->scene = scene_on_heap(models);
    run->starts = heap_array(START_COUNT, sizeof *run->starts);
    if (!hull_scene_add_map(run->scene, run->world) ||
        !workload_fill(run->world, WORKLOAD_SWEEPS, workload_player_box(), run->options->seed,
                       run->starts, START_COUNT))
        return false;
    for (uint32_t model = 1; model < models; model++)
        add_machine(run, model);
    for (int i = 0; i < BOT_COUNT; i++) {
        if (!spawn(run, &run->bots[i]))
            return false;
    }
    return true;
}

bool soak_run(const hull_world *world, const soak_options *options, soak_counts *counts)
{
    static const float rates[] = {10, 30, 60, 60, 72, 72, 125, 250, 1000};
    *counts = (soak_counts){0};
    soak run = {.world = world, .options = options, .counts = counts, .random = {options->seed}};
    hull_model level;
    if (!hull_get_model(world, 0, &level) || !set_up(&run))
        return false;
    for (uint64_t frame = 0; counts->ticks < options->ticks; frame++) {
        if (frame % FRAMES_AT_ONE_RATE == 0)
            run.seconds = 1 / rates[random_below(&run.random, sizeof rates / sizeof *rates)];
        for (size_t i = 0; i < arrlenu(run.machines); i++)
            move_machine(&run, &run.machines[i]);
        for (int i = 0; i < BOT_COUNT && counts->ticks < options->ticks; i++)
            tick_bot(&run, &run.bots[i], level.bounds.mins.z - 256);
    }
    return true;
}
