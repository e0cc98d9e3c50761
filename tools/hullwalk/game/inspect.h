/* Tells a mapper what a thing is, and where in the map it was written. */
#ifndef HULLWALK_INSPECT_H
#define HULLWALK_INSPECT_H

#include "game.h"

/* The volumes that have no faces in the mesh, in the two sets that a key shows. */
#define CLIP_CONTENTS                                                                              \
    (HULL_CONTENTS_PLAYER_CLIP | HULL_CONTENTS_MONSTER_CLIP | HULL_CONTENTS_SHOT_CLIP |            \
     HULL_CONTENTS_BOT_CLIP | HULL_CONTENTS_LADDER)
#define TRIGGER_CONTENTS (HULL_CONTENTS_TRIGGER | HULL_CONTENTS_MARKER)

/* The first thing under the crosshair that is drawn, or has any of the contents `also`. What the
 * eye is inside does not count. Its `object` is zero if there is none. */
hull_hit find_aimed(const game *played, uint32_t also);

typedef struct description {
    text_line solid;  /* level.map:120: brush, solid, texture rock */
    text_line entity; /* level.map:98: func_door, targetname gate */
} description;

/* `path` names the map, and `hit` has an object. */
description describe_hit(const game *played, const char *path, const hull_hit *hit);
/* Where the player is, and what it is doing. */
text_line describe_player(const player *who);

#endif
