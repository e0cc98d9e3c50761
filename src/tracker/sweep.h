/* One sweep of one tracker. */
#ifndef HULL_TRACKERS_SWEEP_H
#define HULL_TRACKERS_SWEEP_H

#include "../base/vector.h"

#include "../hull_tracker.h"

/* A stretch of a sweep that is spent inside one thing. */
typedef struct tracker_span {
    hull_thing thing;
    struct tracker_boundary {
        double at; /* From 0 to 1 along the stretch that was searched. */
        hull_vec3 normal;
        uint32_t probe, surface;
    } entry, exit;
} tracker_span;

enum {
    TRACKER_MAX_SPANS = 48
};

typedef struct tracker_sweep {
    const hull_tracking *tracking;
    hull_tracker *tracker;
    uint32_t index;
    double time;
    hull_event_cause cause;
    void (*callback)(void *user, const hull_event *event);
    void *user;

    /* The stretch being searched runs from this fraction of the sweep to its end. */
    double first;
    /* Buffers may fill. The spans are complete only up to here, as a fraction of the stretch. */
    double horizon;
    /* The tolerance, as a fraction of the stretch. A shorter gap does not split a span. */
    double slack;
    bool disturbed;   /* A moving thing comes near, */
    hull_aabb bounds; /* that is, within these bounds of the whole sweep. */
    uint32_t span_count;
    tracker_span spans[TRACKER_MAX_SPANS];
} tracker_sweep;

static inline uint32_t tracker_contents(const hull_tracker *tracker)
{
    return tracker->contents ? tracker->contents : HULL_CONTENTS_TRIGGER;
}

static inline bool tracker_same_thing(const hull_tracker *tracker, const hull_thing *a,
                                      const hull_thing *b)
{
    if (a->object != b->object)
        return false;
    return tracker->by_solid ? a->solid == b->solid : a->model != 0 || a->contents == b->contents;
}

/* ---- spans.c ---- */

/* Where a probe is at a fraction of the sweep. HULL_NONE gives the tracker's origin. */
hull_vec3 hull_tracker_position(const hull_tracker *tracker, uint32_t probe, double fraction);
/* Whether one of this tick's motions comes near what is left of the tracker's path. */
bool hull_tracker_is_disturbed(const hull_tracking *tracking, const hull_tracker *tracker,
                               double time);
/* Fills in the spans from sweep->first on. Returns false if a query was refused. */
bool hull_tracker_find_spans(tracker_sweep *sweep);

/* ---- events.c ---- */

/* Sweeps from swept_pose to pose. The fields up to `user` must be set. Returns false, having
 * changed only tracker->refused, if something is not valid. */
bool hull_tracker_sweep(tracker_sweep *sweep);
void hull_tracker_end_all(tracker_sweep *sweep);

#endif
