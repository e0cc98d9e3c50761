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

/* A cast as a ray, against bounds that are pushed out by its box. */
typedef struct kernel_ray {
    float per_unit[4], front[4], back[4]; /* A side at x is reached at x * per_unit - front. */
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
    vd_store_floats(ray->back, vd_mul(vd_select(motion->backwards, high, low), per_unit));
    ray->backward_bits = motion->backward_bits;
}

/* The children that the ray reaches by `limit`, and when it reaches each. */
HULL_INLINE uint32_t kernel_ray_meets_node(const kernel_ray *ray, const hull_file_node *node,
                                           float limit, uint32_t contents, vf *times)
{
    vf enter[3], exit[3];
    HULL_UNROLL
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t front = ray->backward_bits >> axis & 1;
        vf per_unit = vf_splat(ray->per_unit[axis]);
        enter[axis] =
            vf_mul_sub(vf_load(node->bounds[axis][front]), per_unit, vf_splat(ray->front[axis]));
        exit[axis] =
            vf_mul_sub(vf_load(node->bounds[axis][front ^ 1]), per_unit, vf_splat(ray->back[axis]));
    }
    *times = vf_max(vf_max(enter[0], enter[1]), vf_max(enter[2], vf_splat(0)));
    vf last = vf_min(vf_min(exit[0], exit[1]), vf_min(exit[2], vf_splat(limit)));
    return vf_wanted_bits(*times, last, node->contents, contents);
}

typedef struct kernel_waiting {
    uint32_t child;
    float time;
} kernel_waiting;

/* Nearest first, so that a hit cuts off what lies behind it. */
HULL_INLINE uint32_t kernel_walk_along(const hull_world *world, const hull_cast *cast,
                                       const kernel_motion *motion, float limit,
                                       hull_visitor *visit, void *context)
{
    const hull_file_node *nodes = HULL_RECORDS(world, hull_file_node, NODES);
    kernel_ray ray;
    kernel_ray_of(cast, motion, &ray);
    kernel_waiting stack[HULL_WALK_STACK];
    uint32_t waiting = 0, tested = 0;
    uint32_t child = HULL_RECORDS(world, hull_file_model, MODELS)[cast->model].first_node;
    for (;;) {
        if (child & HULL_CHILD_SOLID) {
            limit = visit(context, child ^ HULL_CHILD_SOLID);
        } else {
            const hull_file_node *node = &nodes[child];
            vf lanes;
            uint32_t bits = kernel_ray_meets_node(&ray, node, limit, cast->contents, &lanes);
            tested++;
            if (bits) {
                uint32_t lane = hull_lowest_bit(bits);
                child = node->children[lane];
                bits &= bits - 1;
                if (!bits)
                    continue;
                float times[HULL_NODE_WIDTH];
                vf_store(times, lanes);
                uint32_t first = waiting;
                stack[waiting++] = (kernel_waiting){child, times[lane]};
                do {
                    lane = hull_lowest_bit(bits);
                    uint32_t at = waiting++;
                    for (; at > first && stack[at - 1].time < times[lane]; at--)
                        stack[at] = stack[at - 1];
                    stack[at] = (kernel_waiting){node->children[lane], times[lane]};
                    bits &= bits - 1;
                } while (bits);
                child = stack[--waiting].child;
                continue;
            }
        }
        do {
            if (waiting == 0)
                return tested;
        } while (stack[--waiting].time > limit);
        child = stack[waiting].child;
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

HULL_APART uint32_t kernel_walk_tree(const hull_world *world, const hull_cast *cast, float limit,
                                     hull_visitor *visit, void *context)
{
    kernel_motion motion = kernel_motion_of(cast);
    return kernel_move_is_short(cast, &motion)
               ? kernel_walk_around(world, cast, &motion, visit, context)
               : kernel_walk_along(world, cast, &motion, limit, visit, context);
}
