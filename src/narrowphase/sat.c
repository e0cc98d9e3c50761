/* The separating axis test: two convex polytopes are apart just if a plane parts them that is a
 * face of one, or lies along an edge of each. Those planes sweep a turned box, and give the
 * penetration depth of any shape. */
#include "clip.h"
#include "gjk.h"

/* Takes each plane with the shape's gaps to it and its HULL_PLANE_* flags. Returns false to stop.
 */
typedef bool plane_visitor(void *context, const dvec3 *normal, double start_gap, double end_gap,
                           unsigned flags);

typedef struct plane_search {
    const hull_sweep *sweep;
    const hull_convex *convex;
    plane_visitor *visit;
    void *context;
} plane_search;

static bool offer_plane(const plane_search *search, const hull_plane *plane, unsigned flags)
{
    const hull_sweep *sweep = search->sweep;
    return search->visit(search->context, &plane->normal,
                         shape_gap(sweep->shape, sweep->start, search->convex, plane),
                         shape_gap(sweep->shape, sweep->end, search->convex, plane), flags);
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

/* The two planes across a direction that hold the thing between them. */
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

/* The plane that holds an edge and lies along `arm`, unless it cuts through the thing. */
static bool offer_edge_plane(const plane_search *search, uint32_t edge, dvec3 arm)
{
    const hull_convex *convex = search->convex;
    dvec3 along = convex_edge(convex, edge), across = dvec_cross(along, arm);
    double square = dvec_dot(across, across);
    if (square <= HULL_PARALLEL_EDGES * HULL_PARALLEL_EDGES * dvec_dot(along, along))
        return true;
    dvec3 normal = dvec_scale(across, 1 / sqrt(square));
    double level = dvec_dot(normal, convex_corner(convex, convex->edges[edge].corners[0]));
    double slack = convex->touch, low = level, high = level;
    for (uint32_t corner = 0; corner < convex->corner_count; corner++) {
        double height = dvec_dot(normal, convex_corner(convex, corner));
        low = dmin(height, low);
        high = dmax(height, high);
        if (low < level - slack && high > level + slack)
            return true;
    }
    hull_plane above = {.normal = normal, .origin = convex->origin, .distance = high};
    hull_plane below = {
        .normal = dvec_scale(normal, -1), .origin = convex->origin, .distance = -low};
    return (high > level + slack || offer_plane(search, &above, 0)) &&
           (low < level - slack || offer_plane(search, &below, 0));
}

static bool search_planes(const plane_search *search)
{
    const hull_proxy *shape = search->sweep->shape;
    if (!offer_faces(search))
        return false;
    for (int arm = 0; arm < 3 && shape->arm_count == 3; arm++)
        if (!offer_slab(search, shape->arms[arm]))
            return false;
    for (uint32_t edge = 0; edge < search->convex->edge_count; edge++)
        for (int arm = 0; arm < shape->arm_count; arm++)
            if (!offer_edge_plane(search, edge, shape->arms[arm]))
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
    if (!search_planes(&(plane_search){sweep, convex, clip_by_plane, &clip}))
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

uint32_t hull_list_penetrations(const hull_sweep *sweep, const hull_convex *convex,
                                hull_penetration *penetrations, uint32_t capacity)
{
    HULL_ASSERT(capacity > 0);
    hull_sweep as_given = *sweep;
    const hull_proxy *shape = as_given.shape = sweep->thin_shape ? sweep->thin_shape : sweep->shape;
    penetration_list list = {penetrations, 0, capacity};
    plane_search search = {&as_given, convex, add_penetration, &list};
    search_planes(&search);
    for (int axis = 0; axis < 3; axis++)
        offer_slab(&search, dvec_axis(axis, 1));
    if (convex->kind == HULL_CONVEX_ROUND && convex->edge_count == 1)
        offer_slab_beside(&search, convex_edge(convex, 0));
    if (convex->kind == HULL_CONVEX_ROUND && shape->arm_count == 1)
        offer_slab_beside(&search, shape->arms[0]);

    /* Cores that are apart leave by the line between their nearest points. */
    hull_simplex simplex = {.count = 0};
    dvec3 centre = dvec_sub(dvec_add(sweep->start, shape->centre), convex->origin);
    hull_gap gap = hull_gjk_gap(shape, convex, centre, &simplex);
    double depth = shape->radius + convex->radius - gap.clear;
    /* A face is better than a direction that only the rounding of its corners sets apart. */
    const hull_penetration *least = &penetrations[0];
    if (gap.distance > 0 &&
        (depth < least->depth - convex->touch ||
         (depth < least->depth && dvec_dot(gap.normal, dvec_unit(least->axis)) < HULL_SAME_FACE)))
        add_penetration(&list, &gap.normal, -depth, 0, 0);
    return list.count;
}
