/* Image files, through stb_image, and palettes. */
#include "base/heap.h"
#include "finder.h"

/* Static, since an editor that links the compiler may have a stb_image of its own. */
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_MAX_DIMENSIONS 16384
#define STBI_MALLOC(size) heap_array(size, 1)
#define STBI_REALLOC(block, size) heap_resize(block, size)
#define STBI_FREE(block) heap_free(block)
/* It declares functions that these options leave out. */
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

const char *read_image_header(source_file file, found_texture *found)
{
    int width = 0, height = 0, channels;
    found->bytes = (const uint8_t *)file.text;
    found->size = file.size;
    if (!stbi_info_from_memory(found->bytes, (int)file.size, &width, &height, &channels))
        return "it is not a PNG, JPEG, TGA or BMP image with a sound header";
    height = abs(height); /* A BMP that is stored from the top down. */
    if (width < 1 || height < 1 || width > STBI_MAX_DIMENSIONS || height > STBI_MAX_DIMENSIONS)
        return "its size is not from 1 to 16384";
    found->width = (uint16_t)width;
    found->height = (uint16_t)height;
    return NULL;
}

/* stb_image takes what a TGA or a BMP lacks as zeros, so its reads are watched. It fills a buffer
 * of its own, in its first read and whenever that is used up, and reads whole rows straight. */
typedef struct image_stream {
    const uint8_t *at, *end;
    const char *buffer;
    bool is_cut_short;
} image_stream;

static void skip_bytes(void *user, int count)
{
    image_stream *stream = user;
    stream->at += count < stream->end - stream->at ? count : stream->end - stream->at;
}

static int read_bytes(void *user, char *to, int wanted)
{
    image_stream *stream = user;
    const uint8_t *from = stream->at;
    skip_bytes(user, wanted);
    int count = (int)(stream->at - from);
    memcpy(to, from, (size_t)count);
    stream->buffer = stream->buffer ? stream->buffer : to;
    stream->is_cut_short |= count < (to == stream->buffer ? 1 : wanted);
    return count;
}

static int is_at_end(void *user)
{
    const image_stream *stream = user;
    return stream->at == stream->end;
}

const char *decode_texture(const found_texture *texture, const uint8_t *palette, bool has_holes,
                           uint8_t **rgba)
{
    if (texture->format == TEXTURE_IMAGE) {
        int width, height, channels;
        image_stream stream = {texture->bytes, texture->bytes + texture->size, NULL, false};
        *rgba = stbi_load_from_callbacks(&(stbi_io_callbacks){read_bytes, skip_bytes, is_at_end},
                                         &stream, &width, &height, &channels, 4);
        return stream.is_cut_short ? "it is cut short"
               : !*rgba            ? "its pixels cannot be decoded"
               : width != texture->width || height != texture->height ? "it gives two sizes"
                                                                      : NULL;
    }
    *rgba = heap_array(texture->size, 4);
    for (size_t i = 0; i < texture->size; i++) {
        size_t colour = texture->bytes[i];
        memcpy(*rgba + 4 * i, palette + 3 * colour, 3);
        (*rgba)[4 * i + 3] = has_holes && colour == UINT8_MAX ? 0 : UINT8_MAX;
    }
    return NULL;
}
