/* The public calls for one mover. */
#include "body.h"

/* The state of one public call. It works on a copy, so that a failure changes nothing. */
typedef struct mover_call {
    mover_body body;
    hull_mover mover;
    hull_mover_report unread;
} mover_call;

static bool mover_begin(mover_call *call, const hull_scene *scene, const hull_mover_def *def,
                        const hull_mover *mover, hull_mover_report *report)
{
    report = hull_mover_begin_report(report, &call->unread);
    call->mover = *mover;
    report->refused =
        !hull_mover_prepare(&call->body, scene, def, report) || !mover_is_valid(mover);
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
        !hull_mover_depenetrate(&call.body, &placed.position, false))
        return false;
    if (!def->flying && placed.velocity.z <= 0)
        hull_mover_settle(&call.body, &placed);
    *mover = placed;
    return true;
}

static void mover_travel(const mover_body *body, hull_mover *mover, double time)
{
    /* Enough to land, run off a ledge, land again and walk on. */
    const int max_phases = 4;
    for (int phase = 0; phase < max_phases && (phase == 0 || time > 0); phase++) {
        bool jumps = mover->velocity.z > dmax(mover->ground.climb, 0);
        bool walks = mover->grounded && !jumps && !body->def->flying;
        time = walks ? hull_mover_walk(body, mover, time) : hull_mover_fly(body, mover, time);
    }
}

/* A mover is nearly always free, and its first sweep shows that. So it travels first, and only if
 * it began inside something is it put back, depenetrated and sent again. */
static bool mover_depenetrate_and_travel(mover_body *body, hull_mover *mover, hull_vec3 origin,
                                         double time)
{
    const hull_mover before = *mover;
    hull_mover_report *report = body->report;
    const uint32_t contact_count = report->contact_count;
    const bool was_truncated = report->truncated;
    mover_start start = {.position = mover->position};
    body->start = &start;
    mover_travel(body, mover, time);
    body->start = NULL;
    if (!start.is_known_free && hull_mover_overlaps(body, start.position)) {
        *mover = before;
        /* All that mover_travel reports. A copy of the whole report would cost every tick. */
        report->contact_count = contact_count;
        report->truncated = was_truncated;
        report->stepped = report->stepped_down = report->landing_speed = 0;
        report->landed = false;
        if (!hull_mover_depenetrate(body, &mover->position, true))
            return false;
        start.position = mover->position;
        mover_travel(body, mover, time);
    }
    report->carried = dvec_round(mover_between(origin, start.position));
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
    if (!hull_mover_ride(&call.body, moved))
        return false;
    dvec3 ride =
        dvec_add(mover_between(mover->position, moved->position), dvec_from(moved->ground.pushed));
    moved->ground.pushed = (hull_vec3){0};
    if (seconds > 0)
        moved->ground.velocity = dvec_round(dvec_scale(ride, 1.0 / seconds));
    if (!mover_depenetrate_and_travel(&call.body, moved, mover->position, seconds))
        return false;
    *mover = *moved;
    return true;
}

bool hull_mover_push(const hull_scene *scene, const hull_mover_def *def, hull_mover *mover,
                     hull_object object, hull_pose from, hull_mover_report *report)
{
    mover_call call;
    if (!mover_begin(&call, scene, def, mover, report))
        return false;
    const hull_slot *slot = scene_live_slot(scene, object);
    if (!slot)
        return mover_refuse(&call);
    const mover_pusher pusher = {object, from, slot->instance.pose};
    if (!hull_mover_can_be_pushed(mover, &pusher))
        return mover_refuse(&call);
    if (!slot->disabled && !hull_mover_take_push(&call.body, &call.mover, &pusher))
        return false;
    call.body.report->carried = dvec_round(mover_between(mover->position, call.mover.position));
    *mover = call.mover;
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
