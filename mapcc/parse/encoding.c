#include "encoding.h"

#include "base/heap.h"
#include "src/file/format.h"

#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT_CHARACTER = 0xFFFD,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_COUNT = 0x400,
    FIRST_PAIRED_CODE = 0x10000,
    LAST_CODE = 0x10FFFF,
    SNIFFED_UNITS = 8
};

typedef struct wide_encoding {
    size_t unit_size;
    bool big_endian;
} wide_encoding;

static uint32_t unit_at(const char *text, size_t index, wide_encoding encoding)
{
    const char *unit = text + index * encoding.unit_size;
    uint32_t value = 0;
    for (size_t i = 0; i < encoding.unit_size; i++)
        value = value << 8 | (uint8_t)unit[encoding.big_endian ? i : encoding.unit_size - 1 - i];
    return value;
}

/* Without a mark, wide text shows itself by starting with plain ASCII in wide units. */
static bool is_encoded_as(const char *text, size_t size, wide_encoding encoding)
{
    if (size >= encoding.unit_size && unit_at(text, 0, encoding) == BYTE_ORDER_MARK)
        return true;
    if (size < SNIFFED_UNITS * encoding.unit_size)
        return false;
    for (size_t i = 0; i < SNIFFED_UNITS; i++) {
        uint32_t unit = unit_at(text, i, encoding);
        if ((unit < ' ' || unit > '~') && unit != '\t' && unit != '\r' && unit != '\n')
            return false;
    }
    return true;
}

static char *put_utf8(char *out, uint32_t code)
{
    static const uint8_t lead_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= FIRST_PAIRED_CODE);
    *out++ = (char)(lead_bits[following] | code >> (6 * following));
    while (following-- > 0)
        *out++ = (char)(0x80 | (code >> (6 * following) & 0x3F));
    return out;
}

static void convert(const char **text, size_t *size, wide_encoding encoding)
{
    size_t count = *size / encoding.unit_size;
    char *copy = heap_array(count, encoding.unit_size == 2 ? 3 : 4), *out = copy;
    for (size_t i = unit_at(*text, 0, encoding) == BYTE_ORDER_MARK; i < count; i++) {
        uint32_t code = unit_at(*text, i, encoding);
        if (code - HIGH_SURROGATE < SURROGATE_COUNT && i + 1 < count) {
            uint32_t low = unit_at(*text, i + 1, encoding) - LOW_SURROGATE;
            if (low < SURROGATE_COUNT) {
                code = FIRST_PAIRED_CODE + (code - HIGH_SURROGATE) * SURROGATE_COUNT + low;
                i++;
            }
        }
        bool valid = code <= LAST_CODE && code - HIGH_SURROGATE >= 2 * SURROGATE_COUNT;
        out = put_utf8(out, valid ? code : REPLACEMENT_CHARACTER);
    }
    *size = (size_t)(out - copy);
    *text = heap_resize(copy, *size);
}

void convert_wide_text(const char **text, size_t *size)
{
    /* UTF-32's little-endian mark starts with UTF-16's, so it is tried first. */
    static const wide_encoding encodings[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        if (is_encoded_as(*text, *size, encodings[i])) {
            convert(text, size, encodings[i]);
            return;
        }
    }
}

size_t byte_order_mark_length(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

#define SIGNATURE(offset, bytes, phrase)                                                           \
    {                                                                                              \
        offset, sizeof(bytes) - 1, bytes, phrase                                                   \
    }
#define COMPILED_BSP "a compiled .bsp; give the .map that it was made from"
#define SOURCE_VMF "a Source engine .vmf; export it from the editor as a .map"

const char *name_foreign_format(const char *text, size_t size)
{
    static const struct {
        size_t offset, length;
        const char *bytes, *phrase;
    } signatures[] = {
        SIGNATURE(0, "\x1D\0\0\0", COMPILED_BSP),
        SIGNATURE(0, "\x1E\0\0\0", COMPILED_BSP),
        SIGNATURE(0, "BSP2", COMPILED_BSP),
        SIGNATURE(0, "2PSB", COMPILED_BSP),
        SIGNATURE(1, "BSP", COMPILED_BSP),
        SIGNATURE(4, "RMF", "a Worldcraft or Hammer .rmf; export it from the editor as a .map"),
        SIGNATURE(0, "JHMF", "a J.A.C.K. .jmf; export it from the editor as a .map"),
        SIGNATURE(0, "versioninfo", SOURCE_VMF),
        SIGNATURE(0, "visgroups", SOURCE_VMF),
        SIGNATURE(0, "viewsettings", SOURCE_VMF),
        SIGNATURE(0, "world\n", SOURCE_VMF),
        SIGNATURE(0, "world\r", SOURCE_VMF),
        SIGNATURE(0, "<!-- dmx", "a Source 2 .vmap, which cannot be read"),
        SIGNATURE(0, "QQRK", "a QuArK .qkm or .qrk; export it from the editor as a .map"),
        SIGNATURE(0, "iwmap", "a Call of Duty map, a dialect that cannot be read"),
        SIGNATURE(0, "<?xml", "XML, such as a .mapx or .xmap; save it from the editor as a .map"),
        SIGNATURE(0, HULL_MAGIC, "a hull file, already compiled; hulldump reads it"),
        SIGNATURE(0, "WAD2", "a .wad of textures"),
        SIGNATURE(0, "WAD3", "a .wad of textures"),
        SIGNATURE(0, "PACK", "a .pak archive; unpack it first"),
        SIGNATURE(0, "PK\3\4", "a zip or .pk3 archive; unpack it first"),
        SIGNATURE(0, "\x1F\x8B", "compressed with gzip; unpack it first"),
        SIGNATURE(0, "version https://git-lfs", "a Git LFS pointer; run git lfs pull"),
        SIGNATURE(0, "BLENDER", "a Blender file; export it as a Wavefront .obj"),
        SIGNATURE(0, "glTF", "a glTF model; export it as a Wavefront .obj"),
        SIGNATURE(0, "Kaydara FBX", "an FBX model; export it as a Wavefront .obj"),
    };
    size_t start = byte_order_mark_length(text, size);
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++) {
        size_t offset = start + signatures[i].offset;
        if (size >= offset + signatures[i].length &&
            memcmp(text + offset, signatures[i].bytes, signatures[i].length) == 0)
            return signatures[i].phrase;
    }
    return NULL;
}
