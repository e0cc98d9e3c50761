/* Whole files in and out, for the compiler and the programs. These use malloc, not the heap.
 * Those that can fail return NULL on success, and otherwise the reason in static storage. */
#ifndef MAPCC_BASE_FILES_H
#define MAPCC_BASE_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Free `bytes` with free(). A NUL follows them, which `size` does not count. */
typedef struct file_bytes {
    char *bytes;
    size_t size;
} file_bytes;

/* Both refuse more than `limit` bytes. */
const char *file_read(const char *path, size_t limit, file_bytes *file);
const char *file_read_stream(FILE *stream, size_t limit, file_bytes *file);

/* Writes beside `path` and renames, so that `path` is at every moment the old file or the new one.
 * A link is followed, and a device or pipe is written to as it is. */
const char *file_write_atomically(const char *path, const void *bytes, size_t size);

/* Stops Windows from translating line ends in a standard stream. */
void stream_set_binary(FILE *stream);

typedef enum file_kind {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_SPECIAL
} file_kind;

typedef struct file_facts {
    file_kind kind;
    uint64_t size;
    uint64_t stamp; /* Changes when the file is written or replaced. */
} file_facts;

file_facts file_examine(const char *path);
/* Whether both paths lead to one regular file. */
bool file_is_same(const char *a, const char *b);
/* Why a program must not write to `target`, or NULL if it may: it is a map, or one of `inputs`.
 * An input may be NULL. */
const char *file_check_output(const char *target, const char *const *inputs, size_t count);

/* The names in a folder, each followed by a NUL, in no set order. */
const char *file_list_folder(const char *path, file_bytes *names);

#endif
