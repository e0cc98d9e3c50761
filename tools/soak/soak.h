/* Seeded bots that run and jump through a map, among its moving doors and lifts. */
#ifndef SOAK_H
#define SOAK_H

#include "common/random.h"
#include "hull_mover.h"

/* Quake's. */
#define SOAK_GRAVITY 800.0
#define SOAK_RUN_SPEED 320.0
#define SOAK_JUMP_SPEED 270.0f

typedef enum soak_fault {
    SOAK_INSIDE,   /* In a solid, by the runtime's test or by the BSP's. */
    SOAK_OUTSIDE,  /* No longer in the closed space where it started. */
    SOAK_WEDGED,   /* Unable to move at all, or hanging in the air where it cannot jump. */
    SOAK_STALLED,  /* Stopped, though the way that it was going is open. */
    SOAK_BALKED,   /* Held up by a step that it could have climbed. */
    SOAK_RESTLESS, /* Shaking, where it should have come to rest. */
    SOAK_THROWN,   /* Moved further than its velocity would take it. */
    SOAK_FAULT_KINDS
} soak_fault;

typedef struct soak_bot {
    hull_mover_def def;
    hull_mover mover;
    uint32_t space; /* Where it started, as hull_space_at has it. */
    dvec3 heading;  /* Its speed too. */
    double turn_time, life_time;
    double still_time; /* How long it has been within a unit of `anchor`, */
    double hung_time;  /* and how much of that in the air. */
    double wedged_time;
    hull_vec3 anchor;
    bool has_rested; /* Its rest has been checked, at this anchor and heading. */
} soak_bot;

typedef struct soak_counts {
    uint64_t ticks, spawns, jumps, steps, contacts, pushes, crushes;
    uint64_t faults[SOAK_FAULT_KINDS];
} soak_counts;

typedef struct soak_options {
    uint64_t ticks, seed; /* A tick is one move of one bot. */
    /* Told of each fault, with the bot as it was before the tick. May be NULL. */
    void (*on_fault)(soak_fault fault, const soak_bot *before, const soak_bot *after,
                     float seconds);
} soak_options;

/* Returns false if no bot fits anywhere. For use under a heap. */
bool soak_run(const hull_world *world, const soak_options *options, soak_counts *counts);

/* ---- checks.c and steps.c ---- */

hull_vec3 soak_centre(const soak_bot *bot);
bool soak_is_inside(const hull_scene *scene, const hull_world *world, const soak_bot *bot);
bool soak_is_outside(const hull_world *world, const soak_bot *bot);
bool soak_is_wedged(const hull_scene *scene, const soak_bot *bot);
/* `before` has the velocity that the bot was given for a tick of `seconds`. */
bool soak_is_stalled(const hull_scene *scene, const soak_bot *before, const soak_bot *after,
                     float seconds);
bool soak_is_balked(const hull_scene *scene, const soak_bot *before, const soak_bot *after,
                    float seconds);
bool soak_is_thrown(const soak_bot *before, const soak_bot *after, const hull_mover_report *report,
                    float seconds);
/* Whether the bot would shake for ever if it kept to its heading, or if it stood still. */
bool soak_is_restless(const hull_scene *scene, const soak_bot *bot, float seconds);

#endif
