#include "spawns.h"

#include "base/heap.h"

static void check_spawn_point(const level *source, uint32_t index, const hull_world *world,
                              diagnostics *messages)
{
    const player_size *player = &source->player;
    const level_entity *entity = &source->entities[index];
    hull_query query = {
        .shape = hull_box((hull_vec3){-player->half_width, -player->half_width, player->bottom},
                          (hull_vec3){player->half_width, player->half_width, player->top})};
    hull_hit hit;
    for (int lifted = 0; lifted < 2; lifted++) {
        query.start = query.end =
            dvec_round(dvec_add(entity->origin, dvec(0, 0, lifted ? player->lift : 0)));
        if (!hull_trace(world, &query, &hit) || !hit.started_inside)
            return;
    }
    hull_solid solid;
    if (hull_get_solid(world, hit.solid, &solid))
        diagnose(messages, SEVERITY_WARNING, entity->place,
                 "%s at (%g %g %g) puts the player's box in solid: the %s on line %u%s%s",
                 level_value(source, index, "classname"), entity->origin.x, entity->origin.y,
                 entity->origin.z, solid.is_triangle ? "surface" : "brush",
                 (unsigned)solid.source_line, solid.source_file[0] != '\0' ? " of " : "",
                 solid.source_file);
}

void check_spawn_points(const level *source, const void *hull, size_t size, diagnostics *messages)
{
    hull_world world;
    bool is_loaded = false;
    for (uint32_t i = 0; i < arrlenu(source->entities) && source->player.half_width > 0; i++) {
        if (!level_is_spawn_point(source, i))
            continue;
        if (!is_loaded && hull_load(&world, hull, size) != HULL_OK)
            return;
        is_loaded = true;
        check_spawn_point(source, i, &world, messages);
    }
}
