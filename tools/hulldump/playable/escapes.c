/* Sorts the many nodes from which a player can fall out into a few places to mend.
 *
 * Where a floor goes on beyond a clip wall, the player falls off all round it, or walks up to the
 * sky box, but the fault is the gap in the wall. So each escape is put down to its gate: the first
 * such gap on the way to it, or else the spot where it sets off. Gates that lie together are one
 * finding. */
#include "findings.h"

#include "gaps.h"
#include "mapcc/base/disjoint_sets.h"

/* In widths of the player. */
#define PATCH_SIZE 2

/* From the most telling. */
typedef enum route {
    THROUGH_A_GAP,
    OVER_AN_EDGE,
    BY_A_JUMP,
    NO_ROUTE /* A wall of sky is often just the edge of a level, with no fence before it. */
} route;

/* Squares of the plan, each with the escape that first had its gate there. */
typedef struct patches {
    double size;
    intern_table squares;
    uint32_t *owners;  /* Beside the table. An escape claims one square at most. */
    uint32_t *leaders; /* The escapes, in sets. */
} patches;

/* Joins an escape to those that own the squares around a point. Returns whether there were any. */
static bool join_near(patches *map, uint32_t escape, hull_vec3 point, bool claims)
{
    bool has_joined = false;
    for (int i = 0; i < 9; i++) {
        int column = i % 3 - 1, row = i / 3 - 1;
        const int32_t square[] = {(int32_t)floor(point.x / map->size) + column,
                                  (int32_t)floor(point.y / map->size) + row};
        uint32_t found = intern_find(&map->squares, square, sizeof square);
        if (found != INTERN_ABSENT) {
            sets_join(map->leaders, escape, map->owners[found]);
            has_joined = true;
        } else if (claims && column == 0 && row == 0) {
            map->owners[intern_add(&map->squares, square, sizeof square)] = escape;
        }
    }
    return has_joined;
}

/* A jump that passes over another escape's gate goes out by the same hole. */
static bool join_on_flight(const reach_graph *graph, patches *map, uint32_t escape)
{
    hull_vec3 *trail = NULL;
    add_flight_trail(graph, &graph->escapes[escape], &trail);
    bool has_joined = false;
    for (size_t i = 0; i < arrlenu(trail) && !has_joined; i++)
        has_joined = join_near(map, escape, trail[i], false);
    arrfree(trail);
    return has_joined;
}

static route route_of(const event *escape, gap gate)
{
    if (gate.clip != HULL_NONE)
        return THROUGH_A_GAP;
    if (escape->kind == EVENT_MEETS_SKY)
        return NO_ROUTE;
    return is_plain_fall(&escape->flight) ? OVER_AN_EDGE : BY_A_JUMP;
}

static finding describe(const reach_graph *graph, const event *escape, gap gate)
{
    finding found = {.kind = FINDING_ESCAPE,
                     .cause = CAUSE_CLIP_GAP,
                     .position = gate.position,
                     .bounds = {gate.position, gate.position},
                     .solid = gate.clip,
                     .entity = HULL_NONE,
                     .way = trace_way(graph, escape->from, escape)};
    if (gate.clip == HULL_NONE)
        found.cause = escape->kind == EVENT_FALLS_OUT ? CAUSE_FALL : CAUSE_SKY;
    return found;
}

void add_escapes(reach_graph *graph, finding **findings)
{
    size_t count = arrlenu(graph->escapes);
    gap *gates = find_escape_gaps(graph);
    for (size_t i = 0; i < count; i++) {
        const event *escape = &graph->escapes[i];
        if (gates[i].clip == HULL_NONE)
            gates[i].position = escape->has_flight ? escape->flight.start : escape->position;
        if (route_of(escape, gates[i]) != NO_ROUTE)
            graph->nodes[escape->from].can_end = true;
    }

    patches map = {.size = dmax(PATCH_SIZE * player_width(&graph->level.player),
                                cell_size(IN_LIQUID, graph->spacing)),
                   .squares.record_size = 2 * sizeof(int32_t),
                   .owners = heap_array(count, sizeof(uint32_t)),
                   .leaders = sets_new(count)};
    /* The escapes that claim a square. The first of each finding is the one that it shows. */
    uint32_t *claimers = NULL;
    for (route kind = THROUGH_A_GAP; kind <= BY_A_JUMP; kind++) {
        for (uint32_t i = 0; i < count; i++) {
            if (route_of(&graph->escapes[i], gates[i]) != kind ||
                (kind == BY_A_JUMP && join_on_flight(graph, &map, i)))
                continue;
            join_near(&map, i, gates[i].position, true);
            arrput(claimers, i);
        }
    }

    size_t *shown_as = heap_zeros(count, sizeof *shown_as); /* From 1. */
    for (const uint32_t *each = claimers; each < claimers + arrlenu(claimers); each++) {
        size_t *shown = &shown_as[sets_leader(map.leaders, *each)];
        if (*shown == 0) {
            arrput(*findings, describe(graph, &graph->escapes[*each], gates[*each]));
            *shown = arrlenu(*findings);
        }
        widen_finding(&(*findings)[*shown - 1], gates[*each].position);
    }
    heap_free(shown_as);
    arrfree(claimers);
    heap_free(map.owners);
    intern_free(&map.squares);
    heap_free(map.leaders);
    heap_free(gates);
}
