#include "games.h"

#include "base/files.h"
#include "base/text.h"

#define SOLID HULL_CONTENTS_SOLID
#define NONSOLID HULL_CONTENTS_NONSOLID
#define MARKER HULL_CONTENTS_MARKER
#define PLAYER_CLIP HULL_CONTENTS_PLAYER_CLIP
#define BODY_CLIP (HULL_CONTENTS_PLAYER_CLIP | HULL_CONTENTS_MONSTER_CLIP)
#define UNSEEN HULL_SURFACE_NO_DRAW

/* The first row that matches counts. Each table ends with one that matches everything. */
typedef struct named_material {
    const char *pattern;
    texture_meaning meaning;
} named_material;

static const named_material quake_materials[] = {
    {"\\*lava*", {HULL_CONTENTS_LAVA, 0, ROLE_PLAIN}},
    {"\\*slime*", {HULL_CONTENTS_SLIME, 0, ROLE_PLAIN}},
    {"\\**", {HULL_CONTENTS_WATER, 0, ROLE_PLAIN}},
    {"sky*", {HULL_CONTENTS_SKY, HULL_SURFACE_SKY, ROLE_PLAIN}},
    {"clip", {BODY_CLIP, UNSEEN, ROLE_PLAIN}},
    {"skip", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"hint", {0, 0, ROLE_HINT}},
    {"hintskip", {0, 0, ROLE_HINT}},
    {"origin", {0, 0, ROLE_ORIGIN}},
    {"*", {SOLID, 0, ROLE_PLAIN}},
};

static const named_material halflife_materials[] = {
    {"!lava*", {HULL_CONTENTS_LAVA, 0, ROLE_PLAIN}},
    {"!slime*", {HULL_CONTENTS_SLIME, 0, ROLE_PLAIN}},
    {"!cur_0*", {HULL_CONTENTS_WATER, HULL_SURFACE_CURRENT(0), ROLE_PLAIN}},
    {"!cur_90*", {HULL_CONTENTS_WATER, HULL_SURFACE_CURRENT(1), ROLE_PLAIN}},
    {"!cur_180*", {HULL_CONTENTS_WATER, HULL_SURFACE_CURRENT(2), ROLE_PLAIN}},
    {"!cur_270*", {HULL_CONTENTS_WATER, HULL_SURFACE_CURRENT(3), ROLE_PLAIN}},
    {"!cur_up*", {HULL_CONTENTS_WATER, HULL_SURFACE_CURRENT(4), ROLE_PLAIN}},
    {"!cur_dwn*", {HULL_CONTENTS_WATER, HULL_SURFACE_CURRENT(5), ROLE_PLAIN}},
    {"!*", {HULL_CONTENTS_WATER, 0, ROLE_PLAIN}},
    {"sky*", {HULL_CONTENTS_SKY, HULL_SURFACE_SKY, ROLE_PLAIN}},
    {"clip*", {BODY_CLIP, UNSEEN, ROLE_PLAIN}},
    {"origin*", {0, 0, ROLE_ORIGIN}},
    {"hint*", {0, 0, ROLE_HINT}},
    {"skip*", {0, UNSEEN, ROLE_NEUTRAL}},
    {"null*", {SOLID, UNSEEN, ROLE_NEUTRAL}},
    {"bevel*", {SOLID, UNSEEN, ROLE_NEUTRAL}},
    {"solidhint*", {SOLID, UNSEEN, ROLE_NEUTRAL}},
    {"contentsolid*", {SOLID, UNSEEN, ROLE_DECISIVE}},
    {"contentwater*", {HULL_CONTENTS_WATER, UNSEEN, ROLE_DECISIVE}},
    {"contentempty*", {NONSOLID, UNSEEN, ROLE_DECISIVE}},
    {"contentsky*", {HULL_CONTENTS_SKY, UNSEEN, ROLE_DECISIVE}},
    {"@*", {NONSOLID, 0, ROLE_PLAIN}},
    {"translucent*", {NONSOLID, 0, ROLE_PLAIN}},
    {"*", {SOLID, 0, ROLE_PLAIN}},
};

/* By the name's last part, for faces with no numbers and no .wal file. */
static const named_material quake2_materials[] = {
    {"clip", {BODY_CLIP, UNSEEN, ROLE_PLAIN}},
    {"clip_mon", {HULL_CONTENTS_MONSTER_CLIP, UNSEEN, ROLE_PLAIN}},
    {"origin", {0, 0, ROLE_ORIGIN}},
    {"hint", {0, UNSEEN, ROLE_NEUTRAL}},
    {"skip", {0, UNSEEN, ROLE_NEUTRAL}},
    {"*", {SOLID, 0, ROLE_PLAIN}},
};

