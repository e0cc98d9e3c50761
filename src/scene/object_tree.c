/* A leaf goes where it adds the least surface area, found by branch and bound (Bittner, Hapala and
 * Havran 2013). On the way back up, each node takes the rotation that saves the most area (Kensler
 * 2008) among those that keep it balanced. */
#include "object_tree.h"

static inline float half_area_of(hull_aabb box)
{
    float x = box.maxs.x - box.mins.x, y = box.maxs.y - box.mins.y, z = box.maxs.z - box.mins.z;
    return x * y + y * z + z * x;
}

static uint32_t height_of(const hull_object_tree *tree, uint32_t child)
{
    return child & HULL_TREE_LEAF ? 0 : tree->links[child].node_height;
}

static uint32_t height_above(uint32_t a, uint32_t b)
{
    return 1 + (a > b ? a : b);
}

static bool heights_within(uint32_t a, uint32_t b, uint32_t difference)
{
    return a <= b + difference && b <= a + difference;
}

static uint32_t *parent_link(const hull_object_tree *tree, uint32_t child)
{
    hull_tree_links *links = &tree->links[child & ~HULL_TREE_LEAF];
    return child & HULL_TREE_LEAF ? &links->leaf_parent : &links->node_parent;
}

static hull_branch *branch_to(const hull_object_tree *tree, uint32_t child)
{
    uint32_t parent = *parent_link(tree, child);
    if (parent == HULL_NONE)
        return tree->root;
    hull_branch *branches = tree->nodes[parent].branches;
    return &branches[branches[1].child == child];
}

/* Brings what is known of a node up to date with its children. */
static void refit_node(const hull_object_tree *tree, uint32_t node)
{
    const hull_branch *below = tree->nodes[node].branches;
    hull_branch *branch = branch_to(tree, node);
    branch->bounds = joined_bounds(&below[0].bounds, &below[1].bounds);
    branch->contents = below[0].contents | below[1].contents;
    tree->links[node].node_height =
        height_above(height_of(tree, below[0].child), height_of(tree, below[1].child));
}

/* Exchanges one child of `node` with a child of the other. */
static void swap_with_nephew(const hull_object_tree *tree, uint32_t node, int side, int nephew_side)
{
    hull_branch *uncle = &tree->nodes[node].branches[side];
    uint32_t sibling = tree->nodes[node].branches[!side].child;
    hull_branch *nephew = &tree->nodes[sibling].branches[nephew_side];
    hull_branch lowered = *uncle;
    *uncle = *nephew;
    *nephew = lowered;
    *parent_link(tree, uncle->child) = node;
    *parent_link(tree, nephew->child) = sibling;
    refit_node(tree, sibling);
}

/* One child's height has changed by at most one. Some choice then leaves this node balanced and
 * changes its own height by at most one, which is what its parent relies on in turn. */
static void rotate_node(const hull_object_tree *tree, uint32_t node)
{
    const hull_branch *below = tree->nodes[node].branches;
    uint32_t heights[2] = {height_of(tree, below[0].child), height_of(tree, below[1].child)};
    float best_growth = heights_within(heights[0], heights[1], HULL_TREE_SLACK) ? 0 : FLT_MAX;
    int best = -1;
    for (int choice = 0; choice < 4; choice++) {
        int side = choice >> 1, nephew_side = choice & 1;
        const hull_branch *sibling = &below[!side];
        if (sibling->child & HULL_TREE_LEAF)
            continue;
        const hull_branch *nephews = tree->nodes[sibling->child].branches;
        const hull_branch *stays = &nephews[!nephew_side];
        float growth = half_area_of(joined_bounds(&below[side].bounds, &stays->bounds)) -
                       half_area_of(sibling->bounds);
        if (growth >= best_growth)
            continue;
        uint32_t staying = height_of(tree, stays->child);
        uint32_t raised = height_of(tree, nephews[nephew_side].child);
        uint32_t rebuilt = height_above(heights[side], staying);
        if (heights_within(heights[side], staying, HULL_TREE_SLACK) &&
            heights_within(raised, rebuilt, HULL_TREE_SLACK) &&
            heights_within(height_above(raised, rebuilt), tree->links[node].node_height, 1)) {
            best_growth = growth;
            best = choice;
        }
    }
    if (best >= 0)
        swap_with_nephew(tree, node, best >> 1, best & 1);
}

