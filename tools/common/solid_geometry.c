#include "solid_geometry.h"

#include "mapcc/base/heap.h"

void geometry_read_planes(solid_geometry *shape, const hull_world *world, uint32_t solid)
{
    uint32_t count = hull_get_planes(world, solid, NULL, 0);
    arrsetlen(shape->planes, count);
    hull_get_planes(world, solid, shape->planes, count);
}

void geometry_read_polygons(solid_geometry *shape, const hull_world *world, uint32_t solid)
{
    uint32_t corner_count = hull_get_corners(world, solid, NULL, 0);
    arrsetlen(shape->corners, corner_count);
    hull_get_corners(world, solid, shape->corners, corner_count);
    for (bool fits = false; !fits;) {
        uint32_t face_room = (uint32_t)arrcap(shape->faces),
                 index_room = (uint32_t)arrcap(shape->indices);
        hull_face_counts counts =
            hull_get_faces(world, solid, shape->faces, face_room, shape->indices, index_room);
        arrsetlen(shape->faces, counts.faces);
        arrsetlen(shape->indices, counts.indices);
        fits = counts.faces <= face_room && counts.indices <= index_room;
    }
}

void geometry_add_triangles(const solid_geometry *shape, uint32_t base, uint32_t **indices)
{
    for (size_t i = 0; i < arrlenu(shape->faces); i++) {
        const uint32_t *ring = &shape->indices[shape->faces[i].first_index];
        for (uint32_t k = 2; k < shape->faces[i].index_count; k++) {
            arrput(*indices, base + ring[0]);
            arrput(*indices, base + ring[k - 1]);
            arrput(*indices, base + ring[k]);
        }
    }
}

void geometry_free(solid_geometry *shape)
{
    arrfree(shape->planes);
    arrfree(shape->corners);
    arrfree(shape->faces);
    arrfree(shape->indices);
}
