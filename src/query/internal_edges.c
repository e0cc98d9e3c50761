/* Internal edges.
 *
 * The narrow phase tests each solid alone, so it cannot know that a face is hidden against a
 * neighbour. A box that lands on A while it slides towards B reaches B's side at the same moment as
 * B's top. A sphere comes near B's top edge, and a shot at the seam enters B by both faces at once.
 *
 *            [box] -->
 *         +-------+-------+
 *         |   A   |   B   |
 *
 * Told of B's side, or of the slanted normal of its edge, a player would stop dead or hop on a flat
 * floor, and a ricochet would come straight back. The rule is that an edge yields to a face:
 *
 *   - Every test marks a contact near an edge as HULL_CONTACT_EDGE, and gives it a later `impact`
 *     than a face in the same place would have. A box also stops a little later there (clip.c), so
 *     A usually wins outright.
 *   - If an edge still wins, this file looks for a solid that is really met sooner, and whose
 *     surface is flush with that edge. Its normal is the one reported.
 *
 * A real edge, such as that of a step, has no such neighbour and keeps its own normal. */
#include "finish.h"

bool hull_edge_may_be_internal(const hull_cast *cast, const hull_closest *closest)
{
    /* A line may pass the face beside the edge by a hair, and have no contact with it. */
    if (cast_is_line(cast))
        return true;
    const hull_contact *contact = closest->contact;
    bool shares_frame = closest->first.order >> 32 == (uint32_t)closest->instance->object;
    dvec3 difference = dvec_sub(dvec_from(closest->first.normal), dvec_from(contact->normal));
    return closest->first.impact < contact->impact &&
           (!shares_frame || dvec_reach(difference) > FLT_EPSILON);
}

typedef struct flush_search {
    hull_collector collector;
    const hull_pair *pair; /* Of the solid whose edge was hit, */
    hull_convex convex;    /* which is this. */
    double stop;

    /* The earliest flush contact so far, at first the edge's own. */
    double impact;
    uint64_t order;
    dvec3 normal; /* In the frame of `pair`; zero while it is the edge's own. */
} flush_search;

static double gap_at(const flush_search *search, const hull_plane *plane, double fraction)
{
    const hull_sweep *sweep = search->pair->sweep;
    return shape_gap(sweep->shape, sweep_position(sweep, fraction), &search->convex, plane);
}

static void add_if_flush(hull_collector *collector, const hull_pair *other, uint32_t solid,
                         const hull_contact *contact)
{
    flush_search *search = (flush_search *)collector;
    uint64_t order = hull_solid_order(other->instance->object, solid);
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
     * stopped before the plane. For a shape, a solid up to a skin lower is as good as flush. */
    hull_plane plane = convex_support_plane(&search->convex, normal);
    double gap = gap_at(search, &plane, contact->enter);
    double slack = HULL_FLUSH_DEPTH * dmax(search->convex.touch, pair_touch(other, solid));
    if (dmin(gap, gap_at(search, &plane, search->stop)) < -slack ||
        gap > slack + (cast_is_line(pair->cast) ? 0 : pair->sweep->skin))
        return;
    search->impact = contact->impact;
    search->order = order;
    search->normal = normal;
}

void hull_resolve_internal_edge(const hull_colliders *colliders, const hull_pair *pair,
                                uint32_t solid, hull_response response, hull_contact *contact)
{
    HULL_ASSERT(contact->kind == HULL_CONTACT_EDGE);
    flush_search search = {.collector = {add_if_flush, (float)dmin(contact->impact, 1), true, -1},
                           .pair = pair,
                           .stop = contact->stop,
                           .impact = contact->impact};
    hull_pair_convex(pair, solid, &search.convex);
    /* A round thing has no edges, and a line is only ever given a triangle's own face. */
    if (search.convex.kind == HULL_CONVEX_ROUND ||
        (search.convex.kind == HULL_CONVEX_TRIANGLE && cast_is_line(pair->cast)))
        return;
    hull_cast cast = *pair->cast;
    cast_want(&cast, HULL_WANT(response));
    /* Flush faces may differ by a rounding, so a line can pass over one and still hit the side of
     * the next. Growing the solids makes the first a contact too. */
    cast.sweep.growth = 2 * HULL_PLACED_GROWTH;
    hull_search(colliders, &cast, &search.collector);
    if (dvec_reach(search.normal) == 0)
        return;
    contact->normal = dvec_round_normal(search.normal);
    contact->surface = hull_convex_face_towards(&search.convex, search.normal).surface;
}
