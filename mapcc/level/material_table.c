#include "material_table.h"

#include "base/files.h"
#include "base/heap.h"
#include "base/text.h"
#include "wal.h"

#include <string.h>

struct texture_entry {
    face_facts facts; /* What its name, its script and its .wal file say. */
    bool is_sought, is_doubted;
    /* The last one in each context, which the next face is likely to share. */
    const material *recent[FACE_CONTEXT_COUNT];
};

/* Paths that this map may never need, so that nothing else would report a slip in one. */
static void warn_of_missing_paths(const mapcc_options *options, bool uses_scripts,
                                  diagnostics *messages)
{
    for (size_t i = 0; !uses_scripts && i < options->shaders.count; i++)
        if (file_examine(options->shaders.paths[i]).kind == FILE_MISSING)
            diagnose(messages, SEVERITY_WARNING, (source_place){0},
                     "there is no script or folder '%s' to read shaders from",
                     options->shaders.paths[i]);
    for (size_t i = 0; i < options->search_folders.count; i++)
        if (file_examine(options->search_folders.paths[i]).kind != FILE_FOLDER)
            diagnose(messages, SEVERITY_WARNING, (source_place){0},
                     "there is no folder '%s' to search", options->search_folders.paths[i]);
}

static uint32_t bits_asked_about(const rule *rules)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < arrlenu(rules); i++)
        bits |= rules[i].bits;
    return bits;
}

static bool uses_numbers(const material_table *materials)
{
    return (materials->content_mask | materials->surface_mask) != 0;
}

bool materials_start(material_table *materials, const rule_set *rules, source_set *sources)
{
    *materials = (material_table){.rules = rules,
                                  .sources = sources,
                                  .content_mask = bits_asked_about(rules->rules[RULE_CONTENT_FLAG]),
                                  .surface_mask = bits_asked_about(rules->rules[RULE_SURFACE_FLAG]),
                                  .keys = {.record_size = sizeof(material_key)}};
    const mapcc_options *options = sources->options;
    diagnostics *messages = sources->messages;
    bool uses_scripts = rules->scripts != 0;
    if (!options->read_file)
        warn_of_missing_paths(options, uses_scripts, messages);
    for (size_t i = 0; uses_scripts && i < options->shaders.count; i++)
        shaders_read(sources, options->shaders.paths[i], rules, &materials->shaders);
    for (size_t i = 0; !options->read_file && i < options->wal_folders.count; i++)
        if (file_examine(options->wal_folders.paths[i]).kind != FILE_FOLDER)
            diagnose(messages, SEVERITY_ERROR, (source_place){0},
                     "there is no folder '%s' to read .wal files from",
                     options->wal_folders.paths[i]);
    if ((options->shaders.count > 0 && !uses_scripts) ||
        (options->wal_folders.count > 0 && !uses_numbers(materials)))
        diagnose(messages, SEVERITY_NOTE, (source_place){0},
                 "the map is read as %s, which has no use for %s", rules->name,
                 options->shaders.count > 0 && !uses_scripts ? "shader scripts" : ".wal files");
    return messages->error_count == 0;
}

uint32_t *materials_add_textures(material_table *materials, const intern_table *names)
{
    uint32_t *numbers = heap_array(names->count, sizeof *numbers);
    for (uint32_t i = 0; i < names->count; i++) {
        const char *name = intern_key(names, i);
        numbers[i] = intern_add(&materials->names, name, strlen(name));
        if (numbers[i] < arrlenu(materials->textures))
            continue;
        struct texture_entry entry = {.facts = {.texture = heap_string(name, strlen(name))}};
        shaders_look_up(&materials->shaders, &entry.facts);
        arrput(materials->textures, entry);
    }
    return numbers;
}

