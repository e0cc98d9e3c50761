/* Dijkstra's search over the open cells, from every escaping entity at once. */
#include "route.h"

#include "base/heap.h"

/* A portal costs this many units of distance, over its width: a trail should go through the hole
 * that the mapper can see before it goes through a crack. */
#define NARROWNESS_COST 64.0
/* Triangles do not seal, so a trail may have to cross one; any way round is better. */
#define TRIANGLE_COST 1e7
/* A portal too narrow to leak is only for getting an entity out of a sliver of a cell. */
#define CRACK_COST 1e10

typedef struct visit {
    double cost;
    const portal *way_in;    /* NULL where the route starts. */
    const occupant *escapee; /* NULL until the cell is reached. */
    bool is_settled;
} visit;

typedef struct queued_cell {
    double cost;
    uint32_t cell;
} queued_cell;

typedef struct search {
    size_t *first_exits; /* Cell n's portals are exits[first_exits[n]] up to the next cell's. */
    const portal **exits;
    visit *visits;
    queued_cell *queue; /* A binary heap in a stb_ds array. */
    const hull_world *triangles;
    double least_width;
} search;

static hull_response block_triangles(void *world, const hull_candidate *candidate)
{
    hull_solid solid;
    return hull_get_solid(world, candidate->solid, &solid) && solid.is_triangle ? HULL_BLOCK
                                                                                : HULL_IGNORE;
}

bool crosses_triangle(const hull_world *triangles, dvec3 from, dvec3 to)
{
    if (!triangles)
        return false;
    hull_filter filter = {.callback = block_triangles, .user = (void *)triangles};
    hull_query line = {.start = dvec_round(from), .end = dvec_round(to), .filter = &filter};
    return hull_trace_any(triangles, &line);
}

static void enqueue(search *state, queued_cell entry)
{
    size_t at = arrlenu(state->queue);
    arrput(state->queue, entry);
    for (; at > 0 && state->queue[(at - 1) / 2].cost > entry.cost; at = (at - 1) / 2)
        state->queue[at] = state->queue[(at - 1) / 2];
    state->queue[at] = entry;
}

static uint32_t dequeue(search *state)
{
    queued_cell *queue = state->queue;
    uint32_t cheapest = queue[0].cell;
    queued_cell last = arrpop(queue);
    size_t count = arrlenu(queue), at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && queue[child + 1].cost < queue[child].cost;
        if (queue[child].cost >= last.cost)
            break;
        queue[at] = queue[child];
    }
    queue[at] = last;
    return cheapest;
}

static void list_exits(search *state, const portal_batch *batches, size_t cell_count)
{
    size_t *ends = state->first_exits = heap_zeros(cell_count + 1, sizeof(size_t));
    for (int filling = 0; filling < 2; filling++) {
        for (size_t batch = 0; batch < arrlenu(batches); batch++) {
            for (size_t i = 0; i < arrlenu(batches[batch].portals); i++) {
                const portal *opening = &batches[batch].portals[i];
                for (int side = 0; side < 2; side++) {
                    if (filling)
                        state->exits[--ends[opening->cells[side]]] = opening;
                    else
                        ends[opening->cells[side]]++;
                }
            }
        }
        if (filling)
            return;
        for (size_t cell = 0; cell < cell_count; cell++)
            ends[cell + 1] += ends[cell];
        state->exits = heap_array(ends[cell_count], sizeof(portal *));
    }
}

static void leave_cell(search *state, uint32_t cell)
{
    const visit *here = &state->visits[cell];
    dvec3 from = here->way_in ? dvec_from(here->way_in->centre) : here->escapee->position;
    for (size_t i = state->first_exits[cell]; i < state->first_exits[cell + 1]; i++) {
        const portal *opening = state->exits[i];
        visit *next = &state->visits[cell_across(opening, cell)];
        dvec3 to = dvec_from(opening->centre);
        double toll =
            opening->width < state->least_width ? CRACK_COST : NARROWNESS_COST / opening->width;
        double cost = here->cost + dvec_length(dvec_sub(to, from)) + toll;
        if (next->escapee && cost >= next->cost)
            continue;
        cost += crosses_triangle(state->triangles, from, to) ? TRIANGLE_COST : 0;
        if (next->escapee && cost >= next->cost)
            continue;
        *next = (visit){cost, opening, here->escapee, false};
        enqueue(state, (queued_cell){cost, cell_across(opening, cell)});
    }
}

static route retrace(const visit *visits)
{
    route found = {.escapee = visits[CELL_BEYOND].escapee};
    for (uint32_t cell = CELL_BEYOND; visits[cell].way_in;
         cell = cell_across(visits[cell].way_in, cell))
        arrput(found.portals, visits[cell].way_in);
    size_t count = arrlenu(found.portals);
    for (size_t i = 0; i < count / 2; i++) {
        const portal *swapped = found.portals[i];
        found.portals[i] = found.portals[count - 1 - i];
        found.portals[count - 1 - i] = swapped;
    }
    return found;
}

static bool is_beyond(const convex *box, dvec3 point)
{
    return dvec_reach(dvec_sub(point, dvec_min(dvec_max(point, box->mins), box->maxs))) > 0;
}

route find_route(const bsp_tree *tree, const portal_batch *batches, const occupant *escapees,
                 const hull_world *triangles)
{
    for (size_t i = 0; i < arrlenu(escapees); i++)
        if (escapees[i].cell == CELL_BEYOND || is_beyond(&tree->box, escapees[i].position))
            return (route){.escapee = &escapees[i]};

    size_t cell_count = cell_number_limit(tree);
    search state = {.visits = heap_zeros(cell_count, sizeof(visit)),
                    .triangles = triangles,
                    .least_width = LEAST_PORTAL_WIDTH * tree->tolerance};
    list_exits(&state, batches, cell_count);
    for (size_t i = 0; i < arrlenu(escapees); i++) {
        if (state.visits[escapees[i].cell].escapee)
            continue;
        state.visits[escapees[i].cell].escapee = &escapees[i];
        enqueue(&state, (queued_cell){0, escapees[i].cell});
    }
    for (uint32_t cell; arrlenu(state.queue) > 0 && (cell = dequeue(&state)) != CELL_BEYOND;) {
        if (!state.visits[cell].is_settled)
            leave_cell(&state, cell);
        state.visits[cell].is_settled = true;
    }
    route found = retrace(state.visits);
    heap_free(state.first_exits);
    heap_free(state.exits);
    heap_free(state.visits);
    arrfree(state.queue);
    return found;
}
