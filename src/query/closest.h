/* The collector of the closest contact. */
#ifndef HULL_CLOSEST_H
#define HULL_CLOSEST_H

#include "pipeline.h"

typedef struct hull_closest {
    hull_collector collector;

    /* The winner: by fraction, then rank, then solid order. */
    const hull_instance *instance; /* NULL until there is one. */
    uint32_t solid;
    uint64_t order;
    float fraction;
    hull_contact *contact;
    double stop; /* The least of all stops. As floats, it and the winner's are the same. */

    /* A shape's contact that is really made first, which need not be the one that stops it first.
     * If they differ, the winner may be an internal edge. */
    struct {
        double impact;
        uint64_t order;
        hull_vec3 normal; /* In its own instance's frame. */
    } first;
    double rival_near_from; /* When a line is first within a skin of a solid that lost. */

    hull_contact contacts[2]; /* The winner's, and the collector's `next_contact`. */
} hull_closest;

/* The collector's `add`. */
void hull_closest_add(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                      const hull_contact *contact);

HULL_INLINE void closest_begin(hull_closest *closest)
{
    closest->collector = collector_of(hull_closest_add, true);
    closest->instance = NULL;
    closest->fraction = 2; /* Past the end of the move, so any contact wins. */
    closest->first.order = 0;
    closest->stop = closest->first.impact = closest->rival_near_from = HULL_NEVER;
    closest->contact = &closest->contacts[0];
    closest->contact->near_from = HULL_NEVER;
    closest->collector.next_contact = &closest->contacts[1];
}

/* For a line's new contact that ties with the winner: brings `rival_near_from` up to date. */
void hull_closest_note_tie(hull_closest *closest, const hull_instance *instance, uint32_t solid);

/* The search goes on past a shape's stop, as far as the first impact. */
HULL_INLINE void closest_note_impact(hull_closest *closest, uint64_t order)
{
    const hull_contact *contact = closest->collector.next_contact;
    if ((contact->impact < closest->first.impact) |
        ((contact->impact == closest->first.impact) & (order < closest->first.order))) {
        closest->first.impact = contact->impact;
        closest->first.order = order;
        closest->first.normal = contact->normal;
        closest->collector.limit = (float)dmin(contact->impact, 1);
    }
}

/* Adds the contact that is in the collector's `next_contact`. */
HULL_INLINE void closest_take(hull_closest *closest, const hull_instance *instance, uint32_t solid,
                              bool is_line)
{
    hull_contact *contact = closest->collector.next_contact, *best = closest->contact;
    uint64_t order = instance_solid_order(instance, solid);
    closest->stop = dmin(contact->stop, closest->stop);
    if (is_line)
        closest->collector.limit = (float)closest->stop;
    else
        closest_note_impact(closest, order);

    float fraction = (float)contact->stop;
    bool wins = fraction < closest->fraction;
    if (fraction == closest->fraction) {
        wins = (contact->rank < best->rank) |
               ((contact->rank == best->rank) & (order < closest->order));
        if (is_line)
            hull_closest_note_tie(closest, instance, solid);
    } else if (is_line) {
        closest->rival_near_from =
            dmin((wins ? best : contact)->near_from, closest->rival_near_from);
    }
    if (!wins)
        return;
    closest->instance = instance;
    closest->solid = solid;
    closest->order = order;
    closest->fraction = fraction;
    closest->collector.next_contact = best;
    closest->contact = contact;
}

#endif
