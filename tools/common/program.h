/* What every tool does alike: arguments, messages, exit statuses, and reading a hull file. */
#ifndef TOOLS_PROGRAM_H
#define TOOLS_PROGRAM_H

#include "mapcc.h"
#include "output.h"

enum {
    STATUS_DONE = 0,
    STATUS_BAD_INPUT = 1, /* Or a failed write. */
    STATUS_WRONG_USAGE = 2
};

/* The command line, read an argument at a time:
 *
 *     while (arguments_next(line)) {
 *         if (argument_is(line, "--size"))
 *             size = argument_float(line);
 *         else
 *             argument_take_file(line, &path);
 *     }
 *
 * An option's first value may also follow an equals sign. A mistake ends the program. */
typedef struct arguments {
    const char *program, *help;
    char **rest;
    const char *current;
    const char *joined_value; /* What followed the equals sign, until it is taken. */
    bool options_ended;       /* By "--". */
} arguments;

/* Calls `run` under a heap (mapcc/base/heap.h), and returns the status for main to return. */
int program_run(const char *name, const char *help, char **argv, int (*run)(arguments *line));

/* Answers --help and --version itself. */
bool arguments_next(arguments *line);
bool argument_is(arguments *line, const char *option);
const char *argument_text(arguments *line);
float argument_float(arguments *line); /* Finite. */
hull_vec3 argument_vec3(arguments *line);
uint32_t argument_count(arguments *line, uint32_t least, uint32_t most);
/* The index of the value in a NULL-terminated list. */
size_t argument_choice(arguments *line, const char *const *choices);
/* Takes the current argument as the one file. An option, or a second file, is a mistake. */
void argument_take_file(arguments *line, const char **path);

PRINTF_LIKE(2, 3)
_Noreturn void usage_error(const arguments *line, const char *format, ...);

/* These print "file:line:column: error: text" on standard error, escaped for a terminal, or
 * "file: error: text" if there is no line. */
void report_message(mapcc_message message);
PRINTF_LIKE(2, 3)
void report_error(const char *path, const char *format, ...);

typedef struct hull_file {
    hull_world world;
    const void *bytes; /* On the heap. */
    size_t size;
} hull_file;

/* Returns NULL, or the reason why the file cannot be used. For use under a heap. */
const char *hull_file_read(hull_file *file, const char *path);
/* The same, but reports the reason and returns false. */
bool hull_file_open(hull_file *file, const char *path);

#endif
