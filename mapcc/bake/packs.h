/* Chooses which triangles go in a pack together. */
#ifndef MAPCC_BAKE_PACKS_H
#define MAPCC_BAKE_PACKS_H

#include "split.h"

/* Reorders the items so that each pack's are together, and sets the first one's entry of `sizes` to
 * their number. */
void group_in_packs(tree_item *items, uint32_t count, uint8_t *sizes, uint32_t threads);

#endif
