/* Whether the solid that a hit names had the right to stop the shape, and is rightly described:
 * points 2, 5 and 6 of the contract. */
#include "trial.h"

#include <string.h>

/* Unit normals nearer than this are of one face. */
#define SAME_NORMAL 1e-5
/* A line that rises from a slanted face by more than this for each unit is surely leaving. */
#define SURELY_LEAVING 0x1p-20
/* The cosine between the normals of two faces that meet at 8 degrees. */
#define BACK_TO_BACK (-0.99)

static dvec3 move_of(const trial *court)
{
    return dvec_sub(court->path.to, court->path.from);
}

/* At a knife's edge, a start may be within a touch depth of both sides. Either may be its own. */
static bool starts_on_far_side_too(const trial *court, const plane *side)
{
    for (size_t i = 0; i < court->pair.plane_count; i++) {
        const plane *other = &court->pair.planes[i];
        if (dvec_dot(other->normal, side->normal) < BACK_TO_BACK &&
            height_above(other, court->path.from) >= -court->solid->touch)
            return true;
    }
    return false;
}

static void check_line_may_leave(trial *court)
{
    if (court->solid->kind != REFERENCE_BRUSH ||
        gap_at(&court->pair, court->path.from) > court->solid->touch)
        return;
    dvec3 move = move_of(court);
    double least_rise = court->solid->is_exact ? 0 : SURELY_LEAVING * dvec_length(move);
    bool is_leaving = false;
    for (size_t i = 0; i < court->pair.plane_count; i++) {
        const plane *side = &court->pair.planes[i];
        double height = height_above(side, court->path.from);
        if (dvec_dot(side->normal, move) > least_rise)
            is_leaving |= height >= -NOISE && !starts_on_far_side_too(court, side);
        else if (height > NOISE)
            return; /* It starts beyond the edge of any face that it leaves. */
    }
    if (is_leaving)
        convict(court, BREACH_LEAK, "the line starts on it and leads away, but is blocked");
}

/* A shape that stays on the open side of a plane is sliding, or leaving. */
static void check_shape_may_slide(trial *court, dvec3 normal)
{
    const pairing *pair = &court->pair;
    double gap = gap_at(pair, court->path.from);
    if (gap >= -NOISE && !gap_reaches(pair, court->path, gap - NOISE))
        convict(court, BREACH_STUCK, "it blocks a shape that comes no nearer than its start, %.9g",
                gap);

    for (size_t i = 0; i < pair->plane_count; i++) {
        const plane *side = &pair->planes[i];
        double before = height_above(side, court->path.from) - pair->radius;
        double after = height_above(side, court->path.to) - pair->radius;
        if (before < -NOISE || before > 2 * court->tolerance || after < -NOISE)
            continue;
        if (after >= before - NOISE)
            convict(court, BREACH_STUCK, "it blocks a shape that slides past it, %.9g away",
                    before);
        else if (i < pair->solid->plane_count && dvec_dot(side->normal, normal) < 0.5)
            convict(court, BREACH_SNAG, "the shape stays above one face, and is told of another");
    }
}

static bool meets_with_normal(const trial *court, dvec3 normal)
{
    double slack = 4 * court->deep;
    double before = gap_along(&court->pair, normal, court->path.from);
    double after = gap_along(&court->pair, normal, court->path.to);
    double span[2] = {0, 1};
    if (!narrow_span(span, before - slack, after - slack) ||
        !narrow_span(span, -before - slack, -after - slack))
        return false;
    segment part = {segment_at(court->path, span[0]), segment_at(court->path, span[1])};
    return gap_reaches(&court->pair, part, slack);
}

/* At a seam a sweep may be stopped by one solid's buried edge, and be given the normal of the
 * neighbour that it would really touch. */
static bool meets_another_with_normal(const trial *court, dvec3 normal)
{
    trial other = trial_open(court->truth, court->query);
    bool meets = false;
    for (size_t i = 0; !court->is_line && !meets && trial_take_next(&other, other.path, &i);) {
        trial_thicken(&other, true);
        meets = reference_response(other.solid, other.query) == HULL_BLOCK &&
                meets_with_normal(&other, normal);
    }
    trial_close(&other);
    return meets;
}

