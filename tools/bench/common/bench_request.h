/* The command line of the smaller benchmarks: [FILE.hull] [--rounds COUNT]. */
#ifndef TOOLS_BENCH_REQUEST_H
#define TOOLS_BENCH_REQUEST_H

#include "common/hull_file.h"
#include "common/tool.h"
#include "timing.h"

enum {
    DEFAULT_ROUNDS = 9
};

typedef struct bench_request {
    const char *path; /* Or NULL. */
    hull_file file;   /* Open if there is a path. */
    uint32_t rounds;
} bench_request;

/* Returns false, having said why, if the hull cannot be opened. */
bool bench_request_read(command_line *line, bench_request *asked);

#endif
