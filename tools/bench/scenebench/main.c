/* Times scenes: how queries and moves grow with the number of objects, and what a scene adds to
 * the time of a level's own traces. */
#include "bench/common/bench_request.h"
#include "bench/common/timing.h"
#include "common/random.h"
#include "common/scenes.h"
#include "common/workloads.h"
#include "hull_scene.h"
#include "mapcc/base/heap.h"

#include <stdio.h>

static const char help[] =
    "usage: scenebench [FILE.hull] [options]\n"
    "Times a scene of 100, 1,000 and 10,000 moving objects, at one density. Given a hull, also\n"
    "times its traces through a scene, beside hull_trace. Times are nanoseconds a call.\n"
    "\n"
    "  --rounds N     runs of each, of which the median is given (9)\n"
    "  --help, --version\n";

enum {
    QUERY_COUNT = 20000,
    TICKS_A_ROUND = 20,
    CROWD_QUERY_KINDS = 3
};

/* Each object has a square this wide to itself, on average, in a layer of this height. */
#define ROOM_PER_OBJECT 192.0
#define LAYER_HEIGHT 256.0
/* A running player at 60 ticks a second. */
#define STEP_LENGTH 5.0

typedef struct walker {
    hull_object object;
    dvec3 position, step;
} walker;

typedef struct crowd {
    hull_scene *scene;
    walker *walkers;
    uint32_t count;
    dvec3 size;
} crowd;

static crowd gather_crowd(random_state *random, uint32_t count)
{
    double width = ROOM_PER_OBJECT * sqrt(count);
    crowd all = {scene_on_heap(count), heap_array(count, sizeof(walker)), count,
                 dvec(width, width, LAYER_HEIGHT)};
    const hull_shape shapes[3] = {workload_player_box(), hull_capsule(16, 56), hull_sphere(8)};
    for (uint32_t i = 0; i < count; i++) {
        walker *one = &all.walkers[i];
        one->position = random_point(random, dvec(0, 0, 0), all.size);
        one->step = dvec_scale(random_direction(random), STEP_LENGTH);
        hull_object_def def = {.shape = shapes[i % 3], .pose.position = dvec_round(one->position)};
        one->object = hull_scene_add(all.scene, &def);
    }
    return all;
}

static double time_moves(const crowd *all)
{
    double start = thread_seconds();
    for (int tick = 0; tick < TICKS_A_ROUND; tick++) {
        for (walker *one = all->walkers; one < all->walkers + all->count; one++) {
            one->position = dvec_add(one->position, one->step);
            for (int axis = 0; axis < 3; axis++)
                if (one->position.at[axis] < 0 || one->position.at[axis] > all->size.at[axis])
                    one->step.at[axis] = -one->step.at[axis];
            hull_scene_move(all->scene, one->object,
                            (hull_pose){.position = dvec_round(one->position)});
        }
    }
    return (thread_seconds() - start) * 1e9 / TICKS_A_ROUND / all->count;
}

/* Through the scene if there is one, and else against the world. */
static double time_traces(const hull_scene *scene, const hull_world *world,
                          const hull_query *queries)
{
    hull_hit hit;
    double start = thread_seconds();
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        if (scene)
            hull_scene_trace(scene, &queries[i], &hit);
        else
            hull_trace(world, &queries[i], &hit);
    }
    return (thread_seconds() - start) * 1e9 / QUERY_COUNT;
}

static void report_crowd(uint32_t count, uint32_t rounds, hull_query *queries)
{
    const hull_shape shapes[CROWD_QUERY_KINDS] = {{0}, workload_player_box(), hull_capsule(16, 56)};
    const double lengths[CROWD_QUERY_KINDS] = {512, 16, 16};
    random_state random = {count};
    crowd all = gather_crowd(&random, count);
    double moves[MOST_ROUNDS], traces[CROWD_QUERY_KINDS][MOST_ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        moves[round] = time_moves(&all);
        for (int kind = 0; kind < CROWD_QUERY_KINDS; kind++) {
            for (size_t i = 0; i < QUERY_COUNT; i++) {
                dvec3 start = random_point(&random, dvec(0, 0, 0), all.size);
                dvec3 end = dvec_along(start, random_direction(&random), lengths[kind]);
                queries[i] =
                    (hull_query){dvec_round(start), dvec_round(end), .shape = shapes[kind]};
            }
            traces[kind][round] = time_traces(all.scene, NULL, queries);
        }
    }
    printf("%8u %12.0f %12.0f %14.0f %14.0f\n", (unsigned)count, median(traces[0], rounds),
           median(traces[1], rounds), median(traces[2], rounds), median(moves, rounds));
}

static bool report_level(const hull_world *world, uint32_t rounds, hull_query *queries)
{
    const struct {
        const char *name;
        workload_kind kind;
        hull_shape shape;
    } rows[] = {{"rays", WORKLOAD_RAYS, {0}},
                {"box moves", WORKLOAD_MOVES, workload_player_box()},
                {"capsule moves", WORKLOAD_MOVES, hull_capsule(16, 56)}};
    hull_scene *alone = scene_on_heap(1), *whole = scene_on_heap(hull_get_info(world).model_count);
    if (!hull_scene_add(alone, &(hull_object_def){.world = world}) ||
        !hull_scene_add_map(whole, world))
        return false;
    const hull_scene *scenes[3] = {NULL, alone, whole};
    printf("\n%-14s %12s %14s %14s\n", "", "hull_trace", "world only", "all models");
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        if (!workload_fill(world, rows[row].kind, rows[row].shape, 1, queries, QUERY_COUNT))
            return false;
        double times[3][MOST_ROUNDS];
        for (uint32_t round = 0; round < rounds; round++)
            for (int column = 0; column < 3; column++)
                times[column][round] = time_traces(scenes[column], world, queries);
        printf("%-14s %12.0f %14.0f %14.0f\n", rows[row].name, median(times[0], rounds),
               median(times[1], rounds), median(times[2], rounds));
    }
    return true;
}

static int run(command_line *line)
{
    bench_request asked;
    if (!bench_request_read(line, &asked))
        return STATUS_BAD_INPUT;
    hull_query *queries = heap_array(QUERY_COUNT, sizeof *queries);
    printf("%8s %12s %12s %14s %14s\n", "objects", "512 line", "box move", "capsule move",
           "move object");
    for (uint32_t count = 100; count <= 10000; count *= 10)
        report_crowd(count, asked.rounds, queries);
    if (asked.path && !report_level(&asked.file.world, asked.rounds, queries)) {
        report_error(asked.path, "the level has no floor or open space to time queries in");
        return STATUS_BAD_INPUT;
    }
    return STATUS_DONE;
}

int main(int argc, char **argv)
{
    return tool_main("scenebench", help, argc, argv, run);
}
