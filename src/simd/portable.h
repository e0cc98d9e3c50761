/* The vector layer in plain C. It defines what every other version must compute.
 *
 * vf is eight floats, for trees. It serves the broad phase, so its rounding may differ between
 * versions. vd is four doubles, for the narrow phase, and must give the same bits in all. A vd_mask
 * holds a comparison for each lane; "bits" are lanes as an integer, lane 0 lowest. No lane is ever
 * NaN, except in the comparisons that refuse a query, where it must compare false. */

typedef struct vf {
    float lane[8];
} vf;

typedef struct vd {
    double lane[4];
} vd;

typedef struct vd_mask {
    bool lane[4];
} vd_mask;

/* Defines a function that works out each lane `i` of its result alone. */
#define LANEWISE(type, declaration, expression)                                                    \
    HULL_INLINE type declaration                                                                   \
    {                                                                                              \
        type result;                                                                               \
        HULL_UNROLL                                                                                \
        for (size_t i = 0; i < sizeof result.lane / sizeof *result.lane; i++)                      \
            result.lane[i] = (expression);                                                         \
        return result;                                                                             \
    }

/* clang-format off */
LANEWISE(vf, vf_load(const float *from), from[i])
LANEWISE(vf, vf_load_bytes(const uint8_t *from), from[i])
LANEWISE(vf, vf_splat(float value), value)
LANEWISE(vf, vf_mul_sub(vf a, vf b, vf c), a.lane[i] * b.lane[i] - c.lane[i])
LANEWISE(vf, vf_sub(vf a, vf b), a.lane[i] - b.lane[i])
LANEWISE(vf, vf_add(vf a, vf b), a.lane[i] + b.lane[i])
LANEWISE(vf, vf_mul(vf a, vf b), a.lane[i] * b.lane[i])
LANEWISE(vf, vf_div(vf a, vf b), a.lane[i] / b.lane[i])
LANEWISE(vf, vf_mul_add(vf a, vf b, vf c), a.lane[i] * b.lane[i] + c.lane[i])
LANEWISE(vf, vf_abs(vf a), fabsf(a.lane[i]))
LANEWISE(vf, vf_sqrt(vf a), sqrtf(a.lane[i]))
/* a, or minus a where b has a minus sign. */
LANEWISE(vf, vf_times_sign(vf a, vf b), a.lane[i] * copysignf(1, b.lane[i]))
LANEWISE(vf, vf_sub_mul(vf c, vf a, vf b), c.lane[i] - a.lane[i] * b.lane[i])
LANEWISE(vf, vf_min(vf a, vf b), a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i])
LANEWISE(vf, vf_max(vf a, vf b), a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i])
LANEWISE(vf, vf_where_less(vf a, vf b, vf yes, vf no), a.lane[i] < b.lane[i] ? yes.lane[i] : no.lane[i])

LANEWISE(vd, vd_load(const double *from), from[i])
LANEWISE(vd, vd_load_floats(const float *from), from[i])
LANEWISE(vd, vd_load_counts(const uint32_t *from), (int32_t)from[i])
/* Three floats and a zero. A fourth must be readable. */
LANEWISE(vd, vd_load_xyz(const void *from), i < 3 ? ((const float *)from)[i] : 0)
LANEWISE(vd, vd_of(double x, double y, double z), i == 0 ? x : i == 1 ? y : i == 2 ? z : 0)
LANEWISE(vd, vd_splat(double value), value)
LANEWISE(vd, vd_splat_x(vd a), a.lane[0])
LANEWISE(vd, vd_splat_y(vd a), a.lane[1])
LANEWISE(vd, vd_splat_z(vd a), a.lane[2])
LANEWISE(vd, vd_add(vd a, vd b), a.lane[i] + b.lane[i])
LANEWISE(vd, vd_sub(vd a, vd b), a.lane[i] - b.lane[i])
LANEWISE(vd, vd_mul(vd a, vd b), a.lane[i] * b.lane[i])
LANEWISE(vd, vd_div(vd a, vd b), a.lane[i] / b.lane[i])
LANEWISE(vd, vd_abs(vd a), fabs(a.lane[i]))
LANEWISE(vd, vd_sqrt(vd a), sqrt(a.lane[i]))
/* These give b when the two are equal, which matters for zeros of different signs. */
LANEWISE(vd, vd_min(vd a, vd b), dmin(a.lane[i], b.lane[i]))
LANEWISE(vd, vd_max(vd a, vd b), dmax(a.lane[i], b.lane[i]))
LANEWISE(vd, vd_select(vd_mask mask, vd yes, vd no), mask.lane[i] ? yes.lane[i] : no.lane[i])
LANEWISE(vd, vd_or_zero(vd_mask mask, vd yes), mask.lane[i] ? yes.lane[i] : 0)
LANEWISE(vd_mask, vd_less(vd a, vd b), a.lane[i] < b.lane[i])
LANEWISE(vd_mask, vd_at_most(vd a, vd b), a.lane[i] <= b.lane[i])
LANEWISE(vd_mask, vd_both(vd_mask a, vd_mask b), a.lane[i] & b.lane[i])
LANEWISE(vd_mask, vd_either(vd_mask a, vd_mask b), a.lane[i] | b.lane[i])
/* clang-format on */

#undef LANEWISE

HULL_INLINE void vf_store(float *to, vf a)
{
    memcpy(to, a.lane, sizeof a.lane);
}

