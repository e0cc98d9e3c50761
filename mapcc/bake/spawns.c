#include "spawns.h"

#include "base/heap.h"

#include <string.h>

typedef struct player_size {
    const char *game;
    float half_width, bottom, top;
    float lift; /* The game puts the player this far above the spawn point. */
} player_size;

/* The first is also for games that are not listed. */
static const player_size player_sizes[] = {
    {"quake", 16, -24, 32, 1},    {"quake2", 16, -24, 32, 10}, {"quake3", 15, -24, 32, 9},
    {"halflife", 16, -36, 36, 1}, {"hexen2", 16, 0, 56, 1},    {"doom3", 16, 0, 74, 1},
};

static const player_size *player_of(const char *game)
{
    for (size_t i = 0; game && i < sizeof player_sizes / sizeof *player_sizes; i++)
        if (strcmp(player_sizes[i].game, game) == 0)
            return &player_sizes[i];
    return &player_sizes[0];
}

static bool is_spawn_point(const char *classname)
{
    static const char *const prefixes[] = {
        "info_player_",        "testplayerstart",   "team_CTF_redplayer",
        "team_CTF_blueplayer", "team_CTF_redspawn", "team_CTF_bluespawn",
    };
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(classname, prefixes[i], strlen(prefixes[i])) == 0)
            return !strstr(classname, "intermission"); /* That is only a camera. */
    return false;
}

static void check_spawn_point(const level *source, uint32_t index, const hull_world *world,
                              diagnostics *messages)
{
    const player_size *player = player_of(source->game);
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
    for (uint32_t i = 0; i < arrlenu(source->entities); i++) {
        if (!source->entities[i].is_point || !is_spawn_point(level_value(source, i, "classname")))
            continue;
        if (!is_loaded && hull_load(&world, hull, size) != HULL_OK)
            return;
        is_loaded = true;
        check_spawn_point(source, i, &world, messages);
    }
}
