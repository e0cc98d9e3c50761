/* How the player moves. This decides the velocity, and hull_mover.h does the collision. */
#ifndef HULLWALK_PLAYER_H
#define HULLWALK_PLAYER_H

#include "hull_mover.h"
#include "level.h"

/* The game always advances by this many seconds, whatever the frame rate. */
#define TICK (1.0f / 60)

/* What is asked of the player for one tick. */
typedef struct controls {
    float forward, right; /* From -1 to 1. */
    bool jump, crouch;    /* Up and down, in water or in flight. */
    bool slow;
} controls;

typedef enum gait {
    GAIT_WALKING, /* Or falling. */
    GAIT_SWIMMING,
    GAIT_CLIMBING,
    GAIT_FLYING /* Through walls, and unnoticed by entities. */
} gait;

/* Start from {0}, and place it. */
typedef struct player {
    hull_mover mover;
    float pitch, yaw; /* In degrees. */
    gait gait;
    bool is_capsule, is_crouched;
    hull_water water;
    hull_hit blocker; /* The last wall or ceiling in the way, if `blocker.blocked`. */

    hull_vec3 ladder_way; /* While climbing: level, and towards the ladder. */
    float leap_seconds;   /* For so long, water and ladders have no hold. */
    float eye_lag;        /* How far the eye is above its place, after a step or a crouch. */
    hull_vec3 eye_before; /* At the start of the tick. */
} player;

hull_mover_def player_def(const player *self);
/* About the player's origin, and the same for both shapes. */
hull_aabb player_box(const player *self);

/* Puts the player at the nearest free place. If there is none near, it returns false and leaves the
 * player flying at `position`. */
bool player_place(player *self, const hull_scene *scene, hull_vec3 position);
void player_turn(player *self, float pitch_change, float yaw_change);

/* Call before anything moves or carries the player in a tick. */
void player_begin_tick(player *self);
/* Returns false if the player is stuck in a solid, and has been left flying. */
bool player_move(player *self, const baked_level *map, controls asked);

/* `blend` runs from 0 at the start of the last tick to 1 at its end. */
hull_vec3 player_eye(const player *self, float blend);

#endif
