#include "mesh.h"

#include "base/heap.h"
#include "base/number.h"
#include "ear_clipping.h"
#include "encoding.h"
#include "input_limits.h"
#include "scanner.h"

#include <string.h>

/* A polygon is cut up once the whole file is read, since it may name points that come later. */
typedef struct polygon {
    uint32_t first_corner, corner_count;
    uint32_t material;
    source_place place;
} polygon;

typedef struct mesh_parser {
    scanner in;
    mesh *result;
    polygon *polygons;
    uint32_t *corners;
    uint32_t material;
    size_t triangle_count;
} mesh_parser;

/* Skips blanks, and a line end that has a backslash before it. */
static bool has_field(scanner *in)
{
    for (;;) {
        scan_spaces(in);
        if (scan_peek(in) != '\\')
            return !scan_at_line_end(in) && *in->at != '#';
        scanner ahead = *in;
        ahead.at++;
        scan_spaces(&ahead);
        if (!scan_at_line_end(&ahead))
            return true;
        scan_next_line(in);
    }
}

static bool ends_number(const scanner *in, const char *at)
{
    return at && (at == in->end || (uint8_t)*at <= ' ' || *at == '#' || *at == '\\');
}

/* A weight or a colour may follow, and is ignored. */
static void parse_point(mesh_parser *parser)
{
    scanner *in = &parser->in;
    dvec3 point = dvec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        const char *after = has_field(in) ? number_read(in->at, in->end, &point.at[axis]) : NULL;
        if (!ends_number(in, after) || !(fabs(point.at[axis]) <= LIMIT_PLANE_NUMBER)) {
            scan_expected(in, "a finite number within 1e12");
            break;
        }
        in->at = after;
    }
    arrput(parser->result->points, point);
}

static bool parse_corner(mesh_parser *parser)
{
    scanner *in = &parser->in;
    double number = 0;
    const char *after = number_read(in->at, in->end, &number);
    if (number < 0)
        number += (double)arrlenu(parser->result->points) + 1;
    if (!after || (!ends_number(in, after) && *after != '/') || number != floor(number) ||
        number < 1 || number > UINT32_MAX)
        return scan_expected(in, "the number of a vertex, counted from 1 or back from -1");
    arrput(parser->corners, (uint32_t)number - 1);
    scan_word(in, "#\\");
    return true;
}

static void parse_polygon(mesh_parser *parser, source_place place)
{
    scanner *in = &parser->in;
    polygon item = {(uint32_t)arrlenu(parser->corners), 0, parser->material, place};
    for (; has_field(in) && item.corner_count <= LIMIT_POLYGON_CORNERS; item.corner_count++)
        if (!parse_corner(parser))
            return;
    if (item.corner_count < 3 || item.corner_count > LIMIT_POLYGON_CORNERS) {
        scan_error(in, place, "a face needs from 3 corners to the limit of %u",
                   LIMIT_POLYGON_CORNERS);
        return;
    }
    arrput(parser->polygons, item);
    parser->triangle_count += item.corner_count - 2;
    if (parser->triangle_count > LIMIT_TRIANGLES) {
        scan_error(in, place, "the mesh has more than the limit of %u triangles", LIMIT_TRIANGLES);
        in->at = in->end;
    }
}

static void parse_material(mesh_parser *parser, source_place place)
{
    scanner *in = &parser->in;
    scan_spaces(in);
    const char *name = in->at, *end = name;
    for (; !scan_at_line_end(in) && *in->at != '\0'; in->at++)
        end = (uint8_t)*in->at > ' ' ? in->at + 1 : end;
    if (end - name > (ptrdiff_t)LIMIT_NAME_BYTES)
        scan_error(in, place, "this name is longer than the limit of %u bytes", LIMIT_NAME_BYTES);
    else
        parser->material = intern_add(&parser->result->materials, name, (size_t)(end - name));
}

/* The other statements are about drawing. Anything that is no statement at all is an error, since
 * it may be a damaged vertex, whose loss would renumber those after it. */
static bool is_ignored_statement(token word)
{
    static const char *const names[] = {
        "vt",       "vn",       "vp",     "s",          "g",         "o",    "l",
        "p",        "mg",       "mtllib", "usemap",     "maplib",    "lod",  "bevel",
        "c_interp", "d_interp", "cstype", "deg",        "bmat",      "step", "curv",
        "curv2",    "parm",     "trim",   "hole",       "scrv",      "sp",   "end",
        "con",      "ctech",    "stech",  "shadow_obj", "trace_obj", "vc"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (token_is(word, names[i]))
            return true;
    return false;
}

static void parse_statement(mesh_parser *parser)
{
    scanner *in = &parser->in;
    source_place place = scan_place(in);
    token word = scan_word(in, "");
    if (token_is(word, "v")) {
        parse_point(parser);
    } else if (token_is(word, "f")) {
        parse_polygon(parser, place);
    } else if (token_is(word, "usemtl")) {
        parse_material(parser, place);
    } else if (token_is(word, "surf")) {
        scan_error(in, place, "free-form surfaces cannot be read; export them as polygons");
    } else if (!is_ignored_statement(word)) {
        in->at = word.text;
        scan_expected(in, "an OBJ statement, such as v or f");
    }
    /* The rest of the statement may run on to further lines. */
    while (has_field(in))
        if (scan_word(in, "\\").length == 0)
            in->at++;
}

static void add_triangles(mesh_parser *parser, const polygon *item, ear_clipper *ring)
{
    const uint32_t *corners = parser->corners + item->first_corner;
    start_ear_clipping(ring, parser->result->points, corners, item->corner_count);
    for (uint32_t ear[3]; clip_ear(ring, ear);) {
        mesh_triangle triangle = {
            {corners[ear[0]], corners[ear[1]], corners[ear[2]]}, item->material, item->place.line};
        arrput(parser->result->triangles, triangle);
    }
}

static bool check_corners(mesh_parser *parser, const polygon *item)
{
    uint32_t count = (uint32_t)arrlenu(parser->result->points);
    for (uint32_t i = 0; i < item->corner_count; i++)
        if (parser->corners[item->first_corner + i] >= count)
            return scan_error(&parser->in, item->place,
                              "this face uses vertex %u, but the file has only %u",
                              parser->corners[item->first_corner + i] + 1, count);
    return true;
}

bool mesh_parse(const char *text, size_t size, uint32_t file, diagnostics *messages, mesh *result)
{
    *result = (mesh){.points = NULL};
    mesh_parser parser = {.in = scan_start(text, size, file, messages), .result = result};
    scanner *in = &parser.in;
    const char *format = name_foreign_format(text, size);
    if (format)
        return scan_error(in, (source_place){.file = file}, "this is not an OBJ mesh: it is %s",
                          format);
    intern_add(&result->materials, "", 0);
    for (; !scan_is_over(in); scan_next_line(in))
        if (has_field(in))
            parse_statement(&parser);

    ear_clipper *ring = heap_array(1, sizeof *ring);
    bool is_whole = in->error_count == 0;
    for (size_t i = 0; is_whole && i < arrlenu(parser.polygons); i++)
        if (check_corners(&parser, &parser.polygons[i]))
            add_triangles(&parser, &parser.polygons[i], ring);
    heap_free(ring);
    arrfree(parser.polygons);
    arrfree(parser.corners);
    return in->error_count == 0;
}
