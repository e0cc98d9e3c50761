/* Traps and things out of reach: questions of which nodes lead to which. */
#include "findings.h"

#include "mapcc/base/disjoint_sets.h"

/* Bounds the time that a second look takes in a very large trap. */
#define MOST_SECOND_LOOKS 20000u
/* For a thing out of reach, the second look is from this many nodes: the nearest. */
#define LOOKS_AT_A_GOAL 48u

/* The edges by node: those of node n lead to ends[starts[n]] up to ends[starts[n + 1]]. */
typedef struct adjacency {
    uint32_t *starts, *ends;
} adjacency;

typedef struct paths {
    size_t node_count;
    adjacency forward, backward;
} paths;

/* An entity that a player should get to, and does not. */
typedef struct goal {
    uint32_t entity;
    hull_vec3 position;
    finding_cause cause;
} goal;

/* What the graph shows so far. Each flag array has one for each node. */
typedef struct assessment {
    bool *is_free;       /* It leads back to the main area, or to an exit, a death or an escape. */
    bool *is_from_start; /* The first spawn point leads to it. */
    goal *missed;        /* A stb_ds array. */
} assessment;

static adjacency index_edges(const reach_graph *graph, bool is_backward)
{
    size_t node_count = arrlenu(graph->nodes), edge_count = arrlenu(graph->edges);
    adjacency made = {heap_zeros(node_count + 1, sizeof(uint32_t)),
                      heap_array(edge_count, sizeof(uint32_t))};
    for (size_t i = 0; i < edge_count; i++)
        made.starts[is_backward ? graph->edges[i].to : graph->edges[i].from]++;
    for (size_t i = 0; i < node_count; i++)
        made.starts[i + 1] += made.starts[i];
    for (size_t i = 0; i < edge_count; i++) {
        reach_edge each = graph->edges[i];
        made.ends[--made.starts[is_backward ? each.to : each.from]] =
            is_backward ? each.from : each.to;
    }
    return made;
}

/* Marks `first`, and all that it leads to through nodes not yet marked. */
static void flood(const adjacency *edges, uint32_t first, bool *is_marked)
{
    if (first == HULL_NONE || is_marked[first])
        return;
    uint32_t *waiting = NULL;
    arrput(waiting, first);
    is_marked[first] = true;
    while (arrlenu(waiting) > 0) {
        uint32_t from = arrpop(waiting);
        for (uint32_t i = edges->starts[from]; i < edges->starts[from + 1]; i++) {
            if (!is_marked[edges->ends[i]])
                arrput(waiting, edges->ends[i]);
            is_marked[edges->ends[i]] = true;
        }
    }
    arrfree(waiting);
}

static bool *flooded(const paths *all, const adjacency *edges, uint32_t first)
{
    bool *is_marked = heap_zeros(all->node_count, sizeof(bool));
    flood(edges, first, is_marked);
    return is_marked;
}

/* The main area is the largest strongly connected component that holds a spawn point. A deathmatch
 * level has no way out of it, and is no trap for that. Returns a node in it. */
static uint32_t find_main_area(const reach_graph *graph, const paths *all)
{
    uint32_t best = HULL_NONE;
    size_t best_size = 0;
    bool *is_counted = heap_zeros(all->node_count, sizeof(bool));
    for (size_t i = 0; i < arrlenu(graph->spawns); i++) {
        uint32_t home = graph->spawns[i].node;
        if (home == HULL_NONE || is_counted[home])
            continue;
        bool *is_after = flooded(all, &all->forward, home);
        bool *is_before = flooded(all, &all->backward, home);
        size_t size = 0;
        for (size_t k = 0; k < all->node_count; k++) {
            size += is_after[k] && is_before[k];
            is_counted[k] |= is_after[k] && is_before[k];
        }
        if (size > best_size) {
            best_size = size;
            best = home;
        }
        heap_free(is_after);
        heap_free(is_before);
    }
    heap_free(is_counted);
    return best;
}

static goal *list_missed_goals(const reach_graph *graph, const bool *is_from_start)
{
    goal *missed = NULL;
    for (size_t i = 0; i < arrlenu(graph->spawns); i++) {
        spawn_point spawn = graph->spawns[i];
        goal wanted = {spawn.entity,
                       .cause = spawn.node == HULL_NONE ? CAUSE_NO_ROOM : CAUSE_NO_WAY_IN};
        hull_entity_vec3(graph->level.world, spawn.entity, "origin", &wanted.position);
        if (spawn.node == HULL_NONE || !is_from_start[spawn.node])
            arrput(missed, wanted);
    }
    for (size_t i = 0; i < arrlenu(graph->touchers); i++) {
        const playfield_sensor *each = &graph->level.sensors[i];
        if (each->is_goal && graph->touchers[i] == HULL_NONE)
            arrput(missed, ((goal){each->entity, each->position, CAUSE_NO_WAY_IN}));
    }
    return missed;
}

static assessment assess(const reach_graph *graph)
{
    paths all = {arrlenu(graph->nodes), index_edges(graph, false), index_edges(graph, true)};
    /* The first spawn point where the player fits has the first node. */
    assessment found = {flooded(&all, &all.backward, find_main_area(graph, &all)),
                        flooded(&all, &all.forward, all.node_count > 0 ? 0 : HULL_NONE), NULL};
    for (uint32_t i = 0; i < all.node_count; i++) {
        if (graph->nodes[i].can_end)
            flood(&all.backward, i, found.is_free);
    }
    found.missed = list_missed_goals(graph, found.is_from_start);
    heap_free(all.forward.starts);
    heap_free(all.forward.ends);
    heap_free(all.backward.starts);
    heap_free(all.backward.ends);
    return found;
}

