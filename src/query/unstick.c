/* Finds a free position for a shape that is inside something.
 *
 * A free position is beyond one plane of each solid. The search tries choices of planes, best
 * first: a choice gives the nearest position beyond all of its planes, and if that is inside
 * another solid, it branches on that solid's planes. The first free position is the nearest.
 *
 * A choice keeps only the planes that its position lies on, three at most, as the dual simplex
 * method does. The many orders in which a mesh's planes can be met then lead to the same choice,
 * and it is tried once.
 *
 * The work is bounded. If it runs out, a fixed number of lines from the start are tried. */
#include "obstacles.h"
#include "queries.h"

#include <string.h>

enum {
    /* The work (obstacles.h) after which no more choices are tried: about what a hundred ticks of a
     * walking player take. */
    UNSTICK_BUDGET = 800,
    UNSTICK_WAITING = 128, /* Choices that are not yet tried. */
    UNSTICK_HINTS = 8,     /* How many of those become lines. */
    UNSTICK_GRID_LINES = 26
};

/* Along a line, each place that is tried is this share of the last one's distance. */
#define UNSTICK_STEP_IN 0.875

typedef struct escape_choice {
    hull_vec3 position;
    float length;                    /* Of the move. */
    uint16_t planes[3], plane_count; /* Places in the obstacles' planes, the newest first. */
} escape_choice;

typedef struct escape_search {
    hull_obstacles obstacles;
    dvec3 start;
    double reached; /* The choices have shown nothing nearer than this to be free. */
    uint32_t count;
    escape_choice waiting[UNSTICK_WAITING]; /* Longest first. */
} escape_search;

/* ---- The nearest position beyond some planes ---- */

static bool is_beyond(const hull_escape_plane *plane, dvec3 move)
{
    const double rounding = 1e-6;
    return dvec_dot(plane->normal, move) >= plane->distance - rounding;
}

/* The shortest move that ends on both the first plane and planes[second], and is beyond those
 * between them. `third` is one of those that it also ends on, or zero. */
static bool move_along_crease(const hull_escape_plane *planes, uint32_t second, dvec3 *move,
                              uint32_t *third)
{
    const double parallel = 1e-9;
    const hull_escape_plane *a = &planes[0], *b = &planes[second];
    dvec3 crease = dvec_cross(a->normal, b->normal);
    double square = dvec_dot(crease, crease);
    if (square < parallel)
        return false;
    dvec3 sum = dvec_scale(dvec_cross(b->normal, crease), a->distance);
    *move = dvec_scale(dvec_along(sum, dvec_cross(crease, a->normal), b->distance), 1 / square);
    *third = 0;
    for (uint32_t i = 1; i < second; i++) {
        if (is_beyond(&planes[i], *move))
            continue;
        double slope = dvec_dot(planes[i].normal, crease);
        if (fabs(slope) < parallel)
            return false;
        *move = dvec_along(*move, crease,
                           (planes[i].distance - dvec_dot(planes[i].normal, *move)) / slope);
        *third = i;
    }
    /* Two that face opposite ways along the crease may leave no room between them. */
    return *third < 2 || is_beyond(&planes[1], *move);
}

static bool place_within_reach(const escape_search *search, dvec3 move, hull_vec3 *position)
{
    dvec3 end = dvec_add(search->start, move);
    if (!(dvec_length(move) <= search->obstacles.max_distance && dvec_reach(end) <= FLT_MAX))
        return false;
    *position = dvec_round(end);
    return true;
}

/* Makes the choice that is `clearance` beyond up to four planes. It ends on the first. */
static bool make_choice(const escape_search *search, const uint16_t *places, uint32_t count,
                        double clearance, escape_choice *choice)
{
    hull_escape_plane planes[4];
    for (uint32_t i = 0; i < count; i++) {
        planes[i] = search->obstacles.planes[places[i]];
        planes[i].distance += clearance;
    }
    dvec3 normal = planes[0].normal;
    dvec3 move = dvec_scale(normal, planes[0].distance / dvec_dot(normal, normal));
    uint32_t second = 0, third = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (is_beyond(&planes[i], move))
            continue;
        second = i;
        if (!move_along_crease(planes, second, &move, &third))
            return false;
    }
    if (!place_within_reach(search, move, &choice->position))
        return false;
    choice->length = (float)dvec_length(move);
    choice->planes[0] = places[0];
    choice->planes[1] = places[second];
    choice->planes[2] = places[third];
    choice->plane_count = (uint16_t)(1 + (second > 0) + (third > 0));
    return true;
}

/* ---- The search ---- */

/* Puts a choice in its place, unless it is there already. When there is no room, the longest is
 * left out. */
static void keep_choice(escape_search *search, const escape_choice *choice)
{
    escape_choice *waiting = search->waiting;
    uint32_t at = 0;
    for (uint32_t end = search->count; at < end;) {
        uint32_t middle = (at + end) / 2;
        if (waiting[middle].length > choice->length)
            at = middle + 1;
        else
            end = middle;
    }
    for (uint32_t i = at; i < search->count && waiting[i].length == choice->length; i++)
        if (memcmp(&waiting[i].position, &choice->position, sizeof choice->position) == 0)
            return;
    if (search->count < UNSTICK_WAITING) {
        memmove(&waiting[at + 1], &waiting[at], (search->count++ - at) * sizeof *waiting);
        waiting[at] = *choice;
        return;
    }
    search->obstacles.is_incomplete = true;
    if (at > 0) {
        memmove(&waiting[0], &waiting[1], (at - 1) * sizeof *waiting);
        waiting[at - 1] = *choice;
    }
}

