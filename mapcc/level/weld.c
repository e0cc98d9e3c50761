#include "weld.h"

#include "base/heap.h"

enum {
    CELLS_PER_UNIT = 64
};

struct welded_point {
    dvec3 point;
    uint32_t earlier; /* In the same cell, or INTERN_ABSENT. */
};

/* Round numbers are at the centres of cells, so that most searches look in only one. */
static int32_t cell_of(double coordinate)
{
    return (int32_t)floor(coordinate * CELLS_PER_UNIT + 0.5);
}

static bool find_in_cell(const weld_set *set, const int32_t key[3], dvec3 *point)
{
    uint32_t cell = intern_find(&set->cells, key, 3 * sizeof *key);
    for (uint32_t i = cell == INTERN_ABSENT ? cell : set->latest[cell]; i != INTERN_ABSENT;
         i = set->points[i].earlier) {
        if (dvec_reach(dvec_sub(set->points[i].point, *point)) <= WELD_DISTANCE) {
            *point = set->points[i].point;
            return true;
        }
    }
    return false;
}

bool weld_find(const weld_set *set, dvec3 *point)
{
    int32_t low[3], high[3], key[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cell_of(point->at[axis] - WELD_DISTANCE);
        high[axis] = cell_of(point->at[axis] + WELD_DISTANCE);
    }
    for (key[0] = low[0]; key[0] <= high[0]; key[0]++)
        for (key[1] = low[1]; key[1] <= high[1]; key[1]++)
            for (key[2] = low[2]; key[2] <= high[2]; key[2]++)
                if (find_in_cell(set, key, point))
                    return true;
    return false;
}

void weld_point(weld_set *set, dvec3 *point)
{
    if (weld_find(set, point))
        return;
    int32_t key[] = {cell_of(point->x), cell_of(point->y), cell_of(point->z)};
    uint32_t cell = intern_add(&set->cells, key, sizeof key);
    if (cell == arrlenu(set->latest))
        arrput(set->latest, INTERN_ABSENT);
    arrput(set->points, ((struct welded_point){*point, set->latest[cell]}));
    set->latest[cell] = (uint32_t)arrlenu(set->points) - 1;
}
