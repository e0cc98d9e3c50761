/* The mesh stage: the triangles that a game draws. docs/geometry.md describes them.
 *
 *   fragments.c    cuts each face down to the convex parts that nothing hides, by CSG
 *                  (subtract.c) and by what the BSP's flood can see (visibility.c)
 *   stitch.c       welds their corners, removes T-junctions and closes hairline cracks
 *   regions.c      merges coplanar neighbours that are drawn alike, and drops collinear points
 *   triangulate.c  fills each region's outline
 *   shading.c      gives the corners their normals and texture coordinates
 *   groups.c       sorts the triangles into draw calls */
#ifndef MAPCC_MESH_MESH_H
#define MAPCC_MESH_MESH_H

#include "bake/solid_set.h"
#include "bake/writer.h"

/* Needs the exact brushes, and `*sections` must already make a hull. */
void add_mesh_sections(const level *source, const solid_set *solids, uint32_t threads,
                       section_data **sections);

#endif
