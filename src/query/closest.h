/* The collector of the closest contact, and step 4, which makes a hit of that. */
#ifndef HULL_CLOSEST_H
#define HULL_CLOSEST_H

#include "pipeline.h"

typedef struct hull_closest {
    hull_collector collector;

    /* The winner: by fraction, then rank, then solid order. */
    const hull_instance *instance; /* NULL until there is one. */
    uint32_t solid;
    float fraction;
    hull_contact contact;
    double stop; /* The least of all stops. As floats, it and the winner's are the same. */

    /* The contact that is really made first, which need not be the one that stops the shape first.
     * If they differ, the winner may be an internal edge. */
    struct {
        double impact;
        uint64_t order;
        hull_vec3 normal; /* In its own instance's frame. */
    } first;
    double rival_near_from; /* When a line is first within a skin of a solid that lost. */
} hull_closest;

/* The collector's `add`. */
void hull_closest_add(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                      const hull_contact *contact);

HULL_INLINE void closest_begin(hull_closest *closest)
{
    closest->collector = (hull_collector){hull_closest_add, 1, true, -1};
    closest->instance = NULL;
    closest->stop = closest->first.impact = closest->rival_near_from = HULL_NEVER;
}

/* ---- Step 4: finish.c ---- */

/* Fills in the hit of a search that found a winner. Its fraction is of the cast. */
void hull_finish(const hull_colliders *colliders, const hull_cast *cast,
                 const hull_closest *closest, hull_hit *hit);
/* The hit that one contact gives, with no thought for other solids. */
void hull_describe_hit(const hull_pair *pair, uint32_t solid, const hull_contact *contact,
                       hull_hit *hit);

/* ---- Its two rules ---- */

/* internal_edges.c. If a contact on an edge is on an internal one, gives it the normal and surface
 * of the face that is really met. Only solids with the given response count as neighbours. */
void hull_resolve_internal_edge(const hull_colliders *colliders, const hull_pair *pair,
                                uint32_t solid, hull_response response, hull_contact *contact);

/* settle.c. Moves the hit's position, if need be, to one that the start can reach. */
void hull_settle(const hull_colliders *colliders, const hull_pair *pair,
                 const hull_closest *closest, hull_hit *hit);

/* How far above a solid a line stops, where no float lies on its face. */
HULL_INLINE double hull_line_lift(const hull_pair *pair, uint32_t solid)
{
    return (HULL_LINE_LIFT + pair->sweep.growth) * sweep_step(&pair->sweep, pair_touch(pair, solid));
}

#endif
