/* Reading map text: the cases in tests/cases, layouts, encodings and errors. */
#include "mapcc/base/heap.h"
#include "src/file/format.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/reading.h"
#include "support/suite.h"
#include "tools/common/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CASES "tests/cases/"

typedef struct case_row {
    char file[64], outcome[16], brushes[16], patches[16], mins[64], maxs[64], line[16], game[32];
} case_row;

static void check_bounds(const case_row *row, const mapcc_result *result)
{
    hull_world world;
    ck_assert_int_eq(hull_load(&world, result->bytes, result->size), HULL_OK);
    const hull_file_info *info = world.sections[HULL_SECTION_INFO];
    char *low = (char *)row->mins, *high = (char *)row->maxs;
    for (int axis = 0; axis < 3; axis++)
        require(fabs(info->brush_mins[axis] - strtod(low, &low)) <= 0.001 &&
                    fabs(info->brush_maxs[axis] - strtod(high, &high)) <= 0.001,
                "%s has other bounds", row->file);
}

static void check_row(const case_row *row)
{
    char path[128];
    (void)snprintf(path, sizeof path, CASES "%s", row->file);
    size_t size;
    char *text = read_test_file(path, &size);
    mapcc_result result;
    bool compiled = mapcc_compile(text, size, &(mapcc_options){.no_bsp = true}, &result);
    bool is_ok = strcmp(row->outcome, "ok") == 0, is_error = strcmp(row->outcome, "error") == 0;
    require(compiled == !is_error && result.message_count == !is_ok, "%s: %zu messages", path,
            result.message_count);
    require(is_ok || (result.messages[0].line == strtoul(row->line, NULL, 10) &&
                      result.messages[0].severity == (is_error ? MAPCC_ERROR : MAPCC_WARNING)),
            "%s: line %u: %s", path, result.messages[0].line, result.messages[0].text);
    if (compiled) {
        require(result.brush_count == strtoul(row->brushes, NULL, 10) &&
                    result.patch_count == strtoul(row->patches, NULL, 10),
                "%s has %u brushes and %u patches", path, result.brush_count, result.patch_count);
        check_bounds(row, &result);
        test_hull asked = bake_text(WORLD(""), &(mapcc_options){.game = row->game});
        require(strcmp(asked.baked.game, result.game) == 0, "%s is for %s, not %s", path, row->game,
                result.game);
        test_hull_free(&asked);
    }
    mapcc_free(&result);
    free(text);
}

START_TEST(every_case_has_its_expected_outcome)
{
    char *table = read_test_file(CASES "expected.tsv", NULL);
    int rows = 0;
    for (const char *line = strchr(table, '\n'); line[1]; line = strchr(line + 1, '\n'), rows++) {
        case_row row;
        ck_assert_int_eq(sscanf(line, "%63s %15s %15s %15s %63[^\t] %63[^\t] %15s %31[^.,]",
                                row.file, row.outcome, row.brushes, row.patches, row.mins, row.maxs,
                                row.line, row.game),
                         8);
        char *aside = strstr(row.game, " with ");
        if (aside || (aside = strstr(row.game, " brush")))
            *aside = '\0';
        check_row(&row);
    }
    ck_assert_int_ge(rows, 35);
    free(table);
}
END_TEST

