#include "finish.h"

hull_vec3 hull_find_hit_point(const hull_pair *pair, uint32_t solid, const hull_contact *contact)
{
    hull_convex convex;
    hull_pair_convex(pair, solid, &convex);
    return dvec_round(pair_point_to_world(pair, hull_contact_point(pair->sweep, &convex, contact)));
}

void hull_describe_hit(const hull_pair *pair, uint32_t solid, const hull_contact *contact,
                       hull_hit *hit)
{
    describe_hit(pair, solid, contact, cast_is_line(pair->cast), hit);
}

void hull_finish(const hull_colliders *colliders, const hull_cast *cast, hull_closest *closest,
                 hull_hit *hit)
{
    hull_pair pair;
    hull_pair_up(&pair, cast, closest->instance);
    finish_hit(colliders, &pair, closest, cast_is_line(cast), hit);
}
