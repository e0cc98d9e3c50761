/* Chooses the plane that divides a region. */
#ifndef MAPCC_BSP_SPLITTER_H
#define MAPCC_BSP_SPLITTER_H

#include "pieces.h"

/* The region must hold a piece and not be solid. Returns false if the best plane turns out not to
 * divide the cell, which cannot happen once the region has been refreshed. */
bool choose_splitter(const region *whole, double tolerance, plane *cut);

#endif
