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
    /* The visitor has no use for a plane that the shape stays further behind than this. */
    const double *deepest;
} plane_search;

HULL_INLINE plane_search plane_search_of(const hull_sweep *sweep, const hull_convex *convex,
                                         plane_visitor *visit, void *context, const double *deepest)
{
    const hull_proxy *shape = sweep->shape;
    return (plane_search){sweep,
                          convex,
                          visit,
                          context,
                          dvec_add(sweep->start, shape->centre),
                          dvec_add(sweep->end, shape->centre),
                          shape->radius + convex->radius,
                          deepest};
}

HULL_INLINE bool offer_plane(const plane_search *search, const hull_plane *plane, unsigned flags)
{
    double reach = proxy_extent(search->sweep->shape, plane->normal) + search->radius;
    return search->visit(search->context, &plane->normal, plane_gap(plane, search->start) - reach,
                         plane_gap(plane, search->end) - reach, flags);
}

HULL_INLINE unsigned exactness_of(const plane_search *search, dvec3 normal)
{
    unsigned axes = (unsigned)((normal.x != 0) | (normal.y != 0) << 1 | (normal.z != 0) << 2);
    bool is_exact = (axes & (axes - 1)) == 0 && (axes & search->sweep->exact_axes);
    return is_exact ? HULL_PLANE_EXACT : 0;
}

HULL_INLINE bool offer_faces(const plane_search *search)
{
    HULL_UNROLL
    for (uint32_t i = 0; i < HULL_SIDE_COUNT; i++) {
        hull_plane side = convex_plane(search->convex, i);
        unsigned exact = (search->sweep->exact_axes >> i % 3 & 1) * HULL_PLANE_EXACT;
        if (side.is_face && !offer_plane(search, &side, HULL_PLANE_FACE | exact))
            return false;
    }
    for (uint32_t i = HULL_SIDE_COUNT; i < search->convex->face_end; i++) {
        hull_plane face = convex_plane(search->convex, i);
        if (!offer_plane(search, &face, HULL_PLANE_FACE | exactness_of(search, face.normal)))
            return false;
    }
    return true;
}

/* The two planes across a direction, where the convex's corners reach from `low` to `high`. */
HULL_INLINE bool offer_slab_between(const plane_search *search, dvec3 direction, double low,
                                    double high)
{
    double reach = proxy_extent(search->sweep->shape, direction) + search->radius;
    double start = dvec_dot(direction, dvec_sub(search->start, search->convex->origin));
    double end = dvec_dot(direction, dvec_sub(search->end, search->convex->origin));
    unsigned flags = exactness_of(search, direction);
    dvec3 back = dvec_scale(direction, -1);
    return search->visit(search->context, &direction, start - high - reach, end - high - reach,
                         flags) &&
           search->visit(search->context, &back, low - start - reach, low - end - reach, flags);
}

/* Those that hold the convex between them. */
static bool offer_slab(const plane_search *search, dvec3 direction)
{
    const hull_convex *convex = search->convex;
    dvec3 lowest = convex_corner(convex, convex_furthest_corner(convex, dvec_scale(direction, -1)));
    dvec3 highest = convex_corner(convex, convex_furthest_corner(convex, direction));
    return offer_slab_between(search, direction, dvec_dot(direction, lowest),
                              dvec_dot(direction, highest));
}

/* The planes that hold an edge and lie along an arm of the shape, unless they cut through the
 * convex. Lengths are left scaled by the normal's until that is known. */
static bool offer_edge_planes(const plane_search *search, uint32_t edge, int arm)
{
    const hull_convex *convex = search->convex;
    dvec3 along = convex_edge(convex, edge),
          on_edge = convex_corner(convex, convex->edges[edge].corners[0]);
    dvec3 across = dvec_cross(along, search->sweep->shape->arms[arm]);
    double square = dvec_dot(across, across), slack_square = convex->touch * convex->touch * square;
    if (square <= HULL_PARALLEL_EDGES * HULL_PARALLEL_EDGES * dvec_dot(along, along))
        return true;
    double low = 0, high = 0;
    for (uint32_t corner = 0; corner < convex->corner_count; corner++) {
        double height = dvec_dot(across, dvec_sub(convex_corner(convex, corner), on_edge));
        low = dmin(height, low);
        high = dmax(height, high);
        if (low * low > slack_square && high * high > slack_square)
            return true;
    }
    double scale = 1 / sqrt(square);
    for (int side = 0; side < 2; side++) {
        double height = side ? -low : high;
        hull_plane plane = {.normal = dvec_scale(across, side ? -scale : scale),
                            .origin = convex->origin};
        plane.distance = dvec_dot(plane.normal, on_edge) + height * scale;
        if (height * height <= slack_square && !offer_plane(search, &plane, 0))
            return false;
    }
    return true;
}

