/* Whether a line ends where the next one can start: point 4 of the contract, for lines. */
#include "checker.h"

/* It may lie on the face that it hit, but not on an edge, from which a line can leave either
 * way. */
static void check_end_at_solid(checker *check, dvec3 end, dvec3 normal)
{
    double gap = gap_at(&check->pair, end);
    if (gap < -NOISE)
        checker_fail(check, BREACH_BAD_END, "the line ends %.9g inside it", -gap);
    if (gap > 0 || check->pair.radius > 0)
        return;
    const convex *body = &check->solid->body;
    for (size_t i = 0; i < body->plane_count; i++)
        if (height_above(&body->planes[i], end) >= 0 &&
            dvec_reach(dvec_sub(body->planes[i].normal, normal)) > SAME_NORMAL)
            checker_fail(check, BREACH_BAD_END, "the line ends on an edge, or on another face");
}

/* Whether a path that starts clear of a triangle's plane ends on the triangle, or behind it. */
static bool ends_past_triangle(const convex *triangle, segment path)
{
    double before = height_above(&triangle->planes[0], path.from);
    double after = height_above(&triangle->planes[0], path.to);
    if (fabs(before) <= NOISE || before * after > 0)
        return false;
    return crosses_within_triangle(triangle, path, 0);
}

/* If so, that triangle is left in hand. */
static bool is_cut_off(checker *check, segment path)
{
    for (size_t i = 0; checker_take_next_blocker(check, path, &i);)
        if (check->solid->kind == REFERENCE_TRIANGLE &&
            ends_past_triangle(&check->solid->body, path))
            return true;
    return false;
}

/* The path is free up to `fraction`, so the end is on the right side of every triangle if any point
 * of that part can see it. One point alone might look past an edge that the path only just
 * misses. */
static void check_end_is_in_sight(checker *check, dvec3 end, double fraction)
{
    double length = dvec_length(dvec_sub(check->path.to, check->path.from));
    double back = check->tolerance / 32 / length;
    do {
        back *= 2;
        if (!is_cut_off(check, (segment){segment_at(check->path, dmax(fraction - back, 0)), end}))
            return;
    } while (back < fraction);
    checker_fail(check, BREACH_BAD_END, "the line ends on it or behind it");
}

void check_line_end(checker *check, const hull_hit *hit, double fraction)
{
    dvec3 end = dvec_from(hit->position);
    if (dvec_reach(dvec_sub(end, check->path.from)) == 0)
        return;
    if (check->solid->kind == REFERENCE_TRIANGLE) {
        const plane *face = &check->solid->body.planes[0];
        double before = height_above(face, check->path.from), after = height_above(face, end);
        if (fabs(before) > NOISE && before * after <= 0)
            checker_fail(check, BREACH_BAD_END, "the line stops %.9g behind its plane",
                         fabs(after));
    }
    for (size_t i = 0; checker_take_next_blocker(check, (segment){end, end}, &i);)
        if (check->solid->kind == REFERENCE_BRUSH || check->solid->kind == REFERENCE_SHAPE)
            check_end_at_solid(check, end, dvec_from(hit->normal));
    check_end_is_in_sight(check, end, fraction);
}

bool line_is_in_narrow_gap(const checker *check, const hull_hit *hit)
{
    segment rest = {dvec_from(hit->position), dvec_from(hit->point)};
    if (!check->is_line || dvec_length(dvec_sub(rest.to, rest.from)) <= check->tolerance)
        return false;
    dvec3 middle = segment_at(rest, 0.5);
    checker other = checker_open(check->truth, check->query);
    size_t near = 0;
    bool is_sunk = false;
    for (size_t i = 0; checker_take_next_blocker(&other, (segment){middle, middle}, &i);) {
        double gap = gap_at(&other.pair, middle);
        near += gap <= check->tolerance / 2;
        is_sunk |= gap <= 0;
    }
    checker_close(&other);
    return near >= 2 || is_sunk;
}
