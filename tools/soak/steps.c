/* Looks for a step that a bot could have climbed, by trying straight paths. It shares no code
 * with the mover. */
#include "trials.h"

/* A step is there to be climbed if the bot could stand this far over its edge. */
#define FOOTHOLD 4.0
#define STEEPEST_TREAD 0.95
/* The most that a riser leans back, or a wall beside it overhangs, for each unit of height. */
#define MOST_LEAN 0.125
/* It is looked for ahead, and along the walls that the bot presses on, up to 80 degrees aside. */
#define MOST_WALLS 2
#define LEAST_SHARE 0.17

/* Goes straight up, or as near to that as an overhang allows. */
static bool rise(const hull_scene *scene, const soak_bot *bot, double height, hull_hit *hit)
{
    if (!sweep(scene, bot, dvec(0, 0, height), hit))
        return true;
    dvec3 normal = dvec_from(hit->normal);
    double overhang = -normal.z / dvec_length(dvec(normal.x, normal.y, 0));
    dvec3 out = dvec_scale(dvec_unit(dvec(normal.x, normal.y, 0)), overhang + OUTWARD_SLANT);
    return overhang <= MOST_LEAN &&
           !sweep(scene, bot, dvec_scale(dvec(out.x, out.y, 1), height), hit);
}

/* Whether nothing on the way `over` from `raised` is higher than a step, and it ends on a tread of
 * the riser's solid. */
static bool leads_to_tread(const hull_scene *scene, const soak_bot *bot, hull_vec3 raised,
                           dvec3 over, const hull_hit *riser)
{
    enum {
        SAMPLES = 8
    };
    dvec3 down = dvec(0, 0, (double)bot->mover.position.z - raised.z - LEAST_HEADROOM);
    hull_hit hit;
    if (sweep_from(scene, bot, raised, over, &hit))
        return false;
    for (int i = 1; i <= SAMPLES; i++) {
        hull_vec3 above = dvec_round(dvec_along(dvec_from(raised), over, (double)i / SAMPLES));
        if (sweep_from(scene, bot, above, down, &hit) && hit.point.z > highest_step(bot))
            return false;
    }
    return hit.normal.z >= STEEPEST_TREAD && hit.object == riser->object &&
           hit.solid == riser->solid &&
           (riser->normal.z <= MOST_LEAN || fabs((double)hit.point.z - riser->point.z) < 1);
}

/* Whether a low riser blocks the way `ahead`, with a tread on it that the bot could get to. */
static bool step_is_there(const hull_scene *scene, const soak_bot *bot, dvec3 ahead)
{
    hull_hit riser;
    if (!sweep(scene, bot, ahead, &riser) || riser.point.z > highest_step(bot) ||
        riser.normal.z >= STEEPEST_GROUND)
        return false;
    dvec3 over = dvec_scale(ahead, bot->def.shape.radius + FOOTHOLD);
    for (int quarters = 1; quarters <= 4; quarters++) {
        hull_hit raised;
        if (rise(scene, bot, (double)bot->def.step_height * quarters / 4, &raised) &&
            leads_to_tread(scene, bot, raised.position, over, &riser))
            return true;
    }
    return false;
}

/* Turns `ahead` along a wall that the bot presses on. Returns false if there is none. */
static bool turn_along_wall(const hull_scene *scene, const soak_bot *bot, dvec3 *ahead)
{
    hull_hit hit;
    if (!rise(scene, bot, bot->def.step_height, &hit) ||
        !sweep_from(scene, bot, hit.position, dvec_scale(*ahead, FOOTHOLD), &hit))
        return false;
    dvec3 wall = dvec_unit(dvec(hit.normal.x, hit.normal.y, 0));
    *ahead = dvec_unit(dvec_along(*ahead, wall, OUTWARD_SLANT - dvec_dot(*ahead, wall)));
    return true;
}

bool soak_is_balked(const hull_scene *scene, const soak_bot *before, const soak_bot *after,
                    float seconds)
{
    if (!before->mover.grounded || !after->mover.grounded || jumps(before))
        return false;
    dvec3 wish = dvec(before->mover.velocity.x, before->mover.velocity.y, 0);
    double wanted = dvec_length(wish) * seconds;
    dvec3 heading = dvec_unit(wish);
    if (wanted < LEAST_HEADROOM ||
        dvec_dot(between(&before->mover, &after->mover), heading) > wanted / 2)
        return false;
    /* It has met the step by now, and gets one more tick. */
    soak_bot again = *after;
    again.mover.velocity = dvec_round(wish);
    hull_mover_move(scene, &again.def, &again.mover, seconds, NULL);
    dvec3 moved = between(&after->mover, &again.mover);
    double gained = dvec_dot(moved, heading);
    dvec3 ahead = heading;
    for (int walls = 0; walls <= MOST_WALLS && gained < 1 && moved.z < LEAST_HEADROOM; walls++) {
        /* A way at an angle leaves the square of its cosine. */
        double share = dvec_dot(ahead, heading);
        if (share > LEAST_SHARE && gained < wanted * share * share / 4 &&
            step_is_there(scene, after, ahead) && step_is_there(scene, &again, ahead))
            return true;
        if (!turn_along_wall(scene, after, &ahead))
            break;
    }
    return false;
}
