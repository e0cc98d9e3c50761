/* Makes fragments that meet share their points and edges: welds vertices, removes T-junctions, and
 * closes the hairline cracks between brushes that are not quite flush. */
#include "base/disjoint_sets.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "level/weld.h"
#include "outlines.h"
#include "point_tree.h"

enum {
    EDGES_PER_TASK = 2048,
    CRACK_STEP = 4 /* Each pass closes cracks this many times as wide as the one before. */
};

static outlines weld_fragments(const mesh_input *input, fragment_list list)
{
    outlines shapes = {.input = input, .fragments = list.fragments};
    weld_set welded = {.distance = input->weld_distance};
    arrsetcap(shapes.edges, arrlenu(list.corners) + 1);
    size_t first = 0;
    for (uint32_t owner = 0; owner < arrlenu(list.fragments); owner++) {
        uint32_t count = list.fragments[owner].corner_count;
        outline_edge *edges = arraddnptr(shapes.edges, count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t number = weld_point(&welded, &list.corners[first + i]);
            if (number == arrlenu(shapes.points))
                arrput(shapes.points, list.corners[first + i]);
            edges[i].from = edges[i > 0 ? i - 1 : count - 1].to = number;
            edges[i].owner = owner;
        }
        first += count;
    }
    weld_free(&welded);
    arrfree(list.corners);
    sort_by_ends(&shapes);
    return shapes;
}

/* Whether a run of edges between two points is a boundary of the opaque surface: more of them go
 * one way than the other. */
static bool is_open(const outlines *shapes, size_t first, size_t end)
{
    int balance = 0;
    for (const outline_edge *edge = &shapes->edges[first]; edge < &shapes->edges[end]; edge++)
        if (shapes->fragments[edge->owner].is_opaque)
            balance += edge->from < edge->to ? 1 : -1;
    return balance != 0;
}

/* Pointers are stb_ds arrays. */
typedef struct edge_changes {
    size_t *replaced;
    outline_edge *added;
} edge_changes;

typedef struct splitting {
    const outlines *shapes;
    point_tree tree;
    double distance;
    bool is_only_open;
    edge_changes *batches;
} splitting;

/* A cut between two parts of one face, which will cancel out. */
static bool is_inner_edge(const outlines *shapes, size_t first, size_t end)
{
    const outline_edge *edges = &shapes->edges[first];
    uint32_t face = shapes->fragments[edges[0].owner].source.face;
    return end - first == 2 && face != HULL_NONE &&
           face == shapes->fragments[edges[1].owner].source.face;
}

/* `points` are in order from the edge's lower end. */
static void add_split_edge(outline_edge edge, const point_on_edge *points, outline_edge **edges)
{
    bool is_upward = edge.from < edge.to;
    uint32_t previous = is_upward ? edge.from : edge.to;
    for (size_t i = 0; i <= arrlenu(points); i++) {
        uint32_t next = i < arrlenu(points) ? points[i].number : is_upward ? edge.to : edge.from;
        arrput(*edges, ((outline_edge){is_upward ? previous : next, is_upward ? next : previous,
                                       edge.owner}));
        previous = next;
    }
}

/* A batch has the runs that start in it. */
static void split_batch(void *context, size_t batch)
{
    const splitting *job = context;
    const outlines *shapes = job->shapes;
    size_t count = arrlenu(shapes->edges), first = batch * EDGES_PER_TASK;
    edge_changes changes = {NULL, NULL};
    point_on_edge *points = NULL;
    first = first > 0 ? end_of_run(shapes->edges, count, first - 1) : 0;
    for (size_t end; first < count && first < (batch + 1) * EDGES_PER_TASK; first = end) {
        end = end_of_run(shapes->edges, count, first);
        if (job->is_only_open ? !is_open(shapes, first, end) : is_inner_edge(shapes, first, end))
            continue;
        uint32_t a = shapes->edges[first].from, b = shapes->edges[first].to;
        find_points_on_edge(&job->tree, shapes->points[a < b ? a : b],
                            shapes->points[a < b ? b : a], job->distance, &points);
        for (size_t i = first; i < end && arrlenu(points) > 0; i++) {
            arrput(changes.replaced, i);
            add_split_edge(shapes->edges[i], points, &changes.added);
        }
    }
    arrfree(points);
    job->batches[batch] = changes;
}

