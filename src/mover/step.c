/* Climbing a step, in three legs: up, across and down.
 *
 * A wall beside the step may be askew, lean back or overhang, so each leg slides. The way up runs
 * along the crease between that wall and the riser, and the way down along the same line. Any other
 * would take the mover from the riser, by more than a short tick can make good. */
#include "body.h"

/* How far the way up may go aside, for each unit that it rises. Anything flatter is a ceiling. */
#define STEP_MOST_SLANT 0.5
/* In skins. A mover stops at most one from a riser, so one that has gained this much is past it. */
#define STEP_PAST 2.0
/* In skins: the largest touch depth. A mover with less of itself over a step falls past it. */
#define STEP_FOOTHOLD 0.25

typedef struct step_trial {
    mover_body body;
    const hull_mover *mover;
    const mover_slide *slide;
    const hull_hit *riser;
    dvec3 inward; /* Level, and square to the riser. */
    double footing, highest;

    dvec3 up; /* Its z is 1. */
    mover_slide across;
    hull_hit beside; /* What the way across slid along, if it is `blocked`. */
    bool is_wall;    /* The riser's solid goes on up past where the mover rose to. */
    hull_mover landed;
} step_trial;

static double step_gain(const step_trial *trial, hull_vec3 position)
{
    return dvec_dot(mover_between(trial->slide->position, position), trial->inward);
}

/* Turns the way up along a wall. Returns false if that is too flat. */
static bool step_lean_with(step_trial *trial, dvec3 wall)
{
    dvec3 aside = dvec(-trial->inward.y, trial->inward.x, 0);
    double facing = dvec_dot(wall, aside);
    if (fabs(wall.z) >= STEP_MOST_SLANT * fabs(facing))
        return false;
    trial->up = dvec_along(dvec(0, 0, 1), aside, -wall.z / facing);
    return true;
}

static hull_vec3 step_go_up(step_trial *trial, double height)
{
    mover_slide rise;
    hull_slide_begin(&rise, trial->slide->position, trial->up, height);
    hull_hit hit;
    while (hull_slide_advance(&trial->body, &rise, &hit)) {
        /* An upright wall, such as the riser, is only met by rounding or on a slanted way. */
        bool is_riser = hit.normal.z >= 0 && dvec_dot(dvec_from(hit.normal), trial->inward) < 0;
        if (!is_riser && !step_lean_with(trial, dvec_from(hit.normal)))
            break;
        rise.wish = trial->up;
        hull_slide_deflect(&trial->body, &rise, &hit);
    }
    return rise.position;
}

static bool step_meets_riser_again(const step_trial *trial, const hull_hit *hit)
{
    dvec3 normal = dvec_from(trial->riser->normal);
    return dvec_dot(dvec_from(hit->normal), normal) > HULL_SAME_DIRECTION &&
           fabs(dvec_dot(mover_between(trial->riser->point, hit->point), normal)) <
               trial->body.skin;
}

/* How much further in than it was going the mover is taken, so that it does not fall back past the
 * edge. At a crawl it needs more, since the way down may lose a skin to a wall. */
static double step_foothold(const step_trial *trial, double time)
{
    double least = STEP_FOOTHOLD * trial->body.skin;
    if (!trial->mover->grounded)
        return least;
    double lack =
        STEP_PAST * trial->body.skin - dvec_dot(trial->slide->velocity, trial->inward) * time;
    return trial->mover->ground.perched ? 0 : dmax(lack, least);
}

