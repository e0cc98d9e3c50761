/* The player that a level is checked for. */
#ifndef PLAYABLE_PLAYER_H
#define PLAYABLE_PLAYER_H

#include "src/base/vector.h"

#include "common/mechanisms.h"

typedef struct player {
    hull_shape shape; /* An upright box or capsule. */
    float step, jump; /* The highest ledge that it walks up, and that it jumps onto. */
    float speed, gravity;
} player;

static inline player quake_player(void)
{
    return (player){.shape = hull_box((hull_vec3){-16, -16, -24}, (hull_vec3){16, 16, 32}),
                    .step = 18,
                    .jump = 45,
                    .speed = 320,
                    .gravity = USUAL_GRAVITY};
}

/* The corners of its bounds, about its origin. A box's radius is zero. */
static inline dvec3 player_mins(const player *who)
{
    return dvec_along(dvec_from(who->shape.mins), dvec(1, 1, 1), -who->shape.radius);
}

static inline dvec3 player_maxs(const player *who)
{
    return dvec_along(dvec_from(who->shape.maxs), dvec(1, 1, 1), who->shape.radius);
}

/* A box or an upright capsule, `margin` larger on every side. */
static inline hull_shape grown_shape(hull_shape shape, float margin)
{
    if (shape.kind != HULL_SHAPE_BOX)
        return hull_capsule_between(shape.from, shape.to, shape.radius + margin);
    return hull_box(dvec_round(dvec_along(dvec_from(shape.mins), dvec(1, 1, 1), -margin)),
                    dvec_round(dvec_along(dvec_from(shape.maxs), dvec(1, 1, 1), margin)));
}

static inline double player_width(const player *who)
{
    dvec3 size = dvec_sub(player_maxs(who), player_mins(who));
    return dmin(size.x, size.y);
}

static inline double player_height(const player *who)
{
    return player_maxs(who).z - player_mins(who).z;
}

#endif
