/* The sections that hold text: entities and their keys, surfaces, profiles and content names. */
#ifndef MAPCC_BAKE_NAMES_H
#define MAPCC_BAKE_NAMES_H

#include "solids.h"
#include "writer.h"

/* Adds those sections and their strings. Also turns the set's source files into strings, and
 * returns the string of the game's name. */
uint32_t add_name_sections(const level *source, solid_set *set, section_data **sections);

#endif
