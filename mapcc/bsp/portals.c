/* Each node's plane is cut to its cell, and that polygon is clipped down through both of its
 * subtrees. What ends in an open cell on both sides is a portal. */
#include "portals.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "budget.h"

enum {
    TASKS_WANTED = 64,
    LEAST_TASK_NODES = 256,
    /* Limits on the parts that polygons fall into, for each node and for any map. A small tree can
     * have the square of its size, as when two gratings lie across one another. */
    PARTS_PER_NODE = 24,
    PARTS_ALLOWANCE = 4 << 20
};

typedef struct portal_task {
    convex cell;
    uint32_t node;
    bool with_subtree;
} portal_task;

typedef struct portal_search {
    const bsp_tree *tree;
    portal_task *tasks;
    portal_batch *batches;
    budget work;
} portal_search;

typedef struct portal_finder {
    const bsp_node *nodes;
    budget *work;
    uint64_t unreported_work;
    arena memory;
    portal_batch found;
    uint32_t node;      /* The one whose polygon is being clipped. */
    uint32_t back_cell; /* Where the part in hand ended on the first side. */
} portal_finder;

static void add_portal(portal_finder *state, polygon opening, uint32_t front_cell)
{
    const dvec3 *corners = opening.corners;
    double perimeter = 0, doubled_area = 0;
    dvec3 moment = {0}, previous = {0};
    for (uint32_t i = 1; i < opening.count; i++) {
        dvec3 spoke = dvec_sub(corners[i], corners[0]);
        double weight = i > 1 ? dvec_length(dvec_cross(previous, spoke)) : 0;
        perimeter += dvec_length(dvec_sub(spoke, previous));
        doubled_area += weight;
        moment = dvec_along(moment, dvec_add(previous, spoke), weight);
        previous = spoke;
    }
    if (!(doubled_area > 0))
        return;
    perimeter += dvec_length(previous);
    portal made = {{state->back_cell, front_cell},
                   state->node,
                   dvec_round(dvec_along(corners[0], moment, 1 / (3 * doubled_area))),
                   (float)(doubled_area / perimeter)};
    arrput(state->found.portals, made);
}

/* Splits a polygon among the leaves under one child of a node. Each part that ends in an open cell
 * behind the plane goes down the front subtree too, with `on_front` set. */
static void clip_through_tree(portal_finder *state, polygon opening, uint32_t parent, uint32_t side,
                              bool on_front)
{
    state->unreported_work++;
    if (!budget_allows(state->work, &state->unreported_work))
        return;
    uint32_t child = state->nodes[parent].children[side];
    while (!(child & HULL_BSP_LEAF)) {
        plane cut = node_plane(&state->nodes[child]);
        polygon halves[2];
        polygon_split(opening, &cut, &state->memory, halves);
        if (halves[0].count > 0 && halves[1].count > 0) {
            arena_mark mark = state->memory.top;
            clip_through_tree(state, halves[0], child, 0, on_front);
            state->memory.top = mark;
        }
        parent = child;
        side = halves[1].count > 0;
        opening = halves[side];
        child = state->nodes[parent].children[side];
    }
    if (child == HULL_BSP_SOLID)
        return;
    if (on_front) {
        add_portal(state, opening, cell_number(parent, side));
    } else {
        state->back_cell = cell_number(parent, side);
        clip_through_tree(state, opening, state->node, 1, true);
    }
}

static void add_open_cell(portal_finder *state, uint32_t number, const convex *cell)
{
    open_cell found = {number, {dvec_round(cell->mins), dvec_round(cell->maxs)}};
    arrput(state->found.cells, found);
}

static void search_node(portal_finder *state, uint32_t index, const convex *cell, bool with_subtree)
{
    const bsp_node *node = &state->nodes[index];
    arena_mark mark = state->memory.top;
    if (node->children[0] != HULL_BSP_SOLID && node->children[1] != HULL_BSP_SOLID) {
        plane cut = node_plane(node);
        state->node = index;
        clip_through_tree(state, convex_section(cell, &cut, &state->memory), index, 0, false);
    }
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t child = node->children[side];
        state->memory.top = mark;
        if (child == HULL_BSP_SOLID || (child != BSP_OPEN && !with_subtree))
            continue;
        plane facing = child_plane(node, side);
        convex half = convex_clip(cell, &facing, &state->memory);
        if (child == BSP_OPEN)
            add_open_cell(state, cell_number(index, side), &half);
        else
            search_node(state, child, &half, true);
    }
}

/* The box's sides open on what is beyond. */
static void search_box(portal_finder *state, const bsp_tree *tree)
{
    plane cut = node_plane(&tree->nodes[tree->root]);
    state->node = HULL_NONE;
    state->back_cell = CELL_BEYOND;
    for (int box_side = 0; box_side < 6; box_side++) {
        plane wall = side_plane(tree->box.mins, tree->box.maxs, box_side);
        polygon halves[2];
        polygon_split(convex_section(&tree->box, &wall, &state->memory), &cut, &state->memory,
                      halves);
        for (uint32_t side = 0; side < 2; side++)
            if (halves[side].count > 0)
                clip_through_tree(state, halves[side], tree->root, side, true);
    }
}

static void run_task(void *context, size_t index)
{
    portal_search *search = context;
    const portal_task *task = &search->tasks[index];
    portal_finder state = {.nodes = search->tree->nodes, .work = &search->work};
    search_node(&state, task->node, &task->cell, task->with_subtree);
    if (task->node == search->tree->root)
        search_box(&state, search->tree);
    budget_report(state.work, &state.unreported_work);
    search->batches[index] = state.found;
    arena_free(&state.memory);
}

/* A subtree's nodes are consecutive, from `first` up to its root. */
static void plan_tasks(portal_search *search, uint32_t first, uint32_t index, const convex *cell,
                       arena *memory)
{
    uint32_t size = index - first + 1;
    bool is_small = size <= LEAST_TASK_NODES || size <= search->tree->root / TASKS_WANTED;
    arrput(search->tasks, ((portal_task){*cell, index, is_small}));
    const bsp_node *node = &search->tree->nodes[index];
    for (uint32_t side = 0; side < 2 && !is_small; side++) {
        if (node->children[side] & HULL_BSP_LEAF)
            continue;
        plane facing = child_plane(node, side);
        convex half = convex_clip(cell, &facing, memory);
        plan_tasks(search, first, node->children[side], &half, memory);
        first = node->children[side] + 1;
    }
}

bool find_portals(const bsp_tree *tree, uint32_t threads, portal_batch **batches)
{
    *batches = NULL;
    if (tree->root & HULL_BSP_LEAF)
        return true;
    arena memory = {0};
    portal_search search = {.tree = tree};
    search.work.limit = PARTS_ALLOWANCE + (uint64_t)PARTS_PER_NODE * arrlenu(tree->nodes);
    plan_tasks(&search, 0, tree->root, &tree->box, &memory);
    arrsetlen(search.batches, arrlenu(search.tasks));
    parallel_for(threads, arrlenu(search.tasks), run_task, &search);
    arrfree(search.tasks);
    arena_free(&memory);
    *batches = search.batches;
    return !atomic_load(&search.work.exceeded);
}

void free_portals(portal_batch *batches)
{
    for (size_t i = 0; i < arrlenu(batches); i++) {
        arrfree(batches[i].portals);
        arrfree(batches[i].cells);
    }
    arrfree(batches);
}
