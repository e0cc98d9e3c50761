/* What the parts of rules_parse share. Those that return false have reported why. */
#ifndef MAPCC_RULES_PARSER_H
#define MAPCC_RULES_PARSER_H

#include "parse/scanner.h"
#include "rules.h"

/* ---- words.c ---- */

/* Skips blanks, and tells whether the line has nothing more but a comment. */
bool at_rule_end(scanner *in);
token next_word(scanner *in);
/* Both step over what they are given, if it comes next. */
bool accept_mark(scanner *in, const char *mark);
bool accept_word(scanner *in, const char *word);
/* Reports what was due in place of the word just taken. */
bool refuse_word(scanner *in, token word, const char *expected);

bool parse_equals(scanner *in);
/* A bare word or a quoted string, copied. */
bool parse_text(scanner *in, const char *what, const char **text);
bool parse_key_name(scanner *in, const char **name);
/* Both take one or more, with "or" between. */
bool parse_patterns(scanner *in, const char ***patterns);
bool parse_flag_numbers(scanner *in, uint32_t *bits);
/* Both take one or more names, with commas between, and add to `bits`. */
bool parse_contents(scanner *in, const rule_set *rules, uint32_t *bits);
bool parse_surface_flags(scanner *in, uint32_t *bits);

bool names_contents(token word, const rule_set *rules);

/* ---- settings.c ---- */

/* Reads the rest of a rule's line. A "reset" changes the earlier rules in `rules`. */
bool parse_settings(scanner *in, rule_set *rules, rule *item);

#endif
