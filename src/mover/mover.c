/* The mover's public calls, and being moved by other things. */
#include "body.h"

#include "../base/rotation.h"
#include "../file/format.h"

#include <string.h>

#define MOVER_MAX_OVERLAPS 16
/* A mover squeezed between surfaces at an angle must go further than it is deep. One that would
 * have to go more than this many times as far, as in a wedge under 15 degrees, is crushed. */
#define MOVER_SQUEEZE 4.0

static bool mover_in_range(dvec3 point)
{
    return isfinite(dvec_dot(point, point)) && dvec_reach(point) <= 2 * HULL_MAX_RANGE;
}

static bool mover_crush(const mover_body *body, hull_object crusher)
{
    body->report->crushed = true;
    body->report->crusher = crusher;
    return false;
}

/* Of the solids that the mover is in, blames the deepest that is not the world's, if any. */
static hull_object mover_blame(const hull_overlap *overlaps, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (overlaps[i].model != 0)
            return overlaps[i].object;
    }
    return count ? overlaps[0].object : 0;
}

/* Gets the mover out of whatever it is in, without passing through anything else. */
static bool mover_free(const mover_body *body, hull_vec3 *position, bool was_squeezed)
{
    if (!hull_mover_overlaps(body, *position))
        return true;
    hull_filter filter;
    hull_query query = hull_mover_query(body, *position, *position, &filter);
    query.channel.overlaps = body->channel.blocks ? 0 : body->channel.overlaps;
    hull_overlap overlaps[MOVER_MAX_OVERLAPS];
    hull_list list = hull_scene_list_overlaps(body->scene, &query, overlaps, MOVER_MAX_OVERLAPS);

    double reach = body->max_unstick;
    if (was_squeezed && list.count)
        reach = dmin(reach, MOVER_SQUEEZE * (overlaps[0].depth + 2 * body->skin));
    mover_body leaving = *body;
    leaving.left_solids = overlaps;
    leaving.left_solid_count = list.count;
    hull_vec3 outside;
    if (hull_scene_unstick(body->scene, &query, (float)reach, &outside)) {
        query = hull_mover_query(&leaving, *position, outside, &filter);
        if (!hull_scene_trace_any(body->scene, &query)) {
            *position = outside;
            return true;
        }
    }
    return mover_crush(body, mover_blame(overlaps, list.count));
}

/* Moves the mover by as much of `move` as other things allow, and then out of the pusher. */
static bool mover_shove(const mover_body *body, hull_vec3 *position, hull_object pusher, dvec3 move)
{
    hull_vec3 target = mover_offset(*position, move);
    mover_body shoved = *body;
    shoved.pusher = pusher;
    mover_slide slide = hull_slide_begin(*position, move, 1, dvec(0, 0, 0));
    hull_slide_finish(&shoved, &slide);
    *position = slide.position;
    if (!mover_free(body, position, true))
        return false;

    /* If it was held back, a thin pusher may have gone right through it. */
    hull_filter filter;
    hull_query back = hull_mover_query(body, target, *position, &filter);
    hull_hit hit;
    if (slide.sweeps > 1 || slide.time > 0) {
        hull_object_trace(body->scene, pusher, &back, &hit);
        double depth = dvec_dot(dvec_from(hit.normal), mover_between(*position, hit.position));
        dvec3 size = dvec_sub(body->maxs, body->mins);
        if (hit.blocked && depth > dmin(dmin(size.x, size.y), size.z) / 2)
            return mover_crush(body, pusher);
    }
    return true;
}

/* A scene that is made anew, as when a level is reloaded, gives the ground's handle to another
 * object, or to the same lift back at its start. Neither has carried the mover anywhere. But some
 * games make their scene anew at every tick, so a short ride on a like object is believed. */
static bool mover_believes_ride(const mover_body *body, const hull_ground *ground,
                                const hull_slot *platform, dvec3 move)
{
    uint32_t changes_since = platform->changes - ground->changes;
    bool has_moved = platform->birth == ground->birth && changes_since - 1 < INT32_MAX;
    bool is_alike = hull_instance_entity(&platform->instance) == ground->entity;
    return ground->birth == 0 ||
           (is_alike && (has_moved || dvec_length(move) <= mover_width(body)));
}

/* Takes the mover where its ground has gone. Its feet are what is carried; it stays upright. */
static bool mover_ride(const mover_body *body, hull_mover *mover)
{
    hull_ground *ground = &mover->ground;
    const hull_slot *platform = scene_live_slot(body->scene, ground->object);
    if (!mover->grounded || !platform || platform->disabled ||
        memcmp(&platform->instance.pose, &ground->pose, sizeof ground->pose) == 0)
        return true;

    hull_pose from = ground->pose, to = platform->instance.pose;
    dvec3 middle = dvec_scale(dvec_add(body->mins, body->maxs), 0.5);
    hull_vec3 feet = mover_offset(mover->position, dvec(middle.x, middle.y, body->mins.z));
    dvec3 move = mover_between(feet, hull_pose_carry(from, to, feet));
    if (!mover_believes_ride(body, ground, platform, move))
        return true;
    if (memcmp(&to.rotation, &from.rotation, sizeof to.rotation) != 0)
        body->report->turned = quat_multiply(to.rotation, quat_conjugate(from.rotation));
    hull_ground_remember(ground, platform);
    return mover_shove(body, &mover->position, ground->object, move);
}

/* The state of one public call. It works on a copy, so that a failure changes nothing. */
typedef struct mover_call {
    mover_body body;
    hull_mover mover;
    hull_mover_report unread;
} mover_call;

