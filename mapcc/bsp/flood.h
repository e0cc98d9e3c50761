/* Groups the open cells into connected spaces, and finds which of them the entities are in. */
#ifndef MAPCC_BSP_FLOOD_H
#define MAPCC_BSP_FLOOD_H

#include "portals.h"

typedef struct occupant {
    uint32_t entity;
    uint32_t cell;
    dvec3 position; /* Its origin, or just above if that is on a floor. */
    bool is_lifted;
} occupant;

typedef struct flood {
    uint32_t *space_of_cell; /* On the heap. */
    hull_file_space *spaces; /* stb_ds array: the outside, those with entities, then the rest. */
    occupant *escapees;      /* stb_ds array of the entities that are joined to the outside. */
    uint32_t occupant_count;
    bool has_sealed_spawn_point;
} flood;

flood flood_spaces(const level *source, const bsp_tree *tree, const portal_batch *batches);

#endif
