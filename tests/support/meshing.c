#include "meshing.h"

#include <check.h>
#include <string.h>

test_mesh bake_mesh(const char *text, const memory_file *files, mapcc_options options)
{
    options.mesh = true;
    options.path = "main.map";
    options.read_file = read_memory_file;
    options.user = (void *)files;
    test_mesh baked = {.hull = bake_text(text, &options)};
    ck_assert_int_eq(hull_load_mesh(&baked.mesh, &baked.hull.world, baked.hull.baked.bytes),
                     HULL_OK);
    return baked;
}

test_mesh bake_mesh_of(map_text *map, const char *game)
{
    test_mesh baked = bake_mesh(map_end(map), NULL, (mapcc_options){.game = game});
    map_free(map);
    return baked;
}

static double measure(const hull_mesh *mesh, const char *texture, bool counts)
{
    double total = 0;
    hull_mesh_group group;
    for (uint32_t g = 0; hull_get_mesh_group(mesh, g, &group); g++) {
        for (uint32_t i = 0;
             i < group.index_count && (!texture || strcmp(texture, group.texture) == 0); i += 3) {
            dvec3 at[3];
            for (uint32_t k = 0; k < 3; k++)
                at[k] =
                    dvec_from(mesh->vertices[mesh->indices[group.first_index + i + k]].position);
            total +=
                counts
                    ? 1
                    : dvec_length(dvec_cross(dvec_sub(at[1], at[0]), dvec_sub(at[2], at[0]))) / 2;
        }
    }
    return total;
}

double mesh_area(const test_mesh *baked, const char *texture)
{
    return measure(&baked->mesh, texture, false);
}

uint32_t mesh_triangles(const test_mesh *baked, const char *texture)
{
    return (uint32_t)measure(&baked->mesh, texture, true);
}
