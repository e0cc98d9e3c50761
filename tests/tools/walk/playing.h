/* Plays hullwalk's game with no window, on maps that a test writes. */
#ifndef TESTS_PLAYING_H
#define TESTS_PLAYING_H

#include "hullwalk/game/game.h"
#include "support/asserts.h"
#include "support/map_text.h"
#include "support/suite.h"

#include <string.h>

/* The height of a standing player's origin over the floor. */
#define STANDING 24
#define IDLE ((controls){0})
#define FORWARD ((controls){.forward = 1})

/* A floor whose top is at z = 0, from -1024 to 1024. Worldspawn is left open. */
map_text begin_floor(void);

/* `keys` is words in pairs, as "target a wait 2". A comma in a value stands for a space. */
void add_brush_entity(map_text *map, const char *classname, const char *keys, dvec3 mins,
                      dvec3 maxs);
void add_point_entity(map_text *map, const char *classname, const char *keys, dvec3 origin);

/* Adds a start at (0, 0, STANDING) that faces +X, ends the map and frees it. */
baked_level *compile_with_start(map_text *map, const char *game_name);
/* The game lasts until the next call, or the end of the test. */
game *play_level(baked_level *map, skill chosen);
game *play_as(map_text *map, const char *game_name);
game *play(map_text *map);

void run(game *played, controls asked, double seconds);
void put_player(game *played, double x, double y, double z);
hull_vec3 position_of(const game *played);
/* How far an entity's object is, in the scene, from where it was drawn. */
hull_vec3 offset_of(const game *played, uint32_t number);

#define assert_notice(played, part)                                                                \
    require((played)->notice.seconds_left > 0 && strstr((played)->notice.line.text, part),         \
            "no \"%s\" in the notice \"%s\"", part, (played)->notice.line.text)

#endif
