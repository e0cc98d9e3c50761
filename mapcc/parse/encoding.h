/* Turns a file's bytes into text, or says what else they are. */
#ifndef MAPCC_PARSE_ENCODING_H
#define MAPCC_PARSE_ENCODING_H

#include <stddef.h>

/* If the bytes are UTF-16 or UTF-32, points `*text` and `*size` at a UTF-8 copy on the heap. */
void convert_wide_text(const char **text, size_t *size);

/* The length of a UTF-8 byte order mark at `text`, or zero. */
size_t byte_order_mark_length(const char *text, size_t size);

/* For a known format that is not .MAP text, a phrase that names it and says what to do. Or NULL. */
const char *name_foreign_format(const char *text, size_t size);

#endif
