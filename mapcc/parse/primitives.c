/* Brushes and patches, in every dialect and any layout. */
#include "base/heap.h"
#include "base/text.h"
#include "input_limits.h"
#include "parser.h"
#include "planes.h"

#include <string.h>

enum {
    /* Blocks start small, for tiny maps, and grow to this. */
    FIRST_BLOCK_FACES = 64,
    BLOCK_DOUBLINGS = 7
};

static bool parse_coordinates(scanner *in, double *values, int count)
{
    if (!parse_mark(in, '('))
        return false;
    for (int i = 0; i < count; i++)
        if (!parse_coordinate(in, &values[i]))
            return false;
    return true;
}

static bool parse_plane(scanner *in, face_dialect dialect, map_face *face)
{
    if (dialect == FACE_BRUSH_DEF3) {
        double terms[4];
        if (!parse_coordinates(in, terms, 4) || !parse_mark(in, ')'))
            return false;
        face->has_plane =
            plane_from_equation(dvec(terms[0], terms[1], terms[2]), -terms[3], &face->plane);
        return true;
    }
    dvec3 points[3];
    for (int i = 0; i < 3; i++)
        if (!parse_coordinates(in, points[i].at, 3) || !parse_mark(in, ')'))
            return false;
    face->has_plane = plane_from_points(points, &face->plane);
    return true;
}

static bool parse_two_rows(scanner *in, char open, int count, char close)
{
    for (int row = 0; row < 2; row++)
        if (!parse_mark(in, open) || !parse_texture_numbers(in, NULL, count) ||
            !parse_mark(in, close))
            return false;
    return true;
}

static bool parse_alignment(scanner *in, map_face *face)
{
    if (scan_gap(in) == '[') {
        face->dialect = FACE_VALVE;
        return parse_two_rows(in, '[', 4, ']') && parse_texture_numbers(in, NULL, 3);
    }
    double value;
    for (int i = 0; i < 5; i++)
        if (!accept_number(in, &value))
            return scan_expected(in, "a number (a face has a texture name, then five numbers)");
    return true;
}

static bool parse_extras(scanner *in, const char *face_start, map_face *face)
{
    source_place place = scan_place(in);
    uint32_t count = 0, bits[2] = {0, 0};
    face->span = span_since(in, face_start);
    for (double value; accept_number(in, &value); count++) {
        if (count < 2)
            bits[count] = number_as_bits(value);
        face->span = span_since(in, face_start);
    }
    if (count != 0 && count != 1 && count != 3 && count != 6)
        return scan_error(in, place, "a face ends with 0, 1, 3 or 6 extra numbers, not %u", count);
    face->extra_count = (uint8_t)count;
    face->contents = count >= 3 ? bits[0] : 0;
    face->flags = count >= 3 ? bits[1] : 0;
    return true;
}

static bool parse_face(map_parser *parser, face_dialect dialect, map_face *face)
{
    scanner *in = &parser->in;
    const char *start = in->at;
    *face = (map_face){.line = in->line, .column = scan_place(in).column};
    if (dialect == FACE_STANDARD && parse_face_quickly(parser, face))
        return true;

    face->dialect = (uint8_t)dialect;
    if (!parse_plane(in, dialect, face))
        return false;
    face->plane_length = span_since(in, start).length;
    if (dialect != FACE_STANDARD &&
        !(parse_mark(in, '(') && parse_two_rows(in, '(', 3, ')') && parse_mark(in, ')')))
        return false;
    return parse_texture_name(parser, &face->texture) &&
           (dialect != FACE_STANDARD || parse_alignment(in, face)) && parse_extras(in, start, face);
}

/* Makes room for one face after the `count` that the current brush has. */
static void grow_faces(map_parser *parser, size_t count)
{
    size_t blocks = arrlenu(parser->document->face_blocks);
    size_t room = (size_t)FIRST_BLOCK_FACES
                  << (blocks < BLOCK_DOUBLINGS ? blocks : BLOCK_DOUBLINGS);
    map_face *block = heap_array(room + count, sizeof *block);
    arrput(parser->document->face_blocks, block);
    if (count > 0)
        memcpy(block, parser->free_faces, count * sizeof *block);
    parser->free_faces = block;
    parser->face_room = room + count;
}

/* Radiant and Doom 3 allow pairs inside a primitive. They mean nothing to collision. */
static void skip_pairs(scanner *in)
{
    token key, value;
    while (scan_gap(in) == '"' && !scan_is_over(in))
        if (!parse_pair(in, &key, &value))
            skip_faulty_line(in);
}

/* Reads faces and the brace after them. Returns false if that is missing. */
static bool parse_faces(map_parser *parser, face_dialect dialect, map_brush *brush)
{
    scanner *in = &parser->in;
    for (;;) {
        if (dialect != FACE_STANDARD)
            skip_pairs(in);
        char next = scan_gap(in);
        if (next == '}') {
            in->at++;
            return true;
        }
        if (scan_is_over(in) || next == '{' || next == '"')
            return scan_error(in, in->gap_start, "the brush that opens on line %u has no '}'",
                              brush->place.line);
        if (next != '(') {
            in->gap_end = NULL;
            scan_expected(in, "a face or '}'");
            scan_to_line_end(in);
            continue;
        }
        if (brush->face_count == parser->face_room)
            grow_faces(parser, brush->face_count);
        if (!parse_face(parser, dialect, &parser->free_faces[brush->face_count])) {
            skip_faulty_line(in);
            if (scan_gap(in) == '\0')
                return false;
        } else if (++brush->face_count > LIMIT_BRUSH_FACES) {
            scan_error(in, brush->place, "this brush has more than the limit of %u faces",
                       LIMIT_BRUSH_FACES);
            in->at = in->end;
            return false;
        }
    }
}

