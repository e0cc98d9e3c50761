/* Small levels for hulldump --playable, and its answers. */
#ifndef TESTS_PLAYTESTS_H
#define TESTS_PLAYTESTS_H

#include "tool_runs.h"

#define PIT_SPAWN dvec(-96, 0, 24)

/* Begins a sealed room from -128 to 192 in X and -64 to 64 in Y. The floor is at zero up to x = 0,
 * and beyond that is a pit, whose floor is the first brush after the room's six. */
map_text begin_pit(double depth);
/* Adds a spawn point on the upper floor, and bakes level.hull in the tools' folder. */
void bake_pit(map_text *map);

/* The JSON of level.hull's findings. It lasts until the next run. */
const char *find_faults(const char *options);
/* Of a list such as "traps". */
int count_faults(const char *json, const char *list);

#define assert_faults(json, escapes, traps, unreached)                                             \
    require(count_faults(json, "escapes") == (escapes) &&                                          \
                count_faults(json, "traps") == (traps) &&                                          \
                count_faults(json, "unreached") == (unreached),                                    \
            "found %.1500s", json_text_at(json, "playable"))

#endif
