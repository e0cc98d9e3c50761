#include "mechanisms.h"

#include "vectors.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define FULL_HEALTH 100
/* Quake lifts a teleported player this far, so that the marker may lie on the floor. */
#define TELEPORT_RISE 27
/* The box that a teleporter or an exit without brushes has, about its origin. */
#define POINT_TRIGGER ((hull_aabb){{-8, -8, 8}, {8, 8, 24}})

/* Bits of "spawnflags". */
#define NOT_IN_SOME_MODE 0xF00u
#define DOOR_STARTS_OPEN 1u
#define DOOR_TOGGLES 32u
#define SECRET_OPENS_ONCE 1u
#define SECRET_GOES_LEFT 2u
#define SECRET_GOES_DOWN 4u
#define SWING_BACKWARDS 2u
#define SWING_ABOUT_X 64u
#define SWING_ABOUT_Y 128u

/* The entity that is being read. */
typedef struct reading {
    const hull_world *world;
    uint32_t entity, flags;
    bool is_half_life;
    float gravity;
} reading;

float entity_number(const hull_world *world, uint32_t entity, const char *key, float usual)
{
    float value = 0;
    hull_entity_numbers(world, entity, key, &value, 1);
    return value != 0 ? value : usual;
}

uint32_t entity_flags(const hull_world *world, uint32_t entity)
{
    float flags = entity_number(world, entity, "spawnflags", 0);
    return flags > 0 && flags < 1e9f ? (uint32_t)flags : 0;
}

float level_gravity(const hull_world *world)
{
    float gravity = entity_number(world, 0, "gravity", 0);
    return gravity >= 1 && gravity < 1e6f ? gravity : USUAL_GRAVITY;
}

float entity_yaw(const hull_world *world, uint32_t entity)
{
    hull_vec3 angles = {0};
    if (!hull_entity_numbers(world, entity, "angle", &angles.y, 1))
        hull_entity_vec3(world, entity, "angles", &angles);
    return angles.y;
}

uint32_t find_target(const hull_world *world, uint32_t entity, uint32_t first)
{
    const char *name = hull_entity_value(world, entity, "target");
    return name && *name ? hull_find_entity(world, first, "targetname", name) : HULL_NONE;
}

/* Not the compiler's matcher, so that a game can build this file from the installed headers. */
static bool matches(const char *name, const char *pattern)
{
    for (; *pattern != '*'; name++, pattern++) {
        if (tolower((unsigned char)*name) != *pattern)
            return false;
        if (*name == '\0')
            return true;
    }
    while (!matches(name, pattern + 1)) {
        if (*name++ == '\0')
            return false;
    }
    return true;
}

bool is_a(const hull_world *world, uint32_t entity, const char *pattern)
{
    hull_entity found;
    return hull_get_entity(world, entity, &found) && matches(found.classname, pattern);
}

bool is_item(const hull_world *world, uint32_t entity)
{
    static const char *const patterns[] = {"item_*",     "weapon_*", "ammo_*",
                                           "holdable_*", "key_*",    "pickup_*"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        if (is_a(world, entity, patterns[i]))
            return true;
    }
    return false;
}

int spawn_rank(const hull_world *world, uint32_t entity)
{
    static const struct {
        const char *pattern;
        int rank;
    } classes[] = {
        {"info_player_start", 1}, {"*intermission*", 0}, {"info_player_*", 2},
        {"team_*spawn", 2},       {"player", 3},         {"player*start*", 3},
        {"player*spawn*", 3},     {"spawn", 3},          {"spawn*point", 3},
        {"start*point", 3},
    };
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        if (is_a(world, entity, classes[i].pattern))
            return classes[i].rank;
    }
    return 0;
}

static hull_vec3 centre_of(hull_aabb box)
{
    return lerp(box.mins, box.maxs, 0.5f);
}

static float width_along(hull_aabb box, hull_vec3 direction)
{
    hull_vec3 size = minus(box.maxs, box.mins);
    return fabsf(direction.x) * size.x + fabsf(direction.y) * size.y + fabsf(direction.z) * size.z;
}

static hull_vec3 origin_of(const hull_world *world, uint32_t entity)
{
    hull_vec3 origin = {0};
    hull_entity_vec3(world, entity, "origin", &origin);
    return origin;
}

/* In place of a yaw, -1 means up and -2 down. */
static hull_vec3 move_direction(const reading *keys)
{
    float yaw = entity_yaw(keys->world, keys->entity);
    if (yaw == -1 || yaw == -2)
        return (hull_vec3){0, 0, yaw == -1 ? 1.0f : -1.0f};
    hull_vec3 angles = {0};
    hull_entity_vec3(keys->world, keys->entity, "angles", &angles);
    return hull_direction_from_angles(angles.x, yaw);
}

