/* The vector layer for AVX2. portable.h says what each operation means. */

typedef __m256 vf;
typedef __m256d vd;
typedef __m256d vd_mask;

/* clang-format off */
HULL_INLINE vf vf_load(const float *from) { return _mm256_loadu_ps(from); }
HULL_INLINE void vf_store(float *to, vf a) { _mm256_storeu_ps(to, a); }
HULL_INLINE vf vf_splat(float value) { return _mm256_set1_ps(value); }
HULL_INLINE vf vf_mul_sub(vf a, vf b, vf c) { return _mm256_fmsub_ps(a, b, c); }
HULL_INLINE vf vf_sub(vf a, vf b) { return _mm256_sub_ps(a, b); }
HULL_INLINE vf vf_add(vf a, vf b) { return _mm256_add_ps(a, b); }
HULL_INLINE vf vf_mul(vf a, vf b) { return _mm256_mul_ps(a, b); }
HULL_INLINE vf vf_div(vf a, vf b) { return _mm256_div_ps(a, b); }
HULL_INLINE vf vf_mul_add(vf a, vf b, vf c) { return _mm256_fmadd_ps(a, b, c); }
HULL_INLINE vf vf_sub_mul(vf c, vf a, vf b) { return _mm256_fnmadd_ps(a, b, c); }
HULL_INLINE vf vf_abs(vf a) { return _mm256_andnot_ps(vf_splat(-0.0f), a); }
HULL_INLINE vf vf_sqrt(vf a) { return _mm256_sqrt_ps(a); }
HULL_INLINE vf vf_times_sign(vf a, vf b) { return _mm256_xor_ps(a, _mm256_and_ps(vf_splat(-0.0f), b)); }
HULL_INLINE vf vf_min(vf a, vf b) { return _mm256_min_ps(a, b); }
HULL_INLINE vf vf_max(vf a, vf b) { return _mm256_max_ps(a, b); }

HULL_INLINE vd vd_load(const double *from) { return _mm256_loadu_pd(from); }
HULL_INLINE vd vd_load_floats(const float *from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
HULL_INLINE void vd_store(double *to, vd a) { _mm256_storeu_pd(to, a); }
HULL_INLINE void vd_store_floats(float *to, vd a) { _mm_storeu_ps(to, _mm256_cvtpd_ps(a)); }
HULL_INLINE vd vd_splat(double value) { return _mm256_set1_pd(value); }
HULL_INLINE vd vd_splat_x(vd a) { return _mm256_permute4x64_pd(a, 0x00); }
HULL_INLINE vd vd_splat_y(vd a) { return _mm256_permute4x64_pd(a, 0x55); }
HULL_INLINE vd vd_splat_z(vd a) { return _mm256_permute4x64_pd(a, 0xAA); }
HULL_INLINE vd vd_add(vd a, vd b) { return _mm256_add_pd(a, b); }
HULL_INLINE vd vd_sub(vd a, vd b) { return _mm256_sub_pd(a, b); }
HULL_INLINE vd vd_mul(vd a, vd b) { return _mm256_mul_pd(a, b); }
HULL_INLINE vd vd_div(vd a, vd b) { return _mm256_div_pd(a, b); }
HULL_INLINE vd vd_abs(vd a) { return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a); }
HULL_INLINE vd vd_sqrt(vd a) { return _mm256_sqrt_pd(a); }
HULL_INLINE vd vd_min(vd a, vd b) { return _mm256_min_pd(a, b); }
HULL_INLINE vd vd_max(vd a, vd b) { return _mm256_max_pd(a, b); }
HULL_INLINE vd vd_select(vd_mask mask, vd yes, vd no) { return _mm256_blendv_pd(no, yes, mask); }
HULL_INLINE vd vd_or_zero(vd_mask mask, vd yes) { return _mm256_and_pd(mask, yes); }
HULL_INLINE vd_mask vd_less(vd a, vd b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
HULL_INLINE vd_mask vd_at_most(vd a, vd b) { return _mm256_cmp_pd(a, b, _CMP_LE_OQ); }
HULL_INLINE vd_mask vd_both(vd_mask a, vd_mask b) { return _mm256_and_pd(a, b); }
HULL_INLINE vd_mask vd_either(vd_mask a, vd_mask b) { return _mm256_or_pd(a, b); }
HULL_INLINE uint32_t vd_bits(vd_mask mask) { return (uint32_t)_mm256_movemask_pd(mask); }
/* clang-format on */

HULL_INLINE uint32_t vf_wanted_bits(vf a, vf b, const uint32_t *contents, uint32_t wanted)
{
    __m256i shared = _mm256_and_si256(_mm256_loadu_si256((const __m256i *)(const void *)contents),
                                      _mm256_set1_epi32((int)wanted));
    vf unwanted = _mm256_castsi256_ps(_mm256_cmpeq_epi32(shared, _mm256_setzero_si256()));
    return (uint32_t)_mm256_movemask_ps(
        _mm256_andnot_ps(unwanted, _mm256_cmp_ps(a, b, _CMP_LE_OQ)));
}

HULL_INLINE vd vd_load_xyz(const void *from)
{
    return _mm256_cvtps_pd(_mm_blend_ps(_mm_loadu_ps(from), _mm_setzero_ps(), 8));
}

HULL_INLINE double vd_greatest(vd a)
{
    __m128d pair = _mm_max_pd(_mm256_castpd256_pd128(a), _mm256_extractf128_pd(a, 1));
    return _mm_cvtsd_f64(_mm_max_pd(pair, _mm_unpackhi_pd(pair, pair)));
}

HULL_INLINE double vd_least(vd a)
{
    __m128d pair = _mm_min_pd(_mm256_castpd256_pd128(a), _mm256_extractf128_pd(a, 1));
    return _mm_cvtsd_f64(_mm_min_pd(pair, _mm_unpackhi_pd(pair, pair)));
}

HULL_INLINE vd vd_whole(vd a)
{
    return _mm256_round_pd(a, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
}

HULL_INLINE void vd_store_whole(int32_t *to, vd a)
{
    _mm_storeu_si128((__m128i *)(void *)to, _mm256_cvttpd_epi32(a));
}

typedef struct vb_limits {
    __m128i first, second;
} vb_limits;

HULL_INLINE vb_limits vb_limits_of(vd first, vd second)
{
    return (vb_limits){_mm256_cvttpd_epi32(first), _mm256_cvttpd_epi32(second)};
}

HULL_INLINE uint64_t vb_within_bits(const uint8_t *rows, size_t stride, const vb_limits *limits)
{
    const __m128i limit[6] = {limits->first,
                              limits->second,
                              _mm_srli_si128(limits->first, 4),
                              _mm_srli_si128(limits->second, 4),
                              _mm_srli_si128(limits->first, 8),
                              _mm_srli_si128(limits->second, 8)};
    uint64_t bits = 0;
    HULL_UNROLL
    for (size_t half = 0; half < 64; half += 32) {
        __m256i excess = _mm256_setzero_si256();
        HULL_UNROLL
        for (size_t row = 0; row < 6; row++) {
            __m256i bytes =
                _mm256_loadu_si256((const __m256i *)(const void *)(rows + row * stride + half));
            excess = _mm256_or_si256(excess,
                                     _mm256_subs_epu8(bytes, _mm256_broadcastb_epi8(limit[row])));
        }
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(
                    _mm256_cmpeq_epi8(excess, _mm256_setzero_si256()))
                << half;
    }
    return bits;
}

HULL_INLINE uint64_t vb_sharing_bits(const uint8_t *row, uint8_t wanted)
{
    uint64_t unwanted = 0;
    HULL_UNROLL
    for (size_t half = 0; half < 64; half += 32) {
        __m256i shared =
            _mm256_and_si256(_mm256_loadu_si256((const __m256i *)(const void *)(row + half)),
                             _mm256_set1_epi8((char)wanted));
        unwanted |= (uint64_t)(uint32_t)_mm256_movemask_epi8(
                        _mm256_cmpeq_epi8(shared, _mm256_setzero_si256()))
                    << half;
    }
    return ~unwanted;
}

HULL_INLINE vd vd_load_counts(const uint32_t *from)
{
    return _mm256_cvtepi32_pd(_mm_loadu_si128((const __m128i *)(const void *)from));
}

HULL_INLINE vf vf_load_bytes(const uint8_t *from)
{
    return _mm256_cvtepi32_ps(
        _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(const void *)from)));
}

