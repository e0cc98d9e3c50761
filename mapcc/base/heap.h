/* The compiler's memory. Every block belongs to a heap, which frees what is left when it closes.
 * Running out of memory unwinds to heap_run, so stages never test for NULL and never leak.
 * Include this in place of stb_ds.h: its arrays then live on the heap too. For a hash table, see
 * intern.h. */
#ifndef MAPCC_BASE_HEAP_H
#define MAPCC_BASE_HEAP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct heap heap;

/* `limit` caps the bytes in use at once; zero is no cap. Returns NULL if out of memory. */
heap *heap_open(size_t limit);
void heap_close(heap *owner);
size_t heap_peak(const heap *owner);

/* Calls `work` with `owner` as this thread's heap. Returns false if memory ran out, in which case
 * `work` was cut short: it must hold no lock or open file while it allocates. */
bool heap_run(heap *owner, void (*work)(void *context), void *context);

/* The rest are for use under heap_run. */
heap *heap_current(void);
_Noreturn void heap_exhausted(void);
void *heap_resize(void *block, size_t size);
void *heap_array(size_t count, size_t size); /* Not initialised. */
void *heap_zeros(size_t count, size_t size);
char *heap_string(const char *text, size_t length);
void heap_free(void *block);
/* Adds to a terminated string that is a stb_ds array, after `separator` unless it is still NULL. */
void append_listed(char **list, const char *separator, const char *item);

#define STBDS_REALLOC(context, block, size) heap_resize(block, size)
#define STBDS_FREE(context, block) heap_free(block)

/* An editor that links the compiler may have a stb_ds of its own, with another allocator. */
#define stbds_rand_seed mapcc_stbds_rand_seed
#define stbds_hash_bytes mapcc_stbds_hash_bytes
#define stbds_hash_string mapcc_stbds_hash_string
#define stbds_stralloc mapcc_stbds_stralloc
#define stbds_strreset mapcc_stbds_strreset
#define stbds_arrgrowf mapcc_stbds_arrgrowf
#define stbds_arrfreef mapcc_stbds_arrfreef
#define stbds_hmfree_func mapcc_stbds_hmfree_func
#define stbds_hmget_key mapcc_stbds_hmget_key
#define stbds_hmget_key_ts mapcc_stbds_hmget_key_ts
#define stbds_hmput_default mapcc_stbds_hmput_default
#define stbds_hmput_key mapcc_stbds_hmput_key
#define stbds_hmdel_key mapcc_stbds_hmdel_key
#define stbds_shmode_func mapcc_stbds_shmode_func

/* stb_ds spells this the GNU way, which strict C11 lacks. */
#define typeof __typeof__

#include <stb/stb_ds.h>

/* Empties an array and keeps its memory. arrsetlen(array, 0) draws a warning. */
#define arrclear(array) ((array) ? (void)(stbds_header(array)->length = 0) : (void)0)

/* Appends one array to another of the same type. */
#define arrappend(array, more)                                                                     \
    (arrlenu(more) > 0                                                                             \
         ? (void)memcpy(arraddnptr(array, arrlenu(more)), more, arrlenu(more) * sizeof *(more))    \
         : (void)0)

#endif
