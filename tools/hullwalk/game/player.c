#include "player.h"

#include "common/vectors.h"

/* Heights are from the player's origin. */
#define RADIUS 16.0f
#define FEET (-24.0f)
#define STANDING_TOP 32.0f
#define CROUCHED_TOP 4.0f
#define EYE_BELOW_TOP 10.0f

/* Speeds are in units a second. */
#define RUN_SPEED 320.0f
#define SWIM_SPEED 220.0f
#define SINK_SPEED 40.0f
#define CLIMB_SPEED 200.0f
#define FLY_SPEED 640.0f
#define JUMP_SPEED 275.0f /* 45 high, as hulldump --playable takes it. */
#define AIR_STEERING_SPEED 30.0f
#define WATER_LEAP_SPEED 320.0f
#define SLOW_SHARE 0.4f /* Of any speed, while crouched or asked to go slowly. */

#define ACCELERATION 3200.0f
/* The share of its speed that the player would lose in a second, at the rate of the moment. */
#define FRICTION 6.0f
#define WATER_DRAG 6.0f
/* Friction takes a slower player as this fast, so that it comes to a full stop. */
#define FRICTION_LEAST_SPEED 100.0f

#define REACH 8.0f         /* To a ladder, or to the bank of a pool. */
#define HIGHEST_BANK 40.0f /* Above the origin of a swimmer, which floats at the surface. */
#define CLIMB_DOWN_PITCH 45.0f
#define LEAP_SECONDS 0.4f
#define LEAST_FLOOR_Z 0.7f
#define EYE_LAG_KEPT 0.8f /* From one tick to the next. */

/* ---- The body ---- */

static hull_shape shape_of(bool is_capsule, bool is_crouched)
{
    float top = is_crouched ? CROUCHED_TOP : STANDING_TOP;
    if (!is_capsule)
        return hull_box((hull_vec3){-RADIUS, -RADIUS, FEET}, (hull_vec3){RADIUS, RADIUS, top});
    float low = FEET + RADIUS, high = fmaxf(top - RADIUS, low);
    return hull_capsule_between(times(UP, low), times(UP, high), RADIUS);
}

hull_mover_def player_def(const player *self)
{
    return (hull_mover_def){
        .shape = shape_of(self->is_capsule, self->is_crouched),
        .max_unstick = 64,
        .flying = self->gait != GAIT_WALKING,
        .steps_in_air = self->gait != GAIT_WALKING || self->leap_seconds > 0,
        .lands_while_rising = true,
        .keeps_slope_velocity = true,
    };
}

hull_aabb player_box(const player *self)
{
    hull_shape box = shape_of(false, self->is_crouched);
    return (hull_aabb){box.mins, box.maxs};
}

hull_vec3 player_eye(const player *self, float blend)
{
    float height = player_box(self).maxs.z - EYE_BELOW_TOP + self->eye_lag;
    return lerp(self->eye_before, plus(self->mover.position, times(UP, height)), blend);
}

void player_begin_tick(player *self)
{
    self->eye_before = player_eye(self, 1);
    self->eye_lag *= EYE_LAG_KEPT;
    self->leap_seconds -= TICK;
}

bool player_place(player *self, const hull_scene *scene, hull_vec3 position)
{
    hull_mover_def def = player_def(self);
    bool has_room =
        self->gait == GAIT_FLYING || hull_mover_place(scene, &def, &self->mover, position, NULL);
    if (!has_room || self->gait == GAIT_FLYING) {
        self->gait = GAIT_FLYING;
        self->mover = (hull_mover){.position = position};
    }
    self->eye_lag = 0;
    self->eye_before = player_eye(self, 1);
    return has_room;
}

void player_turn(player *self, float pitch_change, float yaw_change)
{
    self->pitch = fminf(fmaxf(self->pitch + pitch_change, -90), 90);
    self->yaw = remainderf(self->yaw + yaw_change, 360);
}

