/* A moving shape against a convex, where one of the two has a radius.
 *
 * Most are settled by the convex's planes, pushed out by the shape: one of them keeps the two
 * apart, or the shape lands within a face. The pushed planes overstate the rounded edges between
 * them, so the rest go on to advancement.c. round_kernel.h is the common case, four planes at a
 * time. */
#include "clip.h"

/* The part of the core that is nearest to a face, laid on its plane: a point, plus from `low` to
 * `high` times `arm`. It is taken twice: where the shape stops, and where it would touch. */
typedef struct footprint {
    dvec3 points[2], arm;
    double low[2], high[2];
} footprint;

/* Cuts the footprint to the inside of a plane. Returns false if nothing is left. */
HULL_INLINE bool cut_footprint(footprint *print, const hull_plane *plane)
{
    const double gaps[2] = {plane_gap(plane, print->points[0]), plane_gap(plane, print->points[1])};
    double slope = dvec_dot(plane->normal, print->arm);
    if (slope == 0)
        return gaps[0] <= 0 && gaps[1] <= 0;
    for (int i = 0; i < 2; i++) {
        double limit = -gaps[i] / slope;
        print->high[i] = slope > 0 ? dmin(limit, print->high[i]) : print->high[i];
        print->low[i] = slope < 0 ? dmax(limit, print->low[i]) : print->low[i];
    }
    return print->low[0] <= print->high[0] && print->low[1] <= print->high[1];
}

static bool footprint_is_on_brush(footprint *print, const hull_convex *brush, uint32_t face)
{
    /* Planes are rounded outwards, which makes a sliver's faces much longer than they are. */
    double margin = brush->face_end > HULL_SIDE_COUNT ? brush->touch : 0;
    for (uint32_t i = 0; i < brush->face_end; i++) {
        hull_plane other = convex_plane(brush, i);
        other.distance -= margin;
        bool is_own =
            i == face || (i < HULL_SIDE_COUNT && face < HULL_SIDE_COUNT && i % 3 == face % 3);
        if (!is_own && !cut_footprint(print, &other))
            return false;
    }
    return true;
}

static bool footprint_is_on_triangle(footprint *print, const hull_convex *triangle)
{
    const float(*corners)[3] = triangle->triangle->corners;
    for (int i = 0; i < 3; i++) {
        dvec3 from = dvec_load(corners[i]), to = dvec_load(corners[i == 2 ? 0 : i + 1]);
        hull_plane wall = {.normal = dvec_cross(dvec_sub(to, from), triangle->normal),
                           .origin = from};
        if (!cut_footprint(print, &wall))
            return false;
    }
    return true;
}

static bool lands_within_face(const hull_sweep *sweep, const hull_convex *convex,
                              const hull_clip *clip, hull_contact *contact)
{
    const hull_proxy *shape = sweep->shape;
    hull_plane face = convex_plane(convex, clip->last_face.index);
    footprint print = {.arm = dvec(0, 0, 0)};
    dvec3 lowest = shape->centre;
    if (shape->arm_count > 0) {
        double rise = dvec_dot(face.normal, shape->arms[0]) * shape->half[0];
        if (fabs(rise) <= HULL_LEVEL_ARM) {
            print.arm = shape->arms[0];
            print.low[0] = print.low[1] = -shape->half[0];
            print.high[0] = print.high[1] = shape->half[0];
        } else {
            lowest = dvec_along(lowest, shape->arms[0], -copysign(shape->half[0], rise));
        }
    }
    const double fractions[2] = {dmin(clip->stop, 1), dmin(clip->enter, 1)};
    for (int i = 0; i < 2; i++) {
        dvec3 core = dvec_add(sweep_position(sweep, fractions[i]), lowest);
        print.points[i] = dvec_along(core, face.normal, -plane_gap(&face, core));
    }
    if (convex->kind == HULL_CONVEX_BRUSH
            ? !footprint_is_on_brush(&print, convex, clip->last_face.index)
            : !footprint_is_on_triangle(&print, convex))
        return false;

    contact_on_face(contact, fractions[0], fractions[1]);
    contact->normal = dvec_round_normal(face.normal);
    contact->surface = face.surface;
    contact->point = dvec_along(print.points[0], print.arm, (print.low[0] + print.high[0]) / 2);
    contact->has_point = true;
    return true;
}

bool hull_round_meets(const hull_sweep *sweep, const hull_convex *convex, hull_contact *contact)
{
    hull_clip clip;
    clip_begin(&clip, sweep->skin, convex->touch);
    const hull_proxy *shape = sweep->shape;
    dvec3 start = dvec_add(sweep->start, shape->centre), end = dvec_add(sweep->end, shape->centre);
    for (uint32_t i = HULL_SIDE_COUNT; i < convex->face_end; i++) {
        hull_plane face = convex_plane(convex, i);
        double reach = proxy_extent(shape, face.normal) + (shape->radius + convex->radius);
        if (!clip_plane(&clip, plane_gap(&face, start) - reach, plane_gap(&face, end) - reach,
                        HULL_PLANE_FACE, face.normal, i))
            return clip_miss(&clip, contact);
    }
    dvec3 radius = dvec(convex->radius, convex->radius, convex->radius);
    if (!hull_clip_bounds(&clip, sweep, dvec_sub(convex->mins, radius),
                          dvec_add(convex->maxs, radius), convex->face_sides) ||
        clip.enter >= clip.exit)
        return clip_miss(&clip, contact);

    return (clip.last_face.deep >= clip.enter &&
            lands_within_face(sweep, convex, &clip, contact)) ||
           hull_round_meets_edges(sweep, convex, dmin(clip.stop, 1), clip.starts_outside, 1,
                                  contact);
}
