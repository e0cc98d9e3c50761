/* What every program's exit status means. */
#ifndef MAPCC_BASE_EXIT_STATUS_H
#define MAPCC_BASE_EXIT_STATUS_H

enum {
    STATUS_DONE = 0,
    STATUS_BAD_INPUT = 1, /* Or a failed write. */
    STATUS_WRONG_USAGE = 2,
    STATUS_FINDINGS = 3 /* The input is sound, and a check that was asked for found a fault. */
};

#endif
