/* A line against a brush, one plane at a time. Touching blocks. line_kernel.h takes the common
 * cases, a clear miss and a hit in the middle of a face, and leaves edges and starts to this. */
#include "narrowphase.h"

/* The stretch of a line that is inside every plane of a brush that has grown by some distance. */
typedef struct line_span {
    double enter, exit;
    uint32_t entered; /* The plane that gives `enter`, if that is after the start. */
} line_span;

HULL_INLINE void narrow_span(line_span *span, uint32_t plane, double gap, double speed,
                             double per_unit)
{
    if (speed > 0) {
        span->exit = dmin(-gap * per_unit, span->exit);
    } else if (gap * per_unit > span->enter) {
        span->enter = gap * per_unit;
        span->entered = plane;
    }
}

/* Grown faces overshoot a sharp edge by far, unless the bevels cut them off. */
static uint32_t line_plane_count(const hull_sweep *sweep, const hull_convex *brush)
{
    return sweep->growth > 0 ? brush->plane_end : brush->line_end;
}

static void set_line_contact(hull_contact *contact, double fraction, dvec3 point,
                             const hull_plane *face)
{
    contact_on_face(contact, fraction, fraction);
    contact->point = point;
    contact->has_point = true;
    contact->normal = dvec_round(face->normal);
    contact->surface = face->surface;
}

/* ---- A line that starts on the brush ---- */

/* Whether a line that starts on a plane, and rises from it by `rise`, gets away. `sinking` is how
 * far it goes into any other face that it starts on.
 *
 * By an edge, the plane may be hidden against a neighbour, and the line on its way down the seam:
 *
 *              \  start, a hair inside A's side
 *      ---------*+---------
 *           A    |\    B        so B must stop it before it is deep, or else A must
 */
static bool leaves_by_plane(const hull_sweep *sweep, const hull_convex *brush, uint32_t index,
                            double rise, double sinking)
{
    hull_plane plane = convex_plane(brush, index);
    if (index < HULL_SIDE_COUNT && sweep->growth < HULL_PLACED_GROWTH)
        return rise > 0 && (sinking == 0 || plane_gap(&plane, sweep->start) >= 0);
    if (rise <= HULL_LEAST_DEPARTURE * dvec_length(sweep_move(sweep)))
        return false;

    /* Corners are not grown, so they show where the plane was drawn. A flush neighbour is grown,
     * and covers that much of the depth. */
    hull_plane drawn = convex_support_plane(brush, plane.normal);
    double depth = -plane_gap(&drawn, sweep->start) - HULL_PLANE_GROWTH;
    return sinking == 0 || (depth <= sweep_step(sweep, brush->touch) &&
                            depth * sinking <= rise * HULL_WIDEST_SEAM * sweep->tolerance);
}

HULL_COLD static bool line_starts_at_brush(const hull_sweep *sweep, const hull_convex *brush,
                                           double near_until, hull_contact *contact)
{
    dvec3 move = sweep_move(sweep);
    hull_plane nearest = {.surface = HULL_NONE}, entered = nearest;
    double nearest_gap = -HULL_NEVER, sinking = 0;
    for (uint32_t i = 0; i < brush->face_end; i++) {
        hull_plane face = convex_plane(brush, i);
        double gap = face.is_face ? plane_gap(&face, sweep->start) : -HULL_NEVER;
        if (gap >= -brush->touch && -dvec_dot(face.normal, move) > sinking) {
            sinking = -dvec_dot(face.normal, move);
            entered = face;
        }
        if (gap > nearest_gap) {
            nearest_gap = gap;
            nearest = face;
        }
    }
    if (nearest_gap < -brush->touch)
        return contact_inside(contact);

    for (uint32_t i = 0; i < line_plane_count(sweep, brush); i++) {
        hull_plane plane = convex_plane(brush, i);
        double gap = plane_gap(&plane, sweep->start);
        bool is_far_side =
            dvec_dot(plane.normal, nearest.normal) < HULL_OPPOSITE_FACES && gap < nearest_gap;
        if (gap >= -brush->touch && !is_far_side &&
            leaves_by_plane(sweep, brush, i, dvec_dot(plane.normal, move), sinking))
            return contact_near_miss(contact, near_until);
    }
    set_line_contact(contact, 0, sweep->start, sinking > 0 ? &entered : &nearest);
    return true;
}

/* ---- A line that comes from outside ---- */

/* Growth decides whether a line is blocked, but not where: that is on the plane as it was. */
static void line_enters_brush(const hull_sweep *sweep, const hull_convex *brush,
                              const line_span *span, hull_contact *contact)
{
    dvec3 move = sweep_move(sweep);
    hull_plane entered = convex_plane(brush, span->entered);
    double on_plane = plane_gap(&entered, sweep->start) *
                      (1 / dmax(-dvec_dot(entered.normal, move), HULL_NO_SPEED));
    double fraction = dmin(dmin(on_plane, dmax(span->exit, span->enter)), 1);
    dvec3 point = sweep_position(sweep, fraction);
    bool is_on_side = span->entered < HULL_SIDE_COUNT && fraction == on_plane;
    if (is_on_side)
        point.at[span->entered % 3] = entered.origin.at[span->entered % 3];

    /* Entering by a bevel, it is given the nearest face that it goes into. */
    double least_fall = HULL_LEAST_DEPARTURE * dvec_length(move);
    double nearest_gap = entered.is_face ? HULL_NEVER : -sweep->tolerance;
    hull_plane face = entered;
    uint32_t planes_touched = 0;
    for (uint32_t i = 0; i < brush->line_end; i++) {
        hull_plane plane = convex_plane(brush, i);
        double gap = plane_gap(&plane, point), fall = -dvec_dot(plane.normal, move);
        planes_touched += gap >= -brush->touch;
        if (plane.is_face && fall > least_fall && gap > nearest_gap) {
            nearest_gap = gap;
            face = plane;
        }
    }
    set_line_contact(contact, fraction, point, &face);
    if (planes_touched > 1 || !entered.is_face)
        contact->kind = HULL_CONTACT_EDGE;
    contact->point_is_exact = is_on_side && contact->kind == HULL_CONTACT_FACE;
}

HULL_COLD_IF_MINIMAL
bool hull_line_meets_brush(const hull_sweep *sweep, const hull_convex *brush, hull_contact *contact)
{
    dvec3 move = sweep_move(sweep);
    double growth = sweep->growth * sweep_step(sweep, brush->touch);
    line_span span = {0, HULL_NEVER, HULL_NONE}, near = span;
    for (uint32_t i = 0; i < line_plane_count(sweep, brush); i++) {
        hull_plane plane = convex_plane(brush, i);
        double gap = plane_gap(&plane, sweep->start), speed = dvec_dot(plane.normal, move);
        double per_unit = 1 / dmax(fabs(speed), HULL_NO_SPEED);
        narrow_span(&span, i, gap - growth, speed, per_unit);
        narrow_span(&near, i, gap - sweep->skin, speed, per_unit);
    }
    if (near.enter > dmin(near.exit, 1))
        return false;
    if (span.enter * (1 - HULL_DOUBLE_ROUNDING) > dmin(span.exit, 1))
        return contact_near_miss(contact, near.exit);
    if (span.entered == HULL_NONE)
        return line_starts_at_brush(sweep, brush, near.exit, contact);
    line_enters_brush(sweep, brush, &span, contact);
    contact->near_from = near.enter;
    return true;
}
