#include "grid.h"

#include "base/heap.h"
#include "src/file/records.h"

#include <string.h>

enum {
    /* Fewer fit in a tree of two levels. */
    FEWEST_LEAVES = 32,
    /* How far a cell's list reaches into the next cells. The box around a short move must fit in
     * it, and a ray has at least this much ahead of it. More lists each leaf in more cells. */
    OVERHANG_UNITS = 160,
    /* With finer steps, and so smaller cells, a ray crosses too many. */
    FINEST_STEP = 2,
    /* Coarser steps than this list too much to beat the tree. */
    COARSEST_STEP = 16,
    /* The grid's share of the file. */
    BYTES_FOR_EACH_BRUSH = 200,
    BYTES_FOR_EACH_PACK = 200,
    /* The table of cells may take one part in this many of that, and the lists the rest. */
    CELL_TABLE_PARTS = 4,
    /* There is no grid if more than one used cell in this many is too full to list. */
    CELLS_PER_CROWDED = 5
};

/* A leaf's bounds in steps from the grid's origin, and the cells that list it. Both inclusive. */
typedef struct leaf_extent {
    int32_t first_step[3], last_step[3];
    uint32_t first_cell[3], last_cell[3];
} leaf_extent;

typedef struct grid_plan {
    hull_file_grid grid;
    const tree_item *leaves;
    uint32_t leaf_count;
    size_t budget; /* In bytes. */
    leaf_extent *extents;
    size_t cell_count;
    uint32_t *counts; /* Of the leaves in each cell. */
} grid_plan;

static uint8_t clamp_to_byte(int32_t value)
{
    return (uint8_t)(value < 0 ? 0 : value > UINT8_MAX ? UINT8_MAX : value);
}

/* Queries carry a margin, so a step that the bounds only touch need not be counted. */
static leaf_extent extent_of(const hull_file_grid *grid, const tree_box *box)
{
    dvec3 mins = dvec_load(box->mins), maxs = dvec_load(box->maxs);
    leaf_extent extent;
    for (int axis = 0; axis < 3; axis++) {
        double high = (maxs.at[axis] - grid->origin[axis]) * grid->steps_per_unit;
        int32_t first = (int32_t)((mins.at[axis] - grid->origin[axis]) * grid->steps_per_unit);
        int32_t last = (int32_t)high - ((int32_t)high == high);
        extent.first_step[axis] = first;
        extent.last_step[axis] = last;
        extent.first_cell[axis] = (uint32_t)(first - (int32_t)grid->overhang) / HULL_CELL_STEPS;
        extent.last_cell[axis] = (uint32_t)last / HULL_CELL_STEPS;
    }
    return extent;
}

static size_t cell_index(const hull_file_grid *grid, const uint32_t cell[3])
{
    return ((size_t)cell[2] * grid->size[1] + cell[1]) * grid->size[0] + cell[0];
}

/* Steps through the cells that list a leaf, from first_cell. Returns false after the last. */
static bool next_cell(const leaf_extent *extent, uint32_t cell[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (++cell[axis] <= extent->last_cell[axis])
            return true;
        cell[axis] = extent->first_cell[axis];
    }
    return false;
}

static uint32_t groups_for(uint32_t leaves)
{
    return (leaves + HULL_GROUP_WIDTH - 1) / HULL_GROUP_WIDTH;
}

/* Counts what each cell would list. Returns false, sooner, if that is plainly too much. */
static bool plan_grid(const solid_set *set, uint32_t step, grid_plan *plan)
{
    hull_file_grid *grid = &plan->grid;
    grid->steps_per_unit = 1 / (float)step;
    grid->overhang = OVERHANG_UNITS / step;
    double cells = 1, entries = 0, budget = (double)plan->budget;
    for (int axis = 0; axis < 3; axis++) {
        /* On whole steps, so that a floor drawn on the editor's grid ends where a step does. */
        grid->origin[axis] =
            (float)((floor(set->models[0].mins[axis] / (double)step) - grid->overhang - 1) * step);
        double steps = ((double)set->models[0].maxs[axis] - grid->origin[axis]) / step;
        grid->size[axis] = (uint32_t)(steps / HULL_CELL_STEPS) + 1;
        cells *= grid->size[axis];
    }
    for (uint32_t i = 0; i < plan->leaf_count; i++) {
        leaf_extent *extent = &plan->extents[i];
        *extent = extent_of(grid, &plan->leaves[i].box);
        double listed = 1;
        for (int axis = 0; axis < 3; axis++)
            listed *= extent->last_cell[axis] - extent->first_cell[axis] + 1;
        entries += listed;
    }
    if (cells * sizeof(uint32_t) > budget / CELL_TABLE_PARTS ||
        entries / HULL_GROUP_WIDTH * sizeof(hull_file_grid_group) > budget)
        return false;

    plan->cell_count = (size_t)cells;
    plan->counts = heap_zeros(plan->cell_count, sizeof *plan->counts);
    for (uint32_t i = 0; i < plan->leaf_count; i++) {
        const leaf_extent *extent = &plan->extents[i];
        uint32_t cell[3] = {extent->first_cell[0], extent->first_cell[1], extent->first_cell[2]};
        do
            plan->counts[cell_index(grid, cell)]++;
        while (next_cell(extent, cell));
    }
    return true;
}

