#include "pack.h"

#include "base/heap.h"
#include "base/intern.h"

packed_tree pack_tree(const bsp_tree *tree, const uint32_t *space_of_cell)
{
    packed_tree packed = {0};
    size_t count = arrlenu(tree->nodes);
    if (count == 0)
        return packed;
    intern_table planes = {.record_size = sizeof(hull_file_bsp_plane)};
    arrsetlen(packed.nodes, count);

    /* Until its turn comes, a packed node's plane is its index in the tree. */
    uint32_t queued = 1;
    packed.nodes[0].plane = tree->root;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = packed.nodes[i].plane;
        packed.nodes[i].plane = intern_add(&planes, &tree->nodes[index].split, planes.record_size);
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t child = tree->nodes[index].children[side];
            if (child == BSP_OPEN) {
                child = HULL_BSP_LEAF | space_of_cell[cell_number(index, side)];
            } else if (child != HULL_BSP_SOLID) {
                packed.nodes[queued].plane = child;
                child = queued++;
            }
            packed.nodes[i].children[side] = child;
        }
    }
    packed.planes = (hull_file_bsp_plane *)intern_finish(&planes);
    packed.plane_count = planes.count;
    return packed;
}
