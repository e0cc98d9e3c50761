#include "trail.h"

#include "base/heap.h"
#include "locate.h"
#include "route.h"

/* The furthest that the trail steps off a portal into each of its cells. */
#define LONGEST_STEP 16.0
/* How far the trail of an entity that is already beyond the map goes on. */
#define STUB_LENGTH 64.0

enum {
    STEP_TRIES = 14, /* Each half as long as the last, down to 1/512. */
    /* Corners that cannot be seen, before a straight stretch stops looking for a later one. */
    MAX_HIDDEN_CORNERS = 24,
    /* The exit is sought at even steps along the trail, and then by bisection. */
    EXIT_SAMPLES = 64,
    EXIT_REFINEMENTS = 10,
    /* For `openness`: the lines that it casts, the largest part of each one's direction, and the
     * gain between two samples that is taken for the exit. */
    SKY_LINES = 10,
    SKY_LINE_REACH = 7,
    SUDDEN_RISE = 3
};

typedef struct surroundings {
    const bsp_tree *tree;
    const hull_world *triangles;
    uint32_t *parents; /* For each node, the cell number that it has as a child. */
} surroundings;

static dvec3 in_floats(dvec3 point)
{
    return dvec_from(dvec_round(point));
}

static uint32_t *list_parents(const bsp_tree *tree)
{
    uint32_t *parents = heap_zeros(arrlenu(tree->nodes), sizeof *parents);
    for (uint32_t node = 0; node < arrlenu(tree->nodes); node++)
        for (uint32_t side = 0; side < 2; side++)
            if (!(tree->nodes[node].children[side] & HULL_BSP_LEAF))
                parents[tree->nodes[node].children[side]] = cell_number(node, side);
    return parents;
}

static double depth_in_cell(const surroundings *around, uint32_t cell, dvec3 point)
{
    double depth = INFINITY;
    for (; cell != CELL_BEYOND; cell = around->parents[(cell - 1) / 2]) {
        plane wall = child_plane(&around->tree->nodes[(cell - 1) / 2], (cell - 1) % 2);
        depth = dmin(depth, -plane_distance(&wall, point));
    }
    return depth;
}

/* Two portals may lie in one wall of a cell, with solid between them. A line between points well
 * inside the cell is clear, because the cell is convex. */
static dvec3 step_into_cell(const surroundings *around, const portal *opening, uint32_t cell)
{
    dvec3 centre = dvec_from(opening->centre), best = centre;
    if (opening->node == HULL_NONE)
        return centre;
    dvec3 normal = node_plane(&around->tree->nodes[opening->node]).normal;
    double step = cell == opening->cells[0] ? -LONGEST_STEP : LONGEST_STEP, best_depth = 0;
    for (int i = 0; i < STEP_TRIES; i++) {
        dvec3 point = in_floats(dvec_along(centre, normal, step));
        double depth = depth_in_cell(around, cell, point);
        if (depth > best_depth && !crosses_triangle(around->triangles, centre, point)) {
            best = point;
            best_depth = depth;
        }
        step /= 2;
    }
    return best;
}

static dvec3 *follow_route(const surroundings *around, const route *way)
{
    dvec3 *points = NULL;
    arrput(points, way->escapee->position);
    uint32_t cell = way->escapee->cell;
    for (size_t i = 0; around->tree->nodes && i < arrlenu(way->portals); i++) {
        const portal *opening = way->portals[i];
        arrput(points, step_into_cell(around, opening, cell));
        cell = cell_across(opening, cell);
        if (cell != CELL_BEYOND)
            arrput(points, step_into_cell(around, opening, cell));
    }
    return points;
}

static bool is_clear(const surroundings *around, dvec3 from, dvec3 to, double margin)
{
    return segment_is_open(around->tree, from, to, margin) &&
           !crosses_triangle(around->triangles, from, to);
}

/* Straight out through one side of the box, from a point on either side of it. */
static dvec3 exit_through_side(const convex *box, dvec3 from, int side)
{
    int axis = side % 3;
    double sign = side < 3 ? -1 : 1, wall = side < 3 ? box->mins.at[axis] : box->maxs.at[axis];
    bool is_past = (from.at[axis] - wall) * sign >= 0;
    from.at[axis] = is_past ? from.at[axis] + sign * STUB_LENGTH : wall;
    return in_floats(from);
}