static void repair_upwards(const hull_object_tree *tree, uint32_t node)
{
    for (; node != HULL_NONE; node = tree->links[node].node_parent) {
        rotate_node(tree, node);
        refit_node(tree, node);
    }
}

typedef struct sibling_choice {
    uint32_t child;
    float joined_area; /* Of the node that would pair it with the leaf. */
    float growth_above;
    float growth; /* Of itself and all above it, if the leaf went inside it. */
} sibling_choice;

static sibling_choice weigh_sibling(const hull_branch *branch, const hull_aabb *bounds,
                                    float growth_above)
{
    float joined = half_area_of(joined_bounds(&branch->bounds, bounds));
    return (sibling_choice){branch->child, joined, growth_above,
                            growth_above + (joined - half_area_of(branch->bounds))};
}

static uint32_t find_sibling(const hull_object_tree *tree, const hull_aabb *bounds)
{
    /* The most nodes that are tried. Among objects piled in one spot nothing can be ruled out, and
     * any place is as good as the next. */
    enum {
        MOST_TRIED = 128
    };
    sibling_choice stack[HULL_TREE_STACK];
    uint32_t count = 0, best = HULL_NONE;
    float least_cost = FLT_MAX, own_area = half_area_of(*bounds);
    stack[count++] = weigh_sibling(tree->root, bounds, 0);
    for (uint32_t steps = 0; count > 0 && steps < MOST_TRIED; steps++) {
        sibling_choice choice = stack[--count];
        float cost = choice.growth_above + choice.joined_area;
        if (cost < least_cost && height_of(tree, choice.child) <= HULL_TREE_SLACK) {
            least_cost = cost;
            best = choice.child;
        }
        if ((choice.child & HULL_TREE_LEAF) || choice.growth + own_area >= least_cost)
            continue;
        const hull_branch *below = tree->nodes[choice.child].branches;
        sibling_choice a = weigh_sibling(&below[0], bounds, choice.growth);
        sibling_choice b = weigh_sibling(&below[1], bounds, choice.growth);
        bool a_first = a.growth != b.growth ? a.growth < b.growth : a.joined_area < b.joined_area;
        stack[count++] = a_first ? b : a;
        stack[count++] = a_first ? a : b;
    }
    return best;
}

void hull_tree_insert(const hull_object_tree *tree, uint32_t leaf, hull_aabb bounds,
                      uint32_t contents)
{
    hull_branch added = {bounds, contents, leaf | HULL_TREE_LEAF};
    if (tree->root->child == HULL_NONE) {
        *tree->root = added;
        tree->links[leaf].leaf_parent = HULL_NONE;
        return;
    }
    uint32_t sibling = find_sibling(tree, &bounds);
    uint32_t parent = *parent_link(tree, sibling);
    uint32_t node = *tree->first_free_node;
    *tree->first_free_node = tree->links[node].node_parent;

    hull_branch *place = branch_to(tree, sibling);
    tree->nodes[node] = (hull_fork){{*place, added}};
    place->child = node;
    tree->links[node].node_parent = parent;
    tree->links[node].node_height = height_of(tree, sibling);
    *parent_link(tree, sibling) = node;
    tree->links[leaf].leaf_parent = node;
    repair_upwards(tree, node);
}

void hull_tree_remove(const hull_object_tree *tree, uint32_t leaf)
{
    uint32_t node = tree->links[leaf].leaf_parent;
    if (node == HULL_NONE) {
        *tree->root = (hull_branch){.child = HULL_NONE};
        return;
    }
    const hull_branch *below = tree->nodes[node].branches;
    hull_branch sibling = below[below[0].child == (leaf | HULL_TREE_LEAF)];
    uint32_t parent = tree->links[node].node_parent;
    *branch_to(tree, node) = sibling;
    *parent_link(tree, sibling.child) = parent;
    tree->links[node].node_parent = *tree->first_free_node;
    *tree->first_free_node = node;
    repair_upwards(tree, parent);
}

hull_aabb hull_tree_leaf_bounds(const hull_object_tree *tree, uint32_t leaf)
{
    return branch_to(tree, leaf | HULL_TREE_LEAF)->bounds;
}
