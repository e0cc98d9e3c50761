/* Each piece becomes a grid of quads. It first finds how many steps it needs each way. Edges that
 * are one curve must then agree, and so must the opposite edges of a piece, so edges are joined
 * into strips, and a strip takes the most steps that any of its pieces needs. */
#include "patches.h"

#include "base/heap.h"
#include "parse/input_limits.h"
#include "weld.h"

#include <string.h>

enum {
    /* An edge is also matched with its halves, quarters and eighths, which is what an editor leaves
     * when it splits a patch or inserts rows in it. */
    MAX_HALVINGS = 3,
    /* The most doublings between two edges of a strip. It stops a long chain of halved edges from
     * asking for millions of steps. */
    MAX_STRIP_DOUBLINGS = 8
};

typedef struct curve {
    dvec3 points[3];
} curve;

/* A node of a union-find forest. Its steps are those of its parent, doubled `doublings` times. */
typedef struct strip_link {
    uint32_t parent;
    int32_t doublings;
    int32_t least, most; /* At a root: the range of the doublings in its tree. */
    uint32_t size;
    double steps; /* At a root: those of its coarsest member. */
} strip_link;

typedef struct step_counts {
    uint32_t along[2];
} step_counts;

/* One division of terms that are exact for coordinates on any grid. So a point gets the same bits
 * from either end of its curve, and from a half of that curve. */
static dvec3 point_on(const curve *path, uint32_t step, uint32_t steps)
{
    if (step == 0 || step == steps)
        return path->points[step == 0 ? 0 : 2];
    double a = steps - step, b = step;
    dvec3 result;
    for (int axis = 0; axis < 3; axis++) {
        double p = path->points[0].at[axis], q = path->points[1].at[axis];
        double r = path->points[2].at[axis];
        result.at[axis] =
            p == q && q == r ? p : ((a * a * p + b * b * r) + 2 * a * b * q) / ((a + b) * (a + b));
    }
    return result;
}

/* The control curve `index` of those that run along direction `way`. */
static curve control_curve(const patch_piece *piece, int way, int index)
{
    curve path;
    for (int i = 0; i < 3; i++)
        path.points[i] = way == 0 ? piece->points[i][index] : piece->points[index][i];
    return path;
}

/* The curve along direction 1, some steps along direction 0. */
static curve cross_section(const patch_piece *piece, uint32_t step, uint32_t steps)
{
    curve section;
    for (int i = 0; i < 3; i++) {
        curve path = control_curve(piece, 0, i);
        section.points[i] = point_on(&path, step, steps);
    }
    return section;
}

/* Calls `visit` with the corners of each quad, in order round it. */
static void visit_quads(const patch_piece *piece, step_counts steps,
                        void (*visit)(void *context, const dvec3 corners[4]), void *context)
{
    curve ahead = cross_section(piece, 0, steps.along[0]);
    for (uint32_t a = 1; a <= steps.along[0]; a++) {
        curve behind = ahead;
        ahead = cross_section(piece, a, steps.along[0]);
        dvec3 corners[4] = {[2] = ahead.points[0], [3] = behind.points[0]};
        for (uint32_t b = 1; b <= steps.along[1]; b++) {
            corners[0] = corners[3];
            corners[1] = corners[2];
            corners[2] = point_on(&ahead, b, steps.along[1]);
            corners[3] = point_on(&behind, b, steps.along[1]);
            visit(context, corners);
        }
    }
}

/* How far a piece strays from one chord along a direction. With n steps it is n * n times less. */
static double sag(const patch_piece *piece, int way)
{
    double most = 0;
    for (int i = 0; i < 3; i++) {
        curve path = control_curve(piece, way, i);
        dvec3 ends = dvec_add(path.points[0], path.points[2]);
        most = dmax(most, dvec_length(dvec_along(ends, path.points[1], -2)) / 4);
    }
    return most;
}

/* Bounds the gap between a quad's bilinear surface and its two triangles. A quarter of the twist
 * always does. If the quad is convex, both lie over the same ground, between its two diagonals, so
 * the gap between those does too; that is zero for a flat quad of any shape. */
static void measure_warp(void *context, const dvec3 corners[4])
{
    dvec3 twist = dvec_sub(dvec_add(corners[0], corners[2]), dvec_add(corners[1], corners[3]));
    dvec3 normal =
        dvec_unit(dvec_cross(dvec_sub(corners[2], corners[0]), dvec_sub(corners[3], corners[1])));
    bool is_convex = dvec_reach(normal) > 0;
    for (int i = 0; i < 4; i++) {
        dvec3 to = dvec_sub(corners[(i + 1) % 4], corners[i]);
        dvec3 from = dvec_sub(corners[(i + 2) % 4], corners[(i + 1) % 4]);
        is_convex &= dvec_dot(dvec_cross(to, from), normal) >= 0;
    }
    double warp = dvec_length(twist) / 4;
    if (is_convex)
        warp = dmin(warp, fabs(dvec_dot(twist, normal)) / 2);
    double *most = context;
    *most = dmax(*most, warp);
}

