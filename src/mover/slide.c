/* Sliding along walls, creases and corners.
 *
 * After each hit the velocity first asked for, not the last one, is clipped by the surfaces met at
 * that place. So a mover never turns against its wish, and never shakes in a corner. */
#include "body.h"

#include <string.h>

/* A corner takes three sweeps, and each may need repeating with a nudge. The rest are for curved
 * walls. Time still left after that many is dropped. */
#define SLIDE_MAX_SWEEPS 16
/* Normals are floats, so a move this much into a plane, for its length, counts as along it. */
#define SLIDE_PARALLEL 1e-6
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
        if (dvec_reach(dvec_sub(planes->normals[i], normal)) < SLIDE_PARALLEL / 4)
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
    mover_planes lines = {.count = 0};
    for (int i = 0; i < slide->planes.count; i++) {
        dvec3 wall = slide->planes.normals[i];
        dvec3 line = dvec_along(wall, floor, -wall.z / floor.z);
        line.z = 0;
        if (dvec_reach(line) > SLIDE_PARALLEL)
            lines.normals[lines.count++] = dvec_unit(line);
    }
    dvec3 velocity = hull_planes_clip(&lines, slide->wish);
    velocity.z = -(floor.x * velocity.x + floor.y * velocity.y) / floor.z;
    return velocity;
}

static void slide_aim(mover_slide *slide)
{
    slide->velocity =
        slide->floor.z > 0 ? slide_clip_walk(slide) : hull_planes_clip(&slide->planes, slide->wish);
}

mover_slide hull_slide_begin(hull_vec3 position, dvec3 wish, double time, dvec3 floor)
{
    mover_slide slide = {.position = position, .wish = wish, .time = time, .floor = floor};
    slide_aim(&slide);
    return slide;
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

void hull_slide_deflect(const mover_body *body, mover_slide *slide, const hull_hit *hit)
{
    dvec3 normal = dvec_unit(dvec_from(hit->normal));
    double approach = -dvec_dot(normal, slide->velocity);
    /* Clipping cannot help a move that runs along the surface, and only met it by rounding. */
    bool by_rounding = approach <= SLIDE_PARALLEL * dvec_length(slide->velocity);
    bool is_floor = slide->floor.z > 0 && !slide->stays_level && mover_can_stand_on(body, normal);
    if (is_floor) {
        if (!by_rounding)
            slide->floor = normal;
    } else {
        slide_add_plane(&slide->planes, normal);
        hull_mover_note_contact(body, hit);
    }
    if (by_rounding)
        slide_nudge(body, slide, normal);
    slide_aim(slide);
}

void hull_slide_finish(const mover_body *body, mover_slide *slide)
{
    hull_hit hit;
    while (hull_slide_advance(body, slide, &hit))
        hull_slide_deflect(body, slide, &hit);
}