HULL_INLINE vf vf_where_less(vf a, vf b, vf yes, vf no)
{
    return _mm256_blendv_ps(no, yes, _mm256_cmp_ps(a, b, _CMP_LT_OQ));
}

HULL_INLINE float vf_least(vf a)
{
    __m128 four = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)));
}

/* A plain zero in the last lane makes GCC use a form of vmovq that Valgrind 3.19 cannot run. */
HULL_INLINE vd vd_of(double x, double y, double z)
{
    return _mm256_blend_pd(_mm256_setr_pd(x, y, z, z), _mm256_setzero_pd(), 8);
}

/* ---- Times. Floats above zero are in the same order as their bits, and a step on those takes a
 * quarter as long. A walk waits on these from each node to the next. ---- */

/* clang-format off */
HULL_INLINE __m256i vf_bits(vf a) { return _mm256_castps_si256(a); }
HULL_INLINE vf vf_of_bits(__m256i a) { return _mm256_castsi256_ps(a); }
HULL_INLINE vf vf_later(vf a, vf b) { return vf_of_bits(_mm256_max_epi32(vf_bits(a), vf_bits(b))); }
HULL_INLINE vf vf_sooner(vf a, vf b) { return vf_of_bits(_mm256_min_epi32(vf_bits(a), vf_bits(b))); }
/* clang-format on */

HULL_INLINE vf vf_keys_where_sooner(vf a, vf b, vf keys)
{
    vf is_sooner = vf_of_bits(_mm256_cmpgt_epi32(vf_bits(b), vf_bits(a)));
    return vf_later(_mm256_andnot_ps(is_sooner, vf_splat(HULL_NOT_REACHED)), keys);
}

HULL_INLINE uint32_t vf_sooner_bits(vf a, vf b)
{
    return (uint32_t)_mm256_movemask_ps(vf_of_bits(_mm256_cmpgt_epi32(vf_bits(b), vf_bits(a))));
}

HULL_INLINE vf vf_with_places(vf times, vf places)
{
    const vf low_byte = vf_of_bits(_mm256_set1_epi32(UINT8_MAX));
    return _mm256_or_ps(_mm256_andnot_ps(low_byte, times), _mm256_and_ps(low_byte, places));
}

HULL_INLINE float vf_soonest(vf a)
{
    __m128i four =
        _mm_min_epi32(_mm256_castsi256_si128(vf_bits(a)), _mm256_extracti128_si256(vf_bits(a), 1));
    __m128i two = _mm_min_epi32(four, _mm_shuffle_epi32(four, 0x0E));
    return _mm_cvtss_f32(_mm_castsi128_ps(_mm_min_epi32(two, _mm_shuffle_epi32(two, 0x01))));
}
