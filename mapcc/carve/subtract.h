/* Takes convex solids from one another, leaving convex pieces. */
#ifndef MAPCC_CARVE_SUBTRACT_H
#define MAPCC_CARVE_SUBTRACT_H

#include "level/polytope.h"
#include "parse/document.h"

typedef struct carve_face {
    plane plane;            /* In world space. */
    const map_face *source; /* Where the plane was written. */
    dvec3 source_origin;    /* What that face's numbers are relative to. */
    bool is_cut;            /* It is a carver's, and not the brush's own. */
    bool is_flipped;        /* It faces the other way from its source. */
} carve_face;

/* Pointers are stb_ds arrays. Every face bounds some area. */
typedef struct carve_solid {
    carve_face *faces;
    dvec3 *corners;
    dvec3 mins, maxs;
} carve_solid;

/* Start with only `sliver` set. */
typedef struct carve_tools {
    double sliver; /* No piece is thinner than this. */
    polytope shape;
    plane *planes;
} carve_tools;

/* Returns false, and an empty solid, if the faces enclose no volume. */
bool solid_from_faces(carve_tools *tools, const carve_face *faces, size_t count,
                      carve_solid *solid);
void solid_free(carve_solid *solid);

static inline bool solid_bounds_overlap(const carve_solid *a, const carve_solid *b, double margin)
{
    dvec3 size = dvec_sub(dvec_min(a->maxs, b->maxs), dvec_max(a->mins, b->mins));
    return dmin(dmin(size.x, size.y), size.z) > margin;
}

/* Replaces each of the stb_ds array `*pieces` that the carver reaches into with what is left of it.
 * Returns false if there was none. */
bool subtract_from_pieces(carve_tools *tools, carve_solid **pieces, const carve_solid *carver);

/* Joins pieces wherever two make a convex whole. */
void merge_pieces(carve_tools *tools, carve_solid **pieces);

#endif
