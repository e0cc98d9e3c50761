#include "point_tree.h"

#include "base/heap.h"

#include <stdlib.h>

enum {
    LEAF_POINTS = 8,
    LEAF_AXIS = 3
};

/* Its first child is the next node. */
struct point_node {
    /* Along the axis: the first child's last point, and the second's first. */
    double low_end, high_start;
    uint32_t first, count; /* Its points. */
    uint32_t second_child;
    int axis;
};

/* Cuts at the middle of the longest side. Points are a weld distance apart, which limits the depth.
 */
static void build_node(point_tree *tree, uint32_t first, uint32_t count)
{
    size_t index = arrlenu(tree->nodes);
    struct point_node node = {-INFINITY, INFINITY, first, count, 0, LEAF_AXIS};
    arrput(tree->nodes, node);
    if (count <= LEAF_POINTS)
        return;
    tree_point *points = &tree->points[first];
    dvec3 mins = points[0].at, maxs = mins;
    for (uint32_t i = 1; i < count; i++) {
        mins = dvec_min(mins, points[i].at);
        maxs = dvec_max(maxs, points[i].at);
    }
    node.axis = dvec_main_axis(dvec_sub(maxs, mins));
    double middle = (mins.at[node.axis] + maxs.at[node.axis]) / 2;
    uint32_t low_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tree_point point = points[i];
        if (point.at.at[node.axis] > middle) {
            node.high_start = dmin(node.high_start, point.at.at[node.axis]);
            continue;
        }
        node.low_end = dmax(node.low_end, point.at.at[node.axis]);
        points[i] = points[low_count];
        points[low_count++] = point;
    }
    build_node(tree, first, low_count);
    node.second_child = (uint32_t)arrlenu(tree->nodes);
    build_node(tree, first + low_count, count - low_count);
    tree->nodes[index] = node;
}

point_tree point_tree_build(tree_point *points)
{
    point_tree tree = {points, NULL};
    build_node(&tree, 0, (uint32_t)arrlenu(points));
    return tree;
}

void point_tree_free(point_tree *tree)
{
    arrfree(tree->points);
    arrfree(tree->nodes);
}

typedef struct edge_search {
    const point_tree *tree;
    dvec3 from, along;
    double distance, length_squared;
    point_on_edge **found;
} edge_search;

static void search_leaf(const edge_search *search, const struct point_node *leaf)
{
    for (uint32_t i = leaf->first; i < leaf->first + leaf->count; i++) {
        dvec3 offset = dvec_sub(search->tree->points[i].at, search->from);
        dvec3 aside = dvec_cross(offset, search->along);
        if (dvec_dot(aside, aside) > search->distance * search->distance * search->length_squared)
            continue;
        double fraction = dvec_dot(offset, search->along) / search->length_squared;
        if (fraction > 0 && fraction < 1)
            arrput(*search->found, ((point_on_edge){fraction, search->tree->points[i].number}));
    }
}

/* From `first` to `last` is the part of the edge that comes near the node. */
static void search_node(const edge_search *search, uint32_t index, double first, double last)
{
    const struct point_node *node = &search->tree->nodes[index];
    for (; node->axis != LEAF_AXIS; node = &search->tree->nodes[index]) {
        double start = search->from.at[node->axis], slope = search->along.at[node->axis];
        double a = start + first * slope, b = start + last * slope;
        double low_limit = node->low_end + search->distance,
               high_limit = node->high_start - search->distance;
        bool meets_low = dmin(a, b) <= low_limit, meets_high = dmax(a, b) >= high_limit;
        if (meets_low && meets_high) {
            search_node(search, index + 1, a > low_limit ? (low_limit - start) / slope : first,
                        b > low_limit ? (low_limit - start) / slope : last);
            first = a < high_limit ? (high_limit - start) / slope : first;
            last = b < high_limit ? (high_limit - start) / slope : last;
        } else if (!meets_low && !meets_high) {
            return;
        }
        index = meets_high ? node->second_child : index + 1;
    }
    search_leaf(search, node);
}

static int compare_fractions(const void *left, const void *right)
{
    const point_on_edge *a = left, *b = right;
    return a->fraction != b->fraction ? (a->fraction > b->fraction) - (a->fraction < b->fraction)
                                      : (a->number > b->number) - (a->number < b->number);
}

void find_points_on_edge(const point_tree *tree, dvec3 from, dvec3 to, double distance,
                         point_on_edge **found)
{
    dvec3 along = dvec_sub(to, from);
    edge_search search = {tree, from, along, distance, dvec_dot(along, along), found};
    arrclear(*found);
    search_node(&search, 0, 0, 1);
    if (arrlenu(*found) > 1)
        qsort(*found, arrlenu(*found), sizeof **found, compare_fractions);
}
