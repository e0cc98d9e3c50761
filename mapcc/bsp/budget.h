/* A cap on work that tasks share. Whether it is passed depends only on the total, and so not on the
 * number of threads or the order in which tasks run. */
#ifndef MAPCC_BSP_BUDGET_H
#define MAPCC_BSP_BUDGET_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* A task reports once it has done this much. */
#define BUDGET_REPORT_STEP 0xFFFF

/* Start with only the limit set. */
typedef struct budget {
    uint64_t limit;
    atomic_uint_least64_t spent;
    atomic_bool exceeded;
} budget;

static inline void budget_give_up(budget *work)
{
    atomic_store(&work->exceeded, true);
}

/* Adds a task's work to the total. Each task must end with this. */
static inline void budget_report(budget *work, uint64_t *unreported)
{
    if (atomic_fetch_add(&work->spent, *unreported) + *unreported > work->limit)
        budget_give_up(work);
    *unreported = 0;
}

/* Whether a task may go on. It reports now and then, so that threads seldom share a write. */
static inline bool budget_allows(budget *work, uint64_t *unreported)
{
    if (*unreported > BUDGET_REPORT_STEP)
        budget_report(work, unreported);
    return !atomic_load_explicit(&work->exceeded, memory_order_relaxed);
}

#endif
