/* The loader refuses a damaged BSP, leak or voxel grid. */
#include "hull_space.h"
#include "src/file/format.h"
#include "src/file/validate.h"
#include "support/baking.h"
#include "support/exercise.h"
#include "support/open_room.h"
#include "support/suite.h"

#include <string.h>

#define DAMAGE(section, record, field, value, status)                                              \
    {                                                                                              \
        HULL_SECTION_##section, offsetof(hull_file_##record, field), value,                        \
            HULL_ERROR_BAD_##status                                                                \
    }
#define NAN_BITS 0x7FC00000u

/* Each changes one word of the first record of a section. */
static const struct {
    uint32_t section, offset, value;
    hull_status status;
} damages[] = {
    DAMAGE(BSP_NODES, bsp_node, plane, 1000, INDEX),
    DAMAGE(BSP_NODES, bsp_node, children[0], 0, TREE),
    DAMAGE(BSP_NODES, bsp_node, children[1], 1000, TREE),
    DAMAGE(BSP_PLANES, bsp_plane, normal[1], NAN_BITS, NUMBER),
    DAMAGE(BSP_PLANES, bsp_plane, distance, NAN_BITS, NUMBER),
    DAMAGE(SPACES, space, maxs[2], NAN_BITS, NUMBER),
    DAMAGE(SPACES, space, first_entity, 2, INDEX),
    DAMAGE(LEAK, leak, entity, 2, INDEX),
    DAMAGE(LEAK, leak, exit[0], NAN_BITS, NUMBER),
    DAMAGE(LEAK_TRAIL, trail_point, position[2], NAN_BITS, NUMBER),
    DAMAGE(VOXEL_GRID, voxel_grid, cell_size, 0, NUMBER),
    DAMAGE(VOXEL_GRID, voxel_grid, maxs[0], HULL_MAX_BAKED_CELL + 1, NUMBER),
    DAMAGE(VOXEL_BRICKS, voxel_brick, mask, 1000, INDEX),
    DAMAGE(VOXEL_BRICKS, voxel_brick, position[2], 1, INDEX),
};

START_TEST(damaged_sections_are_refused_even_with_a_right_checksum)
{
    map_text map = begin_open_room();
    map_point_entity(&map, "light", dvec(0, 0, 0));
    test_hull hull = bake_text(map_end(&map), &(mapcc_options){.voxel_size = 16});
    map_free(&map);
    char *bytes = (char *)hull.baked.bytes;
    char *record = (char *)hull.world.sections[damages[_i].section];
    memcpy(record + damages[_i].offset, &damages[_i].value, sizeof(uint32_t));
    mend_checksum(bytes, hull.baked.size);
    ck_assert_int_eq(hull_load(&hull.world, bytes, hull.baked.size), damages[_i].status);
    test_hull_free(&hull);
}
END_TEST

START_TEST(a_tree_too_deep_or_with_an_unknown_space_is_refused)
{
    static hull_file_bsp_node chain[HULL_MAX_BSP_DEPTH + 1];
    hull_world world = {0};
    world.sections[HULL_SECTION_BSP_NODES] = chain;
    world.sections[HULL_SECTION_BSP_PLANES] = &(hull_file_bsp_plane){{0, 0, 1}, 0};
    world.sections[HULL_SECTION_SPACES] = &(hull_file_space){.first_entity = HULL_NONE};
    world.counts[HULL_SECTION_BSP_PLANES] = world.counts[HULL_SECTION_SPACES] = 1;
    for (uint32_t count = 1; count <= HULL_MAX_BSP_DEPTH + 1; count++) {
        world.counts[HULL_SECTION_BSP_NODES] = count;
        chain[count - 1] = (hull_file_bsp_node){0, {HULL_BSP_SOLID, HULL_BSP_LEAF}};
        bool fits = count <= HULL_MAX_BSP_DEPTH;
        ck_assert_int_eq(hull_validate_spaces(&world), fits ? HULL_OK : HULL_ERROR_BAD_TREE);
        chain[count - 1].children[1] = HULL_BSP_LEAF | 1;
        ck_assert_int_eq(hull_validate_spaces(&world),
                         fits ? HULL_ERROR_BAD_INDEX : HULL_ERROR_BAD_TREE);
        chain[count - 1].children[1] = count;
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite =
        suite_of("space sections",
                 (const TTest *[]){a_tree_too_deep_or_with_an_unknown_space_is_refused, NULL});
    suite_add_loop(suite, damaged_sections_are_refused_even_with_a_right_checksum,
                   sizeof damages / sizeof *damages);
    return suite;
}
