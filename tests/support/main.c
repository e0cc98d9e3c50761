#include "suite.h"

#include <stdlib.h>

int main(void)
{
    /* Check's default of 4 s would fail sound tests on a busy machine. This only catches hangs. */
    static char timeout[] = "CK_DEFAULT_TIMEOUT=300";
    extern int putenv(char *setting);
    if (!getenv("CK_DEFAULT_TIMEOUT"))
        putenv(timeout);

    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
