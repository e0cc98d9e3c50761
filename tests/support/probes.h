/* Seeded queries that seek out trouble. Few queries picked at random would come near an edge or a
 * corner, so most of these are aimed at one, or start in contact with a face. */
#ifndef TESTS_PROBES_H
#define TESTS_PROBES_H

#include "reference/reference.h"
#include "tools/common/random.h"

#define SHAPE_KIND_COUNT 5

hull_quat random_rotation(random_state *random);
/* Of any size from none to a room's, and not always about its own centre. */
hull_shape random_shape(random_state *random, hull_shape_kind kind);

/* `truth` must hold a solid. */
hull_query random_probe(random_state *random, const reference *truth, hull_shape_kind kind);
/* Goes on from where `query` stopped: as before, along or off the surface, or in a new
 * direction. */
hull_query follow_probe(random_state *random, const hull_query *query, const hull_hit *hit);

#endif
