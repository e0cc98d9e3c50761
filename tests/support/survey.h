/* Runs many queries, has each checked, and keeps the count. The tests and `make corpus` share it,
 * so nothing here asserts. */
#ifndef TESTS_SURVEY_H
#define TESTS_SURVEY_H

#include "mapcc.h"
#include "mapcc/base/heap.h"
#include "probes.h"
#include "reference/verify.h"

/* A map in both forms: baked, and as the reference sees its world model. */
typedef struct fixture {
    mapcc_result baked;
    hull_world world;
    heap *memory; /* Holds `source`. */
    level source;
    reference truth;
} fixture;

/* Returns NULL, or else what went wrong. Close it either way. */
const char *fixture_open(fixture *map, const char *text, size_t size, const mapcc_options *options);
void fixture_close(fixture *map);

/* Answers a query about `subject` in `hit`, and says whether the answer is right. */
typedef verdict examiner(const void *subject, const hull_query *query, hull_hit *hit);

/* For a fixture: hull_trace is held to the reference, and every instruction set and every other
 * call that answers the same question is held to hull_trace. */
examiner examine_trace;
/* For a fixture: the same for hull_list_overlaps and hull_trace_multi. */
examiner examine_lists;

/* Fill in the first group of fields, and leave the rest zero. */
typedef struct survey {
    examiner *examine;
    const void *subject;
    const reference *truth;
    uint32_t model; /* The one that `truth` holds. */

    size_t queries, blocked, started_inside;
    size_t breaches[BREACH_COUNT];   /* Under BREACH_NONE, the sum of them all. */
    char reports[BREACH_COUNT][800]; /* The first of each kind; under BREACH_NONE, of any. */
} survey;

survey survey_of(const fixture *map, examiner *examine);
hull_hit survey_query(survey *tally, const hull_query *query);
/* `count` queries with shapes of one kind. Most stops are the start of the next query. */
void survey_probes(survey *tally, random_state *random, hull_shape_kind kind, size_t count);

/* The verdict that `text` is a breach, unless the claim holds. */
verdict verdict_unless(bool holds, breach kind, const char *text);

#endif
