/* The trackers' public calls: which are due, and holding their events for the owner's thread. */
#include "sweep.h"

#include "../scene/scene.h"

typedef enum tracker_stage {
    TRACKER_IDLE,
    TRACKER_DUE,
    TRACKER_SWEPT /* Its events are held. */
} tracker_stage;

bool hull_scene_move_tracked(hull_scene *scene, hull_object object, hull_pose pose, double time,
                             hull_motion *motion)
{
    *motion = (hull_motion){0};
    const hull_slot *slot = scene_live_slot(scene, object);
    if (!slot)
        return false;
    const hull_pose from = slot->instance.pose;
    const hull_aabb before = slot->bounds;
    if (!hull_scene_move(scene, object, pose))
        return false;
    *motion = (hull_motion){.object = object,
                            .time = time,
                            .from = from,
                            .to = pose,
                            .bounds = joined_bounds(&before, &slot->bounds),
                            .contents = slot->contents};
    return true;
}

/* Leaves the spans alone: clearing them would cost more than most sweeps. */
static void tracking_prepare(tracker_sweep *sweep, const hull_tracking *tracking, size_t index,
                             double time, hull_event_cause cause)
{
    sweep->tracking = tracking;
    sweep->tracker = &tracking->trackers[index];
    sweep->index = (uint32_t)index;
    sweep->time = time;
    sweep->cause = cause;
    sweep->callback = tracking->callback;
    sweep->user = tracking->user;
}

static bool tracking_sweep(const hull_tracking *tracking, size_t index, double time,
                           hull_event_cause cause)
{
    tracker_sweep sweep;
    tracking_prepare(&sweep, tracking, index, time, cause);
    return hull_tracker_sweep(&sweep);
}

bool hull_tracker_update(const hull_tracking *tracking, size_t index, double time)
{
    return index < tracking->count && tracking->trackers[index].active &&
           tracking_sweep(tracking, index, time, HULL_CAUSE_MOVE);
}

bool hull_tracker_place(const hull_tracking *tracking, size_t index, hull_pose pose, double time)
{
    if (index >= tracking->count)
        return false;
    hull_tracker *tracker = &tracking->trackers[index];
    bool swept = !tracker->active || hull_tracker_update(tracking, index, time);
    hull_tracker before = *tracker;
    tracker->pose = tracker->swept_pose = pose;
    tracker->swept_time = time;
    tracker->active = true;
    if (tracking_sweep(tracking, index, time, HULL_CAUSE_PLACE))
        return swept;
    *tracker = before;
    tracker->refused = true;
    return false;
}

bool hull_tracker_stop(const hull_tracking *tracking, size_t index, double time)
{
    if (index >= tracking->count)
        return false;
    hull_tracker *tracker = &tracking->trackers[index];
    bool swept = !tracker->active || hull_tracker_update(tracking, index, time);
    tracker_sweep sweep;
    tracking_prepare(&sweep, tracking, index, tracker->swept_time, HULL_CAUSE_STOP);
    hull_tracker_end_all(&sweep);
    tracker->active = false;
    return swept;
}

/* Each index has its own phase, so trackers of one rate fall due on different ticks. Multiples of
 * the golden ratio spread evenly for any number of them. */
static bool tracking_is_due(const hull_tracker *tracker, size_t index, double time)
{
    if (!(tracker->rate > 0) || !isfinite(tracker->rate * time))
        return true;
    double phase = (double)(uint32_t)((index + 1) * 0x9E3779B9u) * 0x1p-32;
    return floor(time * tracker->rate + phase) !=
           floor(tracker->swept_time * tracker->rate + phase);
}

/* A tracker that a moving thing comes near cannot wait: that motion will be gone next tick. */
static void tracking_choose(hull_tracking *tracking, double time)
{
    size_t allowance = tracking->budget ? tracking->budget : SIZE_MAX;
    size_t index = tracking->turn < tracking->count ? tracking->turn : 0;
    for (size_t i = 0; i < tracking->count; i++) {
        hull_tracker *tracker = &tracking->trackers[index];
        size_t next = index + 1 < tracking->count ? index + 1 : 0;
        bool due = tracker->active && allowance && tracking_is_due(tracker, index, time);
        if (due && --allowance == 0)
            tracking->turn = next;
        due = due || (tracker->active && hull_tracker_is_disturbed(tracking, tracker, time));
        tracker->stage = due ? TRACKER_DUE : TRACKER_IDLE;
        index = next;
    }
    tracking->time = time;
}

typedef struct tracking_hold {
    hull_event *events;
    size_t count, capacity;
} tracking_hold;

static void tracking_hold_event(void *user, const hull_event *event)
{
    tracking_hold *hold = user;
    if (hold->count < hold->capacity)
        hold->events[hold->count] = *event;
    hold->count++;
}

/* Sweeps a copy, and keeps it only if all its events could be held. */
static void tracking_sweep_ahead(const hull_tracking *tracking, size_t index)
{
    tracking_hold hold = {.events = NULL};
    if (tracking->events)
        hold = (tracking_hold){tracking->events + index * tracking->events_each, 0,
                               tracking->events_each};
    hull_tracker copy = tracking->trackers[index];
    tracker_sweep sweep;
    tracking_prepare(&sweep, tracking, index, tracking->time, HULL_CAUSE_MOVE);
    sweep.tracker = &copy;
    sweep.callback = tracking_hold_event;
    sweep.user = &hold;
    hull_tracker_sweep(&sweep);
    if (hold.count > hold.capacity)
        return;
    copy.stage = TRACKER_SWEPT;
    copy.held_events = (uint32_t)hold.count;
    tracking->trackers[index] = copy;
}

static void tracking_run_range(void *context, size_t first, size_t count)
{
    const hull_tracking *tracking = context;
    for (size_t index = first; index < first + count; index++) {
        if (tracking->trackers[index].stage == TRACKER_DUE)
            tracking_sweep_ahead(tracking, index);
    }
}

hull_job hull_tracking_begin(hull_tracking *tracking, double time)
{
    tracking_choose(tracking, time);
    return (hull_job){.run = tracking_run_range,
                      .context = tracking,
                      .count = tracking->count,
                      .scene = tracking->scene};
}

size_t hull_tracking_finish(hull_tracking *tracking)
{
    size_t swept = 0;
    for (size_t index = 0; index < tracking->count; index++) {
        hull_tracker *tracker = &tracking->trackers[index];
        if (tracker->stage == TRACKER_IDLE)
            continue;
        if (tracker->stage == TRACKER_DUE)
            tracking_sweep(tracking, index, tracking->time, HULL_CAUSE_MOVE);
        for (uint32_t i = 0; i < tracker->held_events && tracking->callback; i++)
            tracking->callback(tracking->user,
                               &tracking->events[index * tracking->events_each + i]);
        tracker->stage = TRACKER_IDLE;
        tracker->held_events = 0;
        swept++;
    }
    return swept;
}

size_t hull_tracking_update(hull_tracking *tracking, double time)
{
    tracking_choose(tracking, time);
    return hull_tracking_finish(tracking);
}
