/* A hull baked by a release loads, and gives the same answers, in every later one. The files in
 * tests/golden are never written again: if this fails, the change is what must give way. */
#include "hull_space.h"
#include "hull_voxel.h"
#include "src/file/format.h"
#include "support/baking.h"
#include "support/suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ANSWERS BUILD_DIR "/tests/golden.answers"
#define KEY_SIZE 64
#define COMMAND_SIZE 512

/* A later release may round differently. Whole numbers, such as indices, must still be equal. */
#define ROUNDING 1e-3

/* Compares two JSON values up to the end of `*expected`'s, or the start of an object in it. */
static bool values_agree(const char **expected, const char **actual)
{
    int depth = 0;
    bool in_string = false;
    for (;;) {
        char next = **expected;
        if (!in_string && (next == '{' || (depth == 0 && (next == ',' || next == '}'))))
            return strchr(next == '{' ? "{" : ",}", **actual) != NULL;
        if (!in_string && strchr("-0123456789", next)) {
            char *expected_end, *actual_end;
            double gap = strtod(*expected, &expected_end) - strtod(*actual, &actual_end);
            if (actual_end == *actual || !(fabs(gap) <= ROUNDING))
                return false;
            *expected = expected_end;
            *actual = actual_end;
            continue;
        }
        if (next != **actual)
            return false;
        in_string ^= next == '"';
        depth += in_string ? 0 : (next == '[') - (next == ']');
        ++*expected;
        ++*actual;
    }
}

/* Every expected field must be there, in order. A later release may add others. */
static bool answer_agrees(const char *expected, const char *actual)
{
    for (const char *start = strchr(expected, '"'); start; start = strchr(expected, '"')) {
        char key[KEY_SIZE] = {0};
        size_t length = strcspn(start, ":") + 1;
        ck_assert_uint_lt(length, sizeof key);
        memcpy(key, start, length);
        actual = strstr(actual, key);
        if (!actual)
            return false;
        actual += length;
        expected = start + length;
        if (!values_agree(&expected, &actual))
            return false;
    }
    return true;
}

/* Cuts the first line from `*text`, or returns NULL at its end. */
static char *take_line(char **text)
{
    char *line = *text, *end = strchr(line, '\n');
    if (!end)
        return NULL;
    *end = '\0';
    *text = end + 1;
    return line;
}

static char *read_golden(int format, const char *extension, size_t *size)
{
    char path[COMMAND_SIZE];
    snprintf(path, sizeof path, "tests/golden/format%d.%s", format, extension);
    return read_test_file(path, size);
}

START_TEST(comparison_allows_only_rounding_and_new_fields)
{
    const char *old = "{\"hit\":true,\"end\":[1,2.5],\"hits\":[{\"texture\":\"a1\"}],\"solid\":7}";
    ck_assert(answer_agrees(old, old));
    ck_assert(answer_agrees("{\"end\":[1,2.5]}", "{\"new\":0,\"end\":[1,2.5001],\"more\":1}"));
    ck_assert(!answer_agrees("{\"end\":[1,2.5]}", "{\"end\":[1,2.51]}"));
    ck_assert(!answer_agrees("{\"solid\":7}", "{\"solid\":8}"));
    ck_assert(!answer_agrees("{\"solid\":7}", "{\"model\":7}"));
    ck_assert(!answer_agrees("{\"hit\":true}", "{\"hit\":false}"));
    ck_assert(!answer_agrees("{\"hits\":[]}", "{\"hits\":[{\"solid\":1}]}"));
    ck_assert(!answer_agrees("{\"hits\":[{\"name\":\"a1\"}]}", "{\"hits\":[{\"name\":\"a2\"}]}"));
}
END_TEST

START_TEST(each_format_gives_its_recorded_answers)
{
    char command[COMMAND_SIZE];
    snprintf(command, sizeof command,
             "%s/hulltrace tests/golden/format%d.hull tests/golden/format%d.queries >%s", BUILD_DIR,
             _i + 1, _i + 1, ANSWERS);
    /* NOLINTNEXTLINE(cert-env33-c): our own command. */
    ck_assert_int_eq(system(command), 0);
    char *expected_text = read_golden(_i + 1, "answers", NULL), *expected_rest = expected_text;
    char *actual_text = read_test_file(ANSWERS, NULL), *actual_rest = actual_text;

    int count = 0;
    for (char *expected = take_line(&expected_rest); expected;
         expected = take_line(&expected_rest)) {
        const char *actual = take_line(&actual_rest);
        count++;
        ck_assert_msg(actual && answer_agrees(expected, actual),
                      "query %d gives\n%.900s\nand not\n%.900s", count, actual ? actual : "nothing",
                      expected);
    }
    ck_assert_int_gt(count, 300);
    ck_assert_str_eq(actual_rest, "");
    free(expected_text);
    free(actual_text);
}
END_TEST

START_TEST(each_format_keeps_what_its_map_and_rules_said)
{
    size_t size;
    char *bytes = read_golden(_i + 1, "hull", &size);
    ck_assert_int_eq(((const hull_file_header *)(void *)bytes)->version, _i + 1);
    hull_world world;
    ck_assert_str_eq(hull_status_text(hull_load(&world, bytes, size)), hull_status_text(HULL_OK));

    uint32_t start = hull_find_entity(&world, 0, "classname", "info_player_start");
    ck_assert_pstr_eq(hull_entity_value(&world, start, "origin"), "0 -576 24");
    ck_assert(hull_is_sealed(&world));

    hull_voxel_grid voxels;
    ck_assert(hull_get_voxel_grid(&world, &voxels));
    ck_assert_float_eq(voxels.cell_size, 32);

    hull_channel ghost;
    ck_assert(hull_find_profile(&world, "ghost", &ghost));
    ck_assert_uint_eq(ghost.blocks, HULL_CONTENTS_SKY | HULL_CONTENTS_USER(0));

    hull_hit floor;
    hull_surface surface;
    hull_trace(&world, &(hull_query){.start = {0, -576, 24}, .end = {0, -576, -24}}, &floor);
    ck_assert(hull_get_surface(&world, floor.surface, &surface));
    ck_assert_str_eq(surface.tag, "stone");
    ck_assert_uint_eq(surface.flags, HULL_SURFACE_METAL);

    hull_solid mesh;
    hull_trace(&world, &(hull_query){.start = {5, -70, 100}, .end = {5, -70, -24}}, &floor);
    ck_assert(hull_get_solid(&world, floor.solid, &mesh));
    ck_assert(mesh.is_triangle);
    free(bytes);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {comparison_allows_only_rounding_and_new_fields, NULL};
    Suite *suite = suite_of("golden", tests);
    suite_add_loop(suite, each_format_gives_its_recorded_answers, HULL_FORMAT_VERSION);
    suite_add_loop(suite, each_format_keeps_what_its_map_and_rules_said, HULL_FORMAT_VERSION);
    return suite;
}
