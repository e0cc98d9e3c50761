/* Gives each texture its contents and its surface, from the game, its scripts and the rules. */
#ifndef MAPCC_LEVEL_PALETTE_H
#define MAPCC_LEVEL_PALETTE_H

#include "rules.h"
#include "shaders.h"
#include "sources.h"

/* What a face with some texture and some numbers is made of. */
typedef struct paint {
    uint32_t contents;
    uint32_t added_contents; /* Given to the whole brush, whichever face decides the rest. */
    face_role role;
    uint32_t surface;
} paint;

typedef struct palette {
    game_id game;
    const rule_set *rules;
    source_set *sources;
    shader_set shaders;
    intern_table names;
    struct palette_texture *textures; /* stb_ds array, one for each name. */
    intern_table surface_keys;
    level_surface *surfaces; /* stb_ds array. */
} palette;

/* Reads the scripts that the options point at. Returns false after an error. */
bool palette_start(palette *paints, game_id game, const rule_set *rules, source_set *sources);

/* The palette's number for a name. */
uint32_t palette_texture(palette *paints, const char *name);

/* `face` gives Quake 2's numbers, and may be NULL. `place` is for messages about the texture. */
paint palette_paint(palette *paints, uint32_t texture, const map_face *face, source_place place);

/* A mesh is solid unless a rule or a script names its material: an artist who calls one
 * "skyscraper" or "clip" does not have the game's tool textures in mind. */
paint palette_paint_mesh(palette *paints, const char *name, source_place place);

#endif
