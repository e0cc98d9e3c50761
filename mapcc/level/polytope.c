/* Cuts a big box down by one plane after another.
 *
 * While it is being cut, every vertex has exactly three planes and three edges; a corner where more
 * planes meet is several vertices in one spot. Cuts then keep the graph whole however the
 * arithmetic rounds. Vertices in one spot are welded at the end.
 *
 * bake/convex.h cuts in the same way, but keeps no faces and never welds. */
#include "polytope.h"

#include "base/heap.h"
#include "src/file/format.h"

/* A vertex less than this outside a plane is on it. Doubles are 1e-9 apart at the big box's
 * corners, so much less would cut slivers out of rounding. */
#define ON_PLANE 2e-7
/* Shorter edges, and narrower faces and solids, are rounding too. The runtime's planes are grown by
 * more than this. */
#define LEAST_SIZE 2e-6

#define BIG_BOX (4.0 * HULL_MAX_RANGE)
/* Steps in a unit. Editors' grids are powers of two, and none is finer than this. */
#define FINEST_GRID 1024
/* For a plane it means a side of the big box, which sorts after every real one. */
#define NO_INDEX UINT32_MAX

typedef struct cut_vertex {
    dvec3 point;
    double height; /* In front of the plane that is cutting. */
    /* Going anticlockwise round the face on planes[k], the next vertex is next[k] and the one
     * before is next[(k + 1) % 3]. */
    uint32_t planes[3], next[3];
    /* During the cut that makes it, the lost end of its edge. Once all the cuts are made, its
     * parent in the union-find of vertices to weld. */
    uint32_t label;
    uint8_t walked; /* A bit for each of its faces that has been listed. */
} cut_vertex;

/* One side of an edge, in a list of those that leave a corner. */
typedef struct half_edge {
    uint32_t to, edge, next;
} half_edge;

struct polytope_scratch {
    cut_vertex *vertices;
    uint32_t *corner_of_group;
    uint32_t *first_half_edge;
    half_edge *half_edges;
};

static uint32_t slot_toward(const cut_vertex *vertex, uint32_t neighbour)
{
    return vertex->next[0] == neighbour ? 0 : vertex->next[1] == neighbour ? 1 : 2;
}

/* Steps from a vertex to the next one round the face in `slot`. */
static void step_round_face(const cut_vertex *vertices, uint32_t *vertex, uint32_t *slot)
{
    uint32_t from = *vertex;
    *vertex = vertices[from].next[*slot];
    *slot = (slot_toward(&vertices[*vertex], from) + 2) % 3;
}

/* The side of the box that a plane is parallel to, in the order -X -Y -Z +X +Y +Z; or -1. */
static int side_of(dvec3 normal)
{
    int axis = dvec_main_axis(normal);
    if (normal.at[(axis + 1) % 3] != 0 || normal.at[(axis + 2) % 3] != 0)
        return -1;
    return normal.at[axis] > 0 ? axis + 3 : axis;
}

