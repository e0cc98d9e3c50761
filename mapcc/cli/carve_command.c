/* `mapcc carve`: its command line, and the way from file to file. */
#include "base/files.h"
#include "base/heap.h"
#include "base/number.h"
#include "carve/carve.h"
#include "cli.h"
#include "level/games.h"
#include "parse/input_limits.h"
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

/* Every option that takes a value may be repeated. Where only one is wanted, the last counts. */
enum {
    LIST_CLASSNAME,
    LIST_TARGETNAME,
    LIST_TEXTURE,
    LIST_OUTPUT,
    LIST_SLIVER,
    LIST_GAME,
    LIST_RULES,
    LIST_SHADERS,
    LIST_WAL,
    LIST_MAPS,
    LIST_COUNT
};

static const char *const list_options[LIST_MAPS] = {
    "--classname", "--targetname", "--texture", "--output", "--sliver",
    "--game",      "--rules",      "--shaders", "--wal",
};

typedef struct carve_command {
    char **arguments;
    const char **lists[LIST_COUNT]; /* stb_ds arrays. */
    bool quiet, help, version;
    carve_options options;
    file_bytes file;
    int status;
} carve_command;

static bool refuse_carve(const char *text, const char *subject)
{
    (void)fprintf(stderr, "mapcc: error: %s%s\nTry 'mapcc carve --help'.\n", text, subject);
    return false;
}

static bool *flag_named(carve_command *job, const char *name)
{
    if (strcmp(name, "--keep") == 0)
        return &job->options.keep_carvers;
    if (strcmp(name, "--quiet") == 0 || strcmp(name, "-q") == 0)
        return &job->quiet;
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0)
        return &job->help;
    return strcmp(name, "--version") == 0 ? &job->version : NULL;
}

/* Takes the next argument too, unless the value is attached, as in --texture=cut or -oout.map. */
static bool take_valued_option(carve_command *job, const char *argument)
{
    bool is_short = argument[1] == 'o';
    size_t length = is_short ? 2 : strcspn(argument, "=");
    int list = is_short ? LIST_OUTPUT : 0;
    while (!is_short && list < LIST_MAPS &&
           (strncmp(list_options[list], argument, length) != 0 || list_options[list][length]))
        list++;
    if (list == LIST_MAPS)
        return refuse_carve("unknown option ", argument);
    const char *value = argument[length] ? argument + length + !is_short : *job->arguments;
    if (!value || !*value || (!argument[length] && strncmp(value, "--", 2) == 0))
        return refuse_carve("a value is needed after ", argument);
    job->arguments += !argument[length];
    arrput(job->lists[list], value);
    return true;
}

static bool take_carve_arguments(carve_command *job)
{
    for (bool only_maps = false; *job->arguments;) {
        const char *argument = *job->arguments++;
        bool *flag = strcmp(argument, "--") == 0 ? &only_maps : flag_named(job, argument);
        if (only_maps || argument[0] != '-' || argument[1] == '\0')
            arrput(job->lists[LIST_MAPS], argument);
        else if (flag)
            *flag = true;
        else if (!take_valued_option(job, argument))
            return false;
    }
    return true;
}

static mapcc_paths all_values(const carve_command *job, int list)
{
    return (mapcc_paths){job->lists[list], arrlenu(job->lists[list])};
}

static const char *last_value(const carve_command *job, int list)
{
    return job->lists[list] ? arrlast(job->lists[list]) : NULL;
}

