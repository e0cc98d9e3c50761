/* The separating axis test: the planes that can part a box from a convex, and the sweep of a turned
 * (oriented) box against them.
 *
 * They come in pairs: along any direction, the convex lies in a slab. turned_kernel.h takes four
 * slabs at a time, and must give the same bits, so the two keep to one order of slabs and of
 * arithmetic. */
#include "sat.h"

#ifndef HULL_MINIMAL

typedef struct plane_search {
    const hull_proxy *box;
    const hull_convex *convex;
    dvec3 start, end; /* Of the box's centre, from the convex's origin. */
    hull_plane_visitor *visit;
    void *context;
    const double *deepest;
} plane_search;

/* From `low` to `high` along a unit normal. Each end has a plane's number, or HULL_NONE if it is
 * open. */
typedef struct convex_slab {
    dvec3 normal;
    double low, high;
    uint32_t low_plane, high_plane;
} convex_slab;

HULL_INLINE bool offer_plane(const plane_search *search, dvec3 normal, double start_gap,
                             double end_gap, uint32_t plane)
{
    return dmax(start_gap, end_gap) < -*search->deepest || plane == HULL_NONE ||
           search->visit(search->context, &normal, start_gap, end_gap, plane);
}

HULL_INLINE bool offer_slab_inline(const plane_search *search, const convex_slab *slab)
{
    dvec3 normal = slab->normal;
    double reach = proxy_extent(search->box, normal) + search->convex->radius;
    double low = slab->low - reach, high = slab->high + reach;
    double start = dvec_dot(normal, search->start), end = dvec_dot(normal, search->end);
    return offer_plane(search, dvec_scale(normal, -1), low - start, low - end, slab->low_plane) &&
           offer_plane(search, normal, start - high, end - high, slab->high_plane);
}

HULL_NOINLINE bool offer_slab(const plane_search *search, const convex_slab *slab)
{
    return offer_slab_inline(search, slab);
}

HULL_INLINE bool offer_faces(const plane_search *search)
{
    const hull_convex *convex = search->convex;
    if (convex->kind == HULL_CONVEX_TRIANGLE && convex->face_end > HULL_SIDE_COUNT) {
        double level = dvec_dot(convex->normal, convex_corner(convex, 0));
        return offer_slab(search, &(convex_slab){convex->normal, level, level, HULL_SIDE_COUNT + 1,
                                                 HULL_SIDE_COUNT});
    }
    for (uint32_t i = HULL_SIDE_COUNT; i < convex->face_end; i++) {
        hull_plane face = convex_plane(convex, i);
        if (!offer_slab(search, &(convex_slab){face.normal, 0, face.distance, HULL_NONE, i}))
            return false;
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        const convex_slab sides = {proxy_axes[axis],
                                   convex->mins.at[axis] - convex->origin.at[axis],
                                   convex->maxs.at[axis] - convex->origin.at[axis],
                                   convex_is_face(convex, axis) ? axis : HULL_NONE,
                                   convex_is_face(convex, 3 + axis) ? 3 + axis : HULL_NONE};
        if (!offer_slab_inline(search, &sides))
            return false;
    }
    return true;
}

/* ---- A convex that is a box ---- */

/* Whether a unit vector lies along no axis, even allowing for rounding. */
HULL_INLINE bool is_slanted(dvec3 normal)
{
    return fabs(normal.x) + fabs(normal.y) + fabs(normal.z) > 1;
}

/* The slabs across the arms, and along an arm and an axis, that are not the convex's own sides. If
 * any arm lies along an axis, each of the latter is a side of the one box or of the other. */
