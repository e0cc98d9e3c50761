/* Each test program defines test_suite; support/main.c runs it, from the project's root. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>

Suite *test_suite(void);

/* A suite of the tests in a list that ends with NULL. */
Suite *suite_of(const char *name, const TTest *const *tests);
/* Adds a test that runs `count` times, with Check's `_i` counting from 0. */
void suite_add_loop(Suite *suite, const TTest *test, int count);

#endif
