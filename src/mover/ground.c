/* Finding what a mover stands on: a gentle slope, the lip of a step, or a groove between slopes
 * that are each too steep. */
#include "body.h"

/* In skins. On the steepest usual ground, a skin along the normal is 1.43 straight up. */
#define GROUND_LIFT 2.0
/* How far sideways, in skins, a mover may slip down a steep slope to what holds it. */
#define GROUND_SLIP 16.0
/* A sweep is blocked only by what it would enter, and a nearly upright wall that is a skin away may
 * not be entered for many units down. So probes go this much further than they need, in skins. */
#define GROUND_OVERSHOOT 1024.0

/* Sweeps down from a little higher than `position`, so that a mover regains a skin that it lost. */
static bool ground_drop(const mover_body *body, hull_vec3 position, double depth, hull_hit *hit)
{
    double lift = GROUND_LIFT * body->skin;
    hull_vec3 raised = mover_offset(position, dvec(0, 0, lift));
    dvec3 down = dvec(0, 0, -(depth + GROUND_OVERSHOOT * body->skin));
    hull_mover_trace(body, raised, down, hit);
    if (hit->started_inside)
        hull_mover_trace(body, position, down, hit);
    /* Rounding must not make a mover at rest tremble. */
    if (fabs((double)hit->position.z - position.z) < body->skin / 8 && hit->blocked &&
        hit->position.z <= position.z)
        hit->position = position;
    return hit->blocked && !hit->started_inside && !hit->refused &&
           hit->position.z >= position.z - depth;
}

/* Whether there is ground between the heights of `contact` and `top`, this far uphill of it. */
static bool ground_lies_beyond(const mover_body *body, const hull_hit *contact, double distance,
                               double top, hull_hit *hit)
{
    dvec3 uphill = dvec_unit(dvec(-contact->normal.x, -contact->normal.y, 0));
    dvec3 place = dvec_along(dvec_from(contact->point), uphill, distance);
    hull_filter filter;
    hull_query line =
        hull_mover_query(body, dvec_round(dvec(place.x, place.y, top)),
                         dvec_round(dvec(place.x, place.y, place.z - 4 * body->skin)), &filter);
    line.shape = (hull_shape){.kind = HULL_SHAPE_POINT};
    return hull_scene_trace(body->scene, &line, hit) &&
           mover_can_stand_on(body, dvec_from(hit->normal));
}

/* A round shape meets the edge of a step, and any shape meets a bevelled kerb, at too steep an
 * angle. It may stand there if the top is in reach, or it could only climb at a run. */
static bool ground_is_lip(const mover_body *body, hull_hit *contact, double base, double *footing)
{
    double height = contact->point.z;
    double top = base + body->step_height + body->skin;
    if (contact->normal.z <= 0 || height > top)
        return false;

    hull_hit beyond;
    double just_past = 2 * body->skin;
    if (body->def->shape.kind != HULL_SHAPE_BOX &&
        ground_lies_beyond(body, contact, just_past, height + 4 * body->skin, &beyond)) {
        *footing = height;
    } else {
        /* Only on the way up from firm ground, or the top of every cliff would hold it. */
        dvec3 normal = dvec_from(contact->normal);
        double run = (top - height) * normal.z / dvec_length(dvec(normal.x, normal.y, 0));
        if (height < base - 2 * body->skin ||
            !ground_lies_beyond(body, contact, run + just_past, top, &beyond))
            return false;
        *footing = base;
    }
    beyond.position = contact->position;
    beyond.point = contact->point;
    beyond.normal = (hull_vec3){0, 0, 1};
    *contact = beyond;
    return true;
}

/* Lets the mover slip a little from a steep contact, and sees what stops it. The surfaces together
 * push back in one direction, which serves as the ground's normal. */
static bool ground_is_held(const mover_body *body, hull_hit *contact, double lowest, bool *perched)
{
    const dvec3 down = dvec(0, 0, -1);
    mover_body trial = *body;
    trial.report = NULL;
    double length = contact->position.z - lowest + GROUND_OVERSHOOT * body->skin;
    mover_slide slip = hull_slide_begin(contact->position, down, length, dvec(0, 0, 0));
    hull_hit hit = *contact;
    mover_planes met = {.count = 0};
    do {
        dvec3 slipped = mover_between(contact->position, hit.position);
        if (hit.position.z < lowest - GROUND_SLIP * body->skin ||
            dmax(fabs(slipped.x), fabs(slipped.y)) > GROUND_SLIP * body->skin)
            return false;
        if (mover_can_stand_on(body, dvec_from(hit.normal))) {
            *contact = hit;
            *perched = false;
            return true;
        }
        met.normals[met.count++] = dvec_unit(dvec_from(hit.normal));
        dvec3 support = dvec_unit(dvec_sub(hull_planes_clip(&met, down), down));
        if (mover_can_stand_on(body, support)) {
            *contact = hit;
            contact->normal = dvec_round(support);
            return true;
        }
        hull_slide_deflect(&trial, &slip, &hit);
    } while (met.count < MOVER_MAX_PLANES && hull_slide_advance(&trial, &slip, &hit));
    return false;
}

static void ground_stand(const mover_body *body, hull_mover *mover, const hull_hit *contact)
{
    hull_ground *ground = &mover->ground;
    if (ground->object != contact->object)
        ground->velocity = (hull_vec3){0};
    ground->object = contact->object;
    ground->texture = contact->texture;
    ground->normal = contact->normal;
    ground->point = contact->point;
    ground->contents = contact->contents;
    ground->surface_flags = contact->surface_flags;
    ground->surface = contact->surface;
    ground->solid = contact->solid;
    ground->entity = contact->entity;
    hull_ground_remember(ground, scene_live_slot(body->scene, contact->object));
    mover->position = contact->position;
    mover->velocity.z = 0;
}

bool hull_mover_find_ground(const mover_body *body, hull_mover *mover, double depth, double base)
{
    hull_hit contact;
    mover->grounded = false;
    if (ground_drop(body, mover->position, depth, &contact)) {
        double footing = contact.position.z + body->mins.z;
        mover->ground.perched = !mover_can_stand_on(body, dvec_from(contact.normal));
        if (!mover->ground.perched) {
            mover->grounded = true;
            if (body->def->shape.kind != HULL_SHAPE_BOX)
                footing = contact.point.z;
        } else {
            mover->grounded =
                ground_is_lip(body, &contact, base, &footing) ||
                ground_is_held(body, &contact, mover->position.z - depth, &mover->ground.perched);
        }
        mover->ground.footing = (float)(footing - (contact.position.z + body->mins.z));
    }
    if (mover->grounded)
        ground_stand(body, mover, &contact);
    else
        mover->ground = (hull_ground){0};
    return mover->grounded;
}
