/* Being moved by other things: carried, shoved, squeezed out, or crushed. */
#include "body.h"

#include "../base/rotation.h"
#include "../query/queries.h"

#include <string.h>

/* The deepest are kept, and serve only to measure the squeeze and to name the crusher. */
#define MOVER_MAX_OVERLAPS 16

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

static void mover_stop_at_entry(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                                const hull_contact *contact)
{
    (void)pair, (void)solid;
    if (contact->kind != HULL_CONTACT_INSIDE)
        collector->limit = -1;
}

/* Whether a move enters no solid, however many it starts in. */
static bool mover_only_leaves(const mover_body *body, hull_vec3 start, hull_vec3 end)
{
    hull_filter filter;
    hull_query query = hull_mover_query(body, start, end, &filter);
    hull_colliders all = scene_colliders(body->scene);
    hull_collector entries = collector_of(mover_stop_at_entry, true);
    hull_cast cast;
    if (hull_prepare(&cast, &all, &query, &query.end) == HULL_READY)
        hull_search(&all, &cast, &entries);
    return entries.limit >= 0;
}

bool hull_mover_depenetrate(const mover_body *body, hull_vec3 *position, bool was_squeezed)
{
    if (!hull_mover_overlaps(body, *position))
        return true;
    hull_filter filter;
    hull_query query = hull_mover_query(body, *position, *position, &filter);
    /* Only what blocks is listed. But a channel of all zeros would turn into the default. */
    query.channel.overlaps = body->channel.blocks ? 0 : body->channel.overlaps;
    hull_overlap overlaps[MOVER_MAX_OVERLAPS];
    hull_list list = hull_scene_list_overlaps(body->scene, &query, overlaps, MOVER_MAX_OVERLAPS);

    double reach = body->max_unstick;
    if (was_squeezed && list.count)
        reach = dmin(reach, MOVER_SQUEEZE * (overlaps[0].depth + 2 * body->skin));
    hull_vec3 outside;
    if (!hull_scene_unstick(body->scene, &query, (float)reach, &outside) ||
        !mover_only_leaves(body, *position, outside))
        return mover_crush(body, mover_blame(overlaps, list.count));
    *position = outside;
    return true;
}

/* Moves the mover by as much of `move` as other things allow, and then out of the pusher. */
static bool mover_shove(const mover_body *body, hull_vec3 *position, hull_object pusher, dvec3 move)
{
    hull_vec3 target = mover_offset(*position, move);
    mover_body shoved = *body;
    shoved.pusher = pusher;
    mover_slide slide;
    hull_slide_begin(&slide, *position, move, 1);
    hull_slide_finish(&shoved, &slide);
    *position = slide.position;
    if (!hull_mover_depenetrate(body, position, true))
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

/* How far the ground has taken the mover's feet. */
static dvec3 mover_ride_of(const mover_body *body, const hull_mover *mover, hull_pose to)
{
    dvec3 middle = dvec_scale(dvec_add(body->mins, body->maxs), 0.5);
    hull_vec3 feet = mover_offset(mover->position, dvec(middle.x, middle.y, body->mins.z));
    return mover_between(feet, hull_pose_carry(mover->ground.pose, to, feet));
}

/* A scene that is made anew, as when a level is reloaded, gives the ground's handle to another
 * object, or to the same lift back at its start. Neither has carried the mover anywhere. But some
 * games make their scene anew at every tick, so a short ride on a like object is believed. */
static bool mover_believes_ride(const mover_body *body, const hull_mover *mover,
                                const hull_slot *platform)
{
    const hull_ground *ground = &mover->ground;
    if (ground->birth == 0)
        return true;
    /* The count wraps round, so it has gone on if the difference is positive as a signed number. */
    uint32_t changes_since = platform->changes - ground->changes;
    bool has_moved = platform->birth == ground->birth && changes_since - 1 < INT32_MAX;
    return instance_entity(&platform->instance) == ground->entity &&
           (has_moved || dvec_length(mover_ride_of(body, mover, platform->instance.pose)) <=
                             HULL_DEFAULT_UNSTICK);
}

/* Carries the mover to where the platform has taken its feet. It stays upright. */
static bool mover_go_with(const mover_body *body, hull_mover *mover, const hull_slot *platform)
{
    hull_ground *ground = &mover->ground;
    hull_pose from = ground->pose, to = platform->instance.pose;
    dvec3 move = mover_ride_of(body, mover, to);
    if (memcmp(&to.rotation, &from.rotation, sizeof to.rotation) != 0)
        body->report->turned = quat_multiply(to.rotation, quat_conjugate(from.rotation));
    mover_note_pose(ground, platform);
    hull_vec3 start = mover->position;
    if (mover_shove(body, &mover->position, ground->object, move))
        return true;

    /* Ground that has not run into the mover does not crush it, but leaves it behind. */
    hull_hit hit;
    if (hull_mover_is_hit(body, start, start, &(mover_pusher){ground->object, from, to}, &hit))
        return false;
    mover->position = start;
    body->report->crushed = false;
    body->report->crusher = 0;
    return true;
}

static bool mover_last_saw(const hull_mover *mover, const hull_pose *pose)
{
    return memcmp(pose, &mover->ground.pose, sizeof *pose) == 0;
}

bool hull_mover_ride(const mover_body *body, hull_mover *mover)
{
    const hull_slot *platform = scene_live_slot(body->scene, mover->ground.object);
    if (!mover->grounded || !platform || platform->disabled ||
        mover_last_saw(mover, &platform->instance.pose) ||
        !mover_believes_ride(body, mover, platform))
        return true;
    return mover_go_with(body, mover, platform);
}

bool hull_mover_is_rider(const mover_body *body, const hull_mover *mover,
                         const mover_pusher *pusher)
{
    return mover_stands_on(mover, pusher->object) &&
           (mover_last_saw(mover, &pusher->from) ||
            mover_believes_ride(body, mover, scene_live_slot(body->scene, pusher->object)));
}

bool hull_mover_carry(const mover_body *body, hull_mover *mover)
{
    const hull_slot *platform = scene_live_slot(body->scene, mover->ground.object);
    hull_vec3 start = mover->position;
    if (!mover_last_saw(mover, &platform->instance.pose) && !mover_go_with(body, mover, platform))
        return false;
    mover->ground.pushed =
        mover_offset(mover->ground.pushed, mover_between(start, mover->position));
    return true;
}

/* Seen from the object, the mover came from where it would be had it ridden along. */
bool hull_mover_is_hit(const mover_body *body, hull_vec3 start, hull_vec3 position,
                       const mover_pusher *pusher, hull_hit *hit)
{
    hull_filter filter;
    hull_query query =
        hull_mover_query(body, hull_pose_carry(pusher->from, pusher->to, start), position, &filter);
    return hull_object_trace(body->scene, pusher->object, &query, hit);
}

bool hull_mover_yield(const mover_body *body, hull_mover *mover, const hull_hit *hit)
{
    return mover_shove(body, &mover->position, hit->object,
                       mover_between(mover->position, hit->position));
}

bool hull_mover_take_push(const mover_body *body, hull_mover *mover, const mover_pusher *pusher)
{
    if (hull_mover_is_rider(body, mover, pusher))
        return hull_mover_carry(body, mover);
    hull_hit hit;
    return !hull_mover_is_hit(body, mover->position, mover->position, pusher, &hit) ||
           hull_mover_yield(body, mover, &hit);
}

bool hull_mover_can_be_pushed(const hull_mover *mover, const mover_pusher *pusher)
{
    return mover_in_range(dvec_from(hull_pose_carry(pusher->from, pusher->to, mover->position)));
}
