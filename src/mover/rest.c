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

/* A loss is no setback if it goes on up a step, or is only rounding in a slide that goes on. */
static bool rest_is_setback(const mover_body *body, const hull_mover *mover, dvec3 moved,
                            double loss)
{
    dvec3 last = dvec(mover->last_way[0], mover->last_way[1], mover->last_way[2]);
    return !(moved.z > 0 && last.z >= 0) && !(loss < body->skin && dvec_dot(moved, last) > 0);
}

static bool rest_is_in_vain(const mover_body *body, hull_mover *mover, dvec3 moved, dvec3 wish)
{
    /* Ground is found afresh at each tick, and a perch a little higher or lower. */
    if (dvec_reach(mover_level(moved)) == 0)
        return moved.z != 0 && (mover->ground.perched || fabs(moved.z) < body->skin / 8);
    if (dvec_dot(moved, wish) > 0) {
        rest_note_gain(body, mover, moved);
        return false;
    }
    if (dvec_reach(wish) == 0 || mover->unrest > REST_MOST_SETBACKS)
        return true;
    if (rest_is_setback(body, mover, moved, -dvec_dot(moved, dvec_unit(wish))))
        mover->unrest++;
    return false;
}

bool hull_mover_rest(const mover_body *body, hull_mover *mover, const hull_mover *before,
                     dvec3 wish)
{
    if (!rest_is_in_vain(body, mover, mover_between(before->position, mover->position), wish))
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
