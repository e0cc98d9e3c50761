/* Seeded maps of the geometry that breaks collision code. */
#ifndef TESTS_RANDOM_MAPS_H
#define TESTS_RANDOM_MAPS_H

#include "map_text.h"
#include "tools/common/random.h"

typedef enum clutter_kind {
    CLUTTER_GRID,     /* Boxes and wedges on a coarse grid, so that many are flush. */
    CLUTTER_OFF_GRID, /* Boxes at any coordinates, half of them turned. */
    CLUTTER_ROCKS,    /* Hulls of random points. */
    CLUTTER_SLIVERS,  /* Sheets, down to 1/32 thick, and shallow wedges. */
    CLUTTER_SPIKES,
    CLUTTER_TRIANGLES, /* Loose and in fans, some of them needles. They end the open entity. */
    CLUTTER_KIND_COUNT
} clutter_kind;

/* Adds `count` solids within a few hundred units of the map's offset. */
void map_clutter(map_text *map, random_state *random, clutter_kind kind, size_t count);
/* A mesh of `cells` by `cells` pairs of triangles, from `corner` in steps of `along` and `across`.
 * Each of its points is up to `roughness` out of that plane. It ends the open entity. */
void map_rough_sheet(map_text *map, random_state *random, dvec3 corner, dvec3 along, dvec3 across,
                     uint32_t cells, double roughness);

#endif
