/* Any bytes as a WAD and as a .wal file. Each texture that is found is decoded. */
#include "harness.h"
#include "mapcc/base/heap.h"
#include "mapcc/textures/finder.h"

static void decode(const found_texture *texture)
{
    static const uint8_t black[PALETTE_BYTES];
    fuzz_require(texture->width > 0 && texture->height > 0, "a texture has a size");
    if (!texture->bytes)
        return;
    fuzz_require(texture->size == (size_t)texture->width * texture->height,
                 "a texture has a byte for each texel");
    uint8_t *rgba;
    decode_texture(texture, texture->palette ? texture->palette : black, true, &rgba);
    heap_free(rgba);
}

static void read_textures(void *context)
{
    const fuzz_text *file = context;
    mapcc_options options = {.path = "in.wad"};
    diagnostics messages = {0};
    source_set sources;
    sources_start(&sources, file->bytes, file->size, &options, &messages);
    texture_finder finder;
    finder_start(&finder, &sources);
    read_wad(&finder, 0);
    for (size_t i = 0; i < arrlenu(finder.wad_textures); i++) {
        found_texture texture = finder.wad_textures[i];
        texture.palette = find_palette(&finder, &texture);
        decode(&texture);
    }
    found_texture wal = {0};
    if (!read_wal_header(messages.sources[0], &wal))
        decode(&wal);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    heap *memory = heap_open(0);
    heap_run(memory, read_textures, &(fuzz_text){(const char *)data, size});
    heap_close(memory);
    return 0;
}