static const named_material quake3_materials[] = {
    {"common/watercaulk", {HULL_CONTENTS_WATER, UNSEEN, ROLE_PLAIN}},
    {"common/slimecaulk", {HULL_CONTENTS_SLIME, UNSEEN, ROLE_PLAIN}},
    {"common/lavacaulk", {HULL_CONTENTS_LAVA, UNSEEN, ROLE_PLAIN}},
    {"common/*caulk", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"common/nodraw", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"common/full*clip", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"common/weapclip", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"common/trigger", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"common/terrain*", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"common/slick", {SOLID, UNSEEN | HULL_SURFACE_SLICK, ROLE_PLAIN}},
    {"common/cushion", {SOLID, UNSEEN | HULL_SURFACE_NO_DAMAGE, ROLE_PLAIN}},
    {"common/clip", {PLAYER_CLIP, UNSEEN, ROLE_PLAIN}},
    {"common/playerclip", {PLAYER_CLIP, UNSEEN, ROLE_PLAIN}},
    {"common/metalclip", {PLAYER_CLIP, UNSEEN | HULL_SURFACE_METAL, ROLE_PLAIN}},
    {"common/slickplayerclip", {PLAYER_CLIP, UNSEEN | HULL_SURFACE_SLICK, ROLE_PLAIN}},
    {"common/outside", {PLAYER_CLIP, UNSEEN | HULL_SURFACE_SLICK, ROLE_PLAIN}},
    {"common/ladder*", {PLAYER_CLIP, UNSEEN | HULL_SURFACE_LADDER, ROLE_PLAIN}},
    {"common/monsterclip", {HULL_CONTENTS_MONSTER_CLIP, UNSEEN, ROLE_PLAIN}},
    {"common/botclip", {HULL_CONTENTS_BOT_CLIP, UNSEEN, ROLE_PLAIN}},
    {"common/*hint*", {0, 0, ROLE_HINT}},
    {"common/skip", {0, 0, ROLE_HINT}},
    {"common/antiportal", {0, 0, ROLE_HINT}},
    {"common/origin", {0, 0, ROLE_ORIGIN}},
    {"common/nodrawnonsolid", {NONSOLID, UNSEEN, ROLE_PLAIN}},
    {"common/lightgrid", {NONSOLID, UNSEEN, ROLE_PLAIN}},
    {"common/alpha_*", {NONSOLID, UNSEEN, ROLE_PLAIN}},
    {"common/areaportal", {MARKER, UNSEEN, ROLE_PLAIN}},
    {"common/clusterportal", {MARKER, UNSEEN, ROLE_PLAIN}},
    {"common/donotenter", {MARKER, UNSEEN, ROLE_PLAIN}},
    {"common/nodrop", {MARKER, UNSEEN, ROLE_PLAIN}},
    {"common/no*build", {MARKER, UNSEEN, ROLE_PLAIN}},
    {"*", {SOLID, 0, ROLE_PLAIN}},
};

static const named_material doom3_materials[] = {
    {"common/caulk", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"common/nodrawsolid*", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"common/collision*", {SOLID, UNSEEN, ROLE_PLAIN}},
    {"common/full_clip", {BODY_CLIP | HULL_CONTENTS_SHOT_CLIP, UNSEEN, ROLE_PLAIN}},
    {"common/player_clip", {PLAYER_CLIP, UNSEEN, ROLE_PLAIN}},
    {"common/monster_clip", {HULL_CONTENTS_MONSTER_CLIP, UNSEEN, ROLE_PLAIN}},
    {"common/clip*", {BODY_CLIP, UNSEEN, ROLE_PLAIN}},
    {"common/ladder*", {PLAYER_CLIP, UNSEEN | HULL_SURFACE_LADDER, ROLE_PLAIN}},
    {"common/trig*", {HULL_CONTENTS_TRIGGER, UNSEEN, ROLE_PLAIN}},
    {"common/*_clip", {NONSOLID, UNSEEN, ROLE_PLAIN}},
    {"common/nodraw", {NONSOLID, UNSEEN, ROLE_NEUTRAL}},
    {"common/shadow*", {NONSOLID, UNSEEN, ROLE_NEUTRAL}},
    {"editor/visportal", {MARKER, UNSEEN, ROLE_PLAIN}},
    {"editor/aas*", {MARKER, UNSEEN, ROLE_PLAIN}},
    {"*", {SOLID, 0, ROLE_PLAIN}},
};