static void assessment_free(assessment *found)
{
    heap_free(found->is_free);
    heap_free(found->is_from_start);
    arrfree(found->missed);
}

/* Writes up to `most` of the nodes that the first spawn point leads to, from the nearest to a
 * point, and returns their count. */
static size_t find_nearest(const reach_graph *graph, const assessment *found, hull_vec3 point,
                           uint32_t *nearest, size_t most)
{
    double squares[LOOKS_AT_A_GOAL + 1];
    size_t count = 0;
    for (uint32_t i = 0; i < arrlenu(graph->nodes); i++) {
        dvec3 offset = dvec_sub(dvec_from(graph->nodes[i].arrival.position), dvec_from(point));
        double square = dvec_dot(offset, offset);
        if (!found->is_from_start[i] || (count == most && square >= squares[count - 1]))
            continue;
        size_t at = count < most ? count++ : count - 1;
        for (; at > 0 && squares[at - 1] > square; at--) {
            squares[at] = squares[at - 1];
            nearest[at] = nearest[at - 1];
        }
        squares[at] = square;
        nearest[at] = i;
    }
    return count;
}

/* The nodes from which a harder jump might change the assessment, as a stb_ds array. */
static uint32_t *list_doubts(const reach_graph *graph, const assessment *found, size_t most)
{
    bool *is_near_goal = heap_zeros(arrlenu(graph->nodes), sizeof(bool));
    for (size_t i = 0; i < arrlenu(found->missed); i++) {
        uint32_t nearest[LOOKS_AT_A_GOAL];
        size_t count =
            find_nearest(graph, found, found->missed[i].position, nearest, LOOKS_AT_A_GOAL);
        while (count > 0)
            is_near_goal[nearest[--count]] = true;
    }
    uint32_t *doubts = NULL;
    for (uint32_t i = 0; i < arrlenu(graph->nodes) && arrlenu(doubts) < most; i++) {
        if (!graph->nodes[i].has_tried_every_jump && (!found->is_free[i] || is_near_goal[i]))
            arrput(doubts, i);
    }
    heap_free(is_near_goal);
    return doubts;
}

static finding trap_at(const reach_graph *graph, uint32_t node)
{
    hull_vec3 position = graph->nodes[node].arrival.position;
    hull_query down = {.start = position,
                       .end = {position.x, position.y, graph->level.bounds.mins.z - 1},
                       .shape = graph->level.player.shape};
    hull_hit floor;
    hull_scene_trace(graph->level.fixed, &down, &floor);
    return (finding){.kind = FINDING_TRAP,
                     .cause = CAUSE_NO_WAY_OUT,
                     .position = position,
                     .bounds = {position, position},
                     .solid = floor.solid,
                     .entity = HULL_NONE,
                     .way = trace_way(graph, node, NULL)};
}

/* Nodes that are not free, and are joined by edges, are one trap. It is shown where a player first
 * comes to rest in it. */
static void add_traps(const reach_graph *graph, const bool *is_free, finding **findings)
{
    size_t node_count = arrlenu(graph->nodes);
    uint32_t *leaders = sets_new(node_count);
    for (size_t i = 0; i < arrlenu(graph->edges); i++) {
        if (!is_free[graph->edges[i].from])
            sets_join(leaders, graph->edges[i].from, graph->edges[i].to);
    }
    size_t *shown_as = heap_array(node_count, sizeof *shown_as);
    for (uint32_t i = 0; i < node_count; i++) {
        if (is_free[i])
            continue;
        uint32_t leader = sets_leader(leaders, i);
        if (leader == i) {
            shown_as[i] = arrlenu(*findings);
            arrput(*findings, trap_at(graph, i));
        }
        widen_finding(&(*findings)[shown_as[leader]], graph->nodes[i].arrival.position);
    }
    heap_free(shown_as);
    heap_free(leaders);
}

static void add_unreached(const reach_graph *graph, const assessment *found, finding **findings)
{
    for (const goal *each = found->missed; each < found->missed + arrlenu(found->missed); each++) {
        uint32_t nearest = HULL_NONE;
        find_nearest(graph, found, each->position, &nearest, 1);
        finding missed = {.kind = FINDING_UNREACHED,
                          .cause = each->cause,
                          .position = each->position,
                          .bounds = {each->position, each->position},
                          .solid = HULL_NONE,
                          .entity = each->entity,
                          .way = trace_way(graph, nearest, NULL)};
        if (!missed.way)
            arrput(missed.way, missed.position);
        arrput(*findings, missed);
    }
}

finding *list_findings(reach_graph *graph)
{
    assessment found = assess(graph);
    size_t looks_left = MOST_SECOND_LOOKS;
    for (uint32_t *doubts; (doubts = list_doubts(graph, &found, looks_left)) != NULL;) {
        explore_harder(graph, doubts);
        looks_left -= arrlenu(doubts);
        arrfree(doubts);
        assessment_free(&found);
        found = assess(graph);
    }
    finding *findings = NULL;
    add_escapes(graph, &findings);
    assessment_free(&found);
    found = assess(graph); /* What is outside the level is no trap as well. */
    add_traps(graph, found.is_free, &findings);
    add_unreached(graph, &found, &findings);
    assessment_free(&found);
    return findings;
}
