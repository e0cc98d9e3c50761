#include "names.h"

#include "base/heap.h"

#include <string.h>

typedef struct string_place {
    char *key; /* Borrowed from the level. */
    uint32_t value;
} string_place;

typedef struct string_pool {
    char *bytes;
    string_place *places;
} string_pool;

/* Each text is stored once, in the order first seen. */
static uint32_t pool_string(string_pool *pool, const char *text)
{
    ptrdiff_t known = shgeti(pool->places, text);
    if (known >= 0)
        return pool->places[known].value;
    uint32_t offset = (uint32_t)arrlenu(pool->bytes);
    size_t size = strlen(text) + 1;
    memcpy(arraddnptr(pool->bytes, size), text, size);
    shput(pool->places, text, offset);
    return offset;
}

static void add_entities(const level *source, string_pool *pool, section_data **sections)
{
    size_t count = arrlenu(source->entities);
    hull_file_entity *entities = heap_array(count, sizeof *entities);
    hull_file_key *keys = NULL;
    for (size_t i = 0; i < count; i++) {
        const level_entity *entity = &source->entities[i];
        entities[i] = (hull_file_entity){(uint32_t)arrlenu(keys), entity->key_count, entity->model,
                                         entity->place.line};
        for (uint32_t k = 0; k < entity->key_count; k++) {
            level_key pair = source->keys[entity->first_key + k];
            hull_file_key stored = {.key = pool_string(pool, pair.key)};
            stored.value = pool_string(pool, pair.value);
            arrput(keys, stored);
        }
    }
    add_section(sections, HULL_SECTION_ENTITIES, entities, count, sizeof *entities);
    add_section(sections, HULL_SECTION_KEYS, keys, arrlenu(keys), sizeof *keys);
}

static void add_surfaces(const level *source, string_pool *pool, section_data **sections)
{
    size_t count = arrlenu(source->surfaces);
    hull_file_surface *surfaces = heap_array(count, sizeof *surfaces);
    for (size_t i = 0; i < count; i++) {
        surfaces[i].texture = pool_string(pool, source->surfaces[i].texture);
        surfaces[i].tag = pool_string(pool, source->surfaces[i].tag);
        surfaces[i].flags = source->surfaces[i].flags;
    }
    add_section(sections, HULL_SECTION_SURFACES, surfaces, count, sizeof *surfaces);
}

static void add_rules(const level *source, string_pool *pool, section_data **sections)
{
    size_t count = arrlenu(source->profiles);
    hull_file_profile *profiles = heap_array(count, sizeof *profiles);
    for (size_t i = 0; i < count; i++) {
        level_profile profile = source->profiles[i];
        profiles[i] = (hull_file_profile){pool_string(pool, profile.name), profile.channel.blocks,
                                          profile.channel.overlaps};
    }
    add_section(sections, HULL_SECTION_PROFILES, profiles, count, sizeof *profiles);

    count = arrlenu(source->content_names);
    hull_file_content_name *names = heap_array(count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        level_content_name named = source->content_names[i];
        names[i] = (hull_file_content_name){pool_string(pool, named.name), named.contents};
    }
    add_section(sections, HULL_SECTION_CONTENT_NAMES, names, count, sizeof *names);
}

uint32_t add_name_sections(const level *source, solid_set *set, section_data **sections)
{
    string_pool pool = {0};
    pool_string(&pool, "");
    uint32_t game = pool_string(&pool, source->game);
    add_surfaces(source, &pool, sections);
    add_entities(source, &pool, sections);
    add_rules(source, &pool, sections);
    for (size_t i = 0; i < arrlenu(set->details); i++) {
        uint32_t *file = &set->details[i].source_file;
        *file = *file == 0 ? 0 : pool_string(&pool, source->files[*file]);
    }
    add_section(sections, HULL_SECTION_STRINGS, pool.bytes, arrlenu(pool.bytes), 1);
    shfree(pool.places);
    return game;
}
