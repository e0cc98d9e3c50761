/* The command line. */
#include "base/files.h"
#include "base/number.h"
#include "base/text.h"
#include "cli.h"
#include "level/games.h"

#include <string.h>

static const char help[] =
    "Usage: mapcc [OPTION]... IN.map...\n"
    "       mapcc carve [OPTION]... IN.map     (see mapcc carve --help)\n"
    "Compiles Quake-style maps into collision hulls. A map named - is standard input.\n"
    "\n"
    "Output:\n"
    "  -o, --output PATH      the hull; a folder for several maps; - for standard output\n"
    "                         (default: IN.hull, beside the map)\n"
    "      --c-array NAME     write C source that defines NAME and NAME_size\n"
    "                         (default output: IN.hull.c)\n"
    "      --depfile FILE     write make rules that list the files read\n"
    "      --watch            compile again whenever one of those files changes\n"
    "  -q, --quiet            print only warnings and errors\n"
    "\n"
    "Meaning:\n"
    "      --game GAME        " GAME_NAMES "\n"
    "                         (default: worked out from the map)\n"
    "      --rules FILE       what a custom game's textures and classes mean\n"
    "      --shaders PATH     a Quake 3 or Doom 3 script, or a folder of them; may be repeated\n"
    "      --wal DIR          where Quake 2's .wal textures are; may be repeated\n"
    "  -I, --search DIR       where else to seek external maps and meshes; may be repeated\n"
    "      --patch-error N    how far triangles may stray from a curve, in units (default: 1)\n"
    "      --keep-omitted-layers\n"
    "                         compile TrenchBroom layers marked \"omit from export\" too\n"
    "\n"
    "Baking:\n"
    "      --no-bsp           skip the BSP, and with it the search for leaks\n"
    "      --leak-error       fail if the map leaks\n"
    "      --voxels SIZE      bake a grid of the cells that solids touch\n"
    "      --strict           fail on any warning\n"
    "  -j, --threads N        default: every core; the output is the same\n"
    "      --memory-limit MB  fail rather than use more working memory\n"
    "\n"
    "  -h, --help             print this\n"
    "      --version          print the version\n"
    "\n"
    "Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.\n";

enum {
    PATH_LIST_COUNT = 4,
    MAX_THREADS = 4096
};

/* Sets just one of the pointers. */
typedef struct option {
    const char *name;
    char letter;
    bool *flag;
    const char **text;
    mapcc_paths *list;
} option;

/* Options that are checked and converted once all are known. */
typedef struct raw_values {
    const char *patch_error, *voxels, *threads, *memory_limit;
    bool help, version;
} raw_values;

PRINTF_LIKE(1, 2) static bool refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostic_text text = diagnostic_format(format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "mapcc: error: %s\nTry 'mapcc --help'.\n", text.bytes);
    return false;
}

static void add_path(command *parsed, mapcc_paths *list, const char *path)
{
    parsed->storage[(size_t)(list->paths - parsed->storage) + list->count++] = path;
}

/* `value` gets what is attached to the option, as in --game=quake or -j4, or NULL. */
static bool names_option(const char *argument, const option *candidate, const char **value)
{
    if (argument[1] != '-') {
        *value = argument[2] ? argument + 2 : NULL;
        return argument[1] == candidate->letter;
    }
    size_t length = strcspn(argument + 2, "=");
    *value = argument[2 + length] ? argument + 3 + length : NULL;
    return strlen(candidate->name) == length && strncmp(argument + 2, candidate->name, length) == 0;
}

/* Takes the option at `*next`, and its value. */
static bool take_option(char ***next, command *parsed, raw_values *raw)
{
    mapcc_options *options = &parsed->options;
    const option known[] = {
        {"output", 'o', .text = &parsed->output},
        {"c-array", 0, .text = &parsed->c_array},
        {"depfile", 0, .text = &parsed->depfile},
        {"watch", 0, .flag = &parsed->watch},
        {"quiet", 'q', .flag = &parsed->quiet},
        {"game", 0, .text = &options->game},
        {"rules", 0, .text = &options->rules_path},
        {"shaders", 0, .list = &options->shaders},
        {"wal", 0, .list = &options->wal_folders},
        {"search", 'I', .list = &options->search_folders},
        {"patch-error", 0, .text = &raw->patch_error},
        {"keep-omitted-layers", 0, .flag = &options->keep_omitted_layers},
        {"no-bsp", 0, .flag = &options->no_bsp},
        {"leak-error", 0, .flag = &options->leak_is_error},
        {"voxels", 0, .text = &raw->voxels},
        {"strict", 0, .flag = &options->strict},
        {"threads", 'j', .text = &raw->threads},
        {"memory-limit", 0, .text = &raw->memory_limit},
        {"help", 'h', .flag = &raw->help},
        {"version", 0, .flag = &raw->version},
    };
    const char *argument = *(*next)++, *value = NULL;
    const option *found = known, *end = known + sizeof known / sizeof *known;
    while (found < end && !names_option(argument, found, &value))
        found++;
    if (found == end)
        return refuse("unknown option '%s'", argument);
    if (found->flag) {
        *found->flag = true;
        return !value || refuse("--%s takes no value", found->name);
    }
    /* "-o --strict" has lost its value; it does not name a file. */
    if (!value && **next && strncmp(**next, "--", 2) != 0)
        value = *(*next)++;
    if (!value || !*value)
        return refuse("%s needs a value", argument);
    if (found->list)
        add_path(parsed, found->list, value);
    if (found->text)
        *found->text = value;
    return true;
}