static float number(const reading *keys, const char *key, float usual)
{
    return entity_number(keys->world, keys->entity, key, usual);
}

/* It slides by its own width, less a lip that stays in view. */
static void read_slide(const reading *keys, mechanism *made, float usual_lip)
{
    hull_vec3 direction = move_direction(keys);
    float lip = number(keys, "lip", keys->is_half_life ? 0 : usual_lip);
    made->far = times(direction, width_along(made->bounds, direction) - lip);
}

static void read_door(const reading *keys, mechanism *made)
{
    read_slide(keys, made, 8);
    if (keys->flags & DOOR_STARTS_OPEN) {
        made->rest = made->via = made->far;
        made->far = (hull_vec3){0};
    }
    made->speed = number(keys, "speed", 100);
    made->toggles = keys->flags & DOOR_TOGGLES;
    made->wait = made->toggles ? -1 : number(keys, "wait", 3);
}

/* It draws back out of the wall's way, and then slides along it. */
static void read_secret_door(const reading *keys, mechanism *made)
{
    hull_vec3 forward = move_direction(keys), back = {forward.y, -forward.x, 0};
    if (keys->flags & SECRET_GOES_DOWN)
        back = (hull_vec3){0, 0, -1};
    else if (keys->flags & SECRET_GOES_LEFT)
        back = times(back, -1);
    made->via = times(back, number(keys, "t_width", width_along(made->bounds, back)));
    made->far = plus(made->via,
                     times(forward, number(keys, "t_length", width_along(made->bounds, forward))));
    made->speed = 50;
    made->wait = keys->flags & SECRET_OPENS_ONCE ? -1 : number(keys, "wait", 5);
}

static void read_swinging_door(const reading *keys, mechanism *made)
{
    float angle = number(keys, "distance", 90) * (keys->flags & SWING_BACKWARDS ? -1.0f : 1.0f);
    if (keys->flags & SWING_ABOUT_X)
        made->swing.z = angle;
    else if (keys->flags & SWING_ABOUT_Y)
        made->swing.x = angle;
    else
        made->swing.y = angle;
    made->speed = number(keys, "speed", 100);
    made->toggles = keys->flags & DOOR_TOGGLES;
    made->wait = made->toggles ? -1 : number(keys, "wait", 3);
}

static void read_button(const reading *keys, mechanism *made)
{
    read_slide(keys, made, 4);
    made->speed = number(keys, "speed", 40);
    made->wait = number(keys, "wait", 1);
}

/* A lift is drawn at the top of its travel. */
static void read_lift(const reading *keys, mechanism *made)
{
    float own_height = made->bounds.maxs.z - made->bounds.mins.z;
    hull_vec3 bottom = {0, 0, -number(keys, "height", own_height - number(keys, "lip", 8))};
    if (made->is_named)
        made->far = bottom;
    else
        made->rest = made->via = bottom;
    made->speed = number(keys, "speed", 150);
    made->wait = made->is_named ? -1 : 3;
}

static void read_train(const reading *keys, mechanism *made)
{
    made->speed = number(keys, "speed", 100);
}

static void read_toggling_wall(const reading *keys, mechanism *made)
{
    (void)keys;
    made->toggles = true;
}

static void read_teleporter(const reading *keys, mechanism *made)
{
    uint32_t marker = find_target(keys->world, keys->entity, 0);
    if (marker == HULL_NONE) {
        made->kind = MECHANISM_NONE;
        return;
    }
    made->destination = origin_of(keys->world, marker);
    if (is_a(keys->world, marker, "info_teleport_destination"))
        made->destination.z += TELEPORT_RISE;
    made->yaw = entity_yaw(keys->world, marker);
}

/* A jump pad names the top of its arc. Any other pusher has a direction and a speed. */
static void read_pusher(const reading *keys, mechanism *made)
{
    uint32_t apex = find_target(keys->world, keys->entity, 0);
    hull_vec3 flight = minus(origin_of(keys->world, apex), centre_of(made->bounds));
    if (apex != HULL_NONE && flight.z > 0) {
        float seconds = sqrtf(2 * flight.z / keys->gravity);
        made->velocity =
            (hull_vec3){flight.x / seconds, flight.y / seconds, keys->gravity * seconds};
    } else {
        float speed =
            keys->is_half_life ? number(keys, "speed", 100) : 10 * number(keys, "speed", 1000);
        made->velocity = times(move_direction(keys), speed);
    }
}

static void read_hurt(const reading *keys, mechanism *made)
{
    made->kills_at_once =
        is_a(keys->world, keys->entity, "*_kill") || number(keys, "dmg", 0) >= FULL_HEALTH;
}

