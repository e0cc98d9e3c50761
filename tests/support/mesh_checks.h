/* Measures a baked mesh against its hull's solids and against itself. Needs no test framework. */
#ifndef TESTS_MESH_CHECKS_H
#define TESTS_MESH_CHECKS_H

#include "hull_mesh.h"
#include "src/base/vector.h"

typedef struct mesh_hit {
    double distance; /* Infinite after a miss. */
    hull_mesh_group group;
    dvec3 face_normal;       /* From the corners' order. */
    hull_mesh_vertex vertex; /* Interpolated. */
} mesh_hit;

/* The nearest triangle of a model, from either side, by trying them all. `direction` has unit
 * length. Groups are passed over unless `takes` is NULL or says yes. */
mesh_hit trace_mesh(const hull_mesh *mesh, uint32_t model, dvec3 start, dvec3 direction,
                    bool (*takes)(const hull_mesh_group *group));

/* Solid or sky, and neither see-through nor a prop. */
bool is_opaque_group(const hull_mesh_group *group);

/* The world's opaque edges that have no match running the other way. `example` gets one's middle.
 */
uint32_t count_open_edges(const hull_mesh *mesh, dvec3 *example);

typedef struct ray_tally {
    uint32_t compared; /* Those that met a solid face that should be drawn and opaque. */
    uint32_t wrong;    /* The mesh was met elsewhere, or a brush's face from behind. */
    dvec3 example;     /* Where a wrong one met the solid. */
} ray_tally;

/* Rays from the level's point entities, and onward from places that those pass. */
ray_tally compare_rays(const hull_world *world, const hull_mesh *mesh, uint32_t count,
                       uint64_t seed);

#endif
