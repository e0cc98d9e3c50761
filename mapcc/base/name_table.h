/* Numbers byte strings in the order in which they are first seen.
 *
 * stb_ds's string map would need each key terminated, which text in place is not, and it reseeds
 * from a global, which threads that parse at once would race on. */
#ifndef MAPCC_READ_NAME_TABLE_H
#define MAPCC_READ_NAME_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NAME_ABSENT 0xFFFFFFFFu

/* Hands out small strings from large blocks. Start from {0}. */
typedef struct string_pool {
    char *next;
    size_t room;
} string_pool;

/* Returns a terminated copy, which lasts as long as the heap. */
char *pool_string(string_pool *pool, const char *text, size_t length);

typedef struct name_entry {
    const char *text; /* Terminated. */
    uint32_t length, hash;
} name_entry;

/* Start from {0}. */
typedef struct name_table {
    name_entry *entries; /* stb_ds array. */
    uint32_t *slots;     /* An entry's index plus one, or zero. */
    uint32_t slot_count;
    string_pool pool;
} name_table;

/* Returns the name's number. A new name gets the count of those before it. */
uint32_t names_add(name_table *table, const char *text, size_t length);
uint32_t names_find(const name_table *table, const char *text, size_t length);
uint32_t names_count(const name_table *table);

/* Case is folded in ASCII only, so the locale has no say. */
char lower_ascii(char letter);
bool same_ignoring_case(const char *a, const char *b);
bool starts_ignoring_case(const char *text, const char *prefix);
bool ends_ignoring_case(const char *text, const char *suffix);

/* `*` is any run of bytes, `?` any one, and a backslash makes the next plain. Ignores case. */
bool matches_pattern(const char *pattern, const char *text);

#endif
