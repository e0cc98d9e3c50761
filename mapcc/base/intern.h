/* Interning: a hash table that numbers distinct keys in the order in which they are first seen. To
 * map keys to values, keep an array beside it. It lives on the current heap.
 *
 * stb_ds's maps are of no use here: each new one changes a global seed, on which compiles that run
 * at the same time would race. */
#ifndef MAPCC_BASE_INTERN_H
#define MAPCC_BASE_INTERN_H

#include <stddef.h>
#include <stdint.h>

#define INTERN_ABSENT 0xFFFFFFFFu

/* Start from {0} for keys of any size, which are each stored with a NUL after them. Or set only
 * `record_size`, for keys that all have that size: `keys` is then a plain array of them. */
typedef struct intern_table {
    size_t record_size;
    char *keys;      /* stb_ds array: the keys in order, back to back. */
    size_t *starts;  /* stb_ds array: where each key starts in `keys`. Records need none. */
    uint32_t *slots; /* A key's number plus one, or zero. At most half are in use. */
    size_t slot_count;
    uint32_t count;
} intern_table;

/* Returns the key's number. A new key is copied, and gets the count of those before it. Keys are
 * compared as bytes, so a struct must have no padding. */
uint32_t intern_add(intern_table *table, const void *key, size_t size);
/* Returns the key's number, or INTERN_ABSENT. */
uint32_t intern_find(const intern_table *table, const void *key, size_t size);

/* The table's copy of a key, which may move when another is added. */
static inline const char *intern_key(const intern_table *table, uint32_t number)
{
    return table->keys + (table->record_size ? number * table->record_size : table->starts[number]);
}

size_t intern_key_size(const intern_table *table, uint32_t number);

/* Frees all but `keys`, and returns that array. Only `count` may be read afterwards. */
char *intern_finish(intern_table *table);
void intern_free(intern_table *table);

#endif
