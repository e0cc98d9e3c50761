#include "convex.h"

#include "contract.h"

#include <stdio.h>
#include <stdlib.h>

/* The sine of an angle that is taken for none. */
#define PARALLEL 1e-11
/* Corners nearer than this are one. */
#define SAME_PLACE 1e-7
/* An edge this long never ends. */
#define ENDLESS (16.0 * CONTRACT_LAST_RANGE)

#define APPEND(records, count, value)                                                              \
    do {                                                                                           \
        if ((count) % 16 == 0)                                                                     \
            (records) = reference_resize(records, (count) + 16, sizeof *(records));                \
        (records)[(count)++] = (value);                                                            \
    } while (0)

void *reference_resize(void *records, size_t count, size_t size)
{
    void *resized = realloc(records, count * size + 1);
    if (!resized) {
        fputs("the reference ran out of memory\n", stderr);
        abort();
    }
    return resized;
}

static void add_plane(convex *body, dvec3 normal, dvec3 point)
{
    APPEND(body->planes, body->plane_count, ((plane){normal, dvec_dot(normal, point)}));
}

static void add_direction(convex *body, dvec3 direction)
{
    for (size_t i = 0; i < body->direction_count; i++)
        if (dvec_length(dvec_cross(body->directions[i], direction)) < PARALLEL)
            return;
    APPEND(body->directions, body->direction_count, direction);
}

static void add_corner(convex *body, dvec3 corner)
{
    for (size_t i = 0; i < body->corner_count; i++)
        if (dvec_reach(dvec_sub(body->corners[i], corner)) < SAME_PLACE)
            return;
    APPEND(body->corners, body->corner_count, corner);
}

static void add_edge(convex *body, dvec3 from, dvec3 to)
{
    add_corner(body, from);
    add_corner(body, to);
    APPEND(body->edges, body->edge_count, ((segment){from, to}));
}

/* The part of a line that is within `slack` of being behind all planes but `a` and `b`. */
static bool cut_line(const convex *body, size_t a, size_t b, dvec3 point, dvec3 direction,
                     double slack, double span[2])
{
    span[0] = -ENDLESS;
    span[1] = ENDLESS;
    for (size_t i = 0; i < body->plane_count && span[0] <= span[1]; i++) {
        if (i == a || i == b)
            continue;
        const plane *side = &body->planes[i];
        double room = side->distance + slack - dvec_dot(side->normal, point);
        double rate = dvec_dot(side->normal, direction);
        if (rate > 0)
            span[1] = dmin(span[1], room / rate);
        else if (rate < 0)
            span[0] = dmax(span[0], room / rate);
        else if (room < 0)
            return false;
    }
    return span[0] <= span[1];
}

/* Takes off the last bits of rounding, so that a corner on a grid is exactly on it. */
static dvec3 tidied(dvec3 corner)
{
    for (int axis = 0; axis < 3; axis++) {
        double nearest = floor(corner.at[axis] * 1024 + 0.5) / 1024;
        if (fabs(nearest - corner.at[axis]) < 1e-10)
            corner.at[axis] = nearest;
    }
    return corner;
}

/* Adds the edge where two planes meet, if they do. Returns false if it has no end. */
static bool add_shared_edge(convex *body, size_t a, size_t b)
{
    plane first = body->planes[a];
    plane second = body->planes[b];
    dvec3 direction = dvec_cross(first.normal, second.normal);
    if (dvec_length(direction) < PARALLEL)
        return true;
    direction = dvec_unit(direction);

    /* Walking within the first plane keeps the point on both, however near to parallel they are. */
    dvec3 across = dvec_cross(direction, first.normal);
    dvec3 point = dvec_scale(first.normal, first.distance);
    double short_by = second.distance - dvec_dot(second.normal, point);
    point = dvec_along(point, across, short_by / dvec_dot(second.normal, across));
    if (dvec_reach(point) > ENDLESS)
        return true;

    /* Rounding must not lose an edge that a third plane passes through, so that is cut loosely. */
    double loose[2], tight[2];
    if (!cut_line(body, a, b, point, direction, 1e-10 + 4e-15 * dvec_reach(point), loose))
        return true;
    if (loose[0] <= -ENDLESS || loose[1] >= ENDLESS)
        return false;
    bool agree = cut_line(body, a, b, point, direction, 0, tight) &&
                 tight[0] - loose[0] + loose[1] - tight[1] < 1e-4;
    const double *span = agree ? tight : loose;
    if (span[1] - span[0] >= SAME_PLACE) {
        add_edge(body, tidied(dvec_along(point, direction, span[0])),
                 tidied(dvec_along(point, direction, span[1])));
        add_direction(body, direction);
    }
    return true;
}

convex convex_from_planes(const plane *planes, size_t count)
{
    convex body = {0};
    for (size_t i = 0; i < count; i++)
        APPEND(body.planes, body.plane_count, planes[i]);
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            if (!add_shared_edge(&body, a, b)) {
                convex_free(&body);
                return body;
            }
        }
    }
    return body;
}

/* The planes and directions of a box along `axes`, from one corner to the opposite one. */
static void add_box_sides(convex *body, const dvec3 axes[3], dvec3 low, dvec3 high)
{
    for (int i = 0; i < 3; i++) {
        add_plane(body, dvec_scale(axes[i], -1), low);
        add_plane(body, axes[i], high);
        add_direction(body, axes[i]);
    }
}

static convex convex_from_segment(dvec3 from, dvec3 to)
{
    dvec3 axes[3] = {dvec_unit(dvec_sub(to, from))};
    if (dvec_reach(axes[0]) == 0)
        axes[0].x = 1;
    axes[1].at[(dvec_main_axis(axes[0]) + 1) % 3] = 1;
    axes[2] = dvec_unit(dvec_cross(axes[0], axes[1]));
    axes[1] = dvec_cross(axes[2], axes[0]);

    convex body = {0};
    add_box_sides(&body, axes, from, to);
    add_edge(&body, from, to);
    return body;
}

