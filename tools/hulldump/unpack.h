/* Gives every triangle a record and a leaf of its own, so that no listing need know of packs. */
#ifndef HULLDUMP_UNPACK_H
#define HULLDUMP_UNPACK_H

#include "records.h"

/* Fills in the models, nodes, solids, details and solid ids, from the world and the counts. */
void unpack_solids(records *hull);

#endif
