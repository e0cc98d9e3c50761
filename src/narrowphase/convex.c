#include "convex.h"

static const hull_file_edge box_edges[12] = {{{0, 1}}, {{2, 3}}, {{4, 5}}, {{6, 7}},
                                             {{0, 2}}, {{1, 3}}, {{4, 6}}, {{5, 7}},
                                             {{0, 4}}, {{1, 5}}, {{2, 6}}, {{3, 7}}};
/* The first is also a segment's. */
static const hull_file_edge triangle_edges[3] = {{{0, 1}}, {{1, 2}}, {{2, 0}}};

/* Field by field, here and below: clearing the whole first would cost as much again. */
HULL_INLINE void convex_of_bounds(hull_convex *convex, dvec3 mins, dvec3 maxs, double touch)
{
    convex->mins = convex->origin = mins;
    convex->maxs = maxs;
    convex->radius = 0;
    convex->touch = touch;
    convex->kind = HULL_CONVEX_BRUSH;
    convex->face_sides = (1u << HULL_SIDE_COUNT) - 1;
    convex->face_end = convex->line_end = convex->plane_end = HULL_SIDE_COUNT;
    convex->blocks = NULL;
    convex->side_surfaces = NULL;
    convex->surface = HULL_NONE;
    convex->corner_count = 8;
    convex->edge_count = 12;
    convex->corners = NULL;
    convex->edges = box_edges;
}

HULL_INLINE void convex_of_brush(hull_convex *convex, const hull_world *world, uint32_t solid,
                                 double touch)
{
    const hull_file_solid *record = solid_record(world, solid);
    const hull_file_brush *brush = &record->brush;
    convex_of_bounds(convex, dvec_load(brush->mins), dvec_load(brush->maxs), touch);
    convex->face_sides = record->face_sides;
    convex->side_surfaces = brush->side_surfaces;
    if (brush->sweep_blocks == 0)
        return;
    convex->face_end += record->face_count;
    convex->line_end += brush->line_blocks * HULL_BLOCK_WIDTH;
    convex->plane_end += brush->sweep_blocks * HULL_BLOCK_WIDTH;
    convex->blocks = HULL_RECORDS(world, hull_file_planes, PLANES) + brush->first_block;
    const hull_file_detail *detail = &HULL_RECORDS(world, hull_file_detail, DETAILS)[solid];
    convex->corner_count = detail->corner_count;
    convex->edge_count = detail->edge_count;
    convex->corners =
        (const char *)(HULL_RECORDS(world, hull_file_corner, CORNERS) + detail->first_corner);
    convex->edges = HULL_RECORDS(world, hull_file_edge, EDGES) + detail->first_edge;
}

HULL_INLINE void convex_of_triangle(hull_convex *convex, const hull_file_triangle *triangle,
                                    double touch)
{
    dvec3 mins, maxs;
    hull_triangle_bounds(triangle, &mins, &maxs);
    convex_of_bounds(convex, mins, maxs, touch);
    convex->origin = dvec(0, 0, 0);
    convex->kind = HULL_CONVEX_TRIANGLE;
    convex->surface = triangle->surface;
    convex->triangle = triangle;
    convex->corner_count = convex->edge_count = 3;
    convex->corners = (const char *)triangle->corners;
    convex->edges = triangle_edges;

    dvec3 across = hull_triangle_cross(triangle);
    double length = dvec_length(across);
    convex->normal = dvec_scale(across, length > 0 ? 1 / length : 0);
    /* One that lies across an axis has two sides of its bounds for faces, as a brush would. */
    convex->face_sides = length > 0 ? hull_flat_sides(convex->mins, convex->maxs) : 0;
    if (length > 0 && convex->face_sides == 0)
        convex->face_end = convex->line_end = convex->plane_end = HULL_SIDE_COUNT + 2;
}

HULL_COLD_IF_MINIMAL
void hull_convex_of_solid(hull_convex *convex, const hull_world *world, uint32_t solid,
                          double least_touch)
{
    double touch = dmax(solid_touch(world, solid), least_touch);
    if (solid_is_triangle(world, solid)) {
        solid_read_triangle(world, solid, &convex->unpacked);
        convex_of_triangle(convex, &convex->unpacked, touch);
    } else {
        convex_of_brush(convex, world, solid, touch);
    }
}

HULL_COLD_IF_MINIMAL
void hull_convex_of_shape(hull_convex *convex, const hull_shape *shape, double touch)
{
    _Static_assert(offsetof(hull_shape, to) == offsetof(hull_shape, from) + sizeof(hull_vec3),
                   "a capsule's ends are read as two corners");
    HULL_ASSERT(shape->kind != HULL_SHAPE_POINT);
    dvec3 from = dvec_from(shape->from);
    dvec3 to = shape->kind == HULL_SHAPE_SPHERE ? from : dvec_from(shape->to);
    convex_of_bounds(convex, dvec_min(from, to), dvec_max(from, to), touch);
    if (shape->kind == HULL_SHAPE_BOX || shape->kind == HULL_SHAPE_ORIENTED_BOX)
        return;
    convex->origin = dvec(0, 0, 0);
    convex->radius = shape->radius;
    convex->kind = HULL_CONVEX_ROUND;
    convex->face_sides = 0;
    convex->edge_count = shape->kind == HULL_SHAPE_CAPSULE;
    convex->corner_count = convex->edge_count + 1;
    convex->corners = (const char *)shape + offsetof(hull_shape, from);
    convex->edges = triangle_edges;
}

HULL_COLD_IF_MINIMAL
hull_plane hull_convex_face_towards(const hull_convex *convex, dvec3 direction)
{
    hull_plane best = {.surface = convex->surface};
    double likeness = -HULL_NEVER;
    for (uint32_t i = 0; i < convex->face_end; i++) {
        hull_plane plane = convex_plane(convex, i);
        if (plane.is_face && dvec_dot(plane.normal, direction) > likeness) {
            likeness = dvec_dot(plane.normal, direction);
            best = plane;
        }
    }
    return best;
}
