#include "output.h"

#include "exit_status.h"
#include "text.h"

#include <errno.h>
#include <stdlib.h>

#define BLOCK_SIZE ((size_t)64 * 1024)

void output_flush(output *out)
{
    if (!out->stream)
        return;
    bool written = out->size == 0 || fwrite(out->bytes, 1, out->size, out->stream) == out->size;
    out->size = 0;
    if (written && fflush(out->stream) == 0)
        return;
    if (errno == EPIPE)
        exit(STATUS_DONE);
    (void)fprintf(stderr, "<stdout>: error: cannot write it: %s\n", strerror(errno));
    exit(STATUS_BAD_INPUT);
}

void output_make_room(output *out, size_t size)
{
    if (out->size > 0)
        output_flush(out);
    if (out->capacity - out->size > size)
        return;
    size_t capacity = 2 * out->capacity + size + (out->stream ? BLOCK_SIZE : 1);
    char *larger = capacity > out->capacity ? realloc(out->bytes, capacity) : NULL;
    if (!larger) {
        (void)fputs("error: out of memory\n", stderr);
        exit(STATUS_BAD_INPUT);
    }
    out->bytes = larger;
    out->capacity = capacity;
}

void output_close(output *out)
{
    output_flush(out);
    free(out->bytes);
    *out = (output){0};
}

void output_format(output *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (length <= 0)
        return;
    char *room = output_room(out, (size_t)length);
    va_start(values, format);
    out->size += (size_t)vsnprintf(room, (size_t)length + 1, format, values);
    va_end(values);
}

void output_escaped(output *out, const char *text)
{
    while (*text) {
        shown_character next = show_character(text);
        output_text(out, next.text);
        text += next.source_size;
    }
}

bool report_error(const char *path, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    diagnostic_text text = diagnostic_format(format, values);
    va_end(values);
    output line = {0};
    output_escaped(&line, path);
    output_text(&line, ": error: ");
    output_escaped(&line, text.bytes);
    output_char(&line, '\n');
    (void)fwrite(line.bytes, 1, line.size, stderr);
    output_close(&line);
    return false;
}
