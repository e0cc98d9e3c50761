/* Step 4: from the closest contact to a hit. */
#include "closest.h"

/* A line stops on the surface if a float lies there, as on an axis-aligned face. Elsewhere rounding
 * could put it behind the surface, so it is lifted off. It is also lifted off an edge, which may
 * belong to another solid too, and off a triangle, which has no inside to tell its sides apart. */
HULL_INLINE void place_line(const hull_pair *pair, uint32_t solid, const hull_contact *contact,
                            dvec3 point, hull_hit *hit)
{
    dvec3 normal = dvec_from(hit->normal);
    hit->point = dvec_round(point);
    bool stays = contact->has_point & (contact->kind == HULL_CONTACT_FACE) &
                 (dvec_dot(normal, dvec_sub(dvec_from(hit->point), point)) == 0);
    hit->position = dvec_round(dvec_along(point, normal, !stays * hull_line_lift(pair, solid)));
}

HULL_INLINE void name_what_was_hit(const hull_instance *instance, uint32_t solid, uint32_t surface,
                                   hull_hit *hit)
{
    hit->contents = instance->contents;
    hit->object = instance->object;
    hit->surface = surface;
    if (!instance->world)
        return;
    const hull_world *world = instance->world;
    const hull_file_solid *record = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[solid];
    hit->contents = instance->contents ? instance->contents : record->contents;
    hit->solid = solid;
    hit->model = record->model;
    hit->entity = record->entity;
    if (HULL_UNLIKELY(surface == HULL_NONE))
        return;
    const hull_file_surface *face = &HULL_RECORDS(world, hull_file_surface, SURFACES)[surface];
    hit->surface_flags = face->flags;
    hit->texture = HULL_RECORDS(world, char, STRINGS) + face->texture;
}

void hull_describe_hit(const hull_pair *pair, uint32_t solid, const hull_contact *contact,
                       hull_hit *hit)
{
    dvec3 on_path = cast_position(pair->cast, contact->stop);
    hit_miss(hit, dvec_round(on_path));
    name_what_was_hit(pair->instance, solid, contact->surface, hit);
    hit->fraction = (float)contact->stop;
    hit->blocked = true;
    hit->started_inside = contact->kind == HULL_CONTACT_INSIDE;
    if (HULL_UNLIKELY(hit->started_inside))
        return;

    hit->normal = pair_normal_to_world(pair, contact->normal);
    if (cast_is_line(pair->cast)) {
        if (contact->stop > 0)
            place_line(pair, solid, contact,
                       contact->has_point ? pair_point_to_world(pair, contact->point) : on_path, hit);
    } else if (contact->has_point) {
        hit->point = dvec_round(pair_point_to_world(pair, contact->point));
    } else {
        hull_convex convex;
        hull_pair_convex(pair, solid, &convex);
        hit->point =
            dvec_round(pair_point_to_world(pair, hull_contact_point(&pair->sweep, &convex, contact)));
    }
}

/* Whether the winner is on an edge, and something else may be met first with another normal. A line
 * may pass the face beside an edge by a hair, so that is not known for it. */
HULL_INLINE bool edge_may_be_internal(const hull_cast *cast, const hull_closest *closest)
{
    const hull_contact *contact = &closest->contact;
    if (contact->kind != HULL_CONTACT_EDGE)
        return false;
    if (cast_is_line(cast))
        return true;
    bool shares_frame = closest->first.order >> 32 == (uint32_t)closest->instance->object;
    dvec3 difference = dvec_sub(dvec_from(closest->first.normal), dvec_from(contact->normal));
    return closest->first.impact < contact->impact &&
           (!shares_frame || dvec_reach(difference) > FLT_EPSILON);
}

/* Whether rounding the position might have put it in or behind something. If not, hull_settle would
 * change nothing. That must be so, since which near misses a search notices depends on its order.
 */
HULL_INLINE bool position_is_in_doubt(const hull_colliders *colliders, const hull_cast *cast,
                                      const hull_closest *closest)
{
    if (closest->stop == 0)
        return false;
    if (closest->collector.near_until >= closest->stop)
        return true;
    if (cast_is_line(cast))
        return closest->contact.kind == HULL_CONTACT_EDGE ||
               closest->rival_near_from <= closest->stop;
    return cast_is_thin(cast, colliders->tolerance) ||
           proxy_reach(&cast->shape) > HULL_ORDINARY_SHAPE;
}

void hull_finish(const hull_colliders *colliders, const hull_cast *cast,
                 const hull_closest *closest, hull_hit *hit)
{
    HULL_ASSERT(closest->instance && (float)closest->stop == closest->fraction);
    hull_pair pair;
    hull_pair_up(&pair, cast, closest->instance);
    hull_contact contact = closest->contact;
    if (HULL_UNLIKELY(edge_may_be_internal(cast, closest)))
        hull_resolve_internal_edge(colliders, &pair, closest->solid, HULL_BLOCK, &contact);
    /* A winner by a tie may be a little further on than a rival, and the shape stops at the first.
     */
    if (HULL_UNLIKELY(contact.stop != closest->stop) && cast_is_line(cast)) {
        contact.stop = closest->stop;
        contact.has_point = false;
    }
    hull_describe_hit(&pair, closest->solid, &contact, hit);
    if (HULL_UNLIKELY(contact.stop != closest->stop))
        hit->position = dvec_round(cast_position(cast, closest->stop));
    if (HULL_UNLIKELY(position_is_in_doubt(colliders, cast, closest)))
        hull_settle(colliders, &pair, closest, hit);
}
