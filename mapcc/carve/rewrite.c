#include "rewrite.h"

#include "base/heap.h"
#include "base/number.h"

#include <stdio.h>
#include <string.h>

/* Between the points that stand for a plane which was written as an equation. */
#define POINT_SPACING 1024.0
/* Added to a cosine: enough to settle a tie between opposite faces, and no more. */
#define SAME_WAY_BONUS 1e-6

static void add_text(map_rewrite *output, const char *text, size_t length)
{
    if (length > 0)
        memcpy(arraddnptr(output->text, length), text, length);
}

static void add_string(map_rewrite *output, const char *text)
{
    add_text(output, text, strlen(text));
}

static void add_old_text(map_rewrite *output, size_t start, size_t end)
{
    add_text(output, output->document->text + start, end - start);
}

static void replace_up_to(map_rewrite *output, size_t start, size_t end)
{
    add_old_text(output, output->copied, start > output->copied ? start : output->copied);
    output->copied = end;
}

static size_t span_end(text_span span)
{
    return (size_t)span.offset + span.length;
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static size_t back_over_blanks(const map_document *document, size_t at)
{
    while (at > 0 && is_blank(document->text[at - 1]))
        at--;
    return at;
}

static size_t on_over_blanks(const map_document *document, size_t at)
{
    while (at < document->size && is_blank(document->text[at]))
        at++;
    return at;
}

void rewrite_remove(map_rewrite *output, text_span span)
{
    const map_document *document = output->document;
    size_t start = back_over_blanks(document, span.offset);
    size_t end = on_over_blanks(document, span_end(span));
    end += end < document->size && document->text[end] == '\r';
    if (start > 0 && document->text[start - 1] == '\n' && end < document->size &&
        document->text[end] == '\n')
        replace_up_to(output, start, end + 1);
    else
        replace_up_to(output, span.offset, span_end(span));
}

void rewrite_key(map_rewrite *output, const map_key *pair, const char *value)
{
    size_t closing_quote = span_end(pair->span) - 1;
    replace_up_to(output, closing_quote - strlen(pair->value), closing_quote);
    add_string(output, value);
}

/* Starts a line, ended and indented like the one that has `at`. */
static void add_line_like(map_rewrite *output, size_t at)
{
    const map_document *document = output->document;
    size_t start = at;
    while (start > 0 && document->text[start - 1] != '\n' && document->text[start - 1] != '\r')
        start--;
    bool ends_in_return = start > 0 && document->text[start - 1] == '\r';
    bool has_both = start > 1 && !ends_in_return && document->text[start - 2] == '\r';
    add_string(output, has_both ? "\r\n" : ends_in_return ? "\r" : "\n");
    add_old_text(output, start, on_over_blanks(document, start));
}

/* A comment after a face belongs to it: QuArK says there how the texture is aligned. */
static size_t face_end(const map_document *document, const map_face *face)
{
    size_t at = on_over_blanks(document, span_end(face->span));
    if (at + 1 >= document->size || memcmp(document->text + at, "//", 2) != 0)
        return span_end(face->span);
    while (at < document->size && document->text[at] != '\n' && document->text[at] != '\r')
        at++;
    return at;
}

/* With the fewest digits that read back exactly. */
static void add_number(map_rewrite *output, double value)
{
    char text[NUMBER_TEXT_BYTES];
    double read_back = NAN;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && read_back != value; digits++) {
        int length = snprintf(text, sizeof text, "%.*g", digits, value + 0.0);
        number_read(text, text + length, &read_back);
    }
    add_string(output, text);
    add_string(output, " ");
}

static void add_bracketed(map_rewrite *output, const double *numbers, int count)
{
    add_string(output, "( ");
    for (int i = 0; i < count; i++)
        add_number(output, numbers[i]);
    add_string(output, ")");
}

/* The numbers that give a face's plane: nine, or four for an equation. Returns how many. */
static int read_plane_numbers(const map_document *document, const map_face *face, double numbers[9])
{
    const char *at = document->text + face->span.offset, *end = at + face->plane_length;
    int count = 0;
    while (at < end) {
        double number;
        const char *after = number_read(at, end, &number);
        if (after && count < 9)
            numbers[count] = number;
        count += after != NULL;
        at = after ? after : at + 1;
    }
    return count;
}

