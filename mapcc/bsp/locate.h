/* Questions put to the tree while it is still in the compiler. */
#ifndef MAPCC_BSP_LOCATE_H
#define MAPCC_BSP_LOCATE_H

#include "portals.h"

/* The number of the open cell that holds a point, or HULL_NONE in solid. */
uint32_t cell_at(const bsp_tree *tree, dvec3 point);

/* True only if no solid cell is within `margin` of the segment. Near a sharp corner it may be false
 * even so. */
bool segment_is_open(const bsp_tree *tree, dvec3 from, dvec3 to, double margin);

#endif
