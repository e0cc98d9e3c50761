/* Several threads in mapcc_compile at once. `make test-threads` runs this under ThreadSanitizer,
 * which sees a race even when it leaves the bytes alone. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/reading.h"
#include "support/suite.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAP_COUNT = 6,
    THREAD_COUNT = 4
};

typedef struct test_map {
    const char *text; /* NULL reads options.path. */
    mapcc_options options;
} test_map;

static const memory_file files[] = {
    {"game.rules", "content dusty\ntexture a tag=b contents+=dusty\nprofile c blocks=dusty\n", 0},
    {"a.shader", "textures/a { surfaceparm slick }", 0},
    {"part.map", WORLD(CUBE("a")), 0},
    {0}};
static const char *const scripts[] = {"a.shader"};

static const test_map maps[MAP_COUNT] = {
    /* Sealed, and on threads of its own. */
    {.options = {.path = "maps/sample.map", .threads = 2, .voxel_size = 64}},
    /* Patches, a mesh, and brushes that draw warnings. */
    {.options = {.path = "maps/curves.map", .threads = 1, .patch_error = 4}},
    {.options = {.path = "maps/terrain.map", .threads = 1, .voxel_size = 64}},
    {.options = {.path = "maps/awkward.map", .threads = 1}},
    /* Rules, a script, an external map and a leak. */
    {WORLD(CUBE("a")) ENTITY("misc_external_map", KEY("_external_map", "part.map"))
         ENTITY("light", KEY("origin", "4 4 99.000000000000000000001")),
     {.game = "quake3",
      .rules_path = "game.rules",
      .shaders = {scripts, 1},
      .read_file = read_memory_file,
      .user = (void *)files,
      .threads = 1}},
    /* The last fails. */
    {WORLD(CUBE("a")), {.rules_path = "maps/missing.rules", .threads = 1}},
};

typedef struct worker {
    pthread_t thread;
    const char *const *texts;
    int first_map;
    mapcc_result results[MAP_COUNT];
} worker;

static void *compile_every_map(void *context)
{
    worker *self = context;
    for (int i = 0; i < MAP_COUNT; i++) {
        int map = (self->first_map + i) % MAP_COUNT;
        mapcc_compile(self->texts[map], strlen(self->texts[map]), &maps[map].options,
                      &self->results[map]);
    }
    return NULL;
}

static void assert_same_result(const mapcc_result *found, const mapcc_result *expected, int map)
{
    require(found->size == expected->size &&
                (found->size == 0 || memcmp(found->bytes, expected->bytes, found->size) == 0),
            "map %d baked to other bytes", map);
    ck_assert_uint_eq(found->message_count, expected->message_count);
    for (size_t i = 0; i < found->message_count; i++)
        ck_assert_str_eq(found->messages[i].text, expected->messages[i].text);
}

START_TEST(compiles_at_the_same_time_give_what_each_gives_alone)
{
    char *loaded[MAP_COUNT];
    const char *texts[MAP_COUNT];
    for (int map = 0; map < MAP_COUNT; map++) {
        loaded[map] = maps[map].text ? NULL : read_test_file(maps[map].options.path, NULL);
        texts[map] = maps[map].text ? maps[map].text : loaded[map];
    }
    /* The threads go first, so that they also meet in anything that is set up on first use. */
    worker workers[THREAD_COUNT], alone = {.texts = texts};
    for (int i = 0; i < THREAD_COUNT; i++) {
        workers[i] = (worker){.texts = texts, .first_map = i};
        ck_assert(pthread_create(&workers[i].thread, NULL, compile_every_map, &workers[i]) == 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++)
        ck_assert(pthread_join(workers[i].thread, NULL) == 0);
    compile_every_map(&alone);

    ck_assert(alone.results[0].seal == MAPCC_SEALED && alone.results[4].seal == MAPCC_LEAKS);
    ck_assert(alone.results[1].patch_count > 0 && alone.results[2].mesh_count > 0);
    for (int map = 0; map < MAP_COUNT; map++) {
        ck_assert_uint_eq(alone.results[map].status,
                          map < MAP_COUNT - 1 ? MAPCC_OK : MAPCC_BAD_INPUT);
        for (int i = 0; i < THREAD_COUNT; i++) {
            assert_same_result(&workers[i].results[map], &alone.results[map], map);
            mapcc_free(&workers[i].results[map]);
        }
        mapcc_free(&alone.results[map]);
        free(loaded[map]);
    }
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {compiles_at_the_same_time_give_what_each_gives_alone, NULL};
    return suite_of("concurrent compiles", tests);
}
