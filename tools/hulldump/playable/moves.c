#include "moves.h"

/* Where a move meets something it is made again in ticks of this share of a cell. That finds the
 * very edge of a drop, and lets the bot slip into a gap hardly wider than itself. */
#define FINE_TICKS 8
/* A bot that slides along a wall goes on for this many cells, to get well into any gap. */
#define PRESSED_CELLS 2
/* Jumps go this many ways from an edge, and twice as many in the search for a way out. */
#define JUMP_DIRECTIONS 16
/* Players steer in the air to land where they wish. These fractions of a full run stand for that.
 */
#define JUMP_SPEEDS 4

/* How a move in one direction went. */
typedef struct advance {
    bot end;
    bot brink; /* As it last was in the stance that it began in. */
    bool was_blocked;
} advance;

/* One of the eight headings to a neighbouring cell, anticlockwise from +X. */
static dvec3 level_heading(int index)
{
    dvec3 direction = compass(index, 8);
    return dvec(round(direction.x), round(direction.y), 0);
}

static dvec3 position_of(const bot *runner)
{
    return dvec_from(runner->mover.position);
}

static bool has_changed(const bot *runner, const bot *start)
{
    return runner->is_done || runner->stance != start->stance;
}

static advance press_on(const bot *start, dvec3 heading, double cell)
{
    advance went = {*start, *start, false};
    for (int i = 0; i < (went.was_blocked ? PRESSED_CELLS : 1) * FINE_TICKS + 2; i++) {
        bot_move(&went.end, dvec_scale(heading, cell / FINE_TICKS));
        went.was_blocked |= went.end.is_blocked;
        if (has_changed(&went.end, start))
            break;
        double progress = dvec_length(dvec_sub(position_of(&went.end), position_of(&went.brink)));
        went.brink = went.end;
        if (progress < cell / FINE_TICKS / 16)
            break;
    }
    return went;
}

/* Aims for the middle of the next cell, so that open space fills with evenly spaced nodes. Each
 * part of `heading` is -1, 0 or 1. */
static advance go(const bot *start, dvec3 heading, double spacing)
{
    double cell = cell_size(start->stance, spacing);
    dvec3 from = position_of(start), offset = dvec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        if (axis < 2 || heading.z != 0)
            offset.at[axis] =
                (floor(from.at[axis] / cell) + 0.5 + heading.at[axis]) * cell - from.at[axis];
    }
    advance went = {*start, *start, false};
    bot_move(&went.end, offset);
    if (went.end.is_blocked || has_changed(&went.end, start))
        return press_on(start, heading, cell);
    went.brink = went.end;
    return went;
}

static flight jump_from(const bot *runner, dvec3 direction, double share_of_speed, double rise)
{
    dvec3 velocity = dvec_scale(direction, runner->level->player.speed * share_of_speed);
    return (flight){.start = runner->mover.position,
                    .rise = (float)rise,
                    .steering[1] = {(float)velocity.x, (float)velocity.y},
                    .uses_platforms = runner->uses_platforms};
}

static void jump(const bot *runner, dvec3 direction, double share_of_speed, double rise)
{
    flight plan = jump_from(runner, direction, share_of_speed, rise);
    fly(runner->level, runner->log, &plan);
}

/* Sets off as `plan` does, and after a while steers the opposite way: that gets round a lip. */
static void jump_and_turn_back(const bot *runner, flight plan, double turn_time)
{
    for (int axis = 0; axis < 2; axis++) {
        plan.steering[0][axis] = plan.steering[1][axis];
        plan.steering[1][axis] *= -1;
    }
    plan.turn_time = (float)turn_time;
    fly(runner->level, runner->log, &plan);
}

static void jump_at_each_speed(const bot *runner, dvec3 direction, double rise)
{
    for (int speed = 1; speed <= JUMP_SPEEDS; speed++)
        jump(runner, direction, (double)speed / JUMP_SPEEDS, rise);
}

static void leave_edge(const advance *went, int heading, double spacing)
{
    const player *who = &went->end.level->player;
    dvec3 direction = compass(heading, 8);
    jump(&went->end, direction, 1, 0);
    /* Drop, and steer in under the edge once the feet are below it. */
    flight drop = jump_from(&went->end, direction, -0.5, 0);
    drop.turn_time = sqrtf(2 * (who->step + 1) / who->gravity);
    fly(went->end.level, went->end.log, &drop);
    /* A coarse search would not tell most landings apart. */
    if (spacing > player_width(who) / 2) {
        jump(&went->brink, direction, 0.5, who->jump);
        jump(&went->brink, direction, 1, who->jump);
        return;
    }
    for (int i = 0; i < JUMP_DIRECTIONS / 8; i++)
        jump_at_each_speed(&went->brink,
                           compass(heading * JUMP_DIRECTIONS / 8 + i, JUMP_DIRECTIONS), who->jump);
}

