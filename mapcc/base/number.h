/* Numbers as decimal text, in the same way in any locale. Reading rounds correctly. */
#ifndef MAPCC_BASE_NUMBER_H
#define MAPCC_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* Reads [sign] digits [. digits] [e [sign] digits], and returns the byte after it, or NULL if no
 * number starts here. Too large a number gives infinity; one below 1e-300 gives zero. */
const char *number_read(const char *text, const char *end, double *value);

/* Reads a key's value as finite numbers with blanks between. Returns how many there are, or zero if
 * it holds more than `capacity` or anything else. */
size_t number_read_list(const char *text, double *values, size_t capacity);

/* Reads all of a string as a whole number, in decimal or as 0x hexadecimal. */
bool count_from_text(const char *text, uint32_t *value);

/* Four bytes of a binary file. */
uint32_t read_little_endian(const char *bytes);

enum {
    NUMBER_TEXT_BYTES = 32
};

/* Writes a number within 1e12 to six decimals, less trailing zeros. Returns the length. */
size_t number_write(double value, char text[NUMBER_TEXT_BYTES]);

#endif
