/* Particles that bounce and slide as a game's do: each line starts where the last one ended. One
 * bad end lets a particle out of the level for good. */
#ifndef TESTS_PARTICLES_H
#define TESTS_PARTICLES_H

#include "survey.h"

/* Flies one particle, which is usually a point, for ten seconds from `start`, which is in a closed
 * space of the map, and adds its lines to `tally`. It is a breach if it starts a line inside a
 * solid, or leaves the world's bounds. One line in 256, and the last, is given to the survey's
 * examiner as well. */
void survey_particle(survey *tally, const hull_world *world, random_state *random, hull_shape shape,
                     hull_vec3 start);

#endif
