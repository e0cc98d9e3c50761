#include "finder.h"

#include "base/files.h"
#include "base/heap.h"
#include "base/text.h"

#include <string.h>

static bool is_read(const texture_finder *finder, uint32_t file)
{
    return finder->sources->messages->sources[file].text != NULL;
}

static void add_folder(texture_finder *finder, const char *folder)
{
    arrput(finder->folders, folder);
    arrput(finder->folders, path_join(folder, "textures", ""));
}

static void add_option(texture_finder *finder, const char *path)
{
    source_set *sources = finder->sources;
    if (ends_ignoring_case(path, ".wad")) {
        uint32_t file = sources_read(sources, path);
        if (sources_require(sources, file, (source_place){0}, "WAD"))
            read_wad(finder, file);
    } else if (sources->options->read_file || file_examine(path).kind == FILE_FOLDER) {
        add_folder(finder, path);
    } else {
        diagnose(sources->messages, SEVERITY_ERROR, (source_place){0},
                 "there is no folder '%s' to read textures from", path);
    }
}

/* The key holds paths from its mapper's machine, so the file's name alone is tried too. */
static void seek_wad(texture_finder *finder, const char *path, uint32_t naming_file)
{
    const char *base = path_base_name(path);
    const char *names[] = {path, base, lower_text(heap_string(base, strlen(base)))};
    for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
        uint32_t file = sources_seek(finder->sources, names[n], naming_file);
        for (size_t i = 0; i < arrlenu(finder->folders) && !is_read(finder, file); i++)
            file = sources_read(finder->sources, path_join(finder->folders[i], names[n], ""));
        if (is_read(finder, file)) {
            read_wad(finder, file);
            return;
        }
    }
    finder->missing_wad = finder->missing_wad ? finder->missing_wad : path;
}

void finder_start(texture_finder *finder, source_set *sources)
{
    *finder = (texture_finder){.sources = sources};
    const mapcc_options *options = sources->options;
    for (size_t i = 0; i < options->textures.count; i++)
        add_option(finder, options->textures.paths[i]);
    for (size_t i = 0; i < options->wal_folders.count; i++)
        add_folder(finder, options->wal_folders.paths[i]);
}

void finder_add_wad_key(texture_finder *finder, const char *value, uint32_t naming_file)
{
    while (value += strspn(value, "; "), *value) {
        size_t length = strcspn(value, ";");
        while (value[length - 1] == ' ')
            length--;
        const char *path = heap_string(value, length);
        if (ends_ignoring_case(path, ".wad"))
            seek_wad(finder, path, naming_file);
        value += length;
    }
}

static uint32_t seek_in_folders(texture_finder *finder, const char *name, const char *suffix)
{
    for (size_t i = 0; i < arrlenu(finder->folders); i++) {
        char *path = path_join(finder->folders[i], name, suffix);
        uint32_t file = sources_read(finder->sources, path);
        heap_free(path);
        if (is_read(finder, file))
            return file;
    }
    return HULL_NONE;
}

/* A .wal comes first, as a map is aligned to it and an image of the same name may be larger. */
static uint32_t seek_file(texture_finder *finder, const char *name)
{
    static const char *const suffixes[] = {".wal", ".png", ".tga", ".jpg", ".jpeg", ".bmp"};
    uint32_t file = HULL_NONE;
    for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes && file == HULL_NONE; i++)
        file = seek_in_folders(finder, name, suffixes[i]);
    return file;
}

static bool find_in_wads(const texture_finder *finder, const char *name, found_texture *found)
{
    uint32_t number = intern_find(&finder->wad_names, name, strlen(name));
    if (number != INTERN_ABSENT)
        *found = finder->wad_textures[number];
    return number != INTERN_ABSENT;
}

/* A file's name cannot have a star, so tools write a liquid's with a hash. */
static char *as_file_name(const char *name)
{
    char *copy = heap_string(name, strlen(name));
    for (char *star = copy; (star = strchr(star, '*')) != NULL;)
        *star = '#';
    return copy;
}

static bool find_by_name(texture_finder *finder, const char *name, found_texture *found)
{
    name = short_texture_name(name);
    const char *lower = lower_text(heap_string(name, strlen(name)));
    if (find_in_wads(finder, lower, found))
        return true;
    /* A name from someone else's map must not lead out of the folders. */
    uint32_t file = HULL_NONE;
    if (!path_may_leave_folder(name)) {
        file = seek_file(finder, as_file_name(name));
        if (file == HULL_NONE)
            file = seek_file(finder, as_file_name(lower));
    }
    if (file == HULL_NONE)
        return find_in_wads(finder, path_base_name(lower), found);
    source_file source = finder->sources->messages->sources[file];
    *found = (found_texture){.file = file};
    const char *fault = ends_ignoring_case(source.path, ".wal") ? read_wal_header(source, found)
                                                                : read_image_header(source, found);
    if (fault)
        diagnose(finder->sources->messages, SEVERITY_ERROR, (source_place){.file = file},
                 "this texture is damaged: %s", fault);
    return !fault;
}

bool find_texture(texture_finder *finder, const char *image, const char *texture,
                  found_texture *found)
{
    return (image[0] != '\0' && strcmp(image, texture) != 0 &&
            find_by_name(finder, image, found)) ||
           find_by_name(finder, texture, found);
}

/* Each of these files ends with the palette. */
const uint8_t *find_palette(texture_finder *finder, const found_texture *texture)
{
    static const char *const names[][2] = {{"gfx/palette.lmp", "palette.lmp"},
                                           {"pics/colormap.pcx", "../pics/colormap.pcx"}};
    if (texture->palette || (texture->format == TEXTURE_WAD2 && finder->wad_palette))
        return texture->palette ? texture->palette : finder->wad_palette;
    for (size_t i = 0; i < 2; i++) {
        uint32_t file = seek_in_folders(finder, names[texture->format == TEXTURE_WAL][i], "");
        if (file == HULL_NONE)
            continue;
        source_file source = finder->sources->messages->sources[file];
        if (source.size >= PALETTE_BYTES)
            return (const uint8_t *)source.text + source.size - PALETTE_BYTES;
    }
    return NULL;
}
