#include "shaders.h"

#include "base/heap.h"
#include "base/text.h"
#include "parse/input_limits.h"
#include "parse/scanner.h"

#include <string.h>

enum parameter_effect {
    CLEARS_SOLID = 1,
    CLEARS_SOLID_IN_QUAKE3 = 2,
    GUIDES_VISIBILITY = 4, /* With no contents, it makes a hint. */
    MARKS_VOLUME = 8,      /* With no contents, it makes a marker. */
    MARKS_ORIGIN = 16
};

typedef struct parameter {
    const char *name;
    uint32_t contents, flags, effects;
} parameter;

static const parameter parameters[] = {
    {"water", HULL_CONTENTS_WATER, 0, CLEARS_SOLID},
    {"slime", HULL_CONTENTS_SLIME, 0, CLEARS_SOLID},
    {"lava", HULL_CONTENTS_LAVA, 0, CLEARS_SOLID},
    {"fog", HULL_CONTENTS_FOG, 0, CLEARS_SOLID},
    {"playerclip", HULL_CONTENTS_PLAYER_CLIP, 0, CLEARS_SOLID_IN_QUAKE3},
    {"monsterclip", HULL_CONTENTS_MONSTER_CLIP, 0, CLEARS_SOLID_IN_QUAKE3},
    {"botclip", HULL_CONTENTS_BOT_CLIP, 0, CLEARS_SOLID},
    {"trigger", HULL_CONTENTS_TRIGGER, 0, CLEARS_SOLID_IN_QUAKE3},
    {"areaportal", HULL_CONTENTS_MARKER, 0, CLEARS_SOLID},
    {"clusterportal", HULL_CONTENTS_MARKER, 0, CLEARS_SOLID},
    {"donotenter", HULL_CONTENTS_MARKER, 0, CLEARS_SOLID},
    {"nodrop", HULL_CONTENTS_MARKER, 0, CLEARS_SOLID},
    {"nobuild", 0, 0, MARKS_VOLUME},
    {"noalienbuild", 0, 0, MARKS_VOLUME},
    {"nohumanbuild", 0, 0, MARKS_VOLUME},
    {"origin", 0, 0, MARKS_ORIGIN},
    {"nonsolid", 0, 0, CLEARS_SOLID},
    {"hint", 0, 0, GUIDES_VISIBILITY},
    {"skip", 0, 0, GUIDES_VISIBILITY},
    {"structural", 0, 0, GUIDES_VISIBILITY},
    {"nodraw", 0, HULL_SURFACE_NO_DRAW, 0},
    {"sky", 0, HULL_SURFACE_SKY, 0},
    {"slick", 0, HULL_SURFACE_SLICK, 0},
    {"ladder", 0, HULL_SURFACE_LADDER, 0},
    {"nodamage", 0, HULL_SURFACE_NO_DAMAGE, 0},
    {"noimpact", 0, HULL_SURFACE_NO_IMPACT, 0},
    {"metalsteps", 0, HULL_SURFACE_METAL, 0},
    {"metal", 0, HULL_SURFACE_METAL, 0},
};

static void add_parameter(token word, parameter *sum)
{
    for (size_t i = 0; i < sizeof parameters / sizeof *parameters; i++) {
        if (token_is(word, parameters[i].name)) {
            sum->contents |= parameters[i].contents;
            sum->flags |= parameters[i].flags;
            sum->effects |= parameters[i].effects;
        }
    }
}

static texture_meaning meaning_of_parameters(game_id game, parameter sum)
{
    texture_meaning result = {sum.contents, sum.flags, ROLE_PLAIN};
    uint32_t clearing = CLEARS_SOLID | (game == GAME_DOOM3 ? 0 : CLEARS_SOLID_IN_QUAKE3);
    if (sum.effects & MARKS_ORIGIN)
        result.role = ROLE_ORIGIN;
    else if (!(sum.effects & clearing))
        result.contents |= HULL_CONTENTS_SOLID;
    else if (sum.contents == 0 && (sum.effects & GUIDES_VISIBILITY))
        result.role = ROLE_HINT;
    else if (sum.contents == 0)
        result.contents =
            sum.effects & MARKS_VOLUME ? HULL_CONTENTS_MARKER : HULL_CONTENTS_NONSOLID;
    return result;
}

/* A brace, a quoted string without its quotes, or a word. The gap before it is already skipped. */
static token next_token(scanner *in)
{
    token word = {in->at, 1};
    if (*in->at == '"') {
        scan_quoted(in, &word);
        return word;
    }
    word = scan_word(in, "{}");
    if (word.length == 0)
        return (token){in->at++, 1};
    for (size_t i = 1; i + 1 < word.length; i++)
        if (word.text[i] == '/' && word.text[i + 1] == '/')
            word.length = i;
    in->at = word.text + word.length;
    return word;
}

/* Starts after the opening brace. Returns false if the file ends first. */
static bool parse_body(scanner *in, game_id game, parameter *sum)
{
    bool names_parameter = false;
    for (size_t depth = 1; depth > 0;) {
        char first = scan_gap(in);
        if (in->at == in->end)
            return false;
        /* Doom 3 has no "surfaceparm": its keywords stand alone. */
        token word = next_token(in);
        if (depth == 1 && (names_parameter || (game == GAME_DOOM3 && first != '"')))
            add_parameter(word, sum);
        names_parameter = token_is(word, "surfaceparm");
        if (first == '{')
            depth++;
        else if (first == '}')
            depth--;
    }
    return true;
}

/* `key` gets the form under which a name is kept. */
static const char *fold_name(const char *name, size_t length, char key[LIMIT_NAME_BYTES + 1])
{
    length = length < LIMIT_NAME_BYTES ? length : LIMIT_NAME_BYTES;
    for (size_t i = 0; i < length; i++)
        key[i] = (char)(name[i] == '\\' ? '/' : lower_ascii(name[i]));
    key[length] = '\0';
    return short_texture_name(key);
}

void shaders_parse(const char *text, size_t size, uint32_t file, game_id game,
                   diagnostics *messages, shader_set *shaders)
{
    scanner in = scan_start(text, size, file, NULL);
    /* The name is the last word before the brace: Doom 3 may put "material" or "table" first. */
    token name = {"", 0};
    while (scan_gap(&in), in.at < in.end) {
        source_place place = scan_place(&in);
        char first = *in.at;
        token word = next_token(&in);
        if (first == '}')
            diagnose(messages, SEVERITY_WARNING, place, "this '}' closes nothing");
        if (first != '{') {
            name = word;
            continue;
        }
        parameter sum = {.name = NULL};
        if (!parse_body(&in, game, &sum)) {
            diagnose(messages, SEVERITY_WARNING, place,
                     "this '{' is never closed, so the rest of the script is lost");
            return;
        }
        char buffer[LIMIT_NAME_BYTES + 1];
        const char *key = fold_name(name.text, name.length, buffer);
        if (intern_add(&shaders->names, key, strlen(key)) == arrlenu(shaders->meanings))
            arrput(shaders->meanings, meaning_of_parameters(game, sum));
    }
    if (name.length == 0)
        diagnose(messages, SEVERITY_NOTE, (source_place){.file = file}, "this script is empty");
}

bool shaders_find(const shader_set *shaders, const char *texture, texture_meaning *result)
{
    char buffer[LIMIT_NAME_BYTES + 1];
    const char *key = fold_name(texture, strlen(texture), buffer);
    uint32_t index = intern_find(&shaders->names, key, strlen(key));
    if (index != INTERN_ABSENT)
        *result = shaders->meanings[index];
    return index != INTERN_ABSENT;
}
