/* Whether the solid that a hit names had the right to stop the shape, and is rightly described:
 * points 2, 5 and 6 of the contract. */
#include "checker.h"

#include <string.h>

static dvec3 move_of(const checker *check)
{
    return dvec_sub(check->path.to, check->path.from);
}

/* At a knife's edge, a start may be within a touch depth of both sides. Either may be its own. */
static bool starts_on_far_side_too(const checker *check, const plane *side)
{
    for (size_t i = 0; i < check->pair.plane_count; i++) {
        const plane *other = &check->pair.planes[i];
        if (dvec_dot(other->normal, side->normal) < CONTRACT_KNIFE_EDGE &&
            height_above(other, check->path.from) >= -check->solid->touch)
            return true;
    }
    return false;
}

static void check_line_may_leave(checker *check)
{
    if (check->solid->kind != REFERENCE_BRUSH ||
        gap_at(&check->pair, check->path.from) > check->solid->touch)
        return;
    dvec3 move = move_of(check);
    double least_rise = check->solid->is_exact ? 0 : CONTRACT_SURELY_RISING * dvec_length(move);
    bool is_leaving = false;
    for (size_t i = 0; i < check->pair.plane_count; i++) {
        const plane *side = &check->pair.planes[i];
        double height = height_above(side, check->path.from);
        if (dvec_dot(side->normal, move) > least_rise)
            is_leaving |= height >= -NOISE && !starts_on_far_side_too(check, side);
        else if (height > NOISE)
            return; /* It starts beyond the edge of any face that it leaves. */
    }
    if (is_leaving)
        checker_fail(check, BREACH_LEAK, "the line starts on it and leads away, but is blocked");
}

/* A shape that stays on the open side of a plane is sliding, or leaving. */
static void check_shape_may_slide(checker *check, dvec3 normal)
{
    const pairing *pair = &check->pair;
    double gap = gap_at(pair, check->path.from);
    /* Flat shapes in contact have a gap of zero whichever way they move. The planes tell more. */
    bool is_telling = gap > NOISE || (gap >= -NOISE && pair->radius > 0);
    /* On an axis-aligned face any sinking blocks, even what is too little to show here. */
    bool sinks = dvec_is_axial(normal) && dvec_dot(normal, move_of(check)) < 0 &&
                 gap_along(pair, normal, check->path.from) >= gap - NOISE;
    if (is_telling && !sinks && !gap_reaches(pair, check->path, gap - NOISE))
        checker_fail(check, BREACH_STUCK,
                     "it blocks a shape that comes no nearer than its start, %.9g", gap);

    for (size_t i = 0; i < pair->plane_count; i++) {
        const plane *side = &pair->planes[i];
        double before = height_above(side, check->path.from) - pair->radius;
        double after = height_above(side, check->path.to) - pair->radius;
        if (before < -NOISE || before > 2 * check->tolerance || after < -NOISE)
            continue;
        if (after >= before - NOISE)
            checker_fail(check, BREACH_STUCK, "it blocks a shape that slides past it, %.9g away",
                         before);
        else if (i < pair->solid->plane_count && dvec_dot(side->normal, normal) < 0.5)
            checker_fail(check, BREACH_SNAG,
                         "the shape stays above one face, and is told of another");
    }
}

static bool meets_with_normal(const checker *check, dvec3 normal)
{
    double slack = CONTRACT_AS_GOOD_AS_MET * check->solid->touch;
    double before = gap_along(&check->pair, normal, check->path.from);
    double after = gap_along(&check->pair, normal, check->path.to);
    double span[2] = {0, 1};
    if (!narrow_span(span, before - slack, after - slack) ||
        !narrow_span(span, -before - slack, -after - slack))
        return false;
    segment part = {segment_at(check->path, span[0]), segment_at(check->path, span[1])};
    return gap_reaches(&check->pair, part, slack);
}

/* At a seam a sweep may be stopped by one solid's internal edge, and be given the normal of the
 * neighbour that it would really touch. */
static bool meets_another_with_normal(const checker *check, dvec3 normal)
{
    checker other = checker_open(check->truth, check->query);
    bool meets = false;
    for (size_t i = 0;
         !check->is_line && !meets && checker_take_next_blocker(&other, other.path, &i);) {
        checker_thicken(&other, true);
        meets = meets_with_normal(&other, normal);
    }
    checker_close(&other);
    return meets;
}

/* The normal is that of a plane between the two, at a place on the path where they meet. */
static void check_normal(checker *check, dvec3 normal, dvec3 position)
{
    const pairing *pair = &check->pair;
    if (!(fabs(dvec_length(normal) - 1) <= SAME_NORMAL)) {
        checker_fail(check, BREACH_RECORD, "the normal's length is %.9g", dvec_length(normal));
        return;
    }
    dvec3 move = move_of(check);
    if (dvec_dot(normal, move) > CONTRACT_SURELY_RISING * dvec_length(move))
        checker_fail(check, BREACH_RECORD, "the normal points along the move");

    double apart = gap_along(pair, normal, position);
    if (apart < -check->tolerance || apart > check->farthest)
        checker_fail(check, BREACH_RECORD, "the gap along the normal is %.9g", apart);

    if (!meets_with_normal(check, normal) && !meets_another_with_normal(check, normal))
        checker_fail(check, BREACH_RECORD, "the path does not meet it where it has that normal");
}

