/* Sketches what a player would not see: clip, triggers, outlines, and the way out of a leak. */
#ifndef HULLWALK_GUIDES_H
#define HULLWALK_GUIDES_H

#include "game/game.h"
#include "sketch.h"

/* Every solid and shape with any of `contents`, as tinted glass. */
void sketch_volumes(sketch *into, const game *played, uint32_t contents, float blend);
/* The edges of what was hit, and the normal there, with the current pen. */
void sketch_hit(sketch *into, const game *played, const hull_hit *hit, float blend);
void sketch_leak(sketch *into, const mapcc_result *compiled);

#endif
