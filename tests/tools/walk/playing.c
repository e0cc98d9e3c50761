#include "playing.h"

#include <stdio.h>

map_text begin_floor(void)
{
    map_text map = map_begin();
    map_box(&map, dvec(-1024, -1024, -16), dvec(1024, 1024, 0), "floor");
    return map;
}

static void add_keys(map_text *map, const char *keys)
{
    char words[256];
    snprintf(words, sizeof words, "%s", keys);
    for (char *key = strtok(words, " "); key; key = strtok(NULL, " ")) {
        char *value = strtok(NULL, " ");
        require(value, "the key %s has no value", key);
        for (char *comma = value; (comma = strchr(comma, ',')) != NULL;)
            *comma = ' ';
        map_key(map, key, value);
    }
}

void add_brush_entity(map_text *map, const char *classname, const char *keys, dvec3 mins,
                      dvec3 maxs)
{
    map_entity(map, classname);
    add_keys(map, keys);
    map_box(map, mins, maxs, "metal");
}

void add_point_entity(map_text *map, const char *classname, const char *keys, dvec3 origin)
{
    map_point_entity(map, classname, origin);
    add_keys(map, keys);
}

baked_level *compile_with_start(map_text *map, const char *game_name)
{
    add_point_entity(map, "info_player_start", "", dvec(0, 0, STANDING));
    const char *text = map_end(map);
    mapcc_options options = {.path = MAP_TEXT_PATH, .game = game_name, .threads = 1};
    baked_level *made = level_compile(text, strlen(text), options);
    require(made && !made->failure, "the map failed:\n%s", text);
    map_free(map);
    return made;
}

game *play_level(baked_level *map, skill chosen)
{
    static game played;
    game_free(&played);
    played.skill = chosen;
    game_set_level(&played, map);
    return &played;
}

game *play_as(map_text *map, const char *game_name)
{
    return play_level(compile_with_start(map, game_name), SKILL_NORMAL);
}

game *play(map_text *map)
{
    return play_as(map, "quake");
}

void run(game *played, controls asked, double seconds)
{
    for (long left = lround(seconds / TICK); left > 0; left--)
        game_tick(played, asked);
}

void put_player(game *played, double x, double y, double z)
{
    played->player.mover.velocity = vec3(0, 0, 0);
    ck_assert(player_place(&played->player, played->map->scene, vec3(x, y, z)));
}

hull_vec3 position_of(const game *played)
{
    return played->player.mover.position;
}

hull_vec3 offset_of(const game *played, uint32_t number)
{
    const entity *found = &played->entities.all[number];
    hull_pose pose;
    ck_assert(hull_scene_get_pose(played->map->scene, found->object, &pose));
    return vec3(pose.position.x - found->origin.x, pose.position.y - found->origin.y,
                pose.position.z - found->origin.z);
}
