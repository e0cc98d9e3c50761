/* A binary tree is built by splitting, then collapsed into the cheapest 8-wide tree by dynamic
 * programming (Ylitie, Karras and Laine, 2017). */
#include "tree.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "rounding.h"

enum {
    /* A smaller range is one task for one thread. */
    TASK_SIZE = 512,
    /* A round of splits over no more items than this is not worth starting threads for. */
    MOST_ON_ONE_THREAD = 8 * TASK_SIZE
};

/* Numbered by the item at which it splits, so threads need not agree on an order. A child is a
 * branch's number, or an item's with HULL_CHILD_SOLID. */
typedef struct tree_branch {
    tree_box box;
    uint32_t children[2];
    uint32_t contents;
    /* cost[n - 1] is the least cost of this subtree if it gets n lanes of a wide node, and
     * first_lanes[n - 1] is how many of those its first child gets. Given one lane it becomes a
     * wide node itself, so first_lanes[0] divides that node's eight. */
    float cost[HULL_NODE_WIDTH - 1];
    uint8_t first_lanes[HULL_NODE_WIDTH - 1];
} tree_branch;

typedef struct tree_range {
    uint32_t first, count, depth;
    uint32_t *result;
    uint32_t split; /* Set by split_task. */
} tree_range;

typedef struct tree_work {
    tree_item *items;
    tree_branch *branches;
    tree_range *ranges;
} tree_work;

/* The watertight triangle test can hit a line that misses by a rounding error, so a pack's bounds
 * must take in such lines too. */
static tree_item grown_for_triangles(tree_item leaf)
{
    for (int axis = 0; axis < 3 && (leaf.id & HULL_PACKED); axis++) {
        leaf.box.mins[axis] = float_below(leaf.box.mins[axis] - 0x1p-20);
        leaf.box.maxs[axis] = float_above(leaf.box.maxs[axis] + 0x1p-20);
    }
    return leaf;
}

static const tree_box *box_of(const tree_work *work, uint32_t child)
{
    return child & HULL_CHILD_SOLID ? &work->items[child ^ HULL_CHILD_SOLID].box
                                    : &work->branches[child].box;
}

static uint32_t contents_of(const tree_work *work, uint32_t child)
{
    return child & HULL_CHILD_SOLID ? work->items[child ^ HULL_CHILD_SOLID].contents
                                    : work->branches[child].contents;
}

/* Once its children are finished. */
static void finish_branch(const tree_work *work, tree_branch *branch)
{
    static const float free_leaf[HULL_NODE_WIDTH - 1] = {0};
    const float *costs[2];
    branch->box = empty_box;
    branch->contents = 0;
    for (int side = 0; side < 2; side++) {
        uint32_t child = branch->children[side];
        grow_box(&branch->box, box_of(work, child)->mins, box_of(work, child)->maxs);
        branch->contents |= contents_of(work, child);
        costs[side] = child & HULL_CHILD_SOLID ? free_leaf : work->branches[child].cost;
    }
    for (uint32_t lanes = HULL_NODE_WIDTH; lanes >= 2; lanes--) {
        float best = FLT_MAX;
        uint32_t best_first = 1;
        for (uint32_t first = 1; first < lanes; first++) {
            float cost = costs[0][first - 1] + costs[1][lanes - first - 1];
            best_first = cost < best ? first : best_first;
            best = cost < best ? cost : best;
        }
        if (lanes == HULL_NODE_WIDTH) {
            branch->cost[0] = best + padded_area(&branch->box);
            branch->first_lanes[0] = (uint8_t)best_first;
        } else {
            /* Zero first lanes: it is cheaper as one node after all. */
            branch->cost[lanes - 1] = best <= branch->cost[0] ? best : branch->cost[0];
            branch->first_lanes[lanes - 1] = best <= branch->cost[0] ? (uint8_t)best_first : 0;
        }
    }
}

static uint32_t build_subtree(const tree_work *work, uint32_t first, uint32_t count, uint32_t depth)
{
    if (count == 1)
        return first | HULL_CHILD_SOLID;
    uint32_t split = split_items(work->items + first, count, depth);
    tree_branch *branch = &work->branches[first + split];
    branch->children[0] = build_subtree(work, first, split, depth + 1);
    branch->children[1] = build_subtree(work, first + split, count - split, depth + 1);
    finish_branch(work, branch);
    return first + split;
}

/* Builds a small range whole; splits a big one once. */
static void split_task(void *context, size_t index)
{
    const tree_work *work = context;
    tree_range *range = &work->ranges[index];
    if (range->count <= TASK_SIZE) {
        *range->result = build_subtree(work, range->first, range->count, range->depth);
        return;
    }
    range->split = split_items(work->items + range->first, range->count, range->depth);
    *range->result = range->first + range->split;
}

/* Builds work->ranges, a round of splits at a time. Small ranges wait for the last round, so that a
 * small map starts its threads once. */
