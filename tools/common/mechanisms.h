/* What a map's entities do, read from their keys as the Quake family of games reads them. It moves
 * nothing itself, and uses only the public API, so a game may copy it. */
#ifndef TOOLS_MECHANISMS_H
#define TOOLS_MECHANISMS_H

#include "hull.h"

typedef enum mechanism_kind {
    MECHANISM_NONE,
    MECHANISM_DOOR,
    MECHANISM_BUTTON,
    MECHANISM_LIFT,
    MECHANISM_TRAIN,
    MECHANISM_BREAKABLE, /* Solid until it is shot, or removed by another entity. */
    MECHANISM_TELEPORTER,
    MECHANISM_PUSHER,
    MECHANISM_HURT,
    MECHANISM_EXIT
} mechanism_kind;

/* A field that does not belong to the kind is zero. */
typedef struct mechanism {
    mechanism_kind kind;
    hull_aabb bounds; /* Where it was drawn, in world space. */
    bool is_named;    /* It has a targetname, so it may wait for another entity to set it off. */
    /* It may be switched off or removed, or is missing from some skill level or mode of play. */
    bool may_be_absent;

    /* A door, a button or a lift goes from `rest` to `far` by way of `via`, which is `rest` unless
     * the path has a corner. They are offsets from where it was drawn. A lift rests at the bottom
     * unless it is named. */
    hull_vec3 rest, via, far;
    hull_vec3 swing; /* For a door that turns instead: its pitch, yaw and roll when open. */
    float speed;     /* In units or degrees a second. Trains have one too. */
    float wait;      /* Seconds before it comes back. Negative if it never does. */
    bool toggles;    /* Being set off again undoes the last time. */

    hull_vec3 destination; /* Of a teleporter: for the player's origin. */
    float yaw;             /* Which way the player then faces. */
    hull_vec3 velocity;    /* That a pusher gives. */
    bool kills_at_once;    /* A trigger that hurts less can be walked through. */
} mechanism;

/* `game` is mapcc's name for it, as in mapcc_result. Jump pads aim by `gravity`. */
mechanism read_mechanism(const hull_world *world, uint32_t entity, const char *game, float gravity);

/* The first entity from `first` on that this one's "target" names, or HULL_NONE. A train's is its
 * first stop, and a stop's is the next. */
uint32_t find_target(const hull_world *world, uint32_t entity, uint32_t first);

/* How far a train is from where it was drawn, when it stands at a stop. */
hull_vec3 train_offset(const hull_world *world, uint32_t train, uint32_t stop, const char *game);

/* Whether its class fits a pattern in small letters, in which '*' stands for any text. */
bool is_a(const hull_world *world, uint32_t entity, const char *pattern);
/* Its "spawnflags". */
uint32_t entity_flags(const hull_world *world, uint32_t entity);
/* A key as a number, or `usual` if it is missing or zero. */
float entity_number(const hull_world *world, uint32_t entity, const char *key, float usual);
/* The way that a point entity faces, in degrees. */
float entity_yaw(const hull_world *world, uint32_t entity);

#define USUAL_GRAVITY 800.0f
/* Worldspawn's "gravity", if it has a sound one. */
float level_gravity(const hull_world *world);

/* Whether it is something for a player to pick up. */
bool is_item(const hull_world *world, uint32_t entity);

#define LAST_SPAWN_RANK 3
/* Zero if players do not start at this entity. Otherwise lower is a better place to start from. */
int spawn_rank(const hull_world *world, uint32_t entity);

#endif