/* Starts from the axis-aligned planes, which leaves nothing to cut for most brushes. */
static polytope_status start_box(struct polytope_scratch *scratch, const plane *planes,
                                 uint32_t count)
{
    uint32_t side_plane[6] = {NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX};
    double reach[6] = {BIG_BOX, BIG_BOX, BIG_BOX, BIG_BOX, BIG_BOX, BIG_BOX};
    for (uint32_t i = 0; i < count; i++) {
        int side = side_of(planes[i].normal);
        if (side >= 0 &&
            (side_plane[side] == NO_INDEX || planes[i].distance < reach[side] - ON_PLANE)) {
            side_plane[side] = i;
            reach[side] = planes[i].distance;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        double size = reach[axis] + reach[axis + 3];
        if (size < LEAST_SIZE)
            return size < -LEAST_SIZE ? POLYTOPE_EMPTY : POLYTOPE_FLAT;
    }
    arrsetlen(scratch->vertices, 8);
    for (uint32_t i = 0; i < 8; i++) {
        cut_vertex *vertex = &scratch->vertices[i];
        /* Each reflection of a corner reverses the order of its faces. */
        bool is_mirrored = (i ^ i >> 1 ^ i >> 2) & 1;
        for (uint32_t slot = 0; slot < 3; slot++) {
            uint32_t axis = is_mirrored ? slot : 2 - slot, is_high = i >> axis & 1;
            vertex->point.at[axis] = is_high ? reach[axis + 3] : 0 - reach[axis];
            vertex->planes[slot] = side_plane[axis + 3 * is_high];
            vertex->next[slot] = i ^ 1u << (axis + (is_mirrored ? 1 : 2)) % 3;
        }
    }
    return POLYTOPE_OK;
}

/* Puts a new vertex on the edge from a kept vertex to a lost one. Its slot 0 leads to the kept one,
 * and the lost one is turned to face it. */
static void split_edge(struct polytope_scratch *scratch, uint32_t kept, uint32_t slot,
                       uint32_t plane_index)
{
    uint32_t added = (uint32_t)arrlenu(scratch->vertices);
    cut_vertex *inner = &scratch->vertices[kept], *outer = &scratch->vertices[inner->next[slot]];
    double share = dmax(inner->height / (inner->height - outer->height), 0);
    cut_vertex vertex = {
        .point = dvec_along(inner->point, dvec_sub(outer->point, inner->point), share),
        .planes = {inner->planes[(slot + 2) % 3], plane_index, inner->planes[slot]},
        .next = {kept, NO_INDEX, NO_INDEX}};
    vertex.label = inner->next[slot];
    outer->next[slot_toward(outer, kept)] = added;
    inner->next[slot] = added;
    arrput(scratch->vertices, vertex);
}

static void drop_lost_vertices(struct polytope_scratch *scratch)
{
    cut_vertex *vertices = scratch->vertices;
    uint32_t count = (uint32_t)arrlenu(vertices);
    for (uint32_t i = 0; i < count; i++) {
        if (vertices[i].height <= ON_PLANE)
            continue;
        while (count > i && vertices[count - 1].height > ON_PLANE)
            count--;
        if (count == i)
            break;
        vertices[i] = vertices[--count];
        for (int slot = 0; slot < 3; slot++) {
            cut_vertex *neighbour = &vertices[vertices[i].next[slot]];
            neighbour->next[slot_toward(neighbour, count)] = i;
        }
    }
    arrsetlen(scratch->vertices, count);
}

/* Returns false if nothing is left. */
static bool cut(struct polytope_scratch *scratch, plane knife, uint32_t plane_index)
{
    uint32_t old_count = (uint32_t)arrlenu(scratch->vertices), lost = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        cut_vertex *vertex = &scratch->vertices[i];
        vertex->height = plane_distance(&knife, vertex->point);
        lost += vertex->height > ON_PLANE;
    }
    if (lost == 0 || lost == old_count)
        return lost == 0;

    for (uint32_t i = 0; i < old_count; i++) {
        for (uint32_t slot = 0; slot < 3 && scratch->vertices[i].height > ON_PLANE; slot++) {
            uint32_t neighbour = scratch->vertices[i].next[slot];
            if (neighbour < old_count && scratch->vertices[neighbour].height <= ON_PLANE)
                split_edge(scratch, neighbour, slot_toward(&scratch->vertices[neighbour], i),
                           plane_index);
        }
    }
    /* Each face that was cut gets an edge from where it was left to where it is met again. */
    cut_vertex *vertices = scratch->vertices;
    for (uint32_t added = old_count; added < arrlenu(vertices); added++) {
        uint32_t at = vertices[added].label, slot = (slot_toward(&vertices[at], added) + 2) % 3;
        while (vertices[at].next[slot] < old_count)
            step_round_face(vertices, &at, &slot);
        uint32_t other = vertices[at].next[slot];
        vertices[added].next[2] = other;
        vertices[other].next[1] = added;
    }
    drop_lost_vertices(scratch);
    return true;
}