/* Removes T-junctions: splits edges at those of `points` that lie along them. It takes the array.
 */
static void split_edges(outlines *shapes, tree_point *points, double distance, bool is_only_open)
{
    size_t before = arrlenu(shapes->edges), count = (before + EDGES_PER_TASK - 1) / EDGES_PER_TASK;
    splitting job = {shapes, point_tree_build(points), distance, is_only_open,
                     heap_array(count, sizeof(edge_changes))};
    parallel_for(is_only_open ? 1 : shapes->input->threads, count, split_batch, &job);
    for (edge_changes *changes = job.batches; changes < job.batches + count; changes++) {
        for (size_t i = 0; i < arrlenu(changes->replaced); i++)
            drop_edge(&shapes->edges[changes->replaced[i]]);
        arrappend(shapes->edges, changes->added);
        arrfree(changes->replaced);
        arrfree(changes->added);
    }
    heap_free(job.batches);
    point_tree_free(&job.tree);
    if (arrlenu(shapes->edges) > before)
        sort_by_ends(shapes);
}

/* A fragment of unknown visibility stays if it is connected to a visible one. */
static void drop_hidden_fragments(outlines *shapes)
{
    size_t count = arrlenu(shapes->edges), fragment_count = arrlenu(shapes->fragments);
    uint32_t *leaders = sets_new(fragment_count);
    for (size_t first = 0, end; first < count; first = end) {
        end = end_of_run(shapes->edges, count, first);
        for (size_t i = first + 1; i < end; i++)
            sets_join(leaders, shapes->edges[first].owner, shapes->edges[i].owner);
    }
    for (uint32_t i = 0; i < fragment_count; i++)
        shapes->fragments[sets_leader(leaders, i)].is_visible |= shapes->fragments[i].is_visible;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (shapes->fragments[sets_leader(leaders, shapes->edges[i].owner)].is_visible)
            shapes->edges[kept++] = shapes->edges[i];
    arrsetlen(shapes->edges, kept);
    heap_free(leaders);
}

/* Welds the ends of the open edges, and returns what they become. */
static tree_point *weld_open_ends(outlines *shapes, double distance)
{
    size_t count = arrlenu(shapes->edges);
    uint32_t *targets = sets_new(arrlenu(shapes->points));
    weld_set welded = {.distance = distance};
    tree_point *kept = NULL;
    bool moves_any = false;
    for (size_t first = 0, end; first < count; first = end) {
        end = end_of_run(shapes->edges, count, first);
        for (int side = 0; side < 2 && is_open(shapes, first, end); side++) {
            uint32_t point = side ? shapes->edges[first].to : shapes->edges[first].from;
            if (targets[point] != point)
                continue;
            dvec3 at = shapes->points[point];
            uint32_t number = weld_point(&welded, &at);
            if (number == arrlenu(kept))
                arrput(kept, ((tree_point){at, point}));
            if (dvec_reach(dvec_sub(at, shapes->points[point])) > 0) {
                targets[point] = kept[number].number;
                moves_any = true;
            }
        }
    }
    for (size_t i = 0; i < count && moves_any; i++) {
        shapes->edges[i].from = sets_leader(targets, shapes->edges[i].from);
        shapes->edges[i].to = sets_leader(targets, shapes->edges[i].to);
    }
    if (moves_any)
        sort_by_ends(shapes);
    weld_free(&welded);
    heap_free(targets);
    return kept;
}

outlines stitch_fragments(const mesh_input *input, fragment_list fragments)
{
    outlines shapes = weld_fragments(input, fragments);
    tree_point *points = NULL;
    for (uint32_t i = 0; i < arrlenu(shapes.points); i++)
        arrput(points, ((tree_point){shapes.points[i], i}));
    split_edges(&shapes, points, input->weld_distance, false);
    drop_hidden_fragments(&shapes);

    /* Brushes that were meant to be flush, and are not quite, leave hairline gaps. Closing the
     * narrowest first moves no point further than it must. */
    for (uint32_t width = CRACK_STEP; width <= 2 * WIDEST_CRACK; width *= CRACK_STEP) {
        points = weld_open_ends(&shapes, width * input->weld_distance);
        if (!points)
            break;
        split_edges(&shapes, points, width * input->weld_distance, true);
    }
    return shapes;
}