static bool in_range(const char *text, double least, double most, double *value)
{
    *value = 0;
    return !text || (number_read_list(text, value, 1) && *value >= least && *value <= most);
}

static bool convert_values(const raw_values *raw, mapcc_options *options)
{
    const double megabyte = 1024 * 1024;
    double value;
    if (!in_range(raw->patch_error, MAPCC_LEAST_PATCH_ERROR, FLT_MAX, &value))
        return refuse("--patch-error needs a number from 0.01 up, not '%s'", raw->patch_error);
    options->patch_error = (float)value;
    if (!in_range(raw->voxels, FLT_MIN, FLT_MAX, &value))
        return refuse("--voxels needs a positive cell size, not '%s'", raw->voxels);
    options->voxel_size = (float)value;
    if (!in_range(raw->threads, 0, MAX_THREADS, &value) || value != floor(value))
        return refuse("--threads needs a whole number up to %d, not '%s'", MAX_THREADS,
                      raw->threads);
    options->threads = (uint32_t)value;
    if (!in_range(raw->memory_limit, 1 / megabyte, (double)(SIZE_MAX / 2) / megabyte, &value))
        return refuse("--memory-limit needs a number of megabytes, not '%s'", raw->memory_limit);
    options->memory_limit = (size_t)(value * megabyte);
    game_id game;
    return !options->game || game_from_name(options->game, &game) ||
           refuse("'%s' is not a game; use " GAME_NAMES, options->game);
}

static bool is_identifier(const char *name)
{
    for (const char *at = name; *at; at++) {
        char letter = lower_ascii(*at);
        if (letter != '_' && (letter < 'a' || letter > 'z') && !(is_digit(letter) && at > name))
            return false;
    }
    return true;
}

/* A hull among the maps was meant as the output, or is the wrong file. */
static bool check_no_input_is_a_hull(const command *parsed)
{
    const char *hull = NULL;
    bool has_map = false;
    for (size_t i = 0; i < parsed->inputs.count; i++) {
        if (ends_ignoring_case(parsed->inputs.paths[i], ".hull"))
            hull = parsed->inputs.paths[i];
        else
            has_map = true;
    }
    if (hull && has_map)
        return refuse("'%s' is not a map; to name the output, use -o %s", hull, hull);
    if (hull && file_examine(hull).kind == FILE_REGULAR)
        return refuse("'%s' is already a hull; hulldump reads it", hull);
    return true;
}

static bool check_combination(const command *parsed)
{
    size_t count = parsed->inputs.count;
    bool to_folder = parsed->output && file_examine(parsed->output).kind == FILE_FOLDER;
    bool to_stream = parsed->output && strcmp(parsed->output, "-") == 0;
    if (count == 0)
        return refuse("no map was given");
    if (!parsed->output && !check_no_input_is_a_hull(parsed))
        return false;
    if (count > 1 && parsed->output && !to_folder)
        return refuse("with several maps, -o must name a folder that exists");
    if (parsed->c_array && (count > 1 || !is_identifier(parsed->c_array)))
        return refuse("--c-array needs one map, and a name that is valid in C");
    if (parsed->options.no_bsp && parsed->options.leak_is_error)
        return refuse("--leak-error needs the BSP, which --no-bsp skips");
    if (to_stream && (parsed->watch || parsed->depfile))
        return refuse("--watch and --depfile need an output file");
    for (size_t i = 0; i < count; i++) {
        if (strcmp(parsed->inputs.paths[i], "-") != 0)
            continue;
        if (parsed->watch)
            return refuse("--watch cannot watch standard input");
        if (!parsed->output || to_folder)
            return refuse("a map on standard input needs -o FILE, or -o - for standard output");
    }
    return true;
}

bool parse_arguments(int count, char **arguments, command *parsed, int *status)
{
    size_t room = (size_t)count;
    *parsed = (command){
        .storage = allocate_or_exit(NULL, PATH_LIST_COUNT * room * sizeof *parsed->storage)};
    mapcc_paths *lists[PATH_LIST_COUNT] = {&parsed->inputs, &parsed->options.shaders,
                                           &parsed->options.wal_folders,
                                           &parsed->options.search_folders};
    for (size_t i = 0; i < PATH_LIST_COUNT; i++)
        lists[i]->paths = parsed->storage + i * room;

    *status = EXIT_BAD_USAGE;
    raw_values raw = {.help = false};
    bool only_maps = false;
    for (char **next = arguments + (count > 0); *next;) {
        if (only_maps || (*next)[0] != '-' || (*next)[1] == '\0') {
            add_path(parsed, &parsed->inputs, *next++);
        } else if (strcmp(*next, "--") == 0) {
            only_maps = true;
            next++;
        } else if (!take_option(&next, parsed, &raw)) {
            return false;
        }
    }
    if (raw.help || raw.version) {
        const char *text = raw.help ? help : "mapcc " HULL_VERSION "\n";
        *status = write_output("-", text, strlen(text)) ? EXIT_DONE : EXIT_BAD_INPUT;
        return false;
    }
    return convert_values(&raw, &parsed->options) && check_combination(parsed);
}
