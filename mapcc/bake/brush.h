/* Rounds a brush's exact shape to the records that the runtime reads, and adds its bevels. */
#ifndef MAPCC_BAKE_BRUSH_H
#define MAPCC_BAKE_BRUSH_H

#include "level/polytope.h"
#include "solid_set.h"

/* Fills in the solid's brush and the detail's runs, and appends to the set's blocks, corners and
 * edges. `faces` are those whose planes made `shape`. The result never lies inside the true
 * brush. */
void brush_round(const polytope *shape, const level_face *faces, solid_set *set,
                 hull_file_solid *solid, hull_file_detail *detail);

#endif
