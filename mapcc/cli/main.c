#ifndef _WIN32
#define _XOPEN_SOURCE 700 /* NOLINT: the C library's name; it declares SIGXFSZ. */
#endif

#include "base/files.h"
#include "cli.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static bool check_target(const command *parsed, const char *target)
{
    const char *refusal = file_check_output(target, parsed->inputs.paths, parsed->inputs.count);
    return !refusal || print_failure(target, "%s", refusal);
}

static bool check_outputs(const command *parsed, const map_job *jobs)
{
    for (size_t i = 0; i < parsed->inputs.count; i++) {
        if (!check_target(parsed, jobs[i].output))
            return false;
        if (parsed->depfile && strcmp(parsed->depfile, jobs[i].output) == 0)
            return print_failure(jobs[i].output, "this cannot be both the hull and the depfile");
        for (size_t other = 0; other < i; other++)
            if (strcmp(jobs[i].output, jobs[other].output) == 0)
                return print_failure(jobs[i].output, "both %s and %s would be written here",
                                     jobs[other].input, jobs[i].input);
    }
    return !parsed->depfile || check_target(parsed, parsed->depfile);
}

static bool write_depfile(const command *parsed, const map_job *jobs)
{
    text_buffer rules = {0};
    for (size_t i = 0; i < parsed->inputs.count; i++)
        if (jobs[i].make_rule.bytes)
            text_add(&rules, jobs[i].make_rule.bytes);
    bool written = !rules.bytes || write_output(parsed->depfile, rules.bytes, rules.length);
    free(rules.bytes);
    return written;
}

static int run(const command *parsed, map_job *jobs)
{
    if (!check_outputs(parsed, jobs))
        return EXIT_BAD_USAGE;
    bool all_done = true;
    for (size_t i = 0; i < parsed->inputs.count; i++)
        all_done &= compile_map(parsed, &jobs[i]);
    all_done &= write_depfile(parsed, jobs);
    if (!parsed->watch)
        return all_done ? EXIT_DONE : EXIT_BAD_INPUT;
    if (!parsed->quiet)
        (void)fputs("mapcc: watching for changes; press Ctrl-C to stop\n", stderr);
    for (;;)
        if (compile_map(parsed, wait_for_change(jobs, parsed->inputs.count)))
            write_depfile(parsed, jobs);
}

int main(int count, char **arguments)
{
#ifdef SIGXFSZ
    /* A limit on file size then fails the write, as a full disk does, and is cleaned up after. */
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
    if (count > 1 && strcmp(arguments[1], "carve") == 0)
        return carve_main(arguments + 2);
    command parsed;
    int status;
    if (parse_arguments(count, arguments, &parsed, &status)) {
        map_job *jobs = allocate_or_exit(NULL, parsed.inputs.count * sizeof *jobs);
        for (size_t i = 0; i < parsed.inputs.count; i++)
            jobs[i] = (map_job){.input = parsed.inputs.paths[i],
                                .output = output_path_for(&parsed, parsed.inputs.paths[i])};
        status = run(&parsed, jobs);
        for (size_t i = 0; i < parsed.inputs.count; i++) {
            forget_files(&jobs[i]);
            free(jobs[i].output);
            free(jobs[i].make_rule.bytes);
        }
        free(jobs);
    }
    free((void *)parsed.storage);
    return status;
}
