/* The little that the pool needs of POSIX or Windows threads. */
#ifndef HULL_POOL_THREADS_H
#define HULL_POOL_THREADS_H

#include "../hull_pool.h"

#include <stdbool.h>

/* Define HULL_NO_THREADS to leave the pool out of a build. */
#if defined(__wasm__) && !defined(_REENTRANT) && !defined(HULL_NO_THREADS)
#define HULL_NO_THREADS
#endif

#ifndef HULL_NO_THREADS

#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include <process.h>

typedef SRWLOCK pool_mutex;
typedef CONDITION_VARIABLE pool_signal;
typedef HANDLE pool_thread;
typedef unsigned pool_thread_result;
#define POOL_THREAD_CALL __stdcall

static inline bool pool_mutex_init(pool_mutex *mutex)
{
    InitializeSRWLock(mutex);
    return true;
}

static inline void pool_mutex_destroy(pool_mutex *mutex)
{
    (void)mutex;
}

static inline void pool_lock(pool_mutex *mutex)
{
    AcquireSRWLockExclusive(mutex);
}

static inline void pool_unlock(pool_mutex *mutex)
{
    ReleaseSRWLockExclusive(mutex);
}

static inline bool pool_signal_init(pool_signal *signal)
{
    InitializeConditionVariable(signal);
    return true;
}

static inline void pool_signal_destroy(pool_signal *signal)
{
    (void)signal;
}

static inline void pool_sleep(pool_signal *signal, pool_mutex *mutex)
{
    SleepConditionVariableSRW(signal, mutex, INFINITE, 0);
}

static inline void pool_wake(pool_signal *signal)
{
    WakeAllConditionVariable(signal);
}

static inline bool pool_thread_start(pool_thread *thread,
                                     pool_thread_result(POOL_THREAD_CALL *work)(void *), void *user)
{
    *thread = (HANDLE)_beginthreadex(NULL, HULL_POOL_LEAST_STACK, work, user, 0, NULL);
    return *thread != NULL;
}

static inline void pool_thread_join(pool_thread thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

#else

#include <pthread.h>

typedef pthread_mutex_t pool_mutex;
typedef pthread_cond_t pool_signal;
typedef pthread_t pool_thread;
typedef void *pool_thread_result;
#define POOL_THREAD_CALL

static inline bool pool_mutex_init(pool_mutex *mutex)
{
    return pthread_mutex_init(mutex, NULL) == 0;
}

static inline void pool_mutex_destroy(pool_mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

static inline void pool_lock(pool_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

static inline void pool_unlock(pool_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

static inline bool pool_signal_init(pool_signal *signal)
{
    return pthread_cond_init(signal, NULL) == 0;
}

static inline void pool_signal_destroy(pool_signal *signal)
{
    pthread_cond_destroy(signal);
}

static inline void pool_sleep(pool_signal *signal, pool_mutex *mutex)
{
    pthread_cond_wait(signal, mutex);
}

static inline void pool_wake(pool_signal *signal)
{
    pthread_cond_broadcast(signal);
}

static inline bool pool_thread_start(pool_thread *thread, pool_thread_result (*work)(void *),
                                     void *user)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    /* A larger default is kept. musl's is 128 KB, which leaves a game's jobs little. */
    size_t stack = 0;
    (void)pthread_attr_getstacksize(&attributes, &stack);
    bool started = (stack >= HULL_POOL_LEAST_STACK ||
                    pthread_attr_setstacksize(&attributes, HULL_POOL_LEAST_STACK) == 0) &&
                   pthread_create(thread, &attributes, work, user) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static inline void pool_thread_join(pool_thread thread)
{
    pthread_join(thread, NULL);
}

#endif
#endif
#endif
