/* Takes one brush away from a piece of one face, as in any CSG. */
#ifndef MAPCC_MESH_SUBTRACT_H
#define MAPCC_MESH_SUBTRACT_H

#include "input.h"

typedef struct neighbour {
    dvec3 mins, maxs; /* Grown by the weld distance. */
    uint32_t solid;
    bool hides_inside; /* If not, only a face of it in the same plane can hide anything. */
} neighbour;

typedef struct piece {
    polygon shape;
    face_ref shown; /* The face that it is part of, or a nearly coplanar one that outranks it. */
} piece;

typedef struct subtraction {
    const mesh_input *input;
    arena *memory;
    face_ref source;
    plane plane;
    dvec3 mins, maxs; /* Of its solid, grown as a neighbour's are. */
    piece *outside;   /* stb_ds array. */
} subtraction;

/* Returns whether the brush changes the piece. If so, what is left of it is in work->outside. */
bool subtract_brush(subtraction *work, piece part, const neighbour *other);

/* A brush that rests on a face by one edge hides none of it, yet it may seal one side from the
 * other. Returns whether there is such an edge across the shape. If so, the two sides are in
 * work->outside. */
bool split_at_resting_edge(subtraction *work, piece part, const neighbour *other);

#endif
