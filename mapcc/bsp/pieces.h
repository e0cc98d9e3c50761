/* The sealing brushes as the BSP sees them, and the pieces of them that lie in one cell.
 *
 * Cracks are closed by growing each brush a little. An axial face moves out to a fine grid, so
 * brushes that are flush stay flush and share a plane. Any other face moves out twice: a little to
 * the brush's core, which decides which cells it is in, and further to the plane that splits cells.
 * So every core is wholly solid, and nothing is solid a tolerance beyond a brush's planes. */
#ifndef MAPCC_BSP_PIECES_H
#define MAPCC_BSP_PIECES_H

#include "bake/convex.h"
#include "bake/solids.h"

/* In tolerances. A cell that reaches no further than this past a plane is not split by it, which
 * keeps nearly equal planes from making slivers. */
#define BSP_SLACK (1.0 / 8)

typedef struct bsp_face {
    plane split; /* Exact in floats, so the file holds the very tree that was flooded. */
    double core_distance;
} bsp_face;

typedef struct bsp_brush {
    dvec3 mins, maxs;
    const bsp_face *faces; /* The slanted faces, then bevels that blunt sharp edges. */
    uint32_t face_count;
    uint8_t face_sides; /* A bit for each side of the bounds that is a face. */
} bsp_brush;

/* Never changed once made, so cells can share it. */
typedef struct piece {
    convex shape; /* The part of the core within the cell. */
    const bsp_brush *brush;
    /* The brush's planes that still matter here. With none, the brush fills the cell. */
    const uint16_t *faces;
    uint16_t face_count;
    uint16_t plane_count; /* Faces and sides. */
    uint8_t sides;
    bool is_sliver; /* Only what growth pushed over a plane. */
} piece;

/* A cell and what is in it. */
typedef struct region {
    convex cell;
    const piece **pieces;
    uint32_t piece_count;
    bool is_solid;
} region;

/* Puts the world's sealing brushes in `cell`. They live in `*arenas`, a stb_ds array. */
region region_of_world(const solid_set *solids, const convex *cell, uint32_t threads,
                       arena **arenas);

/* The part of a region behind a plane that divides its cell. Adds a measure of the effort to
 * `*work`. */
region region_behind(const region *whole, const plane *cut, double tolerance, arena *memory,
                     uint64_t *work);

/* The same region, with each piece's planes checked against the cell again. */
region region_refreshed(const region *stale, double tolerance, arena *memory);

#endif
