/* Where a move enters and leaves one solid. */
#ifndef HULL_CROSSING_H
#define HULL_CROSSING_H

#include "pipeline.h"

/* Replaces a contact with the one that has no skin. Returns false if rounding leaves none. */
bool hull_remove_skin(const hull_pair *pair, uint32_t solid, hull_contact *contact);
/* Where the path leaves a solid is where the same path, run backwards, enters it. Returns that
 * fraction, and the contact of the backward path, which starts inside if the move ends there. */
double hull_find_exit(const hull_pair *pair, uint32_t solid, const hull_contact *entry,
                      hull_contact *exit);
/* Fills in all but `clear_fraction` and `scratch`, with fractions of the cast. A line's `entry` at
 * a seam is given the normal of the open face. */
void hull_describe_crossing(const hull_colliders *colliders, const hull_pair *pair, uint32_t solid,
                            hull_response response, hull_contact *entry, hull_crossing *crossing);

#endif
