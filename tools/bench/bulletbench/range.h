/* A firing range: thin walls at random places and angles, and bullets that fly through them. Each
 * flight's events are checked against plain geometry. For use under a heap. */
#ifndef BULLETBENCH_RANGE_H
#define BULLETBENCH_RANGE_H

#include "common/random.h"
#include "hull_pool.h"
#include "hull_tracker.h"
#include "mapcc.h"
#include "walls.h"

enum {
    RANGE_BULLETS = 500,
    RANGE_EVENTS_EACH = 16
};

typedef struct range_bullet {
    dvec3 start, velocity;
    double fired, lands; /* Times. */
    uint8_t begins[RANGE_WALLS], ends[RANGE_WALLS];
} range_bullet;

typedef struct range_score {
    uint64_t flights, crossings;
    uint64_t missed;   /* Walls that a bullet went through with no begin. */
    uint64_t spurious; /* Begins at walls that it did not touch, and second begins. */
    uint64_t unpaired; /* Ends with no begin before them, and begins with no end. */
    uint64_t hash;     /* Of every event, in order. */
} range_score;

typedef struct range {
    range_wall walls[RANGE_WALLS];
    mapcc_result baked;
    hull_world world;
    uint64_t scene_memory[HULL_SCENE_SIZE(1) / sizeof(uint64_t)];
    range_bullet bullets[RANGE_BULLETS];
    hull_tracker trackers[RANGE_BULLETS];
    hull_event events[RANGE_BULLETS * RANGE_EVENTS_EACH];
    hull_tracking tracking;
    random_state random;
    double speed, time;
    range_score score;
} range;

/* Returns NULL if the walls could not be baked. */
range *range_build(void);
void range_free(range *site);

/* Clears the score, and fires every bullet from somewhere on the range. */
void range_open_fire(range *site, double speed);
/* Scores and fires again the bullets that landed, and then moves them all. */
void range_advance(range *site, double seconds);
/* Sweeps the bullets: on this thread alone if `pool` is NULL. */
void range_track(range *site, hull_pool *pool);
/* Scores the flights so far. */
void range_cease_fire(range *site);

#endif
