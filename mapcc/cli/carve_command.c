/* `mapcc carve`: its command line, and the way from file to file. */
#include "base/files.h"
#include "base/heap.h"
#include "base/number.h"
#include "carve/carve.h"
#include "cli.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

static const char carve_help[] =
    "Usage: mapcc carve [OPTION]... IN.map\n"
    "Subtracts the chosen brushes from all the others, and writes a new map.\n"
    "A map named - is standard input.\n"
    "\n"
    "Carvers (give at least one; each may be repeated, and takes * and ?):\n"
    "      --classname NAME   the brushes of entities of this class\n"
    "      --targetname NAME  the brushes of entities with this targetname\n"
    "      --texture NAME     brushes with this texture on any face\n"
    "\n"
    "  -o, --output FILE      the new map; - for standard output (default: IN.carved.map)\n"
    "      --keep             leave the carvers in the new map\n"
    "      --sliver N         make no piece thinner than this (default: 0.015625)\n"
    "      --game GAME, --rules FILE, --shaders PATH, --wal DIR\n"
    "                         what textures mean, as when compiling\n"
    "  -q, --quiet            print only warnings and errors\n"
    "  -h, --help             print this\n"
    "      --version          print the version\n"
    "\n"
    "Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.\n";

#define LEAST_SLIVER 0.001
#define GREATEST_SLIVER 16.0

typedef struct carve_command {
    const char *input, *output_path; /* Either may be "-". */
    bool quiet;
    carve_options options;
} carve_command;

static void check_carve_command(const command_line *line, const carve_command *job)
{
    const carve_options *options = &job->options;
    if (options->classnames.count + options->targetnames.count + options->textures.count == 0)
        usage_error(line, "choose the carvers with --classname, --targetname or --texture");
    if (strcmp(job->input, "-") == 0 && !job->output_path)
        usage_error(line, "a map on standard input needs -o");
    check_game_option(line, "--game", options->reading.game);
}

static carve_command read_carve_command(command_line *line)
{
    carve_command job = {0};
    carve_options *options = &job.options;
    const char **classnames = NULL, **targetnames = NULL, **textures = NULL;
    const char **shaders = NULL, **wal_folders = NULL, *sliver = NULL;
    bool wants_help = false, wants_version = false;
    const option_rule rules[] = {
        {"classname", .list = &classnames},
        {"targetname", .list = &targetnames},
        {"texture", .list = &textures},
        {"output", 'o', .text = &job.output_path},
        {"keep", .flag = &options->keep_carvers},
        {"sliver", .text = &sliver},
        {"game", .text = &options->reading.game},
        {"rules", .text = &options->reading.rules_path},
        {"shaders", .list = &shaders},
        {"wal", .list = &wal_folders},
        {"quiet", 'q', .flag = &job.quiet},
        {"help", 'h', .flag = &wants_help},
        {"version", .flag = &wants_version},
        {0},
    };
    line->help = carve_help;
    const char **maps = options_read(line, rules, NULL, SIZE_MAX);
    answer_help(line, wants_help, wants_version);

    if (arrlenu(maps) != 1)
        usage_error(line, "carve takes one map; name the new one with -o");
    job.input = maps[0];
    options->classnames = paths_of(classnames);
    options->targetnames = paths_of(targetnames);
    options->textures = paths_of(textures);
    options->reading.path = strcmp(job.input, "-") == 0 ? "<stdin>" : job.input;
    options->reading.shaders = paths_of(shaders);
    options->reading.wal_folders = paths_of(wal_folders);
    check_carve_command(line, &job);
    if (sliver && !(number_read_list(sliver, &options->sliver, 1) &&
                    options->sliver >= LEAST_SLIVER && options->sliver <= GREATEST_SLIVER))
        usage_error(line, "--sliver needs a number from 0.001 to 16, not '%s'", sliver);
    if (!job.output_path)
        job.output_path = with_extension(job.input, ".carved.map");
    return job;
}

static void print_carve_messages(const diagnostics *messages, bool quiet)
{
    size_t count = arrlenu(messages->items);
    mapcc_message *reports = heap_array(count, sizeof *reports);
    report_messages(messages, reports, heap_array(count, EXCERPT_BYTES));
    for (size_t i = 0; i < count; i++)
        print_message(&reports[i], quiet);
}

static bool carve_file(const carve_command *job, file_bytes map)
{
    const char *output_path = job->output_path;
    diagnostics messages = {0};
    carved_map carved;
    bool is_carved = carve_map(map.bytes, map.size, &job->options, &messages, &carved);
    print_carve_messages(&messages, job->quiet);
    for (size_t i = 1; i < arrlenu(messages.sources); i++)
        if (file_is_same(output_path, messages.sources[i].path))
            return report_error(output_path, "the carve reads this file, so it is not replaced");
    if (!is_carved || !write_output(output_path, carved.text, carved.size))
        return false;
    bool to_stream = strcmp(output_path, "-") == 0;
    if (!job->quiet)
        stream_format(to_stream ? stderr : stdout,
                      "%s: %u carver%s cut %u brush%s into %u piece%s\n",
                      to_stream ? "<stdout>" : output_path, carved.carver_count,
                      carved.carver_count == 1 ? "" : "s", carved.carved_count,
                      carved.carved_count == 1 ? "" : "es", carved.piece_count,
                      carved.piece_count == 1 ? "" : "s");
    return true;
}

int carve_main(command_line *line)
{
    carve_command job = read_carve_command(line);
    if (file_is_same(job.input, job.output_path)) {
        report_error(job.output_path,
                     "this is the input, and a carve cannot be undone; name a new file");
        return STATUS_WRONG_USAGE;
    }
    file_bytes map = {0};
    bool done = read_map(job.input, job.options.reading.path, &map) && carve_file(&job, map);
    free(map.bytes);
    return done ? STATUS_DONE : STATUS_BAD_INPUT;
}
