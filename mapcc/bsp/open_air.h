/* Tells a level that is outdoors on purpose from an enclosed one with a hole in it. */
#ifndef MAPCC_BSP_OPEN_AIR_H
#define MAPCC_BSP_OPEN_AIR_H

#include "flood.h"

/* There must be an escapee. In doubt the answer is no, since that only costs a warning. */
bool is_open_air(const level *source, const hull_world *world, const flood *spaces);

#endif
