/* A moving box in vector registers, worked out once for all the solids that it meets. */

/* Lanes are x, y and z, and then a zero. */
typedef struct kernel_motion {
    vd start, end, move;
    vd mins, maxs;     /* From the position. */
    vd per_unit;       /* One over the distance moved along each axis. */
    vd_mask backwards; /* The axes along which it moves down. */
    uint32_t backward_bits;
} kernel_motion;

HULL_INLINE vd kernel_vector(dvec3 vector)
{
    return vd_of(vector.x, vector.y, vector.z);
}

/* A part at a time, for the reason that dvec_from_fresh gives. */
HULL_INLINE vd kernel_load(const dvec3 *vector)
{
    const volatile double *parts = vector->at;
    const double x = parts[0], y = parts[1], z = parts[2];
    return vd_of(x, y, z);
}

HULL_INLINE vd kernel_load_floats(const hull_vec3 *vector)
{
    return kernel_vector(dvec_from_fresh(vector));
}

HULL_INLINE void kernel_store(dvec3 *to, vd vector)
{
    double lanes[4];
    vd_store(lanes, vector);
    *to = dvec(lanes[0], lanes[1], lanes[2]);
}

HULL_INLINE void kernel_set_motion(kernel_motion *motion, vd start, vd end, vd mins, vd maxs)
{
    motion->start = start;
    motion->end = end;
    motion->mins = mins;
    motion->maxs = maxs;
    motion->move = vd_sub(end, start);
    motion->per_unit = vd_div(vd_splat(1), vd_max(vd_abs(motion->move), vd_splat(HULL_NO_SPEED)));
    motion->backwards = vd_less(end, start);
    motion->backward_bits = vd_bits(motion->backwards);
}

/* No coordinate of the box is larger than this, anywhere on the move. */
HULL_INLINE vd kernel_reach(const kernel_motion *motion)
{
    return vd_add(vd_max(vd_abs(motion->start), vd_abs(motion->end)),
                  vd_max(vd_abs(motion->mins), vd_abs(motion->maxs)));
}

HULL_INLINE vd kernel_position(const kernel_motion *motion, double fraction)
{
    return vd_add(motion->start, vd_mul(motion->move, vd_splat(fraction)));
}
