/* Comparing text and making it safe to show, in the same way in any locale. */
#ifndef MAPCC_BASE_TEXT_H
#define MAPCC_BASE_TEXT_H

#include <stdbool.h>
#include <stdint.h>

/* Case is folded in ASCII only, so the locale has no say. */
char lower_ascii(char letter);
char *lower_text(char *text); /* In place. */
bool same_ignoring_case(const char *a, const char *b);
bool starts_ignoring_case(const char *text, const char *prefix);
bool ends_ignoring_case(const char *text, const char *suffix);

/* What follows the last slash of either kind. */
const char *path_base_name(const char *path);

/* The name without a leading "textures/". */
const char *short_texture_name(const char *texture);

/* Whether a key's value means yes: it is neither empty nor "0". */
bool is_switched_on(const char *value);

/* `*` is any run of bytes, `?` any one, and a backslash makes the next plain. Ignores case. */
bool matches_pattern(const char *pattern, const char *text);

typedef struct character {
    uint32_t code, size;
    bool is_printable;
} character;

/* The UTF-8 character at `text`; a byte that starts none is taken alone, and is not printable. */
character read_character(const char *text);

typedef struct shown_character {
    char text[sizeof "\\xFF"]; /* Terminated. */
    uint32_t source_size;      /* The bytes that it stands for. */
    uint32_t width;            /* In columns. */
} shown_character;

/* How to show the start of `text`: a printable character as it is, and any other byte, on which a
 * terminal might act, as \xNN. */
shown_character show_character(const char *text);

#endif
