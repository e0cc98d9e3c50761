#include "rules.h"

#include "base/bit_names.h"
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "parse/input_limits.h"
#include "parse/scanner.h"

#include <string.h>

enum {
    USER_CONTENTS_COUNT = 12
};

static bool at_rule_end(scanner *in)
{
    scan_spaces(in);
    return scan_at_line_end(in) || *in->at == '#' || scan_sees(in, "//");
}

static bool accept(scanner *in, const char *mark)
{
    scan_spaces(in);
    bool seen = scan_sees(in, mark);
    in->at += seen ? strlen(mark) : 0;
    return seen;
}

static token next_word(scanner *in)
{
    scan_spaces(in);
    return scan_word(in, "+=,#");
}

/* Reports what was due in place of the word just taken. */
static bool refuse(scanner *in, token word, const char *expected)
{
    in->at = word.text;
    return scan_expected(in, expected);
}

/* A bare word or a quoted string, copied. */
static bool parse_text(scanner *in, const char *what, const char **text)
{
    if (at_rule_end(in) || *in->at == '\0')
        return scan_expected(in, what);
    source_place place = scan_place(in);
    token word;
    if (*in->at != '"')
        word = scan_word(in, "");
    else if (!scan_quoted(in, &word))
        return false;
    if (word.length > LIMIT_NAME_BYTES)
        return scan_error(in, place, "this is longer than the limit of %u bytes", LIMIT_NAME_BYTES);
    *text = heap_string(word.text, word.length);
    return true;
}

static bool find_bits(token word, const named_bits *known, const level_content_name *own,
                      uint32_t *bits)
{
    for (; known->name; known++)
        if (token_is(word, known->name))
            return *bits |= known->bits, true;
    for (size_t i = 0; i < arrlenu(own); i++)
        if (token_is(word, own[i].name))
            return *bits |= own[i].contents, true;
    return false;
}

static bool parse_contents(scanner *in, const rule_set *rules, uint32_t *bits)
{
    do {
        token word = next_word(in);
        if (!find_bits(word, builtin_contents, rules->content_names, bits))
            return refuse(in, word,
                          "contents, such as solid, water, player_clip or a name from an earlier "
                          "'content' line");
    } while (accept(in, ","));
    return true;
}

static bool parse_flags(scanner *in, uint32_t *bits)
{
    do {
        token word = next_word(in);
        if (!find_bits(word, builtin_surface_flags, NULL, bits))
            return refuse(in, word,
                          "a flag: sky, slick, ladder, no_draw, no_impact, no_damage, metal or "
                          "current_east and the like");
    } while (accept(in, ","));
    return true;
}

static bool parse_equals(scanner *in)
{
    return accept(in, "=") || scan_expected(in, "'='");
}

static bool parse_contents_setting(scanner *in, const rule_set *rules, bool is_texture, rule *item)
{
    if (accept(in, "+="))
        return parse_contents(in, rules, &item->added_contents);
    if (!parse_equals(in))
        return false;
    item->sets_contents = true;
    item->contents = 0;
    scanner ahead = *in;
    if (is_texture && token_is(next_word(&ahead), "origin")) {
        *in = ahead;
        item->role = ROLE_ORIGIN;
        return true;
    }
    bool parsed = parse_contents(in, rules, &item->contents);
    item->role = item->contents ? ROLE_DECISIVE : ROLE_NEUTRAL;
    return parsed;
}

static bool parse_setting(scanner *in, const rule_set *rules, bool is_texture, rule *item)
{
    token word = next_word(in);
    if (token_is(word, "contents"))
        return parse_contents_setting(in, rules, is_texture, item);
    if (is_texture && token_is(word, "flags"))
        return parse_equals(in) && parse_flags(in, &item->flags);
    if (is_texture && token_is(word, "tag"))
        return parse_equals(in) && parse_text(in, "a tag", &item->tag);
    if (is_texture)
        return refuse(in, word, "contents=, contents+=, flags= or tag=");
    item->treatment = token_is(word, "merge")   ? TREAT_AS_WORLD
                      : token_is(word, "model") ? TREAT_AS_MODEL
                      : token_is(word, "omit")  ? TREAT_AS_OMITTED
                                                : TREAT_AS_USUAL;
    return item->treatment != TREAT_AS_USUAL ||
           refuse(in, word, "contents=, contents+=, merge, model or omit");
}

static bool parse_pattern_rule(scanner *in, rule_set *rules, bool is_texture)
{
    rule item = {.role = ROLE_PLAIN};
    if (!parse_text(in, "a pattern", &item.pattern))
        return false;
    do {
        if (!parse_setting(in, rules, is_texture, &item))
            return false;
    } while (!at_rule_end(in));
    rule **list = is_texture ? &rules->textures : &rules->classes;
    arrput(*list, item);
    return true;
}

