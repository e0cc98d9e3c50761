/* Going through the air or the water, until the mover lands. */
#include "body.h"

/* For a mover that has just been stood on the ground. */
static void flight_land(const mover_body *body, hull_mover *mover, const mover_slide *flight)
{
    /* The walk that follows clips the wish again, by what is still in the way. */
    hull_mover_keep_velocity(body, mover, flight->time > 0 ? flight->wish : flight->kept);
    body->report->landed = true;
    body->report->landing_speed = (float)dmax(-flight->velocity.z, 0);
}

/* Whether a hit is on a gentle slope, and not on the edge of a step. */
static bool flight_meets_slope(const mover_body *body, const hull_hit *hit)
{
    hull_hit tread;
    return mover_can_stand_on(body, dvec_from(hit->normal)) &&
           !hull_mover_is_on_brink(body, hit, &tread);
}

/* A rising mover does not land unless it is asked to, or a slope ahead would swallow a jump. Even
 * then it does not on the edge of a kerb, which it only brushes on its way. */
static bool flight_may_land_on(const mover_body *body, const mover_slide *flight,
                               const hull_hit *hit)
{
    if (body->def->flying)
        return false;
    return flight->wish.z <= 0 ? hit->normal.z > 0
                               : body->def->lands_while_rising && flight_meets_slope(body, hit);
}

/* Climbs a step, if one is in the way. A falling mover then stands on it. Any other goes on through
 * the air, from no lower than it would have risen meanwhile. */
static bool flight_step(const mover_body *body, hull_mover *mover, mover_slide *flight,
                        const hull_hit *riser)
{
    double height = flight->position.z, time = flight->time;
    if (!body->def->steps_in_air || flight_meets_slope(body, riser) ||
        !hull_mover_step(body, mover, flight, riser))
        return false;
    double owed = height + flight->velocity.z * (time - flight->time) - flight->position.z;
    body->report->stepped += (float)dmax(dmin(-owed, flight->position.z - height), 0);
    if (flight->wish.z <= 0 && !body->def->flying)
        return true;
    mover_leave_ground(mover);
    if (owed > 0) {
        hull_hit hit;
        hull_mover_trace(body, flight->position, dvec(0, 0, owed), &hit);
        flight->position = hit.position;
    }
    return true;
}

double hull_mover_fly(const mover_body *body, hull_mover *mover, double time)
{
    mover_leave_ground(mover);
    mover_slide flight;
    hull_slide_begin(&flight, mover->position, dvec_from(mover->velocity), time);
    flight.wall_z = body->def->steep_is_wall && !body->def->flying ? body->min_ground_z : 0;
    hull_hit hit;
    while (!mover->grounded && hull_slide_advance(body, &flight, &hit)) {
        mover->position = flight.position;
        if (flight_may_land_on(body, &flight, &hit) && hull_mover_settle(body, mover))
            hull_mover_note_contact(body, &hit);
        else if (!flight_step(body, mover, &flight, &hit))
            hull_slide_deflect(body, &flight, &hit);
    }
    if (!mover->grounded) {
        flight.time = 0;
        mover->position = flight.position;
        mover->velocity = dvec_round(flight.kept);
        if (flight.wish.z <= 0 && !body->def->flying)
            hull_mover_settle(body, mover);
    }
    if (mover->grounded)
        flight_land(body, mover, &flight);
    return flight.time;
}
