/* Whether a solid should have stopped a shape sooner: points 1 and 3 of the contract. */
#include "checker.h"

static segment path_up_to(const checker *check, double fraction)
{
    return (segment){check->path.from, segment_at(check->path, fraction)};
}

/* Whether a line starts at the solid's farthest reach along an axis, one way or the other, and goes
 * farther. */
static bool leaves_along(const checker *check, dvec3 axis)
{
    double rise = dvec_dot(axis, dvec_sub(check->path.to, check->path.from));
    dvec3 outward = dvec_scale(axis, rise < 0 ? -1 : 1);
    return rise != 0 && gap_along(&check->pair, outward, check->path.from) >= -check->deep;
}

/* Whether a line starts on the solid and leads away, or comes too near to doing so to tell. */
static bool line_may_be_leaving(const checker *check)
{
    if (fabs(gap_at(&check->pair, check->path.from)) > check->deep)
        return false;
    const convex *body = &check->solid->body;
    if (body->radius > 0)
        return !gap_reaches(&check->pair, check->path, -check->deep);

    dvec3 move = dvec_sub(check->path.to, check->path.from);
    if (dvec_reach(move) == 0)
        return true;
    double doubt = check->solid->is_exact ? 0 : CONTRACT_SURELY_SINKING * dvec_length(move);
    for (size_t i = 0; i < body->plane_count; i++)
        if (height_above(&body->planes[i], check->path.from) >= -check->deep &&
            dvec_dot(body->planes[i].normal, move) > -doubt)
            return true;

    /* Within rounding of an edge or corner, it may as well be leaving by a plane through that. */
    for (int axis = 0; axis < 3; axis++) {
        dvec3 unit = check->solid->place.axes[axis];
        if (leaves_along(check, unit))
            return true;
        for (size_t i = 0; i < body->direction_count; i++)
            if (leaves_along(check, dvec_unit(dvec_cross(unit, body->directions[i]))))
                return true;
    }
    return false;
}

/* Whether a path goes through a triangle, from clear on one side to clear on the other. */
static bool pierces(const convex *triangle, segment path)
{
    double before = height_above(&triangle->planes[0], path.from);
    double after = height_above(&triangle->planes[0], path.to);
    if (dmin(before, after) > -NOISE || dmax(before, after) < NOISE)
        return false;
    return crosses_within_triangle(triangle, path, NOISE);
}

static void check_line_passage(checker *check, segment travelled)
{
    if (check->solid->kind == REFERENCE_TRIANGLE) {
        if (pierces(&check->solid->body, travelled))
            checker_fail(check, BREACH_TUNNEL, "the line went through it");
        return;
    }
    if (gap_reaches(&check->pair, travelled, -check->deep))
        checker_fail(check, BREACH_TUNNEL, "the line went into it");
    if (checker_line_touches(check, travelled) && !line_may_be_leaving(check))
        checker_fail(check, BREACH_LEAK, "the line started %.9g from it, touched it and went on",
                     gap_at(&check->pair, travelled.from));
}

static void check_sweep_passage(checker *check, segment travelled)
{
    if (gap_reaches(&check->pair, travelled, -check->deep))
        checker_fail(check, BREACH_TUNNEL, "the shape went into it");

    /* A thin shape is never deep in a triangle, or in the brushes on either side of a seam. */
    if (check->is_thin && check->solid->kind != REFERENCE_SHAPE) {
        checker_thicken(check, true);
        if (gap_at(&check->pair, travelled.from) >= 0 &&
            gap_reaches(&check->pair, travelled, -check->deep))
            checker_fail(check, BREACH_TUNNEL, "the thin shape slipped by it");
        checker_thicken(check, false);
    }

    /* What really blocks the move must be kept about a skin away. */
    if (dvec_reach(dvec_sub(travelled.to, travelled.from)) > 0 &&
        gap_reaches(&check->pair, check->path, -check->deep) &&
        gap_reaches(&check->pair, travelled, check->tolerance))
        checker_fail(check, BREACH_INVISIBLE,
                     "the shape went on to %.9g from it, well within the skin",
                     gap_at(&check->pair, travelled.to));
}

void check_passage(checker *check, double fraction)
{
    if (check->solid->kind == REFERENCE_NO_AREA || fraction == 0)
        return;
    if (check->is_line)
        check_line_passage(check, path_up_to(check, fraction));
    else
        check_sweep_passage(check, path_up_to(check, fraction));
}
