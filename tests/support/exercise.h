/* For a hull that loads but may be nonsense. Nothing here asserts, so the fuzzer can use it. */
#ifndef TESTS_EXERCISE_H
#define TESTS_EXERCISE_H

#include "tools/common/random.h"

/* Makes the checksum of a damaged file right again, so that the loader has to find the damage. */
void mend_checksum(void *bytes, size_t size);

/* Reads all that the world holds, and makes `rounds` queries of every kind, some of them absurd.
 * Returns NULL, or else a result that would make a game read out of bounds. */
const char *exercise_world(const hull_world *world, random_state *random, int rounds);

#endif
