/* The shortest way through the portals from an entity to the outside. */
#ifndef MAPCC_BSP_ROUTE_H
#define MAPCC_BSP_ROUTE_H

#include "flood.h"

typedef struct route {
    const occupant *escapee;
    const portal **portals; /* stb_ds array, in order. The last is on a side of the tree's box. */
} route;

/* `triangles` is a world whose triangles are better not crossed, or NULL. Gives no portals for an
 * entity with nothing between it and the box, or already beyond it. */
route find_route(const bsp_tree *tree, const portal_batch *batches, const occupant *escapees,
                 const hull_world *triangles);

bool crosses_triangle(const hull_world *triangles, dvec3 from, dvec3 to);

#endif
