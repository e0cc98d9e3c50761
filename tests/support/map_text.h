/* Writes .map text in memory, so that a test can say what it collides with in a few lines:
 *
 *     map_text map = map_begin();
 *     map_box(&map, dvec(0, 0, 0), dvec(64, 64, 64), "rock");
 *     map_entity(&map, "func_door");
 *     map_box(&map, dvec(64, 0, 0), dvec(72, 64, 64), "wood");
 *     test_hull hull = bake_map(&map);
 */
#ifndef TESTS_MAP_TEXT_H
#define TESTS_MAP_TEXT_H

#include "mapcc/level/level.h"

/* Where a map in memory is said to lie. The meshes that it names are written beside it. */
#define MAP_TEXT_FOLDER BUILD_DIR "/tests/"
#define MAP_TEXT_PATH MAP_TEXT_FOLDER "memory.map"

typedef struct map_text {
    char *text;
    size_t size, capacity;
    dvec3 offset; /* Added to all geometry written from now on. */
} map_text;

/* Starts a Quake map, with worldspawn open. */
map_text map_begin(void);
/* Closes the open entity, and returns the whole text. Nothing may be added afterwards. */
const char *map_end(map_text *map);
void map_free(map_text *map);

/* Closes the open entity and opens another. Keys and brushes go to the open one. */
void map_entity(map_text *map, const char *classname);
void map_point_entity(map_text *map, const char *classname, dvec3 origin);
void map_key(map_text *map, const char *key, const char *value);

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void map_print(map_text *map, const char *format, ...);

void map_box(map_text *map, dvec3 mins, dvec3 maxs, const char *texture);
/* `textures` is in the order -X -Y -Z +X +Y +Z. */
void map_textured_box(map_text *map, dvec3 mins, dvec3 maxs, const char *const textures[6]);
/* Six walls, `thickness` thick, that seal the space from `mins` to `maxs`. */
void map_room(map_text *map, dvec3 mins, dvec3 maxs, double thickness, const char *texture);
/* The normals point out, and need not be of unit length. */
void map_brush_from_planes(map_text *map, const plane *planes, size_t count, const char *texture);
/* The convex hull of a few points. */
void map_brush_from_points(map_text *map, const dvec3 *points, size_t count, const char *texture);
/* One face of a brush whose braces the caller prints. The points run clockwise from outside. */
void map_face(map_text *map, dvec3 a, dvec3 b, dvec3 c, const char *texture);

/* Writes an OBJ file and opens an entity that puts it in the world, so call it after the world's
 * brushes. `indices` has three for each triangle, from 0; NULL takes the corners in order. */
void map_mesh(map_text *map, const dvec3 *corners, size_t corner_count, const uint32_t *indices,
              size_t triangle_count);

#endif
