/* Bringing a mover that is pressed into a corner to rest.
 *
 * A slide only ever gains, in the direction that the mover wishes. A whole stride can lose: by
 * rounding, by climbing a step under an overhang, or by going up a curved wall and slipping back.
 * Most such strides lead somewhere, but a mover that gains and loses by turns shakes. So once it
 * has had a few setbacks, strides that lose are taken back, and it stops where it has gained
 * the most. */
#include "body.h"

/* How many setbacks a mover may have, and how far it must then go for each to be forgotten. */
#define REST_MOST_SETBACKS 3.0
#define REST_FORGETTING 16.0
/* Cosines. A path that comes round in three strides or fewer has a turn sharper than the first. */
#define REST_TURN_ABOUT (-0.25)
#define REST_STRAIGHT_BACK (-0.95)

/* The direction of its last stride that gained. */
static dvec3 rest_last_way(const hull_mover *mover)
{
    return dvec_scale(dvec(mover->last_way[0], mover->last_way[1], mover->last_way[2]),
                      1.0 / INT8_MAX);
}

static void rest_note_gain(const mover_body *body, hull_mover *mover, dvec3 moved)
{
    /* A dip this slight is the skin's doing, and no descent. */
    if (moved.z < 0 && moved.z > -body->skin / 2)
        moved.z = 0;
    dvec3 way = dvec_scale(dvec_unit(moved), INT8_MAX);
    for (int axis = 0; axis < 3; axis++)
        mover->last_way[axis] = (int8_t)way.at[axis];
    mover->unrest =
        (float)dmax(mover->unrest - dvec_length(mover_level(moved)) / REST_FORGETTING, 0);
}

/* A setback is a loss of more than rounding, or a turn about that the player did not ask for. Going
 * on up a step is neither, unless it leads straight back. */
static bool rest_is_setback(const mover_body *body, dvec3 last, dvec3 moved, dvec3 wish,
                            bool has_stepped)
{
    if (dvec_dot(moved, wish) > 0 && dvec_dot(mover_level(moved), last) >= 0)
        return false;
    dvec3 heading = dvec_unit(wish);
    double turn = dvec_dot(dvec_unit(mover_level(moved)), dvec_unit(mover_level(last)));
    if (has_stepped && moved.z > 0 && last.z >= 0 && turn > REST_STRAIGHT_BACK)
        return false;
    /* The allowance below zero is for the rounding of `last` to bytes. */
    return dvec_dot(moved, heading) < -body->skin ||
           (turn < REST_TURN_ABOUT && dvec_dot(last, heading) > -2.0 / INT8_MAX);
}

static bool rest_is_in_vain(const mover_body *body, hull_mover *mover, dvec3 moved, dvec3 wish,
                            bool has_stepped)
{
    /* Ground is found afresh at each tick, and a perch a little higher or lower. */
    double level = dvec_reach(mover_level(moved));
    if (level == 0)
        return moved.z != 0 && (mover->ground.perched || fabs(moved.z) < body->skin / 8);
    /* In a crack, that must not add up to a climb. */
    if (mover->ground.perched && !has_stepped && level < body->skin / 8 && moved.z > 4 * level)
        return true;
    bool gains = dvec_dot(moved, wish) > 0, is_restless = mover->unrest > REST_MOST_SETBACKS;
    if (!gains && (is_restless || dvec_reach(wish) == 0))
        return true;
    if (!is_restless && rest_is_setback(body, rest_last_way(mover), moved, wish, has_stepped))
        mover->unrest++;
    if (gains)
        rest_note_gain(body, mover, moved);
    return false;
}

bool hull_mover_rest(const mover_body *body, hull_mover *mover, const hull_mover *before,
                     dvec3 wish, bool has_stepped)
{
    if (!rest_is_in_vain(body, mover, mover_between(before->position, mover->position), wish,
                         has_stepped))
        return false;
    /* The ground that it stood on may have gone. */
    hull_mover still = *before;
    if (!hull_mover_snap(body, &still, still.position, 0))
        return false;
    still.ground.footing += still.position.z - before->position.z;
    still.position = before->position;
    *mover = still;
    return true;
}
