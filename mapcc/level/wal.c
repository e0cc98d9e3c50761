#include "wal.h"

#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "parse/scanner.h"

#include <string.h>

enum {
    WAL_FLAGS_OFFSET = 88,
    WAL_CONTENTS_OFFSET = 92,
    WAL_HEADER_BYTES = 100,
    FLAG_COUNT = 32
};

/* As ericw-tools spell them, by bit. */
static const char *const content_names[FLAG_COUNT] = {
    "SOLID",        "WINDOW",      "AUX",         "LAVA",
    "SLIME",        "WATER",       "MIST",        [14] = "PROJECTILECLIP",
    "AREAPORTAL",   "PLAYERCLIP",  "MONSTERCLIP", "CURRENT_0",
    "CURRENT_90",   "CURRENT_180", "CURRENT_270", "CURRENT_UP",
    "CURRENT_DOWN", "ORIGIN",      "MONSTER",     "DEADMONSTER",
    "DETAIL",       "TRANSLUCENT", "LADDER"};
static const char *const surface_names[FLAG_COUNT] = {
    "LIGHT",   "SLICK",  "SKY",  "WARP", "TRANS33",         "TRANS66",
    "FLOWING", "NODRAW", "HINT", "SKIP", [25] = "ALPHATEST"};

static bool read_wal(source_set *sources, uint32_t file, face_facts *facts)
{
    source_file wal = sources->messages->sources[file];
    if (wal.text && wal.size < WAL_HEADER_BYTES)
        diagnose(sources->messages, SEVERITY_WARNING, (source_place){.file = file},
                 "this is too short to be a .wal file");
    if (!wal.text || wal.size < WAL_HEADER_BYTES)
        return false;
    facts->content_flags = read_little_endian(wal.text + WAL_CONTENTS_OFFSET);
    facts->surface_flags = read_little_endian(wal.text + WAL_FLAGS_OFFSET);
    return true;
}

/* A string without its quotes, a bare value, or one mark. The gap before it is already skipped. */
static token next_json_token(scanner *in)
{
    token word = {in->at, 1};
    if (*in->at != '"') {
        word = scan_word(in, "{}[]:,\"");
        return word.length > 0 ? word : (token){in->at++, 1};
    }
    for (word.text = ++in->at; !scan_at_line_end(in) && *in->at != '"'; in->at++)
        in->at += scan_sees(in, "\\\"") || scan_sees(in, "\\\\");
    word.length = (size_t)(in->at - word.text);
    in->at += scan_peek(in) == '"';
    return word;
}

static bool add_flag(token word, const char *const names[FLAG_COUNT], uint32_t *bits)
{
    for (uint32_t bit = 0; bit < FLAG_COUNT; bit++) {
        if (names[bit] && token_is(word, names[bit])) {
            *bits |= 1u << bit;
            return true;
        }
    }
    double value;
    const char *end = word.text + word.length;
    if (number_read(word.text, end, &value) != end || value < INT32_MIN || value > UINT32_MAX)
        return false;
    *bits |= (uint32_t)(int64_t)value;
    return true;
}

/* Of the outer object's "contents" and "flags", each is a number, a name or an array of them. */
static bool read_wal_json(source_set *sources, uint32_t file, face_facts *facts)
{
    source_file json = sources_as_text(sources, file);
    if (!json.text)
        return false;
    scanner in = scan_start(json.text, json.size, file, NULL);
    uint32_t contents = 0, flags = 0, *bits = NULL;
    token previous = {"", 0};
    bool is_object = scan_gap(&in) == '{';
    for (size_t depth = 0; is_object && scan_gap(&in) != '\0';) {
        source_place place = scan_place(&in);
        char first = *in.at;
        token word = next_json_token(&in);
        depth += (size_t)(first == '{' || first == '[') - (size_t)(first == '}' || first == ']');
        if (depth == 0) {
            facts->content_flags = contents;
            facts->surface_flags = flags;
            return true;
        }
        if (depth == 1 && (first == ':' || first == ','))
            bits = first == ','                     ? NULL
                   : token_is(previous, "contents") ? &contents
                   : token_is(previous, "flags")    ? &flags
                                                    : NULL;
        else if (bits && !strchr("[],", first) &&
                 !add_flag(word, bits == &flags ? surface_names : content_names, bits))
            diagnose(sources->messages, SEVERITY_WARNING, place,
                     "this is neither a number nor a flag's name, and is ignored");
        previous = word;
    }
    diagnose(sources->messages, SEVERITY_WARNING, scan_place(&in),
             "this file is not a whole JSON object, and is ignored");
    return false;
}

static bool read_in_folder(source_set *sources, const char *folder, const char *name,
                           face_facts *facts)
{
    return read_wal_json(sources, sources_read(sources, path_join(folder, name, ".wal_json")),
                         facts) ||
           read_wal(sources, sources_read(sources, path_join(folder, name, ".wal")), facts);
}

/* Maps made on Windows spell names in any case, while games ship their files in lower case. */
void wal_look_up(source_set *sources, face_facts *facts)
{
    mapcc_paths folders = sources->options->wal_folders;
    const char *name = facts->texture;
    for (size_t i = 0; i < folders.count && !facts->has_numbers; i++) {
        const char *lower = lower_text(heap_string(name, strlen(name)));
        const char *places[] = {folders.paths[i], path_join(folders.paths[i], "textures", "")};
        for (size_t p = 0; p < sizeof places / sizeof *places && !facts->has_numbers; p++)
            facts->has_numbers =
                read_in_folder(sources, places[p], name, facts) ||
                (strcmp(lower, name) != 0 && read_in_folder(sources, places[p], lower, facts));
    }
}
