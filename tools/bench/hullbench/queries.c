/* Times the workloads in rounds, each beside Embree's rays, and compares the answers. */
#include "bench.h"

#include "bench/common/timing.h"
#include "mapcc/base/heap.h"
#include "mapcc/base/output.h"
#include "src/base/vector.h"

enum {
    WORKLOAD_SEED = 1,
    BATCH_SIZE = 1024,
    /* Bullet is up to a hundred times slower, so it gets the first of the queries, once. */
    BULLET_QUERIES = 10000
};

/* How far apart, along the normal, two stops may be and agree. Embree is as exact as floats; Bullet
 * keeps no skin and ends its iterations early. */
#define EMBREE_AGREEMENT (1.0 / 32)
#define BULLET_AGREEMENT 0.5

static const query_row all_rows[] = {
    {.name = "rays", .workload = WORKLOAD_RAYS, .with_bullet = true},
    {.name = "rays_batched", .workload = WORKLOAD_RAYS, .style = CALL_BATCHED},
    {.name = "moves", .workload = WORKLOAD_MOVES, .shape = HULL_SHAPE_BOX, .with_bullet = true},
    {.name = "sweeps", .workload = WORKLOAD_SWEEPS, .shape = HULL_SHAPE_BOX, .with_bullet = true},
    {.name = "sphere_moves",
     .workload = WORKLOAD_MOVES,
     .shape = HULL_SHAPE_SPHERE,
     .with_bullet = true},
    {.name = "sphere_sweeps",
     .workload = WORKLOAD_SWEEPS,
     .shape = HULL_SHAPE_SPHERE,
     .with_bullet = true},
    {.name = "capsule_moves",
     .workload = WORKLOAD_MOVES,
     .shape = HULL_SHAPE_CAPSULE,
     .with_bullet = true},
    {.name = "capsule_sweeps",
     .workload = WORKLOAD_SWEEPS,
     .shape = HULL_SHAPE_CAPSULE,
     .with_bullet = true},
    {.name = "moves_portable",
     .workload = WORKLOAD_MOVES,
     .shape = HULL_SHAPE_BOX,
     .style = CALL_PORTABLE},
    {.name = "camera", .workload = WORKLOAD_CAMERA},
    {.name = "walk", .workload = WORKLOAD_WALK, .shape = HULL_SHAPE_BOX},
};

/* A game builds each query from a few numbers, so the timed loops do too. */
typedef struct segment {
    hull_vec3 start, end;
} segment;

typedef struct workload {
    hull_shape shape;
    segment *segments; /* NULL if the map has no room for it. */
    uint32_t count;
} workload;

/* Keeps the compiler from dropping the timed calls' results. */
static volatile float result_sink;

bool row_is_wanted(const bench_options *options, const char *name)
{
    if (!options->only)
        return true;
    for (const char *at = options->only; *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        if (length == strlen(name) && memcmp(at, name, length) == 0)
            return true;
        at += length;
    }
    return false;
}

static workload make_workload(const hull_world *world, const query_row *row, uint32_t count)
{
    workload made = {.count = count};
    if (row->shape != HULL_SHAPE_POINT)
        made.shape = row->shape == HULL_SHAPE_BOX      ? workload_player_box()
                     : row->shape == HULL_SHAPE_SPHERE ? hull_sphere(16)
                                                       : hull_capsule(16, 56);
    hull_query *queries = heap_array(count, sizeof *queries);
    if (workload_fill(world, row->workload, made.shape, WORKLOAD_SEED, queries, count)) {
        made.segments = heap_array(count, sizeof *made.segments);
        for (uint32_t i = 0; i < count; i++)
            made.segments[i] = (segment){queries[i].start, queries[i].end};
    }
    heap_free(queries);
    return made;
}

static hull_query query_of(const workload *work, uint32_t index)
{
    return (hull_query){.start = work->segments[index].start,
                        .end = work->segments[index].end,
                        .shape = work->shape};
}

static float trace_singly(const hull_world *world, const workload *work)
{
    float sum = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        hull_query query = query_of(work, i);
        hull_hit hit;
        hull_trace(world, &query, &hit);
        sum += hit.fraction + hit.normal.z;
    }
    return sum;
}

static float trace_in_batches(const hull_world *world, const workload *work)
{
    static hull_query queries[BATCH_SIZE];
    static hull_hit hits[BATCH_SIZE];
    float sum = 0;
    for (uint32_t first = 0; first < work->count; first += BATCH_SIZE) {
        uint32_t count = work->count - first < BATCH_SIZE ? work->count - first : BATCH_SIZE;
        for (uint32_t i = 0; i < count; i++)
            queries[i] = query_of(work, first + i);
        hull_trace_many(world, queries, hits, count);
        for (uint32_t i = 0; i < count; i++)
            sum += hits[i].fraction + hits[i].normal.z;
    }
    return sum;
}

static double time_ours(const hull_world *world, const workload *work, call_style style)
{
    hull_world view = *world;
    if (style == CALL_PORTABLE)
        hull_set_path(&view, HULL_PATH_PORTABLE);
    double started = thread_seconds();
    result_sink = style == CALL_BATCHED ? trace_in_batches(&view, work) : trace_singly(&view, work);
    return (thread_seconds() - started) * 1e9 / work->count;
}

