/* The files that a compile reads. Each is read once and numbered; the map itself is number 0. */
#ifndef MAPCC_PARSE_SOURCES_H
#define MAPCC_PARSE_SOURCES_H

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

/* If the file cannot be read its text is NULL. */
uint32_t sources_read(source_set *sources, const char *path);

/* The same for a file that a key names. It is sought beside the file with the key, beside the map,
 * in the search folders, then in the folder above the map. */
uint32_t sources_seek(source_set *sources, const char *name, uint32_t naming_file);

/* Whether the file was read. If not, that is an error at `place`. */
bool sources_require(source_set *sources, uint32_t file, source_place place, const char *what);

/* Converts the file to UTF-8 if it is wide text, for a parser and for messages' excerpts. */
source_file sources_as_text(source_set *sources, uint32_t file);

/* Lists the files in a folder whose names end in `suffix`, in order, as a stb_ds array of paths. */
const char **sources_list(const char *folder, const char *suffix);

/* Folder, name and suffix as one path, on the heap. Backslashes in the name become slashes, and
 * an absolute name takes the folder's place. */
char *path_join(const char *folder, const char *name, const char *suffix);
/* Whether a name is absolute or has a ".." step, so that path_join could lead anywhere. */
bool path_may_leave_folder(const char *name);

#endif
