/* The second half of the compiler: a level in, the bytes of a hull file out. */
#ifndef MAPCC_BAKE_H
#define MAPCC_BAKE_H

#include "base/diagnostics.h"
#include "level/level.h"
#include "src/file/format.h"

typedef struct bake_options {
    uint32_t threads; /* At least 1. */
    bool no_bsp;
    bool leak_is_error;
    double voxel_size; /* Zero bakes no voxels. */
    /* Told of each stage as it starts, on the calling thread. May be NULL. */
    void (*progress)(void *user, const char *stage);
    void *user;
} bake_options;

typedef struct baked_hull {
    uint8_t *bytes; /* On the heap. */
    size_t size;
    uint32_t brush_count, triangle_count;
    hull_seal seal;
    dvec3 *leak_trail; /* stb_ds array: from the entity to the outside. Empty unless it leaks. */
} baked_hull;

/* Returns false after an error. The trail is still given if the error was a leak. */
bool bake_level(const level *source, const bake_options *options, diagnostics *messages,
                baked_hull *baked);

#endif
