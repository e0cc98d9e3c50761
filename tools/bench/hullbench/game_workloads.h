/* What a game calls, as seeded workloads in a scene that holds every model of a map. */
#ifndef HULLBENCH_GAME_WORKLOADS_H
#define HULLBENCH_GAME_WORKLOADS_H

#include "contender.h"

/* What blocks, apart from the bodies of a busy scene. */
#define GAME_CONTENTS (HULL_CONTENTS_SOLID | HULL_CONTENTS_WINDOW)

/* The player's shapes are centred, 32 wide and 56 tall. */
typedef enum game_shape {
    GAME_LINE,
    GAME_BOX,
    GAME_CAPSULE,
    GAME_TURNED_BOX /* By 30 degrees, about the vertical. */
} game_shape;

typedef enum game_motion {
    MOTION_RAY,   /* From the air, 4096 units in any direction. */
    MOTION_SWEEP, /* From the air, 512 units in any direction. */
    MOTION_MOVE,  /* From rest on a floor, 2 to 32 units: half level, a quarter down. */
    MOTION_SUNK,  /* Still, 2 units into a floor. */
    MOTION_RUN    /* PLAYERS players run for a second and a half, and turn twice a second. */
} game_motion;

typedef struct game_recipe {
    call_kind call;
    game_shape shape;
    game_motion motion;
} game_recipe;

/* `count` is not used for MOTION_RUN. In a busy scene every blocking model but the world is moved
 * and turned, and each player has a body. Its calls are those of the plain scene, except where one
 * of those things is in the way. */
workload game_workload(const hull_world *world, game_recipe recipe, uint32_t count, bool busy);
void game_workload_free(workload *work);

#endif
