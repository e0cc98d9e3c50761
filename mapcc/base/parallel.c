#ifndef _WIN32
#define _GNU_SOURCE /* NOLINT: the C library's name; it declares sched_getaffinity. */
#endif

#include "parallel.h"

#include "heap.h"

#include <stdatomic.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#endif

enum {
    MAX_THREADS = 64
};

typedef struct shared_work {
    heap *owner;
    void (*task)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool exhausted;
} shared_work;

static void take_tasks(void *context)
{
    shared_work *work = context;
    while (!atomic_load(&work->exhausted)) {
        size_t index = atomic_fetch_add(&work->next, 1);
        if (index >= work->count)
            return;
        work->task(work->context, index);
    }
}

static void run_worker(shared_work *work)
{
    if (!heap_run(work->owner, take_tasks, work))
        atomic_store(&work->exhausted, true);
}

#ifdef _WIN32

typedef HANDLE worker_thread;

static DWORD WINAPI thread_main(void *work)
{
    run_worker(work);
    return 0;
}

static bool start_thread(worker_thread *thread, shared_work *work)
{
    *thread = CreateThread(NULL, 0, thread_main, work, 0, NULL);
    return *thread != NULL;
}

static void join_thread(worker_thread thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

uint32_t parallel_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

#else

typedef pthread_t worker_thread;

static void *thread_main(void *work)
{
    run_worker(work);
    return NULL;
}

static bool start_thread(worker_thread *thread, shared_work *work)
{
    return pthread_create(thread, NULL, thread_main, work) == 0;
}

static void join_thread(worker_thread thread)
{
    pthread_join(thread, NULL);
}

uint32_t parallel_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

#endif

void parallel_for(uint32_t threads, size_t count, void (*task)(void *context, size_t index),
                  void *context)
{
    shared_work work = {.owner = heap_current(), .task = task, .context = context, .count = count};
    worker_thread helpers[MAX_THREADS];
    size_t started = 0;
    /* A thread that fails to start only leaves more for the others. */
    while (started + 1 < threads && started + 1 < count && started < MAX_THREADS &&
           start_thread(&helpers[started], &work))
        started++;
    run_worker(&work);
    for (size_t i = 0; i < started; i++)
        join_thread(helpers[i]);
    if (atomic_load(&work.exhausted))
        heap_exhausted();
}
