/* Work that can be split between threads: by a game's own job system, or by hull_pool.h. */
#ifndef HULL_JOB_H
#define HULL_JOB_H

#include "hull_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `count` independent items. Ranges of them that do not overlap may be run in any order and on any
 * threads; the results are the same to the bit. */
typedef struct hull_job {
    void (*run)(void *context, size_t first, size_t count);
    void *context;
    size_t count;
    const hull_scene *scene; /* What it reads, which must not change meanwhile. May be NULL. */
    void *reserved[4];
} hull_job;

#ifdef __cplusplus
}
#endif

#endif
