/* Lays sections out as a hull file. */
#ifndef MAPCC_BAKE_WRITER_H
#define MAPCC_BAKE_WRITER_H

#include "src/file/format.h"

typedef struct section_data {
    uint32_t id;
    const void *records; /* Borrowed until the file is written. */
    size_t count, record_size;
} section_data;

/* Appends to the stb_ds array `*sections`. An empty section is left out. */
void add_section(section_data **sections, uint32_t id, const void *records, size_t count,
                 size_t record_size);

/* For a stb_ds array. */
#define ADD_ARRAY(sections, name, array)                                                           \
    add_section(sections, HULL_SECTION_##name, array, arrlenu(array), sizeof *(array))

/* Returns the file, on the heap, or NULL if it would pass 4 GB. */
uint8_t *write_sections(const section_data *sections, size_t *size);

#endif
