/* A program's text: buffered for standard output or kept in memory, and its errors. Not for the
 * library, which never prints or exits. */
#ifndef MAPCC_BASE_OUTPUT_H
#define MAPCC_BASE_OUTPUT_H

#include "diagnostics.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* fwrite and fprintf, for text that may not be ASCII, such as a path. Unlike those, they show UTF-8
 * rightly on a Windows console. A file or a pipe gets the bytes as they are. */
bool stream_write(FILE *stream, const void *bytes, size_t size);
PRINTF_LIKE(2, 3) void stream_format(FILE *stream, const char *format, ...);

/* {0} keeps all its text in `bytes`; {.stream = stdout} passes it on. If the reader of a pipe has
 * gone the program ends quietly, and any other failure ends it with a message and status 1. */
typedef struct output {
    FILE *stream;
    char *bytes;
    size_t size, capacity;
} output;

void output_make_room(output *out, size_t size);
void output_flush(output *out);
/* Flushes, and frees the buffer. */
void output_close(output *out);

/* Where the next `size` bytes, and a NUL, may be written. */
static inline char *output_room(output *out, size_t size)
{
    if (out->capacity - out->size <= size)
        output_make_room(out, size);
    return out->bytes + out->size;
}

static inline void output_bytes(output *out, const void *bytes, size_t size)
{
    memcpy(output_room(out, size), bytes, size);
    out->size += size;
}

static inline void output_text(output *out, const char *text)
{
    output_bytes(out, text, strlen(text));
}

static inline void output_char(output *out, char byte)
{
    output_bytes(out, &byte, 1);
}

PRINTF_LIKE(2, 3)
void output_format(output *out, const char *format, ...);

/* Text from a map or a user, with whatever a terminal would act on written as \xNN. */
void output_escaped(output *out, const char *text);

/* Prints "path: error: text", escaped, on standard error. Returns false, to be passed on. */
PRINTF_LIKE(2, 3) bool report_error(const char *path, const char *format, ...);

#endif
