/* What the parts of the mover share. It is a kinematic character controller: it collides and slides
 * (slide.c), on the ground (walk.c) or off it (flight.c). Its words are:
 *
 *     wish     The velocity that the game asked for, before any surface clipped it.
 *     stride   A sub-step of a walk, after which the ground is found again.
 *     riser    The upright face of a step. The *tread* is its top, and the *lip* the edge between.
 *     footing  The height that a step is measured from. A round shape on a lip hangs below it.
 *     perched  Borne by a lip or a groove, and not by a face gentle enough to stand on. */
#ifndef HULL_MOVER_BODY_H
#define HULL_MOVER_BODY_H

#include "../base/vector.h"

#include "../hull_mover.h"
#include "../scene/scene.h"

/* A tick nearly always starts with a sweep, which shows at no cost whether the mover is free. */
typedef struct mover_start {
    hull_vec3 position;
    bool is_known_free;
} mover_start;

/* A mover's definition with its defaults filled in, for the length of one call. */
typedef struct mover_body {
    const hull_scene *scene;
    const hull_mover_def *def;
    hull_mover_report *report; /* NULL during a trial move. */
    mover_start *start;        /* May be NULL. */
    hull_channel channel;
    dvec3 mins, maxs; /* The shape's bounds. */
    double skin;
    double step_height, snap_distance, max_unstick, min_ground_z, launch_speed;
    /* Its queries pass through the object that is shoving it, and through the bodies of its group,
     * which will give way in their turn. A jammed member still blocks, as does the one whose body
     * `presses` on it. */
    hull_object pusher;
    const hull_mover_member *group;
    size_t group_count;
    hull_object presses;
} mover_body;

/* Ground this near, in skins, is stood on. */
#define MOVER_GROUND_REACH 4.0
/* Normals are floats, so a move this much into a plane, for its length, counts as along it. */
#define MOVER_PARALLEL 1e-6

static inline bool mover_can_stand_on(const mover_body *body, dvec3 normal)
{
    return normal.z >= body->min_ground_z;
}

/* The height that steps are measured from, for a mover that is now at `position`. */
static inline double mover_footing(const mover_body *body, const hull_mover *mover,
                                   hull_vec3 position)
{
    return position.z + body->mins.z + mover->ground.footing;
}

/* The highest that a step may be, from that footing. */
static inline double mover_highest_step(const mover_body *body, double footing)
{
    return footing + body->step_height + body->skin;
}

/* A vector as it is seen from above. */
static inline dvec3 mover_level(dvec3 v)
{
    return dvec(v.x, v.y, 0);
}

/* The vector along a floor that is `level` when it is seen from above. */
static inline dvec3 mover_along_floor(dvec3 level, dvec3 floor)
{
    return dvec(level.x, level.y, -(floor.x * level.x + floor.y * level.y) / floor.z);
}

static inline double mover_width(const mover_body *body)
{
    return dmin(body->maxs.x - body->mins.x, body->maxs.y - body->mins.y);
}

/* The furthest that a mover walks before it looks at the ground again, so that stairs and slopes
 * work alike at any tick rate. */
static inline double mover_stride(const mover_body *body)
{
    return dmax(mover_width(body) / 2, 1);
}

static inline hull_vec3 mover_offset(hull_vec3 position, dvec3 offset)
{
    return dvec_round(dvec_add(dvec_from(position), offset));
}

static inline dvec3 mover_between(hull_vec3 from, hull_vec3 to)
{
    return dvec_sub(dvec_from(to), dvec_from(from));
}

static inline bool mover_in_range(dvec3 point)
{
    return isfinite(dvec_dot(point, point)) && dvec_reach(point) <= 2 * HULL_MAX_RANGE;
}

static inline bool mover_is_valid(const hull_mover *mover)
{
    return mover_in_range(dvec_from(mover->position)) && hull_is_finite(mover->velocity);
}

static inline bool mover_stands_on(const hull_mover *mover, hull_object object)
{
    return mover->grounded && mover->ground.object == object;
}

static inline void mover_leave_ground(hull_mover *mover)
{
    mover->grounded = false;
    mover->ground = (hull_ground){0};
}

