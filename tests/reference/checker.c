#include "checker.h"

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

checker checker_open(const reference *truth, const hull_query *query)
{
    checker check = {
        .truth = truth,
        .query = query,
        .path = {dvec_from(query->start), dvec_from(query->end)},
        .is_line = query->shape.kind == HULL_SHAPE_POINT,
        .tolerance = truth->tolerance,
        .farthest = CONTRACT_FARTHEST * truth->tolerance,
        .shape = convex_from_shape(&query->shape, 0),
        .thick = convex_from_shape(&query->shape, CONTRACT_THINNEST * truth->tolerance),
    };
    check.is_thin = check.thick.radius != check.shape.radius;
    for (size_t i = 0; i < check.shape.plane_count; i++)
        check.is_thin |= check.thick.planes[i].distance != check.shape.planes[i].distance;
    return check;
}

verdict checker_close(checker *check)
{
    convex_free(&check->shape);
    convex_free(&check->thick);
    pairing_free(&check->pair);
    return check->verdict;
}

void checker_take(checker *check, const reference_solid *solid)
{
    check->solid = solid;
    check->deep = CONTRACT_SURELY_INSIDE * solid->touch;
    pairing_set(&check->pair, &solid->body, &check->shape);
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

bool checker_line_touches(const checker *check, segment path)
{
    /* The reference's own placing of a solid rounds too. So a graze counts only if the line goes on
     * to be well clear, and did not simply stop there. */
    if (!placement_is_none(&check->solid->place))
        return gap_reaches(&check->pair, path, -NOISE) ||
               (check->pair.radius == 0 && gap_reaches(&check->pair, path, NOISE) &&
                gap_at(&check->pair, path.to) > check->tolerance);
    /* The bounds tell a miss that is too fine for a slanted plane's rounding. */
    segment bounds = convex_bounds(&check->solid->body);
    bool is_rounded = check->solid->kind == REFERENCE_SHAPE && !check->solid->is_exact;
    return gap_reaches(&check->pair, path, is_rounded ? -NOISE : 0) &&
           path_meets_box(path, bounds.from, bounds.to);
}

void checker_thicken(checker *check, bool is_thick)
{
    if (check->is_thin)
        pairing_set(&check->pair, &check->solid->body, is_thick ? &check->thick : &check->shape);
}

bool checker_take_next(checker *check, segment path, size_t *index)
{
    segment extent = convex_bounds(&check->thick);
    dvec3 margin = dvec(check->farthest, check->farthest, check->farthest);
    dvec3 below = dvec_sub(extent.from, margin);
    dvec3 above = dvec_add(extent.to, margin);
    dvec3 low = dvec_add(dvec_min(path.from, path.to), below);
    dvec3 high = dvec_add(dvec_max(path.from, path.to), above);

    const reference *truth = check->truth;
    for (size_t i = *index; i < truth->count; i++) {
        const segment *box = &truth->bounds[i];
        if (box->from.x > high.x || box->to.x < low.x || box->from.y > high.y ||
            box->to.y < low.y || box->from.z > high.z || box->to.z < low.z)
            continue;
        if (path_meets_box(path, dvec_sub(box->from, above), dvec_sub(box->to, below)) &&
            reference_response(&truth->solids[i], check->query) != HULL_IGNORE) {
            checker_take(check, &truth->solids[i]);
            *index = i + 1;
            return true;
        }
    }
    check->solid = NULL;
    return false;
}

bool checker_take_next_blocker(checker *check, segment path, size_t *index)
{
    while (checker_take_next(check, path, index))
        if (reference_response(check->solid, check->query) == HULL_BLOCK)
            return true;
    return false;
}

bool checker_take_named(checker *check, hull_object object, uint32_t solid)
{
    /* Numbers run on without gaps within an object, so the search can leap ahead. */
    const reference *truth = check->truth;
    for (size_t i = 0; i < truth->count; i++) {
        const reference_solid *found = &truth->solids[i];
        if (found->object != object || solid < found->solid ||
            solid - found->solid >= truth->count - i)
            continue;
        found += solid - found->solid;
        if (found->object == object && found->solid == solid &&
            reference_response(found, check->query) != HULL_IGNORE) {
            checker_take(check, found);
            return true;
        }
    }
    check->solid = NULL;
    checker_fail(check, BREACH_INVISIBLE, "it names solid %u, which is not there for this query",
                 (unsigned)solid);
    return false;
}

void checker_fail(checker *check, breach kind, const char *format, ...)
{
    verdict *found = &check->verdict;
    if (found->breach != BREACH_NONE)
        return;
    found->breach = kind;
    int length = 0;
    if (check->solid)
        length = snprintf(found->text, sizeof found->text,
                          "solid %u (line %u): ", (unsigned)check->solid->solid,
                          (unsigned)check->solid->source_line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->text + length, sizeof found->text - (size_t)length, format, arguments);
    va_end(arguments);
}
