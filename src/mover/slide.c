/* Sliding along walls, creases and corners.
 *
 * After each hit the velocity first asked for, not the last one, is clipped by the surfaces met at
 * that place. So a mover never turns against its wish, and never shakes in a corner. */
#include "body.h"

#include <string.h>

/* A corner takes three sweeps, and each may need repeating with a nudge. The rest are for curved
 * walls. Time still left after that many is dropped. */
#define SLIDE_MAX_SWEEPS 16
/* In skins. Rounding moves the end of a sweep by at most 1/16 of one. */
#define SLIDE_NUDGE 0.25

static bool slide_is_clear(const mover_planes *planes, dvec3 velocity, double slack)
{
    for (int i = 0; i < planes->count; i++) {
        if (dvec_dot(planes->normals[i], velocity) < -slack)
            return false;
    }
    return true;
}

/* The answer is the wish, or lies on one plane or one crease, or is zero. Each of those is a
 * projection of the wish, so the longest that is clear is also the nearest. */
dvec3 hull_planes_clip(const mover_planes *planes, dvec3 wish)
{
    if (slide_is_clear(planes, wish, 0))
        return wish;
    /* Rounding leaves a projection a little inside its own plane. */
    double slack = dvec_length(wish) * 1e-9;
    dvec3 best = dvec(0, 0, 0);
    for (int i = 0; i < planes->count; i++) {
        dvec3 normal = planes->normals[i];
        for (int j = i; j < planes->count; j++) {
            dvec3 along;
            if (j == i) {
                along = dvec_along(wish, normal, -dvec_dot(wish, normal));
            } else {
                dvec3 crease = dvec_unit(dvec_cross(normal, planes->normals[j]));
                along = dvec_scale(crease, dvec_dot(wish, crease));
            }
            if (dvec_dot(along, along) > dvec_dot(best, best) &&
                slide_is_clear(planes, along, slack))
                best = along;
        }
    }
    return dvec_length(best) > slack ? best : dvec(0, 0, 0);
}

static void slide_add_plane(mover_planes *planes, dvec3 normal)
{
    for (int i = 0; i < planes->count; i++) {
        if (dvec_reach(dvec_sub(planes->normals[i], normal)) < MOVER_PARALLEL / 4)
            return;
    }
    if (planes->count == MOVER_MAX_PLANES) {
        planes->count--;
        memmove(planes->normals, planes->normals + 1, sizeof(dvec3) * (size_t)planes->count);
    }
    planes->normals[planes->count++] = normal;
}

/* A walker's height follows from where it goes, so each wall limits it on the plan alone: by the
 * line where the wall meets the floor. It therefore never climbs a slope that is too steep. */
static dvec3 slide_clip_walk(const mover_slide *slide)
{
    dvec3 floor = slide->floor;
    if (slide->planes.count == 0)
        return mover_along_floor(slide->wish, floor);
    mover_planes lines = {.count = 0};
    for (int i = 0; i < slide->planes.count; i++) {
        dvec3 wall = slide->planes.normals[i];
        dvec3 line = dvec_along(wall, floor, -wall.z / floor.z);
        line.z = 0;
        if (dvec_reach(line) > MOVER_PARALLEL)
            lines.normals[lines.count++] = dvec_unit(line);
    }
    return mover_along_floor(hull_planes_clip(&lines, slide->wish), floor);
}

/* With each steep slope stood upright, none turns level speed into height. */
static dvec3 slide_clip_by_walls(const mover_slide *slide)
{
    mover_planes walls = slide->planes;
    for (int i = 0; i < walls.count; i++) {
        if (walls.normals[i].z > 0 && walls.normals[i].z < slide->wall_z)
            walls.normals[i] = dvec_unit(mover_level(walls.normals[i]));
    }
    return hull_planes_clip(&walls, slide->wish);
}

