#include "base/disjoint_sets.h"
#include "base/heap.h"
#include "outlines.h"

/* Triangulating a region is quadratic in its edges, so one with this many takes in no more. */
#define MOST_REGION_EDGES 400
/* Of a normal's parts: a tilt of at most a hundredth of a unit in a thousand. */
#define SAME_NORMAL 1e-5
/* Of a texture's axes, as a share, and of its offsets, in texels or in repeats. */
#define SAME_AXIS 1e-6
#define SAME_OFFSET 1e-4

static bool alignments_agree(const face_attributes *a, const face_attributes *b)
{
    for (int i = 0; i < 2; i++) {
        dvec3 axis = dvec_load(a->axes[i]);
        if (dvec_reach(dvec_sub(axis, dvec_load(b->axes[i]))) > SAME_AXIS * dvec_reach(axis) ||
            fabs((double)a->offsets[i] - b->offsets[i]) > SAME_OFFSET)
            return false;
    }
    return a->render.is_in_texels == b->render.is_in_texels;
}

static bool can_merge(const mesh_input *input, face_ref a, face_ref b)
{
    if (a.face == HULL_NONE || b.face == HULL_NONE || a.face == b.face)
        return a.solid == b.solid;
    const face_attributes *own = attributes_of_face(input, a.face),
                          *other = attributes_of_face(input, b.face);
    const solid_set *solids = input->solids;
    return dvec_reach(dvec_sub(solids->exact_faces[a.face].plane.normal,
                               solids->exact_faces[b.face].plane.normal)) <= SAME_NORMAL &&
           surface_of(input, a) == surface_of(input, b) &&
           solids->solids[a.solid].contents == solids->solids[b.solid].contents &&
           own->render.flags == other->render.flags &&
           own->render.is_opaque == other->render.is_opaque &&
           own->smoothing_threshold == other->smoothing_threshold &&
           own->smoothing_group == other->smoothing_group && alignments_agree(own, other);
}

typedef struct merging {
    outlines *shapes;
    uint32_t *leaders;
    int32_t *edge_counts; /* By leader. */
} merging;

static void merge_if_possible(merging *work, outline_edge *edge, outline_edge *reverse)
{
    const fragment *fragments = work->shapes->fragments;
    uint32_t a = sets_leader(work->leaders, edge->owner),
             b = sets_leader(work->leaders, reverse->owner);
    int32_t total = work->edge_counts[a] + (a != b ? work->edge_counts[b] : 0);
    if (a == b || (total <= MOST_REGION_EDGES &&
                   can_merge(work->shapes->input, fragments[a].source, fragments[b].source)))
        work->edge_counts[sets_join(work->leaders, a, b)] = total - 2;
}

static void cancel_if_inner(merging *work, outline_edge *edge, outline_edge *reverse)
{
    (void)work;
    if (edge->owner == reverse->owner) {
        drop_edge(edge);
        drop_edge(reverse);
    }
}

static inline void visit_opposed_edges(merging *work,
                                       void (*visit)(merging *work, outline_edge *edge,
                                                     outline_edge *reverse))
{
    outline_edge *edges = work->shapes->edges;
    size_t count = arrlenu(edges);
    for (size_t first = 0, end; first < count; first = end) {
        end = end_of_run(edges, count, first);
        for (size_t i = first; i < end; i++)
            for (size_t k = i + 1; k < end && edges[i].from != edges[i].to; k++)
                if (edges[k].from == edges[i].to && edges[k].to == edges[i].from)
                    visit(work, &edges[i], &edges[k]);
    }
}

/* Fragments that are drawn alike and share an edge become one. Edges cancel only when all have
 * joined, as two that would not join at one edge may yet do so through a third. */
static void cancel_inner_edges(merging *work)
{
    visit_opposed_edges(work, merge_if_possible);
    outline_edge *edges = work->shapes->edges;
    for (size_t i = 0; i < arrlenu(edges); i++)
        edges[i].owner = sets_leader(work->leaders, edges[i].owner);
    visit_opposed_edges(work, cancel_if_inner);
}

/* The points that a point has edges to, in any polygon. */
typedef struct point_links {
    uint32_t ends[2], first_ends[2]; /* Now, and before any point was dropped. */
    uint8_t count;                   /* Three stands for any more than two. */
    bool is_dropped;
} point_links;

static void link_point(point_links *links, uint32_t other)
{
    for (uint32_t i = 0; i < links->count && i < 2; i++)
        if (links->ends[i] == other)
            return;
    if (links->count < 2)
        links->ends[links->count] = links->first_ends[links->count] = other;
    links->count = links->count < 2 ? (uint8_t)(links->count + 1) : 3;
}

static bool lies_between(const outlines *shapes, uint32_t point, const uint32_t ends[2])
{
    dvec3 along = dvec_sub(shapes->points[ends[1]], shapes->points[ends[0]]);
    dvec3 offset = dvec_sub(shapes->points[point], shapes->points[ends[0]]);
    double fraction = dvec_dot(offset, along), length = dvec_length(along);
    return fraction > 0 && fraction < length * length &&
           dvec_length(dvec_cross(offset, along)) <= shapes->input->weld_distance * length;
}

/* Cutting leaves points in the middle of straight edges. One that is no polygon's corner can go. */
static void drop_collinear_points(outlines *shapes)
{
    point_links *links = heap_zeros(arrlenu(shapes->points), sizeof *links);
    outline_edge *edges = shapes->edges;
    for (size_t i = 0; i < arrlenu(edges); i++) {
        if (edges[i].from != edges[i].to) {
            link_point(&links[edges[i].from], edges[i].to);
            link_point(&links[edges[i].to], edges[i].from);
        }
    }
    for (uint32_t point = 0; point < arrlenu(shapes->points); point++) {
        point_links *own = &links[point];
        own->is_dropped = own->count == 2 && lies_between(shapes, point, own->ends);
        for (int side = 0; side < 2 && own->is_dropped; side++) {
            uint32_t *ends = links[own->ends[side]].ends;
            ends[ends[0] != point] = own->ends[!side];
        }
    }
    for (size_t i = 0; i < arrlenu(edges); i++) {
        if (links[edges[i].from].is_dropped)
            drop_edge(&edges[i]);
        for (uint32_t previous = edges[i].from;
             edges[i].to != edges[i].from && links[edges[i].to].is_dropped;) {
            const uint32_t *ends = links[edges[i].to].first_ends;
            uint32_t next = ends[ends[0] == previous];
            previous = edges[i].to;
            edges[i].to = next;
        }
    }
    heap_free(links);
}

void merge_regions(outlines *shapes)
{
    size_t count = arrlenu(shapes->fragments), kept = 0;
    merging work = {shapes, sets_new(count), heap_zeros(count, sizeof(uint32_t))};
    for (size_t i = 0; i < arrlenu(shapes->edges); i++) {
        outline_edge edge = shapes->edges[i];
        if (render_state_of(shapes->input, shapes->fragments[edge.owner].source).is_drawn) {
            shapes->edges[kept++] = edge;
            work.edge_counts[edge.owner]++;
        }
    }
    arrsetlen(shapes->edges, kept);
    cancel_inner_edges(&work);
    drop_collinear_points(shapes);
    sort_by_owner(shapes);
    heap_free(work.leaders);
    heap_free(work.edge_counts);
}
