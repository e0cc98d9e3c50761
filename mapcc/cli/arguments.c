/* The command line. */
#include "base/files.h"
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "cli.h"
#include "rules/games.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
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
    "      --game GAME        generic, quake, hexen2, halflife, quake2, quake3, doom3 or a\n"
    "                         variant of one (default: worked out from the map)\n"
    "      --rules FILE       what a custom game's textures and classes mean\n"
    "      --print-rules GAME\n"
    "                         print a game's conventions as a rules file, and do no more\n"
    "      --explain LINE     say which rules gave the brush on this line its contents\n"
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
    "      --mesh             bake the triangles that a game draws\n"
    "      --textures PATH    for their sizes: a folder of images, or a WAD; may be repeated\n"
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
    MAX_THREADS = 4096
};

/* Options that are checked and converted once all are known. */
typedef struct raw_values {
    const char *patch_error, *voxels, *threads, *memory_limit, *explain;
} raw_values;

static _Noreturn void print_and_exit(const char *text)
{
    exit(write_output("-", text, strlen(text)) ? STATUS_DONE : STATUS_BAD_INPUT);
}

void answer_help(const command_line *line, bool wants_help, bool wants_version)
{
    if (wants_help || wants_version)
        print_and_exit(wants_help ? line->help : "mapcc " HULL_VERSION "\n");
}

void check_game_option(const command_line *line, const char *option, const char *name)
{
    if (name && !game_from_name(name))
        usage_error(line, "%s needs %s, not '%s'", option, game_names(), name);
}

mapcc_paths paths_of(const char **list)
{
    return (mapcc_paths){list, arrlenu(list)};
}

static bool in_range(const char *text, double least, double most, double *value)
{
    *value = 0;
    return !text || (number_read_list(text, value, 1) && *value >= least && *value <= most);
}

static void convert_values(const command_line *line, const raw_values *raw, mapcc_options *options)
{
    const double megabyte = 1024 * 1024;
    double value;
    if (!in_range(raw->patch_error, MAPCC_LEAST_PATCH_ERROR, FLT_MAX, &value))
        usage_error(line, "--patch-error needs a number from 0.01 up, not '%s'", raw->patch_error);
    options->patch_error = (float)value;
    if (!in_range(raw->voxels, FLT_MIN, FLT_MAX, &value))
        usage_error(line, "--voxels needs a positive cell size, not '%s'", raw->voxels);
    options->voxel_size = (float)value;
    if (!in_range(raw->threads, 0, MAX_THREADS, &value) || value != floor(value))
        usage_error(line, "--threads needs a whole number up to %d, not '%s'", MAX_THREADS,
                    raw->threads);
    options->threads = (uint32_t)value;
    if (!in_range(raw->memory_limit, 1 / megabyte, (double)(SIZE_MAX / 2) / megabyte, &value))
        usage_error(line, "--memory-limit needs a number of megabytes, not '%s'",
                    raw->memory_limit);
    options->memory_limit = (size_t)(value * megabyte);
    if (raw->explain &&
        (!count_from_text(raw->explain, &options->explain_line) || options->explain_line == 0))
        usage_error(line, "--explain needs a line's number, not '%s'", raw->explain);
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
static void check_no_input_is_a_hull(const command_line *line, const command *parsed)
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
        usage_error(line, "'%s' is not a map; to name the output, use -o %s", hull, hull);
    if (hull && file_examine(hull).kind == FILE_REGULAR)
        usage_error(line, "'%s' is already a hull; hulldump reads it", hull);
}

static void check_combination(const command_line *line, const command *parsed)
{
    size_t count = parsed->inputs.count;
    bool to_folder = parsed->output_path && file_examine(parsed->output_path).kind == FILE_FOLDER;
    bool to_stream = parsed->output_path && strcmp(parsed->output_path, "-") == 0;
    if (count == 0)
        usage_error(line, "no map was given");
    if (!parsed->output_path)
        check_no_input_is_a_hull(line, parsed);
    if (parsed->options.explain_line > 0 && (count > 1 || parsed->quiet))
        usage_error(line, "--explain needs one map, and gives notes, which --quiet would hide");
    if (count > 1 && parsed->output_path && !to_folder)
        usage_error(line, "with several maps, -o must name a folder that exists");
    if (parsed->c_array && (count > 1 || !is_identifier(parsed->c_array)))
        usage_error(line, "--c-array needs one map, and a name that is valid in C");
    if (parsed->options.textures.count > 0 && !parsed->options.mesh)
        usage_error(line, "--textures goes with --mesh");
    if (parsed->options.no_bsp && parsed->options.leak_is_error)
        usage_error(line, "--leak-error needs the BSP, which --no-bsp skips");
    if (to_stream && (parsed->watch || parsed->depfile))
        usage_error(line, "--watch and --depfile need an output file");
    for (size_t i = 0; i < count; i++) {
        if (strcmp(parsed->inputs.paths[i], "-") != 0)
            continue;
        if (parsed->watch)
            usage_error(line, "--watch cannot watch standard input");
        if (!parsed->output_path || to_folder)
            usage_error(line, "a map on standard input needs -o FILE, or -o - for standard output");
    }
}

command read_command(command_line *line)
{
    command parsed = {0};
    mapcc_options *options = &parsed.options;
    raw_values raw = {0};
    const char **shaders = NULL, **wal_folders = NULL, **search_folders = NULL, **textures = NULL;
    const char *printed_game = NULL;
    bool wants_help = false, wants_version = false;
    const option_rule rules[] = {
        {"output", 'o', .text = &parsed.output_path},
        {"c-array", .text = &parsed.c_array},
        {"depfile", .text = &parsed.depfile},
        {"watch", .flag = &parsed.watch},
        {"quiet", 'q', .flag = &parsed.quiet},
        {"game", .text = &options->game},
        {"rules", .text = &options->rules_path},
        {"print-rules", .text = &printed_game},
        {"explain", .text = &raw.explain},
        {"shaders", .list = &shaders},
        {"wal", .list = &wal_folders},
        {"search", 'I', .list = &search_folders},
        {"patch-error", .text = &raw.patch_error},
        {"keep-omitted-layers", .flag = &options->keep_omitted_layers},
        {"no-bsp", .flag = &options->no_bsp},
        {"leak-error", .flag = &options->leak_is_error},
        {"mesh", .flag = &options->mesh},
        {"textures", .list = &textures},
        {"voxels", .text = &raw.voxels},
        {"strict", .flag = &options->strict},
        {"threads", 'j', .text = &raw.threads},
        {"memory-limit", .text = &raw.memory_limit},
        {"help", 'h', .flag = &wants_help},
        {"version", .flag = &wants_version},
        {0},
    };
    line->help = help;
    parsed.inputs = paths_of(options_read(line, rules, NULL, SIZE_MAX));
    answer_help(line, wants_help, wants_version);
    check_game_option(line, "--print-rules", printed_game);
    if (printed_game)
        print_and_exit(game_rules_text(game_from_name(printed_game)));

    options->shaders = paths_of(shaders);
    options->wal_folders = paths_of(wal_folders);
    options->search_folders = paths_of(search_folders);
    options->textures = paths_of(textures);
    add_model_reader(options);
    convert_values(line, &raw, options);
    check_game_option(line, "--game", options->game);
    check_combination(line, &parsed);
    return parsed;
}
