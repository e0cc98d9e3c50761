/* Checks and measures a level's brushes and triangles. */
#ifndef MAPCC_BAKE_SOLIDS_H
#define MAPCC_BAKE_SOLIDS_H

#include "base/diagnostics.h"
#include "solid_set.h"

/* Drops broken brushes with a warning. Returns false after an error. */
bool solids_build(const level *source, bool keep_exact, uint32_t threads, diagnostics *messages,
                  solid_set *set);
void solids_free_exact(solid_set *set);
void solids_free(solid_set *set);

#endif
