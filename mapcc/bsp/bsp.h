/* The BSP stage: partitions the world, floods it and reports a leak. docs/bsp.md describes it. */
#ifndef MAPCC_BSP_H
#define MAPCC_BSP_H

#include "bake.h"
#include "bake/solids.h"
#include "bake/writer.h"

/* Uses up the exact brushes, and `*sections` must already make a hull. Sets the seal and the trail
 * in `baked`. Returns false after an error. */
bool add_bsp_sections(const level *source, solid_set *solids, const bake_options *options,
                      diagnostics *messages, section_data **sections, baked_hull *baked);

/* Warns of each spawn point where the player's box is inside the world of the finished hull. */
void check_spawn_points(const level *source, const baked_hull *baked, diagnostics *messages);

#endif
