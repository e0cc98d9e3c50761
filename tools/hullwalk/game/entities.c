#include "entities.h"

#include "common/vectors.h"

#include <stb/stb_ds.h>
#include <string.h>

#define DOOR_SENSES ((hull_vec3){60, 60, 8}) /* A player this near to its bounds. */
#define TOUCH_MARGIN ((hull_vec3){1, 1, 1})
#define TRIGGER_PAUSE 0.2f
#define LIFT_PAUSE 3.0f
#define TELEPORT_EXIT_SPEED 300.0f
#define USE_RANGE 8192.0f
#define MAX_TOUCHED 64

static float number(const entities *in, uint32_t owner, const char *key, float usual)
{
    return entity_number(&in->map->world, owner, key, usual);
}

static const char *value(const entities *in, const entity *self, const char *key)
{
    const char *found = hull_entity_value(&in->map->world, self->number, key);
    return found ? found : "";
}

static entity *owner_of(const entities *in, hull_object object)
{
    hull_object_def def = {0};
    hull_scene_get(in->map->scene, object, &def);
    return &in->all[def.user];
}

static void show_message(const entities *in, const entity *self)
{
    if (*value(in, self, "message"))
        notify(in->notice, format_line("%s", value(in, self, "message")));
}

/* ---- Where things are ---- */

static float path_length(const mechanism *does)
{
    return length(minus(does->via, does->rest)) + length(minus(does->far, does->via));
}

static hull_vec3 offset_along_path(const mechanism *does, float progress)
{
    float gone = progress * path_length(does), first_leg = length(minus(does->via, does->rest));
    if (gone < first_leg)
        return lerp(does->rest, does->via, gone / first_leg);
    return plus(does->via, at_most(minus(does->far, does->via), gone - first_leg));
}

static hull_pose pose_of(const entity *self)
{
    const entity_state *state = &self->state;
    bool is_lowered = self->does.kind == MECHANISM_LIFT && state->is_reversed;
    hull_vec3 offset =
        offset_along_path(&self->does, is_lowered ? 1 - state->progress : state->progress);
    hull_vec3 angles =
        times(self->does.swing, state->is_reversed ? -state->progress : state->progress);
    return (hull_pose){plus(self->origin, plus(offset, state->offset)),
                       hull_quat_from_angles(angles.x, angles.y, angles.z)};
}

hull_pose entity_pose(const entity *self, float blend)
{
    /* A tick's turn is small, and the runtime takes a quaternion of any length. */
    hull_pose from = self->pose_before, to = pose_of(self);
    hull_quat a = from.rotation, b = to.rotation;
    hull_vec3 axis = lerp((hull_vec3){a.x, a.y, a.z}, (hull_vec3){b.x, b.y, b.z}, blend);
    return (hull_pose){lerp(from.position, to.position, blend),
                       {axis.x, axis.y, axis.z, a.w + (b.w - a.w) * blend}};
}

static void update_object(const entities *in, entity *self)
{
    hull_object_def def;
    if (!hull_scene_get(in->map->scene, self->object, &def))
        return;
    def.pose = self->pose_before = pose_of(self);
    def.disabled = self->state.is_hidden || self->state.is_removed;
    hull_scene_set(in->map->scene, self->object, &def);
}

void entities_place(const entities *in)
{
    for (ptrdiff_t i = 0; i < arrlen(in->all); i++)
        update_object(in, &in->all[i]);
}

/* Moves the object to match a new state. If the player cannot make way, it undoes both. */
static bool try_move(const entities *in, entity *self, entity_state moved)
{
    hull_scene *scene = in->map->scene;
    hull_mover_def def = player_def(in->player);
    hull_pose from = pose_of(self);
    entity_state before = self->state;
    self->state = moved;
    if (hull_scene_move(scene, self->object, pose_of(self)) &&
        (in->player->gait == GAIT_FLYING ||
         hull_mover_push(scene, &def, &in->player->mover, self->object, from, NULL)))
        return true;
    self->state = before;
    hull_scene_move(scene, self->object, from);
    return false;
}

/* ---- Setting things off ---- */

/* Its targets hear of it in entities_move, once a tick at most, so a loop of relays cannot hang. */
static void fire(entity *self)
{
    if (self->state.is_firing)
        return;
    self->state.is_firing = true;
    self->state.firing_age = 0;
}

static void fire_trigger(const entities *in, entity *self)
{
    if (self->state.is_spent || self->state.pause > 0)
        return;
    self->state.is_spent = self->fires_once;
    if (self->role == ROLE_TRIGGER)
        self->state.pause = number(in, self->number, "wait", TRIGGER_PAUSE);
    show_message(in, self);
    fire(self);
}

