/* The rows of hull_trace on the world alone, each beside Embree's rays and Bullet's like query. */
#include "bench.h"
#include "peers.h"

#include "bench/common/timing.h"
#include "common/workloads.h"
#include "mapcc/base/heap.h"

enum {
    WORKLOAD_SEED = 1,
    DEFAULT_QUERIES = 200000,
    /* Bullet is up to a hundred times slower, so it gets the first of the queries, once. */
    BULLET_QUERIES = 10000
};

typedef struct row_plan {
    const char *name;
    workload_kind kind;
    hull_shape_kind shape;
    bool with_bullet, batched, portable;
} row_plan;

static const row_plan plans[] = {
    {"rays", WORKLOAD_RAYS, HULL_SHAPE_POINT, .with_bullet = true},
    {"rays_batched", WORKLOAD_RAYS, HULL_SHAPE_POINT, .batched = true},
    {"moves", WORKLOAD_MOVES, HULL_SHAPE_BOX, .with_bullet = true},
    {"sweeps", WORKLOAD_SWEEPS, HULL_SHAPE_BOX, .with_bullet = true},
    {"sphere_moves", WORKLOAD_MOVES, HULL_SHAPE_SPHERE, .with_bullet = true},
    {"sphere_sweeps", WORKLOAD_SWEEPS, HULL_SHAPE_SPHERE, .with_bullet = true},
    {"capsule_moves", WORKLOAD_MOVES, HULL_SHAPE_CAPSULE, .with_bullet = true},
    {"capsule_sweeps", WORKLOAD_SWEEPS, HULL_SHAPE_CAPSULE, .with_bullet = true},
    {"moves_portable", WORKLOAD_MOVES, HULL_SHAPE_BOX, .portable = true},
    {"camera", WORKLOAD_CAMERA, HULL_SHAPE_POINT, .with_bullet = false},
    {"walk", WORKLOAD_WALK, HULL_SHAPE_BOX, .with_bullet = false},
};

static bool plan_is_wanted(const bench_options *options, const row_plan *plan)
{
    return is_wanted(options, "world") || is_wanted(options, plan->name);
}

bool wants_world_rows(const bench_options *options)
{
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++) {
        if (plan_is_wanted(options, &plans[i]))
            return true;
    }
    return false;
}

static workload make_workload(const bench_options *options, const hull_world *world,
                              const row_plan *plan)
{
    uint32_t count = options->queries ? options->queries : DEFAULT_QUERIES;
    workload made = {.call = plan->batched ? CALL_WORLD_BATCH : CALL_WORLD_TRACE, .world = world};
    if (plan->shape != HULL_SHAPE_POINT)
        made.shape = plan->shape == HULL_SHAPE_BOX      ? workload_player_box()
                     : plan->shape == HULL_SHAPE_SPHERE ? hull_sphere(16)
                                                        : hull_capsule(16, 56);
    hull_query *queries = heap_array(count, sizeof *queries);
    if (workload_fill(world, plan->kind, made.shape, WORKLOAD_SEED, queries, count)) {
        made.count = count;
        made.segments = heap_array(count, sizeof *made.segments);
        for (uint32_t i = 0; i < count; i++)
            made.segments[i] = (segment){queries[i].start, queries[i].end};
    }
    heap_free(queries);
    return made;
}

static void compare_with_bullet(contender *ours, const workload *work, world_row *row)
{
    peer_geometry geometry = peer_geometry_of(work->world, WORLD_MODEL_ONLY,
                                              hull_default_channel(work->shape.kind).blocks);
    lane bullet = {.runner = bullet_open(&geometry), .work = work, .most_calls = BULLET_QUERIES};
    peer_geometry_free(&geometry);
    if (!bullet.runner)
        return;
    race((lane *[]){&bullet}, 1, 1);
    row->bullet_nanoseconds = bullet.nanoseconds[0];
    row->bullet_agrees = share_agreed(ours, &bullet, ENGINE_LIMIT);
    bullet.runner->close(bullet.runner);
}

/* `unit` is Embree's rays. */
static world_row measure_row(const bench_options *options, const row_plan *plan, lane *unit)
{
    hull_world view = *unit->work->world;
    workload work = make_workload(options, &view, plan);
    if (plan->portable)
        hull_set_path(&view, HULL_PATH_PORTABLE);
    contender *ours = ours_open();
    lane timed = {.runner = ours, .work = &work};
    race((lane *[]){&timed, unit}, 2, options->rounds);
    world_row row = {.name = plan->name,
                     .nanoseconds = median_nanoseconds(&timed, options->rounds),
                     .in_e = median_ratio(&timed, unit, options->rounds),
                     .bullet_nanoseconds = NAN,
                     .embree_agrees = NAN,
                     .bullet_agrees = NAN};
    if (plan->shape == HULL_SHAPE_POINT && !plan->batched)
        row.embree_agrees =
            share_agreed(ours, &(lane){.runner = unit->runner, .work = &work}, EMBREE_LIMIT);
    if (plan->with_bullet && !options->no_bullet)
        compare_with_bullet(ours, &work, &row);
    ours->close(ours);
    heap_free(work.segments);
    return row;
}

bool measure_world_rows(const bench_options *options, const hull_world *world, world_report *report)
{
    workload rays = make_workload(options, world, &plans[0]);
    if (rays.count == 0)
        return false;
    peer_geometry geometry = peer_geometry_of(world, WORLD_MODEL_ONLY, HULL_MASK_SHOT);
    lane unit = {.runner = embree_open(&geometry), .work = &rays};
    report->embree_is_robust = unit.runner && geometry.has_triangle_solids;
    peer_geometry_free(&geometry);

    double *units = NULL;
    race((lane *[]){&unit}, 1, 1);
    arrput(units, unit.nanoseconds[0]);
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++) {
        if (!plan_is_wanted(options, &plans[i]))
            continue;
        arrput(report->rows, measure_row(options, &plans[i], &unit));
        for (uint32_t round = 0; round < options->rounds; round++)
            arrput(units, unit.nanoseconds[round]);
    }
    report->embree_nanoseconds = median(units, arrlenu(units));
    arrfree(units);
    heap_free(rays.segments);
    if (unit.runner)
        unit.runner->close(unit.runner);
    return true;
}
