/* The vector layer for 128-bit registers, with each vector in two halves. portable.h says what each
 * operation means. sse2.h, neon.h or wasm.h comes first, and gives the operations on one half:
 *
 * vf4 is four floats, vd2 two doubles, and vb16 sixteen bytes, which may be read as four words of
 * 32 bits. A comparison gives a vb16 with every bit of each true lane set. "Raw" keeps the bits,
 * and any other "from" converts the value, dropping the fraction if it must. */

typedef struct vf {
    vf4 low, high;
} vf;

typedef struct vd {
    vd2 low, high;
} vd;

typedef struct vd_mask {
    vb16 low, high;
} vd_mask;

HULL_INLINE vf4 vf4_times_sign(vf4 a, vf4 b)
{
    vb16 sign = vb16_and(vf4_to_raw(b), vb16_splat_word(0x80000000u));
    return vf4_from_raw(vb16_xor(vf4_to_raw(a), sign));
}

HULL_INLINE vf4 vf4_with_places(vf4 times, vf4 places)
{
    return vf4_from_raw(
        vb16_select(vb16_splat_word(UINT8_MAX), vf4_to_raw(places), vf4_to_raw(times)));
}

/* Defines a function of two vectors that treats their halves alike. */
#define HALFWISE(result, name, operand, operation)                                                 \
    HULL_INLINE result name(operand a, operand b)                                                  \
    {                                                                                              \
        return (result){operation(a.low, b.low), operation(a.high, b.high)};                       \
    }

HALFWISE(vf, vf_sub, vf, vf4_sub)
HALFWISE(vf, vf_mul, vf, vf4_mul)
HALFWISE(vf, vf_add, vf, vf4_add)
HALFWISE(vf, vf_div, vf, vf4_div)
HALFWISE(vf, vf_times_sign, vf, vf4_times_sign)
HALFWISE(vf, vf_min, vf, vf4_min)
HALFWISE(vf, vf_max, vf, vf4_max)
HALFWISE(vf, vf_sooner, vf, vf4_min)
HALFWISE(vf, vf_later, vf, vf4_max)
HALFWISE(vf, vf_with_places, vf, vf4_with_places)
HALFWISE(vd, vd_add, vd, vd2_add)
HALFWISE(vd, vd_sub, vd, vd2_sub)
HALFWISE(vd, vd_mul, vd, vd2_mul)
HALFWISE(vd, vd_div, vd, vd2_div)
HALFWISE(vd, vd_min, vd, vd2_min)
HALFWISE(vd, vd_max, vd, vd2_max)
HALFWISE(vd_mask, vd_less, vd, vd2_less)
HALFWISE(vd_mask, vd_at_most, vd, vd2_at_most)
HALFWISE(vd_mask, vd_both, vd_mask, vb16_and)
HALFWISE(vd_mask, vd_either, vd_mask, vb16_or)

#undef HALFWISE

/* clang-format off */
HULL_INLINE vf4 vf4_load(const float *from) { return vf4_from_raw(vb16_load(from)); }
HULL_INLINE void vf4_store(float *to, vf4 a) { vb16_store(to, vf4_to_raw(a)); }
HULL_INLINE vf vf_load(const float *from) { return (vf){vf4_load(from), vf4_load(from + 4)}; }
HULL_INLINE void vf_store(float *to, vf a) { vf4_store(to, a.low); vf4_store(to + 4, a.high); }
HULL_INLINE vf vf_splat(float value) { return (vf){vf4_splat(value), vf4_splat(value)}; }
HULL_INLINE vf vf_mul_sub(vf a, vf b, vf c) { return vf_sub(vf_mul(a, b), c); }
HULL_INLINE vf vf_mul_add(vf a, vf b, vf c) { return vf_add(vf_mul(a, b), c); }
HULL_INLINE vf vf_sub_mul(vf c, vf a, vf b) { return vf_sub(c, vf_mul(a, b)); }
HULL_INLINE vf vf_abs(vf a) { return (vf){vf4_abs(a.low), vf4_abs(a.high)}; }
HULL_INLINE vf vf_sqrt(vf a) { return (vf){vf4_sqrt(a.low), vf4_sqrt(a.high)}; }
HULL_INLINE float vf_least(vf a) { return vf4_least(vf4_min(a.low, a.high)); }
HULL_INLINE float vf_soonest(vf a) { return vf_least(a); }

