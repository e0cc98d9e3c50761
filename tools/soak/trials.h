/* What the checks share: sweeps of a bot's shape, and measures of its moves. */
#ifndef SOAK_TRIALS_H
#define SOAK_TRIALS_H

#include "soak.h"

/* Keeps rounding from turning a slide into its wall. */
#define OUTWARD_SLANT 0.001
#define LEAST_HEADROOM 0.125
/* The least Z of a normal that can be stood on. */
#define STEEPEST_GROUND 0.7

static inline dvec3 between(const hull_mover *from, const hull_mover *to)
{
    return dvec_sub(dvec_from(to->position), dvec_from(from->position));
}

static inline bool sweep_from(const hull_scene *scene, const soak_bot *bot, hull_vec3 start,
                              dvec3 move, hull_hit *hit)
{
    hull_query query = {.start = start,
                        .end = dvec_round(dvec_add(dvec_from(start), move)),
                        .channel = bot->def.channel,
                        .shape = bot->def.shape};
    return hull_scene_trace(scene, &query, hit);
}

static inline bool sweep(const hull_scene *scene, const soak_bot *bot, dvec3 move, hull_hit *hit)
{
    return sweep_from(scene, bot, bot->mover.position, move, hit);
}

/* On a slope, a velocity that follows the ground rises without being a jump. */
static inline bool jumps(const soak_bot *bot)
{
    return bot->mover.velocity.z > dmax(bot->mover.ground.climb, 0);
}

static inline double highest_step(const soak_bot *bot)
{
    const hull_shape *shape = &bot->def.shape;
    double feet = (double)bot->mover.position.z + shape->mins.z - shape->radius;
    /* Halfway up a bevel, it has used some of that height. */
    feet += dmin(bot->mover.ground.footing, 0);
    return feet + dmax(bot->def.step_height, 0) - LEAST_HEADROOM;
}

#endif
