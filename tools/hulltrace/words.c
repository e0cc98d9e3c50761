#include "words.h"

#include "common/float_text.h"
#include "mapcc/base/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

void words_begin(words *input, char *line)
{
    input->last = input->next = input->line = line;
    input->error_column = 0;
}

void words_fail(words *input, const char *where, const char *format, ...)
{
    if (words_failed(input))
        return;
    input->error_column = (size_t)((where ? where : input->last) - input->line) + 1;
    va_list values;
    va_start(values, format);
    vsnprintf(input->error, sizeof input->error, format, values);
    va_end(values);
}

bool words_remain(words *input)
{
    while (is_space(*input->next))
        input->next++;
    return *input->next != '\0' && *input->next != '#' && !words_failed(input);
}

char *take_word(words *input, const char *what)
{
    if (!words_remain(input)) {
        words_fail(input, input->next, "expected %s, but the line ends", what);
        return input->next + strlen(input->next);
    }
    char *word = input->next, *end = word;
    while (*end != '\0' && !is_space(*end))
        end++;
    input->next = *end == '\0' ? end : end + 1;
    *end = '\0';
    input->last = word;
    return word;
}

float take_float(words *input, const char *what)
{
    const char *word = take_word(input, what);
    float value = 0;
    if (!float_from_text(word, &value))
        words_fail(input, word, "expected a number for %s, not '%.40s'", what, word);
    return value;
}

hull_vec3 take_vec3(words *input, const char *what)
{
    hull_vec3 vector;
    vector.x = take_float(input, what);
    vector.y = take_float(input, what);
    vector.z = take_float(input, what);
    return vector;
}

uint32_t take_count(words *input, const char *what)
{
    const char *word = take_word(input, what);
    uint32_t value = 0;
    if (!count_from_text(word, &value))
        words_fail(input, word, "expected a whole number for %s, not '%.40s'", what, word);
    return value;
}

bool take_option(words *input, char **key, char **value)
{
    if (!words_remain(input))
        return false;
    *key = take_word(input, "an option");
    char *equals = strchr(*key, '=');
    if (!equals) {
        words_fail(input, *key, "expected KEY=VALUE or the end of the line, not '%.40s'", *key);
        return false;
    }
    *equals = '\0';
    *value = equals + 1;
    return true;
}

bool words_finish(words *input)
{
    if (words_remain(input)) {
        const char *word = take_word(input, "a word");
        words_fail(input, word, "expected the end of the line, not '%.40s'", word);
    }
    return !words_failed(input);
}

char *cut_item(char **list)
{
    char *item = *list, *comma = strchr(item, ',');
    *list = comma ? comma + 1 : NULL;
    if (comma)
        *comma = '\0';
    return item;
}
