/* The outer structure of a map: its header, its entities and their keys. */
#include "base/heap.h"
#include "base/text.h"
#include "encoding.h"
#include "input_limits.h"
#include "parser.h"

#include <string.h>

/* What follows the brace at `in`: a quote starts an entity, and a bracket a brush. */
static char first_inside(const scanner *in)
{
    scanner ahead = *in;
    ahead.messages = NULL;
    ahead.at++;
    return scan_gap(&ahead);
}

static void parse_key(map_parser *parser)
{
    scanner *in = &parser->in;
    const char *start = in->at;
    map_key pair = {.place = scan_place(in)};
    token key, value;
    if (!parse_pair(in, &key, &value)) {
        skip_faulty_line(in);
        return;
    }
    pair.key = pool_string(&parser->strings, key.text, key.length);
    pair.value = pool_string(&parser->strings, value.text, value.length);
    pair.span = span_since(in, start);
    arrput(parser->document->keys, pair);
}

static void count_faces(map_document *document, const map_brush *brush)
{
    document->face_count += brush->face_count;
    for (uint32_t i = 0; i < brush->face_count; i++) {
        document->dialects |= 1u << brush->faces[i].dialect;
        document->extra_counts |= 1u << brush->faces[i].extra_count;
    }
}

static void stop_at_limit(scanner *in, const char *things, uint32_t limit)
{
    scan_error(in, scan_place(in), "the map has more than the limit of %u %s", limit, things);
    in->at = in->end;
}

static void add_primitive(map_parser *parser)
{
    map_document *document = parser->document;
    size_t count = arrlenu(document->brushes);
    if (!adopt_brush(parser))
        parse_primitive(parser);
    if (arrlenu(document->brushes) > count)
        count_faces(document, &document->brushes[count]);
    if (arrlenu(document->brushes) > LIMIT_BRUSHES)
        stop_at_limit(&parser->in, "brushes", LIMIT_BRUSHES);
}

/* One message covers all the faces of a brush that has lost its opening brace. */
static void skip_stray_text(scanner *in, const char *expected)
{
    bool is_face = *in->at == '(';
    in->gap_end = NULL;
    scan_expected(in, is_face ? "'{' before a brush's faces" : expected);
    do
        scan_to_line_end(in);
    while (is_face && scan_gap(in) == '(');
    in->at += is_face && scan_peek(in) == '}';
}

static void parse_entity_body(map_parser *parser, source_place opening)
{
    scanner *in = &parser->in;
    for (uint32_t errors_before = in->error_count;;) {
        char next = scan_gap(in);
        if (next == '}') {
            in->at++;
            return;
        }
        /* An error that ran into the end of the file has already said all there is to say. */
        if (scan_is_over(in) && in->error_count > errors_before)
            return;
        if (scan_is_over(in) || (next == '{' && first_inside(in) == '"')) {
            scan_error(in, in->gap_start, "the entity that opens on line %u has no '}'",
                       opening.line);
            return;
        }
        errors_before = in->error_count;
        if (next == '"')
            parse_key(parser);
        else if (next == '{')
            add_primitive(parser);
        else
            skip_stray_text(in, "a quoted key, '{' or '}'");
    }
}

static void parse_entity(map_parser *parser)
{
    scanner *in = &parser->in;
    map_document *document = parser->document;
    map_entity entity = {.first_key = (uint32_t)arrlenu(document->keys),
                         .first_brush = (uint32_t)arrlenu(document->brushes),
                         .first_patch = (uint32_t)arrlenu(document->patches),
                         .place = scan_place(in)};
    const char *start = in->at++;
    parse_entity_body(parser, entity.place);
    entity.key_count = (uint32_t)arrlenu(document->keys) - entity.first_key;
    entity.brush_count = (uint32_t)arrlenu(document->brushes) - entity.first_brush;
    entity.patch_count = (uint32_t)arrlenu(document->patches) - entity.first_patch;
    entity.span = span_since(in, start);
    arrput(document->entities, entity);
    if (arrlenu(document->entities) > LIMIT_ENTITIES)
        stop_at_limit(in, "entities", LIMIT_ENTITIES);
}