static void branch_choice(escape_search *search, const escape_choice *tried,
                          const hull_escape_set *escapes)
{
    uint16_t places[4] = {0, tried->planes[0], tried->planes[1], tried->planes[2]};
    for (uint32_t i = 0; i < escapes->count; i++) {
        escape_choice next;
        places[0] = escapes->planes[i];
        if (make_choice(search, places, tried->plane_count + 1u, 0, &next))
            keep_choice(search, &next);
    }
    search->obstacles.work += HULL_WORK_OF_BRANCHING;
}

static bool is_free_at(const escape_search *search, hull_vec3 position)
{
    hull_query there = *search->obstacles.query;
    there.start = position;
    return !hull_query_overlaps(search->obstacles.colliders, &there);
}

/* A free choice's position, with a skin as a sweep would leave, if there is room for one. In a
 * narrow wedge that room is a long way out, and is not worth more than four skins. */
static hull_vec3 position_with_skin(const escape_search *search, const escape_choice *choice)
{
    double tolerance = search->obstacles.colliders->tolerance;
    escape_choice roomy;
    bool has_room =
        choice->plane_count > 0 &&
        make_choice(search, choice->planes, choice->plane_count, HULL_SKIN * tolerance, &roomy) &&
        roomy.length <= choice->length + 4 * HULL_SKIN * tolerance &&
        is_free_at(search, roomy.position);
    return has_room ? roomy.position : choice->position;
}

static bool escape_by_planes(escape_search *search, hull_vec3 *position)
{
    hull_obstacles *obstacles = &search->obstacles;
    while (search->count > 0 && obstacles->work < UNSTICK_BUDGET &&
           hull_obstacles_have_room(obstacles)) {
        escape_choice tried = search->waiting[--search->count];
        hull_escape_set escapes;
        if (!hull_obstacles_at(obstacles, tried.position, &escapes)) {
            *position = position_with_skin(search, &tried);
            return true;
        }
        branch_choice(search, &tried, &escapes);
        if (search->count > 0)
            search->reached = dmax(search->waiting[search->count - 1].length, search->reached);
    }
    obstacles->is_incomplete |= search->count > 0;
    return false;
}

/* ---- When the choices run out ---- */

/* First come the lines through the shortest choices that were left, which often point at a free
 * place, and then the 26 directions of a grid. */
static dvec3 line_direction(const escape_search *search, uint32_t line, uint32_t hints)
{
    if (line < hints) {
        hull_vec3 position = search->waiting[search->count - 1 - line].position;
        return dvec_unit(dvec_sub(dvec_from(position), search->start));
    }
    int cell = (int)(line - hints);
    cell += cell >= UNSTICK_GRID_LINES / 2;
    int x = cell % 3 - 1, y = cell / 3 % 3 - 1, z = 1 - cell / 9;
    return dvec_unit(dvec(x, y, z));
}

/* Goes in along each line, from `distance`, for as long as the shape is free there. Returns false
 * if it is free along none. Otherwise `back` starts at the nearest free place that was seen, and
 * ends a step nearer. */
static bool close_in_along_lines(const escape_search *search, double distance, hull_query *back)
{
    bool is_found = false;
    uint32_t hints = search->count < UNSTICK_HINTS ? search->count : UNSTICK_HINTS;
    for (uint32_t line = 0; line < hints + UNSTICK_GRID_LINES; line++) {
        dvec3 direction = line_direction(search, line, hints);
        hull_vec3 position;
        while (distance >= search->reached &&
               place_within_reach(search, dvec_scale(direction, distance), &position) &&
               is_free_at(search, position)) {
            is_found = true;
            distance *= UNSTICK_STEP_IN;
            back->start = position;
            back->end = dvec_round(dvec_along(search->start, direction, distance));
        }
    }
    return is_found;
}

/* Tries a few distances, in even ratios from where the choices ran out to the furthest, and sweeps
 * back from a free place at the least of them. */
static bool escape_by_lines(const escape_search *search, hull_vec3 *position)
{
    double farthest = dmin(search->obstacles.max_distance, 4 * HULL_MAX_RANGE) * (1 - FLT_EPSILON);
    if (search->reached > farthest)
        return false;
    double ratio = sqrt(sqrt(search->reached / farthest));
    const double shares[] = {ratio * ratio * ratio, ratio * ratio, ratio, 1};
    hull_query back = *search->obstacles.query;
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        if (!close_in_along_lines(search, farthest * shares[i], &back))
            continue;
        hull_hit hit;
        hull_query_trace(search->obstacles.colliders, &back, &hit);
        *position = is_free_at(search, hit.position) ? hit.position : back.start;
        return true;
    }
    return false;
}

bool hull_query_unstick(const hull_colliders *colliders, const hull_query *query,
                        float max_distance, hull_vec3 *position)
{
    /* `position` may be the query's own start. */
    hull_vec3 found = query->start;
    bool is_free = false;
    hull_cast cast;
    if (hull_prepare(&cast, colliders, query, &query->start) != HULL_REFUSED && max_distance >= 0) {
        escape_search search;
        hull_obstacles_begin(&search.obstacles, colliders, query, max_distance);
        search.start = dvec_from(found);
        search.reached = colliders->tolerance;
        search.waiting[0] = (escape_choice){.position = found};
        search.count = 1;
        is_free = is_free_at(&search, found) || escape_by_planes(&search, &found) ||
                  (search.obstacles.is_incomplete && escape_by_lines(&search, &found));
    }
    *position = found;
    return is_free;
}

bool hull_unstick(const hull_world *world, const hull_query *query, float max_distance,
                  hull_vec3 *position)
{
    hull_lone_model model;
    return hull_query_unstick(model_colliders(&model, world, query->model), query, max_distance,
                              position);
}
