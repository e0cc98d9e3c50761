/* The text of very large and of awkward maps. */
#ifndef TOOLS_BIG_MAPS_H
#define TOOLS_BIG_MAPS_H

#include "hull.h"
#include "mapcc/base/output.h"

/* How far apart copies of a map must be to leave a gap between them. Returns false if the map does
 * not compile. */
bool find_tile_spacing(const char *text, size_t size, hull_vec3 *spacing);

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
