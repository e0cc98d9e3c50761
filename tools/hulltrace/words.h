/* One line of input, taken a word at a time. The first mistake is kept, and after it every call
 * gives a harmless value, so a command reads all that it needs and then checks once. */
#ifndef HULLTRACE_WORDS_H
#define HULLTRACE_WORDS_H

#include "hull.h"
#include "mapcc/base/diagnostics.h"

typedef struct words {
    char *line; /* Cut into words in place. */
    char *next;
    const char *last;    /* The word taken last, or the end of the line. */
    size_t error_column; /* From 1; zero while there is no mistake. */
    char error[200];
} words;

void words_begin(words *input, char *line);

static inline bool words_failed(const words *input)
{
    return input->error_column != 0;
}

/* `where` points into the line; NULL means the word taken last. */
PRINTF_LIKE(3, 4)
void words_fail(words *input, const char *where, const char *format, ...);

/* Whether a word is left, before the end or a # comment. */
bool words_remain(words *input);

/* `what` names the value for the message if it is missing or wrong. */
char *take_word(words *input, const char *what);
float take_float(words *input, const char *what);
hull_vec3 take_vec3(words *input, const char *what);
uint32_t take_count(words *input, const char *what);

/* Takes KEY=VALUE, or returns false at the end of the line or a mistake. */
bool take_option(words *input, char **key, char **value);
/* Fails if a word is left. Returns whether the line was good. */
bool words_finish(words *input);

/* Cuts the first item off a list with commas, and leaves `*list` NULL after the last. */
char *cut_item(char **list);

#endif
