/* The triangles that a game draws, baked by `mapcc --mesh` and read in place. Optional;
 * docs/geometry.md has the details. */
#ifndef HULL_MESH_H
#define HULL_MESH_H

#include "hull.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hull_mesh_vertex {
    hull_vec3 position; /* About the origin of its model. */
    hull_vec3 normal;   /* Unit length. */
    float u, v;         /* In repeats of the texture, from its top left corner. */
} hull_mesh_vertex;

/* One vertex buffer and one index buffer for all models. They point into the hull. */
typedef struct hull_mesh {
    const hull_mesh_vertex *vertices;
    const uint32_t *indices; /* Three for each triangle, anticlockwise from the front. */
    uint32_t vertex_count, index_count, group_count;
    bool is_baked; /* A mesh may be baked and yet empty. */
    uint8_t reserved[19];
    const void *internal[6]; /* Private. */
} hull_mesh;

/* Validates the mesh, which hull_load passes over. `bytes` are those that `world` was loaded from.
 * A hull with no mesh gives HULL_OK and an empty one. After a failure it is empty too. The mesh is
 * good for as long as the bytes are, and needs no freeing. */
HULL_API hull_status hull_load_mesh(hull_mesh *mesh, const hull_world *world, const void *bytes);

#define HULL_MESH_SKY 0x1u
/* A liquid, a window, or a texture that may have holes. What is behind it is in the mesh too. */
#define HULL_MESH_SEE_THROUGH 0x2u
#define HULL_MESH_TWO_SIDED 0x4u
/* A prop's collision shape. Leave it out if the game draws the prop's own model. */
#define HULL_MESH_PROP 0x8u
/* The texture was not found, and these coordinates depend on its size: multiply u by `width` over
 * the true width, and v likewise. */
#define HULL_MESH_SIZE_ASSUMED 0x10u

/* One draw call: the triangles of a model that have the same surface, contents and flags. */
typedef struct hull_mesh_group {
    const char *texture; /* As the map names it. */
    const char *image;   /* What the editor shows: the same, unless a script names another. */
    uint32_t first_index, index_count;
    uint32_t first_vertex, vertex_count; /* Its indices are all in this range. */
    hull_aabb bounds;
    uint32_t model, surface, contents;
    uint32_t flags;         /* HULL_MESH_* bits. */
    uint32_t width, height; /* Of the texture, in texels. */
    uint32_t reserved[8];
} hull_mesh_group;

/* Returns false past the count. */
HULL_API bool hull_get_mesh_group(const hull_mesh *mesh, uint32_t index, hull_mesh_group *group);

/* Groups are in the order of their models, so a model's run from this to the next model's first. */
HULL_API uint32_t hull_first_mesh_group(const hull_mesh *mesh, uint32_t model);

#ifdef __cplusplus
}
#endif

#endif
