#include "material_table.h"

#include "base/files.h"
#include "base/heap.h"
#include "base/text.h"
#include "parse/scanner.h"

#include <string.h>

enum {
    WAL_FLAGS_OFFSET = 88,
    WAL_CONTENTS_OFFSET = 92,
    WAL_HEADER_BYTES = 100
};

struct texture_entry {
    const char *name;
    rule sum;
    /* For faces without numbers, and for the numbers last seen, which the next face often has. */
    bool has_plain, has_numbered;
    material plain, numbered;
    uint32_t contents_bits, flag_bits;
};

static void read_script(material_table *materials, uint32_t file)
{
    diagnostics *messages = materials->sources->messages;
    if (file != HULL_NONE && messages->sources[file].text)
        shaders_parse(messages->sources[file].text, messages->sources[file].size, file,
                      materials->game, messages, &materials->shaders);
}

/* Games list scripts that they no longer ship, so one that is missing is no fault. */
static bool read_listed_scripts(material_table *materials, const char *folder)
{
    uint32_t file = sources_read(materials->sources, path_join(folder, "shaderlist.txt", ""));
    source_file list = materials->sources->messages->sources[file];
    if (!list.text)
        return false;
    scanner in = scan_start(list.text, list.size, file, NULL);
    while (scan_gap(&in) != '\0') {
        token word = scan_word(&in, "");
        const char *name = heap_string(word.text, word.length);
        const char *suffix = ends_ignoring_case(name, ".shader") ? "" : ".shader";
        read_script(materials, sources_read(materials->sources, path_join(folder, name, suffix)));
    }
    return true;
}

static bool read_script_folder(material_table *materials, const char *folder)
{
    bool listed = read_listed_scripts(materials, folder);
    if (materials->sources->options->read_file)
        return listed;
    /* The game loads every script; the list only settles which definition comes first. */
    const char **paths = sources_list(folder, materials->game == GAME_DOOM3 ? ".mtr" : ".shader");
    for (size_t i = 0; i < arrlenu(paths); i++) {
        size_t known = arrlenu(materials->sources->failures);
        uint32_t file = sources_require(materials->sources, paths[i], "script");
        if (file >= known)
            read_script(materials, file);
    }
    return listed || paths;
}

static void read_scripts(material_table *materials, const char *path)
{
    if (ends_ignoring_case(path, ".shader") || ends_ignoring_case(path, ".mtr"))
        read_script(materials, sources_require(materials->sources, path, "script"));
    else if (!read_script_folder(materials, path) &&
             !read_script_folder(materials, path_join(path, "scripts", "")) &&
             !read_script_folder(materials, path_join(path, "materials", "")))
        diagnose(materials->sources->messages, SEVERITY_ERROR, (source_place){0},
                 "there is no %s script in '%s'",
                 materials->game == GAME_DOOM3 ? ".mtr" : ".shader", path);
}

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

bool materials_start(material_table *materials, game_id game, const rule_set *rules,
                     source_set *sources)
{
    *materials = (material_table){.game = game, .rules = rules, .sources = sources};
    const mapcc_options *options = sources->options;
    diagnostics *messages = sources->messages;
    bool uses_scripts = game == GAME_QUAKE3 || game == GAME_DOOM3;
    if (!options->read_file)
        warn_of_missing_paths(options, uses_scripts, messages);
    for (size_t i = 0; uses_scripts && i < options->shaders.count; i++)
        read_scripts(materials, options->shaders.paths[i]);
    for (size_t i = 0; !options->read_file && i < options->wal_folders.count; i++)
        if (file_examine(options->wal_folders.paths[i]).kind != FILE_FOLDER)
            diagnose(messages, SEVERITY_ERROR, (source_place){0},
                     "there is no folder '%s' to read .wal files from",
                     options->wal_folders.paths[i]);
    if ((options->shaders.count > 0 && !uses_scripts) ||
        (options->wal_folders.count > 0 && game != GAME_QUAKE2))
        diagnose(messages, SEVERITY_NOTE, (source_place){0},
                 "the map is read as %s, which has no use for %s", game_name(game),
                 options->shaders.count > 0 && !uses_scripts ? "shader scripts" : ".wal files");
    return messages->error_count == 0;
}

static uint32_t read_little_endian(const char *bytes)
{
    uint32_t value = 0;
    for (int i = 3; i >= 0; i--)
        value = value << 8 | (uint8_t)bytes[i];
    return value;
}

static bool read_wal(material_table *materials, const char *folder, const char *name,
                     texture_meaning *result)
{
    diagnostics *messages = materials->sources->messages;
    uint32_t file = sources_read(materials->sources, path_join(folder, name, ".wal"));
    source_file wal = messages->sources[file];
    if (wal.text && wal.size < WAL_HEADER_BYTES)
        diagnose(messages, SEVERITY_WARNING, (source_place){.file = file},
                 "this is too short to be a .wal file");
    if (!wal.text || wal.size < WAL_HEADER_BYTES)
        return false;
    *result = meaning_of_quake2_bits(read_little_endian(wal.text + WAL_CONTENTS_OFFSET),
                                     read_little_endian(wal.text + WAL_FLAGS_OFFSET));
    return true;
}