static void parse_brush(map_parser *parser, face_dialect dialect, const char *start,
                        source_place place)
{
    map_document *document = parser->document;
    map_brush brush = {.place = place};
    if (!parse_faces(parser, dialect, &brush) ||
        (dialect != FACE_STANDARD && !parse_mark(&parser->in, '}')))
        return;
    brush.span = span_since(&parser->in, start);
    if (brush.face_count > 0) {
        brush.faces = parser->free_faces;
        parser->free_faces += brush.face_count;
        parser->face_room -= brush.face_count;
    }
    arrput(document->brushes, brush);
}

static bool parse_patch_side(scanner *in, uint32_t *side)
{
    scan_gap(in);
    source_place place = scan_place(in);
    double value;
    if (!parse_coordinate(in, &value))
        return false;
    if (value > LIMIT_PATCH_SIDE)
        return scan_error(in, place, "this patch has more than the limit of %u points a side",
                          LIMIT_PATCH_SIDE);
    *side = value > 0 ? (uint32_t)value : 0;
    if (*side != value || *side < 3 || *side % 2 == 0)
        return scan_error(in, place, "a patch's side must have an odd number of points, from 3");
    return true;
}

static bool parse_patch_list(map_parser *parser, uint32_t length)
{
    scanner *in = &parser->in;
    source_place place = scan_place(in);
    uint32_t count = 0;
    for (in->at++; scan_gap(in) == '('; count++) {
        patch_point point;
        if (!parse_coordinates(in, point.position.at, 3) ||
            !parse_texture_numbers(in, point.coordinates, 2) || !parse_mark(in, ')'))
            return false;
        if (count < length)
            arrput(parser->document->patch_points, point);
    }
    if (!parse_mark(in, ')'))
        return false;
    return count == length ||
           scan_error(in, place, "this row has %u control points, but the patch's header says %u",
                      count, length);
}

static bool parse_patch_body(map_parser *parser, map_patch *patch)
{
    scanner *in = &parser->in;
    if (!parse_texture_name(parser, &patch->texture) || !parse_mark(in, '(') ||
        !parse_patch_side(in, &patch->list_count) || !parse_patch_side(in, &patch->list_length))
        return false;
    for (double unused; accept_number(in, &unused);) {
    }
    if (!parse_mark(in, ')') || !parse_mark(in, '('))
        return false;
    uint32_t count = 0;
    for (; scan_gap(in) == '('; count++)
        if (!parse_patch_list(parser, patch->list_length))
            return false;
    source_place place = scan_place(in);
    if (!parse_mark(in, ')'))
        return false;
    if (count != patch->list_count)
        return scan_error(in, place, "this patch has %u rows, but its header says %u", count,
                          patch->list_count);
    skip_pairs(in);
    return true;
}

/* Steps past the braces that close `depth` open blocks. */
static void leave_blocks(scanner *in, int depth)
{
    while (depth > 0 && (scan_gap(in), in->at < in->end)) {
        depth += (*in->at == '{') - (*in->at == '}');
        in->at++;
    }
}

static void parse_patch(map_parser *parser, const char *start, source_place place)
{
    scanner *in = &parser->in;
    map_patch patch = {.first_point = (uint32_t)arrlenu(parser->document->patch_points),
                       .place = place};
    if (!parse_patch_body(parser, &patch) || !parse_mark(in, '}')) {
        leave_blocks(in, 2);
    } else if (parse_mark(in, '}')) {
        patch.span = span_since(in, start);
        arrput(parser->document->patches, patch);
    }
}

void parse_primitive(map_parser *parser)
{
    scanner *in = &parser->in;
    source_place place = scan_place(in);
    const char *start = in->at++;
    char first = lower_ascii(scan_gap(in));
    if (first < 'a' || first > 'z') {
        parse_brush(parser, FACE_STANDARD, start, place);
        return;
    }
    const char *keyword_start = in->at;
    token keyword = scan_word(in, "{/");
    bool is_patch = token_is(keyword, "patchDef2") || token_is(keyword, "patchDef3");
    bool has_planes = token_is(keyword, "brushDef3") || token_is(keyword, "brushDef2");
    if (!is_patch && !has_planes && !token_is(keyword, "brushDef")) {
        in->at = keyword_start;
        in->gap_end = NULL;
        scan_expected(in, "a face, brushDef, brushDef3, patchDef2 or patchDef3");
        leave_blocks(in, 1);
    } else if (!parse_mark(in, '{')) {
        leave_blocks(in, 2);
    } else if (is_patch) {
        parser->document->has_patch_def3 |= token_is(keyword, "patchDef3");
        parse_patch(parser, start, place);
    } else {
        parse_brush(parser, has_planes ? FACE_BRUSH_DEF3 : FACE_BRUSH_DEF, start, place);
    }
}
