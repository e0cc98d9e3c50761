/* Overlap events. A tracker follows points or shapes on one of the game's objects, and reports when
 * they enter and leave things, however fast they move. Optional; see docs/gameplay.md.
 *
 * Times are the game's clock, in seconds, and must not go back. */
#ifndef HULL_TRACKER_H
#define HULL_TRACKER_H

#include "hull_job.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a tracker enters and leaves. An object is one thing, however many brushes it has, except
 * that a world (model 0) is one for each kind of contents: its water, its lava, its walls. */
typedef struct hull_thing {
    hull_object object;
    uint64_t user;     /* The object's, which outlives it here. */
    uint32_t entity;   /* HULL_NONE for a game's shape. */
    uint32_t model;    /* Likewise. */
    uint32_t solid;    /* The one by which it was entered. */
    uint32_t contents; /* Of that solid. */
    uint32_t reserved[4];
} hull_thing;

typedef enum hull_event_kind {
    HULL_EVENT_BEGIN = 0, /* The first probe entered the thing. */
    HULL_EVENT_END = 1    /* The last probe left it. */
} hull_event_kind;

typedef enum hull_event_cause {
    HULL_CAUSE_MOVE = 0,   /* The tracker or the thing moved, or the thing appeared. */
    HULL_CAUSE_PLACE = 1,  /* hull_tracker_place */
    HULL_CAUSE_STOP = 2,   /* hull_tracker_stop */
    HULL_CAUSE_REMOVAL = 3 /* The thing's object was removed or disabled. */
} hull_event_cause;

typedef struct hull_event {
    hull_thing thing;
    double time;
    uint32_t kind;      /* A hull_event_kind. */
    uint32_t cause;     /* A hull_event_cause. */
    uint32_t tracker;   /* Its index. */
    uint32_t probe;     /* The one that crossed the thing's surface, or HULL_NONE if none did. */
    hull_vec3 position; /* Of that probe then, or else of the tracker. */
    hull_vec3 normal;   /* Out of that surface, or zero. */
    uint32_t surface;   /* For hull_get_surface, or HULL_NONE. */
    uint32_t reserved[3];
} hull_event;

/* A point or a shape on a tracked object. All zeros is the point at its origin. */
typedef struct hull_tracker_probe {
    hull_vec3 offset; /* Turns with the object. So does the shape, unless it is HULL_SHAPE_BOX. */
    hull_shape shape;
    uint32_t reserved[1];
} hull_tracker_probe;

#define HULL_TRACKER_MAX_THINGS 16

/* Plain data: a copy is a snapshot, and hull_save.h takes it to another process. All zeros is a
 * tracker that is not in use. */
typedef struct hull_tracker {
    /* The game sets these. */
    hull_pose pose;                   /* Where the object is now. Set it every tick. */
    uint32_t contents;                /* What it notices. Zero means HULL_CONTENTS_TRIGGER. */
    const hull_tracker_probe *probes; /* NULL means the point at its origin. */
    const hull_filter *filter;        /* May be NULL. */
    hull_object self;                 /* The object's own body in the scene, which it ignores. */
    uint64_t user;
    uint32_t probe_count;
    float rate;      /* Sweeps a second. Zero means at every update. */
    bool skips_ends; /* Reports begins only. */
    bool by_solid;   /* Takes each brush or triangle as a thing of its own. */
    uint8_t reserved[30];

    /* The game may read these. */
    hull_pose swept_pose; /* How far its path has been swept, */
    uint32_t thing_count;
    double swept_time;                          /* and until when. */
    hull_thing things[HULL_TRACKER_MAX_THINGS]; /* What it is inside. */
    bool active;
    /* These two stay set until the game clears them. */
    bool crowded; /* It was inside too many things at once, and may have missed something. */
    bool refused; /* A pose, probe or time was not valid, and that sweep was put off. */

    /* Private. */
    uint8_t stage;
    uint32_t held_events;
    uint64_t reserved_state[8];
} hull_tracker;

/* A move of a thing, so that one that passes over a tracker within a tick is noticed. */
typedef struct hull_motion {
    hull_object object;
    double time; /* When it arrived. */
    hull_pose from, to;
    hull_aabb bounds; /* Of the object at both poses. */
    uint32_t contents;
    uint32_t reserved[3];
} hull_motion;

/* hull_scene_move, which also describes the move in `motion`. After a failure that is all zeros,
 * and harmless. */
HULL_API bool hull_scene_move_tracked(hull_scene *scene, hull_object object, hull_pose pose,
                                      double time, hull_motion *motion);

/* The manager: an array of trackers, and where their events go. */
typedef struct hull_tracking {
    const hull_scene *scene;
    hull_tracker *trackers;
    size_t count;
    /* Gets each tracker's events in order of time, and the trackers in order of index. It must not
     * change the scene or the trackers: note what is to be done, and do it after the update. */
    void (*callback)(void *user, const hull_event *event);
    void *user;
    /* This tick's moves of things, at most one for each object. Older ones are ignored. */
    const hull_motion *motions;
    size_t motion_count;
    /* The most trackers to sweep in one update, taking turns. Zero means no limit. */
    size_t budget;
    /* Only for hull_tracking_begin: `count` times `events_each` events, to hold until the
     * finish. */
    hull_event *events;
    size_t events_each;

    /* Private; start them at zero. */
    size_t turn;
    double time;
    void *reserved[4];
} hull_tracking;

/* These three take a tracker's index, and return false if it, a pose, a probe or the time is not
 * valid. Each first sweeps what is left of the path, up to the tracker's `pose`. */

/* Sweeps one active tracker now, whatever its rate. */
HULL_API bool hull_tracker_update(const hull_tracking *tracking, size_t index, double time);
/* Starts a tracker at `pose`, or teleports it there. Nothing on the way is noticed. */
HULL_API bool hull_tracker_place(const hull_tracking *tracking, size_t index, hull_pose pose,
                                 double time);
/* Ends all that the tracker is inside, even if it returns false, and makes it inactive. */
HULL_API bool hull_tracker_stop(const hull_tracking *tracking, size_t index, double time);

/* Sweeps every active tracker that is due, from where it was last swept to its `pose`, and returns
 * how many. */
HULL_API size_t hull_tracking_update(hull_tracking *tracking, double time);

/* The same update in two steps, with the same events. Run the job on any threads, leaving the
 * trackers and the scene alone meanwhile. Then finish, which makes the callbacks, and itself sweeps
 * any tracker that the job did not reach or whose events did not fit. */
HULL_API hull_job hull_tracking_begin(hull_tracking *tracking, double time);
HULL_API size_t hull_tracking_finish(hull_tracking *tracking);

#ifdef __cplusplus
}
#endif

#endif
