#include "voxels.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "raster.h"
#include "src/file/records.h"

#include <stdlib.h>
#include <string.h>

#define VOXEL_CONTENTS HULL_MASK_CAMERA
#define MEGABYTE (1024.0 * 1024.0)
#define MEMORY_LIMIT (512 * MEGABYTE)
/* While baking: a mask, a position and a record, in arrays that are up to twice as long as
 * needed. */
#define BYTES_PER_BRICK 192.0
/* Overlapping solids share bricks, which saves memory but not time. They save at most this much. */
#define MOST_SHARING 16.0

enum {
    BAND_COUNT = 16
};

typedef struct band_result {
    hull_file_voxel_brick *bricks; /* stb_ds array, sorted; `mask` is an index into `masks`. */
    hull_file_voxel_mask *masks;
} band_result;

typedef struct voxel_job {
    const solid_set *solids;
    uint32_t *chosen; /* stb_ds array of solids. */
    dvec3 mins, maxs;
    double cell_size;
    band_result bands[BAND_COUNT];
} voxel_job;

/* A convex solid at a random offset meets, on average,
 * volume / side^3 + shadows / side^2 + extents / side + 1 bricks. */
typedef struct solid_measures {
    double volume;
    double shadows; /* Its areas as seen along the three axes. */
    double extents;
} solid_measures;

