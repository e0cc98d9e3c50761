/* What the fuzz targets for the compiler's parsers share. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "mapcc.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct fuzz_text {
    const char *bytes;
    size_t size;
} fuzz_text;

#define FUZZ_LITERAL(text) ((fuzz_text){text, sizeof(text) - 1})

/* A brush, for maps that a target puts round its input. */
#define FUZZ_BOX(top, sides)                                                                       \
    "{\n(0 0 0)(0 8 0)(0 0 8) " sides " 0 0 0 1 1\n(8 0 0)(8 0 8)(8 8 0) " sides " 0 0 0 1 1\n"    \
    "(0 0 0)(0 0 8)(8 0 0) " sides " 0 0 0 1 1\n(0 8 0)(8 8 0)(0 8 8) " sides " 0 0 0 1 1\n"       \
    "(0 0 0)(8 0 0)(0 8 0) " sides " 0 0 0 1 1\n(0 0 8)(0 8 8)(8 0 8) " top " 0 0 0 1 1\n}\n"

/* Stops the run, naming the promise, unless it holds. */
void fuzz_require(bool holds, const char *promise);

/* Compiles `map`, with `other` as every file whose name starts with "in", and no other file. There
 * must come either a hull that loads or an error, and every message must be safe to show. */
void fuzz_compile(fuzz_text map, fuzz_text other, mapcc_options options);

#endif
