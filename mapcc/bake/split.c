#include "split.h"

#include <math.h>

enum {
    MOST_BINS = 32
};

tree_item item_of(tree_box box, uint32_t id, uint32_t contents)
{
    tree_item item = {.box = box, .id = id, .contents = contents};
    for (int axis = 0; axis < 3; axis++)
        item.keys[axis] = box.mins[axis] + box.maxs[axis];
    item.keys[3] = sqrtf(padded_area(&box));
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
        /* Just under `used`, so that the greatest key falls in the last bin. */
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

uint32_t split_items(tree_item *items, uint32_t count, uint32_t depth)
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
