/* Settles whose conventions a map follows: a game's, with the user's rules laid over them. */
#ifndef MAPCC_LEVEL_CONVENTIONS_H
#define MAPCC_LEVEL_CONVENTIONS_H

#include "parse/document.h"
#include "parse/sources.h"
#include "rules/rules.h"

/* Parses the main map and the rules that go with it. Returns false after an error. */
bool read_map_and_conventions(source_set *sources, map_document *document, rule_set *rules);

/* Goes by the editor's comment, the grammar, and then what the map is full of. Warns if the
 * evidence is weak and another game would give some face other contents. In detect.c. */
const char *detect_game(const map_document *document, diagnostics *messages);

#endif
