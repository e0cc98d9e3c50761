#include "bot.h"

#include "mapcc/base/heap.h"

/* Triggers are often flush with a wall or a floor, from which the mover keeps a skin. */
#define SENSOR_MARGIN 1.0f
#define LADDER_REACH 2.0
#define MOST_NEAR_SENSORS 32u
/* Quake's limit on each part of a velocity. Its pushers ask for more, and count on it. */
#define GREATEST_PUSH 2000.0
/* While a pusher sets its velocity, a player can still add this share of its own speed. */
#define STEERING_IN_PUSHER 0.1
/* Ends the flight of a bot that a pusher holds against a wall, or in the air. */
#define MOST_FLIGHT_TICKS 1000
/* However fast or small it is, the way up of a jump takes no more ticks than this. */
#define MOST_RISING_TICKS 16
/* After this many ticks each is a little longer than the last, so that any fall has an end. */
#define EVEN_TICKS 64
#define TICK_GROWTH 1.05

/* Which solids of stations hold the bot up in one tick. */
typedef struct platform_filter {
    const bot *runner;
    hull_crossing passed[MOST_NEAR_SOLIDS];
    uint32_t passed_count;
} platform_filter;

static void log_event(const bot *runner, event_kind kind, uint32_t sensor)
{
    event happened = {.position = runner->mover.position,
                      .from = runner->log->from,
                      .sensor = sensor,
                      .kind = (uint8_t)kind,
                      .stance = (uint8_t)runner->stance,
                      .has_flight = runner->flight != NULL};
    if (runner->flight)
        happened.flight = *runner->flight;
    arrput(runner->log->events, happened);
}

static hull_shape grown_box(const player *who, dvec3 margin)
{
    return hull_box(dvec_round(dvec_sub(player_mins(who), margin)),
                    dvec_round(dvec_add(player_maxs(who), margin)));
}

static hull_aabb swept_bounds(const player *who, dvec3 from, dvec3 to, double margin)
{
    return (hull_aabb){dvec_round(dvec_along(dvec_add(dvec_min(from, to), player_mins(who)),
                                             dvec(1, 1, 1), -margin)),
                       dvec_round(dvec_along(dvec_add(dvec_max(from, to), player_maxs(who)),
                                             dvec(1, 1, 1), margin))};
}

static bool is_at_ladder(const bot *runner)
{
    const playfield *level = runner->level;
    hull_query near = {.start = runner->mover.position,
                       .shape = grown_box(&level->player, dvec(LADDER_REACH, LADDER_REACH, 0)),
                       .channel.blocks = HULL_CONTENTS_LADDER};
    if (level->contents & HULL_CONTENTS_LADDER && hull_scene_overlaps(level->fixed, &near))
        return true;
    near.channel.blocks = HULL_MASK_PLAYER;
    if (!(level->surface_flags & HULL_SURFACE_LADDER) || !hull_scene_overlaps(level->fixed, &near))
        return false;
    near.shape = level->player.shape;
    for (int side = 0; side < 4; side++) {
        dvec3 reach = dvec_axis(side / 2, side % 2 ? LADDER_REACH : -LADDER_REACH);
        near.end = dvec_round(dvec_add(dvec_from(near.start), reach));
        hull_hit hit;
        if (hull_scene_trace(level->fixed, &near, &hit) && hit.surface_flags & HULL_SURFACE_LADDER)
            return true;
    }
    return false;
}

static bool is_wet_to_the_waist(const bot *runner)
{
    const playfield *level = runner->level;
    dvec3 waist =
        dvec_scale(dvec_add(player_mins(&level->player), player_maxs(&level->player)), 0.5);
    waist = dvec_add(waist, dvec_from(runner->mover.position));
    return level->contents & HULL_MASK_LIQUID &&
           hull_scene_contents_at(level->fixed, dvec_round(waist)) & HULL_MASK_LIQUID;
}

static stance find_stance(const bot *runner)
{
    if (is_at_ladder(runner))
        return ON_LADDER;
    if (is_wet_to_the_waist(runner))
        return IN_LIQUID;
    return runner->mover.grounded ? ON_GROUND : IN_AIR;
}

