/* Works out which game a map is for. */
#include "base/heap.h"
#include "base/text.h"
#include "conventions.h"
#include "rules/faces.h"
#include "rules/games.h"

#include <string.h>

/* The games whose maps can be told apart only by what they are full of. */
enum {
    GAME_QUAKE,
    GAME_HALFLIFE,
    GAME_QUAKE2,
    GAME_QUAKE3,
    GAME_COUNT
};

static const char *const candidates[GAME_COUNT] = {"quake", "halflife", "quake2", "quake3"};

enum {
    /* Weights of evidence. Each clue counts once, however often it is met. */
    HINT = 1,
    SIGN = 3,
    PROOF = 9,
    /* A lead smaller than this is a guess. */
    SAFE_LEAD = SIGN
};

typedef enum clue_site {
    IN_TEXTURE,
    IN_CLASSNAME,
    IN_WORLD_KEY,
    IN_WAD,
    IN_GENERATOR
} clue_site;

#define QUAKE (1 << GAME_QUAKE)
#define HALFLIFE (1 << GAME_HALFLIFE)
#define QUAKE2 (1 << GAME_QUAKE2)
#define QUAKE3 (1 << GAME_QUAKE3)

static const struct {
    clue_site site;
    const char *pattern;
    int games, weight;
} clues[] = {
    {IN_GENERATOR, "*vpHalfLife*", HALFLIFE, PROOF * 2},
    {IN_GENERATOR, "*vpQuake)*", QUAKE, PROOF * 2},
    {IN_GENERATOR, "*vpQuake2*", QUAKE2, PROOF * 2},
    {IN_GENERATOR, "*vpQuake3*", QUAKE3, PROOF * 2},
    {IN_WAD, "*?*", QUAKE | HALFLIFE, PROOF},
    {IN_WAD, "*halflife.wad*", HALFLIFE, PROOF},
    {IN_WAD, "*hlt.wad*", HALFLIFE, PROOF},
    {IN_WAD, "*cstrike*", HALFLIFE, PROOF},
    {IN_WAD, "*valve*", HALFLIFE, SIGN},
    {IN_WORLD_KEY, "worldtype", QUAKE, SIGN},
    {IN_WORLD_KEY, "maxrange", HALFLIFE, PROOF},
    {IN_WORLD_KEY, "skyname", HALFLIFE, SIGN},
    {IN_WORLD_KEY, "nextmap", QUAKE2, SIGN},
    {IN_WORLD_KEY, "skyrotate", QUAKE2, SIGN},
    {IN_WORLD_KEY, "music", QUAKE3, SIGN},
    {IN_WORLD_KEY, "*gridsize", QUAKE3, SIGN},
    {IN_WORLD_KEY, "_blocksize", QUAKE3, SIGN},
    {IN_TEXTURE, "\\**", QUAKE, PROOF},
    {IN_TEXTURE, "trigger", QUAKE, SIGN},
    {IN_TEXTURE, "sky?*", QUAKE, HINT},
    {IN_TEXTURE, "!*", HALFLIFE, SIGN * 2},
    {IN_TEXTURE, "aaatrigger", HALFLIFE, PROOF},
    {IN_TEXTURE, "content*", HALFLIFE, HINT},
    {IN_TEXTURE, "null", HALFLIFE, HINT},
    {IN_TEXTURE, "bevel", HALFLIFE, HINT},
    {IN_TEXTURE, "*/*", QUAKE2 | QUAKE3, SIGN},
    {IN_TEXTURE, "e?u?/*", QUAKE2, PROOF},
    {IN_TEXTURE, "*common/*", QUAKE3, SIGN * 2},
    {IN_TEXTURE, "*/caulk", QUAKE3, PROOF},
    {IN_CLASSNAME, "weapon_*nailgun", QUAKE, SIGN},
    {IN_CLASSNAME, "item_shells", QUAKE, SIGN},
    {IN_CLASSNAME, "monster_army", QUAKE, SIGN},
    {IN_CLASSNAME, "info_intermission", QUAKE, HINT},
    {IN_CLASSNAME, "multi_manager", HALFLIFE, SIGN},
    {IN_CLASSNAME, "ambient_generic", HALFLIFE, SIGN},
    {IN_CLASSNAME, "light_environment", HALFLIFE, HINT},
    {IN_CLASSNAME, "func_ladder", HALFLIFE, HINT},
    {IN_CLASSNAME, "func_areaportal", QUAKE2, SIGN},
    {IN_CLASSNAME, "monster_soldier*", QUAKE2, SIGN},
    {IN_CLASSNAME, "target_changelevel", QUAKE2, SIGN},
    {IN_CLASSNAME, "misc_model", QUAKE3, HINT},
    {IN_CLASSNAME, "target_position", QUAKE3, SIGN},
    {IN_CLASSNAME, "target_location", QUAKE3, SIGN},
};

