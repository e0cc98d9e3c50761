/* Walks of a model's tree. They work in float with a margin, and only propose solids. Each is
 * inlined into its callers, so that `visit` is too. */

/* Covers every rounding between a cast's doubles and a node's floats, which come to a few parts in
 * 2^24 of the coordinates. */
HULL_INLINE vd kernel_walk_margin(const hull_cast *cast, const kernel_motion *motion)
{
    vd reach = vd_add(vd_max(vd_abs(motion->start), vd_abs(motion->end)),
                      vd_max(vd_abs(vd_load(cast->mins.at)), vd_abs(vd_load(cast->maxs.at))));
    return vd_add(vd_mul(reach, vd_splat(0x1p-20)), vd_splat(0x1p-16));
}

/* The arrivals (common.h) at eight boxes, from when each axis of each is entered and left. */
HULL_INLINE vf kernel_arrivals(const vf enter[3], const vf minus_exit[3], vf minus_until,
                               uint32_t first_place)
{
    vf time = vf_max(vf_max(enter[0], enter[1]), vf_max(enter[2], vf_splat(HULL_FIRST_TIME)));
    vf minus_last =
        vf_max(vf_max(minus_exit[0], minus_exit[1]), vf_max(minus_exit[2], minus_until));
    return vf_arrivals(time, minus_last, first_place);
}

/* A cast as a ray, against bounds that are pushed out by its box. */
typedef struct kernel_ray {
    float per_unit[4], front[4]; /* A side at x is reached at x * per_unit - front. */
    float minus_per_unit[4], minus_back[4];
    uint32_t backward_bits;
} kernel_ray;

HULL_INLINE void kernel_ray_of(const hull_cast *cast, const kernel_motion *motion, kernel_ray *ray)
{
    vd margin = vd_add(kernel_walk_margin(cast, motion), vd_splat(cast->skin));
    vd low = vd_sub(vd_add(motion->start, vd_load(cast->mins.at)), margin);
    vd high = vd_add(vd_add(motion->start, vd_load(cast->maxs.at)), margin);
    /* A move too short for this cap is far shorter than the margin. */
    vd per_unit = vd_min(motion->per_unit, vd_splat(0x1p40));
    per_unit = vd_select(motion->backwards, vd_sub(vd_splat(0), per_unit), per_unit);
    vd_store_floats(ray->per_unit, per_unit);
    vd_store_floats(ray->front, vd_mul(vd_select(motion->backwards, low, high), per_unit));
    vd minus_per_unit = vd_sub(vd_splat(0), per_unit);
    vd_store_floats(ray->minus_per_unit, minus_per_unit);
    vd_store_floats(ray->minus_back,
                    vd_mul(vd_select(motion->backwards, high, low), minus_per_unit));
    ray->backward_bits = motion->backward_bits;
}

/* When the ray reaches each child, if it does by `limit`, as arrivals (common.h). */
HULL_INLINE vf kernel_ray_meets_node(const kernel_ray *ray, const hull_file_node *node, float limit)
{
    vf enter[3], minus_exit[3];
    HULL_UNROLL
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t front = ray->backward_bits >> axis & 1;
        enter[axis] = vf_mul_sub(vf_load(node->bounds[axis][front]), vf_splat(ray->per_unit[axis]),
                                 vf_splat(ray->front[axis]));
        minus_exit[axis] =
            vf_mul_sub(vf_load(node->bounds[axis][front ^ 1]), vf_splat(ray->minus_per_unit[axis]),
                       vf_splat(ray->minus_back[axis]));
    }
    return kernel_arrivals(enter, minus_exit, vf_splat(-hull_latest_arrival(limit)), 0);
}

/* A node with children still to visit. */
typedef struct kernel_level {
    float arrivals[HULL_NODE_WIDTH];
    float next_arrival;
    uint32_t node;
} kernel_level;

