/* A small game on maps/sample.map that plays itself, through the public headers alone. */
#ifndef RESUME_GAME_H
#define RESUME_GAME_H

#include "../digest.h"
#include "hull_save.h"
#include "tools/common/random.h"

enum {
    GAME_CAPACITY = 40,
    PLATFORM_COUNT = 4,
    PROP_COUNT = 32, /* More than there is room for, so the scene is sometimes full. */
    PLAYER_COUNT = 8
};

/* What the game must save for itself. It is all 64-bit numbers, laid out alike everywhere. */
typedef struct game_notes {
    uint64_t tick;
    random_state random;
    hull_object platforms[PLATFORM_COUNT];
    hull_object props[PROP_COUNT]; /* Some are stale. */
    hull_object bodies[PLAYER_COUNT];
} game_notes;

/* These show that the digest is of real play. */
typedef struct game_tally {
    uint32_t events, rides, ticks_on_shapes, additions, removals;
} game_tally;

typedef struct player {
    hull_tracker_probe probe;
    hull_mover mover;
} player;

typedef struct game {
    const hull_world *world;
    uint64_t scene_memory[HULL_SCENE_SIZE(GAME_CAPACITY) / sizeof(uint64_t)];
    player players[PLAYER_COUNT];
    hull_mover *movers[PLAYER_COUNT];
    hull_tracker trackers[PLAYER_COUNT];
    hull_motion motions[PLATFORM_COUNT];
    hull_tracking tracking;
    hull_state state;
    game_notes notes;
    digest sum;
    game_tally tally;
} game;

/* Sets the pointers of a game that is all zeros, ready to be started or restored. */
void game_connect(game *play, const hull_world *world);
/* Returns false if the level is not the sample. */
bool game_start(game *play);
void game_tick(game *play);

#endif
