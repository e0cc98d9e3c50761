/* Walking: along the ground, and up and down steps, a stride at a time. */
#include "body.h"

/* Caps the cost of an absurd speed. */
#define WALK_MAX_STRIDES 64
/* Floors that differ by less than this slope are one, to a mover that might fly off a crest. */
#define WALK_LEAST_CREST 1e-3

/* Whether it got no more than a quarter of the way that it wished. */
static bool walk_is_held_up(const mover_slide *slide, hull_vec3 start, double time)
{
    dvec3 moved = mover_level(mover_between(start, slide->position));
    return dvec_length(moved) <= dvec_length(slide->wish) * time / 4;
}

/* Following the ground can lead into a dead end that a free slide avoids: down into a pit that a
 * level move would bridge, up a step with no room on it, or along a perch under an overhang, where
 * the only way off is down. */
static void walk_try_sliding(const mover_body *body, mover_slide *walk, hull_vec3 start,
                             double time, dvec3 floor)
{
    if (!walk_is_held_up(walk, start, time))
        return;
    mover_slide slide;
    hull_slide_begin_walk(&slide, start, walk->wish, time, floor, walk->highest);
    slide.stays_level = true;
    hull_slide_finish(body, &slide);
    bool ducks = slide.position.z < start.z &&
                 dvec_dot(mover_between(walk->position, slide.position), walk->wish) > 0;
    if (floor.z > 0 ? !walk_is_held_up(&slide, start, time) : ducks)
        *walk = slide;
}

/* Takes the walk as far as it goes. Returns whether it climbed a step; the mover is on the last.
 * `followed` gets the last floor that it met, and is left alone if there was none. */
static bool walk_ahead(const mover_body *body, hull_mover *mover, mover_slide *walk,
                       hull_hit *followed)
{
    const hull_vec3 start = walk->position;
    const double time = walk->time;
    bool has_stepped = false;
    hull_hit hit;
    while (hull_slide_advance(body, walk, &hit)) {
        if (hull_slide_follow(body, walk, &hit)) {
            *followed = hit;
            continue;
        }
        if (!hull_mover_step(body, mover, walk, &hit)) {
            hull_slide_deflect(body, walk, &hit);
            continue;
        }
        has_stepped = true;
        walk->floor = dvec_from(mover->ground.normal);
        walk->highest = mover_highest_step(body, mover_footing(body, mover, mover->position));
        walk->velocity = mover_along_floor(walk->velocity, walk->floor);
    }
    if (walk->floor.z < 1 || has_stepped)
        walk_try_sliding(body, walk, start, time, dvec(0, 0, 1));
    if (mover->ground.perched && !has_stepped)
        walk_try_sliding(body, walk, start, time, dvec(0, 0, 0));
    return has_stepped;
}

/* A step is the change of height that the slopes of the two floors do not account for. A lip is
 * level across its edge, so a capsule that rolls over an edge reports all of the step, a little at
 * a time. */
static void walk_report_steps(const mover_body *body, const hull_mover *from, dvec3 floor,
                              const hull_mover *to, bool has_stepped, const hull_hit *followed)
{
    dvec3 moved = mover_between(from->position, to->position);
    double by_first = mover_along_floor(moved, floor).z;
    double by_last = mover_along_floor(moved, dvec_from(to->ground.normal)).z;
    double up = moved.z - dmax(by_first, by_last), down = dmin(by_first, by_last) - moved.z;
    bool is_on_lip = from->ground.perched || to->ground.perched;
    double least = MOVER_GROUND_REACH * body->skin;
    /* It may have rolled right over a low lip in one stride. */
    hull_hit tread;
    if (is_on_lip || has_stepped
            ? up > 0
            : up > least && followed->blocked && hull_mover_is_on_brink(body, followed, &tread))
        body->report->stepped += (float)up;
    if (down > (is_on_lip ? 0 : least))
        body->report->stepped_down += (float)down;
}

/* What is left of a velocity that meets a floor, along that floor. */
static dvec3 walk_meet_floor(dvec3 velocity, hull_vec3 normal)
{
    dvec3 floor = dvec_unit(dvec_from(normal));
    return mover_along_floor(dvec_along(velocity, floor, dmax(-dvec_dot(velocity, floor), 0)),
                             floor);
}

void hull_mover_keep_velocity(const mover_body *body, hull_mover *mover, dvec3 velocity)
{
    mover->velocity = dvec_round_normal(body->def->keeps_slope_velocity
                                            ? walk_meet_floor(velocity, mover->ground.normal)
                                            : mover_level(velocity));
    mover->ground.climb = mover->velocity.z;
}

static bool walk_flies_off(const mover_body *body, const hull_mover *mover, dvec3 velocity)
{
    return velocity.z > body->launch_speed &&
           dvec_dot(velocity, dvec_from(mover->ground.normal)) > WALK_LEAST_CREST * velocity.z;
}

/* Walks for `time`, and looks for the ground again. `wish` is what the slopes have left of the
 * velocity that was `asked` for. Returns the wish for the next stride. */
static dvec3 walk_stride(const mover_body *body, hull_mover *mover, dvec3 asked, dvec3 wish,
                         double time)
{
    const hull_mover before = *mover;
    /* A game may have set `grounded` by hand. */
    const dvec3 floor = mover_can_stand_on(body, dvec_from(before.ground.normal))
                            ? dvec_from(before.ground.normal)
                            : dvec(0, 0, 1);
    double highest = mover_highest_step(body, mover_footing(body, mover, mover->position));
    mover_slide walk;
    hull_slide_begin_walk(&walk, mover->position, wish, time, floor, highest);
    hull_hit followed;
    followed.blocked = false;
    bool has_stepped = walk_ahead(body, mover, &walk, &followed);
    if (!has_stepped || !hull_vec3_equal(walk.position, mover->position))
        hull_mover_snap(body, mover, walk.position, body->snap_distance);

    if (hull_mover_rest(body, mover, &before, asked, has_stepped) &&
        dvec_length(walk.kept) * time > body->skin)
        walk.kept = dvec(0, 0, 0);

    bool follows = body->def->keeps_slope_velocity;
    dvec3 velocity = follows ? mover_along_floor(walk.kept, floor) : mover_level(walk.kept);
    if (!mover->grounded || walk_flies_off(body, mover, velocity)) {
        mover_leave_ground(mover);
        mover->position = walk.position;
        mover->velocity = dvec_round_normal(velocity);
        return wish;
    }
    walk_report_steps(body, &before, floor, mover, has_stepped, &followed);
    hull_mover_keep_velocity(body, mover, velocity);
    return follows
               ? mover_level(walk_meet_floor(mover_along_floor(wish, floor), mover->ground.normal))
               : wish;
}

double hull_mover_walk(const mover_body *body, hull_mover *mover, double time)
{
    const dvec3 asked = mover_level(dvec_from(mover->velocity));
    dvec3 wish = asked;
    int strides =
        1 + (int)dmin(dvec_length(wish) * time / mover_stride(body), WALK_MAX_STRIDES - 1);
    int left = strides;
    for (; left > 0 && mover->grounded; left--)
        wish = walk_stride(body, mover, asked, wish, time / strides);
    return time / strides * left;
}
