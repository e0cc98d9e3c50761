#include "clip.h"

HULL_INLINE void set_crossed_plane(hull_crossed_plane *plane, double deep, const dvec3 *normal,
                                   uint32_t index)
{
    plane->deep = deep;
    plane->normal = *normal;
    plane->index = index;
}

void hull_clip_crossing(hull_clip *clip, double start_gap, double level, double fall,
                        unsigned flags, const dvec3 *normal, uint32_t index)
{
    double per_unit = 1 / fall;
    clip->enter = dmax((start_gap - level) * per_unit, clip->enter);
    clip->stop = dmax((start_gap - clip->skin) * per_unit, clip->stop);
    clip->edge_stop = dmax((start_gap - clip->skin * HULL_EDGE_SKIN) * per_unit, clip->edge_stop);

    double deep = (start_gap - level + clip->touch) * per_unit;
    bool faces_another_way = dvec_dot(*normal, clip->last.normal) < HULL_SAME_DIRECTION;
    clip->other_deep = dmax(faces_another_way ? dmin(deep, clip->last.deep) : -1, clip->other_deep);
    if (deep > clip->last.deep)
        set_crossed_plane(&clip->last, deep, normal, index);
    if ((flags & HULL_PLANE_FACE) && deep > clip->last_face.deep) {
        set_crossed_plane(&clip->last_face, deep, normal, index);
        clip->face_contact_ends = (start_gap + clip->touch) * per_unit;
        clip->face_grace_ends = (start_gap + HULL_FACE_GRACE * clip->touch) * per_unit;
    }
}

bool hull_clip_bounds(hull_clip *clip, const hull_sweep *sweep, dvec3 mins, dvec3 maxs,
                      uint32_t face_sides)
{
    HULL_UNROLL
    for (uint32_t axis = 0; axis < 3; axis++) {
        double low = mins.at[axis] - sweep->shape->maxs.at[axis];
        double high = maxs.at[axis] - sweep->shape->mins.at[axis];
        double start = sweep->start.at[axis], end = sweep->end.at[axis];
        unsigned exact = (sweep->exact_axes >> axis & 1) * HULL_PLANE_EXACT;
        unsigned low_face = (face_sides >> axis & 1) * HULL_PLANE_FACE;
        unsigned high_face = (face_sides >> (3 + axis) & 1) * HULL_PLANE_FACE;
        if (!clip_plane(clip, low - start, low - end, exact | low_face, dvec_axis((int)axis, -1),
                        axis) ||
            !clip_plane(clip, start - high, end - high, exact | high_face, dvec_axis((int)axis, 1),
                        3 + axis))
            return false;
    }
    return true;
}

bool hull_clip_finish(const hull_clip *clip, hull_contact *contact)
{
    if (!clip->starts_outside)
        return contact_inside(contact);
    if (clip->enter >= clip->exit)
        return clip_miss(clip, contact);

    /* A face that the shape has only just passed is a better normal than the bevel beside it. */
    bool face_is_close = clip->last_face.deep >= 0 && clip->face_contact_ends >= clip->edge_stop &&
                         clip->face_grace_ends >= clip->enter;
    const hull_crossed_plane *chosen = face_is_close ? &clip->last_face : &clip->last;
    contact_on_face(contact, dmin(clip->stop, 1), dmin(clip->enter, 1));
    contact->normal = dvec_round_normal(chosen->normal);
    contact->surface = chosen->index;

    /* If the shape stops before it is past a plane that faces another way, it is by an edge. That
     * edge may be hidden against a flush neighbour, and reporting it would snag the shape. So the
     * contact keeps less skin: it stops later, and the neighbour's face wins. The rest of the rule
     * is in query/internal_edges.c. */
    double other_deep =
        face_is_close ? clip->other_deep : dmax(clip->other_deep, clip->last_face.deep);
    if (other_deep >= clip->stop ||
        dvec_dot(chosen->normal, clip->last.normal) < HULL_SAME_DIRECTION)
        contact_at_edge(contact, dmin(clip->edge_stop, 1), chosen->deep);
    return true;
}
