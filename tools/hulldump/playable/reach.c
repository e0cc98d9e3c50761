#include "reach.h"

#include "common/segment.h"
#include "mapcc/base/heap.h"
#include "mapcc/base/parallel.h"

#define NODES_A_TASK 16u
/* Bounds the events that wait to be sorted in. */
#define MOST_NODES_A_WAVE 4096u
/* A point of a way is left out if it is this near to the line between its neighbours. */
#define WAY_TOLERANCE 0.5

typedef struct cell_key {
    int32_t at[3];
    uint32_t stance, sensor;
} cell_key;

/* Nodes whose moves are tried at once, on all cores. */
typedef struct wave {
    const reach_graph *graph;
    move_set moves;
    const uint32_t *nodes;
    size_t count;
    logbook *logs; /* One for each task. */
} wave;

typedef struct search {
    reach_graph *graph;
    size_t next; /* The first node whose usual moves have not been tried. */
    /* Flights to cells that had no node. They wait until there is nowhere left to walk to, so that
     * a way has no more jumps and falls than it needs. */
    event *landings;
} search;

static cell_key key_of(const reach_graph *graph, const event *arrival)
{
    cell_key key = {.stance = arrival->stance, .sensor = arrival->sensor};
    dvec3 position = dvec_from(arrival->position);
    double size = cell_size(arrival->stance, graph->spacing);
    /* A floor may be just above another, and a jump from it get further. */
    position.z *= arrival->stance == ON_GROUND ? 2 : 1;
    for (int axis = 0; axis < 3; axis++)
        key.at[axis] = (int32_t)dclamp(floor(position.at[axis] / size), INT32_MIN, INT32_MAX);
    return key;
}

static void add_edge(reach_graph *graph, uint32_t from, uint32_t to)
{
    if (from == to || from == HULL_NONE)
        return;
    for (size_t i = arrlenu(graph->edges); i-- > 0 && graph->edges[i].from == from;) {
        if (graph->edges[i].to == to)
            return;
    }
    arrput(graph->edges, ((reach_edge){from, to}));
}

static uint32_t add_arrival(reach_graph *graph, const event *arrival)
{
    cell_key key = key_of(graph, arrival);
    uint32_t index = intern_add(&graph->cells, &key, sizeof key);
    if (index == arrlenu(graph->nodes))
        arrput(graph->nodes, ((reach_node){.arrival = *arrival}));
    add_edge(graph, arrival->from, index);
    return index;
}

static int plainness(const event *escape)
{
    return escape->kind == EVENT_MEETS_SKY ? 0 : 1 + is_plain_fall(&escape->flight);
}

static void add_escape(reach_graph *graph, const event *escape)
{
    if (!graph->escapes || arrlast(graph->escapes).from != escape->from)
        arrput(graph->escapes, *escape);
    else if (plainness(escape) > plainness(&arrlast(graph->escapes)))
        arrlast(graph->escapes) = *escape;
}

static void take_event(search *state, const event *happened)
{
    reach_graph *graph = state->graph;
    if (happened->kind == EVENT_ARRIVES) {
        cell_key key = key_of(graph, happened);
        if (happened->has_flight && intern_find(&graph->cells, &key, sizeof key) == INTERN_ABSENT)
            arrput(state->landings, *happened);
        else
            add_arrival(graph, happened);
        return;
    }
    if (happened->kind == EVENT_TOUCHES) {
        if (graph->touchers[happened->sensor] == HULL_NONE)
            graph->touchers[happened->sensor] = happened->from;
        if (graph->level.sensors[happened->sensor].does.kind != MECHANISM_EXIT)
            return;
    } else if (happened->kind != EVENT_CAN_DIE) {
        add_escape(graph, happened);
        if (happened->kind == EVENT_MEETS_SKY)
            return;
    }
    graph->nodes[happened->from].can_end = true;
}

static void try_some_nodes(void *context, size_t task)
{
    const wave *work = context;
    logbook *log = &work->logs[task];
    for (size_t i = task * NODES_A_TASK; i < (task + 1) * NODES_A_TASK && i < work->count; i++) {
        log->from = work->nodes[i];
        try_moves(&work->graph->level, log, &work->graph->nodes[log->from].arrival, work->moves,
                  work->graph->spacing);
    }
}

/* Events are taken in the order of their nodes, so the graph does not depend on the threads. */
static void run_wave(search *state, move_set moves, const uint32_t *nodes, size_t count)
{
    size_t task_count = (count + NODES_A_TASK - 1) / NODES_A_TASK;
    wave work = {state->graph, moves, nodes, count, heap_zeros(task_count, sizeof(logbook))};
    parallel_for(parallel_core_count(), task_count, try_some_nodes, &work);
    for (logbook *log = work.logs; log < work.logs + task_count; log++) {
        for (size_t i = 0; i < arrlenu(log->events); i++)
            take_event(state, &log->events[i]);
        arrfree(log->events);
    }
    heap_free(work.logs);
}

