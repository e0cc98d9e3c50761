#include "checked_survey.h"

#include "baking.h"

#include <check.h>
#include <stdlib.h>

static void open_or_fail(fixture *opened, const char *text, size_t size, const char *path)
{
    mapcc_options options = {.path = path, .threads = 1, .no_bsp = true};
    const char *failure = fixture_open(opened, text, size, &options);
    ck_assert_msg(!failure, "%s: %s", path, failure);
}

void fixture_from_map(fixture *opened, map_text *map)
{
    map_end(map);
    open_or_fail(opened, map->text, map->size, MAP_TEXT_PATH);
    map_free(map);
}

void fixture_from_file(fixture *opened, const char *path)
{
    size_t size;
    char *text = read_test_file(path, &size);
    open_or_fail(opened, text, size, path);
    free(text);
}

void assert_no_breach(const survey *tally)
{
    ck_assert_msg(tally->breaches[BREACH_NONE] == 0, "%u of %u queries are in breach, first of %s",
                  (unsigned)tally->breaches[BREACH_NONE], (unsigned)tally->queries,
                  tally->reports[BREACH_NONE]);
    ck_assert_uint_gt(tally->blocked, tally->queries / 20);
    ck_assert_uint_gt(tally->queries - tally->blocked - tally->started_inside, tally->queries / 20);
}

static size_t setting(const char *name, size_t usual)
{
    const char *text = getenv(name);
    return text && *text ? strtoul(text, NULL, 10) : usual;
}

random_state test_random(int test_case)
{
    return (random_state){(uint64_t)setting("TEST_SEED", 0) << 32 | (uint32_t)test_case};
}

size_t test_effort(size_t count)
{
    return count * setting("TEST_EFFORT", 1);
}
