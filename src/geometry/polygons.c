/* A solid's planes, corners and faces. The file has no faces: they are traced from its edges. */
#include "../hull_geometry.h"
#include "../narrowphase/convex.h"

#include <string.h>

static bool open_solid(const hull_world *world, uint32_t number, hull_convex *convex)
{
    if (number >= hull_solid_count(world))
        return false;
    hull_file_solid record;
    hull_file_detail detail;
    hull_convex_of_solid(convex, world, hull_read_solid(world, number, &record, &detail), 0);
    return true;
}

static hull_solid_plane public_plane(const hull_plane *side)
{
    /* Adding zero makes a negative zero positive. */
    return (hull_solid_plane){
        .normal = dvec_round_normal(side->normal),
        .distance = round_to_float(side->distance + dvec_dot(side->normal, side->origin) + 0.0),
        .surface = side->surface,
        .is_bevel = !side->is_face};
}

static hull_plane triangle_side(const hull_convex *triangle, uint32_t side)
{
    return (hull_plane){dvec_scale(triangle->normal, side ? -1 : 1), convex_corner(triangle, 0), 0,
                        triangle->surface, true};
}

uint32_t hull_get_planes(const hull_world *world, uint32_t solid, hull_solid_plane *planes,
                         uint32_t capacity)
{
    hull_convex convex;
    if (!open_solid(world, solid, &convex))
        return 0;
    bool is_triangle = convex.kind == HULL_CONVEX_TRIANGLE;
    uint32_t count = 0;
    for (int wants_bevels = 0; wants_bevels < 2; wants_bevels++) {
        for (uint32_t i = 0; i < (is_triangle ? 2 : convex.plane_end); i++) {
            hull_plane side = is_triangle ? triangle_side(&convex, i) : convex_plane(&convex, i);
            if (side.is_face == wants_bevels || (wants_bevels && dvec_reach(side.normal) == 0))
                continue;
            if (count < capacity)
                planes[count] = public_plane(&side);
            count++;
        }
    }
    return count;
}

uint32_t hull_get_corners(const hull_world *world, uint32_t solid, hull_vec3 *corners,
                          uint32_t capacity)
{
    hull_convex convex;
    if (!open_solid(world, solid, &convex))
        return 0;
    for (uint32_t i = 0; i < convex.corner_count && i < capacity; i++)
        corners[i] = dvec_round(dvec_add(convex.origin, convex_corner(&convex, i)));
    return convex.corner_count;
}

/* Where four planes nearly meet, a brush has edges so short that their directions are only
 * rounding. One shorter than this share of the brush, and a quarter of the tolerance, is taken as a
 * point. */
#define TINY_EDGE_SHARE 0x1p-16

/* Half-edge 2 e runs along edge e, and 2 e + 1 runs back. Each has one face on its left. */
typedef struct face_tracer {
    const hull_convex *convex;
    dvec3 centre;
    uint16_t welded_to[HULL_MOST_CORNERS]; /* For each corner, the lowest of its weld. */
    /* A bit for each half-edge. */
    uint8_t is_traced[(2 * HULL_MOST_EDGES + 7) / 8], is_degenerate[(2 * HULL_MOST_EDGES + 7) / 8];
    uint32_t *indices;
    uint32_t index_capacity, index_count;
} face_tracer;

static bool has_half_edge(const uint8_t *bits, uint32_t half_edge)
{
    return bits[half_edge / 8] >> half_edge % 8 & 1;
}

static void add_half_edge(uint8_t *bits, uint32_t half_edge)
{
    bits[half_edge / 8] |= (uint8_t)(1u << half_edge % 8);
}

static uint32_t half_edge_start(const face_tracer *tracer, uint32_t half_edge)
{
    return tracer->welded_to[tracer->convex->edges[half_edge / 2].corners[half_edge % 2]];
}

static dvec3 half_edge_origin(const face_tracer *tracer, uint32_t half_edge)
{
    return convex_corner(tracer->convex, half_edge_start(tracer, half_edge));
}

/* Returns whether there were any. */
static bool weld_tiny_edges(face_tracer *tracer, double tolerance)
{
    const hull_convex *convex = tracer->convex;
    double tiny =
        dmin(dvec_reach(dvec_sub(convex->maxs, convex->mins)) * TINY_EDGE_SHARE, tolerance / 4);
    bool has_any = false;
    for (uint32_t edge = 0; edge < convex->edge_count && convex->corners; edge++) {
        if (dvec_reach(convex_edge(convex, edge)) >= tiny)
            continue;
        uint32_t a = half_edge_start(tracer, 2 * edge), b = half_edge_start(tracer, 2 * edge + 1);
        for (uint32_t corner = 0; corner < convex->corner_count; corner++)
            if (tracer->welded_to[corner] == (a < b ? b : a))
                tracer->welded_to[corner] = (uint16_t)(a < b ? a : b);
        has_any = true;
    }
    return has_any;
}

/* The half-edges that welding has shrunk to a point, or laid over an earlier one. */
static void find_degenerate_edges(face_tracer *tracer)
{
    for (uint32_t own = 0; own < 2 * tracer->convex->edge_count; own++) {
        uint32_t from = half_edge_start(tracer, own), to = half_edge_start(tracer, own ^ 1);
        bool is_degenerate = from == to;
        for (uint32_t other = 0; other < own && !is_degenerate; other++)
            is_degenerate =
                half_edge_start(tracer, other) == from && half_edge_start(tracer, other ^ 1) == to;
        if (is_degenerate) {
            add_half_edge(tracer->is_degenerate, own);
            add_half_edge(tracer->is_traced, own);
        }
    }
}

