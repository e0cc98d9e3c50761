/* Whether a polygon can be seen from inside a sealed level: qbsp's outside fill, for a mesh. */
#ifndef MAPCC_MESH_VISIBILITY_H
#define MAPCC_MESH_VISIBILITY_H

#include "input.h"

/* In order, so that a polygon takes the greatest of its parts'. */
typedef enum visibility {
    VISIBILITY_UNKNOWN, /* It faces into the BSP's solid: a hairline crack, or a pane of glass. */
    VISIBILITY_HIDDEN,
    VISIBILITY_VISIBLE
} visibility;

/* Sets `is_space_visible`: the spaces that hold entities, and pockets that a see-through brush
 * closes. */
void find_visible_spaces(mesh_input *input);

/* Of the front of a polygon of the world. `memory` is left as it was. */
visibility visibility_of(const mesh_input *input, polygon shape, dvec3 normal, arena *memory);

#endif
