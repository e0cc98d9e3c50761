/* The 128-bit operations of halves.h, for SSE2. */

typedef __m128 vf4;
typedef __m128d vd2;
typedef __m128i vb16;

/* clang-format off */
HULL_INLINE vf4 vf4_splat(float value) { return _mm_set1_ps(value); }
HULL_INLINE vf4 vf4_add(vf4 a, vf4 b) { return _mm_add_ps(a, b); }
HULL_INLINE vf4 vf4_sub(vf4 a, vf4 b) { return _mm_sub_ps(a, b); }
HULL_INLINE vf4 vf4_mul(vf4 a, vf4 b) { return _mm_mul_ps(a, b); }
HULL_INLINE vf4 vf4_div(vf4 a, vf4 b) { return _mm_div_ps(a, b); }
HULL_INLINE vf4 vf4_abs(vf4 a) { return _mm_andnot_ps(_mm_set1_ps(-0.0f), a); }
HULL_INLINE vf4 vf4_sqrt(vf4 a) { return _mm_sqrt_ps(a); }
HULL_INLINE vf4 vf4_min(vf4 a, vf4 b) { return _mm_min_ps(a, b); }
HULL_INLINE vf4 vf4_max(vf4 a, vf4 b) { return _mm_max_ps(a, b); }
HULL_INLINE vb16 vf4_to_raw(vf4 a) { return _mm_castps_si128(a); }
HULL_INLINE vf4 vf4_from_raw(vb16 a) { return _mm_castsi128_ps(a); }
HULL_INLINE vb16 vf4_less(vf4 a, vf4 b) { return vf4_to_raw(_mm_cmplt_ps(a, b)); }
HULL_INLINE vb16 vf4_at_most(vf4 a, vf4 b) { return vf4_to_raw(_mm_cmple_ps(a, b)); }
HULL_INLINE vf4 vf4_from_words(vb16 a) { return _mm_cvtepi32_ps(a); }

HULL_INLINE vd2 vd2_of(double low, double high) { return _mm_set_pd(high, low); }
HULL_INLINE vd2 vd2_splat(double value) { return _mm_set1_pd(value); }
HULL_INLINE vd2 vd2_splat_low(vd2 a) { return _mm_unpacklo_pd(a, a); }
HULL_INLINE vd2 vd2_splat_high(vd2 a) { return _mm_unpackhi_pd(a, a); }
HULL_INLINE double vd2_low(vd2 a) { return _mm_cvtsd_f64(a); }
HULL_INLINE vd2 vd2_add(vd2 a, vd2 b) { return _mm_add_pd(a, b); }
HULL_INLINE vd2 vd2_sub(vd2 a, vd2 b) { return _mm_sub_pd(a, b); }
HULL_INLINE vd2 vd2_mul(vd2 a, vd2 b) { return _mm_mul_pd(a, b); }
HULL_INLINE vd2 vd2_div(vd2 a, vd2 b) { return _mm_div_pd(a, b); }
HULL_INLINE vd2 vd2_abs(vd2 a) { return _mm_andnot_pd(_mm_set1_pd(-0.0), a); }
HULL_INLINE vd2 vd2_sqrt(vd2 a) { return _mm_sqrt_pd(a); }
HULL_INLINE vd2 vd2_min(vd2 a, vd2 b) { return _mm_min_pd(a, b); }
HULL_INLINE vd2 vd2_max(vd2 a, vd2 b) { return _mm_max_pd(a, b); }
HULL_INLINE vb16 vd2_to_raw(vd2 a) { return _mm_castpd_si128(a); }
HULL_INLINE vd2 vd2_from_raw(vb16 a) { return _mm_castsi128_pd(a); }
HULL_INLINE vb16 vd2_less(vd2 a, vd2 b) { return vd2_to_raw(_mm_cmplt_pd(a, b)); }
HULL_INLINE vb16 vd2_at_most(vd2 a, vd2 b) { return vd2_to_raw(_mm_cmple_pd(a, b)); }
HULL_INLINE vd2 vd2_from_low_floats(vf4 a) { return _mm_cvtps_pd(a); }
HULL_INLINE vd2 vd2_from_high_floats(vf4 a) { return _mm_cvtps_pd(_mm_movehl_ps(a, a)); }
HULL_INLINE vd2 vd2_from_low_words(vb16 a) { return _mm_cvtepi32_pd(a); }
HULL_INLINE vd2 vd2_from_high_words(vb16 a) { return _mm_cvtepi32_pd(_mm_unpackhi_epi64(a, a)); }

HULL_INLINE vb16 vb16_load(const void *from) { return _mm_loadu_si128(from); }
HULL_INLINE void vb16_store(void *to, vb16 a) { _mm_storeu_si128(to, a); }
HULL_INLINE vb16 vb16_splat_byte(uint8_t value) { return _mm_set1_epi8((char)value); }
HULL_INLINE vb16 vb16_splat_word(uint32_t value) { return _mm_set1_epi32((int)value); }
HULL_INLINE vb16 vb16_and(vb16 a, vb16 b) { return _mm_and_si128(a, b); }
HULL_INLINE vb16 vb16_and_not(vb16 a, vb16 b) { return _mm_andnot_si128(b, a); }
HULL_INLINE vb16 vb16_or(vb16 a, vb16 b) { return _mm_or_si128(a, b); }
HULL_INLINE vb16 vb16_xor(vb16 a, vb16 b) { return _mm_xor_si128(a, b); }
HULL_INLINE vb16 vb16_byte_excess(vb16 a, vb16 b) { return _mm_subs_epu8(a, b); }
HULL_INLINE vb16 vb16_zero_bytes(vb16 a) { return _mm_cmpeq_epi8(a, _mm_setzero_si128()); }
HULL_INLINE vb16 vb16_zero_words(vb16 a) { return _mm_cmpeq_epi32(a, _mm_setzero_si128()); }
HULL_INLINE uint32_t vb16_byte_bits(vb16 a) { return (uint32_t)_mm_movemask_epi8(a); }
HULL_INLINE uint32_t vb16_word_bits(vb16 a) { return (uint32_t)_mm_movemask_ps(vf4_from_raw(a)); }
/* clang-format on */

HULL_INLINE vb16 vb16_select(vb16 mask, vb16 yes, vb16 no)
{
    return vb16_or(vb16_and(mask, yes), vb16_and_not(no, mask));
}

HULL_INLINE vb16 vb16_even_words(vb16 low, vb16 high)
{
    return vf4_to_raw(
        _mm_shuffle_ps(vf4_from_raw(low), vf4_from_raw(high), _MM_SHUFFLE(2, 0, 2, 0)));
}

HULL_INLINE void vb16_widen_bytes(const uint8_t *from, vb16 *low, vb16 *high)
{
    vb16 zero = _mm_setzero_si128();
    vb16 shorts = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)from), zero);
    *low = _mm_unpacklo_epi16(shorts, zero);
    *high = _mm_unpackhi_epi16(shorts, zero);
}

HULL_INLINE vb16 vb16_from_doubles(vd2 low, vd2 high)
{
    return _mm_unpacklo_epi64(_mm_cvttpd_epi32(low), _mm_cvttpd_epi32(high));
}

HULL_INLINE vf4 vf4_from_doubles(vd2 low, vd2 high)
{
    return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
}

HULL_INLINE float vf4_least(vf4 a)
{
    vf4 two = _mm_min_ps(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_shuffle_ps(two, two, 1)));
}
