#include "arena.h"

#include "base/heap.h"

enum {
    BLOCK_BYTES = 16 * 1024
};

struct arena_block {
    arena_block *next;
    size_t size;
    double bytes[];
};

void arena_grow(arena *memory, size_t size)
{
    arena_block **link = memory->top.block ? &memory->top.block->next : &memory->first;
    arena_block *block = *link;
    if (!block || block->size < size) {
        arena_block *rest = block ? block->next : NULL;
        memory->reserved_bytes -= block ? block->size : 0;
        heap_free(block);
        size = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        block = *link = heap_array(1, sizeof *block + size);
        block->next = rest;
        block->size = size;
        memory->reserved_bytes += size;
    }
    memory->top = (arena_mark){block, (char *)block->bytes, (char *)block->bytes + block->size};
}

void arena_free(arena *memory)
{
    while (memory->first) {
        arena_block *next = memory->first->next;
        heap_free(memory->first);
        memory->first = next;
    }
    *memory = (arena){0};
}
