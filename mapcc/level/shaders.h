/* Quake 3's shader scripts and Doom 3's material scripts, for what they say about collision. */
#ifndef MAPCC_LEVEL_SHADERS_H
#define MAPCC_LEVEL_SHADERS_H

#include "games.h"

/* Start from {0}. */
typedef struct shader_set {
    intern_table names;        /* In lower case, without "textures/". */
    texture_meaning *meanings; /* stb_ds array, one for each name. */
} shader_set;

/* The first definition of a name counts. Games load scripts that have faults, so a fault here is a
 * warning, and the shaders before it are kept. */
void shaders_parse(const char *text, size_t size, uint32_t file, game_id game,
                   diagnostics *messages, shader_set *shaders);

bool shaders_find(const shader_set *shaders, const char *texture, texture_meaning *result);

#endif