static void count_use(const entities *in, entity *self)
{
    float left = number(in, self->number, "count", 2) - (float)++self->state.uses;
    if (left > 0) {
        notify(in->notice, format_line("%g more to go", (double)left));
    } else {
        fire_trigger(in, self);
        self->state.is_spent = true;
    }
}

static bool is_open(const entity *self)
{
    return self->state.phase == PHASE_GOING || self->state.phase == PHASE_AT_FAR_END;
}

/* Seconds at the far end. Negative if it never comes back. */
static float stay_of(const entity *self)
{
    return self->does.kind == MECHANISM_LIFT ? LIFT_PAUSE : self->does.wait;
}

static bool would_swing_at_player(const entities *in, const entity *door)
{
    hull_vec3 leaf =
        minus(lerp(door->does.bounds.mins, door->does.bounds.maxs, 0.5f), door->origin);
    hull_vec3 swing = times((hull_vec3){-leaf.y, leaf.x, 0}, door->does.swing.y);
    return dot(swing, minus(in->player->mover.position, door->origin)) > 0;
}

/* Sends it to its far end, or keeps it there for longer. */
static void set_going(const entities *in, entity *self)
{
    if (self->state.phase == PHASE_AT_FAR_END)
        self->state.pause = stay_of(self);
    if (is_open(self))
        return;
    if (self->swings_away && self->state.phase == PHASE_AT_REST)
        self->state.is_reversed = would_swing_at_player(in, self);
    if (self->does.kind == MECHANISM_DOOR)
        fire(self);
    self->state.phase = PHASE_GOING;
}

static void send_linked(const entities *in, entity *first, bool opens)
{
    entity *self = first;
    do {
        if (opens)
            set_going(in, self);
        else if (is_open(self))
            self->state.phase = PHASE_RETURNING;
        self = &in->all[self->next_linked];
    } while (self != first);
}

static void remove_entity(const entities *in, entity *self)
{
    self->state.is_removed = true;
    update_object(in, self);
}

/* What an entity does when it is targeted, or worked by the player. */
static void use(const entities *in, entity *self)
{
    switch (self->does.kind) {
    case MECHANISM_DOOR:
        send_linked(in, self, !(self->does.toggles && is_open(self)));
        break;
    case MECHANISM_BUTTON:
        if (self->state.phase == PHASE_AT_REST)
            set_going(in, self);
        break;
    case MECHANISM_LIFT:
        set_going(in, self);
        break;
    case MECHANISM_TRAIN:
        self->state.phase = PHASE_GOING;
        break;
    case MECHANISM_BREAKABLE:
        self->state.is_hidden = !(self->does.toggles && self->state.is_hidden);
        self->state.is_spent = !self->does.toggles;
        update_object(in, self);
        fire(self);
        break;
    case MECHANISM_NONE:
        if (self->role == ROLE_COUNTER)
            count_use(in, self);
        else if (self->role != ROLE_NONE)
            fire_trigger(in, self);
        break;
    default: /* Teleporters and the like are always on. */
        break;
    }
}

static bool is_called(const entities *in, const entity *self, const char *name, size_t size)
{
    const char *own = value(in, self, "targetname");
    return size > 0 && !self->state.is_removed && strncmp(own, name, size) == 0 && !own[size];
}

/* Linked doors often share a name. Only the first is used, or the second would toggle them back. */
static bool follows_linked(const entities *in, const entity *self, const char *name, size_t size)
{
    for (uint32_t i = self->next_linked; i != self->number; i = in->all[i].next_linked) {
        if (i < self->number && is_called(in, &in->all[i], name, size))
            return true;
    }
    return false;
}

static void use_all_called(const entities *in, const char *name, size_t size)
{
    for (entity *self = in->all; self < in->all + arrlen(in->all); self++) {
        if (is_called(in, self, name, size) && !self->state.is_spent &&
            !follows_linked(in, self, name, size))
            use(in, self);
    }
}

static void tell_targets(const entities *in, entity *self)
{
    /* Quake 3's target_delay calls its delay "wait". */
    bool is_delay = strcmp(self->classname, "target_delay") == 0;
    float usual_delay = is_delay ? number(in, self->number, "wait", 1) : 0;
    self->state.firing_age += TICK;
    if (self->state.firing_age < number(in, self->number, "delay", usual_delay))
        return;
    self->state.is_firing = false;

    const char *victim = value(in, self, "killtarget"), *target = value(in, self, "target");
    for (ptrdiff_t i = 1; i < arrlen(in->all); i++) {
        if (is_called(in, &in->all[i], victim, strlen(victim)))
            remove_entity(in, &in->all[i]);
    }
    use_all_called(in, target, strlen(target));
}