static bool fill_carve_options(carve_command *job)
{
    carve_options *options = &job->options;
    const char *input = last_value(job, LIST_MAPS), *sliver = last_value(job, LIST_SLIVER);
    if (!input || arrlenu(job->lists[LIST_MAPS]) > 1)
        return refuse_carve("carve takes one map; name the new one with -o", "");
    options->classnames = all_values(job, LIST_CLASSNAME);
    options->targetnames = all_values(job, LIST_TARGETNAME);
    options->textures = all_values(job, LIST_TEXTURE);
    options->reading = (mapcc_options){.path = strcmp(input, "-") == 0 ? "<stdin>" : input,
                                       .game = last_value(job, LIST_GAME),
                                       .rules_path = last_value(job, LIST_RULES),
                                       .shaders = all_values(job, LIST_SHADERS),
                                       .wal_folders = all_values(job, LIST_WAL)};
    if (options->classnames.count + options->targetnames.count + options->textures.count == 0)
        return refuse_carve("choose the carvers with --classname, --targetname or --texture", "");
    if (strcmp(input, "-") == 0 && !job->lists[LIST_OUTPUT])
        return refuse_carve("a map on standard input needs -o", "");
    if (sliver && !(number_read_list(sliver, &options->sliver, 1) &&
                    options->sliver >= LEAST_SLIVER && options->sliver <= GREATEST_SLIVER))
        return refuse_carve("--sliver needs a number from 0.001 to 16, not ", sliver);
    game_id game;
    return !options->reading.game || game_from_name(options->reading.game, &game) ||
           refuse_carve("--game needs " GAME_NAMES ", not ", options->reading.game);
}

static void print_carve_messages(const diagnostics *messages, bool quiet)
{
    size_t count = arrlenu(messages->items);
    mapcc_message *reports = heap_array(count, sizeof *reports);
    report_messages(messages, reports, heap_array(count, EXCERPT_BYTES));
    for (size_t i = 0; i < count; i++) {
        size_t size = mapcc_format_message(&reports[i], NULL, 0) + 1;
        char *text = heap_array(size, 1);
        mapcc_format_message(&reports[i], text, size);
        if (!quiet || reports[i].severity != MAPCC_NOTE)
            (void)fputs(text, stderr);
    }
}

static bool carve_file(carve_command *job, const char *input, const char *output)
{
    bool is_stream = strcmp(input, "-") == 0;
    if (is_stream)
        stream_set_binary(stdin);
    const char *failure = is_stream ? file_read_stream(stdin, LIMIT_TEXT_BYTES, &job->file)
                                    : file_read(input, LIMIT_TEXT_BYTES, &job->file);
    if (failure)
        return print_failure(job->options.reading.path, "cannot read: %s", failure);
    diagnostics messages = {0};
    carved_map carved;
    bool is_carved = carve_map(job->file.bytes, job->file.size, &job->options, &messages, &carved);
    print_carve_messages(&messages, job->quiet);
    for (size_t i = 1; i < arrlenu(messages.sources); i++)
        if (file_is_same(output, messages.sources[i].path))
            return print_failure(output, "the carve reads this file, so it is not replaced");
    if (!is_carved || !write_output(output, carved.text, carved.size))
        return false;
    bool to_stream = strcmp(output, "-") == 0;
    if (!job->quiet)
        (void)fprintf(to_stream ? stderr : stdout,
                      "%s: %u carver%s cut %u brush%s into %u piece%s\n",
                      to_stream ? "<stdout>" : output, carved.carver_count,
                      carved.carver_count == 1 ? "" : "s", carved.carved_count,
                      carved.carved_count == 1 ? "" : "es", carved.piece_count,
                      carved.piece_count == 1 ? "" : "s");
    return true;
}

static void run_carve(void *context)
{
    carve_command *job = context;
    job->status = EXIT_BAD_USAGE;
    if (!take_carve_arguments(job))
        return;
    if (job->help || job->version) {
        const char *text = job->help ? carve_help : "mapcc " HULL_VERSION "\n";
        job->status = write_output("-", text, strlen(text)) ? EXIT_DONE : EXIT_BAD_INPUT;
        return;
    }
    if (!fill_carve_options(job))
        return;
    const char *input = last_value(job, LIST_MAPS), *output = last_value(job, LIST_OUTPUT);
    if (!output) {
        char *beside = with_extension(input, ".carved.map");
        output = heap_string(beside, strlen(beside));
        free(beside);
    }
    if (file_is_same(input, output))
        print_failure(output, "this is the input, and a carve cannot be undone; name a new file");
    else
        job->status = carve_file(job, input, output) ? EXIT_DONE : EXIT_BAD_INPUT;
}

int carve_main(char **arguments)
{
    carve_command job = {.arguments = arguments};
    heap *memory = heap_open(0);
    if (!memory || !heap_run(memory, run_carve, &job)) {
        print_failure("mapcc", "out of memory");
        job.status = EXIT_BAD_INPUT;
    }
    heap_close(memory);
    free(job.file.bytes);
    return job.status;
}
