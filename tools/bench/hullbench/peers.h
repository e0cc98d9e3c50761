/* The libraries that hullbench measures against, behind plain C calls. */
#ifndef HULLBENCH_PEERS_H
#define HULLBENCH_PEERS_H

#include "hull.h"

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
} peer_geometry;

/* The solids with any of `contents` in the first `model_count` models. */
peer_geometry peer_geometry_of(const hull_world *world, uint32_t model_count, uint32_t contents);

typedef struct embree_scene embree_scene;

/* A high-quality build on every core. *build_seconds leaves out starting Embree up. */
embree_scene *embree_build(const peer_geometry *geometry, bool robust, double *build_seconds);
void embree_free(embree_scene *scene);
/* These return the fraction of the closest hit, or 1. */
float embree_trace(const embree_scene *scene, const hull_query *query);

typedef struct bullet_scene bullet_scene;

bullet_scene *bullet_build(const peer_geometry *geometry);
void bullet_free(bullet_scene *scene);
float bullet_trace(const bullet_scene *scene, const hull_query *query);

#ifdef __cplusplus
}
#endif

#endif
