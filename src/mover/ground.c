/* Finding what a mover stands on: a gentle slope, the lip of a step, or a groove between slopes
 * that are each too steep. */
#include "body.h"

/* In skins. On the steepest usual ground, a skin along the normal is 1.43 straight up. */
#define GROUND_LIFT 2.0
/* How far sideways, in skins, any descent may slip down a steep slope to what holds it. */
#define GROUND_SLIP 16.0
/* On its way down, a mover slides along a wall that leans back by this much. A gentler slope
 * is fallen down. */
#define GROUND_WALL_LEAN 0.3
/* A sweep is blocked only by what it would enter, and a nearly upright wall that is a skin away may
 * not be entered for many units down. So probes go this much further than they need, in skins. */
#define GROUND_OVERSHOOT 1024.0
/* An edge that slopes by less than this is level, but for the rounding of the normals. */
#define GROUND_LEVEL_EDGE 1e-3

/* Where a mover could stand. */
typedef struct ground_stance {
    hull_hit hit;
    double footing;
    bool perched;
} ground_stance;

/* Sweeps down from a little higher than `position`, so that a mover regains a skin that it lost. */
static bool ground_drop(const mover_body *body, hull_vec3 position, const mover_descent *descent,
                        hull_hit *hit)
{
    hull_vec3 raised = mover_offset(position, dvec_scale(descent->down, -GROUND_LIFT * body->skin));
    dvec3 move = dvec_scale(descent->down, descent->depth + GROUND_OVERSHOOT * body->skin);
    hull_mover_trace(body, raised, move, hit);
    if (hit->started_inside)
        hull_mover_trace(body, position, move, hit);
    /* Rounding must not make a mover at rest tremble. */
    if (fabs((double)hit->position.z - position.z) < body->skin / 8 && hit->blocked &&
        hit->position.z <= position.z)
        hit->position = position;
    return hit->blocked && !hit->started_inside && !hit->refused &&
           hit->position.z >= position.z - descent->depth;
}

/* A lip is level across its edge, whatever the angle that it is met at, and slopes as the edge does
 * along it. */
static hull_vec3 ground_normal_of_lip(const hull_hit *hit, const hull_hit *tread)
{
    const dvec3 up = dvec(0, 0, 1);
    dvec3 edge = dvec_unit(dvec_cross(dvec_from(hit->normal), dvec_from(tread->normal)));
    return dvec_round_normal(
        fabs(edge.z) < GROUND_LEVEL_EDGE ? up : dvec_unit(dvec_along(up, edge, -edge.z)));
}

/* `last` is what the mover stood on before. */
static bool ground_is_gentle(const mover_body *body, const hull_ground *last,
                             const mover_descent *descent, ground_stance *stance)
{
    const hull_hit *hit = &stance->hit;
    double highest = descent->is_landing ? HULL_NEVER : mover_highest_step(body, descent->footing);
    if (!hull_mover_is_floor(body, hit, highest))
        return false;
    if (body->def->shape.kind != HULL_SHAPE_BOX)
        stance->footing = hit->point.z;
    /* At an edge, the normal would have changed. */
    bool is_same_face = !last->perched && hull_vec3_equal(last->normal, hit->normal);
    hull_hit tread;
    stance->perched = !is_same_face && hull_mover_is_on_brink(body, hit, &tread);
    if (stance->perched)
        stance->hit.normal = ground_normal_of_lip(hit, &tread);
    return true;
}

/* A round shape meets the edge of a step, and any shape meets a bevelled kerb, at too steep an
 * angle. It may stand there if the top is in reach, or it could only climb at a run. */
static bool ground_is_lip(const mover_body *body, const hull_mover *mover, double footing,
                          ground_stance *stance)
{
    const hull_hit *hit = &stance->hit;
    double height = hit->point.z, highest = mover_highest_step(body, footing);
    if (hit->normal.z <= 0 || height > highest)
        return false;

    /* Only a tread is a new footing. The rest hold a mover on its way up from its last, or the top
     * of every cliff would. */
    hull_hit top;
    if (body->def->shape.kind != HULL_SHAPE_BOX &&
        hull_mover_find_tread(body, hit, 0, height, &top)) {
        top.normal = ground_normal_of_lip(hit, &top);
        footing = height;
    } else if (height >= footing - 2 * body->skin &&
               hull_mover_find_top(body, hit, highest, mover->grounded, &top)) {
        top.normal = (hull_vec3){0, 0, 1};
    } else {
        return false;
    }
    top.position = hit->position;
    top.point = hit->point;
    *stance = (ground_stance){top, footing, .perched = true};
    return true;
}

