#include "writer.h"

#include "base/heap.h"

#include <string.h>

void add_section(section_data **sections, uint32_t id, const void *records, size_t count,
                 size_t record_size)
{
    if (count > 0)
        arrput(*sections, ((section_data){id, records, count, record_size}));
}

static uint64_t section_start(uint64_t previous_end)
{
    return (previous_end + HULL_SECTION_ALIGNMENT - 1) / HULL_SECTION_ALIGNMENT *
           HULL_SECTION_ALIGNMENT;
}

uint8_t *write_sections(const section_data *sections, size_t *size)
{
    size_t count = arrlenu(sections);
    size_t table_end = sizeof(hull_file_header) + count * sizeof(hull_file_section);
    uint64_t total = table_end;
    for (size_t i = 0; i < count; i++)
        total = section_start(total) + (uint64_t)sections[i].count * sections[i].record_size;
    if (total > UINT32_MAX)
        return NULL;
    *size = (size_t)total;

    /* The heap aligns to 16; the rest is the caller's to gain by copying. */
    uint8_t *bytes = heap_array(*size, 1);
    hull_file_header *header = (hull_file_header *)(void *)bytes;
    *header =
        (hull_file_header){.version = 1, .size = (uint32_t)total, .section_count = (uint32_t)count};
    memcpy(header->magic, HULL_MAGIC, sizeof header->magic);
    hull_file_section *table = (hull_file_section *)(header + 1);
    size_t end = table_end;
    for (size_t i = 0; i < count; i++) {
        const section_data *section = &sections[i];
        size_t start = (size_t)section_start(end);
        memset(bytes + end, 0, start - end);
        memcpy(bytes + start, section->records, section->count * section->record_size);
        end = start + section->count * section->record_size;
        /* A hull with no packs stays format 1, which earlier runtimes load too. */
        bool is_format_2 = section->id == HULL_SECTION_PACKS || section->id == HULL_SECTION_PACKED;
        header->version = is_format_2 ? 2 : header->version;
        table[i] =
            (hull_file_section){.id = section->id,
                                .flags = section->id < HULL_SECTION_FIRST_OPTIONAL || is_format_2
                                             ? HULL_SECTION_REQUIRED
                                             : 0,
                                .offset = (uint32_t)start,
                                .count = (uint32_t)section->count,
                                .record_size = (uint32_t)section->record_size};
    }
    uint64_t checksum = hull_checksum(bytes + HULL_CHECKSUM_START, *size - HULL_CHECKSUM_START);
    header->checksum[0] = (uint32_t)checksum;
    header->checksum[1] = (uint32_t)(checksum >> 32);
    return bytes;
}
