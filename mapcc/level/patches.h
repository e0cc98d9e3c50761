/* Turns Bezier patches into triangles, with no cracks between those that share an edge. */
#ifndef MAPCC_LEVEL_PATCHES_H
#define MAPCC_LEVEL_PATCHES_H

#include "base/diagnostics.h"
#include "level.h"

/* One biquadratic Bezier piece of a patch: three by three of its control points. */
typedef struct patch_piece {
    dvec3 points[3][3];         /* In world space. */
    level_triangle prototype;   /* Of its triangles: all but their corners. */
    float coordinates[3][3][2]; /* Of the texture. */
    render_state render;
    bool is_mirrored;
} patch_piece;

/* Appends to the stb_ds arrays `*triangles` and, unless it is NULL, `*attributes`. No point of a
 * piece is further than `error` from its triangles, nor the other way round. The points on the
 * pieces' edges are welded in place. Returns false after an error. */
bool patches_tessellate(patch_piece *pieces, size_t count, double error, diagnostics *messages,
                        level_triangle **triangles, triangle_attributes **attributes);

/* The true normal and the texture's coordinates, at fractions of the way along each direction. In
 * patch_attributes.c. */
vertex_attributes patch_attributes_at(const patch_piece *piece, double first, double second);

#endif
