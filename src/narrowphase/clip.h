/* The rule by which a moving polytope meets a fixed one, given the planes that can separate them.
 * docs/contract.md gives the reasons. kernel/box.h is the common case of this rule, vectorised.
 *
 * A gap is how far the moving shape is outside a plane, along that plane's unit normal. */
#ifndef HULL_CLIP_H
#define HULL_CLIP_H

#include "cast.h"

/* An edge hit keeps this much of the skin. The rest is far more than rounding, so a flush
 * neighbour's face always stops the shape first. */
#define HULL_EDGE_SKIN 0.875
/* If it is not even stopped by the plane that it reports, it yields to other edge hits too. */
#define HULL_HIDDEN_EDGE_SKIN 0.75

/* Normals whose dot product passes this (0.8 degrees) are one face, and make no edge. */
#define HULL_SAME_DIRECTION 0.9999

/* A face that the shape is no more than this many touch depths past, when it meets a bevel, is the
 * one reported. A flush neighbour may hold the rest of that face and yet let a corner by, as merely
 * touching its side. */
#define HULL_FACE_GRACE 4.0

/* What is known of a plane. */
enum {
    HULL_PLANE_EXACT = 1, /* No rounding reaches its gaps, as on an axis-aligned face. */
    HULL_PLANE_FACE = 2   /* It is a face of the fixed solid. */
};

typedef struct hull_clip_face {
    double deep;
    double contact_ends, grace_ends; /* When the shape is one touch depth past it, and its grace. */
    dvec3 normal;
    uint32_t surface;
} hull_clip_face;

typedef struct hull_clip {
    double skin, touch;
    double enter, exit;     /* When the shape is really in the solid. */
    double stop, edge_stop; /* When it is first within the skin, and within an edge's skin. */
    double hidden_edge_stop;
    dvec3 stop_normal; /* Of the plane that gives edge_stop; zero if that is the start. */
    /* When it is a touch depth past the plane that it crosses last, and past the last plane that
     * faces another way. Going by depth makes a grazed face outrank a buried one. */
    double deep, other_deep;
    dvec3 normal;
    uint32_t surface;
    hull_clip_face face; /* The last of the planes that are faces. */
    bool starts_outside;
    bool may_round_inside;
} hull_clip;

static inline hull_clip hull_clip_begin(double skin, double touch)
{
    return (hull_clip){.skin = skin,
                       .touch = touch,
                       .exit = HULL_NEVER,
                       .deep = -1,
                       .face.deep = -1,
                       .other_deep = -1};
}

/* Adds a plane, with its HULL_PLANE_* flags. Returns false if it keeps the two apart for the whole
 * move: then there is no contact. */
static inline bool hull_clip_plane(hull_clip *clip, double start_gap, double end_gap,
                                   unsigned flags, dvec3 normal, uint32_t surface)
{
    bool is_exact = flags & HULL_PLANE_EXACT;
    if (start_gap < -clip->touch) {
        if (end_gap >= 0)
            clip->exit = dmin(start_gap / (start_gap - end_gap), clip->exit);
        return true;
    }
    clip->starts_outside = true;
    clip->may_round_inside |= !is_exact && start_gap < clip->touch;

    double level = dmin(is_exact ? start_gap : dmax(start_gap - clip->touch, -clip->touch), 0);
    if (end_gap >= level)
        return false;

    double per_unit = 1 / (start_gap - end_gap);
    clip->enter = dmax((start_gap - level) * per_unit, clip->enter);
    clip->stop = dmax((start_gap - clip->skin) * per_unit, clip->stop);
    double edge_stop = (start_gap - clip->skin * HULL_EDGE_SKIN) * per_unit;
    if (edge_stop > clip->edge_stop) {
        clip->edge_stop = edge_stop;
        clip->stop_normal = normal;
    }
    clip->hidden_edge_stop =
        dmax((start_gap - clip->skin * HULL_HIDDEN_EDGE_SKIN) * per_unit, clip->hidden_edge_stop);

    double deep = (start_gap - level + clip->touch) * per_unit;
    if (dvec_dot(normal, clip->normal) < HULL_SAME_DIRECTION)
        clip->other_deep = dmax(dmin(deep, clip->deep), clip->other_deep);
    if (deep > clip->deep) {
        clip->deep = deep;
        clip->normal = normal;
        clip->surface = surface;
    }
    if ((flags & HULL_PLANE_FACE) && deep > clip->face.deep)
        clip->face = (hull_clip_face){deep, (start_gap + clip->touch) * per_unit,
                                      (start_gap + HULL_FACE_GRACE * clip->touch) * per_unit,
                                      normal, surface};
    return true;
}

/* After every plane has been added, and none kept the two apart. */
static inline bool hull_clip_finish(const hull_clip *clip, hull_contact *contact)
{
    if (!clip->starts_outside) {
        hull_contact_inside(contact);
        return true;
    }
    if (clip->enter >= clip->exit)
        return false;
    hull_clip_face chosen = {.deep = clip->deep, .normal = clip->normal, .surface = clip->surface};
    if (clip->face.deep >= 0 && clip->face.contact_ends >= clip->hidden_edge_stop &&
        clip->face.grace_ends >= clip->enter)
        chosen = clip->face;
    bool at_edge = clip->other_deep >= clip->stop ||
                   dvec_dot(chosen.normal, clip->normal) < HULL_SAME_DIRECTION;
    bool is_hidden =
        clip->edge_stop > 0 && dvec_dot(chosen.normal, clip->stop_normal) < HULL_SAME_DIRECTION;
    contact->stop = dmin(!at_edge    ? clip->stop
                         : is_hidden ? clip->hidden_edge_stop
                                     : clip->edge_stop,
                         1);
    contact->enter = dmin(clip->enter, 1);
    contact->rank = at_edge ? chosen.deep : HULL_RANK_FACE;
    /* Adding zero turns -0 into 0. */
    contact->normal = dvec_round(dvec_add(chosen.normal, dvec(0, 0, 0)));
    contact->surface = chosen.surface;
    return true;
}

/* The least of normal . p over the box's points p. */
static inline double hull_box_support(dvec3 normal, dvec3 mins, dvec3 maxs)
{
    return dmin(normal.x * mins.x, normal.x * maxs.x) + dmin(normal.y * mins.y, normal.y * maxs.y) +
           dmin(normal.z * mins.z, normal.z * maxs.z);
}

static inline dvec3 hull_axis_normal(int axis, double sign)
{
    dvec3 normal = dvec(0, 0, 0);
    normal.at[axis] = sign;
    return normal;
}

/* Adds the six planes of a solid's bounds against a moving box. Sides are -X -Y -Z +X +Y +Z. */
bool hull_clip_bounds(hull_clip *clip, const hull_cast *cast, dvec3 mins, dvec3 maxs,
                      uint32_t face_sides, const uint16_t side_surfaces[6]);

#endif