static void teleport(const bot *runner, hull_vec3 destination)
{
    bot arrived = *runner;
    arrived.mover.position = destination;
    arrived.stance = IN_AIR;
    log_event(&arrived, EVENT_ARRIVES, HULL_NONE);
}

static void enter_pusher(const bot *runner, uint32_t pusher)
{
    bot caught = *runner;
    caught.stance = IN_PUSHER;
    log_event(&caught, EVENT_ARRIVES, pusher);
}

/* Returns whether the bot can go no further. */
static bool set_off(bot *runner, uint32_t index)
{
    const mechanism *does = &runner->level->sensors[index].does;
    switch (does->kind) {
    case MECHANISM_TELEPORTER:
        teleport(runner, does->destination);
        return true;
    case MECHANISM_PUSHER:
        if (runner->flight && runner->flight->is_pushed) {
            if (runner->pusher == HULL_NONE || index > runner->pusher)
                runner->pusher = index;
            return false;
        }
        enter_pusher(runner, index);
        return true;
    case MECHANISM_HURT:
        log_event(runner, EVENT_CAN_DIE, index);
        return does->kills_at_once;
    default:
        log_event(runner, EVENT_TOUCHES, index);
        return does->kind == MECHANISM_EXIT;
    }
}

static void touch_sensors(bot *runner, hull_vec3 from)
{
    const playfield *level = runner->level;
    hull_aabb bounds = swept_bounds(&level->player, dvec_from(from),
                                    dvec_from(runner->mover.position), SENSOR_MARGIN);
    hull_object near[MOST_NEAR_SENSORS];
    hull_list list =
        hull_scene_list_objects(level->sensor_scene, bounds, 0, near, MOST_NEAR_SENSORS);
    runner->pusher = HULL_NONE;
    for (uint32_t i = 0; i < list.count; i++) {
        hull_query path = {.start = from,
                           .end = runner->mover.position,
                           .shape = grown_shape(level->player.shape, SENSOR_MARGIN),
                           .channel.blocks = HULL_MASK_ALL};
        hull_hit hit;
        if (!hull_object_trace(level->sensor_scene, near[i], &path, &hit))
            continue;
        /* One that may be switched off or absent both acts and lets the bot by. */
        uint32_t index = index_of_object(level->sensor_scene, near[i]);
        runner->is_done |= set_off(runner, index) && !level->sensors[index].does.may_be_absent;
    }
}

uint32_t list_station_solids(const bot *runner, hull_shape shape, dvec3 offset,
                             hull_crossing crossings[MOST_NEAR_SOLIDS])
{
    hull_query path = {.start = runner->mover.position,
                       .end = dvec_round(dvec_add(dvec_from(runner->mover.position), offset)),
                       .shape = shape,
                       .channel.overlaps = STATION_CONTENTS};
    return hull_scene_trace_multi(runner->level->with_platforms, &path, HULL_MULTI_WHOLE_PATH,
                                  crossings, MOST_NEAR_SOLIDS)
        .count;
}

static hull_response filter_platforms(void *user, const hull_candidate *candidate)
{
    const platform_filter *filter = user;
    const playfield *level = filter->runner->level;
    if (candidate->contents != STATION_CONTENTS)
        return HULL_BLOCK;
    for (uint32_t i = 0; i < filter->passed_count; i++) {
        const hull_hit *passed = &filter->passed[i].entry;
        if (passed->object == candidate->object && passed->solid == candidate->solid)
            return HULL_IGNORE;
    }
    hull_solid solid;
    hull_get_solid(level->world, candidate->solid, &solid);
    if (!(solid.contents & HULL_MASK_PLAYER))
        return HULL_IGNORE;
    if (level->stations[index_of_object(level->with_platforms, candidate->object)].is_bottom)
        return HULL_BLOCK;
    filter->runner->log->met_platform = true;
    return filter->runner->uses_platforms ? HULL_BLOCK : HULL_IGNORE;
}

/* The scene for a move by `offset`. A platform is only ever a floor, so whatever of one would meet
 * the bot above the height of a step is passed through. */
