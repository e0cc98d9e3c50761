#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's name. */

#include "tool_runs.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define TEXT_SIZE 4096

typedef struct json_search {
    const char *at;
    const char *found, *found_end;
} json_search;

static char folder[TEXT_SIZE / 4];

static int run_shell(const char *command)
{
    int status = system(command); /* NOLINT: a shell is how the programs are used. */
    require(WIFEXITED(status), "the shell was killed: %s", command);
    return WEXITSTATUS(status);
}

void tools_use_folder(const char *name)
{
    char command[TEXT_SIZE];
    (void)snprintf(folder, sizeof folder, BUILD_DIR "/tests/%s.files", name);
    (void)snprintf(command, sizeof command, "rm -rf '%s' && mkdir -p '%s'", folder, folder);
    ck_assert_int_eq(run_shell(command), 0);
}

const char *tools_path(const char *name)
{
    static char path[TEXT_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void write_bytes(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(tools_path(name), "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
            name);
}

void tools_write(const char *name, const char *text)
{
    write_bytes(name, text, strlen(text));
}

void tools_bake(const char *name, map_text *map, const mapcc_options *options)
{
    test_hull hull = bake_text(map_end(map), options);
    write_bytes(name, hull.baked.bytes, hull.baked.size);
    test_hull_free(&hull);
    map_free(map);
}

tool_run run_tools(const char *format, ...)
{
    static char *out, *errors;
    va_list values;
    va_start(values, format);
    diagnostic_text given = diagnostic_format(format, values);
    va_end(values);
    char command[TEXT_SIZE];
    (void)snprintf(
        command, sizeof command,
        "cd '%s' && PATH=\"$(cd ../.. && pwd):$PATH\" && (%s) </dev/null >.out 2>.errors", folder,
        given.bytes);
    int status = run_shell(command);
    free(out);
    free(errors);
    out = read_test_file(tools_path(".out"), NULL);
    errors = read_test_file(tools_path(".errors"), NULL);
    return (tool_run){status, out, errors};
}

const char *tools_output(const char *command)
{
    tool_run run = run_tools("%s", command);
    require(run.status == 0 && *run.errors == '\0', "%s: status %d: %.1000s", command, run.status,
            run.errors);
    return run.out;
}

static bool accept(json_search *search, const char *text)
{
    bool is_there = strncmp(search->at, text, strlen(text)) == 0;
    search->at += is_there ? strlen(text) : 0;
    return is_there;
}

static void expect(const json_search *search, bool condition)
{
    require(condition, "not JSON at: %.60s", search->at);
}

static void skip_string(json_search *search)
{
    expect(search, accept(search, "\""));
    while (!accept(search, "\"")) {
        expect(search, (unsigned char)*search->at >= ' ');
        if (accept(search, "\\u"))
            expect(search, strspn(search->at, "0123456789abcdefABCDEF") >= 4);
        else if (accept(search, "\\"))
            expect(search, *search->at && strchr("\"\\/bfnrt", *search->at));
        search->at++;
    }
}

static void skip_digits(json_search *search)
{
    expect(search, isdigit((unsigned char)*search->at));
    search->at += strspn(search->at, "0123456789");
}

static void skip_number(json_search *search)
{
    accept(search, "-");
    if (!accept(search, "0"))
        skip_digits(search);
    if (accept(search, "."))
        skip_digits(search);
    if (accept(search, "e+") || accept(search, "e-") || accept(search, "e"))
        skip_digits(search);
}

/* What is left of the path inside the member with this name, or NULL if it leads elsewhere. */
static const char *path_within(const char *path, const char *name, size_t length)
{
    if (!path || !*path || strncmp(path, name, length) != 0)
        return NULL;
    return path[length] == '.' ? path + length + 1 : path[length] == '\0' ? path + length : NULL;
}

static void skip_value(json_search *search, const char *path);

static void skip_members(json_search *search, const char *path, bool has_keys)
{
    for (int index = 0; !accept(search, has_keys ? "}" : "]"); index++) {
        expect(search, index == 0 || accept(search, ","));
        char number[16];
        const char *name = number;
        size_t length = (size_t)snprintf(number, sizeof number, "%d", index);
        if (has_keys) {
            name = search->at + 1;
            skip_string(search);
            length = (size_t)(search->at - name) - 1;
            expect(search, accept(search, ":"));
        }
        skip_value(search, path_within(path, name, length));
    }
}

static void skip_value(json_search *search, const char *path)
{
    const char *start = search->at;
    if (accept(search, "{") || accept(search, "["))
        skip_members(search, path, *start == '{');
    else if (*start == '"')
        skip_string(search);
    else if (!accept(search, "true") && !accept(search, "false") && !accept(search, "null"))
        skip_number(search);
    if (path && *path == '\0') {
        search->found = start;
        search->found_end = search->at;
    }
}

const char *json_text_at(const char *json, const char *path)
{
    static char text[TEXT_SIZE];
    json_search search = {json, json, json};
    skip_value(&search, path);
    expect(&search, *search.at == '\n');
    (void)snprintf(text, sizeof text, "%.*s", (int)(search.found_end - search.found), search.found);
    return text;
}

double json_number_at(const char *json, const char *path)
{
    const char *text = json_text_at(json, path);
    char *end;
    double number = strtod(text, &end);
    require(end != text && *end == '\0', "%s is '%s', not a number", path, text);
    return number;
}

hull_vec3 json_vec3_at(const char *json, const char *path)
{
    dvec3 vector;
    for (int axis = 0; axis < 3; axis++) {
        char part[TEXT_SIZE];
        (void)snprintf(part, sizeof part, "%s.%d", path, axis);
        vector.at[axis] = json_number_at(json, part);
    }
    return dvec_round(vector);
}

const char *line_at(const char *text, int index)
{
    for (; index > 0; index--) {
        text = strchr(text, '\n');
        require(text, "too few lines");
        text++;
    }
    return text;
}

int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}
