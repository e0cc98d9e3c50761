/* Joins a model's broad phase to the narrow phase, and that to the collector. */

typedef struct kernel_search {
    kernel_walk walk;
    const hull_pair *pair;
    hull_collector *collector;
    hull_closest *closest; /* The collector, if it is one of these. */
    bool must_ask;         /* A solid's contents do not settle whether it is wanted. */
    uint32_t solids_tried;
    kernel_sieve sieve; /* Set at the first pack. */
} kernel_search;

/* Which narrow phase suits the sweep. The vector tests of shapes take no care of thin ones, nor of
 * rounding along the axes. */
HULL_INLINE hull_proxy_kind kernel_kind_of(const hull_sweep *sweep)
{
    bool is_ordinary = !sweep->thin_shape && sweep->exact_axes == HULL_ALL_AXES;
    return is_ordinary || sweep_is_line(sweep) ? sweep->shape->kind : HULL_PROXY_OTHER;
}

HULL_INLINE void kernel_motion_of_sweep(kernel_motion *motion, const hull_sweep *sweep)
{
    kernel_set_motion(motion, kernel_load(&sweep->start), kernel_load(&sweep->end),
                      kernel_load(&sweep->shape->mins), kernel_load(&sweep->shape->maxs));
}

/* hull_collide_solid for a brush, by a quicker way where there is one. One that cannot stop the
 * shape by `limit` may be passed over. */
HULL_INLINE bool kernel_collide(const hull_pair *pair, const kernel_motion *motion,
                                hull_proxy_kind kind, uint32_t solid, double limit,
                                hull_contact *contact)
{
    const hull_sweep *sweep = pair->sweep;
    const hull_world *world = pair->instance->world;
    const hull_file_solid *record = solid_record(world, solid);
    const kernel_brush brush = {world, record, solid, dmax(record->touch, sweep->least_touch)};
    if (kind == HULL_PROXY_POINT)
        return kernel_line_meets_brush(sweep, motion, &brush, limit, contact);
    if (kind == HULL_PROXY_ALIGNED_BOX)
        return kernel_box_meets_brush(sweep, motion, &brush, limit, contact);
#ifndef HULL_MINIMAL
    if (kind == HULL_PROXY_ALIGNED_ROUND)
        return kernel_round_meets_brush(sweep, motion, &brush, limit, contact);
    if (sweep->shape->arm_count == 3 && !sweep->thin_shape) {
        hull_convex convex;
        hull_convex_of_solid(&convex, world, solid, sweep->least_touch);
        return kernel_turned_box_meets(sweep, &convex, limit, contact);
    }
#endif
    return hull_collide_solid(sweep, world, solid, contact);
}

HULL_INLINE bool kernel_filter_passes(const kernel_search *search, uint32_t solid)
{
    return !HULL_UNLIKELY(search->must_ask) ||
           (HULL_WANT(hull_pair_response(search->pair, solid)) & search->pair->cast->wanted);
}

/* Tests the triangles of a pack that pass the sieve, nearest first. */
HULL_NOINLINE float kernel_visit_pack(kernel_search *search, uint32_t leaf)
{
    hull_collector *collector = search->collector;
    const hull_file_pack *pack = solid_pack(search->walk.world, leaf);
    kernel_prefetch_pack(pack);
    if (!(pack->contents & search->walk.contents))
        return collector->limit;
    if (search->sieve.kind == kernel_sieve_unset)
        kernel_set_sieve(&search->sieve, &search->walk.motion, search->pair->sweep);
    vf keys = kernel_sift_pack(&search->sieve, pack, collector->limit);
    float key = vf_soonest(keys);
    while (key <= hull_last_key(collector->limit)) {
        uint32_t lane = hull_place_of_key(key);
        if (lane < pack->count && kernel_filter_passes(search, leaf + lane))
            hull_test_triangle(search->pair, leaf + lane, collector);
        key = vf_soonest(kernel_keys_after(keys, key));
    }
    return collector->limit;
}

/* Tests one leaf that the broad phase offers. `closest` is the collector if it is known to be one
 * of those, which is then spared a call; or else NULL. */
HULL_INLINE float kernel_visit(kernel_search *search, hull_proxy_kind kind, hull_closest *closest,
                               uint32_t solid)
{
    const hull_pair *pair = search->pair;
    hull_collector *collector = search->collector;
    if (solid & HULL_PACKED)
        return kernel_visit_pack(search, solid);
    const hull_file_solid *record = solid_record(search->walk.world, solid);
    if (!(record->contents & search->walk.contents) || !kernel_filter_passes(search, solid))
        return collector->limit;
    if (HULL_UNLIKELY(record->kind == HULL_SOLID_TRIANGLE)) {
        hull_test_triangle(pair, solid, collector);
        return collector->limit;
    }
    /* A stop a little past the limit may still round to it, and win the tie. */
    double limit = hull_last_key(collector->limit);
    hull_contact own,
        *contact = closest || collector->next_contact ? collector->next_contact : &own;
    if (kernel_collide(pair, &search->walk.motion, kind, solid, limit, contact) &&
        collector_accepts(collector, contact)) {
        if (closest)
            closest_take(closest, pair->instance, solid, kind == HULL_PROXY_POINT);
        else
            collector->add(collector, pair, solid, contact);
    }
    return collector->limit;
}

/* The same, compiled for each kind of shape. */

HULL_INLINE float kernel_visit_as(void *context, hull_proxy_kind kind, uint32_t solid)
{
    kernel_search *search = context;
#ifdef KERNEL_IS_COMPACT
    return kernel_visit(search, kind, NULL, solid);
#else
    return kernel_visit(search, kind, search->closest, solid);
#endif
}

