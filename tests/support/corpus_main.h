/* The main of a program that checks real maps one at a time: PROGRAM COUNT MAP... */
#ifndef TESTS_CORPUS_MAIN_H
#define TESTS_CORPUS_MAIN_H

#include "mapcc/base/exit_status.h"
#include "mapcc/base/number.h"

#include <stdio.h>

/* `check_map` prints a line about the map, and returns whether it passed. It gets the COUNT. */
static inline int corpus_main(int argc, char **argv, const char *usage,
                              bool (*check_map)(const char *path, uint32_t count))
{
    uint32_t count;
    if (argc < 3 || !count_from_text(argv[1], &count)) {
        (void)fprintf(stderr, "Usage: %s\n", usage);
        return STATUS_WRONG_USAGE;
    }
    int failed = 0;
    for (int i = 2; i < argc; i++)
        failed += !check_map(argv[i], count);
    printf("%d maps, %d failed\n", argc - 2, failed);
    return failed > 0 ? STATUS_BAD_INPUT : STATUS_DONE;
}

#endif
