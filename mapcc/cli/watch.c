/* Watches files by looking at them ten times a second, which works on every system, on network
 * drives, and with editors that save by renaming. */
#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's name; it declares nanosleep. */
#endif

#include "base/files.h"
#include "cli.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

enum {
    POLL_MILLISECONDS = 100
};

#ifdef _WIN32

double clock_seconds(void)
{
    return (double)GetTickCount64() / 1e3;
}

static void pause_briefly(void)
{
    Sleep(POLL_MILLISECONDS);
}

#else

double clock_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void pause_briefly(void)
{
    (void)nanosleep(&(struct timespec){.tv_nsec = POLL_MILLISECONDS * 1000000L}, NULL);
}

#endif

/* Brings the job's stamps up to date, and returns whether any had changed. */
static bool restamp(map_job *job)
{
    bool changed = false;
    for (size_t i = 0; i < job->file_count; i++) {
        watched_file *file = &job->files[i];
        file_facts facts = file_examine(file->path);
        changed |= facts.size != file->size || facts.stamp != file->stamp;
        file->size = facts.size;
        file->stamp = facts.stamp;
    }
    return changed;
}

map_job *wait_for_change(map_job *jobs, size_t count)
{
    for (;; pause_briefly()) {
        for (size_t i = 0; i < count; i++) {
            if (!restamp(&jobs[i]))
                continue;
            do
                pause_briefly();
            while (restamp(&jobs[i]));
            return &jobs[i];
        }
    }
}
