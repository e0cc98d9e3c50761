/* What the parts of the mover share. */
#ifndef HULL_MOVER_BODY_H
#define HULL_MOVER_BODY_H

#include "../base/vector.h"

#include "../hull_mover.h"
#include "../scene/scene.h"

/* A mover's definition with its defaults filled in, for the length of one call. */
typedef struct mover_body {
    const hull_scene *scene;
    const hull_mover_def *def;
    hull_mover_report *report; /* NULL during a trial move. */
    hull_channel channel;
    dvec3 mins, maxs; /* The shape's bounds. */
    double skin;
    double step_height, snap_distance, max_unstick, min_ground_z;
    /* Ignored for now: the object that is moving the mover, and solids that it is leaving. */
    hull_object pusher;
    const hull_overlap *left_solids;
    uint32_t left_solid_count;
} mover_body;

static inline bool mover_can_stand_on(const mover_body *body, dvec3 normal)
{
    return normal.z >= body->min_ground_z;
}

static inline double mover_width(const mover_body *body)
{
    return dmin(body->maxs.x - body->mins.x, body->maxs.y - body->mins.y);
}

static inline hull_vec3 mover_offset(hull_vec3 position, dvec3 offset)
{
    return dvec_round(dvec_add(dvec_from(position), offset));
}

static inline dvec3 mover_between(hull_vec3 from, hull_vec3 to)
{
    return dvec_sub(dvec_from(to), dvec_from(from));
}

/* Notes where the ground's object is now. */
static inline void hull_ground_remember(hull_ground *ground, const hull_slot *slot)
{
    ground->pose = slot->instance.pose;
    ground->birth = slot->birth;
    ground->changes = slot->changes;
}

/* ---- body.c ---- */

/* Returns false if `def` is not valid. */
bool hull_mover_prepare(mover_body *body, const hull_scene *scene, const hull_mover_def *def,
                        hull_mover_report *report);
/* The query points to `filter`, which points to `body`. */
hull_query hull_mover_query(const mover_body *body, hull_vec3 start, hull_vec3 end,
                            hull_filter *filter);
bool hull_mover_trace(const mover_body *body, hull_vec3 start, dvec3 move, hull_hit *hit);
bool hull_mover_overlaps(const mover_body *body, hull_vec3 position);
void hull_mover_note_contact(const mover_body *body, const hull_hit *hit);

/* ---- slide.c ---- */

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

/* A move in progress. */
typedef struct mover_slide {
    hull_vec3 position;
    dvec3 wish;       /* The velocity asked for; level, when walking. */
    dvec3 velocity;   /* What is left of it. */
    double time;      /* Still to go. */
    dvec3 floor;      /* The normal of the ground being followed; zero in the air. */
    bool stays_level; /* Walks, but treats slopes as walls. */
    mover_planes planes;
    dvec3 nudge;
    int sweeps;
} mover_slide;

mover_slide hull_slide_begin(hull_vec3 position, dvec3 wish, double time, dvec3 floor);
/* Goes as far as it can. Returns true, with the hit, if something is in the way; the caller then
 * deflects the slide, or gets past in some other way. */
bool hull_slide_advance(const mover_body *body, mover_slide *slide, hull_hit *hit);
void hull_slide_deflect(const mover_body *body, mover_slide *slide, const hull_hit *hit);
/* Advances and deflects until the time is used up. */
void hull_slide_finish(const mover_body *body, mover_slide *slide);

/* ---- ground.c ---- */

/* Looks for ground at most `depth` below the mover, and stands it there. Returns mover->grounded.
 * `base` is the height of its last footing. */
bool hull_mover_find_ground(const mover_body *body, hull_mover *mover, double depth, double base);

/* ---- travel.c ---- */

/* Stands the mover on ground that is just below it, if there is any. */
bool hull_mover_settle(const mover_body *body, hull_mover *mover);
/* Follows the mover's velocity, from a free position. */
void hull_mover_travel(const mover_body *body, hull_mover *mover, double time);

#endif
