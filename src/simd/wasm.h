/* The 128-bit operations of halves.h, for WebAssembly. Its "pseudo" minimum and maximum are the
 * ones that compare as C does, with the operands the other way round. */

typedef v128_t vf4;
typedef v128_t vd2;
typedef v128_t vb16;

/* clang-format off */
HULL_INLINE vf4 vf4_splat(float value) { return wasm_f32x4_splat(value); }
HULL_INLINE vf4 vf4_add(vf4 a, vf4 b) { return wasm_f32x4_add(a, b); }
HULL_INLINE vf4 vf4_sub(vf4 a, vf4 b) { return wasm_f32x4_sub(a, b); }
HULL_INLINE vf4 vf4_mul(vf4 a, vf4 b) { return wasm_f32x4_mul(a, b); }
HULL_INLINE vf4 vf4_div(vf4 a, vf4 b) { return wasm_f32x4_div(a, b); }
HULL_INLINE vf4 vf4_abs(vf4 a) { return wasm_f32x4_abs(a); }
HULL_INLINE vf4 vf4_sqrt(vf4 a) { return wasm_f32x4_sqrt(a); }
HULL_INLINE vf4 vf4_min(vf4 a, vf4 b) { return wasm_f32x4_pmin(b, a); }
HULL_INLINE vf4 vf4_max(vf4 a, vf4 b) { return wasm_f32x4_pmax(b, a); }
HULL_INLINE vb16 vf4_to_raw(vf4 a) { return a; }
HULL_INLINE vf4 vf4_from_raw(vb16 a) { return a; }
HULL_INLINE vb16 vf4_less(vf4 a, vf4 b) { return wasm_f32x4_lt(a, b); }
HULL_INLINE vb16 vf4_at_most(vf4 a, vf4 b) { return wasm_f32x4_le(a, b); }
HULL_INLINE vf4 vf4_from_words(vb16 a) { return wasm_f32x4_convert_i32x4(a); }

HULL_INLINE vd2 vd2_of(double low, double high) { return wasm_f64x2_make(low, high); }
HULL_INLINE vd2 vd2_splat(double value) { return wasm_f64x2_splat(value); }
HULL_INLINE vd2 vd2_splat_low(vd2 a) { return wasm_i64x2_shuffle(a, a, 0, 0); }
HULL_INLINE vd2 vd2_splat_high(vd2 a) { return wasm_i64x2_shuffle(a, a, 1, 1); }
HULL_INLINE double vd2_low(vd2 a) { return wasm_f64x2_extract_lane(a, 0); }
HULL_INLINE vd2 vd2_add(vd2 a, vd2 b) { return wasm_f64x2_add(a, b); }
HULL_INLINE vd2 vd2_sub(vd2 a, vd2 b) { return wasm_f64x2_sub(a, b); }
HULL_INLINE vd2 vd2_mul(vd2 a, vd2 b) { return wasm_f64x2_mul(a, b); }
HULL_INLINE vd2 vd2_div(vd2 a, vd2 b) { return wasm_f64x2_div(a, b); }
HULL_INLINE vd2 vd2_abs(vd2 a) { return wasm_f64x2_abs(a); }
HULL_INLINE vd2 vd2_sqrt(vd2 a) { return wasm_f64x2_sqrt(a); }
HULL_INLINE vd2 vd2_min(vd2 a, vd2 b) { return wasm_f64x2_pmin(b, a); }
HULL_INLINE vd2 vd2_max(vd2 a, vd2 b) { return wasm_f64x2_pmax(b, a); }
HULL_INLINE vb16 vd2_to_raw(vd2 a) { return a; }
HULL_INLINE vd2 vd2_from_raw(vb16 a) { return a; }
HULL_INLINE vb16 vd2_less(vd2 a, vd2 b) { return wasm_f64x2_lt(a, b); }
HULL_INLINE vb16 vd2_at_most(vd2 a, vd2 b) { return wasm_f64x2_le(a, b); }
HULL_INLINE vd2 vd2_from_low_floats(vf4 a) { return wasm_f64x2_promote_low_f32x4(a); }
HULL_INLINE vd2 vd2_from_high_floats(vf4 a) { return vd2_from_low_floats(vd2_splat_high(a)); }
HULL_INLINE vd2 vd2_from_low_words(vb16 a) { return wasm_f64x2_convert_low_i32x4(a); }
HULL_INLINE vd2 vd2_from_high_words(vb16 a) { return vd2_from_low_words(vd2_splat_high(a)); }

HULL_INLINE vb16 vb16_load(const void *from) { return wasm_v128_load(from); }
HULL_INLINE void vb16_store(void *to, vb16 a) { wasm_v128_store(to, a); }
HULL_INLINE vb16 vb16_splat_byte(uint8_t value) { return wasm_i8x16_splat((int8_t)value); }
HULL_INLINE vb16 vb16_splat_word(uint32_t value) { return wasm_i32x4_splat((int32_t)value); }
HULL_INLINE vb16 vb16_and(vb16 a, vb16 b) { return wasm_v128_and(a, b); }
HULL_INLINE vb16 vb16_and_not(vb16 a, vb16 b) { return wasm_v128_andnot(a, b); }
HULL_INLINE vb16 vb16_or(vb16 a, vb16 b) { return wasm_v128_or(a, b); }
HULL_INLINE vb16 vb16_xor(vb16 a, vb16 b) { return wasm_v128_xor(a, b); }
HULL_INLINE vb16 vb16_byte_excess(vb16 a, vb16 b) { return wasm_u8x16_sub_sat(a, b); }
HULL_INLINE vb16 vb16_zero_bytes(vb16 a) { return wasm_i8x16_eq(a, vb16_splat_word(0)); }
HULL_INLINE vb16 vb16_zero_words(vb16 a) { return wasm_i32x4_eq(a, vb16_splat_word(0)); }
HULL_INLINE uint32_t vb16_byte_bits(vb16 a) { return (uint32_t)wasm_i8x16_bitmask(a); }
HULL_INLINE uint32_t vb16_word_bits(vb16 a) { return (uint32_t)wasm_i32x4_bitmask(a); }
/* clang-format on */

HULL_INLINE vb16 vb16_select(vb16 mask, vb16 yes, vb16 no)
{
    return wasm_v128_bitselect(yes, no, mask);
}

HULL_INLINE vb16 vb16_even_words(vb16 low, vb16 high)
{
    return wasm_i32x4_shuffle(low, high, 0, 2, 4, 6);
}

HULL_INLINE void vb16_widen_bytes(const uint8_t *from, vb16 *low, vb16 *high)
{
    vb16 shorts = wasm_u16x8_load8x8(from);
    *low = wasm_u32x4_extend_low_u16x8(shorts);
    *high = wasm_u32x4_extend_high_u16x8(shorts);
}

HULL_INLINE vb16 vb16_from_doubles(vd2 low, vd2 high)
{
    return wasm_i64x2_shuffle(wasm_i32x4_trunc_sat_f64x2_zero(low),
                              wasm_i32x4_trunc_sat_f64x2_zero(high), 0, 2);
}

HULL_INLINE vf4 vf4_from_doubles(vd2 low, vd2 high)
{
    return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high),
                              0, 2);
}

HULL_INLINE float vf4_least(vf4 a)
{
    vf4 two = vf4_min(a, vd2_splat_high(a));
    return wasm_f32x4_extract_lane(vf4_min(two, wasm_i32x4_shuffle(two, two, 1, 1, 1, 1)), 0);
}
