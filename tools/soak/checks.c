/* What must never happen to a bot. */
#include "soak.h"

#include "hull_space.h"

/* Well past the BSP's own rounding. */
#define SAMPLE_INSET 0.25
/* A bot that has been in the air this long without falling a unit is hanging. */
#define LONGEST_HANG 1.0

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
    return dvec_length(dvec_sub(dvec_from(trial.position), dvec_from(bot->mover.position))) > 1;
}

bool soak_is_wedged(const hull_scene *scene, const soak_bot *bot)
{
    if (bot->hung_time > LONGEST_HANG)
        return true;
    for (int degrees = 0; degrees < 360; degrees += 15) {
        if (gets_away(scene, bot, turned(dvec(320, 0, 0), degrees)))
            return false;
    }
    return !gets_away(scene, bot, dvec(0, 0, bot->mover.grounded ? 270 : -270));
}

/* A bot is rightly stopped by a corner that it catches by a hair, though a slanting move would slip
 * past within the skin. So the way must also be open from a little to each side, where it fits. */
static bool way_is_open(const hull_scene *scene, const soak_bot *bot, dvec3 way)
{
    const double distance = 8;
    const double aside = 0.125;
    for (int side = 0; side < 7; side++) {
        dvec3 start = dvec_from(bot->mover.position);
        if (side > 0)
            start.at[side % 3] += side > 3 ? aside : -aside;
        hull_query query = {.start = dvec_round(start),
                            .end = dvec_round(dvec_along(start, way, distance)),
                            .channel = bot->def.channel,
                            .shape = bot->def.shape};
        hull_hit hit;
        if (hull_scene_trace(scene, &query, &hit) && (side == 0 || !hit.started_inside))
            return false;
    }
    return true;
}

/* A wall that cuts a move to a tenth blocks every direction within 84 degrees of it. */
bool soak_is_stalled(const hull_scene *scene, const soak_bot *before, const soak_bot *after,
                     float seconds)
{
    dvec3 wish = dvec_scale(dvec_from(before->mover.velocity), seconds);
    dvec3 moved = dvec_sub(dvec_from(after->mover.position), dvec_from(before->mover.position));
    if (after->mover.grounded && wish.z <= 0)
        wish.z = 0;
    if (dvec_length(wish) < 0.5 || dvec_length(moved) > dvec_length(wish) / 10)
        return false;

    dvec3 ahead = dvec_unit(wish);
    for (int degrees = -60; degrees <= 60; degrees += 30) {
        dvec3 way = turned(ahead, degrees);
        way.z = ahead.z;
        if (way_is_open(scene, before, way) && way_is_open(scene, after, way))
            return true;
    }
    return false;
}
