/* The libraries that hullbench measures against, behind plain C calls. Each is optional. */
#ifndef HULLBENCH_PEERS_H
#define HULLBENCH_PEERS_H

#include "contender.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct peer_solid {
    uint32_t first_corner, corner_count;
    bool is_triangle;
} peer_solid;

/* Solids as corners and as triangles, in world space. Pointers are stb_ds arrays. */
typedef struct peer_geometry {
    hull_vec3 *corners;
    uint32_t *indices; /* Three for each triangle. */
    peer_solid *solids;
    size_t corner_count, triangle_count, solid_count;
    bool has_triangle_solids;
} peer_geometry;

#define WORLD_MODEL_ONLY 1u
#define ALL_MODELS UINT32_MAX

/* The solids with any of `contents` in the first `model_count` models, each where it was drawn. */
peer_geometry peer_geometry_of(const hull_world *world, uint32_t model_count, uint32_t contents);
void peer_geometry_free(peer_geometry *geometry);

/* These copy the geometry. They return NULL if hullbench was built without the library. */
contender *embree_open(const peer_geometry *geometry); /* Traces and CALL_ANY, of lines. */
contender *jolt_open(const peer_geometry *geometry);   /* The calls that a game row gives it. */
contender *bullet_open(const peer_geometry *geometry); /* Traces. */

/* The time of a high-quality build on every core, or NaN without Embree. */
double embree_build_seconds(const peer_geometry *geometry);

#ifdef __cplusplus
}
#endif

#endif
