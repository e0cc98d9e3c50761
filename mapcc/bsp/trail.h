/* Turns a leak into a short line that a mapper can follow: the editor's point file. */
#ifndef MAPCC_BSP_TRAIL_H
#define MAPCC_BSP_TRAIL_H

#include "flood.h"

typedef struct leak {
    uint32_t entity;
    dvec3 exit;
    dvec3 *trail; /* stb_ds array of at least two points, each exact in floats. */
} leak;

/* There must be an escapee. `triangles` is as for find_route. */
leak trace_leak(const bsp_tree *tree, const portal_batch *batches, const occupant *escapees,
                const hull_world *triangles);

#endif