/* The route ends at the centre of a portal in the box, which may be far off. */
static void leave_sooner(const surroundings *around, dvec3 **points)
{
    size_t count = arrlenu(*points), best_count = 0;
    double travelled = 0, best_length = INFINITY;
    dvec3 best_end = {0};
    for (size_t i = 0; i < count && travelled < best_length; i++) {
        dvec3 from = (*points)[i];
        for (int side = 0; side < 6 && (i + 1 < count || count == 1); side++) {
            dvec3 end = exit_through_side(&around->tree->box, from, side);
            double length = travelled + dvec_length(dvec_sub(end, from));
            /* With no route the way is open, but for triangles, and some end must be found. */
            bool is_last_resort = count == 1 && side == 5 && best_count == 0;
            if (is_last_resort ||
                (length < best_length && is_clear(around, from, end, around->tree->tolerance))) {
                best_length = length;
                best_count = i + 1;
                best_end = end;
            }
        }
        if (i + 1 < count)
            travelled += dvec_length(dvec_sub((*points)[i + 1], from));
    }
    if (best_count > 0) {
        arrsetlen(*points, best_count);
        arrput(*points, best_end);
    }
}

/* Drops the corners that a straight line can cut while staying `margin` from everything. */
static void straighten(const surroundings *around, dvec3 *points, double margin)
{
    size_t count = arrlenu(points), kept = 1;
    for (size_t from = 0; from + 1 < count;) {
        size_t seen = from + 1;
        for (size_t to = seen + 1; to < count && to <= seen + MAX_HIDDEN_CORNERS; to++)
            if (is_clear(around, points[from], points[to], margin))
                seen = to;
        points[kept++] = points[seen];
        from = seen;
    }
    arrsetlen(points, kept);
}

/* Counts the rays from a point that get away, along a fixed set of lines. A line that gets away at
 * both ends, or half of all the rays doing so, is the mark of being past the walls. */
static int openness(const bsp_tree *tree, dvec3 point)
{
    static const double lines[SKY_LINES][3] = {
        {7, 0, 0},   {0, 7, 0}, {0, 0, 7},  {7, 1, 2},  {-2, 7, 1},
        {-1, -2, 7}, {4, 6, 7}, {7, -6, 4}, {-7, 4, 5}, {6, 7, -4},
    };
    double reach = dvec_reach(dvec_sub(tree->box.maxs, tree->box.mins)) / SKY_LINE_REACH;
    int rays = 0, through_lines = 0;
    for (int i = 0; i < SKY_LINES; i++) {
        dvec3 line = dvec(lines[i][0], lines[i][1], lines[i][2]);
        int ends = segment_is_open(tree, point, dvec_along(point, line, reach), 0) +
                   segment_is_open(tree, point, dvec_along(point, line, -reach), 0);
        rays += ends;
        through_lines += ends == 2;
    }
    return rays + SUDDEN_RISE * (through_lines + (rays >= SKY_LINES));
}

static double trail_length(const dvec3 *trail)
{
    double length = 0;
    for (size_t i = 1; i < arrlenu(trail); i++)
        length += dvec_length(dvec_sub(trail[i], trail[i - 1]));
    return length;
}

static dvec3 point_along(const dvec3 *trail, double distance)
{
    for (size_t i = 1; i < arrlenu(trail); i++) {
        dvec3 stretch = dvec_sub(trail[i], trail[i - 1]);
        double length = dvec_length(stretch);
        if (distance < length)
            return dvec_along(trail[i - 1], stretch, distance / length);
        distance -= length;
    }
    return arrlast(trail);
}

/* Once a map leaks its inside and outside are one space, with no border to cross. The exit is taken
 * to be where the view of the void first opens up suddenly. */
static dvec3 find_exit(const bsp_tree *tree, const dvec3 *trail)
{
    double step = trail_length(trail) / EXIT_SAMPLES, before = 0;
    int previous = openness(tree, trail[0]), best_rise = 0, enclosed = 0;
    for (int i = 1; i <= EXIT_SAMPLES && previous < SKY_LINES && best_rise < SUDDEN_RISE; i++) {
        int open = openness(tree, point_along(trail, i * step));
        if (open - previous > best_rise) {
            best_rise = open - previous;
            enclosed = previous;
            before = (i - 1) * step;
        }
        previous = open;
    }
    if (best_rise == 0)
        return trail[0];
    for (int i = 0; i < EXIT_REFINEMENTS; i++) {
        step /= 2;
        if (openness(tree, point_along(trail, before + step)) <= enclosed + best_rise / 2)
            before += step;
    }
    return in_floats(point_along(trail, before + step));
}

leak trace_leak(const bsp_tree *tree, const portal_batch *batches, const occupant *escapees,
                const hull_world *triangles)
{
    /* Wide berths first, so that the trail hugs a wall only where it must. In tolerances. */
    static const double margins[] = {256, 32, 1};
    route way = find_route(tree, batches, escapees, triangles);
    surroundings around = {tree, triangles, list_parents(tree)};
    dvec3 *trail = follow_route(&around, &way);
    leave_sooner(&around, &trail);
    for (size_t i = 0; i < sizeof margins / sizeof *margins; i++)
        straighten(&around, trail, margins[i] * tree->tolerance);
    heap_free(around.parents);
    arrfree(way.portals);
    return (leak){way.escapee->entity, find_exit(tree, trail), trail};
}
