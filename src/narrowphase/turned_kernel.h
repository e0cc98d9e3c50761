/* A box against a brush or a triangle: sat.c, four slabs at a time.
 *
 * The vectors find the box's gaps to every plane, which settles a miss. Of a hit, they leave to
 * clip.h only the few planes that the box is not yet past where it stops. A box that is still gets
 * its penetration axis and depth instead.
 *
 * The results are sat.c's to the bit, though the two may notice different near misses. So a compact
 * set of kernels does without this one. */

#ifdef KERNEL_IS_COMPACT

HULL_INLINE bool kernel_turned_box_meets(const hull_sweep *sweep, const hull_convex *convex,
                                         double limit, hull_contact *contact)
{
    (void)limit;
    return hull_turned_box_meets(sweep, convex, contact);
}

#else

enum {
    kernel_most_corners = 32, /* A brush with more goes to sat.c. */
    kernel_most_crossings = 6 /* Held back before the clip is given those that still matter. */
};

/* Four slabs, measured from the convex's origin. An open end is HULL_FAR_OFF. */
typedef struct kernel_slabs {
    kernel_xyz normal;
    vd low, high;
} kernel_slabs;

/* The planes of four slabs that face the move. */
typedef struct kernel_crossings {
    double normal[3][4], start_gap[4], end_gap[4];
    double deep[4]; /* No less than clip.h's; negative if the box starts behind the plane. */
    uint32_t high_lanes;
    /* The convex's numbers for the first lane's two planes, or its `plane_end` if it has none. */
    uint32_t low_plane, high_plane;
} kernel_crossings;

typedef struct kernel_sat {
    kernel_xyz start, end; /* Of the box's centre, from the convex's origin. */
    vd enter, exit, stop;
    hull_penetration least; /* For a box that is still. */

    const hull_sweep *sweep;
    const hull_convex *convex;
    double limit;
    hull_clip clip;
    kernel_crossings crossings[kernel_most_crossings];
    uint32_t crossing_count;
    bool is_still;
} kernel_sat;

HULL_INLINE kernel_xyz kernel_splat(dvec3 vector)
{
    return (kernel_xyz){vd_splat(vector.x), vd_splat(vector.y), vd_splat(vector.z)};
}

/* The box's arms, one to a lane, from `first` round. */
HULL_INLINE kernel_xyz kernel_arms(const hull_proxy *box, int first)
{
    const dvec3 *a = &box->arms[first], *b = &box->arms[(first + 1) % 3],
                *c = &box->arms[(first + 2) % 3];
    return (kernel_xyz){vd_of(a->x, b->x, c->x), vd_of(a->y, b->y, c->y), vd_of(a->z, b->z, c->z)};
}

/* Gives the clip each plane that is still ahead where the box stops. The rest cannot change its
 * result. Returns false if one keeps the box out. */
HULL_NOINLINE bool kernel_clip_crossings(kernel_sat *sat)
{
    const vd stop = vd_splat(vd_greatest(sat->stop));
    for (uint32_t i = 0; i < sat->crossing_count; i++) {
        const kernel_crossings *four = &sat->crossings[i];
        for (uint32_t bits = vd_bits(vd_at_most(stop, vd_load(four->deep))); bits;
             bits &= bits - 1) {
            uint32_t lane = hull_lowest_bit(bits), is_high = four->high_lanes >> lane & 1;
            dvec3 normal =
                dvec(four->normal[0][lane], four->normal[1][lane], four->normal[2][lane]);
            if (!sat_clip_plane(&sat->clip, sat->sweep, sat->convex,
                                dvec_scale(normal, 2.0 * is_high - 1), four->start_gap[lane],
                                four->end_gap[lane],
                                (is_high ? four->high_plane : four->low_plane) + lane))
                return false;
        }
    }
    sat->crossing_count = 0;
    return true;
}

