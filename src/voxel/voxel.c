/* The baked grid, and rays through cells.
 *
 * The walk is Amanatides and Woo's (1987), except that each crossing is worked out afresh from the
 * start. Nothing builds up over a long ray, and a jump lands just where stepping would. */
#include "../file/records.h"
#include "../hull_voxel.h"

enum {
    WALK_ENDED,
    WALK_AT_START,
    WALK_UNDER_WAY
};

static hull_cell cell_load(const int32_t cell[3])
{
    return (hull_cell){cell[0], cell[1], cell[2]};
}

static bool find_cell(dvec3 point, double cell_size, int32_t cell[3])
{
    if (!(cell_size > 0 && isfinite(cell_size)))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        double index = floor(point.at[axis] / cell_size);
        if (!(fabs(index) <= HULL_MAX_CELL))
            return false;
        cell[axis] = (int32_t)index;
    }
    return true;
}

bool hull_cell_at(hull_vec3 point, float cell_size, hull_cell *cell)
{
    int32_t found[3];
    if (!find_cell(dvec_from(point), cell_size, found))
        return false;
    *cell = cell_load(found);
    return true;
}

hull_vec3 hull_direction_from_angles(float pitch, float yaw)
{
    double yaw_sine, yaw_cosine, pitch_sine, pitch_cosine;
    hull_sin_cos(yaw, &yaw_sine, &yaw_cosine);
    hull_sin_cos(pitch, &pitch_sine, &pitch_cosine);
    return dvec_round(dvec(yaw_cosine * pitch_cosine, yaw_sine * pitch_cosine, 0 - pitch_sine));
}

/* ---- Walking ---- */

static int32_t walk_heading(const hull_voxel_walk *walk, int axis)
{
    return walk->direction[axis] < 0 ? -1 : 1;
}

static double far_side_of_cell(const hull_voxel_walk *walk, int axis, int32_t cell)
{
    return (cell + (walk_heading(walk, axis) > 0)) * walk->cell_size;
}

/* When the ray leaves a layer of cells, in lengths of its direction. */
static double time_of_leaving(const hull_voxel_walk *walk, int axis, int32_t cell)
{
    if (walk->direction[axis] == 0)
        return INFINITY;
    return (far_side_of_cell(walk, axis, cell) - walk->start[axis]) / walk->direction[axis];
}

static void walk_move_to(hull_voxel_walk *walk, int axis, int32_t cell)
{
    walk->cell[axis] = cell;
    walk->crossings[axis] = time_of_leaving(walk, axis, cell);
}

bool hull_voxel_walk_begin(hull_voxel_walk *walk, const hull_voxel_ray *ray)
{
    dvec3 start = dvec_from(ray->start), direction = dvec_from(ray->direction);
    *walk = (hull_voxel_walk){.cell_size = ray->cell_size == 0 ? 1 : ray->cell_size,
                              .length = dvec_length(direction),
                              .range = ray->range};
    if (!isfinite(walk->length) || !(walk->range >= 0) ||
        !find_cell(start, walk->cell_size, walk->cell))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        walk->start[axis] = start.at[axis];
        walk->direction[axis] = direction.at[axis];
        walk_move_to(walk, axis, walk->cell[axis]);
    }
    walk->stage = WALK_AT_START;
    return true;
}

static void describe_cell_entry(const hull_voxel_walk *walk, int axis, hull_voxel_hit *step)
{
    double time = walk->crossings[axis];
    dvec3 normal = {0}, position;
    for (int i = 0; i < 3; i++)
        position.at[i] = walk->start[i] + walk->direction[i] * time;
    position.at[axis] = far_side_of_cell(walk, axis, walk->cell[axis]);
    normal.at[axis] = -walk_heading(walk, axis);
    *step = (hull_voxel_hit){
        .before = cell_load(walk->cell),
        .face = (uint32_t)axis + (normal.at[axis] < 0 ? HULL_FACE_MIN_X : HULL_FACE_MAX_X),
        .normal = dvec_round(normal),
        .distance = (float)fabs(time * walk->length),
        .position = dvec_round(position),
    };
}