static double time_embree(const embree_scene *scene, const workload *rays)
{
    double started = thread_seconds();
    float sum = 0;
    hull_query query = {0};
    for (uint32_t i = 0; i < rays->count; i++) {
        query.start = rays->segments[i].start;
        query.end = rays->segments[i].end;
        sum += embree_trace(scene, &query);
    }
    result_sink = sum;
    return (thread_seconds() - started) * 1e9 / rays->count;
}

static bool agrees(const hull_world *world, const hull_query *query, float fraction, double limit)
{
    hull_hit hit;
    bool blocked = hull_trace(world, query, &hit);
    dvec3 move = dvec_sub(dvec_from(query->end), dvec_from(query->start));
    double closing = blocked ? fabs(dvec_dot(move, dvec_from(hit.normal))) : dvec_length(move);
    return fabs((double)fraction - hit.fraction) * closing <= limit;
}

static double share_embree_agrees(const hull_world *world, const embree_scene *scene,
                                  const workload *work)
{
    uint32_t agreed = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        hull_query query = query_of(work, i);
        agreed += agrees(world, &query, embree_trace(scene, &query), EMBREE_AGREEMENT);
    }
    return (double)agreed / work->count;
}

static void run_bullet(const hull_world *world, const bullet_scene *scene, const workload *work,
                       query_row *row)
{
    static float fractions[BULLET_QUERIES];
    uint32_t count = work->count < BULLET_QUERIES ? work->count : BULLET_QUERIES, agreed = 0;
    double started = thread_seconds();
    for (uint32_t i = 0; i < count; i++) {
        hull_query query = query_of(work, i);
        fractions[i] = bullet_trace(scene, &query);
    }
    row->bullet_nanoseconds = (thread_seconds() - started) * 1e9 / count;
    for (uint32_t i = 0; i < count; i++) {
        hull_query query = query_of(work, i);
        agreed += agrees(world, &query, fractions[i], BULLET_AGREEMENT);
    }
    row->bullet_agrees = (double)agreed / count;
}

static void compare_with_bullet(const hull_world *world, query_row *rows, const workload *workloads)
{
    peer_geometry shot = peer_geometry_of(world, 1, HULL_MASK_SHOT);
    peer_geometry player = peer_geometry_of(world, 1, HULL_MASK_PLAYER);
    bullet_scene *for_lines = bullet_build(&shot), *for_shapes = bullet_build(&player);
    for (size_t i = 0; i < arrlenu(rows); i++) {
        if (rows[i].measured && rows[i].with_bullet)
            run_bullet(world, rows[i].shape == HULL_SHAPE_POINT ? for_lines : for_shapes,
                       &workloads[i], &rows[i]);
    }
    bullet_free(for_lines);
    bullet_free(for_shapes);
}

/* Each of our runs is divided by the mean of the runs of Embree just before and after it. */
static void time_rounds(const bench_options *options, const hull_world *world,
                        const embree_scene *embree, const workload *rays, const workload *workloads,
                        query_report *result)
{
    size_t count = arrlenu(result->rows);
    double(*ours)[MOST_ROUNDS] = heap_zeros(count, sizeof *ours);
    double(*ratios)[MOST_ROUNDS] = heap_zeros(count, sizeof *ratios);
    double *units = NULL;
    arrput(units, time_embree(embree, rays));
    for (uint32_t round = 0; round < options->rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            if (!result->rows[i].measured)
                continue;
            double before = arrlast(units);
            ours[i][round] = time_ours(world, &workloads[i], result->rows[i].style);
            arrput(units, time_embree(embree, rays));
            ratios[i][round] = 2 * ours[i][round] / (before + arrlast(units));
        }
    }
    result->embree_nanoseconds = median(units, arrlenu(units));
    for (size_t i = 0; i < count; i++) {
        result->rows[i].nanoseconds = median(ours[i], options->rounds);
        result->rows[i].in_e = median(ratios[i], options->rounds);
    }
}

query_report measure_queries(const bench_options *options, const hull_world *world)
{
    query_report result = {0};
    workload rays = make_workload(world, &all_rows[0], options->queries), *workloads = NULL;
    if (!rays.segments)
        return result;
    peer_geometry geometry = peer_geometry_of(world, 1, HULL_MASK_SHOT);
    /* Our triangles are watertight, and Embree's only in its robust mode. */
    for (size_t i = 0; i < geometry.solid_count; i++)
        result.embree_is_robust |= geometry.solids[i].is_triangle;
    double unused;
    embree_scene *embree = embree_build(&geometry, result.embree_is_robust, &unused);

    for (size_t i = 0; i < sizeof all_rows / sizeof *all_rows; i++) {
        query_row row = all_rows[i];
        if (!row_is_wanted(options, row.name))
            continue;
        workload work =
            row.workload == WORKLOAD_RAYS ? rays : make_workload(world, &row, options->queries);
        row.measured = work.segments != NULL;
        row.embree_agrees = row.bullet_agrees = -1;
        if (row.measured && row.shape == HULL_SHAPE_POINT && row.style == CALL_SINGLE)
            row.embree_agrees = share_embree_agrees(world, embree, &work);
        arrput(result.rows, row);
        arrput(workloads, work);
    }
    time_rounds(options, world, embree, &rays, workloads, &result);
    embree_free(embree);
    if (!options->no_bullet && workloads)
        compare_with_bullet(world, result.rows, workloads);
    return result;
}
