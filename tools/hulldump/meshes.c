#include "meshes.h"

#include "geometry.h"
#include "hull_space.h"
#include "hull_voxel.h"
#include "listings.h"
#include "mapcc/base/parallel.h"
#include "palette.h"

/* A face is probed about this finely for a part that shows, but a huge one no more often. */
#define PROBE_SPACING 12.0
#define MOST_PROBES_ACROSS 24
#define SOLIDS_A_TASK 256u

typedef struct solids_work {
    const interior *inside;
    solid_mesh *parts;
} solids_work;

typedef struct cell_walk {
    const records *hull;
    plane *planes; /* Those that bound the current node. */
    polytope cell;
    bool shows_outside;
    float *edges;
} cell_walk;

static void put_point(float **numbers, dvec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        arrput(*numbers, (float)point.at[axis]);
}

static bool part_faces_level(const interior *inside, const dvec3 corners[3], dvec3 normal)
{
    dvec3 first = dvec_sub(corners[1], corners[0]), second = dvec_sub(corners[2], corners[0]);
    double longest = dmax(dvec_length(first), dvec_length(second));
    int steps = (int)dmin(1 + longest / PROBE_SPACING, MOST_PROBES_ACROSS);
    /* Each probe is set a little in from the edges, where neighbours would muddle the answer. */
    double step = 1 / (steps + 0.3), inset = 0.1 * step;
    for (int i = 0; i <= steps; i++) {
        for (int k = 0; i + k <= steps; k++) {
            dvec3 point = dvec_along(corners[0], first, inset + i * step);
            if (faces_level(inside, dvec_along(point, second, inset + k * step), normal))
                return true;
        }
    }
    return false;
}

static bool any_part_faces_level(const interior *inside, const solid_shape *shape,
                                 const solid_face *face)
{
    for (uint32_t i = 2; i < face->index_count; i++) {
        dvec3 corners[] = {face_corner(shape, face, 0), face_corner(shape, face, i - 1),
                           face_corner(shape, face, i)};
        if (part_faces_level(inside, corners, shape->sides[face->side].plane.normal))
            return true;
    }
    return false;
}

static void add_solid(solid_mesh *mesh, const interior *inside, solid_shape *shape, uint32_t solid)
{
    shape_build(shape, inside->hull, solid);
    uint32_t first_corner = (uint32_t)(arrlenu(mesh->corners) / 3);
    for (size_t i = 0; i < arrlenu(shape->corners); i++)
        put_point(&mesh->corners, shape->corners[i]);
    const hull_file_solid *stored = &inside->hull->solids[solid];
    /* A door is shown whole, even where it is drawn inside a wall. */
    bool is_whole = stored->model != 0 && stored->contents & OPAQUE_CONTENTS;
    for (size_t i = 0; i < arrlenu(shape->faces); i++) {
        const solid_face *face = &shape->faces[i];
        const uint32_t record[] = {solid, shape->sides[face->side].surface, face->index_count,
                                   is_whole || any_part_faces_level(inside, shape, face)};
        memcpy(arraddnptr(mesh->faces, 4), record, sizeof record);
        for (uint32_t k = 0; k < face->index_count; k++)
            arrput(mesh->indices, first_corner + shape->indices[face->first_index + k]);
    }
}

static void mesh_some_solids(void *context, size_t task)
{
    const solids_work *work = context;
    solid_shape shape = {0};
    uint32_t first = (uint32_t)task * SOLIDS_A_TASK;
    for (uint32_t i = first; i < first + SOLIDS_A_TASK && i < work->inside->hull->solid_count; i++)
        add_solid(&work->parts[task], work->inside, &shape, i);
    shape_free(&shape);
}

solid_mesh mesh_solids(const interior *inside)
{
    size_t task_count = inside->hull->solid_count / SOLIDS_A_TASK + 1;
    solids_work work = {inside, heap_zeros(task_count, sizeof(solid_mesh))};
    parallel_for(parallel_core_count(), task_count, mesh_some_solids, &work);
    solid_mesh whole = {0};
    for (solid_mesh *part = work.parts; part < work.parts + task_count; part++) {
        for (size_t i = 0; i < arrlenu(part->indices); i++)
            arrput(whole.indices, (uint32_t)(arrlenu(whole.corners) / 3) + part->indices[i]);
        arrappend(whole.corners, part->corners);
        arrappend(whole.faces, part->faces);
        arrfree(part->corners);
        arrfree(part->faces);
        arrfree(part->indices);
    }
    heap_free(work.parts);
    return whole;
}

float *mesh_landmarks(const interior *inside)
{
    float *numbers = NULL;
    dvec3 *points = list_landmarks(inside);
    for (size_t i = 0; i < arrlenu(points); i++)
        put_point(&numbers, points[i]);
    arrfree(points);
    return numbers;
}

