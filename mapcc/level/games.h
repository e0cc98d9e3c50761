/* What each game means by a texture's name, a face's numbers and an entity's class. */
#ifndef MAPCC_LEVEL_GAMES_H
#define MAPCC_LEVEL_GAMES_H

#include "parse/document.h"

typedef enum game_id {
    GAME_QUAKE,
    GAME_HEXEN2,
    GAME_HALFLIFE,
    GAME_QUAKE2,
    GAME_QUAKE3,
    GAME_DOOM3,
    GAME_COUNT
} game_id;

#define GAME_NAMES "quake, hexen2, halflife, quake2, quake3 or doom3"

const char *game_name(game_id game);
/* Also knows editors' spellings, such as "Half-Life", and games that share a format. */
bool game_from_name(const char *name, game_id *game);

/* What one face has to say about its whole brush. */
typedef enum face_role {
    ROLE_PLAIN,
    ROLE_NEUTRAL,  /* Its contents count only if no face has more to say. */
    ROLE_DECISIVE, /* Its contents outrank those of other faces. */
    ROLE_HINT,     /* The brush has no collision. */
    ROLE_ORIGIN    /* The brush marks a pivot. */
} face_role;

/* As the game has it, before the rules are applied. */
typedef struct texture_meaning {
    uint32_t contents;
    uint32_t flags; /* HULL_SURFACE_* bits. */
    face_role role;
} texture_meaning;

typedef enum entity_treatment {
    TREAT_AS_USUAL,
    TREAT_AS_WORLD,
    TREAT_AS_MODEL,
    TREAT_AS_OMITTED
} entity_treatment;

typedef struct class_meaning {
    entity_treatment treatment;
    uint32_t contents;      /* Replaces that of its solids, unless zero. */
    uint32_t kept_contents; /* A solid with any of these is left as it is. */
    uint32_t added_contents;
} class_meaning;

/* The name without a leading "textures/". */
const char *short_texture_name(const char *texture);

texture_meaning texture_meaning_in(game_id game, const char *texture);
texture_meaning meaning_of_quake2_bits(uint32_t contents, uint32_t flags);
class_meaning class_meaning_in(game_id game, const char *classname);

/* Goes by the editor's comment, the grammar, and then what the map is full of. Warns if the
 * evidence is weak and another game would give some face other contents. */
game_id detect_game(const map_document *document, diagnostics *messages);

#endif
