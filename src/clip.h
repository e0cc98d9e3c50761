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

/* Normals whose dot product passes this (0.8 degrees) are one face, and make no edge. */
#define HULL_SAME_DIRECTION 0.9999

typedef struct hull_clip {
    double skin, touch;
    double enter, exit;     /* When the shape is really in the solid. */
    double stop, edge_stop; /* When it is first within the skin, and within an edge's skin. */
    /* When it is a touch depth past the plane that it crosses last, and past the last plane that
     * faces another way. Going by depth makes a grazed face outrank a buried one. */
    double deep, other_deep;
    dvec3 normal;
    uint32_t surface;
    bool starts_outside;
    bool may_round_inside;
} hull_clip;

static inline hull_clip hull_clip_begin(double skin, double touch)
{
    return (hull_clip){
        .skin = skin, .touch = touch, .exit = HULL_NEVER, .deep = -1, .other_deep = -1};
}

/* Adds a plane. `is_exact` says that no rounding reaches its gaps, as on an axis-aligned face.
 * Returns false if it keeps the two apart for the whole move: then there is no contact. */
static inline bool hull_clip_plane(hull_clip *clip, double start_gap, double end_gap, bool is_exact,
                                   dvec3 normal, uint32_t surface)
{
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
    clip->edge_stop = dmax((start_gap - clip->skin * HULL_EDGE_SKIN) * per_unit, clip->edge_stop);

    double deep = (start_gap - level + clip->touch) * per_unit;
    if (dvec_dot(normal, clip->normal) < HULL_SAME_DIRECTION)
        clip->other_deep = dmax(dmin(deep, clip->deep), clip->other_deep);
    if (deep > clip->deep) {
        clip->deep = deep;
        clip->normal = normal;
        clip->surface = surface;
    }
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
    bool at_edge = clip->other_deep >= clip->stop;
    contact->stop = dmin(at_edge ? clip->edge_stop : clip->stop, 1);
    contact->enter = dmin(clip->enter, 1);
    contact->rank = at_edge ? clip->deep : HULL_RANK_FACE;
    /* Adding zero turns -0 into 0. */
    contact->normal = dvec_round(dvec_add(clip->normal, dvec(0, 0, 0)));
    contact->surface = clip->surface;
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
                      const uint16_t side_surfaces[6]);

#endif