/* Looks through the comments at the top of the file. */
static void find_game_comment(map_parser *parser)
{
    scanner in = parser->in;
    while (scan_spaces(&in), in.at < in.end) {
        if (scan_at_line_end(&in)) {
            scan_step(&in);
            continue;
        }
        if (!scan_sees(&in, "//"))
            return;
        in.at += 2;
        scan_spaces(&in);
        bool names_game = token_is(scan_word(&in, ":"), "Game") && scan_peek(&in) == ':';
        in.at += names_game;
        scan_spaces(&in);
        const char *name = in.at;
        scan_to_line_end(&in);
        if (names_game) {
            while (in.at > name && (uint8_t)in.at[-1] <= ' ')
                in.at--;
            parser->document->game_comment =
                pool_string(&parser->strings, name, (size_t)(in.at - name));
            return;
        }
    }
}

static void parse_version(map_parser *parser)
{
    scanner *in = &parser->in;
    scan_gap(in);
    scanner ahead = *in;
    if (!token_is(scan_word(&ahead, ""), "Version"))
        return;
    *in = ahead;
    double version;
    if (parse_coordinate(in, &version))
        parser->document->version = number_as_bits(version);
    else
        skip_faulty_line(in);
}

static bool sees_entity(const scanner *in)
{
    return scan_peek(in) == '{' && (first_inside(in) == '"' || first_inside(in) == '}' ||
                                    first_inside(in) == '{' || first_inside(in) == '\0');
}

/* Whatever follows a stray line is likely to be part of the same slip, up to the next entity. */
static void skip_to_entity(scanner *in)
{
    in->gap_end = NULL;
    if (*in->at != '{') {
        scan_expected(in, "'{' to open an entity");
    } else if (first_inside(in) == '(') {
        scan_error(in, scan_place(in),
                   "this brush is outside any entity; is there a '}' too many?");
    } else {
        in->at++;
        scan_gap(in);
        in->gap_end = NULL;
        scan_expected(in, "a quoted key, '{' or '}'");
    }
    do
        scan_to_line_end(in);
    while (scan_gap(in), in->at < in->end && !(*in->at == '{' && first_inside(in) == '"'));
}

static void parse_entities(map_parser *parser)
{
    scanner *in = &parser->in;
    while (scan_gap(in), !scan_is_over(in)) {
        /* Files that were joined together keep their marks. */
        size_t mark = byte_order_mark_length(in->at, (size_t)(in->end - in->at));
        if (mark > 0)
            in->at += mark;
        else if (sees_entity(in))
            parse_entity(parser);
        else
            skip_to_entity(in);
    }
}

bool document_parse(const char *text, size_t size, uint32_t file, uint32_t threads,
                    diagnostics *messages, map_document *document)
{
    source_place whole_file = {.file = file};
    *document = (map_document){.text = text, .size = size};
    if (size <= LIMIT_TEXT_BYTES)
        convert_wide_text(&document->text, &document->size);
    map_parser parser = {.in = {.messages = messages}, .document = document};
    if (document->size > LIMIT_TEXT_BYTES)
        return scan_error(&parser.in, whole_file, "the file is larger than the limit of 2 GiB");
    const char *format = name_foreign_format(document->text, document->size);
    if (format)
        return scan_error(&parser.in, whole_file, "this is not a .map file: it is %s", format);

    parser.in = scan_start(document->text, document->size, file, messages);
    parser.in.has_line_comment_marks = true;
    parser.plain_end = find_plain_end(&parser.in);
    find_game_comment(&parser);
    start_read_ahead(&parser, threads);
    parse_version(&parser);
    parse_entities(&parser);
    if (parser.in.error_count == 0 && arrlenu(document->entities) == 0)
        scan_error(&parser.in, (source_place){file, 1, 1}, "the file is empty: it has no entity");
    return parser.in.error_count == 0;
}

void document_free_geometry(map_document *document)
{
    for (size_t i = 0; i < arrlenu(document->face_blocks); i++)
        heap_free(document->face_blocks[i]);
    arrfree(document->face_blocks);
    arrfree(document->brushes);
    arrfree(document->patches);
    arrfree(document->patch_points);
}

const map_key *document_key(const map_document *document, const map_entity *entity, const char *key)
{
    for (uint32_t i = entity->key_count; i-- > 0;) {
        const map_key *pair = &document->keys[entity->first_key + i];
        if (lower_ascii(pair->key[0]) == key[0] && same_ignoring_case(pair->key, key))
            return pair;
    }
    return NULL;
}

const char *document_value(const map_document *document, const map_entity *entity, const char *key)
{
    const map_key *pair = document_key(document, entity, key);
    return pair ? pair->value : "";
}
