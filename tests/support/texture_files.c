#include "texture_files.h"

#include <stdlib.h>
#include <string.h>

static file_bytes make_zeros(size_t size)
{
    file_bytes file = {calloc(size + 1, 1), size};
    if (!file.bytes)
        abort();
    return file;
}

/* The size, the offsets and the four levels. Returns where they end. */
static uint32_t put_mip_levels(char *start, uint32_t name_bytes, uint32_t at, uint32_t width,
                               uint32_t height)
{
    uint32_t header[6] = {width, height};
    for (uint32_t level = 0; level < 4; level++) {
        header[2 + level] = at;
        memset(start + at, 1, (size_t)(width >> level) * (height >> level));
        at += (width >> level) * (height >> level);
    }
    start[header[2]] = (char)0xFF;
    memcpy(start + name_bytes, header, sizeof header);
    return at;
}

file_bytes make_wad(char version, const char *name, uint32_t width, uint32_t height)
{
    uint32_t lump_size = 40 + width * height * 85 / 64 + 2 + 768 + 2, directory = 12 + lump_size;
    file_bytes file = make_zeros((size_t)directory + 32);
    memcpy(file.bytes, (char[]){'W', 'A', 'D', version}, 4);
    memcpy(file.bytes + 4, (uint32_t[]){1, directory}, 8);
    char *palette = file.bytes + 12 + put_mip_levels(file.bytes + 12, 16, 40, width, height) + 2;
    palette[3] = (char)0xFF;
    memcpy(file.bytes + directory,
           (uint32_t[]){12, lump_size, lump_size, version == '3' ? 0x43 : 0x44}, 16);
    memcpy(file.bytes + directory + 16, name, strlen(name) + 1);
    return file;
}

file_bytes make_wal(uint32_t width, uint32_t height)
{
    file_bytes file = make_zeros(100 + (size_t)width * height * 85 / 64);
    put_mip_levels(file.bytes, 32, 100, width, height);
    return file;
}

file_bytes make_tga(uint32_t width, uint32_t height)
{
    file_bytes file = make_zeros(18 + 3 * (size_t)width * height);
    file.bytes[2] = 2; /* Colours with no palette, not compressed. */
    memcpy(file.bytes + 12, (uint16_t[]){(uint16_t)width, (uint16_t)height, 24}, 6);
    for (size_t i = 18; i < file.size; i += 3)
        file.bytes[i] = (char)0xFF;
    return file;
}
