#include "intern.h"

#include "heap.h"

#include <string.h>

enum {
    FIRST_SLOT_COUNT = 256 /* A power of two. */
};

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ (hash >> 32);
}

/* A word at a time. The last word overlaps the one before it, so no bytes are left over. */
static uint32_t hash_bytes(const char *bytes, size_t size)
{
    uint64_t hash = size;
    uint64_t word = 0;
    if (size >= sizeof word) {
        for (size_t at = 0; at + sizeof word < size; at += sizeof word) {
            memcpy(&word, bytes + at, sizeof word);
            hash = mix(hash, word);
        }
        memcpy(&word, bytes + size - sizeof word, sizeof word);
    } else if (size >= sizeof(uint32_t)) {
        uint32_t head, tail;
        memcpy(&head, bytes, sizeof head);
        memcpy(&tail, bytes + size - sizeof tail, sizeof tail);
        word = (uint64_t)head << 32 | tail;
    } else {
        for (size_t at = 0; at < size; at++)
            word = word << 8 | (uint8_t)bytes[at];
    }
    return (uint32_t)mix(mix(hash, word), 0);
}

size_t intern_key_size(const intern_table *table, uint32_t number)
{
    if (table->record_size)
        return table->record_size;
    size_t end = number + 1 < table->count ? table->starts[number + 1] : arrlenu(table->keys);
    return end - table->starts[number] - 1;
}

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *find_slot(const intern_table *table, const void *key, size_t size)
{
    for (size_t probe = hash_bytes(key, size);; probe++) {
        uint32_t *slot = &table->slots[probe & (table->slot_count - 1)];
        if (*slot == 0 || (intern_key_size(table, *slot - 1) == size &&
                           memcmp(intern_key(table, *slot - 1), key, size) == 0))
            return slot;
    }
}

static void grow_slots(intern_table *table)
{
    heap_free(table->slots);
    table->slot_count = table->slot_count ? table->slot_count * 2 : FIRST_SLOT_COUNT;
    table->slots = heap_zeros(table->slot_count, sizeof *table->slots);
    for (uint32_t i = 0; i < table->count; i++)
        *find_slot(table, intern_key(table, i), intern_key_size(table, i)) = i + 1;
}

static void store_key(intern_table *table, const void *key, size_t size)
{
    if (table->record_size) {
        memcpy(arraddnptr(table->keys, size), key, size);
        return;
    }
    arrput(table->starts, arrlenu(table->keys));
    char *copy = arraddnptr(table->keys, size + 1);
    memcpy(copy, key, size);
    copy[size] = '\0';
}

uint32_t intern_add(intern_table *table, const void *key, size_t size)
{
    if (table->count >= table->slot_count / 2)
        grow_slots(table);
    uint32_t *slot = find_slot(table, key, size);
    if (*slot == 0) {
        store_key(table, key, size);
        *slot = ++table->count;
    }
    return *slot - 1;
}

uint32_t intern_find(const intern_table *table, const void *key, size_t size)
{
    uint32_t slot = table->count > 0 ? *find_slot(table, key, size) : 0;
    return slot ? slot - 1 : INTERN_ABSENT;
}

char *intern_finish(intern_table *table)
{
    heap_free(table->slots);
    arrfree(table->starts);
    return table->keys;
}

void intern_free(intern_table *table)
{
    char *keys = intern_finish(table);
    arrfree(keys);
}
