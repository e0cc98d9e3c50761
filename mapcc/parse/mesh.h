/* The triangles of a Wavefront OBJ file. */
#ifndef MAPCC_PARSE_MESH_H
#define MAPCC_PARSE_MESH_H

#include "base/diagnostics.h"
#include "base/intern.h"
#include "src/base/vector.h"

typedef struct mesh_triangle {
    uint32_t corners[3]; /* Into mesh.points. */
    uint32_t material;   /* Into mesh.materials. */
    uint32_t line;
} mesh_triangle;

/* Pointers are stb_ds arrays. */
typedef struct mesh {
    dvec3 *points; /* In the file's own axes. */
    mesh_triangle *triangles;
    intern_table materials; /* The first is empty: it is for faces before any "usemtl". */
} mesh;

/* Returns false after an error; it reports several. */
bool mesh_parse(const char *text, size_t size, uint32_t file, diagnostics *messages, mesh *result);

#endif
