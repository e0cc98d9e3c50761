/* Saves that were damaged by accident, and ones whose checksum has been made right again. */
#include "src/save/header.h"
#include "support/asserts.h"
#include "support/exercise.h"
#include "support/suite.h"
#include "support/suspect_save.h"

#include <stdlib.h>
#include <string.h>

/* Offsets in the sample game's save, by docs/file-format.md. Slots 0 to 5 are the level's, and the
 * free list runs 8, 6, 10 and on to 14, the first that is unused. */
enum {
    AT_VERSION = offsetof(hull_save_header, version),
    AT_SIZE = offsetof(hull_save_header, size),
    AT_CAPACITY = offsetof(hull_save_header, scene_capacity),
    AT_MOVER_COUNT = offsetof(hull_save_header, mover_count),
    AT_TRACKER_COUNT = offsetof(hull_save_header, tracker_count),
    AT_REVISION = sizeof(hull_save_header),
    AT_TOLERANCE = AT_REVISION + 8,
    AT_EXTENT = AT_TOLERANCE + 4,
    AT_FIRST_FREE = AT_EXTENT + 24,
    AT_USED = AT_FIRST_FREE + 4,
    AT_TABLE = AT_USED + 4,
    AT_OBJECT = AT_TABLE + 14 * 8,
    AT_MOVER = AT_OBJECT + 8 * 66 + 3 * 98,
    AT_TRACKER = AT_MOVER + SAMPLE_MOVERS * HULL_SAVE_LEAST_MOVER + 3 * 12
};

#define AT_NEXT_FREE(slot) (AT_TABLE + 8 * (slot) + 4)
#define BITS_OF_NAN 0x7FC00000u
#define BITS_OF_TWO 0x40000000u
#define BITS_OF_2_TO_22 0x4A800000u

typedef struct sample {
    game_hulls *hulls;
    saved_game *game;
    file_bytes save, memory;
} sample;

static sample sample_open(void)
{
    sample made = {.hulls = game_hulls_load()};
    made.game = game_open_sample(made.hulls);
    made.save = save_to_heap(&made.game->state);
    made.memory = game_memory(made.game);
    return made;
}

/* No test here may change the game. */
static void sample_close(sample made)
{
    file_bytes memory = game_memory(made.game);
    ck_assert_msg(bytes_are_equal(memory, made.memory), "the game has been changed");
    free(memory.bytes);
    free(made.memory.bytes);
    free(made.save.bytes);
    game_close(made.game);
    game_hulls_free(made.hulls);
}

/* A sanitizer sees any read past its end. */
static file_bytes copy_of_start(file_bytes save, size_t size)
{
    return (file_bytes){memcpy(malloc(size), save.bytes, size), size};
}

START_TEST(other_bytes_are_not_a_save)
{
    sample made = sample_open();
    file_bytes hull = made.hulls->files[HULL_OF_LEVEL];
    const hull_state *state = &made.game->state;
    ck_assert_int_eq(hull_restore(state, hull.bytes, hull.size), HULL_SAVE_NOT_A_SAVE);
    ck_assert_int_eq(hull_restore(state, NULL, 100), HULL_SAVE_NOT_A_SAVE);
    ck_assert_int_eq(hull_restore(state, made.save.bytes, 0), HULL_SAVE_NOT_A_SAVE);
    sample_close(made);
}
END_TEST

START_TEST(every_truncation_is_refused)
{
    sample made = sample_open();
    for (uint32_t size = 1; size < made.save.size; size++) {
        file_bytes cut = copy_of_start(made.save, size);
        hull_save_info info = {.size = 1, .scene_size = 1};
        require(hull_restore(&made.game->state, cut.bytes, size) == HULL_SAVE_TRUNCATED &&
                    hull_get_save_info(cut.bytes, size, &info) == HULL_SAVE_TRUNCATED &&
                    info.size == 0 && info.scene_size == 0,
                "%u bytes are not refused as cut short", size);
        if (size >= sizeof(hull_save_header)) {
            memcpy(cut.bytes + AT_SIZE, &size, sizeof size);
            mend_checksum(cut.bytes, size);
            require(hull_restore(&made.game->state, cut.bytes, size) == HULL_SAVE_BAD_VALUE,
                    "%u bytes with a header to match are not refused", size);
        }
        free(cut.bytes);
    }
    sample_close(made);
}
END_TEST

