/* Holds each real map's solids to their planes, and its mesh to its solids and to being closed. */
#include "mapcc.h"
#include "mapcc/base/files.h"
#include "support/corpus_main.h"
#include "support/mesh_checks.h"
#include "support/solid_checks.h"

#include <stdlib.h>

typedef struct baked_map {
    mapcc_result result;
    hull_world world;
    hull_mesh mesh;
} baked_map;

static bool bake(const char *path, file_bytes map, const char *rules_path, baked_map *baked)
{
    mapcc_options options = {.path = path, .rules_path = rules_path, .mesh = true};
    mapcc_compile(map.bytes, map.size, &options, &baked->result);
    return hull_load(&baked->world, baked->result.bytes, baked->result.size) == HULL_OK &&
           hull_load_mesh(&baked->mesh, &baked->world, baked->result.bytes) == HULL_OK;
}

static bool report(uint32_t count, const char *what, dvec3 example)
{
    if (count > 0)
        printf("\t%u %s, as at %g %g %g", count, what, example.x, example.y, example.z);
    return count == 0;
}

static bool check_map(const char *path, uint32_t rays)
{
    file_bytes map = {0};
    baked_map usual = {.result = {0}}, opaque = usual;
    bool is_sound = !file_read(path, SIZE_MAX / 2, &map) && bake(path, map, NULL, &usual) &&
                    bake(path, map, "tests/mapcc/mesh/all_opaque.rules", &opaque);
    printf("%s\t%u triangles", path, usual.mesh.index_count / 3);
    const char *fault = is_sound ? check_solid_faces(&usual.world) : "it does not compile and load";
    if (!fault) {
        ray_tally tally = compare_rays(&usual.world, &usual.mesh, rays, 1);
        printf("\t%u rays", tally.compared);
        is_sound = report(tally.wrong, "miss the mesh", tally.example);
        dvec3 example = dvec(0, 0, 0);
        uint32_t open =
            usual.result.triangle_count == 0 ? count_open_edges(&opaque.mesh, &example) : 0;
        is_sound &= report(open, "edges are open", example);
    }
    printf("\t%s\n", fault ? fault : is_sound ? "ok" : "failed");
    mapcc_free(&usual.result);
    mapcc_free(&opaque.result);
    free(map.bytes);
    return is_sound && !fault;
}

int main(int argc, char **argv)
{
    return corpus_main(argc, argv, "mesh-corpus RAYS MAP...", check_map);
}
