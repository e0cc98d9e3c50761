/* The mapcc program, run by a shell in a folder of its own. */
#define _XOPEN_SOURCE 700 /* NOLINT: the C library's name; it declares the POSIX calls. */

#include "mapcc/base/files.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/reading.h"
#include "support/suite.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Sky shows that it was meant to be closed. */
#define LEAKY_MAP WORLD(CUBE("sky")) ENTITY("light", KEY("origin", "4 4 20.5"))

static char *root, *folder;

static void put_file(const char *path, const char *text)
{
    ck_assert_pstr_eq(file_write_atomically(path, text, strlen(text)), NULL);
}

/* Runs commands, with the program as $MAPCC. What they print goes to the file "log". */
static void run(int expected, const char *commands)
{
    map_text line = {0};
    map_print(&line, "{ %s\n} >log 2>&1", commands);
    int status = system(line.text); /* NOLINT: the shell is how users run it. */
    require(WIFEXITED(status) && WEXITSTATUS(status) == expected, "'%s' gave %d: %.500s", commands,
            WEXITSTATUS(status), read_test_file("log", NULL));
    map_free(&line);
}

static void assert_holds(const char *path, const char *words)
{
    char *text = read_test_file(path, NULL);
    require(strstr(text, words), "%s lacks '%s': %.500s", path, words, text);
    free(text);
}

static void enter_folder(void)
{
    char name[] = BUILD_DIR "/tests/mapcc-XXXXXX";
    char *program = realpath(BUILD_DIR "/mapcc", NULL);
    ck_assert(program && setenv("MAPCC", program, 1) == 0 && mkdtemp(name));
    free(program);
    root = realpath(".", NULL);
    folder = realpath(name, NULL);
    ck_assert(setenv("FOLDER", folder, 1) == 0 && chdir(folder) == 0);
    put_file("a.map", WORLD(CUBE("a")));
    put_file("bad.map", WORLD("oops\n"));
}

static void leave_folder(void)
{
    run(0, "rm -r \"$FOLDER\"");
    ck_assert_int_eq(chdir(root), 0);
    free(root);
    free(folder);
}

START_TEST(every_way_in_and_out_gives_the_same_hull)
{
    run(0, "$MAPCC a.map");
    assert_holds("log", "a.hull: game quake, 1 entity, 1 model, 1 brush");
    run(0, "$MAPCC -q -j1 a.map --output=b.hull && cmp a.hull b.hull && test ! -s log");
    run(0, "cat a.map | $MAPCC - -o - | cmp - a.hull");
    run(0, "mkdir out && $MAPCC -o out -- a.map && cmp a.hull out/a.hull");
    run(0, "mkfifo pipe && { $MAPCC a.map -o pipe & cmp pipe a.hull; } && wait && test -p pipe");
    run(0, "echo >b.hull && ln -s b.hull link && $MAPCC a.map -o link && cmp a.hull b.hull");
}
END_TEST

START_TEST(one_bad_map_does_not_stop_the_others_or_harm_its_old_hull)
{
    put_file("bad.hull", "old");
    run(1, "$MAPCC bad.map gone.map a.map");
    assert_holds("log", "bad.map:3:1: error: ");
    assert_holds("log", "\n    oops\n    ^\n");
    assert_holds("log", "gone.map: error: cannot read");
    assert_holds("bad.hull", "old");
    assert_holds("a.hull", "HULL");
}
END_TEST

START_TEST(wrong_usage_exits_with_2_and_writes_nothing)
{
    static const char *const commands[] = {"$MAPCC",
                                           "$MAPCC a.map --frob",
                                           "$MAPCC a.map -o",
                                           "$MAPCC a.map -o --strict",
                                           "$MAPCC a.map --game pong",
                                           "$MAPCC a.map --voxels 0",
                                           "$MAPCC a.map --patch-error 1,5",
                                           "$MAPCC a.map --strict=1",
                                           "$MAPCC a.map bad.map -o a.hull",
                                           "$MAPCC a.map ./a.map -o .",
                                           "$MAPCC - <a.map",
                                           "$MAPCC a.map --c-array 9lives",
                                           "$MAPCC a.map --no-bsp --leak-error",
                                           "$MAPCC a.map -o ./a.map",
                                           "$MAPCC -o bad.map a.map",
                                           "$MAPCC a.map --depfile a.map"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        run(2, commands[i]);
        assert_holds("log", "error: ");
    }
    run(0, "test $(ls -A | wc -l) = 3 && grep oops bad.map && grep worldspawn a.map");
    run(0, "$MAPCC --help | grep -e --game && $MAPCC --version | grep " HULL_VERSION);
}
END_TEST

START_TEST(options_may_follow_maps_and_a_double_dash_ends_them)
{
    run(0, "$MAPCC a.map && POSIXLY_CORRECT=1 $MAPCC a.map -ob.hull -j 1 && cmp a.hull b.hull");
    run(0, "cp a.map ./--strict && $MAPCC -o c.hull -- --strict && cmp a.hull c.hull");
    run(0, "$MAPCC a.map --output=--odd && $MAPCC a.map -o -q && cmp ./--odd ./-q");
    put_file("two.map", WORLD(CUBE("a") CUBE("cut")));
    run(0, "POSIXLY_CORRECT=1 $MAPCC carve two.map --texture=x --texture cut -o - | grep world");
}
END_TEST

