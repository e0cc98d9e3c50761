#include "range.h"

#include "mapcc/base/heap.h"
#include "mapcc/base/output.h"
#include "src/file/format.h"

#define RANGE_HALF_WIDTH 2048.0
#define WALL_HEIGHT 256.0
/* A bullet must be seen to cross a wall that is this much smaller, and may cross one that is this
 * much larger: the contract's tolerance. */
#define WALL_MARGIN (1.0 / 64)

static dvec3 wall_point(const range_wall *wall, dvec3 unit)
{
    double x = unit.x * wall->half[0];
    double y = unit.y * wall->half[1];
    return dvec(wall->centre[0] + x * wall->cosine - y * wall->sine,
                wall->centre[1] + x * wall->sine + y * wall->cosine,
                wall->centre[2] + unit.z * wall->half[2]);
}

static void write_wall(output *text, const range_wall *wall)
{
    output_text(text, "{\n");
    for (int side = 0; side < 6; side++) {
        int axis = side % 3;
        double sign = side < 3 ? -1 : 1;
        for (int i = 0; i < 3; i++) {
            dvec3 unit = dvec(0, 0, 0);
            unit.at[axis] = sign;
            unit.at[(axis + 2) % 3] = i == 1;
            unit.at[(axis + 1) % 3] = i == 2 ? sign : 0;
            dvec3 point = wall_point(wall, unit);
            output_format(text, "( %.17g %.17g %.17g ) ", point.x, point.y, point.z);
        }
        output_text(text, "wall 0 0 0 1 1\n");
    }
    output_text(text, "}\n");
}

static range_wall random_wall(random_state *random, bool on_grid)
{
    range_wall wall = {.centre[2] = WALL_HEIGHT / 2, .half = {0.5, 0, WALL_HEIGHT / 2}};
    wall.centre[0] = random_between(random, -RANGE_HALF_WIDTH, RANGE_HALF_WIDTH);
    wall.centre[1] = random_between(random, -RANGE_HALF_WIDTH, RANGE_HALF_WIDTH);
    wall.half[1] = random_between(random, 64, 256);
    double degrees = random_between(random, 0, 180);
    hull_sin_cos(on_grid ? 90 * floor(degrees / 90) : degrees, &wall.sine, &wall.cosine);
    return wall;
}

static void count_event(void *user, const hull_event *event)
{
    range *site = user;
    range_bullet *bullet = &site->bullets[event->tracker];
    uint32_t wall = event->thing.solid;
    if (event->kind == HULL_EVENT_BEGIN)
        bullet->begins[wall]++;
    else if (++bullet->ends[wall] != bullet->begins[wall])
        site->score.unpaired++;
    site->score.hash = site->score.hash * 31 + hull_checksum(event, sizeof *event);
}

range *range_build(void)
{
    range *site = heap_zeros(1, sizeof *site);
    output text = {0};
    output_text(&text, "{\n\"classname\" \"worldspawn\"\n");
    for (int i = 0; i < RANGE_WALLS; i++) {
        site->walls[i] = random_wall(&site->random, i % 2 == 0);
        write_wall(&text, &site->walls[i]);
    }
    output_text(&text, "}\n");
    mapcc_options options = {.path = "range.map", .no_bsp = true};
    bool baked = mapcc_compile(text.bytes, text.size, &options, &site->baked);
    output_close(&text);
    hull_scene *scene = hull_scene_init(site->scene_memory, sizeof site->scene_memory);
    if (!baked || hull_load(&site->world, site->baked.bytes, site->baked.size) != HULL_OK ||
        !hull_scene_add_map(scene, &site->world)) {
        range_free(site);
        return NULL;
    }
    site->tracking = (hull_tracking){.scene = scene,
                                     .trackers = site->trackers,
                                     .count = RANGE_BULLETS,
                                     .callback = count_event,
                                     .user = site,
                                     .events = site->events,
                                     .events_each = RANGE_EVENTS_EACH};
    return site;
}

