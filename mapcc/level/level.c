#include "level.h"

#include <string.h>

const char *level_value(const level *source, uint32_t entity, const char *key)
{
    const level_entity *owner = &source->entities[entity];
    for (uint32_t i = owner->first_key; i < owner->first_key + owner->key_count; i++)
        if (strcmp(source->keys[i].key, key) == 0)
            return source->keys[i].value;
    return "";
}

bool level_is_spawn_point(const level *source, uint32_t entity)
{
    static const char *const prefixes[] = {
        "info_player_",        "testplayerstart",   "team_CTF_redplayer",
        "team_CTF_blueplayer", "team_CTF_redspawn", "team_CTF_bluespawn",
    };
    const char *classname = level_value(source, entity, "classname");
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes && source->entities[entity].is_point;
         i++)
        if (strncmp(classname, prefixes[i], strlen(prefixes[i])) == 0)
            return !strstr(classname, "intermission"); /* That is only a camera. */
    return false;
}
