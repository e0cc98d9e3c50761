/* A mover's own motion: walking, climbing steps, and flying until it lands. */
#include "body.h"

/* Ground this near, in skins, is stood on. */
#define TRAVEL_GROUND_REACH 4.0
/* A tick is walked in strides of half the mover's width, so that stairs and slopes work alike at
 * any tick rate. This caps the cost of an absurd speed. */
#define TRAVEL_MAX_STRIDES 64

static double travel_footing(const mover_body *body, const hull_mover *mover, hull_vec3 position)
{
    return position.z + body->mins.z + mover->ground.footing;
}

bool hull_mover_settle(const mover_body *body, hull_mover *mover)
{
    double base = travel_footing(body, mover, mover->position);
    return hull_mover_find_ground(body, mover, TRAVEL_GROUND_REACH * body->skin, base);
}

/* Tries to pass `wall` by going up, on and down. If that works, the mover is on the step and
 * `walk` goes on from there. */
static bool travel_step(const mover_body *body, hull_mover *mover, mover_slide *walk,
                        const hull_hit *wall)
{
    mover_body trial = *body;
    trial.report = NULL;
    hull_hit hit;
    hull_mover_trace(body, walk->position, dvec(0, 0, body->step_height), &hit);
    double rise = (double)hit.position.z - walk->position.z;
    if (rise <= 0)
        return false;

    dvec3 ahead = dvec(walk->velocity.x, walk->velocity.y, 0);
    dvec3 inward = dvec_unit(dvec(-wall->normal.x, -wall->normal.y, 0));
    mover_slide over = hull_slide_begin(hit.position, ahead, walk->time, dvec(0, 0, 1));
    over.stays_level = true;
    /* Slides along what is beside it, but leaves the next riser for another step. */
    while (hull_slide_advance(&trial, &over, &hit) && hit.fraction == 0 &&
           dvec_dot(dvec_from(hit.normal), inward) > -0.99)
        hull_slide_deflect(&trial, &over, &hit);
    double least_gain = dmax(dmin(body->skin, dvec_dot(ahead, inward) * walk->time / 2), 0);
    if (dvec_dot(mover_between(walk->position, over.position), inward) <= least_gain)
        return false;

    hull_mover landed = *mover;
    landed.position = over.position;
    double base = travel_footing(body, mover, walk->position);
    double depth = rise + TRAVEL_GROUND_REACH * body->skin;
    if (!hull_mover_find_ground(body, &landed, depth, base) ||
        dvec_dot(mover_between(walk->position, landed.position), inward) <= least_gain ||
        travel_footing(body, &landed, landed.position) > base + body->step_height + body->skin)
        return false;

    if (body->report)
        body->report->stepped += (float)dmax((double)landed.position.z - walk->position.z, 0);
    *mover = landed;
    int sweeps = walk->sweeps;
    *walk =
        hull_slide_begin(landed.position, walk->wish, over.time, dvec_from(landed.ground.normal));
    walk->sweeps = sweeps;
    return true;
}

static bool travel_is_held_up(const mover_slide *slide, hull_vec3 start, double time)
{
    dvec3 moved = mover_between(start, slide->position);
    return dvec_length(dvec(moved.x, moved.y, 0)) <= dvec_length(slide->wish) * time / 4;
}

/* Following the ground can lead into a dead end that a free slide avoids: down into a pit that a
 * level move would bridge, up a step with no room on it, or along a perch under an overhang, where
 * the only way off is down. */
static void travel_try_sliding(const mover_body *body, mover_slide *walk, hull_vec3 start,
                               double time, dvec3 floor)
{
    if (!travel_is_held_up(walk, start, time))
        return;
    mover_slide slide = hull_slide_begin(start, walk->wish, time, floor);
    slide.stays_level = true;
    hull_slide_finish(body, &slide);
    bool ducks = slide.position.z < start.z;
    if (floor.z > 0 ? !travel_is_held_up(&slide, start, time) : ducks)
        *walk = slide;
}

/* Walks for `time`, and looks for the ground again. */
static void travel_stride(const mover_body *body, hull_mover *mover, dvec3 wish, double time)
{
    hull_vec3 start = mover->position;
    mover_slide walk = hull_slide_begin(start, wish, time, dvec_from(mover->ground.normal));
    bool stepped = false;
    hull_hit hit;
    while (hull_slide_advance(body, &walk, &hit)) {
        bool may_step = body->step_height > 0 && !mover_can_stand_on(body, dvec_from(hit.normal));
        if (may_step && travel_step(body, mover, &walk, &hit))
            stepped = true;
        else
            hull_slide_deflect(body, &walk, &hit);
    }
    if (walk.floor.z < 1 || stepped)
        travel_try_sliding(body, &walk, start, time, dvec(0, 0, 1));
    if (mover->ground.perched)
        travel_try_sliding(body, &walk, start, time, dvec(0, 0, 0));
    /* Following a slope may have taken it past the top, and into the air. */
    double overshoot = dmax((double)walk.position.z - mover->position.z, 0);
    double depth = body->snap_distance + overshoot + TRAVEL_GROUND_REACH * body->skin;
    double base = travel_footing(body, mover, mover->position);
    mover->position = walk.position;
    mover->velocity = dvec_round(dvec(walk.velocity.x, walk.velocity.y, 0));
    hull_mover_find_ground(body, mover, depth, base);
}

/* Returns the time left when it ran out of ground. */
static double travel_walk(const mover_body *body, hull_mover *mover, double time)
{
    dvec3 wish = dvec(mover->velocity.x, mover->velocity.y, 0);
    double longest = dmax(mover_width(body) / 2, 1);
    int strides = 1 + (int)dmin(dvec_length(wish) * time / longest, TRAVEL_MAX_STRIDES - 1);
    int left = strides;
    for (; left > 0 && mover->grounded; left--)
        travel_stride(body, mover, wish, time / strides);
    return time / strides * left;
}

static bool travel_land(const mover_body *body, hull_mover *mover, double falling_speed)
{
    if (!hull_mover_settle(body, mover))
        return false;
    if (body->report) {
        body->report->landed = true;
        body->report->landing_speed = (float)dmax(falling_speed, 0);
    }
    return true;
}

/* Returns the time left when it landed. Only a mover that is not rising lands, or a slope ahead
 * would swallow a jump. */
static double travel_fly(const mover_body *body, hull_mover *mover, double time)
{
    dvec3 wish = dvec_from(mover->velocity);
    bool may_land = !body->def->flying && wish.z <= 0;
    mover->grounded = false;
    mover->ground = (hull_ground){0};
    mover_slide flight = hull_slide_begin(mover->position, wish, time, dvec(0, 0, 0));
    hull_hit hit;
    while (hull_slide_advance(body, &flight, &hit)) {
        mover->position = flight.position;
        if (may_land && hit.normal.z > 0 && travel_land(body, mover, -flight.velocity.z)) {
            hull_mover_note_contact(body, &hit);
            return flight.time;
        }
        hull_slide_deflect(body, &flight, &hit);
    }
    mover->position = flight.position;
    mover->velocity = dvec_round(flight.velocity);
    if (may_land)
        travel_land(body, mover, -flight.velocity.z);
    return 0;
}

void hull_mover_travel(const mover_body *body, hull_mover *mover, double time)
{
    /* Enough to land, run off a ledge, land again and walk on. */
    const int max_phases = 4;
    for (int phase = 0; phase < max_phases && (phase == 0 || time > 0); phase++) {
        bool walks = mover->grounded && mover->velocity.z <= 0 && !body->def->flying;
        time = walks ? travel_walk(body, mover, time) : travel_fly(body, mover, time);
    }
}
