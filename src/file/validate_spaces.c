/* The loader's checks of the BSP, the leak and the voxels. */
#include "validate.h"

/* Entities may stand anywhere, so the only limit on a number here is that it is finite. */
static bool spaces_all_finite(const float *numbers, size_t count)
{
    unsigned finite = 1;
    for (size_t i = 0; i < count; i++)
        finite &= fabsf(numbers[i]) <= FLT_MAX;
    return finite;
}

/* Breadth-first order means that children are numbered consecutively as they are met, which makes
 * the nodes one tree. The loop has no branch on the data, since the branches would be random. */
static hull_status validate_bsp_nodes(const hull_world *world)
{
    const hull_file_bsp_node *nodes = HULL_RECORDS(world, hull_file_bsp_node, BSP_NODES);
    uint32_t count = HULL_COUNT(world, BSP_NODES);
    uint32_t plane_count = HULL_COUNT(world, BSP_PLANES);
    uint32_t space_count = HULL_COUNT(world, SPACES);
    if (count > 0 && space_count == 0)
        return HULL_ERROR_BAD_SECTION;
    uint32_t index = 0, next_child = count > 0, bad_index = 0, bad_tree = 0;
    for (uint32_t depth = 0; index < next_child; depth++) {
        if (depth == HULL_MAX_BSP_DEPTH || next_child > count)
            return HULL_ERROR_BAD_TREE;
        for (uint32_t level_end = next_child; index < level_end; index++) {
            bad_index |= nodes[index].plane >= plane_count;
            for (int side = 0; side < 2; side++) {
                uint32_t child = nodes[index].children[side];
                uint32_t is_node = child < HULL_BSP_LEAF;
                bad_tree |= is_node & (child != next_child);
                bad_index |= (child >= HULL_BSP_LEAF + space_count) & (child != HULL_BSP_SOLID);
                next_child += is_node;
            }
        }
    }
    if (bad_tree || index != count)
        return HULL_ERROR_BAD_TREE;
    return bad_index ? HULL_ERROR_BAD_INDEX : HULL_OK;
}

static hull_status validate_bsp_planes(const hull_world *world)
{
    const hull_file_bsp_plane *planes = HULL_RECORDS(world, hull_file_bsp_plane, BSP_PLANES);
    unsigned sound = 1;
    for (uint32_t i = 0; i < HULL_COUNT(world, BSP_PLANES); i++) {
        const float *n = planes[i].normal;
        sound &= hull_is_unit_length(n[0], n[1], n[2]);
        sound &= fabsf(planes[i].distance) <= FLT_MAX;
    }
    return sound ? HULL_OK : HULL_ERROR_BAD_NUMBER;
}

static hull_status validate_space_records(const hull_world *world)
{
    const hull_file_space *spaces = HULL_RECORDS(world, hull_file_space, SPACES);
    uint32_t entity_count = HULL_COUNT(world, ENTITIES);
    for (uint32_t i = 0; i < HULL_COUNT(world, SPACES); i++) {
        const hull_file_space *space = &spaces[i];
        if (!hull_aabb_is_valid(hull_stored_bounds(space->mins, space->maxs)))
            return HULL_ERROR_BAD_NUMBER;
        bool first_is_sound = space->entity_count > 0 ? space->first_entity < entity_count
                                                      : space->first_entity == HULL_NONE;
        if (!first_is_sound || space->entity_count > entity_count)
            return HULL_ERROR_BAD_INDEX;
    }
    return HULL_OK;
}

static hull_status validate_leak(const hull_world *world)
{
    const hull_file_leak *leak = HULL_RECORDS(world, hull_file_leak, LEAK);
    const hull_file_trail_point *trail = HULL_RECORDS(world, hull_file_trail_point, LEAK_TRAIL);
    uint32_t point_count = HULL_COUNT(world, LEAK_TRAIL);
    if (HULL_COUNT(world, LEAK) == 0)
        return point_count == 0 ? HULL_OK : HULL_ERROR_BAD_SECTION;
    if (HULL_COUNT(world, LEAK) > 1 || point_count < 2)
        return HULL_ERROR_BAD_SECTION;
    if (leak->entity >= HULL_COUNT(world, ENTITIES))
        return HULL_ERROR_BAD_INDEX;
    bool finite = spaces_all_finite(leak->exit, 3);
    for (uint32_t i = 0; i < point_count; i++)
        finite &= spaces_all_finite(trail[i].position, 3);
    return finite ? HULL_OK : HULL_ERROR_BAD_NUMBER;
}

static hull_status validate_voxels(const hull_world *world)
{
    const hull_file_voxel_grid *grid = HULL_RECORDS(world, hull_file_voxel_grid, VOXEL_GRID);
    const hull_file_voxel_brick *bricks = HULL_RECORDS(world, hull_file_voxel_brick, VOXEL_BRICKS);
    uint32_t brick_count = HULL_COUNT(world, VOXEL_BRICKS);
    if (HULL_COUNT(world, VOXEL_GRID) != 1)
        return HULL_COUNT(world, VOXEL_GRID) == 0 && brick_count == 0 ? HULL_OK
                                                                      : HULL_ERROR_BAD_SECTION;
    if (!(grid->cell_size > 0 && grid->cell_size <= FLT_MAX))
        return HULL_ERROR_BAD_NUMBER;
    for (int axis = 0; axis < 3; axis++)
        if (grid->mins[axis] < -HULL_MAX_BAKED_CELL || grid->mins[axis] > grid->maxs[axis] ||
            grid->maxs[axis] > HULL_MAX_BAKED_CELL)
            return HULL_ERROR_BAD_NUMBER;
    for (uint32_t i = 0; i < brick_count; i++) {
        const int32_t *position = bricks[i].position;
        if (bricks[i].mask >= HULL_COUNT(world, VOXEL_MASKS) ||
            (i > 0 && hull_compare_bricks(bricks[i - 1].position, position) >= 0))
            return HULL_ERROR_BAD_INDEX;
        for (int axis = 0; axis < 3; axis++)
            if (position[axis] < hull_brick_of(grid->mins[axis]) ||
                position[axis] > hull_brick_of(grid->maxs[axis]))
                return HULL_ERROR_BAD_INDEX;
    }
    return HULL_OK;
}

HULL_COLD_IF_MINIMAL
hull_status hull_validate_spaces(const hull_world *world)
{
    hull_status status = validate_bsp_nodes(world);
    status = status != HULL_OK ? status : validate_bsp_planes(world);
    status = status != HULL_OK ? status : validate_space_records(world);
    status = status != HULL_OK ? status : validate_leak(world);
    return status != HULL_OK ? status : validate_voxels(world);
}