typedef struct class_rule {
    const char *pattern;
    mechanism_kind kind;
    void (*read)(const reading *keys, mechanism *made); /* May be NULL. */
} class_rule;

static const class_rule *find_class(const hull_world *world, uint32_t entity)
{
    static const class_rule rules[] = {
        {"func_door_secret", MECHANISM_DOOR, read_secret_door},
        {"func_door_rotating", MECHANISM_DOOR, read_swinging_door},
        {"*door*", MECHANISM_DOOR, read_door},
        {"func_*button", MECHANISM_BUTTON, read_button},
        {"func_plat*", MECHANISM_LIFT, read_lift},
        {"func_*train", MECHANISM_TRAIN, read_train},
        {"func_break*", MECHANISM_BREAKABLE, NULL},
        {"func_explosive", MECHANISM_BREAKABLE, NULL},
        {"func_wall_toggle", MECHANISM_BREAKABLE, read_toggling_wall},
        {"func_*gate", MECHANISM_BREAKABLE, NULL},
        {"*_teleport", MECHANISM_TELEPORTER, read_teleporter},
        {"*_teleporter", MECHANISM_TELEPORTER, read_teleporter},
        {"*_push", MECHANISM_PUSHER, read_pusher},
        {"*_hurt", MECHANISM_HURT, read_hurt},
        {"*_kill", MECHANISM_HURT, read_hurt},
        {"*_changelevel", MECHANISM_EXIT, NULL},
        {"*_levelchange", MECHANISM_EXIT, NULL},
        {"trigger_endsection", MECHANISM_EXIT, NULL},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (is_a(world, entity, rules[i].pattern))
            return &rules[i];
    }
    return NULL;
}

/* From Quake 2 on, a plain trigger may leave its effect to a point entity, as target_kill. */
static uint32_t find_effect(const hull_world *world, uint32_t trigger)
{
    uint32_t target = find_target(world, trigger, 0);
    while (target != HULL_NONE && !(is_a(world, target, "target_*") && find_class(world, target)))
        target = find_target(world, trigger, target + 1);
    return target;
}

static bool get_model(const hull_world *world, uint32_t entity, hull_model *model)
{
    hull_entity found;
    return hull_get_entity(world, entity, &found) && hull_get_model(world, found.model, model) &&
           model->solid_count > 0;
}

/* Whether another entity removes the one with this name, which may be NULL. */
static bool is_removed(const hull_world *world, const char *name)
{
    return name && *name && hull_find_entity(world, 0, "killtarget", name) != HULL_NONE;
}

static hull_aabb shifted(hull_aabb box, hull_vec3 offset)
{
    return (hull_aabb){plus(box.mins, offset), plus(box.maxs, offset)};
}

mechanism read_mechanism(const hull_world *world, uint32_t entity, const char *game, float gravity)
{
    const char *name = hull_entity_value(world, entity, "targetname");
    mechanism made = {.is_named = name && *name};
    hull_model model = {0};
    if (get_model(world, entity, &model))
        made.bounds = shifted(model.bounds, model.origin);
    else if (is_a(world, entity, "misc_teleporter") || is_a(world, entity, "trigger_*change*"))
        made.bounds = shifted(POINT_TRIGGER, origin_of(world, entity));
    else
        return made;

    bool is_trigger = model.contents & HULL_CONTENTS_TRIGGER;
    reading keys = {world, entity, entity_flags(world, entity), strcmp(game, "halflife") == 0,
                    gravity};
    made.may_be_absent = is_removed(world, name) || (is_trigger && made.is_named) ||
                         (keys.flags & NOT_IN_SOME_MODE && !keys.is_half_life);
    if (is_removed(world, name) && !is_trigger)
        made.kind = MECHANISM_BREAKABLE;
    if (is_trigger && !find_class(world, entity))
        keys.entity = find_effect(world, entity);
    const class_rule *rule = find_class(world, keys.entity);
    /* A trigger that is called "door_opener" is no door. */
    if (!rule || (is_trigger && rule->kind == MECHANISM_DOOR))
        return made;

    made.kind = rule->kind;
    if (rule->read)
        rule->read(&keys, &made);
    return made;
}

hull_vec3 train_offset(const hull_world *world, uint32_t train, uint32_t stop, const char *game)
{
    hull_model model = {0};
    get_model(world, train, &model);
    /* A stop is for the train's origin brush. With none, it is for a point of its bounds. */
    hull_vec3 anchor = model.origin;
    if (anchor.x == 0 && anchor.y == 0 && anchor.z == 0)
        anchor = strcmp(game, "halflife") == 0 ? centre_of(model.bounds) : model.bounds.mins;
    return minus(origin_of(world, stop), anchor);
}