START_TEST(values_keep_their_bytes)
{
    static const char *const rows[][3] = {
        {"value_ends_in_backslash.map", "wad", "C:\\new\\textures\\"},
        {"value_over_several_lines.map", "message", "first\n}\nthird\n"},
        {"value_with_escaped_quotes_and_braces.map", "message", "the \\\"old\\\" mill {east} }"},
        {"value_with_escaped_quotes_and_braces.map", "key with spaces", ""},
        {"comments_of_every_kind.map", "note", "x // y /* z"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char path[128];
        (void)snprintf(path, sizeof path, CASES "%s", rows[i][0]);
        test_hull hull = bake_file(path, NULL);
        ck_assert_pstr_eq(hull_entity_value(&hull.world, 0, rows[i][1]), rows[i][2]);
        test_hull_free(&hull);
    }
}
END_TEST

static void assert_same_faces(const level *a, const level *b, bool same_places)
{
    require(arrlenu(a->faces) == arrlenu(b->faces) && arrlenu(a->brushes) == arrlenu(b->brushes),
            "%zu faces, not %zu", arrlenu(a->faces), arrlenu(b->faces));
    for (size_t i = 0; i < arrlenu(a->faces); i++) {
        const level_face *x = &a->faces[i], *y = &b->faces[i];
        require(x->plane.distance == y->plane.distance &&
                    dvec_reach(dvec_sub(x->plane.normal, y->plane.normal)) == 0 &&
                    x->surface == y->surface &&
                    strcmp(a->surfaces[x->surface].texture, b->surfaces[y->surface].texture) == 0,
                "face %zu differs", i);
        require(!same_places || memcmp(&x->place, &y->place, sizeof x->place) == 0,
                "face %zu is on line %u, not %u", i, x->place.line, y->place.line);
    }
}

START_TEST(layout_does_not_change_a_map)
{
    static const char *const swaps[][2] = {
        {"\n", "\r\n"},     {"\n", "\r"},           {"\n", " "},
        {"\n", " \n\t"},    {"\n", " # note\n"},    {"( ", "("},
        {" )", ")"},        {" ) ( ", " )\n( "},    {" 1 1", "\n1 1"},
        {" 8", "\t+8.0e0"}, {" ) ", " ) /* } */ "}, {" 1 1", " -nan(ind) 1.#INF"}};
    const char *text = WORLD(CUBE("a") CUBE("b")) ENTITY("func_door", CUBE("c"));
    reading plain = read_map_text(text);
    map_text other = {0};
    for (const char *at = text; *at;) {
        bool swapped = strncmp(at, swaps[_i][0], strlen(swaps[_i][0])) == 0;
        map_print(&other, "%.*s", swapped ? 99 : 1, swapped ? swaps[_i][1] : at);
        at += swapped ? strlen(swaps[_i][0]) : 1;
    }
    reading changed = read_map_text(other.text);
    assert_clean(&changed);
    assert_same_faces(&changed.level, &plain.level, _i < 2);
    reading_free(&plain);
    reading_free(&changed);
    map_free(&other);
}
END_TEST

START_TEST(wide_text_is_read)
{
    /* The value is U+00E9 and U+1F600, which UTF-16 writes as a pair. */
    const char *text = WORLD(KEY("message", "\1\2\3") CUBE("a"));
    size_t width = _i & 1 ? 4 : 2, size = 0;
    bool big_endian = _i & 2, has_mark = _i & 4;
    char wide[2048];
    for (const char *at = text - has_mark; at < text || *at; at++) {
        uint32_t pair[] = {0, 0xE9, width == 2 ? 0xD83D : 0x1F600, 0xDE00};
        uint32_t unit = at < text ? 0xFEFF : *at <= 3 ? pair[(int)*at] : (uint32_t)*at;
        for (size_t i = 0; i < width && !(width == 4 && unit == 0xDE00); i++)
            wide[size++] = (char)(unit >> 8 * (big_endian ? width - 1 - i : i));
    }
    reading read = read_map_bytes(wide, size, NULL, (mapcc_options){0});
    assert_clean(&read);
    ck_assert_uint_eq(arrlenu(read.level.faces), 6);
    ck_assert_pstr_eq(key_value(&read.level, 0, "message"), "\xC3\xA9\xF0\x9F\x98\x80");
    reading_free(&read);
}
END_TEST

#define BYTES(text) text, sizeof(text) - 1
#define PATCH(header, rows) WORLD("{\npatchDef2\n{\nx\n" header "\n(\n" rows ")\n}\n}\n")
#define ROW "( ( 0 0 0 0 0 ) ( 0 1 0 0 0 ) ( 0 2 0 0 0 ) )\n"

static const struct {
    const char *text;
    size_t size;
    uint32_t line;
    const char *words;
} faults[] = {
    {BYTES(""), 1, "empty"},
    {BYTES("\x1D\0\0\0\x7C\0\0\0"), 0, ".bsp"},
    {BYTES("IBSP\x2E\0\0\0"), 0, ".bsp"},
    {BYTES("\xCD\xCC\x0C\x40RMF\0"), 0, ".rmf"},
    {BYTES("versioninfo\n{\n}\n"), 0, ".vmf"},
    {BYTES(HULL_MAGIC), 0, "already compiled"},
    {BYTES("hello\nthere\n"), 1, "found 'hello'"},
    {BYTES(WORLD("") "/* open\n"), 4, "never closed"},
    {BYTES(WORLD("") "}\n"), 4, "found '}'"},
    {BYTES(WORLD("") CUBE("a")), 4, "outside any entity"},
    {BYTES(WORLD("\0\0\0\n")), 3, "NUL"},
    {BYTES(WORLD(KEY("a", "b\0c"))), 3, "NUL"},
    {BYTES(WORLD("\"a\" \"b\n" KEY("c", "d"))), 3, "never closed"},
    {BYTES(WORLD("\"a\"\n" KEY("c", "d"))), 3, "value"},
    {BYTES("{\n" KEY("classname", "worldspawn") ENTITY("light", "")), 2, "has no '}'"},
    {BYTES(WORLD("{\n" FACE(FIRST_POINTS, PLAIN("a")) CUBE("a"))), 4, "opens on line 3"},
    {BYTES(WORLD(FACE(FIRST_POINTS, PLAIN("a")) FACE(FIRST_POINTS, PLAIN("a")) "}\n")), 3, "'{'"},
    {BYTES(WORLD("{\n" FACE("( nan 0 0 ) ( 0 8 0 ) ( 0 0 8 )", PLAIN("a")) "}\n")), 4, "finite"},
    {BYTES(WORLD("{\n" FACE("( 1e999 0 0 ) ( 0 8 0 ) ( 0 0 8 )", PLAIN("a")) "}\n")), 4, "finite"},
    {BYTES(WORLD("{\n" FACE("( 1e13 0 0 ) ( 0 8 0 ) ( 0 0 8 )", PLAIN("a")) "}\n")), 4, "limit"},
    {BYTES(WORLD("{\n" FACE("( 0,5 0 0 ) ( 0 8 0 ) ( 0 0 8 )", PLAIN("a")) "}\n")), 4, "comma"},
    {BYTES(WORLD("{\n" FACE("( 0\xC2\xA0 0 ) ( 0 8 0 ) ( 0 0 8 )", PLAIN("a")) "}\n")), 4,
     "no-break"},
    {BYTES(WORLD(CUBE_OF("a 0 0 0 1 1x", PLAIN("a"), PLAIN("a")))), 4, "'1x'"},
    {BYTES(WORLD(CUBE_OF("red brick 0 0 0 1 1", PLAIN("a"), PLAIN("a")))), 4, "'brick'"},
    {BYTES(WORLD(CUBE_OF("0 0 0 1 1 0 0 0", PLAIN("a"), PLAIN("a")))), 4, "not 2"},
    {BYTES(WORLD(CUBE_OF("a [ 1 0 0 ] [ 0 1 0 0 ] 0 1 1", PLAIN("a"), PLAIN("a")))), 4, "']'"},
    {BYTES(WORLD("{\nterrainDef\n{\n}\n}\n")), 4, "'terrainDef'"},
    {BYTES(PATCH("( 4 3 0 0 0 )", ROW ROW ROW ROW)), 7, "odd number"},
    {BYTES(PATCH("( 257 3 0 0 0 )", ROW)), 7, "limit of 255"},
    {BYTES(PATCH("( 3 3 0 0 0 )", ROW ROW)), 11, "2 rows"},
};

START_TEST(a_fault_gives_one_error_that_names_its_line_and_cause)
{
    reading read = read_map_bytes(faults[_i].text, faults[_i].size, NULL, (mapcc_options){0});
    assert_message(&read, SEVERITY_ERROR, faults[_i].line, faults[_i].words);
    ck_assert_uint_eq(read.messages.error_count, 1);
    reading_free(&read);
}
END_TEST

START_TEST(several_errors_are_reported_in_one_run)
{
    reading read = read_map_text(WORLD(CUBE_OF("a 0 0", PLAIN("a"), "a x 0 0 1 1") "stray\n"));
    assert_message(&read, SEVERITY_ERROR, 4, "the line ends");
    assert_message(&read, SEVERITY_ERROR, 9, "'x'");
    assert_message(&read, SEVERITY_ERROR, 11, "'stray'");
    ck_assert_uint_eq(read.messages.error_count, 3);
    reading_free(&read);
}
END_TEST

START_TEST(a_map_cut_inside_an_entity_is_refused)
{
    size_t size;
    char *text = read_test_file(CASES "quake3_legacy_stale_flags_and_patch.map", &size);
    for (size_t length = 0; text + length <= strrchr(text, '}'); length++) {
        /* A copy of its own, so that a sanitizer sees any read past the cut. */
        char *cut = memcpy(malloc(length + !length), text, length);
        reading read = read_map_bytes(cut, length, NULL, (mapcc_options){.threads = 1});
        require(!read.succeeded && read.messages.error_count > 0, "%zu bytes were taken", length);
        reading_free(&read);
        free(cut);
    }
    free(text);
}
END_TEST

/* Brushes in values and comments look just like real ones to a thread that starts in mid-file. */
static map_text map_with_decoys(random_state *random)
{
    map_text map = map_begin();
    while (map.size < 500000) {
        char texture[16];
        (void)snprintf(texture, sizeof texture, "t%u", random_below(random, 500));
        uint32_t kind = random_below(random, 8);
        if (kind == 0)
            map_entity(&map, "func_wall");
        if (kind < 2)
            map_print(&map, kind ? "/*\n" : "\"note\" \"\n");
        dvec3 corner = random_point(random, dvec(-999, -999, -999), dvec(999, 999, 999));
        map_box(&map, corner, dvec_add(corner, dvec(8, 8, 8)), texture);
        if (kind < 2)
            map_print(&map, kind ? "*/\n" : "\"\n");
    }
    map_end(&map);
    return map;
}

START_TEST(threads_read_the_same_map_and_the_same_errors)
{
    random_state random = {3};
    map_text map = map_with_decoys(&random);
    for (int round = 0; round < 8; round++) {
        reading one = read_map_with(map.text, NULL, (mapcc_options){.threads = 1});
        reading many = read_map_with(map.text, NULL, (mapcc_options){.threads = 3});
        if (round == 0)
            assert_clean(&one);
        assert_same_faces(&many.level, &one.level, true);
        ck_assert_uint_eq(arrlenu(many.messages.items), arrlenu(one.messages.items));
        for (size_t i = 0; i < arrlenu(one.messages.items); i++) {
            ck_assert_str_eq(many.messages.items[i].text, one.messages.items[i].text);
            ck_assert_uint_eq(many.messages.items[i].place.line, one.messages.items[i].place.line);
        }
        reading_free(&one);
        reading_free(&many);
        map.text[random_below(&random, (uint32_t)map.size)] = "{}(x\""[round % 5];
    }
    map_free(&map);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("map syntax");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, every_case_has_its_expected_outcome);
    tcase_add_test(tests, values_keep_their_bytes);
    tcase_add_loop_test(tests, layout_does_not_change_a_map, 0, 12);
    tcase_add_loop_test(tests, wide_text_is_read, 0, 8);
    tcase_add_loop_test(tests, a_fault_gives_one_error_that_names_its_line_and_cause, 0,
                        sizeof faults / sizeof *faults);
    tcase_add_test(tests, several_errors_are_reported_in_one_run);
    tcase_add_test(tests, a_map_cut_inside_an_entity_is_refused);
    tcase_add_test(tests, threads_read_the_same_map_and_the_same_errors);
    suite_add_tcase(suite, tests);
    return suite;
}
