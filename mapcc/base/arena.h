/* Memory handed out and taken back like a stack, for recursion that makes many small things. */
#ifndef MAPCC_BASE_ARENA_H
#define MAPCC_BASE_ARENA_H

#include <stddef.h>

typedef struct arena_block arena_block;

typedef struct arena_mark {
    arena_block *block;
    char *next, *end;
} arena_mark;

/* Start from {0}. Copy `top` to mark a place, and assign it back to free all taken since. */
typedef struct arena {
    arena_mark top;
    arena_block *first;
    size_t reserved_bytes;
} arena;

void arena_grow(arena *memory, size_t size);
void arena_free(arena *memory);

/* Not initialised; aligned for doubles. */
static inline void *arena_take(arena *memory, size_t size)
{
    size = (size + sizeof(double) - 1) & ~(sizeof(double) - 1);
    if (!memory->top.block || (size_t)(memory->top.end - memory->top.next) < size)
        arena_grow(memory, size);
    void *taken = memory->top.next;
    memory->top.next += size;
    return taken;
}

#endif
