/* Spreads the compiler's work over threads. */
#ifndef MAPCC_BASE_PARALLEL_H
#define MAPCC_BASE_PARALLEL_H

#include <stddef.h>
#include <stdint.h>

uint32_t parallel_core_count(void);

/* Calls task(context, i) for each i below `count`, on up to `threads` threads, and returns when all
 * are done. Tasks share the caller's heap. Each must write only its own results, and the work must
 * be divided without regard to `threads`, or the output would depend on the machine. */
void parallel_for(uint32_t threads, size_t count, void (*task)(void *context, size_t index),
                  void *context);

#endif
