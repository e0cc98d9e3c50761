/* The mover: takes a box or a capsule through a scene as a player or a monster goes. It slides,
 * climbs stairs, keeps to the ground and rides platforms. Acceleration, gravity and friction are
 * the game's. Optional; see docs/gameplay.md.
 *
 * All but hull_mover_push_group only read the scene, so threads may move different movers at
 * once. */
#ifndef HULL_MOVER_H
#define HULL_MOVER_H

#include "hull_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a mover is, and what it can do. Only `shape` is required. */
typedef struct hull_mover_def {
    hull_shape shape;          /* Anything but a point. */
    hull_channel channel;      /* Zero is HULL_MASK_PLAYER. */
    const hull_filter *filter; /* May be NULL. */
    hull_object self;          /* The mover's own body in the scene, which it ignores. */
    /* For these three distances zero is the default, and a negative number is none. */
    float step_height;   /* The highest step that it walks up: 18. */
    float snap_distance; /* The deepest drop that it walks down without falling: step_height. */
    float max_unstick;   /* How far it may be moved to get it out of a solid: 32. */
    /* The least normal.z of ground, at most 1. Zero means 0.7, a slope of 45.6 degrees. */
    float min_ground_z;
    bool flying;             /* Only slide, and never stand: for swimming, ladders and flight. */
    bool steps_in_air;       /* Also climbs steps while it jumps, falls or is `flying`. */
    bool lands_while_rising; /* Lands on a slope that it meets on its way up. */
    /* Its velocity follows the ground: it flies off the top of a ramp, and a landing takes only
     * the part that leads into the ground. */
    bool keeps_slope_velocity;
    bool steep_is_wall; /* In the air, too steep a slope gives it no lift. Not while `flying`. */
    uint8_t padding[3];
    /* With keeps_slope_velocity, it flies off a crest if it is rising faster than this. Zero means
     * 180 units a second, and a negative number any speed. */
    float launch_speed;
    uint8_t reserved[20];
} hull_mover_def;

/* What a mover stands on. All zeros in the air. */
typedef struct hull_ground {
    hull_object object;
    const char *texture;
    hull_vec3 normal;
    hull_vec3 point;
    hull_vec3 velocity; /* At which it last carried the mover. Add it to a jump if you wish. */
    hull_vec3 pushed;   /* How far hull_mover_push has carried it since. */
    hull_pose pose;     /* Where the object was when the mover last moved. */
    float footing; /* The height that steps are measured from, above the mover's lowest point. */
    uint32_t contents, surface_flags, surface, solid, entity;
    bool perched; /* On the lip of a step or in a groove, rather than on a face. */
    uint8_t padding[3];
    uint32_t birth, changes; /* Private: they tell the object from another with its handle. */
    float climb; /* The velocity.z that it gave the mover. Zero without keeps_slope_velocity. */
    uint8_t reserved[8];
} hull_ground;

/* All the state there is: a copy is a snapshot. hull_save.h makes one for another process. */
typedef struct hull_mover {
    hull_vec3 position;
    /* In units a second, relative to the ground. On the ground z comes back as ground.climb; set it
     * above both that and zero to jump. */
    hull_vec3 velocity;
    hull_ground ground;
    bool grounded;
    int8_t last_way[3]; /* Private, as is the next: they let it come to rest in a corner. */
    float unrest;
    uint8_t reserved[24];
} hull_mover;

#define HULL_MOVER_MAX_CONTACTS 8

/* What happened in one call. */
typedef struct hull_mover_report {
    /* What blocked the mover, in order, once for each solid and normal. Ground that it only stood
     * on, and steps that it climbed, are not listed. */
    hull_hit contacts[HULL_MOVER_MAX_CONTACTS];
    hull_object crusher; /* What it could not get out of. */
    hull_vec3 carried;   /* How far other things moved it. */
    hull_quat turned;    /* How its ground turned, for turning the view; all zeros if it did not. */
    float stepped;       /* The height of the steps climbed, for smoothing the view. */
    float landing_speed; /* How fast it was falling, if it landed. */
    uint32_t contact_count;
    bool truncated; /* There were more contacts. */
    bool landed;
    bool crushed;
    /* The shape is a point or not valid, or a number is not finite or out of range. */
    bool refused;
    float stepped_down; /* The height of the steps walked down. Like `stepped`, never negative. */
    uint8_t reserved[32];
} hull_mover_report;

/* The next three return false, and leave the mover as it was, if it is crushed or the call is
 * refused. `report` may be NULL. */

/* Spawns or teleports the mover: puts it at the nearest free place to `position`, and on the
 * ground if that is just below. Keeps its velocity. */
HULL_API bool hull_mover_place(const hull_scene *scene, const hull_mover_def *def,
                               hull_mover *mover, hull_vec3 position, hull_mover_report *report);

/* One tick. The mover goes wherever its ground has gone since the last call, gets out of anything
 * that has moved into it, and then follows its velocity, which comes back clipped. */
HULL_API bool hull_mover_move(const hull_scene *scene, const hull_mover_def *def, hull_mover *mover,
                              float seconds, hull_mover_report *report);

/* Call after moving `object` from the pose `from`: carries the mover if it stands on the object,
 * and shoves it if it was in the way, however thin and fast the object is. If that crushes it, put
 * the object back and all is as before. A stale object is refused. */
HULL_API bool hull_mover_push(const hull_scene *scene, const hull_mover_def *def, hull_mover *mover,
                              hull_object object, hull_pose from, hull_mover_report *report);

/* One of several movers that are pushed together. */
typedef struct hull_mover_member {
    const hull_mover_def *def; /* It pushes and holds back others only if def->self is set. */
    hull_mover *mover;
    hull_mover_report *report; /* May be NULL. */
    void *reserved[2];
    struct {
        hull_mover before;
        hull_pose body;
        bool has_body, is_jammed, has_moved, must_pass_on;
        uint32_t reserved[8];
    } state; /* Private, and of no use after the call. */
} hull_mover_member;

/* hull_mover_push for movers that may stand on or be shoved into each other. Each passes the push
 * on, and its body is moved with it; bodies must be up to date before the call.
 *
 * All move, or none does. If it returns false, put the object back and all is as before; those
 * that had no room left are reported as crushed by the object. A stale object is refused, and so
 * is the whole call if hull_mover_push would refuse any member. No mover may be listed twice. */
HULL_API bool hull_mover_push_group(hull_scene *scene, hull_mover_member *members, size_t count,
                                    hull_object object, hull_pose from);

/* Whether there is room to change to `shape`, as in standing up. If so, `position` (which may be
 * NULL) is where the mover then goes: its feet stay put, or in the air its head may instead. */
HULL_API bool hull_mover_fits(const hull_scene *scene, const hull_mover_def *def,
                              const hull_mover *mover, hull_shape shape, hull_vec3 *position);

typedef enum hull_water_level {
    HULL_WATER_NONE = 0,
    HULL_WATER_FEET = 1,
    HULL_WATER_WAIST = 2,
    HULL_WATER_EYES = 3
} hull_water_level;

typedef struct hull_water {
    uint32_t level;    /* A hull_water_level. */
    uint32_t contents; /* The HULL_MASK_LIQUID bits at the highest of those that is wet. */
    uint32_t reserved[6];
} hull_water;

/* Feet, waist and eyes are at 1/56, 1/2 and 46/56 of the shape's height. */
HULL_API hull_water hull_mover_water(const hull_scene *scene, const hull_mover_def *def,
                                     const hull_mover *mover);

#ifdef __cplusplus
}
#endif

#endif
