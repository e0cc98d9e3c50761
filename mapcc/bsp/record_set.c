#include "record_set.h"

#include "base/heap.h"

#include <string.h>

enum {
    FIRST_SLOT_COUNT = 1024
};

/* The slot that holds the record, or the empty one where it belongs. */
static uint32_t *find_slot(const record_set *set, const char *record)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < set->record_size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, record + i, sizeof word);
        hash = ((hash ^ hash >> 29) + word) * 0x9E3779B97F4A7C15u;
    }
    for (size_t slot = (size_t)(hash >> 32);; slot++) {
        uint32_t *found = &set->slots[slot & (set->slot_count - 1)];
        if (*found == 0 ||
            memcmp(set->records + (*found - 1) * set->record_size, record, set->record_size) == 0)
            return found;
    }
}

static void grow_set(record_set *set)
{
    set->slot_count = set->slot_count > 0 ? 2 * set->slot_count : FIRST_SLOT_COUNT;
    heap_free(set->slots);
    set->slots = heap_zeros(set->slot_count, sizeof *set->slots);
    set->records = heap_resize(set->records, set->slot_count / 2 * set->record_size);
    for (uint32_t i = 0; i < set->count; i++)
        *find_slot(set, set->records + i * set->record_size) = i + 1;
}

uint32_t record_set_add(record_set *set, const void *record)
{
    if (set->count == set->slot_count / 2)
        grow_set(set);
    uint32_t *slot = find_slot(set, record);
    if (*slot == 0) {
        memcpy(set->records + set->count * set->record_size, record, set->record_size);
        *slot = ++set->count;
    }
    return *slot - 1;
}

void *record_set_finish(record_set *set)
{
    heap_free(set->slots);
    return set->records;
}