static void start_tracer(face_tracer *tracer, const hull_convex *convex, double tolerance)
{
    size_t bytes = (2 * (size_t)convex->edge_count + 7) / 8;
    memset(tracer->is_traced, 0, bytes);
    memset(tracer->is_degenerate, 0, bytes);
    tracer->convex = convex;
    tracer->centre = dvec(0, 0, 0);
    tracer->index_count = 0;
    for (uint32_t i = 0; i < convex->corner_count; i++) {
        tracer->welded_to[i] = (uint16_t)i;
        tracer->centre =
            dvec_along(tracer->centre, convex_corner(convex, i), 1.0 / convex->corner_count);
    }
    if (weld_tiny_edges(tracer, tolerance))
        find_degenerate_edges(tracer);
}

/* The sharpest left turn at the end of a half-edge, seen from outside along the line from the
 * centre. Asking which corners lie on a plane would fail where two faces are all but coplanar. */
static uint32_t next_half_edge(const face_tracer *tracer, uint32_t half_edge)
{
    uint32_t back = half_edge ^ 1, corner = half_edge_start(tracer, back), next = back;
    dvec3 at = half_edge_origin(tracer, back), outward = dvec_unit(dvec_sub(at, tracer->centre));
    dvec3 left = dvec_cross(dvec_sub(half_edge_origin(tracer, half_edge), at), outward);
    dvec3 behind = dvec_cross(outward, left);
    double least = HULL_NEVER;
    for (uint32_t other = 0; other < 2 * tracer->convex->edge_count; other++) {
        if (half_edge_start(tracer, other) != corner || other == back ||
            has_half_edge(tracer->is_degenerate, other))
            continue;
        dvec3 along = dvec_sub(half_edge_origin(tracer, other ^ 1), at);
        double x = dvec_dot(along, behind), y = dvec_dot(along, left), size = fabs(x) + fabs(y);
        /* From 0 to 4, growing with the clockwise angle from the way back. */
        double cosine = size > 0 ? x / size : 0, turn = y >= 0 ? 1 - cosine : 3 + cosine;
        if (turn < least) {
            least = turn;
            next = other;
        }
    }
    return next;
}

/* The face's plane is the one that is nearest to its middle and looks most nearly its way. */
static void find_plane_of_face(const hull_convex *convex, dvec3 middle, dvec3 area, hull_face *face)
{
    dvec3 normal = dvec_unit(area);
    double width = sqrt(dvec_length(area)), least = HULL_NEVER;
    for (uint32_t i = 0, number = 0; i < convex->face_end; i++) {
        hull_plane side = convex_plane(convex, i);
        double misfit = fabs(plane_gap(&side, dvec_add(convex->origin, middle))) +
                        width * dvec_reach(dvec_sub(side.normal, normal));
        if (side.is_face && misfit < least) {
            least = misfit;
            face->plane = number;
            face->surface = side.surface;
        }
        number += side.is_face;
    }
}

/* Goes round from a half-edge, for as long as they are not yet traced. */
static hull_face trace_face(face_tracer *tracer, uint32_t first)
{
    const hull_convex *convex = tracer->convex;
    hull_face face = {.first_index = tracer->index_count, .surface = HULL_NONE};
    dvec3 start = half_edge_origin(tracer, first), sum = dvec(0, 0, 0), area = sum;
    for (uint32_t at = first; !has_half_edge(tracer->is_traced, at);
         at = next_half_edge(tracer, at)) {
        add_half_edge(tracer->is_traced, at);
        if (tracer->index_count < tracer->index_capacity)
            tracer->indices[tracer->index_count] = half_edge_start(tracer, at);
        tracer->index_count++;
        face.index_count++;
        dvec3 from = dvec_sub(half_edge_origin(tracer, at), start);
        dvec3 to = dvec_sub(half_edge_origin(tracer, at ^ 1), start);
        sum = dvec_add(sum, from);
        area = dvec_add(area, dvec_cross(from, to));
    }
    if (face.index_count > 0)
        find_plane_of_face(convex, dvec_along(start, sum, 1.0 / face.index_count), area, &face);
    return face;
}

hull_face_counts hull_get_faces(const hull_world *world, uint32_t solid, hull_face *faces,
                                uint32_t face_capacity, uint32_t *indices, uint32_t index_capacity)
{
    hull_convex convex;
    if (!open_solid(world, solid, &convex))
        return (hull_face_counts){0, 0};
    if (convex.kind == HULL_CONVEX_TRIANGLE) {
        if (face_capacity > 0)
            faces[0] = (hull_face){.index_count = 3, .surface = convex.surface};
        for (uint32_t i = 0; i < 3 && i < index_capacity; i++)
            indices[i] = i;
        return (hull_face_counts){1, 3};
    }
    face_tracer tracer;
    tracer.indices = indices;
    tracer.index_capacity = index_capacity;
    start_tracer(&tracer, &convex, world->tolerance);
    uint32_t count = 0;
    for (uint32_t half_edge = 0; half_edge < 2 * convex.edge_count; half_edge++) {
        hull_face face = trace_face(&tracer, half_edge);
        /* In a forged file the edges need not make polygons, nor any plane be a face. */
        if (face.index_count < 3 || face.surface == HULL_NONE) {
            tracer.index_count = face.first_index;
            continue;
        }
        if (count < face_capacity)
            faces[count] = face;
        count++;
    }
    return (hull_face_counts){count, tracer.index_count};
}
