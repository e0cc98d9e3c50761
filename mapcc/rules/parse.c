/* Reads a rules file, a line at a time. */
#include "base/heap.h"
#include "base/number.h"
#include "games.h"
#include "parse/input_limits.h"
#include "parser.h"
#include "src/file/format.h"

#include <math.h>
#include <string.h>

enum {
    USER_CONTENTS_COUNT = 12
};

static bool parse_content_name(scanner *in, rule_set *rules)
{
    token name = next_word(in);
    if (name.length == 0 || name.length > LIMIT_NAME_BYTES || token_is(name, "origin") ||
        names_contents(name, rules))
        return refuse_word(in, name, "a name that no other contents has");
    uint32_t taken = 0;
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
            return refuse_word(in, word, "a bit number from 0 to 11 that is not yet taken");
        number = (uint32_t)value;
    }
    content_name item = {heap_string(name.text, name.length), HULL_CONTENTS_USER(number)};
    arrput(rules->content_names, item);
    return true;
}

static bool parse_profile(scanner *in, rule_set *rules)
{
    scan_spaces(in);
    source_place place = scan_place(in);
    game_profile profile = {.name = ""};
    if (!parse_text(in, "a profile's name", &profile.name))
        return false;
    do {
        token word = next_word(in);
        if (!token_is(word, "blocks") && !token_is(word, "overlaps"))
            return refuse_word(in, word, "blocks= or overlaps=");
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
    rules->game = game_from_name(heap_string(word.text, word.length));
    return rules->game || refuse_word(in, word, game_names());
}

static bool parse_name(scanner *in, rule_set *rules)
{
    return parse_text(in, "a name for the game", &rules->name);
}

static bool parse_use(scanner *in, rule_set *rules)
{
    token word = next_word(in);
    return rules_use(heap_string(word.text, word.length), rules) ||
           refuse_word(in, word, "the name of a built-in rules file");
}

static bool parse_faces(scanner *in, rule_set *rules)
{
    token word = next_word(in);
    rules->joins_faces = token_is(word, "all");
    arrclear(rules->preferred);
    if (!token_is(word, "prefer"))
        return rules->joins_faces || token_is(word, "first") ||
               refuse_word(in, word, "first, all or prefer");
    do {
        uint32_t contents = 0;
        if (!parse_contents(in, rules, &contents))
            return false;
        arrput(rules->preferred, contents);
    } while (!at_rule_end(in));
    return true;
}

static bool parse_scripts(scanner *in, rule_set *rules)
{
    do {
        token word = next_word(in);
        if (!token_is(word, "shader") && !token_is(word, "mtr"))
            return refuse_word(in, word, "shader or mtr");
        rules->scripts |= token_is(word, "mtr") ? SCRIPTS_MTR : SCRIPTS_SHADER;
    } while (!at_rule_end(in));
    return true;
}

static bool parse_player(scanner *in, rule_set *rules)
{
    rules->player = (player_size){0};
    if (accept_word(in, "none"))
        return true;
    scan_spaces(in);
    source_place place = scan_place(in);
    double sizes[4];
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        token word = next_word(in);
        const char *end = word.text + word.length;
        if (number_read(word.text, end, &sizes[i]) != end || fabs(sizes[i]) > HULL_MAX_RANGE)
            return refuse_word(in, word, "four numbers: half width, bottom, top and lift");
    }
    rules->player =
        (player_size){(float)sizes[0], (float)sizes[1], (float)sizes[2], (float)sizes[3]};
    return (sizes[0] > 0 && sizes[2] > sizes[1]) ||
           scan_error(in, place, "a player needs a width, and a top above its bottom");
}

static bool parse_rule(scanner *in, const char *start, rule item, rule_set *rules)
{
    bool is_for_flags = item.kind == RULE_CONTENT_FLAG || item.kind == RULE_SURFACE_FLAG;
    if (!(is_for_flags ? parse_flag_numbers(in, &item.bits) : parse_patterns(in, &item.patterns)) ||
        !parse_settings(in, rules, &item))
        return false;

    /* The blanks that line up a file's columns are no help in a message. */
    char *text = heap_string(start, (size_t)(in->at - start)), *end = text;
    for (const char *at = text; *at; at++)
        if ((uint8_t)at[0] > ' ' || (uint8_t)at[1] > ' ')
            *end++ = (char)((uint8_t)*at > ' ' ? *at : ' ');
    *end = '\0';
    item.text = text;
    item.number = rules->rule_count++;
    arrput(rules->rules[item.kind], item);
    return true;
}

static bool parse_line(scanner *in, const char *path, rule_set *rules)
{
    static const char *const kinds[RULE_KIND_COUNT] = {[RULE_CONTENT_FLAG] = "contentflag",
                                                       [RULE_SURFACE_FLAG] = "surfaceflag",
                                                       [RULE_PARM] = "parm",
                                                       [RULE_TOOL] = "tool",
                                                       [RULE_TEXTURE] = "texture",
                                                       [RULE_CLASS] = "class"};
    static const struct {
        const char *word;
        bool (*parse)(scanner *in, rule_set *rules);
    } statements[] = {{"content", parse_content_name},
                      {"profile", parse_profile},
                      {"game", parse_game},
                      {"name", parse_name},
                      {"use", parse_use},
                      {"faces", parse_faces},
                      {"scripts", parse_scripts},
                      {"player", parse_player}};
    token word = next_word(in);
    for (size_t i = 0; i < RULE_KIND_COUNT; i++)
        if (token_is(word, kinds[i]))
            return parse_rule(in, word.text,
                              (rule){.kind = (rule_kind)i, .file = path, .line = in->line}, rules);
    for (size_t i = 0; i < sizeof statements / sizeof *statements; i++)
        if (token_is(word, statements[i].word))
            return statements[i].parse(in, rules);
    return refuse_word(in, word, "texture, class, content, profile, game or another kind of rule");
}

bool rules_parse(source_file source, uint32_t file, diagnostics *messages, rule_set *rules)
{
    scanner in = scan_start(source.text, source.size, file, messages);
    uint32_t count = 0;
    while (!scan_is_over(&in)) {
        if (!at_rule_end(&in)) {
            if (++count > LIMIT_RULES)
                return scan_error(&in, scan_place(&in), "there are more than the limit of %u rules",
                                  LIMIT_RULES);
            if (parse_line(&in, source.path, rules) && !at_rule_end(&in))
                scan_expected(&in, "the end of the line");
        }
        scan_next_line(&in);
    }
    if (count == 0 && messages)
        diagnose(messages, SEVERITY_WARNING, (source_place){.file = file},
                 "this rules file has no rules");
    return in.error_count == 0;
}

bool rules_use(const char *name, rule_set *rules)
{
    const builtin_rules *found = find_builtin_rules(name);
    if (!found)
        return false;
    for (size_t i = 0; i < arrlenu(rules->used); i++)
        if (rules->used[i] == found->name)
            return true;
    arrput(rules->used, found->name);
    const char *text = (const char *)found->text;
    return rules_parse((source_file){NULL, text, strlen(text)}, 0, NULL, rules);
}
