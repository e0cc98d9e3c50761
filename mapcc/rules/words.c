/* The words of the rules language: names, patterns, numbers and lists of them. */
#include "base/bit_names.h"
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "parse/input_limits.h"
#include "parser.h"

#include <string.h>

bool at_rule_end(scanner *in)
{
    scan_spaces(in);
    return scan_at_line_end(in) || *in->at == '#' || scan_sees(in, "//");
}

token next_word(scanner *in)
{
    scan_spaces(in);
    return scan_word(in, "+=,#");
}

bool accept_mark(scanner *in, const char *mark)
{
    scan_spaces(in);
    bool seen = scan_sees(in, mark);
    in->at += seen ? strlen(mark) : 0;
    return seen;
}

bool accept_word(scanner *in, const char *word)
{
    scanner ahead = *in;
    bool seen = token_is(next_word(&ahead), word);
    if (seen)
        *in = ahead;
    return seen;
}

bool refuse_word(scanner *in, token word, const char *expected)
{
    in->at = word.text;
    return scan_expected(in, expected);
}

bool parse_equals(scanner *in)
{
    return accept_mark(in, "=") || scan_expected(in, "'='");
}

static char *parse_string(scanner *in, const char *what, const char *stops)
{
    bool is_over = at_rule_end(in);
    source_place place = scan_place(in);
    token word = {in->at, 0};
    if (!is_over && *in->at == '"') {
        if (!scan_quoted(in, &word))
            return NULL;
    } else if (is_over || (word = scan_word(in, stops)).length == 0) {
        scan_expected(in, what);
        return NULL;
    }
    if (word.length <= LIMIT_NAME_BYTES)
        return heap_string(word.text, word.length);
    scan_error(in, place, "this is longer than the limit of %u bytes", LIMIT_NAME_BYTES);
    return NULL;
}

bool parse_text(scanner *in, const char *what, const char **text)
{
    *text = parse_string(in, what, "");
    return *text != NULL;
}

bool parse_key_name(scanner *in, const char **name)
{
    char *text = parse_string(in, "a key's name", "=&");
    *name = text ? lower_text(text) : NULL;
    return text != NULL;
}

bool parse_patterns(scanner *in, const char ***patterns)
{
    do {
        const char *pattern;
        if (!parse_text(in, "a pattern", &pattern))
            return false;
        arrput(*patterns, pattern);
    } while (accept_word(in, "or"));
    return true;
}

bool parse_flag_numbers(scanner *in, uint32_t *bits)
{
    do {
        token word = next_word(in);
        uint32_t value = 0;
        if (!count_from_text(heap_string(word.text, word.length), &value) || value == 0)
            return refuse_word(in, word, "a flag's value, such as 8 or 0x4000");
        *bits |= value;
    } while (accept_word(in, "or"));
    return true;
}

static bool find_bits(token word, const named_bits *known, const content_name *own, uint32_t *bits)
{
    for (; known->name; known++) {
        if (token_is(word, known->name)) {
            *bits |= known->bits;
            return true;
        }
    }
    for (size_t i = 0; i < arrlenu(own); i++) {
        if (token_is(word, own[i].name)) {
            *bits |= own[i].contents;
            return true;
        }
    }
    return false;
}

bool names_contents(token word, const rule_set *rules)
{
    uint32_t bits = 0;
    return find_bits(word, builtin_contents, rules->content_names, &bits);
}

static bool parse_bit_names(scanner *in, const named_bits *known, const content_name *own,
                            const char *expected, uint32_t *bits)
{
    do {
        token word = next_word(in);
        if (!find_bits(word, known, own, bits))
            return refuse_word(in, word, expected);
    } while (accept_mark(in, ","));
    return true;
}

bool parse_contents(scanner *in, const rule_set *rules, uint32_t *bits)
{
    return parse_bit_names(
        in, builtin_contents, rules->content_names,
        "contents, such as solid, water, player_clip or a name from an earlier 'content' line",
        bits);
}

bool parse_surface_flags(scanner *in, uint32_t *bits)
{
    return parse_bit_names(in, builtin_surface_flags, NULL,
                           "a flag: sky, slick, ladder, no_draw, no_impact, no_damage, metal or "
                           "current_east and the like",
                           bits);
}

const char *rules_name_contents(const rule_set *rules, uint32_t contents)
{
    char *list = NULL;
    for (const named_bits *known = builtin_contents; known->name; known++) {
        if (contents & known->bits)
            append_listed(&list, ",", known->name);
        contents &= ~known->bits;
    }
    for (size_t i = 0; i < arrlenu(rules->content_names); i++)
        if (contents & rules->content_names[i].contents)
            append_listed(&list, ",", rules->content_names[i].name);
    return list ? list : "none";
}