static uint32_t weld_group(cut_vertex *vertices, uint32_t vertex)
{
    while (vertices[vertex].label != vertex) {
        vertices[vertex].label = vertices[vertices[vertex].label].label;
        vertex = vertices[vertex].label;
    }
    return vertex;
}

static void weld_vertices(cut_vertex *vertices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        vertices[i].label = i;
        vertices[i].walked = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        for (int slot = 0; slot < 3; slot++) {
            uint32_t other = vertices[i].next[slot];
            if (other < i &&
                dvec_reach(dvec_sub(vertices[i].point, vertices[other].point)) < LEAST_SIZE) {
                uint32_t group = weld_group(vertices, other);
                vertices[weld_group(vertices, i)].label = group;
            }
        }
    }
}

/* Corners that belong on the editor's grid get exactly there, so that bounds are exact. */
static double snap_to_grid(double value)
{
    if (fabs(value) > BIG_BOX)
        return value;
    double snapped =
        (double)(int64_t)(value * FINEST_GRID + (value < 0 ? -0.5 : 0.5)) / FINEST_GRID;
    return fabs(snapped - value) < ON_PLANE ? snapped : value;
}

static uint32_t corner_of(polytope *shape, uint32_t group)
{
    struct polytope_scratch *scratch = shape->scratch;
    if (scratch->corner_of_group[group] == NO_INDEX) {
        dvec3 point = scratch->vertices[group].point;
        scratch->corner_of_group[group] = (uint32_t)arrlenu(shape->corners);
        arrput(shape->corners,
               dvec(snap_to_grid(point.x), snap_to_grid(point.y), snap_to_grid(point.z)));
    }
    return scratch->corner_of_group[group];
}

static bool has_width(const cut_vertex *vertices, const uint32_t *ring, uint32_t count)
{
    dvec3 twice_area = dvec(0, 0, 0);
    double length = 0;
    for (uint32_t i = 1; i + 1 < count; i++) {
        dvec3 first = dvec_sub(vertices[ring[i]].point, vertices[ring[0]].point);
        dvec3 second = dvec_sub(vertices[ring[i + 1]].point, vertices[ring[0]].point);
        twice_area = dvec_add(twice_area, dvec_cross(first, second));
        length = dmax(length, dmax(dvec_reach(first), dvec_reach(second)));
    }
    return dvec_reach(twice_area) > length * ON_PLANE;
}

static void list_face(polytope *shape, uint32_t vertex, uint32_t slot)
{
    cut_vertex *vertices = shape->scratch->vertices;
    polytope_face face = {vertices[vertex].planes[slot], (uint32_t)arrlenu(shape->indices), 0};
    while (!(vertices[vertex].walked >> slot & 1)) {
        vertices[vertex].walked |= (uint8_t)(1u << slot);
        uint32_t group = weld_group(vertices, vertex);
        step_round_face(vertices, &vertex, &slot);
        if (group != weld_group(vertices, vertex)) {
            arrput(shape->indices, group);
            face.index_count++;
        }
    }
    if (face.index_count < 3 ||
        !has_width(vertices, &shape->indices[face.first_index], face.index_count)) {
        arrsetlen(shape->indices, face.first_index);
        return;
    }
    for (uint32_t i = face.first_index; i < face.first_index + face.index_count; i++)
        shape->indices[i] = corner_of(shape, shape->indices[i]);

    size_t at = arrlenu(shape->faces);
    arrput(shape->faces, face);
    for (; at > 0 && shape->faces[at - 1].plane > face.plane; at--)
        shape->faces[at] = shape->faces[at - 1];
    shape->faces[at] = face;
}

