/* The collector of the closest contact. */
#ifndef HULL_CLOSEST_H
#define HULL_CLOSEST_H

#include "pipeline.h"

typedef struct hull_closest {
    hull_collector collector;

    /* The winner: by fraction, then rank, then solid order. */
    const hull_instance *instance; /* NULL until there is one. */
    uint32_t solid;
    float fraction;
    hull_contact *contact;
    double stop; /* The least of all stops. As floats, it and the winner's are the same. */

    /* The contact that is really made first, which need not be the one that stops the shape first.
     * If they differ, the winner may be an internal edge. */
    struct {
        double impact;
        uint64_t order;
        hull_vec3 normal; /* In its own instance's frame. */
    } first;
    double rival_near_from; /* When a line is first within a skin of a solid that lost. */

    /* The narrow phase may write straight to the one that is not the winner's, and save a copy. */
    hull_contact *spare;
    hull_contact room[2];
} hull_closest;

/* The collector's `add`. */
void hull_closest_add(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                      const hull_contact *contact);

HULL_INLINE void closest_begin(hull_closest *closest)
{
    closest->collector = (hull_collector){hull_closest_add, 1, true, -1};
    closest->instance = NULL;
    closest->stop = closest->first.impact = closest->rival_near_from = HULL_NEVER;
    closest->contact = &closest->room[0];
    closest->spare = &closest->room[1];
}

/* Decides between the winner so far and the spare contact. Returns true if the latter wins. */
bool hull_closest_contest(hull_closest *closest, const hull_instance *instance, uint32_t solid);

/* Adds the contact that is in closest->spare. */
HULL_INLINE void closest_add_spare(hull_closest *closest, const hull_instance *instance,
                                   uint32_t solid)
{
    hull_contact *contact = closest->spare;
    uint64_t order = hull_solid_order(instance->object, solid);
    /* The search goes on past the stop, as far as the first impact. */
    if (contact->impact < closest->first.impact ||
        (contact->impact == closest->first.impact && order < closest->first.order)) {
        closest->first.impact = contact->impact;
        closest->first.order = order;
        closest->first.normal = contact->normal;
        closest->collector.limit = (float)dmin(contact->impact, 1);
    }
    closest->stop = dmin(contact->stop, closest->stop);
    if (closest->instance && !hull_closest_contest(closest, instance, solid))
        return;
    closest->instance = instance;
    closest->solid = solid;
    closest->fraction = (float)contact->stop;
    closest->spare = closest->contact;
    closest->contact = contact;
}

#endif
