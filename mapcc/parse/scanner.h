/* Steps through text, keeping count of lines. The map, mesh, shader and rules parsers share it.
 * A line ends with LF, CRLF or a lone CR. */
#ifndef MAPCC_PARSE_SCANNER_H
#define MAPCC_PARSE_SCANNER_H

#include "base/diagnostics.h"

#include <stdbool.h>

typedef struct scanner {
    const char *text, *end;
    const char *at, *line_start;
    uint32_t file, line;
    bool has_line_comment_marks; /* ';' and '#' start comments, as in a map. */
    /* The blanks last skipped. What a line lacks is reported at its end, not on the next line. To
     * blame the next token instead, set `gap_end` to NULL before scan_expected. */
    source_place gap_start;
    const char *gap_end;
    diagnostics *messages; /* NULL counts errors without reporting them. */
    uint32_t error_count;
} scanner;

/* Some bytes of the text. */
typedef struct token {
    const char *text;
    size_t length;
} token;

/* Passes over a byte order mark, and leaves out NULs and Ctrl-Zs at the end. */
scanner scan_start(const char *text, size_t size, uint32_t file, diagnostics *messages);

static inline source_place scan_place(const scanner *in)
{
    return (source_place){in->file, in->line, (uint32_t)(in->at - in->line_start) + 1};
}

/* The next byte, or NUL at the end. */
static inline char scan_peek(const scanner *in)
{
    return (char)(in->at < in->end ? *in->at : '\0');
}

static inline bool is_line_end(char letter)
{
    return letter == '\n' || letter == '\r';
}

static inline bool scan_at_line_end(const scanner *in)
{
    return in->at == in->end || is_line_end(*in->at);
}

/* True at the end of the text, and once so many errors are known that more would not help. */
static inline bool scan_is_over(const scanner *in)
{
    return in->at == in->end || in->error_count >= (in->messages ? DIAGNOSTICS_KEPT_ERRORS : 1);
}

bool scan_sees(const scanner *in, const char *bytes);
/* Steps over one byte, or a whole line end. */
void scan_step(scanner *in);
/* Skips blanks within the line. */
void scan_spaces(scanner *in);
/* Skips blanks, line ends and comments, and returns the next byte. */
char scan_gap(scanner *in);
/* Whether that gap, just skipped, held a line end. */
bool scan_crossed_line(const scanner *in);
void scan_to_line_end(scanner *in);
void scan_next_line(scanner *in);
/* Takes the bytes up to the next blank or any of `stops`. */
token scan_word(scanner *in, const char *stops);
/* Takes a string that closes on its line and has no escapes. Starts at the quote. */
bool scan_quoted(scanner *in, token *inside);
/* Compares without regard to case. */
bool token_is(token word, const char *name);

/* Both return false, for the caller to pass on. */
PRINTF_LIKE(3, 4) bool scan_error(scanner *in, source_place place, const char *format, ...);
/* Reports "expected WHAT, found ...". */
bool scan_expected(scanner *in, const char *what);

#endif
