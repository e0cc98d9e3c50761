/* What a player might try from one spot. */
#ifndef PLAYABLE_MOVES_H
#define PLAYABLE_MOVES_H

#include "bot.h"

/* Spots count as one if they have the same stance and are in the same cell of a grid. Cells are
 * `spacing` across, or twice that where a player floats freely and there are so many more. */
static inline double cell_size(stance held, double spacing)
{
    return held == IN_LIQUID || held == IN_PUSHER ? 2 * spacing : spacing;
}

/* One of `count` level directions, anticlockwise from +X. */
static inline dvec3 compass(int index, int count)
{
    dvec3 direction = {0};
    hull_sin_cos(360.0 * index / count, &direction.y, &direction.x);
    return direction;
}

typedef enum move_set {
    USUAL_MOVES, /* To the cells around, with jumps where there is something to jump off or onto. */
    EVERY_JUMP   /* Many more jumps, which are too slow to try everywhere. */
} move_set;

/* Logs all that comes of them, from where the event arrived. */
void try_moves(const playfield *level, logbook *log, const event *arrival, move_set which,
               double spacing);

#endif
