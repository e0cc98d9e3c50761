/* Quake 3's shader scripts and Doom 3's material scripts, for what they say about collision and
 * images. */
#ifndef MAPCC_LEVEL_SHADERS_H
#define MAPCC_LEVEL_SHADERS_H

#include "parse/scanner.h"
#include "parse/sources.h"
#include "rules/faces.h"

typedef struct shader {
    const rule **parms; /* As in face_facts. */
    token image;        /* What the editor shows, or failing that its first stage's. */
} shader;

/* Start from {0}. */
typedef struct shader_set {
    intern_table names; /* In lower case, without "textures/". */
    shader *shaders;    /* stb_ds array, one for each name. */
    bool marks_props;   /* Some shader makes a prop collide. */
} shader_set;

/* The first definition of a name counts. Games load scripts that have faults, so a fault here is a
 * warning, and the shaders before it are kept. */
void shaders_parse(source_file script, uint32_t file, const rule_set *rules, diagnostics *messages,
                   shader_set *shaders);

/* Reads a script, or the scripts in a folder or under it. In shader_files.c. */
void shaders_read(source_set *sources, const char *path, const rule_set *rules,
                  shader_set *shaders);

/* Fills in what the scripts say of `facts->texture`. */
void shaders_look_up(const shader_set *shaders, face_facts *facts);

/* The name of a texture's image, without its extension, or "" if no script gives one. */
const char *shaders_find_image(const shader_set *shaders, const char *texture);

#endif
