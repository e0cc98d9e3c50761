#include "text.h"

#include <string.h>

char lower_ascii(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool starts_ignoring_case(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (lower_ascii(*text) != lower_ascii(*prefix))
            return false;
    return true;
}

bool same_ignoring_case(const char *a, const char *b)
{
    return starts_ignoring_case(a, b) && a[strlen(b)] == '\0';
}

bool ends_ignoring_case(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && starts_ignoring_case(text + length - suffix_length, suffix);
}

bool matches_pattern(const char *pattern, const char *text)
{
    /* Only the latest star ever needs to take more, so there is no recursion. */
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        const char *letter = pattern[0] == '\\' && pattern[1] ? pattern + 1 : pattern;
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*pattern == '?' || lower_ascii(*letter) == lower_ascii(*text)) {
            pattern = letter + 1;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
