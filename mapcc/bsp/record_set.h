/* Numbers distinct records in the order that they are first seen. Unlike stb_ds's maps it touches
 * no global seed, so tasks may each have one, and it leaves the records ready for a section. */
#ifndef MAPCC_BSP_RECORD_SET_H
#define MAPCC_BSP_RECORD_SET_H

#include <stddef.h>
#include <stdint.h>

/* Start with only the size set. It must be a multiple of 4, with no padding. */
typedef struct record_set {
    size_t record_size;
    char *records;
    uint32_t count;
    uint32_t *slots; /* A record's number plus one, or zero. */
    size_t slot_count;
} record_set;

uint32_t record_set_add(record_set *set, const void *record);

/* Returns the records, on the heap, and frees the rest. Only `count` may be read afterwards. */
void *record_set_finish(record_set *set);

#endif