HULL_INLINE dvec3 along_arms(const hull_proxy *box, dvec3 v)
{
    return dvec(dvec_dot(box->arms[0], v), dvec_dot(box->arms[1], v), dvec_dot(box->arms[2], v));
}

/* Whether an edge, seen down an arm, lies along neither of the others. If it does, its planes are
 * the box's own sides. */
HULL_INLINE bool edge_is_askew(dvec3 along, int arm)
{
    double least = dmin(fabs(along.at[(arm + 1) % 3]), fabs(along.at[(arm + 2) % 3]));
    return least > HULL_PARALLEL_EDGES * dvec_reach(along);
}

/* A turned box against an aligned one. The edges of that run three ways, and some edge of each way
 * lies in each of the planes along it. */
HULL_INLINE bool offer_box_planes(const plane_search *search)
{
    const dvec3 *arms = search->sweep->shape->arms;
    dvec3 size = dvec_sub(search->convex->maxs, search->convex->mins), normals[12];
    int count = 0;
    for (; count < 3; count++)
        normals[count] = arms[count];
    HULL_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        dvec3 along = dvec(arms[0].at[axis], arms[1].at[axis], arms[2].at[axis]);
        HULL_UNROLL
        for (int arm = 0; arm < 3; arm++) {
            /* Otherwise the plane is a side of the one box or of the other. */
            if (edge_is_askew(along, arm) && edge_is_askew(arms[arm], axis))
                normals[count++] = dvec_unit(dvec_cross(dvec_axis(axis, 1), arms[arm]));
        }
    }
    for (int i = 0; i < count; i++) {
        dvec3 part = dvec(normals[i].x * size.x, normals[i].y * size.y, normals[i].z * size.z);
        dvec3 low = dvec_min(part, dvec(0, 0, 0)), high = dvec_max(part, dvec(0, 0, 0));
        if (!offer_slab_between(search, normals[i], low.x + low.y + low.z,
                                high.x + high.y + high.z))
            return false;
    }
    return true;
}

/* A box's move and the middle of a convex, from the convex's origin and along the box's arms. */
typedef struct edge_sieve {
    dvec3 start, end, middle;
    double margin; /* More than the touch depth and all rounding. */
} edge_sieve;

/* A bit for each arm whose planes along an edge could matter. Seen down an arm, the edge is a line,
 * and only the side of it that is away from the convex's middle can be outside. Nearly always the
 * box stays too deep behind that side to be wanted, which takes no corners to see. */
HULL_INLINE unsigned sift_edge(const plane_search *search, const edge_sieve *sieve, uint32_t edge)
{
    const hull_convex *convex = search->convex;
    const hull_proxy *box = search->sweep->shape;
    dvec3 along = along_arms(box, convex_edge(convex, edge));
    unsigned askew = (unsigned)(edge_is_askew(along, 0) | edge_is_askew(along, 1) << 1 |
                                edge_is_askew(along, 2) << 2);
    if (askew == 0)
        return 0;
    dvec3 on_edge = along_arms(box, convex_corner(convex, convex->edges[edge].corners[0]));
    /* Each part of a cross product is a height above the line that is seen down one arm. */
    dvec3 middle = dvec_cross(along, dvec_sub(sieve->middle, on_edge));
    dvec3 start = dvec_cross(along, dvec_sub(sieve->start, on_edge));
    dvec3 end = dvec_cross(along, dvec_sub(sieve->end, on_edge));
    double depth = *search->deepest - search->radius + sieve->margin;
    unsigned arms = 0;
    HULL_UNROLL
    for (int arm = 0; arm < 3; arm++) {
        int u = (arm + 1) % 3, v = (arm + 2) % 3;
        double square = along.at[u] * along.at[u] + along.at[v] * along.at[v];
        double side = copysign(1, middle.at[arm]);
        double behind = dmin(side * start.at[arm], side * end.at[arm]) +
                        (fabs(along.at[u]) * box->half[v] + fabs(along.at[v]) * box->half[u]);
        bool has_side = middle.at[arm] * middle.at[arm] > sieve->margin * sieve->margin * square;
        arms |= (unsigned)!(has_side & (behind * fabs(behind) > depth * fabs(depth) * square))
                << arm;
    }
    return arms & askew;
}

