/* The files that the program writes, and their names. */
#include "base/files.h"
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "cli.h"
#include "parse/input_limits.h"
#include "src/base/vector.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Not plain ".c": that is likely to be the game's own source for the level. */
#define C_ARRAY_EXTENSION ".hull.c"

/* The first bytes of `head`, then `tail`, on the heap. */
static char *join(const char *head, size_t head_length, const char *tail)
{
    size_t tail_size = strlen(tail) + 1;
    char *joined = heap_array(head_length + tail_size, 1);
    memcpy(joined, head, head_length);
    memcpy(joined + head_length, tail, tail_size);
    return joined;
}

char *with_extension(const char *path, const char *extension)
{
    const char *name = path_base_name(path), *dot = strrchr(name, '.');
    if (ends_ignoring_case(name, C_ARRAY_EXTENSION))
        dot = name + strlen(name) - strlen(C_ARRAY_EXTENSION);
    return join(path, dot && dot > name ? (size_t)(dot - path) : strlen(path), extension);
}

char *output_path_for(const command *parsed, const char *input)
{
    const char *extension = parsed->c_array ? C_ARRAY_EXTENSION : ".hull";
    if (!parsed->output_path)
        return with_extension(input, extension);
    const char *given = parsed->output_path;
    if (file_examine(given).kind != FILE_FOLDER)
        return heap_string(given, strlen(given));
    const char *folder = join(given, strlen(given), *path_base_name(given) ? "/" : "");
    return join(folder, strlen(folder), with_extension(path_base_name(input), extension));
}

bool write_output(const char *path, const void *bytes, size_t size)
{
    if (strcmp(path, "-") == 0) {
        stream_set_binary(stdout);
        return (stream_write(stdout, bytes, size) && fflush(stdout) == 0) ||
               report_error("mapcc", "cannot write to standard output: %s", strerror(errno));
    }
    const char *failure = file_write_atomically(path, bytes, size);
    return !failure || report_error(path, "cannot write: %s", failure);
}

static void add_c_array(output *source, const char *name, const uint8_t *bytes, size_t size)
{
    enum {
        BYTES_PER_LINE = 24
    };
    output_text(source, "/* A hull made by mapcc. Pass both names to hull_load. */\n"
                        "#include <stddef.h>\n\n"
                        "#ifdef __cplusplus\nextern \"C\" {\n#define MAPCC_ALIGNED alignas(64)\n"
                        "#elif defined(_MSC_VER)\n#define MAPCC_ALIGNED __declspec(align(64))\n"
                        "#else\n#define MAPCC_ALIGNED _Alignas(64)\n#endif\n\n");
    /* Declared first, so that C++ gives both external linkage too. */
    output_format(source, "MAPCC_ALIGNED extern const unsigned char %s[];\n", name);
    output_format(source, "extern const size_t %s_size;\n\n", name);
    output_format(source, "MAPCC_ALIGNED const unsigned char %s[] = {", name);
    for (size_t i = 0; i < size; i++) {
        char number[sizeof "\n255,"];
        (void)snprintf(number, sizeof number, "%s%u,", i % BYTES_PER_LINE ? "" : "\n", bytes[i]);
        output_text(source, number);
    }
    output_format(source, "\n};\nconst size_t %s_size = sizeof %s;\n\n", name, name);
    output_text(source, "#undef MAPCC_ALIGNED\n#ifdef __cplusplus\n}\n#endif\n");
}

bool write_hull(const command *parsed, const char *path, const mapcc_result *result)
{
    if (!parsed->c_array)
        return write_output(path, result->bytes, result->size);
    output source = {0};
    add_c_array(&source, parsed->c_array, result->bytes, result->size);
    bool written = write_output(path, source.bytes, source.size);
    output_close(&source);
    return written;
}

/* Other compilers write trails under the same names. Editors take nothing but numbers in one, so
 * ours are known by blanks at the end of the first line. */
#define TRAIL_MARK " \t \n"

