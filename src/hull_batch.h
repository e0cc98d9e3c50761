/* Batches: an array of queries of any kinds, answered in one call or split between threads.
 * Optional; see docs/queries.md. */
#ifndef HULL_BATCH_H
#define HULL_BATCH_H

#include "hull_job.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each stands for a call in hull.h, and its twin in hull_scene.h. */
typedef enum hull_request_kind {
    HULL_REQUEST_TRACE = 0,         /* Gives `hit` and `answer`. */
    HULL_REQUEST_TRACE_ANY = 1,     /* Gives `answer`. */
    HULL_REQUEST_TRACE_MULTI = 2,   /* Fills `crossings`; gives `list`, and its `blocked`. */
    HULL_REQUEST_CONTENTS = 3,      /* At query.start. Gives `contents`, and whether it has any. */
    HULL_REQUEST_OVERLAPS = 4,      /* Gives `answer`. */
    HULL_REQUEST_LIST_OVERLAPS = 5, /* Fills `overlaps`; gives `list`, and its `blocked`. */
    HULL_REQUEST_UNSTICK = 6        /* Gives `position` and `answer`. */
} hull_request_kind;

typedef struct hull_request {
    hull_query query;
    union { /* A buffer of `capacity`, for this request alone. */
        hull_crossing *crossings;
        hull_overlap *overlaps;
    };
    uint32_t capacity;
    uint32_t kind;      /* A hull_request_kind. */
    uint32_t mode;      /* A hull_multi_mode. */
    float max_distance; /* For HULL_REQUEST_UNSTICK. Zero means 32, as for a mover. */
    uint32_t reserved[2];
} hull_request;

typedef struct hull_result {
    union {
        hull_hit hit;
        hull_list list;
        uint32_t contents;
        hull_vec3 position;
    };
    bool answer;
    bool unknown_kind; /* This release has no such request. All else is zero. */
    uint8_t reserved[6];
} hull_result;

/* Requests go to `scene`, or to `world` if that is NULL. One of the two is required. */
typedef struct hull_batch {
    const hull_world *world;
    const hull_scene *scene;
    const hull_request *requests;
    hull_result *results; /* One for each request. */
    size_t count;
    void *reserved[3];
} hull_batch;

/* Answers every request, with the same bits as the single calls would. */
HULL_API void hull_batch_run(const hull_batch *batch);

/* The same work as a job. It points to `batch`, which must stay in place until it is done. Each
 * thread or fibre that runs it needs the stack that docs/queries.md gives. */
HULL_API hull_job hull_batch_job(const hull_batch *batch);

#ifdef __cplusplus
}
#endif

#endif
