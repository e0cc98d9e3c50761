/* The mapcc program. */
#ifndef MAPCC_CLI_CLI_H
#define MAPCC_CLI_CLI_H

#include "base/files.h"
#include "base/output.h"
#include "base/program.h"
#include "mapcc.h"

typedef struct command {
    mapcc_options options;
    mapcc_paths inputs;      /* "-" is standard input. */
    const char *output_path; /* A file, a folder or "-". NULL puts each hull beside its map. */
    const char *depfile;     /* Or NULL. */
    const char *c_array;     /* The array's name, or NULL for a plain hull. */
    bool watch, quiet;
} command;

/* ---- arguments.c ---- */

/* Wrong usage ends the program, and so do --help and --version. */
command read_command(command_line *line);

/* For both commands. If the help or the version is wanted, prints it and exits. */
void answer_help(const command_line *line, bool wants_help, bool wants_version);
/* `name` may be NULL. */
void check_game_option(const command_line *line, const char *option, const char *name);
/* A view of a stb_ds array. */
mapcc_paths paths_of(const char **list);

/* ---- carve_command.c ---- */

/* `line` starts at "carve". Returns the exit status. */
int carve_main(command_line *line);

/* ---- models.c ---- */

/* Sets `read_model`, to NULL in a build without Assimp. */
void add_model_reader(mapcc_options *options);

/* ---- outputs.c. Those that return false have printed why. ---- */

/* These paths are on the heap. */
char *output_path_for(const command *parsed, const char *input);
char *with_extension(const char *path, const char *extension);

bool write_output(const char *path, const void *bytes, size_t size);
bool write_hull(const command *parsed, const char *path, const mapcc_result *result);
/* Writes NAME.pts and NAME.lin beside the output, or removes them if there is no leak to show.
 * Another compiler's file of that name is left as it is. */
bool write_leak_trail(const char *output_path, const mapcc_result *result, bool quiet);
void add_make_rule(output *rules, const char *output_path, const char *input,
                   const mapcc_result *result);

/* ---- compile.c ---- */

typedef struct watched_file {
    char *path;
    uint64_t size, stamp;
} watched_file;

/* One map, and what its last compile left. */
typedef struct map_job {
    const char *input;
    char *output_path;
    output make_rule;
    watched_file *files;
    size_t file_count;
} map_job;

bool compile_map(const command *parsed, map_job *job);

/* For both commands. Reads `input`, which may be "-", or says why not, calling it `name`. */
bool read_map(const char *input, const char *name, file_bytes *file);
/* Prints on standard error. Being quiet leaves out notes. */
void print_message(const mapcc_message *message, bool quiet);

/* ---- watch.c ---- */

/* Waits until some file that a compile read has changed and has stopped changing, and returns the
 * first map that needs it. */
map_job *wait_for_change(map_job *jobs, size_t count);
/* Seconds since some fixed time. */
double clock_seconds(void);

#endif
