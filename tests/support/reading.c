#include "reading.h"

#include "asserts.h"
#include "mapcc/base/heap.h"

#include <string.h>

bool read_memory_file(void *user, const char *path, const void **bytes, size_t *size)
{
    for (const memory_file *file = user; file && file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            *bytes = file->text;
            *size = file->size ? file->size : strlen(file->text);
            return true;
        }
    }
    return false;
}

typedef struct reading_job {
    const char *text;
    size_t size;
    mapcc_options options;
    reading read;
} reading_job;

static void run_reader(void *context)
{
    reading_job *job = context;
    job->read.succeeded =
        read_level(job->text, job->size, &job->options, &job->read.messages, &job->read.level);
}

reading read_map_bytes(const char *text, size_t size, const memory_file *files,
                       mapcc_options options)
{
    options.path = options.path ? options.path : "main.map";
    options.read_file = read_memory_file;
    options.user = (void *)files;
    reading_job job = {text, size, options, {.memory = heap_open(0)}};
    require(job.read.memory && heap_run(job.read.memory, run_reader, &job), "out of memory");
    return job.read;
}

reading read_map_with(const char *text, const memory_file *files, mapcc_options options)
{
    return read_map_bytes(text, strlen(text), files, options);
}

reading read_map_text(const char *text)
{
    return read_map_with(text, NULL, (mapcc_options){0});
}

void reading_free(reading *read)
{
    heap_close(read->memory);
    *read = (reading){0};
}

void assert_clean(const reading *read)
{
    for (size_t i = 0; i < arrlenu(read->messages.items); i++) {
        const diagnostic *item = &read->messages.items[i];
        require(item->severity == SEVERITY_NOTE, "line %u: %s", item->place.line, item->text);
    }
    require(read->succeeded, "reading failed with no message");
}

void assert_message(const reading *read, severity concern, uint32_t line, const char *words)
{
    const diagnostic *items = read->messages.items;
    require(items, "no message; wanted '%s'", words);
    require(concern != SEVERITY_ERROR || !read->succeeded, "reading did not fail");
    for (size_t i = 0; i < arrlenu(items); i++)
        if (items[i].severity == concern && items[i].place.line == line &&
            strstr(items[i].text, words))
            return;
    ck_abort_msg("wanted '%s' on line %u; the first message is on line %u: %s", words, line,
                 items[0].place.line, items[0].text);
}

const char *key_value(const level *source, uint32_t entity, const char *key)
{
    const level_entity *owner = &source->entities[entity];
    for (uint32_t i = 0; i < owner->key_count; i++)
        if (strcmp(source->keys[owner->first_key + i].key, key) == 0)
            return source->keys[owner->first_key + i].value;
    return NULL;
}
