/* Writes JSON on one line. `key` names a member of an object, and is NULL for an item of an array
 * or the outermost value. A key is a literal that needs no escaping; json_key writes any other.
 * Most of this is inline so that the length of each key is known when compiling. */
#ifndef TOOLS_JSON_H
#define TOOLS_JSON_H

#include "float_text.h"

/* Start from {.out = &out}. */
typedef struct json {
    output *out;
    bool needs_comma;
} json;

/* Bare values, for the functions below. */
void json_put_float(output *out, float value);
void json_put_vec3(output *out, hull_vec3 vector);
void json_put_string(output *out, const char *text);

/* Returns where to write the value. */
static inline output *json_start_value(json *writer, const char *key)
{
    if (writer->needs_comma)
        output_char(writer->out, ',');
    writer->needs_comma = true;
    if (key) {
        output_char(writer->out, '"');
        output_text(writer->out, key);
        output_text(writer->out, "\":");
    }
    return writer->out;
}

/* Starts a member whose value follows with a NULL key. */
void json_key(json *writer, const char *key);
/* Ends the outermost value with a newline. Another may follow. */
void json_end_line(json *writer);

static inline void json_begin_object(json *writer, const char *key)
{
    output_char(json_start_value(writer, key), '{');
    writer->needs_comma = false;
}

static inline void json_end_object(json *writer)
{
    output_char(writer->out, '}');
    writer->needs_comma = true;
}

static inline void json_begin_array(json *writer, const char *key)
{
    output_char(json_start_value(writer, key), '[');
    writer->needs_comma = false;
}

static inline void json_end_array(json *writer)
{
    output_char(writer->out, ']');
    writer->needs_comma = true;
}

static inline void json_null(json *writer, const char *key)
{
    output_text(json_start_value(writer, key), "null");
}

static inline void json_bool(json *writer, const char *key, bool value)
{
    output_text(json_start_value(writer, key), value ? "true" : "false");
}

static inline void json_count(json *writer, const char *key, uint64_t value)
{
    output_count(json_start_value(writer, key), value);
}

/* HULL_NONE is null. */
static inline void json_index(json *writer, const char *key, uint32_t index)
{
    if (index == HULL_NONE)
        json_null(writer, key);
    else
        json_count(writer, key, index);
}

/* Floats read back exactly, and doubles keep ten digits. NaN and infinity are null. */
static inline void json_float(json *writer, const char *key, float value)
{
    json_put_float(json_start_value(writer, key), value);
}

void json_double(json *writer, const char *key, double value);

static inline void json_vec3(json *writer, const char *key, hull_vec3 vector)
{
    json_put_vec3(json_start_value(writer, key), vector);
}

/* {"mins": [...], "maxs": [...]} */
void json_bounds(json *writer, const char *key, hull_aabb bounds);

/* Bytes that are not UTF-8 are taken as Latin-1. The result is safe to show on a terminal and to
 * put in an HTML script element. NULL is null. */
static inline void json_string(json *writer, const char *key, const char *text)
{
    json_put_string(json_start_value(writer, key), text);
}

#endif