/* Notes where the ground's object is now. */
static inline void mover_note_pose(hull_ground *ground, const hull_slot *slot)
{
    ground->pose = slot->instance.pose;
    ground->birth = slot->birth;
    ground->changes = slot->changes;
}

/* ---- body.c ---- */

/* Returns false if `def` is not valid. */
bool hull_mover_prepare(mover_body *body, const hull_scene *scene, const hull_mover_def *def,
                        hull_mover_report *report);
/* Clears and returns the caller's report. If that is NULL it returns `unread`, cleared but for its
 * contacts, which are most of its size. */
hull_mover_report *hull_mover_begin_report(hull_mover_report *wanted, hull_mover_report *unread);
/* The query points to `filter`, which points to `body`. */
hull_query hull_mover_query(const mover_body *body, hull_vec3 start, hull_vec3 end,
                            hull_filter *filter);
bool hull_mover_trace(const mover_body *body, hull_vec3 start, dvec3 move, hull_hit *hit);
bool hull_mover_overlaps(const mover_body *body, hull_vec3 position);
void hull_mover_note_contact(const mover_body *body, const hull_hit *hit);

/* ---- surface.c ---- */

/* Whether a hit is on something to walk up: a gentle slope, or an edge no higher than `highest`. */
bool hull_mover_is_floor(const mover_body *body, const hull_hit *hit, double highest);
/* Whether a round shape, which has met something at a gentle angle, is on the edge of a step. */
bool hull_mover_is_on_brink(const mover_body *body, const hull_hit *hit, hull_hit *tread);
/* Finds the ground that is `run` behind the point of a hit, between its height and `highest`. */
bool hull_mover_find_tread(const mover_body *body, const hull_hit *hit, double run, double highest,
                           hull_hit *tread);
/* Whether a steep hit is on something that ends by the height `highest`: in a tread, or perhaps in
 * a crest, as a thin rail does. `top` gets the surface to report. */
bool hull_mover_find_top(const mover_body *body, const hull_hit *hit, double highest,
                         bool may_be_crest, hull_hit *top);

/* ---- slide.c ---- */

/* Three make a corner. The rest are for curved walls, whose oldest plane is dropped. */
enum {
    MOVER_MAX_PLANES = 6
};

/* The normals of the surfaces that are in the way at one place. */
typedef struct mover_planes {
    dvec3 normals[MOVER_MAX_PLANES];
    int count;
} mover_planes;

/* The vector nearest to `wish` that leads into none of the planes. */
dvec3 hull_planes_clip(const mover_planes *planes, dvec3 wish);

/* A slide gets one more try at a step that it failed to climb in a corner (step.c). */
typedef enum mover_step_retry {
    MOVER_RETRY_UNUSED,
    MOVER_RETRY_AT_NEXT_WALL,
    MOVER_RETRY_SPENT
} mover_step_retry;

/* A move in progress. */
typedef struct mover_slide {
    hull_vec3 position;
    dvec3 wish;     /* The velocity asked for; level, when walking. */
    dvec3 kept;     /* What is left of it, for the next tick. */
    dvec3 velocity; /* At which it moves: the same, unless it slips down a slope taken as a wall. */
    double time;    /* Still to go. */
    dvec3 floor;    /* The normal of the ground being followed; zero in the air. */
    double highest; /* When walking, for hull_mover_is_floor. */
    double wall_z;  /* In the air, a slope whose normal.z is less than this is taken as a wall. */
    bool stays_level; /* Walks, but treats slopes as walls. */
    mover_planes planes;
    dvec3 last_wall; /* What deflected it last. Unlike the planes, it outlasts the next sweep. */
    dvec3 nudge;
    int sweeps;
    mover_step_retry step_retry;
} mover_slide;

/* A move through the air, and one along a floor. */
void hull_slide_begin(mover_slide *slide, hull_vec3 position, dvec3 wish, double time);
void hull_slide_begin_walk(mover_slide *slide, hull_vec3 position, dvec3 wish, double time,
                           dvec3 floor, double highest);
/* Goes as far as it can. Returns true, with the hit, if something is in the way; the caller then
 * deflects the slide, or gets past in some other way. */
