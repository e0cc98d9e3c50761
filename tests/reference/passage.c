/* Whether a solid should have stopped a shape sooner: points 1 and 3 of the contract. */
#include "trial.h"

/* The most that storing a normal as floats can turn it. */
#define NORMAL_ROUNDING 0x1p-22

static segment path_up_to(const trial *court, double fraction)
{
    return (segment){court->path.from, segment_at(court->path, fraction)};
}

/* Whether a line starts at the solid's farthest reach along an axis, one way or the other, and goes
 * farther. */
static bool leaves_along(const trial *court, dvec3 axis)
{
    double rise = dvec_dot(axis, dvec_sub(court->path.to, court->path.from));
    dvec3 outward = dvec_scale(axis, rise < 0 ? -1 : 1);
    return rise != 0 && gap_along(&court->pair, outward, court->path.from) >= -court->deep;
}

/* Whether a line starts on the solid and leads away, or comes too near to doing so to tell. */
static bool line_may_be_leaving(const trial *court)
{
    if (fabs(gap_at(&court->pair, court->path.from)) > court->deep)
        return false;
    const convex *body = &court->solid->body;
    if (body->radius > 0)
        return !gap_reaches(&court->pair, court->path, -court->deep);

    dvec3 move = dvec_sub(court->path.to, court->path.from);
    if (dvec_reach(move) == 0)
        return true;
    double doubt = court->solid->is_exact ? 0 : NORMAL_ROUNDING * dvec_length(move);
    for (size_t i = 0; i < body->plane_count; i++)
        if (height_above(&body->planes[i], court->path.from) >= -court->deep &&
            dvec_dot(body->planes[i].normal, move) > -doubt)
            return true;

    /* Within rounding of an edge or corner, it may as well be leaving by a plane through that. */
    for (int axis = 0; axis < 3; axis++) {
        dvec3 unit = court->solid->place.axes[axis];
        if (leaves_along(court, unit))
            return true;
        for (size_t i = 0; i < body->direction_count; i++)
            if (leaves_along(court, dvec_unit(dvec_cross(unit, body->directions[i]))))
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
    dvec3 crossing = segment_at(path, before / (before - after));
    for (size_t i = 2; i < triangle->plane_count; i++)
        if (height_above(&triangle->planes[i], crossing) > -NOISE)
            return false;
    return true;
}

static void check_line_passage(trial *court, segment travelled)
{
    if (court->solid->kind == REFERENCE_TRIANGLE) {
        if (pierces(&court->solid->body, travelled))
            convict(court, BREACH_TUNNEL, "the line went through it");
        return;
    }
    if (gap_reaches(&court->pair, travelled, -court->deep))
        convict(court, BREACH_TUNNEL, "the line went into it");
    if (trial_line_touches(court, travelled) && !line_may_be_leaving(court))
        convict(court, BREACH_LEAK, "the line started %.9g from it, touched it and went on",
                gap_at(&court->pair, travelled.from));
}

static void check_sweep_passage(trial *court, segment travelled)
{
    if (gap_reaches(&court->pair, travelled, -court->deep))
        convict(court, BREACH_TUNNEL, "the shape went into it");

    /* A thin shape is never deep in a triangle, or in the brushes on either side of a seam. */
    if (court->is_thin && court->solid->kind != REFERENCE_SHAPE) {
        trial_thicken(court, true);
        if (gap_at(&court->pair, travelled.from) >= 0 &&
            gap_reaches(&court->pair, travelled, -court->deep))
            convict(court, BREACH_TUNNEL, "the thin shape slipped by it");
        trial_thicken(court, false);
    }

    /* What really blocks the move must be kept about a skin away. */
    if (dvec_reach(dvec_sub(travelled.to, travelled.from)) > 0 &&
        gap_reaches(&court->pair, court->path, -court->deep) &&
        gap_reaches(&court->pair, travelled, court->tolerance))
        convict(court, BREACH_INVISIBLE, "the shape went on to %.9g from it, well within the skin",
                gap_at(&court->pair, travelled.to));
}

void check_passage(trial *court, double fraction)
{
    if (court->solid->kind == REFERENCE_NO_AREA || fraction == 0)
        return;
    if (court->is_line)
        check_line_passage(court, path_up_to(court, fraction));
    else
        check_sweep_passage(court, path_up_to(court, fraction));
}