enum {
    CLUE_COUNT = sizeof clues / sizeof *clues
};

static void look_for_clues(clue_site site, const char *text, bool found[CLUE_COUNT])
{
    for (size_t i = 0; i < CLUE_COUNT; i++)
        if (clues[i].site == site && !found[i])
            found[i] = matches_pattern(clues[i].pattern, text);
}

static void gather_clues(const map_document *document, bool found[CLUE_COUNT])
{
    for (uint32_t i = 0; i < document->textures.count; i++)
        look_for_clues(IN_TEXTURE, intern_key(&document->textures, i), found);
    const map_entity *world = &document->entities[0];
    look_for_clues(IN_WAD, document_value(document, world, "wad"), found);
    look_for_clues(IN_GENERATOR, document_value(document, world, "_generator"), found);
    for (uint32_t i = 0; i < world->key_count; i++)
        look_for_clues(IN_WORLD_KEY, document->keys[world->first_key + i].key, found);
    for (size_t i = 1; i < arrlenu(document->entities); i++)
        look_for_clues(IN_CLASSNAME, document_value(document, &document->entities[i], "classname"),
                       found);
}

/* Quake 3's editors write the three numbers on every face, and set little but the detail bit. */
static void weigh_face_numbers(const map_document *document, int scores[GAME_COUNT])
{
    enum {
        QUAKE2_CONTENTS_BITS = 0x0003007F /* Solid to mist, player clip and monster clip. */
    };
    if (!(document->extra_counts & 1u << 3)) {
        scores[GAME_QUAKE] += SIGN;
        scores[GAME_HALFLIFE] += SIGN;
        return;
    }
    scores[GAME_QUAKE3] += SIGN;
    scores[GAME_QUAKE2] += document->extra_counts & 1u ? SIGN * 2 : SIGN;
    for (size_t i = 0; i < arrlenu(document->brushes); i++) {
        const map_brush *brush = &document->brushes[i];
        if (brush->face_count > 0 && (brush->faces[0].contents & QUAKE2_CONTENTS_BITS)) {
            scores[GAME_QUAKE2] += SIGN;
            return;
        }
    }
}

static bool has_texture(const map_document *document, const char *pattern)
{
    for (uint32_t i = 0; i < document->textures.count; i++)
        if (matches_pattern(pattern, short_texture_name(intern_key(&document->textures, i))))
            return true;
    return false;
}

static bool has_class(const map_document *document, const char *pattern)
{
    for (size_t i = 0; i < arrlenu(document->entities); i++)
        if (matches_pattern(pattern, document_value(document, &document->entities[i], "classname")))
            return true;
    return false;
}

static void score_games(const map_document *document, int scores[GAME_COUNT])
{
    bool found[CLUE_COUNT] = {false};
    gather_clues(document, found);
    for (size_t i = 0; i < CLUE_COUNT; i++)
        for (int game = 0; game < GAME_COUNT; game++)
            scores[game] += found[i] && (clues[i].games >> game & 1) ? clues[i].weight : 0;
    weigh_face_numbers(document, scores);
    /* Radiant writes brushDef for any game, though most often for Quake 3. */
    if (document->dialects & 1u << FACE_BRUSH_DEF)
        scores[GAME_QUAKE3] += has_texture(document, "*/*") ? SIGN * 2 : HINT;
    /* Half-Life's editors write Valve's axes. */
    if (!(document->dialects & 1u << FACE_VALVE))
        scores[GAME_HALFLIFE] -= SIGN;
}

