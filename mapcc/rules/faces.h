/* Applies the rules to a face, and settles what a brush is made of when its faces differ. */
#ifndef MAPCC_RULES_FACES_H
#define MAPCC_RULES_FACES_H

#include "rules.h"

/* All that the rules can ask about a face, a patch or a mesh's material. */
typedef struct face_facts {
    const char *texture;
    bool has_numbers; /* From the face itself or from its .wal file. */
    uint32_t content_flags, surface_flags;
    bool has_script;
    const rule **parms; /* stb_ds array: the rules that its script's keywords match, in order. */
    bool is_in_world, is_first, is_in_mesh;
} face_facts;

/* How much say a face has in its brush's contents, from least to most. */
typedef enum face_role {
    ROLE_NEUTRAL, /* Its contents count only if no face has more to say. */
    ROLE_PLAIN,
    ROLE_DECISIVE,
    ROLE_HINT,  /* The brush has no collision. */
    ROLE_ORIGIN /* The brush marks a pivot. */
} face_role;

typedef struct face_meaning {
    uint32_t contents;
    uint32_t added_contents; /* Given to the whole brush, whatever decides the rest. */
    face_role role;
    uint32_t rank;          /* Among faces with the same role, the highest leads. */
    const rule *conversion; /* Its "replace" changes the whole brush. Or NULL. */
    bool is_overridden;     /* A "texture" rule gave the contents. */
    uint32_t flags;         /* HULL_SURFACE_* bits. */
    const char *tag;        /* Never NULL. */
    prop_surface surface;
    draw_style draw;
    const rule **reasons; /* stb_ds array: the rules that its contents come from, or with a note. */
} face_meaning;

face_meaning describe_face(const rule_set *rules, const face_facts *facts);

typedef struct brush_meaning {
    uint32_t contents, added_contents;
    face_role role;
    uint32_t leader;  /* The face with the most say. */
    uint32_t decider; /* The same, unless another's "replace" then changed the contents. */
    uint32_t
        dissent; /* For a warning: the first face of equal say with other contents, or HULL_NONE. */
} brush_meaning;

/* Needs at least one face. A patch or a mesh's material is a brush with one. */
brush_meaning describe_brush(const rule_set *rules, const face_meaning *const *faces,
                             uint32_t count);

/* Both take a stb_ds array. For a tool, a pattern with no folder matches in any folder. */
bool matches_any_pattern(const char *const *patterns, const char *text);
bool matches_tool_name(const char *const *patterns, const char *texture);

#endif
