/* A binary glTF 2.0 file in the making: its JSON's lists, and the bytes that they point into. */
#ifndef HULLDUMP_GLB_H
#define HULLDUMP_GLB_H

#include "common/json.h"

typedef enum glb_list {
    GLB_NODES,
    GLB_MESHES,
    GLB_MATERIALS,
    GLB_TEXTURES,
    GLB_IMAGES,
    GLB_ACCESSORS,
    GLB_BUFFER_VIEWS,
    GLB_LIST_COUNT
} glb_list;

/* Start from {0}. */
typedef struct glb {
    output lists[GLB_LIST_COUNT], data;
    json writers[GLB_LIST_COUNT];
    uint32_t counts[GLB_LIST_COUNT];
    uint32_t *roots; /* stb_ds array: the scene's nodes. */
} glb;

/* Opens a list's next object, for the caller to fill and end. `index` may be NULL. */
json *glb_begin(glb *file, glb_list list, uint32_t *index);

/* These return an accessor, but for the last, which returns a texture. */
uint32_t glb_add_floats(glb *file, const float *numbers, uint32_t count, uint32_t width);
uint32_t glb_add_indices(glb *file, const uint32_t *indices, uint32_t count);
uint32_t glb_add_image(glb *file, const char *name, const char *mime_type, const void *bytes,
                       size_t size);

/* Frees the file's parts. Returns false, and writes nothing, if it would pass 4 GB. */
bool glb_finish(glb *file, output *out);

#endif
