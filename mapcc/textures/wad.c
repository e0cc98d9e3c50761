/* Quake's WAD2, Half-Life's WAD3 and Quake 2's .wal: textures with four mip levels and a palette.
 */
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "finder.h"

#include <string.h>

enum {
    WAD_HEADER_BYTES = 12, /* Magic, the count of lumps and the directory's offset. */
    ENTRY_BYTES = 32,      /* Offset, two sizes, type, compression, padding and name. */
    ENTRY_TYPE = 12,
    ENTRY_COMPRESSION = 13,
    ENTRY_NAME = 16,
    WAD_NAME_BYTES = 16,
    WAL_NAME_BYTES = 32,
    MIP_HEADER_BYTES = 24, /* After the name: width, height and each level's offset. */
    LAST_MIP_OFFSET = 20,

    TYPE_PALETTE = 0x40,
    TYPE_WAD3_TEXTURE = 0x43,
    TYPE_WAD2_TEXTURE = 0x44
};

static const char *read_mip_levels(const char *bytes, size_t size, size_t name_bytes,
                                   found_texture *found)
{
    if (size < name_bytes + MIP_HEADER_BYTES)
        return "its header is cut short";
    const char *header = bytes + name_bytes;
    uint32_t width = read_little_endian(header), height = read_little_endian(header + 4);
    uint64_t offset = read_little_endian(header + 8);
    if (width == 0 || height == 0 || width > UINT16_MAX || height > UINT16_MAX)
        return "its size is not from 1 to 65535";
    found->width = (uint16_t)width;
    found->height = (uint16_t)height;
    if (offset == 0)
        return NULL;
    found->size = (size_t)width * height;
    if (offset + found->size > size)
        return "its texels are cut short";
    found->bytes = (const uint8_t *)bytes + offset;
    /* The palette follows the smallest level and a 16-bit count of colours. */
    uint64_t palette =
        read_little_endian(header + LAST_MIP_OFFSET) + (uint64_t)(width / 8) * (height / 8) + 2;
    if (found->format == TEXTURE_WAD3 && palette + PALETTE_BYTES <= size)
        found->palette = (const uint8_t *)bytes + palette;
    return NULL;
}

const char *read_wal_header(source_file file, found_texture *found)
{
    found->format = TEXTURE_WAL;
    return read_mip_levels(file.text, file.size, WAL_NAME_BYTES, found);
}

static const char *read_lump(texture_finder *finder, uint32_t file, const char *entry,
                             const char *name)
{
    source_file wad = finder->sources->messages->sources[file];
    uint32_t offset = read_little_endian(entry), size = read_little_endian(entry + 4);
    if ((uint64_t)offset + size > wad.size)
        return "it lies past the end of the file";
    found_texture found = {.format = wad.text[3] == '3' ? TEXTURE_WAD3 : TEXTURE_WAD2,
                           .file = file};
    if (entry[ENTRY_TYPE] == TYPE_PALETTE && size == PALETTE_BYTES && !finder->wad_palette)
        finder->wad_palette = (const uint8_t *)wad.text + offset;
    if (entry[ENTRY_TYPE] != (found.format == TEXTURE_WAD3 ? TYPE_WAD3_TEXTURE : TYPE_WAD2_TEXTURE))
        return NULL;
    const char *fault = entry[ENTRY_COMPRESSION] != 0
                            ? "it is compressed"
                            : read_mip_levels(wad.text + offset, size, WAD_NAME_BYTES, &found);
    if (!fault &&
        intern_add(&finder->wad_names, name, strlen(name)) == arrlenu(finder->wad_textures))
        arrput(finder->wad_textures, found);
    return fault;
}

void read_wad(texture_finder *finder, uint32_t file)
{
    diagnostics *messages = finder->sources->messages;
    source_file wad = messages->sources[file];
    source_place place = {.file = file};
    if (wad.size < WAD_HEADER_BYTES ||
        (memcmp(wad.text, "WAD2", 4) != 0 && memcmp(wad.text, "WAD3", 4) != 0)) {
        diagnose(messages, SEVERITY_ERROR, place, "this is not a WAD2 or WAD3 file");
        return;
    }
    uint64_t count = read_little_endian(wad.text + 4), directory = read_little_endian(wad.text + 8);
    if (directory + count * ENTRY_BYTES > wad.size) {
        diagnose(messages, SEVERITY_ERROR, place,
                 "this WAD is damaged: its directory is cut short");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const char *entry = wad.text + directory + i * ENTRY_BYTES;
        char name[WAD_NAME_BYTES + 1] = "";
        memcpy(name, entry + ENTRY_NAME, WAD_NAME_BYTES);
        const char *fault = read_lump(finder, file, entry, lower_text(name));
        if (fault) {
            diagnose(messages, SEVERITY_ERROR, place, "this WAD is damaged at '%s': %s", name,
                     fault);
            return;
        }
    }
}
