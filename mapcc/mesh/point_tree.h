/* A k-d tree, to find the points that lie along an edge. */
#ifndef MAPCC_MESH_POINT_TREE_H
#define MAPCC_MESH_POINT_TREE_H

#include "src/base/vector.h"

typedef struct tree_point {
    dvec3 at;
    uint32_t number;
} tree_point;

/* Pointers are stb_ds arrays. */
typedef struct point_tree {
    tree_point *points;
    struct point_node *nodes;
} point_tree;

typedef struct point_on_edge {
    double fraction; /* Of the way along. */
    uint32_t number;
} point_on_edge;

/* Takes a stb_ds array of points, no two alike. */
point_tree point_tree_build(tree_point *points);
void point_tree_free(point_tree *tree);

/* Fills a stb_ds array with the points within `distance` of an edge and between its ends, in order.
 */
void find_points_on_edge(const point_tree *tree, dvec3 from, dvec3 to, double distance,
                         point_on_edge **found);

#endif
