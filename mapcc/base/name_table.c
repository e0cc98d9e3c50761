#include "name_table.h"

#include "heap.h"

#include <string.h>

enum {
    POOL_BLOCK_BYTES = 8192,
    FIRST_SLOT_COUNT = 256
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

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ (hash >> 32);
}

static uint32_t hash_name(const char *text, size_t length)
{
    uint64_t hash = length;
    uint64_t word = 0;
    if (length >= sizeof word) {
        for (size_t at = 0; at + sizeof word < length; at += sizeof word) {
            memcpy(&word, text + at, sizeof word);
            hash = mix(hash, word);
        }
        memcpy(&word, text + length - sizeof word, sizeof word);
    } else if (length >= sizeof(uint32_t)) {
        uint32_t head, tail;
        memcpy(&head, text, sizeof head);
        memcpy(&tail, text + length - sizeof tail, sizeof tail);
        word = (uint64_t)head << 32 | tail;
    } else {
        for (size_t at = 0; at < length; at++)
            word = word << 8 | (uint8_t)text[at];
    }
    return (uint32_t)mix(mix(hash, word), 0);
}

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *find_slot(const name_table *table, const char *text, size_t length, uint32_t hash)
{
    for (uint32_t probe = hash;; probe++) {
        uint32_t *slot = &table->slots[probe & (table->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const name_entry *entry = &table->entries[*slot - 1];
        if (entry->hash == hash && entry->length == length && !memcmp(entry->text, text, length))
            return slot;
    }
}

static void grow_slots(name_table *table)
{
    heap_free(table->slots);
    table->slot_count = table->slot_count ? table->slot_count * 2 : FIRST_SLOT_COUNT;
    table->slots = heap_zeros(table->slot_count, sizeof *table->slots);
    for (uint32_t i = 0; i < names_count(table); i++) {
        const name_entry *entry = &table->entries[i];
        *find_slot(table, entry->text, entry->length, entry->hash) = i + 1;
    }
}

uint32_t names_add(name_table *table, const char *text, size_t length)
{
    if (names_count(table) >= table->slot_count / 2)
        grow_slots(table);
    uint32_t hash = hash_name(text, length);
    uint32_t *slot = find_slot(table, text, length, hash);
    if (*slot == 0) {
        name_entry entry = {pool_string(&table->pool, text, length), (uint32_t)length, hash};
        arrput(table->entries, entry);
        *slot = names_count(table);
    }
    return *slot - 1;
}

uint32_t names_find(const name_table *table, const char *text, size_t length)
{
    if (table->slot_count == 0)
        return NAME_ABSENT;
    uint32_t slot = *find_slot(table, text, length, hash_name(text, length));
    return slot ? slot - 1 : NAME_ABSENT;
}

uint32_t names_count(const name_table *table)
{
    return (uint32_t)arrlenu(table->entries);
}

char lower_ascii(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool starts_ignoring_case(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (lower_ascii(*text) != lower_ascii(*prefix))
            return false;
    return true;
}

bool same_ignoring_case(const char *a, const char *b)
{
    return starts_ignoring_case(a, b) && a[strlen(b)] == '\0';
}

bool ends_ignoring_case(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && starts_ignoring_case(text + length - suffix_length, suffix);
}

bool matches_pattern(const char *pattern, const char *text)
{
    /* Only the latest star ever needs to take more, so there is no recursion. */
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        const char *letter = pattern[0] == '\\' && pattern[1] ? pattern + 1 : pattern;
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*pattern == '?' || lower_ascii(*letter) == lower_ascii(*text)) {
            pattern = letter + 1;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