HULL_INLINE vd2 vd2_load(const double *from) { return vd2_from_raw(vb16_load(from)); }
HULL_INLINE void vd2_store(double *to, vd2 a) { vb16_store(to, vd2_to_raw(a)); }
HULL_INLINE vd vd_twice(vd2 half) { return (vd){half, half}; }
HULL_INLINE vd vd_widen(vf4 a) { return (vd){vd2_from_low_floats(a), vd2_from_high_floats(a)}; }
HULL_INLINE vd vd_from_words(vb16 a) { return (vd){vd2_from_low_words(a), vd2_from_high_words(a)}; }
HULL_INLINE vb16 vd_to_words(vd a) { return vb16_from_doubles(a.low, a.high); }

HULL_INLINE vd vd_load(const double *from) { return (vd){vd2_load(from), vd2_load(from + 2)}; }
HULL_INLINE vd vd_load_floats(const float *from) { return vd_widen(vf4_load(from)); }
HULL_INLINE vd vd_load_counts(const uint32_t *from) { return vd_from_words(vb16_load(from)); }
HULL_INLINE void vd_store(double *to, vd a) { vd2_store(to, a.low); vd2_store(to + 2, a.high); }
HULL_INLINE void vd_store_floats(float *to, vd a) { vf4_store(to, vf4_from_doubles(a.low, a.high)); }
HULL_INLINE void vd_store_whole(int32_t *to, vd a) { vb16_store(to, vd_to_words(a)); }
HULL_INLINE vd vd_of(double x, double y, double z) { return (vd){vd2_of(x, y), vd2_of(z, 0)}; }
HULL_INLINE vd vd_splat(double value) { return vd_twice(vd2_splat(value)); }
HULL_INLINE vd vd_splat_x(vd a) { return vd_twice(vd2_splat_low(a.low)); }
HULL_INLINE vd vd_splat_y(vd a) { return vd_twice(vd2_splat_high(a.low)); }
HULL_INLINE vd vd_splat_z(vd a) { return vd_twice(vd2_splat_low(a.high)); }
HULL_INLINE vd vd_abs(vd a) { return (vd){vd2_abs(a.low), vd2_abs(a.high)}; }
HULL_INLINE vd vd_sqrt(vd a) { return (vd){vd2_sqrt(a.low), vd2_sqrt(a.high)}; }
HULL_INLINE vd vd_whole(vd a) { return vd_from_words(vd_to_words(a)); }
HULL_INLINE uint32_t vd_bits(vd_mask a) { return vb16_word_bits(vb16_even_words(a.low, a.high)); }
/* clang-format on */

HULL_INLINE vd vd_load_xyz(const void *from)
{
    static const uint32_t three_lanes[4] = {UINT32_MAX, UINT32_MAX, UINT32_MAX, 0};
    return vd_widen(vf4_from_raw(vb16_and(vb16_load(from), vb16_load(three_lanes))));
}

HULL_INLINE vd vd_select(vd_mask mask, vd yes, vd no)
{
    return (vd){vd2_from_raw(vb16_select(mask.low, vd2_to_raw(yes.low), vd2_to_raw(no.low))),
                vd2_from_raw(vb16_select(mask.high, vd2_to_raw(yes.high), vd2_to_raw(no.high)))};
}

HULL_INLINE vd vd_or_zero(vd_mask mask, vd yes)
{
    return (vd){vd2_from_raw(vb16_and(mask.low, vd2_to_raw(yes.low))),
                vd2_from_raw(vb16_and(mask.high, vd2_to_raw(yes.high)))};
}

