/* What follows a rule's patterns: the conditions under which it holds, and what it sets. */
#include "base/heap.h"
#include "parser.h"

#include <string.h>

static bool parse_key_test(scanner *in, rule_condition *test)
{
    scan_spaces(in);
    source_place place = scan_place(in);
    if (!parse_key_name(in, &test->key))
        return false;
    if (strpbrk(test->key, "!<>") || accept_mark(in, "=="))
        return scan_error(
            in, place,
            "a key is tested as NAME, NAME=PATTERN or NAME&BITS; for the opposite, use unless");
    if (accept_mark(in, "&"))
        return parse_flag_numbers(in, &test->bits);
    return !accept_mark(in, "=") || parse_patterns(in, &test->patterns);
}

static bool parse_condition(scanner *in, const rule_set *rules, bool is_class, rule_condition *test)
{
    static const struct {
        const char *word;
        bool is_for_faces, is_for_classes;
    } kinds[] = {
        [IF_IS] = {"is", true, true},
        [IF_WORLD] = {"world", true, true},
        [IF_NUMBERED] = {"numbered", true, false},
        [IF_KEY] = {"key", false, true},
        [IF_WORLD_KEY] = {"world_key", false, true},
        [IF_TEXTURED] = {"textured", false, true},
        [IF_UNKNOWN] = {"unknown", false, true},
        [IF_MODEL] = {"model", false, true},
    };
    token word = next_word(in);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (!token_is(word, kinds[i].word) ||
            !(is_class ? kinds[i].is_for_classes : kinds[i].is_for_faces))
            continue;
        test->kind = (condition_kind)i;
        if (i == IF_IS)
            return parse_contents(in, rules, &test->bits);
        if (i == IF_TEXTURED)
            return parse_patterns(in, &test->patterns);
        return (i != IF_KEY && i != IF_WORLD_KEY) || parse_key_test(in, test);
    }
    return refuse_word(in, word,
                       is_class ? "key, world_key, textured, is, unknown, model or world"
                                : "is, world or numbered");
}

/* Reads "=WORD". Returns the word's place in `choices`, from 1, or zero after an error. So list the
 * choices in the order of their enum. */
static unsigned parse_choice(scanner *in, const char *const *choices, const char *expected)
{
    if (!parse_equals(in))
        return 0;
    token word = next_word(in);
    for (unsigned i = 0; choices[i]; i++)
        if (token_is(word, choices[i]))
            return i + 1;
    return refuse_word(in, word, expected);
}

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool parse_contents_setting(scanner *in, const rule_set *rules, rule *item)
{
    if (accept_mark(in, "+="))
        return parse_contents(in, rules, &item->added_contents);
    if (!parse_equals(in))
        return false;
    item->sets_contents = true;
    item->contents = 0;
    item->marks_origin = item->kind != RULE_CLASS && accept_word(in, "origin");
    return item->marks_origin || parse_contents(in, rules, &item->contents);
}

static bool parse_replacement(scanner *in, const rule_set *rules, rule *item)
{
    return parse_equals(in) && parse_contents(in, rules, &item->replaced) &&
           (accept_word(in, "with") || scan_expected(in, "with=")) && parse_equals(in) &&
           parse_contents(in, rules, &item->replacement);
}

static void take_flags_from_earlier_rules(rule_set *rules, const rule *item)
{
    for (size_t i = 0; i < arrlenu(rules->rules[item->kind]); i++)
        rules->rules[item->kind][i].bits &= ~item->bits;
}

static bool parse_face_setting(scanner *in, token word, rule_set *rules, rule *item)
{
    if (token_is(word, "flags"))
        return parse_equals(in) && parse_surface_flags(in, &item->flags);
    if (token_is(word, "tag"))
        return parse_equals(in) && parse_text(in, "a tag", &item->tag);
    if (token_is(word, "replace"))
        return parse_replacement(in, rules, item);
    if (token_is(word, "on")) {
        item->scope = parse_choice(in, CHOICES("any", "every", "first"), "any, every or first");
        return item->scope != 0;
    }
    if (token_is(word, "prop")) {
        item->surface = parse_choice(in, CHOICES("always", "only"), "always or only");
        return item->surface != 0;
    }
    if (item->bits != 0 && token_is(word, "reset")) {
        take_flags_from_earlier_rules(rules, item);
        return true;
    }
    return refuse_word(in, word, "contents=, contents+=, flags=, tag=, on= or another setting");
}

