#include "interior.h"

#include "common/scenes.h"
#include "hull_space.h"
#include "mapcc/base/parallel.h"
#include "palette.h"

#define LEAST_HEADROOM 30.0f
#define OVERHEAD_HEIGHT 72.0
#define LANDMARK_COUNT 2000u
/* Smaller cells find narrower passages, but a large level must not take long. */
#define LEAST_CELL_SIZE 8.0
#define MOST_CELLS_ACROSS 768
/* Keeps the grid's lines off the seams of brushes, which lie on whole numbers. */
#define GRID_SHIFT 0.37

typedef struct grid_work {
    const interior *inside;
    floor_span **rows; /* A stb_ds array for each. */
} grid_work;

void trace_column(const interior *inside, double x, double y, column *found)
{
    hull_query down = {
        .start = dvec_round(dvec(x, y, inside->bounds.maxs.z + 1)),
        .end = dvec_round(dvec(x, y, inside->bounds.mins.z - 1)),
        .channel.blocks = HULL_MASK_ALL,
    };
    found->count = hull_scene_trace_multi(inside->scene, &down, HULL_MULTI_WHOLE_PATH,
                                          found->crossings, MOST_CROSSINGS)
                       .count;
}

uint32_t find_floors(const column *found, uint32_t contents, floor_span floors[MOST_CROSSINGS])
{
    uint32_t count = 0;
    float ceiling = INFINITY;
    for (uint32_t i = 0; i < found->count; i++) {
        const hull_hit *top = &found->crossings[i].entry;
        if (top->model != 0 || !(top->contents & contents))
            continue;
        if (ceiling - top->point.z >= LEAST_HEADROOM && !(top->contents & HULL_CONTENTS_SKY))
            floors[count++] =
                (floor_span){.height = top->point.z, .ceiling = ceiling, .crossing = (uint16_t)i};
        ceiling = (float)dmin(ceiling, found->crossings[i].exit_position.z);
    }
    return count;
}

static bool is_blocked(const interior *inside, dvec3 from, dvec3 to, uint32_t contents)
{
    hull_query line = {
        .start = dvec_round(from), .end = dvec_round(to), .channel.blocks = contents};
    return hull_trace_any(inside->hull->world, &line);
}

static bool is_enclosed(const interior *inside, dvec3 point)
{
    /* A little off the axes, so that none runs along a wall; the likeliest ways out are first. */
    static const float directions[][3] = {
        {0.01f, 0.02f, 1}, {0.02f, 0.01f, -1}, {1, 0.02f, 0.01f}, {-1, 0.01f, 0.02f},
        {0.02f, 1, 0.01f}, {0.01f, -1, 0.02f}, {1, 1, 1},         {-1, -1, 1},
        {1, -1, -1},       {-1, 1, -1},        {1, -1, 0.3f},     {-1, 1, 0.3f},
        {1, 1, -0.3f},     {-1, -1, -0.3f},
    };
    double reach =
        dvec_reach(dvec_sub(dvec_from(inside->bounds.maxs), dvec_from(inside->bounds.mins)));
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        dvec3 far = dvec_along(point, dvec_load(directions[i]), reach);
        if (!is_blocked(inside, point, far, HULL_MASK_SEAL))
            return false;
    }
    return true;
}

static void judge_kind(interior *inside)
{
    size_t open = 0, enclosed = 0;
    hull_vec3 origin;
    for (uint32_t i = 0; i < inside->hull->entity_count; i++) {
        if (point_entity_origin(inside->hull, i, &origin))
            ++*(is_enclosed(inside, dvec_from(origin)) ? &enclosed : &open);
    }
    if (hull_is_sealed(inside->hull->world))
        inside->kind = INTERIOR_SEALED;
    else
        inside->kind = enclosed > 3 * open ? INTERIOR_ENCLOSED : INTERIOR_OPEN;
}

static dvec3 cell_centre(const interior *inside, int x, int y, double z)
{
    return dvec(inside->bounds.mins.x + (x + 0.5) * inside->cell_size + GRID_SHIFT,
                inside->bounds.mins.y + (y + 0.5) * inside->cell_size + GRID_SHIFT / 2, z);
}

/* The first of the two cells on either side of a coordinate; at most one off the grid. */
static int cell_before(const interior *inside, dvec3 point, int axis)
{
    double cells = (point.at[axis] - cell_centre(inside, 0, 0, 0).at[axis]) / inside->cell_size;
    return (int)floor(dmin(dmax(cells, -2), MOST_CELLS_ACROSS + 2));
}

typedef struct floor_range {
    uint32_t first, end;
} floor_range;

static floor_range floors_of(const interior *inside, int x, int y)
{
    if (x < 0 || y < 0 || x >= inside->width || y >= inside->height)
        return (floor_range){0, 0};
    const uint32_t *first = &inside->first_floors[y * inside->width + x];
    return (floor_range){first[0], first[1]};
}