/* Maps made on Windows spell names in any case, while games ship their files in lower case. */
static bool find_wal(material_table *materials, const char *name, texture_meaning *result)
{
    mapcc_paths folders = materials->sources->options->wal_folders;
    char *lower = heap_string(name, strlen(name));
    for (char *at = lower; *at; at++)
        *at = lower_ascii(*at);
    for (size_t i = 0; i < folders.count; i++) {
        const char *places[] = {folders.paths[i], path_join(folders.paths[i], "textures", "")};
        for (size_t p = 0; p < sizeof places / sizeof *places; p++)
            if (read_wal(materials, places[p], name, result) ||
                (strcmp(lower, name) != 0 && read_wal(materials, places[p], lower, result)))
                return true;
    }
    return false;
}

/* In the games whose contents are not in the map, speaks up where solid is a doubtful default. */
static void note_doubtful_default(material_table *materials, const char *name, source_place place)
{
    static const char *const doubtful[] = {"*water*", "*wter*", "*lava*", "*slime*", "*fog*"};
    bool is_quake2 = materials->game == GAME_QUAKE2;
    bool doubted = !is_quake2 && starts_ignoring_case(short_texture_name(name), "liquids/");
    doubted |= materials->game == GAME_QUAKE3 &&
               same_ignoring_case(short_texture_name(name), "common/nodraw");
    for (size_t i = 0; i < sizeof doubtful / sizeof *doubtful; i++)
        doubted |= matches_pattern(doubtful[i], path_base_name(name));
    if (doubted)
        diagnose(materials->sources->messages, SEVERITY_NOTE, place,
                 "'%s' is taken as solid; only its %s can say otherwise", name,
                 is_quake2 ? ".wal file (--wal)" : "script (--shaders)");
}

static texture_meaning look_up_meaning(material_table *materials, uint32_t texture,
                                       source_place place)
{
    const char *name = materials->textures[texture].name;
    const mapcc_options *options = materials->sources->options;
    bool is_quake2 = materials->game == GAME_QUAKE2;
    bool uses_scripts = materials->game == GAME_QUAKE3 || materials->game == GAME_DOOM3;
    texture_meaning result;
    if (is_quake2 ? find_wal(materials, name, &result)
                  : shaders_find(&materials->shaders, name, &result))
        return result;
    result = texture_meaning_in(materials->game, name);
    if (result.contents != HULL_CONTENTS_SOLID || materials->textures[texture].sum.sets_contents)
        return result;
    if (is_quake2 && options->wal_folders.count > 0)
        diagnose(materials->sources->messages, SEVERITY_NOTE, place,
                 "there is no .wal file for '%s', so it is taken as solid", name);
    else if (is_quake2 || (uses_scripts && options->shaders.count == 0))
        note_doubtful_default(materials, name, place);
    return result;
}

uint32_t materials_add_texture(material_table *materials, const char *name)
{
    uint32_t texture = intern_add(&materials->names, name, strlen(name));
    if (texture == arrlenu(materials->textures)) {
        struct texture_entry entry = {
            .name = heap_string(name, strlen(name)),
            .sum = rules_match(materials->rules->textures, name, short_texture_name(name))};
        arrput(materials->textures, entry);
    }
    return texture;
}

static uint32_t number_surface(material_table *materials, uint32_t texture, uint32_t flags,
                               source_place place)
{
    uint32_t key[] = {texture, flags};
    uint32_t surface = intern_add(&materials->surface_keys, key, sizeof key);
    if (surface < arrlenu(materials->surfaces))
        return surface;
    if (surface == LEVEL_MAX_SURFACES)
        diagnose(materials->sources->messages, SEVERITY_ERROR, place,
                 "the map has more than the limit of %u textures", LEVEL_MAX_SURFACES);
    const char *tag = materials->textures[texture].sum.tag;
    level_surface item = {materials->textures[texture].name, tag ? tag : "", flags};
    arrput(materials->surfaces, item);
    return surface;
}

static material make_material(material_table *materials, uint32_t texture, texture_meaning base,
                              source_place place)
{
    const rule *sum = &materials->textures[texture].sum;
    return (material){.contents = sum->sets_contents ? sum->contents : base.contents,
                      .added_contents = sum->added_contents,
                      .role = sum->sets_contents ? sum->role : base.role,
                      .surface =
                          number_surface(materials, texture, base.flags | sum->flags, place)};
}

material material_of_face(material_table *materials, uint32_t texture, const map_face *face,
                          source_place place)
{
    struct texture_entry *entry = &materials->textures[texture];
    if (materials->game != GAME_QUAKE2 || !face || face->extra_count < 3) {
        if (!entry->has_plain)
            entry->plain = make_material(materials, texture,
                                         look_up_meaning(materials, texture, place), place);
        entry->has_plain = true;
        return entry->plain;
    }
    if (!entry->has_numbered || entry->contents_bits != face->contents ||
        entry->flag_bits != face->flags) {
        texture_meaning base = meaning_of_quake2_bits(face->contents, face->flags);
        entry->numbered = make_material(materials, texture, base, place);
        entry->has_numbered = true;
        entry->contents_bits = face->contents;
        entry->flag_bits = face->flags;
    }
    return entry->numbered;
}

material material_of_mesh(material_table *materials, const char *name, source_place place)
{
    texture_meaning base = {HULL_CONTENTS_SOLID, 0, ROLE_PLAIN};
    shaders_find(&materials->shaders, name, &base);
    return make_material(materials, materials_add_texture(materials, name), base, place);
}
