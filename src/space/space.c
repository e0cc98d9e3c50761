/* Queries of the BSP. */
#include "../file/records.h"
#include "../hull_space.h"

_Static_assert(sizeof(hull_vec3) == sizeof(hull_file_trail_point), "the trail is read in place");

static bool can_locate(const hull_world *world, hull_vec3 point)
{
    return hull_space_count(world) > 0 && hull_is_finite(point);
}

static hull_place place_of_space(const hull_world *world, uint32_t index)
{
    const hull_file_space *spaces = HULL_RECORDS(world, hull_file_space, SPACES);
    if (index == HULL_SPACE_OUTSIDE)
        return HULL_PLACE_OUTSIDE;
    return spaces[index].entity_count > 0 ? HULL_PLACE_LEVEL : HULL_PLACE_POCKET;
}

uint32_t hull_space_at(const hull_world *world, hull_vec3 point)
{
    if (!can_locate(world, point))
        return HULL_NONE;
    const hull_file_bsp_node *nodes = HULL_RECORDS(world, hull_file_bsp_node, BSP_NODES);
    const hull_file_bsp_plane *planes = HULL_RECORDS(world, hull_file_bsp_plane, BSP_PLANES);
    uint32_t child = HULL_COUNT(world, BSP_NODES) > 0 ? 0 : HULL_BSP_LEAF;
    while (!(child & HULL_BSP_LEAF)) {
        const hull_file_bsp_plane *split = &planes[nodes[child].plane];
        bool in_front = dvec_dot(dvec_load(split->normal), dvec_from(point)) > split->distance;
        child = nodes[child].children[in_front];
    }
    return child == HULL_BSP_SOLID ? HULL_NONE : child & ~HULL_BSP_LEAF;
}

hull_place hull_place_at(const hull_world *world, hull_vec3 point)
{
    if (!can_locate(world, point))
        return HULL_PLACE_UNKNOWN;
    uint32_t space = hull_space_at(world, point);
    return space == HULL_NONE ? HULL_PLACE_SOLID : place_of_space(world, space);
}

uint32_t hull_space_count(const hull_world *world)
{
    return HULL_COUNT(world, SPACES);
}

bool hull_get_space(const hull_world *world, uint32_t index, hull_space *space)
{
    if (index >= hull_space_count(world))
        return false;
    const hull_file_space *spaces = HULL_RECORDS(world, hull_file_space, SPACES);
    *space = (hull_space){
        .bounds = hull_stored_bounds(spaces[index].mins, spaces[index].maxs),
        .place = (uint32_t)place_of_space(world, index),
        .first_entity = spaces[index].first_entity,
        .entity_count = spaces[index].entity_count,
    };
    return true;
}

bool hull_is_sealed(const hull_world *world)
{
    const hull_file_info *info = HULL_RECORDS(world, hull_file_info, INFO);
    return hull_space_count(world) > 0 && info->seal == HULL_SEAL_SEALED;
}

bool hull_get_leak(const hull_world *world, hull_leak *leak)
{
    if (HULL_COUNT(world, LEAK) == 0)
        return false;
    const hull_file_leak *stored = HULL_RECORDS(world, hull_file_leak, LEAK);
    *leak = (hull_leak){
        .trail = HULL_RECORDS(world, hull_vec3, LEAK_TRAIL),
        .trail_count = HULL_COUNT(world, LEAK_TRAIL),
        .entity = stored->entity,
        .exit = dvec_round(dvec_load(stored->exit)),
    };
    return true;
}