static bool is_own_trail(const char *path)
{
    file_bytes file;
    if (file_examine(path).kind != FILE_REGULAR || file_read(path, LIMIT_TEXT_BYTES, &file))
        return false;
    size_t length = strcspn(file.bytes, "\n") + 1, mark_length = strlen(TRAIL_MARK);
    bool is_own = length >= mark_length &&
                  memcmp(file.bytes + length - mark_length, TRAIL_MARK, mark_length) == 0;
    free(file.bytes);
    return is_own;
}

static void add_trail(output *trail, const mapcc_result *result)
{
    for (size_t i = 0; i < result->leak_trail_count && !result->is_open_air; i++) {
        dvec3 point = dvec_from(result->leak_trail[i]);
        for (int axis = 0; axis < 3; axis++) {
            char number[NUMBER_TEXT_BYTES];
            output_bytes(trail, number, number_write(point.at[axis], number));
            output_text(trail, axis < 2 ? " " : i == 0 ? TRAIL_MARK : "\n");
        }
    }
}

/* The trail goes under the first name that no one else has, and ours under the other is stale. */
static bool place_trail(const char *output_path, const char *const extensions[2],
                        const output *trail, bool announces)
{
    bool is_due = trail->bytes != NULL, done = true;
    for (int i = 0; i < 2; i++) {
        char *path = with_extension(output_path, extensions[i]);
        bool is_own = is_own_trail(path);
        if (is_due && (is_own || file_examine(path).kind == FILE_MISSING) &&
            strcmp(path, output_path) != 0) {
            is_due = false;
            done &= write_output(path, trail->bytes, trail->size);
            if (done && announces)
                stream_format(stderr, "%s: note: the trail of the leak, for the editor to load\n",
                              path);
        } else if (is_own && remove(path) != 0) {
            done = report_error(path, "cannot remove this stale trail: %s", strerror(errno));
        }
        heap_free(path);
    }
    return done;
}

bool write_leak_trail(const char *output_path, const mapcc_result *result, bool quiet)
{
    output trail = {0};
    add_trail(&trail, result);
    bool done = place_trail(output_path, (const char *[]){".pts", ".mapcc.pts"}, &trail, !quiet);
    done &= place_trail(output_path, (const char *[]){".lin", ".mapcc.lin"}, &trail, false);
    output_close(&trail);
    return done;
}

/* Make has no way to spell a line end, and these others it would read as syntax. */
static bool make_can_spell(const char *path)
{
    return path[strcspn(path, "\r\n\t;=|()%*?[")] == '\0' && path[strlen(path) - 1] != '\\';
}

static void add_make_path(output *rules, const char *path)
{
    for (const char *at = path; *at; at++) {
        bool is_drive = at == path + 1 && (at[1] == '/' || at[1] == '\\');
        if (*at == ' ' || *at == '#' || (*at == ':' && !is_drive))
            output_text(rules, "\\");
        output_bytes(rules, *at == '$' ? "$$" : at, *at == '$' ? 2 : 1);
    }
}

void add_make_rule(output *rules, const char *output_path, const char *input,
                   const mapcc_result *result)
{
    add_make_path(rules, output_path);
    output_text(rules, ":");
    if (strcmp(input, "-") != 0) {
        output_text(rules, " ");
        add_make_path(rules, input);
    }
    /* An empty rule for each file keeps make going after one is deleted. */
    output empty_rules = {0};
    output_text(&empty_rules, "\n");
    for (size_t i = 0; i < result->dependency_count; i++) {
        const char *path = result->dependencies[i].path;
        if (!result->dependencies[i].found)
            continue;
        if (!make_can_spell(path)) {
            /* A target that never exists: the hull is then always rebuilt, and never stale. */
            path = "mapcc-always-rebuild";
        }
        output_text(rules, " \\\n  ");
        add_make_path(rules, path);
        add_make_path(&empty_rules, path);
        output_text(&empty_rules, ":\n");
    }
    output_bytes(rules, empty_rules.bytes, empty_rules.size);
    output_close(&empty_rules);
}
