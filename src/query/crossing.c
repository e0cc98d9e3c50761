#include "crossing.h"

#include "finish.h"

#include <string.h>

/* Copies what a test of one solid reads. A line keeps its skin, which moves none of its
 * contacts. */
static void copy_without_skin(hull_pair *bare, const hull_pair *pair)
{
    bare->local = *pair->sweep;
    bare->sweep = &bare->local;
    bare->instance = pair->instance;
    if (!sweep_is_line(pair->sweep))
        bare->local.skin = 0;
}

bool hull_remove_skin(const hull_pair *pair, uint32_t solid, hull_contact *contact)
{
    hull_pair bare;
    copy_without_skin(&bare, pair);
    if (!sweep_is_line(pair->sweep) && contact->kind != HULL_CONTACT_INSIDE &&
        !hull_pair_collide(&bare, solid, contact))
        return false;
    contact->stop = contact->enter;
    return true;
}

static bool end_touches(const hull_pair *pair, uint32_t solid)
{
    hull_sweep at_end = *pair->sweep;
    at_end.start = at_end.end;
    hull_convex convex;
    hull_pair_convex(pair, solid, &convex);
    hull_penetration least;
    hull_list_penetrations(&at_end, &convex, &least, 1);
    return least.depth >= -convex.touch;
}

double hull_find_exit(const hull_pair *pair, uint32_t solid, const hull_contact *entry,
                      hull_contact *exit)
{
    if (sweep_is_line(pair->sweep) && pair_is_triangle(pair, solid)) {
        exit->kind = HULL_CONTACT_FACE;
        exit->normal = dvec_round_normal(dvec_scale(dvec_from(entry->normal), -1));
        exit->surface = entry->surface;
        return entry->enter;
    }
    hull_pair back;
    copy_without_skin(&back, pair);
    back.local.start = pair->sweep->end;
    back.local.end = pair->sweep->start;
    if (hull_pair_collide(&back, solid, exit))
        return dmax(1 - exit->enter, entry->enter);
    if (entry->kind == HULL_CONTACT_INSIDE || end_touches(pair, solid)) {
        contact_inside(exit);
        return 1;
    }
    /* It only grazed. */
    *exit = *entry;
    exit->kind = HULL_CONTACT_FACE;
    return entry->enter;
}

/* A line's exit at a seam, like its entry, gets the normal of the open face. */
static void resolve_exit_edge(const hull_colliders *colliders, const hull_pair *pair,
                              uint32_t solid, hull_response response, hull_contact *exit)
{
    hull_cast backwards = *pair->cast;
    backwards.sweep.start = pair->cast->sweep.end;
    backwards.sweep.end = pair->cast->sweep.start;
    hull_pair back;
    hull_pair_up(&back, &backwards, pair->instance);
    hull_resolve_internal_edge(colliders, &back, solid, response, exit);
}

void hull_describe_crossing(const hull_colliders *colliders, const hull_pair *pair, uint32_t solid,
                            hull_response response, hull_contact *entry, hull_crossing *crossing)
{
    hull_contact exit;
    double exit_time = hull_find_exit(pair, solid, entry, &exit);
    if (cast_is_line(pair->cast) && entry->kind == HULL_CONTACT_EDGE)
        hull_resolve_internal_edge(colliders, pair, solid, response, entry);
    if (cast_is_line(pair->cast) && exit.kind == HULL_CONTACT_EDGE)
        resolve_exit_edge(colliders, pair, solid, response, &exit);

    hull_describe_hit(pair, solid, entry, &crossing->entry);
    crossing->entry.blocked = response == HULL_BLOCK;
    crossing->exit_fraction = (float)dmax(exit_time, entry->stop);
    crossing->exit_position = dvec_round(sweep_position(&pair->cast->sweep, exit_time));
    crossing->exit_normal = pair_normal_to_world(pair, exit.normal);
    crossing->exit_surface = exit.surface;
    crossing->ended_inside = exit.kind == HULL_CONTACT_INSIDE;
    memset(crossing->reserved, 0, sizeof crossing->reserved);
}
