/* Which side of a sealed level's walls a polygon is on. */
#ifndef MAPCC_MESH_SIGHT_H
#define MAPCC_MESH_SIGHT_H

#include "scenery.h"

/* From least to most. */
typedef enum sight {
    SIGHT_UNKNOWN, /* It looks into the BSP's solid: a hairline crack, or a pane of glass. */
    SIGHT_NEVER,
    SIGHT_SEEN
} sight;

/* Sets `is_seen`: the spaces that hold entities, and pockets that a see-through brush closes. */
void find_seen_spaces(scenery *scene);

/* The most for any part of a polygon of the world. `memory` is left as it was. */
sight sight_of(const scenery *scene, polygon shape, dvec3 normal, arena *memory);

/* The corners of one of a brush's exact faces. */
polygon polygon_of_face(const solid_set *solids, facet own, arena *memory);

#endif
