/* Finds the size of each texture that is drawn, which turns texels into texture coordinates. */
#include "base/heap.h"
#include "reader.h"
#include "textures/finder.h"

#include <string.h>

enum {
    ASSUMED_TEXTURE_SIZE = 64
};

/* In order of need. A missing size matters only to a surface that is aligned in texels. */
typedef enum surface_use {
    USE_NONE,
    USE_IN_REPEATS,
    USE_IN_TEXELS
} surface_use;

static void note_use(surface_use *use, render_state own)
{
    surface_use own_use = own.is_in_texels ? USE_IN_TEXELS : USE_IN_REPEATS;
    if (own.is_drawn && !(own.flags & HULL_MESH_PROP) && own_use > *use)
        *use = own_use;
}

/* The main map's come first. */
static void add_wads_of_maps(const reader *job, texture_finder *finder)
{
    for (size_t i = 0; i < arrlenu(job->files); i++) {
        const loaded_map *map = job->files[i].map;
        if (!map || arrlenu(map->document.entities) == 0)
            continue;
        const map_entity *world = &map->document.entities[map->world == HULL_NONE ? 0 : map->world];
        finder_add_wad_key(finder, document_value(&map->document, world, "wad"), map->file);
    }
}

static void note_missing_textures(diagnostics *messages, const intern_table *names, const char *wad)
{
    if (names->count == 0 || messages->error_count > 0)
        return;
    diagnose(messages, SEVERITY_NOTE, (source_place){0},
             "%u texture%s, such as '%.80s', %s not found, and taken as 64 by 64; say where with "
             "--textures%s%.200s%s",
             names->count, names->count == 1 ? "" : "s", intern_key(names, 0),
             names->count == 1 ? "is" : "are", wad ? " (there is no '" : "", wad ? wad : "",
             wad ? "')" : "");
}

void measure_textures(reader *job)
{
    level *result = job->result;
    size_t count = arrlenu(job->materials.surfaces);
    surface_use *uses = heap_zeros(count, sizeof *uses);
    for (size_t i = 0; i < arrlenu(result->face_attributes); i++)
        note_use(&uses[result->faces[i].surface], result->face_attributes[i].render);
    for (size_t i = 0; i < arrlenu(result->triangle_attributes); i++)
        note_use(&uses[result->triangles[i].surface], result->triangle_attributes[i].render);

    texture_finder finder;
    finder_start(&finder, &job->sources);
    add_wads_of_maps(job, &finder);
    intern_table missing = {0};
    for (size_t i = 0; i < count; i++) {
        const char *texture = job->materials.surfaces[i].texture;
        surface_image surface = {shaders_find_image(&job->materials.shaders, texture),
                                 ASSUMED_TEXTURE_SIZE, ASSUMED_TEXTURE_SIZE, false};
        found_texture found;
        if (uses[i] != USE_NONE && find_texture(&finder, surface.image, texture, &found))
            surface = (surface_image){surface.image, found.width, found.height, true};
        else if (uses[i] == USE_IN_TEXELS)
            intern_add(&missing, texture, strlen(texture));
        arrput(result->surface_images, surface);
    }
    note_missing_textures(job->messages, &missing, finder.missing_wad);
}
