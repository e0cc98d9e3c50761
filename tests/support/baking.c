#include "baking.h"

#include "asserts.h"
#include "mapcc/base/files.h"

#include <stdlib.h>
#include <string.h>

static test_hull bake(const char *text, size_t size, const char *path, const mapcc_options *given)
{
    mapcc_options options = given ? *given : (mapcc_options){.threads = 1};
    if (!options.path)
        options.path = path;

    test_hull hull;
    bool compiled = mapcc_compile(text, size, &options, &hull.baked);
    ck_assert_msg(compiled, "%s does not compile", options.path);
    hull_status status = hull_load(&hull.world, hull.baked.bytes, hull.baked.size);
    ck_assert_msg(status == HULL_OK, "%s does not load: %s", options.path,
                  hull_status_text(status));
    return hull;
}

test_hull bake_text(const char *text, const mapcc_options *options)
{
    return bake(text, strlen(text), MAP_TEXT_PATH, options);
}

test_hull bake_map(map_text *map)
{
    test_hull hull = bake_text(map_end(map), &(mapcc_options){.threads = 1, .no_bsp = true});
    map_free(map);
    return hull;
}

test_hull bake_file(const char *path, const mapcc_options *options)
{
    size_t size;
    char *text = read_test_file(path, &size);
    test_hull hull = bake(text, size, path, options);
    free(text);
    return hull;
}

void test_hull_free(test_hull *hull)
{
    mapcc_free(&hull->baked);
}

char *read_test_file(const char *path, size_t *size)
{
    file_bytes file;
    const char *failure = file_read(path, SIZE_MAX / 2, &file);
    ck_assert_msg(!failure, "%s: %s", path, failure);
    if (size)
        *size = file.size;
    return file.bytes;
}

bool select_path_from(hull_world *world, int *path)
{
    while (*path <= HULL_PATH_WASM && !hull_set_path(world, (hull_path)*path))
        ++*path;
    return *path <= HULL_PATH_WASM;
}

hull_hit trace_on_every_path(const hull_world *world, const hull_query *query)
{
    hull_hit first, other;
    hull_trace(world, query, &first);
    hull_world switched = *world;
    FOR_EACH_PATH(&switched, path)
    {
        hull_trace(&switched, query, &other);
        require(hits_identical(&first, &other), "path %d differs for " QUERY_FORMAT, path,
                QUERY_PARTS(*query));
    }
    return first;
}

static hull_response heed_one_solid(void *user, const hull_candidate *candidate)
{
    return candidate->solid == *(const uint32_t *)user ? candidate->response : HULL_IGNORE;
}

hull_hit trace_one_solid(const hull_world *world, const hull_query *query, uint32_t solid)
{
    hull_query narrowed = *query;
    narrowed.filter = &(hull_filter){.callback = heed_one_solid, .user = &solid};
    hull_hit hit;
    hull_trace(world, &narrowed, &hit);
    return hit;
}
