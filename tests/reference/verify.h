/* Holds a result to the contract in docs/contract.md. The contract leaves room for rounding, so the
 * checker does not work out one right answer: it checks that the given one keeps every promise. */
#ifndef REFERENCE_VERIFY_H
#define REFERENCE_VERIFY_H

#include "reference.h"

/* From 1 to 9 these are the contract's points. */
typedef enum breach {
    BREACH_NONE,
    BREACH_TUNNEL,
    BREACH_INVISIBLE,
    BREACH_LEAK,
    BREACH_BAD_END,
    BREACH_STUCK,
    BREACH_SNAG,
    BREACH_START_INSIDE,
    BREACH_TWO_ANSWERS,
    BREACH_UNSAFE,
    BREACH_RECORD, /* A field of the result is not true of what was hit. */
    BREACH_COUNT
} breach;

/* The first breach that was found. */
typedef struct verdict {
    breach breach;
    char text[240];
} verdict;

const char *breach_name(breach kind);

/* Queries must be valid, and short enough for doubles to follow: up to about 1e9 units. */
verdict verify_trace(const reference *truth, const hull_query *query, const hull_hit *hit);
verdict verify_contents(const reference *truth, hull_vec3 point, uint32_t contents);
/* The lists must not have been truncated. */
verdict verify_overlaps(const reference *truth, const hull_query *query,
                        const hull_overlap *overlaps, uint32_t count);
verdict verify_whole_path(const reference *truth, const hull_query *query,
                          const hull_crossing *crossings, uint32_t count);

#endif
