#include "locate.h"

uint32_t cell_at(const bsp_tree *tree, dvec3 point)
{
    uint32_t child = tree->root, cell = CELL_BEYOND;
    while (!(child & HULL_BSP_LEAF)) {
        plane cut = node_plane(&tree->nodes[child]);
        uint32_t side = plane_distance(&cut, point) > 0;
        cell = cell_number(child, side);
        child = tree->nodes[child].children[side];
    }
    return child == HULL_BSP_SOLID ? HULL_NONE : cell;
}

static bool is_open_under(const bsp_node *nodes, uint32_t child, dvec3 from, dvec3 to,
                          double margin)
{
    if (child & HULL_BSP_LEAF)
        return child != HULL_BSP_SOLID;
    for (uint32_t side = 0; side < 2; side++) {
        plane facing = child_plane(&nodes[child], side);
        double from_past = plane_distance(&facing, from) - margin;
        double to_past = plane_distance(&facing, to) - margin;
        if (from_past > 0 && to_past > 0)
            continue;
        dvec3 crossing = from;
        if (from_past > 0 || to_past > 0)
            crossing = dvec_along(from, dvec_sub(to, from), from_past / (from_past - to_past));
        if (!is_open_under(nodes, nodes[child].children[side], from_past > 0 ? crossing : from,
                           to_past > 0 ? crossing : to, margin))
            return false;
    }
    return true;
}

bool segment_is_open(const bsp_tree *tree, dvec3 from, dvec3 to, double margin)
{
    return is_open_under(tree->nodes, tree->root, from, to, margin);
}
