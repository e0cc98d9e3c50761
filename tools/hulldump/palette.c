#include "palette.h"

colour contents_colour(uint32_t contents)
{
    /* The first that fits wins. */
    static const struct {
        uint32_t contents;
        uint8_t parts[3];
    } choices[] = {
        {HULL_CONTENTS_SKY, {120, 160, 215}},
        {HULL_CONTENTS_WINDOW, {140, 230, 230}},
        {HULL_CONTENTS_SOLID, {205, 203, 198}},
        {HULL_CONTENTS_LAVA, {255, 70, 20}},
        {HULL_CONTENTS_SLIME, {110, 220, 40}},
        {HULL_CONTENTS_WATER, {30, 130, 255}},
        {HULL_CONTENTS_PLAYER_CLIP, {235, 60, 220}},
        {HULL_CONTENTS_MONSTER_CLIP | HULL_CONTENTS_BOT_CLIP, {150, 90, 255}},
        {HULL_CONTENTS_SHOT_CLIP, {255, 110, 130}},
        {HULL_CONTENTS_TRIGGER, {250, 215, 30}},
        {HULL_CONTENTS_LADDER, {190, 130, 60}},
        {HULL_CONTENTS_FOG, {190, 200, 230}},
        {HULL_CONTENTS_NONSOLID, {90, 200, 160}},
        {HULL_CONTENTS_MARKER, {150, 160, 90}},
    };
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if (contents & choices[i].contents)
            return RGB(choices[i].parts[0], choices[i].parts[1], choices[i].parts[2]);
    }
    /* The game's own bits are spread round the colour wheel. */
    double degrees = 67.0 * (contents % 37), unused;
    colour own;
    for (int part = 0; part < 3; part++) {
        hull_sin_cos(degrees + 120 * part, &unused, &own.at[part]);
        own.at[part] = 160 + 95 * own.at[part];
    }
    return own;
}

static colour along_ramp(const colour *stops, int count, double place)
{
    place = dmin(dmax(place, 0), 1) * (count - 1);
    int low = place < count - 1 ? (int)place : count - 2;
    return blend(stops[low], stops[low + 1], place - low);
}

colour height_colour(double height)
{
    const colour stops[] = {RGB(98, 116, 140), RGB(168, 176, 180), RGB(250, 242, 222)};
    return along_ramp(stops, 3, height);
}

colour cost_colour(double cost)
{
    const colour stops[] = {RGB(45, 50, 120), RGB(130, 55, 150), RGB(225, 85, 90),
                            RGB(252, 170, 50), RGB(255, 250, 190)};
    return along_ramp(stops, 5, cost);
}