static const struct {
    const char *name;
    const named_material *materials;
} games[GAME_COUNT] = {
    [GAME_QUAKE] = {"quake", quake_materials},
    [GAME_HEXEN2] = {"hexen2", quake_materials},
    [GAME_HALFLIFE] = {"halflife", halflife_materials},
    [GAME_QUAKE2] = {"quake2", quake2_materials},
    [GAME_QUAKE3] = {"quake3", quake3_materials},
    [GAME_DOOM3] = {"doom3", doom3_materials},
};

const char *game_name(game_id game)
{
    return games[game].name;
}

/* Ignores case, spaces and hyphens. */
static bool spells(const char *spelling, const char *name)
{
    for (; *spelling; spelling++)
        if (*spelling != ' ' && *spelling != '-' && lower_ascii(*spelling) != *name++)
            return false;
    return *name == '\0';
}

bool game_from_name(const char *name, game_id *game)
{
    static const struct {
        const char *name;
        game_id game;
    } names[] = {
        {"quake", GAME_QUAKE},        {"quake1", GAME_QUAKE},    {"librequake", GAME_QUAKE},
        {"hexen2", GAME_HEXEN2},      {"hexenii", GAME_HEXEN2},  {"halflife", GAME_HALFLIFE},
        {"quake2", GAME_QUAKE2},      {"quakeii", GAME_QUAKE2},  {"daikatana", GAME_QUAKE2},
        {"heretic2", GAME_QUAKE2},    {"kingpin", GAME_QUAKE2},  {"quake3", GAME_QUAKE3},
        {"quake3arena", GAME_QUAKE3}, {"quakeiii", GAME_QUAKE3}, {"doom3", GAME_DOOM3},
        {"quake4", GAME_DOOM3},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (spells(name, names[i].name)) {
            *game = names[i].game;
            return true;
        }
    }
    return false;
}

const char *short_texture_name(const char *texture)
{
    static const char prefix[] = "textures/";
    return starts_ignoring_case(texture, prefix) ? texture + sizeof prefix - 1 : texture;
}

texture_meaning texture_meaning_in(game_id game, const char *texture)
{
    /* An editor that loads loose images puts their folder before the name that the game knows. */
    const char *name = game == GAME_QUAKE3 || game == GAME_DOOM3 ? short_texture_name(texture)
                                                                 : path_base_name(texture);
    const named_material *row = games[game].materials;
    while (!matches_pattern(row->pattern, name))
        row++;
    return row->meaning;
}

enum quake2_bits {
    QUAKE2_SOLID = 0x1,
    QUAKE2_WINDOW = 0x2,
    QUAKE2_AUX = 0x4,
    QUAKE2_LAVA = 0x8,
    QUAKE2_SLIME = 0x10,
    QUAKE2_WATER = 0x20,
    QUAKE2_MIST = 0x40,
    QUAKE2_AREA_PORTAL = 0x8000,
    QUAKE2_PLAYER_CLIP = 0x10000,
    QUAKE2_MONSTER_CLIP = 0x20000,
    QUAKE2_FIRST_CURRENT = 0x40000,
    QUAKE2_ORIGIN = 0x1000000,
    QUAKE2_LADDER = 0x20000000,

    QUAKE2_FLAG_SLICK = 0x2,
    QUAKE2_FLAG_SKY = 0x4,
    QUAKE2_FLAG_SEE_THROUGH = 0x30,
    QUAKE2_FLAG_NO_DRAW = 0x80,
    QUAKE2_FLAG_HINT_OR_SKIP = 0x300
};

static uint32_t bits_if(uint32_t present, uint32_t bits)
{
    return present ? bits : 0;
}