START_TEST(every_flipped_bit_is_refused)
{
    sample made = sample_open();
    uint8_t *bytes = (uint8_t *)made.save.bytes;
    for (size_t bit = 0; bit < 8 * made.save.size; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
        hull_save_status status = hull_restore(&made.game->state, bytes, made.save.size);
        require(bit / 8 < AT_SIZE + 4 ? status != HULL_SAVE_OK : status == HULL_SAVE_CHECKSUM,
                "bit %zu: %s", bit, hull_save_status_text(status));
        bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
    }
    sample_close(made);
}
END_TEST

static const struct forgery {
    const char *what;
    size_t offset, size;
    uint64_t value;
    hull_save_status status;
} forgeries[] = {
    {"a later version", AT_VERSION, 4, HULL_SAVE_VERSION + 1, HULL_SAVE_NEWER_FORMAT},
    {"no version", AT_VERSION, 4, 0, HULL_SAVE_NOT_A_SAVE},
    {"a size within the header", AT_SIZE, 4, 8, HULL_SAVE_NOT_A_SAVE},
    {"too great a capacity", AT_CAPACITY, 4, HULL_SCENE_MAX_OBJECTS + 1, HULL_SAVE_BAD_VALUE},
    {"more slots than the capacity", AT_CAPACITY, 4, 13, HULL_SAVE_BAD_VALUE},
    {"more movers than bytes", AT_MOVER_COUNT, 4, UINT32_MAX, HULL_SAVE_BAD_VALUE},
    {"more trackers than bytes", AT_TRACKER_COUNT, 4, UINT32_MAX, HULL_SAVE_BAD_VALUE},
    {"bytes left over", AT_TRACKER_COUNT, 4, SAMPLE_TRACKERS - 1, HULL_SAVE_BAD_VALUE},
    {"objects but no revision", AT_REVISION, 8, 0, HULL_SAVE_BAD_VALUE},
    {"a revision about to wrap", AT_REVISION, 8, UINT64_MAX, HULL_SAVE_BAD_VALUE},
    {"no tolerance", AT_TOLERANCE, 4, 0, HULL_SAVE_BAD_VALUE},
    {"a huge tolerance", AT_TOLERANCE, 4, BITS_OF_TWO, HULL_SAVE_BAD_VALUE},
    {"an extent that is not a number", AT_EXTENT, 4, BITS_OF_NAN, HULL_SAVE_BAD_VALUE},
    {"an extent out of range", AT_EXTENT + 12, 4, BITS_OF_2_TO_22, HULL_SAVE_BAD_VALUE},
    {"a free list that misses a slot", AT_FIRST_FREE, 4, 6, HULL_SAVE_BAD_VALUE},
    {"a free list through an object", AT_NEXT_FREE(6), 4, 0, HULL_SAVE_BAD_VALUE},
    {"a free list in a ring", AT_NEXT_FREE(10), 4, 8, HULL_SAVE_BAD_VALUE},
    {"a free list that ends too far on", AT_NEXT_FREE(10), 4, 15, HULL_SAVE_BAD_VALUE},
    {"an object with a next free slot", AT_NEXT_FREE(0), 4, 6, HULL_SAVE_BAD_VALUE},
    {"a flag of two", AT_OBJECT, 1, 2, HULL_SAVE_BAD_VALUE},
    {"another hull", AT_OBJECT + 1, 8, 1, HULL_SAVE_MISSING_HULL},
    {"a third copy of the hull", AT_OBJECT + 9, 4, 2, HULL_SAVE_MISSING_HULL},
    {"a model that the hull lacks", AT_OBJECT + 13, 4, 6, HULL_SAVE_BAD_VALUE},
    {"an object out of range", AT_OBJECT + 21, 4, BITS_OF_2_TO_22, HULL_SAVE_BAD_VALUE},
    {"an object with no birth", AT_OBJECT + 57, 4, 0, HULL_SAVE_BAD_VALUE},
    {"an object that is a point", AT_OBJECT + 6 * 66 + 1, 4, 0, HULL_SAVE_BAD_VALUE},
    {"a long normal", AT_MOVER + 33, 4, BITS_OF_TWO, HULL_SAVE_BAD_VALUE},
    {"ground that is nowhere", AT_MOVER + 81, 4, BITS_OF_NAN, HULL_SAVE_BAD_VALUE},
    {"a surface that the hull lacks", AT_MOVER + 121, 4, 60000, HULL_SAVE_BAD_VALUE},
    {"no kind of texture", AT_TRACKER - 8, 1, 3, HULL_SAVE_BAD_VALUE},
    {"a tracker swept to nowhere", AT_TRACKER + 54, 4, BITS_OF_NAN, HULL_SAVE_BAD_VALUE},
    {"a time that is not a number", AT_TRACKER + 82, 8, UINT64_MAX, HULL_SAVE_BAD_VALUE},
    {"too many things", AT_TRACKER + 93, 4, HULL_TRACKER_MAX_THINGS + 1, HULL_SAVE_BAD_VALUE},
};

