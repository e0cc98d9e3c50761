/* The separating axis test: two convex polytopes are apart just if a plane parts them that is a
 * face of one, or lies along an edge of each. Those planes sweep a turned box, and give the
 * penetration depth of any box. */
#ifndef HULL_SAT_H
#define HULL_SAT_H

#include "clip.h"

/* Further than any shape reaches. Its square is finite, and so is it over HULL_NO_SPEED. */
#define HULL_FAR_OFF 1e60

/* Takes a plane, with the box's gaps to it. `plane` is its number in the convex, or `plane_end` and
 * up if it is not one of those. Returns false to stop. */
typedef bool hull_plane_visitor(void *context, const dvec3 *normal, double start_gap,
                                double end_gap, uint32_t plane);

/* Visits the planes that can part a box from a convex, until the visitor returns false; then so
 * does this. It leaves out those that the box stays further behind than `*deepest`, which the
 * visitor may lower. */
bool hull_visit_box_planes(const hull_sweep *sweep, const hull_convex *convex,
                           hull_plane_visitor *visit, void *context, const double *deepest);

/* ---- What sat.c shares with turned_kernel.h ---- */

/* More than the rounding of any gap, and than the two touch depths past which a plane that has been
 * crossed plays no part in a clip. */
HULL_INLINE double sat_margin(const hull_sweep *sweep, const hull_convex *convex)
{
    double reach = dvec_reach(sweep->start) + dvec_reach(sweep->end) + proxy_reach(sweep->shape);
    return 3 * convex->touch + FLT_EPSILON * reach;
}

/* clip_plane, for a plane as a visitor gets it. */
HULL_INLINE bool sat_clip_plane(hull_clip *clip, const hull_sweep *sweep, const hull_convex *convex,
                                dvec3 normal, double start_gap, double end_gap, uint32_t plane)
{
    unsigned axes = (unsigned)((normal.x != 0) | (normal.y != 0) << 1 | (normal.z != 0) << 2);
    bool is_exact = ((axes & (axes - 1)) == 0) & ((axes & sweep->exact_axes) != 0);
    unsigned flags =
        (is_exact ? HULL_PLANE_EXACT : 0) | (convex_is_face(convex, plane) ? HULL_PLANE_FACE : 0);
    return clip_plane(clip, start_gap, end_gap, flags, normal, plane);
}

/* hull_clip_finish for those planes, which also names the surface. */
bool hull_finish_turned_box(const hull_clip *clip, const hull_convex *convex,
                            hull_contact *contact);

#endif
