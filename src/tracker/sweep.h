/* One sweep of one tracker: from where it was last swept, to its pose.
 *
 * spans.c finds each crossing of a solid, span_list.c merges a thing's crossings into *spans*, and
 * events.c reports the ends of those. If the spans do not all fit, the sweep is taken in several
 * *stretches*, each starting about where the last one's list filled up. */
#ifndef HULL_TRACKER_SWEEP_H
#define HULL_TRACKER_SWEEP_H

#include "../base/vector.h"

#include "../hull_tracker.h"

/* One crossing of one solid of a thing. The broad phase offers solids in no fixed order, so ties
 * between crossings are settled by these, in this order. */
typedef struct tracker_source {
    uint32_t search; /* Counts the searches of a round: by probe, and then by moving thing. */
    float fraction;  /* Where it is entered, along that search's cast. */
    double rank;     /* Of that contact. */
    uint64_t order;  /* hull_solid_order. */
} tracker_source;

/* Where a probe enters or leaves a thing. */
typedef struct tracker_boundary {
    double at; /* From 0 to 1 along the stretch that was searched. */
    hull_vec3 normal;
    uint32_t probe, surface;
} tracker_boundary;

/* For a begin or an end at the start of a stretch, where no probe crossed a surface. */
static const tracker_boundary tracker_no_boundary = {.probe = HULL_NONE, .surface = HULL_NONE};

/* A part of a stretch that is spent inside one thing. */
typedef struct tracker_span {
    hull_thing thing;
    tracker_boundary entry, exit;
    /* Of the crossings that it is made of: those that gave its boundaries, and the last. */
    tracker_source entry_source, exit_source, last_source;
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
    /* If some spans did not fit, they start no sooner than this fraction of the stretch. */
    double horizon;
    /* The tolerance, as a fraction of the stretch. A shorter gap does not split a span. */
    double slack;
    bool disturbed;   /* A moving thing comes near, */
    hull_aabb bounds; /* that is, within these bounds of the whole sweep. */
    /* In this round of searches: a crossing did not fit, and a crossing changed the spans. */
    bool has_left_out, has_changed;
    uint32_t search_count;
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

/* ---- span_list.c ---- */

/* Joins a span to those of the same thing that it meets. If there is no room, the span that starts
 * last is left out. Adding one twice changes nothing. */
void hull_tracker_add_span(tracker_sweep *sweep, const tracker_span *span);
/* A fraction past which no crossing can join the spans, or start before the last of them. */
double hull_tracker_spans_reach(const tracker_sweep *sweep);
/* Puts the spans in the order in which they begin. */
void hull_tracker_sort_spans(tracker_sweep *sweep);

/* ---- spans.c ---- */

/* Where a probe is at a fraction of the sweep. HULL_NONE gives the tracker's origin. */
hull_vec3 hull_tracker_position(const hull_tracker *tracker, uint32_t probe, double fraction);
/* Whether one of this tick's motions comes near what is left of the tracker's path. */
bool hull_tracker_is_disturbed(const hull_tracking *tracking, const hull_tracker *tracker,
                               double time);
/* Fills in the earliest spans from sweep->first on, each one whole. Returns false if a query was
 * refused. */
bool hull_tracker_find_spans(tracker_sweep *sweep);

/* ---- events.c ---- */

/* Sweeps from swept_pose to pose. The fields up to `user` must be set. Returns false, having
 * changed only tracker->refused, if something is not valid. */
bool hull_tracker_sweep(tracker_sweep *sweep);
void hull_tracker_end_all(tracker_sweep *sweep);

#endif
