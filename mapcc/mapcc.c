/* Runs the stages on a heap of their own, and copies what the caller gets into one block. */
#include "mapcc.h"

#include "bake.h"
#include "base/heap.h"
#include "level/read.h"
#include "report.h"
#include "rules/games.h"

#include <stdlib.h>
#include <string.h>

typedef struct compilation {
    const char *text;
    size_t size;
    mapcc_options options; /* With the defaults filled in. */
    diagnostics messages;
    level source;
    baked_hull baked;
    mapcc_status status;
} compilation;

static bool check_options(const mapcc_options *options, diagnostics *messages)
{
    source_place nowhere = {0};
    if (options->game && !game_from_name(options->game))
        diagnose(messages, SEVERITY_ERROR, nowhere, "'%s' is not a game; use %s", options->game,
                 game_names());
    if (!(options->patch_error >= MAPCC_LEAST_PATCH_ERROR && isfinite(options->patch_error)))
        diagnose(messages, SEVERITY_ERROR, nowhere, "the patch error must be at least 0.01");
    if (!(options->voxel_size >= 0 && isfinite(options->voxel_size)))
        diagnose(messages, SEVERITY_ERROR, nowhere, "the voxel size must be a positive number");
    return messages->error_count == 0;
}

static void run_stages(void *context)
{
    compilation *job = context;
    const mapcc_options *options = &job->options;
    job->status = MAPCC_BAD_OPTIONS;
    if (!check_options(options, &job->messages))
        return;
    job->status = MAPCC_BAD_INPUT;
    if (!read_level(job->text, job->size, options, &job->messages, &job->source))
        return;
    if (!bake_level(&job->source, options, &job->messages, &job->baked))
        return;
    /* The hull is about to be copied, and these make room for it. */
    arrfree(job->source.faces);
    arrfree(job->source.triangles);
    uint32_t warnings = job->messages.warning_count;
    if (options->strict && warnings > 0)
        diagnose(&job->messages, SEVERITY_ERROR, (source_place){0},
                 "%u warning%s, and strict mode allows none", warnings, warnings == 1 ? "" : "s");
    else
        job->status = MAPCC_OK;
}

static void *take(char **next, size_t size)
{
    void *start = *next;
    *next += size;
    return start;
}

static const char *take_string(char **next, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(take(next, size), text, size);
}

static const char *game_of(const compilation *job)
{
    return job->source.game ? job->source.game : "";
}

static size_t storage_size(const compilation *job)
{
    const diagnostics *messages = &job->messages;
    size_t size = HULL_SECTION_ALIGNMENT + (job->status == MAPCC_OK ? job->baked.size : 0) +
                  arrlenu(job->baked.leaks.trail) * sizeof(hull_vec3) + strlen(job->options.path) +
                  1 + strlen(game_of(job)) + 1;
    for (size_t i = 0; i < arrlenu(messages->items); i++)
        size += sizeof(mapcc_message) + EXCERPT_BYTES + strlen(messages->items[i].text) + 1;
    for (size_t i = 1; i < arrlenu(messages->sources); i++)
        size += sizeof(mapcc_dependency) + strlen(messages->sources[i].path) + 1;
    return size;
}

