/* A hull read from a file and loaded. */
#ifndef TOOLS_HULL_FILE_H
#define TOOLS_HULL_FILE_H

#include "hull_mesh.h"

typedef struct hull_file {
    hull_world world;
    hull_mesh mesh;
    const void *bytes; /* On the heap. */
    size_t size;
} hull_file;

/* Returns NULL, or the reason why the file cannot be used. For use under a heap. */
const char *hull_file_read(hull_file *file, const char *path);
/* The same, but reports the reason and returns false. */
bool hull_file_open(hull_file *file, const char *path);

#endif
