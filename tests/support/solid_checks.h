/* Holds hull_geometry.h to what it promises. Needs no test framework. */
#ifndef TESTS_SOLID_CHECKS_H
#define TESTS_SOLID_CHECKS_H

#include "hull_geometry.h"

/* Every brush has one face for each of its faces' planes, lying in it and turning the right way,
 * and they share each edge. Returns NULL, or the fault in static storage. */
const char *check_solid_faces(const hull_world *world);

#endif