bool hull_voxel_walk_next(hull_voxel_walk *walk, hull_voxel_hit *step)
{
    if (walk->stage == WALK_AT_START) {
        walk->stage = WALK_UNDER_WAY;
        *step = (hull_voxel_hit){
            .cell = cell_load(walk->cell),
            .before = cell_load(walk->cell),
            .position = dvec_round(dvec(walk->start[0], walk->start[1], walk->start[2])),
        };
        return true;
    }
    int axis = walk->crossings[1] < walk->crossings[0] ? 1 : 0;
    axis = walk->crossings[2] < walk->crossings[axis] ? 2 : axis;
    int32_t next = walk->cell[axis] + walk_heading(walk, axis);
    if (walk->stage == WALK_ENDED || walk->length == 0 || next < -HULL_MAX_CELL ||
        next > HULL_MAX_CELL || walk->crossings[axis] * walk->length > walk->range)
        return false;
    describe_cell_entry(walk, axis, step);
    walk_move_to(walk, axis, next);
    step->cell = cell_load(walk->cell);
    return true;
}

static bool voxel_miss(hull_voxel_hit *hit, bool refused)
{
    *hit = (hull_voxel_hit){.refused = refused};
    return false;
}

bool hull_voxel_cast_custom(const hull_voxel_ray *ray,
                            bool (*is_filled)(void *user, hull_cell cell), void *user,
                            hull_voxel_hit *hit)
{
    hull_voxel_walk walk;
    if (!hull_voxel_walk_begin(&walk, ray))
        return voxel_miss(hit, true);
    while (hull_voxel_walk_next(&walk, hit))
        if (is_filled(user, hit->cell))
            return true;
    return voxel_miss(hit, false);
}

/* ---- The baked grid ---- */

static const hull_file_voxel_grid *baked_grid(const hull_world *world)
{
    return HULL_COUNT(world, VOXEL_GRID) > 0 ? HULL_RECORDS(world, hull_file_voxel_grid, VOXEL_GRID)
                                             : NULL;
}

bool hull_get_voxel_grid(const hull_world *world, hull_voxel_grid *grid)
{
    const hull_file_voxel_grid *stored = baked_grid(world);
    if (!stored)
        return false;
    *grid = (hull_voxel_grid){
        .filled_count = (uint64_t)stored->filled_count[1] << 32 | stored->filled_count[0],
        .cell_size = stored->cell_size,
        .contents = stored->contents,
        .mins = cell_load(stored->mins),
        .maxs = cell_load(stored->maxs),
    };
    return true;
}

