/* Internal edges.
 *
 * The narrow phase tests each solid alone, so it cannot know that a face is hidden against a
 * neighbour. A box stops a skin short of every plane. So one that lands within a skin of this seam
 * stops for A and for B at the same fraction, and the last plane of B that it would cross is B's
 * hidden side. A sphere comes near B's top edge, and a shot at the seam enters B by two faces.
 *
 *            [box]
 *                 \
 *         +-------+-------+
 *         |   A   |   B   |
 *
 * Told of B's side, or of the slanted normal of its edge, a player would stop dead or hop on a flat
 * floor, and a ricochet would come straight back. The rule is that an edge yields to the open face
 * beside it. A contact near an edge is marked HULL_CONTACT_EDGE, unless it can only have a true
 * face's normal anyway, as when a line starts on a brush or pierces a triangle. If a marked contact
 * wins, this file looks for the open face. The hit still names the same solid.
 *
 *   - A shape is wide enough to meet it too, on the neighbour, and sooner.
 *   - A line meets nothing but the edge, so each face there is asked whether something covers it.
 *
 * A real edge, such as that of a step, has no such neighbour and keeps its own normal. */
#include "finish.h"

bool hull_edge_may_be_internal(const hull_cast *cast, const hull_closest *closest)
{
    if (cast_is_line(cast))
        return true;
    const hull_contact *contact = closest->contact;
    /* The high half of an order names the instance, and only one instance's normals compare. */
    bool shares_frame = closest->first.order >> 32 == (uint32_t)closest->instance->object;
    dvec3 difference = dvec_sub(dvec_from(closest->first.normal), dvec_from(contact->normal));
    return closest->first.impact < contact->impact &&
           (!shares_frame || dvec_reach(difference) > HULL_SAME_NORMAL);
}

/* ---- Shapes: the first flush contact ---- */

typedef struct flush_search {
    hull_collector collector;
    const hull_pair *pair;     /* Of the solid whose edge was hit, */
    const hull_convex *convex; /* which is this. */
    double stop;

    /* The earliest flush contact so far, at first the edge's own. */
    double impact;
    uint64_t order;
    dvec3 normal; /* In the frame of `pair`; zero while it is the edge's own. */
} flush_search;

static double gap_at(const flush_search *search, const hull_plane *plane, double fraction)
{
    const hull_sweep *sweep = search->pair->sweep;
    return shape_gap(sweep->shape, sweep_position(sweep, fraction), search->convex, plane);
}

HULL_COLD_IF_MINIMAL
static void add_if_flush(hull_collector *collector, const hull_pair *other, uint32_t solid,
                         const hull_contact *contact)
{
    flush_search *search = (flush_search *)collector;
    uint64_t order = instance_solid_order(other->instance, solid);
    if (!contact_has_normal(contact) || contact->impact > search->impact ||
        (contact->impact == search->impact && order >= search->order))
        return;

    const hull_pair *pair = search->pair;
    dvec3 normal = dvec_from(contact->normal);
    if (other->instance != pair->instance) {
        normal = pair_direction_to_world(other, normal);
        if (pair->instance->is_turned)
            normal = basis_to_local(&pair->frame.basis, normal);
    }
    /* The edge's solid must lie just behind the plane of that contact, and the shape must have
     * stopped before the plane. A solid up to a skin lower is as good as flush. */
    hull_plane plane = convex_support_plane(search->convex, normal);
    double gap = gap_at(search, &plane, contact->enter);
    double slack = HULL_FLUSH_DEPTH * dmax(search->convex->touch, pair_touch(other, solid));
    if (dmin(gap, gap_at(search, &plane, search->stop)) < -slack || gap > slack + pair->sweep->skin)
        return;
    search->impact = contact->impact;
    search->order = order;
    search->normal = normal;
}