static double sum_of_sizes(dvec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static void measure_brush(const solid_set *solids, const exact_brush *brush, solid_measures *total)
{
    const dvec3 *corners = solids->exact_corners + brush->first_corner;
    for (uint32_t f = 0; f < brush->face_count; f++) {
        const exact_face *face = &solids->exact_faces[brush->first_face + f];
        const uint16_t *indices = solids->exact_indices + face->first_index;
        dvec3 origin = corners[indices[0]];
        for (uint32_t i = 2; i < face->index_count; i++) {
            dvec3 doubled_area = dvec_cross(dvec_sub(corners[indices[i - 1]], origin),
                                            dvec_sub(corners[indices[i]], origin));
            total->shadows += sum_of_sizes(doubled_area) / 4;
            total->volume += fabs(dvec_dot(doubled_area, dvec_sub(origin, corners[0]))) / 6;
        }
    }
}

static solid_measures choose_solids(voxel_job *job)
{
    solid_measures total = {0};
    const hull_file_model *world = &job->solids->models[0];
    for (uint32_t i = world->first_solid; i < world->first_solid + world->solid_count; i++) {
        const hull_file_solid *solid = &job->solids->solids[i];
        if (!(solid->contents & VOXEL_CONTENTS))
            continue;
        dvec3 mins, maxs;
        hull_solid_bounds(solid, &mins, &maxs);
        job->mins = job->chosen ? dvec_min(job->mins, mins) : mins;
        job->maxs = job->chosen ? dvec_max(job->maxs, maxs) : maxs;
        arrput(job->chosen, i);
        total.extents += sum_of_sizes(dvec_sub(maxs, mins));
        if (solid->kind == HULL_SOLID_BRUSH) {
            measure_brush(job->solids, &job->solids->exact_brushes[i], &total);
        } else {
            dvec3 origin = dvec_load(solid->triangle.corners[0]);
            dvec3 a = dvec_sub(dvec_load(solid->triangle.corners[1]), origin);
            dvec3 b = dvec_sub(dvec_load(solid->triangle.corners[2]), origin);
            total.shadows += sum_of_sizes(dvec_cross(a, b)) / 2;
        }
    }
    return total;
}

static double bytes_needed(const voxel_job *job, const solid_measures *total, double cell_size)
{
    double side = cell_size * HULL_BRICK_SIDE, in_bounds = 1;
    double one_by_one = ((total->volume / side + total->shadows) / side + total->extents) / side +
                        (double)arrlenu(job->chosen);
    for (int axis = 0; axis < 3; axis++)
        in_bounds *= (job->maxs.at[axis] - job->mins.at[axis]) / side + 2;
    double shared = (one_by_one - (double)arrlenu(job->chosen)) / MOST_SHARING;
    return BYTES_PER_BRICK * dmin(one_by_one, dmax(in_bounds, shared));
}

static bool cells_can_be_numbered(const voxel_job *job, double cell_size)
{
    return dmax(dvec_reach(job->mins), dvec_reach(job->maxs)) / cell_size <
           HULL_MAX_BAKED_CELL - HULL_BRICK_SIDE;
}

static bool check_cell_size(const voxel_job *job, const solid_measures *total,
                            diagnostics *messages)
{
    double needed = bytes_needed(job, total, job->cell_size), fitting = 1.0 / 1024;
    if (needed <= MEMORY_LIMIT && cells_can_be_numbered(job, job->cell_size))
        return true;
    while (fitting < job->cell_size || bytes_needed(job, total, fitting) > MEMORY_LIMIT ||
           !cells_can_be_numbered(job, fitting))
        fitting *= 2;
    if (needed > MEMORY_LIMIT)
        diagnose(messages, SEVERITY_ERROR, (source_place){0},
                 "voxels of size %g would need about %g MB of memory, and the limit is %.0f MB; "
                 "a size of %g fits",
                 job->cell_size, ceil(needed / MEGABYTE), MEMORY_LIMIT / MEGABYTE, fitting);
    else
        diagnose(messages, SEVERITY_ERROR, (source_place){0},
                 "voxels of size %g would put the map more than %d cells from the origin; "
                 "a size of %g fits",
                 job->cell_size, HULL_MAX_BAKED_CELL, fitting);
    return false;
}

static int compare_bricks(const void *a, const void *b)
{
    return hull_compare_bricks(((const hull_file_voxel_brick *)a)->position,
                               ((const hull_file_voxel_brick *)b)->position);
}

static void fill_band(void *context, size_t index)
{
    voxel_job *job = context;
    int32_t lowest = hull_brick_of((int32_t)floor(job->mins.z / job->cell_size) - 1);
    int32_t highest = hull_brick_of((int32_t)floor(job->maxs.z / job->cell_size) + 1);
    int32_t height = (highest - lowest) / BAND_COUNT + 1, first = lowest + (int32_t)index * height;
    voxel_band band = {job->cell_size, first, first + height - 1,
                       .positions = {.record_size = 3 * sizeof(int32_t)}};
    for (size_t i = 0; i < arrlenu(job->chosen) && first <= highest; i++)
        fill_solid(&band, job->solids, job->chosen[i]);
    arena_free(&band.memory);

    char *positions = intern_finish(&band.positions);
    hull_file_voxel_brick *bricks = NULL;
    for (uint32_t i = 0; i < band.positions.count; i++) {
        hull_file_voxel_brick brick = {.mask = i};
        memcpy(brick.position, positions + i * sizeof brick.position, sizeof brick.position);
        arrput(bricks, brick);
    }
    arrfree(positions);
    if (bricks)
        qsort(bricks, arrlenu(bricks), sizeof *bricks, compare_bricks); /* No two are equal. */
    job->bands[index] = (band_result){bricks, band.masks};
}

static uint32_t count_bits(uint32_t bits)
{
    uint32_t count = 0;
    for (; bits != 0; bits &= bits - 1)
        count++;
    return count;
}

/* Extends the grid's bounds to a brick's filled cells, and returns how many there are. */
static uint32_t take_in_brick(hull_file_voxel_grid *grid, const int32_t position[3],
                              const hull_file_voxel_mask *mask)
{
    uint32_t used[3] = {0}, count = 0;
    for (int z = 0; z < HULL_BRICK_SIDE; z++) {
        for (int y = 0; y < HULL_BRICK_SIDE; y++) {
            uint32_t row = mask->rows[z][y], is_used = row != 0;
            used[0] |= row;
            used[1] |= is_used << y;
            used[2] |= is_used << z;
            count += count_bits(row);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        for (int32_t i = 0; i < HULL_BRICK_SIDE; i++) {
            int32_t cell = position[axis] * HULL_BRICK_SIDE + i;
            if (used[axis] >> i & 1) {
                grid->mins[axis] = cell < grid->mins[axis] ? cell : grid->mins[axis];
                grid->maxs[axis] = cell > grid->maxs[axis] ? cell : grid->maxs[axis];
            }
        }
    }
    return count;
}

static void add_bands(voxel_job *job, section_data **sections)
{
    hull_file_voxel_grid *grid = heap_zeros(1, sizeof *grid);
    hull_file_voxel_brick *bricks = NULL;
    intern_table masks = {.record_size = sizeof(hull_file_voxel_mask)};
    uint64_t filled = 0;
    for (int axis = 0; axis < 3 && job->chosen; axis++) {
        grid->mins[axis] = INT32_MAX;
        grid->maxs[axis] = INT32_MIN;
    }
    for (band_result *band = job->bands; band < job->bands + BAND_COUNT; band++) {
        for (size_t i = 0; i < arrlenu(band->bricks); i++) {
            hull_file_voxel_brick brick = band->bricks[i];
            filled += take_in_brick(grid, brick.position, &band->masks[brick.mask]);
            brick.mask = intern_add(&masks, &band->masks[brick.mask], masks.record_size);
            arrput(bricks, brick);
        }
        arrfree(band->bricks);
        arrfree(band->masks);
    }
    grid->cell_size = (float)job->cell_size;
    grid->contents = VOXEL_CONTENTS;
    grid->filled_count[0] = (uint32_t)filled;
    grid->filled_count[1] = (uint32_t)(filled >> 32);
    add_section(sections, HULL_SECTION_VOXEL_GRID, grid, 1, sizeof *grid);
    ADD_ARRAY(sections, VOXEL_BRICKS, bricks);
    add_section(sections, HULL_SECTION_VOXEL_MASKS, intern_finish(&masks), masks.count,
                masks.record_size);
}

bool add_voxel_sections(const solid_set *solids, double cell_size, uint32_t threads,
                        diagnostics *messages, section_data **sections)
{
    if (!(cell_size >= FLT_MIN && cell_size <= HULL_MAX_RANGE)) {
        diagnose(messages, SEVERITY_ERROR, (source_place){0},
                 "the voxel size must be above 0 and at most %.0f, not %g", (double)HULL_MAX_RANGE,
                 cell_size);
        return false;
    }
    voxel_job job = {.solids = solids, .cell_size = round_to_float(cell_size)};
    solid_measures total = choose_solids(&job);
    if (!check_cell_size(&job, &total, messages))
        return false;
    parallel_for(threads, BAND_COUNT, fill_band, &job);
    add_bands(&job, sections);
    arrfree(job.chosen);
    return true;
}
