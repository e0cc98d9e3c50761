#include "leaves.h"

#include "base/heap.h"
#include "packs.h"
#include "src/file/records.h"

static tree_item item_of_solid(const hull_file_solid *solid, uint32_t id)
{
    dvec3 mins, maxs;
    hull_solid_bounds(solid, &mins, &maxs);
    tree_box box = {{(float)mins.x, (float)mins.y, (float)mins.z},
                    {(float)maxs.x, (float)maxs.y, (float)maxs.z}};
    return item_of(box, id, solid->contents);
}

/* The items' ids are solid numbers, and `packed_base` more is a place in `packed`. */
static void add_pack(leaf_set *leaves, const solid_set *set, const tree_item *items, uint32_t count,
                     uint32_t packed_base)
{
    const hull_file_detail *detail = &set->details[items->id];
    hull_file_pack pack = {.contents = items->contents,
                           .count = count,
                           .source_file = detail->source_file,
                           .source_entity = detail->source_entity};
    uint32_t first_place = (uint32_t)arrlenu(leaves->packs) * HULL_PACK_WIDTH;
    tree_box box = empty_box;
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t number = items[lane].id;
        const hull_file_solid *solid = &set->solids[number];
        for (int i = 0; i < 9; i++)
            pack.corners[i / 3][i % 3][lane] = solid->triangle.corners[i / 3][i % 3];
        pack.surfaces[lane] = (uint16_t)solid->triangle.surface;
        pack.touch[lane] = solid->touch;
        pack.numbers[lane] = number;
        leaves->packed[packed_base + number] =
            (hull_file_packed){first_place + lane, set->details[number].source_line};
        grow_box(&box, items[lane].box.mins, items[lane].box.maxs);
    }
    for (uint32_t lane = count; lane < HULL_PACK_WIDTH; lane++)
        for (int i = 0; i < 9; i++)
            pack.corners[i / 3][i % 3][lane] = HULL_UNUSED_CORNER;
    arrput(leaves->packs, pack);
    arrput(leaves->items, item_of(box, HULL_PACKED + first_place, pack.contents));
}

static bool may_share_a_pack(const solid_set *set, uint32_t a, uint32_t b)
{
    return set->solids[a].contents == set->solids[b].contents &&
           set->details[a].source_file == set->details[b].source_file &&
           set->details[a].source_entity == set->details[b].source_entity;
}

/* Packs a model's triangles, the solids from `first` to `end`, a run of like ones at a time. */
static void add_triangles(leaf_set *leaves, const solid_set *set, uint32_t first, uint32_t end,
                          uint32_t threads)
{
    uint32_t count = end - first, packed_base = (uint32_t)arrlenu(leaves->packed) - first;
    arrsetlen(leaves->packed, arrlenu(leaves->packed) + count);
    tree_item *items = heap_array(count, sizeof *items);
    uint8_t *sizes = heap_zeros(count, sizeof *sizes);
    for (uint32_t i = 0, run = 0; i < count; i++) {
        items[i] = item_of_solid(&set->solids[first + i], first + i);
        if (i + 1 == count || !may_share_a_pack(set, first + i, first + i + 1)) {
            group_in_packs(items + run, i + 1 - run, sizes + run, threads);
            run = i + 1;
        }
    }
    for (uint32_t i = 0; i < count; i += sizes[i])
        add_pack(leaves, set, items + i, sizes[i], packed_base);
    heap_free(items);
    heap_free(sizes);
}

leaf_set leaves_build(solid_set *set, uint32_t threads)
{
    leaf_set leaves = {0};
    arrsetcap(leaves.brushes, set->brush_count);
    arrsetcap(leaves.details, set->brush_count);
    arrsetcap(leaves.items, set->brush_count);
    for (size_t i = 0; i < arrlenu(set->models); i++) {
        hull_file_model *model = &set->models[i];
        model->first_packed = (uint32_t)arrlenu(leaves.packed);
        leaf_run run = {.first = (uint32_t)arrlenu(leaves.items)};
        uint32_t at = model->first_solid, end = at + model->solid_count;
        for (; at < end && set->solids[at].kind == HULL_SOLID_BRUSH; at++) {
            arrput(leaves.items, item_of_solid(&set->solids[at], at - model->first_packed));
            arrput(leaves.brushes, set->solids[at]);
            arrput(leaves.details, set->details[at]);
        }
        if (at < end)
            add_triangles(&leaves, set, at, end, threads);
        run.count = (uint32_t)arrlenu(leaves.items) - run.first;
        arrput(leaves.runs, run);
    }
    return leaves;
}

void leaves_free(leaf_set *leaves)
{
    arrfree(leaves->brushes);
    arrfree(leaves->details);
    arrfree(leaves->packs);
    arrfree(leaves->packed);
    arrfree(leaves->items);
    arrfree(leaves->runs);
}
