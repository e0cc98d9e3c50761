/* Turns a sweep's spans into begins and ends, in order of time. */
#include "sweep.h"

/* A stretch that filled the list ends at this share of the way to the last span that fitted, so
 * that the next does not start on a surface. */
#define TRACKER_CUT (63.0 / 64)
/* Where so much overlaps that no stretch is short enough, it goes on by this share of the sweep. */
#define TRACKER_CROWDED_STEP (1.0 / 64)

static void tracker_report(const tracker_sweep *sweep, hull_event_kind kind, hull_event_cause cause,
                           const hull_thing *thing, const tracker_boundary *boundary)
{
    const hull_tracker *tracker = sweep->tracker;
    if (!sweep->callback || (kind == HULL_EVENT_END && tracker->skips_ends))
        return;
    double fraction = sweep->first + boundary->at * (1 - sweep->first);
    double time = tracker->swept_time + fraction * (sweep->time - tracker->swept_time);
    hull_event event = {
        .thing = *thing,
        .time = dmin(time, sweep->time),
        .kind = (uint32_t)kind,
        .cause = (uint32_t)cause,
        .tracker = sweep->index,
        .probe = boundary->probe,
        .position = hull_tracker_position(tracker, boundary->probe, fraction),
        .normal = boundary->normal,
        .surface = boundary->surface,
    };
    sweep->callback(sweep->user, &event);
}

/* For each thing that the tracker is inside, the span that says when it leaves. */
typedef struct tracker_stays {
    const tracker_span *spans[HULL_TRACKER_MAX_THINGS];
} tracker_stays;

static void tracker_end(tracker_sweep *sweep, tracker_stays *stays, uint32_t place,
                        hull_event_cause cause, const tracker_boundary *boundary)
{
    hull_tracker *tracker = sweep->tracker;
    hull_thing thing = tracker->things[place];
    tracker->thing_count--;
    for (uint32_t i = place; i < tracker->thing_count; i++) {
        tracker->things[i] = tracker->things[i + 1];
        stays->spans[i] = stays->spans[i + 1];
    }
    tracker->things[tracker->thing_count] = (hull_thing){0};
    tracker_report(sweep, HULL_EVENT_END, cause, &thing, boundary);
}

static void tracker_begin(tracker_sweep *sweep, tracker_stays *stays, const tracker_span *span)
{
    hull_tracker *tracker = sweep->tracker;
    for (uint32_t i = 0; i < tracker->thing_count; i++) {
        if (tracker_same_thing(tracker, &tracker->things[i], &span->thing))
            return;
    }
    if (tracker->thing_count == HULL_TRACKER_MAX_THINGS) {
        tracker->crowded = true;
        return;
    }
    hull_thing *thing = &tracker->things[tracker->thing_count];
    stays->spans[tracker->thing_count++] = span;
    *thing = span->thing;
    hull_object_def def;
    if (hull_scene_get(sweep->tracking->scene, thing->object, &def))
        thing->user = def.user;
    tracker_report(sweep, HULL_EVENT_BEGIN, sweep->cause, thing, &span->entry);
}

/* Ends, earliest first, the stays that are over before `until`. */
static void tracker_end_before(tracker_sweep *sweep, tracker_stays *stays, double until)
{
    for (;;) {
        uint32_t earliest = HULL_NONE;
        double soonest = until;
        for (uint32_t i = 0; i < sweep->tracker->thing_count; i++) {
            if (stays->spans[i] && stays->spans[i]->exit.at < soonest) {
                soonest = stays->spans[i]->exit.at;
                earliest = i;
            }
        }
        if (earliest == HULL_NONE)
            return;
        tracker_end(sweep, stays, earliest, sweep->cause, &stays->spans[earliest]->exit);
    }
}

/* Matches what the tracker was inside to the spans at the start, and ends what has none. If the
 * list of spans is not complete, a missing one proves nothing. */
static void tracker_resume(tracker_sweep *sweep, tracker_stays *stays, bool complete)
{
    const hull_tracker *tracker = sweep->tracker;
    for (uint32_t place = 0; place < tracker->thing_count;) {
        const hull_thing *thing = &tracker->things[place];
        for (uint32_t i = 0; i < sweep->span_count && !stays->spans[place]; i++) {
            const tracker_span *span = &sweep->spans[i];
            if (span->entry.at <= sweep->slack && tracker_same_thing(tracker, &span->thing, thing))
                stays->spans[place] = span;
        }
        hull_object_def def;
        bool removed =
            !stays->spans[place] &&
            (!hull_scene_get(sweep->tracking->scene, thing->object, &def) || def.disabled);
        if (removed || (complete && !stays->spans[place]))
            tracker_end(sweep, stays, place, removed ? HULL_CAUSE_REMOVAL : sweep->cause,
                        &tracker_no_boundary);
        else
            place++;
    }
}

/* Reports the stretch up to `cut`. An exit within the tolerance of the cut may be only a seam
 * between two brushes, so it is left for the next stretch or sweep to confirm. */
static void tracker_play(tracker_sweep *sweep, double cut, bool complete)
{
    tracker_stays stays = {{NULL}};
    tracker_resume(sweep, &stays, complete);
    for (uint32_t i = 0; i < sweep->span_count && sweep->spans[i].entry.at <= cut; i++) {
        tracker_end_before(sweep, &stays, dmin(sweep->spans[i].entry.at, cut - sweep->slack / 2));
        tracker_begin(sweep, &stays, &sweep->spans[i]);
    }
    tracker_end_before(sweep, &stays, cut - sweep->slack / 2);
}

static bool tracker_is_valid(const tracker_sweep *sweep)
{
    const hull_tracker *tracker = sweep->tracker;
    dvec3 position = dvec_from(tracker->pose.position);
    return isfinite(sweep->time) && sweep->time >= tracker->swept_time &&
           isfinite(dvec_dot(position, position)) &&
           tracker->thing_count <= HULL_TRACKER_MAX_THINGS;
}

bool hull_tracker_sweep(tracker_sweep *sweep)
{
    hull_tracker *tracker = sweep->tracker;
    for (sweep->first = 0; sweep->first < 1;) {
        if (!tracker_is_valid(sweep) || !hull_tracker_find_spans(sweep)) {
            tracker->refused = true;
            return false;
        }
        double left = 1 - sweep->first;
        double cut = dmin(sweep->horizon * TRACKER_CUT, 1);
        /* On a path of astronomical length, a short stretch would round to none. */
        bool complete = isinf(sweep->horizon) || (cut > sweep->slack && cut * left > DBL_EPSILON);
        if (!complete) {
            tracker->crowded = true;
            cut = dmin(dmax(TRACKER_CROWDED_STEP / left, sweep->slack), 1);
        }
        if (sweep->span_count || tracker->thing_count)
            tracker_play(sweep, cut, complete);
        sweep->first = cut < 1 ? sweep->first + cut * left : 1;
    }
    tracker->swept_pose = tracker->pose;
    tracker->swept_time = sweep->time;
    return true;
}

void hull_tracker_end_all(tracker_sweep *sweep)
{
    tracker_stays stays = {{NULL}};
    sweep->first = 0;
    while (sweep->tracker->thing_count)
        tracker_end(sweep, &stays, 0, sweep->cause, &tracker_no_boundary);
}
