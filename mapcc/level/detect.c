/* Works out which game a map is for. */
#include "base/heap.h"
#include "base/text.h"
#include "games.h"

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
        QUAKE2_CONTENTS_BITS = 0x0003007F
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

static void score_games(const map_document *document, int scores[GAME_COUNT])
{
    bool found[CLUE_COUNT] = {false};
    gather_clues(document, found);
    for (size_t i = 0; i < CLUE_COUNT; i++)
        for (int game = 0; game < GAME_COUNT; game++)
            scores[game] += found[i] && (clues[i].games >> game & 1) ? clues[i].weight : 0;
    weigh_face_numbers(document, scores);
    /* Half-Life's editors write Valve's axes. */
    if (!(document->dialects & 1u << FACE_VALVE))
        scores[GAME_HALFLIFE] -= SIGN;
}

static texture_meaning face_meaning(game_id game, const map_face *face,
                                    const texture_meaning *by_name)
{
    return game == GAME_QUAKE2 && face->extra_count >= 3
               ? meaning_of_quake2_bits(face->contents, face->flags)
               : by_name[face->texture];
}

static texture_meaning *meanings_by_name(const map_document *document, game_id game)
{
    texture_meaning *meanings = heap_array(document->textures.count, sizeof *meanings);
    for (uint32_t i = 0; i < document->textures.count; i++)
        meanings[i] = texture_meaning_in(game, intern_key(&document->textures, i));
    return meanings;
}

static const map_face *find_disputed_face(const map_document *document, game_id a, game_id b)
{
    texture_meaning *names_a = meanings_by_name(document, a),
                    *names_b = meanings_by_name(document, b);
    const map_face *disputed = NULL;
    for (size_t i = 0; i < arrlenu(document->brushes) && !disputed; i++) {
        const map_brush *brush = &document->brushes[i];
        for (uint32_t f = 0; f < brush->face_count && !disputed; f++)
            if (face_meaning(a, &brush->faces[f], names_a).contents !=
                face_meaning(b, &brush->faces[f], names_b).contents)
                disputed = &brush->faces[f];
    }
    heap_free(names_a);
    heap_free(names_b);
    return disputed;
}

static game_id guess_game(const map_document *document, diagnostics *messages)
{
    static const game_id candidates[] = {GAME_QUAKE, GAME_HALFLIFE, GAME_QUAKE2, GAME_QUAKE3};
    enum {
        CANDIDATE_COUNT = sizeof candidates / sizeof *candidates
    };
    int scores[GAME_COUNT] = {0};
    score_games(document, scores);
    game_id best = candidates[0];
    for (size_t i = 1; i < CANDIDATE_COUNT; i++)
        if (scores[candidates[i]] > scores[best])
            best = candidates[i];

    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        game_id rival = candidates[i];
        if (rival == best || scores[best] - scores[rival] >= SAFE_LEAD)
            continue;
        const map_face *face = find_disputed_face(document, best, rival);
        if (!face)
            continue;
        source_place place = {document->entities[0].place.file, face->line, face->column};
        diagnose(messages, SEVERITY_WARNING, place,
                 "the game is a guess: the map is read as %s, but in %s this face ('%s') has other "
                 "contents; say which with --game",
                 game_name(best), game_name(rival), intern_key(&document->textures, face->texture));
        break;
    }
    return best;
}

game_id detect_game(const map_document *document, diagnostics *messages)
{
    game_id named;
    if (document->game_comment && game_from_name(document->game_comment, &named))
        return named;
    if (document->version > 0 || document->has_patch_def3 ||
        (document->dialects & 1u << FACE_BRUSH_DEF3))
        return GAME_DOOM3;
    if (arrlenu(document->patches) > 0 || (document->dialects & 1u << FACE_BRUSH_DEF))
        return GAME_QUAKE3;
    if (document->extra_counts & 1u << 6)
        return GAME_QUAKE2;
    if (document->extra_counts & 1u << 1)
        return GAME_HEXEN2;
    return guess_game(document, messages);
}