/* The normal is that of a plane between the two, at a place on the path where they meet. */
static void check_normal(trial *court, dvec3 normal, dvec3 position)
{
    const pairing *pair = &court->pair;
    if (!(fabs(dvec_length(normal) - 1) <= SAME_NORMAL)) {
        convict(court, BREACH_RECORD, "the normal's length is %.9g", dvec_length(normal));
        return;
    }
    dvec3 move = move_of(court);
    if (dvec_dot(normal, move) > SURELY_LEAVING * dvec_length(move))
        convict(court, BREACH_RECORD, "the normal points along the move");

    double apart = gap_along(pair, normal, position);
    if (apart < -court->tolerance || apart > court->farthest)
        convict(court, BREACH_RECORD, "the gap along the normal is %.9g", apart);

    if (!meets_with_normal(court, normal) && !meets_another_with_normal(court, normal))
        convict(court, BREACH_RECORD, "the path does not meet it where it has that normal");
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

static void check_point(trial *court, const hull_hit *hit)
{
    dvec3 point = dvec_from(hit->point);
    double gap = gap_to_point(&court->solid->body, point);
    if (!(fabs(gap) <= court->tolerance))
        convict(court, BREACH_RECORD, "the contact point is %.9g from its surface", gap);
    gap = gap_to_point(court->pair.shape, dvec_sub(point, dvec_from(hit->position)));
    if (!(fabs(gap) <= court->farthest + court->tolerance))
        convict(court, BREACH_RECORD, "the contact point is %.9g from the shape", gap);
}

static bool names_surface(const hull_hit *hit, const level_surface *surface)
{
    return strcmp(hit->texture, surface->texture) == 0 && hit->surface_flags == surface->flags;
}

/* A hit on a face names that face. One on an edge or corner names any face of the brush. */
static bool names_true_face(const trial *court, const hull_hit *hit)
{
    const reference_solid *solid = court->solid;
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

static void check_start_inside(trial *court, const hull_hit *hit)
{
    double gap = gap_at(&court->pair, court->path.from);
    if (gap > -NOISE)
        convict(court, BREACH_STUCK, "the shape is said to start inside, but the gap is %.9g", gap);
    if (hit->fraction != 0 || dvec_reach(dvec_from(hit->normal)) != 0)
        convict(court, BREACH_START_INSIDE, "a start inside has a fraction or a normal");
}

void check_stop(trial *court, const hull_hit *hit)
{
    const reference_solid *solid = court->solid;
    if (hit->contents != solid->contents || hit->model != solid->model ||
        hit->entity != solid->entity)
        convict(court, BREACH_RECORD, "the contents, model or entity are not its own");
    if (hit->started_inside) {
        check_start_inside(court, hit);
        return;
    }

    dvec3 position = dvec_from(hit->position);
    double gap = gap_at(&court->pair, position);
    if (gap > (court->is_line ? court->tolerance : court->farthest))
        convict(court, BREACH_INVISIBLE, "the stop is %.9g from it", gap);

    trial_thicken(court, true);
    bool no_rounding = solid->is_exact && court->query->shape.kind == HULL_SHAPE_BOX;
    double growth = court->is_line ? court->tolerance : no_rounding ? NOISE : court->deep;
    if (!gap_reaches(&court->pair, court->path, growth))
        convict(court, BREACH_INVISIBLE, "it blocks a path that does not reach it");

    /* A thin shape counts as thick, unless that would start inside. Either may fit on the border.
     */
    double thick_gap = court->is_thin ? gap_at(&court->pair, court->path.from) : 0;
    bool is_clear_which = thick_gap >= -NOISE || thick_gap < -court->deep;
    trial_thicken(court, thick_gap >= -court->deep);
    if (court->is_line)
        check_line_may_leave(court);
    else if (is_clear_which)
        check_shape_may_slide(court, dvec_from(hit->normal));
    check_normal(court, dvec_from(hit->normal), position);
    check_point(court, hit);
    trial_thicken(court, false);

    if (!names_true_face(court, hit))
        convict(court, BREACH_RECORD, "the texture or flags are not those of the face hit");
}