static void slide_aim(mover_slide *slide)
{
    if (slide->floor.z > 0) {
        slide->velocity = slide->kept = slide_clip_walk(slide);
    } else if (slide->wall_z > 0) {
        slide->kept = slide_clip_by_walls(slide);
        slide->velocity = hull_planes_clip(&slide->planes, slide->kept);
    } else {
        slide->velocity = slide->kept = hull_planes_clip(&slide->planes, slide->wish);
    }
}

/* Field by field: clearing the planes too would cost more than the rest. */
void hull_slide_begin(mover_slide *slide, hull_vec3 position, dvec3 wish, double time)
{
    slide->position = position;
    slide->wish = slide->kept = slide->velocity = wish;
    slide->time = time;
    slide->floor = slide->last_wall = slide->nudge = dvec(0, 0, 0);
    slide->highest = slide->wall_z = 0;
    slide->stays_level = false;
    slide->planes.count = slide->sweeps = 0;
    slide->step_retry = MOVER_RETRY_UNUSED;
}

void hull_slide_begin_walk(mover_slide *slide, hull_vec3 position, dvec3 wish, double time,
                           dvec3 floor, double highest)
{
    hull_slide_begin(slide, position, wish, time);
    slide->floor = floor;
    slide->highest = highest;
    slide_aim(slide);
}

bool hull_slide_advance(const mover_body *body, mover_slide *slide, hull_hit *hit)
{
    dvec3 move = dvec_scale(slide->velocity, slide->time);
    if (dvec_reach(move) == 0 || slide->sweeps++ >= SLIDE_MAX_SWEEPS)
        return false;
    hull_vec3 start = slide->position;
    bool blocked = hull_mover_trace(body, start, dvec_add(move, slide->nudge), hit);
    if (hit->started_inside || hit->refused)
        return false;
    slide->position = hit->position;
    slide->time *= 1 - (double)hit->fraction;
    /* It may have left the old surfaces behind. If not, it will meet them again. */
    if (dvec_reach(mover_between(start, hit->position)) > 4 * body->skin) {
        slide->planes.count = 0;
        slide->nudge = dvec(0, 0, 0);
    }
    return blocked;
}

/* Leads away from a surface, and into no other. */
static void slide_nudge(const mover_body *body, mover_slide *slide, dvec3 normal)
{
    mover_planes planes = slide->planes;
    if (slide->floor.z > 0)
        slide_add_plane(&planes, slide->floor);
    dvec3 nudge = dvec_along(slide->nudge, normal, SLIDE_NUDGE * body->skin);
    slide->nudge = hull_planes_clip(&planes, nudge);
}

/* Clipping cannot help a move that runs along the surface, and only met it by rounding. */
static bool slide_met_by_rounding(const mover_slide *slide, dvec3 normal)
{
    return -dvec_dot(normal, slide->velocity) <= MOVER_PARALLEL * dvec_length(slide->velocity);
}

bool hull_slide_follow(const mover_body *body, mover_slide *slide, const hull_hit *hit)
{
    if (slide->floor.z <= 0 || slide->stays_level ||
        !hull_mover_is_floor(body, hit, slide->highest))
        return false;
    dvec3 normal = dvec_unit(dvec_from(hit->normal));
    if (slide_met_by_rounding(slide, normal))
        slide_nudge(body, slide, normal);
    else
        slide->floor = normal;
    slide_aim(slide);
    return true;
}

void hull_slide_deflect(const mover_body *body, mover_slide *slide, const hull_hit *hit)
{
    dvec3 normal = dvec_unit(dvec_from(hit->normal));
    slide_add_plane(&slide->planes, normal);
    slide->last_wall = normal;
    hull_mover_note_contact(body, hit);
    if (slide_met_by_rounding(slide, normal))
        slide_nudge(body, slide, normal);
    slide_aim(slide);
}

void hull_slide_finish(const mover_body *body, mover_slide *slide)
{
    hull_hit hit;
    while (hull_slide_advance(body, slide, &hit)) {
        if (!hull_slide_follow(body, slide, &hit))
            hull_slide_deflect(body, slide, &hit);
    }
}