HULL_NOINLINE float kernel_visit_with_line(void *context, uint32_t solid)
{
    return kernel_visit_as(context, HULL_PROXY_POINT, solid);
}

HULL_NOINLINE float kernel_visit_with_box(void *context, uint32_t solid)
{
    return kernel_visit_as(context, HULL_PROXY_ALIGNED_BOX, solid);
}

#ifndef HULL_MINIMAL
HULL_NOINLINE float kernel_visit_with_round(void *context, uint32_t solid)
{
    return kernel_visit_as(context, HULL_PROXY_ALIGNED_ROUND, solid);
}
#endif

HULL_NOINLINE float kernel_visit_with_other(void *context, uint32_t solid)
{
    return kernel_visit_as(context, HULL_PROXY_OTHER, solid);
}

static hull_visitor *const kernel_visitors[] = {
    [HULL_PROXY_POINT] = kernel_visit_with_line,
    [HULL_PROXY_ALIGNED_BOX] = kernel_visit_with_box,
#ifndef HULL_MINIMAL
    [HULL_PROXY_ALIGNED_ROUND] = kernel_visit_with_round,
#endif
    [HULL_PROXY_OTHER] = kernel_visit_with_other,
};

/* All but the motion. */
HULL_INLINE void kernel_begin_search(kernel_search *search, const hull_pair *pair,
                                     hull_proxy_kind kind, hull_collector *collector)
{
    const hull_cast *cast = pair->cast;
    kernel_walk *walk = &search->walk;
    walk->world = pair->instance->world;
    walk->model = pair->instance->model;
    walk->contents = pair->instance->contents ? HULL_MASK_ALL : cast->contents;
    /* A turned box stops a skin from each of its own sides: at a corner, up to root 3 skins
     * away. */
    walk->skin = pair->sweep->skin * (kind == HULL_PROXY_OTHER ? 2 : 1);
    walk->near = kind == HULL_PROXY_POINT ? pair->sweep->skin : 0;
    search->sieve.kind = kernel_sieve_unset;
    search->pair = pair;
    search->collector = collector;
    search->closest = collector->add == hull_closest_add ? (hull_closest *)collector : NULL;
    search->must_ask =
        (cast->filter && cast->filter->callback) || !(cast->wanted & HULL_WANT(HULL_BLOCK));
}

/* For a move that no one cell of the grid holds. */
HULL_NOINLINE void kernel_search_far(kernel_search *search, hull_visitor *visit)
{
    const kernel_walk *walk = &search->walk;
    const hull_collector *collector = search->collector;
    if (!kernel_is_worth_traversing(walk) || !collector->allows_repeats ||
        !kernel_walk_cells(walk, HULL_NEAREST_FIRST, collector->limit, visit, search))
        kernel_walk_tree(walk, collector->limit, visit, search);
}

static void kernel_search_model(const hull_pair *pair, hull_collector *collector)
{
    hull_proxy_kind kind = kernel_kind_of(pair->sweep);
    kernel_search search;
    kernel_begin_search(&search, pair, kind, collector);
    kernel_motion_of_sweep(&search.walk.motion, pair->sweep);
    hull_visitor *visit = kernel_visitors[kind];
    if (!kernel_has_grid(&search.walk) || !kernel_walk_cell(&search.walk, visit, &search))
        kernel_search_far(&search, visit);
}

#ifndef HULL_MINIMAL
/* `last` is no sooner than the collector's. */
HULL_INLINE void kernel_search_listed(const hull_colliders *colliders, const hull_cast *cast,
                                      const kernel_motion *motion, double last,
                                      hull_collector *collector)
{
    hull_list_bits found;
    if (kernel_scan_list(colliders->list, motion, last, HULL_INSTANCE_MARGIN * colliders->tolerance,
                         cast->contents, &found))
        colliders->search_listed(colliders->rest, &found, cast, collector);
}

static void kernel_search_list(const hull_colliders *colliders, const hull_cast *cast,
                               hull_collector *collector)
{
    kernel_motion motion;
    kernel_motion_of_sweep(&motion, &cast->sweep);
    kernel_search_listed(colliders, cast, &motion, collector_last(collector), collector);
}

static void kernel_test_brush(const hull_pair *pair, uint32_t solid, hull_collector *collector)
{
    kernel_search search;
    search.walk.world = pair->instance->world;
    search.walk.contents = HULL_MASK_ALL;
    search.pair = pair;
    search.collector = collector;
    search.closest = NULL;
    search.must_ask = false;
    kernel_motion_of_sweep(&search.walk.motion, pair->sweep);
    kernel_visitors[kernel_kind_of(pair->sweep)](&search, solid);
}

static float kernel_visit_and_count(void *context, uint32_t solid)
{
    kernel_search *search = context;
    search->solids_tried += solid & HULL_PACKED ? solid_pack(search->walk.world, solid)->count : 1;
    return kernel_visitors[kernel_kind_of(search->pair->sweep)](search, solid);
}

static hull_cost kernel_measure_search(const hull_pair *pair, hull_collector *collector)
{
    kernel_search search;
    kernel_begin_search(&search, pair, kernel_kind_of(pair->sweep), collector);
    kernel_motion_of_sweep(&search.walk.motion, pair->sweep);
    search.solids_tried = 0;
    uint32_t nodes = kernel_walk_tree(&search.walk, 1, kernel_visit_and_count, &search);
    return (hull_cost){nodes, search.solids_tried};
}
#endif