HULL_INLINE bool offer_box_slabs(const plane_search *search)
{
    const hull_convex *convex = search->convex;
    const dvec3 *arms = search->box->arms;
    dvec3 half = dvec_scale(dvec_sub(convex->maxs, convex->mins), 0.5), normals[12];
    int count = 0;
    for (int arm = 0; arm < 3; arm++)
        if (is_slanted(arms[arm]))
            normals[count++] = arms[arm];
    if (count == 3) {
        HULL_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3, v = (axis + 2) % 3;
            for (const dvec3 *arm = arms; arm < arms + 3; arm++) {
                double length = sqrt(arm->at[u] * arm->at[u] + arm->at[v] * arm->at[v]);
                double scale = 1 / dmax(length, HULL_PARALLEL_EDGES);
                dvec3 across = dvec(0, 0, 0);
                across.at[u] = arm->at[v] * scale;
                across.at[v] = -(arm->at[u] * scale);
                if (length > HULL_PARALLEL_EDGES && is_slanted(across))
                    normals[count++] = across;
            }
        }
    }
    for (const dvec3 *normal = normals; normal < normals + count; normal++) {
        double middle = dvec_dot(*normal, half);
        double reach = dvec_dot(dvec(fabs(normal->x), fabs(normal->y), fabs(normal->z)), half);
        if (!offer_slab_inline(search, &(convex_slab){*normal, middle - reach, middle + reach,
                                                      convex->plane_end, convex->plane_end}))
            return false;
    }
    return true;
}

/* ---- Any other convex ----
 *
 * A plane along an edge and an arm is a line, when it is seen down that arm. View `u` is the one
 * that has arm `u` to the right, and the next arm upwards. */

/* The box's move and the middle of the convex, along the box's arms. */
typedef struct edge_sieve {
    dvec3 start, end, middle;
    double margin;
} edge_sieve;

/* How far a point is to one side of a line through the origin in a view, times the length that
 * `along` has there. */
HULL_INLINE double height_in_view(dvec3 along, dvec3 point, int u)
{
    int v = u == 2 ? 0 : u + 1;
    return along.at[v] * point.at[u] - along.at[u] * point.at[v];
}

/* A bit for each view in which an edge's plane could matter. Only the side of the edge that is away
 * from the convex's middle can be outside. Nearly always the box stays too deep behind that side to
 * be wanted, which takes no corners to see. */
HULL_INLINE unsigned sift_edge(const plane_search *search, const edge_sieve *sieve, dvec3 from,
                               dvec3 along)
{
    const double *half = search->box->half;
    double depth = *search->deepest - search->convex->radius + sieve->margin;
    unsigned views = 0;
    HULL_UNROLL
    for (int u = 0; u < 3; u++) {
        int v = (u + 1) % 3;
        /* An edge that is seen along an arm has one of the box's own sides for its plane. */
        double run = fabs(along.at[u]), rise = fabs(along.at[v]);
        if (!(dmin(run, rise) > dmax(run, rise) * HULL_PARALLEL_EDGES))
            continue;
        double square = run * run + rise * rise, own = height_in_view(along, from, u);
        double middle = height_in_view(along, sieve->middle, u) - own, side = copysign(1, middle);
        double behind = dmin(side * (height_in_view(along, sieve->start, u) - own),
                             side * (height_in_view(along, sieve->end, u) - own)) +
                        (run * half[v] + rise * half[u]);
        bool has_side = middle * middle > sieve->margin * sieve->margin * square;
        views |= (unsigned)!(has_side & (behind * fabs(behind) > depth * fabs(depth) * square))
                 << u;
    }
    return views;
}

/* An edge's slab in one view. It has a plane only at an end that holds the edge. */
static bool offer_edge_slab(const plane_search *search, dvec3 from, dvec3 along, int u)
{
    const hull_convex *convex = search->convex;
    int v = u == 2 ? 0 : u + 1;
    dvec3 right = search->box->arms[u], up = search->box->arms[v];
    double run = along.at[u], rise = along.at[v], length = sqrt(run * run + rise * rise);
    double own = height_in_view(along, from, u), low = own, high = own;
    double slack = length * convex->touch;
    for (uint32_t i = 0; i < convex->corner_count; i++) {
        dvec3 corner = convex_corner(convex, i);
        double height = rise * dvec_dot(right, corner) - run * dvec_dot(up, corner);
        low = dmin(height, low);
        high = dmax(height, high);
        if (dmin(own - low, high - own) > slack)
            return true;
    }
    double scale = 1 / length;
    const convex_slab slab = {
        dvec_sub(dvec_scale(right, rise * scale), dvec_scale(up, run * scale)), low * scale,
        high * scale, own - low <= slack ? convex->plane_end : HULL_NONE,
        high - own <= slack ? convex->plane_end : HULL_NONE};
    return offer_slab(search, &slab);
}

