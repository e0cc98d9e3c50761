#include "names.h"

#include "mapcc/base/bit_names.h"
#include "mapcc/base/number.h"
#include "src/file/format.h"

/* A bit that `known` does not name goes by its number. */
static bit_names name_each_bit(const named_bits *known)
{
    bit_names names = {{"bit0",  "bit1",  "bit2",  "bit3",  "bit4",  "bit5",  "bit6",  "bit7",
                        "bit8",  "bit9",  "bit10", "bit11", "bit12", "bit13", "bit14", "bit15",
                        "bit16", "bit17", "bit18", "bit19", "bit20", "bit21", "bit22", "bit23",
                        "bit24", "bit25", "bit26", "bit27", "bit28", "bit29", "bit30", "bit31"}};
    for (; known->name; known++) {
        for (uint32_t bit = 0; bit < 32; bit++) {
            if (known->bits == 1u << bit)
                names.of[bit] = known->name;
        }
    }
    return names;
}

bit_names contents_names(const hull_world *world)
{
    static const char *const user_names[] = {"user0", "user1", "user2",  "user3",
                                             "user4", "user5", "user6",  "user7",
                                             "user8", "user9", "user10", "user11"};
    bit_names names = name_each_bit(builtin_contents);
    /* The game's bits are the highest. */
    size_t user_count = sizeof user_names / sizeof *user_names;
    memcpy(&names.of[32 - user_count], user_names, sizeof user_names);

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
    return name_each_bit(builtin_surface_flags);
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
    for (uint32_t bit = 0; bit < 32; bit++) {
        *bits = 1u << bit;
        if (is_word(text, length, names->of[bit]))
            return true;
    }
    for (const named_bits *known = builtin_contents; known->name; known++) {
        *bits = known->bits;
        if (is_word(text, length, known->name))
            return true;
    }
    *bits = HULL_MASK_ALL;
    if (is_word(text, length, "all"))
        return true;
    char number[NUMBER_TEXT_BYTES] = {0};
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