static void add_equation(map_rewrite *output, const carve_face *face, dvec3 origin)
{
    dvec3 normal = face->plane.normal;
    double numbers[9] = {normal.x, normal.y, normal.z,
                         dvec_dot(normal, origin) - face->plane.distance};
    double written[9];
    if (read_plane_numbers(output->document, face->source, written) == 4) {
        written[3] += dvec_dot(dvec(written[0], written[1], written[2]),
                               dvec_sub(origin, face->source_origin));
        for (int i = 0; i < 4; i++)
            numbers[i] = face->is_flipped ? -written[i] : written[i];
    }
    add_bracketed(output, numbers, 4);
}

/* The carver's own points are used where it has them, so both sides of a cut get one plane to the
 * bit, and a carver on the grid leaves points on the grid. */
static void add_points(map_rewrite *output, const carve_face *face)
{
    double written[9];
    dvec3 points[3];
    if (read_plane_numbers(output->document, face->source, written) == 9) {
        for (size_t i = 0; i < 3; i++)
            points[face->is_flipped ? 2 - i : i] =
                dvec(written[3 * i], written[3 * i + 1], written[3 * i + 2]);
    } else {
        dvec3 normal = face->plane.normal, other_axis = {0};
        other_axis.at[(dvec_main_axis(normal) + 1) % 3] = POINT_SPACING;
        dvec3 across = dvec_cross(other_axis, normal);
        points[1] = dvec_scale(normal, face->plane.distance);
        points[0] = dvec_add(points[1], across);
        points[2] = dvec_add(points[1], dvec_cross(normal, across));
    }
    for (int i = 0; i < 3; i++) {
        add_string(output, i > 0 ? " " : "");
        add_bracketed(output, points[i].at, 3);
    }
}

/* The most nearly parallel face, since its texture's axes suit the cut; one that also faces the
 * same way if there is a choice. */
static const map_face *lender_for(const brush_style *style, dvec3 normal)
{
    const map_face *best = NULL;
    double best_score = -1;
    for (uint32_t i = 0; i < style->brush->face_count; i++) {
        double facing = dvec_dot(style->brush->faces[i].plane.normal, normal);
        double score = fabs(facing) + (facing > 0 ? SAME_WAY_BONUS : 0);
        if (style->may_lend[i] && score > best_score) {
            best = &style->brush->faces[i];
            best_score = score;
        }
    }
    return best;
}

static void add_face(map_rewrite *output, const brush_style *style, const carve_face *face)
{
    if (!face->is_cut) {
        add_old_text(output, face->source->span.offset, face_end(output->document, face->source));
        return;
    }
    const map_face *lender = lender_for(style, face->plane.normal);
    if (lender->dialect == FACE_BRUSH_DEF3)
        add_equation(output, face, style->origin);
    else
        add_points(output, face);
    add_old_text(output, (size_t)lender->span.offset + lender->plane_length,
                 face_end(output->document, lender));
}

static void add_piece(map_rewrite *output, const brush_style *style, const carve_solid *piece)
{
    const map_brush *brush = style->brush;
    size_t first = brush->faces[0].span.offset, written = 0;
    size_t last = face_end(output->document, &brush->faces[brush->face_count - 1]);
    add_old_text(output, brush->span.offset, first);
    for (int pass = 0; pass < 2; pass++) {
        bool wants_cut = pass == 0 ? style->cut_faces_go_first : !style->cut_faces_go_first;
        for (size_t i = 0; i < arrlenu(piece->faces); i++) {
            if (piece->faces[i].is_cut != wants_cut)
                continue;
            if (written++ > 0)
                add_line_like(output, first);
            add_face(output, style, &piece->faces[i]);
        }
    }
    /* The last face written may end in a comment, which must not swallow the closing brace. */
    char next = output->document->text[on_over_blanks(output->document, last)];
    if (next != '\n' && next != '\r')
        add_line_like(output, brush->span.offset);
    add_old_text(output, last, span_end(brush->span));
}

void rewrite_brush(map_rewrite *output, const brush_style *style, const carve_solid *pieces)
{
    text_span span = style->brush->span;
    replace_up_to(output, span.offset, span_end(span));
    for (size_t i = 0; i < arrlenu(pieces); i++) {
        if (i > 0)
            add_line_like(output, span.offset);
        add_piece(output, style, &pieces[i]);
    }
}

void rewrite_finish(map_rewrite *output)
{
    replace_up_to(output, output->document->size, output->document->size);
}
