/* Penetration depth: how far a shape must move, along each plane that could part it from a convex,
 * to be out. */
#include "gjk.h"
#include "sat.h"

#ifndef HULL_MINIMAL

/* The shallowest penetrations of a convex so far, in order. */
typedef struct penetration_list {
    const hull_proxy *shape;
    dvec3 position;
    const hull_convex *convex;
    hull_penetration *items;
    uint32_t count, capacity;
    double deepest; /* Of a full list; until then, more than any depth. */
} penetration_list;

HULL_NOINLINE void insert_penetration(penetration_list *list, const dvec3 *normal, double depth)
{
    uint32_t at = 0;
    for (; at < list->count && list->items[at].depth <= depth; at++)
        if (dvec_dot(list->items[at].axis, *normal) >= HULL_SAME_DIRECTION)
            return;
    list->count += list->count < list->capacity;
    for (uint32_t i = list->count - 1; i > at; i--)
        list->items[i] = list->items[i - 1];
    list->items[at] = (hull_penetration){*normal, depth};
    if (list->count == list->capacity)
        list->deepest = list->items[list->count - 1].depth;
}

HULL_INLINE void add_penetration(penetration_list *list, dvec3 normal, double depth)
{
    if (list->count < list->capacity || depth < list->deepest)
        insert_penetration(list, &normal, depth);
}

HULL_INLINE void add_plane_penetration(penetration_list *list, const hull_plane *plane)
{
    add_penetration(list, plane->normal,
                    -shape_gap(list->shape, list->position, list->convex, plane));
}

/* ---- Boxes ---- */

static bool add_visited_plane(void *list, const dvec3 *normal, double start_gap, double end_gap,
                              uint32_t plane)
{
    (void)end_gap, (void)plane;
    add_penetration(list, *normal, -start_gap);
    return true;
}

/* For an aligned box, a brush has every plane baked. */
static void add_baked_planes(penetration_list *list)
{
    const hull_convex *brush = list->convex;
    dvec3 below = dvec_sub(dvec_add(list->position, list->shape->maxs), brush->mins);
    dvec3 above = dvec_sub(brush->maxs, dvec_add(list->position, list->shape->mins));
    HULL_UNROLL
    for (int side = 0; side < (int)HULL_SIDE_COUNT; side++)
        add_penetration(list, dvec_axis(side % 3, side < 3 ? -1 : 1),
                        (side < 3 ? below : above).at[side % 3]);
    for (uint32_t i = HULL_SIDE_COUNT; i < brush->plane_end; i++) {
        hull_plane plane = convex_plane(brush, i);
        if (dvec_reach(plane.normal) > 0)
            add_plane_penetration(list, &plane);
    }
}

/* ---- Other shapes ---- */

static void add_face_planes(penetration_list *list)
{
    for (uint32_t i = 0; i < list->convex->face_end; i++) {
        hull_plane plane = convex_plane(list->convex, i);
        if (plane.is_face)
            add_plane_penetration(list, &plane);
    }
}

/* The two planes across a unit direction that hold the convex between them. */
static void add_slab(penetration_list *list, dvec3 direction)
{
    for (int side = 0; side < 2; side++) {
        hull_plane plane = convex_support_plane(list->convex, dvec_scale(direction, side ? -1 : 1));
        add_plane_penetration(list, &plane);
    }
}

/* Two segments may have no plane between them but those across the one or the other. */
static void add_slab_beside(penetration_list *list, dvec3 line)
{
    if (dvec_reach(line) > 0)
        add_slab(list, dvec_unit(dvec_perpendicular(line)));
}

/* The planes that hold an edge and lie along a capsule, unless they cut through the convex. Lengths
 * are left scaled by the normal's until that is known. */
