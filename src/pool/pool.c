/* One mutex guards the queue. Threads take items in runs, long at first and shorter toward the end
 * of a job, so they seldom meet at it and still finish together. */
#include "../hull_pool.h"

#include "threads.h"

#ifndef HULL_NO_THREADS

/* Items in a run. Fewer would be mostly locking; more would make a cancel wait. */
#define POOL_SHORTEST_RUN 16u
#define POOL_LONGEST_RUN 1024u

typedef struct pool_slot pool_slot;

/* A slot is in the work queue while it has items that no thread has taken, and in the delivery
 * queue while it is owed a callback. The delivery link also chains the free slots. */
typedef enum pool_link {
    POOL_WORK,
    POOL_DELIVERY
} pool_link;

struct pool_slot {
    pool_slot *next[2];
    hull_job job;
    hull_job_callback *callback;
    void *user;
    hull_ticket ticket; /* Zero when free. */
    uint64_t revision;  /* Of the job's scene, when submitted. */
    size_t taken;       /* Items handed out or dropped. */
    uint32_t runners;
    bool cancelled;
};

typedef struct pool_queue {
    pool_slot *first, *last;
} pool_queue;

struct hull_pool {
    pool_mutex mutex;
    pool_signal work_arrived, job_ended;
    pool_thread workers[HULL_POOL_MAX_WORKERS];
    pool_queue queues[2];
    pool_slot *free_slots;
    uint64_t submissions;
    uint32_t worker_count, slot_count;
    uint32_t runners;
    bool stopping;
    pool_slot slots[];
};

_Static_assert(sizeof(hull_pool) <= HULL_POOL_SIZE(0), "HULL_POOL_SIZE is too small");
_Static_assert(sizeof(pool_slot) <= HULL_POOL_SIZE(1) - HULL_POOL_SIZE(0), "so is each job's");

static void pool_enqueue(hull_pool *pool, pool_link link, pool_slot *slot)
{
    pool_queue *queue = &pool->queues[link];
    slot->next[link] = NULL;
    *(queue->first ? &queue->last->next[link] : &queue->first) = slot;
    queue->last = slot;
}

static void pool_dequeue(hull_pool *pool, pool_link link, const pool_slot *slot)
{
    pool_queue *queue = &pool->queues[link];
    pool_slot *previous = NULL;
    for (pool_slot *other = queue->first; other != slot; other = other->next[link])
        previous = other;
    *(previous ? &previous->next[link] : &queue->first) = slot->next[link];
    if (queue->last == slot)
        queue->last = previous;
}

static bool pool_has_items(const pool_slot *slot)
{
    return slot->taken < slot->job.count;
}

/* Runs some of a job's items. Called with the mutex held, which it lets go meanwhile. */
static void pool_run_some(hull_pool *pool, pool_slot *slot)
{
    size_t first = slot->taken;
    size_t left = slot->job.count - first;
    size_t count = left / (2 * ((size_t)pool->worker_count + 1));
    count = count < POOL_SHORTEST_RUN ? POOL_SHORTEST_RUN : count;
    count = count > POOL_LONGEST_RUN ? POOL_LONGEST_RUN : count;
    count = count > left ? left : count;
    slot->taken += count;
    if (!pool_has_items(slot))
        pool_dequeue(pool, POOL_WORK, slot);
    slot->runners++;
    pool->runners++;

    pool_unlock(&pool->mutex);
    slot->job.run(slot->job.context, first, count);
    pool_lock(&pool->mutex);

    pool->runners--;
    if (--slot->runners == 0 && !pool_has_items(slot))
        pool_wake(&pool->job_ended);
}

static pool_thread_result POOL_THREAD_CALL pool_work(void *user)
{
    hull_pool *pool = user;
    pool_lock(&pool->mutex);
    while (!pool->stopping) {
        if (pool->queues[POOL_WORK].first)
            pool_run_some(pool, pool->queues[POOL_WORK].first);
        else
            pool_sleep(&pool->work_arrived, &pool->mutex);
    }
    pool_unlock(&pool->mutex);
    return 0;
}

static bool pool_init_locks(hull_pool *pool)
{
    if (!pool_mutex_init(&pool->mutex))
        return false;
    if (pool_signal_init(&pool->work_arrived)) {
        if (pool_signal_init(&pool->job_ended))
            return true;
        pool_signal_destroy(&pool->work_arrived);
    }
    pool_mutex_destroy(&pool->mutex);
    return false;
}

static void pool_release(hull_pool *pool, pool_slot *slot)
{
    slot->ticket = 0;
    slot->next[POOL_DELIVERY] = pool->free_slots;
    pool->free_slots = slot;
}

hull_pool *hull_pool_start(void *memory, size_t size, uint32_t workers)
{
    if (!memory || (uintptr_t)memory % 8 != 0 || size < HULL_POOL_SIZE(1) ||
        workers > HULL_POOL_MAX_WORKERS)
        return NULL;
    hull_pool *pool = memory;
    size_t slots = (size - HULL_POOL_SIZE(0)) / (HULL_POOL_SIZE(1) - HULL_POOL_SIZE(0));
    *pool = (hull_pool){.slot_count =
                            slots < HULL_POOL_MAX_JOBS ? (uint32_t)slots : HULL_POOL_MAX_JOBS};
    for (uint32_t i = pool->slot_count; i-- > 0;)
        pool_release(pool, &pool->slots[i]);
    if (!pool_init_locks(pool))
        return NULL;

    pool_lock(&pool->mutex);
    while (pool->worker_count < workers &&
           pool_thread_start(&pool->workers[pool->worker_count], pool_work, pool))
        pool->worker_count++;
    pool_unlock(&pool->mutex);
    if (pool->worker_count == workers)
        return pool;
    hull_pool_stop(pool);
    return NULL;
}

