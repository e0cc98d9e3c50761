/* A glTF file's materials: one for each texture and way of drawing it, with its image if found. */
#ifndef HULLDUMP_GLTF_MATERIALS_H
#define HULLDUMP_GLTF_MATERIALS_H

#include "glb.h"
#include "mapcc/textures/finder.h"
#include "records.h"

typedef struct gltf_image {
    uint32_t texture;       /* Or HULL_NONE. */
    uint16_t width, height; /* Zero if it was not found. */
    bool has_holes, is_translucent;
} gltf_image;

/* It points into itself, so it must stay in place. */
typedef struct gltf_materials {
    glb *file;
    const records *hull;
    mapcc_options options;
    diagnostics messages;
    source_set sources;
    texture_finder finder;
    intern_table keys, image_names;
    gltf_image *images; /* stb_ds array, one for each name. */
    uint32_t missing_count, no_palette_count;
} gltf_materials;

void gltf_materials_start(gltf_materials *materials, glb *file, const records *hull,
                          mapcc_paths textures);

/* Returns the group's material. `scales` gets what its u and v must be multiplied by. */
uint32_t gltf_material_of(gltf_materials *materials, const hull_mesh_group *group, float scales[2]);

/* Prints what went wrong, if anything. Returns false after an error. */
bool gltf_materials_finish(gltf_materials *materials);

#endif