/* The lanes where a <= b and `contents` has a bit of `wanted`. */
HULL_INLINE uint32_t vf_wanted_bits(vf a, vf b, const uint32_t *contents, uint32_t wanted)
{
    static const uint32_t lane_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= lane_bits[i] & (0u - ((a.lane[i] <= b.lane[i]) & ((contents[i] & wanted) != 0)));
    return bits;
}

/* A limit for each of the six rows of a grid list. */
typedef struct vb_limits {
    uint8_t row[3][2];
} vb_limits;

/* The two limits of each axis, from whole numbers that fit a byte. */
HULL_INLINE vb_limits vb_limits_of(vd first, vd second)
{
    vb_limits limits;
    for (int axis = 0; axis < 3; axis++) {
        limits.row[axis][0] = (uint8_t)first.lane[axis];
        limits.row[axis][1] = (uint8_t)second.lane[axis];
    }
    return limits;
}

/* A bit for each of 64 bytes that are zero or one. */
HULL_INLINE uint64_t vb_gather_bits(const uint8_t flags[64])
{
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i += 8) {
        uint64_t eight;
        memcpy(&eight, flags + i, sizeof eight);
        /* The product gathers the low bits of eight bytes in its top byte. */
        bits |= eight * 0x0102040810204080u >> 56 << i;
    }
    return bits;
}

/* Of 64 bytes, those that have a bit of `wanted`. */
HULL_INLINE uint64_t vb_sharing_bits(const uint8_t *row, uint8_t wanted)
{
    uint8_t shares[64];
    for (size_t i = 0; i < 64; i++)
        shares[i] = (row[i] & wanted) != 0;
    return vb_gather_bits(shares);
}

/* Of 64 lanes, those that are at most the limit in each of six rows, `stride` bytes apart. */
HULL_INLINE uint64_t vb_within_bits(const uint8_t *rows, size_t stride, const vb_limits *limits)
{
    uint8_t within[64];
    for (size_t i = 0; i < 64; i++)
        within[i] = (rows[i] <= limits->row[0][0]) & (rows[stride + i] <= limits->row[0][1]) &
                    (rows[2 * stride + i] <= limits->row[1][0]) &
                    (rows[3 * stride + i] <= limits->row[1][1]) &
                    (rows[4 * stride + i] <= limits->row[2][0]) &
                    (rows[5 * stride + i] <= limits->row[2][1]);
    return vb_gather_bits(within);
}

HULL_INLINE float vf_least(vf a)
{
    for (size_t i = 1; i < 8; i++)
        a.lane[0] = a.lane[i] < a.lane[0] ? a.lane[i] : a.lane[0];
    return a.lane[0];
}

/* ---- Times, and entry keys (entry_keys.h) ---- */

/* As vf_max, vf_min and vf_least, but of two negative numbers either may be chosen. */
/* clang-format off */
HULL_INLINE vf vf_later(vf a, vf b) { return vf_max(a, b); }
HULL_INLINE vf vf_sooner(vf a, vf b) { return vf_min(a, b); }
HULL_INLINE float vf_soonest(vf a) { return vf_least(a); }
/* clang-format on */

/* The keys where `a`, which is above zero, is less than `b`. The rest are HULL_NOT_REACHED or
 * more. */
HULL_INLINE vf vf_keys_where_sooner(vf a, vf b, vf keys)
{
    return vf_where_less(a, b, keys, vf_splat(HULL_NOT_REACHED));
}

/* The same comparison, as bits. */
HULL_INLINE uint32_t vf_sooner_bits(vf a, vf b)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 8; i++)
        bits |= (uint32_t)(a.lane[i] < b.lane[i]) << i;
    return bits;
}

/* Each time, with the low byte of its place. */
HULL_INLINE vf vf_with_places(vf times, vf places)
{
    uint32_t bits[8];
    memcpy(bits, times.lane, sizeof bits);
    for (uint32_t i = 0; i < 8; i++)
        bits[i] = (bits[i] & ~0xFFu) | hull_place_of_key(places.lane[i]);
    vf keys;
    memcpy(keys.lane, bits, sizeof bits);
    return keys;
}

/* Drops the fraction of numbers from 0 to 2^31. */
HULL_INLINE vd vd_whole(vd a)
{
    for (int i = 0; i < 4; i++)
        a.lane[i] = (int32_t)a.lane[i];
    return a;
}

HULL_INLINE void vd_store_whole(int32_t *to, vd a)
{
    for (int i = 0; i < 4; i++)
        to[i] = (int32_t)a.lane[i];
}

HULL_INLINE void vd_store(double *to, vd a)
{
    memcpy(to, a.lane, sizeof a.lane);
}

HULL_INLINE void vd_store_floats(float *to, vd a)
{
    for (int i = 0; i < 4; i++)
        to[i] = (float)a.lane[i];
}

HULL_INLINE uint32_t vd_bits(vd_mask mask)
{
    return (uint32_t)(mask.lane[0] | mask.lane[1] << 1 | mask.lane[2] << 2 | mask.lane[3] << 3);
}

HULL_INLINE double vd_greatest(vd a)
{
    return dmax(dmax(a.lane[0], a.lane[2]), dmax(a.lane[1], a.lane[3]));
}

HULL_INLINE double vd_least(vd a)
{
    return dmin(dmin(a.lane[0], a.lane[2]), dmin(a.lane[1], a.lane[3]));
}