/* Slides until it is past the riser, and then leaves the next riser to the caller. */
static bool step_go_across(step_trial *trial, hull_vec3 raised)
{
    const mover_body *body = &trial->body;
    const mover_slide *slide = trial->slide;
    double speed = dvec_length(mover_level(slide->velocity));
    double time = dmin(slide->time, mover_stride(body) / speed);
    mover_slide *across = &trial->across;
    hull_slide_begin_walk(across, raised, mover_level(slide->wish), time, dvec(0, 0, 1),
                          trial->highest);
    for (int i = 0; i < slide->planes.count; i++) {
        if (slide->planes.normals[i].z < body->min_ground_z)
            across->planes.normals[across->planes.count++] = slide->planes.normals[i];
    }
    across->velocity = across->kept = mover_level(slide->velocity);
    across->nudge = dvec_scale(trial->inward, step_foothold(trial, time));
    trial->beside.blocked = false;
    hull_hit hit;
    while (hull_slide_advance(body, across, &hit)) {
        if (step_meets_riser_again(trial, &hit)) {
            trial->is_wall = hit.solid == trial->riser->solid && hit.object == trial->riser->object;
            return false;
        }
        bool may_be_next_step = hit.point.z <= mover_highest_step(body, trial->highest);
        if (may_be_next_step && step_gain(trial, across->position) > STEP_PAST * body->skin)
            break;
        if (hull_slide_follow(body, across, &hit))
            continue;
        /* Under a ceiling that comes down, it need not stay level. */
        if (-hit.normal.z >= body->min_ground_z)
            across->floor = dvec(0, 0, 0);
        hull_slide_deflect(body, across, &hit);
        trial->beside = hit;
        if (dvec_dot(across->velocity, trial->inward) <= speed * MOVER_PARALLEL)
            break;
    }
    across->time += slide->time - time;
    bool is_turned_back = dvec_dot(across->velocity, trial->inward) <= speed * MOVER_PARALLEL;
    return step_gain(trial, across->position) > (is_turned_back ? STEP_PAST * body->skin : 0);
}

/* The height of the step that was landed on. A tread that slopes up counts at its edge. */
static double step_top(const step_trial *trial)
{
    const hull_ground *tread = &trial->landed.ground;
    dvec3 back = mover_along_floor(mover_between(tread->point, trial->riser->point),
                                   dvec_from(tread->normal));
    return dmin(mover_footing(&trial->body, &trial->landed, trial->landed.position),
                tread->point.z + back.z);
}

/* Returns false if it finds no ground, or slides back down what it was to climb. */
static bool step_go_down(step_trial *trial, hull_vec3 raised)
{
    const mover_body *body = &trial->body;
    hull_vec3 start = trial->slide->position, above = trial->across.position;
    double reach = MOVER_GROUND_REACH * body->skin;
    double drop = trial->mover->grounded ? body->snap_distance : 0; /* Beyond something narrow. */
    dvec3 rise = mover_between(start, raised);
    mover_descent descent = {.down = dvec(-rise.x / rise.z, -rise.y / rise.z, -1),
                             .depth = (double)above.z - start.z + drop + reach,
                             .slip = dvec_length(mover_between(raised, above)),
                             .footing = trial->footing};
    hull_mover *landed = &trial->landed;
    *landed = *trial->mover;
    landed->position = above;
    if (!hull_mover_descend(body, landed, &descent) || step_top(trial) > trial->highest)
        return false;
    /* Sliding down must not take it further than it was going, but for the lean of the way up. */
    dvec3 moved = mover_between(start, landed->position);
    double lean = dvec_length(mover_level(descent.down)) * fabs(moved.z);
    if (dvec_length(mover_level(moved)) > descent.slip + lean + reach)
        return false;
    /* On a lip it is still on its way over. Otherwise it must be behind the riser, and not just
     * further up a slope that runs along it. */
    bool is_on_lip = landed->ground.perched || trial->mover->ground.perched;
    double gain = is_on_lip ? step_gain(trial, landed->position)
                            : -dvec_dot(moved, dvec_from(trial->riser->normal));
    if (moved.z > (is_on_lip ? 0 : reach))
        return gain > (is_on_lip ? 0 : STEP_FOOTHOLD * body->skin / 2);
    /* It went over something, or has crept up to the riser. */
    return gain > dmin(STEP_PAST * body->skin, step_gain(trial, above) / 2) &&
           dvec_dot(moved, mover_level(trial->slide->velocity)) > 0;
}

