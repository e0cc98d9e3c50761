/* hulltrace: a query a line in, a JSON object a line out. */
#include "lines.h"
#include "mapcc.h"
#include "mapcc/parse/encoding.h"
#include "tracer.h"

#include <errno.h>

static const char help[] =
    "Usage: hulltrace FILE.hull [QUERIES] [options]\n"
    "Reads a query a line, from QUERIES or standard input, and prints a JSON object a line.\n"
    "\n"
    "Traces (START, END and the other vectors are three numbers each):\n"
    "  line             START END\n"
    "  box              START END MINS MAXS\n"
    "  sphere           START END RADIUS\n"
    "  capsule          START END RADIUS HEIGHT       upright, centred, tip to tip\n"
    "  oriented-box     START END MINS MAXS PITCH YAW ROLL\n"
    "  oriented-capsule START END RADIUS FROM TO\n"
    "  any TRACE        only whether it is blocked\n"
    "  multi TRACE      also list all that it touches, up to the first block\n"
    "  through TRACE    also list all along the whole path, with exits\n"
    "  pair TRACE TRACE two moving shapes against each other\n"
    "Standing shapes (a trace without its END; a line is then a 'point'):\n"
    "  inside SHAPE     overlaps SHAPE     unstick SHAPE\n"
    "Points and voxels:\n"
    "  contents POINT   space POINT        voxel POINT    voxel-ray START DIRECTION RANGE\n"
    "Scenes (these take angles=PITCH,YAW,ROLL and contents=CONTENTS):\n"
    "  place NAME MODEL POSITION [hull=FILE]     add NAME SHAPE     move NAME POSITION\n"
    "  remove NAME      disable NAME       enable NAME\n"
    "A mover (these take rate=HZ, gravity=G, steer=always|ground|once and the mover's settings):\n"
    "  mover SHAPE      walk VX VY TICKS [vz=VZ]      prints each tick and its contacts\n"
    "\n"
    "Options. Each is also KEY=VALUE after a query, or after 'set' for the lines that follow:\n"
    "  --profile NAME     player, monster, shot, sight, camera, or one baked into the hull;\n"
    "                     by default lines are shots and other shapes are players\n"
    "  --mask CONTENTS    only these block, such as solid,water or all,-trigger\n"
    "  --block CONTENTS, --overlap CONTENTS, --pass CONTENTS   change how these answer\n"
    "  --ignore LIST      entity numbers and object names, with commas\n"
    "  --model N          ask one model, about its own origin\n"
    "  --object NAME      ask one object of the scene\n"
    "  --max N            the most hits or overlaps to list (1024)\n"
    "  --distance D       how far unstick may look (128)\n"
    "  --path NAME        portable, sse2, avx2, neon or wasm\n"
    "Only on the command line:\n"
    "  --scene            place every model where it was drawn, as objects *1, *2 and so on\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 done, 1 a bad file or line or a failed write, 2 wrong usage.\n";

static const struct {
    const char *name;
    command *run;
} commands[] = {
    {"any", run_any},
    {"multi", run_multi},
    {"through", run_through},
    {"pair", run_pair},
    {"inside", run_inside},
    {"overlaps", run_overlaps},
    {"unstick", run_unstick},
    {"contents", run_contents},
    {"space", run_space},
    {"voxel", run_voxel},
    {"voxel-ray", run_voxel_ray},
    {"set", run_set},
    {"place", run_place},
    {"add", run_add},
    {"move", run_move},
    {"remove", run_remove},
    {"enable", run_enable},
    {"disable", run_disable},
    {"mover", run_mover},
    {"walk", run_walk},
};

typedef struct flag_value {
    const char *flag, *value;
} flag_value;

typedef struct request {
    const char *hull_path, *queries_path;
    bool wants_scene;
    flag_value *flags; /* They can only be checked once the hull is loaded. */
} request;

static void keep_setting(command_line *line, void *context)
{
    request *asked = context;
    flag_value given = {line->option, option_text(line)};
    arrput(asked->flags, given);
}

static request read_request(command_line *line)
{
    request asked = {0};
    const option_rule rules[] = {
        {"scene", .flag = &asked.wants_scene},
        {"profile", .read = keep_setting},
        {"mask", .read = keep_setting},
        {"block", .read = keep_setting},
        {"overlap", .read = keep_setting},
        {"pass", .read = keep_setting},
        {"ignore", .read = keep_setting},
        {"model", .read = keep_setting},
        {"object", .read = keep_setting},
        {"max", .read = keep_setting},
        {"distance", .read = keep_setting},
        {"path", .read = keep_setting},
        {0},
    };
    const char **files = tool_read_options(line, rules, &asked, 2);
    if (!files)
        usage_error(line, "no hull file was given");
    asked.hull_path = files[0];
    asked.queries_path = arrlenu(files) > 1 ? files[1] : NULL;
    return asked;
}