/* Nearest first, so that a hit cuts off what lies behind it. */
HULL_INLINE uint32_t kernel_walk_along(const hull_world *world, const hull_cast *cast,
                                       const kernel_motion *motion, float limit,
                                       hull_visitor *visit, void *context)
{
    const hull_file_node *nodes = HULL_RECORDS(world, hull_file_node, NODES);
    kernel_ray ray;
    kernel_ray_of(cast, motion, &ray);
    kernel_level levels[HULL_MAX_TREE_DEPTH];
    uint32_t depth = 0, tested = 1;
    uint32_t node = HULL_RECORDS(world, hull_file_model, MODELS)[cast->model].first_node;
    vf arrivals = kernel_ray_meets_node(&ray, &nodes[node], limit);
    float arrival = vf_least(arrivals);
    for (;;) {
        while (arrival > hull_latest_arrival(limit)) {
            if (depth == 0)
                return tested;
            const kernel_level *level = &levels[--depth];
            arrivals = vf_load(level->arrivals);
            arrival = level->next_arrival;
            node = level->node;
        }
        uint32_t lane = hull_place_of_arrival(arrival), child = nodes[node].children[lane];
        arrival = vf_least(vf_arrivals_after(arrivals, arrival));
        if (HULL_UNLIKELY(!(nodes[node].contents[lane] & cast->contents)))
            continue;
        if (child & HULL_CHILD_SOLID) {
            limit = visit(context, child ^ HULL_CHILD_SOLID);
            continue;
        }
        vf_store(levels[depth].arrivals, arrivals);
        levels[depth].next_arrival = arrival;
        levels[depth].node = node;
        depth += arrival < HULL_NOT_REACHED;
        node = child;
        arrivals = kernel_ray_meets_node(&ray, &nodes[node], limit);
        arrival = vf_least(arrivals);
        tested++;
    }
}

/* In no order: for a move so short that a hit would cut little off. It takes no skin, since only
 * what is really touched can block. */
HULL_INLINE uint32_t kernel_walk_around(const hull_world *world, const hull_cast *cast,
                                        const kernel_motion *motion, hull_visitor *visit,
                                        void *context)
{
    /* A huge box must stay within what a float holds. */
    vd margin = kernel_walk_margin(cast, motion), far = vd_splat(0x1p100),
       near = vd_splat(-0x1p100);
    float low[4], high[4];
    vd_store_floats(
        low, vd_min(vd_max(vd_sub(vd_add(vd_min(motion->start, motion->end), motion->mins), margin),
                           near),
                    far));
    vd_store_floats(
        high,
        vd_min(
            vd_max(vd_add(vd_add(vd_max(motion->start, motion->end), motion->maxs), margin), near),
            far));
    uint32_t stack[HULL_WALK_STACK], waiting = 0, tested = 0;
    stack[waiting++] = HULL_RECORDS(world, hull_file_model, MODELS)[cast->model].first_node;
    while (waiting > 0) {
        uint32_t child = stack[--waiting];
        if (child & HULL_CHILD_SOLID) {
            if (visit(context, child ^ HULL_CHILD_SOLID) < 0)
                break;
            continue;
        }
        const hull_file_node *node = &HULL_RECORDS(world, hull_file_node, NODES)[child];
        vf gaps[3];
        HULL_UNROLL
        for (int axis = 0; axis < 3; axis++)
            gaps[axis] = vf_max(vf_sub(vf_load(node->bounds[axis][0]), vf_splat(high[axis])),
                                vf_sub(vf_splat(low[axis]), vf_load(node->bounds[axis][1])));
        vf gap = vf_max(vf_max(gaps[0], gaps[1]), gaps[2]);
        for (uint32_t bits = vf_wanted_bits(gap, vf_splat(0), node->contents, cast->contents); bits;
             bits &= bits - 1)
            stack[waiting++] = node->children[hull_lowest_bit(bits)];
        tested++;
    }
    return tested;
}

/* Whether the box around the whole move is not much bigger than the shape's own. A huge shape
 * counts as well: a ray's floats could overflow on it. */
HULL_INLINE bool kernel_move_is_short(const hull_cast *cast, const kernel_motion *motion)
{
    vd mins = vd_load(cast->mins.at), maxs = vd_load(cast->maxs.at);
    vd allowed = vd_add(vd_sub(maxs, mins), vd_splat(16));
    vd reach = vd_max(vd_max(vd_abs(mins), vd_abs(maxs)), vd_abs(motion->start));
    return vd_bits(vd_less(allowed, vd_abs(motion->move))) == 0 ||
           vd_bits(vd_less(vd_splat(0x1p40), reach)) != 0;
}

HULL_NOINLINE uint32_t kernel_walk_tree(const hull_world *world, const hull_cast *cast, float limit,
                                        hull_visitor *visit, void *context)
{
    kernel_motion motion = kernel_motion_of(cast);
    return kernel_move_is_short(cast, &motion)
               ? kernel_walk_around(world, cast, &motion, visit, context)
               : kernel_walk_along(world, cast, &motion, limit, visit, context);
}
