#include "spawn.h"

#include "common/vectors.h"

#include <stb/stb_ds.h>
#include <string.h>

/* Bits of "spawnflags". */
#define TRIGGER_IGNORES_TOUCH 1u /* In Quake. */
#define DOOR_IS_NOT_LINKED 4u
#define DOOR_NEEDS_KEY (8u | 16u) /* In Quake. */
#define DOOR_SWINGS_ONE_WAY 16u   /* In Half-Life. */

#define ITEM_BOX ((hull_aabb){{-16, -16, -16}, {16, 16, 32}})

static bool is_class(const baked_level *map, const entity *self, const char *pattern)
{
    return is_a(&map->world, self->number, pattern);
}

static bool is_game(const baked_level *map, const char *game)
{
    return strcmp(map->compiled.game, game) == 0;
}

static bool has_flag(const baked_level *map, const entity *self, uint32_t flag)
{
    return entity_flags(&map->world, self->number) & flag;
}

static bool is_left_out(const baked_level *map, const entity *self, skill played)
{
    static const uint32_t flags[] = {
        [SKILL_EASY] = 256, [SKILL_NORMAL] = 512, [SKILL_HARD] = 1024, [SKILL_DEATHMATCH] = 2048};
    return self->number != 0 && (is_game(map, "quake") || is_game(map, "quake2")) &&
           has_flag(map, self, flags[played]);
}

/* Nothing is carried here, so an item matters only if picking it up sets something off. */
static bool is_item_with_target(const baked_level *map, const entity *self)
{
    return is_item(&map->world, self->number) &&
           (hull_entity_value(&map->world, self->number, "target") ||
            hull_entity_value(&map->world, self->number, "killtarget"));
}

static hull_object add_trigger_box(const baked_level *map, const entity *self, hull_aabb box)
{
    hull_object_def def = {.shape = hull_box(box.mins, box.maxs),
                           .contents = HULL_CONTENTS_TRIGGER,
                           .pose.position = self->origin,
                           .user = self->number};
    return hull_scene_add(map->scene, &def);
}

/* Every object's `user` is its entity's number, so that any hit leads back to an entity. */
static void claim_models(entity *all, const baked_level *map)
{
    hull_object_def def;
    hull_model model;
    hull_object object = 0;
    while ((object = hull_scene_next(map->scene, object)) != 0) {
        hull_scene_get(map->scene, object, &def);
        hull_get_model(&map->world, def.model, &model);
        def.user = model.entity;
        hull_scene_set(map->scene, object, &def);
        all[model.entity].object = object;
        all[model.entity].origin = model.origin;
        if (model.entity != 0 && model.contents & HULL_CONTENTS_TRIGGER)
            all[model.entity].role = ROLE_TRIGGER;
    }
}

static void read_role(const baked_level *map, entity *self)
{
    if (is_class(map, self, "trigger_counter")) {
        self->role = ROLE_COUNTER;
    } else if (is_class(map, self, "multi_manager")) {
        self->role = ROLE_MANAGER;
    } else if (self->object) {
        return;
    } else if (self->does.kind == MECHANISM_TELEPORTER || self->does.kind == MECHANISM_EXIT) {
        self->role = ROLE_TRIGGER;
        self->object = add_trigger_box(map, self, self->does.bounds);
    } else if (is_item_with_target(map, self)) {
        self->role = ROLE_TRIGGER;
        self->fires_once = true;
        hull_entity_vec3(&map->world, self->number, "origin", &self->origin);
        self->object = add_trigger_box(map, self, ITEM_BOX);
    } else if (is_class(map, self, "trigger_*") || is_class(map, self, "target_relay") ||
               is_class(map, self, "target_delay") || is_class(map, self, "target_print")) {
        self->role = ROLE_RELAY;
    }
}

static void read_habits(const baked_level *map, entity *self)
{
    const hull_world *world = &map->world;
    bool is_quake = is_game(map, "quake");
    self->is_shootable = entity_number(world, self->number, "health", 0) > 0;
    self->ignores_touch = self->is_shootable;
    self->fires_once |= is_class(map, self, "trigger_once") ||
                        is_class(map, self, "trigger_secret") ||
                        entity_number(world, self->number, "wait", 0) < 0;
    self->state.is_firing =
        is_class(map, self, "trigger_auto") || is_class(map, self, "trigger_always");

    if (self->does.kind == MECHANISM_DOOR) {
        self->ignores_touch |= self->does.is_named || is_class(map, self, "func_door_secret") ||
                               (is_quake && has_flag(map, self, DOOR_NEEDS_KEY));
        self->swings_away = is_game(map, "halflife") && self->does.swing.y != 0 &&
                            !has_flag(map, self, DOOR_SWINGS_ONE_WAY);
    } else if (self->does.kind == MECHANISM_NONE) {
        self->ignores_touch |= is_quake && is_class(map, self, "trigger_*") &&
                               has_flag(map, self, TRIGGER_IGNORES_TOUCH);
    }
}