/* Under a low ceiling the player stays crouched. */
static void set_crouched(player *self, const hull_scene *scene, bool is_crouched)
{
    hull_mover_def def = player_def(self);
    hull_shape shape = shape_of(self->is_capsule, is_crouched);
    hull_vec3 position, eye = player_eye(self, 1);
    if (is_crouched == self->is_crouched ||
        !hull_mover_fits(scene, &def, &self->mover, shape, &position))
        return;
    self->mover.position = position;
    self->is_crouched = is_crouched;
    self->eye_lag += eye.z - player_eye(self, 1).z;
}

/* ---- What is near ---- */

static hull_hit feel(const player *self, const hull_scene *scene, hull_vec3 move, uint32_t contents)
{
    hull_query query = {.start = self->mover.position,
                        .end = plus(self->mover.position, move),
                        .shape = player_def(self).shape,
                        .channel.blocks = contents};
    hull_hit hit;
    hull_scene_trace(scene, &query, &hit);
    return hit;
}

/* Some games draw a ladder as a volume to be in, and others as a face to press on. */
static bool has_ladder(const player *self, const hull_scene *scene, hull_vec3 way)
{
    hull_vec3 move = times(way, REACH);
    return feel(self, scene, move, HULL_CONTENTS_LADDER).blocked ||
           feel(self, scene, move, HULL_MASK_PLAYER).surface_flags & HULL_SURFACE_LADDER;
}

/* Whether there is a wall ahead with open space a little above it. */
static bool faces_bank(const player *self, const hull_scene *scene)
{
    hull_vec3 ahead = hull_direction_from_angles(0, self->yaw);
    hull_hit wall = feel(self, scene, times(ahead, REACH), HULL_MASK_PLAYER);
    hull_query over = {.start = plus(self->mover.position, times(UP, HIGHEST_BANK)),
                       .channel.blocks = HULL_MASK_PLAYER};
    over.end = plus(over.start, times(ahead, 2 * RADIUS + REACH));
    return wall.blocked && wall.normal.z < LEAST_FLOOR_Z && !hull_scene_trace_any(scene, &over);
}

/* Forward climbs up, unless the player looks down. Back climbs down. */
static float climb_asked(const player *self, controls asked)
{
    if (asked.crouch)
        return -1;
    return self->pitch > CLIMB_DOWN_PITCH ? -fabsf(asked.forward) : asked.forward;
}

static gait choose_gait(player *self, const hull_scene *scene, controls asked)
{
    if (self->leap_seconds > 0)
        return GAIT_WALKING;
    hull_vec3 ahead = hull_direction_from_angles(0, self->yaw);
    bool holds_ladder = self->gait == GAIT_CLIMBING && has_ladder(self, scene, self->ladder_way);
    if (!holds_ladder && has_ladder(self, scene, ahead)) {
        holds_ladder = true;
        self->ladder_way = ahead;
    }
    /* At the foot of a ladder, the player is free to walk away. */
    if (holds_ladder && (climb_asked(self, asked) > 0 ||
                         !feel(self, scene, times(UP, -1), HULL_MASK_PLAYER).blocked))
        return GAIT_CLIMBING;
    return self->water.level >= HULL_WATER_WAIST ? GAIT_SWIMMING : GAIT_WALKING;
}

/* ---- The velocity for each gait ---- */

/* The way to go, as a share of full speed. */
static hull_vec3 wish_of(const player *self, controls asked, float pitch, float rise)
{
    hull_vec3 forward = times(hull_direction_from_angles(pitch, self->yaw), asked.forward);
    hull_vec3 right = times(hull_direction_from_angles(0, self->yaw - 90), asked.right);
    hull_vec3 wish = at_most(plus(plus(forward, right), times(UP, rise)), 1);
    return times(wish, asked.slow || self->is_crouched ? SLOW_SHARE : 1);
}

static hull_vec3 free_wish_of(const player *self, controls asked)
{
    return wish_of(self, asked, self->pitch, (float)asked.jump - (float)asked.crouch);
}

