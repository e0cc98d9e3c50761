/* A rules file: what a custom game's textures and classes mean. docs/maps.md gives its grammar. */
#ifndef MAPCC_LEVEL_RULES_H
#define MAPCC_LEVEL_RULES_H

#include "games.h"
#include "level.h"

typedef struct rule {
    const char *pattern;
    const char *tag; /* Or NULL. */
    bool sets_contents;
    face_role role; /* With the contents that it sets. */
    uint32_t contents, added_contents, flags;
    entity_treatment treatment;
} rule;

/* Pointers are stb_ds arrays. Start from {0}, which is no rules. */
typedef struct rule_set {
    rule *textures, *classes;
    level_profile *profiles;
    level_content_name *content_names;
    bool names_game;
    game_id game;
} rule_set;

/* Returns false after an error. */
bool rules_parse(const char *text, size_t size, uint32_t file, diagnostics *messages,
                 rule_set *rules);

/* The sum of the rules that match either name, with later ones overriding earlier. */
rule rules_match(const rule *rules, const char *name, const char *other_name);

#endif
