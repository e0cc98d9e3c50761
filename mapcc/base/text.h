/* Comparing text, in the same way in any locale. */
#ifndef MAPCC_BASE_TEXT_H
#define MAPCC_BASE_TEXT_H

#include <stdbool.h>

/* Case is folded in ASCII only, so the locale has no say. */
char lower_ascii(char letter);
bool same_ignoring_case(const char *a, const char *b);
bool starts_ignoring_case(const char *text, const char *prefix);
bool ends_ignoring_case(const char *text, const char *suffix);

/* `*` is any run of bytes, `?` any one, and a backslash makes the next plain. Ignores case. */
bool matches_pattern(const char *pattern, const char *text);

#endif
