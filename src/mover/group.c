/* Pushing several movers, which may push each other.
 *
 * The object moves each as if the others were not there. Each that has moved is then a pusher in
 * its turn, until all have room. A mover that cannot make room for another is *jammed*: the push
 * starts over with that one as firm as a wall, so that the others may slide round it or be scraped
 * off a platform by it. Only a mover that cannot make room for the object itself is crushed. */
#include "body.h"

#include <string.h>

/* A push is passed on along a queue in as many rounds as there are movers. Round shapes in a heap
 * jostle for a few more; one that is still moving after these is taken as jammed. */
#define GROUP_SPARE_ROUNDS 8

typedef struct group_push {
    hull_scene *scene;
    hull_mover_member *members;
    size_t count;
    mover_pusher object;
    double furthest; /* That any member may be moved. */
    hull_mover_report unread;
} group_push;

static hull_mover_report *group_clear_report(group_push *push, const hull_mover_member *member)
{
    return hull_mover_begin_report(member->report, &push->unread);
}

static bool group_prepare(group_push *push, const hull_mover_member *member, mover_body *body)
{
    if (!hull_mover_prepare(body, push->scene, member->def,
                            member->report ? member->report : &push->unread))
        return false;
    body->group = push->members;
    body->group_count = push->count;
    return true;
}

static dvec3 group_move_of(const hull_mover_member *member)
{
    return mover_between(member->state.before.position, member->mover->position);
}

/* Its body, as that has moved since the push began. */
static mover_pusher group_pusher_of(const hull_mover_member *member)
{
    mover_pusher pusher = {member->def->self, member->state.body, member->state.body};
    pusher.to.position = mover_offset(pusher.from.position, group_move_of(member));
    return pusher;
}

/* Takes the body along, if the mover has left `position`. Returns false if it cannot go there. */
static bool group_follow(group_push *push, hull_mover_member *member, hull_vec3 position)
{
    if (hull_vec3_equal(position, member->mover->position))
        return true;
    member->state.has_moved = true;
    member->state.must_pass_on = member->state.has_body;
    return !member->state.has_body ||
           hull_scene_move(push->scene, member->def->self, group_pusher_of(member).to);
}

static void group_undo(group_push *push)
{
    for (hull_mover_member *member = push->members; member < push->members + push->count;
         member++) {
        *member->mover = member->state.before;
        if (member->state.has_body && member->state.has_moved)
            hull_scene_move(push->scene, member->def->self, member->state.body);
        member->state.has_moved = member->state.must_pass_on = false;
        group_clear_report(push, member);
    }
}

/* Returns false if the member cannot make room for the source's body. */
static bool group_give_way(group_push *push, hull_mover_member *member,
                           const hull_mover_member *source)
{
    const mover_pusher other = group_pusher_of(source);
    mover_body body;
    group_prepare(push, member, &body);
    body.presses = other.object;
    /* It is better to hold the other back than to pop out from behind it. */
    body.max_unstick = dmin(body.max_unstick, mover_width(&body) / 2);
    hull_mover *mover = member->mover;
    hull_vec3 position = mover->position;
    bool stands_on_it = hull_mover_is_rider(&body, mover, &other);
    if (stands_on_it && !member->state.has_moved && !member->state.is_jammed)
        return hull_mover_carry(&body, mover) && group_follow(push, member, position);
    /* It has already been taken along by what moved them both, or is to stay behind. */
    if (stands_on_it)
        mover_note_pose(&mover->ground, scene_live_slot(push->scene, other.object));

    hull_hit hit;
    if (member->state.is_jammed ||
        !hull_mover_is_hit(&body, member->state.before.position, position, &other, &hit))
        return true;
    /* Of two that meet, the one that is behind does the pushing. */
    dvec3 move = mover_between(other.from.position, other.to.position);
    if (dvec_dot(move, dvec_from(hit.normal)) <= 0 && member->state.must_pass_on &&
        !source->state.is_jammed)
        return true;
    return hull_mover_yield(&body, mover, &hit) && group_follow(push, member, position) &&
           dvec_length(group_move_of(member)) <= push->furthest;
}

