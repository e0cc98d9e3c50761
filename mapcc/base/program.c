#ifndef _WIN32
#define _XOPEN_SOURCE 700 /* NOLINT: the C library's name; it declares SIGXFSZ. */
#endif

#include "program.h"

#include "heap.h"

#include <signal.h>
#include <stdio.h>

typedef struct program_call {
    command_line line;
    int (*run)(command_line *line);
    int status;
} program_call;

/* Not a local, so that a leak checker still sees it when a mistake ends the program. */
static heap *program_heap;

static void call_program(void *context)
{
    program_call *call = context;
    call->status = call->run(&call->line);
}

int program_run(command_line line, int (*run)(command_line *line))
{
#ifdef SIGXFSZ
    /* A limit on file size then fails the write, as a full disk does, and is cleaned up after. */
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
    /* Windows would hold messages back from a file or a pipe, under --watch until Ctrl-C. */
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    program_call call = {line, run, STATUS_DONE};
    program_heap = heap_open(0);
    if (!program_heap || !heap_run(program_heap, call_program, &call)) {
        (void)fprintf(stderr, "%s: error: out of memory\n", line.program);
        call.status = STATUS_BAD_INPUT;
    }
    heap_close(program_heap);
    return call.status;
}
