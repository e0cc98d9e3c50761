/* stack_use FILE.hull...
 * The most stack that the core's calls take on these hulls, on any instruction set. Each runs on a
 * painted stack, and is measured from its caller's frame to the deepest byte changed. */
#define _POSIX_C_SOURCE 200809L
#include "tools/common/random.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STACK_SIZE = 1 << 18,
    PAGE_SIZE = 1 << 16,
    PAINT = 0xA5,
    LARGEST_HULL = 8 << 20,
    QUERY_COUNT = 4000
};

typedef enum call_kind {
    CALL_LOAD,
    CALL_LINE,
    CALL_BOX,
    CALL_OVERLAPS,
    CALL_CONTENTS,
    CALL_KINDS
} call_kind;

static const char *const call_names[CALL_KINDS] = {"hull_load", "hull_trace, a line",
                                                   "hull_trace, a box", "hull_overlaps, a box",
                                                   "hull_contents_at"};

typedef struct measurement {
    uint64_t bytes[LARGEST_HULL / sizeof(uint64_t)];
    size_t size;
    hull_world world, loaded;
    hull_query lines[QUERY_COUNT], boxes[QUERY_COUNT];
    hull_hit hits[QUERY_COUNT];
    call_kind kind;
    size_t taken;
} measurement;

static _Alignas(PAGE_SIZE) unsigned char stack[STACK_SIZE];

static void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "stack_use: cannot use %s\n", what);
    exit(EXIT_FAILURE);
}

static void *make_calls(void *context)
{
    measurement *run = context;
    if (run->kind == CALL_LOAD)
        hull_load(&run->loaded, run->bytes, run->size);
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        if (run->kind == CALL_LINE)
            hull_trace(&run->world, &run->lines[i], &run->hits[i]);
        if (run->kind == CALL_BOX)
            hull_trace(&run->world, &run->boxes[i], &run->hits[i]);
        if (run->kind == CALL_OVERLAPS)
            hull_overlaps(&run->world, &run->boxes[i]);
        if (run->kind == CALL_CONTENTS)
            hull_contents_at(&run->world, 0, run->lines[i].start);
    }
    size_t untouched = 0;
    while (stack[untouched] == PAINT)
        untouched++;
    run->taken = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)&stack[untouched];
    return NULL;
}

static size_t stack_taken(measurement *run, call_kind kind)
{
    memset(stack, PAINT, sizeof stack);
    run->kind = kind;
    pthread_attr_t attributes;
    pthread_t thread;
    require(pthread_attr_init(&attributes) == 0 &&
                pthread_attr_setstack(&attributes, stack, sizeof stack) == 0 &&
                pthread_create(&thread, &attributes, make_calls, run) == 0 &&
                pthread_join(thread, NULL) == 0,
            "a thread");
    pthread_attr_destroy(&attributes);
    return run->taken;
}

static void prepare(measurement *run, const char *file)
{
    FILE *stream = fopen(file, "rb");
    require(stream != NULL, file);
    run->size = fread(run->bytes, 1, sizeof run->bytes, stream);
    fclose(stream);
    hull_model level;
    require(hull_load(&run->world, run->bytes, run->size) == HULL_OK, file);
    require(hull_get_model(&run->world, 0, &level), file);

    random_state random = {1};
    dvec3 mins = dvec_from(level.bounds.mins), maxs = dvec_from(level.bounds.maxs);
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        dvec3 start = random_point(&random, mins, maxs);
        dvec3 move = dvec_scale(random_direction(&random), i % 2 ? 24 : 2048);
        run->lines[i] =
            (hull_query){.start = dvec_round(start), .end = dvec_round(dvec_add(start, move))};
        run->boxes[i] = run->lines[i];
        run->boxes[i].shape = hull_box((hull_vec3){-16, -16, -24}, (hull_vec3){16, 16, 32});
    }
}

int main(int argc, char **argv)
{
    static measurement run;
    size_t most[CALL_KINDS] = {0};
    for (int file = 1; file < argc; file++) {
        prepare(&run, argv[file]);
        for (int path = HULL_PATH_PORTABLE; path <= HULL_PATH_WASM; path++) {
            if (!hull_set_path(&run.world, (hull_path)path))
                continue;
            for (int kind = 0; kind < CALL_KINDS; kind++) {
                size_t taken = stack_taken(&run, (call_kind)kind);
                most[kind] = taken > most[kind] ? taken : most[kind];
            }
        }
    }
    for (int kind = 0; kind < CALL_KINDS; kind++)
        printf("%7zu bytes of stack: %s\n", most[kind], call_names[kind]);
    return EXIT_SUCCESS;
}