float *mesh_tree_boxes(const records *hull)
{
    float *boxes = NULL;
    for (uint32_t model = 0; model < hull->model_count; model++) {
        uint8_t *depths = node_depths(hull, model);
        for (uint32_t i = 0; i < hull->models[model].node_count * HULL_NODE_WIDTH; i++) {
            uint32_t index = i / HULL_NODE_WIDTH, lane = i % HULL_NODE_WIDTH;
            const hull_file_node *node = &hull->nodes[hull->models[model].first_node + index];
            if (node->contents[lane] == 0)
                continue;
            hull_aabb box = placed_bounds(hull, model, lane_bounds(node, lane));
            put_point(&boxes, dvec_from(box.mins));
            put_point(&boxes, dvec_from(box.maxs));
            arrput(boxes, depths[index]);
            arrput(boxes, (float)model);
        }
        heap_free(depths);
    }
    return boxes;
}

static void add_cell(cell_walk *walk, uint32_t space)
{
    const polytope *cell = &walk->cell;
    if ((space == HULL_SPACE_OUTSIDE && !walk->shows_outside) ||
        polytope_build(&walk->cell, walk->planes, (uint32_t)arrlenu(walk->planes)) != POLYTOPE_OK)
        return;
    for (size_t i = 0; i < arrlenu(cell->edges); i++) {
        put_point(&walk->edges, cell->corners[cell->edges[i].corners[0]]);
        put_point(&walk->edges, cell->corners[cell->edges[i].corners[1]]);
        arrput(walk->edges, (float)space);
    }
}

static void add_cells_under(cell_walk *walk, uint32_t child)
{
    if (child & HULL_BSP_LEAF) {
        if (child != HULL_BSP_SOLID)
            add_cell(walk, child & ~HULL_BSP_LEAF);
        return;
    }
    const hull_file_bsp_node *node = &walk->hull->bsp_nodes[child];
    const hull_file_bsp_plane *split = &walk->hull->bsp_planes[node->plane];
    for (int side = 0; side < 2; side++) {
        double sign = side == 0 ? 1 : -1;
        plane bound = {dvec_scale(dvec_load(split->normal), sign), sign * split->distance};
        arrput(walk->planes, bound);
        add_cells_under(walk, node->children[side]);
        (void)arrpop(walk->planes);
    }
}

float *mesh_bsp_cells(const records *hull)
{
    hull_space outside;
    if (!hull_get_space(hull->world, HULL_SPACE_OUTSIDE, &outside))
        return NULL;
    cell_walk walk = {.hull = hull, .shows_outside = !hull_is_sealed(hull->world)};
    for (uint32_t side = 0; side < 6; side++)
        arrput(walk.planes, box_side(outside.bounds, side));
    add_cells_under(&walk, bsp_root(hull));
    polytope_free(&walk.cell);
    arrfree(walk.planes);
    return walk.edges;
}

static void add_voxel(float **faces, const interior *inside, hull_cell cell, double size)
{
    dvec3 corner = dvec(cell.x * size, cell.y * size, cell.z * size);
    for (uint32_t side = 0; side < 6; side++) {
        dvec3 way = box_side((hull_aabb){0}, side).normal;
        hull_cell next = {cell.x + (int)way.x, cell.y + (int)way.y, cell.z + (int)way.z};
        dvec3 next_centre = dvec_along(corner, dvec_add(way, dvec(0.5, 0.5, 0.5)), size);
        if (hull_voxel_filled(inside->hull->world, next) || !is_in_level(inside, next_centre))
            continue;
        put_point(faces, corner);
        arrput(*faces, (float)side);
    }
}

float *mesh_voxels(const interior *inside)
{
    const hull_world *world = inside->hull->world;
    hull_voxel_grid grid;
    if (!hull_get_voxel_grid(world, &grid))
        return NULL;
    float *faces = NULL;
    const hull_file_voxel_brick *bricks = world->sections[HULL_SECTION_VOXEL_BRICKS];
    const hull_file_voxel_mask *masks = world->sections[HULL_SECTION_VOXEL_MASKS];
    const int side = HULL_BRICK_SIDE;
    for (uint32_t i = 0; i < world->counts[HULL_SECTION_VOXEL_BRICKS]; i++) {
        const int32_t *brick = bricks[i].position;
        for (int k = 0; k < side * side * side; k++) {
            int x = k % side, y = k / side % side, z = k / (side * side);
            hull_cell cell = {brick[0] * side + x, brick[1] * side + y, brick[2] * side + z};
            if (masks[bricks[i].mask].rows[z][y] >> x & 1)
                add_voxel(&faces, inside, cell, grid.cell_size);
        }
    }
    return faces;
}
