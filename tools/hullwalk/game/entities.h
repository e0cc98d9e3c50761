/* How doors, buttons, lifts, trains and triggers behave. docs/playtesting.md lists what each does.
 */
#ifndef HULLWALK_ENTITIES_H
#define HULLWALK_ENTITIES_H

#include "entity.h"
#include "level.h"
#include "player.h"
#include "text.h"

/* The entities, and what they act on. */
typedef struct entities {
    entity *all; /* From spawn_entities. */
    const baked_level *map;
    player *player;
    notice *notice;
} entities;

/* Puts each object of the scene where its entity's state says. Call it before the first tick. */
void entities_place(const entities *in);

/* The first part of a tick: targets are fired and things move, carrying or shoving the player. */
void entities_move(const entities *in);

/* The last part: sets off whatever the player has met since it was at `start`. Returns the entity
 * that killed the player, or NULL. */
const entity *entities_touch(const entities *in, hull_vec3 start);

/* Works what the player aims at, in place of any gun or key. Returns false if nothing is there. */
bool entities_use_aimed(const entities *in);

/* Where to draw an entity's object. `blend` is as for player_eye. */
hull_pose entity_pose(const entity *self, float blend);

#endif
