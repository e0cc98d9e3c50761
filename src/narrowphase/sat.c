/* The planes that can separate two convex cores: the faces of each, and those that lie along an
 * edge of both. They sweep a turned box, and give the ways out of a solid. */
#include "../query/shapes.h"
#include "faces.h"

/* Edges that are nearer to parallel than this (a sine) have no plane that others do not cover. */
#define PARALLEL_EDGES 1e-9
/* A plane this near to a face (a cosine) is that face, but for the rounding of the corners. */
#define SAME_FACE (1 - 1e-9)

/* Takes each plane with the body's gaps to it and its HULL_PLANE_* flags. Returns false to stop. */
typedef bool plane_visitor(void *context, dvec3 normal, double start_gap, double end_gap,
                           unsigned flags);

typedef struct plane_search {
    const hull_probe *probe;
    const hull_body *body;
    const hull_file_solid *solid;
    hull_target target;
    plane_visitor *visit;
    void *context;
} plane_search;

/* `distance` is the solid's, from `base`. */
static bool offer_plane(const plane_search *search, dvec3 normal, dvec3 base, double distance,
                        unsigned flags)
{
    const hull_probe *probe = search->probe;
    dvec3 shift = dvec_sub(probe->offset, base);
    distance += body_extent(search->body, normal) + search->body->radius + search->target.radius;
    return search->visit(search->context, normal,
                         dvec_dot(normal, dvec_add(probe->cast.start.xyz, shift)) - distance,
                         dvec_dot(normal, dvec_add(probe->cast.end.xyz, shift)) - distance, flags);
}

static unsigned exactness_of(const plane_search *search, dvec3 normal)
{
    bool is_exact =
        is_along_an_axis(normal) && ((search->probe->exact_axes >> dvec_main_axis(normal)) & 1);
    return is_exact ? HULL_PLANE_EXACT : 0;
}

static bool offer_faces(const plane_search *search)
{
    const hull_file_solid *solid = search->solid;
    for (uint32_t i = 0; i < solid_face_count(solid); i++) {
        hull_face face = solid_face(search->probe->piece->world, solid, i);
        unsigned flags = HULL_PLANE_FACE | exactness_of(search, face.normal);
        if (face.is_real &&
            !offer_plane(search, face.normal, solid_base(solid), face.distance, flags))
            return false;
    }
    return true;
}

/* The two planes across a direction that hold the target between them. */
static bool offer_slab(const plane_search *search, dvec3 direction)
{
    const hull_target *target = &search->target;
    for (int side = 0; side < 2; side++) {
        double reach =
            dvec_dot(direction, target_corner(target, target_support(target, direction)));
        if (!offer_plane(search, direction, target->origin, reach, exactness_of(search, direction)))
            return false;
        direction = dvec_scale(direction, -1);
    }
    return true;
}

/* The plane that holds an edge and lies along `arm`, unless it cuts through the target. */
static bool offer_edge_plane(const plane_search *search, uint32_t edge, dvec3 arm)
{
    const hull_target *target = &search->target;
    dvec3 along = target_edge(target, edge), across = dvec_cross(along, arm);
    double square = dvec_dot(across, across);
    if (square <= PARALLEL_EDGES * PARALLEL_EDGES * dvec_dot(along, along))
        return true;
    dvec3 normal = dvec_scale(across, 1 / sqrt(square));
    double level = dvec_dot(normal, target_corner(target, target->edges[edge].corners[0]));
    double slack = hull_touch_depth(&search->probe->cast, search->solid), low = level, high = level;
    for (uint32_t corner = 0; corner < target->corner_count; corner++) {
        double height = dvec_dot(normal, target_corner(target, corner));
        low = dmin(height, low);
        high = dmax(height, high);
        if (low < level - slack && high > level + slack)
            return true;
    }
    return (high > level + slack || offer_plane(search, normal, target->origin, high, 0)) &&
           (low < level - slack ||
            offer_plane(search, dvec_scale(normal, -1), target->origin, -low, 0));
}

static bool search_planes(plane_search *search, uint32_t solid)
{
    const hull_body *body = search->body;
    search->solid = probe_solid(search->probe, solid);
    search->target.radius = search->probe->piece->radius;
    if (!offer_faces(search))
        return false;
    hull_target_of_solid(search->probe->piece, solid, &search->target);
    for (int arm = 0; arm < 3 && body->arm_count == 3; arm++)
        if (!offer_slab(search, body->arms[arm]))
            return false;
    for (uint32_t edge = 0; edge < search->target.edge_count; edge++)
        for (int arm = 0; arm < body->arm_count; arm++)
            if (!offer_edge_plane(search, edge, body->arms[arm]))
                return false;
    return true;
}

/* ---- Sweeping a turned box ---- */

