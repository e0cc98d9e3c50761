/* Holds a hull's BSP and leak trail against its traces. Each returns NULL if all is well, and
 * otherwise what is wrong, in static storage. */
#ifndef TESTS_SPACE_CHECKS_H
#define TESTS_SPACE_CHECKS_H

#include "hull.h"

/* The BSP and the AABB tree agree about solid, beyond the tolerance, at `count` random points and
 * at as many again close to surfaces. */
const char *check_solid_agrees(const hull_world *world, uint32_t count, uint64_t seed);

/* A box as wide as the narrowest gap that must count never moves from one space to another. */
const char *check_spaces_connect(const hull_world *world, uint32_t count, uint64_t seed);

/* The trail starts at its entity, meets no sealing brush and ends beyond every model. With
 * `past_triangles` it must also meet no triangle. */
const char *check_trail(const hull_world *world, bool past_triangles);

#endif
