#include "bit_names.h"

#include "hull.h"

const named_bits builtin_contents[] = {
    {"solid", HULL_CONTENTS_SOLID},
    {"window", HULL_CONTENTS_WINDOW},
    {"sky", HULL_CONTENTS_SKY},
    {"player_clip", HULL_CONTENTS_PLAYER_CLIP},
    {"monster_clip", HULL_CONTENTS_MONSTER_CLIP},
    {"shot_clip", HULL_CONTENTS_SHOT_CLIP},
    {"water", HULL_CONTENTS_WATER},
    {"slime", HULL_CONTENTS_SLIME},
    {"lava", HULL_CONTENTS_LAVA},
    {"trigger", HULL_CONTENTS_TRIGGER},
    {"nonsolid", HULL_CONTENTS_NONSOLID},
    {"fog", HULL_CONTENTS_FOG},
    {"ladder", HULL_CONTENTS_LADDER},
    {"bot_clip", HULL_CONTENTS_BOT_CLIP},
    {"marker", HULL_CONTENTS_MARKER},
    {"body", HULL_CONTENTS_BODY},
    {"clip", HULL_CONTENTS_PLAYER_CLIP | HULL_CONTENTS_MONSTER_CLIP},
    {"liquid", HULL_MASK_LIQUID},
    {"none", 0},
    {NULL, 0},
};

const named_bits builtin_surface_flags[] = {
    {"sky", HULL_SURFACE_SKY},
    {"slick", HULL_SURFACE_SLICK},
    {"ladder", HULL_SURFACE_LADDER},
    {"no_draw", HULL_SURFACE_NO_DRAW},
    {"no_impact", HULL_SURFACE_NO_IMPACT},
    {"no_damage", HULL_SURFACE_NO_DAMAGE},
    {"metal", HULL_SURFACE_METAL},
    {"current_east", HULL_SURFACE_CURRENT(0)},
    {"current_north", HULL_SURFACE_CURRENT(1)},
    {"current_west", HULL_SURFACE_CURRENT(2)},
    {"current_south", HULL_SURFACE_CURRENT(3)},
    {"current_up", HULL_SURFACE_CURRENT(4)},
    {"current_down", HULL_SURFACE_CURRENT(5)},
    {NULL, 0},
};
