/* Bakes a map with its mesh for a test, and measures the mesh. */
#ifndef TESTS_MESHING_H
#define TESTS_MESHING_H

#include "baking.h"
#include "mesh_checks.h"
#include "reading.h"

typedef struct test_mesh {
    test_hull hull;
    hull_mesh mesh;
} test_mesh;

/* `files` may be NULL. Free the result's `hull`. */
test_mesh bake_mesh(const char *text, const memory_file *files, mapcc_options options);
/* Ends the map and frees it. */
test_mesh bake_mesh_of(map_text *map, const char *game);

/* Both are of the triangles with this texture, or of all if it is NULL. */
double mesh_area(const test_mesh *baked, const char *texture);
uint32_t mesh_triangles(const test_mesh *baked, const char *texture);

#endif
