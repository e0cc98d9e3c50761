/* Sorts the many nodes from which a player can fall out into a few places to mend.
 *
 * Where a floor goes on beyond a clip wall, the player falls off all round it, but the fault is the
 * gap in the wall. So each escape is put down to its gate: the last such gap on the way to it, or
 * else the spot where it sets off. Gates that lie together are one finding. */
#include "findings.h"

#include "mapcc/base/disjoint_sets.h"

/* These two are in widths of the player. A gap is looked across this far to each side. */
#define GAP_REACH 2
#define PATCH_SIZE 2
#define RUN_UP_SAMPLES 4

/* A spot with a wall on either side, of which one at least cannot be seen. */
typedef struct gap {
    hull_vec3 position;
    uint32_t clip; /* HULL_NONE if there is no gap. */
    double room;   /* To move from side to side. */
} gap;

/* From the most telling. */
typedef enum way_out {
    THROUGH_A_GAP,
    OVER_AN_EDGE,
    BY_A_JUMP
} way_out;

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

static gap measure_gap(const course *level, hull_vec3 position)
{
    static const float across[][3] = {{1, 0, 0}, {0, 1, 0}, {0.7f, 0.7f, 0}, {0.7f, -0.7f, 0}};
    double far = GAP_REACH * player_width(&level->player);
    gap narrowest = {position, HULL_NONE, INFINITY};
    for (size_t i = 0; i < sizeof across / sizeof *across; i++) {
        gap found = {position, HULL_NONE, 0};
        hull_hit walls[2];
        for (int side = 0; side < 2; side++) {
            dvec3 direction = dvec_scale(dvec_load(across[i]), side ? 1 : -1);
            hull_query aside = {.start = position, .shape = level->player.shape};
            aside.end = dvec_round(dvec_along(dvec_from(aside.start), direction, far));
            if (hull_scene_trace(level->fixed, &aside, &walls[side]) &&
                is_invisible_wall(level, &walls[side], direction))
                found.clip = walls[side].solid;
            found.room += walls[side].fraction * far;
        }
        /* Walls that do not face each other make a corner. A miss has no normal. */
        bool is_between = dvec_dot(dvec_from(walls[0].normal), dvec_from(walls[1].normal)) < -0.7;
        if (is_between && found.clip != HULL_NONE && found.room < narrowest.room)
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
        last[i] = measure_gap(&graph->course, graph->nodes[i].arrival.position);
        is_in_gap[i] = last[i].clip != HULL_NONE;
        if (parent != HULL_NONE &&
            (!is_in_gap[i] || (is_in_gap[parent] && last[parent].room <= last[i].room)))
            last[i] = last[parent];
    }
    heap_free(is_on_way);
    heap_free(is_in_gap);
    return last;
}

static gap find_gate(const reach_graph *graph, const event *escape, const gap *last_gaps)
{
    dvec3 from = dvec_from(graph->nodes[escape->from].arrival.position);
    dvec3 to = dvec_from(escape->has_flight ? escape->flight.start : escape->position);
    /* The gap may lie between the node and the edge. */
    for (int i = RUN_UP_SAMPLES; i > 0; i--) {
        dvec3 point = dvec_along(from, dvec_sub(to, from), (double)i / RUN_UP_SAMPLES);
        gap found = measure_gap(&graph->course, dvec_round(point));
        if (found.clip != HULL_NONE)
            return found;
    }
    gap last = last_gaps[escape->from];
    return last.clip != HULL_NONE ? last : (gap){dvec_round(to), HULL_NONE, 0};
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

static way_out way_out_of(const event *escape, gap gate)
{
    if (gate.clip != HULL_NONE)
        return THROUGH_A_GAP;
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

void add_escapes(const reach_graph *graph, finding **findings)
{
    size_t count = arrlenu(graph->escapes);
    gap *last_gaps = find_last_gaps(graph), *gates = heap_array(count, sizeof *gates);
    for (size_t i = 0; i < count; i++)
        gates[i] = find_gate(graph, &graph->escapes[i], last_gaps);
    heap_free(last_gaps);

    patches map = {.size = dmax(PATCH_SIZE * player_width(&graph->course.player),
                                cell_size(IN_LIQUID, graph->spacing)),
                   .squares.record_size = 2 * sizeof(int32_t),
                   .leaders = sets_new(count)};
    /* The escapes that claim a square. The first of each finding is the one that it shows. */
    uint32_t *claimers = NULL;
    for (way_out kind = THROUGH_A_GAP; kind <= BY_A_JUMP; kind++) {
        for (uint32_t i = 0; i < count; i++) {
            if (way_out_of(&graph->escapes[i], gates[i]) != kind ||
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
    arrfree(map.owners);
    intern_free(&map.squares);
    heap_free(map.leaders);
    heap_free(gates);
}
