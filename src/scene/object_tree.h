/* A dynamic AABB tree: binary, and kept balanced and tight as leaves come and go.
 *
 * It holds no pointers: nodes and leaves are numbers, and the arrays are the scene's. */
#ifndef HULL_OBJECT_TREE_H
#define HULL_OBJECT_TREE_H

#include "../base/vector.h"

/* A child with this bit is a leaf's number; without it, a node's. */
#define HULL_TREE_LEAF 0x80000000u

/* Siblings may differ in height by this much. More lets the boxes fit better, and makes the worst
 * tree deeper: with 3, one of HULL_SCENE_MAX_OBJECTS leaves is at most 50 high. */
#define HULL_TREE_SLACK 3u
#define HULL_TREE_STACK 64u

/* A subtree, as its parent sees it. */
typedef struct hull_branch {
    hull_aabb bounds;
    uint32_t contents; /* Of everything in it. */
    uint32_t child;    /* HULL_NONE at the root of an empty tree. */
} hull_branch;

/* All that a search reads, in one cache line. */
typedef struct hull_fork {
    hull_branch branches[2];
} hull_fork;

/* What only changes need, of the node and of the leaf with one number. */
typedef struct hull_tree_links {
    uint32_t node_parent; /* In a free node, the next free one. */
    uint32_t node_height;
    uint32_t leaf_parent;
} hull_tree_links;

/* A view for making changes. Several roots may share the nodes; n leaves need fewer than n. */
typedef struct hull_object_tree {
    hull_branch *root;
    hull_fork *nodes;
    hull_tree_links *links;
    uint32_t *first_free_node;
} hull_object_tree;

static inline float lesser_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater_float(float a, float b)
{
    return a > b ? a : b;
}

static inline hull_aabb joined_bounds(const hull_aabb *a, const hull_aabb *b)
{
    return (hull_aabb){{lesser_float(a->mins.x, b->mins.x), lesser_float(a->mins.y, b->mins.y),
                        lesser_float(a->mins.z, b->mins.z)},
                       {greater_float(a->maxs.x, b->maxs.x), greater_float(a->maxs.y, b->maxs.y),
                        greater_float(a->maxs.z, b->maxs.z)}};
}

void hull_tree_insert(const hull_object_tree *tree, uint32_t leaf, hull_aabb bounds,
                      uint32_t contents);
void hull_tree_remove(const hull_object_tree *tree, uint32_t leaf);
hull_aabb hull_tree_leaf_bounds(const hull_object_tree *tree, uint32_t leaf);

#endif
