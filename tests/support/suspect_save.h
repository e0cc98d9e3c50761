/* For a save that may be nonsense. Nothing here asserts, so the fuzzer can use it. */
#ifndef TESTS_SUSPECT_SAVE_H
#define TESTS_SUSPECT_SAVE_H

#include "saved_game.h"

typedef struct save_trial {
    hull_save_status status;
    const char *failure; /* A promise that was broken, or NULL. */
} save_trial;

/* Makes the save's checksum right and restores it. If that is refused, nothing may have changed.
 * If not, the game must save to bytes that are stable, and is then queried, played and filled. */
save_trial try_suspect_save(const game_hulls *hulls, file_bytes save);

#endif
