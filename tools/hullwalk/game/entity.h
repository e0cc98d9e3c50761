/* One of a map's entities in play. spawn.c makes them, and entities.c says how they behave. */
#ifndef HULLWALK_ENTITY_H
#define HULLWALK_ENTITY_H

#include "common/mechanisms.h"
#include "hull_scene.h"

/* How an entity takes part in a chain of targets, apart from any mechanism that it is. */
typedef enum entity_role {
    ROLE_NONE,
    ROLE_TRIGGER, /* Fires when it is touched, or targeted. */
    ROLE_RELAY,   /* Fires when it is targeted. */
    ROLE_COUNTER, /* Fires once, when it has been targeted often enough. */
    ROLE_MANAGER  /* A relay whose keys are its targets, and their values the delays. */
} entity_role;

typedef enum entity_phase {
    PHASE_AT_REST,
    PHASE_GOING,
    PHASE_AT_FAR_END,
    PHASE_RETURNING
} entity_phase;

/* All that changes in play. */
typedef struct entity_state {
    entity_phase phase; /* A train is at rest or going. */
    float progress;     /* Of a door, a button or a lift: 0 at rest, and 1 at the far end. */
    float pause;        /* Seconds until it returns, leaves a stop, or can fire again. */
    bool is_reversed;   /* A door swings the other way; a lift has swapped its two ends. */
    hull_vec3 offset;   /* Of a train, from where it was drawn. */
    uint32_t stop;      /* That a train was last at, or HULL_NONE. */
    uint32_t uses;      /* That a counter has had. */
    bool is_firing;     /* Its targets are yet to hear of it, */
    float firing_age;   /* and it fired so many seconds ago. */
    bool is_spent;      /* It will not fire again. */
    bool is_hidden;     /* Not in the scene, for now. */
    bool is_removed;    /* For good. */
} entity_state;

typedef struct entity {
    uint32_t number; /* In the hull. */
    const char *classname;
    mechanism does;
    entity_role role;
    hull_object object; /* Zero if it has nothing in the scene. */
    hull_vec3 origin;   /* Of that object, as drawn. */

    uint32_t next_linked; /* Doors that move as one form a ring. Any other entity names itself. */
    bool ignores_touch;   /* It must be shot, unlocked or targeted. */
    bool is_shootable;
    bool fires_once;
    bool swings_away; /* From the player, whichever side that is on. */

    entity_state state;
    hull_pose pose_before; /* At the start of the tick, for drawing between ticks. */
} entity;

#endif