/* A name that a manager lists twice is told apart by an ending, as in "door#1". */
static void tell_managed(const entities *in, entity *self)
{
    float from = self->state.firing_age, to = from + TICK;
    const char *key, *text;
    self->state.firing_age = to;
    self->state.is_firing = false;
    for (uint32_t i = 0; hull_get_key(&in->map->world, self->number, i, &key, &text); i++) {
        if (strcmp(key, "origin") != 0 && number(in, self->number, key, 0) >= to)
            self->state.is_firing = true;
    }
    for (uint32_t i = 0; hull_get_key(&in->map->world, self->number, i, &key, &text); i++) {
        float delay = number(in, self->number, key, 0);
        if (from <= delay && delay < to)
            use_all_called(in, key, strcspn(key, "#"));
    }
}

/* ---- Things that move ---- */

static void reach_far_end(entity *self)
{
    self->state.phase = PHASE_AT_FAR_END;
    self->state.pause = stay_of(self);
    if (self->does.kind == MECHANISM_BUTTON)
        fire(self);
    /* A named lift waits at the top until it is called down. From then on it is like any other. */
    if (self->does.kind == MECHANISM_LIFT && self->does.is_named && !self->state.is_reversed)
        self->state = (entity_state){.is_reversed = true, .stop = HULL_NONE};
}

/* A door, a button or a lift. */
static void move_shuttle(const entities *in, entity *self)
{
    bool returns = stay_of(self) >= 0;
    if (self->state.phase == PHASE_AT_FAR_END && returns && self->state.pause <= 0)
        self->state.phase = PHASE_RETURNING;
    if (self->state.phase == PHASE_AT_REST || self->state.phase == PHASE_AT_FAR_END)
        return;

    bool is_going = self->state.phase == PHASE_GOING;
    float travel = path_length(&self->does) + length(self->does.swing);
    float step = travel > 0 ? fabsf(self->does.speed) * TICK / travel : 1;
    entity_state moved = self->state;
    moved.progress = fminf(fmaxf(moved.progress + (is_going ? step : -step), 0), 1);
    if (!try_move(in, self, moved)) {
        /* Nothing crushes. What would come back anyway turns back, and the rest waits. */
        if (returns && self->does.kind != MECHANISM_BUTTON)
            send_linked(in, self, !is_going);
    } else if (is_going && moved.progress == 1) {
        reach_far_end(self);
    } else if (!is_going && moved.progress == 0) {
        self->state.phase = PHASE_AT_REST;
    }
}

static void move_train(const entities *in, entity *self)
{
    const hull_world *world = &in->map->world;
    if (self->state.phase != PHASE_GOING || self->state.pause > 0)
        return;
    uint32_t stop = find_target(world, self->state.stop, 0);
    if (stop == HULL_NONE)
        return;
    hull_vec3 goal = train_offset(world, self->number, stop, in->map->compiled.game);
    hull_vec3 way = minus(goal, self->state.offset);
    float step = fabsf(self->does.speed) * TICK;

    entity_state moved = self->state;
    moved.offset = plus(moved.offset, at_most(way, step));
    if (length(way) <= step) {
        moved.pause = number(in, stop, "wait", 0);
        moved.phase = moved.pause < 0 ? PHASE_AT_REST : PHASE_GOING;
        moved.stop = stop;
        moved.offset = goal;
    }
    try_move(in, self, moved);
}

void entities_move(const entities *in)
{
    for (entity *self = in->all; self < in->all + arrlen(in->all); self++) {
        if (self->state.is_removed)
            continue;
        self->state.pause = fmaxf(self->state.pause - TICK, 0);
        if (self->object)
            self->pose_before = pose_of(self);
        if (self->does.kind == MECHANISM_TRAIN)
            move_train(in, self);
        else if (self->state.phase != PHASE_AT_REST)
            move_shuttle(in, self);

        if (self->state.is_firing && self->role == ROLE_MANAGER)
            tell_managed(in, self);
        else if (self->state.is_firing)
            tell_targets(in, self);
    }
}

/* ---- What the player does to them ---- */

static void open_doors_near(const entities *in)
{
    hull_vec3 position = in->player->mover.position;
    hull_aabb box = player_box(in->player);
    hull_aabb reach =
        grown((hull_aabb){plus(box.mins, position), plus(box.maxs, position)}, DOOR_SENSES);
    for (entity *self = in->all; self < in->all + arrlen(in->all); self++) {
        if (self->does.kind != MECHANISM_DOOR || self->ignores_touch || self->state.is_removed)
            continue;
        if (hull_aabbs_touch(reach, self->does.bounds))
            send_linked(in, self, true);
    }
}

/* It rises, and stays up for as long as it is stood on. */
static void ride_lift(const entities *in, entity *self)
{
    bool is_in_service = !self->does.is_named || self->state.is_reversed;
    if (is_in_service && self->state.phase != PHASE_RETURNING)
        set_going(in, self);
}

