#include "float_text.h"

#include "src/base/vector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* All are exact as doubles. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                       1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

size_t count_to_text(uint64_t value, char *text)
{
    size_t length = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        length++;
    for (size_t i = length; i-- > 0; value /= 10)
        text[i] = (char)('0' + value % 10);
    return length;
}

/* Writes digits / 10^decimals, without trailing zeros. */
static size_t decimal_to_text(uint64_t digits, size_t decimals, char *text)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    if (decimals == 0)
        return count_to_text(digits, text);

    size_t length = decimals + 2;
    while ((double)digits >= powers_of_ten[length - 1])
        length++;
    size_t point = length - decimals - 1;
    text[point] = '.';
    for (size_t i = length; i-- > 0;) {
        if (i == point)
            continue;
        text[i] = (char)('0' + digits % 10);
        digits /= 10;
    }
    return length;
}

static float float_below(float positive)
{
    uint32_t bits;
    memcpy(&bits, &positive, sizeof bits);
    bits--;
    memcpy(&positive, &bits, sizeof bits);
    return positive;
}

/* Nine digits always tell floats apart. Drop them while the text stays nearest to this one. */
static size_t short_decimal_to_text(float positive, char *text)
{
    double value = positive;
    size_t decimals = 0;
    while (value * powers_of_ten[decimals] < 1e8)
        decimals++;

    /* Just under half the narrower gap, to leave room for the rounding here and in a reader. */
    double reach = (value - float_below(positive)) * 0.4999;
    for (; decimals > 0; decimals--) {
        double scale = powers_of_ten[decimals - 1];
        double scaled = value * scale;
        if (fabs((double)(int64_t)(scaled + 0.5) - scaled) >= reach * scale)
            break;
    }
    return decimal_to_text((uint64_t)(value * powers_of_ten[decimals] + 0.5), decimals, text);
}

size_t float_to_text(float value, char *text)
{
    float size = fabsf(value);
    if (!(size < 1e8f) || (size < 1e-7f && size != 0))
        return (size_t)snprintf(text, NUMBER_TEXT_BYTES, "%.9g", (double)value);

    size_t sign = value < 0;
    text[0] = '-';
    if (size == (float)(uint32_t)size)
        return sign + count_to_text((uint32_t)size, text + sign);
    /* Multiples of the tolerance are written in full, so that a skin reads as .03125 anywhere. */
    if (size * 64 == (float)(uint32_t)(size * 64))
        return sign + decimal_to_text((uint64_t)((double)size * 1e6), 6, text + sign);
    return sign + short_decimal_to_text(size, text + sign);
}

void output_count(output *out, uint64_t value)
{
    char *room = output_room(out, NUMBER_TEXT_BYTES);
    out->size += count_to_text(value, room);
}

void output_float(output *out, float value)
{
    char *room = output_room(out, NUMBER_TEXT_BYTES);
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

bool float_from_text(const char *text, float *value)
{
    char *end;
    *value = strtof(text, &end);
    return end != text && *end == '\0';
}