static double error_bound(const patch_piece *piece, const double sags[2], step_counts steps)
{
    double bound = 0;
    visit_quads(piece, steps, measure_warp, &bound);
    for (int way = 0; way < 2; way++)
        bound += sags[way] / ((double)steps.along[way] * steps.along[way]);
    return bound;
}

static double triangle_count(step_counts steps)
{
    return 2.0 * steps.along[0] * steps.along[1];
}

/* Gives up, with too many steps, once the piece would need more than `room` triangles. */
static step_counts steps_needed(const patch_piece *piece, double error, double room)
{
    double sags[2] = {sag(piece, 0), sag(piece, 1)};
    /* A piece that curves both ways is cheapest with half of the error spent on each. */
    double share = dmin(sags[0], sags[1]) > error / 2 ? error / 2 : error;
    step_counts steps;
    for (int way = 0; way < 2; way++)
        steps.along[way] = (uint32_t)dmax(1, ceil(sqrt(sags[way] / share)));
    if (triangle_count(steps) > room)
        return steps;
    for (double bound = error_bound(piece, sags, steps);
         bound > error && triangle_count(steps) <= room;) {
        step_counts finer[2] = {steps, steps};
        double bounds[2], gains[2];
        for (int way = 0; way < 2; way++) {
            finer[way].along[way] += 1 + steps.along[way] / 4;
            bounds[way] = error_bound(piece, sags, finer[way]);
            gains[way] =
                (bound - bounds[way]) / (triangle_count(finer[way]) - triangle_count(steps));
        }
        int way =
            dmax(gains[0], gains[1]) > 0 ? gains[1] > gains[0] : steps.along[1] < steps.along[0];
        steps = finer[way];
        bound = bounds[way];
    }
    return steps;
}

static uint32_t find_root(const strip_link *links, uint32_t member, int32_t *doublings)
{
    for (*doublings = 0; links[member].parent != member; member = links[member].parent)
        *doublings += links[member].doublings;
    return member;
}

/* Makes `a` have the steps of `b`, doubled `doublings` times. */
static void join_strips(strip_link *links, uint32_t a, uint32_t b, int32_t doublings)
{
    int32_t from_a, from_b;
    a = find_root(links, a, &from_a);
    b = find_root(links, b, &from_b);
    doublings += from_b - from_a;
    bool swapped = links[a].size > links[b].size;
    strip_link *child = &links[swapped ? b : a], *root = &links[swapped ? a : b];
    doublings = swapped ? -doublings : doublings;
    int32_t least = child->least + doublings < root->least ? child->least + doublings : root->least;
    int32_t most = child->most + doublings > root->most ? child->most + doublings : root->most;
    if (a == b || most - least > MAX_STRIP_DOUBLINGS)
        return;
    child->parent = root->parent;
    child->doublings = doublings;
    root->least = least;
    root->most = most;
    root->size += child->size;
}

static int compare_points(dvec3 a, dvec3 b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a.at[axis] != b.at[axis])
            return a.at[axis] < b.at[axis] ? -1 : 1;
    return 0;
}

/* The same bytes for a curve and its reverse, and for zeros of either sign. */
static curve curve_key(curve path)
{
    bool reversed = compare_points(path.points[0], path.points[2]) > 0;
    curve key;
    for (int i = 0; i < 3; i++)
        key.points[i] = dvec_add(path.points[reversed ? 2 - i : i], dvec(0, 0, 0));
    return key;
}

typedef struct edge_index {
    weld_set points;
    intern_table keys;
    uint32_t *strips; /* For each key, the first strip with that edge. */
    strip_link *links;
} edge_index;

static void join_halves(edge_index *edges, uint32_t strip, curve path, int32_t halvings)
{
    for (int end = 0; end <= 2; end += 2) {
        curve half = {{path.points[end],
                       dvec_scale(dvec_add(path.points[end], path.points[1]), 0.5),
                       point_on(&path, 1, 2)}};
        curve key = half;
        uint32_t found = INTERN_ABSENT;
        if (weld_find(&edges->points, &key.points[1]) &&
            weld_find(&edges->points, &key.points[2]) &&
            weld_find(&edges->points, &key.points[0])) {
            key = curve_key(key);
            found = intern_find(&edges->keys, &key, sizeof key);
        }
        if (found != INTERN_ABSENT)
            join_strips(edges->links, strip, edges->strips[found], halvings);
        else if (halvings < MAX_HALVINGS)
            join_halves(edges, strip, half, halvings + 1);
    }
}

