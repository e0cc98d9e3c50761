#include "suite.h"

void suite_add_loop(Suite *suite, const TTest *test, int count)
{
    /* A case for each test, so that CK_RUN_CASE can pick one by name. */
    TCase *group = tcase_create(test->name);
    tcase_add_loop_test(group, test, 0, count);
    suite_add_tcase(suite, group);
}

Suite *suite_of(const char *name, const TTest *const *tests)
{
    Suite *suite = suite_create(name);
    for (; tests && *tests; tests++)
        suite_add_loop(suite, *tests, 1);
    return suite;
}
