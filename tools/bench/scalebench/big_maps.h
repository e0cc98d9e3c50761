/* The text of very large and of awkward maps. */
#ifndef SCALEBENCH_BIG_MAPS_H
#define SCALEBENCH_BIG_MAPS_H

#include "hull.h"
#include "mapcc/base/output.h"

/* Copies of a map, side by side in a block, `spacing` apart. The map has one face or key a line,
 * and faces given by three points. `text` ends in a NUL. */
void write_tiled_map(output *out, const char *text, uint32_t copies, hull_vec3 spacing);

typedef struct awkward_map {
    const char *name;
    void (*write_brushes)(output *out, uint32_t count);
    uint32_t count; /* Of brushes, or of one brush's faces. */
} awkward_map;

/* Ended by one with no name. */
extern const awkward_map awkward_maps[];

void write_awkward_map(output *out, const awkward_map *map, uint32_t count);

#endif