START_TEST(a_faulty_option_is_named_with_its_fault)
{
    static const char *const rows[][2] = {
        {"$MAPCC a.map --stri", "mapcc: error: unknown option '--stri'\nTry 'mapcc --help'.\n"},
        {"$MAPCC a.map -strict", "unknown option '-strict'"},
        {"$MAPCC a.map -qj1", "-q takes no value"},
        {"$MAPCC a.map --strict=", "--strict takes no value"},
        {"$MAPCC a.map --rules=", "--rules needs a value"},
        {"$MAPCC a.map -I --", "-I needs a value"},
        {"$MAPCC a.map --voxels -8", "--voxels needs a positive cell size, not '-8'"},
        {"$MAPCC carve a.map --texture", "--texture needs a value\nTry 'mapcc carve --help'."},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        run(2, rows[i][0]);
        assert_holds("log", rows[i][1]);
    }
}
END_TEST

START_TEST(a_leak_leaves_a_trail_until_it_is_mended)
{
    put_file("open.map", LEAKY_MAP);
    run(1, "$MAPCC open.map --leak-error");
    run(0, "test ! -e open.hull && rm open.pts open.lin");
    run(0, "$MAPCC open.map && cmp open.pts open.lin && test $(wc -l <open.pts) -ge 2");
    assert_holds("open.pts", "4 4 20.5 ");
    run(0, "! $MAPCC bad.map -o open.hull && test -e open.pts");

    map_text map = map_begin();
    map_room(&map, dvec(0, 0, 0), dvec(64, 64, 64), 8, "a");
    map_point_entity(&map, "light", dvec(4, 4, 20));
    put_file("open.map", map_end(&map));
    map_free(&map);
    run(0, "$MAPCC open.map --leak-error --strict && test ! -e open.pts && test ! -e open.lin");
    assert_holds("log", "sealed");
}
END_TEST

START_TEST(another_compilers_trail_is_neither_replaced_nor_removed)
{
    put_file("open.map", LEAKY_MAP);
    run(0, "echo 1 2 3 >theirs && cp theirs open.pts && $MAPCC open.map && cmp theirs open.pts");
    assert_holds("log", "open.mapcc.pts: note: the trail");
    run(0, "cmp open.mapcc.pts open.lin && cp theirs open.lin && $MAPCC a.map -o open.hull");
    run(0, "cmp theirs open.pts && cmp theirs open.lin && test ! -e open.mapcc.pts");
}
END_TEST

START_TEST(an_open_air_level_passes_strict_and_leaves_no_trail)
{
    put_file("open.map", WORLD(CUBE("a")) ENTITY("light", KEY("origin", "4 4 20.5")));
    run(1, "$MAPCC open.map --leak-error");
    run(0, "test -e open.pts && $MAPCC open.map --strict && test ! -e open.pts");
    assert_holds("log", "1 brush, open air");
}
END_TEST

START_TEST(printed_rules_bake_the_same_hull_and_a_line_can_be_explained)
{
    put_file("a.map", WORLD(CUBE("clip")));
    run(0, "$MAPCC --print-rules Half-Life >my.rules && $MAPCC a.map --rules my.rules -o b.hull && "
           "$MAPCC a.map --game halflife --explain 3 && cmp a.hull b.hull");
    assert_holds("log", "a.map:4:1: note: the texture 'clip' meets a built-in rule: tool clip*");
    run(2, "$MAPCC --print-rules parts/classes");
    assert_holds("log", "--print-rules needs daikatana, ");
    run(2, "$MAPCC a.map --explain 0");
}
END_TEST

START_TEST(make_follows_the_depfile)
{
    put_file("my $1 #part.map", WORLD(CUBE("a")));
    put_file("a.map",
             WORLD("") ENTITY("misc_external_map", KEY("_external_map", "my $1 #part.map")));
    put_file("Makefile", "a.hull:\n\ttrue\ninclude a.d\n");
    run(0, "$MAPCC a.map --depfile a.d && touch -t 200101010000 *.map && MAKEFLAGS= make -q");
    run(1, "touch -t 200201010000 a.hull && touch my* && MAKEFLAGS= make -q");
    run(1, "$MAPCC a.map -o my*.map 2>&1 | grep -v 'not replaced'");
    run(1, "rm my* && MAKEFLAGS= make -q");
}
END_TEST

START_TEST(the_c_array_holds_the_hull)
{
    put_file("main.c", "#include \"a.hull.c\"\n#include <stdio.h>\n"
                       "int main(void) { return !fwrite(level, level_size, 1, stdout); }\n");
    put_file("a.c", "mine");
    run(0, "$MAPCC a.map && $MAPCC a.map --c-array level && "
           "cc -std=c11 -Wall -Werror main.c -o main && ./main | cmp - a.hull");
    assert_holds("a.c", "mine");
    put_file("open.map", LEAKY_MAP);
    run(0, "$MAPCC open.map --c-array level && test -s open.hull.c && test -s open.pts");
}
END_TEST

