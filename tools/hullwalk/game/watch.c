#define _POSIX_C_SOURCE 200809L /* For st_mtim. */

#include "watch.h"

#include <stb/stb_ds.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

/* All zeros for a file that is missing. */
typedef struct file_stamp {
    int64_t size, inode, seconds, nanoseconds;
} file_stamp;

typedef struct watched_file {
    char *key; /* The path. */
    file_stamp value;
} watched_file;

static file_stamp stamp_of(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return (file_stamp){0};
    return (file_stamp){facts.st_size, (int64_t)facts.st_ino, facts.st_mtim.tv_sec,
                        facts.st_mtim.tv_nsec};
}

void watch_add(watch *watched, const char *path)
{
    if (!watched->files)
        sh_new_strdup(watched->files);
    if (shgeti(watched->files, path) < 0)
        shput(watched->files, path, stamp_of(path));
}

bool watch_poll(watch *watched)
{
    bool was_changing = watched->is_changing;
    watched->is_changing = false;
    for (ptrdiff_t i = 0; i < shlen(watched->files); i++) {
        file_stamp now = stamp_of(watched->files[i].key);
        watched->is_changing |= memcmp(&now, &watched->files[i].value, sizeof now) != 0;
        watched->files[i].value = now;
    }
    return was_changing && !watched->is_changing;
}

void watch_free(watch *watched)
{
    shfree(watched->files);
}
