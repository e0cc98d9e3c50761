/* The separating axis test: two convex polytopes are apart just if a plane parts them that is a
 * face of one, or lies along an edge of each. Those planes sweep a turned box, and give the
 * penetration depth of any shape. */
#include "clip.h"
#include "gjk.h"

/* Takes each plane with the shape's gaps to it and its HULL_PLANE_* flags. Returns false to
 * stop. */
typedef bool plane_visitor(void *context, const dvec3 *normal, double start_gap, double end_gap,
                           unsigned flags);

typedef struct plane_search {
    const hull_sweep *sweep;
    const hull_convex *convex;
    plane_visitor *visit;
    void *context;
    dvec3 start, end; /* Of the shape's centre. */
    double radius;    /* Of both together. */
} plane_search;

HULL_INLINE plane_search plane_search_of(const hull_sweep *sweep, const hull_convex *convex,
                                         plane_visitor *visit, void *context)
{
    const hull_proxy *shape = sweep->shape;
    return (plane_search){sweep,
                          convex,
                          visit,
                          context,
                          dvec_add(sweep->start, shape->centre),
                          dvec_add(sweep->end, shape->centre),
                          shape->radius + convex->radius};
}

HULL_INLINE bool offer_plane(const plane_search *search, const hull_plane *plane, unsigned flags)
{
    double reach = proxy_extent(search->sweep->shape, plane->normal) + search->radius;
    return search->visit(search->context, &plane->normal, plane_gap(plane, search->start) - reach,
                         plane_gap(plane, search->end) - reach, flags);
}

static unsigned exactness_of(const plane_search *search, dvec3 normal)
{
    bool is_exact =
        dvec_is_axial(normal) && (search->sweep->exact_axes >> dvec_main_axis(normal) & 1);
    return is_exact ? HULL_PLANE_EXACT : 0;
}

static bool offer_faces(const plane_search *search)
{
    for (uint32_t i = 0; i < search->convex->face_end; i++) {
        hull_plane face = convex_plane(search->convex, i);
        if (face.is_face &&
            !offer_plane(search, &face, HULL_PLANE_FACE | exactness_of(search, face.normal)))
            return false;
    }
    return true;
}

/* The two planes across a direction that hold the convex between them. */
static bool offer_slab(const plane_search *search, dvec3 direction)
{
    for (int side = 0; side < 2; side++) {
        hull_plane plane = convex_support_plane(search->convex, direction);
        if (!offer_plane(search, &plane, exactness_of(search, direction)))
            return false;
        direction = dvec_scale(direction, -1);
    }
    return true;
}

/* The planes that hold an edge and lie along an arm of the shape, but for those that cut through
 * the convex. Most do, so lengths are left scaled by the normal's until that is known. */
static bool offer_edge_planes(const plane_search *search, uint32_t edge)
{
    const hull_convex *convex = search->convex;
    const hull_proxy *shape = search->sweep->shape;
    dvec3 along = convex_edge(convex, edge),
          on_edge = convex_corner(convex, convex->edges[edge].corners[0]);
    double least_square = HULL_PARALLEL_EDGES * HULL_PARALLEL_EDGES * dvec_dot(along, along);
    dvec3 across[3] = {{{0}}};
    for (int arm = 0; arm < shape->arm_count; arm++)
        across[arm] = dvec_cross(along, shape->arms[arm]);
    double low[3] = {0}, high[3] = {0};
    for (uint32_t corner = 0; corner < convex->corner_count; corner++) {
        dvec3 offset = dvec_sub(convex_corner(convex, corner), on_edge);
        HULL_UNROLL
        for (int arm = 0; arm < 3; arm++) {
            low[arm] = dmin(dvec_dot(across[arm], offset), low[arm]);
            high[arm] = dmax(dvec_dot(across[arm], offset), high[arm]);
        }
    }
    for (int arm = 0; arm < shape->arm_count; arm++) {
        double square = dvec_dot(across[arm], across[arm]), nearer = dmin(high[arm], -low[arm]);
        double slack_square = convex->touch * convex->touch * square;
        if (square <= least_square || nearer * nearer > slack_square)
            continue;
        double scale = 1 / sqrt(square);
        for (int side = 0; side < 2; side++) {
            double height = side ? -low[arm] : high[arm];
            hull_plane plane = {.normal = dvec_scale(across[arm], side ? -scale : scale),
                                .origin = convex->origin};
            plane.distance = dvec_dot(plane.normal, on_edge) + height * scale;
            if (height * height <= slack_square && !offer_plane(search, &plane, 0))
                return false;
        }
    }
    return true;
}

static bool search_planes(const plane_search *search)
{
    const hull_proxy *shape = search->sweep->shape;
    if (!offer_faces(search))
        return false;
    for (int arm = 0; arm < 3 && shape->arm_count == 3; arm++)
        if (!offer_slab(search, shape->arms[arm]))
            return false;
    for (uint32_t edge = 0; edge < search->convex->edge_count && shape->arm_count > 0; edge++)
        if (!offer_edge_planes(search, edge))
            return false;
    return true;
}

/* ---- Sweeping a turned box ---- */

static bool clip_by_plane(void *clip, const dvec3 *normal, double start_gap, double end_gap,
                          unsigned flags)
{
    return clip_plane(clip, start_gap, end_gap, flags, *normal, 0);
}

