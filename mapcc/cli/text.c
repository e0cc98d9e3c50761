#include "cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate_or_exit(void *block, size_t size)
{
    void *resized = realloc(block, size ? size : 1);
    if (!resized) {
        (void)fputs("mapcc: error: out of memory\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
    return resized;
}

void text_append(text_buffer *text, const char *bytes, size_t length)
{
    if (text->capacity - text->length <= length) {
        text->capacity += text->capacity + length + 1;
        text->bytes = allocate_or_exit(text->bytes, text->capacity);
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(text_buffer *text, const char *string)
{
    text_append(text, string, strlen(string));
}