/* Leaves each cell's count of floors where the next cell's first will go. */
static void survey_row(void *context, size_t y)
{
    const grid_work *work = context;
    const interior *inside = work->inside;
    column found;
    floor_span floors[MOST_CROSSINGS];
    for (int x = 0; x < inside->width; x++) {
        dvec3 centre = cell_centre(inside, x, (int)y, 0);
        trace_column(inside, centre.x, centre.y, &found);
        uint32_t count = find_floors(&found, HULL_MASK_PLAYER, floors);
        inside->first_floors[(int)y * inside->width + x + 1] = count;
        for (uint32_t i = 0; i < count; i++) {
            centre.z = floors[i].height;
            floors[i].is_in_level = faces_level(inside, centre, dvec(0, 0, 1));
            arrput(work->rows[y], floors[i]);
        }
    }
}

static void survey_floors(interior *inside)
{
    dvec3 size = dvec_sub(dvec_from(inside->bounds.maxs), dvec_from(inside->bounds.mins));
    inside->cell_size = dmax(LEAST_CELL_SIZE, dmax(size.x, size.y) / MOST_CELLS_ACROSS);
    inside->width = (int)(size.x / inside->cell_size) + 1;
    inside->height = (int)(size.y / inside->cell_size) + 1;
    size_t cell_count = (size_t)inside->width * (size_t)inside->height;
    inside->first_floors = heap_zeros(cell_count + 1, sizeof(uint32_t));

    grid_work work = {inside, heap_zeros((size_t)inside->height, sizeof(floor_span *))};
    parallel_for(parallel_core_count(), (size_t)inside->height, survey_row, &work);
    for (size_t i = 0; i < cell_count; i++)
        inside->first_floors[i + 1] += inside->first_floors[i];
    for (int y = 0; y < inside->height; y++) {
        arrappend(inside->floors, work.rows[y]);
        arrfree(work.rows[y]);
    }
    heap_free(work.rows);
}

/* Marks the floors under a player's feet. On a slope or a stair, only its edge stands on them. */
static void mark_floors_under(interior *inside, const reach_graph *graph, dvec3 position)
{
    const player *who = &graph->level.player;
    double feet = position.z + player_mins(who).z;
    double margin = dmax(graph->spacing, inside->cell_size) / 2;
    dvec3 mins = dvec_along(dvec_add(position, player_mins(who)), dvec(1, 1, 0), -margin);
    dvec3 maxs = dvec_along(dvec_add(position, player_maxs(who)), dvec(1, 1, 0), margin);
    for (int y = cell_before(inside, mins, 1) + 1; y <= cell_before(inside, maxs, 1); y++) {
        for (int x = cell_before(inside, mins, 0) + 1; x <= cell_before(inside, maxs, 0); x++) {
            floor_range range = floors_of(inside, x, y);
            for (floor_span *span = inside->floors + range.first; span < inside->floors + range.end;
                 span++) {
                if (span->height <= feet + who->step &&
                    span->height >= feet - player_width(who) - margin && span->ceiling > position.z)
                    span->is_reached = span->is_in_level = inside->has_walkers = true;
            }
        }
    }
}

static void find_top_floors(interior *inside)
{
    int width = inside->width, count = width * inside->height;
    int *queue = heap_array((size_t)count, sizeof *queue), queued = 0;
    inside->top_floors = heap_array((size_t)count, sizeof(float));
    for (int cell = 0; cell < count; cell++) {
        floor_range range = floors_of(inside, cell % width, cell / width);
        while (range.first < range.end && !inside->floors[range.first].is_reached)
            range.first++;
        bool has_one = range.first < range.end;
        inside->top_floors[cell] = has_one ? inside->floors[range.first].height : INFINITY;
        if (has_one)
            queue[queued++] = cell;
    }
    for (int next = 0; next < queued; next++) {
        int cell = queue[next], x = cell % width;
        const int neighbours[] = {cell - (x > 0), cell + (x + 1 < width), cell - width,
                                  cell + width};
        for (int i = 0; i < 4; i++) {
            int other = neighbours[i];
            if (other >= 0 && other < count && isinf(inside->top_floors[other])) {
                inside->top_floors[other] = inside->top_floors[cell];
                queue[queued++] = other;
            }
        }
    }
    heap_free(queue);
}

bool is_overhead(const interior *inside, uint32_t solid)
{
    if (inside->hull->solids[solid].model != 0)
        return false;
    hull_aabb bounds = solid_bounds(inside->hull, solid);
    dvec3 mins = dvec_from(bounds.mins), maxs = dvec_from(bounds.maxs);
    int right = (int)dmin(cell_before(inside, maxs, 0) + 1, inside->width - 1);
    int top = (int)dmin(cell_before(inside, maxs, 1) + 1, inside->height - 1);
    for (int y = (int)dmax(cell_before(inside, mins, 1), 0); y <= top; y++) {
        for (int x = (int)dmax(cell_before(inside, mins, 0), 0); x <= right; x++) {
            if (mins.z < inside->top_floors[y * inside->width + x] + OVERHEAD_HEIGHT)
                return false;
        }
    }
    return true;
}

