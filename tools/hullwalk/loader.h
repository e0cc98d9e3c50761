/* Compiles the map whenever it is saved, on another thread, so that the window stays alive. */
#ifndef HULLWALK_LOADER_H
#define HULLWALK_LOADER_H

#include "game/text.h"
#include "game/watch.h"
#include "images.h"

#include <SDL.h>

typedef struct remark {
    text_line line;
    mapcc_severity severity;
} remark;

/* What came of one compile. */
typedef struct build {
    baked_level *map; /* NULL after a failure. */
    image_set images;
    remark *remarks;  /* An stb_ds array: errors and warnings, for the window. */
    bool is_misused;  /* The options are at fault, and not the map. */
    uint64_t elapsed; /* In milliseconds. */
} build;

void build_free(build *made);

/* Start from {0}, and set `options`. */
typedef struct loader {
    mapcc_options options;
    watch watched;
    uint64_t next_look; /* By SDL_GetTicks64. */
    SDL_Thread *thread; /* While it is set and not done, it owns `watched` and `made`. */
    SDL_atomic_t is_done;
    build made;
} loader;

/* Compiles now, on this thread. Every message is printed to standard error. */
build loader_build(loader *self);

/* Call it every frame. Returns true, and fills `made`, when a save has been compiled. */
bool loader_poll(loader *self, build *made);

/* Waits for any compile that is running. */
void loader_free(loader *self);

#endif
