/* The 128-bit operations of halves.h, for NEON on 64-bit Arm. */

typedef float32x4_t vf4;
typedef float64x2_t vd2;
typedef uint32x4_t vb16;

/* clang-format off */
HULL_INLINE vf4 vf4_splat(float value) { return vdupq_n_f32(value); }
HULL_INLINE vf4 vf4_add(vf4 a, vf4 b) { return vaddq_f32(a, b); }
HULL_INLINE vf4 vf4_sub(vf4 a, vf4 b) { return vsubq_f32(a, b); }
HULL_INLINE vf4 vf4_mul(vf4 a, vf4 b) { return vmulq_f32(a, b); }
HULL_INLINE vf4 vf4_div(vf4 a, vf4 b) { return vdivq_f32(a, b); }
HULL_INLINE vf4 vf4_abs(vf4 a) { return vabsq_f32(a); }
HULL_INLINE vf4 vf4_sqrt(vf4 a) { return vsqrtq_f32(a); }
HULL_INLINE vf4 vf4_min(vf4 a, vf4 b) { return vminq_f32(a, b); }
HULL_INLINE vf4 vf4_max(vf4 a, vf4 b) { return vmaxq_f32(a, b); }
HULL_INLINE float vf4_least(vf4 a) { return vminvq_f32(a); }
HULL_INLINE vb16 vf4_to_raw(vf4 a) { return vreinterpretq_u32_f32(a); }
HULL_INLINE vf4 vf4_from_raw(vb16 a) { return vreinterpretq_f32_u32(a); }
HULL_INLINE vb16 vf4_less(vf4 a, vf4 b) { return vcltq_f32(a, b); }
HULL_INLINE vb16 vf4_at_most(vf4 a, vf4 b) { return vcleq_f32(a, b); }
HULL_INLINE vf4 vf4_from_words(vb16 a) { return vcvtq_f32_s32(vreinterpretq_s32_u32(a)); }

HULL_INLINE vd2 vd2_of(double low, double high) { return vcombine_f64(vdup_n_f64(low), vdup_n_f64(high)); }
HULL_INLINE vd2 vd2_splat(double value) { return vdupq_n_f64(value); }
HULL_INLINE vd2 vd2_splat_low(vd2 a) { return vdupq_laneq_f64(a, 0); }
HULL_INLINE vd2 vd2_splat_high(vd2 a) { return vdupq_laneq_f64(a, 1); }
HULL_INLINE double vd2_low(vd2 a) { return vgetq_lane_f64(a, 0); }
HULL_INLINE vd2 vd2_add(vd2 a, vd2 b) { return vaddq_f64(a, b); }
HULL_INLINE vd2 vd2_sub(vd2 a, vd2 b) { return vsubq_f64(a, b); }
HULL_INLINE vd2 vd2_mul(vd2 a, vd2 b) { return vmulq_f64(a, b); }
HULL_INLINE vd2 vd2_div(vd2 a, vd2 b) { return vdivq_f64(a, b); }
HULL_INLINE vd2 vd2_abs(vd2 a) { return vabsq_f64(a); }
HULL_INLINE vd2 vd2_sqrt(vd2 a) { return vsqrtq_f64(a); }
/* NEON's own minimum and maximum put -0 below +0, and the other layers do not. */
HULL_INLINE vd2 vd2_min(vd2 a, vd2 b) { return vbslq_f64(vcltq_f64(a, b), a, b); }
HULL_INLINE vd2 vd2_max(vd2 a, vd2 b) { return vbslq_f64(vcgtq_f64(a, b), a, b); }
HULL_INLINE vb16 vd2_to_raw(vd2 a) { return vreinterpretq_u32_f64(a); }
HULL_INLINE vd2 vd2_from_raw(vb16 a) { return vreinterpretq_f64_u32(a); }
HULL_INLINE vb16 vd2_less(vd2 a, vd2 b) { return vreinterpretq_u32_u64(vcltq_f64(a, b)); }
HULL_INLINE vb16 vd2_at_most(vd2 a, vd2 b) { return vreinterpretq_u32_u64(vcleq_f64(a, b)); }
HULL_INLINE vd2 vd2_from_low_floats(vf4 a) { return vcvt_f64_f32(vget_low_f32(a)); }
HULL_INLINE vd2 vd2_from_high_floats(vf4 a) { return vcvt_high_f64_f32(a); }