START_TEST(slips_on_the_command_line_are_named)
{
    run(2, "$MAPCC a.map out.hull");
    assert_holds("log", "use -o out.hull");
    run(2, "test ! -e a.hull && $MAPCC a.map && $MAPCC a.hull");
    assert_holds("log", "'a.hull' is already a hull");
    run(0, "$MAPCC -q a.map --shaders nope -I gone");
    assert_holds("log", "a.map: warning: there is no script or folder 'nope'");
    assert_holds("log", "a.map: warning: there is no folder 'gone'");
    run(0, "$MAPCC -q a.map --shaders . -I . && test ! -s log");
    run(1, "$MAPCC a.map --rules nope");
    assert_holds("log", "a.map: error: cannot read the rules file 'nope'");
    put_file("my.rules", "\n");
    put_file("two.map", WORLD(CUBE("a") CUBE("cut")));
    run(1, "$MAPCC carve two.map --texture cut --rules my.rules -o my.rules");
    assert_holds("log", "not replaced");
}
END_TEST

START_TEST(scripts_are_found_in_a_folder_without_a_list)
{
    run(0, "mkdir -p base/scripts && $MAPCC a.map --game quake3 -o plain.hull");
    run(1, "$MAPCC a.map --game quake3 --shaders base");
    put_file("base/scripts/mine.shader", "textures/a { surfaceparm water }");
    run(0, "$MAPCC a.map --game quake3 --shaders base && ! cmp plain.hull a.hull");
}
END_TEST

START_TEST(watch_compiles_again_when_a_missing_file_appears_and_when_the_map_changes)
{
    put_file("b.map", WORLD("") ENTITY("misc_external_map", KEY("_external_map", "part.map")));
    run(0, "$MAPCC b.map --watch >seen 2>&1 & watcher=$!; trap 'kill $watcher' EXIT\n"
           "await() { for i in $(seq 3000); do grep -q \"$1\" seen && return; sleep 0.02; done; "
           "false; }\n"
           "await watching && cp a.map part.map && await '1 brush' && cp bad.map b.map && "
           "await oops && test -s b.hull");
}
END_TEST

START_TEST(a_failed_write_leaves_the_old_hull_and_no_litter)
{
    put_file("a.hull", "old");
    /* The hull is over 512 bytes, so this fails in mid-write as a full disk does. */
    run(1, "ulimit -f 1; $MAPCC a.map");
    assert_holds("log", "a.hull: error: cannot write");
    run(1, "$MAPCC a.map --memory-limit 0.001");
    assert_holds("log", "out of memory");
    run(1, "$MAPCC a.map -o gone/a.hull");
    run(1, "$MAPCC a.map -o - >&-");
    run(0, "test $(cat a.hull) = old && test $(ls -A | wc -l) = 4");
}
END_TEST

START_TEST(a_kill_in_mid_write_leaves_the_old_hull)
{
    put_file("a.hull", "old");
    pid_t child = fork();
    if (child == 0) {
        /* The kernel kills the writer at its 1000th byte. */
        static const char bytes[4096];
        (void)signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
        file_write_atomically("a.hull", bytes, sizeof bytes);
        _exit(0);
    }
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    run(0, "test $(cat a.hull) = old && $MAPCC a.map");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("mapcc program");
    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, every_way_in_and_out_gives_the_same_hull);
    tcase_add_test(tests, one_bad_map_does_not_stop_the_others_or_harm_its_old_hull);
    tcase_add_test(tests, wrong_usage_exits_with_2_and_writes_nothing);
    tcase_add_test(tests, options_may_follow_maps_and_a_double_dash_ends_them);
    tcase_add_test(tests, a_faulty_option_is_named_with_its_fault);
    tcase_add_test(tests, a_leak_leaves_a_trail_until_it_is_mended);
    tcase_add_test(tests, another_compilers_trail_is_neither_replaced_nor_removed);
    tcase_add_test(tests, an_open_air_level_passes_strict_and_leaves_no_trail);
    tcase_add_test(tests, printed_rules_bake_the_same_hull_and_a_line_can_be_explained);
    tcase_add_test(tests, make_follows_the_depfile);
    tcase_add_test(tests, the_c_array_holds_the_hull);
    tcase_add_test(tests, slips_on_the_command_line_are_named);
    tcase_add_test(tests, scripts_are_found_in_a_folder_without_a_list);
    tcase_add_test(tests,
                   watch_compiles_again_when_a_missing_file_appears_and_when_the_map_changes);
    tcase_add_test(tests, a_failed_write_leaves_the_old_hull_and_no_litter);
    tcase_add_test(tests, a_kill_in_mid_write_leaves_the_old_hull);
    suite_add_tcase(suite, tests);
    return suite;
}
