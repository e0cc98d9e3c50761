#include "output.h"

#include "exit_status.h"
#include "text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#endif

#define BLOCK_SIZE ((size_t)64 * 1024)

bool stream_write(FILE *stream, const void *bytes, size_t size)
{
#ifdef _WIN32
    /* A console shows bytes by a code page of its own, which it shares with other programs and
     * keeps after this one ends. So that is left alone, and the console is given UTF-16. */
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode, written;
    if (size > 0 && size <= INT_MAX && GetConsoleMode(console, &mode)) {
        wchar_t *wide = calloc(size, sizeof *wide);
        if (!wide)
            return false;
        int length = MultiByteToWideChar(CP_UTF8, 0, bytes, (int)size, wide, (int)size);
        bool done =
            fflush(stream) == 0 && WriteConsoleW(console, wide, (DWORD)length, &written, NULL);
        free(wide);
        return done;
    }
#endif
    return size == 0 || fwrite(bytes, 1, size, stream) == size;
}

void output_flush(output *out)
{
    if (!out->stream)
        return;
    bool written = stream_write(out->stream, out->bytes, out->size);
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

PRINTF_LIKE(2, 0)
static void output_format_list(output *out, const char *format, va_list values)
{
    va_list copy;
    va_copy(copy, values);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    if (length <= 0)
        return;
    char *room = output_room(out, (size_t)length);
    out->size += (size_t)vsnprintf(room, (size_t)length + 1, format, values);
}

void output_format(output *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    output_format_list(out, format, values);
    va_end(values);
}

void stream_format(FILE *stream, const char *format, ...)
{
    output text = {0};
    va_list values;
    va_start(values, format);
    output_format_list(&text, format, values);
    va_end(values);
    (void)stream_write(stream, text.bytes, text.size);
    output_close(&text);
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
    (void)stream_write(stderr, line.bytes, line.size);
    output_close(&line);
    return false;
}
