#include "guides.h"

#include "game/inspect.h"
#include "hull_draw.h"
#include "hull_geometry.h"

#include <stb/stb_ds.h>

#define GLASS_ALPHA 0.2f

static colour volume_colour(uint32_t contents)
{
    if (contents & HULL_CONTENTS_LADDER)
        return (colour){0.1f, 1, 0.9f, 1};
    return contents & CLIP_CONTENTS ? (colour){1, 0.15f, 0.9f, 1} : (colour){1, 0.65f, 0, 1};
}

static void take_line(void *user, const hull_line *line)
{
    sketch_line(user, line->from, line->to);
}

/* stb_ds arrays, which serve one solid after another. */
typedef struct polygons {
    hull_vec3 *corners;
    hull_face *faces;
    uint32_t *indices;
} polygons;

static void read_polygons(polygons *read, const hull_world *world, uint32_t solid, hull_pose pose)
{
    uint32_t corner_count = hull_get_corners(world, solid, NULL, 0);
    hull_face_counts counts = hull_get_faces(world, solid, NULL, 0, NULL, 0);
    arrsetlen(read->corners, corner_count);
    arrsetlen(read->faces, counts.faces);
    arrsetlen(read->indices, counts.indices);
    hull_get_corners(world, solid, read->corners, corner_count);
    hull_get_faces(world, solid, read->faces, counts.faces, read->indices, counts.indices);
    for (ptrdiff_t i = 0; i < arrlen(read->corners); i++)
        read->corners[i] = hull_pose_to_world(pose, read->corners[i]);
}

static void sketch_polygons(sketch *into, const polygons *read, colour edge)
{
    for (ptrdiff_t f = 0; f < arrlen(read->faces); f++) {
        const uint32_t *ring = read->indices + read->faces[f].first_index;
        uint32_t count = read->faces[f].index_count;
        into->pen = edge;
        for (uint32_t i = 0; i < count; i++)
            sketch_line(into, read->corners[ring[i]], read->corners[ring[(i + 1) % count]]);
        into->pen.alpha = GLASS_ALPHA;
        for (uint32_t i = 2; i < count; i++)
            sketch_triangle(into, read->corners[ring[0]], read->corners[ring[i - 1]],
                            read->corners[ring[i]]);
    }
}

static void sketch_model(sketch *into, const hull_object_def *def, uint32_t contents)
{
    hull_model model;
    if (!hull_get_model(def->world, def->model, &model) || !(model.contents & contents))
        return;
    polygons read = {0};
    for (uint32_t i = model.first_solid; i < model.first_solid + model.solid_count; i++) {
        hull_solid solid;
        if (!hull_get_solid(def->world, i, &solid) || !(solid.contents & contents))
            continue;
        read_polygons(&read, def->world, i, def->pose);
        sketch_polygons(into, &read, volume_colour(solid.contents & contents));
    }
    arrfree(read.corners);
    arrfree(read.faces);
    arrfree(read.indices);
}

/* The object, posed as this frame draws it. False if it is not there to be seen. */
static bool get_shown(const game *played, hull_object object, float blend, hull_object_def *def)
{
    if (!hull_scene_get(played->map->scene, object, def) || def->disabled)
        return false;
    def->pose = entity_pose(&played->entities.all[def->user], blend);
    return true;
}

void sketch_volumes(sketch *into, const game *played, uint32_t contents, float blend)
{
    hull_drawer drawer = {.line = take_line, .user = into};
    hull_object object = 0;
    while ((object = hull_scene_next(played->map->scene, object)) != 0) {
        hull_object_def def;
        if (!get_shown(played, object, blend, &def))
            continue;
        into->pen = volume_colour(def.contents);
        if (def.world)
            sketch_model(into, &def, contents);
        else if (def.contents & contents)
            hull_draw_shape(&drawer, def.shape, def.pose.position);
    }
}

void sketch_hit(sketch *into, const game *played, const hull_hit *hit, float blend)
{
    hull_drawer drawer = {.line = take_line, .user = into};
    hull_object_def def;
    if (!get_shown(played, hit->object, blend, &def))
        return;
    if (def.world)
        hull_draw_solid(&drawer, def.world, hit->solid, def.pose);
    else
        hull_draw_shape(&drawer, def.shape, def.pose.position);
    hull_draw_hit(&drawer, hit);
}

void sketch_leak(sketch *into, const mapcc_result *compiled)
{
    into->pen = (colour){1, 0, 0, 1};
    for (size_t i = 1; i < compiled->leak_trail_count && !compiled->is_open_air; i++)
        sketch_line(into, compiled->leak_trail[i - 1], compiled->leak_trail[i]);
}
