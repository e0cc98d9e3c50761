#include "weld.h"

#include "base/heap.h"

enum {
    CELL_WIDTH = 8 /* In weld distances. */
};

struct welded_point {
    dvec3 point;
    uint32_t earlier; /* In the same cell, or INTERN_ABSENT. */
};

/* Round numbers are at the centres of cells, so that most searches look in only one. */
static int32_t cell_of(const weld_set *set, double coordinate)
{
    return (int32_t)floor(coordinate / (CELL_WIDTH * set->distance) + 0.5);
}

static uint32_t find_in_cell(const weld_set *set, const int32_t key[3], dvec3 point)
{
    uint32_t cell = intern_find(&set->cells, key, 3 * sizeof *key);
    uint32_t i = cell == INTERN_ABSENT ? cell : set->latest[cell];
    while (i != INTERN_ABSENT && dvec_reach(dvec_sub(set->points[i].point, point)) > set->distance)
        i = set->points[i].earlier;
    return i;
}

static uint32_t move_to_neighbour(const weld_set *set, dvec3 *point)
{
    int32_t low[3], high[3], key[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cell_of(set, point->at[axis] - set->distance);
        high[axis] = cell_of(set, point->at[axis] + set->distance);
    }
    uint32_t found = INTERN_ABSENT;
    for (key[0] = low[0]; key[0] <= high[0]; key[0]++)
        for (key[1] = low[1]; key[1] <= high[1]; key[1]++)
            for (key[2] = low[2]; key[2] <= high[2] && found == INTERN_ABSENT; key[2]++)
                found = find_in_cell(set, key, *point);
    if (found != INTERN_ABSENT)
        *point = set->points[found].point;
    return found;
}

bool weld_find(const weld_set *set, dvec3 *point)
{
    return move_to_neighbour(set, point) != INTERN_ABSENT;
}

uint32_t weld_point(weld_set *set, dvec3 *point)
{
    uint32_t found = move_to_neighbour(set, point);
    if (found != INTERN_ABSENT)
        return found;
    int32_t key[] = {cell_of(set, point->x), cell_of(set, point->y), cell_of(set, point->z)};
    set->cells.record_size = sizeof key;
    uint32_t cell = intern_add(&set->cells, key, sizeof key);
    if (cell == arrlenu(set->latest))
        arrput(set->latest, INTERN_ABSENT);
    arrput(set->points, ((struct welded_point){*point, set->latest[cell]}));
    return set->latest[cell] = (uint32_t)arrlenu(set->points) - 1;
}

void weld_free(weld_set *set)
{
    intern_free(&set->cells);
    arrfree(set->latest);
    arrfree(set->points);
}