/* Returns false if it gave up, at more than `most_nodes`. */
static bool spread(search *state, size_t most_nodes)
{
    reach_graph *graph = state->graph;
    while (arrlenu(graph->nodes) <= most_nodes) {
        if (state->next == arrlenu(graph->nodes)) {
            for (size_t i = 0; i < arrlenu(state->landings); i++)
                add_arrival(graph, &state->landings[i]);
            arrfree(state->landings);
            if (state->next == arrlenu(graph->nodes))
                return true;
        }
        uint32_t nodes[MOST_NODES_A_WAVE];
        size_t count = 0;
        while (count < MOST_NODES_A_WAVE && state->next < arrlenu(graph->nodes))
            nodes[count++] = (uint32_t)state->next++;
        run_wave(state, USUAL_MOVES, nodes, count);
    }
    arrfree(state->landings);
    return false;
}

/* The node is where the player lands. If it never does, the node hangs where the player starts. */
static uint32_t add_spawn(reach_graph *graph, uint32_t entity)
{
    hull_vec3 origin = {0};
    hull_entity_vec3(graph->level.world, entity, "origin", &origin);
    logbook log = {.from = HULL_NONE};
    bot born = place_bot(&graph->level, &log, origin, true);
    bool fits = !born.is_done || log.events;
    event arrival = {.position = origin, .from = HULL_NONE, .sensor = HULL_NONE, .stance = IN_AIR};
    bot_settle(&born);
    for (size_t i = 0; i < arrlenu(log.events); i++) {
        if (log.events[i].kind == EVENT_ARRIVES)
            arrival = log.events[i];
    }
    arrfree(log.events);
    return fits ? add_arrival(graph, &arrival) : HULL_NONE;
}

static void reach_free(reach_graph *graph)
{
    intern_free(&graph->cells);
    arrfree(graph->nodes);
    arrfree(graph->edges);
    arrfree(graph->spawns);
    arrfree(graph->escapes);
    arrfree(graph->touchers);
}

reach_graph explore_playfield(playfield level, const uint32_t *spawns, double spacing,
                              size_t effort)
{
    /* A move across a cell that is twice as wide is twice the work, so it is allowed half the
     * nodes, where it needs a quarter. The mover takes at most 64 strides, which sets the floor. */
    for (size_t most_nodes = effort;; most_nodes = most_nodes / 2 + effort / 64 / 2) {
        reach_graph graph = {
            .level = level, .spacing = spacing, .cells.record_size = sizeof(cell_key)};
        for (size_t i = 0; i < arrlenu(level.sensors); i++)
            arrput(graph.touchers, HULL_NONE);
        for (size_t i = 0; i < arrlenu(spawns); i++) {
            spawn_point added = {spawns[i], add_spawn(&graph, spawns[i])};
            arrput(graph.spawns, added);
        }
        if (spread(&(search){.graph = &graph}, most_nodes))
            return graph;
        reach_free(&graph);
        spacing *= 2;
    }
}

void explore_harder(reach_graph *graph, const uint32_t *nodes)
{
    search state = {.graph = graph, .next = arrlenu(graph->nodes)};
    for (size_t i = 0; i < arrlenu(nodes); i++)
        graph->nodes[nodes[i]].has_tried_every_jump = true;
    run_wave(&state, EVERY_JUMP, nodes, arrlenu(nodes));
    spread(&state, SIZE_MAX);
}

void add_flight_trail(const reach_graph *graph, const event *happened, hull_vec3 **points)
{
    if (!happened->has_flight)
        return;
    logbook log = {.trail = points};
    fly(&graph->level, &log, &happened->flight);
    arrfree(log.events);
}

static bool is_on_the_way(hull_vec3 from, hull_vec3 by, hull_vec3 to)
{
    dvec3 first = dvec_sub(dvec_from(by), dvec_from(from));
    dvec3 whole = dvec_sub(dvec_from(to), dvec_from(from));
    return segment_distance(first, whole) <= WAY_TOLERANCE;
}

hull_vec3 *trace_way(const reach_graph *graph, uint32_t node, const event *last)
{
    const event **legs = NULL;
    if (last)
        arrput(legs, last);
    for (; node != HULL_NONE; node = arrlast(legs)->from)
        arrput(legs, &graph->nodes[node].arrival);
    hull_vec3 *points = NULL;
    while (arrlenu(legs) > 0) {
        const event *leg = arrpop(legs);
        add_flight_trail(graph, leg, &points);
        arrput(points, leg->position);
    }
    arrfree(legs);

    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(points); i++) {
        kept -= kept >= 2 && is_on_the_way(points[kept - 2], points[kept - 1], points[i]);
        points[kept++] = points[i];
    }
    arrsetlen(points, kept);
    return points;
}