static double gap_to_point(const convex *body, dvec3 point)
{
    convex speck = convex_from_shape(&(hull_shape){0}, 0);
    pairing pair = {0};
    pairing_set(&pair, body, &speck);
    double gap = gap_at(&pair, point);
    pairing_free(&pair);
    convex_free(&speck);
    return gap;
}

static void check_point(checker *check, const hull_hit *hit)
{
    dvec3 point = dvec_from(hit->point);
    double gap = gap_to_point(&check->solid->body, point);
    if (!(fabs(gap) <= check->tolerance))
        checker_fail(check, BREACH_RECORD, "the contact point is %.9g from its surface", gap);
    gap = gap_to_point(check->pair.shape, dvec_sub(point, dvec_from(hit->position)));
    if (!(fabs(gap) <= check->farthest + check->tolerance) && !line_is_in_narrow_gap(check, hit))
        checker_fail(check, BREACH_RECORD, "the contact point is %.9g from the shape", gap);
}

static void check_contact(checker *check, const hull_hit *hit)
{
    bool is_held_back = line_is_in_narrow_gap(check, hit);
    check_normal(check, dvec_from(hit->normal),
                 dvec_from(is_held_back ? hit->point : hit->position));
    check_point(check, hit);
}

static bool names_surface(const hull_hit *hit, const level_surface *surface)
{
    return strcmp(hit->texture, surface->texture) == 0 && hit->surface_flags == surface->flags;
}

/* A hit on a face names that face. One on an edge or corner names any face of the brush. */
static bool names_true_face(const checker *check, const hull_hit *hit)
{
    const reference_solid *solid = check->solid;
    if (solid->kind == REFERENCE_SHAPE)
        return hit->texture[0] == '\0';
    if (solid->kind != REFERENCE_BRUSH)
        return names_surface(hit, &solid->surfaces[solid->surface]);

    /* A plane that holds fewer than three corners only touches the brush. */
    bool is_on_face = false;
    bool names_any = false;
    for (size_t i = 0; i < solid->body.plane_count; i++) {
        const plane *side = &solid->body.planes[i];
        bool named = names_surface(hit, &solid->surfaces[solid->faces[i].surface]);
        names_any |= named;
        if (dvec_reach(dvec_sub(side->normal, dvec_from(hit->normal))) > SAME_NORMAL)
            continue;
        if (named)
            return true;
        size_t held = 0;
        for (size_t j = 0; j < solid->body.corner_count; j++)
            held += height_above(side, solid->body.corners[j]) > -NOISE;
        is_on_face |= held >= 3;
    }
    return names_any && !is_on_face;
}

static void check_start_inside(checker *check, const hull_hit *hit)
{
    double gap = gap_at(&check->pair, check->path.from);
    if (gap > -NOISE)
        checker_fail(check, BREACH_STUCK, "the shape is said to start inside, but the gap is %.9g",
                     gap);
    if (hit->fraction != 0 || dvec_reach(dvec_from(hit->normal)) != 0)
        checker_fail(check, BREACH_START_INSIDE, "a start inside has a fraction or a normal");
}

void check_stop(checker *check, const hull_hit *hit)
{
    const reference_solid *solid = check->solid;
    if (hit->contents != solid->contents || hit->model != solid->model ||
        hit->entity != solid->entity)
        checker_fail(check, BREACH_RECORD, "the contents, model or entity are not its own");
    if (hit->started_inside) {
        check_start_inside(check, hit);
        return;
    }

    dvec3 position = dvec_from(hit->position);
    double gap = gap_at(&check->pair, position);
    if (gap > (check->is_line ? check->tolerance : check->farthest) &&
        !line_is_in_narrow_gap(check, hit))
        checker_fail(check, BREACH_INVISIBLE, "the stop is %.9g from it", gap);

    checker_thicken(check, true);
    bool no_rounding = solid->is_exact && check->query->shape.kind == HULL_SHAPE_BOX;
    double growth = check->is_line ? check->tolerance : no_rounding ? NOISE : check->deep;
    if (!gap_reaches(&check->pair, check->path, growth))
        checker_fail(check, BREACH_INVISIBLE, "it blocks a path that does not reach it");

    /* A thin shape counts as thick, unless that would start inside. Either may fit on the
     * border. */
    double thick_gap = check->is_thin ? gap_at(&check->pair, check->path.from) : 0;
    bool is_clear_which = thick_gap >= -NOISE || thick_gap < -check->deep;
    checker_thicken(check, thick_gap >= -check->deep);
    if (check->is_line)
        check_line_may_leave(check);
    else if (is_clear_which)
        check_shape_may_slide(check, dvec_from(hit->normal));
    verdict before = check->verdict;
    check_contact(check, hit);
    if (check->verdict.breach != before.breach && !is_clear_which) {
        check->verdict = before;
        checker_thicken(check, false);
        check_contact(check, hit);
    }
    checker_thicken(check, false);

    if (!names_true_face(check, hit))
        checker_fail(check, BREACH_RECORD, "the texture or flags are not those of the face hit");
}
