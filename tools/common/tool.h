/* What the tools do alike, and mapcc does not. */
#ifndef TOOLS_TOOL_H
#define TOOLS_TOOL_H

#include "hull.h"
#include "mapcc/base/output.h"
#include "mapcc/base/program.h"

/* program_run, with binary standard streams, and with a closed pipe left to output.h. */
int tool_main(const char *name, const char *help, int argc, char **argv,
              int (*run)(command_line *line));

/* options_read, but it also answers --help and --version, and exits, as soon as it meets one. */
const char **tool_read_options(command_line *line, const option_rule *rules, void *context,
                               size_t most_files);
/* The same, for a tool that takes one file. Returns NULL if there is none. */
const char *tool_read_options_and_file(command_line *line, const option_rule *rules, void *context);

/* For a rule's `read`. They take only finite numbers. */
float option_float(command_line *line);
hull_vec3 option_vec3(command_line *line);

#endif
