#include "trial.h"

#include <stdarg.h>
#include <stdio.h>

const char *breach_name(breach kind)
{
    static const char *const names[BREACH_COUNT] = {
        "no breach",
        "1, nothing tunnels",
        "2, nothing invisible",
        "3, watertight",
        "4, an end is a valid start",
        "5, contact is not overlap",
        "6, no snags",
        "7, a start inside is reported",
        "8, one answer",
        "9, any query is safe",
        "the record of the hit",
    };
    return names[kind];
}

trial trial_open(const reference *truth, const hull_query *query)
{
    trial court = {
        .truth = truth,
        .query = query,
        .path = {dvec_from(query->start), dvec_from(query->end)},
        .is_line = query->shape.kind == HULL_SHAPE_POINT,
        .tolerance = truth->tolerance,
        .farthest = 8 * truth->tolerance,
        .shape = convex_from_shape(&query->shape, 0),
        .thick = convex_from_shape(&query->shape, 1.5 * truth->tolerance),
    };
    court.is_thin = court.thick.radius != court.shape.radius;
    for (size_t i = 0; i < court.shape.plane_count; i++)
        court.is_thin |= court.thick.planes[i].distance != court.shape.planes[i].distance;
    return court;
}

verdict trial_close(trial *court)
{
    convex_free(&court->shape);
    convex_free(&court->thick);
    pairing_free(&court->pair);
    return court->verdict;
}

void trial_take(trial *court, const reference_solid *solid)
{
    court->solid = solid;
    court->deep = 1.5 * solid->touch;
    pairing_set(&court->pair, &solid->body, &court->shape);
}

static bool path_meets_box(segment path, dvec3 low, dvec3 high)
{
    double span[2] = {0, 1};
    for (int axis = 0; axis < 3; axis++) {
        double from = path.from.at[axis];
        double to = path.to.at[axis];
        if (!narrow_span(span, from - high.at[axis], to - high.at[axis]) ||
            !narrow_span(span, low.at[axis] - from, low.at[axis] - to))
            return false;
    }
    return true;
}

bool trial_line_touches(const trial *court, segment path)
{
    /* A solid in a scene is placed by arithmetic that may round it away from the line. */
    if (court->solid->object)
        return gap_reaches(&court->pair, path, -NOISE);
    /* The bounds tell a miss that is too fine for a slanted plane's rounding. */
    segment bounds = convex_bounds(&court->solid->body);
    return gap_reaches(&court->pair, path, 0) && path_meets_box(path, bounds.from, bounds.to);
}

void trial_thicken(trial *court, bool is_thick)
{
    if (court->is_thin)
        pairing_set(&court->pair, &court->solid->body, is_thick ? &court->thick : &court->shape);
}

bool trial_take_next(trial *court, segment path, size_t *index)
{
    segment extent = convex_bounds(&court->thick);
    dvec3 margin = dvec(court->farthest, court->farthest, court->farthest);
    dvec3 below = dvec_sub(extent.from, margin);
    dvec3 above = dvec_add(extent.to, margin);
    dvec3 low = dvec_add(dvec_min(path.from, path.to), below);
    dvec3 high = dvec_add(dvec_max(path.from, path.to), above);

    const reference *truth = court->truth;
    for (size_t i = *index; i < truth->count; i++) {
        const segment *box = &truth->bounds[i];
        if (box->from.x > high.x || box->to.x < low.x || box->from.y > high.y ||
            box->to.y < low.y || box->from.z > high.z || box->to.z < low.z)
            continue;
        if (path_meets_box(path, dvec_sub(box->from, above), dvec_sub(box->to, below)) &&
            reference_response(&truth->solids[i], court->query) != HULL_IGNORE) {
            trial_take(court, &truth->solids[i]);
            *index = i + 1;
            return true;
        }
    }
    court->solid = NULL;
    return false;
}

bool trial_take_named(trial *court, hull_object object, uint32_t solid)
{
    /* Numbers run on without gaps within an object, so the search can leap ahead. */
    const reference *truth = court->truth;
    for (size_t i = 0; i < truth->count; i++) {
        const reference_solid *found = &truth->solids[i];
        if (found->object != object || solid < found->solid ||
            solid - found->solid >= truth->count - i)
            continue;
        found += solid - found->solid;
        if (found->object == object && found->solid == solid &&
            reference_response(found, court->query) != HULL_IGNORE) {
            trial_take(court, found);
            return true;
        }
    }
    court->solid = NULL;
    convict(court, BREACH_INVISIBLE, "it names solid %u, which is not there for this query",
            (unsigned)solid);
    return false;
}

void convict(trial *court, breach kind, const char *format, ...)
{
    verdict *found = &court->verdict;
    if (found->breach != BREACH_NONE)
        return;
    found->breach = kind;
    int length = 0;
    if (court->solid)
        length = snprintf(found->text, sizeof found->text,
                          "solid %u (line %u): ", (unsigned)court->solid->solid,
                          (unsigned)court->solid->source_line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->text + length, sizeof found->text - (size_t)length, format, arguments);
    va_end(arguments);
}
