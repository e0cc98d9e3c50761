/* A game's conventions: what its textures, flag numbers, scripts and classes mean for collision.
 * The built-in games and a user's file are in one language, which docs/maps.md describes. */
#ifndef MAPCC_RULES_RULES_H
#define MAPCC_RULES_RULES_H

#include "base/diagnostics.h"
#include "declarations.h"

/* What a rule matches. Those for faces apply in this order. */
typedef enum rule_kind {
    RULE_CONTENT_FLAG,
    RULE_SURFACE_FLAG,
    RULE_PARM,
    RULE_TOOL,
    RULE_TEXTURE,
    RULE_CLASS,
    RULE_KIND_COUNT
} rule_kind;

typedef enum condition_kind {
    IF_IS,
    IF_WORLD,
    IF_NUMBERED,
    IF_KEY,
    IF_WORLD_KEY,
    IF_TEXTURED,
    IF_UNKNOWN,
    IF_MODEL
} condition_kind;

typedef struct rule_condition {
    condition_kind kind;
    bool is_negated;
    const char *key;       /* In lower case. */
    const char **patterns; /* stb_ds array. */
    uint32_t bits;         /* Of contents, or of a key's number. */
} rule_condition;

/* In each of these, zero means that the rule does not say. */
typedef enum face_scope {
    ON_ANY = 1,
    ON_EVERY,
    ON_FIRST
} face_scope;

typedef enum prop_surface {
    PROP_SURFACE_ALWAYS = 1, /* It collides even in a prop that is only "marked". */
    PROP_SURFACE_ONLY        /* A prop that has it collides by nothing else. */
} prop_surface;

typedef enum draw_style {
    DRAW_OPAQUE = 1,
    DRAW_SEE_THROUGH, /* One such face, drawn or not, stops its brush from hiding anything. */
    DRAW_NONE /* For faces that a mapper takes to be out of sight. A brush of no others hides
                 nothing. */
} draw_style;

typedef enum entity_treatment {
    TREAT_AS_WORLD = 1,
    TREAT_AS_MODEL,
    TREAT_AS_OMITTED
} entity_treatment;

typedef enum origin_use {
    ORIGIN_STAYS = 1,
    ORIGIN_MOVES
} origin_use;

typedef enum model_key_use {
    MODEL_KEY_ADDED = 1,
    MODEL_KEY_UNTOUCHED
} model_key_use;

typedef enum prop_shape {
    PROP_NONE = 1,
    PROP_MARKED,
    PROP_TRIANGLES,
    PROP_CONVEX
} prop_shape;

typedef struct class_settings {
    entity_treatment treatment;
    origin_use origin;
    model_key_use model_key;
    prop_shape prop;
    draw_style draw;
    const char *prop_key, *pivot_key, *join_key; /* Keys' names in lower case, or NULL. */
} class_settings;

typedef struct rule {
    rule_kind kind;
    const char **patterns; /* stb_ds array. A flag rule has `bits` instead. */
    uint32_t bits;
    rule_condition *conditions; /* stb_ds array. All must hold. */

    bool sets_contents, marks_origin;
    uint32_t contents, added_contents;
    const char *note; /* Or NULL. */

    face_scope scope;
    uint32_t flags;
    uint32_t replaced, replacement;
    const char *tag; /* Or NULL. */
    prop_surface surface;
    draw_style draw;

    class_settings entity;
    bool is_last; /* It applies after the class rules that are not. */

    uint32_t number; /* Among the rules of all kinds, in the order read. */
    const char *text;
    const char *file; /* NULL for a built-in one. */
    uint32_t line;
} rule;

enum script_kinds {
    SCRIPTS_SHADER = 1,
    SCRIPTS_MTR = 2
};

/* Pointers to records are stb_ds arrays. Start from {0}, in which everything is solid. */
typedef struct rule_set {
    rule *rules[RULE_KIND_COUNT];
    uint32_t rule_count;
    game_profile *profiles;
    content_name *content_names;
    const char *game; /* From a "game" line, or NULL. */
    const char *name; /* From a "name" line, or NULL. */
    /* Where a brush's faces disagree, it has the contents of all, or those that come first here. */
    bool joins_faces;
    uint32_t *preferred;
    uint32_t scripts; /* script_kinds. */
    player_size player;
    const char **used; /* The built-in files that have been read. */
} rule_set;

/* Adds a file's rules to a set. `messages` may be NULL. Returns false after an error. */
bool rules_parse(source_file source, uint32_t file, diagnostics *messages, rule_set *rules);

/* Adds a built-in file's, unless the set has them. Returns false if there is no such file. */
bool rules_use(const char *name, rule_set *rules);

bool rule_asks(const rule *item, condition_kind kind);

/* Such as "solid,ladder", on the heap. */
const char *rules_name_contents(const rule_set *rules, uint32_t contents);

#endif
