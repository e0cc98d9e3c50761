/* Surveys for use in a test: whatever goes wrong fails it. */
#ifndef TESTS_CHECKED_SURVEY_H
#define TESTS_CHECKED_SURVEY_H

#include "map_text.h"
#include "survey.h"

/* Ends the map and frees it. */
void fixture_from_map(fixture *opened, map_text *map);
void fixture_from_file(fixture *opened, const char *path);

/* Fails on any breach, and also unless a fair share of the queries hit and a fair share missed. */
void assert_no_breach(const survey *tally);

/* A generator for one case of a property test. TEST_SEED in the environment gives other cases. */
random_state test_random(int test_case);
/* `count`, times TEST_EFFORT from the environment. */
size_t test_effort(size_t count);

#endif