static void build_ranges(tree_work *work, uint32_t threads)
{
    uint32_t *unfinished = NULL;
    tree_range *small = NULL, *next = work->ranges;
    while (arrlenu(next) > 0) {
        size_t items = 0;
        work->ranges = NULL;
        for (size_t i = 0; i < arrlenu(next); i++) {
            tree_range **list = next[i].count <= TASK_SIZE ? &small : &work->ranges;
            arrput(*list, next[i]);
            items += next[i].count;
        }
        arrclear(next);
        parallel_for(items > MOST_ON_ONE_THREAD ? threads : 1, arrlenu(work->ranges), split_task,
                     work);
        for (size_t i = 0; i < arrlenu(work->ranges); i++) {
            tree_range range = work->ranges[i];
            uint32_t *children = work->branches[*range.result].children;
            arrput(unfinished, *range.result);
            arrput(next,
                   ((tree_range){range.first, range.split, range.depth + 1, &children[0], 0}));
            arrput(next, ((tree_range){*range.result, range.count - range.split, range.depth + 1,
                                       &children[1], 0}));
        }
        arrfree(work->ranges);
    }
    work->ranges = small;
    parallel_for(threads, arrlenu(small), split_task, work);
    for (size_t i = arrlenu(unfinished); i-- > 0;)
        finish_branch(work, &work->branches[unfinished[i]]);
    arrfree(work->ranges);
    arrfree(next);
    arrfree(unfinished);
}

/* Lists the children that a subtree puts in `lanes` lanes of a wide node. */
static void gather_lanes(const tree_work *work, uint32_t child, uint32_t lanes, uint32_t *gathered,
                         uint32_t *count)
{
    uint32_t first =
        lanes == 1 || (child & HULL_CHILD_SOLID)
            ? 0
            : work->branches[child].first_lanes[lanes == HULL_NODE_WIDTH ? 0 : lanes - 1];
    if (first == 0) {
        gathered[(*count)++] = child;
        return;
    }
    gather_lanes(work, work->branches[child].children[0], first, gathered, count);
    gather_lanes(work, work->branches[child].children[1], lanes - first, gathered, count);
}

/* Appends a model's wide nodes, breadth first, and returns how many levels they make. */
static uint32_t emit_nodes(const tree_work *work, uint32_t root, hull_file_node **nodes)
{
    uint32_t first_node = (uint32_t)arrlenu(*nodes), *queue = NULL, depth = 0;
    arrput(queue, root);
    for (size_t at = 0, level_end = 0; at < arrlenu(queue); at++) {
        if (at == level_end) {
            level_end = arrlenu(queue);
            depth++;
        }
        uint32_t children[HULL_NODE_WIDTH], count = 0;
        gather_lanes(work, queue[at], HULL_NODE_WIDTH, children, &count);
        hull_file_node node = {0};
        for (uint32_t lane = 0; lane < count; lane++) {
            uint32_t child = children[lane];
            for (int axis = 0; axis < 3; axis++) {
                node.bounds[axis][0][lane] = box_of(work, child)->mins[axis];
                node.bounds[axis][1][lane] = box_of(work, child)->maxs[axis];
            }
            node.contents[lane] = contents_of(work, child);
            if (child & HULL_CHILD_SOLID) {
                node.children[lane] = work->items[child ^ HULL_CHILD_SOLID].id | HULL_CHILD_SOLID;
            } else {
                node.children[lane] = first_node + (uint32_t)arrlenu(queue);
                arrput(queue, child);
            }
        }
        arrput(*nodes, node);
    }
    arrfree(queue);
    return depth;
}

hull_file_node *trees_build(solid_set *set, const leaf_set *leaves, uint32_t threads)
{
    size_t count = arrlenu(leaves->items);
    tree_work work = {heap_array(count, sizeof(tree_item)), heap_array(count, sizeof(tree_branch)),
                      NULL};
    uint32_t *roots = heap_array(arrlenu(set->models), sizeof *roots);
    for (uint32_t i = 0; i < count; i++)
        work.items[i] = grown_for_triangles(leaves->items[i]);
    for (size_t i = 0; i < arrlenu(set->models); i++) {
        leaf_run run = leaves->runs[i];
        if (run.count > 0)
            arrput(work.ranges, ((tree_range){run.first, run.count, 0, &roots[i], 0}));
    }
    build_ranges(&work, threads);

    hull_file_node *nodes = NULL;
    arrsetcap(nodes, count / 4 + arrlenu(set->models));
    for (size_t i = 0; i < arrlenu(set->models); i++) {
        hull_file_model *model = &set->models[i];
        leaf_run run = leaves->runs[i];
        model->first_node = (uint32_t)arrlenu(nodes);
        if (run.count == 0) {
            arrput(nodes, (hull_file_node){0});
        } else if (emit_nodes(&work, roots[i], &nodes) > HULL_MAX_TREE_DEPTH) {
            /* Halving every range, in the order found, gives a shallow tree. */
            arrsetlen(nodes, model->first_node);
            emit_nodes(&work, build_subtree(&work, run.first, run.count, DEEPEST_SEARCH), &nodes);
        }
        model->node_count = (uint32_t)arrlenu(nodes) - model->first_node;
    }
    heap_free(work.items);
    heap_free(work.branches);
    heap_free(roots);
    return nodes;
}
