#include "output.h"

#include "float_text.h"
#include "program.h"

#include <errno.h>
#include <stdlib.h>

#define BLOCK_SIZE ((size_t)64 * 1024)

void output_flush(output *out)
{
    if (!out->stream)
        return;
    bool written = out->size == 0 || fwrite(out->bytes, 1, out->size, out->stream) == out->size;
    out->size = 0;
    if (written && fflush(out->stream) == 0)
        return;
    if (errno == EPIPE)
        exit(STATUS_DONE);
    report_error("<stdout>", "cannot write it: %s", strerror(errno));
    exit(STATUS_BAD_INPUT);
}

void output_make_room(output *out, size_t size)
{
    if (out->size > 0)
        output_flush(out);
    if (out->capacity - out->size > size)
        return;
    size_t capacity = 2 * out->capacity + size + BLOCK_SIZE;
    char *larger = capacity > out->capacity ? realloc(out->bytes, capacity) : NULL;
    if (!larger) {
        (void)fputs("error: out of memory\n", stderr);
        exit(STATUS_BAD_INPUT);
    }
    out->bytes = larger;
    out->capacity = capacity;
}

void output_close(output *out)
{
    output_flush(out);
    free(out->bytes);
    *out = (output){0};
}

void output_format(output *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (length <= 0)
        return;
    char *room = output_room(out, (size_t)length);
    va_start(values, format);
    out->size += (size_t)vsnprintf(room, (size_t)length + 1, format, values);
    va_end(values);
}

void output_count(output *out, uint64_t value)
{
    char *room = output_room(out, NUMBER_TEXT_SIZE);
    out->size += count_to_text(value, room);
}

void output_float(output *out, float value)
{
    char *room = output_room(out, NUMBER_TEXT_SIZE);
    out->size += float_to_text(value, room);
}

void output_vec3(output *out, hull_vec3 vector)
{
    output_float(out, vector.x);
    output_char(out, ' ');
    output_float(out, vector.y);
    output_char(out, ' ');
    output_float(out, vector.z);
}

character read_character(const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    const character lone_byte = {bytes[0], 1, bytes[0] >= ' ' && bytes[0] <= '~'};
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return lone_byte;

    character found = {.size = 2u + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0)};
    found.code = bytes[0] & (0x7Fu >> found.size);
    for (uint32_t i = 1; i < found.size; i++) {
        if (bytes[i] >> 6 != 2)
            return lone_byte;
        found.code = found.code << 6 | (bytes[i] & 0x3Fu);
    }
    bool is_overlong = found.size > 2 && found.code < (found.size == 3 ? 0x800u : 0x10000u);
    if (is_overlong || found.code > 0x10FFFF || found.code >> 11 == 0xD800 >> 11)
        return lone_byte;
    bool moves_text = (found.code >= 0x2028 && found.code <= 0x202E) ||
                      (found.code >= 0x2066 && found.code <= 0x2069);
    found.is_printable = found.code >= 0xA0 && !moves_text;
    return found;
}

void output_escaped(output *out, const char *text)
{
    for (character next; *text; text += next.size) {
        next = read_character(text);
        for (uint32_t i = 0; i < next.size; i++) {
            if (next.is_printable)
                output_char(out, text[i]);
            else
                output_format(out, "\\x%02X", (uint8_t)text[i]);
        }
    }
}
