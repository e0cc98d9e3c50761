/* A binary tree is built by the binned surface area heuristic (Wald, 2007), then collapsed into the
 * cheapest 8-wide tree by dynamic programming (Ylitie, Karras and Laine, 2017). */
#include "tree.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "brush.h"
#include "src/file/records.h"

enum {
    MOST_BINS = 32,
    /* Splits are sought along X, Y and Z, and by size, which lifts a huge floor out from among the
     * small things on it. */
    SPLIT_KEYS = 4,
    /* Deeper than this, ranges are halved, which bounds both the time and the recursion. */
    DEEPEST_SEARCH = 48,
    /* A smaller range is one task for one thread. */
    TASK_SIZE = 512
};

/* Areas are those of bounds grown by this, since a sweep meets bounds grown by its box. It also
 * keeps flat and tiny things from looking free. */
#define AREA_PADDING 16.0f

typedef struct tree_box {
    float mins[4], maxs[4];
} tree_box;

typedef struct tree_item {
    tree_box box;
    float keys[SPLIT_KEYS];
    uint32_t solid, contents;
} tree_item;

/* Numbered by the item at which it splits, so threads need not agree on an order. A child is a
 * branch's number, or an item's with HULL_CHILD_SOLID. */
typedef struct tree_branch {
    tree_box box;
    uint32_t children[2];
    uint32_t contents;
    /* For each number of lanes less one: the least cost of this subtree in that many lanes of a
     * wide node, and how many go to the first child. In one lane it is a node, which shares out
     * eight. */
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

static const tree_box empty_box = {{FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX},
                                   {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX}};

static inline void grow_box(tree_box *restrict box, const float *restrict mins,
                            const float *restrict maxs)
{
    for (int i = 0; i < 4; i++) {
        box->mins[i] = box->mins[i] < mins[i] ? box->mins[i] : mins[i];
        box->maxs[i] = box->maxs[i] > maxs[i] ? box->maxs[i] : maxs[i];
    }
}

static inline float padded_area(const tree_box *box)
{
    float x = box->maxs[0] - box->mins[0] + 2 * AREA_PADDING;
    float y = box->maxs[1] - box->mins[1] + 2 * AREA_PADDING;
    float z = box->maxs[2] - box->mins[2] + 2 * AREA_PADDING;
    return x * y + (x + y) * z;
}

static tree_item item_of(const hull_file_solid *solid, uint32_t index)
{
    dvec3 mins, maxs;
    hull_solid_bounds(solid, &mins, &maxs);
    /* The watertight test may give a triangle a line that passes a rounding outside it. */
    double margin = solid->kind == HULL_SOLID_TRIANGLE ? 0x1p-20 : 0;
    tree_item item = {.solid = index, .contents = solid->contents};
    for (int axis = 0; axis < 3; axis++) {
        item.box.mins[axis] = float_below(mins.at[axis] - margin);
        item.box.maxs[axis] = float_above(maxs.at[axis] + margin);
        item.keys[axis] = item.box.mins[axis] + item.box.maxs[axis];
    }
    item.keys[3] = sqrtf(padded_area(&item.box));
    return item;
}

typedef struct tree_bins {
    tree_box boxes[SPLIT_KEYS][MOST_BINS];
    uint32_t counts[SPLIT_KEYS][MOST_BINS];
    float least[SPLIT_KEYS], scale[SPLIT_KEYS];
    uint32_t used;
} tree_bins;

static inline uint32_t bin_of(const tree_bins *bins, const tree_item *item, int key)
{
    return (uint32_t)(int32_t)((item->keys[key] - bins->least[key]) * bins->scale[key]);
}

static void fill_bins(tree_bins *bins, const tree_item *items, uint32_t count)
{
    tree_box keys = empty_box;
    for (uint32_t i = 0; i < count; i++)
        grow_box(&keys, items[i].keys, items[i].keys);
    bins->used = count < MOST_BINS ? count + 1 : MOST_BINS;
    for (int key = 0; key < SPLIT_KEYS; key++) {
        float spread = keys.maxs[key] - keys.mins[key];
        bins->least[key] = keys.mins[key];
        bins->scale[key] = spread > 1e-6f ? ((float)bins->used - 0.01f) / spread : 0;
        for (uint32_t bin = 0; bin < bins->used; bin++) {
            bins->boxes[key][bin] = empty_box;
            bins->counts[key][bin] = 0;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        for (int key = 0; key < SPLIT_KEYS; key++) {
            uint32_t bin = bin_of(bins, &items[i], key);
            grow_box(&bins->boxes[key][bin], items[i].box.mins, items[i].box.maxs);
            bins->counts[key][bin]++;
        }
    }
}

/* Lowers *best_cost, and returns the first bin of the second part, if this key has a better
 * split. */
static uint32_t best_split_by(const tree_bins *bins, int key, float *best_cost)
{
    float cost_from[MOST_BINS];
    tree_box box = empty_box;
    uint32_t count = 0, best = 0;
    for (uint32_t bin = bins->used - 1; bin > 0; bin--) {
        grow_box(&box, bins->boxes[key][bin].mins, bins->boxes[key][bin].maxs);
        count += bins->counts[key][bin];
        cost_from[bin] = padded_area(&box) * (float)count;
    }
    box = empty_box;
    count = 0;
    for (uint32_t bin = 1; bin < bins->used; bin++) {
        grow_box(&box, bins->boxes[key][bin - 1].mins, bins->boxes[key][bin - 1].maxs);
        count += bins->counts[key][bin - 1];
        float cost = padded_area(&box) * (float)count + cost_from[bin];
        best = cost < *best_cost ? bin : best;
        *best_cost = cost < *best_cost ? cost : *best_cost;
    }
    return best;
}

/* Reorders the items into two parts, and returns the size of the first. */
static uint32_t split_items(tree_item *items, uint32_t count, uint32_t depth)
{
    if (count == 2 || depth >= DEEPEST_SEARCH)
        return count / 2;
    tree_bins bins;
    fill_bins(&bins, items, count);
    float best_cost = FLT_MAX;
    uint32_t best_bin = 0;
    int best_key = -1;
    for (int key = 0; key < SPLIT_KEYS; key++) {
        /* With any spread, the first and last bins hold something, so no part is empty. */
        uint32_t bin = bins.scale[key] > 0 ? best_split_by(&bins, key, &best_cost) : 0;
        if (bin > 0) {
            best_bin = bin;
            best_key = key;
        }
    }
    if (best_key < 0)
        return count / 2;
    uint32_t first_part = 0;
    for (uint32_t i = 0; i < count; i++) {
        tree_item item = items[i];
        items[i] = items[first_part];
        items[first_part] = item;
        first_part += bin_of(&bins, &item, best_key) < best_bin;
    }
    return first_part;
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
        parallel_for(items > 8 * (size_t)TASK_SIZE ? threads : 1, arrlenu(work->ranges), split_task,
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
                node.children[lane] =
                    work->items[child ^ HULL_CHILD_SOLID].solid | HULL_CHILD_SOLID;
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

hull_file_node *trees_build(solid_set *set, uint32_t threads)
{
    size_t count = arrlenu(set->solids);
    tree_work work = {heap_array(count, sizeof(tree_item)), heap_array(count, sizeof(tree_branch)),
                      NULL};
    uint32_t *roots = heap_array(arrlenu(set->models), sizeof *roots);
    for (uint32_t i = 0; i < count; i++)
        work.items[i] = item_of(&set->solids[i], i);
    for (size_t i = 0; i < arrlenu(set->models); i++) {
        const hull_file_model *model = &set->models[i];
        if (model->solid_count > 0)
            arrput(work.ranges,
                   ((tree_range){model->first_solid, model->solid_count, 0, &roots[i], 0}));
    }
    build_ranges(&work, threads);

    hull_file_node *nodes = NULL;
    arrsetcap(nodes, count / 4 + arrlenu(set->models));
    for (size_t i = 0; i < arrlenu(set->models); i++) {
        hull_file_model *model = &set->models[i];
        model->first_node = (uint32_t)arrlenu(nodes);
        if (model->solid_count == 0) {
            arrput(nodes, (hull_file_node){0});
        } else if (emit_nodes(&work, roots[i], &nodes) > HULL_MAX_TREE_DEPTH) {
            /* Halving every range, in the order found, gives a shallow tree. */
            arrsetlen(nodes, model->first_node);
            emit_nodes(&work,
                       build_subtree(&work, model->first_solid, model->solid_count, DEEPEST_SEARCH),
                       &nodes);
        }
        model->node_count = (uint32_t)arrlenu(nodes) - model->first_node;
    }
    heap_free(work.items);
    heap_free(work.branches);
    heap_free(roots);
    return nodes;
}