texture_meaning meaning_of_quake2_bits(uint32_t contents, uint32_t flags)
{
    if (flags & QUAKE2_FLAG_HINT_OR_SKIP)
        return (texture_meaning){0, UNSEEN, ROLE_NEUTRAL};
    if (contents & QUAKE2_ORIGIN)
        return (texture_meaning){0, 0, ROLE_ORIGIN};

    texture_meaning result = {.role = ROLE_PLAIN};
    result.contents = bits_if(contents & QUAKE2_WINDOW, HULL_CONTENTS_WINDOW) |
                      bits_if(contents & QUAKE2_LAVA, HULL_CONTENTS_LAVA) |
                      bits_if(contents & QUAKE2_SLIME, HULL_CONTENTS_SLIME) |
                      bits_if(contents & QUAKE2_WATER, HULL_CONTENTS_WATER) |
                      bits_if(contents & QUAKE2_PLAYER_CLIP, PLAYER_CLIP) |
                      bits_if(contents & QUAKE2_MONSTER_CLIP, HULL_CONTENTS_MONSTER_CLIP);
    bool is_drawn_only = contents & (QUAKE2_AUX | QUAKE2_MIST);
    if ((contents & QUAKE2_SOLID) || (result.contents == 0 && !is_drawn_only))
        result.contents |= flags & QUAKE2_FLAG_SEE_THROUGH ? HULL_CONTENTS_WINDOW : SOLID;
    if (result.contents == 0)
        result.contents = NONSOLID;
    result.contents |= bits_if(contents & QUAKE2_LADDER, HULL_CONTENTS_LADDER) |
                       bits_if(contents & QUAKE2_AREA_PORTAL, MARKER);

    result.flags = bits_if(flags & QUAKE2_FLAG_SLICK, HULL_SURFACE_SLICK) |
                   bits_if(flags & QUAKE2_FLAG_SKY, HULL_SURFACE_SKY) |
                   bits_if(flags & QUAKE2_FLAG_NO_DRAW, UNSEEN) |
                   bits_if(contents & QUAKE2_LADDER, HULL_SURFACE_LADDER);
    for (uint32_t way = 0; way < 6; way++)
        result.flags |=
            bits_if(contents & (uint32_t)QUAKE2_FIRST_CURRENT << way, HULL_SURFACE_CURRENT(way));
    return result;
}

class_meaning class_meaning_in(game_id game, const char *classname)
{
    enum {
        ANY = (1 << GAME_COUNT) - 1,
        HALFLIFE = 1 << GAME_HALFLIFE
    };
    static const struct {
        const char *pattern;
        int games;
        class_meaning meaning;
    } classes[] = {
        {"worldspawn", ANY, {.treatment = TREAT_AS_WORLD}},
        {"func_group", ANY, {.treatment = TREAT_AS_WORLD}},
        {"func_detail_illusionary", ANY, {TREAT_AS_WORLD, NONSOLID, HULL_MASK_LIQUID, 0}},
        {"func_illusionary_visblocker", ANY, {TREAT_AS_WORLD, NONSOLID, HULL_MASK_LIQUID, 0}},
        {"func_detail", ANY, {.treatment = TREAT_AS_WORLD}},
        {"func_detail_*", ANY, {.treatment = TREAT_AS_WORLD}},
        {"func_areaportal", ANY, {.treatment = TREAT_AS_WORLD, .contents = MARKER}},
        {"func_illusionary", ANY, {TREAT_AS_MODEL, NONSOLID, HULL_MASK_LIQUID, 0}},
        {"trigger_*", ANY, {.treatment = TREAT_AS_MODEL, .contents = HULL_CONTENTS_TRIGGER}},
        {"func_ladder", HALFLIFE, {.contents = HULL_CONTENTS_LADDER}},
        {"func_water", HALFLIFE, {.contents = HULL_CONTENTS_WATER}},
        {"func_monsterclip", HALFLIFE, {.contents = HULL_CONTENTS_MONSTER_CLIP}},
        {"func_friction", HALFLIFE, {.contents = HULL_CONTENTS_TRIGGER}},
        {"func_*controls", HALFLIFE, {.contents = HULL_CONTENTS_TRIGGER}},
        {"func_*zone", HALFLIFE, {.contents = HULL_CONTENTS_TRIGGER}},
        {"func_bomb_target", HALFLIFE, {.contents = HULL_CONTENTS_TRIGGER}},
        {"func_hostage_rescue", HALFLIFE, {.contents = HULL_CONTENTS_TRIGGER}},
        {"game_zone_player", HALFLIFE, {.contents = HULL_CONTENTS_TRIGGER}},
        {"func_mortar_field", HALFLIFE, {.contents = MARKER}},
        {"env_bubbles", HALFLIFE, {.contents = MARKER}},
        {"func_liquid", 1 << GAME_DOOM3, {.contents = HULL_CONTENTS_WATER}},
    };
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        if ((classes[i].games >> game & 1) && matches_pattern(classes[i].pattern, classname))
            return classes[i].meaning;
    return (class_meaning){.treatment = TREAT_AS_USUAL};
}