static bool parse_class_setting(scanner *in, token word, class_settings *entity)
{
    const char **key = token_is(word, "prop_key") ? &entity->prop_key
                       : token_is(word, "pivot")  ? &entity->pivot_key
                       : token_is(word, "join")   ? &entity->join_key
                                                  : NULL;
    if (key)
        return parse_equals(in) && parse_key_name(in, key);
    if (token_is(word, "prop")) {
        entity->prop = parse_choice(in, CHOICES("none", "marked", "triangles", "convex"),
                                    "none, marked, triangles or convex");
        return entity->prop != 0;
    }
    if (token_is(word, "origin")) {
        entity->origin = parse_choice(in, CHOICES("stays", "moves"), "stays or moves");
        return entity->origin != 0;
    }
    if (token_is(word, "model_key")) {
        entity->model_key = parse_choice(in, CHOICES("added", "untouched"), "added or untouched");
        return entity->model_key != 0;
    }
    entity->treatment = token_is(word, "merge")   ? TREAT_AS_WORLD
                        : token_is(word, "model") ? TREAT_AS_MODEL
                        : token_is(word, "omit")  ? TREAT_AS_OMITTED
                                                  : 0;
    return entity->treatment != 0 ||
           refuse_word(in, word, "contents=, contents+=, merge, model, omit or another setting");
}

static bool parse_setting(scanner *in, rule_set *rules, rule *item)
{
    token word = next_word(in);
    if (token_is(word, "contents"))
        return parse_contents_setting(in, rules, item);
    if (token_is(word, "note"))
        return parse_equals(in) && parse_text(in, "a note", &item->note);
    if (token_is(word, "draw")) {
        draw_style *draw = item->kind == RULE_CLASS ? &item->entity.draw : &item->draw;
        *draw = parse_choice(in, CHOICES("opaque", "see_through", "none"),
                             "opaque, see_through or none");
        return *draw != 0;
    }
    if (item->kind == RULE_CLASS && token_is(word, "last")) {
        item->is_last = true;
        return true;
    }
    return item->kind == RULE_CLASS ? parse_class_setting(in, word, &item->entity)
                                    : parse_face_setting(in, word, rules, item);
}

bool rule_asks(const rule *item, condition_kind kind)
{
    for (size_t i = 0; i < arrlenu(item->conditions); i++)
        if (item->conditions[i].kind == kind)
            return true;
    return false;
}

static bool sets_anything(const class_settings *entity)
{
    return entity->treatment || entity->origin || entity->model_key || entity->prop ||
           entity->draw || entity->prop_key || entity->pivot_key || entity->join_key;
}

bool parse_settings(scanner *in, rule_set *rules, rule *item)
{
    scan_spaces(in);
    source_place place = scan_place(in);
    bool sets_something = false;
    do {
        rule_condition test = {.is_negated = accept_word(in, "unless")};
        if (test.is_negated || accept_word(in, "if")) {
            if (!parse_condition(in, rules, item->kind == RULE_CLASS, &test))
                return false;
            arrput(item->conditions, test);
        } else if (parse_setting(in, rules, item)) {
            sets_something = true;
        } else {
            return false;
        }
    } while (!sets_something || !at_rule_end(in));
    if (rule_asks(item, IF_IS) && sets_anything(&item->entity))
        return scan_error(in, place,
                          "'is' is asked of each solid, so its rule can set only contents");
    return !item->scope || item->sets_contents ||
           scan_error(in, place, "on= says which faces give contents=, and this rule has none");
}
