/* What a player might try from one spot. Each function logs all that comes of it. */
#ifndef PLAYABLE_MOVES_H
#define PLAYABLE_MOVES_H

#include "bot.h"

/* Spots count as one if they have the same stance and are in the same cell of a grid. Cells are
 * `spacing` across, or twice that where a player floats freely and there are so many more. */
static inline double cell_size(stance held, double spacing)
{
    return held == IN_LIQUID || held == IN_PUSHER ? 2 * spacing : spacing;
}

/* Moves to the cells around, and jumps where there is something to jump off or onto. */
void try_usual_moves(const course *level, logbook *log, hull_vec3 from, stance held,
                     double spacing);

/* Jumps in many more ways. It is too slow to do everywhere. */
void try_every_jump(const course *level, logbook *log, hull_vec3 from, stance held, double spacing);

#endif
