#include "level.h"

#include "common/mechanisms.h"

#include <math.h>
#include <stdlib.h>

static size_t scene_size(const baked_level *map)
{
    hull_info info = hull_get_info(&map->world);
    return hull_scene_size(info.model_count + info.entity_count);
}

bool level_reset_scene(baked_level *map)
{
    return hull_scene_init(map->scene, scene_size(map)) &&
           hull_scene_add_map(map->scene, &map->world);
}

static hull_aabb bounds_of_scene(const hull_scene *scene)
{
    hull_object object = hull_scene_next(scene, 0);
    hull_aabb all = {0}, one;
    hull_scene_get_bounds(scene, object, &all);
    for (; hull_scene_get_bounds(scene, object, &one); object = hull_scene_next(scene, object)) {
        all.mins = (hull_vec3){fminf(all.mins.x, one.mins.x), fminf(all.mins.y, one.mins.y),
                               fminf(all.mins.z, one.mins.z)};
        all.maxs = (hull_vec3){fmaxf(all.maxs.x, one.maxs.x), fmaxf(all.maxs.y, one.maxs.y),
                               fmaxf(all.maxs.z, one.maxs.z)};
    }
    return all;
}

/* Returns NULL, or what went wrong. */
static const char *load(baked_level *map)
{
    hull_status status = hull_load(&map->world, map->compiled.bytes, map->compiled.size);
    if (status == HULL_OK)
        status = hull_load_mesh(&map->mesh, &map->world, map->compiled.bytes);
    if (status != HULL_OK)
        return hull_status_text(status);

    map->scene = malloc(scene_size(map));
    if (!map->scene)
        return "there is no memory for its scene";
    if (!level_reset_scene(map))
        return "one of its models lies too far out for a scene";
    map->bounds = bounds_of_scene(map->scene);
    map->gravity = level_gravity(&map->world);
    return NULL;
}

baked_level *level_compile(const char *text, size_t size, mapcc_options options)
{
    baked_level *map = calloc(1, sizeof *map);
    if (!map)
        return NULL;
    options.mesh = true;
    bool has_hull = mapcc_compile(text, size, &options, &map->compiled);
    map->failure = has_hull ? load(map) : "it did not compile";
    return map;
}

void level_free(baked_level *old)
{
    if (!old)
        return;
    mapcc_free(&old->compiled);
    free(old->scene);
    free(old);
}
