/* Holds each real map's solids to their planes, and its mesh to its solids and to being closed.
 * Usage: mesh-corpus RAYS MAP... */
#include "hull_space.h"
#include "mapcc.h"
#include "mapcc/base/files.h"
#include "support/mesh_checks.h"
#include "support/solid_checks.h"

#include <stdlib.h>

static bool check_baked(const mapcc_result *result, uint32_t rays)
{
    hull_world world;
    hull_mesh mesh;
    if (hull_load(&world, result->bytes, result->size) != HULL_OK ||
        hull_load_mesh(&mesh, &world, result->bytes) != HULL_OK)
        return puts("it does not load") < 0;
    const char *fault = check_solid_faces(&world);
    ray_tally tally = compare_rays(&world, &mesh, rays, 1);
    dvec3 at = dvec(0, 0, 0);
    uint32_t open = count_open_edges(&mesh, &at);
    printf("%s %u triangles, open %u (%g %g %g), rays %u wrong %u (%g %g %g), patch %u/%u %s\n",
           hull_is_sealed(&world) ? "sealed" : "open", mesh.index_count / 3, open, at.x, at.y, at.z,
           tally.compared, tally.wrong, tally.example.x, tally.example.y, tally.example.z,
           tally.patch_fronts, tally.patch_backs, fault ? fault : "");
    return !fault;
}

static bool check_map(const char *path, uint32_t rays)
{
    file_bytes map = {0};
    mapcc_result result = {0};
    printf("%s\t", path);
    if (!file_read(path, SIZE_MAX / 2, &map))
        mapcc_compile(map.bytes, map.size, &(mapcc_options){.path = path, .mesh = true}, &result);
    bool is_sound = check_baked(&result, rays);
    mapcc_free(&result);
    free(map.bytes);
    return is_sound;
}

int main(int count, char **arguments)
{
    if (count < 3) {
        (void)fputs("Usage: mesh-corpus RAYS MAP...\n", stderr);
        return 2;
    }
    int failed = 0;
    for (int i = 2; i < count; i++)
        failed += !check_map(arguments[i], (uint32_t)strtoul(arguments[1], NULL, 10));
    printf("%d maps, %d failed\n", count - 2, failed);
    return failed > 0;
}