static void bump_into(const entities *in, entity *self)
{
    if (self->does.kind == MECHANISM_BUTTON && !self->ignores_touch)
        use(in, self);
    if (self->does.kind == MECHANISM_DOOR && self->state.phase == PHASE_AT_REST)
        show_message(in, self);
}

static void touch_solids(const entities *in)
{
    hull_aabb box = grown(player_box(in->player), TOUCH_MARGIN);
    hull_query query = {.start = in->player->mover.position,
                        .shape = hull_box(box.mins, box.maxs),
                        .channel.overlaps = HULL_MASK_PLAYER | HULL_CONTENTS_NONSOLID};
    hull_overlap touched[MAX_TOUCHED];
    hull_list list = hull_scene_list_overlaps(in->map->scene, &query, touched, MAX_TOUCHED);
    for (uint32_t i = 0; i < list.count; i++)
        bump_into(in, owner_of(in, touched[i].object));

    entity *ground = owner_of(in, in->player->mover.ground.object);
    if (ground->does.kind == MECHANISM_LIFT)
        ride_lift(in, ground);
}

static void teleport(const entities *in, const mechanism *does)
{
    player *who = in->player;
    who->pitch = 0;
    who->yaw = does->yaw;
    who->mover.velocity = times(hull_direction_from_angles(0, does->yaw), TELEPORT_EXIT_SPEED);
    if (!player_place(who, in->map->scene, does->destination))
        notify(in->notice, format_line("The teleporter leads into a solid, so you are flying"));
}

static void enter_trigger(const entities *in, entity *self)
{
    switch (self->does.kind) {
    case MECHANISM_TELEPORTER:
        teleport(in, &self->does);
        break;
    case MECHANISM_PUSHER:
        in->player->mover.velocity = self->does.velocity;
        break;
    case MECHANISM_HURT:
        notify(in->notice, format_line("This hurts"));
        break;
    case MECHANISM_EXIT:
        notify(in->notice, format_line("The level ends here. Next: %s", value(in, self, "map")));
        break;
    default:
        break;
    }
    fire_trigger(in, self);
}

const entity *entities_touch(const entities *in, hull_vec3 start)
{
    if (in->player->gait == GAIT_FLYING)
        return NULL;
    open_doors_near(in);
    touch_solids(in);

    /* The whole move is swept, so no trigger is too thin to be noticed. */
    hull_query move = {.start = start,
                       .end = in->player->mover.position,
                       .shape = player_def(in->player).shape,
                       .channel.overlaps = HULL_CONTENTS_TRIGGER};
    hull_crossing crossed[MAX_TOUCHED];
    hull_list list =
        hull_scene_trace_multi(in->map->scene, &move, HULL_MULTI_WHOLE_PATH, crossed, MAX_TOUCHED);
    const entity *teleporter = NULL;
    for (uint32_t i = 0; i < list.count; i++) {
        entity *self = owner_of(in, crossed[i].entry.object);
        if (self->role != ROLE_TRIGGER || self->ignores_touch)
            continue;
        /* A teleporter takes the player away from all that lies further on. */
        if (teleporter && crossed[i].entry.fraction > crossed[i - 1].entry.fraction)
            break;
        if (self->does.kills_at_once)
            return self;
        if (self->does.kind == MECHANISM_TELEPORTER)
            teleporter = self;
        enter_trigger(in, self);
    }
    return NULL;
}

/* A shot passes through triggers, but for those that are there to be shot. */
static hull_response stops_shot(void *user, const hull_candidate *candidate)
{
    bool passes = candidate->contents & HULL_CONTENTS_TRIGGER &&
                  !owner_of(user, candidate->object)->is_shootable;
    return passes ? HULL_IGNORE : HULL_BLOCK;
}

bool entities_use_aimed(const entities *in)
{
    entities for_callback = *in;
    hull_filter filter = {.callback = stops_shot, .user = &for_callback};
    hull_query shot = {.start = player_eye(in->player, 1),
                       .channel.blocks = HULL_MASK_SHOT | HULL_CONTENTS_TRIGGER,
                       .filter = &filter};
    shot.end =
        plus(shot.start,
             times(hull_direction_from_angles(in->player->pitch, in->player->yaw), USE_RANGE));
    hull_hit hit;
    if (!hull_scene_trace(in->map->scene, &shot, &hit))
        return false;
    entity *self = owner_of(in, hit.object);
    /* A door that stays open can be shut by hand, in case it is in the way. */
    if (self->does.kind == MECHANISM_DOOR)
        send_linked(in, self, !is_open(self));
    else
        use(in, self);
    return self->does.kind != MECHANISM_NONE || self->role != ROLE_NONE;
}
