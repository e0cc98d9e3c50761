/* A running hash (64-bit FNV-1a) of results. It takes them field by field, so that the size of a
 * pointer and the padding of a struct do not count. */
#ifndef PINNED_DIGEST_H
#define PINNED_DIGEST_H

#include "hull_mover.h"

typedef struct digest {
    uint64_t value;
} digest;

digest digest_begin(void);
void digest_bytes(digest *sum, const void *bytes, size_t size);
void digest_number(digest *sum, uint64_t number);
void digest_vec3(digest *sum, hull_vec3 vector);
void digest_hit(digest *sum, const hull_hit *hit);
void digest_crossings(digest *sum, hull_list list, const hull_crossing *crossings);
void digest_overlaps(digest *sum, hull_list list, const hull_overlap *overlaps);
void digest_mover(digest *sum, const hull_mover *mover, const hull_mover_report *report);

#endif
