/* Each test program defines test_suite; support/main.c runs it, from the project's root. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>

Suite *test_suite(void);

#endif
