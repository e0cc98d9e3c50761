#include "base/files.h"
#include "base/heap.h"
#include "cli.h"

#include <string.h>

static bool check_target(const command *parsed, const char *target)
{
    const char *refusal = file_check_output(target, parsed->inputs.paths, parsed->inputs.count);
    return !refusal || report_error(target, "%s", refusal);
}

static bool check_outputs(const command *parsed, const map_job *jobs)
{
    for (size_t i = 0; i < parsed->inputs.count; i++) {
        if (!check_target(parsed, jobs[i].output_path))
            return false;
        if (parsed->depfile && strcmp(parsed->depfile, jobs[i].output_path) == 0)
            return report_error(jobs[i].output_path,
                                "this cannot be both the hull and the depfile");
        for (size_t other = 0; other < i; other++)
            if (strcmp(jobs[i].output_path, jobs[other].output_path) == 0)
                return report_error(jobs[i].output_path, "both %s and %s would be written here",
                                    jobs[other].input, jobs[i].input);
    }
    return !parsed->depfile || check_target(parsed, parsed->depfile);
}

static bool write_depfile(const command *parsed, const map_job *jobs)
{
    output rules = {0};
    for (size_t i = 0; i < parsed->inputs.count; i++)
        if (jobs[i].make_rule.bytes)
            output_bytes(&rules, jobs[i].make_rule.bytes, jobs[i].make_rule.size);
    bool written = !rules.bytes || write_output(parsed->depfile, rules.bytes, rules.size);
    output_close(&rules);
    return written;
}

static int run_jobs(const command *parsed, map_job *jobs)
{
    if (!check_outputs(parsed, jobs))
        return STATUS_WRONG_USAGE;
    bool all_done = true;
    for (size_t i = 0; i < parsed->inputs.count; i++)
        all_done &= compile_map(parsed, &jobs[i]);
    all_done &= write_depfile(parsed, jobs);
    if (!parsed->watch)
        return all_done ? STATUS_DONE : STATUS_BAD_INPUT;
    if (!parsed->quiet)
        (void)fputs("mapcc: watching for changes; press Ctrl-C to stop\n", stderr);
    for (;;)
        if (compile_map(parsed, wait_for_change(jobs, parsed->inputs.count)))
            write_depfile(parsed, jobs);
}

static int compile_main(command_line *line)
{
    command parsed = read_command(line);
    map_job *jobs = heap_array(parsed.inputs.count, sizeof *jobs);
    for (size_t i = 0; i < parsed.inputs.count; i++)
        jobs[i] = (map_job){.input = parsed.inputs.paths[i],
                            .output_path = output_path_for(&parsed, parsed.inputs.paths[i])};
    int status = run_jobs(&parsed, jobs);
    for (size_t i = 0; i < parsed.inputs.count; i++)
        output_close(&jobs[i].make_rule);
    return status;
}

int main(int argc, char **argv)
{
    command_line line = {
        .program = "mapcc", .word_count = argc, .words = argv, .refuses_empty_values = true};
    if (argc < 2 || strcmp(argv[1], "carve") != 0)
        return program_run(line, compile_main);
    line.subcommand = "carve";
    line.word_count--;
    line.words++;
    return program_run(line, carve_main);
}
