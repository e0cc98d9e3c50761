#include "text.h"

#include <stdio.h>
#include <string.h>

char lower_ascii(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

char *lower_text(char *text)
{
    for (char *at = text; *at; at++)
        *at = lower_ascii(*at);
    return text;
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

const char *path_base_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

const char *short_texture_name(const char *texture)
{
    static const char prefix[] = "textures/";
    return starts_ignoring_case(texture, prefix) ? texture + sizeof prefix - 1 : texture;
}

bool is_switched_on(const char *value)
{
    return value[0] != '\0' && strcmp(value, "0") != 0;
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

character read_character(const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    const character lone_byte = {bytes[0], 1, bytes[0] >= ' ' && bytes[0] <= '~'};
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return lone_byte;

    character found = {.size = 2u + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0)};
    found.code = bytes[0] & (0x7Fu >> found.size);
    for (uint32_t i = 1; i < found.size; i++) {
        if (bytes[i] >> 6 != 2)
            return lone_byte;
        found.code = found.code << 6 | (bytes[i] & 0x3Fu);
    }
    bool is_overlong = found.size > 2 && found.code < (found.size == 3 ? 0x800u : 0x10000u);
    if (is_overlong || found.code > 0x10FFFF || found.code >> 11 == 0xD800 >> 11)
        return lone_byte;
    bool moves_text = (found.code >= 0x2028 && found.code <= 0x202E) ||
                      (found.code >= 0x2066 && found.code <= 0x2069);
    found.is_printable = found.code >= 0xA0 && !moves_text;
    return found;
}

shown_character show_character(const char *text)
{
    character next = read_character(text);
    shown_character shown = {.source_size = 1, .width = 1};
    if (next.is_printable) {
        memcpy(shown.text, text, next.size);
        shown.source_size = next.size;
    } else {
        shown.width = (uint32_t)snprintf(shown.text, sizeof shown.text, "\\x%02X", (uint8_t)*text);
    }
    return shown;
}
