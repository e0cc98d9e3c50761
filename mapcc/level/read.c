#include "read.h"

#include "base/heap.h"
#include "base/parallel.h"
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

static void announce(const reader *job, const char *stage)
{
    if (job->options->progress)
        job->options->progress(job->options->user, stage);
}

static void read_rules(reader *job)
{
    uint32_t file = sources_require(&job->sources, job->options->rules_path, "rules file");
    if (file == HULL_NONE)
        return;
    source_file source = job->messages->sources[file];
    rules_parse(source.text, source.size, file, job->messages, &job->rules);
}

static game_id choose_game(reader *job, const map_document *document)
{
    game_id game;
    if (job->options->game && game_from_name(job->options->game, &game))
        return game;
    return job->rules.names_game ? job->rules.game : detect_game(document, job->messages);
}

/* Paths from the options stay out of the level, so the hull is the same wherever it is built. */
static void finish_level(reader *job)
{
    level *result = job->result;
    result->surfaces = job->materials.surfaces;
    result->profiles = job->rules.profiles;
    result->content_names = job->rules.content_names;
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
    announce(&job, "reading");
    sources_start(&job.sources, text, size, &filled, messages);
    if (filled.rules_path)
        read_rules(&job);

    loaded_map map = {.file = 0};
    loaded_file_at(&job, 0)->map = &map;
    document_parse(messages->sources[0].text, messages->sources[0].size, 0, filled.threads,
                   messages, &map.document);
    if (messages->error_count > 0)
        return false;

    game_id game = choose_game(&job, &map.document);
    result->game = game_name(game);
    if (!materials_start(&job.materials, game, &job.rules, &job.sources))
        return false;
    load_links(&job, &map, 0);
    if (messages->error_count > 0)
        return false;

    arrsetcap(result->faces, map.document.face_count + 1);
    arrsetcap(result->brushes, (size_t)map.extent.brushes + 1);
    add_entities(&job, &map);
    if (messages->error_count == 0 && job.pieces) {
        announce(&job, "patches");
        patches_tessellate(job.pieces, arrlenu(job.pieces), filled.patch_error, messages,
                           &result->triangles);
    }
    finish_level(&job);
    return messages->error_count == 0;
}
