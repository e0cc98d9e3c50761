/* The corners, edges and faces of the convex solid inside a set of planes. */
#ifndef MAPCC_LEVEL_POLYTOPE_H
#define MAPCC_LEVEL_POLYTOPE_H

#include "level.h"

typedef enum polytope_status {
    POLYTOPE_OK,
    POLYTOPE_EMPTY, /* The planes enclose nothing. */
    POLYTOPE_FLAT,  /* They enclose no thickness. */
    POLYTOPE_OPEN   /* They do not close, within four times HULL_MAX_RANGE. */
} polytope_status;

typedef struct polytope_face {
    uint32_t plane;                    /* Index into the planes given. */
    uint32_t first_index, index_count; /* Its corners, anticlockwise from outside. */
} polytope_face;

typedef struct polytope_edge {
    uint32_t corners[2];
    uint32_t faces[2];
} polytope_edge;

/* Start from {0}. Building again reuses the memory. Pointers to records are stb_ds arrays. */
typedef struct polytope {
    dvec3 *corners;
    polytope_edge *edges;
    polytope_face *faces; /* In the order of their planes. A plane that bounds no area has none. */
    uint32_t *indices;
    dvec3 mins, maxs;
    struct polytope_scratch *scratch;
} polytope;

polytope_status polytope_build(polytope *shape, const plane *planes, uint32_t count);
void polytope_free(polytope *shape);

#endif
