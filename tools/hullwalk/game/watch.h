/* Notices that files have been saved, by looking at them now and then. Unlike a system's change
 * events, that also works on network drives and with editors that save by renaming. */
#ifndef HULLWALK_WATCH_H
#define HULLWALK_WATCH_H

#include <stdbool.h>

/* Start from {0}. */
typedef struct watch {
    struct watched_file *files; /* An stb_ds hash map, by path. */
    bool is_changing;
} watch;

/* The file need not exist yet. Adding it again does not hide a change since the last look. */
void watch_add(watch *watched, const char *path);

/* Looks at every file. Returns true once for each save, at the first look that finds nothing more
 * changed, so that a file which is written in pieces is not read half way. */
bool watch_poll(watch *watched);

void watch_free(watch *watched);

#endif
