/* What the compiler has in WebAssembly in place of mapcc/base/files.c and parallel.c: one thread,
 * an empty disk, and the files that JavaScript hands it. */
#include "base/files.h"
#include "base/parallel.h"
#include "mapcc.h"

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_name(name)))
#else
#define IMPORTED(name)
#endif

IMPORTED("readFile")
bool js_read_file(void *user, const char *path, const void **bytes, size_t *size);
bool js_compile(const char *text, size_t size, mapcc_options *options, mapcc_result *result);

/* JavaScript cannot make a function pointer, so the callback is filled in here. */
bool js_compile(const char *text, size_t size, mapcc_options *options, mapcc_result *result)
{
    options->read_file = js_read_file;
    return mapcc_compile(text, size, options, result);
}

uint32_t parallel_core_count(void)
{
    return 1;
}

void parallel_for(uint32_t threads, size_t count, void (*task)(void *context, size_t index),
                  void *context)
{
    (void)threads;
    for (size_t index = 0; index < count; index++)
        task(context, index);
}

file_facts file_examine(const char *path)
{
    (void)path;
    return (file_facts){.kind = FILE_MISSING};
}

const char *file_read(const char *path, size_t limit, file_bytes *file)
{
    (void)path;
    (void)limit;
    *file = (file_bytes){0};
    return "there is no file system";
}

const char *file_list_folder(const char *path, file_bytes *names)
{
    return file_read(path, 0, names);
}
