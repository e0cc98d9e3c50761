#include "string_pool.h"

#include "heap.h"

#include <string.h>

enum {
    POOL_BLOCK_BYTES = 8192
};

char *pool_string(string_pool *pool, const char *text, size_t length)
{
    if (length >= POOL_BLOCK_BYTES / 4)
        return heap_string(text, length);
    if (length >= pool->room) {
        pool->next = heap_array(POOL_BLOCK_BYTES, 1);
        pool->room = POOL_BLOCK_BYTES;
    }
    char *copy = pool->next;
    memcpy(copy, text, length);
    copy[length] = '\0';
    pool->next += length + 1;
    pool->room -= length + 1;
    return copy;
}
