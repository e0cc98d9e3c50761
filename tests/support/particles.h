/* Particles that bounce and slide as a game's do: each line starts where the last one ended. One
 * bad end lets a particle out of the level for good. */
#ifndef TESTS_PARTICLES_H
#define TESTS_PARTICLES_H

#include "survey.h"

/* Flies one particle, which is usually a point, for ten seconds from `start`. Returns false if it
 * leaves the world's bounds or ends inside a solid.
 *
 * The survey examines one of its lines in 256, and every line of one that is lost. If it finds no
 * breach in those, the map has a real crack. */
bool survey_particle(survey *tally, const hull_world *world, random_state *random, hull_shape shape,
                     hull_vec3 start);

#endif