static bool sounds_like_liquid(const char *name)
{
    static const char *const words[] = {"*water*", "*wter*", "*lava*", "*slime*", "*fog*"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (matches_pattern(words[i], path_base_name(name)))
            return true;
    return starts_ignoring_case(short_texture_name(name), "liquids/");
}

/* In the games whose contents are not in the map, speaks up where solid is a doubtful default. */
static void note_doubtful_default(const material_table *materials, const char *name,
                                  source_place place)
{
    const mapcc_options *options = materials->sources->options;
    uint32_t scripts = materials->rules->scripts;
    if (uses_numbers(materials) && options->wal_folders.count > 0) {
        diagnose(materials->sources->messages, SEVERITY_NOTE, place,
                 "there is no .wal file for '%s', so it is taken as solid", name);
        return;
    }
    bool is_doubted =
        sounds_like_liquid(name) || (scripts == SCRIPTS_SHADER &&
                                     same_ignoring_case(short_texture_name(name), "common/nodraw"));
    if (is_doubted && (scripts ? options->shaders.count == 0 : uses_numbers(materials)))
        diagnose(materials->sources->messages, SEVERITY_NOTE, place,
                 "'%s' is taken as solid; only %s can say otherwise", name,
                 !scripts                  ? "its .wal file (--wal)"
                 : uses_numbers(materials) ? "a rule (--rules)"
                                           : "its script (--shaders)");
}

static uint32_t number_surface(material_table *materials, const material *choice,
                               source_place place)
{
    const face_meaning *meaning = &choice->meaning;
    uintptr_t key[] = {choice->key.texture, meaning->flags, (uintptr_t)meaning->tag};
    uint32_t surface = intern_add(&materials->surface_keys, key, sizeof key);
    if (surface < arrlenu(materials->surfaces))
        return surface;
    if (surface == LEVEL_MAX_SURFACES)
        diagnose(materials->sources->messages, SEVERITY_ERROR, place,
                 "the map has more than the limit of %u textures", LEVEL_MAX_SURFACES);
    level_surface item = {materials->textures[choice->key.texture].facts.texture, meaning->tag,
                          meaning->flags};
    arrput(materials->surfaces, item);
    return surface;
}

static const material *make_material(material_table *materials, material_key key,
                                     source_place place)
{
    struct texture_entry *entry = &materials->textures[key.texture];
    bool is_in_mesh = key.context & FACE_IN_MESH;
    bool has_own_numbers = key.context & FACE_HAS_NUMBERS;
    if (!has_own_numbers && !is_in_mesh && !entry->is_sought && uses_numbers(materials)) {
        wal_look_up(materials->sources, &entry->facts);
        entry->is_sought = true;
    }
    face_facts facts = entry->facts;
    if (has_own_numbers || is_in_mesh) {
        facts.has_numbers = has_own_numbers;
        facts.content_flags = key.content_flags;
        facts.surface_flags = key.surface_flags;
    }
    facts.is_in_world = key.context & FACE_IN_WORLD;
    facts.is_first = key.context & FACE_IS_FIRST;
    facts.is_in_mesh = is_in_mesh;

    material *made = heap_array(1, sizeof *made);
    *made = (material){describe_face(materials->rules, &facts), .key = key};
    made->surface = number_surface(materials, made, place);
    bool is_told = facts.has_script || (facts.has_numbers && uses_numbers(materials));
    if (!is_told && !is_in_mesh && !made->meaning.reasons && !entry->is_doubted) {
        note_doubtful_default(materials, facts.texture, place);
        entry->is_doubted = true;
    }
    return made;
}

static const material *find_material(material_table *materials, material_key key,
                                     source_place place)
{
    const material **recent = &materials->textures[key.texture].recent[key.context];
    if (*recent && (*recent)->key.content_flags == key.content_flags &&
        (*recent)->key.surface_flags == key.surface_flags)
        return *recent;
    uint32_t number = intern_add(&materials->keys, &key, sizeof key);
    if (number == arrlenu(materials->materials)) {
        const material *made = make_material(materials, key, place);
        arrput(materials->materials, made);
    }
    return *recent = materials->materials[number];
}

const material *material_of_surface(material_table *materials, uint32_t texture, uint32_t context,
                                    source_place place)
{
    return find_material(materials, (material_key){texture, context | FACE_IS_FIRST, 0, 0}, place);
}

brush_meaning materials_of_brush(material_table *materials, const uint32_t *textures,
                                 const map_brush *brush, bool is_in_world)
{
    static const material no_say = {.meaning = {.role = ROLE_NEUTRAL, .tag = ""}};
    /* One more than the faces, so that there is always one to lead. */
    arrsetlen(materials->faces, (size_t)brush->face_count + 1);
    uint32_t context = FACE_IS_FIRST | (is_in_world ? FACE_IN_WORLD : 0);
    for (uint32_t i = 0; i <= brush->face_count; i++) {
        materials->faces[i] = &no_say.meaning;
        if (i == brush->face_count || !brush->faces[i].has_plane)
            continue;
        const map_face *face = &brush->faces[i];
        material_key key = {textures[face->texture], context, 0, 0};
        if (face->extra_count >= 3)
            key = (material_key){key.texture, context | FACE_HAS_NUMBERS,
                                 face->contents & materials->content_mask,
                                 face->flags & materials->surface_mask};
        source_place place = {brush->place.file, face->line, face->column};
        materials->faces[i] = &find_material(materials, key, place)->meaning;
        context &= ~(uint32_t)FACE_IS_FIRST;
    }
    return describe_brush(materials->rules, materials->faces, brush->face_count + 1);
}
