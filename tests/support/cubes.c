#include "cubes.h"

#include "mapcc/base/heap.h"

#include <stdio.h>

reading read_cube(const char *classname, const char *sides, const char *last,
                  const memory_file *files, mapcc_options options)
{
    char text[2048];
    (void)snprintf(text, sizeof text, WORLD("") ENTITY("%s", CUBE_OF("%s", "%s", "%s")), classname,
                   sides, sides, sides, sides, sides, last ? last : sides);
    return read_map_with(text, files, options);
}

uint32_t only_contents(const reading *read)
{
    return arrlenu(read->level.brushes) == 0 ? DROPPED : read->level.brushes[0].contents;
}

const level_surface *last_surface(const reading *read)
{
    return &read->level.surfaces[arrlast(read->level.faces).surface];
}