static bool grid_holds(const hull_file_voxel_grid *grid, const int32_t cell[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (cell[axis] < grid->mins[axis] || cell[axis] > grid->maxs[axis])
            return false;
    return true;
}

/* The mask of the brick that holds a cell, or NULL if that brick is empty. */
static const hull_file_voxel_mask *find_voxel_mask(const hull_world *world, const int32_t cell[3])
{
    const hull_file_voxel_brick *bricks = HULL_RECORDS(world, hull_file_voxel_brick, VOXEL_BRICKS);
    const hull_file_voxel_mask *masks = HULL_RECORDS(world, hull_file_voxel_mask, VOXEL_MASKS);
    int32_t position[3] = {hull_brick_of(cell[0]), hull_brick_of(cell[1]), hull_brick_of(cell[2])};
    for (uint32_t low = 0, high = HULL_COUNT(world, VOXEL_BRICKS); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = hull_compare_bricks(bricks[middle].position, position);
        if (order == 0)
            return &masks[bricks[middle].mask];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static uint32_t place_in_brick(int32_t cell)
{
    return (uint32_t)cell % HULL_BRICK_SIDE;
}

static bool voxel_mask_has(const hull_file_voxel_mask *mask, const int32_t cell[3])
{
    return mask &&
           mask->rows[place_in_brick(cell[2])][place_in_brick(cell[1])] >> place_in_brick(cell[0]) &
               1;
}

bool hull_voxel_filled(const hull_world *world, hull_cell cell)
{
    const hull_file_voxel_grid *grid = baked_grid(world);
    int32_t at[3] = {cell.x, cell.y, cell.z};
    return grid && grid_holds(grid, at) && voxel_mask_has(find_voxel_mask(world, at), at);
}

/* Makes every crossing that comes before `time`, going no further than the cells in `last`. */
static void walk_skip_until(hull_voxel_walk *walk, double time, const int32_t last[3])
{
    for (int axis = 0; axis < 3; axis++) {
        int32_t heading = walk_heading(walk, axis), cell = walk->cell[axis];
        for (int32_t left = (last[axis] - cell) * heading; left > 0;) {
            int32_t half = (left - 1) / 2;
            bool is_crossed = time_of_leaving(walk, axis, cell + half * heading) < time;
            cell += is_crossed ? (half + 1) * heading : 0;
            left = is_crossed ? left - half - 1 : half;
        }
        walk_move_to(walk, axis, cell);
    }
}

static void walk_skip_brick(hull_voxel_walk *walk)
{
    int32_t last[3];
    double time = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        last[axis] = hull_brick_of(walk->cell[axis]) * HULL_BRICK_SIDE +
                     (walk_heading(walk, axis) > 0 ? HULL_BRICK_SIDE - 1 : 0);
        time = dmin(time, time_of_leaving(walk, axis, last[axis]));
    }
    walk_skip_until(walk, time, last);
}

/* From a cell outside the grid. Returns false if the ray will never be in it. */
static bool walk_skip_to_grid(hull_voxel_walk *walk, const hull_file_voxel_grid *grid)
{
    int32_t last[3];
    double time = 0;
    for (int axis = 0; axis < 3; axis++) {
        int32_t heading = walk_heading(walk, axis);
        int32_t first = heading > 0 ? grid->mins[axis] : grid->maxs[axis];
        int32_t end = heading > 0 ? grid->maxs[axis] : grid->mins[axis];
        if ((walk->cell[axis] - end) * heading > 0)
            return false;
        last[axis] = end + heading;
        if ((first - walk->cell[axis]) * heading > 0)
            time = dmax(time, time_of_leaving(walk, axis, first - heading));
    }
    if (time == INFINITY)
        return false;
    walk_skip_until(walk, time, last);
    return true;
}

/* Whether a step has just taken the ray into another brick. */
static bool entered_brick(const hull_voxel_hit *step)
{
    return hull_brick_of(step->cell.x) != hull_brick_of(step->before.x) ||
           hull_brick_of(step->cell.y) != hull_brick_of(step->before.y) ||
           hull_brick_of(step->cell.z) != hull_brick_of(step->before.z);
}

bool hull_voxel_cast(const hull_world *world, const hull_voxel_ray *ray, hull_voxel_hit *hit)
{
    const hull_file_voxel_grid *grid = baked_grid(world);
    if (!grid)
        return voxel_miss(hit, false);
    hull_voxel_ray on_grid = *ray;
    on_grid.cell_size = grid->cell_size;
    hull_voxel_walk walk;
    if (!hull_voxel_walk_begin(&walk, &on_grid))
        return voxel_miss(hit, true);

    const hull_file_voxel_mask *mask = NULL;
    while (hull_voxel_walk_next(&walk, hit)) {
        if (!grid_holds(grid, walk.cell)) {
            mask = NULL;
            if (!walk_skip_to_grid(&walk, grid))
                break;
            continue;
        }
        if (!mask || entered_brick(hit))
            mask = find_voxel_mask(world, walk.cell);
        if (voxel_mask_has(mask, walk.cell))
            return true;
        if (!mask)
            walk_skip_brick(&walk);
    }
    return voxel_miss(hit, false);
}