START_TEST(each_forgery_is_refused_for_its_reason)
{
    sample made = sample_open();
    ck_assert_uint_eq(made.save.size, AT_TRACKER + 3 * HULL_SAVE_LEAST_TRACKER + 2 * 32);
    for (size_t i = 0; i < sizeof forgeries / sizeof *forgeries; i++) {
        const struct forgery *forgery = &forgeries[i];
        file_bytes forged = copy_of_start(made.save, made.save.size);
        memcpy(forged.bytes + forgery->offset, &forgery->value, forgery->size);
        save_trial trial = try_suspect_save(made.hulls, forged);
        require(trial.status == forgery->status && !trial.failure, "%s: %s", forgery->what,
                trial.failure ? trial.failure : hull_save_status_text(trial.status));
        free(forged.bytes);
    }
    sample_close(made);
}
END_TEST

/* A later release may measure an object a little differently, so these are not refused. */
START_TEST(extent_and_tolerance_grow_to_cover_the_objects)
{
    sample made = sample_open();
    memcpy(made.save.bytes + AT_TOLERANCE, &(float){1.0f / 64}, sizeof(float));
    memset(made.save.bytes + AT_EXTENT, 0, sizeof(hull_aabb));
    mend_checksum(made.save.bytes, made.save.size);
    saved_game *game = game_open(made.hulls, made.game->parts);
    ck_assert_int_eq(hull_restore(&game->state, made.save.bytes, made.save.size), HULL_SAVE_OK);
    ck_assert_float_eq(hull_scene_get_info(game->state.scene).tolerance, 1.0f / 32);
    hull_query long_shot = {.start = {-1e6f, 0, 1020}, .end = {1e6f, 0, 1020}};
    ck_assert(hull_scene_trace_any(game->state.scene, &long_shot));
    game_close(game);
    sample_close(made);
}
END_TEST

enum {
    FORGING_PARTS = 8
};

START_TEST(every_forged_byte_is_refused_or_safe_to_play)
{
    sample made = sample_open();
    random_state random = {(uint64_t)_i};
    int restored = 0, refused = 0;
    for (size_t at = AT_CAPACITY + (size_t)_i; at < made.save.size; at += FORGING_PARTS) {
        file_bytes forged = copy_of_start(made.save, made.save.size);
        ((uint8_t *)forged.bytes)[at] ^= (uint8_t)(1 + random_below(&random, 255));
        save_trial trial = try_suspect_save(made.hulls, forged);
        require(!trial.failure, "byte %zu: %s", at, trial.failure);
        *(trial.status == HULL_SAVE_OK ? &restored : &refused) += 1;
        free(forged.bytes);
    }
    ck_assert(restored > 0 && refused > 0);
    sample_close(made);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "damaged saves",
        (const TTest *[]){other_bytes_are_not_a_save, every_truncation_is_refused,
                          every_flipped_bit_is_refused, each_forgery_is_refused_for_its_reason,
                          extent_and_tolerance_grow_to_cover_the_objects, NULL});
    suite_add_loop(suite, every_forged_byte_is_refused_or_safe_to_play, FORGING_PARTS);
    return suite;
}