static uint32_t contents_in(const rule_set *rules, const map_document *document,
                            const map_face *face)
{
    face_facts facts = {.texture = intern_key(&document->textures, face->texture),
                        .has_numbers = face->extra_count >= 3,
                        .content_flags = face->contents,
                        .surface_flags = face->flags,
                        .is_in_world = true};
    face_meaning meaning = describe_face(rules, &facts);
    arrfree(meaning.reasons);
    return meaning.contents;
}

static const map_face *find_disputed_face(const map_document *document, const char *game,
                                          const char *rival)
{
    rule_set own = {0}, other = {0};
    rules_use(game, &own);
    rules_use(rival, &other);
    intern_table seen = {.record_size = 4 * sizeof(uint32_t)};
    for (size_t i = 0; i < arrlenu(document->brushes); i++) {
        for (uint32_t f = 0; f < document->brushes[i].face_count; f++) {
            const map_face *face = &document->brushes[i].faces[f];
            uint32_t key[] = {face->texture, face->extra_count, face->contents, face->flags};
            uint32_t known = seen.count;
            if (intern_add(&seen, key, sizeof key) == known &&
                contents_in(&own, document, face) != contents_in(&other, document, face))
                return face;
        }
    }
    return NULL;
}

static const char *guess_game(const map_document *document, diagnostics *messages)
{
    int scores[GAME_COUNT] = {0};
    score_games(document, scores);
    int best = 0;
    for (int game = 1; game < GAME_COUNT; game++)
        best = scores[game] > scores[best] ? game : best;

    for (int rival = 0; rival < GAME_COUNT; rival++) {
        if (rival == best || scores[best] - scores[rival] >= SAFE_LEAD)
            continue;
        const map_face *face = find_disputed_face(document, candidates[best], candidates[rival]);
        if (!face)
            continue;
        source_place place = {document->entities[0].place.file, face->line, face->column};
        diagnose(messages, SEVERITY_WARNING, place,
                 "the game is a guess: the map is read as %s, but in %s this face ('%s') has other "
                 "contents; say which with --game",
                 candidates[best], candidates[rival],
                 intern_key(&document->textures, face->texture));
        break;
    }
    return candidates[best];
}

static const char *find_family(const map_document *document, diagnostics *messages)
{
    if (document->version > 0 || document->has_patch_def3 ||
        (document->dialects & 1u << FACE_BRUSH_DEF3))
        return "doom3";
    if (arrlenu(document->patches) > 0)
        return "quake3";
    if (document->extra_counts & 1u << 6)
        return "daikatana";
    if (document->extra_counts & 1u << 1)
        return "hexen2";
    return guess_game(document, messages);
}

const char *detect_game(const map_document *document, diagnostics *messages)
{
    if (document->game_comment && document->game_comment[0] != '\0') {
        const char *named = game_from_name(document->game_comment);
        return named && strcmp(named, "none") != 0 ? named : "generic";
    }
    static const struct {
        const char *family, *variant;
        bool (*has)(const map_document *document, const char *pattern);
        const char *pattern;
    } variants[] = {
        {"quake3", "jediacademy", has_texture, "system/*"},
        {"quake3", "enemyterritory", has_texture, "common/clipmissile"},
        {"quake3", "enemyterritory", has_texture, "common/clipweap*"},
        {"quake3", "enemyterritory", has_texture, "common/clipfull"},
        {"doom3", "darkmod", has_class, "atdm:*"},
    };
    const char *family = find_family(document, messages);
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        if (strcmp(family, variants[i].family) == 0 &&
            variants[i].has(document, variants[i].pattern))
            return variants[i].variant;
    return family;
}