static bool mover_begin(mover_call *call, const hull_scene *scene, const hull_mover_def *def,
                        const hull_mover *mover, hull_mover_report *report)
{
    report = report ? report : &call->unread;
    memset(report, 0, sizeof *report);
    call->mover = *mover;
    dvec3 velocity = dvec_from(mover->velocity);
    report->refused = !hull_mover_prepare(&call->body, scene, def, report) ||
                      !mover_in_range(dvec_from(mover->position)) ||
                      !isfinite(dvec_dot(velocity, velocity));
    return !report->refused;
}

static bool mover_refuse(const mover_call *call)
{
    call->body.report->refused = true;
    return false;
}

bool hull_mover_place(const hull_scene *scene, const hull_mover_def *def, hull_mover *mover,
                      hull_vec3 position, hull_mover_report *report)
{
    mover_call call;
    hull_mover placed = {.position = position, .velocity = mover->velocity};
    if (!mover_begin(&call, scene, def, &placed, report) ||
        !mover_free(&call.body, &placed.position, false))
        return false;
    if (!def->flying && placed.velocity.z <= 0)
        hull_mover_settle(&call.body, &placed);
    *mover = placed;
    return true;
}

bool hull_mover_move(const hull_scene *scene, const hull_mover_def *def, hull_mover *mover,
                     float seconds, hull_mover_report *report)
{
    mover_call call;
    if (!mover_begin(&call, scene, def, mover, report))
        return false;
    dvec3 path = dvec_scale(dvec_from(mover->velocity), seconds);
    if (seconds < 0 || !mover_in_range(dvec_add(dvec_from(mover->position), path)))
        return mover_refuse(&call);

    hull_mover *moved = &call.mover;
    if (!mover_ride(&call.body, moved))
        return false;
    dvec3 ride =
        dvec_add(mover_between(mover->position, moved->position), dvec_from(moved->ground.pushed));
    moved->ground.pushed = (hull_vec3){0};
    if (seconds > 0)
        moved->ground.velocity = dvec_round(dvec_scale(ride, 1.0 / seconds));
    if (!mover_free(&call.body, &moved->position, true))
        return false;
    call.body.report->carried = dvec_round(mover_between(mover->position, moved->position));

    hull_mover_travel(&call.body, moved, seconds);
    *mover = *moved;
    return true;
}

/* Seen from the object, the mover came from where it would be had it ridden along. */
static bool mover_yield(const mover_body *body, hull_mover *mover, hull_object object,
                        hull_pose from, hull_pose to)
{
    hull_vec3 ridden = hull_pose_carry(from, to, mover->position);
    hull_filter filter;
    hull_query query = hull_mover_query(body, ridden, mover->position, &filter);
    hull_hit hit;
    if (!hull_object_trace(body->scene, object, &query, &hit))
        return true;
    return mover_shove(body, &mover->position, object,
                       mover_between(mover->position, hit.position));
}

bool hull_mover_push(const hull_scene *scene, const hull_mover_def *def, hull_mover *mover,
                     hull_object object, hull_pose from, hull_mover_report *report)
{
    mover_call call;
    if (!mover_begin(&call, scene, def, mover, report))
        return false;
    hull_object_def pusher;
    if (!hull_scene_get(scene, object, &pusher) ||
        !mover_in_range(dvec_from(hull_pose_carry(from, pusher.pose, mover->position))))
        return mover_refuse(&call);
    if (pusher.disabled)
        return true;

    hull_mover *moved = &call.mover;
    bool rides = mover->grounded && mover->ground.object == object;
    if (rides ? !mover_ride(&call.body, moved)
              : !mover_yield(&call.body, moved, object, from, pusher.pose))
        return false;
    dvec3 carried = mover_between(mover->position, moved->position);
    if (rides)
        moved->ground.pushed = mover_offset(moved->ground.pushed, carried);
    call.body.report->carried = dvec_round(carried);
    *mover = *moved;
    return true;
}

bool hull_mover_fits(const hull_scene *scene, const hull_mover_def *def, const hull_mover *mover,
                     hull_shape shape, hull_vec3 *position)
{
    hull_mover_def changed = *def;
    changed.shape = shape;
    mover_body before;
    mover_body after;
    if (!hull_mover_prepare(&before, scene, def, NULL) ||
        !hull_mover_prepare(&after, scene, &changed, NULL))
        return false;

    const double shifts[] = {before.mins.z - after.mins.z, before.maxs.z - after.maxs.z};
    for (int i = 0; i < (mover->grounded ? 1 : 2); i++) {
        hull_vec3 place = mover_offset(mover->position, dvec(0, 0, shifts[i]));
        if (!hull_mover_overlaps(&after, place)) {
            if (position)
                *position = place;
            return true;
        }
    }
    return false;
}

hull_water hull_mover_water(const hull_scene *scene, const hull_mover_def *def,
                            const hull_mover *mover)
{
    static const double heights[] = {1.0 / 56, 0.5, 46.0 / 56};
    hull_water water = {.level = HULL_WATER_NONE};
    mover_body body;
    if (!hull_mover_prepare(&body, scene, def, NULL))
        return water;
    dvec3 sample = dvec_scale(dvec_add(body.mins, body.maxs), 0.5);
    for (uint32_t i = 0; i < HULL_WATER_EYES; i++) {
        sample.z = body.mins.z + (body.maxs.z - body.mins.z) * heights[i];
        uint32_t contents = hull_scene_contents_at(scene, mover_offset(mover->position, sample));
        if (contents & HULL_MASK_LIQUID) {
            water.level = i + 1;
            water.contents = contents & HULL_MASK_LIQUID;
        }
    }
    return water;
}
