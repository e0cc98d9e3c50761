#include "closest.h"

/* The contract's order, for two contacts whose stops round to one float. */
static bool wins_tie(const hull_closest *closest, const hull_contact *contact, uint64_t order)
{
    if (contact->rank != closest->contact.rank)
        return contact->rank < closest->contact.rank;
    return order < hull_solid_order(closest->instance->object, closest->solid);
}

void hull_closest_add(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                      const hull_contact *contact)
{
    hull_closest *closest = (hull_closest *)collector;
    uint64_t order = hull_solid_order(pair->instance->object, solid);
    if (contact->impact < closest->first.impact ||
        (contact->impact == closest->first.impact && order < closest->first.order)) {
        closest->first.impact = contact->impact;
        closest->first.order = order;
        closest->first.normal = contact->normal;
        collector->limit = (float)dmin(contact->impact, 1);
    }

    float fraction = (float)contact->stop;
    closest->stop = dmin(contact->stop, closest->stop);
    if (closest->instance) {
        if (closest->instance == pair->instance && closest->solid == solid)
            return;
        bool wins = fraction < closest->fraction ||
                    (fraction == closest->fraction && wins_tie(closest, contact, order));
        const hull_contact *rival = wins ? &closest->contact : contact;
        closest->rival_near_from = dmin(rival->near_from, closest->rival_near_from);
        if (!wins)
            return;
    }
    closest->instance = pair->instance;
    closest->solid = solid;
    closest->fraction = fraction;
    closest->contact = *contact;
}