/* The fewest leaves that a listed cell may have, for the lists to fit their budget. The emptiest
 * cells go first: they are mostly sky and void, and there the tree has little to search. */
static uint32_t fewest_worth_listing(const grid_plan *plan)
{
    uint64_t groups_by_count[HULL_MOST_IN_CELL + 1] = {0};
    for (size_t i = 0; i < plan->cell_count; i++) {
        if (plan->counts[i] <= HULL_MOST_IN_CELL)
            groups_by_count[plan->counts[i]] += groups_for(plan->counts[i]);
    }
    uint64_t bytes = plan->cell_count * sizeof(uint32_t);
    for (uint32_t count = HULL_MOST_IN_CELL; count > 0; count--) {
        bytes += groups_by_count[count] * sizeof(hull_file_grid_group);
        if (bytes > plan->budget)
            return count + 1;
    }
    return 1;
}

/* Puts a leaf in place `at` of a list with room for `width`. */
static void list_leaf(hull_file_grid_group *groups, size_t width, size_t at,
                      const leaf_extent *extent, const uint32_t cell[3], uint32_t leaf)
{
    uint8_t *rows = (uint8_t *)groups;
    uint32_t *leaves = (uint32_t *)(void *)(rows + HULL_LIST_ROWS * width);
    if (at == 0) {
        memset(rows, UINT8_MAX, HULL_LIST_ROWS * width);
        for (size_t i = width - HULL_GROUP_WIDTH; i < width; i++)
            leaves[i] = leaf;
    }
    leaves[at] = leaf;
    for (size_t axis = 0; axis < 3; axis++) {
        int32_t base = (int32_t)cell[axis] * HULL_CELL_STEPS;
        rows[2 * axis * width + at] = clamp_to_byte(extent->first_step[axis] - base);
        rows[(2 * axis + 1) * width + at] =
            clamp_to_byte(UINT8_MAX - (extent->last_step[axis] - base));
    }
}

static void write_grid(const grid_plan *plan, section_data **sections)
{
    uint32_t *cells = heap_array(plan->cell_count + 1, sizeof *cells);
    uint32_t group_count = 0, fewest = fewest_worth_listing(plan);
    for (size_t i = 0; i < plan->cell_count; i++) {
        uint32_t count = plan->counts[i];
        bool is_listed = count == 0 || (count >= fewest && count <= HULL_MOST_IN_CELL);
        cells[i] = is_listed ? group_count : group_count | HULL_CELL_UNLISTED;
        group_count += is_listed ? groups_for(count) : 0;
        plan->counts[i] = 0;
    }
    cells[plan->cell_count] = group_count;

    hull_file_grid_group *groups = heap_array(group_count + (size_t)1, sizeof *groups);
    groups[group_count] = (hull_file_grid_group){0};
    for (uint32_t i = 0; i < plan->leaf_count; i++) {
        const leaf_extent *extent = &plan->extents[i];
        uint32_t cell[3] = {extent->first_cell[0], extent->first_cell[1], extent->first_cell[2]};
        do {
            size_t index = cell_index(&plan->grid, cell);
            size_t width = (size_t)((cells[index + 1] & ~HULL_CELL_UNLISTED) - cells[index]) *
                           HULL_GROUP_WIDTH;
            if (!(cells[index] & HULL_CELL_UNLISTED))
                list_leaf(&groups[cells[index]], width, plan->counts[index]++, extent, cell,
                          plan->leaves[i].id);
        } while (next_cell(extent, cell));
    }
    hull_file_grid *grid = heap_array(1, sizeof *grid);
    *grid = plan->grid;
    add_section(sections, HULL_SECTION_GRID, grid, 1, sizeof *grid);
    add_section(sections, HULL_SECTION_GRID_CELLS, cells, plan->cell_count + 1, sizeof *cells);
    add_section(sections, HULL_SECTION_GRID_GROUPS, groups, group_count + (size_t)1,
                sizeof *groups);
}

/* Where many cells are too full to list, as on fine terrain, the grid is only a detour. */
static bool is_mostly_crowded(const grid_plan *plan)
{
    size_t used = 0, crowded = 0;
    for (size_t i = 0; i < plan->cell_count; i++) {
        used += plan->counts[i] > 0;
        crowded += plan->counts[i] > HULL_MOST_IN_CELL;
    }
    return crowded > used / CELLS_PER_CROWDED;
}

void add_grid_sections(const solid_set *set, const leaf_set *leaves, section_data **sections)
{
    grid_plan plan = {.leaves = leaves->items, .leaf_count = leaves->runs[0].count};
    for (uint32_t i = 0; i < plan.leaf_count; i++)
        plan.budget += plan.leaves[i].id & HULL_PACKED ? BYTES_FOR_EACH_PACK : BYTES_FOR_EACH_BRUSH;
    if (plan.leaf_count < FEWEST_LEAVES)
        return;
    plan.extents = heap_array(plan.leaf_count, sizeof *plan.extents);
    for (uint32_t step = FINEST_STEP; step <= COARSEST_STEP; step *= 2) {
        if (plan_grid(set, step, &plan)) {
            if (!is_mostly_crowded(&plan))
                write_grid(&plan, sections);
            break;
        }
    }
    heap_free(plan.extents);
    heap_free(plan.counts);
}
