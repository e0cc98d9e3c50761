#include "workloads.h"

#include <stdlib.h>
#include <string.h>

enum {
    FLIGHT_LEGS = 3,
    ATTEMPTS = 2000,
    VIEW_SIDE = 64,
    WALK_QUERIES = 600
};

#define LONGEST_LEG 256.0
#define RAY_LENGTH 4096.0
#define SWEEP_LENGTH 512.0

typedef struct workload_maker {
    const hull_world *world;
    hull_shape body; /* What flies: the shape itself, or the player for a line. */
    random_state random;
    dvec3 *anchors;
    uint32_t anchor_count;
} workload_maker;

hull_shape workload_player_box(void)
{
    return hull_box((hull_vec3){-16, -16, -24}, (hull_vec3){16, 16, 32});
}

static hull_query query_by(hull_shape shape, hull_vec3 start, dvec3 move)
{
    return (hull_query){
        .start = start, .end = dvec_round(dvec_add(dvec_from(start), move)), .shape = shape};
}

static hull_hit fly(const workload_maker *maker, hull_vec3 start, dvec3 move)
{
    hull_query query = query_by(maker->body, start, move);
    hull_hit hit;
    hull_trace(maker->world, &query, &hit);
    return hit;
}

static bool is_in_play(const char *classname)
{
    static const char *const prefixes[] = {"info_player", "item_", "weapon_", "ammo_", "team_"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (strncmp(classname, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    }
    return false;
}

static void find_anchors(workload_maker *maker)
{
    hull_entity entity;
    for (uint32_t i = 0; hull_get_entity(maker->world, i, &entity); i++) {
        hull_vec3 origin;
        if (!is_in_play(entity.classname) || !hull_entity_vec3(maker->world, i, "origin", &origin))
            continue;
        /* An item's origin is often on the floor. */
        for (int lift = 1; lift < 64; lift += 8) {
            dvec3 spot = dvec_add(dvec_from(origin), dvec(0, 0, lift));
            if (!fly(maker, dvec_round(spot), dvec(0, 0, 0)).blocked) {
                maker->anchors[maker->anchor_count++] = spot;
                break;
            }
        }
    }
}

static dvec3 pick_anchor(workload_maker *maker)
{
    if (maker->anchor_count > 0)
        return maker->anchors[random_below(&maker->random, maker->anchor_count)];
    hull_model model;
    hull_get_model(maker->world, 0, &model);
    return random_point(&maker->random, dvec_from(model.bounds.mins),
                        dvec_add(dvec_from(model.bounds.maxs), dvec(0, 0, 64)));
}

static bool pick_start(workload_maker *maker, bool on_floor, hull_vec3 *start)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        hull_hit hit = {.position = dvec_round(pick_anchor(maker))};
        for (int leg = 0; leg < FLIGHT_LEGS && !hit.started_inside; leg++) {
            dvec3 move = dvec_scale(random_direction(&maker->random), LONGEST_LEG);
            /* Ending part of the way to a wall keeps starts from piling up against walls. */
            float open = fly(maker, hit.position, move).fraction;
            hit =
                fly(maker, hit.position, dvec_scale(move, random_between(&maker->random, 0, open)));
        }
        if (on_floor)
            hit = fly(maker, hit.position, dvec(0, 0, -RAY_LENGTH));
        *start = hit.position;
        if (!hit.started_inside && !hit.refused && (!on_floor || hit.normal.z > 0.7f))
            return true;
    }
    return false;
}

dvec3 workload_level_direction(random_state *random)
{
    dvec3 direction = dvec(0, 0, 0);
    hull_sin_cos(random_between(random, 0, 360), &direction.y, &direction.x);
    return direction;
}

dvec3 workload_short_move(random_state *random, uint32_t quarter)
{
    dvec3 direction = quarter < 2    ? workload_level_direction(random)
                      : quarter == 2 ? dvec(0, 0, -1)
                                     : random_direction(random);
    return dvec_scale(direction, random_between(random, 2, 32));
}

static dvec3 pick_move(workload_maker *maker, workload_kind kind)
{
    random_state *random = &maker->random;
    if (kind == WORKLOAD_MOVES)
        return workload_short_move(random, random_below(random, 4));
    return dvec_scale(random_direction(random), kind == WORKLOAD_RAYS ? RAY_LENGTH : SWEEP_LENGTH);
}

static size_t fill_view(workload_maker *maker, hull_shape shape, hull_vec3 eye, hull_query *queries,
                        size_t room)
{
    dvec3 ahead = workload_level_direction(&maker->random), right = dvec(ahead.y, -ahead.x, 0);
    size_t count = 0;
    for (int row = 0; row < VIEW_SIDE; row++) {
        for (int column = 0; column < VIEW_SIDE && count < room; column++) {
            dvec3 through = dvec_along(ahead, right, (2 * column + 1.0) / VIEW_SIDE - 1);
            through.z = 1 - (2 * row + 1.0) / VIEW_SIDE;
            queries[count++] = query_by(shape, eye, dvec_scale(dvec_unit(through), RAY_LENGTH));
        }
    }
    return count;
}

static size_t fill_walk(workload_maker *maker, hull_shape shape, hull_vec3 position,
                        hull_query *queries, size_t room)
{
    dvec3 step = dvec_scale(workload_level_direction(&maker->random), 5);
    size_t count = 0;
    for (; count < room && count < WALK_QUERIES; count++) {
        bool is_probe = count % 2 == 1;
        dvec3 move = is_probe ? dvec(0, 0, -18) : step;
        queries[count] = query_by(shape, position, move);
        hull_hit hit = fly(maker, position, move);
        position = hit.position;
        if (hit.blocked && !is_probe)
            step = dvec_scale(workload_level_direction(&maker->random), 5);
    }
    return count;
}

bool workload_fill(const hull_world *world, workload_kind kind, hull_shape shape, uint64_t seed,
                   hull_query *queries, size_t count)
{
    workload_maker maker = {world,
                            shape.kind == HULL_SHAPE_POINT ? workload_player_box() : shape,
                            {seed},
                            calloc(hull_get_info(world).entity_count + (size_t)1, sizeof(dvec3)),
                            0};
    if (!maker.anchors)
        return false;
    find_anchors(&maker);
    size_t filled = 0;
    hull_vec3 start;
    while (filled < count &&
           pick_start(&maker, kind == WORKLOAD_MOVES || kind == WORKLOAD_WALK, &start)) {
        if (kind == WORKLOAD_CAMERA)
            filled += fill_view(&maker, shape, start, queries + filled, count - filled);
        else if (kind == WORKLOAD_WALK)
            filled += fill_walk(&maker, shape, start, queries + filled, count - filled);
        else
            queries[filled++] = query_by(shape, start, pick_move(&maker, kind));
    }
    free(maker.anchors);
    return filled == count;
}
