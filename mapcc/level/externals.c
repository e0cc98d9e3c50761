/* Reads the maps and meshes that entities name. Each file is parsed and measured once, so a few
 * small files that multiply into a huge map are refused before any of it is built. */
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "parse/input_limits.h"
#include "reader.h"

#include <string.h>

/* Outside this range a scale is a slip, and nested ones could overflow. */
#define LEAST_SCALE 1e-6
#define GREATEST_SCALE 1e6

enum {
    SOLID_MODEL_FLAG = 2 /* In a misc_model's spawnflags. */
};

/* The keys that place a mesh or a map. */
typedef struct placement_keys {
    const char *scale, *scale_vector, *angles, *yaw;
} placement_keys;

loaded_file *loaded_file_at(reader *job, uint32_t file)
{
    while (arrlenu(job->files) <= file)
        arrput(job->files, ((loaded_file){.name = NULL}));
    return &job->files[file];
}

static placement read_placement(reader *job, const map_document *document, const map_entity *entity,
                                placement_keys keys)
{
    dvec3 scale = dvec(1, 1, 1), angles = dvec(0, 0, 0), origin = dvec(0, 0, 0);
    read_vector_key(job, document_key(document, entity, "origin"), 3, SEVERITY_ERROR, &origin);
    if (!read_vector_key(job, document_key(document, entity, keys.angles), 3, SEVERITY_ERROR,
                         &angles) &&
        read_vector_key(job, document_key(document, entity, keys.yaw), 1, SEVERITY_ERROR, &angles))
        angles = dvec(0, angles.y, 0);

    const map_key *pair = document_key(document, entity, keys.scale_vector);
    pair = pair ? pair : document_key(document, entity, keys.scale);
    read_vector_key(job, pair, 1, SEVERITY_ERROR, &scale);
    double least = dmin(dmin(fabs(scale.x), fabs(scale.y)), fabs(scale.z));
    if (pair && (least < LEAST_SCALE || dvec_reach(scale) > GREATEST_SCALE)) {
        diagnose(job->messages, SEVERITY_ERROR, pair->place,
                 "a scale must be from 0.000001 to 1000000, or the negative of that");
        scale = dvec(1, 1, 1);
    }
    return placement_make(scale, angles, origin);
}

static entity_links *links_of(loaded_map *map, size_t entity)
{
    if (!map->links[entity])
        map->links[entity] = heap_zeros(1, sizeof(entity_links));
    return map->links[entity];
}

static loaded_file *seek_file(reader *job, const map_key *pair, const char *what, uint32_t *file)
{
    *file = sources_seek(&job->sources, pair->value, pair->place, what);
    if (*file == HULL_NONE)
        return NULL;
    loaded_file *loaded = loaded_file_at(job, *file);
    loaded->name = loaded->name ? loaded->name : pair->value;
    return loaded;
}

static const map_key *find_mesh_key(reader *job, const map_document *document,
                                    const map_entity *entity, const char *classname)
{
    const map_key *pair = document_key(document, entity, "_collision_mesh");
    if (pair && pair->value[0])
        return pair;
    double flags;
    if (!same_ignoring_case(classname, "misc_model") ||
        !number_read_list(document_value(document, entity, "spawnflags"), &flags, 1) ||
        fabs(flags) > UINT32_MAX || !((int64_t)flags & SOLID_MODEL_FLAG))
        return NULL;
    pair = document_key(document, entity, "model");
    if (pair && ends_ignoring_case(pair->value, ".obj"))
        return pair;
    diagnose(job->messages, SEVERITY_WARNING, pair ? pair->place : entity->place,
             "this model is marked solid, but only OBJ meshes can be read, so it has no collision; "
             "name one in _collision_mesh");
    return NULL;
}

static placement read_up_axis(reader *job, const map_document *document, const map_entity *entity)
{
    const map_key *up = document_key(document, entity, "_collision_mesh_up");
    bool is_z_up = up && same_ignoring_case(up->value, "z");
    if (up && up->value[0] && !is_z_up && !same_ignoring_case(up->value, "y"))
        diagnose(job->messages, SEVERITY_ERROR, up->place, "'%s' should be y or z, not '%.60s'",
                 up->key, up->value);
    return placement_make(dvec(1, 1, 1), dvec(0, 0, is_z_up ? 0 : 90), dvec(0, 0, 0));
}

static void link_mesh(reader *job, loaded_map *map, size_t index, const map_key *pair)
{
    uint32_t file;
    loaded_file *loaded = seek_file(job, pair, "mesh", &file);
    if (!loaded)
        return;
    if (!loaded->mesh) {
        source_file source = job->messages->sources[file];
        loaded->mesh = heap_zeros(1, sizeof *loaded->mesh);
        loaded->mesh->file = file;
        loaded->mesh->is_sound =
            mesh_parse(source.text, source.size, file, job->messages, &loaded->mesh->shape);
        if (loaded->mesh->is_sound && !loaded->mesh->shape.triangles)
            diagnose(job->messages, SEVERITY_WARNING, pair->place, "the mesh '%s' has no faces",
                     source.path);
    }
    const map_entity *entity = &map->document.entities[index];
    placement upright = read_up_axis(job, &map->document, entity);
    placement placed =
        read_placement(job, &map->document, entity,
                       (placement_keys){"modelscale", "modelscale_vec", "angles", "angle"});
    entity_links *links = links_of(map, index);
    links->mesh = loaded->mesh;
    links->mesh_placement = placement_combine(&placed, &upright);
    map->extent.triangles += (double)arrlenu(loaded->mesh->shape.triangles);
}

static loaded_map *load_map(reader *job, uint32_t file, uint32_t depth)
{
    source_file source = job->messages->sources[file];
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
    uint32_t file;
    const loaded_file *loaded = seek_file(job, pair, "external map", &file);
    if (!loaded)
        return;
    loaded_map *external = loaded->map;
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
    links->external_placement =
        read_placement(job, &map->document, entity,
                       (placement_keys){"_external_map_scale", "_external_map_scale",
                                        "_external_map_angles", "_external_map_angle"});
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

void load_links(reader *job, loaded_map *map, uint32_t depth)
{
    const map_document *document = &map->document;
    map->textures = heap_array(document->textures.count, sizeof *map->textures);
    for (uint32_t i = 0; i < document->textures.count; i++)
        map->textures[i] =
            materials_add_texture(&job->materials, intern_key(&document->textures, i));
    map->omitted =
        find_omitted_entities(document, job->options->keep_omitted_layers, job->messages);
    map->links = heap_zeros(arrlenu(document->entities), sizeof(entity_links *));
    measure_own_extent(map);

    map->is_open = true;
    for (size_t i = 0; i < arrlenu(document->entities); i++) {
        const map_entity *entity = &document->entities[i];
        if (map->omitted[i])
            continue;
        const char *classname = document_value(document, entity, "classname");
        const map_key *mesh_key = find_mesh_key(job, document, entity, classname);
        if (mesh_key)
            link_mesh(job, map, i, mesh_key);
        if (same_ignoring_case(classname, "misc_external_map"))
            link_external_map(job, map, i, depth);
        if (!check_extent(job, &map->extent, entity->place) ||
            job->messages->error_count >= DIAGNOSTICS_KEPT_ERRORS)
            break;
    }
    map->is_open = false;
    map->is_sound = job->messages->error_count == 0;
}
