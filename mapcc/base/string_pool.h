/* Copies many small strings into a few large blocks of the current heap. */
#ifndef MAPCC_BASE_STRING_POOL_H
#define MAPCC_BASE_STRING_POOL_H

#include <stddef.h>

/* Start from {0}. */
typedef struct string_pool {
    char *next;
    size_t room;
} string_pool;

/* Returns a terminated copy, which lasts as long as the heap. */
char *pool_string(string_pool *pool, const char *text, size_t length);

#endif