HULL_INLINE double vd_greatest(vd a)
{
    vd2 pair = vd2_max(a.low, a.high);
    return vd2_low(vd2_max(pair, vd2_splat_high(pair)));
}

HULL_INLINE double vd_least(vd a)
{
    vd2 pair = vd2_min(a.low, a.high);
    return vd2_low(vd2_min(pair, vd2_splat_high(pair)));
}

HULL_INLINE vf vf_load_bytes(const uint8_t *from)
{
    vb16 low, high;
    vb16_widen_bytes(from, &low, &high);
    return (vf){vf4_from_words(low), vf4_from_words(high)};
}

HULL_INLINE uint32_t vf4_wanted_bits(vf4 a, vf4 b, const uint32_t *contents, uint32_t wanted)
{
    vb16 unwanted = vb16_zero_words(vb16_and(vb16_load(contents), vb16_splat_word(wanted)));
    return vb16_word_bits(vb16_and_not(vf4_at_most(a, b), unwanted));
}

HULL_INLINE uint32_t vf_wanted_bits(vf a, vf b, const uint32_t *contents, uint32_t wanted)
{
    return vf4_wanted_bits(a.low, b.low, contents, wanted) |
           vf4_wanted_bits(a.high, b.high, contents + 4, wanted) << 4;
}

HULL_INLINE vf4 vf4_where_less(vf4 a, vf4 b, vf4 yes, vf4 no)
{
    return vf4_from_raw(vb16_select(vf4_less(a, b), vf4_to_raw(yes), vf4_to_raw(no)));
}

HULL_INLINE vf vf_where_less(vf a, vf b, vf yes, vf no)
{
    return (vf){vf4_where_less(a.low, b.low, yes.low, no.low),
                vf4_where_less(a.high, b.high, yes.high, no.high)};
}

HULL_INLINE vf vf_keys_where_sooner(vf a, vf b, vf keys)
{
    return vf_where_less(a, b, keys, vf_splat(HULL_NOT_REACHED));
}

HULL_INLINE uint32_t vf_sooner_bits(vf a, vf b)
{
    return vb16_word_bits(vf4_less(a.low, b.low)) | vb16_word_bits(vf4_less(a.high, b.high)) << 4;
}

typedef struct vb_limits {
    vb16 row[6];
} vb_limits;

HULL_INLINE vb_limits vb_limits_of(vd first, vd second)
{
    int32_t whole[2][4];
    vd_store_whole(whole[0], first);
    vd_store_whole(whole[1], second);
    vb_limits limits;
    HULL_UNROLL
    for (size_t row = 0; row < 6; row++)
        limits.row[row] = vb16_splat_byte((uint8_t)whole[row % 2][row / 2]);
    return limits;
}

HULL_INLINE uint64_t vb_within_bits(const uint8_t *rows, size_t stride, const vb_limits *limits)
{
    uint64_t bits = 0;
    HULL_UNROLL
    for (size_t first = 0; first < 64; first += 16) {
        vb16 excess = vb16_splat_word(0);
        HULL_UNROLL
        for (size_t row = 0; row < 6; row++)
            excess = vb16_or(
                excess, vb16_byte_excess(vb16_load(rows + row * stride + first), limits->row[row]));
        bits |= (uint64_t)vb16_byte_bits(vb16_zero_bytes(excess)) << first;
    }
    return bits;
}

HULL_INLINE uint64_t vb_sharing_bits(const uint8_t *row, uint8_t wanted)
{
    uint64_t unwanted = 0;
    HULL_UNROLL
    for (size_t first = 0; first < 64; first += 16) {
        vb16 shared = vb16_and(vb16_load(row + first), vb16_splat_byte(wanted));
        unwanted |= (uint64_t)vb16_byte_bits(vb16_zero_bytes(shared)) << first;
    }
    return ~unwanted;
}
