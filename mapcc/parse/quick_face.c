/* Nearly all of a map is lines of one form: three points, a name and some numbers, with one space
 * between fields. This reads those and declines the rest, which primitives.c then reads or reports.
 * No loop here passes a line end, and plain_end promises that there is one. */
#include "base/number.h"
#include "input_limits.h"
#include "parser.h"
#include "planes.h"

#include <string.h>

enum {
    SPARE_BYTES = 16,  /* A comparison may look this far past a line end. */
    SHORT_INTEGER = 9, /* Digits that need no rounding and no test against the limit. */
    MAX_EXTRA_COUNT = 6
};

const char *find_plain_end(const scanner *in)
{
    if (in->end - in->text <= SPARE_BYTES)
        return in->text;
    const char *at = in->end - SPARE_BYTES;
    while (at > in->text && at[-1] != '\n')
        at--;
    return at;
}

uint32_t number_as_bits(double value)
{
    return fabs(value) <= UINT32_MAX ? (uint32_t)(int64_t)value : 0;
}

/* These return the byte after what they read, or NULL. */

static inline const char *read_number(const char *start, const char *end, double *value)
{
    bool negative = *start == '-';
    const char *digits = start + negative, *at = digits;
    uint32_t whole = 0;
    for (; is_digit(*at); at++)
        whole = whole * 10 + (uint32_t)(*at - '0');
    if ((uint8_t)*at <= ' ' && at > digits && at - digits <= SHORT_INTEGER) {
        *value = negative ? -(int32_t)whole : (int32_t)whole;
        return at;
    }
    at = number_read(start, end, value);
    return at && fabs(*value) <= LIMIT_PLANE_NUMBER ? at : NULL;
}

static inline const char *read_point(const char *at, const char *end, dvec3 *point)
{
    if (*at++ != '(')
        return NULL;
    for (int axis = 0; axis < 3; axis++)
        if (*at != ' ' || !(at = read_number(at + 1, end, &point->at[axis])))
            return NULL;
    return memcmp(at, " ) ", 3) == 0 ? at + 3 : NULL;
}

static inline const char *skip_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

/* Each number has a space before it. They are checked, but not converted. */
static inline const char *skip_numbers(const char *at, int count)
{
    for (int i = 0; i < count; i++) {
        if (*at++ != ' ')
            return NULL;
        at += *at == '-';
        if (!is_digit(*at))
            return NULL;
        at = skip_digits(at + 1);
        if (*at == ' ')
            continue;
        if (*at == '.')
            at = skip_digits(at + 1);
        if (*at == 'e' && (at[1] == '-' || at[1] == '+') && is_digit(at[2]))
            at = skip_digits(at + 3);
    }
    return at;
}

static const char *skip_valve_alignment(const char *at)
{
    for (int axis = 0; axis < 2; axis++) {
        if (memcmp(at, " [", 2) != 0 || !(at = skip_numbers(at + 2, 4)) || memcmp(at, " ]", 2) != 0)
            return NULL;
        at += 2;
    }
    return skip_numbers(at, 3);
}

static const char *read_extras(const char *at, const char *end, map_face *face)
{
    double extras[MAX_EXTRA_COUNT];
    uint8_t count = 0;
    for (; at[0] == ' ' && (uint8_t)at[1] > ' '; count++)
        if (count == MAX_EXTRA_COUNT || !(at = read_number(at + 1, end, &extras[count])))
            return NULL;
    face->extra_count = count;
    face->contents = count >= 3 ? number_as_bits(extras[0]) : 0;
    face->flags = count >= 3 ? number_as_bits(extras[1]) : 0;
    return count % 3 == 0 || count == 1 ? at : NULL;
}

bool parse_face_quickly(map_parser *parser, map_face *face)
{
    scanner *in = &parser->in;
    const char *at = in->at;
    if (at >= parser->plain_end)
        return false;
    dvec3 points[3];
    for (int i = 0; i < 3; i++)
        if (!(at = read_point(at, in->end, &points[i])))
            return false;

    const char *name = at;
    while ((uint8_t)*at > ' ')
        at++;
    size_t name_length = (size_t)(at - name);
    if (name_length == 0 || name_length > LIMIT_NAME_BYTES || *name == '"' || *name == '/')
        return false;

    bool is_valve = at[1] == '[';
    at = is_valve ? skip_valve_alignment(at) : skip_numbers(at, 5);
    if (!at || !(at = read_extras(at, in->end, face)))
        return false;
    /* The face could go on in the next line, unless that starts another or closes the brush. */
    const char *next = at + (*at == ' ');
    next += *next == '\r';
    if (*next++ != '\n')
        return false;
    while (next < parser->plain_end && (*next == ' ' || *next == '\t'))
        next++;
    if (*next != '(' && *next != '}')
        return false;

    face->dialect = is_valve ? FACE_VALVE : FACE_STANDARD;
    face->has_plane = plane_from_points(points, &face->plane);
    face->texture = intern_add(&parser->document->textures, name, name_length);
    const char *start = in->at;
    in->at = at;
    face->span = span_since(in, start);
    face->plane_length = (uint32_t)(name - 1 - start);
    return true;
}