static void pool_drop_items(hull_pool *pool, pool_slot *slot)
{
    pool_dequeue(pool, POOL_WORK, slot);
    slot->taken = slot->job.count;
    slot->cancelled = true;
}

void hull_pool_stop(hull_pool *pool)
{
    pool_lock(&pool->mutex);
    pool->stopping = true;
    while (pool->queues[POOL_WORK].first)
        pool_drop_items(pool, pool->queues[POOL_WORK].first);
    pool_wake(&pool->work_arrived);
    pool_unlock(&pool->mutex);
    for (uint32_t i = 0; i < pool->worker_count; i++)
        pool_thread_join(pool->workers[i]);

    hull_pool_deliver(pool);
    pool_signal_destroy(&pool->job_ended);
    pool_signal_destroy(&pool->work_arrived);
    pool_mutex_destroy(&pool->mutex);
}

static uint64_t pool_revision(const hull_job *job)
{
    return job->scene ? hull_scene_get_info(job->scene).revision : 0;
}

hull_ticket hull_pool_submit(hull_pool *pool, hull_job job, hull_job_callback *callback, void *user)
{
    /* Only the owner writes what is read before the lock. */
    pool_slot *slot = pool->free_slots;
    if (!slot || pool->stopping || !job.run)
        return 0;
    pool->free_slots = slot->next[POOL_DELIVERY];
    hull_ticket ticket = ++pool->submissions * HULL_POOL_MAX_JOBS + (size_t)(slot - pool->slots);

    pool_lock(&pool->mutex);
    *slot = (pool_slot){.job = job,
                        .callback = callback,
                        .user = user,
                        .ticket = ticket,
                        .revision = pool_revision(&job)};
    if (callback)
        pool_enqueue(pool, POOL_DELIVERY, slot);
    if (pool_has_items(slot))
        pool_enqueue(pool, POOL_WORK, slot);
    pool_unlock(&pool->mutex);
    pool_wake(&pool->work_arrived);
    return ticket;
}

static pool_slot *pool_find(hull_pool *pool, hull_ticket ticket)
{
    uint32_t index = (uint32_t)(ticket % HULL_POOL_MAX_JOBS);
    bool known = ticket && index < pool->slot_count && pool->slots[index].ticket == ticket;
    return known ? &pool->slots[index] : NULL;
}

/* Called with the mutex held. */
static void pool_see_through(hull_pool *pool, pool_slot *slot)
{
    while (pool_has_items(slot))
        pool_run_some(pool, slot);
    while (slot->runners)
        pool_sleep(&pool->job_ended, &pool->mutex);
}

static hull_job_status pool_status(hull_pool *pool, pool_slot *slot, bool waits)
{
    pool_lock(&pool->mutex);
    if (waits || pool->worker_count == 0)
        pool_see_through(pool, slot);
    bool pending = pool_has_items(slot) || slot->runners;
    pool_unlock(&pool->mutex);
    if (pending)
        return HULL_JOB_PENDING;
    if (slot->cancelled)
        return HULL_JOB_CANCELLED;
    return pool_revision(&slot->job) == slot->revision ? HULL_JOB_DONE : HULL_JOB_OUTDATED;
}

static hull_job_status pool_collect(hull_pool *pool, hull_ticket ticket, bool waits)
{
    pool_slot *slot = pool_find(pool, ticket);
    if (!slot)
        return HULL_JOB_UNKNOWN;
    hull_job_status status = pool_status(pool, slot, waits);
    if (status != HULL_JOB_PENDING && !slot->callback)
        pool_release(pool, slot);
    return status;
}

hull_job_status hull_pool_poll(hull_pool *pool, hull_ticket ticket)
{
    return pool_collect(pool, ticket, false);
}

hull_job_status hull_pool_wait(hull_pool *pool, hull_ticket ticket)
{
    return pool_collect(pool, ticket, true);
}

size_t hull_pool_deliver(hull_pool *pool)
{
    /* Jobs that the callbacks submit wait for the next call, or this one might never return. */
    uint64_t last_submission = pool->submissions;
    size_t count = 0;
    for (;; count++) {
        pool_slot *slot = pool->queues[POOL_DELIVERY].first;
        if (!slot || slot->ticket / HULL_POOL_MAX_JOBS > last_submission)
            return count;
        hull_job_status status = pool_status(pool, slot, false);
        if (status == HULL_JOB_PENDING)
            return count;
        hull_ticket ticket = slot->ticket;
        pool_dequeue(pool, POOL_DELIVERY, slot);
        pool_release(pool, slot);
        slot->callback(slot->user, ticket, status);
    }
}

void hull_pool_finish(hull_pool *pool)
{
    pool_lock(&pool->mutex);
    while (pool->queues[POOL_WORK].first)
        pool_run_some(pool, pool->queues[POOL_WORK].first);
    while (pool->runners)
        pool_sleep(&pool->job_ended, &pool->mutex);
    pool_unlock(&pool->mutex);
}

bool hull_pool_cancel(hull_pool *pool, hull_ticket ticket)
{
    pool_slot *slot = pool_find(pool, ticket);
    if (!slot)
        return false;
    pool_lock(&pool->mutex);
    bool in_time = pool_has_items(slot);
    if (in_time)
        pool_drop_items(pool, slot);
    pool_see_through(pool, slot);
    pool_unlock(&pool->mutex);
    return in_time;
}

#endif
