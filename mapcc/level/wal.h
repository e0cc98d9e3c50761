/* Quake 2's flag numbers as a texture's file gives them, for faces that have none of their own. */
#ifndef MAPCC_LEVEL_WAL_H
#define MAPCC_LEVEL_WAL_H

#include "parse/sources.h"
#include "rules/faces.h"

/* Seeks a .wal_json or else a .wal for `facts->texture`, and fills in the numbers if there is one.
 */
void wal_look_up(source_set *sources, face_facts *facts);

#endif
