/* TrenchBroom's layers and groups are func_group entities, and each member names its parent's id.
 * The default layer is the world. Both functions return an array on the heap, by entity. */
#ifndef MAPCC_LEVEL_LAYERS_H
#define MAPCC_LEVEL_LAYERS_H

#include "parse/document.h"

/* A layer is its own parent, and so is the world. Groups may be each other's, in a damaged map. */
uint32_t *find_parents(const map_document *document);

/* Whether TrenchBroom's export would leave it out. */
bool *find_omitted_entities(const map_document *document, bool keep_all, diagnostics *messages);

#endif