static const hull_scene *choose_scene(const bot *runner, dvec3 offset, platform_filter *filter)
{
    const playfield *level = runner->level;
    const player *who = &level->player;
    dvec3 from = dvec_from(runner->mover.position);
    hull_aabb bounds = swept_bounds(who, from, dvec_add(from, offset), who->step + 1);
    hull_object any;
    if (!level->stations ||
        hull_scene_list_objects(level->with_platforms, bounds, STATION_CONTENTS, &any, 1).count ==
            0)
        return level->fixed;

    hull_shape above_step = grown_box(who, dvec(0, 0, 0));
    above_step.mins.z += who->step;
    above_step.maxs.z += who->step;
    filter->runner = runner;
    filter->passed_count = list_station_solids(
        runner, above_step, dvec(offset.x, offset.y, dmax(offset.z, 0)), filter->passed);
    return level->with_platforms;
}

/* One call of the mover: a tick of `seconds`, or with none, finding its feet. */
static void tick(bot *runner, dvec3 velocity, double seconds)
{
    const player *who = &runner->level->player;
    platform_filter platforms;
    const hull_scene *scene = choose_scene(runner, dvec_scale(velocity, seconds), &platforms);
    hull_filter filter = {.callback = filter_platforms, .user = &platforms};
    bool floats = !runner->flight && (runner->stance == IN_LIQUID || runner->stance == ON_LADDER);
    hull_mover_def def = {.shape = who->shape,
                          .filter = scene == runner->level->fixed ? NULL : &filter,
                          .step_height = who->step > 0 ? who->step : -1,
                          .flying = floats,
                          .steps_in_air = floats,
                          .steep_is_wall = true};

    hull_vec3 from = runner->mover.position;
    hull_mover_report report;
    runner->mover.velocity = dvec_round(velocity);
    runner->is_done |= seconds > 0
                           ? !hull_mover_move(scene, &def, &runner->mover, (float)seconds, &report)
                           : !hull_mover_place(scene, &def, &runner->mover, from, &report);
    if (runner->is_done)
        return;
    runner->is_blocked = report.contact_count > 0;
    runner->stance = find_stance(runner);
    if (runner->is_blocked && runner->mover.grounded &&
        report.contacts[0].contents & HULL_CONTENTS_SKY)
        log_event(runner, EVENT_MEETS_SKY, HULL_NONE);
    if (runner->log->trail)
        arrput(*runner->log->trail, runner->mover.position);
    touch_sensors(runner, seconds > 0 ? from : runner->mover.position);
}

bot place_bot(const playfield *level, logbook *log, hull_vec3 position, bool uses_platforms)
{
    bot runner = {.level = level,
                  .log = log,
                  .mover.position = position,
                  .stance = IN_AIR,
                  .uses_platforms = uses_platforms};
    tick(&runner, dvec(0, 0, 0), 0);
    return runner;
}

void bot_move(bot *runner, dvec3 offset)
{
    double seconds = dvec_length(offset) / runner->level->player.speed;
    if (seconds > 0)
        tick(runner, dvec_scale(offset, 1 / seconds), seconds);
}

static void arrive(const bot *runner)
{
    const playfield *level = runner->level;
    const hull_ground *ground = &runner->mover.ground;
    if (ground->contents & HULL_CONTENTS_SKY || ground->surface_flags & HULL_SURFACE_SKY) {
        log_event(runner, EVENT_STANDS_ON_SKY, HULL_NONE);
        return;
    }
    log_event(runner, EVENT_ARRIVES, HULL_NONE);
    hull_query body = {.start = runner->mover.position,
                       .shape = level->player.shape,
                       .channel.blocks = HULL_CONTENTS_LAVA | HULL_CONTENTS_SLIME};
    if (level->contents & body.channel.blocks && hull_scene_overlaps(level->fixed, &body))
        log_event(runner, EVENT_CAN_DIE, HULL_NONE);
}

bot bot_settle(const bot *runner)
{
    flight fall = {.start = runner->mover.position, .uses_platforms = runner->uses_platforms};
    if (!runner->is_done && runner->stance == IN_AIR)
        return fly(runner->level, runner->log, &fall);
    if (!runner->is_done)
        arrive(runner);
    return *runner;
}