/* Of equal depths, the first stays. */
HULL_INLINE void kernel_keep_least(kernel_sat *sat, const kernel_xyz *normal, vd below, vd above)
{
    vd gaps = vd_max(below, above);
    double widest = vd_greatest(gaps), parts[3][4];
    if (!(-widest < sat->least.depth))
        return;
    uint32_t lane = hull_lowest_bit(vd_bits(vd_at_most(vd_splat(widest), gaps)));
    vd sign = vd_select(vd_less(below, above), vd_splat(1), vd_splat(-1));
    vd_store(parts[0], vd_mul(normal->x, sign));
    vd_store(parts[1], vd_mul(normal->y, sign));
    vd_store(parts[2], vd_mul(normal->z, sign));
    sat->least = (hull_penetration){dvec(parts[0][lane], parts[1][lane], parts[2][lane]), -widest};
}

/* Returns false if a slab keeps the box out, as far as the limit. */
HULL_NOINLINE bool kernel_add_slabs(kernel_sat *sat, const kernel_slabs *slabs, uint32_t low_plane,
                                    uint32_t high_plane)
{
    const hull_proxy *box = sat->sweep->shape;
    const vd zero = vd_splat(0), touch = vd_splat(sat->clip.touch), sunk = vd_sub(zero, touch);
    const kernel_xyz normal = slabs->normal;
    vd reach = zero;
    HULL_UNROLL
    for (int arm = 0; arm < 3; arm++)
        reach = vd_add(reach, vd_mul(vd_abs(kernel_dot(normal, kernel_splat(box->arms[arm]))),
                                     vd_splat(box->half[arm])));
    vd low = vd_sub(slabs->low, reach), high = vd_add(slabs->high, reach);
    vd start = kernel_dot(normal, sat->start), end = kernel_dot(normal, sat->end);
    vd below = vd_sub(low, start), above = vd_sub(start, high);
    vd_mask falls = vd_less(end, start);
    vd front = vd_select(falls, above, below), back = vd_select(falls, below, above);
    vd below_at_end = vd_sub(low, end), above_at_end = vd_sub(end, high);
    vd front_at_end = vd_select(falls, above_at_end, below_at_end);
    vd_mask outside = vd_at_most(sunk, front);
    uint32_t apart = vd_bits(vd_either(
        vd_both(outside, vd_at_most(vd_min(front, zero), front_at_end)), vd_at_most(sunk, back)));
    if (apart) {
        sat->clip.may_sink = !(apart & vd_bits(vd_at_most(touch, vd_max(front, back))));
        return false;
    }
    if (sat->is_still) {
        kernel_keep_least(sat, &normal, below, above);
        return true;
    }

    const vd no_speed = vd_splat(HULL_NO_SPEED);
    vd per_unit = vd_div(vd_splat(1), vd_max(vd_sub(front, front_at_end), no_speed));
    vd back_at_end = vd_select(falls, below_at_end, above_at_end);
    vd exit = vd_div(vd_abs(back), vd_max(vd_sub(back_at_end, back), no_speed));
    sat->exit = vd_select(vd_at_most(zero, back_at_end), vd_min(exit, sat->exit), sat->exit);
    sat->enter = vd_max(vd_mul(front, per_unit), sat->enter);
    sat->stop = vd_max(vd_mul(vd_sub(front, vd_splat(sat->clip.skin)), per_unit), sat->stop);
    if (vd_bits(vd_either(vd_less(vd_splat(sat->limit), sat->stop),
                          vd_at_most(sat->exit, vd_splat(vd_greatest(sat->enter))))))
        return false;

    kernel_crossings *four = &sat->crossings[sat->crossing_count++];
    vd deep = vd_mul(vd_add(front, vd_splat(3 * sat->clip.touch)), per_unit);
    vd_store(four->normal[0], normal.x);
    vd_store(four->normal[1], normal.y);
    vd_store(four->normal[2], normal.z);
    vd_store(four->start_gap, front);
    vd_store(four->end_gap, front_at_end);
    vd_store(four->deep, vd_select(outside, deep, vd_splat(-1)));
    four->high_lanes = vd_bits(falls);
    four->low_plane = low_plane;
    four->high_plane = high_plane;
    return sat->crossing_count < kernel_most_crossings || kernel_clip_crossings(sat);
}

