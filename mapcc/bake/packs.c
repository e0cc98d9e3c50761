/* A pack costs the same however full it is. So small ranges are split by a full sweep of the
 * surface area heuristic that counts packs and not triangles, which keeps them tight and full. */
#include "packs.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "src/file/format.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Larger ranges are split by bins, which is quicker but wastes half a pack each time. */
    MOST_TO_SWEEP = 512,
    /* Fewer ranges are not worth starting threads for. */
    FEWEST_TO_SHARE = 8
};

/* Triangles that would fit one pack go in two if that leaves less than this share of the area. */
#define WORTH_ANOTHER_PACK 0.5f

typedef struct pack_range {
    tree_item *items;
    uint8_t *sizes;
    uint32_t count;
} pack_range;

/* A range's items, as places in it, in their order along each axis. */
typedef struct pack_sweep {
    pack_range range;
    uint16_t orders[3][MOST_TO_SWEEP];
} pack_sweep;

typedef struct sweep_key {
    float along, then; /* Ties go by the next axis, which keeps a split through a row tidy. */
    uint16_t place;
} sweep_key;

static int compare_keys(const void *first, const void *second)
{
    const sweep_key *a = first, *b = second;
    if (a->along != b->along)
        return a->along < b->along ? -1 : 1;
    if (a->then != b->then)
        return a->then < b->then ? -1 : 1;
    return a->place - b->place;
}

static float packs_cost(const tree_box *box, uint32_t count)
{
    uint32_t packs = (count + HULL_PACK_WIDTH - 1) / HULL_PACK_WIDTH;
    return padded_area(box) * (float)packs;
}

/* Lowers *best_cost, and returns the size of the first part, if this order has a better split. */
static uint32_t best_split_of(const tree_item *items, const uint16_t *order, uint32_t count,
                              float *best_cost)
{
    float cost_from[MOST_TO_SWEEP];
    tree_box box = empty_box;
    for (uint32_t i = count - 1; i > 0; i--) {
        grow_box(&box, items[order[i]].box.mins, items[order[i]].box.maxs);
        cost_from[i] = packs_cost(&box, count - i);
    }
    box = empty_box;
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++) {
        grow_box(&box, items[order[i - 1]].box.mins, items[order[i - 1]].box.maxs);
        float cost = packs_cost(&box, i) + cost_from[i];
        best = cost < *best_cost ? i : best;
        *best_cost = cost < *best_cost ? cost : *best_cost;
    }
    return best;
}

/* Partitions every order as the one along `axis` is split at `split`. Each part stays sorted. */
static void partition_orders(pack_sweep *sweep, uint32_t first, uint32_t count, int axis,
                             uint32_t split)
{
    bool is_first[MOST_TO_SWEEP];
    for (uint32_t i = 0; i < count; i++)
        is_first[sweep->orders[axis][first + i]] = i < split;
    for (int other = 0; other < 3; other++) {
        uint16_t *order = sweep->orders[other] + first, partitioned[MOST_TO_SWEEP];
        uint32_t next[2] = {split, 0};
        for (uint32_t i = 0; i < count; i++)
            partitioned[next[is_first[order[i]]]++] = order[i];
        memcpy(order, partitioned, count * sizeof *order);
    }
}

static void sweep_part(pack_sweep *sweep, uint32_t first, uint32_t count)
{
    const tree_item *items = sweep->range.items;
    float best_cost = FLT_MAX;
    if (count <= HULL_PACK_WIDTH) {
        tree_box box = empty_box;
        for (uint32_t i = first; i < first + count; i++)
            grow_box(&box, items[sweep->orders[0][i]].box.mins,
                     items[sweep->orders[0][i]].box.maxs);
        best_cost = WORTH_ANOTHER_PACK * padded_area(&box);
    }
    uint32_t split = 0;
    int split_axis = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t better = best_split_of(items, sweep->orders[axis] + first, count, &best_cost);
        split = better > 0 ? better : split;
        split_axis = better > 0 ? axis : split_axis;
    }
    if (split == 0) {
        sweep->range.sizes[first] = (uint8_t)count;
        return;
    }
    partition_orders(sweep, first, count, split_axis, split);
    sweep_part(sweep, first, split);
    sweep_part(sweep, first + split, count - split);
}

static void sweep_range(void *ranges, size_t index)
{
    const pack_range range = ((const pack_range *)ranges)[index];
    pack_sweep sweep = {.range = range};
    for (int axis = 0; axis < 3; axis++) {
        sweep_key keys[MOST_TO_SWEEP];
        for (uint32_t i = 0; i < range.count; i++)
            keys[i] =
                (sweep_key){range.items[i].keys[axis], range.items[i].keys[axis == 0], (uint16_t)i};
        qsort(keys, range.count, sizeof *keys, compare_keys);
        for (uint32_t i = 0; i < range.count; i++)
            sweep.orders[axis][i] = keys[i].place;
    }
    sweep_part(&sweep, 0, range.count);
    tree_item sorted[MOST_TO_SWEEP];
    for (uint32_t i = 0; i < range.count; i++)
        sorted[i] = range.items[sweep.orders[0][i]];
    memcpy(range.items, sorted, range.count * sizeof *sorted);
}

static void list_ranges(pack_range range, uint32_t depth, pack_range **ranges)
{
    if (range.count <= MOST_TO_SWEEP) {
        arrput(*ranges, range);
        return;
    }
    uint32_t split = split_items(range.items, range.count, depth);
    list_ranges((pack_range){range.items, range.sizes, split}, depth + 1, ranges);
    list_ranges((pack_range){range.items + split, range.sizes + split, range.count - split},
                depth + 1, ranges);
}

void group_in_packs(tree_item *items, uint32_t count, uint8_t *sizes, uint32_t threads)
{
    pack_range *ranges = NULL;
    list_ranges((pack_range){items, sizes, count}, 0, &ranges);
    parallel_for(arrlenu(ranges) < FEWEST_TO_SHARE ? 1 : threads, arrlenu(ranges), sweep_range,
                 ranges);
    arrfree(ranges);
}