bool hull_slide_advance(const mover_body *body, mover_slide *slide, hull_hit *hit);
/* Goes on along a floor that a walk has met. Returns false, and does nothing, for any other hit. */
bool hull_slide_follow(const mover_body *body, mover_slide *slide, const hull_hit *hit);
/* Goes on along a surface that is in the way. */
void hull_slide_deflect(const mover_body *body, mover_slide *slide, const hull_hit *hit);
/* Advances, follows and deflects until the time is used up. */
void hull_slide_finish(const mover_body *body, mover_slide *slide);

/* ---- ground.c ---- */

/* A way down to the ground. */
typedef struct mover_descent {
    dvec3 down;      /* Its z is -1. */
    double depth;    /* How far down, */
    double slip;     /* and how far aside from there the mover may slide on what is too steep. */
    double footing;  /* The mover's last. */
    bool is_landing; /* It comes from the air, so no edge that would bear it is too high. */
} mover_descent;

/* Stands the mover on the ground that a descent leads to, if any. Returns mover->grounded. */
bool hull_mover_descend(const mover_body *body, hull_mover *mover, const mover_descent *descent);
/* The same, for ground that is just below a mover in the air. */
bool hull_mover_settle(const mover_body *body, hull_mover *mover);
/* The same, for one that has walked to `position`, and ground that is at most `drop` below. */
bool hull_mover_snap(const mover_body *body, hull_mover *mover, hull_vec3 position, double drop);

/* ---- step.c ---- */

/* Tries to take a slide past `riser`, which has stopped it, by going up, on and down. If that
 * works, the mover stands on the step, and the slide goes on from there with the time left. */
bool hull_mover_step(const mover_body *body, hull_mover *mover, mover_slide *slide,
                     const hull_hit *riser);

/* ---- rest.c ---- */

/* Undoes a stride from `before` that would only make the mover jitter. Returns whether it did. */
bool hull_mover_rest(const mover_body *body, hull_mover *mover, const hull_mover *before,
                     dvec3 wish, bool has_stepped);

/* ---- walk.c and flight.c: each follows the velocity from a free position ---- */

/* Returns the time left when it ran out of ground. */
double hull_mover_walk(const mover_body *body, hull_mover *mover, double time);
/* Gives a mover on the ground what is left of a velocity with which it met that ground. */
void hull_mover_keep_velocity(const mover_body *body, hull_mover *mover, dvec3 velocity);
/* Returns the time left when it landed. */
double hull_mover_fly(const mover_body *body, hull_mover *mover, double time);

/* ---- push.c. Those that move the mover return false, and report it, if it is crushed. ---- */

/* A mover squeezed between surfaces at an angle must go further than it is deep. One that would
 * have to go more than this many times as far, as in a wedge under 15 degrees, is crushed. */
#define MOVER_SQUEEZE 4.0

/* An object that has just moved. */
typedef struct mover_pusher {
    hull_object object;
    hull_pose from, to;
} mover_pusher;

/* Gets the mover out of whatever it is in, without passing through anything else. If it
 * `was_squeezed` there, and not put there by the game, MOVER_SQUEEZE limits how far it may go. */
bool hull_mover_depenetrate(const mover_body *body, hull_vec3 *position, bool was_squeezed);
/* Takes the mover where its ground has gone. */
bool hull_mover_ride(const mover_body *body, hull_mover *mover);
/* Whether the mover stands on the pusher, and not on something that had its handle. */
bool hull_mover_is_rider(const mover_body *body, const hull_mover *mover,
                         const mover_pusher *pusher);
/* Takes such a rider along between ticks, so that the next can tell how fast the ground went. */
bool hull_mover_carry(const mover_body *body, hull_mover *mover);
/* Whether the pusher ran into a mover that meanwhile went from `start` to `position`. */
bool hull_mover_is_hit(const mover_body *body, hull_vec3 start, hull_vec3 position,
                       const mover_pusher *pusher, hull_hit *hit);
/* Shoves the mover to where such a hit leaves it. */
bool hull_mover_yield(const mover_body *body, hull_mover *mover, const hull_hit *hit);
/* Carries or shoves the mover, or neither, as the pusher calls for. */
bool hull_mover_take_push(const mover_body *body, hull_mover *mover, const mover_pusher *pusher);
/* Whether the pusher's poses are valid, and would keep the mover in range. */
bool hull_mover_can_be_pushed(const hull_mover *mover, const mover_pusher *pusher);

#endif
