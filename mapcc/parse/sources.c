#include "sources.h"

#include "base/files.h"
#include "base/heap.h"
#include "base/text.h"
#include "encoding.h"
#include "input_limits.h"

#include <stdlib.h>
#include <string.h>

static const char no_such_file[] = "there is no such file";

static bool is_slash(char letter)
{
    return letter == '/' || letter == '\\';
}

static bool is_absolute(const char *name)
{
    return is_slash(name[0]) || (name[0] && name[1] == ':');
}

bool path_may_leave_folder(const char *name)
{
    return is_absolute(name) || strstr(name, "../") || strstr(name, "..\\");
}

char *path_join(const char *folder, const char *name, const char *suffix)
{
    size_t length = is_absolute(name) ? 0 : strlen(folder);
    char *path =
        heap_resize(heap_string(folder, length), length + strlen(name) + strlen(suffix) + 2);
    if (length > 0 && !is_slash(path[length - 1]))
        path[length++] = '/';
    for (; *name; name++)
        path[length++] = (char)(is_slash(*name) ? '/' : *name);
    memcpy(path + length, suffix, strlen(suffix) + 1);
    return path;
}

/* Spellings of one path get one number, so that a cycle of includes is seen for what it is. */
static uint32_t number_path(source_set *sources, const char *path)
{
    char *key = heap_array(strlen(path) + 2, 1);
    size_t length = 0;
    if (is_slash(*path))
        key[length++] = '/';
    for (size_t kept = length; *path; path += strspn(path, "/\\")) {
        size_t part = strcspn(path, "/\\");
        bool goes_up = part == 2 && memcmp(path, "..", 2) == 0;
        if (goes_up && length > kept) {
            for (length--; length > kept && key[length - 1] != '/';)
                length--;
        } else if (part > 1 || (part == 1 && *path != '.')) {
            memcpy(key + length, path, part);
            length += part;
            key[length++] = '/';
            kept = goes_up ? length : kept;
        }
        path += part;
    }
    uint32_t number = intern_add(&sources->keys, key, length);
    heap_free(key);
    return number;
}

typedef struct heap_copy {
    const file_bytes *from;
    char *to;
} heap_copy;

static void copy_to_heap(void *context)
{
    heap_copy *copy = context;
    copy->to = heap_string(copy->from->bytes, copy->from->size);
}

/* Frees the bytes even if memory runs out. */
static char *move_to_heap(const file_bytes *file)
{
    heap_copy copy = {file, NULL};
    bool copied = heap_run(heap_current(), copy_to_heap, &copy);
    free(file->bytes);
    if (!copied)
        heap_exhausted();
    return copy.to;
}

static const char *read_from_disk(const mapcc_options *options, source_file *source)
{
    /* A map that names a pipe or a device must not hang the compiler. */
    file_facts facts = file_examine(source->path);
    if (facts.kind != FILE_REGULAR)
        return facts.kind == FILE_MISSING ? no_such_file : "it is not a plain file";
    if (facts.size > LIMIT_TEXT_BYTES)
        return "it is larger than the limit of 2 GiB";
    if (options->memory_limit > 0 && facts.size > options->memory_limit)
        heap_exhausted();
    file_bytes file;
    const char *failure = file_read(source->path, LIMIT_TEXT_BYTES, &file);
    if (failure)
        return heap_string(failure, strlen(failure));
    source->text = move_to_heap(&file);
    source->size = file.size;
    return NULL;
}

static const char *read_from_caller(const mapcc_options *options, source_file *source)
{
    const void *bytes = NULL;
    size_t size = 0;
    if (!options->read_file(options->user, source->path, &bytes, &size))
        return no_such_file;
    if (size > LIMIT_TEXT_BYTES)
        return "it is larger than the limit of 2 GiB";
    source->text = heap_string(bytes, size);
    source->size = size;
    return NULL;
}

static void add_source(source_set *sources, source_file source, const char *failure)
{
    arrput(sources->messages->sources, source);
    arrput(sources->failures, failure);
}

void sources_start(source_set *sources, const char *text, size_t size, const mapcc_options *options,
                   diagnostics *messages)
{
    *sources = (source_set){.options = options, .messages = messages};
    number_path(sources, options->path);
    add_source(sources, (source_file){options->path, text, size}, NULL);
}

source_file sources_as_text(source_set *sources, uint32_t file)
{
    source_file *source = &sources->messages->sources[file];
    if (source->text && source->size <= LIMIT_TEXT_BYTES)
        convert_wide_text(&source->text, &source->size);
    return *source;
}

uint32_t sources_read(source_set *sources, const char *path)
{
    uint32_t file = number_path(sources, path);
    if (file == arrlenu(sources->failures)) {
        const mapcc_options *options = sources->options;
        source_file source = {heap_string(path, strlen(path)), NULL, 0};
        const char *failure = options->read_file ? read_from_caller(options, &source)
                                                 : read_from_disk(options, &source);
        add_source(sources, source, failure);
    }
    return file;
}

bool sources_require(source_set *sources, uint32_t file, source_place place, const char *what)
{
    if (sources->failures[file])
        diagnose(sources->messages, SEVERITY_ERROR, place, "cannot read the %s '%s': %s", what,
                 sources->messages->sources[file].path, sources->failures[file]);
    return !sources->failures[file];
}

static uint32_t read_in(source_set *sources, const char *folder, const char *name)
{
    char *path = path_join(folder, name, "");
    uint32_t file = sources_read(sources, path);
    heap_free(path);
    return file;
}

static uint32_t read_beside(source_set *sources, uint32_t neighbour, const char *step,
                            const char *name)
{
    const char *path = sources->messages->sources[neighbour].path;
    char *own_folder = heap_string(path, (size_t)(path_base_name(path) - path));
    char *folder = path_join(own_folder, step, "");
    uint32_t file = read_in(sources, folder, name);
    heap_free(own_folder);
    heap_free(folder);
    return file;
}

uint32_t sources_seek(source_set *sources, const char *name, uint32_t naming_file)
{
    uint32_t nearest = read_beside(sources, naming_file, "", name), file = nearest;
    if (sources->failures[file] == no_such_file)
        file = read_beside(sources, 0, "", name);
    mapcc_paths folders = sources->options->search_folders;
    for (size_t i = 0; i < folders.count && sources->failures[file] == no_such_file; i++)
        file = read_in(sources, folders.paths[i], name);
    if (sources->failures[file] == no_such_file)
        file = read_beside(sources, 0, "..", name);
    return sources->failures[file] == no_such_file ? nearest : file;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char **sources_list(const char *folder, const char *suffix)
{
    file_bytes listing;
    if (file_list_folder(folder, &listing))
        return NULL;
    char *names = move_to_heap(&listing);
    const char **paths = NULL;
    for (size_t at = 0; at < listing.size; at += strlen(names + at) + 1)
        if (ends_ignoring_case(names + at, suffix))
            arrput(paths, path_join(folder, names + at, ""));
    heap_free(names);
    if (paths)
        qsort((void *)paths, arrlenu(paths), sizeof *paths, compare_paths);
    return paths;
}
