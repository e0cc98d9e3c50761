#include "tool.h"

#include "float_text.h"
#include "mapcc/base/files.h"
#include "mapcc/base/heap.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>

int tool_main(const char *name, const char *help, int argc, char **argv,
              int (*run)(command_line *line))
{
#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_IGN);
#endif
    stream_set_binary(stdin);
    stream_set_binary(stdout);
    return program_run(
        (command_line){.program = name, .help = help, .word_count = argc, .words = argv}, run);
}

static void print_help(command_line *line, void *context)
{
    (void)context;
    output out = {.stream = stdout};
    output_text(&out, line->help);
    output_close(&out);
    exit(STATUS_DONE);
}

static void print_version(command_line *line, void *context)
{
    (void)context;
    output out = {.stream = stdout};
    output_format(&out, "%s %s\n", line->program, HULL_VERSION);
    output_close(&out);
    exit(STATUS_DONE);
}

const char **tool_read_options(command_line *line, const option_rule *rules, void *context,
                               size_t most_files)
{
    option_rule *all = NULL;
    arrput(all, ((option_rule){"help", 'h', .read = print_help}));
    arrput(all, ((option_rule){"version", .read = print_version}));
    for (; rules->name; rules++)
        arrput(all, *rules);
    arrput(all, (option_rule){0});
    return options_read(line, all, context, most_files);
}

const char *tool_read_options_and_file(command_line *line, const option_rule *rules, void *context)
{
    const char **files = tool_read_options(line, rules, context, 1);
    return files ? files[0] : NULL;
}

float option_float(command_line *line)
{
    const char *text = option_text(line);
    float value;
    if (!float_from_text(text, &value) || !isfinite(value))
        usage_error(line, "%s needs a finite number, not '%s'", line->option, text);
    return value;
}

hull_vec3 option_vec3(command_line *line)
{
    float parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = option_float(line);
    return (hull_vec3){parts[0], parts[1], parts[2]};
}