convex convex_from_triangle(const dvec3 corners[3])
{
    dvec3 sides[3];
    int longest = 0;
    for (int i = 0; i < 3; i++) {
        sides[i] = dvec_sub(corners[(i + 1) % 3], corners[i]);
        if (dvec_length(sides[i]) > dvec_length(sides[longest]))
            longest = i;
    }
    dvec3 normal = dvec_cross(sides[0], sides[1]);
    if (dvec_length(normal) <= SAME_PLACE * dvec_length(sides[longest]))
        return convex_from_segment(corners[longest], corners[(longest + 1) % 3]);
    normal = dvec_unit(normal);

    convex body = {0};
    add_plane(&body, normal, corners[0]);
    add_plane(&body, dvec_scale(normal, -1), corners[0]);
    add_direction(&body, normal);
    for (int i = 0; i < 3; i++) {
        add_plane(&body, dvec_unit(dvec_cross(sides[i], normal)), corners[i]);
        add_direction(&body, dvec_unit(sides[i]));
        add_edge(&body, corners[i], corners[(i + 1) % 3]);
    }
    return body;
}

static convex convex_from_box(dvec3 low, dvec3 high, double least_width)
{
    for (int axis = 0; axis < 3; axis++) {
        double lacking = dmax(least_width - (high.at[axis] - low.at[axis]), 0);
        low.at[axis] -= lacking / 2;
        high.at[axis] += lacking / 2;
    }
    convex body = {0};
    add_box_sides(&body, placement_of((hull_quat){0}, low).axes, low, high);
    for (int edge = 0; edge < 12; edge++) {
        int along = edge % 3;
        dvec3 from = low;
        for (int step = 1; step <= 2; step++)
            if (edge / 3 & step)
                from.at[(along + step) % 3] = high.at[(along + step) % 3];
        dvec3 to = from;
        to.at[along] = high.at[along];
        add_edge(&body, from, to);
    }
    return body;
}

convex convex_from_shape(const hull_shape *shape, double least_width)
{
    if (shape->kind == HULL_SHAPE_POINT)
        return convex_from_segment(dvec(0, 0, 0), dvec(0, 0, 0));

    dvec3 first = dvec_from(shape->from);
    if (shape->kind == HULL_SHAPE_SPHERE || shape->kind == HULL_SHAPE_CAPSULE) {
        convex body = convex_from_segment(
            first, shape->kind == HULL_SHAPE_SPHERE ? first : dvec_from(shape->to));
        body.radius = dmax(shape->radius, least_width / 2);
        return body;
    }
    convex body = convex_from_box(first, dvec_from(shape->maxs), least_width);
    if (shape->kind == HULL_SHAPE_ORIENTED_BOX) {
        placement turn = placement_of(shape->rotation, dvec(0, 0, 0));
        convex_place(&body, &turn);
    }
    return body;
}

placement placement_of(hull_quat rotation, dvec3 origin)
{
    placement place = {{dvec(1, 0, 0), dvec(0, 1, 0), dvec(0, 0, 1)}, origin};
    dvec3 part = dvec(rotation.x, rotation.y, rotation.z);
    double square = dvec_dot(part, part) + (double)rotation.w * rotation.w;
    for (int i = 0; i < 3 && square > 0; i++) {
        dvec3 once = dvec_cross(part, place.axes[i]);
        dvec3 change = dvec_along(dvec_cross(part, once), once, rotation.w);
        place.axes[i] = dvec_along(place.axes[i], change, 2 / square);
    }
    return place;
}

static dvec3 turned(const placement *place, dvec3 v)
{
    dvec3 sum = dvec(0, 0, 0);
    for (int i = 0; i < 3; i++)
        sum = dvec_along(sum, place->axes[i], v.at[i]);
    return sum;
}

void convex_place(convex *body, const placement *place)
{
    for (size_t i = 0; i < body->plane_count; i++) {
        plane *side = &body->planes[i];
        side->normal = turned(place, side->normal);
        side->distance += dvec_dot(side->normal, place->origin);
    }
    for (size_t i = 0; i < body->corner_count; i++)
        body->corners[i] = dvec_add(turned(place, body->corners[i]), place->origin);
    for (size_t i = 0; i < body->edge_count; i++) {
        segment *edge = &body->edges[i];
        edge->from = dvec_add(turned(place, edge->from), place->origin);
        edge->to = dvec_add(turned(place, edge->to), place->origin);
    }
    for (size_t i = 0; i < body->direction_count; i++)
        body->directions[i] = turned(place, body->directions[i]);
}

void convex_free(convex *body)
{
    free(body->planes);
    free(body->corners);
    free(body->edges);
    free(body->directions);
    *body = (convex){0};
}

double convex_support(const convex *body, dvec3 direction)
{
    double most = -INFINITY;
    for (size_t i = 0; i < body->corner_count; i++)
        most = dmax(most, dvec_dot(direction, body->corners[i]));
    return most;
}

segment convex_bounds(const convex *body)
{
    segment bounds = {dvec(INFINITY, INFINITY, INFINITY), dvec(-INFINITY, -INFINITY, -INFINITY)};
    dvec3 grown = dvec(body->radius, body->radius, body->radius);
    for (size_t i = 0; i < body->corner_count; i++) {
        bounds.from = dvec_min(bounds.from, dvec_sub(body->corners[i], grown));
        bounds.to = dvec_max(bounds.to, dvec_add(body->corners[i], grown));
    }
    return bounds;
}
