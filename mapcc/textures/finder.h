/* Finds a texture by its name: in WAD files, or as an image or a .wal file in a folder. */
#ifndef MAPCC_TEXTURES_FINDER_H
#define MAPCC_TEXTURES_FINDER_H

#include "parse/sources.h"

typedef enum texture_format {
    TEXTURE_IMAGE, /* A whole file, for stb_image. */
    TEXTURE_WAD2,  /* The rest are a byte for each texel, into a palette. */
    TEXTURE_WAD3,
    TEXTURE_WAL
} texture_format;

enum {
    PALETTE_BYTES = 3 * 256
};

typedef struct found_texture {
    texture_format format;
    uint32_t file;
    uint16_t width, height;
    const uint8_t *bytes; /* The file, or the texels: NULL if a WAD has only the size. */
    size_t size;
    const uint8_t *palette; /* NULL unless the texture has its own. */
} found_texture;

typedef struct texture_finder {
    source_set *sources;
    const char **folders;        /* stb_ds array. */
    intern_table wad_names;      /* In lower case. */
    found_texture *wad_textures; /* stb_ds array, one for each of those. */
    const uint8_t *wad_palette;  /* The first that a WAD2 holds, or NULL. */
    const char *missing_wad;     /* The first that a key names in vain, or NULL. */
} texture_finder;

/* Takes the folders and WADs in the options. A damaged WAD is an error, and so is a path that does
 * not exist. */
void finder_start(texture_finder *finder, source_set *sources);
/* Takes those of the WADs in a world's `wad` key that can be found. */
void finder_add_wad_key(texture_finder *finder, const char *value, uint32_t naming_file);

/* `image` is a name that the texture's script gives, to try first, or is empty.
 * Only a file's header is looked at. A damaged one is an error, and gives false. */
bool find_texture(texture_finder *finder, const char *image, const char *texture,
                  found_texture *found);

/* The game's palette for a texture that has none of its own, or NULL. */
const uint8_t *find_palette(texture_finder *finder, const found_texture *texture);

/* ---- wad.c ---- */

/* Adds a WAD's textures, but for names that an earlier one has. */
void read_wad(texture_finder *finder, uint32_t file);
/* This and read_image_header return NULL, or what is wrong with the file. */
const char *read_wal_header(source_file file, found_texture *found);

/* ---- images.c ---- */

const char *read_image_header(source_file file, found_texture *found);
/* Four bytes for each texel, on the heap. Returns NULL, or what is wrong. `palette` is for a
 * texture that is not an image. If `has_holes`, its last colour is clear. */
const char *decode_texture(const found_texture *texture, const uint8_t *palette, bool has_holes,
                           uint8_t **rgba);

#endif