static bool clip_by_plane(void *clip, dvec3 normal, double start_gap, double end_gap,
                          unsigned flags)
{
    return hull_clip_plane(clip, start_gap, end_gap, flags, normal, HULL_NONE);
}

/* Names the face that looks most like the contact's normal. */
static void name_likest_face(const plane_search *search, const hull_clip *clip,
                             hull_contact *contact)
{
    dvec3 normal = dvec_unit(dvec_from(contact->normal));
    hull_face likest = {.surface = search->solid->kind == HULL_SOLID_BRUSH
                                       ? HULL_NONE
                                       : search->solid->triangle.surface};
    double likeness = -2;
    for (uint32_t i = 0; i < solid_face_count(search->solid); i++) {
        hull_face face = solid_face(search->probe->piece->world, search->solid, i);
        if (face.is_real && dvec_dot(dvec_unit(face.normal), normal) > likeness) {
            likeness = dvec_dot(dvec_unit(face.normal), normal);
            likest = face;
        }
    }
    contact->surface = likest.surface;
    if (likeness >= SAME_FACE) {
        contact->normal = dvec_round(dvec_add(likest.normal, dvec(0, 0, 0)));
    } else if (likeness >= HULL_SAME_DIRECTION) {
        /* A box that is all but level with a face still meets that face's edge as an edge. */
        contact->stop = dmin(clip->edge_stop, 1);
        contact->rank = clip->deep;
    }
}

bool hull_turned_box_meets_solid(const hull_probe *probe, const hull_body *box, uint32_t solid,
                                 hull_contact *contact, bool *may_round_inside)
{
    hull_clip clip = hull_clip_begin(probe->cast.skin,
                                     hull_touch_depth(&probe->cast, probe_solid(probe, solid)));
    plane_search search = {.probe = probe, .body = box, .visit = clip_by_plane, .context = &clip};
    bool blocks = search_planes(&search, solid) && hull_clip_finish(&clip, contact);
    *may_round_inside |= clip.may_round_inside;
    if (blocks && contact->rank != HULL_RANK_INSIDE)
        name_likest_face(&search, &clip, contact);
    return blocks;
}

/* ---- Ways out ---- */

typedef struct way_list {
    hull_way_out *ways;
    uint32_t count, capacity;
} way_list;

static bool add_way_out(void *context, dvec3 normal, double start_gap, double end_gap,
                        unsigned flags)
{
    (void)end_gap;
    (void)flags;
    way_list *list = context;
    uint32_t at = 0;
    for (; at < list->count && list->ways[at].depth <= -start_gap; at++)
        if (dvec_dot(list->ways[at].direction, normal) >= HULL_SAME_DIRECTION)
            return true;
    if (at == list->capacity)
        return true;
    list->count += list->count < list->capacity;
    for (uint32_t i = list->count - 1; i > at; i--)
        list->ways[i] = list->ways[i - 1];
    list->ways[at] = (hull_way_out){normal, -start_gap};
    return true;
}

/* Two segments may have no plane between them but those across the one or the other. */
static void offer_ways_across(const plane_search *search, dvec3 line)
{
    dvec3 across = dvec_cross(line, hull_axis_normal((dvec_main_axis(line) + 1) % 3, 1));
    if (dvec_reach(across) > 0)
        offer_slab(search, dvec_unit(across));
}

uint32_t hull_list_ways_out(const hull_probe *probe, uint32_t solid, hull_way_out *ways,
                            uint32_t capacity)
{
    const hull_body *body = &probe->body;
    way_list list = {ways, 0, capacity};
    plane_search search = {.probe = probe, .body = body, .visit = add_way_out, .context = &list};
    search_planes(&search, solid);
    for (int axis = 0; axis < 3; axis++)
        offer_slab(&search, hull_axis_normal(axis, 1));

    const hull_target *target = &search.target;
    if (probe->piece->is_round) {
        offer_ways_across(&search, target_edge(target, 0));
        if (body->arm_count == 1)
            offer_ways_across(&search, body->arms[0]);
    }
    /* Cores that are apart leave by the line between their nearest points. */
    hull_simplex simplex = {.count = 0};
    dvec3 centre = dvec_sub(dvec_add(probe->cast.start.xyz, probe->offset), target->origin);
    hull_gap gap = hull_find_gap(body, target, centre, &simplex);
    double depth = body->radius + target->radius - gap.clear;
    /* A face is better than a direction that only the rounding of its corners sets apart. */
    if (gap.distance > 0 &&
        (depth < ways[0].depth - hull_touch_depth(&probe->cast, search.solid) ||
         (depth < ways[0].depth && dvec_dot(gap.normal, dvec_unit(ways[0].direction)) < SAME_FACE)))
        add_way_out(&list, gap.normal, -depth, 0, 0);
    return list.count;
}
