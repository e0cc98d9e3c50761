#include "src/base/vector.h"

#include "number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_DIGITS = 19,     /* Always fit in 64 bits. */
    MAX_EXACT_POWER = 22, /* The largest power of ten that a double holds exactly. */
    /* No double, nor any midpoint of two, has more digits. Later ones can only break a tie. */
    DECIDING_DIGITS = 780,
    LEAST_MAGNITUDE = -299,
    GREATEST_MAGNITUDE = 310
};

static const double powers_of_ten[MAX_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* The digits of a number, without regard to its point, times ten to `exponent`. */
typedef struct decimal {
    const char *first, *last;
    uint64_t word;       /* The digits' value, if they fit. */
    int64_t significant; /* Digits from the first that is not zero. */
    int64_t exponent;
} decimal;

/* strtod takes the locale's decimal point and needs a terminated string. So it is given a copy with
 * no point: 12.5e3 becomes 125e2. */
static double convert_with_strtod(const decimal *number)
{
    char text[DECIDING_DIGITS + sizeof "1e-2147483648"];
    int length = 0;
    for (const char *at = number->first; at < number->last && length <= DECIDING_DIGITS; at++) {
        /* Of the digits past the deciding ones, the first that is not zero stands for all. */
        bool skips_zero = length == 0 || length == DECIDING_DIGITS;
        if (*at != '.' && !(*at == '0' && skips_zero))
            text[length++] = *at;
    }
    int exponent = (int)(number->exponent + number->significant - length);
    (void)snprintf(text + length, sizeof text - (size_t)length, "e%d", exponent);
    return strtod(text, NULL);
}

static double convert(const decimal *number)
{
    int64_t magnitude = number->significant + number->exponent;
    if (number->significant == 0 || magnitude < LEAST_MAGNITUDE)
        return 0;
    if (magnitude > GREATEST_MAGNITUDE)
        return INFINITY;
    int64_t power = number->exponent < 0 ? -number->exponent : number->exponent;
    /* If both operands are exact, one operation rounds correctly (Clinger, 1990). Most numbers are
     * this short, and strtod for all of them would add a tenth to a Quake 3 map's --no-bsp
     * compile. */
    if (number->significant <= WORD_DIGITS && number->word <= 1ull << DBL_MANT_DIG &&
        power <= MAX_EXACT_POWER)
        return number->exponent < 0 ? (double)number->word / powers_of_ten[power]
                                    : (double)number->word * powers_of_ten[power];
    return convert_with_strtod(number);
}

static const char *read_digits(const char *at, const char *end, decimal *number)
{
    if (number->significant == 0)
        while (at < end && *at == '0')
            at++;
    const char *first = at;
    uint64_t word = number->word;
    for (; at < end && is_digit(*at); at++)
        word = word * 10 + (uint64_t)(*at - '0');
    number->word = word;
    number->significant += at - first;
    return at;
}

static const char *read_exponent(const char *at, const char *end, decimal *number)
{
    if (at == end || (*at != 'e' && *at != 'E'))
        return at;
    const char *digit = at + 1;
    bool negative = digit < end && *digit == '-';
    digit += digit < end && (*digit == '-' || *digit == '+');
    if (digit == end || !is_digit(*digit))
        return at;
    int64_t exponent = 0;
    for (; digit < end && is_digit(*digit); digit++)
        if (exponent <= UINT32_MAX)
            exponent = exponent * 10 + (*digit - '0');
    number->exponent += negative ? -exponent : exponent;
    return digit;
}

const char *number_read(const char *text, const char *end, double *value)
{
    bool negative = text < end && *text == '-';
    decimal number = {.first = text + (text < end && (*text == '-' || *text == '+'))};
    const char *at = read_digits(number.first, end, &number);
    bool has_point = at < end && *at == '.';
    if (has_point) {
        const char *fraction = at + 1;
        at = read_digits(fraction, end, &number);
        number.exponent = fraction - at;
    }
    if (at - number.first == has_point)
        return NULL;
    number.last = at;
    at = read_exponent(at, end, &number);
    double size = convert(&number);
    *value = negative ? -size : size;
    return at;
}

size_t number_read_list(const char *text, double *values, size_t capacity)
{
    static const char blanks[] = " \t\r\n";
    const char *end = text + strlen(text);
    size_t count = 0;
    for (text += strspn(text, blanks); text < end; text += strspn(text, blanks)) {
        if (count == capacity)
            return 0;
        text = number_read(text, end, &values[count]);
        if (!text || fabs(values[count++]) > DBL_MAX || !strchr(blanks, *text))
            return 0;
    }
    return count;
}

bool count_from_text(const char *text, uint32_t *value)
{
    if (!is_digit(text[0]))
        return false;
    bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    char *end;
    unsigned long long number = strtoull(text, &end, is_hex ? 16 : 10);
    if (*end != '\0' || number > UINT32_MAX)
        return false;
    *value = (uint32_t)number;
    return true;
}

size_t number_write(double value, char text[NUMBER_TEXT_BYTES])
{
    enum {
        DECIMALS = 6
    };
    uint64_t units = (uint64_t)(fabs(value) * powers_of_ten[DECIMALS] + 0.5);
    bool negative = value < 0 && units != 0;
    char reversed[NUMBER_TEXT_BYTES];
    size_t length = 0;
    for (int place = 0; place <= DECIMALS || units != 0; place++, units /= 10) {
        if (place == DECIMALS && length > 0)
            reversed[length++] = '.';
        if (place >= DECIMALS || length > 0 || units % 10 != 0)
            reversed[length++] = (char)('0' + units % 10);
    }
    if (negative)
        reversed[length++] = '-';
    for (size_t i = 0; i < length; i++)
        text[i] = reversed[length - 1 - i];
    text[length] = '\0';
    return length;
}

uint32_t read_little_endian(const char *bytes)
{
    uint32_t value = 0;
    for (int i = 3; i >= 0; i--)
        value = value << 8 | (uint8_t)bytes[i];
    return value;
}
