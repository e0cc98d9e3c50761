#include "raster.h"

#include "bake/convex.h"
#include "base/heap.h"
#include "src/file/records.h"

/* A solid must reach this many tolerances into a cell to fill it, so that one which is flush with
 * the grid but for rounding fills no extra layer. Small cells ask no more than this share. */
#define LEAST_REACH (1.0 / 16)

typedef struct cell_range {
    int32_t first, last; /* Empty if the first is after the last. */
} cell_range;

/* A part of a brush, or of a triangle, in which case `volume` holds only its bounds. */
typedef struct slice {
    convex volume;
    polygon sheet;
} slice;

typedef struct raster {
    voxel_band *band;
    double least_reach;
    dvec3 facing; /* A triangle's normal. One that lies between two cells fills the one behind. */
} raster;

static cell_range cells_along(const raster *state, const slice *part, int axis)
{
    double size = state->band->cell_size;
    cell_range range = {(int32_t)floor((part->volume.mins.at[axis] + state->least_reach) / size),
                        (int32_t)floor((part->volume.maxs.at[axis] - state->least_reach) / size)};
    if (range.first > range.last)
        range.first = range.last = state->facing.at[axis] > 0 ? range.last : range.first;
    return range;
}

static void clip_slice(slice *part, const plane *cut, arena *memory)
{
    if (part->sheet.count == 0) {
        if (convex_span(&part->volume, cut).low < -2 * CONVEX_ON_PLANE)
            part->volume = convex_clip(&part->volume, cut, memory);
        return;
    }
    polygon halves[2];
    polygon_split(part->sheet, cut, memory, halves);
    if (halves[0].count == 0)
        return;
    part->sheet = halves[0];
    find_point_bounds(part->sheet.corners, part->sheet.count, &part->volume.mins,
                      &part->volume.maxs);
}

/* The part within one of the layers of cells that it covers. */
static slice slice_layer(const raster *state, slice part, int axis, cell_range covered,
                         int32_t cell)
{
    plane above = {dvec_axis(axis, 1), (cell + 1) * state->band->cell_size};
    plane below = {dvec_axis(axis, -1), -cell * state->band->cell_size};
    if (cell < covered.last)
        clip_slice(&part, &above, &state->band->memory);
    if (cell > covered.first)
        clip_slice(&part, &below, &state->band->memory);
    return part;
}

static cell_range range_union(cell_range a, cell_range b)
{
    return (cell_range){a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
}

/* The cells of a range that are in one brick, counted from the brick's first. */
static cell_range within_brick(cell_range range, int32_t brick)
{
    int32_t base = brick * HULL_BRICK_SIDE;
    if (range.first >= base + HULL_BRICK_SIDE || range.last < base)
        return (cell_range){0, -1};
    return (cell_range){range.first > base ? range.first - base : 0,
                        range.last < base + HULL_BRICK_SIDE ? range.last - base
                                                            : HULL_BRICK_SIDE - 1};
}

static const cell_range no_cells = {INT32_MAX, INT32_MIN};

typedef struct brick_line {
    int32_t y, z;
    cell_range rows[HULL_BRICK_SIDE][HULL_BRICK_SIDE];
    cell_range all;
} brick_line;

static void fill_bricks(voxel_band *band, const brick_line *line)
{
    for (int32_t x = hull_brick_of(line->all.first); x <= hull_brick_of(line->all.last); x++) {
        hull_file_voxel_mask *mask = NULL;
        for (int row = 0; row < HULL_BRICK_SIDE * HULL_BRICK_SIDE; row++) {
            int z = row / HULL_BRICK_SIDE, y = row % HULL_BRICK_SIDE;
            cell_range bits = within_brick(line->rows[z][y], x);
            if (bits.first > bits.last)
                continue;
            if (!mask) {
                int32_t position[3] = {x, line->y, line->z};
                uint32_t index = intern_add(&band->positions, position, sizeof position);
                if (index == arrlenu(band->masks))
                    arrput(band->masks, (hull_file_voxel_mask){0});
                mask = &band->masks[index];
            }
            mask->rows[z][y] |= (uint8_t)((2u << bits.last) - (1u << bits.first));
        }
    }
}

static void fill_brick_layer(const raster *state, const slice *whole, cell_range heights,
                             int32_t brick_z)
{
    slice layers[HULL_BRICK_SIDE];
    cell_range depths[HULL_BRICK_SIDE], all_depths = no_cells;
    cell_range present = within_brick(heights, brick_z);
    for (int32_t z = present.first; z <= present.last; z++) {
        layers[z] = slice_layer(state, *whole, 2, heights, brick_z * HULL_BRICK_SIDE + z);
        depths[z] = cells_along(state, &layers[z], 1);
        all_depths = range_union(all_depths, depths[z]);
    }
    arena_mark mark = state->band->memory.top;
    for (int32_t brick_y = hull_brick_of(all_depths.first);
         brick_y <= hull_brick_of(all_depths.last); brick_y++) {
        brick_line line = {.y = brick_y, .z = brick_z, .all = no_cells};
        for (int row = 0; row < HULL_BRICK_SIDE * HULL_BRICK_SIDE; row++)
            line.rows[row / HULL_BRICK_SIDE][row % HULL_BRICK_SIDE] = no_cells;
        for (int32_t z = present.first; z <= present.last; z++) {
            cell_range rows = within_brick(depths[z], brick_y);
            for (int32_t y = rows.first; y <= rows.last; y++) {
                slice row =
                    slice_layer(state, layers[z], 1, depths[z], brick_y * HULL_BRICK_SIDE + y);
                line.rows[z][y] = cells_along(state, &row, 0);
                line.all = range_union(line.all, line.rows[z][y]);
                state->band->memory.top = mark;
            }
        }
        if (line.all.first <= line.all.last)
            fill_bricks(state->band, &line);
    }
}

static convex brush_volume(const solid_set *solids, uint32_t index, convex bounds, arena *memory)
{
    const exact_brush *brush = &solids->exact_brushes[index];
    slice part = {.volume = bounds};
    for (uint32_t i = 0; i < brush->face_count; i++)
        clip_slice(&part, &solids->exact_faces[brush->first_face + i].plane, memory);
    return part.volume;
}

void fill_solid(voxel_band *band, const solid_set *solids, uint32_t index)
{
    const hull_file_solid *solid = &solids->solids[index];
    raster state = {.band = band,
                    .least_reach = LEAST_REACH * dmin(solids->tolerance, band->cell_size)};
    slice whole = {0};
    hull_solid_bounds(solid, &whole.volume.mins, &whole.volume.maxs);
    double brick_size = band->cell_size * HULL_BRICK_SIDE;
    if (whole.volume.maxs.z < band->first_layer * brick_size - band->cell_size ||
        whole.volume.mins.z > (band->last_layer + 1) * brick_size + band->cell_size)
        return;

    dvec3 corners[3];
    band->memory.top = (arena_mark){0};
    if (solid->kind == HULL_SOLID_TRIANGLE) {
        for (int i = 0; i < 3; i++)
            corners[i] = dvec_load(solid->triangle.corners[i]);
        whole.sheet = (polygon){corners, 3};
        state.facing =
            dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[0]));
    } else {
        whole.volume = brush_volume(solids, index, whole.volume, &band->memory);
    }
    cell_range heights = cells_along(&state, &whole, 2);
    arena_mark mark = band->memory.top;
    for (int32_t z = hull_brick_of(heights.first); z <= hull_brick_of(heights.last); z++) {
        band->memory.top = mark;
        if (z >= band->first_layer && z <= band->last_layer)
            fill_brick_layer(&state, &whole, heights, z);
    }
}
