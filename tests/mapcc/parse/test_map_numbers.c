/* Decimal numbers, and the planes made from them. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's name; it declares setenv. */

#include "mapcc/base/number.h"
#include "mapcc/parse/planes.h"
#include "support/asserts.h"
#include "support/suite.h"
#include "tools/common/random.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_reads_as(const char *text, double expected)
{
    double value;
    const char *end = text + strlen(text);
    require(number_read(text, end, &value) == end, "'%s' was not read to its end", text);
    require(value == expected, "'%s' gave %a, not %a", text, value, expected);
}

START_TEST(numbers_round_as_the_c_library_does)
{
    random_state random = {1};
    for (int i = 0; i < 60000; i++) {
        double size = ldexp(random_between(&random, -1, 1), (int)random_below(&random, 100) - 50);
        char text[128];
        int digits = i % 2 ? 17 : (int)random_below(&random, 30);
        (void)snprintf(text, sizeof text, i % 3 ? "%.*g" : "%.*f", digits, size);
        assert_reads_as(text, strtod(text, NULL));
    }
}
END_TEST

START_TEST(a_tie_goes_to_even_and_any_later_digit_breaks_it)
{
    assert_reads_as("9007199254740993", 0x1p53);
    assert_reads_as("9007199254740995", 0x1p53 + 4);
    assert_reads_as("4503599627370496.5", 0x1p52);
    assert_reads_as("4503599627370497.5", 0x1p52 + 2);
    assert_reads_as("4503599627370496.501", 0x1p52 + 1);
    char text[2000] = "9007199254740993.";
    memset(text + strlen(text), '0', 1500);
    assert_reads_as(text, 0x1p53);
    text[strlen(text)] = '1';
    assert_reads_as(text, 0x1p53 + 2);
}
END_TEST

START_TEST(extreme_and_odd_spellings_are_read)
{
    assert_reads_as("1.7976931348623157e308", DBL_MAX);
    assert_reads_as("1e309", INFINITY);
    assert_reads_as("-1e99999999999999999999", -INFINITY);
    assert_reads_as("1e-299", 1e-299);
    assert_reads_as("1e-99999999999999999999", 0);
    assert_reads_as("63.999999999999993", 63.999999999999993);
    assert_reads_as("+.5", 0.5);
    assert_reads_as("5.E+001", 50);
    static const char *const refused[] = {"", "-", ".", "-.", "e5", "nan", "x1"};
    double value;
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        ck_assert_ptr_null(number_read(refused[i], refused[i] + strlen(refused[i]), &value));
}
END_TEST

#ifdef __GLIBC__
/* Few machines have a locale with a decimal comma installed, so this makes one. localedef warns of
 * all that the definition leaves out, and fails for that, but -c has it write the locale anyway. */
START_TEST(a_decimal_comma_in_the_hosts_locale_changes_nothing)
{
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command. */
    int status = system("localedef -c -i tests/mapcc/parse/comma.locale "
                        "-f tests/mapcc/parse/comma.charmap " BUILD_DIR "/tests/comma 2>/dev/null");
    ck_assert(status != -1 && setenv("LOCPATH", BUILD_DIR "/tests", 1) == 0);
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "comma"));
    ck_assert(strtod("0,5", NULL) == 0.5);

    assert_reads_as("0.5", 0.5);
    assert_reads_as("63.999999999999993", 63.999999999999993);
    assert_reads_as("1.5e-40", 1.5e-40);
    double value;
    ck_assert_uint_eq(number_read_list("0,5", &value, 1), 0);
    char text[NUMBER_TEXT_BYTES];
    number_write(0.5, text);
    ck_assert_str_eq(text, "0.5");
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "C"));
}
END_TEST
#endif

START_TEST(numbers_are_written_short)
{
    static const struct {
        double value;
        const char *text;
    } rows[] = {{0, "0"},       {-1e-9, "0"},           {100, "100"},
                {-0.5, "-0.5"}, {1.0 / 64, "0.015625"}, {999.9999999, "1000"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char text[NUMBER_TEXT_BYTES];
        number_write(rows[i].value, text);
        ck_assert_str_eq(text, rows[i].text);
    }
}
END_TEST

START_TEST(level_points_give_an_exactly_axial_plane)
{
    plane found;
    ck_assert(plane_from_points(
        (dvec3[]){dvec(0.1, 0.7, 8.3), dvec(0.3, 61.9, 8.3), dvec(1e9, 0.2, 8.3)}, &found));
    ck_assert(found.normal.x == 0 && found.normal.y == 0 && found.normal.z == 1);
    ck_assert(found.distance == 8.3);

    ck_assert(plane_from_points(
        (dvec3[]){dvec(0, 0, 127.99999999999997), dvec(0, 1, 128), dvec(1, 0, 128)}, &found));
    ck_assert(found.normal.x == 0 && found.normal.y == 0 && found.normal.z == 1);
    ck_assert(found.distance == 128);
}
END_TEST

START_TEST(far_points_place_a_plane_as_well_as_near_ones)
{
    /* Each point is a whole number of steps along the plane 2x + 3y + 6z = 70. */
    random_state random = {2};
    for (int i = 0; i < 2000; i++) {
        dvec3 points[3];
        for (int p = 0; p < 3; p++) {
            double a = floor(random_between(&random, -1e11, 1e11));
            double b = floor(random_between(&random, -1e11, 1e11));
            points[p] = dvec(35 + 3 * a, -2 * a + 2 * b, -b);
        }
        plane found;
        require(plane_from_points(points, &found), "no plane");
        assert_near(fabs(found.distance), 10, 1e-7);
        assert_near(fabs(found.normal.z), 6.0 / 7, 1e-15);
    }
}
END_TEST

START_TEST(points_in_a_line_but_for_rounding_give_no_plane)
{
    plane found;
    ck_assert(!plane_from_points(
        (dvec3[]){dvec(100.1, 0.2, 0.3), dvec(100.2, 0.4, 0.6), dvec(100.7, 1.4, 2.1)}, &found));
    ck_assert(plane_from_points(
        (dvec3[]){dvec(4096, 0, 0), dvec(4096, 0.001, 0), dvec(4096, 0, 0.001)}, &found));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("map numbers");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, numbers_round_as_the_c_library_does);
    tcase_add_test(tests, a_tie_goes_to_even_and_any_later_digit_breaks_it);
    tcase_add_test(tests, extreme_and_odd_spellings_are_read);
#ifdef __GLIBC__
    tcase_add_test(tests, a_decimal_comma_in_the_hosts_locale_changes_nothing);
#endif
    tcase_add_test(tests, numbers_are_written_short);
    tcase_add_test(tests, level_points_give_an_exactly_axial_plane);
    tcase_add_test(tests, far_points_place_a_plane_as_well_as_near_ones);
    tcase_add_test(tests, points_in_a_line_but_for_rounding_give_no_plane);
    suite_add_tcase(suite, tests);
    return suite;
}
