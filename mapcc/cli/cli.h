/* The mapcc program. */
#ifndef MAPCC_CLI_CLI_H
#define MAPCC_CLI_CLI_H

#include "base/diagnostics.h"
#include "mapcc.h"

enum exit_status {
    EXIT_DONE = 0,
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_USAGE = 2
};

typedef struct command {
    mapcc_options options;
    mapcc_paths inputs;  /* "-" is standard input. */
    const char *output;  /* A file, a folder or "-". NULL puts each hull beside its map. */
    const char *depfile; /* Or NULL. */
    const char *c_array; /* The array's name, or NULL for a plain hull. */
    bool watch, quiet;
    const char **storage; /* What the lists of paths point into. */
} command;

/* ---- arguments.c ---- */

/* Returns true if there is work to do. Otherwise it has printed the help, the version or what is
 * wrong, and `status` is the one to exit with. Free `storage` either way. */
bool parse_arguments(int count, char **arguments, command *parsed, int *status);

/* ---- carve_command.c ---- */

/* Takes the arguments after "carve", and returns the exit status. */
int carve_main(char **arguments);

/* ---- text.c ---- */

/* A growing string. Start from {0}, and free `bytes`. Out of memory ends the program. */
typedef struct text_buffer {
    char *bytes;
    size_t length, capacity;
} text_buffer;

void *allocate_or_exit(void *block, size_t size);
void text_append(text_buffer *text, const char *bytes, size_t length);
void text_add(text_buffer *text, const char *string);

/* ---- outputs.c. Those that return false have printed why. ---- */

/* Free these paths. */
char *output_path_for(const command *parsed, const char *input);
char *with_extension(const char *path, const char *extension);

PRINTF_LIKE(2, 3) bool print_failure(const char *path, const char *format, ...);
bool write_output(const char *path, const void *bytes, size_t size);
bool write_hull(const command *parsed, const char *path, const mapcc_result *result);
/* Writes NAME.pts and NAME.lin beside the output, or removes them if there is no trail. */
bool write_leak_trail(const char *output, const mapcc_result *result);
void add_make_rule(text_buffer *rules, const char *output, const char *input,
                   const mapcc_result *result);

/* ---- compile.c ---- */

typedef struct watched_file {
    char *path;
    uint64_t size, stamp;
} watched_file;

/* One map, and what its last compile left. */
typedef struct map_job {
    const char *input;
    char *output;
    text_buffer make_rule;
    watched_file *files;
    size_t file_count;
} map_job;

bool compile_map(const command *parsed, map_job *job);
void forget_files(map_job *job);

/* ---- watch.c ---- */

/* Waits until some file that a compile read has changed and has stopped changing, and returns the
 * first map that needs it. */
map_job *wait_for_change(map_job *jobs, size_t count);
/* Seconds since some fixed time. */
double clock_seconds(void);

#endif