/* A turned box against any other convex. */
HULL_INLINE bool offer_polytope_planes(const plane_search *search)
{
    const hull_convex *convex = search->convex;
    const hull_proxy *box = search->sweep->shape;
    dvec3 sum = along_arms(box, convex_corner(convex, 0)), low = sum, high = sum;
    for (uint32_t i = 1; i < convex->corner_count; i++) {
        dvec3 corner = along_arms(box, convex_corner(convex, i));
        sum = dvec_add(sum, corner);
        low = dvec_min(corner, low);
        high = dvec_max(corner, high);
    }
    for (int arm = 0; arm < 3; arm++)
        if (!offer_slab_between(search, box->arms[arm], low.at[arm], high.at[arm]))
            return false;

    double reach = dvec_reach(search->start) + dvec_reach(search->end) + proxy_reach(box);
    const edge_sieve sieve = {along_arms(box, dvec_sub(search->start, convex->origin)),
                              along_arms(box, dvec_sub(search->end, convex->origin)),
                              dvec_scale(sum, 1.0 / convex->corner_count),
                              2 * convex->touch + FLT_EPSILON * reach};
    for (uint32_t edge = 0; edge < convex->edge_count; edge++)
        for (unsigned arms = sift_edge(search, &sieve, edge); arms; arms &= arms - 1)
            if (!offer_edge_planes(search, edge, (int)hull_lowest_bit(arms)))
                return false;
    return true;
}

HULL_INLINE bool search_planes(const plane_search *search)
{
    const hull_proxy *shape = search->sweep->shape;
    if (!offer_faces(search))
        return false;
    if (shape->arm_count == 3)
        return search->convex->corners ? offer_polytope_planes(search) : offer_box_planes(search);
    for (uint32_t edge = 0; edge < search->convex->edge_count && shape->arm_count > 0; edge++)
        if (!offer_edge_planes(search, edge, 0))
            return false;
    return true;
}

/* ---- Sweeping a turned box ---- */

HULL_INLINE bool clip_by_plane(void *clip, const dvec3 *normal, double start_gap, double end_gap,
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
    plane_search search = plane_search_of(sweep, convex, clip_by_plane, &clip, &clip.touch);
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
    double deepest; /* Of a full list. */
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

HULL_INLINE bool add_penetration(void *context, const dvec3 *normal, double start_gap,
                                 double end_gap, unsigned flags)
{
    (void)end_gap, (void)flags;
    penetration_list *list = context;
    if (list->count < list->capacity || -start_gap < list->deepest)
        insert_penetration(list, normal, -start_gap);
    return true;
}

/* Two segments may have no plane between them but those across the one or the other. */
static void offer_slab_beside(const plane_search *search, dvec3 line)
{
    if (dvec_reach(line) > 0)
        offer_slab(search, dvec_unit(dvec_perpendicular(line)));
}

HULL_NOINLINE void offer_every_plane(const hull_sweep *sweep, const hull_convex *convex,
                                     penetration_list *list)
{
    const plane_search own = plane_search_of(sweep, convex, add_penetration, list, &list->deepest),
                       *search = &own;
    const hull_proxy *shape = search->sweep->shape;
    /* For an aligned box, a brush has them all baked. */
    if (shape->kind == HULL_PROXY_ALIGNED_BOX && convex->kind == HULL_CONVEX_BRUSH) {
        HULL_UNROLL
        for (uint32_t i = 0; i < HULL_SIDE_COUNT; i++) {
            hull_plane side = convex_plane(convex, i);
            offer_plane(search, &side, 0);
        }
        for (uint32_t i = HULL_SIDE_COUNT; i < convex->plane_end; i++) {
            hull_plane plane = convex_plane(convex, i);
            if (dvec_reach(plane.normal) > 0)
                offer_plane(search, &plane, 0);
        }
        return;
    }
    search_planes(search);
    /* A box's planes are all there. A round shape may leave by a side of the bounds. */
    for (int axis = 0; axis < 3 && (shape->arm_count < 3 || convex->kind == HULL_CONVEX_ROUND) &&
                       shape->kind != HULL_PROXY_ALIGNED_BOX;
         axis++)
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
    penetration_list list = {penetrations, 0, capacity, FLT_MAX};
    plane_search search = plane_search_of(&as_given, convex, add_penetration, &list, &list.deepest);
    if (search.radius == 0) {
        offer_every_plane(&as_given, convex, &list);
        if (penetrations[0].depth > 0)
            return list.count;
    }

    /* Cores that are apart leave by the line between their nearest points. */
    hull_simplex simplex = {.count = 0};
    hull_gap gap = hull_gjk_gap(shape, convex, dvec_sub(search.start, convex->origin), &simplex);
    if (search.radius > 0 && gap.distance > 0 && capacity == 1)
        offer_faces(&search);
    else if (search.radius > 0)
        offer_every_plane(&as_given, convex, &list);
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
    plane_search search = plane_search_of(sweep, convex, keep_least_depth, &least, &least);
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
