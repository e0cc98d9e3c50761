#include "flood.h"

#include "base/disjoint_sets.h"
#include "base/heap.h"
#include "base/text.h"
#include "locate.h"

#include <string.h>

/* In tolerances: how far an entity that stands on a floor is lifted to get it into the open. */
#define FLOOR_LIFT 8.0
/* Further out, a float could not hold the next point of a trail. */
#define FURTHEST_ENTITY 1e8

/* Wide portals join whatever they lead to. A cell too thin to have one still needs a space, so
 * narrow portals then join such cells to a neighbour, but never join two wide ones. */
static void join_cells(const portal_batch *batches, double least_width, bool through_wide,
                       uint32_t *leaders, bool *is_wide)
{
    for (size_t batch = 0; batch < arrlenu(batches); batch++) {
        for (size_t i = 0; i < arrlenu(batches[batch].portals); i++) {
            const portal *opening = &batches[batch].portals[i];
            if ((opening->width >= least_width) != through_wide)
                continue;
            uint32_t a = sets_leader(leaders, opening->cells[0]);
            uint32_t b = sets_leader(leaders, opening->cells[1]);
            if (!through_wide && is_wide[a] && is_wide[b])
                continue;
            bool is_either_wide = through_wide || is_wide[a] || is_wide[b];
            is_wide[sets_join(leaders, a, b)] = is_either_wide;
        }
    }
}

static uint32_t *group_cells(const bsp_tree *tree, const portal_batch *batches)
{
    size_t count = cell_number_limit(tree);
    uint32_t *leaders = sets_new(count);
    bool *is_wide = heap_zeros(count, sizeof *is_wide);
    join_cells(batches, LEAST_PORTAL_WIDTH * tree->tolerance, true, leaders, is_wide);
    join_cells(batches, LEAST_PORTAL_WIDTH * tree->tolerance, false, leaders, is_wide);
    heap_free(is_wide);
    return leaders;
}

static bool floods(const level *source, uint32_t entity)
{
    return source->entities[entity].is_point &&
           dvec_reach(source->entities[entity].origin) < FURTHEST_ENTITY &&
           !is_switched_on(level_value(source, entity, "_lightgrid_hint")) &&
           !is_switched_on(level_value(source, entity, "_nofill")) &&
           !is_switched_on(level_value(source, entity, "noflood"));
}

/* Returns false for an entity that is in a wall, or on one, where either side could be meant. */
static bool place_entity(const level *source, const bsp_tree *tree, uint32_t entity,
                         occupant *found)
{
    for (int lifted = 0; lifted < 2; lifted++) {
        dvec3 position = source->entities[entity].origin;
        position.z += lifted * FLOOR_LIFT * tree->tolerance;
        position = dvec_from(dvec_round(position));
        if (segment_is_open(tree, position, position, tree->tolerance)) {
            *found = (occupant){entity, cell_at(tree, position), position, lifted};
            return true;
        }
    }
    return false;
}

static occupant *find_occupants(const level *source, const bsp_tree *tree)
{
    occupant *occupants = NULL, found;
    for (uint32_t entity = 0; entity < arrlenu(source->entities); entity++)
        if (floods(source, entity) && place_entity(source, tree, entity, &found))
            arrput(occupants, found);
    return occupants;
}

static hull_file_space *space_holding(flood *result, uint32_t *leaders, uint32_t cell)
{
    uint32_t *space = &result->space_of_cell[sets_leader(leaders, cell)];
    if (*space == HULL_NONE) {
        *space = (uint32_t)arrlenu(result->spaces);
        hull_file_space empty = {
            {FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}, .first_entity = HULL_NONE};
        arrput(result->spaces, empty);
    }
    result->space_of_cell[cell] = *space;
    return &result->spaces[*space];
}

static void extend_space(hull_file_space *space, dvec3 mins, dvec3 maxs)
{
    for (int axis = 0; axis < 3; axis++) {
        space->mins[axis] = (float)dmin(space->mins[axis], mins.at[axis]);
        space->maxs[axis] = (float)dmax(space->maxs[axis], maxs.at[axis]);
    }
}

static bool is_unplaced(const level *source, const occupant *asked)
{
    return dvec_reach(source->entities[asked->entity].origin) == 0 &&
           !level_is_spawn_point(source, asked->entity);
}

/* Other compilers pass over an entity that was left at 0 0 0, so it is no sign of a leak unless the
 * map has nothing else to go by. */
static void drop_unplaced_escapees(const level *source, uint32_t *leaders, occupant **list)
{
    occupant *occupants = *list;
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(occupants); i++)
        if (!is_unplaced(source, &occupants[i]) ||
            sets_leader(leaders, occupants[i].cell) != sets_leader(leaders, CELL_BEYOND))
            occupants[kept++] = occupants[i];
    if (kept > 0)
        arrsetlen(*list, kept);
}

/* Released maps have lights that lie exactly on a roof. So an entity on a surface makes a leak only
 * in a map that has nothing better to go by. */
static void add_occupants(const level *source, flood *result, uint32_t *leaders,
                          const occupant *occupants)
{
    bool any_in_the_open = false;
    for (size_t i = 0; i < arrlenu(occupants); i++)
        any_in_the_open |= !occupants[i].is_lifted;
    for (size_t i = 0; i < arrlenu(occupants); i++) {
        hull_file_space *space = space_holding(result, leaders, occupants[i].cell);
        if (space == result->spaces) {
            if (occupants[i].is_lifted && any_in_the_open)
                continue;
            arrput(result->escapees, occupants[i]);
        } else {
            result->has_sealed_spawn_point |= level_is_spawn_point(source, occupants[i].entity);
        }
        if (space->entity_count++ == 0)
            space->first_entity = occupants[i].entity;
        result->occupant_count++;
    }
}

flood flood_spaces(const level *source, const bsp_tree *tree, const portal_batch *batches)
{
    uint32_t *leaders = group_cells(tree, batches);
    flood result = {.space_of_cell = heap_array(cell_number_limit(tree), sizeof(uint32_t))};
    memset(result.space_of_cell, 0xFF, cell_number_limit(tree) * sizeof(uint32_t));
    extend_space(space_holding(&result, leaders, CELL_BEYOND), tree->box.mins, tree->box.maxs);

    occupant *occupants = find_occupants(source, tree);
    drop_unplaced_escapees(source, leaders, &occupants);
    add_occupants(source, &result, leaders, occupants);
    arrfree(occupants);
    for (size_t batch = 0; batch < arrlenu(batches); batch++) {
        for (size_t i = 0; i < arrlenu(batches[batch].cells); i++) {
            const open_cell *cell = &batches[batch].cells[i];
            extend_space(space_holding(&result, leaders, cell->number),
                         dvec_from(cell->bounds.mins), dvec_from(cell->bounds.maxs));
        }
    }
    heap_free(leaders);
    return result;
}
