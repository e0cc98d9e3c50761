/* Turns a hull's solids into the corners and triangles that the peers take. */
#include "common/solid_geometry.h"
#include "mapcc/base/heap.h"
#include "peers.h"
#include "src/base/vector.h"

static void add_solid(peer_geometry *geometry, const solid_geometry *shape, bool is_triangle,
                      dvec3 origin)
{
    peer_solid solid = {(uint32_t)arrlenu(geometry->corners), (uint32_t)arrlenu(shape->corners),
                        is_triangle};
    arrput(geometry->solids, solid);
    for (uint32_t i = 0; i < solid.corner_count; i++)
        arrput(geometry->corners, dvec_round(dvec_add(origin, dvec_from(shape->corners[i]))));
    geometry_add_triangles(shape, solid.first_corner, &geometry->indices);
    geometry->has_triangle_solids |= is_triangle;
}

peer_geometry peer_geometry_of(const hull_world *world, uint32_t model_count, uint32_t contents)
{
    peer_geometry geometry = {0};
    solid_geometry shape = {0};
    hull_model model;
    for (uint32_t index = 0; index < model_count && hull_get_model(world, index, &model); index++) {
        for (uint32_t i = model.first_solid; i < model.first_solid + model.solid_count; i++) {
            hull_solid solid;
            hull_get_solid(world, i, &solid);
            if (!(solid.contents & contents))
                continue;
            geometry_read_polygons(&shape, world, i);
            add_solid(&geometry, &shape, solid.is_triangle, dvec_from(model.origin));
        }
    }
    geometry_free(&shape);
    geometry.corner_count = arrlenu(geometry.corners);
    geometry.triangle_count = arrlenu(geometry.indices) / 3;
    geometry.solid_count = arrlenu(geometry.solids);
    return geometry;
}

void peer_geometry_free(peer_geometry *geometry)
{
    arrfree(geometry->corners);
    arrfree(geometry->indices);
    arrfree(geometry->solids);
}
