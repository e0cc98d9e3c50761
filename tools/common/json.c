#include "json.h"

#include "mapcc/base/text.h"

#include <float.h>
#include <math.h>

void json_key(json *writer, const char *key)
{
    json_string(writer, NULL, key);
    output_char(writer->out, ':');
    writer->needs_comma = false;
}

void json_end_line(json *writer)
{
    output_char(writer->out, '\n');
    writer->needs_comma = false;
}

void json_put_float(output *out, float value)
{
    if (isfinite(value))
        output_float(out, value);
    else
        output_text(out, "null");
}

void json_double(json *writer, const char *key, double value)
{
    json_start_value(writer, key);
    if (fabs(value) <= DBL_MAX)
        output_format(writer->out, "%.10g", value + 0.0);
    else
        output_text(writer->out, "null");
}

void json_put_vec3(output *out, hull_vec3 vector)
{
    output_char(out, '[');
    json_put_float(out, vector.x);
    output_char(out, ',');
    json_put_float(out, vector.y);
    output_char(out, ',');
    json_put_float(out, vector.z);
    output_char(out, ']');
}

void json_bounds(json *writer, const char *key, hull_aabb bounds)
{
    json_begin_object(writer, key);
    json_vec3(writer, "mins", bounds.mins);
    json_vec3(writer, "maxs", bounds.maxs);
    json_end_object(writer);
}

static bool is_plain(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '<';
}

/* Returns what follows the character. */
static const char *put_special(output *out, const char *text)
{
    character next = read_character(text);
    if (next.code == '"' || next.code == '\\' || next.code == '\n') {
        output_char(out, '\\');
        output_bytes(out, next.code == '\n' ? "n" : text, 1);
    } else if (next.is_printable && next.code != '<') {
        output_bytes(out, text, next.size);
    } else {
        output_format(out, "\\u%04x", next.code);
    }
    return text + next.size;
}

void json_put_string(output *out, const char *text)
{
    if (!text) {
        output_text(out, "null");
        return;
    }
    output_char(out, '"');
    while (*text) {
        size_t length = 0;
        while (is_plain(text[length]))
            length++;
        output_bytes(out, text, length);
        text = text[length] ? put_special(out, text + length) : text + length;
    }
    output_char(out, '"');
}
