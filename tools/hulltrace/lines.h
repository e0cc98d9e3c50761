/* Reads lines in large blocks, yet never waits for more input while an answer is held back. */
#ifndef HULLTRACE_LINES_H
#define HULLTRACE_LINES_H

#include "mapcc/base/output.h"

#define LONGEST_LINE (1u << 20)

/* Start from {.stream, .answers}. */
typedef struct line_reader {
    FILE *stream;
    output *answers; /* Flushed before each wait. */
    char *buffer;
    size_t start, end;
    bool ended;
    int error; /* An errno. */
} line_reader;

typedef struct input_line {
    char *text; /* Ends with a NUL in place of its newline, and lasts until the next line. */
    size_t length;
    bool too_long; /* Most of it was thrown away. */
} input_line;

/* Returns false at the end of the input, or after an error. */
bool read_line(line_reader *reader, input_line *line);

#endif
