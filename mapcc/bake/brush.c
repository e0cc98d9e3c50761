#include "brush.h"

#include "base/heap.h"
#include "rounding.h"

/* A bevel within this angle, in radians, of a plane that is already there adds nothing that floats
 * could hold. */
#define SAME_ANGLE 1e-7
/* A smaller part of a normal moves nothing, and could be a slow subnormal or -0 as a float. */
#define NORMAL_NOISE 1e-14
/* Of a brush's size: how far rounding a normal and a distance to floats may move a plane. */
#define PLANE_ROUNDING 0x1p-21

typedef struct brush_rounding {
    const polytope *shape;
    const level_face *faces;
    solid_set *set;
    dvec3 base;
    uint32_t plane_count;
} brush_rounding;

static const level_face *source_face(const brush_rounding *work, size_t face)
{
    return &work->faces[work->shape->faces[face].plane];
}

static double off_axis(dvec3 normal)
{
    int axis = dvec_main_axis(normal);
    return fabs(normal.at[(axis + 1) % 3]) + fabs(normal.at[(axis + 2) % 3]);
}

/* The normal is rounded first, and the plane then moved out until it holds every corner. */
static void add_plane(brush_rounding *work, dvec3 exact_normal, uint32_t surface)
{
    uint32_t lane = work->plane_count++ % HULL_BLOCK_WIDTH;
    if (lane == 0) {
        hull_file_planes unused = {0};
        for (uint32_t i = 0; i < HULL_BLOCK_WIDTH; i++)
            unused.distance[i] = HULL_UNUSED_DISTANCE;
        arrput(work->set->blocks, unused);
    }
    hull_file_planes *block = &arrlast(work->set->blocks);
    dvec3 normal;
    for (int axis = 0; axis < 3; axis++) {
        float part =
            fabs(exact_normal.at[axis]) < NORMAL_NOISE ? 0 : round_to_float(exact_normal.at[axis]);
        normal.at[axis] = block->normal[axis][lane] = part;
    }
    double distance = -INFINITY;
    for (size_t i = 0; i < arrlenu(work->shape->corners); i++)
        distance = dmax(distance, dvec_dot(normal, dvec_sub(work->shape->corners[i], work->base)));
    block->distance[lane] = float_above(distance + HULL_PLANE_GROWTH);
    block->surfaces[lane] = (uint16_t)surface;
}

static void add_faces(brush_rounding *work, hull_file_solid *solid)
{
    double size = dvec_reach(dvec_sub(work->shape->maxs, work->shape->mins));
    /* Each side of the bounds takes the surface of the face most like it. Any cosine beats -2. */
    double best_facing[6] = {-2, -2, -2, -2, -2, -2};
    for (size_t i = 0; i < arrlenu(work->shape->faces); i++) {
        const level_face *face = source_face(work, i);
        dvec3 normal = face->plane.normal;
        for (int side = 0; side < 6; side++) {
            double facing = side < 3 ? -normal.at[side] : normal.at[side - 3];
            if (facing > best_facing[side]) {
                best_facing[side] = facing;
                solid->brush.side_surfaces[side] = (uint16_t)face->surface;
            }
        }
        int axis = dvec_main_axis(normal);
        if (off_axis(normal) * size <= HULL_PLANE_GROWTH && off_axis(normal) <= SAME_ANGLE)
            solid->face_sides |= (uint8_t)(1u << (normal.at[axis] > 0 ? axis + 3 : axis));
        else
            add_plane(work, normal, face->surface);
    }
    solid->face_count = (uint16_t)work->plane_count;
}

/* Edge bevels: the planes that the Minkowski sum of the brush and an aligned box has besides their
 * faces. Each holds an axis and an edge of the brush's silhouette along that axis, which is an edge
 * with one face towards the axis and the other away. */
static void add_bevels(brush_rounding *work, const polytope_edge *edge)
{
    const level_face *first = source_face(work, edge->faces[0]);
    const level_face *second = source_face(work, edge->faces[1]);
    dvec3 a = first->plane.normal, b = second->plane.normal;
    for (int axis = 0; axis < 3; axis++) {
        if (!(a.at[axis] * b.at[axis] < 0))
            continue;
        dvec3 normal = dvec_add(dvec_scale(a, fabs(b.at[axis])), dvec_scale(b, fabs(a.at[axis])));
        normal.at[axis] = 0;
        normal = dvec_unit(normal);
        double from_first = dvec_reach(dvec_sub(normal, a));
        double from_second = dvec_reach(dvec_sub(normal, b));
        if (dmin(off_axis(normal), dmin(from_first, from_second)) > SAME_ANGLE)
            add_plane(work, normal, (from_second < from_first ? second : first)->surface);
    }
}

/* Growing the faces of a knife edge moves the edge much further. Then lines need the bevels too. */
static bool has_knife_edge(const brush_rounding *work)
{
    double size = dvec_reach(dvec_sub(work->shape->maxs, work->shape->mins));
    double growth = HULL_PLANE_GROWTH + size * PLANE_ROUNDING;
    for (size_t i = 0; i < arrlenu(work->shape->edges); i++) {
        const uint32_t *faces = work->shape->edges[i].faces;
        dvec3 sum = dvec_add(source_face(work, faces[0])->plane.normal,
                             source_face(work, faces[1])->plane.normal);
        if (2 * growth > dvec_reach(sum) * HULL_BASE_TOLERANCE / 4)
            return true;
    }
    return false;
}

static uint16_t blocks_for(uint32_t planes)
{
    return (uint16_t)((planes + HULL_BLOCK_WIDTH - 1) / HULL_BLOCK_WIDTH);
}

void brush_round(const polytope *shape, const level_face *faces, solid_set *set,
                 hull_file_solid *solid, hull_file_detail *detail)
{
    hull_file_brush *brush = &solid->brush;
    for (int axis = 0; axis < 3; axis++) {
        brush->mins[axis] = float_below(shape->mins.at[axis]);
        brush->maxs[axis] = float_above(shape->maxs.at[axis]);
    }
    brush->first_block = (uint32_t)arrlenu(set->blocks);
    detail->first_corner = (uint32_t)arrlenu(set->corners);
    detail->first_edge = (uint32_t)arrlenu(set->edges);

    brush_rounding work = {shape, faces, set, dvec_load(brush->mins), 0};
    add_faces(&work, solid);
    if (solid->face_count == 0)
        return;
    for (size_t i = 0; i < arrlenu(shape->edges); i++)
        add_bevels(&work, &shape->edges[i]);
    brush->sweep_blocks = blocks_for(work.plane_count);
    brush->line_blocks =
        has_knife_edge(&work) ? brush->sweep_blocks : blocks_for(solid->face_count);

    detail->corner_count = (uint16_t)arrlenu(shape->corners);
    detail->edge_count = (uint16_t)arrlenu(shape->edges);
    hull_file_corner *corners = arraddnptr(set->corners, detail->corner_count);
    for (uint32_t i = 0; i < detail->corner_count; i++) {
        hull_vec3 offset = dvec_round(dvec_sub(shape->corners[i], work.base));
        corners[i] = (hull_file_corner){{offset.x, offset.y, offset.z}};
    }
    hull_file_edge *edges = arraddnptr(set->edges, detail->edge_count);
    for (uint32_t i = 0; i < detail->edge_count; i++) {
        const uint32_t *ends = shape->edges[i].corners;
        edges[i] = (hull_file_edge){{(uint16_t)ends[0], (uint16_t)ends[1]}};
    }
}
