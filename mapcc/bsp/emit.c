#include "emit.h"

#include "base/heap.h"
#include "base/intern.h"

emitted_tree emit_tree(const bsp_tree *tree, const uint32_t *space_of_cell)
{
    emitted_tree emitted = {0};
    size_t count = arrlenu(tree->nodes);
    if (count == 0)
        return emitted;
    intern_table planes = {.record_size = sizeof(hull_file_bsp_plane)};
    arrsetlen(emitted.nodes, count);

    /* The output is its own queue: until its turn comes, a node's `plane` is its index in the tree.
     */
    uint32_t queued = 1;
    emitted.nodes[0].plane = tree->root;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = emitted.nodes[i].plane;
        emitted.nodes[i].plane = intern_add(&planes, &tree->nodes[index].split, planes.record_size);
        for (uint32_t side = 0; side < 2; side++) {
            uint32_t child = tree->nodes[index].children[side];
            if (child == BSP_OPEN) {
                child = HULL_BSP_LEAF | space_of_cell[cell_number(index, side)];
            } else if (child != HULL_BSP_SOLID) {
                emitted.nodes[queued].plane = child;
                child = queued++;
            }
            emitted.nodes[i].children[side] = child;
        }
    }
    emitted.planes = (hull_file_bsp_plane *)intern_finish(&planes);
    emitted.plane_count = planes.count;
    return emitted;
}
