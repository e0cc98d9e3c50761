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
