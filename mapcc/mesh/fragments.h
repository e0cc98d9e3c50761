/* Cuts a model's faces down to the convex parts that nothing hides. */
#ifndef MAPCC_MESH_FRAGMENTS_H
#define MAPCC_MESH_FRAGMENTS_H

#include "scenery.h"

typedef struct fragment {
    facet source;
    uint32_t corner_count;
    bool is_seen; /* If not, the BSP could not tell. */
    bool
        is_opaque; /* These close the opaque brushes between them, whether or not they are drawn. */
} fragment;

/* Pointers are stb_ds arrays. */
typedef struct fragment_list {
    fragment *fragments;
    dvec3 *corners; /* Each fragment's in turn, anticlockwise from its front. */
} fragment_list;

fragment_list find_fragments(const scenery *scene, uint32_t model);

#endif
