/* The work that a query takes, for hulldump's pictures. */
#ifndef HULL_COST_H
#define HULL_COST_H

#include "../hull.h"

typedef struct hull_cost {
    uint32_t nodes, solids;
} hull_cost;

/* The nodes and solids that a search of the model's tree tests. Zero for a refused query. */
hull_cost hull_trace_cost(const hull_world *world, const hull_query *query);

#endif