static void add_edge_planes(penetration_list *list, uint32_t edge)
{
    const hull_convex *convex = list->convex;
    dvec3 along = convex_edge(convex, edge),
          on_edge = convex_corner(convex, convex->edges[edge].corners[0]);
    dvec3 across = dvec_cross(along, list->shape->arms[0]);
    double square = dvec_dot(across, across), slack_square = convex->touch * convex->touch * square;
    if (square <= HULL_PARALLEL_EDGES * HULL_PARALLEL_EDGES * dvec_dot(along, along))
        return;
    double low = 0, high = 0;
    for (uint32_t corner = 0; corner < convex->corner_count; corner++) {
        double height = dvec_dot(across, dvec_sub(convex_corner(convex, corner), on_edge));
        low = dmin(height, low);
        high = dmax(height, high);
        if (low * low > slack_square && high * high > slack_square)
            return;
    }
    double scale = 1 / sqrt(square);
    for (int side = 0; side < 2; side++) {
        double height = side ? -low : high;
        hull_plane plane = {.normal = dvec_scale(across, side ? -scale : scale),
                            .origin = convex->origin};
        plane.distance = dvec_dot(plane.normal, on_edge) + height * scale;
        if (height * height <= slack_square)
            add_plane_penetration(list, &plane);
    }
}

/* ---- Any shape ---- */

static void add_every_plane(penetration_list *list, const hull_sweep *sweep)
{
    const hull_proxy *shape = list->shape;
    const hull_convex *convex = list->convex;
    if (shape->kind == HULL_PROXY_ALIGNED_BOX && convex->kind == HULL_CONVEX_BRUSH) {
        add_baked_planes(list);
        return;
    }
    if (shape->arm_count == 3) {
        hull_sweep still = *sweep;
        still.shape = shape;
        still.end = still.start;
        hull_visit_box_planes(&still, convex, add_visited_plane, list, &list->deepest);
    } else {
        add_face_planes(list);
        for (uint32_t edge = 0; edge < convex->edge_count && shape->arm_count > 0; edge++)
            add_edge_planes(list, edge);
    }
    /* A box's planes are all there. A round shape may leave by a side of the bounds. */
    if ((shape->arm_count < 3 || convex->kind == HULL_CONVEX_ROUND) &&
        shape->kind != HULL_PROXY_ALIGNED_BOX)
        for (int axis = 0; axis < 3; axis++)
            add_slab(list, dvec_axis(axis, 1));
    if (convex->kind == HULL_CONVEX_ROUND && convex->edge_count == 1)
        add_slab_beside(list, convex_edge(convex, 0));
    if (convex->kind == HULL_CONVEX_ROUND && shape->arm_count == 1)
        add_slab_beside(list, shape->arms[0]);
}

uint32_t hull_list_penetrations(const hull_sweep *sweep, const hull_convex *convex,
                                hull_penetration *penetrations, uint32_t capacity)
{
    HULL_ASSERT(capacity > 0);
    const hull_proxy *shape = sweep->thin_shape ? sweep->thin_shape : sweep->shape;
    penetration_list list = {shape, sweep->start, convex, penetrations, 0, capacity, HULL_FAR_OFF};
    double radius = shape->radius + convex->radius;
    if (radius == 0) {
        add_every_plane(&list, sweep);
        if (penetrations[0].depth > 0)
            return list.count;
    }

    /* Cores that are apart leave by the line between their nearest points. */
    hull_simplex simplex = {.count = 0};
    dvec3 centre = dvec_sub(dvec_add(sweep->start, shape->centre), convex->origin);
    hull_gap gap = hull_gjk_gap(shape, convex, centre, &simplex);
    if (radius > 0 && gap.distance > 0 && capacity == 1)
        add_face_planes(&list);
    else if (radius > 0)
        add_every_plane(&list, sweep);
    const hull_penetration line = {gap.normal, radius - gap.clear};
    if (gap.distance > 0 &&
        (list.count == 0 || penetration_beats_face(&line, &penetrations[0], convex->touch)))
        add_penetration(&list, line.axis, line.depth);
    return list.count;
}

double hull_penetration_bound(const hull_sweep *sweep, const hull_convex *convex)
{
    double least = HULL_NEVER;
    for (uint32_t i = HULL_SIDE_COUNT; i < convex->face_end; i++) {
        hull_plane face = convex_plane(convex, i);
        least = dmin(-shape_gap(sweep->shape, sweep->start, convex, &face), least);
    }
    dvec3 below = dvec_sub(dvec_add(sweep->start, sweep->shape->maxs), convex->mins);
    dvec3 above = dvec_sub(convex->maxs, dvec_add(sweep->start, sweep->shape->mins));
    dvec3 sides = dvec_min(below, above);
    least = dmin(dmin(dmin(sides.x, sides.y), sides.z) + convex->radius, least);
    return least + 2 * sweep->tolerance + FLT_EPSILON * (proxy_reach(sweep->shape) + fabs(least));
}

#endif