/* The slabs across the arms, and along an arm and an edge. */
HULL_INLINE bool offer_polytope_slabs(const plane_search *search, double margin)
{
    const hull_convex *convex = search->convex;
    const hull_proxy *box = search->box;
    dvec3 sum = dvec(0, 0, 0), low = dvec(HULL_NEVER, HULL_NEVER, HULL_NEVER);
    dvec3 high = dvec_scale(low, -1);
    for (uint32_t i = 0; i < convex->corner_count; i++) {
        dvec3 corner = proxy_along_arms(box, convex_corner(convex, i));
        sum = dvec_add(sum, corner);
        low = dvec_min(corner, low);
        high = dvec_max(corner, high);
    }
    for (int arm = 0; arm < 3; arm++)
        if (!offer_slab(search, &(convex_slab){box->arms[arm], low.at[arm], high.at[arm],
                                               convex->plane_end, convex->plane_end}))
            return false;

    const edge_sieve sieve = {proxy_along_arms(box, search->start),
                              proxy_along_arms(box, search->end),
                              dvec_scale(sum, 1.0 / convex->corner_count), margin};
    for (uint32_t edge = 0; edge < convex->edge_count; edge++) {
        const uint16_t *ends = convex->edges[edge].corners;
        dvec3 from = proxy_along_arms(box, convex_corner(convex, ends[0]));
        dvec3 along = dvec_sub(proxy_along_arms(box, convex_corner(convex, ends[1])), from);
        for (unsigned views = sift_edge(search, &sieve, from, along); views; views &= views - 1)
            if (!offer_edge_slab(search, from, along, (int)hull_lowest_bit(views)))
                return false;
    }
    return true;
}

bool hull_visit_box_planes(const hull_sweep *sweep, const hull_convex *convex,
                           hull_plane_visitor *visit, void *context, const double *deepest)
{
    const hull_proxy *box = sweep->shape;
    HULL_ASSERT(box->arm_count == 3);
    const plane_search search = {box,
                                 convex,
                                 dvec_sub(dvec_add(sweep->start, box->centre), convex->origin),
                                 dvec_sub(dvec_add(sweep->end, box->centre), convex->origin),
                                 visit,
                                 context,
                                 deepest};
    return offer_faces(&search) &&
           (convex->corners ? offer_polytope_slabs(&search, sat_margin(sweep, convex))
                            : offer_box_slabs(&search));
}

/* ---- Sweeping a turned box ---- */

typedef struct turned_sweep {
    hull_clip clip;
    const hull_sweep *sweep;
    const hull_convex *convex;
} turned_sweep;

static bool clip_by_plane(void *context, const dvec3 *normal, double start_gap, double end_gap,
                          uint32_t plane)
{
    turned_sweep *turned = context;
    return sat_clip_plane(&turned->clip, turned->sweep, turned->convex, *normal, start_gap, end_gap,
                          plane);
}

bool hull_finish_turned_box(const hull_clip *clip, const hull_convex *convex, hull_contact *contact)
{
    if (!hull_clip_finish(clip, contact))
        return false;
    if (!contact_has_normal(contact))
        return true;
    uint32_t plane = contact->surface;
    if (convex->kind == HULL_CONVEX_TRIANGLE)
        contact->surface = convex->surface;
    else if (convex_is_face(convex, plane))
        contact->surface = convex_plane(convex, plane).surface;
    else
        contact->surface = hull_convex_face_towards(convex, dvec_from(contact->normal)).surface;
    return true;
}

bool hull_turned_box_meets(const hull_sweep *sweep, const hull_convex *convex,
                           hull_contact *contact)
{
    turned_sweep turned;
    turned.sweep = sweep;
    turned.convex = convex;
    clip_begin(&turned.clip, sweep->skin, convex->touch);
    return hull_visit_box_planes(sweep, convex, clip_by_plane, &turned, &convex->touch)
               ? hull_finish_turned_box(&turned.clip, convex, contact)
               : clip_miss(&turned.clip, contact);
}

#endif