/* Link 2 * i + way stands for the two edges of piece i that run along that direction. */
static strip_link *link_strips(patch_piece *pieces, size_t count)
{
    edge_index edges = {.points.distance = WELD_DISTANCE,
                        .links = heap_array(2 * count, sizeof(strip_link))};
    for (size_t i = 0; i < count; i++)
        for (int point = 0; point < 9; point++)
            if (point / 3 != 1 || point % 3 != 1)
                weld_point(&edges.points, &pieces[i].points[point / 3][point % 3]);
    for (uint32_t strip = 0; strip < 2 * count; strip++) {
        edges.links[strip] = (strip_link){.parent = strip, .size = 1};
        for (int side = 0; side <= 2; side += 2) {
            curve key = curve_key(control_curve(&pieces[strip / 2], (int)(strip % 2), side));
            if (compare_points(key.points[0], key.points[1]) == 0 &&
                compare_points(key.points[1], key.points[2]) == 0)
                continue;
            uint32_t found = intern_add(&edges.keys, &key, sizeof key);
            if (found == arrlenu(edges.strips))
                arrput(edges.strips, strip);
            join_strips(edges.links, strip, edges.strips[found], 0);
        }
    }
    for (uint32_t i = 0; i < edges.keys.count; i++) {
        curve path;
        memcpy(&path, intern_key(&edges.keys, i), sizeof path);
        join_halves(&edges, edges.strips[i], path, 1);
    }
    return edges.links;
}

/* The strip's root, and how many times the steps of its coarsest member this one has. */
static strip_link *strip_of(strip_link *links, size_t piece, int way, double *multiple)
{
    int32_t doublings;
    strip_link *root = &links[find_root(links, (uint32_t)(2 * piece) + (uint32_t)way, &doublings)];
    *multiple = 1 << (doublings - root->least);
    return root;
}

static step_counts agreed_steps(strip_link *links, size_t piece)
{
    step_counts steps;
    for (int way = 0; way < 2; way++) {
        double multiple;
        const strip_link *root = strip_of(links, piece, way, &multiple);
        steps.along[way] = (uint32_t)(root->steps * multiple);
    }
    return steps;
}

typedef struct triangle_sink {
    level_triangle prototype;
    level_triangle **triangles;
    triangle_attributes **attributes; /* Or NULL. */
    const patch_piece *piece;
    step_counts steps;
    uint32_t quad; /* How many have been visited. */
} triangle_sink;

static vertex_attributes attributes_at_corner(const triangle_sink *sink, int corner)
{
    const uint32_t *along = sink->steps.along;
    uint32_t a = sink->quad / along[1] + (corner == 1 || corner == 2),
             b = sink->quad % along[1] + (corner >= 2);
    return patch_attributes_at(sink->piece, (double)a / along[0], (double)b / along[1]);
}

static void emit_quad(void *context, const dvec3 corners[4])
{
    triangle_sink *sink = context;
    for (int second = 1; second <= 2; second++) {
        dvec3 a = corners[0], b = corners[second], c = corners[second + 1];
        /* A row that is collapsed to a point leaves half of each of its quads with no area. */
        if (compare_points(a, b) == 0 || compare_points(b, c) == 0 || compare_points(c, a) == 0)
            continue;
        sink->prototype.corners[0] = a;
        sink->prototype.corners[1] = b;
        sink->prototype.corners[2] = c;
        arrput(*sink->triangles, sink->prototype);
        if (!sink->attributes)
            continue;
        triangle_attributes corner_data = {sink->piece->render,
                                           sink->piece->is_mirrored,
                                           {attributes_at_corner(sink, 0),
                                            attributes_at_corner(sink, second),
                                            attributes_at_corner(sink, second + 1)}};
        arrput(*sink->attributes, corner_data);
    }
    sink->quad++;
}

static bool refuse_count(const patch_piece *piece, diagnostics *messages)
{
    diagnose(messages, SEVERITY_ERROR, piece->prototype.place,
             "with this patch the map passes the limit of %u triangles; allow a larger "
             "--patch-error",
             LIMIT_TRIANGLES);
    return false;
}

bool patches_tessellate(patch_piece *pieces, size_t count, double error, diagnostics *messages,
                        level_triangle **triangles, triangle_attributes **attributes)
{
    strip_link *links = link_strips(pieces, count);
    error -= sqrt(3) * WELD_DISTANCE;
    double room = (double)LIMIT_TRIANGLES - (double)arrlenu(*triangles), left = room;
    for (size_t i = 0; i < count; i++) {
        step_counts steps = steps_needed(&pieces[i], error, left);
        if ((left -= triangle_count(steps)) < 0)
            return refuse_count(&pieces[i], messages);
        for (int way = 0; way < 2; way++) {
            double multiple;
            strip_link *root = strip_of(links, i, way, &multiple);
            root->steps = dmax(root->steps, ceil(steps.along[way] / multiple));
        }
    }
    left = room;
    for (size_t i = 0; i < count; i++)
        if ((left -= triangle_count(agreed_steps(links, i))) < 0)
            return refuse_count(&pieces[i], messages);

    arrsetcap(*triangles, arrlenu(*triangles) + (size_t)(room - left));
    for (size_t i = 0; i < count; i++) {
        triangle_sink sink = {pieces[i].prototype,    triangles, attributes, &pieces[i],
                              agreed_steps(links, i), 0};
        visit_quads(&pieces[i], sink.steps, emit_quad, &sink);
    }
    heap_free(links);
    return true;
}
