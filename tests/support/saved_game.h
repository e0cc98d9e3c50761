/* Games on the golden hull, to save and to restore into. Nothing here needs Check, so the fuzzer
 * can use it; what cannot go on aborts. */
#ifndef TESTS_SAVED_GAME_H
#define TESTS_SAVED_GAME_H

#include "hull_save.h"
#include "mapcc/base/files.h"

enum {
    HULL_OF_LEVEL,
    HULL_OF_TWIN, /* The same file, read a second time. */
    HULL_OF_NOTHING,
    GAME_HULL_COUNT
};

typedef struct game_hulls {
    hull_world worlds[GAME_HULL_COUNT];
    file_bytes files[GAME_HULL_COUNT];
} game_hulls;

game_hulls *game_hulls_load(void);
void game_hulls_free(game_hulls *hulls);

/* Each part has memory of its own and no more, so that a sanitizer sees any overrun. */
typedef struct saved_game {
    hull_state state;
    const hull_world *worlds[GAME_HULL_COUNT];
    hull_mover **movers;
    hull_tracking tracking;
    hull_save_info parts;
} saved_game;

/* An empty game with room for these parts. */
saved_game *game_open(const game_hulls *hulls, hull_save_info parts);
void game_close(saved_game *game);

/* What each mover of the sample stands on. */
enum {
    MOVER_ON_LEVEL,
    MOVER_ON_LIFT,
    MOVER_ON_SHAPE,
    MOVER_ON_REMOVED_TWIN,
    MOVER_IN_AIR,
    SAMPLE_MOVERS
};

enum {
    TRACKER_IN_TRIGGER,
    TRACKER_IN_REMOVED_SHAPE,
    TRACKER_UNUSED,
    SAMPLE_TRACKERS,
    SAMPLE_CAPACITY = 24
};

hull_mover_def game_mover_def(size_t index);
/* A game in mid play, with every kind of object, ground and free slot. */
saved_game *game_open_sample(const game_hulls *hulls);

/* hull_save, into just enough memory for the caller to free. `bytes` is NULL after a failure. */
file_bytes save_to_heap(const hull_state *state);
bool bytes_are_equal(file_bytes a, file_bytes b);

/* A copy of all the memory that a restore may write, for the caller to free. */
file_bytes game_memory(const saved_game *game);

#endif