/* A train starts at its first stop, and sets out at once unless it has a name. */
static void start_train(const baked_level *map, entity *self)
{
    self->state.stop = find_target(&map->world, self->number, 0);
    if (self->state.stop == HULL_NONE)
        return;
    self->state.offset =
        train_offset(&map->world, self->number, self->state.stop, map->compiled.game);
    self->state.phase = self->does.is_named ? PHASE_AT_REST : PHASE_GOING;
}

/* ---- Doors that move as one ---- */

static bool links_by_touch(const baked_level *map, const entity *door)
{
    return !is_game(map, "quake2") && !is_game(map, "quake3") &&
           !is_class(map, door, "func_door_secret") && !has_flag(map, door, DOOR_IS_NOT_LINKED);
}

static bool belong_together(const baked_level *map, const entity *a, const entity *b)
{
    const char *team = hull_entity_value(&map->world, a->number, "team");
    const char *other_team = hull_entity_value(&map->world, b->number, "team");
    if (team && other_team && *team)
        return strcmp(team, other_team) == 0;
    return hull_aabbs_touch(a->does.bounds, b->does.bounds) && links_by_touch(map, a) &&
           links_by_touch(map, b);
}

static void link_doors(entity *all, entity *a, entity *b)
{
    for (uint32_t i = a->next_linked; i != a->number; i = all[i].next_linked) {
        if (i == b->number)
            return;
    }
    /* Swapping a link of each joins two rings into one. */
    uint32_t after_a = a->next_linked;
    a->next_linked = b->next_linked;
    b->next_linked = after_a;

    /* If one of them is locked, all are. */
    bool is_locked = a->ignores_touch || b->ignores_touch;
    a->ignores_touch = is_locked;
    for (uint32_t i = a->next_linked; i != a->number; i = all[i].next_linked)
        all[i].ignores_touch = is_locked;
}

static bool is_door(const entity *self)
{
    return self->does.kind == MECHANISM_DOOR && !self->state.is_removed;
}

entity *spawn_entities(const baked_level *map, skill played)
{
    entity *all = NULL;
    hull_entity found;
    for (uint32_t i = 0; hull_get_entity(&map->world, i, &found); i++) {
        entity made = {.number = i, .classname = found.classname, .next_linked = i};
        made.does = read_mechanism(&map->world, i, map->compiled.game, map->gravity);
        made.state =
            (entity_state){.stop = HULL_NONE, .is_removed = is_left_out(map, &made, played)};
        arrput(all, made);
    }
    if (!all)
        return NULL;
    claim_models(all, map);

    for (entity *self = all; self < all + arrlen(all); self++) {
        read_role(map, self);
        read_habits(map, self);
        if (self->does.kind == MECHANISM_TRAIN)
            start_train(map, self);
        for (entity *other = all; is_door(self) && other < self; other++) {
            if (is_door(other) && belong_together(map, self, other))
                link_doors(all, self, other);
        }
    }
    return all;
}

/* ---- Reloading ---- */

/* The compiler numbers models in file order, so "model" changes when others come and go. */
static bool has_keys_of(const hull_world *world, uint32_t number, const hull_world *other_world,
                        uint32_t other)
{
    const char *key, *value;
    for (uint32_t i = 0; hull_get_key(other_world, other, i, &key, &value); i++) {
        const char *own = hull_entity_value(world, number, key);
        if (!own || (strcmp(key, "model") != 0 && strcmp(own, value) != 0))
            return false;
    }
    return true;
}

/* The entity of `all` that is just as `old` was, or HULL_NONE. The search starts from `first`, so
 * that twins are paired in order. */
static uint32_t find_unedited(const entity *all, const baked_level *map, const entity *old,
                              const baked_level *old_map, uint32_t first)
{
    uint32_t count = (uint32_t)arrlen(all);
    for (uint32_t tried = 0; tried < count; tried++) {
        uint32_t i = (first + tried) % count;
        if (memcmp(&all[i].does.bounds, &old->does.bounds, sizeof(hull_aabb)) == 0 &&
            has_keys_of(&map->world, i, &old_map->world, old->number) &&
            has_keys_of(&old_map->world, old->number, &map->world, i))
            return i;
    }
    return HULL_NONE;
}

void inherit_states(entity *all, const baked_level *map, const entity *old,
                    const baked_level *old_map)
{
    uint32_t next = 0;
    for (ptrdiff_t i = 0; i < arrlen(old); i++) {
        uint32_t heir = find_unedited(all, map, &old[i], old_map, next);
        if (heir == HULL_NONE)
            continue;
        next = heir + 1;
        entity_state state = old[i].state;
        if (state.stop != HULL_NONE)
            state.stop = find_unedited(all, map, &old[state.stop], old_map, 0);
        /* A train whose last stop has been edited starts again. */
        if (all[heir].does.kind != MECHANISM_TRAIN || state.stop != HULL_NONE)
            all[heir].state = state;
    }
}
