/* Walks of a model's 8-wide AABB tree. */

/* Covers every rounding between the move's doubles and a node's floats, which come to a few parts
 * in 2^24 of the coordinates. */
HULL_INLINE vd kernel_tree_margin(const kernel_motion *motion, double distance)
{
    return vd_add(vd_mul(kernel_reach(motion), vd_splat(0x1p-20)), vd_splat(distance + 0x1p-16));
}

HULL_INLINE uint32_t kernel_root(const kernel_walk *walk)
{
    return HULL_RECORDS(walk->world, hull_file_model, MODELS)[walk->model].first_node;
}

/* The move as a ray, against bounds that are pushed out by its box. */
typedef struct kernel_ray {
    /* A side at x is reached at x * per_unit - front, and left at x * per_unit - back. */
    float per_unit[4], front[4], back[4];
    uint32_t backward_bits;
} kernel_ray;

HULL_INLINE void kernel_set_ray(kernel_ray *ray, const kernel_walk *walk)
{
    const kernel_motion *motion = &walk->motion;
    vd margin = kernel_tree_margin(motion, walk->skin);
    vd low = vd_sub(vd_add(motion->start, motion->mins), margin);
    vd high = vd_add(vd_add(motion->start, motion->maxs), margin);
    /* A move too short for this cap is far shorter than the margin. */
    vd per_unit = vd_min(motion->per_unit, vd_splat(0x1p40));
    per_unit = vd_select(motion->backwards, vd_sub(vd_splat(0), per_unit), per_unit);
    vd_store_floats(ray->per_unit, per_unit);
    vd_store_floats(ray->front, vd_mul(vd_select(motion->backwards, low, high), per_unit));
    vd_store_floats(ray->back, vd_mul(vd_select(motion->backwards, high, low), per_unit));
    ray->backward_bits = motion->backward_bits;
}

/* The ray ends at `limit`. */
HULL_INLINE kernel_times kernel_times_in_node(const kernel_ray *ray, const hull_file_node *node,
                                              float limit)
{
    HULL_PREFETCH(node->children);
    vf enter[3], exit[3];
    HULL_UNROLL
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t front = ray->backward_bits >> axis & 1;
        enter[axis] = vf_mul_sub(vf_load(node->bounds[axis][front]), vf_splat(ray->per_unit[axis]),
                                 vf_splat(ray->front[axis]));
        exit[axis] = vf_mul_sub(vf_load(node->bounds[axis][front ^ 1]),
                                vf_splat(ray->per_unit[axis]), vf_splat(ray->back[axis]));
    }
    return kernel_times_of_boxes(enter, exit, vf_splat(hull_last_key(limit)));
}

HULL_INLINE vf kernel_ray_meets_node(const kernel_ray *ray, const hull_file_node *node, float limit)
{
    return kernel_entry_keys(kernel_times_in_node(ray, node, limit), kernel_first_places());
}

/* A node with children still to visit. */
typedef struct kernel_level {
    _Alignas(32) float keys[HULL_NODE_WIDTH];
    float next_key;
    uint32_t node;
} kernel_level;

HULL_INLINE void kernel_prefetch_child(const kernel_walk *walk, uint32_t child)
{
    if (child & HULL_PACKED)
        kernel_prefetch_pack(solid_pack(walk->world, child & ~HULL_CHILD_SOLID));
}

/* Nearest first, so that a hit cuts off what lies behind it. */
HULL_INLINE uint32_t kernel_walk_along(const kernel_walk *walk, float limit, hull_visitor *visit,
                                       void *context)
{
    const hull_file_node *nodes = HULL_RECORDS(walk->world, hull_file_node, NODES);
    kernel_ray ray;
    kernel_set_ray(&ray, walk);
    kernel_level levels[HULL_MAX_TREE_DEPTH];
    uint32_t depth = 0, tested = 1;
    uint32_t node = kernel_root(walk);
    vf keys = kernel_ray_meets_node(&ray, &nodes[node], limit);
    float key = vf_soonest(keys);
    for (;;) {
        while (key > hull_last_key(limit)) {
            if (depth == 0)
                return tested;
            const kernel_level *level = &levels[--depth];
            keys = vf_load(level->keys);
            key = level->next_key;
            node = level->node;
        }
        uint32_t lane = hull_place_of_key(key), child = nodes[node].children[lane];
        key = vf_soonest(kernel_keys_after(keys, key));
        if (HULL_UNLIKELY(!(nodes[node].contents[lane] & walk->contents)))
            continue;
        if (child & HULL_CHILD_SOLID) {
            kernel_prefetch_child(walk, child);
            kernel_prefetch_child(walk, nodes[node].children[hull_place_of_key(key)]);
            limit = visit(context, child ^ HULL_CHILD_SOLID);
            continue;
        }
        HULL_ASSERT(depth < HULL_MAX_TREE_DEPTH);
        vf_store(levels[depth].keys, keys);
        levels[depth].next_key = key;
        levels[depth].node = node;
        depth += key < HULL_NOT_REACHED;
        node = child;
        keys = kernel_ray_meets_node(&ray, &nodes[node], limit);
        key = vf_soonest(keys);
        tested++;
    }
}

