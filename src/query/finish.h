/* Step 4: from the closest contact to a hit.
 *
 * The narrow phase saw one solid at a time. Two things depend on the others as well, and each has
 * one rule: the normal at an edge (internal_edges.c), and the float position (settle.c). */
#ifndef HULL_FINISH_H
#define HULL_FINISH_H

#include "closest.h"

/* Fills in the hit of a search that found a winner. Its fraction is of the cast. */
void hull_finish(const hull_colliders *colliders, const hull_cast *cast, hull_closest *closest,
                 hull_hit *hit);
/* The hit that one contact gives, with no thought for other solids. */
void hull_describe_hit(const hull_pair *pair, uint32_t solid, const hull_contact *contact,
                       hull_hit *hit);

/* If a contact on an edge is on an internal one, gives it the normal and surface of the face that
 * is really met. Only solids with the given response count as neighbours. */
void hull_resolve_internal_edge(const hull_colliders *colliders, const hull_pair *pair,
                                uint32_t solid, hull_response response, hull_contact *contact);
/* Moves the hit's position, if need be, to one that the start can reach. */
void hull_settle(const hull_colliders *colliders, const hull_pair *pair,
                 const hull_closest *closest, hull_hit *hit);

/* ---- hull_describe_hit, inline ---- */

/* How far above a solid a line stops, where no float lies on its face. */
HULL_INLINE double line_lift(const hull_pair *pair, uint32_t solid)
{
    return (HULL_LINE_LIFT + pair->sweep->growth) *
           sweep_step(pair->sweep, pair_touch(pair, solid));
}

/* A line stops on the surface if a float lies there, as on an axis-aligned face. Elsewhere rounding
 * could put it behind the surface, so it is lifted off. It is also lifted off an edge, which may
 * belong to another solid too, and off a triangle, which has no inside to tell its sides apart. */
HULL_INLINE void place_line(const hull_pair *pair, uint32_t solid, const hull_contact *contact,
                            hull_hit *hit)
{
    HULL_ASSERT(contact->has_point);
    dvec3 point = pair_point_to_world(pair, contact->point);
    dvec3 normal = dvec_from_fresh(&hit->normal);
    hit->point = dvec_round(point);
    /* The sides of a brush that has not moved are floats. Any other surface may not be. */
    bool is_on_float = contact->point_is_exact;
    if (HULL_UNLIKELY(pair->instance->least_touch > 0))
        is_on_float &= dvec_dot(normal, dvec_sub(dvec_from(hit->point), point)) == 0;
    /* No branch: which kind of face a line meets cannot be foreseen. */
    static const double lifts[2] = {1, 0};
    hit->position =
        dvec_round(dvec_along(point, normal, line_lift(pair, solid) * lifts[is_on_float]));
}

/* Where a contact that came with no point touches, in world space. */
hull_vec3 hull_find_hit_point(const hull_pair *pair, uint32_t solid, const hull_contact *contact);

HULL_INLINE void name_what_was_hit(const hull_instance *instance, uint32_t solid, uint32_t surface,
                                   hull_hit *hit)
{
    const hull_world *world = instance->world;
    hit->contents = instance_contents(instance, solid);
    hit->surface = surface;
    hit->solid = instance_solid_number(instance, solid);
    hit->model = world ? instance->model : HULL_NONE;
    hit->entity = instance_entity(instance);
    hit->object = instance->object;
    if (HULL_UNLIKELY(!world || surface == HULL_NONE)) {
        hit->surface_flags = 0;
        hit->texture = "";
        return;
    }
    const hull_file_surface *face = &HULL_RECORDS(world, hull_file_surface, SURFACES)[surface];
    hit->surface_flags = face->flags;
    hit->texture = HULL_RECORDS(world, char, STRINGS) + face->texture;
}

HULL_INLINE void describe_hit(const hull_pair *pair, uint32_t solid, const hull_contact *contact,
                              bool is_line, hull_hit *hit)
{
    name_what_was_hit(pair->instance, solid, contact->surface, hit);
    hit_set_flags(hit, true, contact->kind == HULL_CONTACT_INSIDE);
    hit->fraction = (float)contact->stop;
    hit->normal = pair_normal_to_world(pair, contact->normal);
    if (HULL_UNLIKELY(contact->kind == HULL_CONTACT_INSIDE || (is_line && contact->stop == 0))) {
        hit->position = hit->point = dvec_round(pair->cast->sweep.start);
    } else if (is_line) {
        place_line(pair, solid, contact, hit);
    } else {
        hit->position = dvec_round(sweep_position(&pair->cast->sweep, contact->stop));
        hit->point = contact->has_point ? dvec_round(pair_point_to_world(pair, contact->point))
                                        : hull_find_hit_point(pair, solid, contact);
    }
}

/* ---- hull_finish, inline ---- */

/* Whether the winner is on an edge, and something else may be met first with another normal. */
bool hull_edge_may_be_internal(const hull_cast *cast, const hull_closest *closest);

/* Whether rounding the position might have put it in or behind something. If not, hull_settle would
 * change nothing. That must be so, since which near misses a search notices depends on its
 * order. */
HULL_INLINE bool position_is_in_doubt(const hull_cast *cast, const hull_closest *closest,
                                      bool is_line)
{
    if (closest->collector.near_until >= closest->stop)
        return true;
    if (is_line)
        return closest->contact->kind == HULL_CONTACT_EDGE ||
               closest->rival_near_from <= closest->stop;
    return cast_is_thin(cast, cast->sweep.tolerance) ||
           proxy_reach(&cast->shape) > HULL_ORDINARY_SHAPE;
}

/* `pair` is the winner's. */
HULL_INLINE void finish_hit(const hull_colliders *colliders, const hull_pair *pair,
                            hull_closest *closest, bool is_line, hull_hit *hit)
{
    HULL_ASSERT(closest->instance == pair->instance && (float)closest->stop == closest->fraction);
    hull_contact *contact = closest->contact;
    if (HULL_UNLIKELY(contact->kind == HULL_CONTACT_EDGE) &&
        hull_edge_may_be_internal(pair->cast, closest))
        hull_resolve_internal_edge(colliders, pair, closest->solid, HULL_BLOCK, contact);
    /* A winner by a tie may be a little further on than its rival. The move ends at the first. */
    if (HULL_UNLIKELY(contact->stop != closest->stop)) {
        if (is_line)
            contact->point =
                dvec_along(contact->point, sweep_move(pair->sweep), closest->stop - contact->stop);
        contact->stop = closest->stop;
        contact->point_is_exact = false;
    }
    describe_hit(pair, closest->solid, contact, is_line, hit);
    if (HULL_UNLIKELY(position_is_in_doubt(pair->cast, closest, is_line)) && closest->stop > 0)
        hull_settle(colliders, pair, closest, hit);
}

#endif
