/* A level in play, with its player and entities. Nothing in this folder needs a window. */
#ifndef HULLWALK_GAME_H
#define HULLWALK_GAME_H

#include "entities.h"
#include "spawn.h"

/* Start from {0} and give it a level. It points into itself, so it must then stay in place. */
typedef struct game {
    skill skill;
    baked_level *map;
    player player;
    entities entities;
    notice notice;
    uint32_t *spawn_points; /* An stb_ds array of entities, the best first. */
    size_t spawn_index;     /* Among them, of the one in use. */
} game;

/* Takes over a level that has no `failure`, and frees the one before. In the first, the player
 * spawns. In a later one, the player and every entity that was not edited stay as they were. */
void game_set_level(game *self, baked_level *map);
void game_free(game *self);

void game_tick(game *self, controls asked);

/* What the player can ask for between ticks. */
void game_use(game *self);
void game_respawn(game *self);
void game_next_spawn(game *self);
void game_reset_entities(game *self);
void game_toggle_flying(game *self);
void game_toggle_shape(game *self);

#endif
