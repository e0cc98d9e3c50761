/* A thread pool, for a game that has no job system. Optional, and the only part of the runtime that
 * needs more than the C library: POSIX or Windows threads. See docs/queries.md.
 *
 * One thread owns a pool and makes all of these calls. Callbacks run on that thread. */
#ifndef HULL_POOL_H
#define HULL_POOL_H

#include "hull_job.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hull_pool hull_pool;

/* Names a job from its submission until it is collected or delivered. Zero is no job. */
typedef uint64_t hull_ticket;

typedef enum hull_job_status {
    HULL_JOB_UNKNOWN = 0, /* The ticket is zero, or was already collected or delivered. */
    HULL_JOB_PENDING = 1,
    HULL_JOB_DONE = 2,
    HULL_JOB_CANCELLED = 3, /* Some items, or all, were not run. */
    HULL_JOB_OUTDATED = 4   /* Done, but its scene has changed since it was submitted. */
} hull_job_status;

/* May submit, cancel, poll and wait, but not stop the pool. */
typedef void hull_job_callback(void *user, hull_ticket ticket, hull_job_status status);

#define HULL_POOL_MAX_WORKERS 64u
#define HULL_POOL_MAX_JOBS 0x100000u
#define HULL_POOL_LEAST_STACK 0x80000u
/* The bytes for a pool that holds `jobs` at once. */
#define HULL_POOL_SIZE(jobs) ((size_t)2048 + (size_t)192 * (jobs))

/* Starts `workers` threads, and returns `memory`, which must stay in place until the pool stops.
 * With no workers, jobs run when the owner polls, delivers or waits. Returns NULL if the memory is
 * NULL, too small for one job or not aligned to 8 bytes, or the threads cannot all be started.
 * Each thread has at least HULL_POOL_LEAST_STACK bytes of stack. */
HULL_API hull_pool *hull_pool_start(void *memory, size_t size, uint32_t workers);

/* Cancels what is pending, makes every callback that is owed, and ends the threads. */
HULL_API void hull_pool_stop(hull_pool *pool);

/* Queues a job, and returns at once. A job with a callback is delivered, exactly once; one without
 * must be collected, by a poll or a wait. Returns zero, and never runs the job or calls back, if
 * the pool is full or stopping, or the job has no function.
 *
 * The job's scene must not change until the job is done: see hull_pool_finish. It must exist until
 * the job is delivered or collected. */
HULL_API hull_ticket hull_pool_submit(hull_pool *pool, hull_job job, hull_job_callback *callback,
                                      void *user);

/* A job's status now. Unless that is pending, its results may be read, and it is collected if it
 * has no callback. */
HULL_API hull_job_status hull_pool_poll(hull_pool *pool, hull_ticket ticket);

/* The same, after helping to run the job until it is over. */
HULL_API hull_job_status hull_pool_wait(hull_pool *pool, hull_ticket ticket);

/* Calls back for jobs that are over, in the order submitted, up to the first with a callback that
 * is still pending. Returns how many. */
HULL_API size_t hull_pool_deliver(hull_pool *pool);

/* Helps until every job is over, after which scenes may be changed. Delivers nothing. */
HULL_API void hull_pool_finish(hull_pool *pool);

/* Drops the items of a job that no thread has taken, and waits for the rest, so its buffers may be
 * freed on return. Returns false if it was too late to drop any. The job must still be delivered
 * or collected. */
HULL_API bool hull_pool_cancel(hull_pool *pool, hull_ticket ticket);

#ifdef __cplusplus
}
#endif

#endif
