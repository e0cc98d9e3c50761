/* Cuts a model's faces down to the convex parts that nothing hides. */
#ifndef MAPCC_MESH_FRAGMENTS_H
#define MAPCC_MESH_FRAGMENTS_H

#include "input.h"

typedef struct fragment {
    face_ref source;
    uint32_t corner_count;
    bool is_visible; /* If not, the BSP could not tell. Hidden fragments are not kept. */
    /* Together the opaque fragments make a closed surface, so even those not drawn are kept. */
    bool is_opaque;
} fragment;

/* Pointers are stb_ds arrays. */
typedef struct fragment_list {
    fragment *fragments;
    dvec3 *corners; /* Each fragment's in turn, anticlockwise from its front. */
} fragment_list;

fragment_list find_fragments(const mesh_input *input, uint32_t model);

#endif
