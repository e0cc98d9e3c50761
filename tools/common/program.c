#include "program.h"

#include "float_text.h"
#include "mapcc/base/files.h"
#include "mapcc/base/heap.h"

#include <signal.h>
#include <stdlib.h>

/* The runtime is fastest when its records start on cache lines. */
#define HULL_ALIGNMENT 64u

typedef struct program_call {
    arguments line;
    int (*run)(arguments *line);
    int status;
} program_call;

/* Not a local, so that a leak checker still sees it when a mistake ends the program. */
static heap *program_heap;

static void call_program(void *context)
{
    program_call *call = context;
    call->status = call->run(&call->line);
}

int program_run(const char *name, const char *help, char **argv, int (*run)(arguments *line))
{
#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_IGN);
#endif
#ifdef SIGXFSZ
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
    stream_set_binary(stdin);
    stream_set_binary(stdout);
    program_call call = {{.program = name, .help = help, .rest = argv + (*argv != NULL)}, run, 0};
    program_heap = heap_open(0);
    if (!program_heap || !heap_run(program_heap, call_program, &call)) {
        (void)fprintf(stderr, "%s: error: out of memory\n", name);
        call.status = STATUS_BAD_INPUT;
    }
    heap_close(program_heap);
    return call.status;
}

void usage_error(const arguments *line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    diagnostic_text text = diagnostic_format(format, values);
    va_end(values);
    output out = {0};
    output_format(&out, "%s: error: ", line->program);
    output_escaped(&out, text.bytes);
    output_format(&out, "\nTry '%s --help'.\n", line->program);
    (void)fwrite(out.bytes, 1, out.size, stderr);
    output_close(&out);
    exit(STATUS_WRONG_USAGE);
}

void report_message(mapcc_message message)
{
    char text[4 * sizeof(diagnostic_text)];
    message.excerpt = "";
    mapcc_format_message(&message, text, sizeof text);
    (void)fputs(text, stderr);
}

void report_error(const char *path, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    diagnostic_text text = diagnostic_format(format, values);
    va_end(values);
    report_message((mapcc_message){.severity = MAPCC_ERROR, .path = path, .text = text.bytes});
}

static void answer_help(arguments *line)
{
    output out = {.stream = stdout};
    if (argument_is(line, "--help") || argument_is(line, "-h"))
        output_text(&out, line->help);
    else if (argument_is(line, "--version"))
        output_format(&out, "%s %s\n", line->program, HULL_VERSION);
    else
        return;
    output_close(&out);
    exit(STATUS_DONE);
}

bool arguments_next(arguments *line)
{
    if (line->joined_value)
        usage_error(line, "%.*s takes no value", (int)strcspn(line->current, "="), line->current);
    if (*line->rest && !line->options_ended && strcmp(*line->rest, "--") == 0) {
        line->options_ended = true;
        line->rest++;
    }
    if (!*line->rest)
        return false;
    line->current = *line->rest++;
    answer_help(line);
    return true;
}

bool argument_is(arguments *line, const char *option)
{
    size_t length = strcspn(line->current, "=");
    if (line->options_ended || length != strlen(option) ||
        strncmp(line->current, option, length) != 0)
        return false;
    line->joined_value = line->current[length] ? line->current + length + 1 : NULL;
    return true;
}

const char *argument_text(arguments *line)
{
    const char *value = line->joined_value;
    line->joined_value = NULL;
    if (value)
        return value;
    /* Negative numbers and "-" are values, but another option means that one was forgotten. */
    if (!*line->rest || strncmp(*line->rest, "--", 2) == 0)
        usage_error(line, "%s is missing a value", line->current);
    return *line->rest++;
}

float argument_float(arguments *line)
{
    const char *text = argument_text(line);
    float value;
    if (!float_from_text(text, &value) || !isfinite(value))
        usage_error(line, "%s needs a finite number, not '%s'", line->current, text);
    return value;
}

hull_vec3 argument_vec3(arguments *line)
{
    float parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = argument_float(line);
    return (hull_vec3){parts[0], parts[1], parts[2]};
}

uint32_t argument_count(arguments *line, uint32_t least, uint32_t most)
{
    const char *text = argument_text(line);
    uint32_t value;
    if (!count_from_text(text, &value) || value < least || value > most)
        usage_error(line, "%s needs a whole number from %u to %u, not '%s'", line->current, least,
                    most, text);
    return value;
}

size_t argument_choice(arguments *line, const char *const *choices)
{
    const char *text = argument_text(line);
    char list[sizeof(diagnostic_text)] = "";
    for (size_t i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0)
            return i;
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? " or " : "", choices[i]);
    }
    usage_error(line, "%s needs %s, not '%s'", line->current, list, text);
}

void argument_take_file(arguments *line, const char **path)
{
    if (!line->options_ended && line->current[0] == '-' && line->current[1] != '\0')
        usage_error(line, "unknown option '%s'", line->current);
    if (*path)
        usage_error(line, "one file too many: '%s'", line->current);
    *path = line->current;
}

static bool has_map_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (strcmp(dot, ".map") == 0 || strcmp(dot, ".MAP") == 0);
}

const char *hull_file_read(hull_file *file, const char *path)
{
    file_bytes read;
    const char *problem = file_read(path, UINT32_MAX, &read);
    if (problem)
        return problem;
    char *block = heap_array(read.size + HULL_ALIGNMENT, 1);
    char *aligned = block + (HULL_ALIGNMENT - (uintptr_t)block % HULL_ALIGNMENT) % HULL_ALIGNMENT;
    file->bytes = memcpy(aligned, read.bytes, read.size);
    file->size = read.size;
    free(read.bytes);

    hull_status status = hull_load(&file->world, file->bytes, file->size);
    if (status == HULL_OK)
        return NULL;
    heap_free(block);
    if (status == HULL_ERROR_NOT_A_HULL && has_map_extension(path))
        return "this is a map, not a hull file; bake it with mapcc first";
    return hull_status_text(status);
}

bool hull_file_open(hull_file *file, const char *path)
{
    const char *problem = hull_file_read(file, path);
    if (problem)
        report_error(path, "%s", problem);
    return !problem;
}
