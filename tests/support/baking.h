/* Bakes and loads maps for a test. Whatever goes wrong fails that test. */
#ifndef TESTS_BAKING_H
#define TESTS_BAKING_H

#include "map_text.h"
#include "mapcc.h"

typedef struct test_hull {
    hull_world world;
    mapcc_result baked;
} test_hull;

/* Ends the map and frees it. Bakes no BSP; for one, give map_end's text to bake_text. */
test_hull bake_map(map_text *map);
/* `options` may be NULL, for the defaults on one thread. */
test_hull bake_text(const char *text, const mapcc_options *options);
test_hull bake_file(const char *path, const mapcc_options *options);
void test_hull_free(test_hull *hull);

/* A whole file with a NUL after it, for the caller to free. `size` may be NULL. */
char *read_test_file(const char *path, size_t *size);

/* Sets the first path from `*path` on that this CPU has, and returns false if there is none. */
bool select_path_from(hull_world *world, int *path);

/* Runs the next statement once for each instruction set, with `world` switched to it. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `path` is declared here. */
#define FOR_EACH_PATH(world, path) for (int path = 0; select_path_from(world, &(path)); (path)++)

/* hull_trace, which must give the same bits with each instruction set. */
hull_hit trace_on_every_path(const hull_world *world, const hull_query *query);
/* hull_trace, as if there were no other solid. */
hull_hit trace_one_solid(const hull_world *world, const hull_query *query, uint32_t solid);

#endif