static bool parse_content_name(scanner *in, rule_set *rules)
{
    token name = next_word(in);
    uint32_t taken = 0;
    if (name.length == 0 || name.length > LIMIT_NAME_BYTES || token_is(name, "origin") ||
        find_bits(name, builtin_contents, rules->content_names, &taken))
        return refuse(in, name, "a name that no other contents has");
    for (size_t i = 0; i < arrlenu(rules->content_names); i++)
        taken |= rules->content_names[i].contents;

    source_place place = scan_place(in);
    uint32_t number = 0;
    if (at_rule_end(in)) {
        while (number < USER_CONTENTS_COUNT && (taken & HULL_CONTENTS_USER(number)))
            number++;
        if (number == USER_CONTENTS_COUNT)
            return scan_error(in, place, "all %u of the game's content bits are taken", number);
    } else {
        token word = next_word(in);
        const char *end = word.text + word.length;
        double value = -1;
        if (number_read(word.text, end, &value) != end || value < 0 ||
            value >= USER_CONTENTS_COUNT || value != floor(value) ||
            (taken & HULL_CONTENTS_USER((uint32_t)value)))
            return refuse(in, word, "a bit number from 0 to 11 that is not yet taken");
        number = (uint32_t)value;
    }
    level_content_name item = {heap_string(name.text, name.length), HULL_CONTENTS_USER(number)};
    arrput(rules->content_names, item);
    return true;
}

static bool parse_profile(scanner *in, rule_set *rules)
{
    scan_spaces(in);
    source_place place = scan_place(in);
    level_profile profile = {.name = ""};
    if (!parse_text(in, "a profile's name", &profile.name))
        return false;
    do {
        token word = next_word(in);
        if (!token_is(word, "blocks") && !token_is(word, "overlaps"))
            return refuse(in, word, "blocks= or overlaps=");
        hull_channel *channel = &profile.channel;
        if (!parse_equals(in) ||
            !parse_contents(in, rules,
                            token_is(word, "blocks") ? &channel->blocks : &channel->overlaps))
            return false;
    } while (!at_rule_end(in));
    /* A channel of zeros is the default one, which is the opposite of what this would mean. */
    if (profile.channel.blocks == 0 && profile.channel.overlaps == 0)
        return scan_error(in, place, "a profile must block or overlap something");
    for (size_t i = 0; i < arrlenu(rules->profiles); i++)
        if (strcmp(rules->profiles[i].name, profile.name) == 0)
            return scan_error(in, place, "there is already a profile '%s'", profile.name);
    arrput(rules->profiles, profile);
    return true;
}

static bool parse_game(scanner *in, rule_set *rules)
{
    token word = next_word(in);
    rules->names_game = game_from_name(heap_string(word.text, word.length), &rules->game);
    return rules->names_game || refuse(in, word, GAME_NAMES);
}

static bool parse_rule(scanner *in, rule_set *rules)
{
    token word = next_word(in);
    if (token_is(word, "texture") || token_is(word, "class"))
        return parse_pattern_rule(in, rules, token_is(word, "texture"));
    if (token_is(word, "content"))
        return parse_content_name(in, rules);
    if (token_is(word, "profile"))
        return parse_profile(in, rules);
    if (token_is(word, "game"))
        return parse_game(in, rules);
    return refuse(in, word, "texture, class, content, profile or game");
}

bool rules_parse(const char *text, size_t size, uint32_t file, diagnostics *messages,
                 rule_set *rules)
{
    scanner in = scan_start(text, size, file, messages);
    uint32_t count = 0;
    while (!scan_is_over(&in)) {
        if (!at_rule_end(&in)) {
            if (++count > LIMIT_RULES)
                return scan_error(&in, scan_place(&in), "there are more than the limit of %u rules",
                                  LIMIT_RULES);
            if (parse_rule(&in, rules) && !at_rule_end(&in))
                scan_expected(&in, "the end of the line");
        }
        scan_next_line(&in);
    }
    if (count == 0)
        diagnose(messages, SEVERITY_WARNING, (source_place){.file = file},
                 "this rules file has no rules");
    return in.error_count == 0;
}

rule rules_match(const rule *rules, const char *name, const char *other_name)
{
    rule sum = {.role = ROLE_PLAIN};
    for (size_t i = 0; i < arrlenu(rules); i++) {
        const rule *item = &rules[i];
        if (!matches_pattern(item->pattern, name) &&
            (other_name == name || !matches_pattern(item->pattern, other_name)))
            continue;
        if (item->sets_contents) {
            sum.sets_contents = true;
            sum.role = item->role;
            sum.contents = item->contents;
            sum.added_contents = 0;
        }
        sum.added_contents |= item->added_contents;
        sum.flags |= item->flags;
        sum.tag = item->tag ? item->tag : sum.tag;
        sum.treatment = item->treatment != TREAT_AS_USUAL ? item->treatment : sum.treatment;
    }
    return sum;
}