/* A pushed player keeps its momentum, and can gain speed along its steering up to the steering's.
 */
static dvec3 steer_pushed(const bot *runner, dvec3 velocity, dvec3 steering)
{
    if (runner->pusher != HULL_NONE) {
        dvec3 push = dvec_from(runner->level->sensors[runner->pusher].does.velocity);
        dvec3 limit = dvec(GREATEST_PUSH, GREATEST_PUSH, GREATEST_PUSH);
        return dvec_along(dvec_clamp(push, dvec_scale(limit, -1), limit), steering,
                          STEERING_IN_PUSHER);
    }
    double square = dvec_dot(steering, steering);
    double lack = square > 0 ? 1 - dvec_dot(velocity, steering) / square : 0;
    return dvec_along(velocity, steering, dclamp(lack, 0, 1));
}

/* Half the player's width at a run, made to divide the way up, so that a tick ends at the top. */
static double flight_tick(const player *who, double launch_speed)
{
    double rising = launch_speed / who->gravity;
    double longest_rise = dmax(rising, sqrt(2 * player_height(who) / who->gravity));
    double seconds = dmax(player_width(who) / 2 / who->speed, longest_rise / MOST_RISING_TICKS);
    return rising > 0 ? rising / ceil(rising / seconds) : seconds;
}

static bool has_fallen_out(const bot *runner)
{
    const playfield *level = runner->level;
    return runner->mover.position.z + player_maxs(&level->player).z < level->bounds.mins.z;
}

/* Logs how a flight ends, if it does so here. */
static bool ends_flight(const bot *runner, uint32_t last_pusher, bool is_rising)
{
    if (runner->is_done)
        return true;
    if (has_fallen_out(runner))
        log_event(runner, EVENT_FALLS_OUT, HULL_NONE);
    else if (runner->pusher != HULL_NONE && runner->pusher != last_pusher)
        enter_pusher(runner, runner->pusher);
    /* On the way up it is still leaving the ladder or the water that it jumped from. */
    else if (runner->pusher == HULL_NONE && runner->stance != IN_AIR && !is_rising)
        arrive(runner);
    else
        return false;
    return true;
}

bot fly(const playfield *level, logbook *log, const flight *plan)
{
    const player *who = &level->player;
    bot runner = {.level = level,
                  .log = log,
                  .mover.position = plan->start,
                  .uses_platforms = plan->uses_platforms,
                  .flight = plan};
    tick(&runner, dvec(0, 0, 0), 0);
    dvec3 velocity = dvec(0, 0, sqrt(2.0 * who->gravity * plan->rise));
    double usual_tick = flight_tick(who, velocity.z), time = 0;

    for (int i = 1; !runner.is_done; i++) {
        /* Entering a pusher ends a flight, even one that it left before. So does staying too long.
         */
        uint32_t last_pusher = i < MOST_FLIGHT_TICKS ? runner.pusher : HULL_NONE;
        if (i > EVEN_TICKS && !plan->is_pushed)
            usual_tick *= TICK_GROWTH;
        const float *wish = plan->steering[time >= plan->turn_time];
        velocity = plan->is_pushed ? steer_pushed(&runner, velocity, dvec(wish[0], wish[1], 0))
                                   : dvec(wish[0], wish[1], velocity.z);
        double seconds = usual_tick;
        if (plan->is_pushed)
            seconds = dmin(seconds, player_width(who) / (dvec_length(velocity) + 1));
        /* Half of gravity on each side of the move makes the arc exact at any length of tick. */
        dvec3 pull = dvec(0, 0, -who->gravity * seconds / 2);
        tick(&runner, dvec_add(velocity, pull), seconds);
        velocity = dvec_add(dvec_from(runner.mover.velocity), pull);
        time += seconds;
        if (ends_flight(&runner, last_pusher, velocity.z > 0) || i == MOST_FLIGHT_TICKS)
            break;
    }
    runner.flight = NULL;
    return runner;
}
