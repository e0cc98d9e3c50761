#include "hull_file.h"

#include "mapcc/base/files.h"
#include "mapcc/base/heap.h"
#include "mapcc/base/output.h"
#include "mapcc/base/text.h"

#include <stdlib.h>

/* The runtime is fastest when its records start on cache lines. */
#define HULL_ALIGNMENT 64u

const char *hull_file_read(hull_file *file, const char *path)
{
    file_bytes read;
    const char *problem = file_read(path, UINT32_MAX, &read);
    if (problem)
        return problem;
    char *block = heap_array(read.size + HULL_ALIGNMENT, 1);
    char *aligned = block + (HULL_ALIGNMENT - (uintptr_t)block % HULL_ALIGNMENT) % HULL_ALIGNMENT;
    file->bytes = memcpy(aligned, read.bytes, read.size);
    file->size = read.size;
    free(read.bytes);

    hull_status status = hull_load(&file->world, file->bytes, file->size);
    if (status == HULL_OK)
        status = hull_load_mesh(&file->mesh, &file->world, file->bytes);
    if (status == HULL_OK)
        return NULL;
    heap_free(block);
    if (status == HULL_ERROR_NOT_A_HULL && ends_ignoring_case(path, ".map"))
        return "this is a map, not a hull file; bake it with mapcc first";
    return hull_status_text(status);
}

bool hull_file_open(hull_file *file, const char *path)
{
    const char *problem = hull_file_read(file, path);
    if (problem)
        report_error(path, "%s", problem);
    return !problem;
}
