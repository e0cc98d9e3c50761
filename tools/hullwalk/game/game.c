#include "game.h"

#include "common/vectors.h"

#include <stb/stb_ds.h>

/* How far below the level a player has fallen out of it. */
#define LOST_DEPTH 512

static void say_stuck(game *self)
{
    notify(&self->notice, format_line("There is no room to stand here, so you are flying"));
}

static void place_player(game *self, hull_vec3 position)
{
    if (!player_place(&self->player, self->map->scene, position))
        say_stuck(self);
}

/* ---- Spawning ---- */

static void list_spawn_points(game *self)
{
    arrfree(self->spawn_points);
    for (int rank = 1; rank <= LAST_SPAWN_RANK; rank++) {
        for (uint32_t i = 0; i < arrlenu(self->entities.all); i++) {
            if (spawn_rank(&self->map->world, i) == rank)
                arrput(self->spawn_points, i);
        }
    }
    if (self->spawn_index >= arrlenu(self->spawn_points))
        self->spawn_index = 0;
}

void game_respawn(game *self)
{
    player *who = &self->player;
    *who = (player){.is_capsule = who->is_capsule, .blocker = who->blocker};
    if (!self->spawn_points) {
        who->gait = GAIT_FLYING;
        place_player(self, lerp(self->map->bounds.mins, self->map->bounds.maxs, 0.5f));
        notify(&self->notice, format_line("The map has no spawn point, so you are flying"));
        return;
    }
    uint32_t point = self->spawn_points[self->spawn_index];
    hull_vec3 origin = {0};
    hull_entity_vec3(&self->map->world, point, "origin", &origin);
    player_turn(who, 0, entity_yaw(&self->map->world, point));
    place_player(self, origin);
}

void game_next_spawn(game *self)
{
    size_t count = arrlenu(self->spawn_points);
    if (count > 0) {
        self->spawn_index = (self->spawn_index + 1) % count;
        const entity *point = &self->entities.all[self->spawn_points[self->spawn_index]];
        notify(&self->notice, format_line("Spawn point %zu of %zu: %s", self->spawn_index + 1,
                                          count, point->classname));
    }
    game_respawn(self);
}

/* ---- Levels ---- */

void game_set_level(game *self, baked_level *map)
{
    baked_level *old_map = self->map;
    entity *old = self->entities.all;
    self->map = map;
    self->entities =
        (entities){spawn_entities(map, self->skill), map, &self->player, &self->notice};
    inherit_states(self->entities.all, map, old, old_map);
    entities_place(&self->entities);
    list_spawn_points(self);

    self->player.blocker = (hull_hit){0}; /* It named a solid of the old level. */
    if (old_map)
        place_player(self, self->player.mover.position);
    else
        game_respawn(self);
    arrfree(old);
    level_free(old_map);
}

void game_reset_entities(game *self)
{
    level_reset_scene(self->map);
    arrfree(self->entities.all);
    self->entities.all = spawn_entities(self->map, self->skill);
    entities_place(&self->entities);
    notify(&self->notice, format_line("Every entity is back at its start"));
    place_player(self, self->player.mover.position);
}

void game_free(game *self)
{
    arrfree(self->entities.all);
    arrfree(self->spawn_points);
    level_free(self->map);
    *self = (game){0};
}

/* ---- Playing ---- */

/* Things move first, then the player, and then the triggers hear of it. */
void game_tick(game *self, controls asked)
{
    player *who = &self->player;
    hull_vec3 start = who->mover.position;
    self->notice.seconds_left -= TICK;
    player_begin_tick(who);
    entities_move(&self->entities);
    if (!player_move(who, self->map, asked))
        say_stuck(self);

    const entity *killer = entities_touch(&self->entities, start);
    if (killer) {
        hull_entity found = {0};
        hull_get_entity(&self->map->world, killer->number, &found);
        notify(&self->notice,
               format_line("Killed by the %s on line %u", found.classname, found.source_line));
        game_respawn(self);
    } else if (who->gait != GAIT_FLYING &&
               who->mover.position.z < self->map->bounds.mins.z - LOST_DEPTH) {
        notify(&self->notice, format_line("You fell out of the level"));
        game_respawn(self);
    }
}

void game_use(game *self)
{
    if (!entities_use_aimed(&self->entities))
        notify(&self->notice, format_line("There is nothing to use there"));
}

void game_toggle_flying(game *self)
{
    self->player.gait = self->player.gait == GAIT_FLYING ? GAIT_WALKING : GAIT_FLYING;
    place_player(self, self->player.mover.position);
}

void game_toggle_shape(game *self)
{
    self->player.is_capsule = !self->player.is_capsule;
    place_player(self, self->player.mover.position);
}
