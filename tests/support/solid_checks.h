/* Holds hull_geometry.h to what it promises. Needs no test framework. */
#ifndef TESTS_SOLID_CHECKS_H
#define TESTS_SOLID_CHECKS_H

#include "hull_geometry.h"

/* Every brush's faces close it and reach its corners, and each lies in its plane and turns the
 * right way. Returns NULL, or the fault in static storage. */
const char *check_solid_faces(const hull_world *world);

#endif