static void copy_out(const compilation *job, mapcc_result *result)
{
    const diagnostics *from = &job->messages;
    result->message_count = arrlenu(from->items);
    result->dependency_count = from->sources ? arrlenu(from->sources) - 1 : 0;
    result->leak_trail_count = arrlenu(job->baked.leaks.trail);

    /* Widest alignment first. */
    char *next = result->storage;
    mapcc_message *messages = take(&next, result->message_count * sizeof *messages);
    mapcc_dependency *dependencies = take(&next, result->dependency_count * sizeof *dependencies);
    hull_vec3 *trail = take(&next, result->leak_trail_count * sizeof *trail);
    result->messages = messages;
    result->dependencies = dependencies;
    result->leak_trail = trail;

    for (size_t i = 0; i < result->leak_trail_count; i++)
        trail[i] = dvec_round(job->baked.leaks.trail[i]);
    for (size_t i = 0; i < result->dependency_count; i++)
        dependencies[i] = (mapcc_dependency){.path = take_string(&next, from->sources[i + 1].path),
                                             .found = from->sources[i + 1].text != NULL};
    result->game = take_string(&next, game_of(job));
    const char *map_path = take_string(&next, job->options.path);
    report_messages(from, messages, take(&next, result->message_count * EXCERPT_BYTES));
    for (size_t i = 0; i < result->message_count; i++) {
        uint32_t file = from->items[i].place.file;
        messages[i].path = file > 0 ? dependencies[file - 1].path : map_path;
        messages[i].text = take_string(&next, messages[i].text);
    }
    if (job->status == MAPCC_OK) {
        next += (0 - (uintptr_t)next) % HULL_SECTION_ALIGNMENT;
        result->bytes = memcpy(next, job->baked.bytes, job->baked.size);
        result->size = job->baked.size;
    }
}

static void count_results(const compilation *job, mapcc_result *result)
{
    result->status = job->status;
    result->seal = job->baked.leaks.seal;
    result->is_open_air = job->baked.leaks.is_open_air;
    result->error_count = job->messages.error_count;
    result->warning_count = job->messages.warning_count;
    result->entity_count = (uint32_t)arrlenu(job->source.entities);
    result->model_count = (uint32_t)arrlenu(job->source.models);
    result->brush_count = job->baked.brush_count;
    result->patch_count = job->source.patch_count;
    result->mesh_count = job->source.mesh_count;
    result->triangle_count = job->baked.triangle_count;
}

/* Needs no memory, and so cannot name the map. */
static void report_exhaustion(mapcc_result *result)
{
    static const mapcc_message message = {
        .path = "mapcc", .text = "out of memory", .excerpt = "", .severity = MAPCC_ERROR};
    *result = (mapcc_result){.game = "",
                             .messages = &message,
                             .message_count = 1,
                             .status = MAPCC_OUT_OF_MEMORY,
                             .error_count = 1};
}

static void explain_exhaustion(void *context)
{
    compilation *job = context;
    size_t limit = job->options.memory_limit;
    if (limit > 0)
        diagnose(&job->messages, SEVERITY_ERROR, (source_place){0},
                 "out of memory: the limit is %llu bytes", (unsigned long long)limit);
    else
        diagnose(&job->messages, SEVERITY_ERROR, (source_place){0}, "out of memory");
}

/* What was said before memory ran out is dropped: the stages' lists may be half grown. */
static heap *restart_after_exhaustion(heap *full, compilation *job)
{
    heap_close(full);
    *job = (compilation){.options = job->options, .status = MAPCC_OUT_OF_MEMORY};
    heap *fresh = heap_open(0);
    if (fresh && heap_run(fresh, explain_exhaustion, job))
        return fresh;
    heap_close(fresh);
    return NULL;
}

bool mapcc_compile(const char *text, size_t size, const mapcc_options *options,
                   mapcc_result *result)
{
    compilation job = {.text = text ? text : "", .size = text ? size : 0};
    job.options = options_with_defaults(options);
    *result = (mapcc_result){0};

    heap *memory = heap_open(job.options.memory_limit);
    if (memory) {
        bool finished = heap_run(memory, run_stages, &job);
        result->peak_memory = heap_peak(memory);
        if (!finished)
            memory = restart_after_exhaustion(memory, &job);
    }
    result->storage = memory ? malloc(storage_size(&job)) : NULL;
    if (result->storage) {
        count_results(&job, result);
        copy_out(&job, result);
    } else {
        report_exhaustion(result);
    }
    heap_close(memory);
    return result->status == MAPCC_OK;
}

void mapcc_free(mapcc_result *result)
{
    free(result->storage);
    *result = (mapcc_result){0};
}