HULL_INLINE uint8x16_t vb16_to_bytes(vb16 a) { return vreinterpretq_u8_u32(a); }
HULL_INLINE vb16 vb16_from_bytes(uint8x16_t a) { return vreinterpretq_u32_u8(a); }
HULL_INLINE vb16 vb16_load(const void *from) { return vb16_from_bytes(vld1q_u8(from)); }
HULL_INLINE void vb16_store(void *to, vb16 a) { vst1q_u8(to, vb16_to_bytes(a)); }
HULL_INLINE vb16 vb16_splat_byte(uint8_t value) { return vb16_from_bytes(vdupq_n_u8(value)); }
HULL_INLINE vb16 vb16_splat_word(uint32_t value) { return vdupq_n_u32(value); }
HULL_INLINE vb16 vb16_and(vb16 a, vb16 b) { return vandq_u32(a, b); }
HULL_INLINE vb16 vb16_and_not(vb16 a, vb16 b) { return vbicq_u32(a, b); }
HULL_INLINE vb16 vb16_or(vb16 a, vb16 b) { return vorrq_u32(a, b); }
HULL_INLINE vb16 vb16_xor(vb16 a, vb16 b) { return veorq_u32(a, b); }
HULL_INLINE vb16 vb16_select(vb16 mask, vb16 yes, vb16 no) { return vbslq_u32(mask, yes, no); }
HULL_INLINE vb16 vb16_even_words(vb16 low, vb16 high) { return vuzp1q_u32(low, high); }
HULL_INLINE vb16 vb16_zero_bytes(vb16 a) { return vb16_from_bytes(vceqzq_u8(vb16_to_bytes(a))); }
HULL_INLINE vb16 vb16_zero_words(vb16 a) { return vceqzq_u32(a); }
/* clang-format on */

HULL_INLINE vb16 vb16_byte_excess(vb16 a, vb16 b)
{
    return vb16_from_bytes(vqsubq_u8(vb16_to_bytes(a), vb16_to_bytes(b)));
}

/* No instruction gathers a bit from each lane, so these two give each lane its weight, and add. */
HULL_INLINE uint32_t vb16_byte_bits(vb16 a)
{
    static const uint8_t weights[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = vandq_u8(vb16_to_bytes(a), vld1q_u8(weights));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

HULL_INLINE uint32_t vb16_word_bits(vb16 a)
{
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(a, vld1q_u32(weights)));
}

HULL_INLINE void vb16_widen_bytes(const uint8_t *from, vb16 *low, vb16 *high)
{
    uint16x8_t shorts = vmovl_u8(vld1_u8(from));
    *low = vmovl_u16(vget_low_u16(shorts));
    *high = vmovl_high_u16(shorts);
}

HULL_INLINE vb16 vb16_from_doubles(vd2 low, vd2 high)
{
    return vb16_even_words(vreinterpretq_u32_s64(vcvtq_s64_f64(low)),
                           vreinterpretq_u32_s64(vcvtq_s64_f64(high)));
}

HULL_INLINE vf4 vf4_from_doubles(vd2 low, vd2 high)
{
    return vcvt_high_f32_f64(vcvt_f32_f64(low), high);
}

HULL_INLINE vd2 vd2_from_low_words(vb16 a)
{
    return vcvtq_f64_s64(vmovl_s32(vget_low_s32(vreinterpretq_s32_u32(a))));
}

HULL_INLINE vd2 vd2_from_high_words(vb16 a)
{
    return vcvtq_f64_s64(vmovl_high_s32(vreinterpretq_s32_u32(a)));
}