/* Steep surfaces together push back in one direction, which serves as the ground's normal. */
static bool ground_is_groove(const mover_body *body, mover_planes *met, ground_stance *stance)
{
    const dvec3 down = dvec(0, 0, -1);
    dvec3 normal = dvec_unit(dvec_from(stance->hit.normal));
    /* An edge that is too high to walk on must not bear the mover in this way either. */
    if (mover_can_stand_on(body, normal))
        return false;
    met->normals[met->count++] = normal;
    dvec3 support = dvec_unit(dvec_sub(hull_planes_clip(met, down), down));
    if (!mover_can_stand_on(body, support))
        return false;
    stance->hit.normal = dvec_round(support);
    stance->perched = true;
    return true;
}

/* Whether a hit, as it is, is something to stand on. */
static bool ground_bears(const mover_body *body, const hull_mover *mover,
                         const mover_descent *descent, ground_stance *stance)
{
    stance->footing = stance->hit.position.z + body->mins.z;
    stance->perched = false;
    return ground_is_gentle(body, &mover->ground, descent, stance) ||
           ground_is_lip(body, mover, descent->footing, stance);
}

/* Slides on from a hit that is too steep, until something bears the mover. */
static bool ground_slip(const mover_body *body, const hull_mover *mover,
                        const mover_descent *descent, ground_stance *stance)
{
    hull_hit *hit = &stance->hit;
    mover_body trial = *body;
    trial.report = NULL;
    const hull_vec3 first = hit->position;
    double lowest = mover->position.z - descent->depth, margin = GROUND_SLIP * body->skin;
    mover_slide slip;
    hull_slide_begin(&slip, first, descent->down, first.z - lowest + GROUND_OVERSHOOT * body->skin);
    mover_planes met = {.count = 0};
    while (!ground_is_groove(body, &met, stance)) {
        hull_slide_deflect(&trial, &slip, hit);
        if (met.count == MOVER_MAX_PLANES || !hull_slide_advance(&trial, &slip, hit))
            return false;
        dvec3 moved = mover_between(first, hit->position);
        if (hit->position.z < lowest - margin ||
            dvec_reach(dvec_along(moved, descent->down, moved.z)) >
                descent->slip - moved.z * GROUND_WALL_LEAN + margin)
            return false;
        if (ground_bears(body, mover, descent, stance))
            break;
    }
    return true;
}

static void ground_stand(const mover_body *body, hull_mover *mover, const ground_stance *stance)
{
    const hull_hit *hit = &stance->hit;
    hull_ground *ground = &mover->ground;
    if (ground->object != hit->object)
        ground->velocity = (hull_vec3){0};
    ground->object = hit->object;
    ground->texture = hit->texture;
    ground->normal = hit->normal;
    ground->point = hit->point;
    ground->footing = (float)(stance->footing - (hit->position.z + body->mins.z));
    ground->contents = hit->contents;
    ground->surface_flags = hit->surface_flags;
    ground->surface = hit->surface;
    ground->solid = hit->solid;
    ground->entity = hit->entity;
    ground->perched = stance->perched;
    mover_note_pose(ground, scene_live_slot(body->scene, hit->object));
    mover->position = hit->position;
    mover->velocity.z = ground->climb = 0;
}

bool hull_mover_descend(const mover_body *body, hull_mover *mover, const mover_descent *descent)
{
    ground_stance stance;
    mover->grounded =
        ground_drop(body, mover->position, descent, &stance.hit) &&
        (ground_bears(body, mover, descent, &stance) || ground_slip(body, mover, descent, &stance));
    if (mover->grounded)
        ground_stand(body, mover, &stance);
    else
        mover_leave_ground(mover);
    return mover->grounded;
}

bool hull_mover_settle(const mover_body *body, hull_mover *mover)
{
    mover_descent descent = {.down = dvec(0, 0, -1),
                             .depth = MOVER_GROUND_REACH * body->skin,
                             .footing = mover_footing(body, mover, mover->position),
                             .is_landing = true};
    return hull_mover_descend(body, mover, &descent);
}

bool hull_mover_snap(const mover_body *body, hull_mover *mover, hull_vec3 position, double drop)
{
    /* Following a slope may have taken it past the top, and into the air. */
    double overshoot = dmax((double)position.z - mover->position.z, 0);
    mover_descent descent = {.down = dvec(0, 0, -1),
                             .depth = drop + overshoot + MOVER_GROUND_REACH * body->skin,
                             .footing = mover_footing(body, mover, mover->position)};
    mover->position = position;
    return hull_mover_descend(body, mover, &descent);
}