/* Carries the bot from each station that it stands on to the next ones. */
static void ride_platforms(const bot *start)
{
    const playfield *level = start->level;
    hull_crossing under[MOST_NEAR_SOLIDS];
    uint32_t count = list_station_solids(start, level->player.shape, dvec(0, 0, -1), under);
    for (uint32_t i = 0; i < 2 * count; i++) {
        const hull_hit *floor = &under[i / 2].entry;
        const station *here =
            &level->stations[index_of_object(level->with_platforms, floor->object)];
        if (floor->started_inside || here->links[i % 2] == HULL_NONE)
            continue;
        dvec3 leg = dvec_sub(dvec_from(level->stations[here->links[i % 2]].position),
                             dvec_from(here->position));
        hull_query ride = {.start = start->mover.position,
                           .end = dvec_round(dvec_add(position_of(start), leg)),
                           .shape = level->player.shape};
        hull_hit hit;
        hull_scene_trace(level->fixed, &ride, &hit);
        bot rider = place_bot(level, start->log, hit.position, true);
        bot_settle(&rider);
    }
}

/* Whether a jump on the spot might get to a trigger, an item, a ladder or water. */
static bool has_something_overhead(const bot *start)
{
    const playfield *level = start->level;
    hull_query up = {
        .start = start->mover.position,
        .end = dvec_round(dvec_add(position_of(start), dvec(0, 0, level->player.jump))),
        .shape = level->player.shape,
        .channel.blocks = HULL_CONTENTS_TRIGGER | HULL_CONTENTS_LADDER | HULL_MASK_LIQUID};
    return hull_scene_trace_any(level->sensor_scene, &up) ||
           (level->contents & (HULL_CONTENTS_LADDER | HULL_MASK_LIQUID) &&
            hull_scene_trace_any(level->fixed, &up));
}

/* A step from one cell to the next can pass over a hole that the player only just fits. So where
 * there is no floor under the bot's middle, it seeks room for itself lower down, and goes there. */
static void drop_into_hole(const bot *start, double spacing)
{
    const playfield *level = start->level;
    const player *who = &level->player;
    double depth = who->step + player_width(who) / 2;
    dvec3 from = position_of(start);
    hull_query below = {.start = start->mover.position,
                        .end = dvec_round(dvec_add(from, dvec(0, 0, player_mins(who).z - depth))),
                        .channel.blocks = HULL_MASK_PLAYER};
    if (hull_scene_trace_any(level->fixed, &below))
        return;
    below.start = dvec_round(dvec_add(from, dvec(0, 0, -depth)));
    below.shape = who->shape;
    hull_vec3 room;
    if (!hull_scene_unstick(level->fixed, &below, (float)dmin(2 * spacing, depth - 1), &room))
        return;
    bot runner = *start;
    bot_move(&runner, dvec(room.x - from.x, room.y - from.y, 0));
    bot_settle(&runner);
}

static void walk(const bot *start, double spacing)
{
    const player *who = &start->level->player;
    for (int heading = 0; heading < 8; heading++) {
        advance went = go(start, level_heading(heading), spacing);
        bool is_downhill = went.end.mover.position.z < start->mover.position.z - who->step / 4;
        bot_settle(&went.end);
        if (!went.end.is_done && went.end.stance != ON_GROUND)
            leave_edge(&went, heading, spacing);
        else if (went.was_blocked)
            jump(&went.brink, compass(heading, 8), 0.5, who->jump);
        else if (is_downhill || went.end.is_done)
            jump(start, compass(heading, 8), 1, who->jump);
    }
    drop_into_hole(start, spacing);
    if (has_something_overhead(start))
        jump(start, dvec(0, 0, 0), 0, who->jump);
    if (start->uses_platforms)
        ride_platforms(start);
}

/* From the surface, a swimmer gets out onto a bank as high as its head, or as it jumps. */
static void climb_out(const bot *at_surface, double spacing)
{
    const player *who = &at_surface->level->player;
    for (int heading = 0; heading < 8; heading++) {
        advance went = go(at_surface, level_heading(heading), spacing);
        if (went.was_blocked && !went.end.is_done)
            jump(&went.brink, compass(heading, 8), 0.5, dmax(player_height(who), who->jump));
    }
}

