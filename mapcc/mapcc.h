/* The compiler as a library: .MAP text in, hull bytes out. It never prints or exits. */
#ifndef MAPCC_H
#define MAPCC_H

#include "hull.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every field may be left zero. */
typedef struct mapcc_options {
    const char *path; /* Names the map in messages; files that it names are sought beside it. */
    const char *game; /* NULL works it out from the map. */
    uint32_t threads; /* Zero uses every core. The output is the same. */
    bool no_bsp;
    float voxel_size; /* Zero bakes no voxels. */
} mapcc_options;

typedef struct mapcc_result {
    const void *bytes; /* The hull, ready for hull_load. NULL after a failure. */
    size_t size;
} mapcc_result;

/* Returns true if there is a hull. Free `result` either way. */
HULL_API bool mapcc_compile(const char *text, size_t size, const mapcc_options *options,
                            mapcc_result *result);
HULL_API void mapcc_free(mapcc_result *result);

#ifdef __cplusplus
}
#endif

#endif
