#include "alignment.h"

#include "parser.h"

/* QuArK's three points span this many texels each way. */
#define QUARK_TEXELS 128.0
/* Radiant takes a smaller part of a normal as zero, which decides how a floor's texture turns. */
#define RADIANT_NORMAL_NOISE 1e-6

/* Brackets are passed over: the text has been parsed once, and is known to be sound. */
static void read_numbers(scanner *in, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        for (char next;
             next = scan_gap(in), next == '(' || next == ')' || next == '[' || next == ']';)
            in->at++;
        parse_texture_numbers(in, &numbers[i], 1);
    }
}

static void skip_texture_name(scanner *in)
{
    in->has_line_comment_marks = false;
    token name;
    if (scan_gap(in) == '"')
        scan_quoted(in, &name);
    else
        scan_word(in, "");
    in->has_line_comment_marks = true;
}

/* The texture is laid along the axis that is nearest the normal. In a tie Z comes first, then X. */
texture_alignment plain_alignment(dvec3 normal)
{
    double x = fabs(normal.x), y = fabs(normal.y), z = fabs(normal.z);
    bool is_floor = z >= x && z >= y;
    return (texture_alignment){
        {dvec_axis(!is_floor && x >= y ? 1 : 0, 1), dvec_axis(is_floor ? 1 : 2, -1)},
        .is_in_texels = true};
}

static void scale_axes(texture_alignment *alignment, const double scales[2])
{
    for (int i = 0; i < 2; i++)
        alignment->axes[i] = dvec_scale(alignment->axes[i], scales[i] != 0 ? 1 / scales[i] : 1);
}

/* Offsets, a rotation, scales. */
static texture_alignment read_standard(scanner *in, dvec3 normal)
{
    double numbers[5], sine = 0, cosine = 1;
    read_numbers(in, numbers, 5);
    if (numbers[2] != 0)
        hull_sin_cos(numbers[2], &sine, &cosine);
    texture_alignment result = plain_alignment(normal);
    dvec3 across = result.axes[0], down = result.axes[1];
    result.axes[0] = dvec_along(dvec_scale(across, cosine), down, -sine);
    result.axes[1] = dvec_along(dvec_scale(down, cosine), across, sine);
    result.offsets[0] = numbers[0];
    result.offsets[1] = numbers[1];
    scale_axes(&result, &numbers[3]);
    return result;
}

/* Each axis with its offset, a rotation that they already include, scales. */
static texture_alignment read_valve(scanner *in)
{
    double n[11];
    read_numbers(in, n, 11);
    texture_alignment result = {
        {dvec(n[0], n[1], n[2]), dvec(n[4], n[5], n[6])}, {n[3], n[7]}, true};
    scale_axes(&result, &n[9]);
    return result;
}

/* Two rows that act on a point's place in the face's own plane: level across it, and down it. */
static texture_alignment read_matrix_rows(scanner *in, dvec3 normal)
{
    for (int axis = 0; axis < 3; axis++)
        normal.at[axis] = fabs(normal.at[axis]) < RADIANT_NORMAL_NOISE ? 0 : normal.at[axis];
    double level = dvec_length(dvec(normal.x, normal.y, 0)), rows[6];
    dvec3 heading = level > 0 ? dvec(normal.x / level, normal.y / level, 0) : dvec(1, 0, 0);
    dvec3 across = dvec(-heading.y, heading.x, 0);
    dvec3 down = dvec(normal.z * heading.x, normal.z * heading.y, -level);
    read_numbers(in, rows, 6);
    texture_alignment result = {.offsets = {rows[2], rows[5]}};
    for (size_t i = 0; i < 2; i++)
        result.axes[i] = dvec_along(dvec_scale(across, rows[3 * i]), down, rows[3 * i + 1]);
    return result;
}

/* The face's first point is the texture's corner, and the others lie along its two edges. The
 * comment after the face, //TX1 or //TX2, says which is which. */
static texture_alignment read_quark(scanner *in, bool is_second_kind)
{
    dvec3 points[3];
    for (int i = 0; i < 3; i++)
        read_numbers(in, points[i].at, 3);
    dvec3 across = dvec_sub(points[is_second_kind ? 1 : 2], points[0]);
    dvec3 up = dvec_sub(points[is_second_kind ? 2 : 1], points[0]);
    dvec3 normal = dvec_cross(across, up);
    double scale = QUARK_TEXELS / dvec_dot(normal, normal);
    texture_alignment result = {
        {dvec_scale(dvec_cross(up, normal), scale), dvec_scale(dvec_cross(across, normal), scale)},
        .is_in_texels = true};
    for (int i = 0; i < 2; i++)
        result.offsets[i] = -dvec_dot(result.axes[i], points[0]);
    return result;
}

texture_alignment read_alignment(const map_document *document, const map_face *face)
{
    const char *start = document->text + face->span.offset;
    scanner in = {.at = start + face->span.length,
                  .end = document->text + document->size,
                  .line_start = start,
                  .has_line_comment_marks = true};
    scan_spaces(&in);
    bool is_second_kind = scan_sees(&in, "//TX2");
    if (face->dialect == FACE_STANDARD && (is_second_kind || scan_sees(&in, "//TX1"))) {
        in.at = start;
        return read_quark(&in, is_second_kind);
    }
    in.at = start + face->plane_length;
    if (face->dialect == FACE_BRUSH_DEF || face->dialect == FACE_BRUSH_DEF3)
        return read_matrix_rows(&in, face->plane.normal);
    skip_texture_name(&in);
    return face->dialect == FACE_VALVE ? read_valve(&in) : read_standard(&in, face->plane.normal);
}
