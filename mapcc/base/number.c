#include "src/base/vector.h"

#include "number.h"

#include <string.h>

enum {
    WORD_DIGITS = 19,     /* Always fit in 64 bits. */
    MAX_EXACT_POWER = 22, /* The largest power of ten that a double holds exactly. */
    /* No double, nor any midpoint of two, has more digits. Later ones can only break a tie. */
    DECIDING_DIGITS = 780,
    LEAST_MAGNITUDE = -299,
    GREATEST_MAGNITUDE = 310,
    /* Quotients are found to this many bits, with the lowest set if there is a remainder. Turning
     * one into a double then rounds as the exact value would. */
    QUOTIENT_BITS = 58,
    BIG_LIMBS = 120 /* Holds ten to the (DECIDING_DIGITS - LEAST_MAGNITUDE), and a quotient more. */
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

typedef struct big_number {
    uint32_t limbs[BIG_LIMBS];
    size_t count;
} big_number;

static void big_multiply_add(big_number *number, uint32_t factor, uint32_t addend)
{
    uint64_t carry = addend;
    for (size_t i = 0; i < number->count; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry)
        number->limbs[number->count++] = (uint32_t)carry;
}

static int big_bit_length(const big_number *number)
{
    int bits = ((int)number->count - 1) * 32;
    for (uint32_t top = number->limbs[number->count - 1]; top; top >>= 1)
        bits++;
    return bits;
}

static void big_shift_left(big_number *number, int bits)
{
    for (; bits > 0; bits -= 31)
        big_multiply_add(number, 1u << (bits < 31 ? bits : 31), 0);
}

static bool big_less(const big_number *a, const big_number *b)
{
    if (a->count != b->count)
        return a->count < b->count;
    for (size_t i = a->count; i-- > 0;)
        if (a->limbs[i] != b->limbs[i])
            return a->limbs[i] < b->limbs[i];
    return false;
}

static void big_subtract(big_number *from, const big_number *amount)
{
    uint64_t borrow = 0;
    for (size_t i = 0; i < from->count; i++) {
        uint64_t taken = borrow + (i < amount->count ? amount->limbs[i] : 0);
        borrow = from->limbs[i] < taken;
        from->limbs[i] -= (uint32_t)taken;
    }
    while (from->count > 0 && from->limbs[from->count - 1] == 0)
        from->count--;
}

/* Long division, a bit at a time. Maps almost never need it. */
static double convert_exactly(const decimal *number)
{
    big_number top = {.count = 0}, bottom = {.limbs = {1}, .count = 1};
    int64_t taken = 0;
    bool inexact = false;
    for (const char *at = number->first; at < number->last; at++) {
        if (*at == '.')
            continue;
        if (taken < DECIDING_DIGITS) {
            big_multiply_add(&top, 10, (uint32_t)(*at - '0'));
            taken += top.count > 0;
        } else {
            inexact |= *at != '0';
        }
    }
    if (top.count == 0)
        return 0;
    int64_t exponent = number->exponent + number->significant - taken;
    for (int64_t i = exponent < 0 ? -exponent : exponent; i > 0; i--)
        big_multiply_add(exponent < 0 ? &bottom : &top, 10, 0);

    int shift = big_bit_length(&top) - big_bit_length(&bottom);
    big_shift_left(shift < 0 ? &top : &bottom, shift < 0 ? -shift : shift);
    int64_t quotient = 0;
    for (int bit = 0; bit < QUOTIENT_BITS; bit++) {
        quotient *= 2;
        if (!big_less(&top, &bottom)) {
            big_subtract(&top, &bottom);
            quotient++;
        }
        big_shift_left(&top, 1);
    }
    return ldexp((double)(quotient | (inexact || top.count > 0)), shift - QUOTIENT_BITS + 1);
}

/* word / 10^places, for the 17 digits that editors write. Division in double comes within a few
 * dozen units of the quotient, so the remainder is small and its low 64 bits are all of it. */
static bool divide_word(uint64_t word, int places, double *value)
{
    int64_t fives = (int64_t)(powers_of_ten[places] / (double)(1 << places));
    int magnitude;
    double fraction = frexp((double)word / (double)fives, &magnitude);
    int shift = QUOTIENT_BITS - magnitude;
    if (shift < 0 || shift >= 64)
        return false;
    int64_t quotient = (int64_t)(fraction * (double)(1ull << QUOTIENT_BITS));
    int64_t remainder = (int64_t)((word << shift) - (uint64_t)quotient * (uint64_t)fives);
    quotient += remainder / fives - (remainder % fives < 0);
    quotient |= remainder % fives != 0;
    *value = (double)quotient / (double)(1ull << shift) / (double)(1 << places);
    return true;
}

static double convert(const decimal *number)
{
    int64_t magnitude = number->significant + number->exponent;
    if (number->significant == 0 || magnitude < LEAST_MAGNITUDE)
        return 0;
    if (magnitude > GREATEST_MAGNITUDE)
        return INFINITY;
    int64_t power = number->exponent < 0 ? -number->exponent : number->exponent;
    if (number->significant <= WORD_DIGITS && power <= MAX_EXACT_POWER) {
        /* Both operands are exact, so one operation rounds correctly. */
        if (number->word <= 1ull << DBL_MANT_DIG)
            return number->exponent < 0 ? (double)number->word / powers_of_ten[power]
                                        : (double)number->word * powers_of_ten[power];
        double value;
        if (number->exponent < 0 && divide_word(number->word, (int)power, &value))
            return value;
    }
    return convert_exactly(number);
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
