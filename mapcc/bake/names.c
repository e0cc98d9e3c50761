#include "names.h"

#include "base/heap.h"
#include "base/intern.h"

#include <string.h>

/* Returns the text's offset in the section of strings, which holds each once. */
static uint32_t add_string(intern_table *strings, const char *text)
{
    uint32_t number = intern_add(strings, text, strlen(text));
    return (uint32_t)strings->starts[number];
}

static void add_entities(const level *source, intern_table *strings, section_data **sections)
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
            hull_file_key stored = {.key = add_string(strings, pair.key)};
            stored.value = add_string(strings, pair.value);
            arrput(keys, stored);
        }
    }
    add_section(sections, HULL_SECTION_ENTITIES, entities, count, sizeof *entities);
    ADD_ARRAY(sections, KEYS, keys);
}

static void add_surfaces(const level *source, intern_table *strings, section_data **sections)
{
    size_t count = arrlenu(source->surfaces);
    hull_file_surface *surfaces = heap_array(count, sizeof *surfaces);
    for (size_t i = 0; i < count; i++) {
        surfaces[i].texture = add_string(strings, source->surfaces[i].texture);
        surfaces[i].tag = add_string(strings, source->surfaces[i].tag);
        surfaces[i].flags = source->surfaces[i].flags;
    }
    add_section(sections, HULL_SECTION_SURFACES, surfaces, count, sizeof *surfaces);
}

static void add_rules(const level *source, intern_table *strings, section_data **sections)
{
    size_t count = arrlenu(source->profiles);
    hull_file_profile *profiles = heap_array(count, sizeof *profiles);
    for (size_t i = 0; i < count; i++) {
        game_profile profile = source->profiles[i];
        profiles[i] = (hull_file_profile){add_string(strings, profile.name), profile.channel.blocks,
                                          profile.channel.overlaps};
    }
    add_section(sections, HULL_SECTION_PROFILES, profiles, count, sizeof *profiles);

    count = arrlenu(source->content_names);
    hull_file_content_name *names = heap_array(count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        content_name named = source->content_names[i];
        names[i] = (hull_file_content_name){add_string(strings, named.name), named.contents};
    }
    add_section(sections, HULL_SECTION_CONTENT_NAMES, names, count, sizeof *names);
}

uint32_t add_name_sections(const level *source, solid_set *set, section_data **sections)
{
    intern_table strings = {0};
    add_string(&strings, "");
    uint32_t game = add_string(&strings, source->game);
    add_surfaces(source, &strings, sections);
    add_entities(source, &strings, sections);
    add_rules(source, &strings, sections);
    for (size_t i = 0; i < arrlenu(set->details); i++) {
        uint32_t *file = &set->details[i].source_file;
        *file = *file == 0 ? 0 : add_string(&strings, source->files[*file]);
    }
    char *bytes = intern_finish(&strings);
    ADD_ARRAY(sections, STRINGS, bytes);
    return game;
}