static void walk(player *self, controls asked, float gravity)
{
    hull_vec3 *velocity = &self->mover.velocity;
    /* An upward speed that the ground did not give is a pusher's, or a leap's. */
    bool stands = self->mover.grounded && velocity->z <= fmaxf(self->mover.ground.climb, 0);
    if (stands && asked.jump) {
        velocity->z = fmaxf(velocity->z, 0) + JUMP_SPEED;
        stands = false;
    }
    float speed = hypotf(velocity->x, velocity->y);
    if (stands && speed > 0 && !(self->mover.ground.surface_flags & HULL_SURFACE_SLICK)) {
        float loss = FRICTION * fmaxf(speed, FRICTION_LEAST_SPEED) * TICK;
        *velocity = times(*velocity, fmaxf(speed - loss, 0) / speed);
        velocity->z = 0;
    }

    /* Only the speed along the wish is capped, so a pusher's throw is not slowed. */
    hull_vec3 wish = wish_of(self, asked, 0, 0);
    if (length(wish) > 0) {
        hull_vec3 way = times(wish, 1 / length(wish));
        float lack = (stands ? RUN_SPEED * length(wish) : AIR_STEERING_SPEED) - dot(*velocity, way);
        *velocity = plus(*velocity, times(way, fminf(fmaxf(lack, 0), ACCELERATION * TICK)));
    }
    velocity->z -= gravity * TICK;
}

static void leap(player *self, hull_vec3 velocity)
{
    self->mover.velocity = velocity;
    self->leap_seconds = LEAP_SECONDS;
}

static void swim(player *self, const hull_scene *scene, controls asked)
{
    hull_vec3 wish = free_wish_of(self, asked);
    hull_vec3 goal = length(wish) > 0 ? times(wish, SWIM_SPEED) : times(UP, -SINK_SPEED);
    self->mover.velocity = lerp(self->mover.velocity, goal, WATER_DRAG * TICK);

    bool is_at_surface = self->water.level == HULL_WATER_WAIST;
    if (is_at_surface && asked.forward > 0 && !asked.crouch && faces_bank(self, scene))
        leap(self, plus(times(hull_direction_from_angles(0, self->yaw), AIR_STEERING_SPEED),
                        times(UP, WATER_LEAP_SPEED)));
}

static void climb(player *self, controls asked)
{
    /* Going up, the player presses forward too, and so steps off at the top. */
    float rise = climb_asked(self, asked);
    asked.forward = fmaxf(rise, 0);
    self->mover.velocity = times(wish_of(self, asked, 0, 0), CLIMB_SPEED);
    self->mover.velocity.z = rise * CLIMB_SPEED;
    if (asked.jump)
        leap(self, times(minus(UP, self->ladder_way), CLIMB_SPEED));
}

/* ---- A tick ---- */

bool player_move(player *self, const baked_level *map, controls asked)
{
    hull_mover_def def = player_def(self);
    self->water = hull_mover_water(map->scene, &def, &self->mover);
    if (self->gait == GAIT_FLYING) {
        hull_vec3 move = times(free_wish_of(self, asked), FLY_SPEED * TICK);
        self->mover.position = plus(self->mover.position, move);
        return true;
    }

    self->gait = choose_gait(self, map->scene, asked);
    set_crouched(self, map->scene, asked.crouch && self->gait == GAIT_WALKING);
    if (self->gait == GAIT_WALKING)
        walk(self, asked, map->gravity);
    else if (self->gait == GAIT_SWIMMING)
        swim(self, map->scene, asked);
    else
        climb(self, asked);

    def = player_def(self);
    hull_mover_report report;
    if (!hull_mover_move(map->scene, &def, &self->mover, TICK, &report)) {
        self->gait = GAIT_FLYING;
        player_place(self, map->scene, self->mover.position);
        return false;
    }
    self->eye_lag += report.stepped_down - report.stepped;
    for (uint32_t i = 0; i < report.contact_count; i++) {
        if (report.contacts[i].normal.z < LEAST_FLOOR_Z)
            self->blocker = report.contacts[i];
    }
    return true;
}