/* Zero if there is none. */
static dvec3 find_flush_normal(const hull_colliders *colliders, const hull_cast *cast,
                               const hull_pair *pair, const hull_convex *convex,
                               const hull_contact *contact)
{
    flush_search search = {.collector = collector_of(add_if_flush, true),
                           .pair = pair,
                           .convex = convex,
                           .stop = contact->stop,
                           .impact = contact->impact};
    search.collector.limit = (float)dmin(contact->impact, 1);
    hull_search(colliders, cast, &search.collector);
    return search.normal;
}

/* ---- Lines: a face that nothing covers ---- */

static bool face_holds(const hull_convex *brush, const hull_plane *face, dvec3 point)
{
    return face->is_face && plane_gap(face, point) >= -HULL_FLUSH_DEPTH * brush->touch;
}

/* Whether something lies just above a face, beside a point of its edge. */
static bool is_covered(const hull_colliders *colliders, hull_cast *probe, const hull_pair *pair,
                       const hull_convex *brush, dvec3 normal, dvec3 point)
{
    double distance = HULL_WIDEST_SEAM * pair->sweep->tolerance;
    dvec3 spot = dvec_along(point, normal, distance);
    /* Slides the spot in from each edge. At a sharp corner one slide undoes part of another, so
     * they are repeated. */
    const int rounds = 8;
    for (int round = 0; round < rounds; round++) {
        for (uint32_t i = 0; i < brush->face_end; i++) {
            hull_plane side = convex_plane(brush, i);
            double likeness = dvec_dot(side.normal, normal);
            if (!face_holds(brush, &side, point) || fabs(likeness) >= HULL_SAME_DIRECTION)
                continue;
            double excess = dmax(plane_gap(&side, spot) + distance, 0);
            spot = dvec_along(spot, dvec_along(side.normal, normal, -likeness),
                              -excess / (1 - likeness * likeness));
        }
    }
    probe->sweep.start = probe->sweep.end = pair_point_to_world(pair, spot);
    return hull_search_any(colliders, probe);
}

/* Zero if the contact's own face is open, or if none is. */
HULL_COLD static dvec3 find_open_normal(const hull_colliders *colliders, hull_cast *probe,
                                        const hull_pair *pair, const hull_convex *brush,
                                        const hull_contact *contact)
{
    dvec3 move = sweep_move(pair->sweep);
    if (!is_covered(colliders, probe, pair, brush, dvec_from(contact->normal), contact->point))
        return dvec(0, 0, 0);
    for (uint32_t i = 0; i < brush->face_end; i++) {
        hull_plane face = convex_plane(brush, i);
        if (face_holds(brush, &face, contact->point) && dvec_dot(face.normal, move) < 0 &&
            !is_covered(colliders, probe, pair, brush, face.normal, contact->point))
            return face.normal;
    }
    return dvec(0, 0, 0);
}

HULL_COLD_IF_MINIMAL
void hull_resolve_internal_edge(const hull_colliders *colliders, const hull_pair *pair,
                                uint32_t solid, hull_response response, hull_contact *contact)
{
    HULL_ASSERT(contact->kind == HULL_CONTACT_EDGE);
    hull_convex convex;
    hull_pair_convex(pair, solid, &convex);
    bool is_line = cast_is_line(pair->cast);
    /* A round convex has no edges, and a line is only ever given a triangle's own face. */
    if (convex.kind == HULL_CONVEX_ROUND || (convex.kind == HULL_CONVEX_TRIANGLE && is_line))
        return;
    hull_cast cast = *pair->cast;
    cast_want(&cast, HULL_WANT(response));
    dvec3 normal = is_line ? find_open_normal(colliders, &cast, pair, &convex, contact)
                           : find_flush_normal(colliders, &cast, pair, &convex, contact);
    if (dvec_reach(normal) == 0)
        return;
    contact->normal = dvec_round_normal(normal);
    contact->surface = hull_convex_face_towards(&convex, normal).surface;
}
