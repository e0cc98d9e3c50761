/* How every program starts and ends. */
#ifndef MAPCC_BASE_PROGRAM_H
#define MAPCC_BASE_PROGRAM_H

#include "exit_status.h"
#include "options.h"

/* Calls `run` under a heap, and returns the status for main to return. */
int program_run(command_line line, int (*run)(command_line *line));

#endif
