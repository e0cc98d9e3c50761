/* The second half of the compiler: a level in, the bytes of a hull file out. */
#ifndef MAPCC_BAKE_H
#define MAPCC_BAKE_H

#include "bsp/bsp.h"
#include "mapcc.h"

typedef struct baked_hull {
    uint8_t *bytes; /* On the heap. */
    size_t size;
    uint32_t brush_count, triangle_count;
    leak_report leaks;
} baked_hull;

/* `options` must have its defaults filled in. Returns false after an error. The trail is still
 * given if the error was a leak. */
bool bake_level(const level *source, const mapcc_options *options, diagnostics *messages,
                baked_hull *baked);

#endif
