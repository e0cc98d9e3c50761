/* For a hull or a scene that may be nonsense. Nothing here asserts, so the fuzzers can use it. */
#ifndef TESTS_EXERCISE_H
#define TESTS_EXERCISE_H

#include "hull_scene.h"
#include "tools/common/random.h"

/* Makes the checksum of a damaged hull or save right again, so that the loader has to find the
 * damage. */
void mend_checksum(void *bytes, size_t size);

/* Reads all that the world holds, and makes `rounds` queries of every kind, some of them absurd.
 * Returns NULL, or else a result that would make a game read out of bounds. */
const char *exercise_world(const hull_world *world, random_state *random, int rounds);
/* The same for the mesh in the bytes that `world` was loaded from, even if it is refused. */
const char *exercise_mesh(const hull_world *world, const void *bytes);
/* The same for a scene whose only solids are those of `world`, or of copies of it. */
const char *exercise_scene(const hull_scene *scene, const hull_world *world, random_state *random,
                           int rounds);

#endif
