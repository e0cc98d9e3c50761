/* A player on a playfield, moved a tick at a time by the runtime's own mover. It is plain data, so
 * a copy can try something else from the same spot. */
#ifndef PLAYABLE_BOT_H
#define PLAYABLE_BOT_H

#include "hull_mover.h"
#include "playfield.h"

/* What holds a player where it is, and so what it can do next. */
typedef enum stance {
    ON_GROUND,
    IN_LIQUID,
    ON_LADDER,
    IN_PUSHER,
    IN_AIR
} stance;

/* A jump, a fall or a push, whole: it can be flown again to draw it. */
typedef struct flight {
    hull_vec3 start;
    float rise;           /* How high it jumps. Zero only lets go. */
    float steering[2][2]; /* The level velocity that it wants, at first and after the turn. */
    float turn_time;
    bool uses_platforms;
    bool is_pushed; /* It starts in a pusher, and has only air control to steer with. */
} flight;

/* Whether a player has only to walk off. */
static inline bool is_plain_fall(const flight *plan)
{
    return plan->rise == 0 && plan->steering[1][0] == 0 && plan->steering[1][1] == 0;
}

typedef enum event_kind {
    EVENT_ARRIVES,
    EVENT_TOUCHES, /* An item or an exit. */
    EVENT_CAN_DIE,
    EVENT_FALLS_OUT,
    EVENT_STANDS_ON_SKY,
    EVENT_MEETS_SKY /* It walks into a wall of sky. */
} event_kind;

/* What came of something that a bot tried. */
typedef struct event {
    hull_vec3 position;
    uint32_t from;   /* The node where the bot set out. */
    uint32_t sensor; /* That it touched, or the pusher that it is in. */
    uint8_t kind, stance;
    bool has_flight;
    flight flight;
} event;

/* What all the bots that set out from one node have to tell. */
typedef struct logbook {
    event *events; /* A stb_ds array. */
    uint32_t from;
    bool met_platform; /* If not, doing without platforms would have changed nothing. */
    hull_vec3 **trail; /* If it is set, each tick adds its position to this stb_ds array. */
} logbook;

typedef struct bot {
    const playfield *level;
    logbook *log;
    hull_mover mover;
    stance stance;
    bool uses_platforms;
    bool is_blocked; /* In the last tick. */
    bool is_done;    /* It has died, left, been teleported or caught by a pusher, or is stuck. */
    uint32_t pusher; /* The sensor that it touched in the last tick, or HULL_NONE. */
    const flight *flight; /* While it is on one. */
} bot;

/* It is done at once if the player does not fit there. */
bot place_bot(const playfield *level, logbook *log, hull_vec3 position, bool uses_platforms);

/* Walks, swims or climbs by `offset` in one tick. */
void bot_move(bot *runner, dvec3 offset);

/* Logs where the bot is, or if it is in the air, where it comes down. Returns it as it is there. */
bot bot_settle(const bot *runner);

/* Logs where the flight ends, and returns the bot as it is there. */
bot fly(const playfield *level, logbook *log, const flight *plan);

#define MOST_NEAR_SOLIDS 32u

/* Lists the solids of stations that `shape` passes through on its way by `offset`. */
uint32_t list_station_solids(const bot *runner, hull_shape shape, dvec3 offset,
                             hull_crossing crossings[MOST_NEAR_SOLIDS]);

#endif
