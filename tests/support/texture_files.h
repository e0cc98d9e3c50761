/* Small texture files, made in memory. Each result is for the caller to free. */
#ifndef TESTS_TEXTURE_FILES_H
#define TESTS_TEXTURE_FILES_H

#include "mapcc/base/files.h"

/* One texture. Its first texel is colour 255 and the rest colour 1, which a WAD3's palette has as
 * red. `version` is '2' or '3'. */
file_bytes make_wad(char version, const char *name, uint32_t width, uint32_t height);
file_bytes make_wal(uint32_t width, uint32_t height);
/* All blue. */
file_bytes make_tga(uint32_t width, uint32_t height);

#endif