static bool step_go_on(step_trial *trial, hull_vec3 raised)
{
    /* A shorter rise would have no direction to speak of. */
    return raised.z > trial->slide->position.z + trial->body.skin / 2 &&
           step_go_across(trial, raised) && step_go_down(trial, raised);
}

/* A mover that wishes away from the riser meets it only because a wall turns it. It must keep to
 * that wall on the way up, or it would walk off the step as it closed the gap. */
static bool step_hugs_wall(step_trial *trial)
{
    const mover_slide *slide = trial->slide;
    return dvec_dot(slide->wish, trial->inward) < 0 && slide->last_wall.z > 0 &&
           step_lean_with(trial, slide->last_wall);
}

/* Most steps are climbed by going straight up as far as a step may be high. Failing that, it goes
 * no higher than this step needs. Where there is little room, it last of all tries halfway to a
 * ceiling, or all the way along an overhang. */
static bool step_find_way(step_trial *trial)
{
    const mover_body *body = &trial->body;
    const hull_vec3 start = trial->slide->position;
    double headroom = 0;
    hull_hit hit;
    bool is_cramped = step_hugs_wall(trial);
    if (!is_cramped) {
        is_cramped = hull_mover_trace(body, start, dvec(0, 0, body->step_height), &hit);
        if (step_go_on(trial, hit.position))
            return true;
        if (trial->is_wall && !is_cramped)
            return false;
        headroom = (double)hit.position.z - start.z;
    }
    if (hull_mover_find_tread(body, trial->riser, 0, trial->highest, &hit)) {
        double needed = hit.point.z + body->skin - (start.z + body->mins.z);
        if (needed > 0 && step_go_on(trial, step_go_up(trial, dmin(needed, body->step_height))))
            return true;
    }
    return is_cramped && (step_go_on(trial, mover_offset(start, dvec(0, 0, headroom / 2))) ||
                          step_go_on(trial, step_go_up(trial, body->step_height)));
}

/* In a corner, a sweep may meet the riser before the wall. The mover then tries the step while it
 * still heads into that wall, and may slide back down it. So when it next meets a wall, it forgets
 * the riser, once, and comes at it again along the wall. */
static void step_give_up(mover_slide *slide, const hull_hit *hit, bool was_riser)
{
    if (slide->step_retry == MOVER_RETRY_UNUSED) {
        slide->step_retry = was_riser ? MOVER_RETRY_AT_NEXT_WALL : MOVER_RETRY_UNUSED;
    } else if (slide->step_retry == MOVER_RETRY_AT_NEXT_WALL &&
               dvec_dot(slide->last_wall, dvec_from(hit->normal)) < HULL_SAME_DIRECTION) {
        slide->planes.count = 0;
        slide->step_retry = MOVER_RETRY_SPENT;
    }
}

bool hull_mover_step(const mover_body *body, hull_mover *mover, mover_slide *slide,
                     const hull_hit *riser)
{
    step_trial trial;
    trial.body = *body;
    trial.body.report = NULL;
    trial.mover = mover;
    trial.slide = slide;
    trial.riser = riser;
    trial.inward = dvec_unit(dvec(-riser->normal.x, -riser->normal.y, 0));
    trial.footing = mover_footing(body, mover, slide->position);
    trial.highest = mover_highest_step(body, trial.footing);
    trial.up = dvec(0, 0, 1);
    trial.is_wall = body->step_height == 0 || riser->point.z > trial.highest ||
                    dvec_dot(slide->velocity, trial.inward) <= 0 ||
                    dvec_dot(slide->velocity, mover_level(slide->wish)) <= 0;
    if (trial.is_wall || !step_find_way(&trial)) {
        step_give_up(slide, riser, !trial.is_wall);
        return false;
    }

    *mover = trial.landed;
    slide->position = mover->position;
    slide->time = trial.across.time;
    slide->planes = trial.across.planes;
    slide->velocity = slide->kept = dvec(trial.across.kept.x, trial.across.kept.y, slide->kept.z);
    if (trial.beside.blocked) {
        slide->last_wall = trial.across.last_wall;
        hull_mover_note_contact(body, &trial.beside);
    }
    return true;
}