static dvec3 any_heading(int index)
{
    int x = index % 3, y = index / 3 % 3, z = index / 9;
    return dvec(x - 1, y - 1, z - 1);
}

/* Swims or climbs along each axis, and then slantwise into whatever was in the way. */
static void float_about(const bot *start, double spacing)
{
    bool is_blocked[3][2] = {0};
    for (int side = 0; side < 6; side++) {
        advance went = go(start, dvec_axis(side / 2, side % 2 ? 1 : -1), spacing);
        is_blocked[side / 2][side % 2] = went.was_blocked;
        bool is_upward = side == 5;
        if (is_upward && start->stance == IN_LIQUID && went.end.stance == IN_AIR)
            climb_out(&went.brink, spacing);
        bot_settle(&went.end);
    }
    for (int i = 0; i < 27; i++) {
        dvec3 heading = any_heading(i);
        bool meets_wall = false;
        for (int axis = 0; axis < 3; axis++)
            meets_wall |= heading.at[axis] != 0 && is_blocked[axis][heading.at[axis] > 0];
        if (meets_wall && dvec_dot(heading, heading) > 1) {
            advance went = go(start, heading, spacing);
            bot_settle(&went.end);
        }
    }
    for (int heading = 0; heading < 8 && start->stance == ON_LADDER; heading++)
        jump(start, compass(heading, 8), 0.5, start->level->player.jump);
}

/* For a bot that a pusher has caught, or that has been let go in the air. */
static void steer_every_heading(const bot *start, bool is_pushed)
{
    for (int i = 0; i <= JUMP_DIRECTIONS; i++) {
        double share = i == 0 ? 0 : i % 2 ? 0.25 : 0.75;
        flight plan = jump_from(start, compass((i + 1) / 2, JUMP_DIRECTIONS / 2), share, 0);
        plan.is_pushed = is_pushed;
        fly(start->level, start->log, &plan);
    }
}

/* A bot at a node. The mover finds some footholds, such as a steep lip, only by landing on them. */
static bot resume(const bot *at_node, stance held)
{
    bot start =
        place_bot(at_node->level, at_node->log, at_node->mover.position, at_node->uses_platforms);
    if (start.stance == held)
        return start;
    bot landed = bot_settle(&start);
    bool is_near = dvec_length(dvec_sub(position_of(&landed), position_of(at_node))) <
                   player_width(&start.level->player);
    return is_near ? landed : start;
}

static void make_usual_moves(const bot *at_node, stance held, double spacing)
{
    if (held == IN_PUSHER) {
        steer_every_heading(at_node, true);
        return;
    }
    bot start = resume(at_node, held);
    if (start.is_done)
        return;
    if (held == IN_AIR && start.stance == IN_AIR)
        steer_every_heading(&start, false);
    else if (start.stance == ON_GROUND)
        walk(&start, spacing);
    else if (start.stance != IN_AIR)
        float_about(&start, spacing);
}

static void make_every_jump(const bot *at_node, stance held, double spacing)
{
    const player *who = &at_node->level->player;
    double rising_time = sqrt(2.0 * who->jump / who->gravity);
    if (held != ON_GROUND && held != ON_LADDER)
        return;
    bot start = resume(at_node, held);
    for (int i = 0; i < 2 * JUMP_DIRECTIONS && start.stance == held && !start.is_done; i++) {
        dvec3 direction = compass(i, 2 * JUMP_DIRECTIONS);
        bot runner = press_on(&start, direction, spacing).brink;
        jump_at_each_speed(&runner, direction, who->jump);
        flight running = jump_from(&runner, direction, 1, who->jump);
        jump_and_turn_back(&runner, running, rising_time / 2);
        jump_and_turn_back(&runner, running, rising_time);
    }
}

void try_moves(const playfield *level, logbook *log, const event *arrival, move_set which,
               double spacing)
{
    void (*make)(const bot *, stance, double) =
        which == USUAL_MOVES ? make_usual_moves : make_every_jump;
    bot at_node = {
        .level = level, .log = log, .mover.position = arrival->position, .uses_platforms = true};
    log->met_platform = false;
    make(&at_node, arrival->stance, spacing);
    /* Wherever a platform might have held the bot up, it may also have moved away. */
    at_node.uses_platforms = false;
    if (log->met_platform)
        make(&at_node, arrival->stance, spacing);
}
