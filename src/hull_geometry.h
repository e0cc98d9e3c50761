/* The shapes of a hull's solids, for a physics or navigation library. Optional; docs/geometry.md
 * has examples. Coordinates are about the origin of the solid's model.
 *
 * Each call writes what fits in `capacity` and returns how many there are, so a capacity of zero,
 * with a NULL buffer, asks for the size. A solid or a model that does not exist has nothing. */
#ifndef HULL_GEOMETRY_H
#define HULL_GEOMETRY_H

#include "hull.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Lists the solids of a model that have any of `contents` (zero means all) and whose bounds touch
 * `box`, in no set order. The box may be infinite; an inverted one, or NaN, lists nothing. */
HULL_API uint32_t hull_list_solids(const hull_world *world, uint32_t model, hull_aabb box,
                                   uint32_t contents, uint32_t *solids, uint32_t capacity);

/* Inside is where normal . p <= distance. */
typedef struct hull_solid_plane {
    hull_vec3 normal; /* Unit length. */
    float distance;
    uint32_t surface; /* For hull_get_surface. A bevel has the nearest face's. */
    bool is_bevel;    /* It only touches an edge or a corner, where a box can meet the brush. */
    uint8_t reserved[11];
} hull_solid_plane;

/* Those of faces come first, then bevels. A triangle has its front and its back. */
HULL_API uint32_t hull_get_planes(const hull_world *world, uint32_t solid, hull_solid_plane *planes,
                                  uint32_t capacity);

HULL_API uint32_t hull_get_corners(const hull_world *world, uint32_t solid, hull_vec3 *corners,
                                   uint32_t capacity);

/* A convex polygon. Its indices are into the solid's corners, anticlockwise seen from outside. */
typedef struct hull_face {
    uint32_t first_index, index_count;
    uint32_t plane; /* Among the solid's planes. */
    uint32_t surface;
    uint32_t reserved[4];
} hull_face;

typedef struct hull_face_counts {
    uint32_t faces, indices;
} hull_face_counts;

/* A brush's faces close it, sharing each edge. A triangle has one, which blocks from both sides.
 * Of corners that all but coincide, only one is used. A face is not to be read unless all the
 * indices fit. The time grows with the square of a brush's edges, and it needs 23 KB of stack. */
HULL_API hull_face_counts hull_get_faces(const hull_world *world, uint32_t solid, hull_face *faces,
                                         uint32_t face_capacity, uint32_t *indices,
                                         uint32_t index_capacity);

#ifdef __cplusplus
}
#endif

#endif
