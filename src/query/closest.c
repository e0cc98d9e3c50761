#include "closest.h"

/* Mappers often leave two solids with a face in the same place. A line that may stop on the one
 * may stop on the other, unless only the one is a triangle, which it must stay off. */
static bool are_twins(const hull_contact *a, const hull_contact *b)
{
    return a->stop == b->stop && a->kind == HULL_CONTACT_FACE && b->kind == HULL_CONTACT_FACE &&
           a->point_is_exact == b->point_is_exact && hull_vec3_equal(a->normal, b->normal);
}

void hull_closest_note_tie(hull_closest *closest, const hull_instance *instance, uint32_t solid)
{
    /* A walk of the grid may offer the winner again. */
    if (closest->instance == instance && closest->solid == solid)
        return;
    hull_contact *best = closest->contact, *rival = closest->collector.next_contact;
    double first = dmin(best->near_from, rival->near_from);
    if (closest->instance == instance && are_twins(best, rival))
        best->near_from = rival->near_from = first;
    else
        closest->rival_near_from = dmin(first, closest->rival_near_from);
}

void hull_closest_add(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                      const hull_contact *contact)
{
    hull_closest *closest = (hull_closest *)collector;
    if (contact != collector->next_contact)
        *collector->next_contact = *contact;
    closest_take(closest, pair->instance, solid, sweep_is_line(pair->sweep));
}