void range_free(range *site)
{
    mapcc_free(&site->baked);
    heap_free(site);
}

/* From anywhere on the range, toward anywhere on it, and for its width. */
static void fire(range *site, size_t index)
{
    const dvec3 mins = dvec(-RANGE_HALF_WIDTH, -RANGE_HALF_WIDTH, 0);
    const dvec3 maxs = dvec(RANGE_HALF_WIDTH, RANGE_HALF_WIDTH, WALL_HEIGHT);
    dvec3 start = random_point(&site->random, mins, maxs);
    dvec3 path = dvec_sub(random_point(&site->random, mins, maxs), start);
    site->bullets[index] = (range_bullet){.start = start,
                                          .velocity = dvec_scale(dvec_unit(path), site->speed),
                                          .fired = site->time,
                                          .lands = site->time + dvec_length(path) / site->speed};
    site->trackers[index] = (hull_tracker){.contents = HULL_CONTENTS_SOLID, .by_solid = true};
    hull_tracker_place(&site->tracking, index, (hull_pose){.position = dvec_round(start)},
                       site->time);
}

static dvec3 seen_from_wall(const range_wall *wall, dvec3 point)
{
    double x = point.x - wall->centre[0];
    double y = point.y - wall->centre[1];
    return dvec(x * wall->cosine + y * wall->sine, y * wall->cosine - x * wall->sine,
                point.z - wall->centre[2]);
}

static bool crosses(const range_wall *wall, dvec3 start, dvec3 end, double margin)
{
    dvec3 from = seen_from_wall(wall, start);
    dvec3 move = dvec_sub(seen_from_wall(wall, end), from);
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 3; axis++) {
        double low = (-wall->half[axis] - margin - from.at[axis]) / move.at[axis];
        double high = (wall->half[axis] + margin - from.at[axis]) / move.at[axis];
        first = dmax(first, dmin(low, high));
        last = dmin(last, dmax(low, high));
    }
    return first <= last;
}

static void land(range *site, size_t index)
{
    const range_bullet *bullet = &site->bullets[index];
    hull_tracker_stop(&site->tracking, index, site->time);
    dvec3 end = dvec_from(site->trackers[index].pose.position);
    range_score *score = &site->score;
    score->flights++;
    for (int i = 0; i < RANGE_WALLS; i++) {
        const range_wall *wall = &site->walls[i];
        score->crossings += bullet->begins[i];
        score->unpaired += bullet->begins[i] != bullet->ends[i];
        if (bullet->begins[i] == 0)
            score->missed += crosses(wall, bullet->start, end, -WALL_MARGIN);
        else
            score->spurious +=
                bullet->begins[i] > 1 || !crosses(wall, bullet->start, end, WALL_MARGIN);
    }
}

void range_open_fire(range *site, double speed)
{
    site->speed = speed;
    site->time = 0;
    site->random = (random_state){1};
    site->score = (range_score){0};
    for (size_t i = 0; i < RANGE_BULLETS; i++)
        fire(site, i);
}

void range_advance(range *site, double seconds)
{
    for (size_t i = 0; i < RANGE_BULLETS; i++) {
        const range_bullet *bullet = &site->bullets[i];
        if (site->time >= bullet->lands) {
            land(site, i);
            fire(site, i);
        }
        double flown = site->time + seconds - bullet->fired;
        site->trackers[i].pose.position =
            dvec_round(dvec_along(bullet->start, bullet->velocity, flown));
    }
    site->time += seconds;
}

void range_track(range *site, hull_pool *pool)
{
    if (pool) {
        hull_job job = hull_tracking_begin(&site->tracking, site->time);
        hull_pool_wait(pool, hull_pool_submit(pool, job, NULL, NULL));
        hull_tracking_finish(&site->tracking);
    } else {
        hull_tracking_update(&site->tracking, site->time);
    }
}

void range_cease_fire(range *site)
{
    for (size_t i = 0; i < RANGE_BULLETS; i++)
        land(site, i);
}