bool hull_turned_box_meets(const hull_sweep *sweep, const hull_convex *convex,
                           hull_contact *contact)
{
    HULL_ASSERT(sweep->shape->arm_count == 3);
    hull_clip clip;
    clip_begin(&clip, sweep->skin, convex->touch);
    plane_search search = plane_search_of(sweep, convex, clip_by_plane, &clip);
    if (!search_planes(&search))
        return clip_miss(&clip, contact);
    if (!hull_clip_finish(&clip, contact))
        return false;
    if (contact_has_normal(contact))
        contact->surface = hull_convex_face_towards(convex, dvec_from(contact->normal)).surface;
    return true;
}

/* ---- Penetration depth ---- */

typedef struct penetration_list {
    hull_penetration *items;
    uint32_t count, capacity;
} penetration_list;

static bool add_penetration(void *context, const dvec3 *normal, double start_gap, double end_gap,
                            unsigned flags)
{
    (void)end_gap;
    (void)flags;
    penetration_list *list = context;
    uint32_t at = 0;
    for (; at < list->count && list->items[at].depth <= -start_gap; at++)
        if (dvec_dot(list->items[at].axis, *normal) >= HULL_SAME_DIRECTION)
            return true;
    if (at == list->capacity)
        return true;
    list->count += list->count < list->capacity;
    for (uint32_t i = list->count - 1; i > at; i--)
        list->items[i] = list->items[i - 1];
    list->items[at] = (hull_penetration){*normal, -start_gap};
    return true;
}

/* Two segments may have no plane between them but those across the one or the other. */
static void offer_slab_beside(const plane_search *search, dvec3 line)
{
    if (dvec_reach(line) > 0)
        offer_slab(search, dvec_unit(dvec_perpendicular(line)));
}

static void offer_every_plane(const plane_search *search)
{
    const hull_proxy *shape = search->sweep->shape;
    const hull_convex *convex = search->convex;
    /* For an aligned box, a brush has them all baked. */
    if (shape->kind == HULL_PROXY_ALIGNED_BOX && convex->kind == HULL_CONVEX_BRUSH) {
        for (uint32_t i = 0; i < convex->plane_end; i++) {
            hull_plane plane = convex_plane(convex, i);
            if (dvec_reach(plane.normal) > 0)
                offer_plane(search, &plane, 0);
        }
        return;
    }
    search_planes(search);
    for (int axis = 0; axis < 3 && shape->kind != HULL_PROXY_ALIGNED_BOX; axis++)
        offer_slab(search, dvec_axis(axis, 1));
    if (convex->kind == HULL_CONVEX_ROUND && convex->edge_count == 1)
        offer_slab_beside(search, convex_edge(convex, 0));
    if (convex->kind == HULL_CONVEX_ROUND && shape->arm_count == 1)
        offer_slab_beside(search, shape->arms[0]);
}

uint32_t hull_list_penetrations(const hull_sweep *sweep, const hull_convex *convex,
                                hull_penetration *penetrations, uint32_t capacity)
{
    HULL_ASSERT(capacity > 0);
    hull_sweep as_given = *sweep;
    const hull_proxy *shape = as_given.shape = sweep->thin_shape ? sweep->thin_shape : sweep->shape;
    penetration_list list = {penetrations, 0, capacity};
    plane_search search = plane_search_of(&as_given, convex, add_penetration, &list);
    if (search.radius == 0) {
        offer_every_plane(&search);
        if (penetrations[0].depth > 0)
            return list.count;
    }

    /* Cores that are apart leave by the line between their nearest points. */
    hull_simplex simplex = {.count = 0};
    hull_gap gap = hull_gjk_gap(shape, convex, dvec_sub(search.start, convex->origin), &simplex);
    if (search.radius > 0 && gap.distance > 0 && capacity == 1)
        offer_faces(&search);
    else if (search.radius > 0)
        offer_every_plane(&search);
    /* A face is better than a direction that only the rounding of its corners sets apart. */
    const hull_penetration *least = &penetrations[0];
    double depth = search.radius - gap.clear;
    if (gap.distance > 0 &&
        (list.count == 0 || depth < least->depth - convex->touch ||
         (depth < least->depth && dvec_dot(gap.normal, dvec_unit(least->axis)) < HULL_SAME_FACE)))
        add_penetration(&list, &gap.normal, -depth, 0, 0);
    return list.count;
}

static bool keep_least_depth(void *least, const dvec3 *normal, double start_gap, double end_gap,
                             unsigned flags)
{
    (void)normal, (void)end_gap, (void)flags;
    *(double *)least = dmin(-start_gap, *(double *)least);
    return true;
}

double hull_penetration_bound(const hull_sweep *sweep, const hull_convex *convex)
{
    double least = HULL_NEVER;
    plane_search search = plane_search_of(sweep, convex, keep_least_depth, &least);
    for (uint32_t i = HULL_SIDE_COUNT; i < convex->face_end; i++) {
        hull_plane face = convex_plane(convex, i);
        offer_plane(&search, &face, 0);
    }
    dvec3 below = dvec_sub(dvec_add(sweep->start, sweep->shape->maxs), convex->mins);
    dvec3 above = dvec_sub(convex->maxs, dvec_add(sweep->start, sweep->shape->mins));
    dvec3 sides = dvec_min(below, above);
    least = dmin(dmin(dmin(sides.x, sides.y), sides.z) + convex->radius, least);
    return least + 2 * sweep->tolerance + FLT_EPSILON * (proxy_reach(sweep->shape) + fabs(least));
}