static void apply_flags(tracer *state, const command_line *line, const flag_value *flags)
{
    for (size_t i = 0; i < arrlenu(flags); i++) {
        char *value = heap_string(flags[i].value, strlen(flags[i].value));
        words input;
        words_begin(&input, value);
        apply_option(state, &input, &state->defaults, flags[i].flag + strlen("--"), value);
        if (words_failed(&input))
            usage_error(line, "%s: %s", flags[i].flag, input.error);
    }
}

static void run_command(tracer *state, words *input)
{
    const char *name = take_word(input, "a query");
    if (is_shape_name(name)) {
        run_trace(state, input, name);
        return;
    }
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (strcmp(name, commands[i].name) == 0) {
            commands[i].run(state, input);
            return;
        }
    }
    words_fail(input, name, "there is no query '%.40s'; see hulltrace --help", name);
}

static void start_words(words *input, const input_line *line)
{
    words_begin(input, line->text);
    size_t length = strlen(line->text);
    if (line->too_long)
        words_fail(input, NULL, "the line is longer than %u bytes", LONGEST_LINE - 1);
    else if (length < line->length)
        words_fail(input, line->text + length, "the line holds a NUL byte; queries are UTF-8 text");
    else
        input->next += byte_order_mark_length(line->text, length);
}

static void report_line(mapcc_message place, size_t column, mapcc_severity concern,
                        const char *text)
{
    place.column = (uint32_t)column;
    place.severity = concern;
    place.text = text;
    place.excerpt = "";
    char shown[4 * sizeof(diagnostic_text)];
    mapcc_format_message(&place, shown, sizeof shown);
    (void)stream_write(stderr, shown, strlen(shown));
}

/* A bad line is answered too, so that a program at the other end of a pipe stays in step. */
static bool answer_line(tracer *state, const input_line *line, mapcc_message place)
{
    words input;
    start_words(&input, line);
    if (!words_failed(&input) && !words_remain(&input))
        return true;

    state->refused = false;
    json_begin_object(&state->answer, NULL);
    run_command(state, &input);
    if (words_failed(&input)) {
        report_line(place, input.error_column, MAPCC_ERROR, input.error);
        json_string(&state->answer, "error", input.error);
        json_count(&state->answer, "line", place.line);
        json_count(&state->answer, "column", input.error_column);
    } else if (state->refused) {
        report_line(place, 1, MAPCC_WARNING,
                    "the query was refused: it has a number that is not finite, a negative size, "
                    "an inverted box or a removed object");
        json_bool(&state->answer, "refused", true);
    }
    json_end_object(&state->answer);
    json_end_line(&state->answer);
    return !words_failed(&input);
}

static int answer_all(tracer *state, const char *path)
{
    bool is_file = path && strcmp(path, "-") != 0;
    const char *name = is_file ? path : "<stdin>";
    output answers = {.stream = stdout};
    line_reader reader = {.stream = is_file ? fopen(path, "rb") : stdin, .answers = &answers};
    if (!reader.stream) {
        report_error(name, "cannot open it: %s", strerror(errno));
        return STATUS_BAD_INPUT;
    }

    state->answer = (json){.out = &answers};
    bool all_good = true;
    input_line line;
    for (mapcc_message place = {.path = name, .line = 1}; read_line(&reader, &line); place.line++)
        all_good &= answer_line(state, &line, place);
    output_close(&answers);
    state->answer.out = NULL;

    if (reader.error)
        report_error(name, "cannot read it: %s", strerror(reader.error));
    if (is_file)
        fclose(reader.stream);
    return all_good && !reader.error ? STATUS_DONE : STATUS_BAD_INPUT;
}

static int run(command_line *line)
{
    request asked = read_request(line);
    tracer state = {.surface_flags = surface_flag_names()};
    const char *problem;
    if (!load_hull(&state, asked.hull_path, &problem)) {
        report_error(asked.hull_path, "%s", problem);
        return STATUS_BAD_INPUT;
    }
    state.defaults = default_settings(main_world(&state));
    if (asked.wants_scene)
        open_scene(&state, true);
    apply_flags(&state, line, asked.flags);
    return answer_all(&state, asked.queries_path);
}

int main(int argc, char **argv)
{
    return tool_main("hulltrace", help, argc, argv, run);
}
