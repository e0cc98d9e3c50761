#include "options.h"

#include "game/text.h"

#include <getopt.h>
#include <stb/stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: hullwalk [OPTIONS] LEVEL.map\n"
    "Walks a map in a window, and compiles it again whenever it is saved. H shows the keys.\n"
    "\n"
    "Compiling, as for mapcc:\n"
    "  --game GAME        whose conventions the map follows; by default it is worked out\n"
    "  --rules FILE       a custom game's rules\n"
    "  --shaders PATH     a Quake 3 or Doom 3 script, or a folder of them; may be repeated\n"
    "  --textures PATH    a folder of images to draw, or a WAD; may be repeated\n"
    "  --wal DIR          Quake 2's textures folder; may be repeated\n"
    "  -I, --search DIR   another place to seek external maps and meshes; may be repeated\n"
    "\n"
    "Playing:\n"
    "  --capsule          start as a capsule, not a box\n"
    "  --skill SKILL      whose entities appear: easy, normal (default), hard or deathmatch\n"
    "  --size WxH         of the window (1280x720)\n"
    "  --fov DEGREES      the field of view across a 4:3 window (90)\n"
    "  --sensitivity N    degrees of turn for each count of the mouse (0.1)\n"
    "  --script FILE      take input from a script, or with - from standard input\n"
    "  -h, --help, --version\n"
    "\n"
    "Exit status: 0 done, 1 the first compile, the window or the script failed, 2 wrong usage.\n";

static const struct option known[] = {
    {"game", required_argument, NULL, 'g'},
    {"rules", required_argument, NULL, 'r'},
    {"shaders", required_argument, NULL, 's'},
    {"textures", required_argument, NULL, 't'},
    {"wal", required_argument, NULL, 'w'},
    {"search", required_argument, NULL, 'I'},
    {"capsule", no_argument, NULL, 'c'},
    {"skill", required_argument, NULL, 'k'},
    {"size", required_argument, NULL, 'z'},
    {"fov", required_argument, NULL, 'f'},
    {"sensitivity", required_argument, NULL, 'm'},
    {"script", required_argument, NULL, 'x'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {0},
};

_Noreturn static void refuse(text_line why)
{
    fprintf(stderr, "hullwalk: error: %s\nTry hullwalk --help.\n", why.text);
    exit(EXIT_USAGE);
}

bool read_number(const char *text, float least, float most, float *number)
{
    char *end;
    *number = strtof(text, &end);
    return end != text && *end == '\0' && *number >= least && *number <= most;
}

static float number_for(const char *option, const char *text, float least, float most)
{
    float number;
    if (!read_number(text, least, most, &number))
        refuse(format_line("%s takes a number from %g to %g, not '%s'", option, (double)least,
                           (double)most, text));
    return number;
}

static void read_size(options *chosen, char *text)
{
    char *cross = strchr(text, 'x');
    if (!cross)
        refuse(format_line("--size takes a size such as 1280x720, not '%s'", text));
    *cross = '\0';
    chosen->width = (int)number_for("--size", text, LEAST_WINDOW_SIZE, MOST_WINDOW_SIZE);
    chosen->height = (int)number_for("--size", cross + 1, LEAST_WINDOW_SIZE, MOST_WINDOW_SIZE);
}

static skill read_skill(const char *text)
{
    static const char *const names[] = {[SKILL_NORMAL] = "normal",
                                        [SKILL_EASY] = "easy",
                                        [SKILL_HARD] = "hard",
                                        [SKILL_DEATHMATCH] = "deathmatch"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(text, names[i]) == 0)
            return (skill)i;
    }
    refuse(format_line("--skill takes easy, normal, hard or deathmatch, not '%s'", text));
}

/* The list is an stb_ds array. */
static void add_path(mapcc_paths *list, const char *path)
{
    const char **paths = (const char **)list->paths;
    arrput(paths, path);
    *list = (mapcc_paths){paths, arrlenu(paths)};
}

static void take_option(options *chosen, int letter, char *value)
{
    switch (letter) {
    case 'g':
        chosen->compile.game = value;
        break;
    case 'r':
        chosen->compile.rules_path = value;
        break;
    case 's':
        add_path(&chosen->compile.shaders, value);
        break;
    case 't':
        add_path(&chosen->compile.textures, value);
        break;
    case 'w':
        add_path(&chosen->compile.wal_folders, value);
        break;
    case 'I':
        add_path(&chosen->compile.search_folders, value);
        break;
    case 'c':
        chosen->is_capsule = true;
        break;
    case 'k':
        chosen->skill = read_skill(value);
        break;
    case 'z':
        read_size(chosen, value);
        break;
    case 'f':
        chosen->field_of_view = number_for("--fov", value, 30, 130);
        break;
    case 'm':
        chosen->sensitivity = number_for("--sensitivity", value, 0.001f, 1);
        break;
    case 'x':
        chosen->script = value;
        break;
    case 'h':
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    case 'v':
        puts("hullwalk " HULL_VERSION);
        exit(EXIT_SUCCESS);
    default: /* getopt_long has said what is wrong. */
        fputs("Try hullwalk --help.\n", stderr);
        exit(EXIT_USAGE);
    }
}

options read_options(int argc, char **argv)
{
    options chosen = {.width = 1280, .height = 720, .field_of_view = 90, .sensitivity = 0.1f};
    for (int letter; (letter = getopt_long(argc, argv, "hI:", known, NULL)) != -1;)
        take_option(&chosen, letter, optarg);
    if (argc - optind != 1)
        refuse(format_line("name one map to walk"));
    chosen.compile.path = argv[optind];
    return chosen;
}

void options_free(options *chosen)
{
    const mapcc_options *compile = &chosen->compile;
    mapcc_paths lists[] = {compile->shaders, compile->textures, compile->wal_folders,
                           compile->search_folders};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        arrfree(lists[i].paths);
}
