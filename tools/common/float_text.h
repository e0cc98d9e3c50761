/* Floats as decimal text that reads back to the same bits. Writing is much faster than printf. */
#ifndef TOOLS_FLOAT_TEXT_H
#define TOOLS_FLOAT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NUMBER_TEXT_SIZE 32

/* Each writes fewer than NUMBER_TEXT_SIZE bytes, with no NUL, and returns their count. A finite
 * float is a JSON number, and also survives being read as a double first. Zero has no sign. */
size_t float_to_text(float value, char *text);
size_t count_to_text(uint64_t value, char *text);

/* Reads all of a string as the nearest float; "nan" and "inf" are numbers too. */
bool float_from_text(const char *text, float *value);
/* Reads all of a string as a whole number, in decimal or as 0x hexadecimal. */
bool count_from_text(const char *text, uint32_t *value);

#endif