/* Returns a member that cannot give way to this one, or NULL. */
static hull_mover_member *group_pass_on(group_push *push, hull_mover_member *source, bool may_move)
{
    source->state.must_pass_on = false;
    for (hull_mover_member *member = push->members; member < push->members + push->count;
         member++) {
        if (member == source)
            continue;
        if (!group_give_way(push, member, source) ||
            (!may_move && member->state.must_pass_on && !member->state.is_jammed))
            return member;
    }
    return NULL;
}

/* Returns a member that cannot give way to another, or NULL once all have. */
static hull_mover_member *group_settle(group_push *push)
{
    bool is_settled = false;
    for (size_t round = 0; !is_settled; round++) {
        is_settled = true;
        for (size_t i = 0; i < push->count; i++) {
            if (!push->members[i].state.must_pass_on)
                continue;
            is_settled = false;
            hull_mover_member *jammed =
                group_pass_on(push, &push->members[i], round < push->count + GROUP_SPARE_ROUNDS);
            if (jammed)
                return jammed;
        }
    }
    return NULL;
}

/* Returns a member that cannot give way to the object, or NULL. */
static hull_mover_member *group_take_push(group_push *push)
{
    push->furthest = 0;
    for (hull_mover_member *member = push->members; member < push->members + push->count;
         member++) {
        mover_body body;
        group_prepare(push, member, &body);
        if (!hull_mover_take_push(&body, member->mover, &push->object) ||
            !group_follow(push, member, member->state.before.position))
            return member;
        /* Members may pass a push round and round, which must not throw them. */
        push->furthest =
            dmax(MOVER_SQUEEZE * (dvec_length(group_move_of(member)) + body.skin), push->furthest);
    }
    return NULL;
}

/* Returns false, having changed nothing but the reports, if anything is not valid. */
static bool group_begin(group_push *push, bool has_object)
{
    bool is_valid = has_object;
    for (hull_mover_member *member = push->members; member < push->members + push->count;
         member++) {
        hull_mover_report *report = group_clear_report(push, member);
        mover_body body;
        report->refused = !has_object || !group_prepare(push, member, &body) ||
                          !mover_is_valid(member->mover) ||
                          !hull_mover_can_be_pushed(member->mover, &push->object);
        is_valid &= !report->refused;
        memset(&member->state, 0, sizeof member->state);
        member->state.before = *member->mover;
        const hull_slot *self = scene_live_slot(push->scene, member->def->self);
        member->state.has_body =
            self && !self->disabled && member->def->self != push->object.object;
        if (self)
            member->state.body = self->instance.pose;
    }
    return is_valid;
}

static void group_report(const group_push *push, bool is_crushed)
{
    for (const hull_mover_member *member = push->members; member < push->members + push->count;
         member++) {
        hull_mover_report *report = member->report;
        if (!report)
            continue;
        report->carried = dvec_round(group_move_of(member));
        report->crushed = is_crushed && member->state.is_jammed;
        report->crusher = report->crushed ? push->object.object : 0;
    }
}

bool hull_mover_push_group(hull_scene *scene, hull_mover_member *members, size_t count,
                           hull_object object, hull_pose from)
{
    const hull_slot *slot = scene_live_slot(scene, object);
    group_push push = {scene, members, count,
                       .object = {object, from, slot ? slot->instance.pose : from}};
    if (count == 0)
        return slot != NULL;
    if (!group_begin(&push, slot != NULL))
        return false;
    hull_mover_member *crushed = NULL;
    while (!slot->disabled && !crushed) {
        crushed = group_take_push(&push);
        hull_mover_member *jammed = crushed ? crushed : group_settle(&push);
        if (!jammed)
            break;
        jammed->state.is_jammed = true;
        /* With no body, it can hold nobody back. */
        if (!jammed->state.has_body)
            crushed = jammed;
        group_undo(&push);
    }
    group_report(&push, crushed != NULL);
    return !crushed;
}
