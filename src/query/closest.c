#include "closest.h"

bool hull_closest_contest(hull_closest *closest, const hull_instance *instance, uint32_t solid)
{
    /* A walk of the grid may offer the winner again. */
    if (closest->instance == instance && closest->solid == solid)
        return false;
    const hull_contact *best = closest->contact, *challenger = closest->spare;
    float fraction = (float)challenger->stop;
    bool wins = fraction < closest->fraction;
    if (HULL_UNLIKELY(fraction == closest->fraction))
        wins = challenger->rank != best->rank
                   ? challenger->rank < best->rank
                   : hull_solid_order(instance->object, solid) <
                         hull_solid_order(closest->instance->object, closest->solid);
    closest->rival_near_from =
        dmin((wins ? best : challenger)->near_from, closest->rival_near_from);
    return wins;
}

void hull_closest_add(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                      const hull_contact *contact)
{
    hull_closest *closest = (hull_closest *)collector;
    *closest->spare = *contact;
    closest_add_spare(closest, pair->instance, solid);
}