static void list_edge(polytope *shape, uint32_t from, uint32_t to, uint32_t face)
{
    struct polytope_scratch *scratch = shape->scratch;
    for (uint32_t i = scratch->first_half_edge[to]; i != NO_INDEX;
         i = scratch->half_edges[i].next) {
        if (scratch->half_edges[i].to == from) {
            shape->edges[scratch->half_edges[i].edge].faces[1] = face;
            return;
        }
    }
    half_edge half = {to, (uint32_t)arrlenu(shape->edges), scratch->first_half_edge[from]};
    scratch->first_half_edge[from] = (uint32_t)arrlenu(scratch->half_edges);
    arrput(scratch->half_edges, half);
    arrput(shape->edges, ((polytope_edge){{from, to}, {face, face}}));
}

static void fill_with_none(uint32_t **array, size_t count)
{
    arrsetlen(*array, count);
    for (size_t i = 0; i < count; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): arrsetlen has made room. */
        (*array)[i] = NO_INDEX;
}

static void list_edges(polytope *shape)
{
    fill_with_none(&shape->scratch->first_half_edge, arrlenu(shape->corners));
    arrclear(shape->scratch->half_edges);
    for (uint32_t i = 0; i < arrlenu(shape->faces); i++) {
        const uint32_t *ring = &shape->indices[shape->faces[i].first_index];
        uint32_t count = shape->faces[i].index_count;
        for (uint32_t k = 0; k < count; k++)
            list_edge(shape, ring[k], ring[k + 1 < count ? k + 1 : 0], i);
    }
}

static bool has_thickness(const polytope *shape, const plane *planes)
{
    dvec3 centre = dvec(0, 0, 0);
    for (size_t i = 0; i < arrlenu(shape->corners); i++)
        centre = dvec_add(centre, shape->corners[i]);
    centre = dvec_scale(centre, 1 / (double)arrlenu(shape->corners));
    for (size_t i = 0; i < arrlenu(shape->faces); i++) {
        plane face = planes[shape->faces[i].plane];
        if (-plane_distance(&face, centre) < LEAST_SIZE / 2)
            return false;
    }
    return true;
}

static polytope_status extract_shape(polytope *shape, const plane *planes)
{
    cut_vertex *vertices = shape->scratch->vertices;
    uint32_t count = (uint32_t)arrlenu(vertices);
    weld_vertices(vertices, count);
    fill_with_none(&shape->scratch->corner_of_group, count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t slot = 0; slot < 3; slot++) {
            if (!(vertices[i].walked >> slot & 1))
                list_face(shape, i, slot);
        }
    }
    if (arrlenu(shape->faces) > 0 && arrlast(shape->faces).plane == NO_INDEX)
        return POLYTOPE_OPEN;
    if (arrlenu(shape->faces) < 4 || !has_thickness(shape, planes))
        return POLYTOPE_FLAT;
    list_edges(shape);
    find_point_bounds(shape->corners, arrlenu(shape->corners), &shape->mins, &shape->maxs);
    return POLYTOPE_OK;
}

polytope_status polytope_build(polytope *shape, const plane *planes, uint32_t count)
{
    if (!shape->scratch)
        shape->scratch = heap_zeros(1, sizeof *shape->scratch);
    arrclear(shape->corners);
    arrclear(shape->edges);
    arrclear(shape->faces);
    arrclear(shape->indices);
    polytope_status status = start_box(shape->scratch, planes, count);
    if (status != POLYTOPE_OK)
        return status;
    for (uint32_t i = 0; i < count; i++) {
        if (side_of(planes[i].normal) < 0 && !cut(shape->scratch, planes[i], i))
            return POLYTOPE_EMPTY;
    }
    return extract_shape(shape, planes);
}

void polytope_free(polytope *shape)
{
    if (shape->scratch) {
        arrfree(shape->scratch->vertices);
        arrfree(shape->scratch->corner_of_group);
        arrfree(shape->scratch->first_half_edge);
        arrfree(shape->scratch->half_edges);
        heap_free(shape->scratch);
    }
    arrfree(shape->corners);
    arrfree(shape->edges);
    arrfree(shape->faces);
    arrfree(shape->indices);
    *shape = (polytope){0};
}
