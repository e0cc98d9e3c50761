/* Runs hulldump and hulltrace as a user would, from a shell, and reads their JSON. */
#ifndef TESTS_TOOL_RUNS_H
#define TESTS_TOOL_RUNS_H

#include "asserts.h"
#include "baking.h"
#include "mapcc/base/diagnostics.h"

#include <string.h>

/* Empties BUILD_DIR/tests/NAME.files, in which the calls below then work. */
void tools_use_folder(const char *name);
/* The path lasts until the next call. */
const char *tools_path(const char *name);
void tools_write(const char *name, const char *text);
/* Ends the map and frees it. `options` may be NULL. */
void tools_bake(const char *name, map_text *map, const mapcc_options *options);

/* The texts last until the next run. */
typedef struct tool_run {
    int status;
    const char *out, *errors;
} tool_run;

/* Runs a shell command with the built programs first on PATH. */
PRINTF_LIKE(1, 2) tool_run run_tools(const char *format, ...);
/* Its output, after checking that it succeeded in silence. */
const char *tools_output(const char *command);

/* The text of a value, by a path such as "hits.0.end", in the first line of `json`; empty if there
 * is none. Fails the test unless the line is strict JSON. The text lasts until the next call. */
const char *json_text_at(const char *json, const char *path);
double json_number_at(const char *json, const char *path);
hull_vec3 json_vec3_at(const char *json, const char *path);

/* Where line `index`, from 0, starts. */
const char *line_at(const char *text, int index);
int count_of(const char *text, const char *part);

#define assert_json(json, path, expected) ck_assert_str_eq(json_text_at(json, path), expected)
#define assert_holds(text, part) require(strstr(text, part), "no \"%s\" in: %.1500s", part, text)

#endif
