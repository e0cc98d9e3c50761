/* Inside or outside the level, which connected space, and where the leak is: what the BSP knows.
 * Optional; docs/geometry.md has the details. */
#ifndef HULL_SPACE_H
#define HULL_SPACE_H

#include "hull.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The world's brushes with any of these contents are the BSP's solid. Triangles never seal. */
#define HULL_MASK_SEAL (HULL_MASK_CAMERA | HULL_CONTENTS_SHOT_CLIP)

/* The number of the space around the map. */
#define HULL_SPACE_OUTSIDE 0u

typedef enum hull_place {
    HULL_PLACE_UNKNOWN = 0, /* The hull has no BSP, or the point is not finite. */
    HULL_PLACE_SOLID = 1,
    HULL_PLACE_LEVEL = 2,   /* In a closed space that holds a point entity. */
    HULL_PLACE_OUTSIDE = 3, /* In the void, or in a room that leaks into it. */
    HULL_PLACE_POCKET = 4   /* In a closed space that holds none. */
} hull_place;

/* Where a point is. Within the tolerance of a surface it may be given either side's answer. */
HULL_API hull_place hull_place_at(const hull_world *world, hull_vec3 point);

/* The connected space that holds a point, or HULL_NONE if its place is solid or unknown. Two points
 * have the same number just when open space joins them. Doors and other models do not count. */
HULL_API uint32_t hull_space_at(const hull_world *world, hull_vec3 point);

typedef struct hull_space {
    hull_aabb bounds;      /* For the outside, a box around the whole map. */
    uint32_t place;        /* A hull_place: level, outside or pocket. */
    uint32_t first_entity; /* The first point entity in it, or HULL_NONE. */
    uint32_t entity_count;
    uint32_t reserved[7];
} hull_space;

/* Zero if the hull has no BSP. */
HULL_API uint32_t hull_space_count(const hull_world *world);
HULL_API bool hull_get_space(const hull_world *world, uint32_t index, hull_space *space);

/* Whether the compiler found entities in the open, and none of them joined to the outside. */
HULL_API bool hull_is_sealed(const hull_world *world);

typedef struct hull_leak {
    const hull_vec3 *trail; /* From the entity to beyond the map's bounds. Points into the hull. */
    uint32_t trail_count;   /* At least two. */
    uint32_t entity;
    hull_vec3 exit; /* Where the trail gets out into the open. */
    uint32_t reserved[5];
} hull_leak;

/* Returns false, and leaves `leak` alone, unless the compiler found a leak. */
HULL_API bool hull_get_leak(const hull_world *world, hull_leak *leak);

#ifdef __cplusplus
}
#endif

#endif
