#include "read.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "conventions.h"
#include "reader.h"

mapcc_options options_with_defaults(const mapcc_options *options)
{
    mapcc_options filled = options ? *options : (mapcc_options){.path = NULL};
    if (!filled.path)
        filled.path = "<map>";
    if (filled.threads == 0)
        filled.threads = parallel_core_count();
    if (filled.patch_error == 0)
        filled.patch_error = MAPCC_DEFAULT_PATCH_ERROR;
    return filled;
}

void announce_stage(const mapcc_options *options, const char *stage)
{
    if (options->progress)
        options->progress(options->user, stage);
}

/* Paths from the options stay out of the level, so the hull is the same wherever it is built. */
static void finish_level(reader *job)
{
    level *result = job->result;
    result->surfaces = job->materials.surfaces;
    result->profiles = job->rules.profiles;
    result->content_names = job->rules.content_names;
    result->player = job->rules.player;
    for (uint32_t file = 0; file < arrlenu(job->messages->sources); file++) {
        const loaded_file *loaded = loaded_file_at(job, file);
        arrput(result->files, loaded->name && file > 0 ? loaded->name : "");
        if (loaded->map)
            document_free_geometry(&loaded->map->document);
        if (loaded->mesh) {
            arrfree(loaded->mesh->shape.points);
            arrfree(loaded->mesh->shape.triangles);
        }
    }
    arrfree(job->pieces);
}

bool read_level(const char *text, size_t size, const mapcc_options *options, diagnostics *messages,
                level *result)
{
    mapcc_options filled = options_with_defaults(options);
    *result = (level){.game = NULL};
    reader job = {.options = &filled, .messages = messages, .result = result};
    announce_stage(&filled, "reading");
    sources_start(&job.sources, text, size, &filled, messages);

    loaded_map map = {.file = 0};
    loaded_file_at(&job, 0)->map = &map;
    if (!read_map_and_conventions(&job.sources, &map.document, &job.rules))
        return false;
    result->game = job.rules.name;
    job.noted_rules = heap_zeros(job.rules.rule_count, sizeof *job.noted_rules);
    if (!materials_start(&job.materials, &job.rules, &job.sources))
        return false;
    load_links(&job, &map, 0);
    warn_of_unread_props(&job);
    if (messages->error_count > 0)
        return false;

    arrsetcap(result->faces, map.document.face_count + 1);
    arrsetcap(result->brushes, (size_t)map.extent.brushes + 1);
    add_entities(&job, &map);
    if (filled.explain_line > 0)
        explain_line(&job, &map, filled.explain_line);
    if (messages->error_count == 0 && job.pieces) {
        announce_stage(&filled, "patches");
        patches_tessellate(job.pieces, arrlenu(job.pieces), filled.patch_error, messages,
                           &result->triangles, filled.mesh ? &result->triangle_attributes : NULL);
    }
    if (messages->error_count == 0 && filled.mesh)
        measure_textures(&job);
    finish_level(&job);
    return messages->error_count == 0;
}
