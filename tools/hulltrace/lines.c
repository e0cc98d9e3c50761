#define _POSIX_C_SOURCE 200809L

#include "lines.h"

#include "mapcc/base/heap.h"

#include <errno.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

/* Unlike fread, read returns as soon as a pipe or a terminal has anything. */
static void read_more(line_reader *reader)
{
    reader->end -= reader->start;
    memmove(reader->buffer, reader->buffer + reader->start, reader->end);
    reader->start = 0;
    output_flush(reader->answers);

    long count = (long)read(fileno(reader->stream), reader->buffer + reader->end,
                            (unsigned)(LONGEST_LINE - reader->end));
    if (count > 0) {
        reader->end += (size_t)count;
    } else if (count == 0 || errno != EINTR) {
        reader->ended = true;
        reader->error = count == 0 ? 0 : errno;
    }
}

bool read_line(line_reader *reader, input_line *line)
{
    if (!reader->buffer)
        reader->buffer = heap_array(LONGEST_LINE + 1, 1);
    for (line->too_long = false;; read_more(reader)) {
        size_t unread = reader->end - reader->start;
        line->text = reader->buffer + reader->start;
        const char *newline = memchr(line->text, '\n', unread);
        if (newline || reader->ended) {
            line->length = newline ? (size_t)(newline - line->text) : unread;
            line->text[line->length] = '\0';
            reader->start += line->length + (newline != NULL);
            return newline || unread > 0 || line->too_long;
        }
        if (unread == LONGEST_LINE) {
            line->too_long = true;
            reader->start = reader->end;
        }
    }
}
