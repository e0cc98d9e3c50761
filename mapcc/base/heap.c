#include "heap.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Four words, so that the block after it keeps malloc's alignment. */
typedef struct block_header {
    struct block_header *previous, *next;
    size_t size;
    size_t padding;
} block_header;

struct heap {
    block_header blocks; /* The sentinel of a ring. */
    size_t limit, used, peak;
    atomic_flag busy; /* Held for a few instructions, so spinning is enough. */
};

typedef struct heap_frame {
    heap *owner;
    jmp_buf escape;
} heap_frame;

/* stb_ds passes its allocator no context, so the heap has to be found through the thread. */
static _Thread_local heap_frame *current_frame;

static void lock_heap(heap *owner)
{
    while (atomic_flag_test_and_set_explicit(&owner->busy, memory_order_acquire)) {
    }
}

static void unlock_heap(heap *owner)
{
    atomic_flag_clear_explicit(&owner->busy, memory_order_release);
}

static void attach(heap *owner, block_header *header)
{
    lock_heap(owner);
    header->previous = &owner->blocks;
    header->next = owner->blocks.next;
    header->next->previous = header;
    owner->blocks.next = header;
    owner->used += header->size;
    if (owner->used > owner->peak)
        owner->peak = owner->used;
    unlock_heap(owner);
}

static void detach(heap *owner, block_header *header)
{
    lock_heap(owner);
    header->previous->next = header->next;
    header->next->previous = header->previous;
    owner->used -= header->size;
    unlock_heap(owner);
}

static bool has_room(heap *owner, size_t size)
{
    if (size > SIZE_MAX / 2)
        return false;
    lock_heap(owner);
    bool room = owner->limit == 0 || owner->used + size <= owner->limit;
    unlock_heap(owner);
    return room;
}

heap *heap_open(size_t limit)
{
    heap *owner = calloc(1, sizeof *owner);
    if (!owner)
        return NULL;
    owner->blocks.previous = owner->blocks.next = &owner->blocks;
    owner->limit = limit;
    atomic_flag_clear(&owner->busy);
    return owner;
}

void heap_close(heap *owner)
{
    if (!owner)
        return;
    for (block_header *header = owner->blocks.next; header != &owner->blocks;) {
        block_header *next = header->next;
        free(header);
        header = next;
    }
    free(owner);
}

size_t heap_peak(const heap *owner)
{
    return owner->peak;
}

bool heap_run(heap *owner, void (*work)(void *context), void *context)
{
    heap_frame *const outer = current_frame;
    heap_frame frame = {.owner = owner};
    current_frame = &frame;
    if (setjmp(frame.escape) != 0) {
        current_frame = outer;
        return false;
    }
    work(context);
    current_frame = outer;
    return true;
}

heap *heap_current(void)
{
    return current_frame->owner;
}

_Noreturn void heap_exhausted(void)
{
    longjmp(current_frame->escape, 1);
}

void *heap_resize(void *block, size_t size)
{
    heap *owner = heap_current();
    block_header *old = block ? (block_header *)block - 1 : NULL;
    if (old)
        detach(owner, old);
    block_header *header = has_room(owner, size) ? realloc(old, sizeof *header + size) : NULL;
    if (!header) {
        if (old)
            attach(owner, old);
        heap_exhausted();
    }
    header->size = size;
    attach(owner, header);
    return header + 1;
}

void *heap_array(size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / size)
        heap_exhausted();
    return heap_resize(NULL, count * size);
}

void *heap_zeros(size_t count, size_t size)
{
    return memset(heap_array(count, size), 0, count * size);
}

char *heap_string(const char *text, size_t length)
{
    char *copy = heap_array(length + 1, 1);
    if (length > 0)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void heap_free(void *block)
{
    if (!block)
        return;
    block_header *header = (block_header *)block - 1;
    detach(heap_current(), header);
    free(header);
}

void append_listed(char **list, const char *separator, const char *item)
{
    if (*list) {
        arrsetlen(*list, arrlenu(*list) - 1);
        for (; *separator; separator++)
            arrput(*list, *separator);
    }
    memcpy(arraddnptr(*list, strlen(item) + 1), item, strlen(item) + 1);
}
