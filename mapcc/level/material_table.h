/* Gives each texture its contents and its surface, from the game, its scripts and the rules. */
#ifndef MAPCC_LEVEL_MATERIAL_TABLE_H
#define MAPCC_LEVEL_MATERIAL_TABLE_H

#include "rules.h"
#include "shaders.h"
#include "sources.h"

/* What a face with some texture and some numbers is made of. */
typedef struct material {
    uint32_t contents;
    uint32_t added_contents; /* Given to the whole brush, whichever face decides the rest. */
    face_role role;
    uint32_t surface;
} material;

typedef struct material_table {
    game_id game;
    const rule_set *rules;
    source_set *sources;
    shader_set shaders;
    intern_table names;
    struct texture_entry *textures; /* stb_ds array, one for each name. */
    intern_table surface_keys;
    level_surface *surfaces; /* stb_ds array. */
} material_table;

/* Reads the scripts that the options point at. Returns false after an error. */
bool materials_start(material_table *materials, game_id game, const rule_set *rules,
                     source_set *sources);

/* Returns the table's number for a texture, which is added if it is new. */
uint32_t materials_add_texture(material_table *materials, const char *name);

/* `face` gives Quake 2's numbers, and may be NULL. `place` is for messages about the texture. */
material material_of_face(material_table *materials, uint32_t texture, const map_face *face,
                          source_place place);

/* A mesh is solid unless a rule or a script names its material: an artist who calls one
 * "skyscraper" or "clip" does not have the game's tool textures in mind. */
material material_of_mesh(material_table *materials, const char *name, source_place place);

#endif
