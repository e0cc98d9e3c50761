#include "gap.h"

#include <stdlib.h>

/* More than the rounding of a plane, and less than any gap that matters. */
#define HAIR 2e-9

static void add_axis(pairing *pair, dvec3 normal, double solid_support)
{
    double distance = solid_support + convex_support(pair->shape, dvec_scale(normal, -1));
    pair->planes[pair->plane_count++] = (plane){normal, distance};
}

void pairing_set(pairing *pair, const convex *solid, const convex *shape)
{
    size_t most = solid->plane_count + shape->plane_count +
                  2 * solid->direction_count * shape->direction_count;
    if (most > pair->capacity) {
        pair->planes = reference_resize(pair->planes, most, sizeof *pair->planes);
        pair->capacity = most;
    }
    pair->solid = solid;
    pair->shape = shape;
    pair->radius = solid->radius + shape->radius;
    pair->plane_count = 0;

    for (size_t i = 0; i < solid->plane_count; i++)
        add_axis(pair, solid->planes[i].normal, solid->planes[i].distance);
    if (shape->corner_count == 1)
        return;
    for (size_t i = 0; i < shape->plane_count; i++) {
        dvec3 normal = dvec_scale(shape->planes[i].normal, -1);
        add_axis(pair, normal, convex_support(solid, normal));
    }
    for (size_t i = 0; i < solid->direction_count; i++) {
        for (size_t j = 0; j < shape->direction_count; j++) {
            dvec3 normal = dvec_unit(dvec_cross(solid->directions[i], shape->directions[j]));
            for (int side = 0; side < 2 && dvec_reach(normal) > 0; side++) {
                add_axis(pair, normal, convex_support(solid, normal));
                normal = dvec_scale(normal, -1);
            }
        }
    }
}

void pairing_free(pairing *pair)
{
    free(pair->planes);
    *pair = (pairing){0};
}

static double square_to_segment(dvec3 point, segment line)
{
    dvec3 along = dvec_sub(line.to, line.from);
    dvec3 offset = dvec_sub(point, line.from);
    double square = dvec_dot(along, along);
    if (square > 0)
        offset = dvec_along(offset, along, -dmin(dmax(dvec_dot(offset, along) / square, 0), 1));
    return dvec_dot(offset, offset);
}

/* The nearest points are at an end of one of them, or else where the endless lines are nearest. */
static double square_between_segments(segment a, segment b)
{
    double least = dmin(dmin(square_to_segment(a.from, b), square_to_segment(a.to, b)),
                        dmin(square_to_segment(b.from, a), square_to_segment(b.to, a)));
    dvec3 along_b = dvec_sub(b.to, b.from);
    dvec3 across = dvec_cross(dvec_sub(a.to, a.from), along_b);
    double square = dvec_dot(across, across);
    if (square == 0)
        return least;
    double fraction = dvec_dot(dvec_cross(dvec_sub(b.from, a.from), along_b), across) / square;
    if (fraction > 0 && fraction < 1)
        least = dmin(least, square_to_segment(segment_at(a, fraction), b));
    return least;
}

/* The distance to the face that the point lies over; infinite if it is over none. */
static double distance_to_faces(const convex *body, dvec3 point)
{
    const plane *highest = &body->planes[0];
    for (size_t i = 1; i < body->plane_count; i++)
        if (height_above(&body->planes[i], point) > height_above(highest, point))
            highest = &body->planes[i];
    double height = height_above(highest, point);
    dvec3 foot = dvec_along(point, highest->normal, -height);
    double rounding = 1e-12 + 2e-15 * dvec_reach(point);
    for (size_t i = 0; i < body->plane_count; i++)
        if (height_above(&body->planes[i], foot) > rounding)
            return INFINITY;
    return dmax(height, 0);
}

static segment shifted(segment line, dvec3 offset)
{
    return (segment){dvec_add(line.from, offset), dvec_add(line.to, offset)};
}

/* Between polytopes that do not meet. */
static double distance_apart(const pairing *pair, dvec3 position)
{
    const convex *solid = pair->solid;
    const convex *shape = pair->shape;
    double square = INFINITY;
    for (size_t i = 0; i < shape->edge_count; i++) {
        segment edge = shifted(shape->edges[i], position);
        for (size_t j = 0; j < solid->edge_count; j++)
            square = dmin(square, square_between_segments(edge, solid->edges[j]));
    }
    double least = sqrt(square);
    for (size_t i = 0; i < shape->corner_count; i++)
        least = dmin(least, distance_to_faces(solid, dvec_add(shape->corners[i], position)));
    for (size_t i = 0; i < solid->corner_count; i++)
        least = dmin(least, distance_to_faces(shape, dvec_sub(solid->corners[i], position)));
    return least;
}

double gap_at(const pairing *pair, dvec3 position)
{
    double height = -INFINITY;
    for (size_t i = 0; i < pair->plane_count; i++)
        height = dmax(height, height_above(&pair->planes[i], position));
    return (height <= 0 ? height : distance_apart(pair, position)) - pair->radius;
}

double gap_along(const pairing *pair, dvec3 direction, dvec3 position)
{
    return dvec_dot(direction, position) - convex_support(pair->shape, dvec_scale(direction, -1)) -
           convex_support(pair->solid, direction) - pair->radius;
}

bool narrow_span(double span[2], double at_start, double at_end)
{
    if (at_start > 0 && at_end > 0)
        return false;
    if (at_start > 0)
        span[0] = dmax(span[0], at_start / (at_start - at_end));
    else if (at_end > 0)
        span[1] = dmin(span[1], at_start / (at_start - at_end));
    return span[0] <= span[1];
}

/* Whether the path gets behind all the planes at once, with each moved out by `margin`. */
static bool passes_behind_planes(const pairing *pair, segment path, double margin)
{
    double span[2] = {0, 1};
    for (size_t i = 0; i < pair->plane_count; i++) {
        const plane *side = &pair->planes[i];
        if (!narrow_span(span, height_above(side, path.from) - margin,
                         height_above(side, path.to) - margin))
            return false;
    }
    return true;
}

/* Whether any corner of `moving`, on its way along the path, comes within reach of an edge. */
static bool corner_passes_edge(const convex *moving, segment path, const convex *still,
                               double reach)
{
    for (size_t i = 0; i < moving->corner_count; i++) {
        segment track = shifted(path, moving->corners[i]);
        for (size_t j = 0; j < still->edge_count; j++)
            if (square_between_segments(track, still->edges[j]) <= reach * reach)
                return true;
    }
    return false;
}

bool gap_reaches(const pairing *pair, segment path, double gap)
{
    double reach = gap + pair->radius;
    if (!passes_behind_planes(pair, path, reach))
        return false;
    /* A capsule parallel to a triangle meets it in a sheet, which rounding could turn inside
     * out. */
    if (reach <= HAIR || passes_behind_planes(pair, path, HAIR))
        return true;

    /* The polytopes never meet, so they are nearest at an end or as a corner passes an edge. */
    segment backwards = {dvec_scale(path.from, -1), dvec_scale(path.to, -1)};
    return distance_apart(pair, path.to) <= reach || distance_apart(pair, path.from) <= reach ||
           corner_passes_edge(pair->shape, path, pair->solid, reach) ||
           corner_passes_edge(pair->solid, backwards, pair->shape, reach);
}
