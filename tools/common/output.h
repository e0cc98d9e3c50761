/* Buffered text, for standard output or kept in memory. */
#ifndef TOOLS_OUTPUT_H
#define TOOLS_OUTPUT_H

#include "mapcc/base/diagnostics.h"
#include "src/base/vector.h"

#include <stdio.h>
#include <string.h>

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
void output_count(output *out, uint64_t value);
/* These read back exactly. */
void output_float(output *out, float value);
void output_vec3(output *out, hull_vec3 vector); /* With spaces between. */

typedef struct character {
    uint32_t code, size;
    bool is_printable;
} character;

/* The UTF-8 character at `text`; a byte that starts none is taken alone, and is not printable. */
character read_character(const char *text);

/* Text from a map or a user, with whatever a terminal would act on written as \xNN. */
void output_escaped(output *out, const char *text);

#endif