/* Takes away the planes of the lanes that are not in the masks. */
HULL_INLINE void kernel_keep_planes(kernel_slabs *slabs, vd_mask lows, vd_mask highs)
{
    slabs->low = vd_select(lows, slabs->low, vd_splat(-HULL_FAR_OFF));
    slabs->high = vd_select(highs, slabs->high, vd_splat(HULL_FAR_OFF));
}

HULL_INLINE vd_mask kernel_first_lanes(double count)
{
    static const double lanes[4] = {0, 1, 2, 3};
    return vd_less(vd_load(lanes), vd_splat(count));
}

/* The lanes of three bits. */
HULL_INLINE vd_mask kernel_lanes_of(uint32_t bits)
{
    static const uint32_t lanes[8][4] = {{0},       {1},       {0, 1},    {1, 1},
                                         {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    return vd_less(vd_splat(0), vd_load_counts(lanes[bits & HULL_ALL_AXES]));
}

HULL_INLINE bool kernel_add_faces(kernel_sat *sat)
{
    const hull_convex *convex = sat->convex;
    kernel_slabs slabs;
    if (convex->kind == HULL_CONVEX_TRIANGLE && convex->face_end > HULL_SIDE_COUNT) {
        slabs.normal = kernel_splat(convex->normal);
        slabs.low = slabs.high = vd_splat(dvec_dot(convex->normal, convex_corner(convex, 0)));
        kernel_keep_planes(&slabs, kernel_first_lanes(1), kernel_first_lanes(1));
        return kernel_add_slabs(sat, &slabs, HULL_SIDE_COUNT + 1, HULL_SIDE_COUNT);
    }
    for (uint32_t plane = HULL_SIDE_COUNT; plane < convex->face_end; plane += HULL_BLOCK_WIDTH) {
        const hull_file_planes *block =
            &convex->blocks[(plane - HULL_SIDE_COUNT) / HULL_BLOCK_WIDTH];
        slabs.normal = kernel_normals(block);
        slabs.low = vd_splat(-HULL_FAR_OFF);
        slabs.high = vd_select(kernel_first_lanes(convex->face_end - plane),
                               vd_load_floats(block->distance), vd_splat(HULL_FAR_OFF));
        if (!kernel_add_slabs(sat, &slabs, plane, plane))
            return false;
    }
    if (convex->face_sides == 0)
        return true;
    slabs.normal = (kernel_xyz){vd_of(1, 0, 0), vd_of(0, 1, 0), vd_of(0, 0, 1)};
    slabs.low = kernel_vector(dvec_sub(convex->mins, convex->origin));
    slabs.high = kernel_vector(dvec_sub(convex->maxs, convex->origin));
    kernel_keep_planes(&slabs, kernel_lanes_of(convex->face_sides),
                       kernel_lanes_of(convex->face_sides >> 3));
    return kernel_add_slabs(sat, &slabs, 0, 3);
}

HULL_INLINE vd_mask kernel_is_slanted(kernel_xyz normal)
{
    return vd_less(vd_splat(1),
                   vd_add(vd_add(vd_abs(normal.x), vd_abs(normal.y)), vd_abs(normal.z)));
}

/* For a brush that is a box. */
HULL_INLINE bool kernel_add_box_planes(kernel_sat *sat)
{
    const hull_convex *convex = sat->convex;
    const kernel_xyz arms = kernel_arms(sat->sweep->shape, 0);
    const kernel_xyz half = kernel_splat(dvec_scale(dvec_sub(convex->maxs, convex->mins), 0.5));
    const vd parts[3] = {arms.x, arms.y, arms.z};
    vd_mask used = kernel_is_slanted(arms);
    int axis_count = vd_bits(used) == HULL_ALL_AXES ? 3 : 0;
    kernel_slabs slabs;
    slabs.normal = arms;
    for (int axis = 0;; axis++) {
        kernel_xyz n = slabs.normal;
        vd middle = kernel_dot(n, half);
        vd reach = kernel_dot((kernel_xyz){vd_abs(n.x), vd_abs(n.y), vd_abs(n.z)}, half);
        slabs.low = vd_sub(middle, reach);
        slabs.high = vd_add(middle, reach);
        kernel_keep_planes(&slabs, used, used);
        if (!kernel_add_slabs(sat, &slabs, convex->plane_end, convex->plane_end))
            return false;
        if (axis == axis_count)
            return true;

        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        vd length = vd_sqrt(vd_add(vd_mul(parts[u], parts[u]), vd_mul(parts[v], parts[v])));
        vd scale = vd_div(vd_splat(1), vd_max(length, vd_splat(HULL_PARALLEL_EDGES)));
        vd across[3];
        across[axis] = vd_splat(0);
        across[u] = vd_mul(parts[v], scale);
        across[v] = vd_sub(vd_splat(0), vd_mul(parts[u], scale));
        slabs.normal = (kernel_xyz){across[0], across[1], across[2]};
        used = vd_both(vd_less(vd_splat(HULL_PARALLEL_EDGES), length),
                       kernel_is_slanted(slabs.normal));
    }
}

/* A point in each of sat.c's three views: how far it is to the right, and upwards. */
typedef struct kernel_seen {
    vd u, v;
} kernel_seen;

HULL_INLINE vd kernel_height(kernel_seen along, kernel_seen point)
{
    return vd_sub(vd_mul(along.v, point.u), vd_mul(along.u, point.v));
}

/* For any other convex. */
HULL_INLINE bool kernel_add_polytope_planes(kernel_sat *sat)
{
    const hull_convex *convex = sat->convex;
    const hull_proxy *box = sat->sweep->shape;
    const kernel_xyz u = kernel_arms(box, 0), v = kernel_arms(box, 1);
    kernel_seen corners[kernel_most_corners];
    kernel_slabs slabs = {u, vd_splat(HULL_FAR_OFF), vd_splat(-HULL_FAR_OFF)};
    for (uint32_t i = 0; i < convex->corner_count; i++) {
        kernel_xyz corner = kernel_splat(convex_corner(convex, i));
        corners[i] = (kernel_seen){kernel_dot(u, corner), kernel_dot(v, corner)};
        slabs.low = vd_min(corners[i].u, slabs.low);
        slabs.high = vd_max(corners[i].u, slabs.high);
    }
    kernel_keep_planes(&slabs, kernel_first_lanes(3), kernel_first_lanes(3));
    if (!kernel_add_slabs(sat, &slabs, convex->plane_end, convex->plane_end))
        return false;

    /* An edge's plane matters only if the box is near it, or outside it, on the part of the move
     * that the other planes leave. For a box that is still, it must be the nearest yet. */
    const double times[2] = {vd_greatest(sat->stop), dmin(vd_least(sat->exit), 1)};
    kernel_seen ends[2];
    for (int i = 0; i < 2; i++) {
        dvec3 centre = dvec_add(sweep_position(sat->sweep, times[i]), box->centre);
        kernel_xyz at = kernel_splat(dvec_sub(centre, convex->origin));
        ends[i] = (kernel_seen){kernel_dot(u, at), kernel_dot(v, at)};
    }
    const vd depth =
        vd_splat(sat_margin(sat->sweep, convex) + (sat->is_still ? sat->least.depth : 0));
    const vd half_u = vd_of(box->half[0], box->half[1], box->half[2]);
    const vd half_v = vd_of(box->half[1], box->half[2], box->half[0]);

    for (uint32_t edge = 0; edge < convex->edge_count; edge++) {
        const kernel_seen from = corners[convex->edges[edge].corners[0]];
        const kernel_seen to = corners[convex->edges[edge].corners[1]];
        kernel_seen along = {vd_sub(to.u, from.u), vd_sub(to.v, from.v)};
        vd run = vd_abs(along.u), rise = vd_abs(along.v);
        vd_mask is_askew =
            vd_less(vd_mul(vd_max(run, rise), vd_splat(HULL_PARALLEL_EDGES)), vd_min(run, rise));
        if (!vd_bits(is_askew))
            continue;

        vd own = kernel_height(along, from), low = own, high = own;
        for (uint32_t i = 0; i < convex->corner_count; i++) {
            vd height = kernel_height(along, corners[i]);
            low = vd_min(height, low);
            high = vd_max(height, high);
        }
        vd length = vd_sqrt(vd_add(vd_mul(run, run), vd_mul(rise, rise)));
        vd slack = vd_mul(length, vd_splat(convex->touch));
        vd first = kernel_height(along, ends[0]), last = kernel_height(along, ends[1]);
        vd inset = vd_sub(vd_add(vd_mul(rise, half_u), vd_mul(run, half_v)), vd_mul(length, depth));
        /* A plane through the edge that cuts the convex is none of its own. */
        vd_mask lows = vd_both(vd_at_most(vd_sub(own, low), slack),
                               vd_at_most(vd_min(first, last), vd_sub(low, inset)));
        vd_mask highs = vd_both(vd_at_most(vd_sub(high, own), slack),
                                vd_at_most(vd_add(high, inset), vd_max(first, last)));
        if (!vd_bits(vd_both(is_askew, vd_either(lows, highs))))
            continue;

        vd scale = vd_div(vd_splat(1), vd_select(is_askew, length, vd_splat(1)));
        along = (kernel_seen){vd_mul(along.u, scale), vd_mul(along.v, scale)};
        slabs.normal = (kernel_xyz){kernel_height(along, (kernel_seen){u.x, v.x}),
                                    kernel_height(along, (kernel_seen){u.y, v.y}),
                                    kernel_height(along, (kernel_seen){u.z, v.z})};
        slabs.low = vd_mul(low, scale);
        slabs.high = vd_mul(high, scale);
        kernel_keep_planes(&slabs, vd_both(is_askew, lows), vd_both(is_askew, highs));
        if (!kernel_add_slabs(sat, &slabs, convex->plane_end, convex->plane_end))
            return false;
    }
    return true;
}

/* hull_turned_box_meets, for a convex with no radius. It may pass over one that cannot stop the box
 * by `limit`. */
HULL_NOINLINE bool kernel_turned_box_meets(const hull_sweep *sweep, const hull_convex *convex,
                                           double limit, hull_contact *contact)
{
    if (convex->corner_count > kernel_most_corners)
        return hull_turned_box_meets(sweep, convex, contact);

    kernel_sat sat;
    const dvec3 centre = sweep->shape->centre;
    sat.start = kernel_splat(dvec_sub(dvec_add(sweep->start, centre), convex->origin));
    sat.end = kernel_splat(dvec_sub(dvec_add(sweep->end, centre), convex->origin));
    sat.enter = sat.stop = vd_splat(0);
    sat.exit = vd_splat(HULL_NEVER);
    sat.least = (hull_penetration){dvec(0, 0, 0), HULL_NEVER};
    sat.sweep = sweep;
    sat.convex = convex;
    sat.limit = limit;
    sat.is_still = dvec_reach(sweep_move(sweep)) == 0;
    sat.crossing_count = 0;
    clip_begin(&sat.clip, sweep->skin, convex->touch);
    if (!kernel_add_faces(&sat) ||
        !(convex->corners ? kernel_add_polytope_planes(&sat) : kernel_add_box_planes(&sat)))
        return clip_miss(&sat.clip, contact);
    if (sat.is_still)
        return contact_penetrating(contact, sat.least.axis, sat.least.depth);
    if (!kernel_clip_crossings(&sat))
        return clip_miss(&sat.clip, contact);
    sat.clip.exit = vd_least(sat.exit);
    return hull_finish_turned_box(&sat.clip, convex, contact);
}

#endif
