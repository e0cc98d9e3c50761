#include "shaders.h"

#include "base/heap.h"
#include "base/text.h"
#include "parse/input_limits.h"
#include "parse/scanner.h"

#include <string.h>

typedef struct script_parser {
    scanner in;
    const rule_set *rules;
    bool is_mtr;
    shader_set *shaders;
} script_parser;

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

/* `key` gets the form under which a name is kept. */
static const char *fold_name(const char *name, size_t length, char key[LIMIT_NAME_BYTES + 1])
{
    length = length < LIMIT_NAME_BYTES ? length : LIMIT_NAME_BYTES;
    for (size_t i = 0; i < length; i++)
        key[i] = (char)(name[i] == '\\' ? '/' : lower_ascii(name[i]));
    key[length] = '\0';
    return short_texture_name(key);
}

static uint32_t find_shader(const shader_set *shaders, const char *name, size_t length)
{
    char buffer[LIMIT_NAME_BYTES + 1];
    const char *key = fold_name(name, length, buffer);
    return intern_find(&shaders->names, key, strlen(key));
}

/* A rule is listed once, where it last matches, so no script can make the list long. */
static void add_keyword(script_parser *parser, token word, const rule ***parms)
{
    char buffer[LIMIT_NAME_BYTES + 1];
    const char *keyword = fold_name(word.text, word.length, buffer);
    const rule *rules = parser->rules->rules[RULE_PARM];
    for (size_t i = 0; i < arrlenu(rules); i++) {
        if (!matches_any_pattern(rules[i].patterns, keyword))
            continue;
        for (size_t earlier = arrlenu(*parms); earlier-- > 0;)
            if ((*parms)[earlier] == &rules[i])
                arrdel(*parms, earlier);
        arrput(*parms, &rules[i]);
        parser->shaders->marks_props |= rules[i].surface == PROP_SURFACE_ALWAYS;
    }
}

/* q3map2 copies the whole of the other shader, so what this one has said so far is lost. */
static void copy_base_shader(const script_parser *parser, token name, const rule ***parms)
{
    uint32_t base = find_shader(parser->shaders, name.text, name.length);
    arrclear(*parms);
    for (size_t i = 0; base != INTERN_ABSENT && i < arrlenu(parser->shaders->shaders[base].parms);
         i++)
        arrput(*parms, parser->shaders->shaders[base].parms[i]);
}

/* Doom 3's keywords stand alone. Quake 3's follow "surfaceparm", or "q3map_" in the same word. */
static void read_word(script_parser *parser, token previous, token word, const rule ***parms)
{
    static const char prefix[] = "q3map_";
    const size_t skipped = sizeof prefix - 1;
    if (parser->is_mtr || token_is(previous, "surfaceparm"))
        add_keyword(parser, word, parms);
    else if (token_is(previous, "q3map_baseShader") || token_is(previous, "q3map_deprecateShader"))
        copy_base_shader(parser, word, parms);
    else if (word.length > skipped && token_is((token){word.text, skipped}, prefix))
        add_keyword(parser, (token){word.text + skipped, word.length - skipped}, parms);
}

/* The editor's image, or else that of the first stage that holds colours. */
static void read_image_name(token previous, token word, bool *is_in_other_stage, token *image)
{
    if (token_is(previous, "blend") || token_is(word, "}"))
        *is_in_other_stage = token_is(word, "bumpMap") || token_is(word, "specularMap");
    bool names_stage = token_is(previous, "map") || token_is(previous, "clampMap") ||
                       token_is(previous, "diffuseMap");
    if (token_is(previous, "qer_editorImage") ||
        (names_stage && !*is_in_other_stage && image->length == 0 &&
         memchr(word.text, '/', word.length)))
        *image = word;
}

/* Starts after the opening brace. Returns false if the file ends first. */
static bool parse_body(script_parser *parser, shader *result)
{
    scanner *in = &parser->in;
    token previous = {"", 0};
    bool is_in_other_stage = false;
    for (size_t depth = 1; depth > 0;) {
        char first = scan_gap(in);
        if (in->at == in->end)
            return false;
        token word = next_token(in);
        if (first == '{')
            depth++;
        else if (first == '}')
            depth--;
        else if (depth == 1 && !(parser->is_mtr && first == '"'))
            read_word(parser, previous, word, &result->parms);
        read_image_name(previous, word, &is_in_other_stage, &result->image);
        previous = word;
    }
    return true;
}

/* A name that ends in ":q3map" defines the shader for the compiler, and hides it from the game. */
static void add_shader(shader_set *shaders, token name, shader added)
{
    static const char suffix[] = ":q3map";
    char buffer[LIMIT_NAME_BYTES + 1];
    const char *key = fold_name(name.text, name.length, buffer);
    size_t length = strlen(key) - (ends_ignoring_case(key, suffix) ? sizeof suffix - 1 : 0);
    if (intern_add(&shaders->names, key, length) == arrlenu(shaders->shaders))
        arrput(shaders->shaders, added);
    else
        arrfree(added.parms);
}

void shaders_parse(source_file script, uint32_t file, const rule_set *rules, diagnostics *messages,
                   shader_set *shaders)
{
    script_parser parser = {
        scan_start(script.text, script.size, file, NULL), rules,
        rules->scripts == SCRIPTS_MTR ||
            ((rules->scripts & SCRIPTS_MTR) && ends_ignoring_case(script.path, ".mtr")),
        shaders};
    scanner *in = &parser.in;
    /* The name is the last word before the brace: Doom 3 may put "material" or "table" first. */
    token name = {"", 0};
    while (scan_gap(in), in->at < in->end) {
        source_place place = scan_place(in);
        char first = *in->at;
        token word = next_token(in);
        if (first == '}')
            diagnose(messages, SEVERITY_WARNING, place, "this '}' closes nothing");
        if (first != '{') {
            name = word;
            continue;
        }
        shader added = {NULL, {"", 0}};
        if (!parse_body(&parser, &added)) {
            diagnose(messages, SEVERITY_WARNING, place,
                     "this '{' is never closed, so the rest of the script is lost");
            return;
        }
        add_shader(shaders, name, added);
    }
    if (name.length == 0)
        diagnose(messages, SEVERITY_NOTE, (source_place){.file = file}, "this script is empty");
}

void shaders_look_up(const shader_set *shaders, face_facts *facts)
{
    uint32_t index = find_shader(shaders, facts->texture, strlen(facts->texture));
    facts->has_script = index != INTERN_ABSENT;
    facts->parms = facts->has_script ? shaders->shaders[index].parms : NULL;
}

const char *shaders_find_image(const shader_set *shaders, const char *texture)
{
    uint32_t index = find_shader(shaders, texture, strlen(texture));
    if (index == INTERN_ABSENT)
        return "";
    char *name =
        heap_string(shaders->shaders[index].image.text, shaders->shaders[index].image.length);
    char *dot = strrchr(name, '.');
    if (dot && dot > path_base_name(name))
        *dot = '\0';
    return name;
}
