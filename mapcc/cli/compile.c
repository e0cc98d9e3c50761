/* Compiles one map from file to file, and tells the user how it went. */
#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's name; it declares isatty. */
#endif

#include "base/files.h"
#include "base/heap.h"
#include "cli.h"
#include "parse/input_limits.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Work shorter than this shows no progress. */
#define QUIET_SECONDS 0.3
/* A map this large is sure to take longer, so its first stage is shown too. */
#define LONG_WORK_BYTES (16u << 20)

typedef struct progress_line {
    double start;
    bool is_long;
    int width; /* Of what is on the screen. */
} progress_line;

static void clear_progress(progress_line *line)
{
    if (line->width > 0)
        (void)fprintf(stderr, "\r%*s\r", line->width, "");
    line->width = 0;
}

static void show_progress(void *user, const char *stage)
{
    progress_line *line = user;
    double elapsed = clock_seconds() - line->start;
    if (elapsed < QUIET_SECONDS && !line->is_long)
        return;
    clear_progress(line);
    line->width = fprintf(stderr, "[%.1f s] %s...", elapsed, stage);
}

void print_message(const mapcc_message *message, bool quiet)
{
    if (quiet && message->severity == MAPCC_NOTE)
        return;
    size_t size = mapcc_format_message(message, NULL, 0) + 1;
    char *text = heap_array(size, 1);
    mapcc_format_message(message, text, size);
    (void)stream_write(stderr, text, strlen(text));
    heap_free(text);
}

static void print_messages(const command *parsed, const char *path, const mapcc_result *result)
{
    uint32_t unshown = result->error_count + result->warning_count;
    for (size_t i = 0; i < result->message_count; i++) {
        const mapcc_message *message = &result->messages[i];
        unshown -= message->severity != MAPCC_NOTE;
        print_message(message, parsed->quiet);
    }
    if (unshown > 0)
        stream_format(stderr, "%s: %u more messages are not shown\n", path, unshown);
}

static void print_count(FILE *stream, uint32_t count, const char *one, const char *many)
{
    (void)fprintf(stream, ", %u %s", count, count == 1 ? one : many);
}

static void print_summary(const char *output_path, const mapcc_result *result)
{
    FILE *stream = strcmp(output_path, "-") == 0 ? stderr : stdout;
    stream_format(stream, "%s: game %s", stream == stdout ? output_path : "<stdout>", result->game);
    print_count(stream, result->entity_count, "entity", "entities");
    print_count(stream, result->model_count, "model", "models");
    print_count(stream, result->brush_count, "brush", "brushes");
    if (result->patch_count > 0)
        print_count(stream, result->patch_count, "patch", "patches");
    if (result->mesh_count > 0)
        print_count(stream, result->mesh_count, "mesh", "meshes");
    if (result->triangle_count > 0)
        print_count(stream, result->triangle_count, "triangle", "triangles");
    if (result->seal != MAPCC_SEAL_UNKNOWN)
        (void)fputs(result->seal == MAPCC_SEALED ? ", sealed"
                    : result->is_open_air        ? ", open air"
                                                 : ", leaks",
                    stream);
    (void)fprintf(stream, ", %llu bytes\n", (unsigned long long)result->size);
    (void)fflush(stream);
}

static void forget_files(map_job *job)
{
    for (size_t i = 0; i < job->file_count; i++)
        heap_free(job->files[i].path);
    heap_free(job->files);
    job->files = NULL;
    job->file_count = 0;
}

/* A file keeps the stamp that it had before the compile, if that is known, so that a save during
 * the compile is not missed. */
static void watch_files(map_job *job, file_facts map_before, const mapcc_result *result)
{
    size_t count = result->dependency_count + 1;
    watched_file *files = heap_array(count, sizeof *files);
    for (size_t i = 0; i < count; i++) {
        const char *name = i == 0 ? job->input : result->dependencies[i - 1].path;
        char *path = heap_string(name, strlen(name));
        file_facts facts = i == 0 ? map_before : file_examine(path);
        files[i] = (watched_file){path, facts.size, facts.stamp};
        if (i > 0 && i < job->file_count && strcmp(job->files[i].path, path) == 0)
            files[i] = (watched_file){path, job->files[i].size, job->files[i].stamp};
    }
    forget_files(job);
    job->files = files;
    job->file_count = count;
}

static bool spares_inputs(const command *parsed, const map_job *job, const mapcc_result *result)
{
    const char *outputs[] = {job->output_path, parsed->depfile};
    for (size_t i = 0; i < result->dependency_count; i++)
        for (size_t o = 0; o < sizeof outputs / sizeof *outputs && outputs[o]; o++)
            if (file_is_same(outputs[o], result->dependencies[i].path))
                return report_error(outputs[o], "the map reads this file, so it is not replaced");
    return true;
}

static bool write_results(const command *parsed, map_job *job, const mapcc_result *result)
{
    bool has_folder =
        strcmp(job->output_path, "-") != 0 && file_examine(job->output_path).kind != FILE_SPECIAL;
    if (!spares_inputs(parsed, job, result) ||
        (result->bytes && !write_hull(parsed, job->output_path, result)))
        return false;
    /* After any other failure the old hull stays, and so does the trail that goes with it. */
    if (has_folder && (result->bytes || result->seal != MAPCC_SEAL_UNKNOWN) &&
        !write_leak_trail(job->output_path, result, parsed->quiet))
        return false;
    if (!result->bytes)
        return false;
    if (parsed->depfile) {
        job->make_rule.size = 0;
        add_make_rule(&job->make_rule, job->output_path, job->input, result);
    }
    if (!parsed->quiet)
        print_summary(job->output_path, result);
    return true;
}

bool read_map(const char *input, const char *name, file_bytes *file)
{
    bool is_stream = strcmp(input, "-") == 0;
    if (is_stream)
        stream_set_binary(stdin);
    if (!is_stream && file_examine(input).size > LIMIT_TEXT_BYTES)
        return report_error(name, "the file is larger than the limit of 2 GiB");
    const char *failure = is_stream ? file_read_stream(stdin, LIMIT_TEXT_BYTES, file)
                                    : file_read(input, LIMIT_TEXT_BYTES, file);
    return !failure || report_error(name, "cannot read: %s", failure);
}

bool compile_map(const command *parsed, map_job *job)
{
    progress_line progress = {.start = clock_seconds()};
    mapcc_options options = parsed->options;
    options.path = strcmp(job->input, "-") == 0 ? "<stdin>" : job->input;
    if (!parsed->quiet && isatty(STDERR_FILENO)) {
        options.progress = show_progress;
        options.user = &progress;
    }
    file_facts before = file_examine(job->input);
    file_bytes file = {0};
    mapcc_result result = {0};
    bool done = read_map(job->input, options.path, &file);
    if (done) {
        progress.is_long = file.size > LONG_WORK_BYTES;
        mapcc_compile(file.bytes, file.size, &options, &result);
        free(file.bytes);
        clear_progress(&progress);
        print_messages(parsed, options.path, &result);
    }
    if (parsed->watch)
        watch_files(job, before, &result);
    done = done && write_results(parsed, job, &result);
    mapcc_free(&result);
    return done;
}
