#include "names.h"

#include "src/file/format.h"

bit_names contents_names(const hull_world *world)
{
    bit_names names = {{"solid",  "window",   "sky",    "player_clip", "monster_clip", "shot_clip",
                        "water",  "slime",    "lava",   "trigger",     "nonsolid",     "fog",
                        "ladder", "bot_clip", "marker", "body",        "bit16",        "bit17",
                        "bit18",  "bit19",    "user0",  "user1",       "user2",        "user3",
                        "user4",  "user5",    "user6",  "user7",       "user8",        "user9",
                        "user10", "user11"}};
    const char *strings = world->sections[HULL_SECTION_STRINGS];
    const hull_file_content_name *baked = world->sections[HULL_SECTION_CONTENT_NAMES];
    for (uint32_t i = 0; i < world->counts[HULL_SECTION_CONTENT_NAMES]; i++) {
        for (uint32_t bit = 0; bit < 32; bit++) {
            if (baked[i].contents == 1u << bit && baked[i].contents >= HULL_CONTENTS_USER(0))
                names.of[bit] = strings + baked[i].name;
        }
    }
    return names;
}

bit_names surface_flag_names(void)
{
    return (bit_names){{"sky",          "slick",         "ladder",       "no_draw",
                        "no_impact",    "no_damage",     "metal",        "bit7",
                        "current_east", "current_north", "current_west", "current_south",
                        "current_up",   "current_down",  "bit14",        "bit15",
                        "bit16",        "bit17",         "bit18",        "bit19",
                        "bit20",        "bit21",         "bit22",        "bit23",
                        "bit24",        "bit25",         "bit26",        "bit27",
                        "bit28",        "bit29",         "bit30",        "bit31"}};
}

void output_bit_names(output *out, const bit_names *names, uint32_t bits)
{
    if (bits == 0)
        output_text(out, "none");
    for (uint32_t bit = 0; bits != 0; bit++, bits >>= 1) {
        if (bits & 1) {
            output_escaped(out, names->of[bit]);
            output_text(out, bits > 1 ? "+" : "");
        }
    }
}

void json_bit_names(json *writer, const char *key, const bit_names *names, uint32_t bits)
{
    json_begin_array(writer, key);
    for (uint32_t bit = 0; bits != 0; bit++, bits >>= 1) {
        if (bits & 1)
            json_string(writer, NULL, names->of[bit]);
    }
    json_end_array(writer);
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return strncmp(text, word, length) == 0 && word[length] == '\0';
}

static bool find_contents(const bit_names *names, const char *text, size_t length, uint32_t *bits)
{
    static const struct {
        const char *name;
        uint32_t bits;
    } groups[] = {{"none", 0},
                  {"all", HULL_MASK_ALL},
                  {"liquid", HULL_MASK_LIQUID},
                  {"clip", HULL_CONTENTS_PLAYER_CLIP | HULL_CONTENTS_MONSTER_CLIP}};

    for (uint32_t bit = 0; bit < 32; bit++) {
        *bits = 1u << bit;
        if (is_word(text, length, names->of[bit]))
            return true;
    }
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        *bits = groups[i].bits;
        if (is_word(text, length, groups[i].name))
            return true;
    }
    char number[NUMBER_TEXT_SIZE] = {0};
    return length < sizeof number && count_from_text(memcpy(number, text, length), bits);
}

const char *contents_from_text(const bit_names *names, const char *text, uint32_t *contents)
{
    *contents = 0;
    for (;; text++) {
        bool is_taken_away = *text == '-';
        text += is_taken_away;
        size_t length = strcspn(text, ",+");
        uint32_t bits;
        if (!find_contents(names, text, length, &bits))
            return text;
        *contents = is_taken_away ? *contents & ~bits : *contents | bits;
        text += length;
        if (*text == '\0')
            return NULL;
    }
}

const char *const path_names[] = {"portable", "sse2", "avx2", "neon", "wasm", NULL};
const char *const place_names[] = {"unknown", "solid", "level", "outside", "pocket"};
