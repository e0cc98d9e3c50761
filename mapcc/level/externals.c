/* Reads the maps that entities name. Each file is parsed and measured once, so a few
 * small files that multiply into a huge map are refused before any of it is built. */
#include "base/heap.h"
#include "base/text.h"
#include "layers.h"
#include "parse/input_limits.h"
#include "reader.h"

loaded_file *loaded_file_at(reader *job, uint32_t file)
{
    while (arrlenu(job->files) <= file)
        arrput(job->files, ((loaded_file){.name = NULL}));
    return &job->files[file];
}

entity_links *links_of(loaded_map *map, size_t entity)
{
    if (!map->links[entity])
        map->links[entity] = heap_zeros(1, sizeof(entity_links));
    return map->links[entity];
}

uint32_t seek_named_file(reader *job, const map_key *pair)
{
    uint32_t file = sources_seek(&job->sources, pair->value, pair->place.file);
    loaded_file *loaded = loaded_file_at(job, file);
    if (!loaded->name && !job->sources.failures[file])
        loaded->name = pair->value;
    return file;
}

static loaded_map *load_map(reader *job, uint32_t file, uint32_t depth)
{
    source_file source = sources_as_text(&job->sources, file);
    loaded_map *map = heap_zeros(1, sizeof *map);
    loaded_file_at(job, file)->map = map;
    map->file = file;
    if (document_parse(source.text, source.size, file, job->options->threads, job->messages,
                       &map->document))
        load_links(job, map, depth);
    return map;
}

static void add_extent(map_extent *total, const map_extent *part)
{
    total->bytes += part->bytes;
    total->brushes += part->brushes;
    total->triangles += part->triangles;
    total->uses += part->uses + 1;
    total->depth = part->depth + 1 > total->depth ? part->depth + 1 : total->depth;
}

static void link_external_map(reader *job, loaded_map *map, size_t index, uint32_t depth)
{
    const map_entity *entity = &map->document.entities[index];
    const map_key *pair = document_key(&map->document, entity, "_external_map");
    if (!pair || !pair->value[0]) {
        diagnose(job->messages, SEVERITY_ERROR, entity->place,
                 "this misc_external_map has no _external_map key to name its file");
        return;
    }
    uint32_t file = seek_named_file(job, pair);
    if (!sources_require(&job->sources, file, pair->place, "external map"))
        return;
    loaded_map *external = loaded_file_at(job, file)->map;
    if (external && external->is_open) {
        diagnose(job->messages, SEVERITY_ERROR, pair->place,
                 "include cycle: '%s' includes '%s', which is already being read",
                 job->messages->sources[map->file].path, job->messages->sources[file].path);
        return;
    }
    if (depth + 1 + (external ? external->extent.depth : 0) > LIMIT_INCLUDE_DEPTH) {
        diagnose(job->messages, SEVERITY_ERROR, pair->place,
                 "with '%s', external maps nest deeper than the limit of %u", pair->value,
                 LIMIT_INCLUDE_DEPTH);
        return;
    }
    external = external ? external : load_map(job, file, depth + 1);
    if (!external->is_sound)
        return;
    entity_links *links = links_of(map, index);
    links->external = external;
    transform_keys keys = {"_external_map_scale", "_external_map_scale", "_external_map_angles",
                           "_external_map_angle", .zero_angles_are_unset = true};
    links->external_transform = read_transform(job, &map->document, entity, keys, SEVERITY_ERROR);
    add_extent(&map->extent, &external->extent);
}

static bool check_extent(reader *job, const map_extent *extent, source_place place)
{
    const struct {
        double amount;
        uint32_t limit;
        const char *things;
    } measures[] = {
        {extent->bytes, LIMIT_TEXT_BYTES, "bytes of text"},
        {extent->brushes, LIMIT_BRUSHES, "brushes"},
        {extent->triangles, LIMIT_TRIANGLES, "triangles"},
        {extent->uses, LIMIT_INCLUDE_USES, "uses of external maps"},
    };
    for (size_t i = 0; i < sizeof measures / sizeof *measures; i++) {
        if (measures[i].amount > measures[i].limit) {
            diagnose(job->messages, SEVERITY_ERROR, place,
                     "with the files that it includes, the map passes the limit of %u %s",
                     measures[i].limit, measures[i].things);
            return false;
        }
    }
    return true;
}

static void measure_own_extent(loaded_map *map)
{
    const map_document *document = &map->document;
    map->extent.bytes = (double)document->size;
    map->extent.brushes = (double)arrlenu(document->brushes);
    /* Each piece of a patch is at least two triangles. */
    for (size_t i = 0; i < arrlenu(document->patches); i++) {
        const map_patch *patch = &document->patches[i];
        uint32_t pieces = (patch->list_count / 2) * (patch->list_length / 2);
        map->extent.triangles += 2.0 * pieces;
    }
}

static uint32_t find_world(const map_document *document)
{
    for (uint32_t i = 0; i < arrlenu(document->entities); i++)
        if (same_ignoring_case(document_value(document, &document->entities[i], "classname"),
                               "worldspawn"))
            return i;
    return *document_value(document, &document->entities[0], "classname") ? HULL_NONE : 0;
}

void load_links(reader *job, loaded_map *map, uint32_t depth)
{
    const map_document *document = &map->document;
    map->textures = materials_add_textures(&job->materials, &document->textures);
    map->omitted =
        find_omitted_entities(document, job->options->keep_omitted_layers, job->messages);
    map->links = heap_zeros(arrlenu(document->entities), sizeof(entity_links *));
    map->world = find_world(document);
    measure_own_extent(map);

    map->is_open = true;
    for (size_t i = 0; i < arrlenu(document->entities); i++) {
        const map_entity *entity = &document->entities[i];
        if (map->omitted[i])
            continue;
        link_mesh(job, map, (uint32_t)i);
        if (same_ignoring_case(document_value(document, entity, "classname"), "misc_external_map"))
            link_external_map(job, map, i, depth);
        if (!check_extent(job, &map->extent, entity->place) ||
            job->messages->error_count >= DIAGNOSTICS_KEPT_ERRORS)
            break;
    }
    map->is_open = false;
    map->is_sound = job->messages->error_count == 0;
}
