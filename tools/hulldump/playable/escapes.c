/* Sorts the many nodes from which a player can fall out into a few places to mend.
 *
 * Where a floor goes on beyond a clip wall, the player falls off all round it, but the fault is the
 * gap in the wall. So each escape is put down to its gate: the last such gap on the way to it, or
 * else the node where it sets off. Gates that lie together are one finding. */
#include "findings.h"

#include "mapcc/base/disjoint_sets.h"

/* These two are in widths of the player. A gap is looked across this far to each side. */
#define GAP_REACH 2
#define PATCH_SIZE 2

/* A node with a wall on either side, of which one at least cannot be seen. */
typedef struct gap {
    uint32_t node; /* HULL_NONE if there is no gap. */
    uint32_t clip;
    double room; /* To move from side to side. */
} gap;

/* Squares of the plan, each with the escape that first had its gate there. */
typedef struct patches {
    double size;
    intern_table squares;
    uint32_t *owners;  /* A stb_ds array, beside the table. */
    uint32_t *leaders; /* The escapes, in sets. */
} patches;

/* A clip brush that only smooths a wall has that wall just behind it. */
static bool is_invisible_wall(const course *level, const hull_hit *hit, dvec3 direction)
{
    dvec3 eye = dvec_from(hit->position);
    eye.z += player_maxs(&level->player).z - level->player.step;
    double far = (GAP_REACH + 1) * player_width(&level->player);
    hull_query look = {.start = dvec_round(eye),
                       .end = dvec_round(dvec_along(eye, direction, far)),
                       .channel.blocks = HULL_MASK_SIGHT};
    return !(hit->contents & HULL_MASK_CAMERA) && !hull_scene_trace_any(level->fixed, &look);
}

static gap measure_gap(const reach_graph *graph, uint32_t node)
{
    static const float across[][3] = {{1, 0, 0}, {0, 1, 0}, {0.7f, 0.7f, 0}, {0.7f, -0.7f, 0}};
    const course *level = &graph->course;
    double far = GAP_REACH * player_width(&level->player);
    gap narrowest = {HULL_NONE, HULL_NONE, INFINITY};
    for (size_t i = 0; i < sizeof across / sizeof *across; i++) {
        gap found = {node, HULL_NONE, 0};
        for (int side = -1; side <= 1; side += 2) {
            dvec3 direction = dvec_scale(dvec_load(across[i]), side);
            hull_query aside = {.start = graph->nodes[node].arrival.position,
                                .shape = level->player.shape};
            aside.end = dvec_round(dvec_along(dvec_from(aside.start), direction, far));
            hull_hit hit;
            found.room +=
                hull_scene_trace(level->fixed, &aside, &hit) ? hit.fraction * far : INFINITY;
            if (hit.blocked && is_invisible_wall(level, &hit, direction))
                found.clip = hit.solid;
        }
        if (found.clip != HULL_NONE && found.room < narrowest.room)
            narrowest = found;
    }
    return narrowest;
}

/* For each node on the way to an escape, the narrowest part of the last gap up to it. */
static gap *find_last_gaps(const reach_graph *graph)
{
    size_t count = arrlenu(graph->nodes);
    bool *is_on_way = heap_zeros(count, sizeof(bool)), *is_in_gap = heap_zeros(count, sizeof(bool));
    for (size_t i = 0; i < arrlenu(graph->escapes); i++) {
        for (uint32_t at = graph->escapes[i].from; at != HULL_NONE && !is_on_way[at];
             at = graph->nodes[at].arrival.from)
            is_on_way[at] = true;
    }
    gap *last = heap_array(count, sizeof *last);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_on_way[i])
            continue;
        uint32_t parent = graph->nodes[i].arrival.from;
        last[i] = measure_gap(graph, i);
        is_in_gap[i] = last[i].node != HULL_NONE;
        if (parent != HULL_NONE &&
            (!is_in_gap[i] || (is_in_gap[parent] && last[parent].room <= last[i].room)))
            last[i] = last[parent];
    }
    heap_free(is_on_way);
    heap_free(is_in_gap);
    return last;
}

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
            intern_add(&map->squares, square, sizeof square);
            arrput(map->owners, escape);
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

/* Whether the player has only to walk off. */
static bool is_plain_fall(const event *escape)
{
    const flight *fall = &escape->flight;
    return fall->rise == 0 && fall->steering[1][0] == 0 && fall->steering[1][1] == 0;
}

static finding describe(const reach_graph *graph, const event *escape, gap gate)
{
    finding_cause cause = escape->kind == EVENT_FALLS_OUT ? CAUSE_FALL : CAUSE_SKY;
    finding found = finding_at(graph, gate.node, FINDING_ESCAPE, cause);
    if (gate.clip != HULL_NONE) {
        found.cause = CAUSE_CLIP_GAP;
        found.solid = gate.clip;
    }
    found.way = trace_way(graph, escape->from, escape);
    return found;
}

void add_escapes(const reach_graph *graph, finding **findings)
{
    size_t count = arrlenu(graph->escapes);
    gap *last_gaps = find_last_gaps(graph);
    patches map = {.size = dmax(PATCH_SIZE * player_width(&graph->course.player), graph->spacing),
                   .squares.record_size = 2 * sizeof(int32_t),
                   .leaders = sets_new(count)};
    /* The escapes that claim a square, with the plainest first. */
    uint32_t *claimers = NULL;
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t index = (uint32_t)(i % count), from = graph->escapes[index].from;
        gap *gate = &last_gaps[from];
        bool is_plain = gate->clip != HULL_NONE || is_plain_fall(&graph->escapes[index]);
        if (is_plain != (i < count) || (!is_plain && join_on_flight(graph, &map, index)))
            continue;
        if (gate->clip == HULL_NONE)
            gate->node = from;
        join_near(&map, index, graph->nodes[gate->node].arrival.position, true);
        arrput(claimers, index);
    }

    size_t *shown_as = heap_zeros(count, sizeof *shown_as); /* From 1. */
    for (size_t i = 0; i < arrlenu(claimers); i++) {
        const event *escape = &graph->escapes[claimers[i]];
        size_t *shown = &shown_as[sets_leader(map.leaders, claimers[i])];
        gap gate = last_gaps[escape->from];
        if (*shown == 0) {
            arrput(*findings, describe(graph, escape, gate));
            *shown = arrlenu(*findings);
        }
        widen_finding(&(*findings)[*shown - 1], graph->nodes[gate.node].arrival.position);
    }
    heap_free(shown_as);
    arrfree(claimers);
    arrfree(map.owners);
    intern_free(&map.squares);
    heap_free(map.leaders);
    heap_free(last_gaps);
}
