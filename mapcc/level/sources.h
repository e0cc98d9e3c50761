/* The files that a compile reads. Each is read once and numbered; the map itself is number 0. */
#ifndef MAPCC_LEVEL_SOURCES_H
#define MAPCC_LEVEL_SOURCES_H

#include "base/diagnostics.h"
#include "base/intern.h"
#include "mapcc.h"

typedef struct source_set {
    const mapcc_options *options;
    diagnostics *messages; /* Its `sources` are the files. */
    intern_table keys;     /* Their paths, with "." and ".." worked out. */
    const char **failures; /* stb_ds array: why each could not be read, or NULL. */
} source_set;

void sources_start(source_set *sources, const char *text, size_t size, const mapcc_options *options,
                   diagnostics *messages);

/* Reads a file, and converts it if it is wide text. If it cannot be read its text is NULL. */
uint32_t sources_read(source_set *sources, const char *path);

/* The same, but an unreadable file is an error, and gives HULL_NONE. */
uint32_t sources_require(source_set *sources, const char *path, const char *what);

/* Reads a file that a key names: beside the file with the key, beside the map, in the search
 * folders, then in the folder above the map. Returns HULL_NONE after an error. */
uint32_t sources_seek(source_set *sources, const char *name, source_place key, const char *what);

/* Lists the files in a folder whose names end in `suffix`, in order, as a stb_ds array of paths. */
const char **sources_list(const char *folder, const char *suffix);

/* Folder, name and suffix as one path, on the heap. Backslashes in the name become slashes. */
char *path_join(const char *folder, const char *name, const char *suffix);

#endif