/* A bit for each child of a node that has wanted contents, and that the probe may meet. */
typedef uint32_t kernel_node_test(const void *probe, const hull_file_node *node, uint32_t wanted);

HULL_INLINE uint32_t kernel_walk_in_any_order(const kernel_walk *walk, kernel_node_test *test,
                                              const void *probe, hull_visitor *visit, void *context)
{
    const hull_file_node *nodes = HULL_RECORDS(walk->world, hull_file_node, NODES);
    uint32_t stack[HULL_WALK_STACK], waiting = 0, tested = 0;
    for (uint32_t child = kernel_root(walk);;) {
        uint32_t bits = 0;
        if (!(child & HULL_CHILD_SOLID)) {
            bits = test(probe, &nodes[child], walk->contents);
            tested++;
        } else if (visit(context, child ^ HULL_CHILD_SOLID) < 0) {
            return tested;
        }
        if (bits == 0) {
            if (waiting == 0)
                return tested;
            child = stack[--waiting];
            continue;
        }
        const uint32_t *children = nodes[child].children;
        child = children[hull_lowest_bit(bits)];
        kernel_prefetch_child(walk, child);
        while (bits &= bits - 1) {
            stack[waiting] = children[hull_lowest_bit(bits)];
            kernel_prefetch_child(walk, stack[waiting++]);
        }
        HULL_ASSERT(waiting <= HULL_WALK_STACK);
    }
}

HULL_INLINE uint32_t kernel_children_on_ray(const void *ray, const hull_file_node *node,
                                            uint32_t wanted)
{
    kernel_times times = kernel_times_in_node(ray, node, 1);
    return vf_wanted_bits(times.enter, times.exit, node->contents, wanted);
}

/* For a long move that ends at any contact. */
HULL_INLINE uint32_t kernel_walk_through(const kernel_walk *walk, hull_visitor *visit,
                                         void *context)
{
    kernel_ray ray;
    kernel_set_ray(&ray, walk);
    return kernel_walk_in_any_order(walk, kernel_children_on_ray, &ray, visit, context);
}

/* The box around a whole move. */
typedef struct kernel_region {
    float low[4], high[4];
} kernel_region;

HULL_INLINE uint32_t kernel_children_in_region(const void *probe, const hull_file_node *node,
                                               uint32_t wanted)
{
    const kernel_region *region = probe;
    vf gaps[3];
    HULL_UNROLL
    for (int axis = 0; axis < 3; axis++)
        gaps[axis] = vf_max(vf_sub(vf_load(node->bounds[axis][0]), vf_splat(region->high[axis])),
                            vf_sub(vf_splat(region->low[axis]), vf_load(node->bounds[axis][1])));
    vf gap = vf_max(vf_max(gaps[0], gaps[1]), gaps[2]);
    return vf_wanted_bits(gap, vf_splat(0), node->contents, wanted);
}

/* For a move so short that a hit would cut little off. */
HULL_INLINE uint32_t kernel_walk_around(const kernel_walk *walk, hull_visitor *visit, void *context)
{
    const kernel_motion *motion = &walk->motion;
    vd margin = kernel_tree_margin(motion, walk->near);
    vd lowest = vd_sub(vd_add(vd_min(motion->start, motion->end), motion->mins), margin);
    vd highest = vd_add(vd_add(vd_max(motion->start, motion->end), motion->maxs), margin);
    /* A huge box must stay within what a float holds. */
    const vd least = vd_splat(-0x1p100), most = vd_splat(0x1p100);
    kernel_region region;
    vd_store_floats(region.low, vd_min(vd_max(lowest, least), most));
    vd_store_floats(region.high, vd_min(vd_max(highest, least), most));
    return kernel_walk_in_any_order(walk, kernel_children_in_region, &region, visit, context);
}

/* Whether the box around the whole move is at most twice the shape's own and 16 units more. A huge
 * shape counts as well: a ray's floats could overflow on it. */
HULL_INLINE bool kernel_move_is_short(const kernel_motion *motion)
{
    vd allowed = vd_add(vd_sub(motion->maxs, motion->mins), vd_splat(16));
    vd reach = vd_max(vd_max(vd_abs(motion->mins), vd_abs(motion->maxs)), vd_abs(motion->start));
    return vd_bits(vd_less(allowed, vd_abs(motion->move))) == 0 ||
           vd_bits(vd_less(vd_splat(0x1p40), reach)) != 0;
}

/* Offers each leaf once. Returns the number of nodes tested. */
HULL_NOINLINE uint32_t kernel_walk_tree(const kernel_walk *walk, float limit, hull_visitor *visit,
                                        void *context)
{
    return kernel_move_is_short(&walk->motion) ? kernel_walk_around(walk, visit, context)
                                               : kernel_walk_along(walk, limit, visit, context);
}
