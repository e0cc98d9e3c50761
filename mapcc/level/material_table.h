/* Gives each face its contents and its surface, from the rules and the files that they draw on.
 * Each distinct face is worked out once. */
#ifndef MAPCC_LEVEL_MATERIAL_TABLE_H
#define MAPCC_LEVEL_MATERIAL_TABLE_H

#include "level.h"
#include "parse/document.h"
#include "shaders.h"

/* Where a face is. Rules may ask. */
enum face_context {
    FACE_IN_WORLD = 1,
    FACE_IS_FIRST = 2,
    FACE_IN_MESH = 4,
    FACE_HAS_NUMBERS = 8,
    FACE_CONTEXT_COUNT = 16
};

typedef struct material_key {
    uint32_t texture, context;
    uint32_t content_flags, surface_flags;
} material_key;

/* It lasts as long as the heap. */
typedef struct material {
    face_meaning meaning; /* First, so that a pointer to it leads back to the material. */
    uint32_t surface;
    material_key key;
} material;

/* Pointers to records are stb_ds arrays. */
typedef struct material_table {
    const rule_set *rules;
    source_set *sources;
    shader_set shaders;
    uint32_t content_mask, surface_mask; /* The flag bits that some rule asks about. */
    intern_table names;
    struct texture_entry *textures; /* One for each name. */
    intern_table keys;
    const material **materials; /* One for each key. */
    intern_table surface_keys;
    level_surface *surfaces;
    const face_meaning **faces; /* Of the brush last described. */
} material_table;

/* Reads the scripts that the options point at. Returns false after an error. */
bool materials_start(material_table *materials, const rule_set *rules, source_set *sources);

/* Returns the table's number for each name, on the heap. */
uint32_t *materials_add_textures(material_table *materials, const intern_table *names);

/* For a patch or a mesh. `place` is for messages about the texture. */
const material *material_of_surface(material_table *materials, uint32_t texture, uint32_t context,
                                    source_place place);

/* `textures` is from materials_add_textures. A face with no plane has no say. */
brush_meaning materials_of_brush(material_table *materials, const uint32_t *textures,
                                 const map_brush *brush, bool is_in_world);

/* Of a face of the brush last described. */
static inline const material *brush_material(const material_table *materials, uint32_t face)
{
    return (const material *)materials->faces[face];
}

#endif
