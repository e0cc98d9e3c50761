/* Finds spawn points where the player would start stuck. */
#ifndef MAPCC_BAKE_SPAWNS_H
#define MAPCC_BAKE_SPAWNS_H

#include "base/diagnostics.h"
#include "level/level.h"

/* Warns of each spawn point where the player's box is inside the world of the finished hull. */
void check_spawn_points(const level *source, const void *hull, size_t size, diagnostics *messages);

#endif
