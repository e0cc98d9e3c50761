/* A cast's movement, worked out once for all the solids that it meets. */

typedef struct kernel_motion {
    vd start, end, move;
    vd mins, maxs;
    vd per_unit;       /* One over the distance moved along each axis. */
    vd_mask backwards; /* The axes along which it moves down. */
    uint32_t backward_bits;
} kernel_motion;

HULL_INLINE kernel_motion kernel_motion_of(const hull_cast *cast)
{
    kernel_motion motion;
    motion.start = vd_load(cast->start.at);
    motion.end = vd_load(cast->end.at);
    motion.mins = vd_load(cast->mins.at);
    motion.maxs = vd_load(cast->maxs.at);
    motion.move = vd_sub(motion.end, motion.start);
    motion.per_unit = vd_div(vd_splat(1), vd_max(vd_abs(motion.move), vd_splat(HULL_NO_SPEED)));
    motion.backwards = vd_less(motion.end, motion.start);
    motion.backward_bits = vd_bits(motion.backwards);
    return motion;
}

/* For a vector that may have just been written, a float at a time. Loading it whole would have to
 * wait until those stores, and all the work before them, were finished. */
HULL_INLINE vd kernel_load_fresh(const hull_vec3 *vector)
{
    const volatile hull_vec3 *parts = vector;
    const float x = parts->x, y = parts->y, z = parts->z;
    return vd_of(x, y, z);
}

/* One vector's parts, each in every lane; or the normals of four planes. */
typedef struct kernel_xyz {
    vd x, y, z;
} kernel_xyz;

HULL_INLINE kernel_xyz kernel_spread(vd vector)
{
    return (kernel_xyz){vd_splat_x(vector), vd_splat_y(vector), vd_splat_z(vector)};
}

HULL_INLINE kernel_xyz kernel_normals(const hull_file_planes *block)
{
    return (kernel_xyz){vd_load_floats(block->normal[0]), vd_load_floats(block->normal[1]),
                        vd_load_floats(block->normal[2])};
}

HULL_INLINE vd kernel_dot(kernel_xyz a, kernel_xyz b)
{
    return vd_add(vd_add(vd_mul(a.x, b.x), vd_mul(a.y, b.y)), vd_mul(a.z, b.z));
}

/* The number of the plane in the lowest of the lanes `bits`, given each lane's block. */
HULL_INLINE uint32_t kernel_plane_number(vd blocks, uint32_t bits)
{
    int32_t block_of_lane[4];
    vd_store_whole(block_of_lane, blocks);
    uint32_t lane = hull_lowest_bit(bits);
    return (uint32_t)block_of_lane[lane] * HULL_BLOCK_WIDTH + lane;
}