/* Adds about `most` points, spread evenly over the level's floors that were, or were not,
 * reached. */
static void add_floor_points(const interior *inside, bool reached, size_t most, dvec3 **points)
{
    size_t count = 0, passed = 0;
    for (size_t i = 0; i < arrlenu(inside->floors); i++)
        count += inside->floors[i].is_in_level && inside->floors[i].is_reached == reached;
    for (int cell = 0; cell < inside->width * inside->height; cell++) {
        int x = cell % inside->width, y = cell / inside->width;
        floor_range range = floors_of(inside, x, y);
        for (uint32_t i = range.first; i < range.end; i++) {
            const floor_span *span = &inside->floors[i];
            if (span->is_in_level && span->is_reached == reached &&
                passed++ % (count / most + 1) == 0)
                arrput(*points, cell_centre(inside, x, y, span->height));
        }
    }
}

dvec3 *list_landmarks(const interior *inside)
{
    dvec3 *points = NULL;
    add_floor_points(inside, true, LANDMARK_COUNT, &points);
    add_floor_points(inside, false, points ? arrlenu(points) / 40 + 1 : LANDMARK_COUNT, &points);
    bool has_floors = points != NULL;
    const hull_vec3 ends[] = {inside->bounds.mins, inside->bounds.maxs};
    for (int corner = 0; corner < 8 && !has_floors; corner++)
        arrput(points, dvec(ends[corner & 1].x, ends[corner >> 1 & 1].y, ends[corner >> 2].z));
    return points;
}

static hull_aabb measure_floors(const interior *inside)
{
    dvec3 *points = NULL;
    add_floor_points(inside, true, SIZE_MAX, &points);
    add_floor_points(inside, false, SIZE_MAX, &points);
    if (!points || inside->kind == INTERIOR_OPEN) {
        arrfree(points);
        return inside->bounds;
    }
    dvec3 mins = points[0], maxs = points[0];
    for (size_t i = 1; i < arrlenu(points); i++) {
        mins = dvec_min(mins, points[i]);
        maxs = dvec_max(maxs, points[i]);
    }
    arrfree(points);
    return (hull_aabb){dvec_round(mins), dvec_round(maxs)};
}

bool is_reached(const interior *inside, dvec3 point)
{
    double slack = 1.5 * inside->cell_size + 8;
    int left = cell_before(inside, point, 0), bottom = cell_before(inside, point, 1);
    for (int corner = 0; corner < 4; corner++) {
        floor_range range = floors_of(inside, left + corner % 2, bottom + corner / 2);
        for (uint32_t i = range.first; i < range.end; i++) {
            if (inside->floors[i].is_reached && fabs(inside->floors[i].height - point.z) <= slack)
                return true;
        }
    }
    return false;
}

static bool is_over_reached_floor(const interior *inside, dvec3 point)
{
    dvec3 shifted = dvec_along(point, dvec(0.5, 0.5, 0), inside->cell_size);
    floor_range range =
        floors_of(inside, cell_before(inside, shifted, 0), cell_before(inside, shifted, 1));
    for (uint32_t i = range.first; i < range.end; i++) {
        const floor_span *span = &inside->floors[i];
        if (span->is_reached && point.z > span->height - inside->cell_size / 2 &&
            point.z < span->ceiling)
            return true;
    }
    return false;
}

bool is_in_level(const interior *inside, dvec3 point)
{
    const hull_world *world = inside->hull->world;
    if (inside->kind == INTERIOR_SEALED)
        return hull_place_at(world, dvec_round(point)) == HULL_PLACE_LEVEL;
    if (hull_contents_at(world, 0, dvec_round(point)) & OPAQUE_CONTENTS)
        return false;
    /* Beside a leak nothing is enclosed, but a player still gets there. */
    return inside->kind == INTERIOR_OPEN ||
           (inside->has_walkers && is_over_reached_floor(inside, point)) ||
           is_enclosed(inside, point);
}

bool faces_level(const interior *inside, dvec3 point, dvec3 normal)
{
    return is_in_level(inside, dvec_along(point, normal, 32 * inside->hull->info->tolerance));
}

interior explore_interior(const records *hull, const reach_graph *graph)
{
    hull_scene *scene = scene_on_heap(hull->model_count);
    hull_scene_add_map(scene, hull->world);

    interior inside = {.hull = hull, .scene = scene, .bounds = level_bounds(hull)};
    judge_kind(&inside);
    survey_floors(&inside);
    for (size_t i = 0; i < arrlenu(graph->nodes); i++)
        mark_floors_under(&inside, graph, dvec_from(graph->nodes[i].arrival.position));
    find_top_floors(&inside);
    inside.floor_bounds = measure_floors(&inside);
    return inside;
}
