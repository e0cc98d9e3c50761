/* Clipping a move against planes: how any shape but a point meets a convex.
 *
 * Push each plane that can separate the two out by the shape, and the shape becomes a point that
 * moves through a convex region. It enters when it has crossed the last plane that it starts
 * outside, unless it has left by another before that. docs/contract.md gives the rules for contact
 * and the skin. clip_kernel.h is the common case, four planes at a time. */
#ifndef HULL_CLIP_H
#define HULL_CLIP_H

#include "narrowphase.h"

/* What is known of a plane. */
enum {
    HULL_PLANE_EXACT = 1, /* No rounding reaches its gaps, as on an axis-aligned face. */
    HULL_PLANE_FACE = 2   /* It is a face of the convex. */
};

/* A plane that the shape crosses. */
typedef struct hull_crossed_plane {
    /* When the shape is a touch depth past it; negative if there is no such plane. Going by this,
     * and not by the crossing itself, puts a face that is grazed after one that is met squarely. */
    double deep;
    dvec3 normal;
    uint32_t index; /* The caller's name for it. */
} hull_crossed_plane;

typedef struct hull_clip {
    double skin, touch;
    double enter, exit;     /* When the shape is really in the convex. */
    double stop, edge_stop; /* When it is first within the skin, and HULL_EDGE_SKIN of it. */

    hull_crossed_plane last;
    double other_deep; /* Of the last plane that faces another way than that one. */
    hull_crossed_plane last_face;
    double face_contact_ends; /* When the shape is one touch depth past that face, */
    double face_grace_ends;   /* and HULL_FACE_GRACE of them. */

    bool starts_outside;
    bool may_sink; /* It starts in contact with a plane that is not exact. */
} hull_clip;

HULL_INLINE void clip_begin(hull_clip *clip, double skin, double touch)
{
    clip->skin = skin;
    clip->touch = touch;
    clip->enter = clip->stop = clip->edge_stop = 0;
    clip->exit = HULL_NEVER;
    clip->last = (hull_crossed_plane){.deep = -1};
    clip->last_face.deep = clip->other_deep = -1;
    clip->starts_outside = clip->may_sink = false;
}

/* For clip_plane. The shape's gap falls from `start_gap` to below `level` by `fall`. */
void hull_clip_crossing(hull_clip *clip, double start_gap, double level, double fall,
                        unsigned flags, const dvec3 *normal, uint32_t index);

/* Adds a plane, with its HULL_PLANE_* flags. Returns false if it keeps the two apart for the whole
 * move. */
HULL_INLINE bool clip_plane(hull_clip *clip, double start_gap, double end_gap, unsigned flags,
                            dvec3 normal, uint32_t index)
{
    if (start_gap < -clip->touch) {
        if (end_gap >= 0)
            clip->exit = dmin(start_gap / (start_gap - end_gap), clip->exit);
        return true;
    }
    bool is_exact = flags & HULL_PLANE_EXACT;
    clip->starts_outside = true;
    clip->may_sink |= !is_exact && start_gap < clip->touch;

    /* The gap that the shape must pass to be blocked. A move along a slanted plane ends a rounding
     * above or below it, so one that starts in contact may sink, but never past the touch depth. */
    double level = dmin(is_exact ? start_gap : dmax(start_gap - clip->touch, -clip->touch), 0);
    if (end_gap >= level)
        return false;
    hull_clip_crossing(clip, start_gap, level, start_gap - end_gap, flags, &normal, index);
    return true;
}

/* Adds the six sides of a convex's bounds, numbered as convex.h does. Returns as clip_plane
 * does. */
bool hull_clip_bounds(hull_clip *clip, const hull_sweep *sweep, dvec3 mins, dvec3 maxs,
                      uint32_t face_sides);

/* The result for a shape that the planes keep out. */
HULL_INLINE bool clip_miss(const hull_clip *clip, hull_contact *contact)
{
    return clip->may_sink && contact_near_miss(contact, 1);
}

/* The result for a shape with flat sides, once every plane has been added and none kept it out.
 * The contact's surface is left as the index of the plane that gave its normal. */
bool hull_clip_finish(const hull_clip *clip, hull_contact *contact);

#endif
