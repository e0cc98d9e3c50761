/* A workload is a list of calls, and a contender is a library that can make them: ours, or a peer.
 */
#ifndef HULLBENCH_CONTENDER_H
#define HULLBENCH_CONTENDER_H

#include "hull_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each call is summed up in one number, its answer, by which two contenders are compared. */
typedef enum call_kind {
    CALL_WORLD_TRACE, /* The fraction of the closest hit, or 1. No scene is used. */
    CALL_WORLD_BATCH, /* The same, from hull_trace_many. */
    CALL_TRACE,       /* The same, in the scene. */
    CALL_MULTI,       /* The same, from a sorted list of every hit. */
    CALL_ANY,         /* 1 if anything is in the way, or 0. */
    CALL_DEPTH,       /* The deepest of all overlaps at the start, in map units, or 0. */
    CALL_TICK         /* 1 if the player is then on the ground, or 0. */
} call_kind;

enum {
    PLAYERS = 64
};

#define TICK_SECONDS (1.0f / 60)
#define GRAVITY 800.0f

typedef struct segment {
    hull_vec3 start, end;
} segment;

typedef struct workload {
    call_kind call;
    uint32_t count; /* Zero if the map has no room for it. */
    hull_shape shape;
    /* One for each call. Ticks go to the players in turn, and have one for each player's start. */
    segment *segments;
    hull_vec3 *velocities; /* For each tick, how the player runs if it is on the ground. */

    /* A peer was given its solids when it was opened, and needs none of the rest. */
    hull_channel channel;
    const hull_world *world;
    hull_scene *scene;
    hull_object bodies[PLAYERS]; /* Zeros, unless the scene is busy. */
} workload;

typedef struct contender contender;

/* Returns the answer. A round makes its calls in order, from zero. */
typedef float contender_call(contender *self, uint32_t index);

struct contender {
    const char *name;
    /* Does what is not timed, such as putting the players back at their starts. */
    contender_call *(*start_round)(contender *self, const workload *work);
    void (*close)(contender *self);
};

/* The runtime. */
contender *ours_open(void);

#ifdef __cplusplus
}
#endif

#endif
