/* Reading the records of a loaded hull. */
#ifndef HULL_RECORDS_H
#define HULL_RECORDS_H

#include "../base/vector.h"
#include "format.h"

/* The records of a section, such as HULL_RECORDS(world, hull_file_solid, SOLIDS). */
#define HULL_RECORDS(world, type, name) ((const type *)(world)->sections[HULL_SECTION_##name])
#define HULL_COUNT(world, name) ((world)->counts[HULL_SECTION_##name])

/* One cell's list of leaves (format.h). */
typedef struct hull_cell_list {
    const uint8_t *rows;
    const uint32_t *leaves;
    size_t count;
} hull_cell_list;

HULL_INLINE hull_cell_list hull_cell_list_at(const hull_world *world, uint32_t first, uint32_t end)
{
    const uint32_t *words = HULL_RECORDS(world, uint32_t, GRID_GROUPS) +
                            first * (sizeof(hull_file_grid_group) / sizeof *words);
    size_t count = (size_t)(end - first) * HULL_GROUP_WIDTH;
    return (hull_cell_list){(const uint8_t *)words, words + count / sizeof *words * HULL_LIST_ROWS,
                            count};
}

HULL_INLINE hull_aabb hull_stored_bounds(const float mins[3], const float maxs[3])
{
    return (hull_aabb){{mins[0], mins[1], mins[2]}, {maxs[0], maxs[1], maxs[2]}};
}

HULL_INLINE void hull_triangle_bounds(const hull_file_triangle *triangle, dvec3 *mins, dvec3 *maxs)
{
    const float(*corners)[3] = triangle->corners;
    *mins = dvec_min(dvec_min(dvec_load(corners[0]), dvec_load(corners[1])), dvec_load(corners[2]));
    *maxs = dvec_max(dvec_max(dvec_load(corners[0]), dvec_load(corners[1])), dvec_load(corners[2]));
}

HULL_INLINE void hull_solid_bounds(const hull_file_solid *solid, dvec3 *mins, dvec3 *maxs)
{
    if (solid->kind == HULL_SOLID_TRIANGLE) {
        hull_triangle_bounds(&solid->triangle, mins, maxs);
        return;
    }
    *mins = dvec_load(solid->brush.mins);
    *maxs = dvec_load(solid->brush.maxs);
}

/* What a world that is loaded runs on: query/dispatch.c. */
const struct hull_kernels *hull_fastest_kernels(void);

#endif
