/* What must never happen to a bot. */
#include "trials.h"

#include "hull_space.h"

/* Well past the BSP's own rounding. */
#define SAMPLE_INSET 0.25
/* A bot that has been in the air this long without falling a unit is hanging. */
#define LONGEST_HANG 1.0
/* A way is open if it is clear this far. */
#define OPEN_DISTANCE 8.0
/* A bot may slip this far, to find its ground. */
#define MOST_THROW 1.5
/* A bot at rest goes back and forth by less than this, in all, over so many ticks. */
#define MOST_TREMBLE (1.0 / 32)
#define REST_TICKS 32

hull_vec3 soak_centre(const soak_bot *bot)
{
    const hull_shape *shape = &bot->def.shape;
    dvec3 middle = dvec_scale(dvec_add(dvec_from(shape->mins), dvec_from(shape->maxs)), 0.5);
    return dvec_round(dvec_add(dvec_from(bot->mover.position), middle));
}

/* One of eight points just inside a shape's surface. */
static hull_vec3 sample_point(const soak_bot *bot, int corner)
{
    const hull_shape *shape = &bot->def.shape;
    dvec3 low = dvec_from(shape->mins);
    dvec3 high = dvec_from(shape->maxs);
    double outward = shape->radius / sqrt(3) - SAMPLE_INSET;
    dvec3 point = dvec_from(bot->mover.position);
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] += corner >> axis & 1 ? high.at[axis] + outward : low.at[axis] - outward;
    return dvec_round(point);
}

/* The BSP shares no code with the sweeps, so it is a second opinion. */
bool soak_is_inside(const hull_scene *scene, const hull_world *world, const soak_bot *bot)
{
    for (int corner = 0; corner < 8; corner++) {
        if (hull_place_at(world, sample_point(bot, corner)) == HULL_PLACE_SOLID)
            return true;
    }
    hull_query query = {
        .start = bot->mover.position, .channel = bot->def.channel, .shape = bot->def.shape};
    return hull_scene_overlaps(scene, &query);
}

bool soak_is_outside(const hull_world *world, const soak_bot *bot)
{
    return hull_space_at(world, soak_centre(bot)) != bot->space;
}

static dvec3 turned(dvec3 level, double degrees)
{
    double sine;
    double cosine;
    hull_sin_cos(degrees, &sine, &cosine);
    return dvec(level.x * cosine - level.y * sine, level.x * sine + level.y * cosine, 0);
}

static bool gets_away(const hull_scene *scene, const soak_bot *bot, dvec3 velocity)
{
    hull_mover trial = bot->mover;
    trial.velocity = dvec_round(velocity);
    hull_mover_move(scene, &bot->def, &trial, 1.0f / 60, NULL);
    return dvec_length(between(&bot->mover, &trial)) > 1;
}

bool soak_is_wedged(const hull_scene *scene, const soak_bot *bot)
{
    if (bot->hung_time > LONGEST_HANG)
        return true;
    for (int degrees = 0; degrees < 360; degrees += 15) {
        if (gets_away(scene, bot, turned(dvec(SOAK_RUN_SPEED, 0, 0), degrees)))
            return false;
    }
    return !gets_away(scene, bot,
                      dvec(0, 0, bot->mover.grounded ? SOAK_JUMP_SPEED : -SOAK_JUMP_SPEED));
}

/* A gap that it fills from side to side need not let it through. */
static bool has_leeway(const hull_scene *scene, const soak_bot *bot, dvec3 move)
{
    hull_hit hit;
    dvec3 aside = dvec_scale(dvec_unit(dvec(-move.y, move.x, 0)), LEAST_HEADROOM);
    return !sweep(scene, bot, dvec_add(move, aside), &hit) ||
           !sweep(scene, bot, dvec_sub(move, aside), &hit);
}

/* Compares the move with the plainest slide there is: along the first surface in the way. */
bool soak_is_stalled(const hull_scene *scene, const soak_bot *before, const soak_bot *after,
                     float seconds)
{
    dvec3 wish = dvec_scale(dvec_from(before->mover.velocity), seconds);
    dvec3 moved = between(&before->mover, &after->mover);
    /* Ground takes the downward part, even in the tick at whose end it is found to be gone. */
    bool walks = (before->mover.grounded || after->mover.grounded) && !jumps(before);
    if (walks)
        wish.z = 0;
    if (dvec_length(wish) < 0.5 || dvec_length(moved) > dmin(dvec_length(wish) / 10, 0.5))
        return false;

    hull_hit hit;
    /* A gap that it fills from floor to ceiling need not let it through. */
    if (walks && sweep(scene, before, dvec(0, 0, LEAST_HEADROOM), &hit))
        return false;
    dvec3 ahead = dvec_unit(wish);
    if (!sweep(scene, before, dvec_scale(ahead, OPEN_DISTANCE), &hit))
        return has_leeway(scene, before, dvec_scale(ahead, OPEN_DISTANCE));
    dvec3 normal = dvec_from(hit.normal);
    bool is_steep = normal.z < STEEPEST_GROUND;
    bool is_too_high = before->def.shape.radius > 0 && hit.point.z > highest_step(before);
    if (walks ? is_steep || is_too_high : is_steep && normal.z > 0 && before->def.steep_is_wall)
        normal = dvec_unit(dvec(normal.x, normal.y, 0));
    dvec3 along = dvec_along(ahead, normal, OUTWARD_SLANT - dvec_dot(ahead, normal));
    return dvec_length(along) > 0.5 &&
           !sweep(scene, before, dvec_scale(along, 2 * OPEN_DISTANCE), &hit);
}

bool soak_is_thrown(const soak_bot *before, const soak_bot *after, const hull_mover_report *report,
                    float seconds)
{
    dvec3 moved = dvec_sub(between(&before->mover, &after->mover), dvec_from(report->carried));
    double asked = dvec_length(dvec_from(before->mover.velocity)) * seconds;
    /* A wall beside a step may lean. */
    return dvec_length(dvec(moved.x, moved.y, 0)) > asked + fabs(moved.z) / 2 + MOST_THROW;
}

/* Returns the length of the path that the mover takes. */
static double press(const hull_scene *scene, const soak_bot *bot, hull_mover *mover, dvec3 heading,
                    float seconds)
{
    double path = 0;
    for (int tick = 0; tick < REST_TICKS; tick++) {
        hull_mover last = *mover;
        heading.z = mover->grounded ? 0 : mover->velocity.z - SOAK_GRAVITY * seconds;
        mover->velocity = dvec_round(heading);
        hull_mover_move(scene, &bot->def, mover, seconds, NULL);
        path += dvec_length(between(&last, mover));
    }
    return path;
}

/* It shakes if, time after time, it goes much further than it gets. */
static bool shakes(const hull_scene *scene, const soak_bot *bot, dvec3 heading, float seconds)
{
    hull_mover mover = bot->mover;
    for (int spell = 0; spell < 8; spell++) {
        hull_mover start = mover;
        double path = press(scene, bot, &mover, heading, seconds);
        if (path <= 2 * dvec_length(between(&start, &mover)) + MOST_TREMBLE)
            return false;
    }
    return true;
}

bool soak_is_restless(const hull_scene *scene, const soak_bot *bot, float seconds)
{
    return !bot->def.flying && (shakes(scene, bot, bot->heading, seconds) ||
                                shakes(scene, bot, dvec(0, 0, 0), seconds));
}
